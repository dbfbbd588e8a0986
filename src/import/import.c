#include "import/import.h"

#include "base/report.h"
#include "import/json/scene_file.h"
#include "import/model.h"

#include <strings.h>

static glint_result import_bare_model(glint_scene *scene, const char *path, const glint_options *options,
                                      glint_report *report)
{
    size_t instance = scene->instances.count, light = scene->lights.count, camera = scene->cameras.count;
    size_t attachment = scene->animation.attachments.count;
    glint_up up;
    TRY(model_read(scene, path, options->variant, report, &up));
    scene->is_bare_model = true;
    if (options->up != GLINT_UP_DEFAULT)
        up = options->up;
    else if (up == GLINT_UP_Z)
        report_note(report, "up: Z, as is usual for this format (--up y changes it)");
    if (up == GLINT_UP_Y) return GLINT_OK;

    affine upright = model_upright(up);
    for (; instance < scene->instances.count; instance++) {
        affine *to_world = &scene->instances.items[instance].to_world;
        *to_world = affine_compose(&upright, to_world);
    }
    for (; attachment < scene->animation.attachments.count; attachment++)
        scene->animation.attachments.items[attachment].outer = upright;
    for (; light < scene->lights.count; light++)
        model_move_light(&scene->lights.items[light], &upright);
    for (; camera < scene->cameras.count; camera++)
        model_move_camera(&scene->cameras.items[camera].view, &upright);
    return GLINT_OK;
}

glint_result import_file(glint_scene *scene, const char *path, const glint_options *options, glint_report *report)
{
    const glint_options none = {0};
    if (!options) options = &none;
    if (strcasecmp(path_extension(path), "json") == 0) return scene_file_read(scene, path, options, report);
    return import_bare_model(scene, path, options, report);
}
