/* The steps of all distance fields, end to end. */
#include "render/pack/pack.h"

#include <stdlib.h>

static gpu_field_step step_of(const field_step *source)
{
    gpu_field_step step = {.kind = source->kind,
                           .power = source->power,
                           .iterations = source->iterations,
                           .bulb_bound =
                               source->kind == FIELD_MANDELBULB ? exp2f(1.0f / (float)(source->power - 1)) : 0,
                           .core = pack_vector(source->core),
                           .rounding = (float)source->rounding};
    for (int k = 0; k < 3; k++) {
        dvec3 axis = source->placement.axis[k];
        step.rows[k] =
            (vec4){(float)axis.x, (float)axis.y, (float)axis.z, (float)-v3_dot(axis, source->placement.origin)};
    }
    return step;
}

glint_result pack_fields(packed_scene *packed, glint_report *report)
{
    const glint_scene *scene = packed->scene;
    ARRAY_OF(gpu_field_step) steps = {0};
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_field *field = scene->spheres.items[i].field;
        for (uint32_t k = 0; field && k < field->step_count; k++) {
            if (array_push(&steps, step_of(&field->steps[k]))) continue;
            free(steps.items);
            return report_no_memory(report);
        }
    }
    if (steps.count > 0) packed->features |= FEATURE_FIELDS;
    return pack_and_free(packed, steps.items, steps.count * sizeof *steps.items, report,
                         &packed->constants.field_steps);
}
