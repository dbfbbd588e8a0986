#include "scene/finish.h"

#include "base/report.h"

static void normalize_normals(scene_mesh *mesh)
{
    if (!mesh->normals) return;
#pragma omp parallel for if (mesh->vertex_count > 100000)
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        dvec3 normal = v3_load(mesh->normals + 3 * i);
        double length = v3_length(normal);
        v3_store(length > 0 && isfinite(length) ? v3_scale(normal, 1 / length) : v3(0, 0, 0), mesh->normals + 3 * i);
    }
}

bool scene_finish_mesh(const glint_scene *scene, scene_mesh *mesh)
{
    scene_find_mesh_bounds(mesh);
    normalize_normals(mesh);
    return scene_make_mesh_tangents(scene, mesh);
}

/* Lossy EXR compression leaves values a little under zero, and a sun can overflow a half float. */
static void mend_environment(glint_image *radiance, glint_report *report)
{
    const float largest_half = 65504;
    size_t count = radiance->rgb ? 3 * (size_t)radiance->width * radiance->height : 0, not_finite = 0;
#pragma omp parallel for reduction(+ : not_finite) if (count > 1000000)
    for (size_t i = 0; i < count; i++) {
        float value = radiance->rgb[i];
        not_finite += !isfinite(value);
        if (!(value >= 0)) radiance->rgb[i] = 0;
        if (value > SCENE_MAX_INTENSITY) radiance->rgb[i] = isinf(value) ? largest_half : SCENE_MAX_INTENSITY;
    }
    if (not_finite)
        report_note(report, "environment: %zu values are not finite; infinity counts as %g, and NaN as 0", not_finite,
                    largest_half);
}

static glint_result check_emitter_count(const glint_scene *scene, glint_report *report)
{
    uint64_t count = scene_count_emitters(scene);
    if (count <= SCENE_MAX_EMITTERS) return GLINT_OK;
    return report_bad_input(report, "%llu lights and emissive triangles and spheres pass the limit of %d",
                            (unsigned long long)count, SCENE_MAX_EMITTERS);
}

glint_result scene_finish(glint_scene *scene, glint_report *report)
{
    scene->is_closed = true;
    TRY(scene_drop_unseen(scene, report));
    TRY(check_emitter_count(scene, report));
    TRY(scene_find_bounds(scene, report));
    for (size_t i = 0; i < scene->meshes.count; i++)
        normalize_normals(&scene->meshes.items[i]);
    mend_environment(&scene->environment.radiance, report);
    double start = glint_seconds();
    TRY(scene_decode_images(scene, report));
    scene->decode_seconds = glint_seconds() - start;
    TRY(scene_make_tangents(scene, report));
    TRY(scene_rank_media(scene, report));
    TRY(scene_find_panes(scene, report));
    TRY(scene_part_contacts(scene, report));
    TRY(scene_start_animation(scene, report));
    scene->is_finished = true;
    return GLINT_OK;
}
