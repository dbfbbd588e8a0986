/* Scenes, transforms, instances, cameras, lights, skins and morph targets. */
#include "gltf/sample.h"
#include "setup/camera.h"

#define QUARTER_TURN_Z "[0, 0, 0.7071067811865476, 0.7071067811865476]"
#define QUARTER_TURN_Y "[0, 0.7071067811865476, 0, 0.7071067811865476]"
#define INSTANCING "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes"

TEST(transforms_compose_from_the_child_up)
{
    sample_start();
    sample_set("nodes", "[{'children': [2], 'matrix': [0,1,0,0, -1,0,0,0, 0,0,1,0, 10,20,30,1]},"
                        " {'mesh': 0, 'translation': [1, 0, 0], 'rotation': " QUARTER_TURN_Z ", 'scale': [2, 3, 4]},"
                        " {'children': [1], 'translation': [0, 0, 5]}]");
    assert_vector(world_corner(sample_read(), 0, 1), 8, 21, 35);
    assert_vector(world_corner(sample_scene(), 0, 2), 10, 18, 35);
}

TEST(nodes_share_a_mesh_even_when_mirrored)
{
    sample_start();
    sample_set("meshes/0/name", "'wheel'");
    sample_set("meshes/0/primitives/1", "{'attributes': {'POSITION': 0}}");
    sample_set("nodes", "[{'mesh': 0, 'children': [1]}, {'mesh': 0, 'name': 'left\\u001b', 'scale': [-1, 1, 1]}]");
    const glint_scene *scene = sample_read();
    assert_int_equal(scene->meshes.count, 2);
    assert_int_equal(scene->instances.count, 4);
    assert_string_equal(scene->meshes.items[1].name, "wheel");
    assert_string_equal(scene->instances.items[3].name, "left?");
    assert_int_equal(scene->instances.items[3].mesh, 1);
    assert_vector(world_corner(scene, 3, 1), -1, 0, 0);
}

TEST(the_default_scene_is_shown)
{
    sample_start();
    sample_set("nodes/1", "{'mesh': 0, 'translation': [0, 0, 7]}");
    sample_set("scenes/1", "{'nodes': [1, 1]}");
    assert_vector(world_corner(sample_read(), 0, 0), 0, 0, 0);
    sample_set("scene", "1");
    assert_int_equal(sample_read()->instances.count, 1);
    assert_vector(world_corner(sample_scene(), 0, 0), 0, 0, 7);
    assert_contains(test_notes, "it has 2 scenes; showing scene 1");
}

TEST(files_without_scenes_or_nodes_show_all_they_have)
{
    sample_start();
    sample_set("scenes", "null");
    sample_set("nodes/1", "{'mesh': 0}");
    assert_int_equal(sample_read()->instances.count, 2);
    sample_set("nodes", "null");
    assert_int_equal(sample_read()->instances.count, 1);
}

/* Each of `count` nodes is the parent of the next, `links` times over. */
static void start_chain(int count, int links)
{
    sample_start();
    json_t *nodes = json_array();
    for (int i = 1; i < count; i++) {
        json_t *children = links == 1 ? json_pack("[i]", i) : json_pack("[ii]", i, i);
        json_array_append_new(nodes, json_pack("{sos[iii]}", "children", children, "translation", 1, 0, 0));
    }
    json_array_append_new(nodes, json_pack("{si}", "mesh", 0));
    json_object_set_new(sample_root(), "nodes", nodes);
}

TEST(a_very_deep_hierarchy_loads)
{
    start_chain(100001, 1);
    assert_vector(world_corner(sample_read(), 0, 0), 100000, 0, 0);
}

TEST(an_exponential_graph_is_refused)
{
    start_chain(64, 2);
    assert_refused("nodes[0].children: node 1 is already a child of node 0");
}

TEST(gpu_instances_lie_within_their_node)
{
    sample_start();
    sample_set("nodes/0/scale", "[10, 10, 10]");
    sample_add_accessor(INSTANCING "/TRANSLATION", 3, FLOATS(0, 0, 1, 0, 0, 2));
    sample_add_accessor(INSTANCING "/ROTATION", 4, INT16S(0, 0, 0, 32767, 0, 0, 23170, 23170));
    sample_set("accessors/2/normalized", "true");
    sample_add_accessor(INSTANCING "/SCALE", 3, FLOATS(1, 1, 1, 3, 1, 1));
    assert_int_equal(sample_read_mesh()->triangle_count, 1);
    assert_int_equal(sample_scene()->instances.count, 2);
    assert_vector(world_corner(sample_scene(), 0, 1), 10, 0, 10);
    assert_vector(world_corner(sample_scene(), 1, 1), 0, 30, 20);

    sample_add_accessor(INSTANCING "/SCALE", 3, FLOATS(1, 1, 1, NAN, 1, 1));
    assert_refused("nodes[0]: a transform is not finite");
    sample_add_accessor(INSTANCING "/SCALE", 3, FLOATS(1, 1, 1));
    assert_refused("attributes: the accessors have different counts");
}

TEST(cameras_keep_the_order_of_the_file)
{
    sample_start();
    sample_set("cameras", "[{'type': 'perspective', 'name': 'main', 'perspective': {'yfov': 0.5, 'aspectRatio': 2}},"
                          " {'type': 'orthographic', 'orthographic': {'xmag': 6, 'ymag': 2}}]");
    sample_set("nodes", "[{'camera': 1, 'name': 'plan', 'children': [1, 3]},"
                        " {'camera': 0, 'translation': [1, 2, 3], 'rotation': " QUARTER_TURN_Y ", 'scale': [5, 5, 5]},"
                        " {'camera': 0}, {'camera': 0, 'scale': [0, 0, 0]}]");
    assert_int_equal(sample_read()->cameras.count, 2);
    const scene_camera *cameras = sample_scene()->cameras.items;
    assert_string_equal(cameras[0].name, "main");
    assert_vector(cameras[0].view.eye, 1, 2, 3);
    assert_vector(v3_normalize(v3_sub(cameras[0].view.target, cameras[0].view.eye)), -1, 0, 0);
    assert_vector(cameras[0].view.up, 0, 1, 0);
    assert_near(cameras[0].view.fov, 28.6478898, 1e-6);
    assert_near(cameras[0].view.orthographic_height, 0, 0);
    assert_near(cameras[0].aspect, 2, 0);
    assert_string_equal(cameras[1].name, "plan");
    assert_near(cameras[1].view.orthographic_height, 4, 0);
    assert_near(cameras[1].aspect, 3, 0);

    sample_set("cameras/1/orthographic/ymag", "0");
    assert_refused("cameras[1].orthographic: xmag and ymag");
    sample_set("cameras/0/perspective/yfov", "45");
    assert_refused("cameras[0].perspective.yfov: 45 is not between 0 and pi radians");
}

TEST(a_camera_answers_to_its_own_name_and_its_nodes)
{
    sample_start();
    sample_set("cameras/0", "{'type': 'perspective', 'perspective': {'yfov': 1}}");
    sample_set("cameras/1", "{'type': 'perspective', 'perspective': {'yfov': 1}, 'name': 'Camera.001'}");
    sample_set("nodes", "[{'camera': 0, 'children': [1]}, {'camera': 1, 'name': 'Close-up'}]");
    const glint_scene *scene = sample_read();
    const char *const names[] = {"Camera.001", "Close-up", "1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const scene_camera *found;
        assert_ok(camera_find(scene, &(glint_options){.camera = names[i]}, &test_report, &found));
        assert_ptr_equal(found, &scene->cameras.items[1]);
    }
}

TEST(lights_ignore_scale)
{
    sample_start();
    sample_set("extensions/KHR_lights_punctual/lights",
               "[{'type': 'point', 'color': [1, 0.5, 0], 'intensity': 8, 'range': 3}, {'type': 'directional'},"
               " {'type': 'spot', 'spot': {'innerConeAngle': 0.25}}]");
    sample_set("nodes", "[{'children': [1, 2, 3], 'translation': [1, 2, 3], 'scale': [4, 4, 4],"
                        "  'rotation': " QUARTER_TURN_Y "},"
                        " {'extensions': {'KHR_lights_punctual': {'light': 0}}},"
                        " {'extensions': {'KHR_lights_punctual': {'light': 1}}},"
                        " {'extensions': {'KHR_lights_punctual': {'light': 2}}},"
                        " {'extensions': {'KHR_lights_punctual': {'light': 2}}}]");
    assert_int_equal(sample_read()->lights.count, 3);
    const scene_light *lights = sample_scene()->lights.items;
    assert_int_equal(lights[0].type, SCENE_LIGHT_POINT);
    assert_vector(lights[0].position, 1, 2, 3);
    assert_floats(lights[0].intensity, 8, 4, 0);
    assert_near(lights[0].range, 3, 0);
    assert_int_equal(lights[1].type, SCENE_LIGHT_DIRECTIONAL);
    assert_vector(lights[1].direction, -1, 0, 0);
    assert_floats(lights[1].intensity, 1, 1, 1);
    assert_int_equal(lights[2].type, SCENE_LIGHT_SPOT);
    assert_near(lights[2].cos_inner, cos(0.25), 1e-6);
    assert_near(lights[2].cos_outer, sqrt(0.5), 1e-6);

    sample_set("extensions/KHR_lights_punctual/lights/1/type", "'area'");
    assert_refused(
        "extensions.KHR_lights_punctual.lights[1].type: \"area\" is not one of \"point\", \"spot\" or \"directional\"");
}

TEST(morph_weights_come_from_the_node_or_else_the_mesh)
{
    sample_start();
    sample_add_accessor(ATTRIBUTES "/TEXCOORD_0", 2, FLOATS(0, 0, 1, 0, 0, 1));
    sample_add_accessor(ATTRIBUTES "/COLOR_0", 4, FLOATS(0, 0, 0, 0.5f, 0, 0, 0, 1, 0, 0, 0, 1));
    sample_add_accessor(PRIMITIVE "/targets/0/POSITION", 3, FLOATS(0, 0, 2, 0, 0, 0, 0, 0, 0));
    sample_add_accessor(PRIMITIVE "/targets/0/TEXCOORD_0", 2, FLOATS(1, 2, 0, 0, 0, 0));
    sample_add_accessor(PRIMITIVE "/targets/0/COLOR_0", 3, FLOATS(1, 0, 0, 0, 0, 0, 0, 0, 0));
    sample_add_accessor(PRIMITIVE "/targets/1/POSITION", 3, FLOATS(4, 0, 0, 0, 0, 0, 0, 0, 0));
    assert_vector(world_corner(sample_read(), 0, 0), 0, 0, 0);

    sample_set("meshes/0/weights", "[0.5, 0.25]");
    sample_set("nodes", "[{'mesh': 0, 'children': [1, 2]}, {'mesh': 0, 'weights': [0, -1]}, {'mesh': 0}]");
    const glint_scene *scene = sample_read();
    assert_int_equal(scene->meshes.count, 2);
    assert_vector(world_corner(scene, 0, 0), 1, 0, 1);
    assert_vector(world_corner(scene, 1, 0), -4, 0, 0);
    assert_vector(world_corner(scene, 2, 0), 1, 0, 1);
    assert_floats(scene->meshes.items[0].uvs[0], 0.5f, 1, 1, 0);
    assert_floats(scene->meshes.items[0].colors, 0.5f, 0, 0, 0.5f);

    sample_set("nodes/1/weights", "[0.5, 0.25]");
    assert_int_equal(sample_read()->meshes.count, 1);
    sample_set("nodes/1/weights", "[1]");
    assert_refused("nodes[1].weights: has 1 weights for 2 morph targets");
}

/* Vertex 0 follows joint 0, vertex 1 follows joint 1, and vertex 2 both alike through two sets. */
static void start_skinned(void)
{
    sample_start();
    sample_set("nodes", "[{'mesh': 0, 'skin': 0, 'translation': [99, 99, 99]},"
                        " {'translation': [0, 0, 5], 'children': [2]}, {'rotation': " QUARTER_TURN_Z "}]");
    sample_set("skins/0/joints", "[1, 2]");
    sample_add_accessor(ATTRIBUTES "/NORMAL", 3, FLOATS(1, 0, 0, 1, 0, 0, 1, 0, 0));
    sample_add_accessor(ATTRIBUTES "/JOINTS_0", 4, UINT8S(0, 200, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0));
    sample_add_accessor(ATTRIBUTES "/WEIGHTS_0", 4, FLOATS(1, 0, 0, 0, 0, 0, 0, 1, 0.4f, 0, 0, 0));
    sample_add_accessor(ATTRIBUTES "/JOINTS_1", 4, UINT16S(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0));
    sample_add_accessor(ATTRIBUTES "/WEIGHTS_1", 4, FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0.4f, 0, 0, 0));
}

TEST(a_skin_follows_its_joints_and_not_its_node)
{
    start_skinned();
    assert_floats(sample_read_mesh()->normals, 1, 0, 0, 0, 1, 0, M_SQRT1_2, M_SQRT1_2, 0);
    assert_vector(world_corner(sample_scene(), 0, 0), 0, 0, 5);
    assert_vector(world_corner(sample_scene(), 0, 1), 0, 1, 5);
    assert_vector(world_corner(sample_scene(), 0, 2), -0.5, 0.5, 5);

    sample_add_accessor(
        "skins/0/inverseBindMatrices", 16,
        FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1));
    sample_add_accessor(PRIMITIVE "/targets/0/POSITION", 3, FLOATS(0, 0, 0, 1, 0, 0, 0, 0, 0));
    sample_set("meshes/0/weights", "[1]");
    assert_vector(world_corner(sample_read(), 0, 0), 0, 0, 0);
    assert_vector(world_corner(sample_scene(), 0, 1), 0, 4, 5);
}

TEST(a_distant_mirrored_skin_keeps_its_detail_and_its_front)
{
    start_skinned();
    sample_set("nodes/1/translation", "[1e9, 0, 0]");
    sample_set("nodes/1/scale", "[1, -1, 1]");
    assert_vector(world_corner(sample_read(), 0, 2), 1e9 - 0.5, -0.5, 0);
    assert_true(affine_determinant(&sample_scene()->instances.items[0].to_world) < 0);
}

TEST(a_skin_on_a_mesh_without_joints_is_ignored)
{
    start_skinned();
    sample_set(ATTRIBUTES, "{'POSITION': 0}");
    assert_vector(world_corner(sample_read(), 0, 0), 99, 99, 99);
}

TEST(bad_skins)
{
    start_skinned();
    sample_set("skins/0/joints", "[1]");
    assert_refused("attributes.JOINTS_0: joint 1 is out of range: the skin has 1");
    sample_set(ATTRIBUTES "/WEIGHTS_0", "null");
    assert_refused("attributes.WEIGHTS_0: is missing");
    sample_set("skins/0/joints", "[1, 3]");
    assert_refused("skins[0].joints: index 3 is out of range");
    sample_add_accessor("skins/0/inverseBindMatrices", 16, FLOATS([15] = 1));
    assert_refused("skins[0].inverseBindMatrices: has 1 matrices for 2 joints");
    sample_set("skins/0/joints", "[]");
    assert_refused("skins[0]: has no joints");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_compose_from_the_child_up),
        cmocka_unit_test(nodes_share_a_mesh_even_when_mirrored),
        cmocka_unit_test(the_default_scene_is_shown),
        cmocka_unit_test(files_without_scenes_or_nodes_show_all_they_have),
        cmocka_unit_test(a_very_deep_hierarchy_loads),
        cmocka_unit_test(an_exponential_graph_is_refused),
        cmocka_unit_test(gpu_instances_lie_within_their_node),
        cmocka_unit_test(cameras_keep_the_order_of_the_file),
        cmocka_unit_test(a_camera_answers_to_its_own_name_and_its_nodes),
        cmocka_unit_test(lights_ignore_scale),
        cmocka_unit_test(morph_weights_come_from_the_node_or_else_the_mesh),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(a_distant_mirrored_skin_keeps_its_detail_and_its_front),
        cmocka_unit_test(a_skin_on_a_mesh_without_joints_is_ignored),
        cmocka_unit_test(bad_skins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
