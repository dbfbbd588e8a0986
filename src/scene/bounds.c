/* A scene's bounds and origin. */
#include "base/report.h"
#include "scene/check.h"
#include "scene/finish.h"
#include "scene/geometry.h"

#include <stdlib.h>

enum {
    EXACT_TRIANGLES = 1 << 20, /* over all of a mesh's instances; past it, they are bounded by their boxes */
    ORIGIN_SAMPLES = 255,
};

typedef struct mesh_extent {
    uint32_t instance_count;
    scene_box box; /* object space; only for meshes that are bounded by their boxes */
} mesh_extent;

static bool is_bounded_by_box(const scene_mesh *mesh, const mesh_extent *extent)
{
    return extent->instance_count > 1 && (uint64_t)extent->instance_count * mesh->triangle_count > EXACT_TRIANGLES;
}

static scene_box box_union(scene_box a, scene_box b)
{
    return (scene_box){v3_min(a.lower, b.lower), v3_max(a.upper, b.upper)};
}

#pragma omp declare reduction(unite:scene_box : omp_out = box_union(omp_out, omp_in)) initializer(omp_priv = omp_orig)

/* Goes by the indices, since vertices that no triangle uses may lie anywhere. */
static scene_box box_of_corners(const scene_mesh *mesh, const affine *transform, size_t first, size_t end)
{
    scene_box box = SCENE_EMPTY_BOX;
    for (size_t i = first; i < end; i++)
        box = scene_box_with(box, affine_point(transform, scene_mesh_corner(mesh, i)));
    return box;
}

static scene_box box_of_mesh(const scene_mesh *mesh, const affine *transform)
{
    size_t corners = 3 * (size_t)mesh->triangle_count, chunk = 1 << 18;
    if (corners <= chunk) return box_of_corners(mesh, transform, 0, corners);
    scene_box box = SCENE_EMPTY_BOX;
#pragma omp parallel for reduction(unite : box)
    for (size_t first = 0; first < corners; first += chunk)
        box = box_union(box, box_of_corners(mesh, transform, first, first + chunk < corners ? first + chunk : corners));
    return box;
}

static scene_box box_of_instance(const scene_mesh *mesh, const mesh_extent *extent, const affine *to_world)
{
    if (!is_bounded_by_box(mesh, extent)) return box_of_mesh(mesh, to_world);
    scene_box box = SCENE_EMPTY_BOX;
    for (int corner = 0; corner < 8; corner++)
        box = scene_box_with(box, affine_point(to_world, scene_box_corner(extent->box, corner)));
    return box;
}

static glint_result bound_instances(const glint_scene *scene, glint_report *report, scene_box *box)
{
    mesh_extent *extents = calloc(scene->meshes.count + 1, sizeof *extents);
    if (!extents) return report_no_memory(report);
    for (size_t i = 0; i < scene->instances.count; i++)
        extents[scene->instances.items[i].mesh].instance_count++;
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (is_bounded_by_box(&scene->meshes.items[i], &extents[i]))
            extents[i].box = box_of_mesh(&scene->meshes.items[i], &AFFINE_IDENTITY);
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        *box = box_union(
            *box, box_of_instance(scene_mesh_of(scene, instance), &extents[instance->mesh], &instance->to_world));
    }
    free(extents);
    return GLINT_OK;
}

void scene_sample_points(const glint_scene *scene, dvec3 *points, size_t count)
{
    uint64_t primitives = glint_scene_describe(scene).triangles + scene->spheres.count, passed = 0;
    const scene_instance *instance = scene->instances.items;
    size_t instances_left = scene->instances.count;
    for (size_t i = 0; i < count; i++) {
        uint64_t wanted = (uint64_t)((i + 0.5) / count * primitives);
        for (; instances_left && passed + scene_mesh_of(scene, instance)->triangle_count <= wanted; instances_left--)
            passed += scene_mesh_of(scene, instance++)->triangle_count;
        if (instances_left)
            points[i] =
                affine_point(&instance->to_world, scene_mesh_centroid(scene_mesh_of(scene, instance), wanted - passed));
        else
            points[i] = primitives ? scene->spheres.items[wanted - passed].center : v3(0, 0, 0);
    }
}

/* The median of the primitives' places, which a huge ground plane or a stray triangle does not move. It is rounded to a
   power of two above their spread: measuring from it then rounds little, and it is zero for a centred model. */
static dvec3 find_origin(const glint_scene *scene)
{
    dvec3 points[ORIGIN_SAMPLES];
    scene_sample_points(scene, points, ORIGIN_SAMPLES);
    double values[ORIGIN_SAMPLES], median[3], spread = 0;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < ORIGIN_SAMPLES; i++)
            values[i] = v3_at(points[i], axis);
        sort_doubles(values, ORIGIN_SAMPLES);
        median[axis] = values[ORIGIN_SAMPLES / 2];
        spread = fmax(spread, values[ORIGIN_SAMPLES * 3 / 4] - values[ORIGIN_SAMPLES / 4]);
    }
    for (int axis = 0; axis < 3 && spread > 0; axis++)
        median[axis] -= remainder(median[axis], ldexp(4, ilogb(spread)));
    return v3(median[0], median[1], median[2]);
}

glint_result scene_find_bounds(glint_scene *scene, glint_report *report)
{
    scene_box box = SCENE_EMPTY_BOX;
    TRY(bound_instances(scene, report, &box));
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        box = scene_box_with(box, v3_add_scaled(sphere->center, v3(1, 1, 1), -sphere->radius));
        box = scene_box_with(box, v3_add_scaled(sphere->center, v3(1, 1, 1), sphere->radius));
    }
    if (scene->instances.count + scene->spheres.count == 0) box = (scene_box){0};
    if (!scene_point_is_valid(box.lower) || !scene_point_is_valid(box.upper))
        return report_bad_input(report, "the scene reaches farther from the origin than the limit of %g",
                                SCENE_MAX_COORDINATE);
    scene->lower = box.lower;
    scene->upper = box.upper;
    scene->origin = find_origin(scene);
    return GLINT_OK;
}
