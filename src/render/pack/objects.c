/* Instances, spheres and their vertices. Positions are in the tree. */
#include "render/pack/pack.h"

#include "scene/geometry.h"

#include <stdlib.h>

static bool has_vertices(const scene_mesh *mesh)
{
    return mesh->normals || mesh->uvs[0] || mesh->tangents;
}

static bool has_extras(const scene_mesh *mesh)
{
    return mesh->uvs[1] || mesh->colors;
}

static vec2 uv_of(const float *uvs, size_t vertex)
{
    return uvs ? (vec2){uvs[2 * vertex], uvs[2 * vertex + 1]} : (vec2){0, 0};
}

static gpu_vertex vertex_of(const scene_mesh *mesh, size_t i)
{
    gpu_vertex vertex = {.uv = uv_of(mesh->uvs[0], i), .normal = NO_DIRECTION};
    if (mesh->normals) vertex.normal = pack_direction(v3_load(mesh->normals + 3 * i));
    if (mesh->tangents)
        vertex.tangent = (pack_direction(v3_load(mesh->tangents + 4 * i)) & ~1u) | (mesh->tangents[4 * i + 3] < 0);
    return vertex;
}

static uint32_t two_fractions(const float *values)
{
    return (uint32_t)lrint(clamp(values[0], 0, 1) * 65535) | (uint32_t)lrint(clamp(values[1], 0, 1) * 65535) << 16;
}

static gpu_vertex_extra extra_of(const scene_mesh *mesh, size_t i)
{
    const float *color = mesh->colors ? mesh->colors + 4 * i : (const float[]){1, 1, 1, 1};
    return (gpu_vertex_extra){uv_of(mesh->uvs[1], i), two_fractions(color), two_fractions(color + 2)};
}

static void fill_vertices(const scene_mesh *mesh, gpu_vertex *vertices, gpu_vertex_extra *extras)
{
#pragma omp parallel for if (mesh->vertex_count > 50000)
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (has_vertices(mesh)) vertices[i] = vertex_of(mesh, i);
        if (has_extras(mesh)) extras[i] = extra_of(mesh, i);
    }
}

typedef struct mesh_place {
    size_t first_vertex, first_extra;
} mesh_place;

/* `places` has one more entry than there are meshes, for the totals. */
static glint_result pack_vertices(packed_scene *packed, mesh_place *places, glint_report *report)
{
    const glint_scene *scene = packed->scene;
    for (size_t m = 0; m < scene->meshes.count; m++) {
        const scene_mesh *mesh = &scene->meshes.items[m];
        places[m + 1].first_vertex = places[m].first_vertex + (has_vertices(mesh) ? mesh->vertex_count : 0);
        places[m + 1].first_extra = places[m].first_extra + (has_extras(mesh) ? mesh->vertex_count : 0);
    }
    mesh_place total = places[scene->meshes.count];
    if (total.first_extra > 0) packed->features |= FEATURE_VERTEX_EXTRAS;

    gpu_vertex *vertices = malloc((total.first_vertex + 1) * sizeof *vertices);
    gpu_vertex_extra *extras = malloc((total.first_extra + 1) * sizeof *extras);
    for (size_t m = 0; vertices && extras && m < scene->meshes.count; m++)
        fill_vertices(&scene->meshes.items[m], vertices + places[m].first_vertex, extras + places[m].first_extra);
    glint_result result =
        pack_and_free(packed, extras, total.first_extra * sizeof *extras, report, &packed->constants.extras);
    if (result == GLINT_OK)
        return pack_and_free(packed, vertices, total.first_vertex * sizeof *vertices, report,
                             &packed->constants.vertices);
    free(vertices);
    return result;
}

static uint32_t shadow_flags(const scene_material *material, bool is_pane)
{
    bool is_blended = material->alpha_mode == SCENE_ALPHA_BLEND, transmits = material->transmission > 0;
    bool may_be_smooth = material->roughness < 0.04f || scene_material_has(material, SCENE_SLOT_ROUGHNESS);
    bool is_window = transmits && material->medium == SCENE_NONE && may_be_smooth;
    return (is_blended || transmits ? OBJECT_SEE_THROUGH : 0) | (is_blended || is_window || is_pane ? OBJECT_SHEER : 0);
}

static bool keeps_directions(const affine *m)
{
    double scale = m->axis[0].x;
    return scale > 0 && m->axis[1].y == scale && m->axis[2].z == scale && m->axis[0].y == 0 && m->axis[0].z == 0 &&
           m->axis[1].x == 0 && m->axis[1].z == 0 && m->axis[2].x == 0 && m->axis[2].y == 0;
}

void pack_transform(const glint_scene *scene, const scene_instance *instance, vec4 rows[3])
{
    const affine *m = &instance->to_world;
    dvec3 shift = v3_sub(m->origin, scene->origin);
    for (int k = 0; k < 3; k++)
        rows[k] = (vec4){(float)v3_at(m->axis[0], k), (float)v3_at(m->axis[1], k), (float)v3_at(m->axis[2], k),
                         (float)v3_at(shift, k)};
}

static gpu_object instance_object(const glint_scene *scene, const scene_instance *instance, mesh_place place)
{
    const scene_mesh *mesh = scene_mesh_of(scene, instance);
    const affine *m = &instance->to_world;
    gpu_object object = {.flags = shadow_flags(&scene->materials.items[mesh->material], instance->pane_thickness > 0),
                         .material = mesh->material,
                         .first_vertex = (uint32_t)place.first_vertex,
                         .first_extra = (uint32_t)place.first_extra,
                         .pane_thickness = instance->pane_thickness};
    if (!keeps_directions(m)) object.flags |= OBJECT_TURNED;
    if (affine_determinant(m) < 0) object.flags |= OBJECT_MIRRORED;
    if (has_vertices(mesh)) object.flags |= OBJECT_HAS_VERTICES;
    if (has_extras(mesh)) object.flags |= OBJECT_HAS_EXTRAS;
    pack_transform(scene, instance, object.rows);
    return object;
}

/* Emitters and fields' steps are numbered in the order of their objects, as in emitters.c and fields.c. */
static void fill_objects(packed_scene *packed, const mesh_place *places, gpu_object *objects)
{
    const glint_scene *scene = packed->scene;
    uint32_t emitter_count = 0, step_count = 0;
    for (size_t i = 0; i < scene->instances.count + scene->spheres.count; i++) {
        uint32_t parts = 1;
        if (i < scene->instances.count) {
            const scene_instance *instance = &scene->instances.items[i];
            objects[i] = instance_object(scene, instance, places[instance->mesh]);
            parts = scene_mesh_of(scene, instance)->triangle_count;
        } else {
            const scene_sphere *sphere = &scene->spheres.items[i - scene->instances.count];
            objects[i] = (gpu_object){.flags = shadow_flags(&scene->materials.items[sphere->material], false),
                                      .material = sphere->material,
                                      .first_step = step_count};
            objects[i].end_step = step_count += sphere->field ? sphere->field->step_count : 0;
            if (sphere->field) v3_store(sphere->field->reach, &objects[i].rows[0].x);
            v3_store(v3_sub(sphere->center, scene->origin), &objects[i].rows[1].x);
            objects[i].rows[1].w = (float)sphere->radius;
        }
        bool emits = scene_material_emits(&scene->materials.items[objects[i].material]);
        objects[i].first_emitter = emits ? emitter_count : NONE;
        if (emits) emitter_count += parts;
        if (objects[i].flags & OBJECT_SHEER) packed->features |= FEATURE_SHEER_SHADOWS;
        if (objects[i].pane_thickness > 0) packed->features |= FEATURE_PANES;
    }
}

/* Into the table that there is, if any. */
static glint_result send_objects(packed_scene *packed, glint_report *report)
{
    size_t count = packed->scene->instances.count + packed->scene->spheres.count;
    gpu_object *objects = calloc(count + 1, sizeof *objects);
    if (!objects) return report_no_memory(report);
    packed->features &= ~(FEATURE_SHEER_SHADOWS | FEATURE_PANES);
    fill_objects(packed, packed->mesh_places, objects);
    uint64_t *address = &packed->constants.objects, bytes = count * sizeof *objects;
    glint_result result = *address ? gpu_upload(packed->device, pack_find(packed, *address), 0, objects, bytes, report)
                                   : pack_table(packed, objects, bytes, report, address);
    free(objects);
    return result;
}

glint_result pack_objects(packed_scene *packed, glint_report *report)
{
    packed->mesh_places = calloc(packed->scene->meshes.count + 1, sizeof *packed->mesh_places);
    if (!packed->mesh_places) return report_no_memory(report);
    TRY(pack_vertices(packed, packed->mesh_places, report));
    return send_objects(packed, report);
}

static glint_result resend_mesh(packed_scene *packed, const scene_mesh *mesh, mesh_place place, glint_report *report)
{
    size_t count = mesh->vertex_count;
    gpu_vertex *vertices = malloc(count * sizeof *vertices);
    gpu_vertex_extra *extras = malloc(count * sizeof *extras);
    glint_result result = vertices && extras ? GLINT_OK : report_no_memory(report);
    if (result == GLINT_OK) fill_vertices(mesh, vertices, extras);
    if (result == GLINT_OK && has_vertices(mesh))
        result = gpu_upload(packed->device, pack_find(packed, packed->constants.vertices),
                            place.first_vertex * sizeof *vertices, vertices, count * sizeof *vertices, report);
    if (result == GLINT_OK && has_extras(mesh))
        result = gpu_upload(packed->device, pack_find(packed, packed->constants.extras),
                            place.first_extra * sizeof *extras, extras, count * sizeof *extras, report);
    free(vertices);
    free(extras);
    return result;
}

/* A morph of texture coordinates can change which vertices the tangents split. */
static bool places_still_fit(const packed_scene *packed)
{
    const mesh_place *places = packed->mesh_places;
    for (size_t m = 0; m < packed->scene->meshes.count; m++) {
        const scene_mesh *mesh = &packed->scene->meshes.items[m];
        if (has_vertices(mesh) &&
            (!packed->constants.vertices || places[m + 1].first_vertex - places[m].first_vertex != mesh->vertex_count))
            return false;
    }
    return true;
}

glint_result repack_objects(packed_scene *packed, bool has_deformed, glint_report *report)
{
    const glint_scene *scene = packed->scene;
    if (has_deformed && !places_still_fit(packed)) {
        pack_release(packed, &packed->constants.vertices);
        pack_release(packed, &packed->constants.extras);
        TRY(pack_vertices(packed, packed->mesh_places, report));
    } else if (has_deformed) {
        for (size_t m = 0; m < scene->meshes.count; m++)
            if (scene->meshes.items[m].deformer)
                TRY(resend_mesh(packed, &scene->meshes.items[m], packed->mesh_places[m], report));
    }
    return send_objects(packed, report);
}
