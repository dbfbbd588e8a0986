/* Emissive triangles and spheres, and bounds on their light. */
#include "render/pack/light_tree.h"
#include "scene/emission.h"

/* A textured emitter's power is estimated from spot readings, this many for a whole object. A part that reads as black
   gets no shadow rays; scattered rays still find whatever light it has. */
enum { READINGS = 1 << 14, FEWEST_READINGS = 8, MOST_READINGS = 1024 };

static bool is_textured(const scene_material *material)
{
    return scene_material_has(material, SCENE_SLOT_EMISSION) || material->alpha_mode != SCENE_ALPHA_OPAQUE;
}

static gpu_emitter emitter_of(const scene_material *material, size_t object)
{
    return (gpu_emitter){.flags = (material->double_sided ? EMITTER_DOUBLE_SIDED : 0) |
                                  (is_textured(material) ? EMITTER_TEXTURED : 0),
                         .leaf = NONE,
                         .medium = material->medium == SCENE_NONE ? NO_MEDIUM : material->medium,
                         .object = (uint32_t)object,
                         .radiance = pack_floats(material->emission)};
}

static double triangle_radiance(const glint_scene *scene, const scene_instance *instance, size_t triangle)
{
    const scene_mesh *mesh = scene_mesh_of(scene, instance);
    const scene_material *material = &scene->materials.items[mesh->material];
    if (!is_textured(material)) return mean_channel(v3_load(material->emission));
    size_t readings = (size_t)clamp((double)READINGS / mesh->triangle_count, FEWEST_READINGS, MOST_READINGS);
    double sum = 0;
    for (size_t i = 1; i <= readings; i++) {
        double u, v;
        emission_spread(i, &u, &v);
        emission_point point = emission_point_on_triangle(mesh, &instance->to_world, triangle, u, v);
        sum += mean_channel(emission_at(scene, material, &point));
    }
    return sum / (double)readings;
}

static void fill_triangle(const glint_scene *scene, size_t object, size_t triangle, gpu_emitter *emitter,
                          light_bounds *bounds)
{
    const scene_instance *instance = &scene->instances.items[object];
    const scene_mesh *mesh = scene_mesh_of(scene, instance);
    const scene_material *material = &scene->materials.items[mesh->material];
    bool is_mirrored = affine_determinant(&instance->to_world) < 0;
    size_t places[3] = {3 * triangle, 3 * triangle + (is_mirrored ? 2 : 1), 3 * triangle + (is_mirrored ? 1 : 2)};
    dvec3 corners[3];
    scene_box box = SCENE_EMPTY_BOX;
    for (int k = 0; k < 3; k++) {
        corners[k] = v3_sub(affine_point(&instance->to_world, scene_mesh_corner(mesh, places[k])), scene->origin);
        box = scene_box_with(box, corners[k]);
    }
    *emitter = emitter_of(material, object);
    emitter->a = pack_vector(corners[0]), emitter->vertex_a = mesh->indices[places[0]];
    emitter->b = pack_vector(corners[1]), emitter->vertex_b = mesh->indices[places[1]];
    emitter->c = pack_vector(corners[2]), emitter->vertex_c = mesh->indices[places[2]];

    dvec3 normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    double area = v3_length(normal) / 2;
    *bounds = (light_bounds){box, v3_normalize(normal), material->double_sided ? M_PI : 0,
                             area > 0 ? area * triangle_radiance(scene, instance, triangle) : 0, 0};
}

static void fill_sphere(const glint_scene *scene, size_t index, gpu_emitter *emitter, light_bounds *bounds)
{
    const scene_sphere *sphere = &scene->spheres.items[index];
    const scene_material *material = &scene->materials.items[sphere->material];
    *emitter = emitter_of(material, scene->instances.count + index);
    emitter->flags |= EMITTER_SPHERE;
    emitter->a = pack_point(scene, sphere->center);
    emitter->b.x = (float)sphere->radius;
    *bounds = (light_bounds){box_around(v3_sub(sphere->center, scene->origin), sphere->radius), v3(0, 0, 1), M_PI,
                             M_PI * sphere->radius * sphere->radius * mean_channel(v3_load(material->emission)), 0};
    if (sphere->field) bounds->intensity = 0; /* only scattered rays find it */
}

uint32_t emitters_fill(const glint_scene *scene, gpu_emitter *emitters, light_bounds *bounds)
{
    uint32_t count = 0;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_mesh *mesh = scene_mesh_of(scene, &scene->instances.items[i]);
        if (!scene_material_emits(&scene->materials.items[mesh->material])) continue;
#pragma omp parallel for if (mesh->triangle_count > 2000)
        for (size_t t = 0; t < mesh->triangle_count; t++)
            fill_triangle(scene, i, t, &emitters[count + t], &bounds[count + t]);
        count += mesh->triangle_count;
    }
    for (size_t i = 0; i < scene->spheres.count; i++) {
        if (!scene_material_emits(&scene->materials.items[scene->spheres.items[i].material])) continue;
        fill_sphere(scene, i, &emitters[count], &bounds[count]);
        count++;
    }
    return count;
}
