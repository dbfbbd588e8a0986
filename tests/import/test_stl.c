#include "files.h"

#define FACET(third) "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n" third "\nendloop\nendfacet\n"
#define TRIANGLE FACET("vertex 0 1 0")

/* A unit square, whose second triangle writes its zeros as -0. */
static byte_list square(const char *title, uint32_t declared, uint16_t first_color, uint16_t second_color)
{
    static const float facets[2][12] = {{NAN, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0},
                                        {0, 0, -1, 1, -0.0f, -0.0f, 1, 1, 0, -0.0f, 1, 0}};
    byte_list list = {0};
    put_text(&list, "%-80s", title);
    put_bits(&list, declared, 4, false);
    for (int i = 0; i < 2; i++) {
        for (int k = 0; k < 12; k++)
            put_float(&list, facets[i][k], false);
        put_bits(&list, i ? second_color : first_color, 2, false);
    }
    return list;
}

TEST(binary_corners_are_welded_whatever_the_title)
{
    const char *const titles[] = {"", "solid part\nfacet normal"};
    for (size_t i = 0; i < 2 * COUNT_OF(titles); i++) {
        byte_list list = square(titles[i / 2], 2, 0, 0x2020);
        if (i % 2) put_text(&list, "\r\n");
        const scene_mesh *mesh = read_only_mesh(write_list("a.stl", &list));
        assert_int_equal(mesh->vertex_count, 4);
        assert_memory_equal(mesh->indices, ((uint32_t[]){0, 1, 2, 1, 3, 2}), 6 * sizeof(uint32_t));
        assert_true(!mesh->normals && !mesh->colors);
    }
}

TEST(both_kinds_of_face_colour_are_read)
{
    byte_list list = square("", 2, 0x8000 | 31, 0x8000 | 31 << 10);
    const scene_mesh *mesh = read_only_mesh(write_list("viscam.stl", &list));
    assert_floats(mesh->colors + 4 * mesh->indices[1], 0, 0, 1);
    assert_floats(mesh->colors + 4 * mesh->indices[3], 1, 0, 0);

    list = square("COLOR=\xff\xff\x80\xff", 2, 31, 0x8000);
    mesh = read_only_mesh(write_list("magics.stl", &list));
    assert_floats(mesh->colors + 4 * mesh->indices[1], 1, 0, 0);
    assert_floats(mesh->colors + 4 * mesh->indices[3], 1, 1, 0.21586);
}

TEST(bad_binary_files_are_refused)
{
    byte_list list = square("solid", 3, 0, 0);
    assert_file_refused(write_list("a.stl", &list), "declares 3 triangles and holds 2");
    list = square("", UINT32_MAX, 0, 0);
    assert_file_refused(write_list("a.stl", &list), "declares 4294967295 triangles");
    list = square("", 2, 0, 0);
    memset(list.items + 84 + 50 + 12, 0xff, 4);
    assert_file_refused(write_list("a.stl", &list), "triangle 2 of 2: a position is not finite");
    assert_file_refused(test_write_text("a.stl", "hello"), "too short");
}

TEST(text_oddities_give_the_same_triangle)
{
    const char *const files[] = {
        "solid\n" TRIANGLE "endsolid",
        "\xef\xbb\xbf\n solid vertex 1 2 3\n" TRIANGLE "endsolid my part\nsolid empty\nendsolid\n\n\x1a",
        ("SOLID A\r\nFACET NORMAL nan -nan(ind) -1.#IND\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVERTEX\t1,0E+00 0 0\r\n"
         "VERTEX 0 1 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID\r\n"),
        "solid a\rfacet normal outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet\rendsolid\r",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const scene_mesh *mesh = read_only_mesh(test_write_text("a.stl", "%s", files[i]));
        assert_int_equal(mesh->triangle_count, 1);
        assert_vector(scene_mesh_area_normal(mesh, 0), 0, 0, 1);
    }
}

TEST(bad_text_files_are_refused)
{
    const char *const cases[][2] = {
        {"solid\n" TRIANGLE, "does not end with \"endsolid\""},
        {"solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "cut short inside a facet"},
        {"solid\n" FACET("") "endsolid", "line 8: a facet needs 3 vertices"},
        {"solid\n" FACET("vertex 0 nan 0") "endsolid", "line 6: \"nan\" is not a finite number"},
        {"solid\n" FACET("vertex 0 1e30 0") "endsolid", "vertex 3 of 3"},
        {"solid\n" FACET("vortex 0 1 0") "endsolid", "line 6: \"vortex\" is not a word of STL"},
        {"solid\nendsolid\n", "no triangles"},
        {"\xff\xfe", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_file_refused(test_write_text("a.stl", "%s", cases[i][0]), cases[i][1]);
}

TEST(a_large_text_file_keeps_its_order)
{
    enum { COUNT = 30000 };
    byte_list list = {0};
    put_text(&list, "solid\n");
    for (int i = 0; i < COUNT; i++)
        put_text(&list, FACET("vertex %d 1 0"), i);
    put_text(&list, "endsolid\n");
    const scene_mesh *mesh = read_only_mesh(write_list("a.stl", &list));
    assert_int_equal(mesh->vertex_count, COUNT + 2);
    for (size_t i = 0; i < COUNT; i++)
        assert_vector(scene_mesh_corner(mesh, 3 * i + 2), (double)i, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(binary_corners_are_welded_whatever_the_title),
        cmocka_unit_test(both_kinds_of_face_colour_are_read),
        cmocka_unit_test(bad_binary_files_are_refused),
        cmocka_unit_test(text_oddities_give_the_same_triangle),
        cmocka_unit_test(bad_text_files_are_refused),
        cmocka_unit_test(a_large_text_file_keeps_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
