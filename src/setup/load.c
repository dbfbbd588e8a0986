/* From a file and options to a scene that is ready to render. */
#include "base/report.h"
#include "glint/animation.h"
#include "glint/builder.h"
#include "import/import.h"
#include "scene/check.h"
#include "setup/camera.h"
#include "setup/choice.h"
#include "setup/lighting.h"
#include "setup/settings.h"

#include <string.h>

/* Refuses bad options before a large file is read. */
static glint_result check_options(const glint_options *options, glint_report *report)
{
    if (options->has_sun && !isnormal(v3_length(options->sun)))
        return report_bad_input(report, "the sun's direction is zero or not finite");
    glint_options alone = settings_merge_wishes(options, &(glint_options){0});
    glint_settings settings = settings_from_options(&alone, 0, &(glint_report){0});
    settings.camera = (glint_camera){.eye = {0, 0, 1}, .up = {0, 1, 0}, .fov = options->fov != 0 ? options->fov : 90};
    return settings_check(&settings, report);
}

static glint_result override_environment(scene_environment *environment, const char *path, glint_report *report)
{
    environment->is_stated = true;
    glint_image_destroy(&environment->radiance);
    return strcmp(path, "none") == 0 ? GLINT_OK : glint_image_read(path, report, &environment->radiance);
}

static glint_result check_variant(const glint_scene *scene, const char *name, glint_report *report)
{
    if (choice_find(scene, glint_scene_variant_name, name) != UINT32_MAX) return GLINT_OK;
    choice_explain(scene, glint_scene_variant_name, "variant", name, report);
    return GLINT_ERROR_INPUT;
}

static glint_result check_animation(const glint_scene *scene, const char *name, glint_report *report)
{
    if (scene->animation.has_wanted_name) return GLINT_OK;
    choice_explain(scene, glint_scene_animation_name, "animation", name, report);
    return GLINT_ERROR_INPUT;
}

static glint_result choose_settings(glint_scene *scene, const glint_options *options, glint_report *report,
                                    glint_settings *settings)
{
    if (scene->is_bare_model && !scene->instances.count && !scene->spheres.count)
        return report_bad_input(report, "there is nothing to render: the model has no triangles to show");
    if (scene->is_bare_model && !glint_scene_animation_name(scene, 0) &&
        v3_length(v3_sub(scene->upper, scene->lower)) == 0)
        return report_bad_input(report, "there is nothing to render: none of the model's triangles has an area");
    const scene_camera *camera;
    TRY(camera_find(scene, options, report, &camera));
    glint_options merged = settings_merge_wishes(options, &scene->wishes);
    *settings = settings_from_options(&merged, camera ? camera->aspect : 0, report);
    settings->environment_rotation =
        options->has_environment_rotation ? options->environment_rotation : scene->environment.rotation;
    TRY(camera_choose(scene, camera, options, (double)settings->width / settings->height, report, &settings->camera));
    TRY(settings_check(settings, report));

    lighting_request request = {
        .is_metered = merged.exposure_mode ? merged.exposure_mode == GLINT_EXPOSURE_AUTO : scene->is_bare_model,
        .daylight = options->has_sun && !options->daylight ? GLINT_DAYLIGHT_ON : options->daylight,
        .sun = options->has_sun ? &options->sun : NULL,
        .lamp = options->has_lamp ? &options->lamp : NULL,
        .is_framed = !camera && !options->has_eye,
    };
    return lighting_choose(scene, request, settings, report);
}

static glint_result complete(glint_scene *scene, const glint_options *options, glint_report *report,
                             glint_settings *settings)
{
    if (options->variant) TRY(check_variant(scene, options->variant, report));
    if (options->animation) TRY(check_animation(scene, options->animation, report));
    TRY(scene_finish(scene, report));
    return settings ? choose_settings(scene, options, report, settings) : GLINT_OK;
}

static glint_result fill(glint_scene *scene, const char *path, const glint_options *options, glint_report *report,
                         glint_settings *settings)
{
    scene->animation.is_wanted = options->is_animated || options->animation;
    scene->animation.wanted_name = options->animation;
    TRY(import_file(scene, path, options, report));
    if (options->environment) TRY(override_environment(&scene->environment, options->environment, report));
    glint_result result = complete(scene, options, report, settings);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

glint_result glint_scene_load(const char *path, const glint_options *options, glint_report *report, glint_scene **out,
                              glint_settings *settings)
{
    *out = NULL;
    const glint_options none = {0};
    if (!options) options = &none;
    TRY(check_options(options, report));
    glint_scene *scene;
    TRY(scene_create(report, &scene));
    glint_result result = fill(scene, path, options, report, settings);
    if (result == GLINT_OK)
        *out = scene;
    else
        glint_scene_destroy(scene);
    return result;
}

glint_result glint_scene_finish(glint_scene *scene, const glint_options *options, glint_report *report,
                                glint_settings *settings)
{
    const glint_options none = {0};
    if (!options) options = &none;
    TRY(scene_check_open(scene, report));
    TRY(check_options(options, report));
    if (options->environment) TRY(override_environment(&scene->environment, options->environment, report));
    return complete(scene, options, report, settings);
}
