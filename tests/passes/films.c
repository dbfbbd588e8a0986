#include "films.h"

#include "film/film.h"

glint_renderer *restarted(test_scene *loaded, const glint_settings *settings)
{
    if (loaded->renderer)
        assert_ok(glint_renderer_restart(loaded->renderer, settings, &test_report));
    else
        assert_ok(glint_renderer_create(test_gpu(), loaded->scene, settings, &test_report, &loaded->renderer));
    return loaded->renderer;
}

glint_film finished_film(glint_renderer *renderer)
{
    glint_film film;
    assert_ok(glint_renderer_run(renderer, NULL, NULL, &test_report));
    assert_ok(glint_renderer_read_film(renderer, &test_report, &film));
    return film;
}

const float *layer_pixel(const glint_film *film, const char *name, uint32_t x, uint32_t y)
{
    const glint_layer *layer = glint_film_layer(film, name);
    if (!layer) test_stop("there is no layer '%s'", name);
    return (const float *)layer->values + ((size_t)y * film->window.width + x) * strlen(layer->channels);
}

dvec3 layer_rgb(const glint_film *film, const char *name, uint32_t x, uint32_t y)
{
    return v3_load(layer_pixel(film, name, x, y));
}

void assert_films_agree(const glint_film *film, const glint_film *expected, double tolerance)
{
    assert_int_equal(film->layer_count, expected->layer_count);
    for (const glint_layer *layer = expected->layers; layer < expected->layers + expected->layer_count; layer++) {
        const float *values = layer_pixel(film, layer->name, 0, 0), *wanted = layer->values;
        assert_string_equal(glint_film_layer(film, layer->name)->channels, layer->channels);
        for (size_t i = 0; i < film_value_count(expected, layer); i++)
            assert_near(values[i], wanted[i], tolerance * (1 + fabsf(wanted[i])));
    }
}
