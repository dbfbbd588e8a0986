#include "setup/camera.h"

#include "base/report.h"
#include "glint/animation.h"
#include "scene/geometry.h"
#include "setup/choice.h"
#include "setup/framing.h"

#include <stdlib.h>
#include <string.h>

glint_result camera_find(const glint_scene *scene, const glint_options *options, glint_report *report,
                         const scene_camera **out)
{
    const char *name = options->camera;
    bool is_reframed = options->is_turntable && scene->is_bare_model && !options->has_eye;
    *out = scene->cameras.count && !is_reframed ? scene->cameras.items : NULL;
    if (!name) return GLINT_OK;
    size_t index = choice_find(scene, glint_scene_camera_name, name);
    for (size_t i = 0; index == UINT32_MAX && *name && i < scene->cameras.count; i++)
        if (strcmp(scene->cameras.items[i].alias, name) == 0) index = i;
    if (index == UINT32_MAX && *name && !name[strspn(name, "0123456789")]) index = strtoul(name, NULL, 10);
    if (index >= scene->cameras.count) {
        choice_explain(scene, glint_scene_camera_name, "camera", name, report);
        return GLINT_ERROR_INPUT;
    }
    *out = &scene->cameras.items[index];
    return GLINT_OK;
}

/* Level, or with -Z at the top when looking straight down, and +Z when looking straight up. */
static dvec3 level_up(dvec3 view)
{
    return hypot(view.x, view.z) > 1e-6 * fabs(view.y) ? v3(0, 1, 0) : v3(0, 0, view.y < 0 ? -1 : 1);
}

static glint_camera apply_options(glint_camera camera, const glint_options *options)
{
    if (options->fov != 0) camera.fov = options->fov, camera.orthographic_height = 0;
    if (options->orthographic_height != 0) camera.orthographic_height = options->orthographic_height;
    if (options->has_eye) camera.eye = options->eye;
    if (options->has_target) camera.target = options->target;
    dvec3 view = v3_sub(camera.target, camera.eye);
    if (options->has_eye || options->has_target) camera.up = level_up(view);
    if (options->has_camera_up) camera.up = options->camera_up;
    if (options->has_aperture) camera.aperture = options->aperture;
    if (options->focus_distance != 0) camera.focus_distance = options->focus_distance;
    if (options->has_aperture && camera.focus_distance == 0) camera.focus_distance = v3_length(view);
    return camera;
}

/* With more digits for a model far from the origin, such as a survey in map coordinates. */
static void note_framing(const glint_camera *camera, const char *reason, glint_report *report)
{
    dvec3 eye = camera->eye, target = camera->target;
    int digits = 7 + (int)fmin(fmax(log10(v3_length(eye) / v3_length(v3_sub(target, eye))), 0), 10);
    report_note(report, "camera: %s; using --eye %.*g,%.*g,%.*g --target %.*g,%.*g,%.*g --fov %g", reason, digits,
                eye.x, digits, eye.y, digits, eye.z, digits, target.x, digits, target.y, digits, target.z, camera->fov);
}

glint_result camera_choose(glint_scene *scene, const scene_camera *found, const glint_options *options, double aspect,
                           glint_report *report, glint_camera *out)
{
    bool is_placed = options->has_eye && options->has_target;
    glint_camera camera = {.fov = options->fov > 0 && options->fov < 180 ? options->fov : FRAMING_FOV};
    if (options->is_turntable) TRY(framing_turntable(scene, camera.fov, aspect, report, &camera));
    /* A model's camera has only a direction, even where a scene file places it. */
    if (options->is_turntable && found && !scene->is_bare_model && scene_bounds_hold(scene, found->view.target))
        scene->turntable_pivot = found->view.target;
    if (options->is_turntable && options->has_target) scene->turntable_pivot = options->target;
    if (found)
        camera = found->view;
    else if (!is_placed && !options->is_turntable)
        TRY(framing_camera(scene, camera.fov, aspect, report, &camera));
    *out = apply_options(camera, options);

    if (!found && !is_placed)
        note_framing(out, options->is_turntable ? "framed for the turntable" : "the file has none", report);
    if (found && !is_placed && !options->camera && (scene->is_bare_model || scene->cameras.count > 1))
        report_note(report, "camera: the file's first of %zu, \"%s\" (--camera picks another)", scene->cameras.count,
                    glint_scene_camera_name(scene, 0));
    return GLINT_OK;
}

void glint_scene_follow_camera(const glint_scene *scene, const glint_options *options, glint_camera *camera)
{
    const glint_options none = {0};
    if (!options) options = &none;
    const scene_camera *found;
    if (camera_find(scene, options, &(glint_report){0}, &found) == GLINT_OK && found && found->attachment)
        *camera = apply_options(found->view, options);
}
