/* Choosing a report's format, and the plain-text one. */
#include "validate/print.h"

#include "base/array.h"
#include "base/file.h"
#include "base/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REGIONS_IN_TEXT = 3 };

static const struct {
    const char *extension;
    validation_printer *print;
} formats[] = {
    [GLINT_VALIDATION_TEXT] = {NULL, validation_print_text},
    [GLINT_VALIDATION_JSON] = {"json", validation_print_json},
    [GLINT_VALIDATION_JUNIT] = {"xml", validation_print_junit},
    [GLINT_VALIDATION_HTML] = {"html", validation_print_html},
};

const char *validation_integrator_name(const glint_validation *validation)
{
    return glint_integrator_name(validation->settings.integrator);
}

uint32_t validation_listed_regions(const glint_validation *validation)
{
    return validation->failing_regions < GLINT_VALIDATION_LISTED_REGIONS ? validation->failing_regions
                                                                         : GLINT_VALIDATION_LISTED_REGIONS;
}

void validation_print_figures(FILE *stream, const glint_validation *validation)
{
    const glint_settings *settings = &validation->settings;
    if (validation->failing_regions)
        fprintf(stream, "%u failing region%s; ", validation->failing_regions,
                validation->failing_regions > 1 ? "s" : "");
    if (isfinite(validation->bias))
        fprintf(stream, validation->bias < 10 ? "mean %+.3f%%; " : "mean %+.3g%%; ", 100 * validation->bias);
    if (validation->detectable_bias <= 1)
        fprintf(stream, "a bias of %.2f%% would show; ", 100 * validation->detectable_bias);
    else
        fputs("too dark or too noisy for a bias to show; ", stream);
    if (validation->silhouette_pixels)
        fprintf(stream, "%u of %u allowed silhouette pixels differ; ", validation->silhouette_pixels,
                validation->silhouette_allowance);
    if (validation->rejected) fprintf(stream, "%" PRIu64 " samples were not finite; ", validation->rejected);
    fprintf(stream, "%ux%u, %u spp, %.1f s", settings->width, settings->height, settings->samples, settings->seconds);
}

void validation_print_regions(FILE *stream, const glint_validation *validation, uint32_t most)
{
    for (uint32_t i = 0; i < validation_listed_regions(validation) && i < most; i++) {
        const glint_region *region = &validation->worst_regions[i];
        glint_vec3 device = region->device_mean, reference = region->reference_mean;
        fprintf(stream, "  %ux%u at %u,%u: device %.5g %.5g %.5g, reference %.5g %.5g %.5g, %.3g times the limit\n",
                region->width, region->height, region->x, region->y, device.x, device.y, device.z, reference.x,
                reference.y, reference.z, region->excess);
    }
}

void validation_print_escaped(FILE *stream, const char *text)
{
    for (; *text; text++) {
        if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputc('?', stream); /* XML forbids U+FFFE and U+FFFF in any form */
            text += 2;
        } else if (strchr("<>&\"'", *text)) {
            fprintf(stream, "&#%d;", *text);
        } else {
            fputc(*text, stream);
        }
    }
}

glint_result validation_print_text(FILE *stream, const glint_validation *validations, uint32_t count,
                                   glint_report *report)
{
    (void)report;
    for (const glint_validation *each = validations; each < validations + count; each++) {
        fprintf(stream, "%s: %s, %s: ", glint_verdict_name(each->verdict), each->name,
                validation_integrator_name(each));
        validation_print_figures(stream, each);
        fputc('\n', stream);
        validation_print_regions(stream, each, REGIONS_IN_TEXT);
    }
    return GLINT_OK;
}

glint_result glint_validation_print(const glint_validation *validations, uint32_t count, glint_validation_format format,
                                    glint_report *report, char **text)
{
    *text = NULL;
    if (count == 0 || format >= COUNT_OF(formats))
        return report_bad_input(report, "a report needs a validation and a known format");
    size_t size;
    FILE *stream = open_memstream(text, &size);
    if (!stream) return report_no_memory(report);
    glint_result result = formats[format].print(stream, validations, count, report);
    bool is_cut_short = ferror(stream);
    if (fclose(stream) != 0 || is_cut_short) result = report_no_memory(report);
    if (result == GLINT_OK) return GLINT_OK;
    free(*text);
    *text = NULL;
    return result;
}

static glint_result find_format(const char *path, glint_report *report, glint_validation_format *format)
{
    for (*format = GLINT_VALIDATION_JSON; *format < COUNT_OF(formats); ++*format)
        if (strcasecmp(path_extension(path), formats[*format].extension) == 0) return GLINT_OK;
    return report_bad_input(report, "%s: a report's name ends in .json, .xml or .html", path);
}

glint_result glint_validation_check_output(const char *path, glint_report *report)
{
    glint_validation_format format;
    TRY(find_format(path, report, &format));
    return glint_check_writable(path, report);
}

glint_result glint_validation_write(const glint_validation *validations, uint32_t count, const char *path,
                                    glint_report *report)
{
    glint_validation_format format;
    char *text;
    TRY(find_format(path, report, &format));
    TRY(glint_validation_print(validations, count, format, report, &text));
    glint_result result = file_write(path, text, strlen(text), report);
    free(text);
    return result;
}
