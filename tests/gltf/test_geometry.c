/* Accessors and primitives. */
#include "gltf/sample.h"

#include <stdlib.h>

static void assert_indices(const scene_mesh *mesh, sample_data expected)
{
    assert_int_equal(3 * mesh->triangle_count, expected.count);
    assert_memory_equal(mesh->indices, expected.data, expected.size);
}

static void start_with_five_vertices(void)
{
    sample_start();
    sample_add_accessor(ATTRIBUTES "/POSITION", 3, FLOATS(0, 0, 0, 1, 0, 0, 2, 1, 0, 3, 0, 1, 4, 1, 1));
}

TEST(a_bare_triangle_has_only_positions)
{
    sample_start();
    const scene_mesh *mesh = sample_read_mesh();
    assert_indices(mesh, UINT32S(0, 1, 2));
    assert_true(!mesh->normals && !mesh->tangents && !mesh->uvs[0] && !mesh->uvs[1] && !mesh->colors);
}

TEST(indices_of_every_width)
{
    const sample_data forms[] = {UINT8S(2, 0, 1), UINT16S(2, 0, 1), UINT32S(2, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        sample_start();
        sample_add_accessor(PRIMITIVE "/indices", 1, forms[i]);
        assert_indices(sample_read_mesh(), UINT32S(2, 0, 1));
    }
}

TEST(strips_and_fans_keep_their_winding)
{
    start_with_five_vertices();
    sample_set(PRIMITIVE "/mode", "5");
    assert_indices(sample_read_mesh(), UINT32S(0, 1, 2, 1, 3, 2, 2, 3, 4));
    sample_set(PRIMITIVE "/mode", "6");
    assert_indices(sample_read_mesh(), UINT32S(1, 2, 0, 2, 3, 0, 3, 4, 0));
    sample_add_accessor(PRIMITIVE "/indices", 1, UINT8S(4, 3, 2, 1, 0));
    assert_indices(sample_read_mesh(), UINT32S(3, 2, 4, 2, 1, 4, 1, 0, 4));
    sample_add_accessor(PRIMITIVE "/indices", 1, UINT8S(4, 3));
    assert_int_equal(sample_read()->meshes.count, 0);
}

TEST(points_and_lines_are_skipped_with_one_note)
{
    sample_start();
    for (int mode = 0; mode < 4; mode++) {
        char path[64];
        snprintf(path, sizeof path, "meshes/0/primitives/%d", mode + 1);
        sample_set(path, "{'mode': %d, 'attributes': {'POSITION': 0}}", mode);
    }
    assert_ok(sample_try("a.glb", sample_glb(), NULL));
    assert_int_equal(sample_scene()->meshes.count, 1);
    assert_string_equal(test_notes, "a.glb: points and lines have no surface, and are skipped\n");
}

TEST(a_primitive_without_positions_is_skipped)
{
    sample_start();
    sample_set("meshes/0/primitives/1", "{'attributes': {'NORMAL': 0}}");
    assert_int_equal(sample_read_mesh()->triangle_count, 1);
    assert_contains(test_notes, "without positions");
}

TEST(normalized_integers)
{
    const sample_data forms[] = {
        INT8S(0, 127, -127, -128, 0, 0),
        INT16S(0, 32767, -32767, -32768, 0, 0),
        UINT8S(0, 255, 51, 0, 0, 0),
        UINT16S(0, 65535, 13107, 0, 0, 0),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        sample_start();
        sample_add_accessor(ATTRIBUTES "/TEXCOORD_0", 2, forms[i]);
        sample_set("accessors/1/normalized", "true");
        assert_floats(sample_read_mesh()->uvs[0], 0, 1, i < 2 ? -1 : 0.2f, i < 2 ? -1 : 0);
    }
}

TEST(quantized_positions_with_padding)
{
    sample_start();
    sample_add_accessor(ATTRIBUTES "/POSITION", 3, INT16S(-300, 2, 3, 99, 4, 5, 6, 99, 7, 8, -32768));
    sample_set("bufferViews/1/byteStride", "8");
    assert_floats(sample_read_mesh()->positions, -300, 2, 3, 4, 5, 6, 7, 8, -32768);
}

TEST(interleaved_and_unaligned_attributes)
{
    sample_start();
    uint8_t bytes[1 + sizeof(float[15])] = {0};
    memcpy(bytes + 1, (float[]){1, 2, 3, 10, 11, 4, 5, 6, 12, 13, 7, 8, 9, 14, 15}, sizeof(float[15]));
    sample_add_view(bytes, sizeof bytes);
    sample_set("bufferViews/1/byteStride", "20");
    sample_set("accessors", "[{'bufferView': 1, 'byteOffset': 1, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                            " {'bufferView': 1, 'byteOffset': 13, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}]");
    sample_set(ATTRIBUTES "/TEXCOORD_0", "1");
    const scene_mesh *mesh = sample_read_mesh();
    assert_floats(mesh->positions, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    assert_floats(mesh->uvs[0], 10, 11, 12, 13, 14, 15);
}

TEST(sparse_accessors_with_and_without_a_view)
{
    sample_start();
    sample_add_view((uint16_t[]){9, 0, 2, 3}, sizeof(uint16_t[4]));
    sample_add_view((float[]){5, 6, 7, 8, 9, 10}, sizeof(float[6]));
    sample_set("accessors/0/sparse", "{'count': 2, 'values': {'bufferView': 2},"
                                     " 'indices': {'bufferView': 1, 'byteOffset': 2, 'componentType': 5123}}");
    assert_floats(sample_read_mesh()->positions, 5, 6, 7, 1, 0, 0, 8, 9, 10);
    sample_set("accessors/0/bufferView", "null");
    assert_floats(sample_read_mesh()->positions, 5, 6, 7, 0, 0, 0, 8, 9, 10);
    sample_set("accessors/0/sparse/indices/byteOffset", "4");
    assert_refused("accessors[0].sparse.indices: index 3 is out of range");
    sample_set("accessors/0/sparse/indices/componentType", "5122");
    assert_refused("accessors[0].sparse.indices.componentType: must be unsigned");
}

TEST(colors_with_and_without_alpha)
{
    sample_start();
    sample_add_accessor(ATTRIBUTES "/COLOR_0", 3, FLOATS(1, 0, 0, 0, 0.5f, 0, 0, 0, 1));
    assert_floats(sample_read_mesh()->colors, 1, 0, 0, 1, 0, 0.5f, 0, 1, 0, 0, 1, 1);
    sample_add_accessor(ATTRIBUTES "/COLOR_0", 4, UINT8S(255, 0, 0, 51, 0, 0, 0, 0, 0, 0, 0, 0));
    sample_set("accessors/2/normalized", "true");
    assert_floats(sample_read_mesh()->colors, 1, 0, 0, 0.2f);
}

TEST(tangents_count_only_beside_normals)
{
    sample_start();
    sample_add_accessor(ATTRIBUTES "/TANGENT", 4, FLOATS(1, 0, 0, -1, 1, 0, 0, -1, 0, 1, 0, 1));
    assert_null(sample_read_mesh()->tangents);
    sample_add_accessor(ATTRIBUTES "/NORMAL", 3, FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1));
    assert_floats(sample_read_mesh()->tangents, 1, 0, 0, -1, 1, 0, 0, -1, 0, 1, 0, 1);
}

TEST(primitives_that_share_an_accessor_keep_only_their_own_vertices)
{
    start_with_five_vertices();
    sample_add_accessor(PRIMITIVE "/indices", 1, UINT8S(4, 1, 3, 3, 1, 4));
    sample_set("meshes/0/primitives/1/attributes/POSITION", "1");
    sample_add_accessor("meshes/0/primitives/1/indices", 1, UINT8S(3, 0, 2));
    const glint_scene *scene = sample_read();
    const double expected_x[2][6] = {{4, 1, 3, 3, 1, 4}, {3, 0, 2}};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(scene->meshes.items[i].vertex_count, 3);
        for (size_t place = 0; place < 6 / (i + 1); place++)
            assert_near(world_corner(scene, i, place).x, expected_x[i][place], 0);
    }
}

TEST(a_mesh_large_enough_for_threads)
{
    enum { COUNT = 200000 };
    float *positions = calloc(COUNT, sizeof(float[3]));
    for (size_t i = 0; i < COUNT; i++)
        positions[3 * i] = (float)i;
    sample_start();
    sample_add_accessor(ATTRIBUTES "/POSITION", 3,
                        (sample_data){positions, COUNT * sizeof(float[3]), 3 * COUNT, GLTF_FLOAT});
    free(positions);
    sample_set(PRIMITIVE "/mode", "6");
    assert_int_equal(sample_read_mesh()->triangle_count, COUNT - 2);
    for (size_t i = 0; i < COUNT - 2; i++)
        assert_near(world_corner(sample_scene(), 0, 3 * i + 1).x, i + 2, 0);
}

TEST(bad_vertex_data)
{
    const struct {
        const char *path;
        int components;
        sample_data values;
        const char *message;
    } cases[] = {
        {PRIMITIVE "/indices", 1, UINT8S(0, 1, 3), "primitives[0].indices: index 3 is out of range: there are 3"},
        {PRIMITIVE "/indices", 1, UINT32S(0, 1, UINT32_MAX), "index 4294967295 is out of range"},
        {PRIMITIVE "/indices", 1, UINT8S(0, 1, 2, 0), "primitives[0]: has 4 corners"},
        {PRIMITIVE "/indices", 1, FLOATS(0, 1, 2), "indices: must be unsigned integers"},
        {ATTRIBUTES "/POSITION", 3, FLOATS(0, 0, 0, 0, NAN, 0, 1, 1, 1), "primitives[0]: the position of vertex 1"},
        {ATTRIBUTES "/POSITION", 3, FLOATS(INFINITY, 0, 0, 0, 0, 0, 1, 1, 1), "is not finite"},
        {ATTRIBUTES "/NORMAL", 3, FLOATS(0, 0, 1), "attributes.NORMAL: has 1 elements, but there are 3 positions"},
        {ATTRIBUTES "/NORMAL", 2, FLOATS(0, 0, 0, 0, 0, 0), "attributes.NORMAL: accessor 1 has the wrong type, VEC2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_start();
        sample_add_accessor(cases[i].path, cases[i].components, cases[i].values);
        assert_refused(cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_triangle_has_only_positions),
        cmocka_unit_test(indices_of_every_width),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(points_and_lines_are_skipped_with_one_note),
        cmocka_unit_test(a_primitive_without_positions_is_skipped),
        cmocka_unit_test(normalized_integers),
        cmocka_unit_test(quantized_positions_with_padding),
        cmocka_unit_test(interleaved_and_unaligned_attributes),
        cmocka_unit_test(sparse_accessors_with_and_without_a_view),
        cmocka_unit_test(colors_with_and_without_alpha),
        cmocka_unit_test(tangents_count_only_beside_normals),
        cmocka_unit_test(primitives_that_share_an_accessor_keep_only_their_own_vertices),
        cmocka_unit_test(a_mesh_large_enough_for_threads),
        cmocka_unit_test(bad_vertex_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
