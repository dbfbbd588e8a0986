/* A matched scene as JSON. An array is {"offset", "shape", "type"}: its place in arrays.bin, as NumPy describes it. */
#include "peer.h"

#include "base/report.h"
#include "cli/cli.h"

#include <limits.h>

typedef struct exporter {
    const glint_scene *scene;
    FILE *arrays;
} exporter;

/* Each gives NULL on failure, which json_pack passes on. */
typedef json_t *item_writer(const exporter *self, size_t index);

typedef struct element_type {
    const char *name;
    size_t size;
} element_type;

static const element_type floats = {"float32", 4}, indices = {"uint32", 4}, bytes = {"uint8", 1};

static json_t *array_json(const exporter *self, const void *data, element_type type, size_t rows, size_t columns)
{
    if (!data) return json_null();
    long offset = ftell(self->arrays);
    if (fwrite(data, type.size * columns, rows, self->arrays) != rows) return NULL;
    return json_pack("{sI s[II] ss}", "offset", (json_int_t)offset, "shape", (json_int_t)rows, (json_int_t)columns,
                     "type", type.name);
}

static json_t *list_json(const exporter *self, size_t count, item_writer *write)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(list, write(self, i)) != 0) {
            json_decref(list);
            return NULL;
        }
    return list;
}

static json_t *triple_json(const float *values)
{
    return cli_json_vector(v3_load(values));
}

static json_t *image_json(const exporter *self, size_t index)
{
    const scene_image *image = &self->scene->images.items[index];
    return array_json(self, image->rgba, bytes, image->height, 4 * (size_t)image->width);
}

static json_t *texture_json(const scene_texture *texture)
{
    static const char *const wraps[] = {"repeat", "clamp", "mirror"};
    if (texture->image == SCENE_NONE) return json_null();
    return json_pack("{si ss sb s[oo]}", "image", (int)texture->image, "wrap", wraps[texture->wrap[0]], "nearest",
                     texture->nearest, "transform", triple_json(texture->transform[0]),
                     triple_json(texture->transform[1]));
}

static const char *material_kind(const scene_material *m)
{
    if (m->metallic > 0) return "metal";
    if (m->transmission > 0) return m->solid ? "glass" : "thin glass";
    return m->specular > 0 ? "plastic" : "diffuse";
}

static json_t *material_json(const exporter *self, size_t index)
{
    const scene_material *m = &self->scene->materials.items[index];
    return json_pack("{ss so so sf sf so so}", "kind", material_kind(m), "color", triple_json(m->base_color), "texture",
                     texture_json(&m->textures[SCENE_SLOT_BASE_COLOR]), "roughness", m->roughness, "ior", m->ior,
                     "absorption", triple_json(m->absorption), "emission", triple_json(m->emission));
}

static json_t *mesh_json(const exporter *self, size_t index)
{
    const scene_mesh *mesh = &self->scene->meshes.items[index];
    uint32_t uv_set = self->scene->materials.items[mesh->material].textures[SCENE_SLOT_BASE_COLOR].uv_set;
    return json_pack("{si so so so so}", "material", (int)mesh->material, "triangles",
                     array_json(self, mesh->indices, indices, mesh->triangle_count, 3), "positions",
                     array_json(self, mesh->positions, floats, mesh->vertex_count, 3), "normals",
                     array_json(self, mesh->normals, floats, mesh->vertex_count, 3), "uvs",
                     array_json(self, mesh->uvs[uv_set], floats, mesh->vertex_count, 2));
}

static json_t *instance_json(const exporter *self, size_t index)
{
    const scene_instance *instance = &self->scene->instances.items[index];
    const affine *m = &instance->to_world;
    return json_pack("{si s[ooo] so}", "mesh", (int)instance->mesh, "axes", cli_json_vector(m->axis[0]),
                     cli_json_vector(m->axis[1]), cli_json_vector(m->axis[2]), "origin", cli_json_vector(m->origin));
}

static json_t *sphere_json(const exporter *self, size_t index)
{
    const scene_sphere *sphere = &self->scene->spheres.items[index];
    return json_pack("{si so sf}", "material", (int)sphere->material, "center", cli_json_vector(sphere->center),
                     "radius", sphere->radius);
}

static json_t *light_json(const exporter *self, size_t index)
{
    static const char *const types[] = {"point", "spot", "directional"};
    const scene_light *light = &self->scene->lights.items[index];
    return json_pack("{ss so so so sf sf}", "type", types[light->type], "position", cli_json_vector(light->position),
                     "direction", cli_json_vector(light->direction), "intensity", triple_json(light->intensity),
                     "cos_inner", light->cos_inner, "cos_outer", light->cos_outer);
}

static json_t *camera_json(const glint_camera *camera)
{
    return json_pack("{so so so sf sf sf sf}", "eye", cli_json_vector(camera->eye), "target",
                     cli_json_vector(camera->target), "up", cli_json_vector(camera->up), "fov", camera->fov,
                     "orthographic_height", camera->orthographic_height, "aperture", camera->aperture, "focus_distance",
                     camera->focus_distance);
}

static json_t *settings_json(const glint_settings *settings)
{
    return json_pack("{so si si si sf sf}", "camera", camera_json(&settings->camera), "width", (int)settings->width,
                     "height", (int)settings->height, "max_depth", (int)settings->max_depth, "environment_rotation",
                     settings->environment_rotation, "exposure", settings->look.exposure);
}

static json_t *scene_json(const exporter *self, const glint_settings *settings)
{
    const glint_scene *scene = self->scene;
    const glint_image *sky = &scene->environment.radiance;
    return json_pack("{so so so so so so so so}", "settings", settings_json(settings), "environment",
                     array_json(self, sky->rgb, floats, sky->height, 3 * (size_t)sky->width), "images",
                     list_json(self, scene->images.count, image_json), "materials",
                     list_json(self, scene->materials.count, material_json), "meshes",
                     list_json(self, scene->meshes.count, mesh_json), "instances",
                     list_json(self, scene->instances.count, instance_json), "spheres",
                     list_json(self, scene->spheres.count, sphere_json), "lights",
                     list_json(self, scene->lights.count, light_json));
}

glint_result peer_export(const glint_scene *scene, const glint_settings *settings, const char *folder,
                         glint_report *report)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/arrays.bin", folder);
    exporter self = {scene, fopen(path, "wb")};
    if (!self.arrays) return report_fail(report, GLINT_ERROR_OUTPUT, "cannot write %s", path);
    json_t *description = scene_json(&self, settings);
    snprintf(path, sizeof path, "%s/scene.json", folder);
    bool is_written = fclose(self.arrays) == 0 && description && json_dump_file(description, path, 0) == 0;
    json_decref(description);
    return is_written ? GLINT_OK : report_fail(report, GLINT_ERROR_OUTPUT, "cannot write the scene into %s", folder);
}
