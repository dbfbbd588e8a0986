#include "scene/field.h"

#include <complex.h>

enum { GRID_STEPS = 32 };

/* From how far a point is beyond a box on each axis. */
static double beyond_box(dvec3 excess)
{
    return v3_length(v3_max(excess, v3(0, 0, 0))) + fmin(v3_largest(excess), 0);
}

/* In units of the radius. */
static double mandelbulb_distance(dvec3 point, uint32_t power, uint32_t iterations)
{
    double bound = exp2(1.0 / (power - 1)), slope = 1;
    dvec3 start = v3_scale(point, bound), z = start;
    double r = v3_length(z), outside = v3_length(point) - 1;
    if (outside > 0.3) return outside;
    for (uint32_t i = 0; i < iterations && r < 16; i++) {
        /* Raises the length to the power, and multiplies both angles by it. */
        double ring = sqrt(z.x * z.x + z.z * z.z), growth = power;
        double complex tilt = z.y + I * ring, turn = ring > 0 ? (z.x + I * z.z) / ring : 1;
        double complex from_pole = tilt, around = turn;
        for (uint32_t k = 1; k < power; k++)
            from_pole *= tilt, around *= turn, growth *= r;
        slope = growth * slope + 1;
        z = v3_add(start, v3(cimag(from_pole) * creal(around), creal(from_pole), cimag(from_pole) * cimag(around)));
        r = v3_length(z);
    }
    double estimate = 0.5 * log(fmax(r, 1e-9)) * fmax(r, 1) / slope / bound - 0.001;
    return fmax(outside, clamp(estimate, -0.01, 0.3));
}

static double shape_distance(const field_step *shape, dvec3 point)
{
    const dvec3 *axes = shape->placement.axis, core = shape->core;
    dvec3 moved = v3_sub(point, shape->placement.origin);
    dvec3 p = v3(v3_dot(moved, axes[0]), v3_dot(moved, axes[1]), v3_dot(moved, axes[2]));
    switch (shape->kind) {
    case FIELD_BOX:
        return beyond_box(v3_sub(v3_abs(p), core)) - shape->rounding;
    case FIELD_CYLINDER:
        return beyond_box(v3(hypot(p.x, p.z) - core.x, fabs(p.y) - core.y, -INFINITY)) - shape->rounding;
    case FIELD_TORUS:
        return hypot(hypot(p.x, p.z) - core.x, p.y) - shape->rounding;
    default:
        return core.x * mandelbulb_distance(v3_scale(p, 1 / core.x), shape->power, shape->iterations) - shape->rounding;
    }
}

double field_smooth_minimum(double a, double b, double blend)
{
    double overlap = blend - fabs(a - b);
    return fmin(a, b) - (overlap > 0 ? overlap * overlap / (4 * blend) : 0);
}

double field_distance(const scene_field *field, dvec3 point)
{
    double stack[FIELD_STACK_SIZE] = {0}, *top = stack;
    for (const field_step *step = field->steps; step < field->steps + field->step_count; step++) {
        if (step->kind < FIELD_UNION) {
            *top++ = shape_distance(step, point);
        } else if (top >= stack + 2) {
            double b = *--top, a = top[-1];
            top[-1] = step->kind == FIELD_UNION
                          ? field_smooth_minimum(a, b, step->rounding)
                          : -field_smooth_minimum(-a, step->kind == FIELD_DIFFERENCE ? b : -b, step->rounding);
        }
    }
    return stack[0];
}

/* Goes backwards, from the root to the shapes. Those that are taken away shrink. */
void field_grow(scene_field *field, double distance)
{
    double stack[FIELD_STACK_SIZE] = {distance}, *top = stack + 1;
    for (uint32_t i = field->step_count; i-- > 0 && top > stack;) {
        field_step *step = &field->steps[i];
        if (step->kind < FIELD_UNION) {
            step->rounding += *--top;
        } else {
            *top = step->kind == FIELD_DIFFERENCE ? -top[-1] : top[-1];
            top++;
        }
    }
}

dvec3 field_normal(const scene_field *field, dvec3 point)
{
    static const dvec3 corners[] = {{1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, 1, 1}};
    dvec3 sum = {0};
    for (int i = 0; i < 4; i++)
        sum =
            v3_add_scaled(sum, corners[i], field_distance(field, v3_add_scaled(point, corners[i], FIELD_NORMAL_SPAN)));
    return v3_length(sum) > 0 ? v3_normalize(sum) : v3(0, 1, 0);
}

field_size field_measure(const scene_field *field)
{
    dvec3 cell = v3_scale(field->reach, 2.0 / (GRID_STEPS - 2));
    double cell_volume = cell.x * cell.y * cell.z, skin = v3_largest(cell);
    field_size size = {0};
    for (int i = 0; i < GRID_STEPS * GRID_STEPS * GRID_STEPS; i++) {
        int x = i % GRID_STEPS, y = i / GRID_STEPS % GRID_STEPS, z = i / GRID_STEPS / GRID_STEPS;
        double distance =
            field_distance(field, v3_mul(cell, v3_add_scaled(v3(x, y, z), v3(1, 1, 1), -(GRID_STEPS - 1) / 2.0)));
        if (distance < 0) size.volume += cell_volume;
        if (distance >= 0 && distance < skin) size.area += cell_volume / skin;
    }
    return size;
}
