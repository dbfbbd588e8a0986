#include "bvh/leaves.h"

#include <stdlib.h>

void leaves_destroy(leaf_set *leaves)
{
    free(leaves->object_boxes);
    free(leaves->details);
    *leaves = (leaf_set){0};
}

static float4 rounded(dvec3 v)
{
    return (float4){(float)v.x, (float)v.y, (float)v.z, 0};
}

static affine mesh_to_tree(const glint_scene *scene, const scene_instance *instance)
{
    affine transform = instance->to_world;
    transform.origin = v3_sub(transform.origin, scene->origin);
    return transform;
}

static const scene_mesh *mesh_of(const leaf_set *leaves, const tree_detail *pair)
{
    const glint_scene *scene = leaves->scene;
    return leaves->shared_mesh ? leaves->shared_mesh : &scene->meshes.items[scene->instances.items[pair->object].mesh];
}

void leaves_prefetch(const leaf_set *leaves, uint32_t soon, uint32_t later)
{
    if (later < leaves->pair_count) {
        __builtin_prefetch(leaves->details[later].vertices);
        __builtin_prefetch(&leaves->details[later].flags); /* may be in the next cache line */
    }
    if (soon >= leaves->pair_count) return;
    const tree_detail *detail = &leaves->details[soon];
    const float *positions = mesh_of(leaves, detail)->positions;
    for (int k = 0; k < 4; k++)
        __builtin_prefetch(&positions[3 * (size_t)detail->vertices[k]]);
}

void leaf_corners(const leaf_set *leaves, uint32_t pair, float4 corners[4])
{
    const tree_detail *detail = &leaves->details[pair];
    const scene_mesh *mesh = mesh_of(leaves, detail);
    affine transform = leaves->shared_mesh
                           ? AFFINE_IDENTITY
                           : mesh_to_tree(leaves->scene, &leaves->scene->instances.items[detail->object]);
    for (int k = 0; k < 4; k++)
        corners[k] = rounded(affine_point(&transform, v3_load(&mesh->positions[3 * (size_t)detail->vertices[k]])));
}

uint32_t leaf_kind(const leaf_set *leaves, uint32_t leaf)
{
    return leaf >= leaves->pair_count ? KIND_OBJECT : leaves->details[leaf].flags ? KIND_SHEER_PAIR : KIND_PAIR;
}

static box corners_box(const float4 c[4])
{
    return box_with(box_with(box_with((box){c[0], c[0]}, c[1]), c[2]), c[3]);
}

box leaf_box(const leaf_set *leaves, uint32_t leaf)
{
    if (leaf >= leaves->pair_count) return leaves->object_boxes[leaf - leaves->pair_count];
    float4 c[4];
    leaf_corners(leaves, leaf, c);
    return corners_box(c);
}

static dvec3 difference(float4 a, float4 b)
{
    return v3(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

static bool is_mirrored(const leaf_set *leaves, uint32_t pair)
{
    return !leaves->shared_mesh &&
           affine_determinant(&leaves->scene->instances.items[leaves->details[pair].object].to_world) < 0;
}

filling leaf_filling(const leaf_set *leaves, uint32_t leaf, float area)
{
    uint32_t flags = leaves->details[leaf].flags;
    float opacity = flags & DETAIL_SEE_THROUGH ? 0.1f : flags & DETAIL_MASKED ? 0.5f : 1;
    if (leaf >= leaves->pair_count) return (filling){.cover = 0.5f * opacity * area};
    float4 c[4];
    leaf_corners(leaves, leaf, c);
    box whole = corners_box(c);
    dvec3 normal = v3_cross(difference(c[2], c[0]), difference(c[3], c[1]));
    double own_area = area * fmin(v3_length(normal) / 2 / box_area(whole), 1);
    filling out = {.cover = opacity * (float)own_area};
    for (int axis = 0; axis < 3; axis++)
        if (whole.upper[axis] - whole.lower[axis] <= FLUSH_TOLERANCE * box_longest_side(whole))
            out.flush[2 * axis + ((v3_at(normal, axis) > 0) != is_mirrored(leaves, leaf))] = (float)own_area;
    return out;
}

static tree_object object_record(const glint_scene *scene, uint32_t object)
{
    tree_object record = {0};
    if (object >= scene->instances.count) {
        const scene_sphere *sphere = &scene->spheres.items[object - scene->instances.count];
        float4 center = rounded(v3_sub(sphere->center, scene->origin));
        record.rows[0] = (vec4){center[0], center[1], center[2], (float)sphere->radius};
        return record;
    }
    affine to_tree = mesh_to_tree(scene, &scene->instances.items[object]), m = affine_inverse(&to_tree);
    for (int k = 0; k < 3; k++)
        record.rows[k] = (vec4){(float)v3_at(m.axis[0], k), (float)v3_at(m.axis[1], k), (float)v3_at(m.axis[2], k),
                                (float)v3_at(m.origin, k)};
    return record;
}

bvh_record leaf_record(const leaf_set *leaves, uint32_t leaf)
{
    if (leaf >= leaves->pair_count)
        return (bvh_record){.object = object_record(leaves->scene, leaves->details[leaf].object)};
    float4 c[4];
    leaf_corners(leaves, leaf, c);
    vec4 axes[3];
    for (int k = 0; k < 3; k++)
        axes[k] = (vec4){c[0][k], c[1][k], c[2][k], c[3][k]};
    return (bvh_record){.pair = {axes[0], axes[1], axes[2]}};
}

/* Covers the rounding of an object's record, and of a ray that goes through it, by a few units in the last place. */
static box with_rounding_margin(box bounds, float4 other_magnitude)
{
    return box_widen(bounds, (box_magnitude(bounds) + other_magnitude) * 0x1p-21f);
}

box sphere_box(const glint_scene *scene, const scene_sphere *sphere)
{
    float4 center = rounded(v3_sub(sphere->center, scene->origin));
    dvec3 reach = sphere->field ? v3_add_scaled(sphere->field->reach, v3(1, 1, 1), FIELD_BOX_MARGIN) : v3(1, 1, 1);
    return with_rounding_margin(box_widen((box){center, center}, rounded(v3_scale(reach, sphere->radius))),
                                float4_all(0));
}

box instance_box(const glint_scene *scene, const scene_instance *instance, const box *hull, uint32_t hull_count)
{
    affine to_tree = mesh_to_tree(scene, instance);
    float4 origin = rounded(to_tree.origin), magnitude = float4_abs(origin);
    float4 axes[3] = {rounded(to_tree.axis[0]), rounded(to_tree.axis[1]), rounded(to_tree.axis[2])};
    box bounds = BOX_EMPTY, mesh_bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < hull_count; i++) {
        box moved = {origin, origin};
        for (int k = 0; k < 3; k++) {
            float4 a = axes[k] * hull[i].lower[k], b = axes[k] * hull[i].upper[k];
            moved = (box){moved.lower + float4_min(a, b), moved.upper + float4_max(a, b)};
        }
        bounds = box_union(bounds, moved);
        mesh_bounds = box_union(mesh_bounds, hull[i]);
    }
    for (int k = 0; k < 3; k++)
        magnitude += float4_abs(axes[k]) * box_magnitude(mesh_bounds)[k];
    /* The inverse mixes the axes, so rounding on one shows on all. */
    return with_rounding_margin(bounds, float4_all(box_longest_side((box){float4_all(0), magnitude})));
}
