/* The public way to add to a scene: plain descriptions, copied into the scene's own. */
#include "glint/builder.h"

#include "base/report.h"
#include "image/codecs.h"
#include "scene/check.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(GLINT_NO_TEXTURE == SCENE_NONE, "textures pass through unchanged");

glint_result glint_scene_create(glint_report *report, glint_scene **out)
{
    TRY(scene_create(report, out));
    (*out)->is_bare_model = true;
    return GLINT_OK;
}

/* NULL for NULL. Clears `*has_memory` if that runs out. */
static void *copy_of(const void *data, size_t size, bool *has_memory)
{
    if (!data || !size) return NULL;
    void *copy = malloc(size);
    if (!copy) *has_memory = false;
    return copy ? memcpy(copy, data, size) : NULL;
}

static char *copy_of_name(const char *name, bool *has_memory)
{
    return copy_of(name, name ? strlen(name) + 1 : 0, has_memory);
}

glint_result glint_scene_add_texture(glint_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba,
                                     glint_report *report, uint32_t *index)
{
    TRY(scene_check_open(scene, report));
    TRY(image_check_size(width, rgba ? height : 0, report));
    bool has_memory = true;
    scene_image image = {
        .width = width, .height = height, .rgba = copy_of(rgba, 4 * (size_t)width * height, &has_memory)};
    *index = (uint32_t)scene->images.count;
    return has_memory ? scene_add_image(scene, image, report) : report_no_memory(report);
}

#define COPY_FIELD(field) memcpy(&to.field, &from->field, sizeof to.field)
#define COPY_SHARED_FIELDS()                                                                                          \
    COPY_FIELD(base_color), COPY_FIELD(metallic), COPY_FIELD(roughness), COPY_FIELD(alpha), COPY_FIELD(emission),     \
        COPY_FIELD(double_sided), COPY_FIELD(ior), COPY_FIELD(specular), COPY_FIELD(transmission), COPY_FIELD(solid), \
        COPY_FIELD(absorption), COPY_FIELD(clearcoat), COPY_FIELD(clearcoat_roughness), COPY_FIELD(sheen_color),      \
        COPY_FIELD(sheen_roughness)

glint_material glint_default_material(void)
{
    const scene_material defaults = scene_default_material(), *from = &defaults;
    glint_material to = {.base_color_texture = GLINT_NO_TEXTURE,
                         .emission_texture = GLINT_NO_TEXTURE,
                         .metallic_roughness_texture = GLINT_NO_TEXTURE,
                         .normal_texture = GLINT_NO_TEXTURE};
    COPY_SHARED_FIELDS();
    return to;
}

static scene_material material_from(const glint_material *from)
{
    scene_material to = scene_default_material();
    COPY_SHARED_FIELDS();
    to.alpha_cutoff = from->alpha_cutoff;
    if (from->alpha < 1) to.alpha_mode = SCENE_ALPHA_BLEND;
    if (from->alpha_cutoff > 0) to.alpha_mode = SCENE_ALPHA_MASK;
    to.textures[SCENE_SLOT_BASE_COLOR].image = from->base_color_texture;
    if (to.alpha_mode != SCENE_ALPHA_OPAQUE) to.textures[SCENE_SLOT_ALPHA].image = from->base_color_texture;
    to.textures[SCENE_SLOT_EMISSION].image = from->emission_texture;
    to.textures[SCENE_SLOT_METALLIC].image = from->metallic_roughness_texture;
    to.textures[SCENE_SLOT_ROUGHNESS].image = from->metallic_roughness_texture;
    to.textures[SCENE_SLOT_NORMAL].image = from->normal_texture;
    return to;
}

glint_result glint_scene_add_material(glint_scene *scene, const glint_material *material, glint_report *report,
                                      uint32_t *index)
{
    TRY(scene_check_open(scene, report));
    bool has_memory = true;
    scene_material own = material_from(material);
    own.name = copy_of_name(material->name, &has_memory);
    *index = (uint32_t)scene->materials.count;
    return has_memory ? scene_add_material(scene, own, report) : report_no_memory(report);
}

glint_result glint_scene_add_mesh(glint_scene *scene, const glint_mesh *mesh, glint_report *report, uint32_t *index)
{
    TRY(scene_check_open(scene, report));
    if (mesh->triangle_count > SCENE_MAX_TRIANGLES)
        return report_bad_input(report, "more triangles than the limit of %d", SCENE_MAX_TRIANGLES);
    bool has_memory = true;
    size_t column = mesh->vertex_count * sizeof(float);
    scene_mesh own = {
        .name = copy_of_name(mesh->name, &has_memory),
        .material = mesh->material,
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .indices = copy_of(mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count, &has_memory),
        .positions = copy_of(mesh->positions, 3 * column, &has_memory),
        .normals = copy_of(mesh->normals, 3 * column, &has_memory),
        .uvs = {copy_of(mesh->uvs, 2 * column, &has_memory)},
        .colors = copy_of(mesh->colors, 4 * column, &has_memory),
    };
    *index = (uint32_t)scene->meshes.count;
    if (has_memory) return scene_add_mesh(scene, own, report);
    scene_mesh_destroy(&own);
    return report_no_memory(report);
}

glint_result glint_scene_add_instance(glint_scene *scene, uint32_t mesh, const double to_world[16],
                                      glint_report *report)
{
    TRY(scene_check_open(scene, report));
    scene_instance instance = {.mesh = mesh, .to_world = AFFINE_IDENTITY};
    if (to_world) TRY(scene_read_matrix(to_world, report, &instance.to_world));
    return scene_add_instance(scene, instance, report);
}

glint_result glint_scene_add_sphere(glint_scene *scene, glint_vec3 center, double radius, uint32_t material,
                                    glint_report *report)
{
    TRY(scene_check_open(scene, report));
    return scene_add_sphere(scene, (scene_sphere){.material = material, .center = center, .radius = radius}, report);
}

glint_result glint_scene_add_light(glint_scene *scene, const glint_light *light, glint_report *report)
{
    static const scene_light_type types[] = {
        [GLINT_LIGHT_POINT] = SCENE_LIGHT_POINT,
        [GLINT_LIGHT_SPOT] = SCENE_LIGHT_SPOT,
        [GLINT_LIGHT_DIRECTIONAL] = SCENE_LIGHT_DIRECTIONAL,
    };
    TRY(scene_check_open(scene, report));
    if ((unsigned)light->type >= COUNT_OF(types))
        return report_bad_input(report, "there is no light type %d", (int)light->type);
    double inner = light->inner_angle, outer = light->outer_angle != 0 ? light->outer_angle : 45;
    if (!(inner >= 0 && inner <= outer && outer <= 90))
        return report_bad_input(report, "a spot's angles are %g and %g degrees; they must rise from 0 to at most 90",
                                inner, outer);
    scene_light own = {
        .type = types[light->type],
        .position = light->position,
        .direction = light->direction,
        .intensity = {light->intensity[0], light->intensity[1], light->intensity[2]},
        .radius = (float)(light->type == GLINT_LIGHT_DIRECTIONAL ? to_radians(light->radius) : light->radius),
        .cos_inner = (float)cos(to_radians(inner)),
        .cos_outer = (float)cos(to_radians(outer)),
    };
    return scene_add_light(scene, own, report);
}

glint_result glint_scene_set_environment(glint_scene *scene, const glint_image *radiance, glint_report *report)
{
    TRY(scene_check_open(scene, report));
    glint_image copy = {0};
    if (radiance) {
        TRY(glint_image_create(radiance->width, radiance->rgb ? radiance->height : 0, report, &copy));
        memcpy(copy.rgb, radiance->rgb, 3 * sizeof(float) * copy.width * copy.height);
    }
    glint_image_destroy(&scene->environment.radiance);
    scene->environment = (scene_environment){.radiance = copy, .is_stated = true};
    return GLINT_OK;
}
