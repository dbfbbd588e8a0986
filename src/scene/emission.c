#include "scene/emission.h"

#include "image/decode.h"
#include "scene/geometry.h"

static size_t wrap_texel(double coordinate, uint32_t size, scene_wrap wrap)
{
    if (wrap == SCENE_WRAP_REPEAT) coordinate -= floor(coordinate);
    if (wrap == SCENE_WRAP_MIRROR) coordinate = fabs(remainder(coordinate, 2));
    return (size_t)clamp(coordinate * size, 0, size - 1);
}

/* The nearest texel, since many samples are averaged anyway. */
static const uint8_t *texel_at(const glint_scene *scene, const scene_texture *texture, const emission_point *point)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (texture->image == SCENE_NONE) return white;
    const scene_image *image = &scene->images.items[texture->image];
    dvec3 uv = point->uvs[texture->uv_set];
    size_t x = wrap_texel(v3_dot(v3_load(texture->transform[0]), uv), image->width, texture->wrap[0]);
    size_t y = wrap_texel(v3_dot(v3_load(texture->transform[1]), uv), image->height, texture->wrap[1]);
    return image->rgba + 4 * (y * image->width + x);
}

dvec3 emission_at(const glint_scene *scene, const scene_material *material, const emission_point *point)
{
    const scene_texture *alpha_texture = &material->textures[SCENE_SLOT_ALPHA];
    double alpha = 1;
    if (material->alpha_mode != SCENE_ALPHA_OPAQUE)
        alpha = material->alpha * texel_at(scene, alpha_texture, point)[alpha_texture->channel & 3] / 255.0;
    if (material->alpha_mode == SCENE_ALPHA_MASK) alpha = alpha >= material->alpha_cutoff;
    const uint8_t *texel = texel_at(scene, &material->textures[SCENE_SLOT_EMISSION], point);
    float tint[3];
    for (int c = 0; c < 3; c++)
        tint[c] = image_srgb_to_linear(texel[c] / 255.0f);
    return v3_scale(v3_mul(v3_load(material->emission), v3_load(tint)), alpha);
}

emission_point emission_point_on_triangle(const scene_mesh *mesh, const affine *to_world, size_t triangle, double u,
                                          double v)
{
    if (u + v > 1) u = 1 - u, v = 1 - v;
    double weights[3] = {1 - u - v, u, v};
    emission_point point = {.normal = v3_normalize(scene_world_area_normal(mesh, triangle, to_world)),
                            .uvs = {{0, 0, 1}, {0, 0, 1}}};
    for (int k = 0; k < 3; k++) {
        point.position = v3_add_scaled(point.position, scene_mesh_corner(mesh, 3 * triangle + k), weights[k]);
        for (int set = 0; set < 2; set++) {
            if (!mesh->uvs[set]) continue;
            const float *uv = mesh->uvs[set] + 2 * (size_t)mesh->indices[3 * triangle + k];
            point.uvs[set] = v3_add_scaled(point.uvs[set], v3(uv[0], uv[1], 0), weights[k]);
        }
    }
    point.position = affine_point(to_world, point.position);
    return point;
}

emission_point emission_point_on_sphere(const scene_sphere *sphere, double u, double v)
{
    double y = 1 - 2 * v, ring = sqrt(1 - y * y), longitude = 2 * M_PI * (u - 0.5);
    dvec3 normal = v3(ring * sin(longitude), y, ring * cos(longitude)), uv = v3(u, acos(y) / M_PI, 1);
    dvec3 place = normal;
    /* Down a field's slope to its surface, which favours the parts that stand out. */
    for (int i = 0; sphere->field && i < 16; i++) {
        normal = field_normal(sphere->field, place);
        place = v3_add_scaled(place, normal, -field_distance(sphere->field, place));
    }
    return (emission_point){v3_add_scaled(sphere->center, place, sphere->radius), normal, {uv, uv}};
}

void emission_spread(size_t index, double *u, double *v)
{
    /* Steps by the plastic number's inverse powers. */
    *u = fmod(index * 0.7548776662466927, 1);
    *v = fmod(index * 0.5698402909980532, 1);
}
