/* Choosing a format by a path's extension, and writing it. */
#include "image/codecs.h"

#include "base/array.h"

#include <strings.h>

typedef glint_result image_encoder(const glint_image *image, glint_look look, FILE *stream, glint_report *report);

static glint_result find_encoder(const char *path, glint_report *report, image_encoder **out)
{
    static const struct {
        const char *extension;
        image_encoder *encode;
    } encoders[] = {
        {"png", image_encode_png}, {"jpg", image_encode_jpeg}, {"jpeg", image_encode_jpeg},
        {"exr", image_encode_exr}, {"pfm", image_encode_pfm},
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
    return file_check_writable(path, report);
}

typedef struct encoding {
    image_encoder *encode;
    const glint_image *image;
    glint_look look;
} encoding;

static glint_result write_encoded(const void *user, FILE *stream, glint_report *report)
{
    const encoding *job = user;
    TRY(image_check_size(job->image->width, job->image->height, report));
    return job->encode(job->image, job->look, stream, report);
}

glint_result glint_image_write(const glint_image *image, glint_look look, const char *path, glint_report *report)
{
    encoding job = {.image = image, .look = look};
    TRY(find_encoder(path, report, &job.encode));
    return file_write_with(path, write_encoded, &job, report);
}
