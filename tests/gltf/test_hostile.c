/* Inconsistent and hostile files. */
#include "gltf/draco_encoder.h"
#include "gltf/keyframes.h"

#include <stdlib.h>

TEST(each_fault_is_named_with_its_place)
{
    const char *const cases[][3] = {
        {"asset/version", "'1.0'", "asset.version: glTF 1.0 is not supported"},
        {"asset/minVersion", "'2.1'", "asset.minVersion: glTF 2.1 is not supported"},
        {"asset", "{}", "asset.version: is missing"},
        {"extensionsRequired", "['KHR_texture_basisu']", "the extension KHR_texture_basisu is not supported"},
        {"extensionsRequired", "['\\u001b[2J']", "the extension ?[2J is"},
        {"extensionsUsed", "[1]", "extensionsUsed: item 0 must be a string"},
        {"nodes", "{}", "nodes: must be an array"},
        {"nodes/1", "5", "nodes: item 1 must be an object"},
        {"scene", "1", "scene: index 1 is out of range: \"scenes\" has 1"},
        {"scenes/0/nodes", "[-1]", "scenes[0].nodes: index -1 is out of range"},
        {"nodes/0/mesh", "4294967296", "nodes[0].mesh: index 4294967296 is out of range"},
        {"nodes/0/mesh", "0.5", "nodes[0].mesh: an index into \"meshes\" must be a whole number"},
        {"nodes/0/camera", "0", "nodes[0].camera: index 0 is out of range"},
        {"nodes/0/skin", "0", "nodes[0].skin: index 0 is out of range"},
        {"nodes/0/children", "[0]", "nodes[0]: is its own ancestor: the nodes form a cycle"},
        {"nodes", "[{}, {}, {'children': [3]}, {'children': [2, 1]}]", "nodes[3]: is its own ancestor"},
        {"nodes", "[{'children': [1]}, {'children': [2]}, {'children': [1]}]", "nodes[2].children: node 1 is already"},
        {"nodes/0/scale", "[1, 1]", "nodes[0].scale: has 2 numbers, but must have 3"},
        {"nodes/0/scale", "[1, null, 1]", "nodes[0].scale: item 1 must be a number"},
        {"nodes/0/scale", "[1, 1, 1e300]", "nodes[0].scale: item 2 must be a number that a float can hold"},
        {"nodes/0/translation", "[1e30, 0, 0]", "nodes[0]: a transform is not finite, or passes the limit"},
        {"nodes/0/name", "7", "nodes[0].name: must be a string"},
        {PRIMITIVE "/mode", "7", "meshes[0].primitives[0].mode: must be from 0 to 6"},
        {PRIMITIVE "/material", "0", "meshes[0].primitives[0].material: index 0 is out of range"},
        {ATTRIBUTES, "null", "meshes[0].primitives[0].attributes: is missing"},
        {ATTRIBUTES "/NORMAL", "1", "meshes[0].primitives[0].attributes.NORMAL: index 1 is out of range"},
        {"accessors/0/count", "6", "accessors[0]: its 6 elements end at byte 72, past the 36 of its buffer view"},
        {"accessors/0/count", "4294967299", "accessors[0].count: 4294967299 is too many"},
        {"accessors/0/count", "-3", "accessors[0].count: must be a whole number"},
        {"accessors/0/byteOffset", "4", "accessors[0]: its 3 elements end at byte 40"},
        {"accessors/0/byteOffset", "18446744073709551615.0", "accessors[0].byteOffset: must be a whole number"},
        {"accessors/0/componentType", "5124", "accessors[0].componentType: 5124 is not a component type"},
        {"accessors/0/type", "'VEC5'", "accessors[0].type: \"VEC5\" is not one of"},
        {"accessors/0/type", "'MAT3'", "POSITION: accessor 0 has the wrong type, MAT3"},
        {"accessors/0/normalized", "1", "accessors[0].normalized: must be true or false"},
        {"accessors/0", "{'componentType': 5126, 'type': 'VEC3', 'count': 3e8}", "accessors[0]: the model unpacks to"},
        {"accessors/0/count", "3e9", "meshes[0]: takes the scene over the limit of 268435456 triangles"},
        {"bufferViews/0/byteStride", "4", "bufferViews[0].byteStride: 4 does not suit elements of 12 bytes"},
        {"bufferViews/0/byteOffset", "1", "bufferViews[0]: ends at byte 37, past the 36 bytes of its buffer"},
        {"buffers/0/byteLength", "1e12", "buffers[0]: is truncated"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sample_start();
        sample_set(cases[i][0], "%s", cases[i][1]);
        assert_refused(cases[i][2]);
    }
}

static void repeat_first_item(json_t *array, size_t count)
{
    while (json_array_size(array) < count)
        json_array_append(array, json_array_get(array, 0));
}

static void start_with_a_thousand_primitives(void)
{
    sample_start();
    repeat_first_item(json_object_get(json_array_get(json_object_get(sample_root(), "meshes"), 0), "primitives"), 1000);
}

TEST(small_files_cannot_multiply_into_huge_scenes)
{
    start_with_a_thousand_primitives();
    sample_set("accessors/1", "{'componentType': 5126, 'type': 'VEC3', 'count': 20000}");
    sample_set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "1");
    assert_refused("nodes[0]: takes the scene over the limit of 16777216 instances");
    sample_set("accessors/1/count", "16000");
    assert_refused("nodes[0]: the model unpacks to more than the limit");

    start_with_a_thousand_primitives();
    sample_set("scenes", "null");
    repeat_first_item(json_object_get(sample_root(), "nodes"), 20000);
    assert_refused("takes the scene over the limit of 16777216 instances");
    sample_set("accessors/0/count", "900000");
    assert_refused("meshes[0]: takes the scene over the limit of 268435456 triangles");
}

static void start_with_every_feature(void)
{
    sample_start();
    sample_add_textures(2);
    sample_add_accessor(PRIMITIVE "/indices", 1, UINT16S(0, 1, 2, 2, 1, 0));
    sample_add_accessor(ATTRIBUTES "/NORMAL", 3, FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1));
    sample_add_accessor(ATTRIBUTES "/TEXCOORD_1", 2, UINT8S(0, 0, 1, 0, 0, 1));
    sample_add_accessor(ATTRIBUTES "/JOINTS_0", 4, UINT8S([4] = 1, [11] = 0));
    sample_add_accessor(ATTRIBUTES "/WEIGHTS_0", 4, FLOATS(1, [4] = 1, [11] = 1));
    sample_add_accessor("skins/0/inverseBindMatrices", 16, FLOATS(1, [5] = 1, [10] = 1, [31] = 1));
    sample_set("skins/0/joints", "[1, 2]");
    sample_set("accessors/7", "{'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 2,"
                              " 'indices': {'bufferView': 3, 'componentType': 5123}, 'values': {'bufferView': 0}}}");
    sample_set(PRIMITIVE "/targets", "[{'POSITION': 7, 'NORMAL': 7}]");
    sample_set(PRIMITIVE "/mode", "4");
    sample_set(PRIMITIVE "/extensions/KHR_materials_variants/mappings", "[{'material': 0, 'variants': [0]}]");
    uint8_t draco[1024];
    sample_set("meshes/1/primitives/0",
               "{'attributes': {'POSITION': 0}, 'extensions': {'KHR_draco_mesh_compression':"
               " {'bufferView': %d, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}}}",
               sample_add_view(draco, draco_encode_square(false, draco, sizeof draco)));
    sample_set("nodes", "[{'mesh': 0, 'skin': 0, 'weights': [0.5], 'children': [1, 2]},"
                        " {'camera': 0, 'rotation': [0, 1, 0, 0], 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
                        " {'mesh': 1, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0}}}}]");
    sample_set("cameras", "[{'type': 'perspective', 'perspective': {'yfov': 1}}]");
    sample_set("extensions", "{'KHR_lights_punctual': {'lights': [{'type': 'spot', 'spot': {'outerConeAngle': 1}}]},"
                             " 'KHR_materials_variants': {'variants': [{'name': 'a'}]}}");
    sample_set("images/1", "{'uri': 'data:;base64,AAAA'}");
    sample_set("materials/0", "{'alphaMode': 'MASK', 'normalTexture': {'index': 0, 'texCoord': 1},"
                              " 'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 1}, 'extensions':"
                              " {'KHR_materials_volume': {'thicknessFactor': 1, 'attenuationDistance': 1}}}");
}

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

/* Replaces a value somewhere below `parent`. */
static void mutate_json(json_t *parent, unsigned *seed)
{
    static const char *const values[] = {"0",   "1",      "2",        "3",    "5",     "7",          "-1",   "0.5",
                                         "255", "5121",   "5125",     "1e30", "1e-40", "4294967294", "null", "true",
                                         "''",  "'VEC4'", "'SCALAR'", "[]",   "[0]",   "{}",         "[{}]"};
    size_t size = json_array_size(parent) + json_object_size(parent);
    if (size == 0) return;
    size_t index = pick(seed, size);
    void *member = json_object_iter(parent);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(parent, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(parent, index);
    if ((json_is_object(child) || json_is_array(child)) && pick(seed, 10) > 0) {
        mutate_json(child, seed);
        return;
    }
    json_t *value = sample_parse(values[pick(seed, COUNT_OF(values))]);
    assert_int_equal(
        member ? json_object_iter_set_new(parent, member, value) : json_array_set_new(parent, index, value), 0);
}

static void assert_sound(const glint_scene *scene)
{
    for (size_t i = 0; i < scene->instances.count; i++)
        for (size_t place = 0; place < 3 * scene->meshes.items[scene->instances.items[i].mesh].triangle_count; place++)
            assert_true(isfinite(v3_length(world_corner(scene, i, place))));
}

TEST(a_mutated_file_gives_a_sound_scene_or_a_reason)
{
    enum { ROUNDS = 3000 };
    start_with_every_feature();
    assert_int_equal(sample_read_variant("a")->instances.count, 4);
    int accepted = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned seed = round;
        start_with_every_feature();
        for (size_t i = pick(&seed, 3); i > 0; i--)
            mutate_json(sample_root(), &seed);
        file_bytes glb = sample_glb();
        size_t reach = pick(&seed, 8) == 0 ? glb.size : sample_buffer().size;
        for (size_t i = pick(&seed, 3); i > 0; i--)
            glb.data[glb.size - 1 - pick(&seed, reach)] = (uint8_t)rand_r(&seed);
        glint_result result = sample_try(test_scratch_path("mutant.glb"), glb, "a");
        if (result == GLINT_OK) {
            assert_sound(sample_scene());
            accepted++;
        } else if (result != GLINT_ERROR_INPUT || !test_report.error[0]) {
            test_stop("round %u gave result %d: %s", round, result, test_report.error);
        }
    }
    assert_in_range(accepted, ROUNDS / 10, ROUNDS * 9 / 10);
}

TEST(a_mutated_animation_gives_sound_poses_or_a_reason)
{
    enum { ROUNDS = 1000 };
    int accepted = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned seed = round;
        start_with_every_feature();
        sample_animate(0, 0, "weights", "STEP", FLOATS(0, 1), FLOATS(0, 1));
        sample_animate(0, 1, "rotation", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 1, 0, 1, 0, 0));
        sample_animate(0, 2, "scale", "CUBICSPLINE", FLOATS(0, 1), FLOATS([12] = 1, 1, 1, [17] = 0));
        mutate_json(pick(&seed, 2) ? sample_root() : json_object_get(sample_root(), "animations"), &seed);
        file_bytes buffer = sample_buffer();
        buffer.data[buffer.size - 1 - pick(&seed, 136)] = (uint8_t)rand_r(&seed); /* among the keyframes */
        glint_scene *scene;
        glint_result result =
            glint_scene_load(sample_save(), &(glint_options){.is_animated = true}, &test_report, &scene, NULL);
        for (int step = 1; step <= 2 && result == GLINT_OK; step++) {
            result = glint_scene_pose(scene, 0.5 * step, &test_report);
            assert_sound(scene);
        }
        accepted += result == GLINT_OK;
        if (result != GLINT_OK) assert_int_equal(result, GLINT_ERROR_INPUT);
        glint_scene_destroy(scene);
    }
    assert_in_range(accepted, ROUNDS / 10, ROUNDS * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named_with_its_place),
        cmocka_unit_test(small_files_cannot_multiply_into_huge_scenes),
        cmocka_unit_test(a_mutated_file_gives_a_sound_scene_or_a_reason),
        cmocka_unit_test(a_mutated_animation_gives_sound_poses_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
