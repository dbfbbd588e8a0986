/* What scene_finish drops, mends and measures. */
#include "base/file.h"
#include "parts.h"

TEST(unseen_things_are_dropped)
{
    glint_scene *scene = new_scene();
    add_mesh(scene, square_mesh(0));
    add_instance(scene, add_mesh(scene, (scene_mesh){0}), AFFINE_IDENTITY);
    add_box(scene, 0, v3(9, 9, 9), v3(0, 0, 0));
    add_box(scene, 0, v3(9, 9, 9), v3(1, 0, 0));
    add_box(scene, 0, v3(1, 2, 3), v3(2, 2, 2));
    assert_ok(scene_add_light(scene, (scene_light){0}, &test_report));
    assert_ok(scene_finish(scene, &test_report));
    glint_scene_info info = glint_scene_describe(scene);
    assert_int_equal(info.meshes, 1);
    assert_int_equal(info.triangles, 12);
    assert_int_equal(info.lights, 0);
    assert_vector_near(info.lower, v3(0, 1, 2), 0);
    assert_vector_near(info.upper, v3(2, 3, 4), 0);
    glint_scene_destroy(scene);
}

TEST(a_plane_scaled_to_no_thickness_stays)
{
    glint_scene *scene = new_scene();
    add_instance(scene, add_mesh(scene, square_mesh(0)), moved_and_scaled(v3(0, 0, 0), v3(5, 5, 0)));
    assert_ok(scene_finish(scene, &test_report));
    assert_int_equal(scene->instances.count, 1);
    assert_true(affine_determinant(&scene->instances.items[0].to_world) > 0);
    assert_vector_near(scene->upper, v3(5, 5, 0), 0);
    glint_scene_destroy(scene);
}

TEST(normals_become_unit_or_zero_and_unused_vertices_have_no_extent)
{
    glint_scene *scene = new_scene();
    scene_mesh mesh = square_mesh(0);
    mesh.normals[2] = 1e-30f, mesh.normals[5] = NAN;
    mesh.triangle_count = 1, mesh.positions[9] = -100;
    add_instance(scene, add_mesh(scene, mesh), AFFINE_IDENTITY);
    assert_ok(scene_finish(scene, &test_report));
    assert_vector_near(v3_load(mesh.normals), v3(0, 0, 1), 0);
    assert_vector_near(v3_load(mesh.normals + 3), v3(0, 0, 0), 0);
    assert_vector_near(scene->lower, v3(-1, -1, 0), 0);
    glint_scene_destroy(scene);
}

TEST(the_origin_lies_amid_the_detail)
{
    const dvec3 places[] = {{0.25, 0.5, 0}, {4e6, 100, -7e5}};
    for (int i = 0; i < 2; i++) {
        glint_scene *scene = new_scene();
        add_instance(scene, add_mesh(scene, square_mesh(0)), moved_and_scaled(v3(0, 0, 0), v3(1e8, 1e8, 1)));
        add_box(scene, 0, places[i], v3(2, 2, 2));
        assert_ok(scene_finish(scene, &test_report));
        assert_vector_near(scene->origin, i ? places[i] : v3(0, 0, 0), i ? 8 : 0);
        glint_scene_destroy(scene);
    }
}

TEST(placed_geometry_past_the_limits_is_refused)
{
    glint_scene *scene = new_scene();
    add_box(scene, 0, v3(1e12, 0, 0), v3(1e6, 1, 1));
    assert_refused(scene_finish(scene, &test_report), "farther from the origin");
    glint_scene_destroy(scene);

    scene = new_scene();
    scene->materials.items[0].emission[0] = 1;
    affine boxes[100];
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        boxes[i] = AFFINE_IDENTITY;
    uint32_t mesh = add_mesh(scene, boxes_mesh(0, boxes, COUNT_OF(boxes)));
    for (int i = 0; i < 14000; i++)
        add_instance(scene, mesh, AFFINE_IDENTITY);
    assert_refused(scene_finish(scene, &test_report), "16800000 lights and emissive triangles");
    glint_scene_destroy(scene);
}

static void add_file(glint_scene *scene, const char *name, const char *path)
{
    file_bytes bytes;
    assert_ok(file_read(path, &test_report, &bytes));
    scene_image image = {.name = strdup(name), .encoded = bytes.data, .encoded_size = bytes.size};
    assert_ok(scene_add_image(scene, image, &test_report));
}

TEST(a_broken_image_gets_a_note_and_an_unused_one_is_not_read)
{
    const char *good = test_scratch_path("good.png"), *bad = test_write_text("bad.png", "not a picture");
    glint_image red = {1, 1, (float[]){1, 0, 0}};
    assert_ok(glint_image_write(&red, (glint_look){0, GLINT_TONE_NONE}, good, &test_report));
    glint_scene *scene = new_scene();
    add_file(scene, "spare", bad);
    add_file(scene, "torn", bad);
    add_file(scene, "red", good);
    scene_material material = scene_default_material();
    material.textures[SCENE_SLOT_BASE_COLOR].image = 0;
    add_material(scene, material);
    material.textures[SCENE_SLOT_BASE_COLOR].image = 1;
    material.textures[SCENE_SLOT_ROUGHNESS].image = 2;
    add_box(scene, add_material(scene, material), v3(0, 0, 0), v3(1, 1, 1));
    assert_ok(scene_finish(scene, &test_report));

    assert_contains(test_notes, "image \"torn\" is left out");
    assert_null(strstr(test_notes, "spare"));
    assert_int_equal(scene->images.count, 1);
    assert_memory_equal(scene->images.items[0].rgba, ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_false(scene_material_has(&scene->materials.items[2], SCENE_SLOT_BASE_COLOR));
    assert_int_equal(scene->materials.items[2].textures[SCENE_SLOT_ROUGHNESS].image, 0);
    glint_scene_destroy(scene);
}

TEST(an_environment_ends_up_finite_and_not_negative)
{
    glint_scene *scene = new_scene();
    const float rgb[] = {-0.01f, NAN, INFINITY, -INFINITY, 0.5f, 1e6f}, mended[] = {0, 0, 65504, 0, 0.5f, 1e6f};
    scene->environment.radiance = (glint_image){2, 1, COPY_OF(rgb)};
    assert_ok(scene_finish(scene, &test_report));
    for (size_t i = 0; i < COUNT_OF(rgb); i++)
        assert_near(scene->environment.radiance.rgb[i], mended[i], 0);
    assert_contains(test_notes, "3 values are not finite");
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unseen_things_are_dropped),
        cmocka_unit_test(a_plane_scaled_to_no_thickness_stays),
        cmocka_unit_test(normals_become_unit_or_zero_and_unused_vertices_have_no_extent),
        cmocka_unit_test(the_origin_lies_amid_the_detail),
        cmocka_unit_test(placed_geometry_past_the_limits_is_refused),
        cmocka_unit_test(a_broken_image_gets_a_note_and_an_unused_one_is_not_read),
        cmocka_unit_test(an_environment_ends_up_finite_and_not_negative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
