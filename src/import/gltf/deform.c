/* Morph targets and skins, applied to a mesh's vertices. */
#include "import/gltf/reader.h"

#include <stdlib.h>

enum { NAME_SIZE = 32, INFLUENCES_A_SET = 4, MAX_INFLUENCE_SETS = 8, PARALLEL_VERTICES = 1 << 15 };

typedef struct morph {
    const gltf_primitive *primitive;
    const json_t *target;
    float weight;
} morph;

/* `values` has `width` floats a vertex, of which the target moves at least the first `fewest`. */
static void displace(gltf_reader *reader, const morph *by, const char *name, uint32_t fewest, uint32_t width,
                     float *values)
{
    gltf_accessor accessor;
    if (!values || !gltf_read_accessor(reader, by->target, name, fewest, width, &accessor)) return;
    uint32_t moved = accessor.components;
    float *offsets = gltf_read_attribute(reader, by->primitive, by->target, name, moved, moved);
    for (size_t i = 0; offsets && i < by->primitive->vertices.count; i++)
        for (uint32_t k = 0; k < moved; k++)
            values[i * width + k] += by->weight * offsets[i * moved + k];
    free(offsets);
}

void gltf_apply_morphs(gltf_reader *reader, const gltf_primitive *primitive, const json_t *weights,
                       const uint32_t texcoords[2], scene_mesh *mesh)
{
    gltf_document *doc = reader->doc;
    const json_t *targets = gltf_objects(doc, primitive->json, "targets");
    size_t count = json_array_size(targets);
    if (count == 0 || json_array_size(weights) == 0) return;
    if (json_array_size(weights) != count)
        gltf_set_error(doc, weights, NULL, "has %zu weights for %zu morph targets", json_array_size(weights), count);
    for (size_t i = 0; i < count && gltf_ok(doc); i++) {
        const json_t *weight = json_array_get(weights, i);
        if (!json_is_number(weight)) gltf_set_error(doc, weights, NULL, "item %zu must be a number", i);
        morph by = {primitive, json_array_get(targets, i), (float)json_number_value(weight)};
        if (by.weight == 0) continue;
        displace(reader, &by, "POSITION", 3, 3, mesh->positions);
        displace(reader, &by, "NORMAL", 3, 3, mesh->normals);
        displace(reader, &by, "TANGENT", 3, 4, mesh->tangents);
        displace(reader, &by, "COLOR_0", 3, 4, mesh->colors);
        for (int set = 0; set < 2; set++) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "TEXCOORD_%u", texcoords[set]);
            displace(reader, &by, name, 2, 2, mesh->uvs[set]);
        }
    }
}

static affine inverse_bind_matrix(const gltf_accessor *matrices, size_t joint)
{
    if (!matrices->data) return AFFINE_IDENTITY;
    float stored[16];
    double columns[16];
    gltf_accessor_floats(matrices, joint, 16, stored);
    for (int k = 0; k < 16; k++)
        columns[k] = stored[k];
    return gltf_affine(columns);
}

/* Leaves the first joint's place, and its mirroring if it has one, to the instance. So the front stays the front. */
static void recenter(gltf_skin *skin)
{
    skin->to_world = AFFINE_IDENTITY;
    skin->to_world.origin = skin->joints[0].origin;
    if (affine_determinant(&skin->joints[0]) < 0) skin->to_world.axis[0].x = -1;
    affine from_world = affine_inverse(&skin->to_world);
    for (uint32_t i = 0; i < skin->joint_count; i++)
        skin->joints[i] = affine_compose(&from_world, &skin->joints[i]);
}

static bool load_skin(gltf_reader *reader, const json_t *json, gltf_skin *skin)
{
    gltf_document *doc = reader->doc;
    const json_t *joints = gltf_array(doc, json, "joints");
    skin->joint_count = (uint32_t)json_array_size(joints);
    if (skin->joint_count == 0) return gltf_fail(doc, json, NULL, "has no joints");
    gltf_accessor matrices = {0};
    if (gltf_read_accessor(reader, json, "inverseBindMatrices", 16, 16, &matrices) &&
        matrices.count < skin->joint_count)
        return gltf_fail(doc, json, "inverseBindMatrices", "has %u matrices for %u joints", matrices.count,
                         skin->joint_count);
    skin->joints = gltf_allocate_kept(doc, skin->joint_count, sizeof *skin->joints, json);
    if (!skin->joints) return false;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        uint32_t node = gltf_index_at(doc, joints, i, GLTF_NODES);
        if (node == GLTF_NONE) return false;
        affine to_joint = inverse_bind_matrix(&matrices, i);
        skin->joints[i] = affine_compose(&reader->nodes[node].to_world, &to_joint);
    }
    recenter(skin);
    return true;
}

const gltf_skin *gltf_read_skin(gltf_reader *reader, uint32_t index)
{
    gltf_skin *skin = &reader->skins[index];
    return skin->joints || load_skin(reader, gltf_item(reader->doc, GLTF_SKINS, index), skin) ? skin : NULL;
}

typedef struct influences {
    float *joints[MAX_INFLUENCE_SETS], *weights[MAX_INFLUENCE_SETS];
    int set_count;
} influences;

/* False also if the primitive has no such set. */
static bool read_influence_set(gltf_reader *reader, const gltf_primitive *primitive, const gltf_skin *skin,
                               influences *all)
{
    gltf_document *doc = reader->doc;
    const json_t *attributes = primitive->attributes;
    char joints_name[NAME_SIZE], weights_name[NAME_SIZE];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", all->set_count);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", all->set_count);
    if (!gltf_member(attributes, joints_name) || !gltf_require(doc, attributes, weights_name)) return false;
    if (all->set_count == MAX_INFLUENCE_SETS)
        return gltf_fail(doc, attributes, joints_name, "is over the limit of %d sets of joints", MAX_INFLUENCE_SETS);

    int set = all->set_count++;
    const float *joints = all->joints[set] =
        gltf_read_attribute(reader, primitive, attributes, joints_name, INFLUENCES_A_SET, INFLUENCES_A_SET);
    const float *weights = all->weights[set] =
        gltf_read_attribute(reader, primitive, attributes, weights_name, INFLUENCES_A_SET, INFLUENCES_A_SET);
    if (!joints || !weights) return false;
    for (size_t i = 0; i < (size_t)primitive->vertices.count * INFLUENCES_A_SET; i++) {
        if (!isfinite(weights[i])) return gltf_fail(doc, attributes, weights_name, "a weight is not a finite number");
        if (weights[i] > 0 && !(joints[i] >= 0 && (double)joints[i] < skin->joint_count))
            return gltf_fail(doc, attributes, joints_name, "joint %g is out of range: the skin has %u", joints[i],
                             skin->joint_count);
    }
    return true;
}

/* The weights are made to sum to 1. A vertex that has none follows the first joint. */
static affine blend_joints(const gltf_skin *skin, const influences *all, size_t vertex)
{
    double total = 0;
    affine sum = {0};
    for (int set = 0; set < all->set_count; set++) {
        for (size_t i = vertex * INFLUENCES_A_SET; i < (vertex + 1) * INFLUENCES_A_SET; i++) {
            double weight = all->weights[set][i];
            if (weight <= 0) continue;
            const affine *joint = &skin->joints[(uint32_t)all->joints[set][i]];
            for (int k = 0; k < 3; k++)
                sum.axis[k] = v3_add_scaled(sum.axis[k], joint->axis[k], weight);
            sum.origin = v3_add_scaled(sum.origin, joint->origin, weight);
            total += weight;
        }
    }
    if (total == 0) return skin->joints[0];
    affine normalizer = {.axis = {{1 / total, 0, 0}, {0, 1 / total, 0}, {0, 0, 1 / total}}};
    return affine_compose(&normalizer, &sum);
}

static void store_direction(dvec3 direction, float *xyz)
{
    v3_store(v3_length(direction) > 0 ? v3_normalize(direction) : direction, xyz);
}

static void move_vertex(scene_mesh *mesh, size_t i, const affine *by)
{
    v3_store(affine_point(by, v3_load(&mesh->positions[3 * i])), &mesh->positions[3 * i]);
    if (mesh->normals) store_direction(affine_normal(by, v3_load(&mesh->normals[3 * i])), &mesh->normals[3 * i]);
    if (mesh->tangents) store_direction(affine_vector(by, v3_load(&mesh->tangents[4 * i])), &mesh->tangents[4 * i]);
}

void gltf_apply_skin(gltf_reader *reader, const gltf_primitive *primitive, const gltf_skin *skin, scene_mesh *mesh)
{
    influences all = {0};
    while (read_influence_set(reader, primitive, skin, &all))
        continue;
    if (gltf_ok(reader->doc)) {
#pragma omp parallel for if (mesh->vertex_count > PARALLEL_VERTICES)
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            affine blend = blend_joints(skin, &all, i);
            move_vertex(mesh, i, &blend);
        }
    }
    for (int set = 0; set < all.set_count; set++) {
        free(all.joints[set]);
        free(all.weights[set]);
    }
}
