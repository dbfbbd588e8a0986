#include "setup/framing.h"

#include "base/report.h"
#include "glint/animation.h"
#include "scene/geometry.h"

#include <stdlib.h>

static const double filled_share = 0.88; /* of the picture's width or height */

enum {
    MAX_GROUND_TRIANGLES = 1 << 12,
    MAX_STAGE_TRIANGLES = 1 << 18,
    ANIMATION_STEPS = 47 /* prime, to miss no rhythm */
};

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

/* A glowing or unlit shell far around the rest, with a sky painted on it. */
static bool is_sky_dome(const glint_scene *scene, size_t object, scene_box dome, scene_box rest)
{
    if (object >= scene->instances.count) return false;
    const scene_mesh *mesh = scene_mesh_of(scene, &scene->instances.items[object]);
    const scene_material *material = &scene->materials.items[mesh->material];
    dvec3 before = v3_sub(rest.lower, dome.lower), beyond = v3_sub(dome.upper, rest.upper);
    double room = fmin(fmin(fmin(before.x, before.z), fmin(beyond.x, beyond.z)), beyond.y);
    return (material->unlit || scene_material_emits(material)) && room > 3 * v3_largest(size_of(rest)) &&
           2 * (uint64_t)mesh->triangle_count <= glint_scene_describe(scene).triangles;
}

/* The plain object that the others stand on or in, if it is so much larger that they would be lost; or SIZE_MAX. */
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
    bool is_backdrop = is_vast && (is_under || is_sky_dome(scene, largest, boxes[largest], rest));
    return count > 1 && is_plain && is_backdrop ? largest : SIZE_MAX;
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

/* The subject's box in each of these frames, at times spread over the animation. */
static glint_result sweep_boxes(glint_scene *scene, size_t ground, const affine *frames, int count,
                                glint_report *report, scene_box *out)
{
    int steps = glint_scene_duration(scene) > 0 ? ANIMATION_STEPS : 0;
    for (int step = steps; step >= 0; step--) {
        TRY(glint_scene_pose(scene, glint_scene_duration(scene) * step / ANIMATION_STEPS, report));
        for (int i = 0; i < count; i++) {
            scene_box *boxes;
            TRY(scene_some_boxes(scene, &frames[i], step > 0, report, &boxes));
            out[i] = scene_box_union(step == steps ? SCENE_EMPTY_BOX : out[i], box_without(scene, boxes, ground));
            free(boxes);
        }
    }
    return GLINT_OK;
}

/* find_subject, over the whole animation. */
static glint_result sweep_subject(glint_scene *scene, glint_report *report, size_t *ground, scene_box *box)
{
    *ground = SIZE_MAX, *box = (scene_box){scene->lower, scene->upper};
    if (scene->instances.count + scene->spheres.count == 0) return GLINT_OK;
    TRY(find_subject(scene, report, ground, box));
    return glint_scene_duration(scene) > 0 ? sweep_boxes(scene, *ground, &AFFINE_IDENTITY, 1, report, box) : GLINT_OK;
}

/* A frame whose x and y measure along these two directions. */
static affine measuring_frame(dvec3 one, dvec3 other)
{
    return (affine){.axis = {{one.x, other.x, 0}, {one.y, other.y, 0}, {one.z, other.z, 0}}};
}

/* The axes of a view, and the outward normals of its right, left, top and bottom sides. */
typedef struct view_cone {
    dvec3 right, up, back, normals[4];
    double slopes[2]; /* half of the gap between the sides at unit distance, across and upwards */
} view_cone;

static view_cone cone_towards(dvec3 back, double fov, double aspect)
{
    double slope = filled_share * tan(to_radians(fov) / 2);
    view_cone cone = {
        .right = v3_normalize(v3_cross(v3(0, 1, 0), back)), .back = back, .slopes = {slope * aspect, slope}};
    cone.up = v3_cross(back, cone.right);
    for (int side = 0; side < 4; side++)
        cone.normals[side] =
            v3_add_scaled(v3_scale(side < 2 ? cone.right : cone.up, side % 2 ? -1 : 1), back, cone.slopes[side / 2]);
    return cone;
}

/* The nearest camera that has within its sides a subject with this box, which reaches so far along each normal. */
static glint_camera fit_cone(const view_cone *cone, const double reach[4], scene_box box, double fov)
{
    dvec3 on_axis =
        v3_add_scaled(v3_scale(cone->right, (reach[0] - reach[1]) / 2), cone->up, (reach[2] - reach[3]) / 2);
    double middle = v3_dot(v3_add(box.lower, box.upper), cone->back) / 2;
    double distance = middle + v3_length(size_of(box)) / 2; /* outside the model, however wide the view */
    for (int k = 0; k < 2; k++)
        distance = fmax(distance, (reach[2 * k] + reach[2 * k + 1]) / (2 * cone->slopes[k]));
    return (glint_camera){.eye = v3_add_scaled(on_axis, cone->back, distance),
                          .target = v3_add_scaled(on_axis, cone->back, middle),
                          .up = {0, 1, 0},
                          .fov = fov};
}

static glint_camera camera_before(dvec3 point, double fov)
{
    return (glint_camera){.eye = v3_add(point, v3(0, 0, 1)), .target = point, .up = {0, 1, 0}, .fov = fov};
}

glint_result framing_camera(glint_scene *scene, double fov, double aspect, glint_report *report, glint_camera *out)
{
    size_t ground;
    scene_box box, extents[2];
    TRY(sweep_subject(scene, report, &ground, &box));
    *out = camera_before(box.lower, fov);
    if (v3_length(size_of(box)) == 0) return GLINT_OK;

    view_cone cone = cone_towards(direction_to_eye(scene, size_of(box)), fov, aspect);
    affine frames[] = {measuring_frame(cone.normals[0], cone.normals[1]),
                       measuring_frame(cone.normals[2], cone.normals[3])};
    TRY(sweep_boxes(scene, ground, frames, 2, report, extents));
    *out = fit_cone(&cone, (double[]){extents[0].upper.x, extents[0].upper.y, extents[1].upper.x, extents[1].upper.y},
                    box, fov);
    return GLINT_OK;
}

/* Of an upright cylinder about the pivot that holds the subject, from its reach in 16 directions. */
static glint_result find_radius(glint_scene *scene, size_t ground, glint_report *report, double *radius)
{
    enum { FRAMES = 4 };
    affine frames[FRAMES];
    scene_box extents[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        double angle = M_PI / 2 * i / FRAMES;
        frames[i] = measuring_frame(v3(cos(angle), 0, sin(angle)), v3(-sin(angle), 0, cos(angle)));
        frames[i].origin = v3_scale(affine_vector(&frames[i], scene->turntable_pivot), -1);
    }
    TRY(sweep_boxes(scene, ground, frames, FRAMES, report, extents));
    *radius = 0;
    for (int i = 0; i < FRAMES; i++)
        *radius = fmax(*radius, v3_largest(v3_max(extents[i].upper, v3_scale(extents[i].lower, -1))));
    *radius /= cos(M_PI / 4 / FRAMES);
    return GLINT_OK;
}

glint_result framing_turntable(glint_scene *scene, double fov, double aspect, glint_report *report, glint_camera *out)
{
    size_t ground;
    scene_box box;
    TRY(sweep_subject(scene, report, &ground, &box));
    dvec3 size = size_of(box), pivot = scene->turntable_pivot = v3_add_scaled(box.lower, size, 0.5);
    *out = camera_before(pivot, fov);
    if (v3_length(size) == 0) return GLINT_OK;

    double radius, reach[4];
    TRY(find_radius(scene, ground, report, &radius));
    bool is_flat = size.y < 0.1 * fmin(size.x, size.z);
    view_cone cone = cone_towards(v3_normalize(v3(0, is_flat ? 1 : 0.32, 1)), fov, aspect);
    for (int side = 0; side < 4; side++) {
        dvec3 normal = cone.normals[side];
        reach[side] = v3_dot(pivot, normal) + radius * hypot(normal.x, normal.z) + size.y / 2 * fabs(normal.y);
    }
    *out = fit_cone(&cone, reach, box, fov);
    return GLINT_OK;
}
