/* Tangents by MikkTSpace's rules, which glTF names: a vertex takes the angle-weighted mean of its triangles' directions
   of growing u, each made square to its normal. Equal vertices count as one, and mirrored triangles are kept apart. */
#include "base/report.h"
#include "scene/finish.h"
#include "scene/geometry.h"
#include "scene/weld.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_TRIANGLES = 1 << 16 };
enum { UPRIGHT = 1, MIRRORED = 2 }; /* how a triangle shows its texture, as bits */

/* The texture whose coordinates the tangents follow, or NULL if the material needs none. */
static const scene_texture *guiding_texture(const scene_material *material)
{
    if (scene_material_has(material, SCENE_SLOT_NORMAL)) return &material->textures[SCENE_SLOT_NORMAL];
    if (scene_material_has(material, SCENE_SLOT_CLEARCOAT_NORMAL))
        return &material->textures[SCENE_SLOT_CLEARCOAT_NORMAL];
    return material->anisotropy > 0 ? &material->textures[SCENE_SLOT_ANISOTROPY] : NULL;
}

static const float *guiding_uvs(const scene_mesh *mesh, const scene_texture *texture)
{
    return mesh->uvs[texture->uv_set == 1];
}

typedef struct triangle_frame {
    int orientation; /* 0 if its texture coordinates span no area */
    dvec3 along_u;
} triangle_frame;

static triangle_frame frame_of(const scene_mesh *mesh, const scene_texture *texture, size_t triangle)
{
    const float *uvs = guiding_uvs(mesh, texture);
    if (!uvs) return (triangle_frame){0};
    const uint32_t *corners = mesh->indices + 3 * triangle;
    double du[2], dv[2];
    dvec3 edges[2];
    for (int k = 0; k < 2; k++) {
        const float *from = uvs + 2 * (size_t)corners[0], *to = uvs + 2 * (size_t)corners[k + 1];
        dvec3 step = v3((double)to[0] - from[0], (double)to[1] - from[1], 0);
        du[k] = v3_dot(v3_load(texture->transform[0]), step);
        dv[k] = v3_dot(v3_load(texture->transform[1]), step);
        edges[k] = v3_sub(scene_mesh_corner(mesh, 3 * triangle + k + 1), scene_mesh_corner(mesh, 3 * triangle));
    }
    double area = du[0] * dv[1] - du[1] * dv[0];
    if (area == 0) return (triangle_frame){0};
    /* v grows down the image, so an upright triangle winds clockwise there. */
    dvec3 along_u = v3_sub(v3_scale(edges[0], dv[1]), v3_scale(edges[1], dv[0]));
    return (triangle_frame){area < 0 ? UPRIGHT : MIRRORED, v3_scale(along_u, area < 0 ? -1 : 1)};
}

static bool gather(float **values, size_t width, const uint32_t *sources, size_t count)
{
    if (!*values) return true;
    float *gathered = malloc((count * width + 1) * sizeof *gathered);
    if (!gathered) return false;
    for (size_t i = 0; i < count; i++)
        memcpy(gathered + i * width, *values + sources[i] * width, width * sizeof *gathered);
    free(*values);
    *values = gathered;
    return true;
}

/* Replaces the vertices with copies of the listed ones. */
static bool gather_vertices(scene_mesh *mesh, const uint32_t *sources, uint32_t count)
{
    mesh->vertex_count = count;
    return gather(&mesh->positions, 3, sources, count) && gather(&mesh->normals, 3, sources, count) &&
           gather(&mesh->uvs[0], 2, sources, count) && gather(&mesh->uvs[1], 2, sources, count) &&
           gather(&mesh->colors, 4, sources, count);
}

/* Flat triangles each have a frame of their own. */
static bool unshare_vertices(scene_mesh *mesh)
{
    if (!gather_vertices(mesh, mesh->indices, 3 * mesh->triangle_count)) return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->indices[i] = i;
    return true;
}

/* Gives mirrored triangles their own copies of the vertices that they share with upright ones. */
static bool split_mirror_seams(scene_mesh *mesh, const uint8_t *orientations)
{
    size_t corners = 3 * (size_t)mesh->triangle_count, count = mesh->vertex_count;
    uint8_t *uses = calloc(count, sizeof *uses);
    uint32_t *copies = calloc(count, sizeof *copies), *sources = malloc(2 * count * sizeof *sources);
    bool is_done = uses && copies && sources;
    if (is_done) {
        for (size_t i = 0; i < corners; i++)
            uses[mesh->indices[i]] |= orientations[i / 3];
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            sources[vertex] = copies[vertex] = vertex;
            if (uses[vertex] == (UPRIGHT | MIRRORED)) copies[vertex] = (uint32_t)count, sources[count++] = vertex;
        }
        for (size_t i = 0; i < corners; i++)
            if (orientations[i / 3] == MIRRORED) mesh->indices[i] = copies[mesh->indices[i]];
        if (count > mesh->vertex_count) is_done = gather_vertices(mesh, sources, (uint32_t)count);
    }
    free(uses);
    free(copies);
    free(sources);
    return is_done;
}

/* Leaves tangents of no length, with their handedness. */
static bool start_tangents(scene_mesh *mesh, const scene_texture *texture)
{
    uint8_t *orientations = malloc(mesh->triangle_count);
    if (!orientations) return false;
#pragma omp taskloop grainsize(4096)
    for (size_t i = 0; i < mesh->triangle_count; i++)
        orientations[i] = (uint8_t)frame_of(mesh, texture, i).orientation;
    if (mesh->normals ? split_mirror_seams(mesh, orientations) : unshare_vertices(mesh))
        mesh->tangents = calloc(mesh->vertex_count, sizeof(float[4]));
    for (size_t i = 0; mesh->tangents && i < 3 * (size_t)mesh->triangle_count; i++)
        if (orientations[i / 3])
            mesh->tangents[4 * (size_t)mesh->indices[i] + 3] = orientations[i / 3] == UPRIGHT ? 1 : -1;
    free(orientations);
    return mesh->tangents != NULL;
}

/* The unit direction of the part of `v` that is square to the normal, or zero. */
static dvec3 flatten(dvec3 v, dvec3 normal)
{
    dvec3 flat = v3_add_scaled(v, normal, -v3_dot(v, normal));
    return v3_dot(flat, flat) > 0 ? v3_normalize(flat) : flat;
}

static dvec3 normal_of(const scene_mesh *mesh, size_t vertex)
{
    return mesh->normals ? v3_load(mesh->normals + 3 * vertex) : v3(0, 0, 0);
}

static void weigh_corners(const scene_mesh *mesh, const scene_texture *texture, size_t triangle, float (*shares)[3])
{
    dvec3 along_u = frame_of(mesh, texture, triangle).along_u;
    for (int k = 0; k < 3; k++) {
        dvec3 normal = normal_of(mesh, mesh->indices[3 * triangle + k]);
        dvec3 here = scene_mesh_corner(mesh, 3 * triangle + k);
        dvec3 next = flatten(v3_sub(scene_mesh_corner(mesh, 3 * triangle + (k + 1) % 3), here), normal);
        dvec3 previous = flatten(v3_sub(scene_mesh_corner(mesh, 3 * triangle + (k + 2) % 3), here), normal);
        v3_store(v3_scale(flatten(along_u, normal), acos(clamp(v3_dot(next, previous), -1, 1))), shares[k]);
    }
}

/* Adds each corner's share to the vertex that `firsts` names, or without it to its own. The adding is in order, so that
   the bits do not depend on the threads. */
static bool sum_corners(scene_mesh *mesh, const scene_texture *texture, const uint32_t *firsts)
{
    size_t batch = mesh->triangle_count < BATCH_TRIANGLES ? mesh->triangle_count : BATCH_TRIANGLES;
    float(*shares)[3] = calloc(3 * batch, sizeof *shares);
    if (!shares) return false;
    for (size_t start = 0; start < mesh->triangle_count; start += batch) {
        size_t count = mesh->triangle_count - start < batch ? mesh->triangle_count - start : batch;
#pragma omp taskloop grainsize(1024)
        for (size_t i = 0; i < count; i++)
            weigh_corners(mesh, texture, start + i, shares + 3 * i);
        for (size_t i = 0; i < 3 * count; i++) {
            size_t vertex = mesh->indices[3 * start + i];
            float *sum = mesh->tangents + 4 * (firsts ? firsts[vertex] : vertex);
            v3_store(v3_add(v3_load(sum), v3_load(shares[i])), sum);
        }
    }
    free(shares);
    return true;
}

static bool generate_tangents(scene_mesh *mesh, const scene_texture *texture)
{
    free(mesh->tangents);
    mesh->tangents = NULL;
    if (!start_tangents(mesh, texture)) return false;
    const float *uvs = guiding_uvs(mesh, texture);
    if (!uvs) return true;
    if (!mesh->normals) return sum_corners(mesh, texture, NULL);

    weld_attribute key[] = {{mesh->positions, 3, 3}, {mesh->normals, 3, 3}, {uvs, 2, 2}, {mesh->tangents + 3, 4, 1}};
    uint32_t *firsts = weld_vertices(mesh->vertex_count, key, COUNT_OF(key));
    bool is_done = firsts && sum_corners(mesh, texture, firsts);
    for (size_t vertex = 0; is_done && vertex < mesh->vertex_count; vertex++)
        v3_store(v3_load(mesh->tangents + 4 * (size_t)firsts[vertex]), mesh->tangents + 4 * vertex);
    free(firsts);
    return is_done;
}

static bool has_direction(const float *tangent)
{
    double length = v3_length(v3_load(tangent));
    return length > 0 && isfinite(length);
}

/* Some exporters fill the attribute with zeros. */
static bool has_usable_tangents(const scene_mesh *mesh)
{
    size_t usable = 0;
    for (size_t vertex = 0; mesh->tangents && vertex < mesh->vertex_count; vertex++)
        usable += has_direction(mesh->tangents + 4 * vertex);
    return 2 * usable > mesh->vertex_count;
}

/* Where nothing says which way a tangent runs, it circles the Y axis, as a sphere's does. */
static void normalize_tangents(scene_mesh *mesh)
{
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        float *tangent = mesh->tangents + 4 * (size_t)mesh->indices[i];
        if (has_direction(tangent)) continue;
        dvec3 normal = mesh->normals ? normal_of(mesh, mesh->indices[i]) : scene_mesh_area_normal(mesh, i / 3);
        dvec3 around = v3_cross(v3(0, 1, 0), normal);
        if (v3_length(around) > 1e-6 * v3_length(normal)) v3_store(v3_normalize(around), tangent);
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float *tangent = mesh->tangents + 4 * vertex;
        v3_store(has_direction(tangent) ? v3_normalize(v3_load(tangent)) : v3(1, 0, 0), tangent);
        tangent[3] = tangent[3] < 0 ? -1 : 1;
    }
}

bool scene_make_mesh_tangents(const glint_scene *scene, scene_mesh *mesh)
{
    const scene_texture *texture = guiding_texture(&scene->materials.items[mesh->material]);
    if (texture && !has_usable_tangents(mesh) && !generate_tangents(mesh, texture)) return false;
    if (mesh->tangents) normalize_tangents(mesh);
    return true;
}

glint_result scene_make_tangents(glint_scene *scene, glint_report *report)
{
    bool is_done = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : is_done) if (scene->added_triangles > 4096)
    for (size_t i = 0; i < scene->meshes.count; i++)
        is_done = scene_make_mesh_tangents(scene, &scene->meshes.items[i]) && is_done;
    return is_done ? GLINT_OK : report_no_memory(report);
}
