#include "bvh/split.h"

#include "bvh/clip.h"

enum {
    MAX_BINS = 32,
    SPATIAL_BINS = 16,

    MAX_CHUNKS = 16, /* a large set is shared among this many tasks, whatever the number of threads */
    CHUNK_MINIMUM = 2048,
};

/* A spatial split is sought where the object split's sides overlap in this much of the set's area and depth, and taken
   if it costs at most this much of the object split. */
static const float LEAST_OVERLAP = 0.03f;
static const float LEAST_DEPTH = 0.01f;
static const float SPATIAL_GAIN = 0.95f;

static const float COST_POWER = 0.625f; /* as subtree_cost has it */

/* Bins along each axis. */
typedef struct grid {
    float4 start, scale, width;
    int count;
    bool is_spatial;
    float shrinkage_worth;
} grid;

typedef struct bin {
    box bounds;
    uint32_t entries, exits; /* fragments that start here, and that end here */
    float shrinkage;         /* area that the fragments' boxes lose when cut at this bin's upper plane */
} bin;

typedef struct bins {
    bin along[3][MAX_BINS];
} bins;

typedef struct split {
    grid grid;
    int axis, first_above; /* a bin */
    float cost;            /* INFINITY if there is no split */
    box bounds[2];
    uint32_t counts[2];
} split;

/* What a ray pays below a box of this many fragments. Their number to the power 5/8 gives fewer visits than the
   customary number itself, which overrates deep subtrees. */
static inline float subtree_cost(box bounds, uint32_t count)
{
    float root = sqrtf((float)count);
    return box_area(bounds) * root * sqrtf(sqrtf(root));
}

static grid grid_over(box range, int count, bool is_spatial)
{
    float4 size = range.upper - range.lower;
    float4 scale = (float4)((int4)((float)count / float4_max(size, float4_all(1e-30f))) & (size > 1e-30f));
    return (grid){range.lower, scale, size / (float)count, count, .is_spatial = is_spatial};
}

static inline int4 bin_of(const grid *g, float4 point)
{
    float4 place = float4_min((point - g->start) * g->scale, float4_all((float)(g->count - 1)));
    return __builtin_convertvector(float4_max(place, float4_all(0)), int4);
}

static inline float plane_below(const grid *g, int axis, int bin_index)
{
    return g->start[axis] + g->width[axis] * (float)bin_index;
}

/* The bins that a fragment reaches into, on one axis. One that only touches a plane does not cross it. */
static inline void bin_span(const grid *g, box bounds, int axis, int *first, int *last)
{
    *first = bin_of(g, bounds.lower)[axis], *last = bin_of(g, bounds.upper)[axis];
    while (*first < *last && bounds.upper[axis] <= plane_below(g, axis, *last))
        --*last;
    while (*first < *last && bounds.lower[axis] >= plane_below(g, axis, *first + 1))
        ++*first;
}

static inline void bin_add(bin *to, box bounds, uint32_t entries, uint32_t exits)
{
    to->bounds = box_union(to->bounds, bounds);
    to->entries += entries;
    to->exits += exits;
}

static inline float shrinkage(box whole, box below, box above)
{
    float lost = box_area(whole) - box_area(below) - box_area(above);
    return lost > 0 ? lost : 0;
}

static void bin_pieces(const leaf_set *leaves, const grid *g, const binary_node *fragment, bins *out)
{
    float4 corners[4];
    bool has_corners = false;
    for (int axis = 0; axis < 3; axis++) {
        box whole = node_box(fragment), passed = BOX_EMPTY, sides[2] = {[1] = whole};
        int first, last;
        bin_span(g, sides[1], axis, &first, &last);
        if (first < last && !has_corners) {
            leaf_corners(leaves, fragment->leaf, corners);
            has_corners = true;
        }
        for (int i = first; i < last; i++) {
            clip_pair(corners, sides[1], axis, plane_below(g, axis, i + 1), sides);
            bin_add(&out->along[axis][i], sides[0], i == first, 0);
            passed = box_union(passed, sides[0]);
            out->along[axis][i].shrinkage += shrinkage(whole, passed, sides[1]);
        }
        bin_add(&out->along[axis][last], sides[1], first == last, 1);
    }
}

static void fill_bins(const leaf_set *leaves, const grid *g, fragment_set set, bins *out)
{
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < g->count; i++)
            out->along[axis][i] = (bin){.bounds = BOX_EMPTY};
    for (const binary_node *fragment = set.items; fragment < set.items + set.count; fragment++) {
        if (g->is_spatial && fragment->may_split) {
            if (set.items + set.count - fragment > 2 * LEAF_LEAD)
                leaves_prefetch(leaves, fragment[LEAF_LEAD].leaf, fragment[2 * LEAF_LEAD].leaf);
            bin_pieces(leaves, g, fragment, out);
            continue;
        }
        box bounds = node_box(fragment);
        int4 index = bin_of(g, box_center(bounds));
        for (int axis = 0; axis < 3; axis++)
            bin_add(&out->along[axis][index[axis]], bounds, 1, 1);
    }
}

static uint32_t chunk_count(const fragment_set *set)
{
    return set->count / CHUNK_MINIMUM < MAX_CHUNKS ? set->count / CHUNK_MINIMUM : MAX_CHUNKS;
}

static fragment_set chunk_of(const fragment_set *set, uint64_t chunk)
{
    uint64_t start = set->count * chunk / chunk_count(set), end = set->count * (chunk + 1) / chunk_count(set);
    return (fragment_set){.items = set->items + start, .count = (uint32_t)(end - start)};
}

/* Not inlined, so that its bins do not stay on the stack during the recursion. */
__attribute__((noinline)) static void fill_bins_in_chunks(const leaf_set *leaves, const grid *g,
                                                          const fragment_set *set, bins *out)
{
    bins parts[MAX_CHUNKS];
    uint32_t chunks = chunk_count(set);
#pragma omp taskloop grainsize(1) default(shared)
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        fill_bins(leaves, g, chunk_of(set, chunk), chunk ? &parts[chunk] : out);
    for (uint32_t chunk = 1; chunk < chunks; chunk++)
        for (int axis = 0; axis < 3; axis++)
            for (int i = 0; i < g->count; i++) {
                const bin *part = &parts[chunk].along[axis][i];
                bin_add(&out->along[axis][i], part->bounds, part->entries, part->exits);
                out->along[axis][i].shrinkage += part->shrinkage;
            }
}

static void sweep_axis(const bin *row, int axis, uint32_t room_size, split *best)
{
    bin above[MAX_BINS], sum = {.bounds = BOX_EMPTY};
    for (int i = best->grid.count - 1; i > 0; i--) {
        bin_add(&sum, row[i].bounds, 0, row[i].exits);
        above[i] = sum;
    }
    sum = (bin){.bounds = BOX_EMPTY};
    for (int i = 1; i < best->grid.count; i++) {
        bin_add(&sum, row[i - 1].bounds, row[i - 1].entries, 0);
        if (!row[i - 1].entries && !row[i - 1].exits && !best->grid.is_spatial) continue;
        if (!sum.entries || !above[i].exits || sum.entries + above[i].exits > room_size) continue;
        float cost = subtree_cost(sum.bounds, sum.entries) + subtree_cost(above[i].bounds, above[i].exits) -
                     best->grid.shrinkage_worth * row[i - 1].shrinkage;
        if (cost < best->cost)
            *best = (split){best->grid, axis, i, cost, {sum.bounds, above[i].bounds}, {sum.entries, above[i].exits}};
    }
}

static split best_split(const leaf_set *leaves, const fragment_set *set, grid g, uint32_t room_size)
{
    bins filled;
    if (chunk_count(set) > 1)
        fill_bins_in_chunks(leaves, &g, set, &filled);
    else
        fill_bins(leaves, &g, *set, &filled);
    split best = {.grid = g, .cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        sweep_axis(filled.along[axis], axis, room_size, &best);
    return best;
}

/* Gives a bit for each side that a fragment goes to, and its box there. */
static inline int place_fragment(const leaf_set *leaves, const split *s, const binary_node *fragment, box pieces[2])
{
    box bounds = pieces[0] = pieces[1] = node_box(fragment);
    if (!s->grid.is_spatial || !fragment->may_split)
        return bin_of(&s->grid, box_center(bounds))[s->axis] < s->first_above ? 1 : 2;
    int first, last;
    bin_span(&s->grid, bounds, s->axis, &first, &last);
    if (last < s->first_above) return 1;
    if (first >= s->first_above) return 2;

    float4 corners[4];
    box cut[2];
    leaf_corners(leaves, fragment->leaf, corners);
    clip_pair(corners, bounds, s->axis, plane_below(&s->grid, s->axis, s->first_above), cut);

    /* It stays whole if widening one side costs less than a place on the other. */
    float savings[2];
    for (int side = 0; side < 2; side++)
        savings[side] = COST_POWER * subtree_cost(s->bounds[!side], s->counts[!side]) / (float)s->counts[!side] +
                        subtree_cost(s->bounds[side], s->counts[side]) -
                        subtree_cost(box_union(s->bounds[side], bounds), s->counts[side]);
    if (fmaxf(savings[0], savings[1]) > s->grid.shrinkage_worth * shrinkage(bounds, cut[0], cut[1]))
        return savings[0] > savings[1] ? 1 : 2;
    pieces[0] = cut[0], pieces[1] = cut[1];
    return 3;
}

/* Writes one side upwards from `low` and the other downwards from `high`, or only measures them if those are NULL. */
static void distribute(const leaf_set *leaves, const split *s, fragment_set set, binary_node *low, binary_node *high,
                       fragment_set sides[2])
{
    fragment_set below = FRAGMENT_SET_EMPTY, above = FRAGMENT_SET_EMPTY;
    for (const binary_node *fragment = set.items; fragment < set.items + set.count; fragment++) {
        box pieces[2];
        int places = place_fragment(leaves, s, fragment, pieces);
        binary_node placed = *fragment;
        placed.was_split |= places == 3;
        if (places & 1) {
            fragment_set_include(&below, pieces[0]);
            if (low) *low++ = node_with_box(placed, pieces[0]);
        }
        if (places & 2) {
            fragment_set_include(&above, pieces[1]);
            if (high) *--high = node_with_box(placed, pieces[1]);
        }
    }
    sides[0] = below, sides[1] = above;
}

static void distribute_in_chunks(const leaf_set *leaves, const split *s, const fragment_set *set, binary_node *low,
                                 binary_node *high, fragment_set sides[2])
{
    fragment_set parts[MAX_CHUNKS][2];
    uint32_t chunks = chunk_count(set);
#pragma omp taskloop grainsize(1) default(shared)
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        distribute(leaves, s, chunk_of(set, chunk), NULL, NULL, parts[chunk]);
    sides[0] = sides[1] = FRAGMENT_SET_EMPTY;
    for (uint32_t chunk = 0; chunk < chunks; chunk++) {
        parts[chunk][0].items = low + sides[0].count;
        parts[chunk][1].items = high - sides[1].count;
        fragment_set_merge(&sides[0], &parts[chunk][0]);
        fragment_set_merge(&sides[1], &parts[chunk][1]);
    }
#pragma omp taskloop grainsize(1) default(shared)
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        distribute(leaves, s, chunk_of(set, chunk), parts[chunk][0].items, parts[chunk][1].items, parts[chunk]);
}

/* False if there is no split, or if it leaves a side empty. */
static bool apply_split(const leaf_set *leaves, const split *s, const fragment_set *set, binary_node *room,
                        uint32_t room_size, fragment_set sides[2])
{
    if (s->cost == INFINITY) return false;
    if (chunk_count(set) > 1)
        distribute_in_chunks(leaves, s, set, room, room + room_size, sides);
    else
        distribute(leaves, s, *set, room, room + room_size, sides);
    sides[0].items = room;
    sides[1].items = room + room_size - sides[1].count;
    return sides[0].count && sides[1].count;
}

static bool sides_overlap(const split *s, box bounds)
{
    box common = {float4_max(s->bounds[0].lower, s->bounds[1].lower),
                  float4_min(s->bounds[0].upper, s->bounds[1].upper)};
    int4 apart = common.lower > common.upper;
    if ((common.upper - common.lower)[s->axis] <= LEAST_DEPTH * (bounds.upper - bounds.lower)[s->axis]) return false;
    return !(apart[0] | apart[1] | apart[2]) && box_area(common) > LEAST_OVERLAP * box_area(bounds);
}

/* The credit for area that cut boxes lose. Among long thin triangles, where a ray meets many boxes, only many cuts
   together pay, and without this the first would never be made. */
static float shrinkage_worth(const fragment_set *set)
{
    float boxes_met = set->girth / (float)set->count * set->girth / box_area(set->bounds);
    return (float)clamp(boxes_met / 4, 0.125, 4);
}

void split_by_area(const leaf_set *leaves, const fragment_set *set, binary_node *room, uint32_t room_size,
                   fragment_set sides[2])
{
    if (set->count > 2) {
        int bin_count = set->count < 2 * MAX_BINS - 8 ? (int)set->count / 2 + 4 : MAX_BINS;
        split object = best_split(leaves, set, grid_over(set->centers, bin_count, false), room_size);
        if (room_size > set->count && (object.cost == INFINITY || sides_overlap(&object, set->bounds))) {
            grid planes = grid_over(set->bounds, bin_count < SPATIAL_BINS ? bin_count : SPATIAL_BINS, true);
            planes.shrinkage_worth = shrinkage_worth(set);
            split spatial = best_split(leaves, set, planes, room_size);
            bool pays = spatial.cost < SPATIAL_GAIN * fminf(object.cost, 2 * subtree_cost(set->bounds, set->count / 2));
            if (pays && apply_split(leaves, &spatial, set, room, room_size, sides)) return;
        }
        if (apply_split(leaves, &object, set, room, room_size, sides)) return;
    }
    split_in_half(set, room, room_size, sides);
}

void split_in_half(const fragment_set *set, binary_node *room, uint32_t room_size, fragment_set sides[2])
{
    uint32_t half = set->count / 2;
    sides[0] = sides[1] = FRAGMENT_SET_EMPTY;
    sides[0].items = room;
    sides[1].items = room + room_size - (set->count - half);
    for (uint32_t i = 0; i < set->count; i++) {
        fragment_set *side = &sides[i >= half];
        side->items[side->count] = set->items[i];
        fragment_set_include(side, node_box(&set->items[i]));
    }
}
