/* Places the grids' nodes. */
#include "render/radiosity/mesh.h"

#include <float.h>

/* In patches. */
static const double blur = 0.7, inset = 0.03, lift = 0.003;

/* Nodes step towards this point of their grid, which lies on no line that a modeller would put a wall on. */
static const double inner_point[2] = {0.3719, 0.2843};

/* These two are above the margins of shaders/surface/surface.glsl. */
double sphere_rounding(const face *whole)
{
    return 8 * FLT_EPSILON * (v3_largest(v3_abs(whole->center)) + 2 * whole->sphere->radius);
}

static double rounding_near(const face *whole, const dvec3 corners[3], bool is_hardware)
{
    if (whole->sphere) return sphere_rounding(whole);
    dvec3 reach = v3(0, 0, 0), own_reach = reach;
    for (int k = 0; k < 3; k++) {
        reach = v3_max(reach, v3_abs(whole->corners[k]));
        own_reach = v3_max(own_reach, v3_abs(corners[k]));
    }
    double across = is_hardware ? 2 * v3_largest(reach) : v3_dot(v3_abs(whole->normal), reach);
    return FLT_EPSILON * (12 * across + 8 * v3_largest(own_reach));
}

static radiosity_node node_at(const face *whole, const face_part *part, uint32_t divisions, uint32_t column,
                              uint32_t row)
{
    double second = (double)column / divisions, third = (double)row / divisions, step = inset / divisions;
    double weights[2], inner_weights[2];
    face_weights(part, second, third, weights);
    face_weights(part, second + step * (inner_point[0] - second), third + step * (inner_point[1] - third),
                 inner_weights);
    face_point point = face_at(whole, weights);
    return (radiosity_node){
        .position = pack_vector(point.position),
        .place = column | row << 16,
        .inset = pack_vector(v3_sub(face_at(whole, inner_weights).position, point.position)),
        .weights = {(float)weights[0], (float)weights[1]},
        .normal = pack_direction(point.normal),
        .smooth_normal = pack_direction(point.smooth_normal),
    };
}

void grid_set_width(radiosity_grid *grid, double patch_width, double least_lift)
{
    grid->blur = (float)(blur * patch_width);
    grid->lift = (float)fmax(lift * patch_width, least_lift);
}

static void fill_grid(patch_mesh *mesh, uint32_t index, bool is_hardware)
{
    radiosity_grid *grid = &mesh->grids.items[index];
    const face_part *part = &mesh->parts.items[index];
    face whole = face_of(mesh->scene, part);
    dvec3 corners[3];
    face_part_corners(&whole, part, corners);
    /* Neighbours blur alike, so that they agree where they meet; but fine geometry keeps its detail. */
    double width = fmin(mesh->patch_width * part->coarseness, 2 * longest_edge(corners) / grid->divisions);
    grid_set_width(grid, width, rounding_near(&whole, corners, is_hardware));
    grid->vertex_a = whole.vertices[0], grid->vertex_b = whole.vertices[1], grid->vertex_c = whole.vertices[2];

    radiosity_node *node = mesh->nodes.items + grid->first;
    for (uint32_t row = 0; row <= grid->divisions; row++) {
        for (uint32_t column = 0; column + row <= grid->divisions; column++, node++) {
            *node = node_at(&whole, part, grid->divisions, column, row);
            node->grid = index;
        }
    }
}

bool patch_mesh_place_nodes(patch_mesh *mesh, bool is_hardware)
{
    radiosity_grid *grids = mesh->grids.items;
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->grids.count; i++) {
        if (!grids[i].divisions || object_field(mesh->scene, grids[i].object)) continue;
        grids[i].first = count;
        count += grid_node_count(&grids[i]);
        mesh->patch_count += grids[i].divisions * grids[i].divisions;
    }
    if (!array_reserve(&mesh->nodes, count)) return false;
    mesh->nodes.count = count;
#pragma omp parallel for schedule(dynamic, 64) if (mesh->grids.count > 1000)
    for (size_t i = 0; i < mesh->grids.count; i++)
        if (grids[i].divisions && !object_field(mesh->scene, grids[i].object))
            fill_grid(mesh, (uint32_t)i, is_hardware);
    for (size_t i = 0; i < mesh->grids.count; i++)
        if (object_field(mesh->scene, grids[i].object) && !lattice_fill(mesh, (uint32_t)i)) return false;
    return true;
}
