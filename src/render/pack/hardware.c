/* The tree's leaves as the driver's acceleration structure. Its hits name the same records, so shading is unchanged. */
#include "render/pack/pack.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INSTANCES = (1 << 24) - 1 }; /* that every driver takes */

/* A sphere's box takes a triangle's place, so that one index serves for both. */
typedef struct shape {
    vec3 corners[3];
} shape;

/* The leaves of one kind under one root, which become one bottom-level structure. */
typedef struct part {
    uint32_t root, kind, first, count;
} part;

typedef struct gathering {
    const bvh *tree;
    ARRAY_OF(shape) shapes;
    ARRAY_OF(uint32_t) primitives; /* for each shape */
    ARRAY_OF(VkAabbPositionsKHR) boxes;
    ARRAY_OF(part) parts;
    ARRAY_OF(uint32_t) shared; /* the records of instances */
    uint32_t *first_parts;     /* for each record that is a root, 1 more than its first part */
    ARRAY_OF(VkAccelerationStructureInstanceKHR) instances;
    ARRAY_OF(gpu_hardware_instance) meanings;
} gathering;

static vec3 pair_corner(const tree_pair *pair, int corner)
{
    float axes[3][4];
    memcpy(axes, pair, sizeof axes);
    return (vec3){axes[0][corner], axes[1][corner], axes[2][corner]};
}

static bool add_pair(gathering *g, uint32_t record)
{
    const tree_pair *pair = &g->tree->records[record].pair;
    const uint32_t *vertices = g->tree->details[record].vertices;
    for (int second = 0; second <= (vertices[3] != vertices[0]); second++) {
        shape triangle = {{pair_corner(pair, 0), pair_corner(pair, 1 + second), pair_corner(pair, 2 + second)}};
        if (!array_push(&g->shapes, triangle) || !array_push(&g->primitives, record << 1 | second)) return false;
    }
    return true;
}

static bool add_object(gathering *g, uint32_t record)
{
    if (!(g->tree->details[record].flags & DETAIL_SPHERE)) return array_push(&g->shared, record);
    vec4 s = g->tree->records[record].object.rows[0];
    float reach = s.w + 4 * FLT_EPSILON * (s.w + fabsf(s.x) + fabsf(s.y) + fabsf(s.z));
    VkAabbPositionsKHR box = {s.x - reach, s.y - reach, s.z - reach, s.x + reach, s.y + reach, s.z + reach};
    return array_push(&g->boxes, box) && array_push(&g->shapes, (shape){0}) && array_push(&g->primitives, record << 1);
}

static bool add_leaves(gathering *g, uint32_t reference, uint32_t kind)
{
    uint32_t record = reference >> 2;
    if ((reference & 3) == kind) return kind == KIND_OBJECT ? add_object(g, record) : add_pair(g, record);
    if ((reference & 3) != KIND_NODE) return true;
    const tree_node *node = &g->tree->records[record].node;
    for (uint32_t slot = 0; slot < 4; slot++) {
        uint32_t code = node->step_z_codes >> 4 * slot & 15;
        if (code >> 2 == slot && !add_leaves(g, node->children + code, kind)) return false;
    }
    return true;
}

static bool add_parts(gathering *g, uint32_t root)
{
    if (g->first_parts[root]) return true;
    g->first_parts[root] = (uint32_t)g->parts.count + 1;
    for (uint32_t kind = KIND_PAIR; kind <= KIND_OBJECT; kind++) {
        uint32_t first = (uint32_t)g->shapes.count;
        if (!add_leaves(g, root << 2, kind)) return false;
        part made = {root, kind, first, (uint32_t)g->shapes.count - first};
        if (made.count > 0 && !array_push(&g->parts, made)) return false;
    }
    return true;
}

static uint32_t root_of(const gathering *g, uint32_t instance_record)
{
    return g->tree->details[instance_record].vertices[0] >> 2;
}

static bool gather(gathering *g)
{
    g->first_parts = calloc(g->tree->count, sizeof *g->first_parts);
    if (!g->first_parts || !add_parts(g, 0)) return false;
    for (size_t i = 0; i < g->shared.count; i++)
        if (!add_parts(g, root_of(g, g->shared.items[i]))) return false;
    return true;
}

/* `record` is the instance's, or NONE for what is in tree space. */
static bool place_parts(gathering *g, const packed_scene *packed, uint32_t record)
{
    uint32_t root = record == NONE ? 0 : root_of(g, record);
    vec4 rows[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    if (record != NONE)
        pack_transform(packed->scene, &packed->scene->instances.items[g->tree->details[record].object], rows);
    for (size_t i = g->first_parts[root] - 1; i < g->parts.count && g->parts.items[i].root == root; i++) {
        part placed = g->parts.items[i];
        VkAccelerationStructureInstanceKHR instance = {
            .mask = 0xff,
            .flags = placed.kind == KIND_PAIR ? VK_GEOMETRY_INSTANCE_FORCE_OPAQUE_BIT_KHR : 0,
            .accelerationStructureReference = packed->hardware_parts.addresses[i]};
        memcpy(&instance.transform, rows, sizeof rows);
        gpu_hardware_instance meaning = {placed.first, placed.kind == KIND_OBJECT ? HIT_SPHERE : record};
        if (!array_push(&g->instances, instance) || !array_push(&g->meanings, meaning)) return false;
    }
    return true;
}

static glint_result build_parts(packed_scene *packed, const gathering *g, glint_report *report)
{
    uint64_t shapes = 0, boxes = 0;
    TRY(pack_table(packed, g->shapes.items, g->shapes.count * sizeof(shape), report, &shapes));
    TRY(pack_table(packed, g->boxes.items, g->boxes.count * sizeof *g->boxes.items, report, &boxes));
    gpu_geometry *geometries = calloc(g->parts.count + 1, sizeof *geometries);
    if (!geometries) return report_no_memory(report);
    for (size_t i = 0; i < g->parts.count; i++) {
        part source = g->parts.items[i];
        geometries[i] =
            source.kind == KIND_OBJECT
                ? (gpu_geometry){VK_GEOMETRY_TYPE_AABBS_KHR, boxes, source.count}
                : (gpu_geometry){VK_GEOMETRY_TYPE_TRIANGLES_KHR, shapes + source.first * sizeof(shape), source.count};
    }
    glint_result result =
        gpu_structures_build(packed->device, geometries, (uint32_t)g->parts.count, report, &packed->hardware_parts);
    free(geometries);
    return result;
}

static glint_result build_top(packed_scene *packed, gathering *g, glint_report *report)
{
    bool has_memory = place_parts(g, packed, NONE);
    for (size_t i = 0; has_memory && i < g->shared.count; i++)
        has_memory = place_parts(g, packed, g->shared.items[i]);
    if (!has_memory) return report_no_memory(report);
    if (g->instances.count > MOST_INSTANCES)
        return report_fail(report, GLINT_ERROR_DEVICE,
                           "the driver cannot trace %zu instances; use --traversal software", g->instances.count);

    gpu_geometry top = {VK_GEOMETRY_TYPE_INSTANCES_KHR, 0, (uint32_t)g->instances.count};
    TRY(pack_table(packed, g->instances.items, top.count * sizeof *g->instances.items, report, &top.data));
    return gpu_structures_build(packed->device, &top, 1, report, &packed->hardware_top);
}

static glint_result build_all(packed_scene *packed, gathering *g, glint_report *report)
{
    if (!gather(g)) return report_no_memory(report);
    size_t kept_buffers = packed->buffers.count;
    TRY(build_parts(packed, g, report));
    TRY(build_top(packed, g, report));
    /* The structures hold their own copies of what they were built from. */
    while (packed->buffers.count > kept_buffers)
        gpu_buffer_destroy(packed->device, &packed->buffers.items[--packed->buffers.count]);

    scene_constants *constants = &packed->constants;
    constants->hardware_tree_low = (uint32_t)packed->hardware_top.addresses[0];
    constants->hardware_tree_high = (uint32_t)(packed->hardware_top.addresses[0] >> 32);
    TRY(pack_table(packed, g->meanings.items, g->meanings.count * sizeof *g->meanings.items, report,
                   &constants->hardware_instances));
    return pack_table(packed, g->primitives.items, g->primitives.count * sizeof *g->primitives.items, report,
                      &constants->hardware_primitives);
}

bool hardware_has_room_for(const gpu *device, uint64_t triangles, uint64_t other_bytes)
{
    /* A generous guess, since a driver gives its sizes only after the kind of tree has been chosen. Its scratch memory
       is as large again. */
    uint64_t structures = 128 * triangles;
    return structures <= device->largest_buffer &&
           2 * structures + triangles * sizeof(shape) + other_bytes <= device->info.memory / 4 * 3;
}

glint_result pack_hardware(packed_scene *packed, const bvh *tree, glint_report *report)
{
    gathering g = {.tree = tree};
    glint_result result = build_all(packed, &g, report);
    free(g.shapes.items);
    free(g.primitives.items);
    free(g.boxes.items);
    free(g.parts.items);
    free(g.shared.items);
    free(g.first_parts);
    free(g.instances.items);
    free(g.meanings.items);
    return result;
}
