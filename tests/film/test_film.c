/* Films in memory and in files. */
#include "support/films.h"

#include <png.h>
#include <stdio.h>

static glint_layer *add_layer(glint_film *film, const char *name, const char *channels, glint_values type)
{
    glint_layer *layer;
    assert_ok(glint_film_add_layer(film, name, channels, type, &test_report, &layer));
    return layer;
}

static glint_film cropped_film(void)
{
    return (glint_film){.width = 7, .height = 6, .window = {2, 1, 3, 4}};
}

TEST(an_exr_keeps_every_layer_and_attribute)
{
    glint_film film = cropped_film();
    add_layer(&film, "", "RGBA", GLINT_VALUES_FLOAT);
    add_layer(&film, "view.normal", "XYZ", GLINT_VALUES_FLOAT);
    add_layer(&film, "depth", "Z", GLINT_VALUES_FLOAT);
    add_layer(&film, "id", "V", GLINT_VALUES_UINT32);
    uint32_t bits = 1;
    for (uint32_t i = 0; i < film.layer_count; i++)
        for (size_t j = 0; j < 12 * strlen(film.layers[i].channels); j++)
            ((uint32_t *)film.layers[i].values)[j] = bits = bits * 1664525 + 1013904223;
    assert_ok(glint_film_set_attribute(&film, "shot", "old", &test_report));
    assert_ok(glint_film_set_attribute(&film, "shot", "ä\033[2J", &test_report));
    assert_ok(glint_film_set_look(&film, (glint_look){-1.1f, GLINT_TONE_AGX}, &test_report));
    const char *path = test_scratch_path("layers.exr");
    assert_ok(glint_film_write(&film, NULL, path, &test_report));

    glint_film read = test_read_film(path);
    assert_true(read.width == 7 && read.height == 6 && read.layer_count == 4 && read.attribute_count == 3);
    assert_memory_equal(&read.window, &film.window, sizeof film.window);
    for (const glint_layer *each = film.layers; each < film.layers + film.layer_count; each++) {
        const glint_layer *layer = glint_film_layer(&read, each->name);
        assert_string_equal(layer->channels, each->channels);
        assert_int_equal(layer->type, each->type);
        assert_memory_equal(layer->values, each->values, 12 * sizeof(float) * strlen(each->channels));
    }
    assert_string_equal(glint_film_attribute(&read, "shot"), "ä?[2J");
    assert_true(glint_film_look(&read).exposure == -1.1f && glint_film_look(&read).tone == GLINT_TONE_AGX);
    glint_film_destroy(&read);
    glint_film_destroy(&film);
}

TEST(a_crop_keeps_its_place_in_an_exr_and_stands_alone_in_other_formats)
{
    glint_film film = cropped_film();
    float *rgba = add_layer(&film, "", "RGBA", GLINT_VALUES_FLOAT)->values;
    rgba[4 * 4 + 2] = 5; /* blue, one right and one down */
    const char *names[] = {"crop.exr", "crop.pfm"};
    const uint32_t widths[] = {7, 3}, places[] = {2 * 7 + 3, 4};
    for (int i = 0; i < 2; i++) {
        glint_image image;
        assert_ok(glint_film_write(&film, NULL, test_scratch_path(names[i]), &test_report));
        assert_ok(glint_image_read(test_scratch_path(names[i]), &test_report, &image));
        assert_int_equal(image.width, widths[i]);
        for (uint32_t j = 0; j < 3 * image.width * image.height; j++)
            assert_near(image.rgb[j], j == 3 * places[i] + 2 ? 5 : 0, 0);
        glint_image_destroy(&image);
    }
    glint_film_destroy(&film);
}

TEST(a_png_of_16_bits_holds_every_level)
{
    enum { SIDE = 256 };
    glint_film film = {.width = SIDE, .height = SIDE, .window = {0, 0, SIDE, SIDE}};
    float *rgb = add_layer(&film, "", "RGB", GLINT_VALUES_FLOAT)->values;
    for (int i = 0; i < 3 * SIDE * SIDE; i++) {
        double encoded = (i * 40503u % 65536) / 65535.0;
        rgb[i] = (float)(encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4)) / 2;
    }
    const char *path = test_scratch_path("deep.png");
    assert_ok(glint_film_set_look(&film, (glint_look){1, GLINT_TONE_NONE}, &test_report));
    assert_bad_input(glint_film_write(&film, &(glint_output_desc){12}, path, &test_report), "8 or 16");
    assert_ok(glint_film_write(&film, &(glint_output_desc){16}, path, &test_report));

    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    FILE *file = fopen(path, "rb");
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    assert_int_equal(png_get_bit_depth(png, info), 16);
    for (int i = 0; i < 3 * SIDE * SIDE; i++)
        assert_int_equal(png_get_uint_16(png_get_rows(png, info)[i / (3 * SIDE)] + 2 * (i % (3 * SIDE))),
                         i * 40503u % 65536);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    glint_film_destroy(&film);
}

TEST(what_a_file_could_not_hold_is_refused)
{
    glint_film film = cropped_film();
    glint_layer *layer;
    const char *channels[] = {"", "RR", "rgb", "RGBAZ"};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        assert_bad_input(glint_film_add_layer(&film, "a", channels[i], 0, &test_report, &layer), "capitals");
    char name[GLINT_MAX_NAME + 2] = "";
    memset(name, 'n', GLINT_MAX_NAME + 1);
    assert_bad_input(glint_film_add_layer(&film, name, "Y", 0, &test_report, &layer), "bytes long");
    assert_bad_input(glint_film_set_attribute(&film, name, "", &test_report), "bytes");
    add_layer(&film, "0", "Y", GLINT_VALUES_FLOAT);
    assert_bad_input(glint_film_add_layer(&film, "0", "Z", 0, &test_report, &layer), "already");
    for (int i = 1; i <= GLINT_MAX_ATTRIBUTES; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_ok(glint_film_set_attribute(&film, name, "", &test_report));
        if (i < GLINT_MAX_LAYERS) add_layer(&film, name, "Y", GLINT_VALUES_FLOAT);
    }
    assert_bad_input(glint_film_add_layer(&film, "more", "Y", 0, &test_report, &layer), "limit");
    assert_bad_input(glint_film_set_attribute(&film, "more", "", &test_report), "limit");
    assert_bad_input(glint_film_write(&film, NULL, test_scratch_path("none.png"), &test_report), "no picture");
    film.window.x = UINT32_MAX;
    assert_bad_input(glint_film_write(&film, NULL, test_scratch_path("none.exr"), &test_report), "not within");
    glint_film_destroy(&film);
}

/* A one-pixel part whose picture and `layer` hold `value`. */
static const char *write_part(const char *name, const char *samples, const char *layer, float value)
{
    glint_film film = {.width = 1, .height = 1, .window = {0, 0, 1, 1}};
    *(float *)add_layer(&film, "", "RGB", GLINT_VALUES_FLOAT)->values = value;
    *(float *)add_layer(&film, layer, "Z", GLINT_VALUES_FLOAT)->values = value;
    *(uint32_t *)add_layer(&film, "id", "V", GLINT_VALUES_UINT32)->values = 7;
    if (samples) assert_ok(glint_film_set_attribute(&film, "samples", samples, &test_report));
    assert_ok(glint_film_write(&film, NULL, test_scratch_path(name), &test_report));
    glint_film_destroy(&film);
    return test_scratch_path(name);
}

TEST(merging_weighs_every_layer_by_its_samples_and_notes_gaps)
{
    const char *parts[] = {write_part("b.exr", "1-2,9-9", "depth", 6), write_part("a.exr", "0-0", "depth", 2)};
    glint_film film;
    assert_ok(glint_film_merge(parts, 2, &test_report, &film));
    assert_near(*(float *)glint_film_layer(&film, "")->values, 5, 0);
    assert_near(*(float *)glint_film_layer(&film, "depth")->values, 5, 0);
    assert_int_equal(*(uint32_t *)glint_film_layer(&film, "id")->values, 7);
    assert_string_equal(glint_film_attribute(&film, "samples"), "0-2,9-9");
    assert_string_equal(glint_film_attribute(&film, "spp"), "4");
    assert_contains(test_notes, "no part holds samples 3 to 8");
    glint_film_destroy(&film);
}

TEST(merging_refuses_overlaps_other_layers_and_damaged_records)
{
    const char *cases[][3] = {
        {"9-12", "depth", "overlap: both hold sample 9"},
        {"0-99", "depth", "overlap: both hold sample 1"},
        {"3-4", "mist", "the layer 'depth'"},
        {NULL, "depth", "does not record its samples"},
        {"4-3", "depth", "damaged"},
        {"5-6,3-4", "depth", "damaged"},
        {"3", "depth", "damaged"},
        {"3-4x", "depth", "damaged"},
        {"10-4294967306", "depth", "damaged"},
    };
    const char *parts[2] = {write_part("first.exr", "1-2,9-9", "depth", 1)};
    glint_film film;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parts[1] = write_part("second.exr", cases[i][0], cases[i][1], 1);
        assert_bad_input(glint_film_merge(parts, 2, &test_report, &film), cases[i][2]);
        assert_contains(test_report.error, "second.exr");
    }
    assert_bad_input(glint_film_merge(parts, 0, &test_report, &film), "no samples");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exr_keeps_every_layer_and_attribute),
        cmocka_unit_test(a_crop_keeps_its_place_in_an_exr_and_stands_alone_in_other_formats),
        cmocka_unit_test(a_png_of_16_bits_holds_every_level),
        cmocka_unit_test(what_a_file_could_not_hold_is_refused),
        cmocka_unit_test(merging_weighs_every_layer_by_its_samples_and_notes_gaps),
        cmocka_unit_test(merging_refuses_overlaps_other_layers_and_damaged_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
