#include "pictures.h"

test_scene still_life(void)
{
    test_scene life = test_scene_from_json(
        "'cameras': [{'eye': [1000, 2, 6], 'target': [1000, 1, 0]}],"
        "'materials': {'glass': {'transmission': 1, 'roughness': 0}, 'matte': {'base_color': 0.7, 'specular': 0}},"
        "'objects': [{'type': 'quad', 'name': 'floor', 'position': [1000, 0, 0], 'u': [9, 0, 0], 'v': [0, 0, -9],"
        "'material': 'matte'},"
        "{'type': 'sphere', 'name': 'ball', 'position': [1000, 1, 0], 'radius': 0.9, 'material': 'glass'},"
        "{'type': 'quad', 'position': [1002, 2, 0], 'u': [2, 0, 0], 'v': [0, 0, -2], 'material': {'alpha': 0.5}}],"
        "'lights': [{'type': 'point', 'position': [1003, 4, 0], 'intensity': 60, 'color': [1, 0.6, 0.3]}],"
        "'environment': {'type': 'color', 'color': [0.1, 0.2, 0.4]}, 'render': {'size': [37, 21], 'spp': 12}");
    life.settings.max_depth = GLINT_DEFAULT_WHITTED_DEPTH;
    return life;
}

glint_renderer *new_renderer(glint_device *device, const glint_scene *scene, const glint_settings *settings)
{
    glint_renderer *renderer;
    assert_ok(glint_renderer_create(device, scene, settings, &test_report, &renderer));
    return renderer;
}

glint_image picture_of(glint_renderer *renderer)
{
    glint_image image;
    assert_ok(glint_renderer_read(renderer, &test_report, &image));
    return image;
}

void assert_same_bits(glint_image actual, const glint_image *expected)
{
    assert_int_equal(actual.width, expected->width);
    assert_int_equal(actual.height, expected->height);
    for (size_t i = 0; i < 3 * (size_t)actual.width * actual.height; i++)
        if (actual.rgb[i] != expected->rgb[i])
            test_stop("pixel (%zu, %zu) is %.9g, not %.9g", i / 3 % actual.width, i / 3 / actual.width, actual.rgb[i],
                      expected->rgb[i]);
    glint_image_destroy(&actual);
}
