#include "files.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
#define BLENDER "# Blender 4.1.0 MTL File: 'None'\n"

static const char *write_model(const char *title, const char *statements)
{
    test_write_text("a.mtl", "%snewmtl unused\nKd oops\nnewmtl m\n%s\nnewmtl after\nKe 9 9 9\n", title, statements);
    return test_write_text("a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE);
}

static const scene_material *material_from(const char *title, const char *statements)
{
    return read_file(write_model(title, statements))->materials.items;
}

static const scene_material *material_of(const char *statements)
{
    return material_from("", statements);
}

static double head_on_reflectance(const scene_material *material)
{
    return material->specular * material->specular_color[0] * pow((material->ior - 1) / (material->ior + 1), 2);
}

TEST(blinn_phong_keeps_its_reflectances_and_exponent)
{
    const scene_material *material = material_of("Kd 0.4 0.2 0.1\nKs 0.2 0.2 0.2 # shiny\nNs 100\nNi 1\nillum 2");
    assert_near(head_on_reflectance(material), 0.2, 1e-6);
    assert_vector(v3_scale(v3_load(material->base_color), 1 - 0.2), 0.4, 0.2, 0.1);
    assert_near(2 / pow(material->roughness, 4) - 2, 100, 1e-3);
    assert_floats(material->emission, 0, 0, 0);

    material = material_of("Kd 0.8\nKs 1 1 1");
    assert_floats(material->base_color, 0.8, 0.8, 0.8);
    assert_near(head_on_reflectance(material), 0.08, 1e-6);
    assert_true(material_of("Kd 0.5 0.5 0.5\nKs 0 0 0")->specular == 0);
    assert_true(material_of("Kd 0.5 0.5 0.5\nKs 0.3 0.3 0.3\nillum 1")->specular == 0);
    assert_floats(material_of("Ke 17 12 4")->emission, 17, 12, 4);
}

TEST(mirrors_are_metal)
{
    const char *const mirrors[] = {"Kd 0.01 0.01 0.01\nKs 0.9 0.9 0.9\nNs 10\nillum 5", "Ks 0.9 0.9 0.9\nNs 1000"};
    for (size_t i = 0; i < COUNT_OF(mirrors); i++) {
        const scene_material *material = material_of(mirrors[i]);
        assert_true(material->metallic == 1 && material->roughness == 0);
        assert_floats(material->base_color, 0.9, 0.9, 0.9);
    }
}

TEST(glass_is_told_from_exporters_defaults)
{
    const char *const glasses[] = {"Tf 0.9 0.9 0.9\nNi 1.33\nillum 7\nd 0.2", "Tf 0.1 0.1 0.1\nNi 1.33\nillum 6",
                                   "Tf 0.9 0.9 0.9\nNi 1.33\nNs 200"};
    for (size_t i = 0; i < COUNT_OF(glasses); i++) {
        const scene_material *glass = material_of(glasses[i]);
        assert_true(glass->transmission == 1 && glass->solid && glass->ior == 1.33f && glass->alpha == 1);
        assert_floats(glass->base_color, 0.9, 0.9, 0.9);
    }
    assert_true(material_of("Kd 0.5 0.5 0.5\nTf 1 1 1\nNi 1.5\nd 1\nTr 0\nillum 2")->transmission == 0);
    assert_true(material_of("illum 4\nKd 0 0 0\nTf 1 1 1\nNi 1")->transmission == 0);
    const scene_material *window = material_of("Kd 1 1 1\nd 0.25\nillum 4");
    assert_true(window->transmission == 0.75f && !window->solid && window->alpha == 1);
}

TEST(d_beats_tr_which_is_its_opposite)
{
    assert_true(material_of("Tr 0.25")->alpha == 0.75f);
    assert_true(material_of("d 0.5\nTr 0.25")->alpha == 0.5f);
    assert_int_equal(material_of("Tr 0.25\nd -halo 0.5")->alpha_mode, SCENE_ALPHA_BLEND);
    assert_int_equal(material_of("d 1\nTr 1")->alpha_mode, SCENE_ALPHA_OPAQUE);
    material_of("d 0");
    assert_contains(test_notes, "\"m\" is invisible");
}

TEST(physical_keys_are_taken_as_they_are)
{
    const scene_material *material =
        material_of("Kd .1 .2 .3\nKs .5 .5 .5\nNs 9\nPr .25\nPm .5\nPs .75\nPc 1\nPcr .125\naniso .5\nanisor .25");
    assert_floats(material->base_color, 0.1, 0.2, 0.3);
    assert_near(head_on_reflectance(material), 0.04, 1e-6);
    assert_vector(v3(material->roughness, material->metallic, material->sheen_color[2]), 0.25, 0.5, 0.75);
    assert_vector(v3(material->clearcoat, material->clearcoat_roughness, material->anisotropy), 1, 0.125, 0.5);
    assert_near(material->anisotropy_rotation, M_PI / 2, 1e-6);
}

TEST(blender_s_materials_come_back_as_they_were)
{
    const scene_material *material = material_from(BLENDER, "Ns 250\nKa 1 1 1\nKd .8 .1 .1\nKs .5 .5 .5\nillum 2");
    assert_vector(v3(material->roughness, material->metallic, head_on_reflectance(material)), 0.5, 0, 0.04);
    assert_floats(material->base_color, 0.8, 0.1, 0.1);
    assert_true(material_from(BLENDER, "Ka .75 .75 .75\nKd .8 .1 .1\nillum 3")->metallic == 0.75f);
    assert_true(material_from(BLENDER, "Kd .8 .1 .1\nNi 1.45\nillum 7")->transmission == 1);
}

TEST(maps_take_options_and_names_with_spaces)
{
    write_picture("1 old wood.tga", 1, 1, (uint8_t[]){9, 9, 9, 255});
    const scene_material *material =
        material_of("Kd 0 0 0\nmap_Kd -blendu on -s 2 4 1 -o 0.5 0.25 0 -mm 0 1 -clamp on .\\1 Old Wood.TGA \r\n"
                    "map_Pm -imfchan b \"1 old wood.tga\"\nnorm 1 old wood.tga -bm 0.5");
    const scene_texture *color = &material->textures[SCENE_SLOT_BASE_COLOR];
    assert_true(color->image == 0 && color->wrap[1] == SCENE_WRAP_CLAMP && last_scene()->images.count == 1);
    assert_floats(color->transform[0], 2, 0, 0.5);
    assert_floats(color->transform[1], 0, 4, -3.25); /* the file's v = 0 goes to 0.25 above the picture's bottom */
    assert_floats(material->base_color, 1, 1, 1);
    assert_true(material->metallic == 1 && material->textures[SCENE_SLOT_METALLIC].channel == 2);
    assert_true(material->normal_scale == 0.5f && material->textures[SCENE_SLOT_NORMAL].image == 0);
}

TEST(an_alpha_map_is_read_where_its_picture_varies)
{
    write_picture("grey.tga", 1, 1, (uint8_t[]){9, 9, 9, 255});
    write_picture("cutout.tga", 1, 1, (uint8_t[]){255, 255, 255, 9});
    assert_int_equal(material_of("map_d grey.tga")->textures[SCENE_SLOT_ALPHA].channel, 0);
    assert_int_equal(material_of("map_d cutout.tga")->textures[SCENE_SLOT_ALPHA].channel, 3);
    assert_int_equal(material_of("map_d grey.tga\nmap_Kd grey.tga")->textures[SCENE_SLOT_ALPHA].channel, 3);
}

TEST(a_bump_map_of_heights_becomes_normals_that_lean_downhill)
{
    write_picture("normals.tga", 1, 1, (uint8_t[]){128, 128, 255, 255});
    assert_int_equal(material_of("map_Bump normals.tga")->textures[SCENE_SLOT_NORMAL].image, 0);
    static uint8_t slope[64][64][4]; /* rises to the right and to the bottom */
    for (int i = 0; i < 64 * 64; i++)
        memset(slope[i / 64][i % 64], i / 64 + i % 64 + 100 * (i / 64 + i % 64 > 64), 4);
    write_picture("heights.tga", 64, 64, slope[0][0]);
    uint32_t image = material_of("bump heights.tga")->textures[SCENE_SLOT_NORMAL].image;
    const uint8_t *normal = last_scene()->images.items[image].rgba + 4 * (32 * 64 + 32);
    assert_true(normal[0] < 124 && normal[1] > 131 && normal[2] > 250);
}

TEST(missing_files_are_noted_and_the_model_stays_visible)
{
    assert_floats(material_of("Kd 0 0 0\nmap_Kd gone.png\nmap_Ks gone.png")->base_color, 0.8, 0.8, 0.8);
    assert_contains(test_notes, "\"gone.png\" is missing");
    assert_string_equal(strchr(test_notes, '\n'), "\n");
    read_only_mesh(test_write_text("b.obj", "mtllib gone.mtl\nusemtl m\n" TRIANGLE));
    assert_contains(test_notes, "\"gone.mtl\" is missing");
    assert_string_equal(strchr(test_notes, '\n'), "\n");
}

TEST(libraries_are_found_however_they_are_named)
{
    test_write_text("my paints.mtl", "\xef\xbb\xbfnewmtl Paint #2 \r\n\tKD 0,25 0,5 1\r\n");
    test_write_text("renamed.mtl", "newmtl Paint #2\nKd 0.25 0.5 1");
    test_write_text("other.mtl", "newmtl other\n");
    const char *const names[][2] = {
        {"b.obj", "my paints.mtl"}, {"b.obj", "other.mtl .\\My Paints.MTL"}, {"renamed.obj", "old name.mtl"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = test_write_text(names[i][0], "usemtl Paint #2\n" TRIANGLE "mtllib %s\r\n", names[i][1]);
        assert_floats(read_file(path)->materials.items->base_color, 0.25, 0.5, 1);
    }
}

TEST(a_bad_value_names_its_file_and_line)
{
    assert_file_refused(write_model("", "Ns 10\nKd 1 red 0"), "a.mtl: line 5: \"red\" is not a number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blinn_phong_keeps_its_reflectances_and_exponent),
        cmocka_unit_test(mirrors_are_metal),
        cmocka_unit_test(glass_is_told_from_exporters_defaults),
        cmocka_unit_test(d_beats_tr_which_is_its_opposite),
        cmocka_unit_test(physical_keys_are_taken_as_they_are),
        cmocka_unit_test(blender_s_materials_come_back_as_they_were),
        cmocka_unit_test(maps_take_options_and_names_with_spaces),
        cmocka_unit_test(an_alpha_map_is_read_where_its_picture_varies),
        cmocka_unit_test(a_bump_map_of_heights_becomes_normals_that_lean_downhill),
        cmocka_unit_test(missing_files_are_noted_and_the_model_stays_visible),
        cmocka_unit_test(libraries_are_found_however_they_are_named),
        cmocka_unit_test(a_bad_value_names_its_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
