/* The solution as a binary PLY file with a colour at each vertex. */
#include "render/renderer.h"

#include "base/file.h"
#include "film/tone.h"
#include "glint/radiosity.h"
#include "render/radiosity/mesh.h"

#include <stdlib.h>
#include <string.h>

enum { VERTEX_BYTES = 3 * sizeof(float) + 3, FACE_BYTES = 1 + 3 * sizeof(uint32_t) };

typedef struct baking {
    const glint_renderer *renderer;
    uint32_t node_count, face_count;
    radiosity_grid *grids;
    radiosity_node *nodes;
    vec4 *sites; /* radiance and opacity */
    uint8_t *vertices, *faces;
} baking;

/* A vertex has one colour: its front's, unless no light is on that side of the whole grid. */
static bool shows_back(const baking *self, const radiosity_grid *grid)
{
    float sums[2] = {0, 0};
    for (size_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < grid_node_count(grid); i++) {
            vec4 site = self->sites[side * self->node_count + grid->first + i];
            sums[side] += site.x + site.y + site.z;
        }
    return sums[0] == 0 && sums[1] > 0;
}

static void add_vertex(baking *self, size_t node, bool is_back)
{
    glint_look look = self->renderer->settings.look;
    vec4 site = self->sites[is_back ? self->node_count + node : node];
    uint32_t color = tone_display_pixel((vec3){site.x, site.y, site.z}, exp2f(look.exposure), look.tone);
    float position[3];
    v3_store(v3_add(self->renderer->scene->origin, v3_load(&self->nodes[node].position.x)), position);
    memcpy(self->vertices + node * VERTEX_BYTES, position, sizeof position);
    memcpy(self->vertices + node * VERTEX_BYTES + sizeof position, &color, 3);
}

/* Clear glass and the holes of masks are left out, as they would hide what lies behind. */
static void add_face(baking *self, uint32_t a, uint32_t b, uint32_t c, bool is_flipped)
{
    if (self->sites[a].w + self->sites[b].w + self->sites[c].w < 1) return;
    uint8_t *record = self->faces + (size_t)self->face_count++ * FACE_BYTES;
    uint32_t corners[3] = {a, is_flipped ? c : b, is_flipped ? b : c};
    record[0] = 3;
    memcpy(record + 1, corners, sizeof corners);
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

static void add_grid(baking *self, const radiosity_grid *grid)
{
    bool is_back = shows_back(self, grid), is_flipped = is_back != is_clockwise(self, grid);
    for (uint32_t i = 0; i < grid_node_count(grid); i++)
        add_vertex(self, grid->first + i, is_back);
    if (self->nodes[grid->first].normal == NO_DIRECTION) return;
    for (uint32_t cells = grid->divisions, first = grid->first; cells > 0; first += cells + 1, cells--) {
        for (uint32_t node = first, above = first + cells + 1; node < first + cells; node++, above++) {
            add_face(self, node, node + 1, above, is_flipped);
            if (node + 1 < first + cells) add_face(self, node + 1, above + 1, above, is_flipped);
        }
    }
}

static glint_result write_ply(const void *user, FILE *stream, glint_report *report)
{
    const baking *self = user;
    char header[512];
    int length = snprintf(header, sizeof header,
                          "ply\nformat binary_little_endian 1.0\ncomment Radiosity by Glint %s\nelement vertex %u\n"
                          "property float x\nproperty float y\nproperty float z\n"
                          "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                          "element face %u\nproperty list uchar int vertex_indices\nend_header\n",
                          glint_version(), self->node_count, self->face_count);
    TRY(file_put(stream, header, (size_t)length, report));
    TRY(file_put(stream, self->vertices, (size_t)self->node_count * VERTEX_BYTES, report));
    return file_put(stream, self->faces, (size_t)self->face_count * FACE_BYTES, report);
}

static glint_result bake(baking *self, tracer *owner, const char *path, glint_report *report)
{
    radiosity *solution = &owner->radiosity;
    size_t grid_bytes = solution->grid_count * sizeof *self->grids, node_bytes = self->node_count * sizeof *self->nodes;
    size_t site_bytes = 2 * sizeof *self->sites * self->node_count;
    self->grids = malloc(grid_bytes), self->nodes = malloc(node_bytes), self->sites = malloc(site_bytes);
    self->vertices = calloc(self->node_count, VERTEX_BYTES), self->faces = calloc(solution->patch_count, FACE_BYTES);
    if (!self->grids || !self->nodes || !self->sites || !self->vertices || !self->faces)
        return report_no_memory(report);

    bool was_cut_short;
    solution->constants.next = solution->buffers[RADIOSITY_EVEN_LIGHT].address;
    TRY(kernels_require(owner->device, &owner->kernels, 1u << KERNEL_RADIOSITY_BAKE, report));
    TRY(radiosity_sweep(owner, KERNEL_RADIOSITY_BAKE, report, &was_cut_short));
    TRY(gpu_download(owner->device, &solution->buffers[RADIOSITY_GRIDS], self->grids, grid_bytes, report));
    TRY(gpu_download(owner->device, &solution->buffers[RADIOSITY_NODES], self->nodes, node_bytes, report));
    TRY(gpu_download(owner->device, &solution->buffers[RADIOSITY_EVEN_LIGHT], self->sites, site_bytes, report));
    for (uint32_t i = 0; i < solution->grid_count; i++)
        if (self->grids[i].divisions) add_grid(self, &self->grids[i]);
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
    free(self.faces);
    return result;
}
