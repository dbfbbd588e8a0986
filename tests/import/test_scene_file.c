#include "files.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#define HOUSE "'type': 'model', 'file': '" SAMPLES "house.obj'"
#define LIT "'type': 'model', 'file': '" SAMPLES "lit.gltf'"

static glint_scene *read_scene(const char *members)
{
    return read_file(write_scene(members));
}

static const scene_material *material_of(const glint_scene *scene, size_t instance)
{
    return &scene->materials.items[scene_mesh_of(scene, &scene->instances.items[instance])->material];
}

TEST(every_material_value_arrives)
{
    const scene_material *m = read_file(SAMPLES "everything.json")->materials.items;
    assert_string_equal(m->name, "all");
    assert_floats(m->base_color, 0.1, 0.2, 0.3);
    assert_floats(m->emission, 2, 2, 2);
    assert_floats(m->specular_color, 1, 2, 3);
    assert_floats(m->absorption, 4, 5, 6);
    assert_floats(m->sheen_color, 0.2, 0.2, 0.2);
    assert_vector(v3(m->metallic, m->roughness, m->specular), 0.11, 0.12, 0.13);
    assert_vector(v3(m->transmission, m->dispersion, m->alpha), 0.14, 0.15, 0.16);
    assert_vector(v3(m->alpha_cutoff, m->clearcoat, m->clearcoat_roughness), 0.17, 0.18, 0.19);
    assert_vector(v3(m->sheen_roughness, m->iridescence, m->anisotropy), 0.21, 0.22, 0.23);
    assert_vector(v3(m->ior, m->normal_scale, m->clearcoat_normal_scale), 1.333, -2, 3);
    assert_vector(v3(m->iridescence_ior, m->iridescence_thickness[0], m->iridescence_thickness[1]), 1.7, 50, 500);
    assert_near(m->anisotropy_rotation, M_PI / 2, 1e-6);
    assert_true(m->double_sided && m->unlit && m->solid && m->alpha_mode == SCENE_ALPHA_MASK);
}

TEST(every_texture_value_arrives)
{
    const glint_scene *scene = read_file(SAMPLES "everything.json");
    const scene_texture *textures = scene->materials.items->textures, *alpha = &textures[SCENE_SLOT_ALPHA];
    assert_true(alpha->image == textures[SCENE_SLOT_NORMAL].image && alpha->image != SCENE_NONE);
    assert_true(alpha->wrap[0] == SCENE_WRAP_CLAMP && alpha->wrap[1] == SCENE_WRAP_MIRROR && alpha->nearest);
    assert_true(alpha->channel == 1 && alpha->uv_set == 1);
    assert_floats(alpha->transform[0], 0, 3, 4);
    assert_floats(alpha->transform[1], -2, 0, 5);
    const uint8_t squares[] = {0, 0, 0, 255, 255, 128, 0, 255, 255, 128, 0, 255, 0, 0, 0, 255};
    assert_memory_equal(scene->images.items[textures[SCENE_SLOT_BASE_COLOR].image].rgba, squares, sizeof squares);
    assert_int_equal(scene->images.items[textures[SCENE_SLOT_ROUGHNESS].image].rgba[0], 51);
}

TEST(cameras_lights_and_settings_arrive)
{
    const glint_scene *scene = read_file(SAMPLES "everything.json");
    const glint_camera *lens = &scene->cameras.items[0].view, *plan = &scene->cameras.items[1].view;
    assert_vector(v3(lens->fov, lens->aperture, lens->focus_distance), 30, 0.1, 4);
    assert_vector(v3_scale(plan->up, plan->orthographic_height), 0, 0, -4);
    const scene_light *lights = scene->lights.items;
    assert_floats(lights[0].intensity, 4, 2, 0);
    assert_vector(v3(lights[0].radius, lights[0].range, lights[2].radius), 0.25, 9, M_PI / 180);
    assert_vector(v3(lights[1].cos_inner, lights[1].cos_outer, lights[1].direction.y), sqrt(0.75), 0.5, -1);
    assert_true(lights[1].type == SCENE_LIGHT_SPOT && lights[2].type == SCENE_LIGHT_DIRECTIONAL);
    assert_floats(scene->environment.radiance.rgb, 0.5, 1, 1.5);
    assert_true(scene->environment.is_stated && scene->environment.rotation == 45);
    const glint_options *wishes = &scene->wishes;
    assert_true(wishes->width == 30 && wishes->height == 20 && wishes->samples == 7 && wishes->seconds == 2.5);
    assert_true(wishes->has_seed && wishes->max_depth == 3 && wishes->integrator == GLINT_INTEGRATOR_WHITTED);
    assert_true(wishes->fresnel == GLINT_FRESNEL_EXACT && wishes->has_tone && wishes->look.tone == GLINT_TONE_AGX);
    assert_true(wishes->exposure_mode == GLINT_EXPOSURE_FIXED && wishes->look.exposure == -1.5f);

    wishes = &read_scene("'render': {'exposure': 'auto'}")->wishes;
    assert_true(wishes->exposure_mode == GLINT_EXPOSURE_AUTO && !wishes->integrator && !wishes->fresnel);
    assert_false(wishes->has_seed || wishes->has_tone || last_scene()->environment.is_stated);
}

TEST(shapes_face_outwards_and_show_textures_upright)
{
    const glint_scene *scene = read_scene("'objects': [{'type': 'quad', 'u': [2, 0, 0], 'v': [0, 4, 0]},"
                                          "{'type': 'box', 'size': [1, 2, 3], 'rotate': [90, 90, 0]}]");
    const scene_mesh *quad = &scene->meshes.items[0], *box = &scene->meshes.items[1];
    assert_vector(scene_mesh_area_normal(quad, 1), 0, 0, 8);
    assert_floats(quad->positions + 3 * 3, -1, 2, 0);
    assert_true(quad->uvs[0][6] == 0 && quad->uvs[0][7] == 0 && quad->material == box->material);
    for (size_t i = 0; i < 12; i++) /* each triangle spans a twelfth of the volume with the centre */
        assert_near(v3_dot(scene_mesh_area_normal(box, i), scene_mesh_centroid(box, i)) / 6, 0.5, 1e-6);
    assert_vector(affine_vector(&scene->instances.items[1].to_world, v3(0, 1, 0)), 1, 0, 0);
}

TEST(the_ground_lies_under_the_objects_with_world_coordinates)
{
    const glint_scene *scene = read_scene("'ground': {}, 'objects': [{'type': 'sphere', 'position': [3, 5, 7]}]");
    const scene_mesh *ground = scene->meshes.items;
    dvec3 corner = affine_point(&scene->instances.items->to_world, v3_load(ground->positions));
    assert_vector(corner, 3 - 200, 4 - 2e-4, 7 + 200);
    assert_true(ground->uvs[0][0] == corner.x && ground->uvs[0][1] == corner.z);
    assert_true(scene_mesh_area_normal(ground, 0).y > 0);
}

TEST(daylight_turns_and_dims_with_its_sun)
{
    scene_light sun = *read_scene("'environment': {'type': 'daylight'}")->lights.items;
    float sky = last_scene()->environment.radiance.rgb[0];
    const glint_scene *scene = read_scene("'environment': {'type': 'daylight', 'rotation': 90, 'strength': 0.5}");
    assert_vector(scene->lights.items->direction, sun.direction.z, sun.direction.y, -sun.direction.x);
    assert_true(scene->lights.items->intensity[0] == sun.intensity[0] / 2);
    assert_true(scene->environment.radiance.rgb[0] == sky / 2);
    assert_ok(try_file(test_scratch_path("scene.json"), &(glint_options){.environment = "none"}));
    assert_int_equal(last_scene()->lights.count, 0);
    scene = read_scene("'environment': {'type': 'file', 'file': '" SAMPLES "brick.tga'}");
    assert_int_equal(scene->environment.radiance.width, 2);
}

TEST(a_model_is_read_once_and_copied_only_for_other_materials)
{
    const glint_scene *scene =
        read_scene("'materials': {'gold': {'metallic': 1}}, 'objects': ["
                   "{" HOUSE ", 'materials': {'brick': {'roughness': 0.125}}}, {" HOUSE "}, {" HOUSE ", 'scale': 2},"
                   "{" HOUSE ", 'material': 'gold', 'materials': {'brick': {'textures': {'base_color': null}}}},"
                   "{" HOUSE ", 'materials': {'brick': {'roughness': 0.125}}, 'name': 'last'}]");
    assert_true(scene->instances.count == 10 && scene->meshes.count == 5);
    assert_string_equal(strchr(test_notes, '\n'), "\n");
    assert_true(material_of(scene, 0)->roughness == 0.125f && material_of(scene, 2)->roughness != 0.125f);
    assert_true(scene_material_has(material_of(scene, 0), SCENE_SLOT_BASE_COLOR));
    assert_false(scene_material_has(material_of(scene, 6), SCENE_SLOT_BASE_COLOR));
    assert_string_equal(material_of(scene, 7)->name, "gold");
    assert_int_equal(scene->instances.items[8].mesh, scene->instances.items[0].mesh);
    assert_string_equal(scene->instances.items[2].name, "wall");
    assert_string_equal(scene->instances.items[8].name, "last");
}

TEST(a_placed_model_brings_its_lights_camera_and_variants)
{
    const glint_scene *scene =
        read_scene("'objects': [{" LIT ", 'scale': 2, 'rotate': [0, 90, 0], 'position': [0, 1, 0]}, {" LIT "},"
                   "{" LIT ", 'variant': 'night'}], 'cameras': [{'eye': [0, 0, 1], 'target': [0, 0, 0]}]");
    assert_int_equal(scene->lights.count, 3);
    assert_vector(scene->lights.items[0].position, 6, 1, 0);
    assert_vector(scene->lights.items[0].direction, -1, 0, 0);
    assert_vector(scene->lights.items[1].position, 0, 0, 3);
    assert_vector(scene->cameras.items[1].view.eye, 6, 1, 0);
    assert_string_equal(material_of(scene, 1)->name, "day");
    assert_string_equal(material_of(scene, 2)->name, "dark");
}

#define FIELD(shape) "'objects': [{'type': 'field', 'shape': " shape "}]"
#define BALL "{'type': 'sphere'}"
#define JOINED(shape) "{'type': 'union', 'shapes': [" BALL ", " shape "]}"
#define FOURFOLD(shape) "{'type': 'union', 'shapes': [" shape ", " shape ", " shape ", " shape "]}"

TEST(errors_name_the_place_and_the_cause)
{
    const char *const cases[][2] = {
        {"'camera': []", "unknown key \"camera\"; expected \"version\""},
        {"'render': {},\n'render': {}", "line 2, column 8: duplicate object key"},
        {"'objects': {}", "objects: expected a list, not an object"},
        {"'objects': [7]", "objects[0]: expected an object, not 7"},
        {"'objects': [{}]", "objects[0]: \"type\" is missing"},
        {"'objects': [{'type': 'cone'}]",
         "expected \"sphere\", \"quad\", \"box\", \"model\" or \"field\", not \"cone\""},
        {"'objects': [{'type': 'box'}, {'type': 'sphere', 'radius': 0}]",
         "objects[1].radius: expected a number over 0"},
        {"'objects': [{'type': 'box', 'position': [0, '1', 2]}]", "objects[0].position[1]: expected a number"},
        {"'objects': [{'type': 'box', 'size': [1, 2]}]", "a number or a list of 3 numbers, not a list of 2"},
        {"'objects': [{'type': 'box', 'material': 'oak'}]", "objects[0].material: \"materials\" has no \"oak\""},
        {"'objects': [{'type': 'quad', 'u': [1, 0, 0], 'v': [2, 0, 0]}]", "enclose no area"},
        {"'objects': [{'type': 'model', 'file': 'gone.obj'}]", "objects[0].file: the file \"gone.obj\" is missing"},
        {"'objects': [{'type': 'model', 'file': 'scene.json'}]", "not a supported format"},
        {"'objects': [{" HOUSE ", 'scale': [1, 0, 1]}]", "objects[0].scale: a scale of 0"},
        {"'objects': [{" HOUSE ", 'materials': {'oak': {}}}]", "no material \"oak\"; it has \"brick\" \"pane\""},
        {"'objects': [{" LIT ", 'variant': 'noon'}]", "has no variant \"noon\""},
        {"'materials': {'a\\u001b': {'base_color': [255, 0, 0]}}",
         "materials.a?.base_color[0]: expected a number from"},
        {"'materials': {'a': {'ior': 'jelly'}}", "materials.a.ior: expected \"vacuum\""},
        {"'materials': {'a': {'solid': 1}}", "expected true or false, not 1"},
        {"'materials': {'a': {'textures': {'alpha': {}}}}", "textures.alpha: give either"},
        {"'materials': {'a': {'textures': {'alpha': {'checker': [1]}}}}", "a list of two colours"},
        {"'cameras': [{'eye': [0, 0, 0], 'target': [0, 0, 0]}]", "cameras[0]: the camera's eye and target"},
        {"'cameras': [{'eye': [0, 0, 1], 'target': [0, 0, 0], 'fov': 9, 'orthographic_height': 1}]", "give either"},
        {"'lights': [{'type': 'directional', 'direction': [0, 0, 0]}]", "lights[0]: a light's direction"},
        {"'lights': [{'type': 'spot', 'direction': [0, 0, 1], 'inner_angle': 50}]", "from 0 to 45, not 50"},
        {"'environment': {'type': 'file', 'file': 'gone.hdr'}", "environment.file: the file \"gone.hdr\""},
        {FIELD("{'type': 'box', 'size': [1, 2, 3], 'rounding': 0.6}"),
         "objects[0].shape.rounding: expected a number from 0 to 0.5"},
        {FIELD("{'type': 'mandelbulb', 'iterations': 99}"), "shape.iterations: expected a whole number"},
        {FIELD("{'type': 'union', 'shapes': [" BALL "]}"), "shape.shapes: needs at least two"},
        {FIELD("{'type': 'intersection', 'shapes': [" BALL ", {'type': 'sphere', 'position': [3, 0, 0]}]}"),
         "do not overlap"},
        {FIELD(FOURFOLD(FOURFOLD(FOURFOLD(JOINED(BALL))))), "at most 64 shapes"},
        {FIELD(JOINED(JOINED(JOINED(JOINED(JOINED(JOINED(JOINED(JOINED(BALL))))))))), "nested more than 7 deep"},
        {"'render': {'spp': 1.5}", "render.spp: expected a whole number"},
        {"'render': {'size': [32768, 32768]}", "more pixels than the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_file_refused(write_scene(cases[i][0]), cases[i][1]);
}

TEST(the_version_is_checked_before_all_else)
{
    assert_file_refused(test_write_text("a.json", "{\"future\": 1, \"version\": 2}"), "use a newer Glint");
    assert_file_refused(test_write_text("a.json", "{\"asset\": {}}"), "not a Glint scene");
    assert_file_refused(test_write_text("a.json", "[]"), "expected an object");
    read_file(test_write_text("a.json", "\xef\xbb\xbf{\"version\": 1.0}\r\n"));
}

/* The reader lists its keys when it meets an unknown one. */
TEST(the_schema_has_the_reader_s_keys)
{
    const char *const cases[][2] = {
        {"camera", "'cameras': [{'eye': [0, 0, 1], 'target': [0, 0, 0], '?': 0}]"},
        {"material", "'materials': {'a': {'?': 0}}"},
        {"textures", "'materials': {'a': {'textures': {'?': 0}}}"},
        {"texture", "'materials': {'a': {'textures': {'alpha': {'?': 0}}}}"},
        {"sphere", "'objects': [{'type': 'sphere', '?': 0}]"},
        {"quad", "'objects': [{'type': 'quad', 'u': [1, 0, 0], 'v': [0, 1, 0], '?': 0}]"},
        {"box", "'objects': [{'type': 'box', '?': 0}]"},
        {"model", "'objects': [{" HOUSE ", '?': 0}]"},
        {"field", "'objects': [{'type': 'field', 'shape': " BALL ", '?': 0}]"},
        {"point_light", "'lights': [{'type': 'point', 'position': [0, 0, 0], '?': 0}]"},
        {"spot_light", "'lights': [{'type': 'spot', 'position': [0, 0, 0], 'direction': [0, 0, 1], '?': 0}]"},
        {"directional_light", "'lights': [{'type': 'directional', 'direction': [0, 0, 1], '?': 0}]"},
        {"file_environment", "'environment': {'type': 'file', 'file': '', '?': 0}"},
        {"color_environment", "'environment': {'type': 'color', 'color': 1, '?': 0}"},
        {"daylight_environment", "'environment': {'type': 'daylight', '?': 0}"},
        {"no_environment", "'environment': {'type': 'none', '?': 0}"},
        {"ground", "'ground': {'?': 0}"},
        {"render", "'render': {'?': 0}"},
    };
    json_t *schema = json_load_file(GLINT_SOURCE_DIR "/docs/scene.schema.json", 0, NULL), *value;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_file_refused(write_scene(cases[i][1]), "; expected");
        const char *listed = strstr(test_report.error, "; expected"), *key;
        json_t *keys = json_object_get(json_object_get(json_object_get(schema, "$defs"), cases[i][0]), "properties");
        json_object_foreach(keys, key, value)
        {
            char quoted[64];
            snprintf(quoted, sizeof quoted, "\"%s\"", key);
            assert_contains(listed, quoted);
        }
        size_t quotes = 0;
        for (; *listed; listed++)
            quotes += *listed == '"';
        assert_int_equal(quotes, 2 * json_object_size(keys));
    }
    json_decref(schema);
}

TEST(the_bundled_scenes_and_the_docs_examples_load)
{
    glob_t found;
    assert_int_equal(glob(GLINT_SOURCE_DIR "/scenes/*.json", 0, NULL, &found), 0);
    assert_int_equal(glob(GLINT_SOURCE_DIR "/scenes/fresnel/*.json", GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_true(read_file(found.gl_pathv[i])->cameras.count > 0);
        assert_string_equal(test_notes, "");
    }
    globfree(&found);

    test_write_text("chair.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl legs\nf 1 2 3\nusemtl seat\nf 1 2 3\n");
    file_bytes page;
    assert_ok(file_read(GLINT_SOURCE_DIR "/docs/scene-format.md", &test_report, &page));
    size_t examples = 0;
    for (const char *at = (char *)page.data; (at = strstr(at, "```json\n")); examples++) {
        at += strlen("```json\n");
        assert_true(read_file(test_write_bytes("example.json", at, strcspn(at, "`")))->instances.count > 0);
    }
    assert_true(examples >= 2);
    free(page.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_material_value_arrives),
        cmocka_unit_test(every_texture_value_arrives),
        cmocka_unit_test(cameras_lights_and_settings_arrive),
        cmocka_unit_test(shapes_face_outwards_and_show_textures_upright),
        cmocka_unit_test(the_ground_lies_under_the_objects_with_world_coordinates),
        cmocka_unit_test(daylight_turns_and_dims_with_its_sun),
        cmocka_unit_test(a_model_is_read_once_and_copied_only_for_other_materials),
        cmocka_unit_test(a_placed_model_brings_its_lights_camera_and_variants),
        cmocka_unit_test(errors_name_the_place_and_the_cause),
        cmocka_unit_test(the_version_is_checked_before_all_else),
        cmocka_unit_test(the_schema_has_the_reader_s_keys),
        cmocka_unit_test(the_bundled_scenes_and_the_docs_examples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
