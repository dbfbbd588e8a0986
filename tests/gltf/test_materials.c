/* Materials, textures and variants. */
#include "gltf/sample.h"

#include <stdlib.h>
#include <webp/encode.h>

#define BASE_TEXTURE "materials/0/pbrMetallicRoughness/baseColorTexture"
#define EXTENSION "materials/0/extensions/KHR_materials_"

enum { RED, GREEN, BLUE, ALPHA };

static void start_with(const char *material)
{
    sample_start();
    sample_add_textures(6);
    sample_set("materials/0", "%s", material);
    sample_set(PRIMITIVE "/material", "0");
}

/* The first byte of the slot's image, which tells the sample's textures apart; 0 if it has none. */
static char letter_of(const scene_material *material, scene_slot slot)
{
    if (!scene_material_has(material, slot)) return 0;
    return (char)sample_scene()->images.items[material->textures[slot].image].encoded[0];
}

#define assert_texture(material, slot, letter, channel_)                \
    do {                                                                \
        assert_int_equal(letter_of(material, slot), letter);            \
        assert_int_equal((material)->textures[slot].channel, channel_); \
    } while (0)

TEST(the_default_material_is_rough_white_metal)
{
    sample_start();
    const scene_material *m = sample_read_material();
    assert_floats(((float[]){m->metallic, m->roughness, m->alpha, m->ior, m->specular}), 1, 1, 1, 1.5f, 1);
    assert_floats(m->base_color, 1, 1, 1);
    assert_false(m->double_sided || m->unlit || m->solid || scene_material_emits(m));
}

TEST(the_core_material)
{
    start_with("{'name': 'paint', 'doubleSided': true, 'alphaMode': 'MASK', 'alphaCutoff': 0.3,"
               " 'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.4], 'baseColorTexture': {'index': 0},"
               "  'metallicFactor': 0.6, 'roughnessFactor': 0.7, 'metallicRoughnessTexture': {'index': 1}},"
               " 'normalTexture': {'index': 2, 'scale': -2}, 'occlusionTexture': {'index': 3},"
               " 'emissiveFactor': [1, 0.5, 0], 'emissiveTexture': {'index': 4}}");
    sample_set(EXTENSION "emissive_strength/emissiveStrength", "8");
    const scene_material *m = sample_read_material();
    assert_string_equal(m->name, "paint");
    assert_true(m->double_sided && m->alpha_mode == SCENE_ALPHA_MASK);
    assert_floats(m->base_color, 0.1f, 0.2f, 0.3f);
    assert_floats(((float[]){m->alpha, m->alpha_cutoff, m->metallic, m->roughness, m->normal_scale}), 0.4f, 0.3f, 0.6f,
                  0.7f, -2);
    assert_floats(m->emission, 8, 4, 0);
    assert_int_equal(letter_of(m, SCENE_SLOT_BASE_COLOR), 'a');
    assert_texture(m, SCENE_SLOT_ALPHA, 'a', ALPHA);
    assert_texture(m, SCENE_SLOT_METALLIC, 'b', BLUE);
    assert_texture(m, SCENE_SLOT_ROUGHNESS, 'b', GREEN);
    assert_int_equal(letter_of(m, SCENE_SLOT_NORMAL), 'c');
    assert_int_equal(letter_of(m, SCENE_SLOT_EMISSION), 'e');
    assert_int_equal(sample_scene()->images.count, 4);

    sample_set("materials/0/alphaMode", "'BLEND'");
    assert_int_equal(sample_read_material()->alpha_mode, SCENE_ALPHA_BLEND);
    sample_set("materials/0/alphaMode", "'OPAQUE'");
    m = sample_read_material();
    assert_true(m->alpha == 1 && !scene_material_has(m, SCENE_SLOT_ALPHA));
}

TEST(glass)
{
    start_with("{}");
    sample_set(EXTENSION "transmission", "{'transmissionFactor': 0.9, 'transmissionTexture': {'index': 1}}");
    sample_set(EXTENSION "ior/ior", "1.33");
    sample_set(EXTENSION "dispersion/dispersion", "0.4");
    sample_set(EXTENSION "volume", "{'attenuationDistance': 2, 'attenuationColor': [1, 0.25, 0]}");
    const scene_material *m = sample_read_material();
    assert_floats(((float[]){m->transmission, m->ior, m->dispersion}), 0.9f, 1.33f, 0.4f);
    assert_texture(m, SCENE_SLOT_TRANSMISSION, 'b', RED);
    assert_false(m->solid);

    sample_set(EXTENSION "volume/thicknessFactor", "0.01");
    m = sample_read_material();
    assert_true(m->solid);
    assert_floats(m->absorption, 0, M_LN2);
    assert_true(isfinite(m->absorption[2]) && expf(-2 * m->absorption[2]) < 1e-6);

    sample_set(EXTENSION "volume/attenuationDistance", "null");
    sample_set(EXTENSION "ior/ior", "0");
    m = sample_read_material();
    assert_floats(m->absorption, 0, 0, 0);
    assert_near(m->ior, SCENE_INFINITE_IOR, 0);
}

TEST(specular_and_sheen)
{
    start_with("{}");
    sample_set(EXTENSION "specular", "{'specularFactor': 0.5, 'specularTexture': {'index': 0},"
                                     " 'specularColorFactor': [10, 1, 0], 'specularColorTexture': {'index': 1}}");
    sample_set(EXTENSION "sheen", "{'sheenColorFactor': [0, 0.5, 1], 'sheenColorTexture': {'index': 2},"
                                  " 'sheenRoughnessFactor': 0.3, 'sheenRoughnessTexture': {'index': 3}}");
    const scene_material *m = sample_read_material();
    assert_floats(((float[]){m->specular, m->sheen_roughness}), 0.5f, 0.3f);
    assert_floats(m->specular_color, 10, 1, 0);
    assert_floats(m->sheen_color, 0, 0.5f, 1);
    assert_texture(m, SCENE_SLOT_SPECULAR, 'a', ALPHA);
    assert_int_equal(letter_of(m, SCENE_SLOT_SPECULAR_COLOR), 'b');
    assert_int_equal(letter_of(m, SCENE_SLOT_SHEEN_COLOR), 'c');
    assert_texture(m, SCENE_SLOT_SHEEN_ROUGHNESS, 'd', ALPHA);
}

TEST(clearcoat_iridescence_and_anisotropy)
{
    start_with("{}");
    sample_set(EXTENSION "clearcoat", "{'clearcoatFactor': 0.8, 'clearcoatTexture': {'index': 0},"
                                      " 'clearcoatRoughnessFactor': 0.2, 'clearcoatRoughnessTexture': {'index': 1},"
                                      " 'clearcoatNormalTexture': {'index': 2, 'scale': 3}}");
    sample_set(EXTENSION "iridescence", "{'iridescenceFactor': 0.7, 'iridescenceTexture': {'index': 3},"
                                        " 'iridescenceIor': 1.8, 'iridescenceThicknessMaximum': 900,"
                                        " 'iridescenceThicknessTexture': {'index': 4}}");
    sample_set(EXTENSION "anisotropy",
               "{'anisotropyStrength': 0.6, 'anisotropyRotation': 1.5, 'anisotropyTexture': {'index': 5}}");
    const scene_material *m = sample_read_material();
    assert_floats(((float[]){m->clearcoat, m->clearcoat_roughness, m->clearcoat_normal_scale}), 0.8f, 0.2f, 3);
    assert_floats(((float[]){m->iridescence, m->iridescence_ior, m->anisotropy, m->anisotropy_rotation}), 0.7f, 1.8f,
                  0.6f, 1.5f);
    assert_floats(m->iridescence_thickness, 100, 900);
    assert_texture(m, SCENE_SLOT_CLEARCOAT, 'a', RED);
    assert_texture(m, SCENE_SLOT_CLEARCOAT_ROUGHNESS, 'b', GREEN);
    assert_int_equal(letter_of(m, SCENE_SLOT_CLEARCOAT_NORMAL), 'c');
    assert_texture(m, SCENE_SLOT_IRIDESCENCE, 'd', RED);
    assert_texture(m, SCENE_SLOT_IRIDESCENCE_THICKNESS, 'e', GREEN);
    assert_int_equal(letter_of(m, SCENE_SLOT_ANISOTROPY), 'f');
}

TEST(specular_glossiness_replaces_its_fallback)
{
    start_with("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 5}}}");
    sample_set(EXTENSION "pbrSpecularGlossiness",
               "{'diffuseFactor': [0.5, 0.4, 0.3, 1], 'diffuseTexture': {'index': 0}, 'glossinessFactor': 0.75,"
               " 'specularFactor': [0.9, 0.6, 0.1], 'specularGlossinessTexture': {'index': 1}}");
    const scene_material *m = sample_read_material();
    assert_floats(m->base_color, 0.5f, 0.4f, 0.3f);
    assert_floats(((float[]){m->metallic, m->roughness}), 0, 0.25f);
    double head_on = m->specular * pow((m->ior - 1) / (m->ior + 1), 2);
    assert_near(head_on * m->specular_color[1], 0.6, 0.003);
    assert_true(m->glossiness_texture);
    assert_int_equal(letter_of(m, SCENE_SLOT_BASE_COLOR), 'a');
    assert_int_equal(letter_of(m, SCENE_SLOT_SPECULAR_COLOR), 'b');
    assert_texture(m, SCENE_SLOT_ROUGHNESS, 'b', ALPHA);
    assert_int_equal(sample_scene()->images.count, 2);
}

TEST(only_images_that_show_are_added)
{
    start_with("{'emissiveTexture': {'index': 0}}");
    sample_set(EXTENSION "clearcoat/clearcoatNormalTexture/index", "1");
    sample_set("materials/1/normalTexture/index", "2");
    assert_int_equal(sample_read()->images.count, 0);

    start_with("{'normalTexture': {'index': 1}, 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    sample_set(EXTENSION "unlit", "{}");
    assert_true(sample_read_material()->unlit);
    assert_int_equal(sample_scene()->images.count, 1);
}

static const scene_texture *read_base_texture(void)
{
    return &sample_read_material()->textures[SCENE_SLOT_BASE_COLOR];
}

TEST(samplers)
{
    start_with("{}");
    sample_set(BASE_TEXTURE "/index", "0");
    const scene_texture *texture = read_base_texture();
    assert_true(!texture->nearest && texture->wrap[0] == SCENE_WRAP_REPEAT && texture->wrap[1] == SCENE_WRAP_REPEAT);
    sample_set("textures/0/sampler", "0");
    sample_set("samplers/0", "{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33648}");
    texture = read_base_texture();
    assert_true(texture->nearest && texture->wrap[0] == SCENE_WRAP_CLAMP && texture->wrap[1] == SCENE_WRAP_MIRROR);
    sample_set("samplers/0/wrapT", "7");
    assert_refused("samplers[0].wrapT: is not a wrapping mode");
}

TEST(a_texture_transform_scales_then_turns_then_moves)
{
    start_with("{}");
    sample_set(BASE_TEXTURE, "{'index': 0, 'extensions': {'KHR_texture_transform':"
                             " {'offset': [0.5, 0.25], 'rotation': 1.5707963268, 'scale': [2, 3], 'texCoord': 1}}}");
    const scene_texture *texture = read_base_texture();
    assert_floats(texture->transform[0], 0, 3, 0.5f);
    assert_floats(texture->transform[1], -2, 0, 0.25f);
    assert_int_equal(texture->uv_set, 1);
}

TEST(any_two_uv_sets_can_be_used)
{
    for (int base = 0; base < 4; base++) {
        for (int normal = 0; normal < 4; normal++) {
            start_with("{}");
            for (int set = 0; set < 4; set++) {
                char path[64];
                snprintf(path, sizeof path, ATTRIBUTES "/TEXCOORD_%d", set);
                sample_add_accessor(path, 2, FLOATS(set, 0, 0, 0, 0, 0));
            }
            sample_set(BASE_TEXTURE, "{'index': 0, 'texCoord': %d}", base);
            sample_set("materials/0/normalTexture", "{'index': 1, 'texCoord': %d}", normal);
            const scene_texture *textures = sample_read_material()->textures;
            float *const *uvs = sample_scene()->meshes.items[0].uvs;
            assert_floats(uvs[textures[SCENE_SLOT_BASE_COLOR].uv_set], base);
            assert_floats(uvs[textures[SCENE_SLOT_NORMAL].uv_set], normal);
        }
    }
    sample_set("materials/0/normalTexture/texCoord", "2");
    sample_set("materials/0/pbrMetallicRoughness/metallicRoughnessTexture/index", "2");
    assert_false(scene_material_has(sample_read_material(), SCENE_SLOT_NORMAL));
    assert_contains(test_notes, "more than two UV sets");
}

static char read_base_letter(void)
{
    return letter_of(sample_read_material(), SCENE_SLOT_BASE_COLOR);
}

TEST(images_from_every_source)
{
    start_with("{}");
    sample_set(BASE_TEXTURE "/index", "0");
    sample_set("images/0", "{'uri': 'data:image/png;base64,eg=='}");
    assert_int_equal(read_base_letter(), 'z');
    test_write_text("my picture.png", "y");
    sample_set("images/0", "{'uri': 'my%%20picture.png'}");
    assert_int_equal(read_base_letter(), 'y');
    sample_set("images/0", "{'uri': 'lost%%20picture.png'}");
    assert_int_equal(read_base_letter(), 0);
    assert_contains(test_notes, "lost picture.png");
    sample_set("images/0", "{'uri': 'http://model.invalid/a.png'}");
    assert_refused("images[0].uri: \"http://model.invalid/a.png\" is on a network");
    sample_set("textures/0/extensions/EXT_texture_webp/source", "3");
    assert_int_equal(read_base_letter(), 'd');
    sample_set("textures/0", "{'extensions': {'KHR_texture_basisu': {'source': 1}}}");
    assert_int_equal(read_base_letter(), 0);
    assert_contains(test_notes, "no image in a supported format");
}

TEST(a_webp_texture_needs_no_fallback)
{
    const uint8_t pixels[] = {10, 20, 30, 255, 40, 50, 60, 128};
    uint8_t *encoded;
    size_t size = WebPEncodeLosslessRGBA(pixels, 2, 1, sizeof pixels, &encoded);
    start_with("{}");
    sample_set("extensionsRequired", "['EXT_texture_webp']");
    sample_set(BASE_TEXTURE "/index", "0");
    sample_set("textures/0", "{'extensions': {'EXT_texture_webp': {'source': 1}}}");
    sample_set("images/1", "{'mimeType': 'image/webp', 'bufferView': %d}", sample_add_view(encoded, size));
    WebPFree(encoded);
    assert_ok(scene_finish(sample_read(), &test_report));
    assert_int_equal(sample_scene()->images.count, 1);
    assert_memory_equal(sample_scene()->images.items[0].rgba, pixels, sizeof pixels);
}

TEST(variants_choose_materials)
{
    start_with("{'name': 'plain'}");
    sample_set("materials/1/name", "'warm'");
    sample_set("extensions/KHR_materials_variants/variants", "[{'name': 'red'}, {'name': 'blue'}, {'name': 'gold'}]");
    sample_set(PRIMITIVE "/extensions/KHR_materials_variants/mappings", "[{'material': 1, 'variants': [0, 2]}]");
    const char *const choices[][2] = {{NULL, "plain"}, {"red", "warm"}, {"blue", "plain"}, {"gold", "warm"}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const glint_scene *scene = sample_read_variant(choices[i][0]);
        assert_int_equal(scene->variants.count, 3);
        assert_string_equal(scene->variants.items[1], "blue");
        assert_int_equal(scene->materials.count, 1);
        assert_string_equal(scene->materials.items[0].name, choices[i][1]);
    }
}

TEST(a_second_file_appends_to_the_scene)
{
    start_with("{'normalTexture': {'index': 2}}");
    glint_scene *scene = sample_read();
    sample_set("materials/0/normalTexture/index", "3");
    import_source source = {"second.glb", sample_glb(), NULL};
    assert_ok(import_gltf(scene, &source, &test_report));
    free(source.bytes.data);
    assert_int_equal(scene->instances.items[1].mesh, 1);
    assert_int_equal(scene->meshes.items[1].material, 1);
    assert_int_equal(letter_of(&scene->materials.items[1], SCENE_SLOT_NORMAL), 'd');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_material_is_rough_white_metal),
        cmocka_unit_test(the_core_material),
        cmocka_unit_test(glass),
        cmocka_unit_test(specular_and_sheen),
        cmocka_unit_test(clearcoat_iridescence_and_anisotropy),
        cmocka_unit_test(specular_glossiness_replaces_its_fallback),
        cmocka_unit_test(only_images_that_show_are_added),
        cmocka_unit_test(samplers),
        cmocka_unit_test(a_texture_transform_scales_then_turns_then_moves),
        cmocka_unit_test(any_two_uv_sets_can_be_used),
        cmocka_unit_test(images_from_every_source),
        cmocka_unit_test(a_webp_texture_needs_no_fallback),
        cmocka_unit_test(variants_choose_materials),
        cmocka_unit_test(a_second_file_appends_to_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
