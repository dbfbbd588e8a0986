#include "setup/framing.h"

#include "base/report.h"
#include "scene/geometry.h"

#include <stdlib.h>

static const double filled_share = 0.88; /* of the picture's width or height */

enum { MAX_GROUND_TRIANGLES = 1 << 12, MAX_STAGE_TRIANGLES = 1 << 18 };

/* Around all objects but one. */
static scene_box box_without(const glint_scene *scene, const scene_box *boxes, size_t left_out)
{
    scene_box box = SCENE_EMPTY_BOX;
    for (size_t i = 0; i < scene->instances.count + scene->spheres.count; i++)
        if (i != left_out) box = scene_box_union(box, boxes[i]);
    return box;
}

static dvec3 size_of(scene_box box)
{
    return v3_sub(box.upper, box.lower);
}

/* The plain object that the others stand on, if it is so much larger that they would be lost on it; or SIZE_MAX. */
static size_t find_ground(const glint_scene *scene, const scene_box *boxes)
{
    size_t count = scene->instances.count + scene->spheres.count, largest = 0;
    for (size_t i = 1; i < count; i++)
        if (v3_length(size_of(boxes[i])) > v3_length(size_of(boxes[largest]))) largest = i;
    scene_box rest = box_without(scene, boxes, largest);
    bool is_plain = largest >= scene->instances.count ||
                    scene_mesh_of(scene, &scene->instances.items[largest])->triangle_count <= MAX_GROUND_TRIANGLES;
    dvec3 size = size_of(boxes[largest]);
    bool is_vast = fmin(size.x, size.z) > 4 * v3_largest(size_of(rest));
    bool is_under = boxes[largest].upper.y <= rest.lower.y + 0.5 * size_of(rest).y;
    return count > 1 && is_plain && is_vast && is_under ? largest : SIZE_MAX;
}

static glint_result find_subject(const glint_scene *scene, glint_report *report, size_t *ground, scene_box *box)
{
    scene_box *boxes;
    TRY(scene_object_boxes(scene, &AFFINE_IDENTITY, report, &boxes));
    *ground = find_ground(scene, boxes);
    *box = box_without(scene, boxes, *ground);
    free(boxes);
    return GLINT_OK;
}

glint_result glint_scene_subject(const glint_scene *scene, glint_report *report, glint_vec3 *lower, glint_vec3 *upper)
{
    size_t ground;
    scene_box box = {scene->lower, scene->upper};
    if (scene->instances.count + scene->spheres.count > 1) TRY(find_subject(scene, report, &ground, &box));
    *lower = box.lower, *upper = box.upper;
    return GLINT_OK;
}

/* Whether most of the model's outline is a sheet that faces +Z, as the back wall of an open-fronted room is. Closed
   surfaces add nothing to the sum. */
static bool is_stage(const glint_scene *scene, dvec3 size)
{
    if (glint_scene_describe(scene).triangles > MAX_STAGE_TRIANGLES) return false;
    double area = 0;
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        const scene_mesh *mesh = scene_mesh_of(scene, instance);
        for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
            area += scene_world_area_normal(mesh, triangle, &instance->to_world).z / 2;
    }
    return area > 0.7 * size.x * size.y;
}

/* From the front, a little above and to the right, which shows depth; or square on to a flat model or a stage. */
static dvec3 direction_to_eye(const glint_scene *scene, dvec3 size)
{
    if (size.z < 0.02 * fmin(size.x, size.y) || is_stage(scene, size)) return v3(0, 0, 1);
    if (size.x < 0.02 * fmin(size.y, size.z)) return v3(1, 0, 0);
    if (size.y < 0.1 * fmin(size.x, size.z)) return v3_normalize(v3(0.2, 1.1, 1));
    if (size.z < 0.35 * fmin(size.x, size.y)) return v3_normalize(v3(0.12, 0.12, 1));
    return v3_normalize(v3(0.5, 0.36, 1));
}

/* Where along `across` and `back` the nearest eye is that has everything between two opposite sides of its view.
   `slope` is half of their gap at unit distance. */
static glint_result fit_sides(const glint_scene *scene, size_t ground, dvec3 across, dvec3 back, double slope,
                              glint_report *report, double eye[2])
{
    /* This frame's x and y measure along the two sides' outward normals. */
    dvec3 one = v3_add_scaled(across, back, slope), other = v3_add_scaled(v3_scale(across, -1), back, slope);
    affine frame = {.axis = {{one.x, other.x, 0}, {one.y, other.y, 0}, {one.z, other.z, 0}}};
    scene_box *boxes;
    TRY(scene_object_boxes(scene, &frame, report, &boxes));
    dvec3 reach = box_without(scene, boxes, ground).upper;
    free(boxes);
    eye[0] = (reach.x - reach.y) / 2;
    eye[1] = (reach.x + reach.y) / (2 * slope);
    return GLINT_OK;
}

glint_result framing_camera(const glint_scene *scene, double fov, double aspect, glint_report *report,
                            glint_camera *out)
{
    *out =
        (glint_camera){.eye = v3_add(scene->lower, v3(0, 0, 1)), .target = scene->lower, .up = {0, 1, 0}, .fov = fov};
    if (v3_length(v3_sub(scene->upper, scene->lower)) == 0) return GLINT_OK;
    size_t ground;
    scene_box box;
    TRY(find_subject(scene, report, &ground, &box));

    dvec3 back = direction_to_eye(scene, size_of(box));
    dvec3 right = v3_normalize(v3_cross(out->up, back)), up = v3_cross(back, right);
    double slope = filled_share * tan(to_radians(fov) / 2), sideways[2], upwards[2];
    TRY(fit_sides(scene, ground, right, back, slope * aspect, report, sideways));
    TRY(fit_sides(scene, ground, up, back, slope, report, upwards));
    dvec3 on_axis = v3_add_scaled(v3_scale(right, sideways[0]), up, upwards[0]);
    double middle = v3_dot(v3_add(box.lower, box.upper), back) / 2;
    double nearest = middle + v3_length(size_of(box)) / 2; /* outside the model, however wide the view */
    out->target = v3_add_scaled(on_axis, back, middle);
    out->eye = v3_add_scaled(on_axis, back, fmax(fmax(sideways[1], upwards[1]), nearest));
    return GLINT_OK;
}
