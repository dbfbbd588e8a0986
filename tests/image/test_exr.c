#include "exr_files.h"
#include "pictures.h"

#include <stdlib.h>

static const char *written(exr_kind kind)
{
    const char *path = test_scratch_path("picture.exr");
    exr_write(path, &kind);
    test_notes[0] = 0;
    return path;
}

/* Red is the file's channel `first`, and green and blue follow `step` apart. */
static void assert_reads(exr_kind kind, int first, int step, double tolerance)
{
    glint_image image = read_picture(written(kind)), expected = flat_picture(EXR_WIDTH, EXR_HEIGHT, 0);
    for (int y = 0; y < EXR_HEIGHT; y++)
        for (int x = 0; x < EXR_WIDTH; x++) {
            int right = EXR_WIDTH + kind.shift - kind.shrink, bottom = EXR_HEIGHT + kind.shift - kind.shrink;
            if (x < kind.shift || y < kind.shift || x >= right || y >= bottom) continue;
            for (int channel = 0; channel < 3; channel++)
                expected.rgb[3 * (y * EXR_WIDTH + x) + channel] = exr_value(first + step * channel, x, y);
        }
    assert_pictures_near(&image, &expected, tolerance);
    glint_image_destroy(&image);
    glint_image_destroy(&expected);
}

TEST(every_compression_reads_as_half_and_float_in_rows_and_tiles)
{
    for (int compression = 0; compression < EXR_COMPRESSIONS; compression++)
        for (int variant = 0; variant < 4; variant++)
            assert_reads((exr_kind){.compression = compression, .is_half = variant & 1, .is_tiled = variant & 2}, 0, 1,
                         compression < EXR_FIRST_LOSSY ? 0 : 0.02);
}

TEST(row_order_makes_no_difference)
{
    assert_reads((exr_kind){.is_bottom_up = true}, 0, 1, 0);
}

TEST(the_display_window_crops_and_pads_the_data)
{
    assert_reads((exr_kind){.shift = 3, .shrink = 10}, 0, 1, 0);
    assert_reads((exr_kind){.shift = -5, .shrink = -10}, 0, 1, 0);
    assert_reads((exr_kind){.shift = -5}, 0, 1, 0);
    assert_reads((exr_kind){.shift = 100}, 0, 1, 0);
}

TEST(one_channel_is_grey)
{
    assert_reads((exr_kind){.channels = {"A", "Y"}}, 1, 0, 0);
    assert_reads((exr_kind){.channels = {"R"}}, 0, 0, 0);
    assert_refused(written((exr_kind){.channels = {"U", "V"}}), "no layer has R, G and B");
}

TEST(luminance_and_chroma_give_colour)
{
    const char *path = test_scratch_path("chroma.exr");
    const float colour[] = {0.8f, 0.4f, 0.2f};
    exr_write_luminance_and_chroma(path, colour[0], colour[1], colour[2]);
    glint_image image = read_picture(path);
    for (int i = 0; i < 3 * EXR_WIDTH * EXR_HEIGHT; i++)
        assert_near(image.rgb[i], colour[i % 3], 0.02); /* the format keeps five bits of chroma */
    glint_image_destroy(&image);
}

TEST(the_beauty_is_chosen_among_layers_and_parts)
{
    assert_reads((exr_kind){.channels = {"Albedo.R", "Albedo.G", "Albedo.B", "R", "G", "B"}}, 3, 1, 0);
    assert_string_equal(test_notes, "");
    assert_reads((exr_kind){.channels = {"V.AO.R", "V.AO.G", "V.AO.B", "V.Combined.R", "V.Combined.G", "V.Combined.B"}},
                 3, 1, 0);
    assert_contains(test_notes, "layer 'V.Combined'");
    assert_reads((exr_kind){.has_depth_part_first = true}, 0, 1, 0);
}

TEST(other_primaries_get_a_note)
{
    assert_reads((exr_kind){.has_aces_primaries = true}, 0, 1, 0);
    assert_contains(test_notes, "read as Rec. 709");
}

TEST(a_huge_window_is_refused)
{
    static const char attribute[] = "dataWindow\0box2i";
    file_bytes file = read_bytes(written((exr_kind){0}));
    uint8_t *found = memmem(file.data, file.size, attribute, sizeof attribute);
    if (!found) test_stop("no data window");
    memcpy(found + sizeof attribute + sizeof(int32_t), (const int32_t[]){0, 0, 99, 499999999}, 4 * sizeof(int32_t));
    assert_refused(test_write_bytes("huge.exr", file.data, file.size), "100x500000000 is past the limit");
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_compression_reads_as_half_and_float_in_rows_and_tiles),
        cmocka_unit_test(row_order_makes_no_difference),
        cmocka_unit_test(the_display_window_crops_and_pads_the_data),
        cmocka_unit_test(one_channel_is_grey),
        cmocka_unit_test(luminance_and_chroma_give_colour),
        cmocka_unit_test(the_beauty_is_chosen_among_layers_and_parts),
        cmocka_unit_test(other_primaries_get_a_note),
        cmocka_unit_test(a_huge_window_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
