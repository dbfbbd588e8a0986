#include "files.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static const char *write_obj(const char *content)
{
    return test_write_text("a.obj", "%s", content);
}

TEST(oddities_give_the_same_triangle)
{
    const char *const files[] = {
        CORNERS "f 1 2 3",
        CORNERS "f -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3\n" CORNERS,
        "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\n\r\nv 0 1 0\r\nf 1 2 3\r\n\x1a",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r",
        "  v\t0  0 0 1 # weight\nv +1,0 0 0\nv 0 .1e1 -0\nf 1 2 3 # face\n",
        "# from C:\\models\\\nv 0 0 \\\r\n 0\nv 1 0 0\nv 0 1 0\nf 1 \\\n2 \\ \n3\n",
        CORNERS "g\ns off\nvp 0.5\nf 1/1/1 2/2/2 3// \n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const scene_mesh *mesh = read_only_mesh(write_obj(files[i]));
        assert_true(mesh->triangle_count == 1 && !mesh->normals && !mesh->uvs[0] && !mesh->colors);
        assert_vector(scene_mesh_area_normal(mesh, 0), 0, 0, 1);
        assert_string_equal(test_notes, "");
    }
}

TEST(corners_share_a_vertex_only_if_all_their_indices_agree)
{
    const scene_mesh *mesh = read_only_mesh(
        write_obj(CORNERS "vt 0.25 0.125\nvt 1\nvn 0 1 0\nvn nan nan nan\nf 1/1/1 2/2/1 3/2/2\nf 1/1/1 2/1/1 3//2\n"));
    assert_memory_equal(mesh->indices, ((uint32_t[]){0, 1, 2, 0, 3, 4}), 6 * sizeof(uint32_t));
    assert_memory_equal(mesh->uvs[0], ((float[]){0.25f, 0.875f, 1, 1}), 4 * sizeof(float));
    assert_floats(mesh->normals, 0, 1, 0);
}

TEST(a_mesh_is_made_for_each_group_and_material)
{
    const glint_scene *scene = read_file(write_obj(
        CORNERS "o left arm\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl a\nf 1 2 3\ng unused\ng leg\nf 1 2 3\n"));
    assert_true(scene->meshes.count == 3 && scene->materials.count == 2);
    assert_int_equal(scene->meshes.items[0].triangle_count, 2);
    assert_string_equal(scene->instances.items[1].name, "left arm");
    assert_string_equal(scene->instances.items[2].name, "leg");
    assert_string_equal(scene->materials.items[scene->meshes.items[2].material].name, "a");
    assert_contains(test_notes, "no material file defines \"b\"");
}

TEST(concave_faces_keep_their_area)
{
    assert_near(mesh_area(read_file(SAMPLES "house.obj")->meshes.items), 2.5, 1e-6);
    assert_contains(test_notes, "points and lines are skipped");
}

TEST(smoothing_groups_make_normals_across_texture_seams)
{
    const char *roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 1 1\n";
    const scene_mesh *mesh = read_only_mesh(test_write_text("a.obj", "%ss 1\nf 1/1 2/1 3/1\nf 2/2 1/2 4/2\n", roof));
    assert_vector(v3_normalize(v3_load(mesh->normals + 3 * mesh->indices[0])), 0, 1, 0);
    assert_vector(v3_normalize(v3_load(mesh->normals + 3 * mesh->indices[4])), 0, 1, 0);
    mesh = read_only_mesh(test_write_text("a.obj", "%ss 1\nf 1 2 3\ns 2\nf 2 1 4\n", roof));
    assert_vector(v3_normalize(v3_load(mesh->normals)), M_SQRT1_2, M_SQRT1_2, 0);
}

TEST(vertex_colours_are_srgb_and_white_where_absent)
{
    const char *const colors[] = {"1 0.5019608 0", "255 128 0", "1 0.5019608 0 0"};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const scene_mesh *mesh = read_only_mesh(test_write_text("a.obj", CORNERS "v 0 0 1 %s\nf 4 1 2", colors[i]));
        assert_floats(mesh->colors, 1, 0.21586, 0);
        assert_floats(mesh->colors + 4, 1, 1, 1);
    }
}

static byte_list many_triangles(int count)
{
    byte_list list = {0};
    put_text(&list, "usemtl first\n");
    for (int i = 0; i < count; i++)
        put_text(&list, "v %d 0 0\nv %d 1 0\nv %d 0 1\n%sf -3 -2 -1\n", i, i, i,
                 i == count / 2 ? "usemtl second\n" : "");
    return list;
}

TEST(a_large_file_keeps_its_order_materials_and_line_numbers)
{
    enum { COUNT = 80000 };
    byte_list list = many_triangles(COUNT);
    const glint_scene *scene = read_file(write_list("a.obj", &list));
    assert_int_equal(scene->meshes.count, 2);
    for (size_t i = 0; i < COUNT; i++)
        assert_vector(scene_mesh_centroid(&scene->meshes.items[i / (COUNT / 2)], i % (COUNT / 2)), (double)i, 1 / 3.0,
                      1 / 3.0);
    list = many_triangles(COUNT);
    put_text(&list, "v 1 2\n");
    assert_file_refused(write_list("a.obj", &list), "line 320003: a number is missing");
}

TEST(bad_files_are_refused)
{
    const char *const cases[][2] = {
        {CORNERS, "no faces"},
        {CORNERS "f 1 2 4\n", "line 4: vertex index 4 is out of range: the file has 3"},
        {CORNERS "f 0 1 2\n", "vertex index 0 is out of range"},
        {CORNERS "f 1 2 -4\n", "vertex index -4 is out of range"},
        {CORNERS "f 1 2 4294967299\n", "vertex index 4294967299 is out of range"},
        {CORNERS "vn 0 0 1\nf 1 \\\n2 3\nf 1//2 2 3\n", "line 7: normal index 2 is out of range"},
        {CORNERS "f 1 2 3.5\n", "line 4: \"3.5\" is not a corner"},
        {CORNERS "f 1 2 3\nf 1 2", "line 5: the file is cut short"},
        {"v\u00a01 0 0\n" CORNERS "f 1 2 3", "line 1: \"v\u00a01\" needs a plain space"},
        {"v 0 inf 0\n", "line 1: \"inf\" is not a finite number"},
        {"v 0 1,234.5 0\n", "\"1,234.5\" is not a number"},
        {"v 0 \x7f\x9b 0\n", "\"?"
                             "?\" is not a number"},
        {CORNERS "v 1e13 0 0\nf 1 2 4\n", "vertex 4 of 4"},
        {"\xff\xfe", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_file_refused(write_obj(cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oddities_give_the_same_triangle),
        cmocka_unit_test(corners_share_a_vertex_only_if_all_their_indices_agree),
        cmocka_unit_test(a_mesh_is_made_for_each_group_and_material),
        cmocka_unit_test(concave_faces_keep_their_area),
        cmocka_unit_test(smoothing_groups_make_normals_across_texture_seams),
        cmocka_unit_test(vertex_colours_are_srgb_and_white_where_absent),
        cmocka_unit_test(a_large_file_keeps_its_order_materials_and_line_numbers),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
