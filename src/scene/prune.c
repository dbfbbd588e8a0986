/* Dropping what cannot be seen. Materials keep their indices. */
#include "base/report.h"
#include "scene/finish.h"
#include "scene/geometry.h"

#include <stdlib.h>
#include <string.h>

/* A transform may squash one axis to nothing, and still leave a surface to see: a plane scaled by (5, 0, 5).
   Gives it a thickness far below the rounding of single precision, and so an inverse. False if no area is left. */
bool scene_make_invertible(affine *m)
{
    dvec3 *axis = m->axis;
    if (fabs(affine_determinant(m)) > 1e-12 * v3_length(axis[0]) * v3_length(axis[1]) * v3_length(axis[2])) return true;
    int flattest = 0;
    dvec3 normal = {0};
    for (int k = 0; k < 3; k++) {
        dvec3 across = v3_cross(axis[(k + 1) % 3], axis[(k + 2) % 3]);
        if (v3_length(across) > v3_length(normal)) normal = across, flattest = k;
    }
    double area = v3_length(normal);
    if (!(area > 1e-12 * v3_length(axis[(flattest + 1) % 3]) * v3_length(axis[(flattest + 2) % 3]))) return false;
    axis[flattest] = v3_add_scaled(axis[flattest], normal, 1e-9 / sqrt(area));
    return affine_determinant(m) != 0;
}

static void drop_instances(glint_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->instances.count; i++) {
        scene_instance instance = scene->instances.items[i];
        /* An animated one may grow from nothing. Until it is posed, it stands in at its mesh's own size. */
        if (instance.attachment && !scene_make_invertible(&instance.to_world))
            memcpy(instance.to_world.axis, AFFINE_IDENTITY.axis, sizeof instance.to_world.axis);
        if (scene_mesh_of(scene, &instance)->triangle_count && scene_make_invertible(&instance.to_world))
            scene->instances.items[kept++] = instance;
        else
            free(instance.name);
    }
    scene->instances.count = kept;
}

static glint_result drop_meshes(glint_scene *scene, glint_report *report)
{
    /* First whether each mesh is used, then its new index. */
    uint32_t *places = calloc(scene->meshes.count + 1, sizeof *places), kept = 0;
    if (!places) return report_no_memory(report);
    for (size_t i = 0; i < scene->instances.count; i++)
        places[scene->instances.items[i].mesh] = true;
    for (size_t i = 0; i < scene->meshes.count; i++) {
        if (places[i]) {
            places[i] = kept;
            scene->meshes.items[kept++] = scene->meshes.items[i];
        } else {
            scene_mesh_destroy(&scene->meshes.items[i]);
        }
    }
    scene->meshes.count = kept;
    for (size_t i = 0; i < scene->instances.count; i++)
        scene->instances.items[i].mesh = places[scene->instances.items[i].mesh];
    free(places);
    return GLINT_OK;
}

static void drop_dark_lights(glint_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->lights.count; i++)
        if (v3_largest(v3_load(scene->lights.items[i].intensity)) > 0)
            scene->lights.items[kept++] = scene->lights.items[i];
    scene->lights.count = kept;
}

/* So that the images of other variants and scenes are never decoded. */
static glint_result strip_unused_materials(glint_scene *scene, glint_report *report)
{
    bool *is_used = calloc(scene->materials.count + 1, sizeof *is_used);
    if (!is_used) return report_no_memory(report);
    for (size_t i = 0; i < scene->meshes.count; i++)
        is_used[scene->meshes.items[i].material] = true;
    for (size_t i = 0; i < scene->spheres.count; i++)
        is_used[scene->spheres.items[i].material] = true;
    for (size_t i = 0; i < scene->materials.count; i++)
        for (int slot = 0; slot < SCENE_SLOT_COUNT && !is_used[i]; slot++)
            scene->materials.items[i].textures[slot].image = SCENE_NONE;
    free(is_used);
    return GLINT_OK;
}

glint_result scene_drop_unseen(glint_scene *scene, glint_report *report)
{
    drop_instances(scene);
    drop_dark_lights(scene);
    TRY(drop_meshes(scene, report));
    return strip_unused_materials(scene, report);
}
