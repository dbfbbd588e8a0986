/* The passes and alpha, on a row of squares under an even sky, whose light is known. */
#include "films.h"

#include "base/file.h"
#include "image/decode.h"

#include <stdlib.h>

/* Pixel 4i + 2 of row 2 shows square i, and only half of that pixel is covered by HALF. */
enum { MATT, MIRROR, WINDOW, LAMP, PLASTIC, VEIL, HALF, SKY, SQUARES };
#define AT(square) 4 * (square) + 2, 2
#define SQUARE "{'type': 'quad', 'u': [1, 0, 0], 'v': [0, 1, 0], 'material': "

static const char *const lights[] = {GLINT_LAYER_DIFFUSE, GLINT_LAYER_SPECULAR, GLINT_LAYER_TRANSMISSION,
                                     GLINT_LAYER_EMISSION};
static test_scene row;

static int load_row(void **state __attribute__((unused)))
{
    row = test_scene_from_json(
        "'cameras': [{'eye': [3.5, 0, 5], 'target': [3.5, 0, 0], 'orthographic_height': 1.25}],"
        "'materials': {'matt': {'base_color': [0.2, 0.4, 0.6], 'specular': 0},"
        " 'mirror': {'base_color': [0.9, 0.5, 0.1], 'metallic': 1, 'roughness': 0},"
        " 'window': {'transmission': 1, 'solid': false, 'roughness': 0},"
        " 'lamp': {'base_color': 0, 'specular': 0, 'emission': [3, 2, 1]},"
        " 'plastic': {'base_color': [0.8, 0, 0], 'roughness': 0.5},"
        " 'veil': {'base_color': 0.5, 'specular': 0, 'alpha': 0.25}},"
        "'objects': [" SQUARE "'matt'}, " SQUARE "'mirror', 'position': [1, 0, 0]}, " SQUARE
        "'window', 'position': [2, 0, 0]}, " SQUARE "'lamp', 'position': [3, 0, 0]}, " SQUARE
        "'plastic', 'position': [4, 0, 0]}, " SQUARE "'veil', 'position': [5, 0, 0]}, "
        "{'type': 'quad', 'u': [0.5, 0, 0], 'v': [0, 1, 0], 'material': 'matt', 'position': [5.875, 0, 0]}],"
        "'environment': {'type': 'color', 'color': 1}, 'render': {'size': [%d, 5], 'spp': 256}",
        4 * SQUARES);
    row.settings.has_passes = true;
    return 0;
}

static glint_film film_with(bool has_passes, bool is_transparent)
{
    glint_settings settings = row.settings;
    settings.has_passes = has_passes, settings.is_transparent = is_transparent;
    return finished_film(restarted(&row, &settings));
}

static void assert_lights_sum_to_picture(const glint_film *film)
{
    for (uint32_t i = 0; i < film->width * film->height; i++) {
        uint32_t x = i % film->width, y = i / film->width;
        dvec3 sum = {0}, picture = layer_rgb(film, "", x, y);
        for (size_t light = 0; light < COUNT_OF(lights); light++) {
            dvec3 part = layer_rgb(film, lights[light], x, y);
            assert_true(part.x >= 0 && part.y >= 0 && part.z >= 0);
            sum = v3_add(sum, part);
        }
        assert_rgb_near(sum, picture, 1e-6 * v3_largest(picture));
    }
}

TEST(each_kind_of_light_lands_in_its_own_pass)
{
    glint_film film = film_with(true, false);
    assert_lights_sum_to_picture(&film);
    const struct {
        dvec3 light[4];
        double tolerance;
    } expected[SQUARES] = {
        [MATT] = {{{0.2, 0.4, 0.6}}, 0.03},
        [MIRROR] = {{[1] = {0.9, 0.5, 0.1}}, 1e-4},
        [WINDOW] = {{[1] = {0.04, 0.04, 0.04}, {0.96, 0.96, 0.96}}, 0.01},
        [LAMP] = {{[3] = {3, 2, 1}}, 1e-5},
        [PLASTIC] = {{{0.77, 0, 0}, {0.037, 0.037, 0.037}}, 0.03},
        [VEIL] = {{{0.125, 0.125, 0.125}, [3] = {0.75, 0.75, 0.75}}, 0.11},
        [HALF] = {{{0.1, 0.2, 0.3}, [3] = {0.5, 0.5, 0.5}}, 0.03},
        [SKY] = {{[3] = {1, 1, 1}}, 1e-6},
    };
    for (int square = 0; square < SQUARES; square++) {
        for (size_t i = 0; i < COUNT_OF(lights); i++) {
            dvec3 light = expected[square].light[i];
            assert_rgb_near(layer_rgb(&film, lights[i], AT(square)), light,
                            v3_largest(light) > 0 ? expected[square].tolerance : 1e-6);
        }
        assert_near(layer_pixel(&film, "", AT(square))[3], 1, 0);
    }
    /* A red plastic's shine is white, however the lobes were sampled. */
    dvec3 shine = layer_rgb(&film, GLINT_LAYER_SPECULAR, AT(PLASTIC));
    assert_near(shine.x, shine.y, 1e-4);
    glint_film_destroy(&film);
}

TEST(surface_passes_describe_the_first_surface)
{
    glint_film film = film_with(true, false);
    assert_rgb_near(layer_rgb(&film, GLINT_LAYER_ALBEDO, AT(MIRROR)), v3(0.9, 0.5, 0.1), 1e-4);
    assert_rgb_near(layer_rgb(&film, GLINT_LAYER_ALBEDO, AT(HALF)), v3(0.1, 0.2, 0.3), 0.003);
    for (int square = MATT; square <= SKY; square++) {
        if (square == HALF) continue;
        bool is_seen = square < VEIL;
        if (square != VEIL) assert_rgb_near(layer_rgb(&film, GLINT_LAYER_NORMAL, AT(square)), v3(0, 0, is_seen), 1e-4);
        assert_near(*layer_pixel(&film, GLINT_LAYER_DEPTH, AT(square)), is_seen ? 5 : 1e10, 1e-5);
        assert_near(*layer_pixel(&film, GLINT_LAYER_OBJECT, AT(square)), is_seen ? square + 1 : 0, 0);
    }
    glint_film_destroy(&film);
}

TEST(passes_leave_the_picture_as_it_is)
{
    glint_film film = film_with(true, false), plain = film_with(false, false);
    assert_int_equal(plain.layer_count, 1);
    assert_string_equal(plain.layers[0].channels, "RGB");
    for (int square = 0; square < SQUARES; square++)
        assert_rgb_near(layer_rgb(&film, "", AT(square)), layer_rgb(&plain, "", AT(square)), 1e-5);
    glint_film_destroy(&film);
    glint_film_destroy(&plain);
}

static void assert_png_is_straight(glint_film *film, uint32_t bits)
{
    const char *path = test_scratch_path("straight.png");
    assert_ok(glint_film_set_look(film, (glint_look){.tone = GLINT_TONE_NONE}, &test_report));
    assert_ok(glint_film_write(film, &(glint_output_desc){.png_bits = bits}, path, &test_report));
    file_bytes file;
    image_bytes png;
    assert_ok(file_read(path, &test_report, &file));
    assert_ok(image_decode_bytes(file.data, file.size, &test_report, &png));
    free(file.data);
    const uint8_t *matt = png.rgba + (size_t)4 * (2 * png.width + 2), *half = matt + (size_t)16 * HALF;
    assert_int_equal(matt[3], 255);
    assert_near(half[3], 127.5, 1.5);
    assert_near(image_srgb_to_linear((float)half[2] / 255), 0.6, 0.04);
    assert_memory_equal(matt + (size_t)16 * SKY, "\0\0\0", 4);
    free(png.rgba);
}

TEST(a_transparent_background_still_lights_the_scene)
{
    glint_film film = film_with(true, true), bare = film_with(false, true);
    assert_lights_sum_to_picture(&film);
    assert_int_equal(bare.layer_count, 1);
    const double alphas[SQUARES] = {1, 1, 1, 1, 1, 0.25, 0.5, 0};
    for (int square = 0; square < SQUARES; square++) {
        assert_near(layer_pixel(&bare, "", AT(square))[3], alphas[square], square == VEIL ? 0.11 : 0.004);
        assert_near(layer_pixel(&film, "", AT(square))[3], layer_pixel(&bare, "", AT(square))[3], 0);
    }
    assert_rgb_near(layer_rgb(&bare, "", AT(SKY)), v3(0, 0, 0), 0);
    assert_rgb_near(layer_rgb(&bare, "", AT(HALF)), v3(0.1, 0.2, 0.3), 0.03);
    assert_rgb_near(layer_rgb(&bare, "", AT(MIRROR)), v3(0.9, 0.5, 0.1), 1e-4);
    assert_png_is_straight(&bare, 8);
    assert_png_is_straight(&bare, 16);
    glint_film_destroy(&film);
    glint_film_destroy(&bare);
}

TEST(passes_survive_a_checkpoint_and_a_merge)
{
    glint_film whole = film_with(true, true), film;
    glint_settings settings = row.settings;
    settings.is_transparent = true;
    const char *checkpoint = test_scratch_path("checkpoint.exr"), *rest = test_scratch_path("rest.exr");
    assert_ok(glint_renderer_advance(restarted(&row, &settings), 37, INFINITY, &test_report));
    assert_ok(glint_renderer_save(row.renderer, checkpoint, &test_report));
    assert_ok(glint_renderer_resume(restarted(&row, &settings), checkpoint, &test_report));
    film = finished_film(row.renderer);
    assert_films_agree(&film, &whole, 0);
    glint_film_destroy(&film);

    settings.first_sample = 37, settings.samples -= 37;
    film = finished_film(restarted(&row, &settings));
    assert_ok(glint_film_write(&film, NULL, rest, &test_report));
    glint_film_destroy(&film);
    assert_ok(glint_film_merge((const char *[]){rest, checkpoint}, 2, &test_report, &film));
    assert_films_agree(&film, &whole, 3e-7);
    glint_film_destroy(&film);
    glint_film_destroy(&whole);

    assert_int_equal(glint_renderer_resume(restarted(&row, &row.settings), checkpoint, &test_report),
                     GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "background is transparent, not opaque");
}

TEST(a_checkpoint_with_damaged_passes_is_refused)
{
    const char *path = test_scratch_path("damaged.exr");
    glint_film film;
    assert_ok(glint_renderer_advance(restarted(&row, &row.settings), 1, INFINITY, &test_report));
    assert_ok(glint_renderer_save(row.renderer, path, &test_report));
    assert_ok(glint_film_read(path, &test_report, &film));
    *(uint32_t *)glint_film_layer(&film, "checkpoint.plane4")->values ^= 1;
    assert_ok(glint_film_write(&film, NULL, path, &test_report));
    assert_int_equal(glint_renderer_resume(row.renderer, path, &test_report), GLINT_ERROR_INPUT);
    assert_contains(test_report.error, "damaged");
    glint_film_destroy(&film);
}

TEST(a_crop_has_the_whole_pictures_passes)
{
    glint_settings settings = row.settings;
    settings.crop = (glint_rectangle){5, 1, 22, 3};
    glint_film whole = film_with(true, false), crop = finished_film(restarted(&row, &settings));
    for (const glint_layer *layer = whole.layers; layer < whole.layers + whole.layer_count; layer++)
        assert_memory_equal(layer_pixel(&crop, layer->name, 0, 1), layer_pixel(&whole, layer->name, 5, 2),
                            22 * strlen(layer->channels) * sizeof(float));
    glint_film_destroy(&whole);
    glint_film_destroy(&crop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_light_lands_in_its_own_pass),
        cmocka_unit_test(surface_passes_describe_the_first_surface),
        cmocka_unit_test(a_checkpoint_with_damaged_passes_is_refused),
        cmocka_unit_test(a_crop_has_the_whole_pictures_passes),
        cmocka_unit_test(passes_leave_the_picture_as_it_is),
        cmocka_unit_test(a_transparent_background_still_lights_the_scene),
        cmocka_unit_test(passes_survive_a_checkpoint_and_a_merge),
    };
    int failures = cmocka_run_group_tests(tests, load_row, NULL);
    test_scene_destroy(&row);
    return failures + test_close_devices();
}
