/* Spreading a fixed number of samples over all emitters, evenly by power. */
#include "base/report.h"
#include "scene/emission.h"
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

static double brightness_of(const scene_material *material)
{
    return luminance(v3_load(material->emission));
}

/* Whether a sample is due in the surface that the walk has just passed, and if so where in the unit square. */
static bool next_sample(sampler *s, double *u, double *v)
{
    if (s->step == 0 || s->taken == SAMPLE_COUNT || (s->taken + 0.5) * s->step > s->power) return false;
    s->taken++;
    emission_spread(s->taken, u, v);
    return true;
}

static void add_sample(sampler *s, const scene_material *material, const emission_point *point)
{
    double area = s->step / brightness_of(material);
    dvec3 intensity = v3_scale(emission_at(s->scene, material, point), area);
    for (int side = 0; side <= material->double_sided && luminance(intensity) > 0; side++)
        s->samples->items[s->samples->count++] =
            (emitter_sample){point->position, v3_scale(point->normal, side ? -1 : 1), intensity, area};
}

static void walk_instance(sampler *s, const scene_instance *instance)
{
    const scene_mesh *mesh = scene_mesh_of(s->scene, instance);
    const scene_material *material = &s->scene->materials.items[mesh->material];
    if (!scene_material_emits(material)) return;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        s->power += brightness_of(material) * v3_length(scene_world_area_normal(mesh, i, &instance->to_world)) / 2;
        for (double u, v; next_sample(s, &u, &v);) {
            emission_point point = emission_point_on_triangle(mesh, &instance->to_world, i, u, v);
            add_sample(s, material, &point);
        }
    }
}

/* From outside, such a sphere lights things just as a point at its centre does. */
static bool is_bulb(const glint_scene *scene, const scene_sphere *sphere)
{
    const scene_material *material = &scene->materials.items[sphere->material];
    return !sphere->field && scene_material_emits(material) && !material->double_sided &&
           material->alpha_mode == SCENE_ALPHA_OPAQUE && !scene_material_has(material, SCENE_SLOT_EMISSION);
}

static void walk_sphere(sampler *s, const scene_sphere *sphere)
{
    const scene_material *material = &s->scene->materials.items[sphere->material];
    if (!scene_material_emits(material) || (s->has_bulbs && is_bulb(s->scene, sphere))) return;
    s->power += brightness_of(material) * (sphere->field ? field_measure(sphere->field).area : 4 * M_PI) *
                sphere->radius * sphere->radius;
    for (double u, v; next_sample(s, &u, &v);) {
        emission_point point = emission_point_on_sphere(sphere, u, v);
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
        if (!is_bulb(scene, sphere)) continue;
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
        bulbs += is_bulb(scene, &scene->spheres.items[i]);
    sampler s = {.scene = scene, .has_bulbs = bulbs <= WHITTED_MAX_BULBS, .samples = out};
    if (s.has_bulbs) TRY(add_bulbs(scene, lighting, report));
    walk_emitters(&s);
    if (s.power == 0) return GLINT_OK;
    if (!array_reserve(out, 2 * SAMPLE_COUNT)) return report_no_memory(report);
    s.step = s.power / SAMPLE_COUNT;
    walk_emitters(&s);
    return GLINT_OK;
}
