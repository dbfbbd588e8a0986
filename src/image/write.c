/* Choosing a format by a path's extension, and writing it. */
#include "image/codecs.h"

#include "base/array.h"
#include "film/film.h"

#include <stdlib.h>
#include <strings.h>

typedef glint_result image_encoder(const glint_image *image, glint_look look, FILE *stream, glint_report *report);

typedef struct encoding {
    const glint_film *film;
    glint_look look;
    image_encoder *encode; /* of the picture alone; NULL for EXR, which takes the whole film */
    bool is_uncompressed;
} encoding;

static glint_result find_encoder(const char *path, glint_report *report, image_encoder **out)
{
    static const struct {
        const char *extension;
        image_encoder *encode;
    } encoders[] = {
        {"png", image_encode_png},
        {"jpg", image_encode_jpeg},
        {"jpeg", image_encode_jpeg},
        {"pfm", image_encode_pfm},
        {"exr", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        *out = encoders[i].encode;
        if (strcasecmp(path_extension(path), encoders[i].extension) == 0) return GLINT_OK;
    }
    return report_bad_input(report, "%s: an output's name ends in .png, .jpg, .exr or .pfm", path);
}

glint_result glint_image_check_output(const char *path, glint_report *report)
{
    image_encoder *encode;
    TRY(find_encoder(path, report, &encode));
    return glint_check_writable(path, report);
}

static glint_result find_picture(const glint_film *film, glint_report *report, const glint_layer **out)
{
    const glint_layer *layer = *out = glint_film_layer(film, "");
    if (layer && layer->type == GLINT_VALUES_FLOAT && strncmp(layer->channels, "RGB", 3) == 0) return GLINT_OK;
    return report_bad_input(report, "the film has no picture: an unnamed layer of R, G and B");
}

glint_result film_copy_picture(const glint_film *film, glint_report *report, glint_image *out)
{
    *out = (glint_image){0};
    const glint_layer *layer;
    TRY(find_picture(film, report, &layer));
    TRY(glint_image_create(film->window.width, film->window.height, report, out));
    size_t channels = strlen(layer->channels);
    for (size_t i = 0; i < (size_t)out->width * out->height; i++)
        memcpy(out->rgb + 3 * i, (const float *)layer->values + channels * i, 3 * sizeof(float));
    return GLINT_OK;
}

/* The alpha of an opaque render is there only for compositors that expect one. */
static bool has_transparency(const glint_film *film, const glint_layer *picture)
{
    const char *background = glint_film_attribute(film, "background");
    return picture->channels[3] == 'A' && !(background && strcmp(background, "opaque") == 0);
}

static glint_result write_picture(const encoding *job, FILE *stream, glint_report *report)
{
    const glint_layer *layer;
    TRY(find_picture(job->film, report, &layer));
    glint_image image = {job->film->window.width, job->film->window.height, layer->values};
    if (!layer->channels[3]) return job->encode(&image, job->look, stream, report);

    TRY(film_copy_picture(job->film, report, &image));
    bool is_16_bit = job->encode == image_encode_png_16;
    glint_result result = (is_16_bit || job->encode == image_encode_png) && has_transparency(job->film, layer)
                              ? image_encode_png_alpha(&image, layer->values, is_16_bit, job->look, stream, report)
                              : job->encode(&image, job->look, stream, report);
    glint_image_destroy(&image);
    return result;
}

static glint_result write_encoded(const void *user, FILE *stream, glint_report *report)
{
    const encoding *job = user;
    TRY(film_check_window(job->film->width, job->film->height, job->film->window, report));
    return job->encode ? write_picture(job, stream, report)
                       : image_encode_exr(job->film, !job->is_uncompressed, stream, report);
}

glint_result glint_image_write(const glint_image *image, glint_look look, const char *path, glint_report *report)
{
    const glint_film film = {.width = image->width,
                             .height = image->height,
                             .window = {0, 0, image->width, image->height},
                             .layers = {{.channels = "RGB", .values = image->rgb}},
                             .layer_count = 1};
    encoding job = {.film = &film, .look = look};
    TRY(find_encoder(path, report, &job.encode));
    return file_write_with(path, write_encoded, &job, report);
}

glint_result glint_film_write(const glint_film *film, const glint_output_desc *desc, const char *path,
                              glint_report *report)
{
    uint32_t bits = desc && desc->png_bits ? desc->png_bits : 8;
    if (bits != 8 && bits != 16) return report_bad_input(report, "a PNG has 8 or 16 bits a channel, not %u", bits);
    encoding job = {.film = film, .look = glint_film_look(film)};
    TRY(find_encoder(path, report, &job.encode));
    if (job.encode == image_encode_png && bits == 16) job.encode = image_encode_png_16;
    return file_write_with(path, write_encoded, &job, report);
}

glint_result film_write_uncompressed(const glint_film *film, const char *path, glint_report *report)
{
    return file_write_with(path, write_encoded, &(encoding){.film = film, .is_uncompressed = true}, report);
}
