/* The box and the sphere around a distance field. They set its precision, the default ground and the framing. */
#include "scene/field.h"

#include "scene/geometry.h"

enum {
    PROBES = 4096,     /* of the distance, for one side of the box */
    FINEST_CUT = 1024, /* parts of the box's diagonal */
};

static scene_box grown(scene_box box, dvec3 reach)
{
    return (scene_box){v3_sub(box.lower, reach), v3_add(box.upper, reach)};
}

static scene_box shape_box(const field_step *shape)
{
    const dvec3 *axes = shape->placement.axis, core = shape->core;
    dvec3 reach = v3_scale(v3_abs(axes[1]), core.y);
    if (shape->kind == FIELD_BOX) {
        reach = v3_add_scaled(v3_add_scaled(reach, v3_abs(axes[0]), core.x), v3_abs(axes[2]), core.z);
    } else {
        dvec3 ring = v3(hypot(axes[0].x, axes[2].x), hypot(axes[0].y, axes[2].y), hypot(axes[0].z, axes[2].z));
        reach = v3_add_scaled(reach, shape->kind == FIELD_MANDELBULB ? v3(1, 1, 1) : ring, core.x);
    }
    return grown((scene_box){shape->placement.origin, shape->placement.origin},
                 v3_add_scaled(reach, v3(1, 1, 1), shape->rounding));
}

/* Beyond a side, each shape's distance is at least that to its box, so the sides blend as the distances do. */
static dvec3 blended_lowest(dvec3 a, dvec3 b, double blend)
{
    return v3(field_smooth_minimum(a.x, b.x, blend), field_smooth_minimum(a.y, b.y, blend),
              field_smooth_minimum(a.z, b.z, blend));
}

static scene_box blended_union(scene_box a, scene_box b, double blend)
{
    return (scene_box){blended_lowest(a.lower, b.lower, blend),
                       v3_scale(blended_lowest(v3_scale(a.upper, -1), v3_scale(b.upper, -1), blend), -1)};
}

static scene_box field_box(const scene_field *field)
{
    scene_box stack[FIELD_STACK_SIZE] = {0}, *top = stack;
    for (const field_step *step = field->steps; step < field->steps + field->step_count; step++) {
        if (step->kind < FIELD_UNION) {
            *top++ = shape_box(step);
        } else if (top >= stack + 2) {
            scene_box b = *--top, a = top[-1];
            if (step->kind == FIELD_UNION) top[-1] = blended_union(a, b, step->rounding);
            if (step->kind == FIELD_INTERSECTION)
                top[-1] = (scene_box){v3_max(a.lower, b.lower), v3_min(a.upper, b.upper)};
        }
    }
    return stack[0];
}

typedef struct search {
    const scene_field *field;
    double finest;
    int probes; /* left */
} search;

static dvec3 along(int axis, double length)
{
    return v3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

/* Proves it by halving the box until the distance at each part's middle clears its corners. */
static bool is_empty(search *self, scene_box box)
{
    dvec3 half = v3_scale(v3_sub(box.upper, box.lower), 0.5);
    double distance = field_distance(self->field, v3_add(box.lower, half)), longest = v3_largest(half);
    if (distance > v3_length(half)) return true;
    if (distance < 0 || longest < self->finest / 2 || --self->probes < 0) return false;
    dvec3 cut = along(half.x == longest ? 0 : half.y == longest ? 1 : 2, longest);
    return is_empty(self, (scene_box){box.lower, v3_sub(box.upper, cut)}) &&
           is_empty(self, (scene_box){v3_add(box.lower, cut), box.upper});
}

/* Cuts empty slabs off one side: first thick ones, which are quickly proved, and then thinner. */
static void trim_side(const scene_field *field, int axis, bool is_upper, scene_box *box)
{
    search self = {field, v3_length(v3_sub(box->upper, box->lower)) / FINEST_CUT, PROBES};
    double depth = v3_at(v3_sub(box->upper, box->lower), axis) / 4;
    while (depth > self.finest && self.probes > 0) {
        dvec3 kept = along(axis, v3_at(v3_sub(box->upper, box->lower), axis) - depth);
        scene_box slab = is_upper ? (scene_box){v3_add(box->lower, kept), box->upper}
                                  : (scene_box){box->lower, v3_sub(box->upper, kept)};
        if (v3_at(kept, axis) < depth || !is_empty(&self, slab))
            depth /= 2;
        else if (is_upper)
            box->upper = v3_sub(box->upper, along(axis, depth));
        else
            box->lower = v3_add(box->lower, along(axis, depth));
    }
}

/* The box of plain shapes and their union is exact already. */
static bool may_be_loose(const scene_field *field)
{
    for (const field_step *step = field->steps; step < field->steps + field->step_count; step++)
        if (step->kind > FIELD_UNION || (step->kind == FIELD_UNION && step->rounding > 0)) return true;
    return false;
}

/* The radius is also the scale of a march's tolerances. Distances round with the largest shape, which may be far larger
   than what is left of it, as the spheres of a lens are. */
static double radius_for(const scene_field *field, dvec3 center, dvec3 reach)
{
    double least = 1.01 * v3_length(reach), largest = 0; /* with room for FIELD_BOX_MARGIN */
    for (const field_step *step = field->steps; step < field->steps + field->step_count; step++)
        if (step->kind < FIELD_UNION)
            largest = fmax(largest,
                           v3_length(v3_sub(step->placement.origin, center)) + v3_length(step->core) + step->rounding);
    return clamp(largest / 16, least, 32 * least);
}

bool field_normalize(scene_field *field, dvec3 *center, double *radius)
{
    scene_box box = field_box(field);
    if (!(v3_largest(v3_sub(box.lower, box.upper)) < 0)) return false;
    if (may_be_loose(field)) {
        if (is_empty(&(search){field, v3_length(v3_sub(box.upper, box.lower)) / FINEST_CUT, PROBES}, box)) return false;
        for (int side = 0; side < 12; side++)
            trim_side(field, side / 2 % 3, side % 2, &box);
    }
    *center = v3_scale(v3_add(box.lower, box.upper), 0.5);
    dvec3 reach = v3_sub(box.upper, *center);
    *radius = radius_for(field, *center, reach);
    field->reach = v3_scale(reach, 1 / *radius);
    for (field_step *step = field->steps; step < field->steps + field->step_count; step++) {
        step->placement.origin = v3_scale(v3_sub(step->placement.origin, *center), 1 / *radius);
        step->core = v3_scale(step->core, 1 / *radius);
        step->rounding /= *radius;
    }
    return true;
}
