/* Chooses the grids, and how finely each is divided. */
#include "render/radiosity/mesh.h"

#include "scene/geometry.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_FACES = 1 << 23,
    FACES_A_FIELD = 256, /* towards that limit */
    MOST_SPLITS = 22,    /* in a row: a float's weights can be halved no further */
    SEARCH_STEPS = 20,
};

/* A patch as far from the subject as the subject is large is wider by this many times. */
static const double widening = 6;
/* A sliver is divided as if it were at least this wide, for its length. */
static const double least_breadth = 1.0 / 3;

static double distance_to(scene_box box, dvec3 point)
{
    return v3_length(v3_sub(point, v3_min(v3_max(point, box.lower), box.upper)));
}

/* Sets the part's size and coarseness, and says whether it reaches so far beyond the subject that one width of patch
 * will not do. */
static bool measure_part(const glint_scene *scene, scene_box subject, face_part *part)
{
    face whole = face_of(scene, part);
    dvec3 corners[3];
    face_part_corners(&whole, part, corners);
    double middle[2];
    face_weights(part, 1.0 / 3, 1.0 / 3, middle);
    double span = v3_length(v3_sub(subject.upper, subject.lower)), longest = longest_edge(corners);
    const scene_field *field = object_field(scene, part->object);
    double distance = distance_to(subject, field ? whole.center : face_at(&whole, middle).position);
    double leg = sqrt(v3_length(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]))));
    part->coarseness = span > 0 ? (float)(1 + widening * distance / span) : 1;
    if (field) {
        /* A square of this side has about the area of a ball in its box. */
        dvec3 half = field->reach;
        double side = 2 * whole.sphere->radius * sqrt(v3_dot(half, v3(half.y, half.z, half.x)));
        part->size = (float)(M_SQRT2 * side / part->coarseness);
        return false;
    }
    part->size = leg > 0 ? (float)fmax(leg, least_breadth * longest) / part->coarseness : 0;

    double farthest = v3_largest(
        v3(distance_to(subject, corners[0]), distance_to(subject, corners[1]), distance_to(subject, corners[2])));
    double share = fabsf(part->corners[1][0] - part->corners[0][0]);
    return farthest > span / 100 && longest > fmax(span / 2, distance) && share > 1.0 / (1 << MOST_SPLITS);
}

/* In the order of grid_at in shaders/radiosity/patches.glsl. */
static face_part quarter_of(const face_part *whole, int which)
{
    face_part part = *whole;
    for (int k = 0; k < 3; k++) {
        int one = which < 3 ? which : (k + 1) % 3, other = which < 3 ? k : (k + 2) % 3;
        for (int axis = 0; axis < 2; axis++)
            part.corners[k][axis] = (whole->corners[one][axis] + whole->corners[other][axis]) / 2;
    }
    return part;
}

static bool add_grid(patch_mesh *mesh, face_part part)
{
    return array_push(&mesh->parts, part) && array_push(&mesh->grids, (radiosity_grid){.object = part.object});
}

static glint_result add_faces(patch_mesh *mesh, glint_report *report)
{
    const glint_scene *scene = mesh->scene;
    size_t objects = scene->instances.count + scene->spheres.count;
    uint64_t faces = 0;
    for (size_t object = 0; object < objects; object++)
        faces += object_field(scene, object) ? FACES_A_FIELD : face_count(scene, object);
    if (faces > MOST_FACES)
        return report_bad_input(
            report,
            "radiosity takes at most %d triangles, with instances counted, 8 for a sphere and %d for a "
            "distance field, and the scene has %" PRIu64 "; --integrator path takes more",
            MOST_FACES, FACES_A_FIELD, faces);
    mesh->first_grids = calloc(objects + 1, sizeof *mesh->first_grids);
    if (!mesh->first_grids) return report_no_memory(report);
    for (uint32_t object = 0; object < objects; object++) {
        mesh->first_grids[object] = (uint32_t)mesh->grids.count;
        for (uint32_t i = 0; i < face_count(scene, object); i++)
            if (!add_grid(mesh, (face_part){object, i, .corners = {{0, 0}, {1, 0}, {0, 1}}}))
                return report_no_memory(report);
    }
    return GLINT_OK;
}

/* Measures a generation of grids, and adds the next. Those that stay whole get one division for now. */
static glint_result split_from(patch_mesh *mesh, size_t first, scene_box subject, glint_report *report)
{
    size_t end = mesh->grids.count;
#pragma omp parallel for if (end - first > 10000)
    for (size_t i = first; i < end; i++)
        mesh->grids.items[i].divisions = !measure_part(mesh->scene, subject, &mesh->parts.items[i]);
    for (size_t i = first; i < end; i++) {
        if (mesh->grids.count >= 2 * (size_t)MOST_FACES) mesh->grids.items[i].divisions = 1;
        if (mesh->grids.items[i].divisions) continue;
        mesh->grids.items[i].first = (uint32_t)mesh->grids.count;
        for (int k = 0; k < 4; k++)
            if (!add_grid(mesh, quarter_of(&mesh->parts.items[i], k))) return report_no_memory(report);
    }
    return GLINT_OK;
}

static uint64_t divisions_for(const patch_mesh *mesh, size_t grid, double width)
{
    if (!mesh->grids.items[grid].divisions) return 0;
    double wanted = mesh->parts.items[grid].size / width + 0.5;
    return wanted >= 2 ? (uint64_t)wanted : 1;
}

static uint64_t patches_for(const patch_mesh *mesh, double width)
{
    uint64_t patches = 0;
#pragma omp parallel for reduction(+ : patches) if (mesh->grids.count > 100000)
    for (size_t i = 0; i < mesh->grids.count; i++)
        patches += divisions_for(mesh, i, width) * divisions_for(mesh, i, width);
    return patches;
}

/* The widest patches of which there are enough. */
static double choose_width(const patch_mesh *mesh, uint32_t patches)
{
    double largest = 0;
    for (size_t i = 0; i < mesh->grids.count; i++)
        if (mesh->grids.items[i].divisions) largest = fmax(largest, mesh->parts.items[i].size);
    if (largest == 0) return 1;
    double wanted = fmax(patches, (double)(patches_for(mesh, largest) + (patches >> 1)));
    double narrow = largest / ceil(sqrt(wanted)), wide = largest;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double middle = sqrt(narrow * wide);
        *((double)patches_for(mesh, middle) >= wanted ? &narrow : &wide) = middle;
    }
    return narrow;
}

glint_result patch_mesh_create(const glint_scene *scene, uint32_t patches, bool is_hardware, glint_report *report,
                               patch_mesh *out)
{
    *out = (patch_mesh){.scene = scene};
    TRY(add_faces(out, report));
    scene_box subject;
    TRY(glint_scene_subject(scene, report, &subject.lower, &subject.upper));
    subject = (scene_box){v3_sub(subject.lower, scene->origin), v3_sub(subject.upper, scene->origin)};
    for (size_t first = 0, end; first < (end = out->grids.count); first = end)
        TRY(split_from(out, first, subject, report));

    out->patch_width = choose_width(out, patches);
    for (size_t i = 0; i < out->grids.count; i++)
        out->grids.items[i].divisions = (uint32_t)divisions_for(out, i, out->patch_width);
    return patch_mesh_place_nodes(out, is_hardware) ? GLINT_OK : report_no_memory(report);
}

void patch_mesh_destroy(patch_mesh *mesh)
{
    free(mesh->first_grids);
    free(mesh->grids.items);
    free(mesh->parts.items);
    free(mesh->nodes.items);
    *mesh = (patch_mesh){0};
}
