/* The top-down build. A subtree owns a range of places in each array, so that no result depends on the order of tasks.
   Its fragments move between the tree's own array and a scratch one at each level. */
#include "bvh/clip.h"
#include "bvh/parallel.h"
#include "bvh/split.h"

#include <stdlib.h>

enum { TASK_MINIMUM = 256 };

typedef struct division {
    const leaf_set *leaves;
    binary_tree *tree;
    binary_node *rooms[2];
} division;

typedef struct subtree {
    fragment_set set; /* within its range of rooms[depth % 2] */
    uint32_t start, end, depth;
    uint32_t parent, *link; /* where its root's index goes */
} subtree;

static binary_node finished_fragment(const leaf_set *leaves, binary_node fragment)
{
    if (!fragment.was_split) return fragment;
    box bounds = node_box(&fragment), whole = leaf_box(leaves, fragment.leaf);
    int4 is_cut = (bounds.lower > whole.lower) | (bounds.upper < whole.upper);
    return is_cut[0] | is_cut[1] | is_cut[2] ? node_with_box(fragment, box_widen(bounds, clip_margin(whole)))
                                             : fragment;
}

static int compare_centers(const void *a, const void *b, void *axis)
{
    float first = box_center(node_box(a))[*(int *)axis], second = box_center(node_box(b))[*(int *)axis];
    return (first > second) - (first < second);
}

static void split_subtree(const division *d, const subtree *s, fragment_set sides[2])
{
    binary_node *room = d->rooms[(s->depth + 1) % 2] + s->start;
    uint32_t size = s->end - s->start, levels_below = d->tree->max_height - s->depth - 1;
    if (levels_below >= 32 || s->set.count <= 1u << levels_below) {
        split_by_area(d->leaves, &s->set, room, size, sides);
        return;
    }
    /* Only even splits keep within the height from here. */
    int axis = box_longest_axis(s->set.centers);
    qsort_r(s->set.items, s->set.count, sizeof *s->set.items, compare_centers, &axis);
    split_in_half(&s->set, room, size, sides);
}

/* The first side's share of the room for splits, most of which goes where the large boxes are. */
static double share_of_spare(const fragment_set sides[2])
{
    if (sides[0].count <= 2 || sides[1].count <= 2) return sides[0].count > 2;
    double by_girth = sides[0].girth / (sides[0].girth + sides[1].girth + 1e-30);
    return 0.9 * by_girth + 0.1 * sides[0].count / (sides[0].count + sides[1].count);
}

static void divide(const division *d, subtree s)
{
    binary_tree *tree = d->tree;
    while (s.set.count > 1) {
        fragment_set sides[2];
        split_subtree(d, &s, sides);
        uint32_t spare = s.end - s.start - sides[0].count - sides[1].count;
        uint32_t middle = s.start + sides[0].count + (uint32_t)(fmin(spare * share_of_spare(sides), spare) + 0.5),
                 node = middle - 1;
        *s.link = node;
        tree->parents[node] = s.parent;
        tree->nodes[node] = (binary_node){0};
        subtree children[2] = {{sides[0], s.start, middle, s.depth + 1, node, &tree->nodes[node].left},
                               {sides[1], middle, s.end, s.depth + 1, node, &tree->nodes[node].right}};
        subtree smaller = children[sides[1].count < sides[0].count];
        if (smaller.set.count >= TASK_MINIMUM) {
#pragma omp task firstprivate(d, smaller)
            divide(d, smaller);
        } else {
            divide(d, smaller);
        }
        s = children[sides[1].count >= sides[0].count];
    }
    uint32_t node = *s.link = tree->capacity + s.start;
    tree->parents[node] = s.parent;
    tree->nodes[node] = finished_fragment(d->leaves, *s.set.items);
}

static fragment_set whole_leaves(const leaf_set *leaves, binary_node *room)
{
    enum { BLOCKS = 64 };
    fragment_set parts[BLOCKS], all = FRAGMENT_SET_EMPTY;
#pragma omp parallel for schedule(dynamic) if (leaves->count >= PARALLEL_MINIMUM)
    for (uint64_t block = 0; block < BLOCKS; block++) {
        fragment_set part = FRAGMENT_SET_EMPTY;
        for (uint32_t i = leaves->count * block / BLOCKS; i < leaves->count * (block + 1) / BLOCKS; i++) {
            room[i] =
                node_with_box((binary_node){.leaf = i, .may_split = leaf_may_split(leaves, i)}, leaf_box(leaves, i));
            fragment_set_include(&part, node_box(&room[i]));
        }
        parts[block] = part;
    }
    for (int block = 0; block < BLOCKS; block++)
        fragment_set_merge(&all, &parts[block]);
    all.items = room;
    return all;
}

static void refit_node(void *tree, uint32_t node)
{
    binary_refit(tree, node);
}

bool binary_divide(const leaf_set *leaves, uint32_t spare, uint32_t max_height, binary_tree *out)
{
    size_t capacity = (size_t)leaves->count + spare;
    *out = (binary_tree){.nodes = malloc(2 * capacity * sizeof *out->nodes),
                         .parents = indices_create(2 * capacity),
                         .heights = calloc(2 * capacity, sizeof *out->heights),
                         .capacity = (uint32_t)capacity,
                         .max_height = max_height};
    binary_node *scratch = malloc(capacity * sizeof *scratch);
    bool ok = out->nodes && out->parents && out->heights && scratch;
    if (ok) {
        division d = {leaves, out, {out->nodes + capacity, scratch}};
        subtree all = {whole_leaves(leaves, d.rooms[0]), 0, out->capacity, 0, SCENE_NONE, &out->root};
#pragma omp parallel if (leaves->count >= 4 * TASK_MINIMUM)
#pragma omp single nowait
        divide(&d, all);
    }
    free(scratch);
    return ok && binary_climb(out, refit_node, out);
}
