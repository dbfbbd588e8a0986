#include "film/film.h"

#include "image/codecs.h"

#include <stdlib.h>

void glint_film_destroy(glint_film *film)
{
    for (uint32_t i = 0; i < film->layer_count; i++)
        free(film->layers[i].values);
    for (uint32_t i = 0; i < film->attribute_count; i++)
        free(film->attributes[i].text);
    *film = (glint_film){0};
}

const glint_layer *glint_film_layer(const glint_film *film, const char *name)
{
    for (uint32_t i = 0; i < film->layer_count; i++)
        if (strcmp(film->layers[i].name, name) == 0) return &film->layers[i];
    return NULL;
}

glint_result film_check_window(uint32_t width, uint32_t height, glint_rectangle window, glint_report *report)
{
    TRY(image_check_size(width, height, report));
    if (window.width && window.height && (uint64_t)window.x + window.width <= width &&
        (uint64_t)window.y + window.height <= height)
        return GLINT_OK;
    return report_bad_input(report, "the crop %ux%u+%u+%u is empty, or not within the %ux%u picture", window.width,
                            window.height, window.x, window.y, width, height);
}

static bool are_channels(const char *letters)
{
    for (const char *letter = letters; *letter; letter++)
        if (*letter < 'A' || *letter > 'Z' || strchr(letter + 1, *letter)) return false;
    return *letters && strlen(letters) <= GLINT_MAX_CHANNELS;
}

static glint_result check_new_layer(const glint_film *film, const char *name, const char *channels, glint_values type,
                                    glint_report *report)
{
    TRY(film_check_window(film->width, film->height, film->window, report));
    if (film->layer_count == GLINT_MAX_LAYERS)
        return report_bad_input(report, "more layers than the limit of %d", GLINT_MAX_LAYERS);
    if (strlen(name) > GLINT_MAX_NAME)
        return report_bad_input(report, "the name of the layer '%s' is over %d bytes long", name, GLINT_MAX_NAME);
    if (glint_film_layer(film, name)) return report_bad_input(report, "there is a layer '%s' already", name);
    if (!are_channels(channels))
        return report_bad_input(report, "the channels of the layer '%s' are '%s', not 1 to %d different capitals", name,
                                channels, GLINT_MAX_CHANNELS);
    if ((unsigned)type > GLINT_VALUES_UINT32) return report_bad_input(report, "there is no value type %d", (int)type);
    return GLINT_OK;
}

glint_result film_adopt_layer(glint_film *film, const char *name, const char *channels, glint_values type, void *values,
                              glint_report *report)
{
    glint_result result = check_new_layer(film, name, channels, type, report);
    if (result == GLINT_OK && !values) result = report_no_memory(report);
    if (result != GLINT_OK) {
        free(values);
        return result;
    }
    glint_layer *layer = &film->layers[film->layer_count++];
    *layer = (glint_layer){.type = type, .values = values};
    snprintf(layer->name, sizeof layer->name, "%s", name);
    snprintf(layer->channels, sizeof layer->channels, "%s", channels);
    return GLINT_OK;
}

glint_result glint_film_add_layer(glint_film *film, const char *name, const char *channels, glint_values type,
                                  glint_report *report, glint_layer **out)
{
    *out = NULL;
    void *zeros = calloc((size_t)film->window.width * film->window.height, strlen(channels) * sizeof(float));
    TRY(film_adopt_layer(film, name, channels, type, zeros, report));
    *out = &film->layers[film->layer_count - 1];
    return GLINT_OK;
}
