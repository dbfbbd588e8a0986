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

#pragma omp declare reduction(unite:scene_box \
                              : omp_out = scene_box_union(omp_out, omp_in)) initializer(omp_priv = omp_orig)

static bool box_holds(scene_box box, dvec3 point)
{
    return v3_largest(v3_sub(box.lower, point)) <= 0 && v3_largest(v3_sub(point, box.upper)) <= 0;
}

/* Goes by the triangles that have an area, since other vertices may lie anywhere. */
static scene_box box_of_corners(const scene_mesh *mesh, const affine *transform, size_t first, size_t end)
{
    scene_box box = SCENE_EMPTY_BOX;
    for (size_t i = first; i < end; i++) {
        dvec3 corner = affine_point(transform, scene_mesh_corner(mesh, i));
        if (!box_holds(box, corner) && v3_length(scene_mesh_area_normal(mesh, i / 3)) != 0)
            box = scene_box_with(box, corner);
    }
    return box;
}

static scene_box box_of_mesh(const scene_mesh *mesh, const affine *transform)
{
    size_t corners = 3 * (size_t)mesh->triangle_count, chunk = 1 << 18;
    scene_box box = SCENE_EMPTY_BOX;
    if (corners <= chunk) {
        box = box_of_corners(mesh, transform, 0, corners);
    } else {
#pragma omp parallel for reduction(unite : box)
        for (size_t first = 0; first < corners; first += chunk)
            box = scene_box_union(
                box, box_of_corners(mesh, transform, first, first + chunk < corners ? first + chunk : corners));
    }
    return box.lower.x <= box.upper.x ? box : scene_box_with(box, affine_point(transform, scene_mesh_corner(mesh, 0)));
}

scene_box scene_mesh_box(const scene_mesh *mesh, const affine *transform)
{
    scene_box box = SCENE_EMPTY_BOX;
    for (int k = 0; k < 8; k++) {
        dvec3 corner = v3((k & 1 ? mesh->upper : mesh->lower).x, (k & 2 ? mesh->upper : mesh->lower).y,
                          (k & 4 ? mesh->upper : mesh->lower).z);
        box = scene_box_with(box, affine_point(transform, corner));
    }
    return box;
}

static scene_box box_of_sphere(const scene_sphere *sphere, const affine *frame)
{
    const dvec3 *a = frame->axis;
    dvec3 squares = v3_add(v3_add(v3_mul(a[0], a[0]), v3_mul(a[1], a[1])), v3_mul(a[2], a[2]));
    dvec3 reach = v3_scale(v3(sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)), sphere->radius);
    if (sphere->field) {
        scene_mesh box = {.lower = v3_scale(sphere->field->reach, -sphere->radius),
                          .upper = v3_scale(sphere->field->reach, sphere->radius)};
        reach = v3_min(reach, scene_mesh_box(&box, &(affine){{a[0], a[1], a[2]}, {0, 0, 0}}).upper);
    }
    dvec3 center = affine_point(frame, sphere->center);
    return (scene_box){v3_sub(center, reach), v3_add(center, reach)};
}

glint_result scene_some_boxes(const glint_scene *scene, const affine *frame, bool only_mobile, glint_report *report,
                              scene_box **out)
{
    scene_box *boxes = malloc((scene->instances.count + scene->spheres.count + 1) * sizeof *boxes);
    uint64_t *placed_triangles = calloc(scene->meshes.count + 1, sizeof *placed_triangles);
    if (!boxes || !placed_triangles) {
        free(boxes);
        free(placed_triangles);
        return report_no_memory(report);
    }
    for (size_t i = 0; i < scene->instances.count; i++)
        placed_triangles[scene->instances.items[i].mesh] +=
            scene_mesh_of(scene, &scene->instances.items[i])->triangle_count;
#pragma omp parallel for schedule(guided) if (scene->instances.count > 64)
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        const scene_mesh *mesh = scene_mesh_of(scene, instance);
        affine transform = affine_compose(frame, &instance->to_world);
        uint64_t placed = placed_triangles[instance->mesh];
        bool is_exact = placed <= EXACT_TRIANGLES || placed == mesh->triangle_count;
        boxes[i] = only_mobile && !instance->is_mobile ? SCENE_EMPTY_BOX
                   : is_exact                          ? box_of_mesh(mesh, &transform)
                                                       : scene_mesh_box(mesh, &transform);
    }
    for (size_t i = 0; i < scene->spheres.count; i++)
        boxes[scene->instances.count + i] = box_of_sphere(&scene->spheres.items[i], frame);
    free(placed_triangles);
    *out = boxes;
    return GLINT_OK;
}

glint_result scene_object_boxes(const glint_scene *scene, const affine *frame, glint_report *report, scene_box **out)
{
    return scene_some_boxes(scene, frame, false, report, out);
}

/* The world centres of `count` triangles and spheres, evenly spaced among all of them, instances counted. */
static void sample_points(const glint_scene *scene, dvec3 *points, size_t count)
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
    sample_points(scene, points, ORIGIN_SAMPLES);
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

void scene_find_mesh_bounds(scene_mesh *mesh)
{
    scene_box own = box_of_mesh(mesh, &AFFINE_IDENTITY);
    mesh->lower = own.lower, mesh->upper = own.upper;
}

glint_result scene_find_bounds(glint_scene *scene, glint_report *report)
{
#pragma omp parallel for schedule(guided) if (scene->meshes.count > 64)
    for (size_t i = 0; i < scene->meshes.count; i++)
        scene_find_mesh_bounds(&scene->meshes.items[i]);
    scene_box *boxes;
    TRY(scene_object_boxes(scene, &AFFINE_IDENTITY, report, &boxes));
    size_t objects = scene->instances.count + scene->spheres.count;
    scene_box box = objects ? SCENE_EMPTY_BOX : (scene_box){0};
    for (size_t i = 0; i < objects; i++)
        box = scene_box_union(box, boxes[i]);
    free(boxes);
    if (!scene_point_is_valid(box.lower) || !scene_point_is_valid(box.upper))
        return report_bad_input(report, "the scene reaches farther from the origin than the limit of %g",
                                SCENE_MAX_COORDINATE);
    scene->lower = box.lower;
    scene->upper = box.upper;
    scene->origin = find_origin(scene);
    return GLINT_OK;
}
