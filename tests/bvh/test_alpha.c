#include "inspect.h"
#include "scenes.h"
#include "support/test.h"

#include <stdlib.h>

enum { SIDE = 24, TRIANGLES = 2 * SIDE * SIDE, WIDTH = 50, HEIGHT = 37, DROPPED = 0x100 };

/* Its green channel is a disc, off centre and cut by one edge. */
static void add_disc_image(glint_scene *scene)
{
    scene_image image = {.width = WIDTH, .height = HEIGHT, .rgba = calloc((size_t)WIDTH * HEIGHT, 4)};
    if (!image.rgba) test_stop("out of memory");
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            image.rgba[4 * (y * WIDTH + x) + 1] = hypot(x - 12, y - 15) < 19 ? 255 : 0;
    assert_ok(scene_add_image(scene, image, &test_report));
}

static int wrapped(int texel, int size, scene_wrap wrap)
{
    if (wrap == SCENE_WRAP_CLAMP) return (int)clamp(texel, 0, size - 1);
    int place = (texel % (2 * size) + 2 * size) % (2 * size);
    return place < size ? place : wrap == SCENE_WRAP_MIRROR ? 2 * size - 1 - place : place - size;
}

static double filtered(const glint_scene *scene, const scene_texture *texture, dvec3 uv1)
{
    double x = v3_dot(v3_load(texture->transform[0]), uv1) * WIDTH - 0.5;
    double y = v3_dot(v3_load(texture->transform[1]), uv1) * HEIGHT - 0.5, sum = 0;
    if (texture->nearest) x = floor(x + 0.5), y = floor(y + 0.5);
    for (int row = (int)floor(y); row <= floor(y) + 1; row++)
        for (int column = (int)floor(x); column <= floor(x) + 1; column++) {
            int texel = wrapped(row, HEIGHT, texture->wrap[1]) * WIDTH + wrapped(column, WIDTH, texture->wrap[0]);
            sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) * scene->images.items[0].rgba[4 * texel + 1] / 255;
        }
    return sum;
}

static bool is_cut_somewhere(const glint_scene *scene, uint32_t triangle, bool cut)
{
    const scene_mesh *mesh = &scene->meshes.items[0];
    const scene_material *material = &scene->materials.items[0];
    for (int i = 0; i <= 12; i++)
        for (int j = 0; i + j <= 12; j++) {
            const double weights[3] = {i / 12.0, j / 12.0, (12 - i - j) / 12.0};
            dvec3 uv1 = {0};
            double alpha = 0;
            for (int k = 0; k < 3; k++) {
                uint32_t v = mesh->indices[3 * triangle + k];
                uv1 = v3_add_scaled(uv1, v3(mesh->uvs[0][2 * v], mesh->uvs[0][2 * v + 1], 1), weights[k]);
                alpha += weights[k] * (mesh->colors ? mesh->colors[4 * v + 3] : 1);
            }
            alpha *= material->alpha * filtered(scene, &material->textures[SCENE_SLOT_ALPHA], uv1);
            if ((alpha < material->alpha_cutoff) == cut) return true;
        }
    return false;
}

static glint_scene *masked_terrain(uint64_t seed)
{
    glint_scene *scene = new_scene();
    add_disc_image(scene);
    scene_material *material = &scene->materials.items[0];
    material->alpha_mode = SCENE_ALPHA_MASK;
    material->alpha = seed % 4 ? 1 : 0.8f;
    material->textures[SCENE_SLOT_ALPHA] = (scene_texture){.channel = 1,
                                                           .wrap = {seed % 3, seed / 3 % 3},
                                                           .nearest = seed % 5 == 0,
                                                           .transform = {{1.7f, 0.4f, -0.6f}, {-0.3f, 1.9f, -0.4f}}};
    bool has_colors = seed % 2;
    scene_mesh mesh = terrain(&seed, SIDE, 0);
    if (has_colors) mesh.colors = calloc(mesh.vertex_count, 4 * sizeof(float));
    for (uint32_t v = 0; mesh.colors && v < mesh.vertex_count; v++)
        mesh.colors[4 * v + 3] = 1 - 0.6f * mesh.positions[3 * v];
    add_placed_mesh(scene, mesh, AFFINE_IDENTITY);
    return scene;
}

/* Writes each triangle's flags, or DROPPED. */
static void read_flags(const bvh *tree, uint32_t flags[TRIANGLES])
{
    for (int t = 0; t < TRIANGLES; t++)
        flags[t] = DROPPED;
    for (const tree_detail *d = tree->details; d < tree->details + tree->count; d++)
        if (d->vertices[0] != d->vertices[1]) flags[d->triangles[0]] = flags[d->triangles[1]] = d->flags;
}

TEST(masks_are_classified_safely_and_usefully)
{
    for (uint64_t seed = 0; seed < 18; seed++) {
        glint_scene *scene = masked_terrain(seed);
        bvh tree;
        assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
        check_structure(scene, &tree);
        uint32_t flags[TRIANGLES], opaque = 0, dropped = 0;
        read_flags(&tree, flags);
        for (uint32_t t = 0; t < TRIANGLES; t++) {
            if (flags[t] != DETAIL_MASKED) assert_false(is_cut_somewhere(scene, t, flags[t] != DROPPED));
            opaque += flags[t] == 0, dropped += flags[t] == DROPPED;
        }
        assert_true(opaque > TRIANGLES / 20 && dropped > TRIANGLES / 20 && opaque + dropped > TRIANGLES / 2);
        bvh_destroy(&tree);

        assert_ok(bvh_build(scene, (bvh_desc){.all_opaque = true}, &test_report, &tree));
        assert_int_equal(check_structure(scene, &tree).triangles, TRIANGLES);
        assert_int_equal(tree.flags, 0);
        bvh_destroy(&tree);
        glint_scene_destroy(scene);
    }
}

TEST(triangles_and_spheres_carry_their_materials_flags)
{
    static const struct {
        scene_alpha_mode mode;
        float alpha, transmission;
        bool has_texture;
        uint32_t flags;
    } cases[] = {
        {SCENE_ALPHA_OPAQUE, 0, 0, true, 0},
        {SCENE_ALPHA_OPAQUE, 1, 0.5f, false, DETAIL_SEE_THROUGH},
        {SCENE_ALPHA_BLEND, 0.3f, 0, true, DETAIL_SEE_THROUGH},
        {SCENE_ALPHA_MASK, 0.5f, 0, false, 0},
        {SCENE_ALPHA_MASK, 0.49f, 0, false, DROPPED},
        {SCENE_ALPHA_MASK, 1, 1, true, DETAIL_MASKED | DETAIL_SEE_THROUGH},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t seed = 1;
        glint_scene *scene = new_scene();
        add_disc_image(scene);
        scene_material *material = &scene->materials.items[0];
        material->alpha_mode = cases[i].mode, material->alpha = cases[i].alpha;
        material->transmission = cases[i].transmission;
        material->textures[SCENE_SLOT_ALPHA].image = cases[i].has_texture ? 0 : SCENE_NONE;
        material->textures[SCENE_SLOT_ALPHA].channel = 1;
        add_placed_mesh(scene, terrain(&seed, 1, 0), AFFINE_IDENTITY);
        assert_ok(scene_add_sphere(scene, (scene_sphere){.radius = 1}, &test_report));
        bvh tree;
        assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
        assert_int_equal(tree.count, cases[i].flags == DROPPED ? 2 : 3);
        for (uint32_t k = 1; cases[i].flags != DROPPED && k < tree.count; k++)
            assert_int_equal(tree.details[k].flags, cases[i].flags | (tree.details[k].object ? DETAIL_SPHERE : 0));
        bvh_destroy(&tree);
        glint_scene_destroy(scene);
    }
}

TEST(see_through_triangles_are_never_split)
{
    uint64_t seed = 2;
    glint_scene *scene = new_scene();
    scene->materials.items[0].transmission = 1;
    add_placed_mesh(scene, sticks(&seed, 500), AFFINE_IDENTITY);
    bvh tree;
    assert_ok(bvh_build(scene, (bvh_desc){0}, &test_report, &tree));
    assert_int_equal(check_structure(scene, &tree).kinds[KIND_SHEER_PAIR], 500);
    bvh_destroy(&tree);
    glint_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_are_classified_safely_and_usefully),
        cmocka_unit_test(triangles_and_spheres_carry_their_materials_flags),
        cmocka_unit_test(see_through_triangles_are_never_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
