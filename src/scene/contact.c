/* Glass that stands exactly on a floor. A ray that crosses one of two such surfaces starts again beyond both, so solids
   are moved clear of rounding: into what they touch, or for a pane, whose shadow rays must start in the air, off it. */
#include "base/report.h"
#include "scene/finish.h"
#include "scene/geometry.h"

#include <stdlib.h>

#define CLEARANCE 0x1p-19   /* of the largest coordinate: several times the margin of a ray */
#define MOST_GROWTH 0x1p-10 /* of the solid's size */

typedef struct mesh_use {
    dvec3 reach; /* the largest coordinate that a ray meets it at, in the units of each of its axes */
    bool is_pane;
} mesh_use;

static double largest_magnitude(dvec3 v)
{
    return v3_largest(v3_abs(v));
}

/* A part of a solid must stay joined to the rest. */
static bool is_closed(const scene_mesh *mesh)
{
    dvec3 facing = {0};
    double area = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        dvec3 normal = scene_mesh_area_normal(mesh, i);
        facing = v3_add(facing, normal), area += v3_length(normal);
    }
    return v3_length(facing) < 1e-4 * area;
}

/* Moves each side of its box out by `distance`, or in. */
static void grow_mesh(scene_mesh *mesh, dvec3 distance)
{
    for (int axis = 0; axis < 3; axis++) {
        double half = (v3_at(mesh->upper, axis) - v3_at(mesh->lower, axis)) / 2,
               middle = v3_at(mesh->lower, axis) + half;
        double growth = clamp(v3_at(distance, axis) / half, -MOST_GROWTH, MOST_GROWTH);
        for (size_t i = 0; half > 0 && i < mesh->vertex_count; i++) {
            float *value = &mesh->positions[3 * i + axis];
            *value = (float)(*value + growth * (*value - middle));
        }
    }
    scene_find_mesh_bounds(mesh);
}

static void grow_field(const glint_scene *scene, scene_sphere *sphere)
{
    double reach = largest_magnitude(v3_sub(sphere->center, scene->origin)) + 2 * sphere->radius;
    double least_half = -v3_largest(v3_scale(sphere->field->reach, -sphere->radius));
    sphere->radius *= 1 + fmin(CLEARANCE * reach / least_half, MOST_GROWTH);
}

glint_result scene_part_contacts(glint_scene *scene, glint_report *report)
{
    if (scene->media.count == 0) return GLINT_OK;
    mesh_use *uses = calloc(scene->meshes.count + 1, sizeof *uses);
    if (!uses) return report_no_memory(report);
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        const scene_mesh *mesh = scene_mesh_of(scene, instance);
        if (scene->materials.items[mesh->material].medium == SCENE_NONE) continue;
        scene_box box = scene_mesh_box(mesh, &instance->to_world);
        double reach = fmax(largest_magnitude(v3_sub(box.lower, scene->origin)),
                            largest_magnitude(v3_sub(box.upper, scene->origin)));
        mesh_use *use = &uses[instance->mesh];
        const dvec3 *axes = instance->to_world.axis;
        use->reach =
            v3_max(use->reach, v3(reach / v3_length(axes[0]), reach / v3_length(axes[1]), reach / v3_length(axes[2])));
        use->is_pane = use->is_pane || instance->pane_thickness > 0;
    }
    for (size_t i = 0; i < scene->meshes.count; i++) {
        scene_mesh *mesh = &scene->meshes.items[i];
        if (uses[i].reach.x == 0 || !is_closed(mesh)) continue;
        double own = fmax(largest_magnitude(mesh->lower), largest_magnitude(mesh->upper));
        grow_mesh(mesh, v3_scale(v3_max(uses[i].reach, v3(own, own, own)), uses[i].is_pane ? -CLEARANCE : CLEARANCE));
    }
    free(uses);
    for (size_t i = 0; i < scene->spheres.count; i++) {
        scene_sphere *sphere = &scene->spheres.items[i];
        if (sphere->field && scene->materials.items[sphere->material].medium != SCENE_NONE) grow_field(scene, sphere);
    }
    return GLINT_OK;
}
