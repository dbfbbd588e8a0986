/* Decides which meshes are copied and which shared, builds a tree for each shared one and one over everything, and
   joins them. docs/tree.md has the method. */
#include "bvh/builder.h"

#include "bvh/parallel.h"

#include <stdlib.h>

enum {
    MAX_EXTRA_TRIANGLES = 1 << 21, /* that copying instances may add */
    MAX_MESH_STACK = 52,           /* the top tree has the rest, less one entry for the mark between them */
    MAX_HULL_BOXES = 256,
    HULL_WORK = 1 << 23, /* boxes to transform for all instances together */
};

/* The work of improving a tree is bounded for each leaf, and for the whole scene. */
static const float SPLITS_A_LEAF = 32;
static const float SPLITS_IN_ALL = 400000;
static const float TRIES_A_LEAF = 4; /* at reinsertion */
static const float TRIES_IN_ALL = 400000;

static bool takes_mesh(const builder *b, uint32_t mesh)
{
    return (b->scene->meshes.items[mesh].deformer != 0) == b->is_moving_pass;
}

static bool takes_instance(const builder *b, size_t instance)
{
    return b->scene->instances.items[instance].is_mobile == b->is_moving_pass;
}

static const alpha_masks *masks_of(const builder *b)
{
    return b->desc.all_opaque ? NULL : &b->masks;
}

static uint64_t extra_triangles(const builder *b, uint32_t mesh)
{
    if (!takes_mesh(b, mesh) || (b->scene->meshes.items[mesh].is_mobile && !b->is_moving_pass)) return UINT64_MAX;
    return (uint64_t)(b->meshes[mesh].instance_count - 1) * b->scene->meshes.items[mesh].triangle_count;
}

static int compare_extra_triangles(const void *first, const void *second, void *b)
{
    uint32_t i = *(const uint32_t *)first, j = *(const uint32_t *)second;
    if (extra_triangles(b, i) != extra_triangles(b, j)) return extra_triangles(b, i) < extra_triangles(b, j) ? -1 : 1;
    return i < j ? -1 : 1;
}

/* Copies the meshes that are cheapest to copy, as far as the allowance goes. A rigid mesh that moves is shared. */
static bool choose_shared_meshes(builder *b, uint64_t allowance)
{
    const glint_scene *scene = b->scene;
    uint32_t *order = indices_create(scene->meshes.count);
    if (!order) return false;
    for (uint32_t i = 0; i < scene->instances.count; i++) {
        if (!takes_instance(b, i) || !takes_mesh(b, scene->instances.items[i].mesh)) continue;
        mesh_plan *plan = &b->meshes[scene->instances.items[i].mesh];
        plan->instance_count++;
        plan->an_instance = i;
    }
    for (uint32_t i = 0; i < scene->meshes.count; i++)
        order[i] = i;
    qsort_r(order, scene->meshes.count, sizeof *order, compare_extra_triangles, b);
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        uint64_t extra = extra_triangles(b, order[i]);
        b->meshes[order[i]].is_shared = extra > allowance;
        if (extra <= allowance) allowance -= extra;
    }
    free(order);
    return true;
}

/* Small meshes take a thread each. Those too large for a fair share, and with `least` triangles or more to divide,
   take turns with all the threads. */
static bool for_each_mesh(builder *b, bool shared_only, uint32_t least, bool (*work)(builder *b, uint32_t mesh))
{
    const scene_mesh *meshes = b->scene->meshes.items;
    uint32_t count = (uint32_t)b->scene->meshes.count;
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        if (takes_mesh(b, i) && (!shared_only || b->meshes[i].is_shared)) total += meshes[i].triangle_count;
    uint64_t large = total / 32 + least;
    bool ok = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : ok) if (count > 1 && total >= least / 4)
    for (uint32_t i = 0; i < count; i++)
        if (takes_mesh(b, i) && meshes[i].triangle_count < large) ok = ok && work(b, i);
    for (uint32_t i = 0; i < count; i++)
        if (takes_mesh(b, i) && meshes[i].triangle_count >= large) ok = ok && work(b, i);
    return ok;
}

static bool pair_mesh(builder *b, uint32_t mesh)
{
    mesh_plan *plan = &b->meshes[mesh];
    affine pose = plan->is_shared ? AFFINE_IDENTITY : b->scene->instances.items[plan->an_instance].to_world;
    return pairing_join(&b->scene->meshes.items[mesh], &pose, masks_of(b), &plan->pairs);
}

static float count_leaves(const builder *b)
{
    uint64_t leaves = b->scene->spheres.count;
    for (size_t i = 0; i < b->scene->meshes.count; i++) {
        const mesh_plan *plan = &b->meshes[i];
        leaves += plan->is_shared ? (uint64_t)plan->pairs.count + plan->instance_count
                                  : (uint64_t)plan->pairs.count * plan->instance_count;
    }
    return (float)leaves;
}

/* Leaves the binary tree for the caller to destroy. */
static bool build_part(const builder *b, part *p, uint32_t stack_size, binary_tree *binary)
{
    float splits = fminf(SPLITS_A_LEAF, SPLITS_IN_ALL / b->leaf_count) * (float)p->leaves.pair_count;
    float tries = fminf(TRIES_A_LEAF, TRIES_IN_ALL / b->leaf_count) * (float)p->leaves.count;
    uint32_t max_height = stack_size * 3 / 4; /* the rest keeps the nodes near the root four wide */
    if (!binary_divide(&p->leaves, (uint32_t)splits, max_height, binary) || !binary_reinsert(binary, tries) ||
        !collapse_tree(binary, &p->leaves, stack_size, &p->wide))
        return false;
    p->stack_size = p->wide.stack_size;
    p->bounds = node_box(&binary->nodes[binary->root]);
    return true;
}

static bool build_shared_mesh(builder *b, uint32_t mesh)
{
    mesh_plan *plan = &b->meshes[mesh];
    if (!plan->is_shared || !plan->pairs.count) return true;
    plan->part.leaves = (leaf_set){b->scene, &b->scene->meshes.items[mesh], plan->pairs.items, plan->pairs.count,
                                   .pair_count = plan->pairs.count};
    plan->pairs = (pair_list){0};
    uint32_t most = (uint32_t)clamp((double)HULL_WORK / (double)b->scene->instances.count, 4, MAX_HULL_BOXES);
    plan->hull = malloc(most * sizeof *plan->hull);
    binary_tree binary = {0};
    bool ok = plan->hull && build_part(b, &plan->part, MAX_MESH_STACK, &binary);
    if (ok) plan->hull_count = binary_hull(&binary, most, plan->hull);
    binary_destroy(&binary);
    return ok;
}

static void copy_pairs(const builder *b, const uint32_t *starts, tree_detail *out)
{
    size_t count = b->scene->instances.count;
#pragma omp parallel for schedule(guided) if (count >= 64)
    for (uint32_t i = 0; i < count; i++) {
        const pair_list *pairs = &b->meshes[b->scene->instances.items[i].mesh].pairs;
        PARALLEL_FOR(pairs->count)
        for (uint32_t k = 0; k < pairs->count; k++) {
            out[starts[i] + k] = pairs->items[k];
            out[starts[i] + k].object = i;
        }
    }
}

static void add_objects(const builder *b, leaf_set *leaves)
{
    const glint_scene *scene = b->scene;
    uint32_t instances = (uint32_t)scene->instances.count;
    for (uint32_t i = 0; i < instances; i++)
        if (takes_instance(b, i) && b->meshes[scene->instances.items[i].mesh].hull)
            leaves->details[leaves->count++] = (tree_detail){.object = i};
    uint32_t shared = leaves->count - leaves->pair_count;
    PARALLEL_FOR(shared)
    for (uint32_t i = 0; i < shared; i++) {
        const scene_instance *instance = &scene->instances.items[leaves->details[leaves->pair_count + i].object];
        const mesh_plan *plan = &b->meshes[instance->mesh];
        leaves->object_boxes[i] = instance_box(scene, instance, plan->hull, plan->hull_count);
    }
    for (uint32_t i = 0; !b->is_moving_pass && i < scene->spheres.count; i++) {
        uint32_t flags = alpha_sphere_flags(masks_of(b), &scene->spheres.items[i]);
        if (flags & SURFACE_ABSENT) continue;
        leaves->object_boxes[leaves->count - leaves->pair_count] = sphere_box(scene, &scene->spheres.items[i]);
        leaves->details[leaves->count++] = (tree_detail){.object = instances + i, .flags = flags | DETAIL_SPHERE};
    }
}

static bool gather_top_leaves(builder *b)
{
    const glint_scene *scene = b->scene;
    uint32_t *starts = indices_create(scene->instances.count), pairs = 0;
    if (!starts) return false;
    for (size_t i = 0; i < scene->instances.count; i++) {
        starts[i] = pairs;
        pairs += b->meshes[scene->instances.items[i].mesh].pairs.count;
    }
    size_t most_objects = scene->instances.count + scene->spheres.count + 1;
    leaf_set *leaves = &b->top.leaves;
    *leaves = (leaf_set){scene, .count = pairs, .pair_count = pairs};
    leaves->details = malloc((pairs + most_objects) * sizeof *leaves->details);
    leaves->object_boxes = malloc(most_objects * sizeof *leaves->object_boxes);
    bool ok = leaves->details && leaves->object_boxes;
    if (ok) {
        copy_pairs(b, starts, leaves->details);
        add_objects(b, leaves);
    }
    free(starts);
    return ok;
}

static bool build_top(builder *b)
{
    if (!gather_top_leaves(b)) return false;
    uint32_t mesh_stack = 0;
    for (size_t i = 0; i < b->scene->meshes.count; i++) {
        mesh_plan *plan = &b->meshes[i];
        if (plan->hull && plan->part.stack_size >= mesh_stack) mesh_stack = plan->part.stack_size + 1;
        free(plan->pairs.items);
        plan->pairs = (pair_list){0};
    }
    b->top.bounds = (box){0};
    if (!b->top.leaves.count) return collapse_nothing(&b->top.wide);
    binary_tree binary = {0};
    bool ok = build_part(b, &b->top, TREE_STACK_SIZE - b->has_motion - mesh_stack, &binary);
    binary_destroy(&binary);
    return ok;
}

static void part_destroy(part *p)
{
    wide_tree_destroy(&p->wide);
    leaves_destroy(&p->leaves);
}

/* Moves a part to its place in the whole, and writes its leaves. `nodes` may be that place already. */
static void store_part(const builder *b, part *p, const bvh_record *nodes, bvh *out)
{
    bvh_record *records = out->records + p->first_record;
    tree_detail *details = out->details + p->first_record;
    uint32_t flags = 0;
#pragma omp parallel for schedule(dynamic, 1024) reduction(| : flags) if (p->wide.count >= PARALLEL_MINIMUM)
    for (uint32_t i = 0; i < p->wide.count; i++) {
        if (i + 2 * LEAF_LEAD < p->wide.count)
            leaves_prefetch(&p->leaves, p->wide.leaves[i + LEAF_LEAD], p->wide.leaves[i + 2 * LEAF_LEAD]);
        uint32_t leaf = p->wide.leaves[i];
        if (leaf == SCENE_NONE) {
            records[i] = nodes[i];
            records[i].node.children += p->first_record << 2;
            details[i] = (tree_detail){0};
            continue;
        }
        records[i] = leaf_record(&p->leaves, leaf);
        details[i] = p->leaves.details[leaf];
        flags |= details[i].flags;
        if (leaf >= p->leaves.pair_count && !(details[i].flags & DETAIL_SPHERE)) {
            const mesh_plan *plan = &b->meshes[b->scene->instances.items[details[i].object].mesh];
            details[i].vertices[0] = plan->part.first_record << 2 | KIND_NODE;
        }
    }
    out->flags |= flags;
    part_destroy(p);
}

/* A tree of one pass grows in place from its top part, which may be very large. */
static bool make_room(builder *b, bvh *out, const bvh_record **top_nodes)
{
    tree_detail *details = realloc(out->details, out->count * sizeof *details);
    if (!details) return false;
    out->details = details;
    bvh_record *records = realloc(b->has_motion ? out->records : b->top.wide.records, out->count * sizeof *records);
    if (!records) return false;
    out->records = records;
    if (!b->has_motion) b->top.wide.records = NULL;
    *top_nodes = b->has_motion ? b->top.wide.records : records;
    return true;
}

static bool join_parts(builder *b, bvh *out)
{
    b->top.first_record = out->count;
    out->count += b->top.wide.count;
    for (uint32_t i = 0; i < b->scene->meshes.count; i++) {
        if (!takes_mesh(b, i)) continue;
        b->meshes[i].part.first_record = out->count;
        out->count += b->meshes[i].part.wide.count;
        out->has_instances |= b->meshes[i].hull != NULL;
    }
    const bvh_record *top_nodes;
    if (!make_room(b, out, &top_nodes)) return false;
    store_part(b, &b->top, top_nodes, out);
    for (uint32_t i = 0; i < b->scene->meshes.count; i++)
        if (takes_mesh(b, i) && b->meshes[i].hull)
            store_part(b, &b->meshes[i].part, b->meshes[i].part.wide.records, out);
    return true;
}

bool builder_run(builder *b, bvh *out)
{
    bool copies = !b->desc.share_instances && !b->is_moving_pass;
    if (!choose_shared_meshes(b, copies ? MAX_EXTRA_TRIANGLES : 0) ||
        !for_each_mesh(b, false, 4 * PARALLEL_MINIMUM, pair_mesh))
        return false;
    b->leaf_count = b->desc.is_plain || b->is_moving_pass ? INFINITY : count_leaves(b);
    return for_each_mesh(b, true, PARALLEL_MINIMUM / 4, build_shared_mesh) && build_top(b) && join_parts(b, out);
}

void builder_clear(builder *b, bool all)
{
    part_destroy(&b->top);
    for (uint32_t i = 0; b->meshes && i < b->scene->meshes.count; i++) {
        if (!all && !takes_mesh(b, i)) continue;
        free(b->meshes[i].hull);
        part_destroy(&b->meshes[i].part);
        free(b->meshes[i].pairs.items);
        b->meshes[i] = (mesh_plan){0};
    }
}
