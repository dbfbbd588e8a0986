/* The nodes of a distance field (shaders/radiosity_layout.h), and a surface through them. Lengths are in its bounding
   radii. */
#include "render/radiosity/mesh.h"

#include <stdlib.h>

enum { FEWEST_CELLS = 4, PROJECTION_STEPS = 8 };

/* In cells: just over a diagonal, so that every cell that the surface crosses has a node at each outer corner. */
static const double shell = 1.75;

typedef struct lattice {
    const scene_sphere *sphere;
    dvec3 center; /* in tree space */
    double cells, tolerance;
    uint32_t grid;
} lattice;

typedef ARRAY_OF(radiosity_node) node_array;

/* Goes down the slope from outside, as a fractal's distances mean nothing within it. */
static radiosity_node node_near(const lattice *self, int x, int y, int z, double distance)
{
    const scene_field *field = self->sphere->field;
    dvec3 start = v3_scale(v3(x, y, z), 1 / self->cells), place = start;
    for (int i = 0; i < PROJECTION_STEPS && distance > self->tolerance; i++) {
        dvec3 next = v3_add_scaled(place, field_normal(field, place), -distance);
        distance = field_distance(field, next);
        if (distance < -self->tolerance || v3_length(v3_sub(next, start)) > 2 * shell / self->cells) break;
        place = next;
    }
    /* The way back is the normal of a smooth shape, and its average on a rough one. */
    dvec3 back = v3_sub(start, place);
    uint32_t normal = pack_direction(v3_length(back) > self->tolerance ? back : field_normal(field, place));
    return (radiosity_node){.position = pack_vector(v3_add_scaled(self->center, place, self->sphere->radius)),
                            .place = (uint32_t)LATTICE_PLACE(x, y, z),
                            .grid = self->grid,
                            .normal = normal,
                            .smooth_normal = normal};
}

static int extent(const lattice *self, int axis)
{
    return (int)(v3_at(self->sphere->field->reach, axis) * self->cells + shell);
}

static bool scan_slice(const lattice *self, int x, node_array *nodes)
{
    for (int y = -extent(self, 1); y <= extent(self, 1); y++) {
        for (int z = -extent(self, 2); z <= extent(self, 2);) {
            double distance = field_distance(self->sphere->field, v3_scale(v3(x, y, z), 1 / self->cells));
            double gap = distance * self->cells;
            if (gap >= 0 && gap < shell && !array_push(nodes, node_near(self, x, y, z, distance))) return false;
            z += (int)clamp(gap < 0 ? -gap : gap - shell, 1, LATTICE_MOST_CELLS);
        }
    }
    return true;
}

bool lattice_fill(patch_mesh *mesh, uint32_t index)
{
    radiosity_grid *grid = &mesh->grids.items[index];
    const face_part *part = &mesh->parts.items[index];
    face whole = face_of(mesh->scene, part);
    double radius = whole.sphere->radius;
    double half_diagonal = v3_length(whole.sphere->field->reach);
    double cells =
        round(clamp(radius / (mesh->patch_width * part->coarseness), FEWEST_CELLS / half_diagonal, LATTICE_MOST_CELLS));
    grid_set_width(grid, radius / cells, sphere_rounding(&whole) + 2 * FIELD_CLEARANCE * radius);
    grid->first = (uint32_t)mesh->nodes.count, grid->vertex_a = NONE, grid->LATTICE_CELLS = (uint32_t)cells;

    lattice self = {whole.sphere, whole.center, cells, grid->lift / radius / 2, index};
    bool has_memory = true;
    int last = extent(&self, 0);
#pragma omp parallel for ordered schedule(dynamic) if (cells * half_diagonal > 4 * FEWEST_CELLS)
    for (int x = -last; x <= last; x++) {
        node_array slice = {0};
        bool is_whole = scan_slice(&self, x, &slice);
#pragma omp ordered
        {
            has_memory = has_memory && is_whole;
            for (size_t i = 0; has_memory && i < slice.count; i++)
                has_memory = array_push(&mesh->nodes, slice.items[i]);
        }
        free(slice.items);
    }
    grid->LATTICE_NODES = (uint32_t)mesh->nodes.count - grid->first;
    mesh->patch_count += grid->LATTICE_NODES;
    return has_memory;
}

static int compare_places(const void *place, const void *node)
{
    uint32_t a = *(const uint32_t *)place, b = ((const radiosity_node *)node)->place;
    return (a > b) - (a < b);
}

static const radiosity_node *node_at(const radiosity_grid *grid, const radiosity_node *nodes, dvec3 point)
{
    uint32_t place = (uint32_t)LATTICE_PLACE((int)point.x, (int)point.y, (int)point.z);
    return bsearch(&place, nodes + grid->first, grid->LATTICE_NODES, sizeof *nodes, compare_places);
}

/* A tetrahedron runs along a cell's edges from its lowest corner to its highest. If just one corner is inside, the
   other three make a triangle that faces away from it. */
static bool outer_face(const scene_field *field, const radiosity_grid *grid, const radiosity_node *nodes,
                       const dvec3 corners[4], uint32_t out[3])
{
    dvec3 outer[4], inner = {0};
    const radiosity_node *found[4];
    int count = 0;
    for (int k = 0; k < 4; k++) {
        if ((found[count] = node_at(grid, nodes, corners[k])))
            outer[count++] = corners[k];
        else
            inner = corners[k];
    }
    if (count != 3 || !(field_distance(field, v3_scale(inner, 1.0 / grid->LATTICE_CELLS)) < 0)) return false;
    bool is_turned =
        v3_dot(v3_cross(v3_sub(outer[1], outer[0]), v3_sub(outer[2], outer[0])), v3_sub(inner, outer[0])) > 0;
    for (int k = 0; k < 3; k++)
        out[k] = (uint32_t)(found[is_turned ? 2 - k : k] - nodes);
    return true;
}

uint32_t lattice_triangles_at(const scene_field *field, const radiosity_grid *grid, const radiosity_node *nodes,
                              uint32_t node, uint32_t triangles[LATTICE_MOST_TRIANGLES][3])
{
    static const dvec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    uint32_t place = nodes[node].place, count = 0;
    dvec3 point = v3_sub(v3(place >> 20, place >> 10 & 1023, place & 1023), v3(512, 512, 512));
    /* A triangle belongs to its lowest node, which is its tetrahedron's first corner or its second. */
    for (int i = 0; i < LATTICE_MOST_TRIANGLES; i++) {
        dvec3 first = axes[i % 3], second = axes[(i + 1 + i / 3 % 2) % 3];
        dvec3 lowest = i < 6 ? point : v3_sub(point, first);
        if (i >= 6 && node_at(grid, nodes, lowest)) continue;
        dvec3 corners[4] = {lowest, v3_add(lowest, first), v3_add(lowest, v3_add(first, second)),
                            v3_add(lowest, v3(1, 1, 1))};
        count += outer_face(field, grid, nodes, corners, triangles[count]);
    }
    return count;
}
