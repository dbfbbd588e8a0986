#include "import/model.h"

#include "base/report.h"

#include <stdlib.h>
#include <strings.h>

static const struct model_format {
    const char *extension;
    glint_result (*read)(glint_scene *, const import_source *, glint_report *);
    glint_up up;
} formats[] = {
    {"gltf", import_gltf, GLINT_UP_Y}, {"glb", import_gltf, GLINT_UP_Y}, {"obj", import_obj, GLINT_UP_Y},
    {"ply", import_ply, GLINT_UP_Y},   {"stl", import_stl, GLINT_UP_Z},
};

glint_result model_read(glint_scene *scene, const char *path, const char *variant, glint_report *report, glint_up *up)
{
    const struct model_format *format = NULL;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(path_extension(path), formats[i].extension) == 0) format = &formats[i];
    if (!format)
        return report_bad_input(report,
                                "%s: not a supported format; models are .gltf, .glb, .obj, .ply or .stl files, "
                                "and a .json scene places them",
                                path);
    *up = format->up;

    import_source source = {.path = path, .variant = variant};
    TRY(file_read(path, report, &source.bytes));
    glint_result result =
        source.bytes.size ? format->read(scene, &source, report) : report_bad_input(report, "the file is empty");
    free(source.bytes.data);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

affine model_upright(glint_up up)
{
    return up == GLINT_UP_Z ? (affine){.axis = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}} : AFFINE_IDENTITY;
}

void model_move_light(scene_light *light, const affine *transform)
{
    light->position = affine_point(transform, light->position);
    if (light->type != SCENE_LIGHT_POINT) light->direction = v3_normalize(affine_vector(transform, light->direction));
}

void model_move_camera(glint_camera *camera, const affine *transform)
{
    double scale = cbrt(fabs(affine_determinant(transform)));
    camera->eye = affine_point(transform, camera->eye);
    camera->target = affine_point(transform, camera->target);
    camera->up = v3_normalize(affine_vector(transform, camera->up));
    camera->orthographic_height *= scale;
    camera->aperture *= scale;
    camera->focus_distance *= scale;
}
