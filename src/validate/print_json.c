#include "base/report.h"
#include "validate/print.h"

#include <jansson.h>
#include <math.h>

/* JSON has no infinity or NaN. */
static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *color_json(glint_vec3 rgb)
{
    return json_pack("[o, o, o]", number_or_null(rgb.x), number_or_null(rgb.y), number_or_null(rgb.z));
}

/* Takes over both. NULL when memory has run out, now or before. */
static json_t *appended(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0) return list;
    json_decref(list);
    return NULL;
}

static json_t *regions_json(const glint_validation *validation)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < validation_listed_regions(validation); i++) {
        const glint_region *region = &validation->worst_regions[i];
        list = appended(list, json_pack("{s:i, s:i, s:i, s:i, s:o, s:o, s:o}", "x", region->x, "y", region->y, "width",
                                        region->width, "height", region->height, "device",
                                        color_json(region->device_mean), "reference",
                                        color_json(region->reference_mean), "excess", number_or_null(region->excess)));
    }
    return list;
}

static json_t *check_json(const glint_validation *check)
{
    const glint_settings *settings = &check->settings;
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:i, s:i, s:i, s:I, s:f, s:I, s:i, s:i, s:i, s:o}", "scene",
                     check->name, "integrator", validation_integrator_name(check), "verdict",
                     glint_verdict_name(check->verdict), "bias", number_or_null(check->bias), "detectable_bias",
                     number_or_null(check->detectable_bias), "width", settings->width, "height", settings->height,
                     "spp", settings->samples, "seed", (json_int_t)settings->seed, "seconds", settings->seconds,
                     "rejected_samples", (json_int_t)check->rejected, "silhouette_pixels", check->silhouette_pixels,
                     "silhouette_allowance", check->silhouette_allowance, "failing_regions", check->failing_regions,
                     "worst_regions", regions_json(check));
}

glint_result validation_print_json(FILE *stream, const glint_validation *validations, uint32_t count,
                                   glint_report *report)
{
    json_t *checks = json_array();
    for (uint32_t i = 0; i < count; i++)
        checks = appended(checks, check_json(&validations[i]));
    json_t *root =
        json_pack("{s:s, s:s, s:s, s:o}", "verdict", glint_verdict_name(glint_validation_verdict(validations, count)),
                  "device", validations->device, "glint", glint_version(), "checks", checks);
    bool is_printed = root && json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(7)) == 0;
    json_decref(root);
    fputc('\n', stream);
    return is_printed ? GLINT_OK : report_no_memory(report);
}
