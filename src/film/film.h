/* The layers of a film. */
#ifndef GLINT_FILM_FILM_H
#define GLINT_FILM_FILM_H

#include "glint/film.h"

#include <string.h>

/* A checkpoint's own layers and attributes start with this. */
#define FILM_CHECKPOINT_PREFIX "checkpoint."

static inline bool film_is_checkpoint_data(const char *name)
{
    return strncmp(name, FILM_CHECKPOINT_PREFIX, strlen(FILM_CHECKPOINT_PREFIX)) == 0;
}

/* Refuses a size past the limits, and a window that is empty or not within the picture. */
glint_result film_check_window(uint32_t width, uint32_t height, glint_rectangle window, glint_report *report);

/* As glint_film_add_layer, but it takes over `values` even when it fails. */
glint_result film_adopt_layer(glint_film *film, const char *name, const char *channels, glint_values type, void *values,
                              glint_report *report);

/* The R, G and B of the unnamed layer, as a new image. */
glint_result film_copy_picture(const glint_film *film, glint_report *report, glint_image *out);

/* An EXR file whatever the name, as fast as the disk takes it. */
glint_result film_write_uncompressed(const glint_film *film, const char *path, glint_report *report);

/* Each is of four bytes. */
static inline size_t film_value_count(const glint_film *film, const glint_layer *layer)
{
    return (size_t)film->window.width * film->window.height * strlen(layer->channels);
}

#endif
