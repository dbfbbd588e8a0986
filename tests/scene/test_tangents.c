/* Generated tangents, against glTF's convention and against a MikkTSpace exporter's. */
#include "import/import.h"
#include "parts.h"

#include <stdlib.h>

static glint_scene *scene_with_normal_map(scene_mesh mesh)
{
    glint_scene *scene = new_scene();
    scene->materials.items[0].textures[SCENE_SLOT_NORMAL].image =
        add_pixels(scene, 1, 1, (uint8_t[]){128, 128, 255, 255});
    add_instance(scene, add_mesh(scene, mesh), AFFINE_IDENTITY);
    return scene;
}

static const float *tangent_at(const scene_mesh *mesh, size_t corner)
{
    return mesh->tangents + 4 * (size_t)mesh->indices[corner];
}

/* Finishes and destroys the scene, whose mesh has two triangles with these tangents and handednesses. */
static void check_triangles(glint_scene *scene, const float first[4], const float second[4])
{
    assert_ok(scene_finish(scene, &test_report));
    for (size_t corner = 0; corner < 6; corner++)
        for (int k = 0; k < 4; k++)
            assert_near(tangent_at(scene->meshes.items, corner)[k], (corner < 3 ? first : second)[k], 1e-6);
    glint_scene_destroy(scene);
}

static const float rightwards[4] = {1, 0, 0, 1};

TEST(an_upright_texture_has_its_bitangent_up)
{
    check_triangles(scene_with_normal_map(square_mesh(0)), rightwards, rightwards);
}

TEST(the_texture_transform_and_uv_set_count)
{
    scene_mesh mesh = square_mesh(0);
    mesh.uvs[1] = mesh.uvs[0], mesh.uvs[0] = NULL;
    glint_scene *scene = scene_with_normal_map(mesh);
    scene_texture *texture = &scene->materials.items[0].textures[SCENE_SLOT_NORMAL];
    texture->uv_set = 1;
    texture->transform[1][1] = -1;
    const float flipped[4] = {1, 0, 0, -1};
    check_triangles(scene, flipped, flipped);
}

TEST(a_mirror_seam_is_split)
{
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        scene_mesh mesh = square_mesh(0);
        if (is_flat) free(mesh.normals), mesh.normals = NULL;
        mesh.uvs[0][6] = mesh.uvs[0][7] = 1; /* folds the texture along the diagonal */
        check_triangles(scene_with_normal_map(mesh), rightwards, (const float[]){0, 1, 0, -1});
    }
}

TEST(given_tangents_are_kept_unless_they_are_zeros)
{
    const float given[] = {0, 2, 0, -1, 0, 2, 0, -1, 0, 2, 0, -1, 0, 2, 0, -1}, zeros[16] = {0}, unit[] = {0, 1, 0, -1};
    scene_mesh mesh = square_mesh(0);
    mesh.tangents = COPY_OF(given);
    check_triangles(scene_with_normal_map(mesh), unit, unit);
    mesh = square_mesh(0);
    mesh.tangents = COPY_OF(zeros);
    check_triangles(scene_with_normal_map(mesh), rightwards, rightwards);
}

TEST(anisotropy_with_no_texture_coordinates_still_gets_a_frame)
{
    glint_scene *scene = new_scene();
    scene->materials.items[0].anisotropy = 1;
    add_box(scene, 0, v3(0, 0, 0), v3(1, 1, 1));
    assert_ok(scene_finish(scene, &test_report));
    for (size_t corner = 0; corner < 36; corner++) {
        dvec3 tangent = v3_load(tangent_at(scene->meshes.items, corner));
        assert_near(v3_length(tangent), 1, 1e-6);
        assert_near(v3_at(tangent, (int)(corner / 6 % 3)), 0, 1e-6);
    }
    glint_scene_destroy(scene);
}

TEST(they_match_an_exporters)
{
    const char *path = test_data_path("gltf/NormalTangentMirrorTest/NormalTangentMirrorTest.glb");
    glint_scene *scenes[2];
    for (int is_generated = 0; is_generated < 2; is_generated++) {
        glint_scene *scene = scenes[is_generated] = new_scene();
        assert_ok(import_file(scene, path, NULL, &test_report));
        assert_non_null(scene->meshes.items[0].tangents);
        if (is_generated) free(scene->meshes.items[0].tangents), scene->meshes.items[0].tangents = NULL;
        assert_ok(scene_finish(scene, &test_report));
    }
    size_t mirrored = 0;
    for (size_t corner = 0; corner < 3 * (size_t)scenes[0]->meshes.items[0].triangle_count; corner++) {
        const float *given = tangent_at(scenes[0]->meshes.items, corner),
                    *made = tangent_at(scenes[1]->meshes.items, corner);
        assert_vector_near(v3_load(made), v3_load(given), 0.01);
        assert_near(made[3], given[3], 0);
        mirrored += given[3] < 0;
    }
    assert_true(mirrored > 0);
    glint_scene_destroy(scenes[0]);
    glint_scene_destroy(scenes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upright_texture_has_its_bitangent_up),
        cmocka_unit_test(the_texture_transform_and_uv_set_count),
        cmocka_unit_test(a_mirror_seam_is_split),
        cmocka_unit_test(given_tangents_are_kept_unless_they_are_zeros),
        cmocka_unit_test(anisotropy_with_no_texture_coordinates_still_gets_a_frame),
        cmocka_unit_test(they_match_an_exporters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
