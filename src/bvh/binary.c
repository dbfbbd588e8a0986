#include "bvh/binary.h"

#include "bvh/parallel.h"

#include <stdlib.h>

void binary_destroy(binary_tree *tree)
{
    free(tree->heights);
    free(tree->parents);
    free(tree->nodes);
    *tree = (binary_tree){0};
}

bool binary_refit(binary_tree *tree, uint32_t node)
{
    binary_node *inner = &tree->nodes[node];
    box bounds = box_union(node_box(&tree->nodes[inner->left]), node_box(&tree->nodes[inner->right]));
    box before = node_box(inner);
    int4 moved = (bounds.lower != before.lower) | (bounds.upper != before.upper);
    uint8_t left = tree->heights[inner->left], right = tree->heights[inner->right];
    uint8_t height = 1 + (left > right ? left : right);
    bool changed = moved[0] || moved[1] || moved[2] || height != tree->heights[node];
    *inner = node_with_box(*inner, bounds);
    tree->heights[node] = height;
    return changed;
}

bool binary_climb(const binary_tree *tree, void (*visit)(void *context, uint32_t node), void *context)
{
    uint8_t *arrived = calloc(tree->capacity, sizeof *arrived);
    if (!arrived) return false;
    /* Of the two climbs that reach a node, the later one goes on. */
    PARALLEL_FOR(tree->capacity)
    for (uint32_t fragment = tree->capacity; fragment < 2 * tree->capacity; fragment++)
        for (uint32_t node = tree->parents[fragment];
             node != SCENE_NONE && __atomic_exchange_n(&arrived[node], 1, __ATOMIC_ACQ_REL); node = tree->parents[node])
            visit(context, node);
    free(arrived);
    return true;
}

static uint32_t hull_below(const binary_tree *tree, uint32_t node, uint32_t most, box *out)
{
    const binary_node *at = &tree->nodes[node];
    if (most == 1 || binary_is_fragment(tree, node)) {
        *out = node_box(at);
        return 1;
    }
    uint32_t count = hull_below(tree, at->left, most / 2, out);
    return count + hull_below(tree, at->right, most - count, out + count);
}

uint32_t binary_hull(const binary_tree *tree, uint32_t most, box *out)
{
    return hull_below(tree, tree->root, most, out);
}
