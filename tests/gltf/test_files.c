/* Containers, URIs, versions and extensions. */
#include "gltf/sample.h"

#include <stdlib.h>
#include <sys/stat.h>

#define TRIANGLE_BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"

static glint_result try_text(const char *before, const char *text, const char *after)
{
    char *whole;
    int length = asprintf(&whole, "%s%s%s", before, text, after);
    assert_true(length >= 0);
    return sample_try(test_scratch_path("sample.gltf"), (file_bytes){(uint8_t *)whole, (size_t)length}, NULL);
}

static glint_result try_gltf(const char *uri, const char *before, const char *after)
{
    sample_start();
    sample_set("buffers/0/uri", "'%s'", uri);
    char *text = sample_text();
    glint_result result = try_text(before, text, after);
    free(text);
    return result;
}

static void assert_has_the_triangle(void)
{
    assert_int_equal(sample_scene()->meshes.count, 1);
    assert_floats(sample_scene()->meshes.items[0].positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_string_equal(test_notes, "");
}

static const char *write_buffer(const char *name)
{
    sample_start();
    return test_write_bytes(name, sample_buffer().data, sample_buffer().size);
}

TEST(data_uris_in_every_spelling)
{
    const char *const uris[] = {
        "data:application/octet-stream;base64," TRIANGLE_BASE64,
        "DATA:application/gltf-buffer;BASE64," TRIANGLE_BASE64 "/+8=",
        "data:;base64," TRIANGLE_BASE64 "\\r\\n_-8%3D",
        "data:,%00%00%00%00%00%00%00%00%00%00%00%00%00%00%80?%00%00%00%00%00%00%00%00%00%00%00%00%00%00%80%3f%00%00%00%"
        "00",
    };
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_ok(try_gltf(uris[i], "", ""));
        assert_has_the_triangle();
    }
    assert_refused_with(try_gltf("data:;base64,AA*A", "", ""), "buffers[0].uri: the data URI is not valid base64");
    assert_refused_with(try_gltf("data:AAAA", "", ""), "buffers[0].uri: the data URI has no comma");
    assert_refused_with(try_gltf("data:;base64,AAAA", "", ""), "buffers[0]: is truncated: it has 3 of its 36 bytes");
}

TEST(files_are_found_by_escaped_and_literal_names)
{
    assert_int_equal(mkdir(test_scratch_path("parts"), 0700), 0);
    write_buffer("parts/a b é.bin");
    write_buffer("100%25.bin");
    char absolute[256];
    snprintf(absolute, sizeof absolute, "file://%s", write_buffer("plain.bin"));
    const char *const uris[] = {
        "parts/a%20b%20%C3%A9.bin",
        "parts/a b é.bin",
        "parts\\\\a b é.bin",
        "100%2525.bin",
        "100%25.bin",
        "./PLAIN.BIN",
        "C:\\\\Users\\\\me\\\\plain.bin",
        absolute,
    };
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_ok(try_gltf(uris[i], "", ""));
        assert_has_the_triangle();
    }
}

TEST(a_byte_order_mark_and_line_ends_change_nothing)
{
    assert_ok(try_gltf("data:;base64," TRIANGLE_BASE64, "\xef\xbb\xbf\r\n", "\r\n"));
    assert_has_the_triangle();
}

TEST(only_regular_local_files_are_read)
{
    assert_int_equal(mkfifo(test_scratch_path("pipe.bin"), 0600), 0);
    const char *const irregular[] = {"absent.bin", "pipe.bin", "/dev/zero", "."};
    for (size_t i = 0; i < COUNT_OF(irregular); i++)
        assert_refused_with(try_gltf(irregular[i], "", ""), "is missing or is not a regular file");
    const char *const remote[] = {"https://model.invalid/a.bin", "FTP://model.invalid/a", "//model.invalid/a.bin"};
    for (size_t i = 0; i < COUNT_OF(remote); i++) {
        assert_refused_with(try_gltf(remote[i], "", ""), "is on a network");
        assert_contains(test_report.error, "buffers[0].uri: ");
    }
}

TEST(a_file_that_many_buffers_name_is_read_once)
{
    write_buffer("shared.bin");
    sample_set("buffers", "[{'uri': 'shared.bin', 'byteLength': 36}, {'uri': './shared.bin', 'byteLength': 36}]");
    sample_add_accessor(ATTRIBUTES "/NORMAL", 3, FLOATS(9, 9, 9, 9, 9, 9, 9, 9, 9));
    sample_set("buffers/0/byteLength", "36");
    sample_set("bufferViews/1", "{'buffer': 1, 'byteLength': 36}");
    assert_floats(sample_read_mesh()->normals, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

TEST(text_that_is_not_gltf)
{
    assert_refused_with(try_text("", "{\n\"a\": NaN}", ""), "line 2, column 8: not valid JSON");
    assert_refused_with(try_text("", "{\"a\": 1e999}", ""), "not valid JSON");
    assert_refused_with(try_text("", "[]", ""), "it has no \"asset\"");
    assert_refused_with(try_text("\xff\xfe", "{", ""), "UTF-16");
    static char deep[100000];
    memset(deep, '[', sizeof deep - 1);
    assert_refused_with(try_text("", deep, ""), "depth");
}

static glint_result try_glb_with_word(size_t offset, uint32_t word)
{
    file_bytes glb = sample_glb();
    memcpy(glb.data + offset, &word, sizeof word);
    return sample_try("sample.glb", glb, NULL);
}

TEST(broken_containers)
{
    sample_start();
    assert_refused_with(try_glb_with_word(4, 1), "GLB version 1 is not supported");
    assert_refused_with(try_glb_with_word(8, UINT32_MAX), "the file is truncated");
    assert_refused_with(try_glb_with_word(12, UINT32_MAX), "the GLB chunk at byte 12 runs past the end");
    assert_refused_with(try_glb_with_word(16, 0), "the first GLB chunk is not JSON");
    for (size_t size = 0;; size++) {
        file_bytes glb = sample_glb();
        bool is_whole = size == glb.size;
        glb.size = size;
        assert_int_equal(sample_try("sample.glb", glb, NULL), is_whole ? GLINT_OK : GLINT_ERROR_INPUT);
        if (is_whole) break;
    }
}

TEST(a_json_chunk_padded_with_zeros)
{
    sample_start();
    sample_set("z", "0");
    file_bytes glb = sample_glb();
    memcpy(memmem(glb.data, glb.size, ",\"z\":0}", 7), (char[10]){'}'}, 7);
    assert_ok(sample_try("sample.glb", glb, NULL));
    assert_has_the_triangle();
}

TEST(an_unknown_optional_extension_is_noted_once)
{
    sample_start();
    sample_set("extensionsUsed", "['ACME_fur', 'KHR_materials_sheen', 'ACME_fur']");
    sample_set("extensionsRequired", "['KHR_materials_sheen']");
    assert_ok(sample_try("a.glb", sample_glb(), NULL));
    assert_string_equal(test_notes, "a.glb: the optional extension ACME_fur is not supported, and is ignored\n");
}

TEST(nulls_and_whole_reals_are_accepted)
{
    sample_start();
    sample_set("nodes/0", "{'mesh': 0.0, 'children': null, 'name': null}");
    sample_set("accessors/0/count", "3.0");
    sample_read();
    assert_has_the_triangle();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_uris_in_every_spelling),
        cmocka_unit_test(files_are_found_by_escaped_and_literal_names),
        cmocka_unit_test(a_byte_order_mark_and_line_ends_change_nothing),
        cmocka_unit_test(only_regular_local_files_are_read),
        cmocka_unit_test(a_file_that_many_buffers_name_is_read_once),
        cmocka_unit_test(text_that_is_not_gltf),
        cmocka_unit_test(broken_containers),
        cmocka_unit_test(a_json_chunk_padded_with_zeros),
        cmocka_unit_test(an_unknown_optional_extension_is_noted_once),
        cmocka_unit_test(nulls_and_whole_reals_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
