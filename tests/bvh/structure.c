#include "inspect.h"

#include "support/test.h"

#include <stdlib.h>

/* A triangle's entry in `seen` has a bit for each point of a lattice over it that lies in a box of its own. */
enum { LATTICE = 4, ALL_POINTS = (1 << (LATTICE + 1) * (LATTICE + 2) / 2) - 1, IS_SEEN = ALL_POINTS + 1 };

typedef struct walk {
    const glint_scene *scene;
    const bvh *tree;
    tree_census census;
    uint32_t flags;
    bool *is_reached;      /* each record */
    uint32_t *mesh_stacks; /* one more than each shared mesh's need, once it has been walked */
    uint16_t *seen;
    size_t *first_seen; /* for each instance; a shared mesh uses the first that reaches it */
} walk;

static double step_from(uint32_t high_half)
{
    uint32_t bits = high_half << 16;
    float step;
    memcpy(&step, &bits, sizeof step);
    assert_true(isnormal(step) && step > 0);
    return step;
}

static dvec3 bytes_at(int slot, uint32_t x, uint32_t y, uint32_t z)
{
    return v3(x >> 8 * slot & 255, y >> 8 * slot & 255, z >> 8 * slot & 255);
}

int read_slots(const tree_node *node, tree_slot slots[4])
{
    dvec3 origin = v3(node->origin.x, node->origin.y, node->origin.z);
    dvec3 step = v3(step_from(node->steps_xy >> 16), step_from(node->steps_xy), step_from(node->step_z_codes >> 16));
    int count = 0;
    for (int i = 0; i < 4; i++) {
        dvec3 lower = bytes_at(i, node->lower_x, node->lower_y, node->lower_z);
        dvec3 upper = bytes_at(i, node->upper_x, node->upper_y, node->upper_z);
        uint32_t code = node->step_z_codes >> 4 * i & 15;
        if (v3_largest(v3_sub(lower, upper)) > 0) {
            assert_true(i > 0 && lower.x + lower.y + lower.z == 3 * 255 && v3_largest(upper) == 0);
            assert_int_equal(code, node->step_z_codes & 15);
            continue;
        }
        assert_true(i == count && (int)code >> 2 == i && node->children % 4 == 0);
        slots[count++] = (tree_slot){v3_add(origin, v3_mul(step, lower)), v3_add(origin, v3_mul(step, upper)),
                                     node->children + code};
    }
    return count;
}

dvec3 pair_corner(const tree_pair *pair, int corner)
{
    float axes[3][4];
    memcpy(axes, pair, sizeof axes);
    return v3(axes[0][corner], axes[1][corner], axes[2][corner]);
}

affine object_transform(const tree_object *object)
{
    const vec4 *r = object->rows;
    return (affine){{{r[0].x, r[1].x, r[2].x}, {r[0].y, r[1].y, r[2].y}, {r[0].z, r[1].z, r[2].z}},
                    {r[0].w, r[1].w, r[2].w}};
}

static const scene_mesh *mesh_of(const glint_scene *scene, uint32_t instance)
{
    assert_true(instance < scene->instances.count);
    return &scene->meshes.items[scene->instances.items[instance].mesh];
}

static dvec3 mesh_vertex(const scene_mesh *mesh, uint32_t vertex)
{
    assert_true(vertex < mesh->vertex_count);
    return v3_load(&mesh->positions[3 * vertex]);
}

dvec3 placed_vertex(const glint_scene *scene, uint32_t instance, uint32_t vertex)
{
    affine to_tree = scene->instances.items[instance].to_world;
    to_tree.origin = v3_sub(to_tree.origin, scene->origin);
    return affine_point(&to_tree, mesh_vertex(mesh_of(scene, instance), vertex));
}

static bool holds(tree_slot slot, dvec3 point, double margin)
{
    return v3_largest(v3_max(v3_sub(slot.lower, point), v3_sub(point, slot.upper))) <= -margin;
}

static bool same_attribute(const float *values, int width, uint32_t a, uint32_t b)
{
    for (int k = 0; values && k < width; k++)
        if (values[width * a + k] != values[width * b + k]) return false;
    return true;
}

static bool same_vertex(const scene_mesh *m, uint32_t a, uint32_t b)
{
    return same_attribute(m->positions, 3, a, b) && same_attribute(m->normals, 3, a, b) &&
           same_attribute(m->tangents, 4, a, b) && same_attribute(m->uvs[0], 2, a, b) &&
           same_attribute(m->uvs[1], 2, a, b) && same_attribute(m->colors, 4, a, b);
}

static bool is_wound_as(const scene_mesh *mesh, uint32_t triangle, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t *own = &mesh->indices[3 * triangle];
    for (int k = 0; k < 3; k++)
        if (same_vertex(mesh, own[k], a) && same_vertex(mesh, own[(k + 1) % 3], b) &&
            same_vertex(mesh, own[(k + 2) % 3], c))
            return true;
    return false;
}

static uint16_t points_held(tree_slot slot, dvec3 a, dvec3 b, dvec3 c)
{
    unsigned bits = 0;
    for (int i = 0; i <= LATTICE; i++)
        for (int j = 0; i + j <= LATTICE; j++) {
            dvec3 sum = v3_add_scaled(v3_add_scaled(v3_scale(a, i), b, j), c, LATTICE - i - j);
            bits = bits << 1 | holds(slot, v3_scale(sum, 1.0 / LATTICE), 0);
        }
    return (uint16_t)bits;
}

static void check_pair(walk *w, tree_slot slot, uint32_t instance)
{
    const tree_pair *pair = &w->tree->records[slot.reference >> 2].pair;
    const tree_detail *detail = &w->tree->details[slot.reference >> 2];
    bool is_shared = instance != SCENE_NONE;
    assert_true(is_shared == (detail->object == DETAIL_SHARED));
    assert_int_equal(slot.reference & 3, detail->flags ? KIND_SHEER_PAIR : KIND_PAIR);
    if (!is_shared) instance = detail->object;
    const scene_mesh *mesh = mesh_of(w->scene, instance);
    const uint32_t *v = detail->vertices;
    for (int k = 0; k < 4; k++) {
        dvec3 exact = is_shared ? mesh_vertex(mesh, v[k]) : placed_vertex(w->scene, instance, v[k]),
              stored = pair_corner(pair, k);
        assert_true(stored.x == (float)exact.x && stored.y == (float)exact.y && stored.z == (float)exact.z);
    }
    for (int half = 0; half < (v[3] == v[0] ? 1 : 2); half++) {
        assert_true(detail->triangles[half] < mesh->triangle_count);
        assert_true(is_wound_as(mesh, detail->triangles[half], v[0], v[half + 1], v[half + 2]));
        uint16_t *seen = &w->seen[w->first_seen[instance] + detail->triangles[half]];
        if (detail->flags & DETAIL_SEE_THROUGH) assert_false(*seen);
        w->census.triangles += !*seen;
        *seen |=
            IS_SEEN | points_held(slot, pair_corner(pair, 0), pair_corner(pair, half + 1), pair_corner(pair, half + 2));
    }
}

static uint32_t check_record(walk *w, tree_slot slot, uint32_t instance);

static tree_slot everywhere(uint32_t reference)
{
    return (tree_slot){v3(-INFINITY, -INFINITY, -INFINITY), v3(INFINITY, INFINITY, INFINITY), reference};
}

static uint32_t check_object(walk *w, tree_slot slot)
{
    const tree_object *object = &w->tree->records[slot.reference >> 2].object;
    const tree_detail *detail = &w->tree->details[slot.reference >> 2];
    if (detail->flags & DETAIL_SPHERE) {
        assert_in_range(detail->object - w->scene->instances.count, 0, w->scene->spheres.count - 1);
        assert_true(holds(slot, v3(object->rows[0].x, object->rows[0].y, object->rows[0].z), object->rows[0].w));
        return 0;
    }
    assert_true(w->tree->has_instances && detail->vertices[0] % 4 == KIND_NODE);
    const scene_mesh *mesh = mesh_of(w->scene, detail->object);
    affine to_mesh = object_transform(object), to_tree = affine_inverse(&to_mesh);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        assert_true(holds(slot, affine_point(&to_tree, mesh_vertex(mesh, i)), 0));
    uint32_t *stack = &w->mesh_stacks[mesh - w->scene->meshes.items];
    if (!*stack) *stack = 1 + check_record(w, everywhere(detail->vertices[0]), detail->object);
    return *stack;
}

/* `slot` is the intersection of the boxes above. Gives the stack that a ray may need from here. */
static uint32_t check_record(walk *w, tree_slot slot, uint32_t instance)
{
    uint32_t index = slot.reference >> 2, kind = slot.reference & 3;
    assert_true(index < w->tree->count && !w->is_reached[index]);
    w->is_reached[index] = true;
    w->census.kinds[kind]++;
    w->flags |= w->tree->details[index].flags;
    if (kind == KIND_OBJECT) {
        assert_int_equal(instance, SCENE_NONE);
        return check_object(w, slot);
    }
    if (kind != KIND_NODE) {
        check_pair(w, slot, instance);
        return 0;
    }
    tree_slot children[4];
    uint32_t count = read_slots(&w->tree->records[index].node, children), deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        tree_slot child = {v3_max(slot.lower, children[i].lower), v3_min(slot.upper, children[i].upper),
                           children[i].reference};
        uint32_t need = check_record(w, child, instance);
        if (need > deepest) deepest = need;
    }
    return count - 1 + deepest;
}

static void *zeros(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory) test_stop("out of memory");
    return memory;
}

tree_census check_structure(const glint_scene *scene, const bvh *tree)
{
    walk w = {scene, tree, .is_reached = zeros(tree->count, sizeof(bool)),
              .mesh_stacks = zeros(scene->meshes.count, sizeof(uint32_t)),
              .first_seen = zeros(scene->instances.count, sizeof(size_t))};
    for (uint32_t i = 0; i < scene->instances.count; i++)
        w.first_seen[i + 1] = w.first_seen[i] + mesh_of(scene, i)->triangle_count;
    size_t triangles = w.first_seen[scene->instances.count];
    w.seen = zeros(triangles, sizeof *w.seen);

    w.census.stack_size = check_record(&w, everywhere(KIND_NODE), SCENE_NONE);
    assert_in_range(w.census.stack_size, 0, TREE_STACK_SIZE);
    assert_int_equal(w.flags, tree->flags);
    assert_null(memchr(w.is_reached, false, tree->count));
    for (size_t i = 0; i < triangles; i++)
        if (w.seen[i]) assert_int_equal(w.seen[i], IS_SEEN | ALL_POINTS);
    free(w.seen);
    free(w.first_seen);
    free(w.mesh_stacks);
    free(w.is_reached);
    return w.census;
}
