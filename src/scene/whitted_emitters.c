/* Spreading a fixed number of samples over all emitters, evenly by power. */
#include "base/report.h"
#include "image/decode.h"
#include "scene/geometry.h"
#include "scene/whitted.h"

enum { SAMPLE_COUNT = 8192 };

/* The emitters are walked twice: to add up their power, and to drop a sample after each equal step of it. */
typedef struct sampler {
    const glint_scene *scene;
    bool has_bulbs;
    double power, step; /* so far; between samples, or 0 on the first walk */
    size_t taken;
    emitter_samples *samples;
} sampler;

typedef struct surface_point {
    dvec3 position, normal;
    dvec3 uvs[2]; /* (u, v, 1) */
} surface_point;

static size_t wrap_texel(double coordinate, uint32_t size, scene_wrap wrap)
{
    if (wrap == SCENE_WRAP_REPEAT) coordinate -= floor(coordinate);
    if (wrap == SCENE_WRAP_MIRROR) coordinate = fabs(remainder(coordinate, 2));
    return (size_t)clamp(coordinate * size, 0, size - 1);
}

/* The nearest texel, since many samples are averaged anyway. */
static const uint8_t *texel_at(const glint_scene *scene, const scene_texture *texture, const surface_point *point)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (texture->image == SCENE_NONE) return white;
    const scene_image *image = &scene->images.items[texture->image];
    dvec3 uv = point->uvs[texture->uv_set];
    size_t x = wrap_texel(v3_dot(v3_load(texture->transform[0]), uv), image->width, texture->wrap[0]);
    size_t y = wrap_texel(v3_dot(v3_load(texture->transform[1]), uv), image->height, texture->wrap[1]);
    return image->rgba + 4 * (y * image->width + x);
}

static dvec3 radiance_at(const glint_scene *scene, const scene_material *material, const surface_point *point)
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

static double brightness_of(const scene_material *material)
{
    return luminance(v3_load(material->emission));
}

/* Whether a sample is due in the surface that the walk has just passed, and if so where in the unit square. */
static bool next_sample(sampler *s, double *u, double *v)
{
    if (s->step == 0 || s->taken == SAMPLE_COUNT || (s->taken + 0.5) * s->step > s->power) return false;
    s->taken++;
    /* Steps by the plastic number's inverse powers: any run of them covers the square evenly. */
    *u = fmod(s->taken * 0.7548776662466927, 1);
    *v = fmod(s->taken * 0.5698402909980532, 1);
    return true;
}

static void add_sample(sampler *s, const scene_material *material, const surface_point *point)
{
    double area = s->step / brightness_of(material);
    dvec3 intensity = v3_scale(radiance_at(s->scene, material, point), area);
    for (int side = 0; side <= material->double_sided && luminance(intensity) > 0; side++)
        s->samples->items[s->samples->count++] =
            (emitter_sample){point->position, v3_scale(point->normal, side ? -1 : 1), intensity, area};
}

static surface_point point_on_triangle(const scene_mesh *mesh, const affine *to_world, size_t triangle, double u,
                                       double v)
{
    if (u + v > 1) u = 1 - u, v = 1 - v;
    double weights[3] = {1 - u - v, u, v};
    surface_point point = {.normal = v3_normalize(scene_world_area_normal(mesh, triangle, to_world)),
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

static surface_point point_on_sphere(const scene_sphere *sphere, double u, double v)
{
    double y = 1 - 2 * v, ring = sqrt(1 - y * y), longitude = 2 * M_PI * (u - 0.5);
    dvec3 normal = v3(ring * sin(longitude), y, ring * cos(longitude)), uv = v3(u, acos(y) / M_PI, 1);
    return (surface_point){v3_add_scaled(sphere->center, normal, sphere->radius), normal, {uv, uv}};
}

static void walk_instance(sampler *s, const scene_instance *instance)
{
    const scene_mesh *mesh = scene_mesh_of(s->scene, instance);
    const scene_material *material = &s->scene->materials.items[mesh->material];
    if (!scene_material_emits(material)) return;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        s->power += brightness_of(material) * v3_length(scene_world_area_normal(mesh, i, &instance->to_world)) / 2;
        for (double u, v; next_sample(s, &u, &v);) {
            surface_point point = point_on_triangle(mesh, &instance->to_world, i, u, v);
            add_sample(s, material, &point);
        }
    }
}

/* From outside, such a sphere lights things just as a point at its centre does. */
static bool is_bulb(const scene_material *material)
{
    return scene_material_emits(material) && !material->double_sided && material->alpha_mode == SCENE_ALPHA_OPAQUE &&
           !scene_material_has(material, SCENE_SLOT_EMISSION);
}

static void walk_sphere(sampler *s, const scene_sphere *sphere)
{
    const scene_material *material = &s->scene->materials.items[sphere->material];
    if (!scene_material_emits(material) || (s->has_bulbs && is_bulb(material))) return;
    s->power += brightness_of(material) * 4 * M_PI * sphere->radius * sphere->radius;
    for (double u, v; next_sample(s, &u, &v);) {
        surface_point point = point_on_sphere(sphere, u, v);
        add_sample(s, material, &point);
    }
}

static void walk_emitters(sampler *s)
{
    s->power = 0;
    for (size_t i = 0; i < s->scene->instances.count; i++)
        walk_instance(s, &s->scene->instances.items[i]);
    for (size_t i = 0; i < s->scene->spheres.count; i++)
        walk_sphere(s, &s->scene->spheres.items[i]);
}

static glint_result add_bulbs(const glint_scene *scene, scene_whitted_lighting *lighting, glint_report *report)
{
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        const scene_material *material = &scene->materials.items[sphere->material];
        if (!is_bulb(material)) continue;
        /* A little larger than the sphere, so that shadow rays end before they meet it. */
        scene_light bulb = {.type = SCENE_LIGHT_POINT,
                            .position = sphere->center,
                            .direction = {0, 0, -1},
                            .radius = (float)(1.01 * sphere->radius),
                            .is_visible = true};
        v3_store(v3_scale(v3_load(material->emission), M_PI * sphere->radius * sphere->radius), bulb.intensity);
        if (!array_push(&lighting->lights, bulb)) return report_no_memory(report);
    }
    return GLINT_OK;
}

glint_result whitted_sample_emitters(const glint_scene *scene, scene_whitted_lighting *lighting, glint_report *report,
                                     emitter_samples *out)
{
    size_t bulbs = 0;
    for (size_t i = 0; i < scene->spheres.count; i++)
        bulbs += is_bulb(&scene->materials.items[scene->spheres.items[i].material]);
    sampler s = {.scene = scene, .has_bulbs = bulbs <= WHITTED_MAX_BULBS, .samples = out};
    if (s.has_bulbs) TRY(add_bulbs(scene, lighting, report));
    walk_emitters(&s);
    if (s.power == 0) return GLINT_OK;
    if (!array_reserve(out, 2 * SAMPLE_COUNT)) return report_no_memory(report);
    s.step = s.power / SAMPLE_COUNT;
    walk_emitters(&s);
    return GLINT_OK;
}
