/* Glass that stands exactly on a floor, or water that exactly fills it. A ray that crosses one of two such surfaces
   starts again beyond both, so solids are moved clear of rounding: into what they touch, or for a pane, whose shadow
   rays must start in the air, off it. */
#include "base/report.h"
#include "scene/finish.h"
#include "scene/geometry.h"
#include "scene/weld.h"

#include <float.h>
#include <stdlib.h>

/* Of the largest coordinate. A ray query's margin is up to 24 of these steps, and water must gain that much on a pane.
 */
#define GROWTH (80.0 * FLT_EPSILON)
#define PANE_GROWTH (-28.0 * FLT_EPSILON)
#define MOST_GROWTH 0x1p-11 /* of the solid's size */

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
    mesh_measures measures = scene_measure_mesh(mesh);
    return v3_length(measures.facing) < 1e-4 * measures.area;
}

/* Moves its vertices along their normals, by up to `distance` on each axis. False when memory runs out. */
static bool grow_mesh(scene_mesh *mesh, dvec3 distance)
{
    uint32_t *firsts = weld_vertices(mesh->vertex_count, &(weld_attribute){mesh->positions, 3, 3}, 1);
    dvec3 *normals = calloc(mesh->vertex_count, sizeof *normals);
    bool has_memory = firsts && normals;
    for (size_t corner = 0; has_memory && corner < 3 * (size_t)mesh->triangle_count; corner++) {
        dvec3 normal = scene_mesh_area_normal(mesh, corner / 3), *sum = &normals[firsts[mesh->indices[corner]]];
        if (v3_length(normal) > 0)
            *sum = v3_add_scaled(*sum, v3_normalize(normal), scene_mesh_corner_angle(mesh, corner));
    }
    dvec3 most = v3_scale(v3_sub(mesh->upper, mesh->lower), MOST_GROWTH);
    distance = v3_min(v3_max(distance, v3_scale(most, -1)), most);
    for (size_t i = 0; has_memory && i < mesh->vertex_count; i++) {
        dvec3 normal = normals[firsts[i]];
        float *position = mesh->positions + 3 * i;
        if (largest_magnitude(normal) > 0)
            v3_store(v3_add_scaled(v3_load(position), v3_mul(normal, distance), 1 / largest_magnitude(normal)),
                     position);
    }
    free(firsts);
    free(normals);
    scene_find_mesh_bounds(mesh);
    return has_memory;
}

static void grow_field(const glint_scene *scene, const scene_sphere *sphere)
{
    double reach = largest_magnitude(v3_sub(sphere->center, scene->origin)) / sphere->radius + 2;
    double thickness = 2 * v3_smallest(sphere->field->reach);
    field_grow(sphere->field, fmin(GROWTH * reach, MOST_GROWTH * thickness));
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
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < scene->meshes.count; i++) {
        scene_mesh *mesh = &scene->meshes.items[i];
        if (uses[i].reach.x == 0 || !is_closed(mesh)) continue;
        double own = fmax(largest_magnitude(mesh->lower), largest_magnitude(mesh->upper));
        has_memory =
            grow_mesh(mesh, v3_scale(v3_max(uses[i].reach, v3(own, own, own)), uses[i].is_pane ? PANE_GROWTH : GROWTH));
    }
    free(uses);
    for (size_t i = 0; i < scene->spheres.count; i++) {
        scene_sphere *sphere = &scene->spheres.items[i];
        if (sphere->field && scene->materials.items[sphere->material].medium != SCENE_NONE) grow_field(scene, sphere);
    }
    return has_memory ? GLINT_OK : report_no_memory(report);
}
