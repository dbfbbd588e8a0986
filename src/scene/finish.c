#include "scene/finish.h"

#include "base/report.h"

static void normalize_normals(scene_mesh *mesh)
{
    if (!mesh->normals) return;
#pragma omp parallel for if (mesh->vertex_count > 100000)
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        dvec3 normal = v3_load(mesh->normals + 3 * i);
        double length = v3_length(normal);
        v3_store(length > 0 && isfinite(length) ? v3_scale(normal, 1 / length) : v3(0, 0, 0), mesh->normals + 3 * i);
    }
}

static glint_result check_emitter_count(const glint_scene *scene, glint_report *report)
{
    uint64_t count = glint_scene_describe(scene).emissive_triangles + scene->lights.count;
    for (size_t i = 0; i < scene->spheres.count; i++)
        count += scene_material_emits(&scene->materials.items[scene->spheres.items[i].material]);
    if (count <= SCENE_MAX_EMITTERS) return GLINT_OK;
    return report_bad_input(report, "%llu lights and emissive triangles and spheres pass the limit of %d",
                            (unsigned long long)count, SCENE_MAX_EMITTERS);
}

glint_result scene_finish(glint_scene *scene, glint_report *report)
{
    TRY(scene_drop_unseen(scene, report));
    TRY(check_emitter_count(scene, report));
    TRY(scene_find_bounds(scene, report));
    for (size_t i = 0; i < scene->meshes.count; i++)
        normalize_normals(&scene->meshes.items[i]);
    return GLINT_OK;
}
