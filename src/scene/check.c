#include "scene/check.h"

#include "base/report.h"

bool scene_point_is_valid(dvec3 point)
{
    return fabs(point.x) <= SCENE_MAX_COORDINATE && fabs(point.y) <= SCENE_MAX_COORDINATE &&
           fabs(point.z) <= SCENE_MAX_COORDINATE;
}

glint_result scene_check_transform(const affine *m, glint_report *report)
{
    if (!scene_point_is_valid(m->origin) || !scene_point_is_valid(m->axis[0]) || !scene_point_is_valid(m->axis[1]) ||
        !scene_point_is_valid(m->axis[2]))
        return report_bad_input(report, "a transform is not finite, or passes the limit of %g", SCENE_MAX_COORDINATE);
    return GLINT_OK;
}

glint_result scene_read_matrix(const double m[16], glint_report *report, affine *out)
{
    if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)
        return report_bad_input(report, "a transform's last row is not 0, 0, 0, 1; it is stored column after column");
    *out = affine_from_columns(m);
    return scene_check_transform(out, report);
}

static bool is_length(double value)
{
    return value >= 0 && value <= SCENE_MAX_COORDINATE;
}

glint_result scene_check_camera(const glint_camera *camera, glint_report *report)
{
    if (!scene_point_is_valid(camera->eye) || !scene_point_is_valid(camera->target))
        return report_bad_input(report, "the camera's eye and target must be finite and within %g of the origin",
                                SCENE_MAX_COORDINATE);
    dvec3 view = v3_sub(camera->target, camera->eye);
    if (!(v3_length(view) > 0)) return report_bad_input(report, "the camera's eye and target are the same point");
    if (!(v3_length(v3_cross(v3_normalize(view), v3_normalize(camera->up))) > 1e-9))
        return report_bad_input(report, "the camera's up direction is zero or lies along its view");
    if (!is_length(camera->orthographic_height))
        return report_bad_input(report, "the camera's orthographic height is %g; it must be from 0 to %g",
                                camera->orthographic_height, SCENE_MAX_COORDINATE);
    if (camera->orthographic_height == 0 && !(camera->fov > 0 && camera->fov < 180))
        return report_bad_input(report, "the field of view is %g degrees; it must be over 0 and under 180",
                                camera->fov);
    if (!is_length(camera->aperture))
        return report_bad_input(report, "the camera's aperture is %g; it must be from 0 to %g", camera->aperture,
                                SCENE_MAX_COORDINATE);
    if (camera->aperture > 0 && !(camera->focus_distance > 0 && isfinite(camera->focus_distance)))
        return report_bad_input(report, "a camera with an aperture needs a positive focus distance");
    return GLINT_OK;
}

/* Sets every number that is not finite to zero, and counts them. */
static size_t zero_non_finite(float *values, size_t count)
{
    size_t found = 0;
    for (size_t i = 0; values && i < count; i++) {
        if (isfinite(values[i])) continue;
        values[i] = 0;
        found++;
    }
    return found;
}

glint_result scene_check_mesh(const glint_scene *scene, scene_mesh *mesh, glint_report *report)
{
    size_t vertices = mesh->vertex_count;
    if (mesh->material >= scene->materials.count)
        return report_bad_input(report, "material %u does not exist", mesh->material);
    if ((mesh->triangle_count && !mesh->indices) || (vertices && !mesh->positions))
        return report_bad_input(report, "a mesh needs indices and positions");
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        if (mesh->indices[i] >= vertices)
            return report_bad_input(report, "triangle %zu uses vertex %u, out of range for %zu vertices", i / 3,
                                    mesh->indices[i], vertices);
    for (size_t i = 0; i < 3 * vertices; i++) {
        if (fabsf(mesh->positions[i]) <= SCENE_MAX_COORDINATE) continue;
        if (!isfinite(mesh->positions[i]))
            return report_bad_input(report, "the position of vertex %zu is not finite", i / 3);
        return report_bad_input(report, "vertex %zu has the coordinate %g, past the limit of %g", i / 3,
                                mesh->positions[i], SCENE_MAX_COORDINATE);
    }
    /* Exporters write NaN for the texture coordinates of faces with no area. Normals and tangents are mended later. */
    size_t mended = zero_non_finite(mesh->uvs[0], 2 * vertices) + zero_non_finite(mesh->uvs[1], 2 * vertices) +
                    zero_non_finite(mesh->colors, 4 * vertices);
    if (mended)
        report_note(report, "mesh \"%s\": %zu texture coordinates or colours are not finite, and count as 0",
                    mesh->name ? mesh->name : "", mended);
    for (size_t i = 0; mesh->colors && i < 4 * vertices; i++)
        mesh->colors[i] = mesh->colors[i] < 0 ? 0 : mesh->colors[i] > 1 ? 1 : mesh->colors[i];
    return GLINT_OK;
}

glint_result scene_check_light(scene_light *light, glint_report *report)
{
    bool is_directional = light->type == SCENE_LIGHT_DIRECTIONAL;
    if (!scene_point_is_valid(light->position))
        return report_bad_input(report, "a light's position must be finite and within %g of the origin",
                                SCENE_MAX_COORDINATE);
    double length = v3_length(light->direction);
    bool has_direction = length > 0 && isfinite(length);
    if (!has_direction && light->type != SCENE_LIGHT_POINT)
        return report_bad_input(report, "a light's direction is zero or not finite");
    light->direction = has_direction ? v3_scale(light->direction, 1 / length) : v3(0, 0, -1);
    for (int c = 0; c < 3; c++)
        if (!(light->intensity[c] >= 0 && light->intensity[c] <= SCENE_MAX_INTENSITY))
            return report_bad_input(report, "a light's intensity is %g; it must be from 0 to %g", light->intensity[c],
                                    SCENE_MAX_INTENSITY);
    if (is_directional && !(light->radius >= 0 && light->radius <= (float)M_PI_2))
        return report_bad_input(report, "a directional light's angular radius must be from 0 to 90 degrees");
    if (!is_length(light->radius))
        return report_bad_input(report, "a light's radius is %g; it must be from 0 to %g", light->radius,
                                SCENE_MAX_COORDINATE);
    if (!(light->range >= 0)) return report_bad_input(report, "a light's range is %g", light->range);
    if (light->range > SCENE_MAX_COORDINATE) light->range = 0;
    if (!(fabsf(light->cos_inner) <= 1 && fabsf(light->cos_outer) <= 1))
        return report_bad_input(report, "a spot light's cone angles are not finite");
    return GLINT_OK;
}

glint_result scene_check_open(const glint_scene *scene, glint_report *report)
{
    return scene->is_closed ? report_bad_input(report, "the scene is finished, and cannot be changed") : GLINT_OK;
}
