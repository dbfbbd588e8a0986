/* The top of the tree is stored breadth first, and each subtree below it depth first. */
#include "bvh/collapse.h"

#include "bvh/encode.h"
#include "bvh/parallel.h"
#include "bvh/plan.h"

#include <stdlib.h>

enum { TOP_NODES = 1024, MAX_BRANCHES = TOP_NODES * NODE_WIDTH + 1 };

typedef struct collapser {
    const binary_tree *tree;
    uint32_t max_stack;
    tree_plan plan;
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

/* Nodes of two children need no more stack than the tree is high, so they take over where the plan would need more. */
static uint32_t choose_children(const collapser *c, branch b, uint32_t children[NODE_WIDTH])
{
    uint32_t count = plan_children(&c->plan, b.node, children);
    for (uint32_t i = 0; i < count; i++)
        if (b.stack_size + count - 1 + c->tree->heights[children[i]] > c->max_stack) {
            children[0] = c->tree->nodes[b.node].left;
            children[1] = c->tree->nodes[b.node].right;
            return 2;
        }
    return count;
}

static void sort_occluders_first(const collapser *c, uint32_t *children, uint32_t count)
{
    float ranks[NODE_WIDTH];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = children[i], place = i;
        float rank = plan_stopping_power(&c->plan, child);
        for (; place > 0 && ranks[place - 1] < rank; place--)
            ranks[place] = ranks[place - 1], children[place] = children[place - 1];
        ranks[place] = rank, children[place] = child;
    }
}

static void write_node(const collapser *c, uint32_t record, const uint32_t *children, uint32_t count, uint32_t first)
{
    node_slot slots[NODE_WIDTH];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leaf = c->out->leaves[first + i] = plan_leaf(&c->plan, children[i]);
        slots[i] = (node_slot){node_box(&c->tree->nodes[children[i]]), plan_filling(&c->plan, children[i]),
                               leaf == SCENE_NONE ? KIND_NODE : leaf_kind(c->plan.leaves, leaf)};
    }
    c->out->records[record].node = encode_node(slots, count, first);
}

/* Places a node's children, and lists those that are nodes. */
static uint32_t open_branch(const collapser *c, branch b, cursor *at, branch *below)
{
    uint32_t children[NODE_WIDTH], count = choose_children(c, b, children), branches = 0;
    uint32_t stack_size = b.stack_size + count - 1;
    sort_occluders_first(c, children, count);
    if (c->out->records) write_node(c, b.record, children, count, at->next_record);
    for (uint32_t i = 0; i < count; i++)
        if (plan_leaf(&c->plan, children[i]) == SCENE_NONE)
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

bool collapse_tree(const binary_tree *tree, const leaf_set *leaves, uint32_t max_stack, wide_tree *out)
{
    *out = (wide_tree){0};
    collapser c = {tree, max_stack, .out = out};
    size_t most_branches = tree->capacity < MAX_BRANCHES ? tree->capacity : MAX_BRANCHES;
    branch *queue = malloc(most_branches * sizeof *queue);
    cursor *starts = calloc(most_branches, sizeof *starts);
    bool ok = queue && starts && plan_create(tree, leaves, &c.plan);
    if (ok) lay_out(&c, queue, starts);
    ok = ok && allocate_records(out);
    if (ok) lay_out(&c, queue, starts);
    free(starts);
    free(queue);
    plan_destroy(&c.plan);
    return ok;
}

bool collapse_nothing(wide_tree *out)
{
    *out = (wide_tree){.count = 2};
    if (!allocate_records(out)) return false;
    out->records[0].node = encode_node(&(node_slot){.kind = KIND_PAIR}, 1, 1);
    out->records[1].pair = (tree_pair){0};
    return true;
}

void wide_tree_destroy(wide_tree *tree)
{
    free(tree->leaves);
    free(tree->records);
    *tree = (wide_tree){0};
}
