#include "reference/tree.h"

#include <stdlib.h>

enum {
    BINS = 8,
    VOTERS = 64,       /* about this many of a node's items choose its split */
    TASK_ITEMS = 4096, /* fewer are not worth a task */
    HALVING_DEPTH = REF_TREE_MAX_DEPTH - 33,
};

typedef struct entry {
    ref_box box;
    uint32_t item;
} entry;

typedef struct builder {
    ref_tree *tree;
    entry *entries;
    uint32_t leaf_size, node_count;
} builder;

typedef struct plane {
    int axis;
    float position;
} plane;

static const ref_box empty_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void grow(ref_box *box, const ref_box *other)
{
    for (int axis = 0; axis < 3; axis++) {
        box->lower[axis] = other->lower[axis] < box->lower[axis] ? other->lower[axis] : box->lower[axis];
        box->upper[axis] = other->upper[axis] > box->upper[axis] ? other->upper[axis] : box->upper[axis];
    }
}

static float middle(const ref_box *box, int axis)
{
    return (box->lower[axis] + box->upper[axis]) / 2;
}

static float cost(const ref_box *box, uint32_t count)
{
    float x = box->upper[0] - box->lower[0], y = box->upper[1] - box->lower[1], z = box->upper[2] - box->lower[2];
    return count ? (x * y + y * z + z * x) * (float)count : INFINITY;
}

/* The boundary between bins, from 1 to BINS - 1, of least surface-area cost. */
static int cheapest_boundary(const ref_box *boxes, const uint32_t *counts)
{
    float costs[BINS] = {0};
    ref_box below = empty_box, above = empty_box;
    uint32_t below_count = 0, above_count = 0;
    for (int i = 1; i < BINS; i++) {
        grow(&below, &boxes[i - 1]);
        costs[i] += cost(&below, below_count += counts[i - 1]);
        grow(&above, &boxes[BINS - i]);
        costs[BINS - i] += cost(&above, above_count += counts[BINS - i]);
    }
    int best = 1;
    for (int i = 2; i < BINS; i++)
        if (costs[i] < costs[best]) best = i;
    return best;
}

/* Cuts across the axis along which the items' middles spread most. */
static plane choose_plane(const entry *entries, uint32_t count)
{
    uint32_t stride = count / VOTERS | 1;
    ref_box spread = empty_box;
    for (uint32_t i = 0; i < count; i += stride) {
        float x = middle(&entries[i].box, 0), y = middle(&entries[i].box, 1), z = middle(&entries[i].box, 2);
        grow(&spread, &(ref_box){{x, y, z}, {x, y, z}});
    }
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (spread.upper[other] - spread.lower[other] > spread.upper[axis] - spread.lower[axis]) axis = other;
    float start = spread.lower[axis], step = (spread.upper[axis] - start) / BINS;
    if (count <= 2 * BINS || !isnormal(step)) return (plane){axis, middle(&spread, axis)};

    ref_box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = empty_box;
    for (uint32_t i = 0; i < count; i += stride) {
        float place = (middle(&entries[i].box, axis) - start) / step;
        int bin = place < BINS ? (int)place : BINS - 1;
        grow(&boxes[bin], &entries[i].box);
        counts[bin]++;
    }
    return (plane){axis, start + step * (float)cheapest_boundary(boxes, counts)};
}

/* Moves the entries below the plane to the front, and counts them. */
static uint32_t partition(entry *entries, uint32_t count, plane cut)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        entry moved = entries[i];
        entries[i] = entries[below];
        entries[below] = moved;
        below += middle(&moved.box, cut.axis) < cut.position;
    }
    return below;
}

static void build_node(builder *build, ref_node *node, uint32_t first, uint32_t count, int depth)
{
    entry *entries = build->entries + first;
    if (count <= build->leaf_size) {
        *node = (ref_node){empty_box, first, count};
        for (uint32_t i = 0; i < count; i++) {
            grow(&node->box, &entries[i].box);
            build->tree->items[first + i] = entries[i].item;
        }
        return;
    }
    uint32_t below = depth < HALVING_DEPTH ? partition(entries, count, choose_plane(entries, count)) : 0;
    if (below == 0 || below == count) below = count / 2;

    uint32_t end;
#pragma omp atomic capture
    end = build->node_count += 2;
    ref_node *children = build->tree->nodes + end - 2;
    if (count < TASK_ITEMS) {
        build_node(build, &children[0], first, below, depth + 1);
        build_node(build, &children[1], first + below, count - below, depth + 1);
    } else {
#pragma omp taskloop grainsize(1)
        for (int side = 0; side < 2; side++)
            build_node(build, &children[side], first + side * below, side ? count - below : below, depth + 1);
    }
    *node = (ref_node){children[0].box, end - 2, 0};
    grow(&node->box, &children[1].box);
}

bool ref_tree_build(ref_tree *tree, uint32_t count, uint32_t leaf_size, ref_box_of *box_of, const void *owner)
{
    if (count == 0) return true;
    tree->nodes = malloc(2 * sizeof *tree->nodes * count);
    tree->items = malloc(sizeof *tree->items * count);
    entry *entries = malloc(sizeof *entries * count);
    bool has_memory = tree->nodes && tree->items && entries;
    if (has_memory) {
#pragma omp taskloop if (count >= TASK_ITEMS) num_tasks(count / (16 * TASK_ITEMS) + 1) default(shared)
        for (uint32_t i = 0; i < count; i++)
            entries[i] = (entry){box_of(owner, i), i};
        build_node(&(builder){tree, entries, leaf_size, 1}, tree->nodes, 0, count, 0);
    }
    free(entries);
    return has_memory;
}

void ref_tree_destroy(ref_tree *tree)
{
    free(tree->nodes);
    free(tree->items);
    *tree = (ref_tree){0};
}
