/* Finding panes: instances of clear, smooth, solid glass whose every connected piece is a flat plate. One mesh often
   holds all the windows of a house, and a plate is often a cube that its transform flattens. */
#include "base/report.h"
#include "scene/finish.h"
#include "scene/geometry.h"
#include "scene/weld.h"

#include <stdlib.h>

enum {
    MAX_PANE_TRIANGLES = 1 << 16,
    MAX_MEASURED_TRIANGLES = 1 << 24, /* in all; an instance shaped like the one before it costs nothing */
};

static bool is_clear_glass(const scene_material *m)
{
    bool is_smooth = m->roughness * m->roughness < 0.001f && !scene_material_has(m, SCENE_SLOT_NORMAL) &&
                     !(m->glossiness_texture && scene_material_has(m, SCENE_SLOT_ROUGHNESS));
    bool is_clear = m->transmission == 1 && m->metallic == 0 && !scene_material_has(m, SCENE_SLOT_TRANSMISSION);
    bool is_bare = m->clearcoat == 0 && v3_largest(v3_load(m->sheen_color)) == 0 && m->iridescence == 0;
    return m->solid && m->ior >= 1 && is_smooth && is_clear && is_bare && !m->unlit && !scene_material_emits(m);
}

/* World space. */
typedef struct piece {
    dvec3 spread[3]; /* the sum of area times the unit normal's outer square */
    dvec3 normal;    /* of its two faces, if it is a plate */
    double area, front_area, back_area, volume;
} piece;

/* What is known of one mesh. */
typedef struct glazing {
    uint32_t *piece_of; /* by triangle; NULL until the mesh is first needed */
    uint32_t piece_count;
    const scene_instance *measured; /* its latest instance */
} glazing;

static uint32_t find_root(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

static bool find_pieces(const scene_mesh *mesh, glazing *out)
{
    uint32_t *parents = weld_vertices(mesh->vertex_count, &(weld_attribute){mesh->positions, 3, 3}, 1);
    uint32_t *numbers = calloc(mesh->vertex_count, sizeof *numbers); /* of each root's piece, from 1 */
    out->piece_of = parents && numbers ? calloc(mesh->triangle_count, sizeof *out->piece_of) : NULL;
    for (size_t i = 0; out->piece_of && i < 3 * (size_t)mesh->triangle_count; i++) {
        uint32_t root = find_root(parents, mesh->indices[i - i % 3]);
        parents[find_root(parents, mesh->indices[i])] = root;
    }
    for (size_t i = 0; out->piece_of && i < mesh->triangle_count; i++) {
        uint32_t *number = &numbers[find_root(parents, mesh->indices[3 * i])];
        if (!*number) *number = ++out->piece_count;
        out->piece_of[i] = *number - 1;
    }
    free(parents);
    free(numbers);
    return out->piece_of != NULL;
}

/* The direction that most of the area faces or backs, by power iteration. */
static dvec3 main_normal(const piece *p)
{
    affine spread = {.axis = {p->spread[0], p->spread[1], p->spread[2]}};
    dvec3 normal = p->spread[0];
    for (int k = 1; k < 3; k++)
        if (v3_length(p->spread[k]) > v3_length(normal)) normal = p->spread[k];
    for (int i = 0; i < 4; i++)
        normal = affine_vector(&spread, v3_normalize(normal));
    return v3_normalize(normal);
}

static void measure_pieces(const scene_mesh *mesh, const glazing *glass, const affine *to_world, piece *pieces)
{
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        piece *p = &pieces[glass->piece_of[i]];
        dvec3 normal = v3_scale(scene_world_area_normal(mesh, i, to_world), 0.5);
        double area = v3_length(normal);
        for (int k = 0; k < 3 && area > 0; k++)
            p->spread[k] = v3_add_scaled(p->spread[k], normal, v3_at(normal, k) / area);
        p->area += area;
        p->volume += v3_dot(normal, affine_vector(to_world, v3_sub(scene_mesh_corner(mesh, 3 * i), mesh->lower))) / 3;
    }
    for (size_t i = 0; i < glass->piece_count; i++)
        if (pieces[i].area > 0) pieces[i].normal = main_normal(&pieces[i]);
    const double parallel = cos(to_radians(0.5));
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        piece *p = &pieces[glass->piece_of[i]];
        dvec3 normal = v3_scale(scene_world_area_normal(mesh, i, to_world), 0.5);
        double area = v3_length(normal), facing = v3_dot(normal, p->normal);
        if (facing > parallel * area) p->front_area += area;
        if (facing < -parallel * area) p->back_area += area;
    }
}

/* The plates' mean thickness, or 0 unless all are plates: two equal faces with four fifths of the area, which allows a
   square one to be an eighth as thick as it is wide. */
static double plate_thickness(const piece *pieces, size_t count)
{
    double volume = 0, face_area = 0;
    for (const piece *p = pieces; p < pieces + count; p++) {
        double faces = p->front_area + p->back_area;
        if (faces < 0.8 * p->area || fabs(p->front_area - p->back_area) > 0.05 * faces || p->volume < 0) return 0;
        volume += p->volume;
        face_area += faces / 2;
    }
    return face_area > 0 ? volume / face_area : 0;
}

/* The factor by which `b` is larger than `a`, if they differ only by that, a turn and a move; otherwise 0. */
static double similarity(const affine *a, const affine *b)
{
    double factor = v3_length(b->axis[0]) / v3_length(a->axis[0]);
    for (int i = 0; i < 3; i++)
        for (int k = 0; k <= i; k++)
            if (fabs(v3_dot(b->axis[i], b->axis[k]) - factor * factor * v3_dot(a->axis[i], a->axis[k])) >
                1e-5 * v3_length(b->axis[i]) * v3_length(b->axis[k]))
                return 0;
    return factor;
}

static bool examine(const glint_scene *scene, scene_instance *instance, glazing *glass, size_t *measured_triangles)
{
    const scene_mesh *mesh = scene_mesh_of(scene, instance);
    instance->pane_thickness = 0;
    if (mesh->triangle_count > MAX_PANE_TRIANGLES || !is_clear_glass(&scene->materials.items[mesh->material]))
        return true;
    double factor = glass->measured ? similarity(&glass->measured->to_world, &instance->to_world) : 0;
    if (glass->measured && factor > 0) {
        instance->pane_thickness = (float)(factor * glass->measured->pane_thickness);
        return true;
    }
    *measured_triangles += mesh->triangle_count;
    if (*measured_triangles > MAX_MEASURED_TRIANGLES) return true;
    if (!glass->piece_of && !find_pieces(mesh, glass)) return false;
    piece *pieces = calloc((size_t)glass->piece_count + 1, sizeof *pieces);
    if (!pieces) return false;
    measure_pieces(mesh, glass, &instance->to_world, pieces);
    instance->pane_thickness = (float)plate_thickness(pieces, glass->piece_count);
    glass->measured = instance;
    free(pieces);
    return true;
}

bool scene_measure_pane(const glint_scene *scene, scene_instance *instance)
{
    glazing glass = {0};
    bool is_done = examine(scene, instance, &glass, &(size_t){0});
    free(glass.piece_of);
    return is_done;
}

glint_result scene_find_panes(glint_scene *scene, glint_report *report)
{
    glazing *glazings = calloc(scene->meshes.count + 1, sizeof *glazings);
    if (!glazings) return report_no_memory(report);
    size_t measured_triangles = 0;
    bool is_done = true;
    for (size_t i = 0; is_done && i < scene->instances.count; i++) {
        scene_instance *instance = &scene->instances.items[i];
        is_done = examine(scene, instance, &glazings[instance->mesh], &measured_triangles);
    }
    for (size_t i = 0; i < scene->meshes.count; i++)
        free(glazings[i].piece_of);
    free(glazings);
    return is_done ? GLINT_OK : report_no_memory(report);
}
