/* One page that needs no other file. */
#include "base/vector.h"
#include "image/codecs.h"
#include "validate/print.h"

#include <stdlib.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Glint validation</title>\n<style>\n"
    "body { font: 15px/1.4 sans-serif; max-width: 80em; margin: 2em auto; padding: 0 1em }\n"
    "h2 { font-size: 1.1em; margin: 2em 0 0; overflow-wrap: anywhere }\n"
    ".pass { color: #1a7f37 } .fail { color: #cf222e } .inconclusive { color: #9a6700 }\n"
    ".pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(14em, 1fr)); gap: 0.5em }\n"
    "figure { margin: 0 } img { width: 100%; image-rendering: pixelated } pre { overflow-x: auto }\n"
    "</style>\n";

static const char legend[] =
    "<p>The difference is relative: black up to 0.01%, blue at 0.1%, red at 1%, yellow at 10% and white from 100%. "
    "Under <code>path</code> most of it is noise. Failing pixels are marked in yellow, and failing tiles in red.</p>\n";

static void print_base64(FILE *stream, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < size; start += 3) {
        uint32_t group = 0;
        for (size_t i = start; i < start + 3; i++)
            group = group << 8 | (i < size ? bytes[i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(start + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}

static glint_result print_figure(FILE *stream, const char *caption, const glint_image *image, glint_look look,
                                 glint_report *report)
{
    char *png;
    size_t size;
    FILE *encoded = open_memstream(&png, &size);
    if (!encoded) return report_no_memory(report);
    glint_result result = image_encode_png(image, look, encoded, report);
    if (fclose(encoded) != 0) result = report_no_memory(report);
    fprintf(stream, "<figure><img alt=\"%s\" src=\"data:image/png;base64,", caption);
    if (result == GLINT_OK) print_base64(stream, (const uint8_t *)png, size);
    fprintf(stream, "\"><figcaption>%s</figcaption></figure>\n", caption);
    free(png);
    return result;
}

/* The reference in dim grey, under marks that are stronger for smaller tiles. */
static void draw_failures(const glint_validation *validation, glint_image *map)
{
    for (size_t pixel = 0; pixel < (size_t)map->width * map->height; pixel++) {
        double exposed =
            luminance(v3_load(validation->reference_image.rgb + 3 * pixel)) * exp2f(validation->settings.look.exposure);
        double shade = 0.2 * clamp(exposed, 0, 1), side = validation->failing_sides[pixel];
        v3_store(side == 1 ? v3(1, 1, 0) : v3(side > 0 ? shade + 6 / side : shade, shade, shade), map->rgb + 3 * pixel);
    }
}

static glint_result print_pictures(FILE *stream, const glint_validation *validation, glint_report *report)
{
    TRY(print_figure(stream, "Device", &validation->device_image, validation->settings.look, report));
    TRY(print_figure(stream, "Reference", &validation->reference_image, validation->settings.look, report));
    glint_image drawn;
    TRY(glint_image_difference(&validation->device_image, &validation->reference_image, report, &drawn));
    glint_look as_is = {0, GLINT_TONE_NONE};
    glint_result result = print_figure(stream, "Difference", &drawn, as_is, report);
    draw_failures(validation, &drawn);
    if (result == GLINT_OK) result = print_figure(stream, "Failing regions", &drawn, as_is, report);
    glint_image_destroy(&drawn);
    return result;
}

static void print_heading(FILE *stream, int level, glint_verdict verdict, const char *subject)
{
    const char *name = glint_verdict_name(verdict);
    fprintf(stream, "<h%d><span class=\"%s\">%s</span>: ", level, name, name);
    validation_print_escaped(stream, subject);
    fprintf(stream, "</h%d>\n", level);
}

glint_result validation_print_html(FILE *stream, const glint_validation *validations, uint32_t count,
                                   glint_report *report)
{
    fputs(head, stream);
    print_heading(stream, 1, glint_validation_verdict(validations, count), validations->device);
    fprintf(stream, "<p>Glint %s, against its CPU reference.</p>\n%s", glint_version(), legend);
    for (const glint_validation *each = validations; each < validations + count; each++) {
        print_heading(stream, 2, each->verdict, each->name);
        fprintf(stream, "<p><code>%s</code>: ", validation_integrator_name(each));
        validation_print_figures(stream, each);
        fputs("</p>\n<div class=\"pictures\">\n", stream);
        TRY(print_pictures(stream, each, report));
        fputs("</div>\n<pre>", stream);
        validation_print_regions(stream, each, GLINT_VALIDATION_LISTED_REGIONS);
        fputs("</pre>\n", stream);
    }
    fputs("</html>\n", stream);
    return GLINT_OK;
}
