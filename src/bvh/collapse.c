/* Dynamic programming finds the collapse with the least sum of areas over its records (Ylitie, Karras and Laine, 2017).
   The top of the tree is stored breadth first, and each subtree below it depth first. */
#include "bvh/collapse.h"

#include "bvh/encode.h"
#include "bvh/parallel.h"

#include <stdlib.h>

enum { TOP_NODES = 1024, MAX_BRANCHES = TOP_NODES * NODE_WIDTH + 1 };

/* How best to store an inner node's subtree in at most 1, 2 or 3 slots, or under a wide node of its own. */
typedef struct plan {
    float costs[NODE_WIDTH - 1];
    uint8_t left_slots[NODE_WIDTH]; /* by the number of slots less one; 0 keeps it in a single slot */
    uint32_t leaf;                  /* if it is best stored as one leaf, of which it holds only fragments */
} plan;

typedef struct collapser {
    const binary_tree *tree;
    const leaf_set *leaves;
    plan *plans;
    wide_tree *out; /* with no records while they are being counted */
} collapser;

/* A wide node yet to be written. */
typedef struct branch {
    uint32_t node, record;
    uint32_t stack_size; /* entries that a ray may hold on reaching it */
} branch;

typedef struct cursor {
    uint32_t next_record, stack_size;
} cursor;

static float area_of(const collapser *c, uint32_t node)
{
    return box_area(node_box(&c->tree->nodes[node]));
}

static uint32_t leaf_of(const collapser *c, uint32_t node)
{
    return binary_is_fragment(c->tree, node) ? c->tree->nodes[node].leaf : c->plans[node].leaf;
}

static float cost_of(const collapser *c, uint32_t node, int slots)
{
    return binary_is_fragment(c->tree, node) ? area_of(c, node) : c->plans[node].costs[slots - 1];
}

static void plan_node(void *context, uint32_t node)
{
    const collapser *c = context;
    uint32_t left = c->tree->nodes[node].left, right = c->tree->nodes[node].right;
    plan p = {.leaf = leaf_of(c, left) == leaf_of(c, right) ? leaf_of(c, left) : SCENE_NONE};
    float opened[NODE_WIDTH];
    for (int slots = 2; slots <= NODE_WIDTH; slots++)
        for (int on_left = 1; on_left < slots; on_left++) {
            float cost = cost_of(c, left, on_left) + cost_of(c, right, slots - on_left);
            if (on_left == 1 || cost < opened[slots - 1] || (cost == opened[slots - 1] && 2 * on_left == slots))
                opened[slots - 1] = cost, p.left_slots[slots - 1] = (uint8_t)on_left;
        }
    p.costs[0] = area_of(c, node) + (p.leaf == SCENE_NONE ? opened[NODE_WIDTH - 1] : 0);
    for (int i = 1; i < NODE_WIDTH - 1; i++) {
        p.costs[i] = opened[i];
        if (p.costs[0] < opened[i]) p.costs[i] = p.costs[0], p.left_slots[i] = 0;
    }
    c->plans[node] = p;
}

static uint32_t gather_slots(const collapser *c, uint32_t node, int slots, uint32_t *out)
{
    int on_left = binary_is_fragment(c->tree, node) ? 0 : c->plans[node].left_slots[slots - 1];
    if (!on_left) {
        *out = node;
        return 1;
    }
    uint32_t count = gather_slots(c, c->tree->nodes[node].left, on_left, out);
    return count + gather_slots(c, c->tree->nodes[node].right, slots - on_left, out + count);
}

/* Nodes of two children need no more stack than the tree is high, so they take over where the plan would need more. */
static uint32_t choose_children(const collapser *c, branch b, uint32_t children[NODE_WIDTH])
{
    uint32_t count = gather_slots(c, b.node, NODE_WIDTH, children);
    for (uint32_t i = 0; i < count; i++)
        if (b.stack_size + count - 1 + c->tree->heights[children[i]] > c->tree->max_height) {
            children[0] = c->tree->nodes[b.node].left;
            children[1] = c->tree->nodes[b.node].right;
            return 2;
        }
    return count;
}

static float occlusion_rank(const collapser *c, uint32_t node)
{
    return area_of(c, node);
}

static void sort_occluders_first(const collapser *c, uint32_t *children, uint32_t count)
{
    float ranks[NODE_WIDTH];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = children[i], place = i;
        float rank = occlusion_rank(c, child);
        for (; place > 0 && ranks[place - 1] < rank; place--)
            ranks[place] = ranks[place - 1], children[place] = children[place - 1];
        ranks[place] = rank, children[place] = child;
    }
}

static void write_node(const collapser *c, uint32_t record, const uint32_t *children, uint32_t count, uint32_t first)
{
    box boxes[NODE_WIDTH];
    uint32_t kinds[NODE_WIDTH];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leaf = c->out->leaves[first + i] = leaf_of(c, children[i]);
        boxes[i] = node_box(&c->tree->nodes[children[i]]);
        kinds[i] = leaf == SCENE_NONE ? KIND_NODE : leaf_kind(c->leaves, leaf);
    }
    c->out->records[record].node = encode_node(boxes, kinds, count, first);
}

/* Places a node's children, and lists those that are nodes. */
static uint32_t open_branch(const collapser *c, branch b, cursor *at, branch *below)
{
    uint32_t children[NODE_WIDTH], count = choose_children(c, b, children), branches = 0;
    uint32_t stack_size = b.stack_size + count - 1;
    sort_occluders_first(c, children, count);
    if (c->out->records) write_node(c, b.record, children, count, at->next_record);
    for (uint32_t i = 0; i < count; i++)
        if (leaf_of(c, children[i]) == SCENE_NONE)
            below[branches++] = (branch){children[i], at->next_record + i, stack_size};
    at->next_record += count;
    if (stack_size > at->stack_size) at->stack_size = stack_size;
    return branches;
}

static void open_subtree(const collapser *c, branch b, cursor *at)
{
    branch below[NODE_WIDTH];
    uint32_t count = open_branch(c, b, at, below);
    for (uint32_t i = 0; i < count; i++)
        open_subtree(c, below[i], at);
}

/* Runs twice. With no records, it turns the zeros in `starts` into each subtree's first record. */
static void lay_out(const collapser *c, branch *queue, cursor *starts)
{
    cursor top = {.next_record = 1};
    uint32_t opened = 0, count = 1;
    queue[0] = (branch){.node = c->tree->root};
    while (opened < count && opened < TOP_NODES)
        count += open_branch(c, queue[opened++], &top, queue + count);
#pragma omp parallel for schedule(dynamic) if (opened < count)
    for (uint32_t i = opened; i < count; i++) {
        cursor at = starts[i];
        open_subtree(c, queue[i], &at);
        starts[i] = at;
    }
    if (c->out->records) return;
    for (uint32_t i = opened; i < count; i++) {
        uint32_t size = starts[i].next_record;
        starts[i].next_record = top.next_record;
        top.next_record += size;
        if (starts[i].stack_size > top.stack_size) top.stack_size = starts[i].stack_size;
    }
    c->out->count = top.next_record;
    c->out->stack_size = top.stack_size;
}

static bool allocate_records(wide_tree *tree)
{
    tree->records = malloc(tree->count * sizeof *tree->records);
    tree->leaves = indices_create(tree->count);
    return tree->records && tree->leaves;
}

bool collapse_tree(const binary_tree *tree, const leaf_set *leaves, wide_tree *out)
{
    *out = (wide_tree){0};
    collapser c = {tree, leaves, malloc(tree->capacity * sizeof *c.plans), out};
    size_t most_branches = tree->capacity < MAX_BRANCHES ? tree->capacity : MAX_BRANCHES;
    branch *queue = malloc(most_branches * sizeof *queue);
    cursor *starts = calloc(most_branches, sizeof *starts);
    bool ok = c.plans && queue && starts && binary_climb(tree, plan_node, &c);
    if (ok) lay_out(&c, queue, starts);
    ok = ok && allocate_records(out);
    if (ok) lay_out(&c, queue, starts);
    free(starts);
    free(queue);
    free(c.plans);
    return ok;
}

bool collapse_nothing(wide_tree *out)
{
    *out = (wide_tree){.count = 2};
    if (!allocate_records(out)) return false;
    out->records[0].node = encode_node(&(box){0}, &(uint32_t){KIND_PAIR}, 1, 1);
    out->records[1].pair = (tree_pair){0};
    return true;
}

void wide_tree_destroy(wide_tree *tree)
{
    free(tree->leaves);
    free(tree->records);
    *tree = (wide_tree){0};
}
