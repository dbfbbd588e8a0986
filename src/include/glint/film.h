/* A rendered picture as named layers, with a record of how it was made: what an EXR file holds. */
#ifndef GLINT_FILM_H
#define GLINT_FILM_H

#include "glint/image.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GLINT_MAX_LAYERS = 32, GLINT_MAX_CHANNELS = 4, GLINT_MAX_ATTRIBUTES = 64, GLINT_MAX_NAME = 63 };

typedef enum glint_values { GLINT_VALUES_FLOAT, GLINT_VALUES_UINT32 } glint_values;

/* In an EXR file its channels are NAME.R and so on. */
typedef struct glint_layer {
    char name[GLINT_MAX_NAME + 1];         /* "" for the picture itself */
    char channels[GLINT_MAX_CHANNELS + 1]; /* a letter each, such as "RGB", "XYZ" or "Z" */
    glint_values type;
    void *values; /* the channels of each pixel of the film's window, top row first; owned */
} glint_layer;

/* In an EXR file it is the string attribute glint/NAME. docs/pictures.md lists those of a render. */
typedef struct glint_attribute {
    char name[GLINT_MAX_NAME + 1];
    char *text; /* printable; owned */
} glint_attribute;

/* Start one as all zeros but for the size and the window. */
typedef struct glint_film {
    uint32_t width, height; /* of the whole picture */
    glint_rectangle window; /* the part that the layers hold */
    glint_layer layers[GLINT_MAX_LAYERS];
    glint_attribute attributes[GLINT_MAX_ATTRIBUTES];
    uint32_t layer_count, attribute_count;
} glint_film;

void glint_film_destroy(glint_film *film);

/* Adds a layer of zeros. */
glint_result glint_film_add_layer(glint_film *film, const char *name, const char *channels, glint_values type,
                                  glint_report *report, glint_layer **out);

/* Copies the text, over any that the name had. */
glint_result glint_film_set_attribute(glint_film *film, const char *name, const char *text, glint_report *report);

/* Each gives NULL if there is none of that name. */
const glint_layer *glint_film_layer(const glint_film *film, const char *name);
const char *glint_film_attribute(const glint_film *film, const char *name);

/* The look that the attributes record; no exposure and the default curve where they have none. */
glint_look glint_film_look(const glint_film *film);
glint_result glint_film_set_look(glint_film *film, glint_look look, glint_report *report);

/* Reads an EXR file that Glint wrote. */
glint_result glint_film_read(const char *path, glint_report *report, glint_film *out);

typedef struct glint_output_desc {
    uint32_t png_bits; /* 8 or 16 a channel; 0 selects 8 */
} glint_output_desc;

/* Writes the format that the extension names, whole or not at all. EXR takes everything; the others take the window of
   the picture itself, with the film's look. `desc` may be NULL. */
glint_result glint_film_write(const glint_film *film, const glint_output_desc *desc, const char *path,
                              glint_report *report);

/* Joins EXR files that hold different samples of one render, each weighted by its number of samples. Refuses overlaps
   and mismatches, and notes gaps. */
glint_result glint_film_merge(const char *const *paths, uint32_t count, glint_report *report, glint_film *out);

#ifdef __cplusplus
}
#endif
#endif
