/* Choosing a reader, and finding the files that files name. */
#include "files.h"

#include <stdlib.h>

static void assert_found(const char *name, const char *expected)
{
    char *path = import_find_file(test_scratch_path("model/a.obj"), name, &test_report);
    if (!path) test_stop("\"%s\" was not found", name);
    assert_string_equal(path, test_scratch_path(expected));
    free(path);
}

TEST(names_from_other_machines_are_found)
{
    make_folder("model");
    make_folder("model/Maps");
    make_folder("textures");
    test_write_text("model/Maps/Wood é.PNG", "x");
    test_write_text("model/beside.png", "x");
    test_write_text("textures/apart.png", "x");
    assert_found("Maps/Wood é.PNG", "model/Maps/Wood é.PNG");
    assert_found("maps\\wood é.png", "model/Maps/Wood é.PNG");
    assert_found("C:\\Users\\Ann\\My Models\\MAPS\\Wood é.png", "model/Maps/Wood é.PNG");
    assert_found("/no/such/folder/beside.png", "model/beside.png");
    assert_found("apart.png", "model/../textures/apart.png");
    const char *const absent[] = {"", ".", "Maps", "Maps/", "absent.png", "//"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        assert_null(import_find_file(test_scratch_path("model/a.obj"), absent[i], &test_report));
}

TEST(an_image_is_added_once_and_a_missing_one_is_noted)
{
    glint_scene *scene = read_file(SAMPLES "wedge.stl");
    uint32_t first, second, missing;
    assert_ok(import_image_file(scene, SAMPLES "a.obj", "brick.tga", &test_report, &first));
    assert_ok(import_image_file(scene, SAMPLES "a.obj", "..\\samples\\BRICK.TGA", &test_report, &second));
    assert_ok(import_image_file(scene, SAMPLES "a.obj", "gone\x1b[2J.png", &test_report, &missing));
    assert_true(first == 0 && second == 0 && missing == SCENE_NONE && scene->images.count == 1);
    assert_contains(test_notes, "\"gone?[2J.png\" is missing");
}

TEST(the_extension_chooses_the_reader_in_any_case)
{
    assert_true(read_file(test_write_text("Mein Würfel.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))->is_bare_model);
    assert_false(read_file(test_write_text("A.Json", "{\"version\": 1}"))->is_bare_model);
    assert_file_refused(test_write_text("a.fbx", "x"), ".gltf, .glb, .obj, .ply or .stl");
    assert_file_refused(test_write_bytes("a.ply", "", 0), "the file is empty");
    assert_file_refused(test_scratch_path("absent.stl"), "No such file");
}

TEST(models_are_stood_upright_with_their_lights_and_cameras)
{
    assert_vector(affine_vector(&read_file(SAMPLES "wedge.stl")->instances.items->to_world, v3(0, 0, 1)), 0, 1, 0);
    assert_contains(test_notes, "up: Z");
    assert_ok(try_file(SAMPLES "wedge.stl", &(glint_options){.up = GLINT_UP_Y}));
    assert_vector(affine_vector(&last_scene()->instances.items->to_world, v3(0, 0, 1)), 0, 0, 1);

    assert_ok(try_file(SAMPLES "lit.gltf", &(glint_options){.up = GLINT_UP_Z}));
    assert_near(affine_determinant(&last_scene()->instances.items->to_world), 1, 0);
    assert_vector(last_scene()->lights.items->position, 0, 3, 0);
    assert_vector(last_scene()->lights.items->direction, 0, -1, 0);
    assert_vector(last_scene()->cameras.items->view.eye, 0, 3, 0);
    assert_vector(last_scene()->cameras.items->view.up, 0, 0, -1);
}

TEST(third_party_models_have_their_triangles)
{
    static const struct {
        const char *name;
        uint64_t triangles;
    } models[] = {
        {"bench/bunny.obj", 69451},
        {"bench/dragon.ply", 202520},
        {"meshes/assimp/Spider_binary.stl", 1368},
        {"meshes/assimp/concave_polygon.obj", 64},
        {"meshes/assimp/cube_uv.ply", 12},
        {"meshes/assimp/cube_with_vertexcolors.obj", 12},
        {"meshes/assimp/float-color.ply", 1},
        {"meshes/assimp/sphereWithHole.stl", 285},
        {"meshes/assimp/spider.obj", 1368},
        {"meshes/cornell/CornellBox-Mirror.obj", 36},
        {"meshes/cornell/CornellBox-Original.obj", 36},
        {"meshes/cornell/CornellBox-Sphere.obj", 2188},
        {"meshes/cornell/CornellBox-Water.obj", 7088},
    };
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        assert_int_equal(glint_scene_describe(read_file(test_data_path(models[i].name))).triangles,
                         models[i].triangles);
        assert_null(strstr(test_notes, "missing"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_from_other_machines_are_found),
        cmocka_unit_test(an_image_is_added_once_and_a_missing_one_is_noted),
        cmocka_unit_test(the_extension_chooses_the_reader_in_any_case),
        cmocka_unit_test(models_are_stood_upright_with_their_lights_and_cameras),
        cmocka_unit_test(third_party_models_have_their_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
