#include "files.h"

#define START "ply\nformat ascii 1.0\n"
#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define INDICES "property list uchar int vertex_indices\n"
#define HEADER START "element vertex 3\n" XYZ "element face 1\n" INDICES "end_header\n"
#define CORNERS "0 0 0\n1 0 0\n0 1 0\n"

static const scene_mesh *read_text(const char *content)
{
    return read_only_mesh(test_write_text("a.ply", "%s", content));
}

/* Its data starts with a line feed's byte, and has an unused element, scalar and list. */
static byte_list binary_triangle(bool is_big_endian, const char *line_end)
{
    const char *const lines[] = {"ply",
                                 is_big_endian ? "format binary_big_endian 1.0" : "format binary_little_endian 1.0",
                                 "comment end_header",
                                 "element other 1",
                                 "property uchar a",
                                 "element vertex 3",
                                 "property int16 z",
                                 "property list uint8 float32 weights",
                                 "property double y",
                                 "property float x",
                                 "element face 1",
                                 "property char flags",
                                 "property list ushort uint vertex_index",
                                 "end_header"};
    byte_list list = {0};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        put_text(&list, "%s%s", lines[i], line_end);
    put_bits(&list, '\n', 1, false);
    for (uint64_t i = 0; i < 3; i++) {
        put_bits(&list, (uint16_t)-2, 2, is_big_endian);
        put_bits(&list, i, 1, false);
        put_bits(&list, 0, 4 * i, false);
        put_bits(&list, i == 2 ? UINT64_C(0x4008000000000000) : 0, 8, is_big_endian);
        put_float(&list, i == 1 ? 1.5f : 0, is_big_endian);
    }
    put_bits(&list, 0, 1, false);
    put_bits(&list, 3, 2, is_big_endian);
    for (uint64_t i = 0; i < 3; i++)
        put_bits(&list, i, 4, is_big_endian);
    return list;
}

TEST(binary_files_honour_endianness_types_and_unknown_properties)
{
    for (int i = 0; i < 4; i++) {
        byte_list list = binary_triangle(i & 1, i & 2 ? "\r\n" : "\n");
        const scene_mesh *mesh = read_only_mesh(write_list("a.ply", &list));
        assert_vector(scene_mesh_corner(mesh, 1), 1.5, 0, -2);
        assert_vector(scene_mesh_corner(mesh, 2), 0, 3, -2);
        assert_string_equal(test_notes, "");
    }
}

TEST(a_binary_file_cut_anywhere_is_refused)
{
    for (size_t cut = 1; cut < 90; cut++) {
        byte_list list = binary_triangle(false, "\n");
        list.count -= cut;
        assert_int_equal(try_file(write_list("a.ply", &list), NULL), GLINT_ERROR_INPUT);
    }
}

TEST(text_oddities_give_the_same_triangle)
{
    const char *const files[] = {
        HEADER CORNERS "3 0 1 2",
        "\xef\xbb\xbf" HEADER "\n0 0 0 \r\n\r\n\t1,0 0 0\r\n0 1e0 0\r\n3 0 1 2\r\n\r\n",
        START "Made by hand\nelement face 2\n" INDICES "element vertex 3\n" XYZ "end_header\n2 0 1\n3 0 1 2\n" CORNERS,
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const scene_mesh *mesh = read_text(files[i]);
        assert_int_equal(mesh->triangle_count, 1);
        assert_vector(scene_mesh_area_normal(mesh, 0), 0, 0, 1);
    }
}

TEST(vertex_colours_are_srgb_on_their_type_s_scale)
{
    const char *const cases[][2] = {
        {"uchar", "255 128 0"}, {"ushort", "65535 32896 0"}, {"float", "1 0.5019608 0"}, {"float", "255 128 0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *type = cases[i][0];
        const scene_mesh *mesh = read_only_mesh(test_write_text(
            "a.ply",
            START "element vertex 3\n" XYZ "property %s red\nproperty %s green\nproperty %s blue\n"
                  "property uchar alpha\nproperty float s\nproperty float t\nproperty float nx\nproperty float ny\n"
                  "property float nz\nelement face 1\n" INDICES "end_header\n"
                  "0 0 0 %s 0 .5 .25 0 1 0\n1 0 0 0 0 0 0 0 0 0 0 1\n0 1 0 0 0 0 0 0 0 0 0 1\n3 0 1 2\n",
            type, type, type, cases[i][1]));
        assert_floats(mesh->colors, 1, 0.21586, 0);
        assert_true(mesh->colors[3] == 1 && mesh->uvs[0][0] == 0.5f && mesh->uvs[0][1] == 0.75f);
        assert_floats(mesh->normals, 0, 1, 0);
        assert_floats(last_scene()->materials.items->base_color, 1, 1, 1);
    }
}

TEST(faces_give_colours_and_texture_coordinates)
{
    const scene_mesh *mesh = read_only_mesh(SAMPLES "binary.ply");
    assert_int_equal(mesh->vertex_count, 7);
    assert_floats(mesh->colors + 4 * mesh->indices[0], 1, 0, 0);
    assert_floats(mesh->colors + 4 * mesh->indices[6], 0, 0, 1);

    mesh = read_only_mesh(SAMPLES "squares.ply");
    assert_true(mesh->vertex_count == 5 && !mesh->colors);
    assert_memory_equal(mesh->uvs[0] + 2 * mesh->indices[1], ((float[]){1, 1}), 2 * sizeof(float));
    assert_true(scene_material_has(last_scene()->materials.items, SCENE_SLOT_BASE_COLOR));
}

TEST(each_texture_gets_its_faces)
{
    write_picture("two b.tga", 1, 1, (uint8_t[]){1, 2, 3, 255});
    const glint_scene *scene = read_file(test_write_text(
        "a.ply", START "comment TextureFile one.png\ncomment TextureFile two b.tga\nelement vertex 3\n" XYZ
                       "element face 3\n" INDICES "property list uchar float texcoord\nproperty int texnumber\n"
                       "end_header\n" CORNERS "3 0 1 2 6 0 0 1 0 0 1 1\n3 0 1 2 0 0\n3 2 1 0 6 0 0 1 0 0 1 1\n"));
    assert_contains(test_notes, "\"one.png\" is missing");
    assert_true(scene->meshes.count == 2 && scene->meshes.items[1].triangle_count == 2);
    assert_true(scene_material_has(&scene->materials.items[scene->meshes.items[1].material], SCENE_SLOT_BASE_COLOR));
}

TEST(strips_keep_their_winding_across_restarts)
{
    const scene_mesh *mesh = read_text(START "element vertex 4\n" XYZ "element tristrips 1\n" INDICES
                                             "end_header\n" CORNERS "1 1 0\n8 0 1 2 3 -1 0 1 2\n");
    assert_int_equal(mesh->triangle_count, 3);
    for (size_t i = 0; i < 3; i++)
        assert_vector(scene_mesh_area_normal(mesh, i), 0, 0, 1);
}

TEST(a_scan_in_map_coordinates_keeps_its_millimetres)
{
    const scene_mesh *mesh = read_text(HEADER "500000 4000000 0\n500000.001 4000000 0\n500000 4000000.002 0\n3 0 1 2");
    assert_near(mesh_area(mesh), 1e-6, 1e-11);
    assert_vector(affine_point(&last_scene()->instances.items->to_world, scene_mesh_corner(mesh, 1)), 500000.001, 4e6,
                  0);
}

TEST(a_large_file_keeps_its_order)
{
    enum { COUNT = 20000 };
    byte_list list = {0};
    put_text(&list, START "element vertex %d\n" XYZ "element face %d\n" INDICES "end_header\n", COUNT, COUNT);
    for (int i = 0; i < COUNT; i++)
        put_text(&list, "%d 0 0\n", i);
    for (int i = 0; i < COUNT; i++)
        put_text(&list, i % 2 ? "4 %d 0 1 2\n" : "3 %d 0 1\n", i);
    const scene_mesh *mesh = read_only_mesh(write_list("a.ply", &list));
    assert_int_equal(mesh->triangle_count, COUNT * 3 / 2);
    for (size_t i = 0; i < COUNT; i++)
        assert_vector(scene_mesh_corner(mesh, 3 * (i * 3 / 2)), (double)i, 0, 0);
}

TEST(bad_files_are_refused)
{
    const char *const cases[][2] = {
        {"solid", "does not start with \"ply\""},
        {START "element vertex 3\n", "no \"end_header\""},
        {"ply\nend_header\n", "no \"format\""},
        {"ply\nformat binary 1.0\n", "line 2: \"binary\" is not a format"},
        {START XYZ, "line 3: a property comes before"},
        {START "element vertex -1\n", "line 3: -1 is not a count"},
        {START "element vertex 99999999999\n", "declares 99999999999 of \"vertex\""},
        {START "element vertex 1\nproperty half x\n", "line 4: \"half\" is not a type"},
        {START "element vertex 3\n" XYZ "end_header\n" CORNERS, "point clouds"},
        {START "element face 1\n" INDICES "end_header\n3 0 1 2\n", "no vertices"},
        {HEADER CORNERS, "declares 1 of \"face\" and holds 0"},
        {HEADER CORNERS "3 0 1 3", "line 13: face 1 of 1: vertex index 3 is out of range for 3 vertices"},
        {HEADER CORNERS "3 0 1 -1", "vertex index -1 is out of range"},
        {HEADER CORNERS "3 0 1", "line 13: face 1 of 1: a number is missing"},
        {HEADER CORNERS "1e9 0 1 2", "a list of 1e+09 values is not there"},
        {HEADER CORNERS "2 0 1", "none of its faces has three corners"},
        {HEADER "0 0 0\n1 0 0 0\n0 1 0\n3 0 1 2", "line 11: vertex 2 of 3: it has more values"},
        {HEADER "0 0 0\n1 nan 0\n0 1 0\n3 0 1 2", "vertex 2 of 3: its position is not finite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_file_refused(test_write_text("a.ply", "%s", cases[i][0]), cases[i][1]);
    read_text(HEADER CORNERS "3 0 1 2\n3 2 1 0\n");
    assert_contains(test_notes, "8 bytes after the last declared element");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(binary_files_honour_endianness_types_and_unknown_properties),
        cmocka_unit_test(a_binary_file_cut_anywhere_is_refused),
        cmocka_unit_test(text_oddities_give_the_same_triangle),
        cmocka_unit_test(vertex_colours_are_srgb_on_their_type_s_scale),
        cmocka_unit_test(faces_give_colours_and_texture_coordinates),
        cmocka_unit_test(each_texture_gets_its_faces),
        cmocka_unit_test(strips_keep_their_winding_across_restarts),
        cmocka_unit_test(a_scan_in_map_coordinates_keeps_its_millimetres),
        cmocka_unit_test(a_large_file_keeps_its_order),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
