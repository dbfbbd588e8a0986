/* Scenes built from arrays, and steering a render, through the public API alone. */
#include "support/films.h"
#include "support/render.h"

typedef struct design {
    float positions[12], uvs[8];
    uint8_t texels[8];
    double to_world[16];
    glint_material material;
    glint_light light;
    double ball_radius;
    float sky;
} design;

/* A square 2 wide, moved to fill the right half of the view, whose texture is white on the left and black on the
   right. A ball is behind the camera. */
static design plain_design(void)
{
    design plan = {
        .positions = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
        .uvs = {0.25f, 0, 0.25f, 0, 0.25f, 1, 0.25f, 1},
        .texels = {255, 255, 255, 255, 0, 0, 0, 255},
        .to_world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1},
        .material = glint_default_material(),
        .light = {.type = GLINT_LIGHT_DIRECTIONAL, .direction = {0, -3, -4}, .intensity = {M_PI, 2 * M_PI, 0}},
        .ball_radius = 0.001,
    };
    plan.material.specular = 0;
    plan.material.base_color[1] = 0.25f;
    plan.material.base_color_texture = 0;
    return plan;
}

static glint_scene *start_scene(design plan)
{
    glint_scene *scene;
    uint32_t texture, mesh;
    glint_mesh square = {.vertex_count = 4,
                         .triangle_count = 2,
                         .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                         .positions = plan.positions,
                         .uvs = plan.uvs};
    assert_ok(glint_scene_create(&test_report, &scene));
    assert_ok(glint_scene_add_texture(scene, 2, 1, plan.texels, &test_report, &texture));
    assert_ok(glint_scene_add_material(scene, &plan.material, &test_report, &square.material));
    assert_ok(glint_scene_add_mesh(scene, &square, &test_report, &mesh));
    assert_ok(glint_scene_add_instance(scene, mesh, plan.to_world, &test_report));
    assert_ok(glint_scene_add_sphere(scene, v3(0, 0, 100), plan.ball_radius, square.material, &test_report));
    assert_ok(glint_scene_add_light(scene, &plan.light, &test_report));
    const glint_image sky = {1, 1, (float[]){0, 0, plan.sky}};
    assert_ok(glint_scene_set_environment(scene, &sky, &test_report));
    return scene;
}

static test_scene build(design plan)
{
    const glint_options options = {.has_eye = true,
                                   .has_target = true,
                                   .eye = {0, 0, 5},
                                   .orthographic_height = 1,
                                   .width = 2,
                                   .height = 1,
                                   .samples = 4,
                                   .integrator = GLINT_INTEGRATOR_WHITTED};
    test_scene built = {.scene = start_scene(plan)};
    assert_ok(glint_scene_finish(built.scene, &options, &test_report, &built.settings));
    return built;
}

TEST(a_built_scene_shows_its_closed_form_on_two_devices_side_by_side)
{
    design plan = plain_design();
    plan.material.base_color[2] = 0, plan.material.emission[2] = 7, plan.sky = 3;
    test_scene built = build(plan);
    glint_device *second;
    assert_ok(glint_device_open(&(glint_device_desc){0}, &test_report, &second));
    enum { DEVICES = 3 };
    glint_device *devices[DEVICES] = {test_gpu(), second, test_cpu()};
    glint_renderer *renderers[DEVICES];
    for (size_t i = 0; i < DEVICES; i++)
        assert_ok(glint_renderer_create(devices[i], built.scene, &built.settings, &test_report, &renderers[i]));
    for (size_t i = 0; i < DEVICES; i++) {
        glint_image image;
        assert_ok(glint_renderer_run(renderers[i], NULL, NULL, &test_report));
        assert_ok(glint_renderer_read(renderers[i], &test_report, &image));
        assert_rgb_near(test_pixel(&image, 0, 0), v3(0, 0, 3), 1e-5);
        assert_rgb_near(test_pixel(&image, 1, 0), v3(0.8, 0.25 * 2 * 0.8, 7), 1e-4);
        glint_image_destroy(&image);
        glint_renderer_destroy(renderers[i]);
    }
    assert_ok(glint_device_close(second, &test_report));
    test_scene_destroy(&built);
}

/* Gives the result of resuming it from the plain design's checkpoint. */
static glint_result resume_as(design plan)
{
    const char *checkpoint = test_scratch_path("checkpoint.exr");
    test_scene plain = build(plain_design()), changed = build(plan);
    assert_ok(glint_renderer_create(test_cpu(), plain.scene, &plain.settings, &test_report, &plain.renderer));
    assert_ok(glint_renderer_create(test_cpu(), changed.scene, &plain.settings, &test_report, &changed.renderer));
    assert_ok(glint_renderer_save(plain.renderer, checkpoint, &test_report));
    glint_result result = glint_renderer_resume(changed.renderer, checkpoint, &test_report);
    test_scene_destroy(&plain);
    test_scene_destroy(&changed);
    return result;
}

#define assert_another_scene(field, value)                  \
    do {                                                    \
        design plan = plain_design();                       \
        plan.field = value;                                 \
        assert_bad_input(resume_as(plan), "another scene"); \
    } while (0)

TEST(any_change_but_a_name_makes_another_scene)
{
    design renamed = plain_design();
    renamed.material.name = "paint";
    assert_ok(resume_as(renamed));
    assert_another_scene(positions[10], 1.0000001f);
    assert_another_scene(uvs[7], 0.5f);
    assert_another_scene(texels[6], 1);
    assert_another_scene(to_world[14], 1e-9);
    assert_another_scene(material.roughness, 0.9f);
    assert_another_scene(material.emission[1], 1);
    assert_another_scene(material.ior, 1.4f);
    assert_another_scene(material.sheen_roughness, 0.5f);
    assert_another_scene(material.base_color_texture, GLINT_NO_TEXTURE);
    assert_another_scene(light.radius, 1);
    assert_another_scene(ball_radius, 0.002);
    assert_another_scene(sky, 1);
}

TEST(bad_arrays_are_refused_and_add_nothing)
{
    design plan = plain_design();
    glint_scene *scene = start_scene(plan);
    glint_report *report = &test_report;
    uint32_t index;
    glint_mesh mesh = {.vertex_count = 3, .triangle_count = 1, .positions = plan.positions};
    assert_bad_input(glint_scene_add_mesh(scene, &mesh, report, &index), "needs indices");
    mesh.indices = (const uint32_t[]){0, 1, 3};
    assert_bad_input(glint_scene_add_mesh(scene, &mesh, report, &index), "vertex 3, out of range");
    mesh.vertex_count = 4, plan.positions[4] = NAN;
    assert_bad_input(glint_scene_add_mesh(scene, &mesh, report, &index), "not finite");
    mesh.triangle_count = UINT32_MAX;
    assert_bad_input(glint_scene_add_mesh(scene, &mesh, report, &index), "limit");
    assert_bad_input(glint_scene_add_instance(scene, 1, NULL, report), "mesh 1 does not exist");
    plan.to_world[3] = 1;
    assert_bad_input(glint_scene_add_instance(scene, 0, plan.to_world, report), "column after column");
    plan.material.normal_texture = 1;
    assert_bad_input(glint_scene_add_material(scene, &plan.material, report, &index), "does not exist");
    assert_bad_input(glint_scene_add_texture(scene, 1, 1, NULL, report, &index), "no pixels");
    assert_bad_input(glint_scene_add_light(scene, &(glint_light){.type = 3}, report), "no light type 3");
    assert_bad_input(glint_scene_add_light(scene, &(glint_light){.inner_angle = 50}, report), "angles");
    glint_scene_info info = glint_scene_describe(scene);
    assert_true(info.meshes == 1 && info.instances == 1 && info.materials == 1 && info.lights == 1);
    glint_scene_destroy(scene);
}

TEST(a_scene_renders_only_once_finished_and_then_stays_as_it_is)
{
    glint_scene *scene = start_scene(plain_design());
    glint_settings settings = test_settings(v3(0, 0, 1), v3(0, 0, 0));
    glint_renderer *renderer;
    assert_bad_input(glint_renderer_create(test_cpu(), scene, &settings, &test_report, &renderer), "not finished");
    assert_ok(glint_scene_finish(scene, NULL, &test_report, &settings));
    assert_bad_input(glint_scene_add_instance(scene, 0, NULL, &test_report), "finished");
    assert_bad_input(glint_scene_finish(scene, NULL, &test_report, &settings), "finished");
    glint_scene_destroy(scene);
}

static bool stop_at_once(void *user, glint_renderer *renderer)
{
    *(uint32_t *)user = glint_renderer_progress(renderer).samples;
    return false;
}

static bool cancel_soon(void *user)
{
    return --*(int *)user <= 0;
}

static void check_cancelling(glint_device *device)
{
    test_scene built = build(plain_design());
    built.settings.samples = GLINT_MAX_SAMPLES;
    assert_ok(glint_renderer_create(device, built.scene, &built.settings, &test_report, &built.renderer));
    uint32_t samples = 0;
    glint_image image;
    assert_int_equal(glint_renderer_run(built.renderer, stop_at_once, &samples, &test_report), GLINT_CANCELLED);
    assert_true(samples > 0 && samples == glint_renderer_progress(built.renderer).samples);
    assert_ok(glint_renderer_read(built.renderer, &test_report, &image));
    assert_near(test_pixel(&image, 1, 0).x, 0.8, 1e-4);
    glint_image_destroy(&image);

    glint_report report = {.should_cancel = cancel_soon, .user = &(int){2}};
    assert_int_equal(glint_renderer_advance(built.renderer, 1 << 29, INFINITY, &report), GLINT_CANCELLED);
    assert_bad_input(glint_renderer_save(built.renderer, test_scratch_path("spoilt"), &test_report), "restart");
    test_scene_destroy(&built);
}

TEST(stopping_keeps_the_samples_and_cancelling_drops_them)
{
    check_cancelling(test_cpu());
    check_cancelling(test_gpu());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_scene_shows_its_closed_form_on_two_devices_side_by_side),
        cmocka_unit_test(any_change_but_a_name_makes_another_scene),
        cmocka_unit_test(bad_arrays_are_refused_and_add_nothing),
        cmocka_unit_test(a_scene_renders_only_once_finished_and_then_stays_as_it_is),
        cmocka_unit_test(stopping_keeps_the_samples_and_cancelling_drops_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
