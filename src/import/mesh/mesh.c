#include "import/mesh/mesh.h"

#include "base/report.h"
#include "base/weld.h"
#include "image/decode.h"
#include "scene/check.h"
#include "scene/geometry.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAR_EXTENTS = 16, /* a model this many times its size from the origin is far */
    PARALLEL_VERTICES = 1 << 15,
};

void *mesh_allocate(size_t count, size_t item_size)
{
    return reallocarray(NULL, count ? count : 1, item_size);
}

glint_result mesh_check_triangle_count(uint64_t count, glint_report *report)
{
    if (count <= SCENE_MAX_TRIANGLES) return GLINT_OK;
    return report_bad_input(report, "more triangles than the limit of %d", SCENE_MAX_TRIANGLES);
}

glint_result mesh_set_positions(mesh_pools *pools, const double *xyz, size_t count, glint_report *report)
{
    scene_box box = SCENE_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        dvec3 point = v3(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]);
        if (!scene_point_is_valid(point))
            return report_bad_input(report, "vertex %zu of %zu: its position is not finite, or passes the limit of %g",
                                    i + 1, count, SCENE_MAX_COORDINATE);
        box = scene_box_with(box, point);
    }
    dvec3 center = v3_scale(v3_add(box.lower, box.upper), 0.5);
    if (v3_length(center) > FAR_EXTENTS * v3_largest(v3_sub(box.upper, box.lower))) pools->origin = center;

    pools->positions = mesh_allocate(count, sizeof(float[3]));
    if (!pools->positions) return report_no_memory(report);
#pragma omp parallel for if (count > PARALLEL_VERTICES)
    for (size_t i = 0; i < count; i++)
        v3_store(v3_sub(v3(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]), pools->origin), pools->positions + 3 * i);
    return GLINT_OK;
}

void mesh_store_color(dvec3 encoded, double white, float *rgba)
{
    for (int c = 0; c < 3; c++)
        rgba[c] = image_srgb_to_linear((float)clamp(v3_at(encoded, c) / white, 0, 1));
    rgba[3] = 1;
}

void mesh_decode_colors(float *rgba, size_t count, double white)
{
    for (size_t i = 0; i < count && white == 0; i++)
        for (int c = 0; c < 3; c++)
            if (rgba[4 * i + c] > 2 && isfinite(rgba[4 * i + c])) white = 255;
#pragma omp parallel for if (count > PARALLEL_VERTICES)
    for (size_t i = 0; i < count; i++)
        mesh_store_color(v3_load(rgba + 4 * i), white ? white : 1, rgba + 4 * i);
}

void mesh_pools_destroy(mesh_pools *pools)
{
    free(pools->positions);
    free(pools->normals);
    free(pools->uvs);
    free(pools->colors);
    *pools = (mesh_pools){0};
}

scene_material mesh_plain_material(bool has_colors)
{
    scene_material material = scene_default_material();
    if (has_colors) return material;
    v3_store(v3(0.6, 0.6, 0.6), material.base_color);
    material.roughness = 0.5f;
    return material;
}

glint_result mesh_add_material(glint_scene *scene, scene_material material, const char *name, glint_report *report,
                               uint32_t *index)
{
    *index = (uint32_t)scene->materials.count;
    material.name = strdup(name);
    return scene_add_material(scene, material, report);
}

static glint_result add_with_instance(glint_scene *scene, scene_mesh mesh, const char *name, dvec3 origin,
                                      glint_report *report)
{
    scene_instance instance = {.mesh = (uint32_t)scene->meshes.count, .to_world = AFFINE_IDENTITY};
    instance.to_world.origin = origin;
    mesh.name = name ? strdup(name) : NULL;
    TRY(scene_add_mesh(scene, mesh, report));
    instance.name = name ? strdup(name) : NULL;
    return scene_add_instance(scene, instance, report);
}

glint_result mesh_add_indexed(glint_scene *scene, mesh_pools *pools, size_t vertex_count, uint32_t *indices,
                              size_t triangle_count, uint32_t material, glint_report *report)
{
    scene_mesh mesh = {
        .material = material,
        .vertex_count = (uint32_t)vertex_count,
        .triangle_count = (uint32_t)triangle_count,
        .indices = indices,
        .positions = pools->positions,
        .normals = pools->normals,
        .uvs = {pools->uvs},
        .colors = pools->colors,
    };
    *pools = (mesh_pools){.origin = pools->origin};
    return add_with_instance(scene, mesh, NULL, pools->origin, report);
}

static bool is_smoothed(uint32_t normal)
{
    return normal >= MESH_SMOOTH && normal != SCENE_NONE;
}

static void copy_item(float *to, size_t vertex, const float *pool, uint32_t place, size_t width)
{
    if (!to) return;
    for (size_t k = 0; k < width; k++)
        to[width * vertex + k] = pool && place < MESH_MAX_POOL ? pool[width * place + k] : 0;
}

/* Fills in the vertices from `distinct`, their corners. */
static glint_result gather(scene_mesh *mesh, const mesh_pools *pools, const mesh_corner *distinct, glint_report *report)
{
    size_t count = mesh->vertex_count;
    bool has_normals = false, has_uvs = false;
    for (size_t i = 0; i < count; i++) {
        has_normals |= distinct[i].normal != SCENE_NONE;
        has_uvs |= distinct[i].surface != SCENE_NONE && !pools->has_face_colors;
    }
    if (!(mesh->positions = mesh_allocate(count, sizeof(float[3]))) ||
        (has_normals && !(mesh->normals = mesh_allocate(count, sizeof(float[3])))) ||
        (has_uvs && !(mesh->uvs[0] = mesh_allocate(count, sizeof(float[2])))) ||
        (pools->colors && !(mesh->colors = mesh_allocate(count, sizeof(float[4])))))
        return report_no_memory(report);
#pragma omp parallel for if (count > PARALLEL_VERTICES)
    for (size_t i = 0; i < count; i++) {
        mesh_corner corner = distinct[i];
        copy_item(mesh->positions, i, pools->positions, corner.position, 3);
        copy_item(mesh->normals, i, pools->normals, corner.normal, 3);
        copy_item(mesh->uvs[0], i, pools->uvs, corner.surface, 2);
        copy_item(mesh->colors, i, pools->colors, pools->has_face_colors ? corner.surface : corner.position, 4);
    }
    return GLINT_OK;
}

/* Sums the faces' normals into the first of the vertices that share a position and a group. Weighting by area keeps a
   flat side flat beside its bevel, and by angle makes the way that a quad was cut not matter. */
static glint_result average_normals(scene_mesh *mesh, const mesh_corner *distinct, const welded *shared,
                                    glint_report *report)
{
    size_t corner_count = 3 * (size_t)mesh->triangle_count;
    float *angles = mesh_allocate(corner_count, sizeof *angles);
    if (!angles) return report_no_memory(report);
#pragma omp parallel for if (corner_count > PARALLEL_VERTICES)
    for (size_t i = 0; i < corner_count; i++)
        angles[i] = scene_mesh_corner_angle(mesh, i);
    dvec3 normal = {0};
    for (size_t i = 0; i < corner_count; i++) {
        if (i % 3 == 0) normal = scene_mesh_area_normal(mesh, i / 3);
        if (!is_smoothed(distinct[mesh->indices[i]].normal)) continue;
        float *sum = mesh->normals + 3 * (size_t)shared->firsts[shared->ids[mesh->indices[i]]];
        v3_store(v3_add_scaled(v3_load(sum), normal, angles[i]), sum);
    }
    free(angles);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        copy_item(mesh->normals, i, mesh->normals, shared->firsts[shared->ids[i]], 3);
    return GLINT_OK;
}

static glint_result smooth_groups(scene_mesh *mesh, mesh_corner *distinct, glint_report *report)
{
    bool has_groups = false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        has_groups |= is_smoothed(distinct[i].normal);
        distinct[i].surface = 0; /* a texture's seam is not a crease */
    }
    if (!has_groups || !mesh->normals) return GLINT_OK;
    welded shared;
    glint_result result =
        weld(distinct, sizeof *distinct, mesh->vertex_count, &shared) ? GLINT_OK : report_no_memory(report);
    if (result == GLINT_OK) result = average_normals(mesh, distinct, &shared, report);
    free(shared.ids);
    free(shared.firsts);
    return result;
}

static glint_result make_vertices(scene_mesh *mesh, const mesh_pools *pools, const mesh_corner *corners,
                                  const uint32_t *firsts, glint_report *report)
{
    mesh_corner *distinct = mesh_allocate(mesh->vertex_count, sizeof *distinct);
    if (!distinct) return report_no_memory(report);
#pragma omp parallel for if (mesh->vertex_count > PARALLEL_VERTICES)
    for (size_t i = 0; i < mesh->vertex_count; i++)
        distinct[i] = corners[firsts[i]];
    glint_result result = gather(mesh, pools, distinct, report);
    if (result == GLINT_OK) result = smooth_groups(mesh, distinct, report);
    free(distinct);
    return result;
}

glint_result mesh_add_corners(glint_scene *scene, const mesh_pools *pools, const mesh_corner *corners,
                              size_t triangle_count, uint32_t material, const char *name, glint_report *report)
{
    welded vertices;
    glint_result result =
        weld(corners, sizeof *corners, 3 * triangle_count, &vertices) ? GLINT_OK : report_no_memory(report);
    scene_mesh mesh = {
        .material = material,
        .vertex_count = vertices.count,
        .triangle_count = (uint32_t)triangle_count,
        .indices = vertices.ids,
    };
    if (result == GLINT_OK) result = make_vertices(&mesh, pools, corners, vertices.firsts, report);
    free(vertices.firsts);
    if (result == GLINT_OK) return add_with_instance(scene, mesh, name, pools->origin, report);
    scene_mesh_destroy(&mesh);
    return result;
}
