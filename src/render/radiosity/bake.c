/* The solution as a binary PLY file with a colour at each vertex. */
#include "render/renderer.h"

#include "base/file.h"
#include "film/tone.h"
#include "glint/radiosity.h"
#include "render/radiosity/mesh.h"
#include "scene/geometry.h"

#include <stdlib.h>
#include <string.h>

typedef struct vertex_record {
    uint8_t bytes[3 * sizeof(float) + 3];
} vertex_record;

typedef struct face_record {
    uint8_t bytes[1 + 3 * sizeof(uint32_t)];
} face_record;

typedef struct baking {
    const glint_renderer *renderer;
    uint32_t node_count, vertex_count;
    bool has_thin_field;
    radiosity_grid *grids;
    radiosity_node *nodes;
    vec4 *sites;        /* radiance and opacity */
    uint32_t *numbers;  /* by node: one more than its vertex, or 0 while no face uses it */
    bool *holds_camera; /* by object */
    vertex_record *vertices;
    ARRAY_OF(face_record) faces;
} baking;

/* The share of all directions in which a point sees the instance's backs, less that for its fronts. */
static double winding_number(const glint_scene *scene, const scene_instance *instance, dvec3 point)
{
    const scene_mesh *mesh = scene_mesh_of(scene, instance);
    double half_angles = 0;
#pragma omp parallel for reduction(+ : half_angles) if (mesh->triangle_count > 10000)
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        dvec3 to[3];
        for (size_t k = 0; k < 3; k++)
            to[k] = v3_normalize(v3_sub(affine_point(&instance->to_world, scene_mesh_corner(mesh, 3 * i + k)), point));
        half_angles += atan2(v3_dot(to[0], v3_cross(to[1], to[2])),
                             1 + v3_dot(to[0], to[1]) + v3_dot(to[1], to[2]) + v3_dot(to[2], to[0]));
    }
    return half_angles / (affine_determinant(&instance->to_world) < 0 ? -2 * M_PI : 2 * M_PI);
}

/* Whether each object is around the eye, to be freed. */
static bool *find_rooms(const glint_scene *scene, dvec3 eye)
{
    bool *holds = calloc(scene->instances.count + scene->spheres.count, sizeof *holds);
    for (size_t i = 0; holds && i < scene->instances.count; i++)
        holds[i] = winding_number(scene, &scene->instances.items[i], eye) > 0.5;
    for (size_t i = 0; holds && i < scene->spheres.count; i++)
        holds[scene->instances.count + i] = scene_sphere_holds(&scene->spheres.items[i], eye);
    return holds;
}

/* A vertex has one colour: its front's, unless the grid's back has light and either its front has none or its object
   holds the camera. */
static bool shows_back(const baking *self, const radiosity_grid *grid)
{
    float sums[2] = {0, 0};
    for (size_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < grid_node_count(grid); i++) {
            vec4 site = self->sites[side * self->node_count + grid->first + i];
            sums[side] += site.x + site.y + site.z;
        }
    return sums[1] > 0 && (sums[0] == 0 || self->holds_camera[grid->object]);
}

static uint32_t vertex_of(baking *self, size_t node, bool is_back)
{
    if (self->numbers[node]) return self->numbers[node] - 1;
    glint_look look = self->renderer->settings.look;
    vec4 site = self->sites[is_back ? self->node_count + node : node];
    uint32_t color = tone_display_pixel((vec3){site.x, site.y, site.z}, exp2f(look.exposure), look.tone);
    float position[3];
    v3_store(v3_add(self->renderer->scene->origin, v3_load(&self->nodes[node].position.x)), position);
    uint8_t *record = self->vertices[self->vertex_count].bytes;
    memcpy(record, position, sizeof position);
    memcpy(record + sizeof position, &color, 3);
    self->numbers[node] = ++self->vertex_count;
    return self->vertex_count - 1;
}

/* Clear glass and the holes of masks are left out, as they would hide what lies behind. False when memory runs out. */
static bool add_face(baking *self, const uint32_t nodes[3], bool is_back, bool is_flipped)
{
    if (self->sites[nodes[0]].w + self->sites[nodes[1]].w + self->sites[nodes[2]].w < 1) return true;
    face_record record = {{3}};
    for (size_t k = 0; k < 3; k++) {
        uint32_t vertex = vertex_of(self, nodes[is_flipped ? 2 - k : k], is_back);
        memcpy(record.bytes + 1 + k * sizeof vertex, &vertex, sizeof vertex);
    }
    return array_push(&self->faces, record);
}

/* Whether the grid's corners wind clockwise, as seen from its front. */
static bool is_clockwise(const baking *self, const radiosity_grid *grid)
{
    const glint_scene *scene = self->renderer->scene;
    if (grid->vertex_a != NONE) return affine_determinant(&scene->instances.items[grid->object].to_world) < 0;
    const radiosity_node *nodes = self->nodes + grid->first;
    dvec3 a = v3_load(&nodes[0].position.x), b = v3_load(&nodes[grid->divisions].position.x);
    dvec3 c = v3_load(&nodes[grid_node_count(grid) - 1].position.x);
    dvec3 center = v3_sub(scene->spheres.items[grid->object - scene->instances.count].center, scene->origin);
    return v3_dot(v3_cross(v3_sub(b, a), v3_sub(c, a)), v3_sub(a, center)) < 0;
}

static bool add_grid(baking *self, const radiosity_grid *grid)
{
    if (self->nodes[grid->first].normal == NO_DIRECTION) return true;
    bool is_back = shows_back(self, grid), is_flipped = is_back != is_clockwise(self, grid);
    for (uint32_t cells = grid->divisions, first = grid->first; cells > 0; first += cells + 1, cells--) {
        for (uint32_t node = first, above = first + cells + 1; node < first + cells; node++, above++) {
            if (!add_face(self, (uint32_t[]){node, node + 1, above}, is_back, is_flipped)) return false;
            if (node + 1 < first + cells &&
                !add_face(self, (uint32_t[]){node + 1, above + 1, above}, is_back, is_flipped))
                return false;
        }
    }
    return true;
}

static bool add_lattice(baking *self, const radiosity_grid *grid)
{
    const scene_field *field = object_field(self->renderer->scene, grid->object);
    bool is_back = shows_back(self, grid);
    uint32_t total = 0;
    for (uint32_t node = grid->first; node < grid->first + grid->LATTICE_NODES; node++) {
        uint32_t triangles[LATTICE_MOST_TRIANGLES][3];
        uint32_t count = lattice_triangles_at(field, grid, self->nodes, node, triangles);
        for (uint32_t i = 0; i < count; i++)
            if (!add_face(self, triangles[i], is_back, is_back)) return false;
        total += count;
    }
    self->has_thin_field |= total < grid->LATTICE_NODES / 3; /* a thick one has more triangles than nodes */
    return true;
}

static glint_result write_ply(const void *user, FILE *stream, glint_report *report)
{
    const baking *self = user;
    char header[512];
    int length = snprintf(header, sizeof header,
                          "ply\nformat binary_little_endian 1.0\ncomment Radiosity by Glint %s\nelement vertex %u\n"
                          "property float x\nproperty float y\nproperty float z\n"
                          "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                          "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
                          glint_version(), self->vertex_count, self->faces.count);
    TRY(file_put(stream, header, (size_t)length, report));
    TRY(file_put(stream, self->vertices, self->vertex_count * sizeof *self->vertices, report));
    return file_put(stream, self->faces.items, self->faces.count * sizeof *self->faces.items, report);
}

static glint_result bake(baking *self, tracer *owner, const char *path, glint_report *report)
{
    radiosity *solution = &owner->radiosity;
    size_t grid_bytes = solution->grid_count * sizeof *self->grids, node_bytes = self->node_count * sizeof *self->nodes;
    size_t site_bytes = 2 * sizeof *self->sites * self->node_count;
    self->grids = malloc(grid_bytes), self->nodes = malloc(node_bytes), self->sites = malloc(site_bytes);
    self->vertices = calloc(self->node_count, sizeof *self->vertices);
    self->holds_camera = find_rooms(self->renderer->scene, self->renderer->settings.camera.eye);
    self->numbers = calloc(self->node_count, sizeof *self->numbers);
    if (!self->grids || !self->nodes || !self->sites || !self->vertices || !self->numbers || !self->holds_camera)
        return report_no_memory(report);

    bool was_cut_short;
    solution->constants.next = solution->buffers[RADIOSITY_GATHERED].address; /* which a finished solve does not need */
    TRY(kernels_require(owner->device, &owner->kernels, 1u << KERNEL_RADIOSITY_BAKE, report));
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_BAKE, report, &was_cut_short));
    TRY(gpu_download(owner->device, &solution->buffers[RADIOSITY_GRIDS], self->grids, grid_bytes, report));
    TRY(gpu_download(owner->device, &solution->buffers[RADIOSITY_NODES], self->nodes, node_bytes, report));
    TRY(gpu_download(owner->device, &solution->buffers[RADIOSITY_GATHERED], self->sites, site_bytes, report));
    for (const radiosity_grid *grid = self->grids; grid < self->grids + solution->grid_count; grid++)
        if (grid->divisions && !(IS_LATTICE(*grid) ? add_lattice : add_grid)(self, grid))
            return report_no_memory(report);
    if (self->has_thin_field)
        report_note(report, "radiosity: the bake leaves out parts of distance fields that are thinner than a patch; "
                            "more --patches keep them");
    if (self->faces.count == 0)
        return report_bad_input(report, "nothing is left to bake: the scene has only %s surfaces",
                                self->has_thin_field ? "thin or clear" : "clear");
    return file_write_with(path, write_ply, self, report);
}

glint_result glint_renderer_bake(glint_renderer *renderer, const char *path, glint_report *report)
{
    if (renderer->settings.integrator != GLINT_INTEGRATOR_RADIOSITY)
        return report_bad_input(report, "only the radiosity integrator has a solution to bake");
    TRY(glint_renderer_solve(renderer, report));
    baking self = {.renderer = renderer, .node_count = renderer->tracer.radiosity.constants.node_count};
    if (self.node_count == 0) return report_bad_input(report, "the scene has no surfaces to bake");
    glint_result result = bake(&self, &renderer->tracer, path, report);
    free(self.grids);
    free(self.nodes);
    free(self.sites);
    free(self.vertices);
    free(self.numbers);
    free(self.holds_camera);
    free(self.faces.items);
    return result;
}
