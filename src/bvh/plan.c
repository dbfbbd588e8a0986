#include "bvh/plan.h"

#include "bvh/parallel.h"

#include <stdlib.h>

/* How best to store an inner node's subtree in at most 1, 2 or 3 slots, or under a wide node of its own. */
typedef struct node_plan {
    float costs[NODE_WIDTH - 1];
    uint8_t left_slots[NODE_WIDTH]; /* by the number of slots less one; 0 keeps it in a single slot */
    uint32_t leaf;
} node_plan;

/* As shares of the box's area, in the range of each type. */
typedef struct packed_filling {
    uint16_t cover;
    uint8_t flush[BOX_FACES];
} packed_filling;

static float area_of(const tree_plan *plan, uint32_t node)
{
    return box_area(node_box(&plan->tree->nodes[node]));
}

static float cost_of(const tree_plan *plan, uint32_t node, int slots)
{
    return binary_is_fragment(plan->tree, node) ? area_of(plan, node) : plan->inner[node].costs[slots - 1];
}

uint32_t plan_leaf(const tree_plan *plan, uint32_t node)
{
    return binary_is_fragment(plan->tree, node) ? plan->tree->nodes[node].leaf : plan->inner[node].leaf;
}

filling plan_filling(const tree_plan *plan, uint32_t node)
{
    const packed_filling *packed = &plan->fillings[node];
    float area = area_of(plan, node);
    filling out = {.cover = (float)packed->cover * (area / UINT16_MAX)};
    for (int face = 0; face < BOX_FACES; face++)
        out.flush[face] = (float)packed->flush[face] * (area / UINT8_MAX);
    return out;
}

static uint32_t packed_share(float part, float whole, float range)
{
    return (uint32_t)(part < whole ? part / whole * range + 0.5f : range);
}

static void set_filling(const tree_plan *plan, uint32_t node, filling value)
{
    packed_filling *packed = &plan->fillings[node];
    float area = area_of(plan, node);
    *packed = (packed_filling){.cover = (uint16_t)packed_share(value.cover, area, UINT16_MAX)};
    for (int face = 0; face < BOX_FACES; face++)
        if (value.flush[face] > 0) packed->flush[face] = (uint8_t)packed_share(value.flush[face], area, UINT8_MAX);
}

/* The children are taken to stop rays independently. */
static filling joint_filling(const tree_plan *plan, uint32_t node)
{
    const binary_node *nodes = plan->tree->nodes;
    box own = node_box(&nodes[node]);
    float tolerance = FLUSH_TOLERANCE * box_longest_side(own);
    filling sum = {0};
    for (int i = 0; i < 2; i++) {
        uint32_t child = i ? nodes[node].right : nodes[node].left;
        box bounds = node_box(&nodes[child]);
        filling part = plan_filling(plan, child);
        sum.cover += part.cover * (1 - sum.cover / (box_area(own) + 1e-37f));
        for (int face = 0; face < BOX_FACES; face++)
            if (box_reach(&own, face) - box_reach(&bounds, face) <= tolerance) sum.flush[face] += part.flush[face];
    }
    return sum;
}

static void plan_inner(void *context, uint32_t node)
{
    const tree_plan *plan = context;
    uint32_t left = plan->tree->nodes[node].left, right = plan->tree->nodes[node].right;
    node_plan p = {.leaf = plan_leaf(plan, left) == plan_leaf(plan, right) ? plan_leaf(plan, left) : SCENE_NONE};
    float opened[NODE_WIDTH];
    for (int slots = 2; slots <= NODE_WIDTH; slots++)
        for (int on_left = 1; on_left < slots; on_left++) {
            float cost = cost_of(plan, left, on_left) + cost_of(plan, right, slots - on_left);
            if (on_left == 1 || cost < opened[slots - 1] || (cost == opened[slots - 1] && 2 * on_left == slots))
                opened[slots - 1] = cost, p.left_slots[slots - 1] = (uint8_t)on_left;
        }
    p.costs[0] = area_of(plan, node) + (p.leaf == SCENE_NONE ? opened[NODE_WIDTH - 1] : 0);
    for (int i = 1; i < NODE_WIDTH - 1; i++) {
        p.costs[i] = opened[i];
        if (p.costs[0] < opened[i]) p.costs[i] = p.costs[0], p.left_slots[i] = 0;
    }
    plan->inner[node] = p;
    set_filling(plan, node, joint_filling(plan, node));
}

static void plan_fragments(const tree_plan *plan)
{
    const binary_tree *tree = plan->tree;
    PARALLEL_FOR(tree->capacity)
    for (uint32_t node = tree->capacity; node < 2 * tree->capacity; node++) {
        leaves_prefetch(plan->leaves, binary_leaf_at(tree, node + LEAF_LEAD),
                        binary_leaf_at(tree, node + 2 * LEAF_LEAD));
        uint32_t leaf = binary_leaf_at(tree, node);
        if (leaf != SCENE_NONE) set_filling(plan, node, leaf_filling(plan->leaves, leaf, area_of(plan, node)));
    }
}

bool plan_create(const binary_tree *tree, const leaf_set *leaves, tree_plan *out)
{
    *out = (tree_plan){tree, leaves, malloc(tree->capacity * sizeof *out->inner),
                       malloc(2 * (size_t)tree->capacity * sizeof *out->fillings)};
    if (!out->inner || !out->fillings) return false;
    plan_fragments(out);
    return binary_climb(tree, plan_inner, out);
}

void plan_destroy(tree_plan *plan)
{
    free(plan->fillings);
    free(plan->inner);
    *plan = (tree_plan){0};
}

typedef struct gathering {
    const tree_plan *plan;
    float4 rounding; /* by which the wide node's grid widens a box, on average */
    uint32_t *children, count;
} gathering;

/* Follows the plan, and gives its cost once boxes are rounded. A subtree stays in one slot after all if its parts are
   too small for the grid to tell apart, as an object's are beside a huge ground. */
static float gather(gathering *g, uint32_t node, int slots)
{
    const binary_node *at = &g->plan->tree->nodes[node];
    float closed =
        cost_of(g->plan, node, 1) + (box_area(box_widen(node_box(at), g->rounding)) - box_area(node_box(at)));
    int on_left = binary_is_fragment(g->plan->tree, node) ? 0 : g->plan->inner[node].left_slots[slots - 1];
    if (on_left) {
        uint32_t first = g->count;
        float opened = gather(g, at->left, on_left);
        opened += gather(g, at->right, slots - on_left);
        if (slots == NODE_WIDTH || opened <= closed) return opened;
        g->count = first;
    }
    g->children[g->count++] = node;
    return closed;
}

uint32_t plan_children(const tree_plan *plan, uint32_t node, uint32_t children[NODE_WIDTH])
{
    box bounds = node_box(&plan->tree->nodes[node]);
    gathering g = {plan, (bounds.upper - bounds.lower) * (0.5f / 255), .children = children};
    gather(&g, node, NODE_WIDTH);
    return g.count;
}

float plan_stopping_power(const tree_plan *plan, uint32_t node)
{
    return plan_filling(plan, node).cover / cost_of(plan, node, 1) * sqrtf(sqrtf(area_of(plan, node)));
}
