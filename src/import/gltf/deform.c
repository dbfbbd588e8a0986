/* Reading morph targets and skins. */
#include "import/gltf/reader.h"

#include "scene/animation.h"

#include <stdlib.h>

enum { NAME_SIZE = 32 };

double *gltf_read_weights(gltf_reader *reader, const gltf_use *use)
{
    gltf_document *doc = reader->doc;
    size_t count = json_array_size(use->weights);
    if (use->animated_weights || count == 0) return use->animated_weights;
    double *weights = gltf_allocate_rigged(reader, count, sizeof *weights, use->weights);
    for (size_t i = 0; weights && i < count; i++) {
        const json_t *weight = json_array_get(use->weights, i);
        if (!json_is_number(weight)) gltf_set_error(doc, use->weights, NULL, "item %zu must be a number", i);
        weights[i] = json_number_value(weight);
    }
    return weights;
}

static void read_morph(gltf_reader *reader, const gltf_primitive *primitive, const json_t *target, const char *name,
                       deform_morph morph, scene_deformer *deformer)
{
    uint32_t most = deform_width(morph.attribute);
    gltf_accessor accessor;
    if (!gltf_read_accessor(reader, target, name, most < 3 ? most : 3, most, &accessor)) return;
    morph.width = accessor.components;
    morph.offsets = gltf_read_attribute(reader, primitive, target, name, morph.width, morph.width);
    if (morph.offsets && !gltf_have_memory(reader->doc, array_push(&deformer->morphs, morph))) free(morph.offsets);
}

static void read_morphs(gltf_reader *reader, const gltf_primitive *primitive, const gltf_pose *pose,
                        const uint32_t texcoords[2], const scene_mesh *mesh, scene_deformer *deformer)
{
    gltf_document *doc = reader->doc;
    const json_t *targets = gltf_objects(doc, primitive->json, "targets");
    size_t count = json_array_size(targets);
    if (count == 0 || !pose->weights) return;
    const gltf_use *use = pose->use;
    size_t weight_count = use->animated_weights ? use->animated_weight_count : json_array_size(use->weights);
    if (weight_count != count)
        gltf_set_error(doc, use->animated_weights ? primitive->json : use->weights, NULL,
                       "has %zu weights for %zu morph targets", weight_count, count);
    char names[DEFORM_ATTRIBUTE_COUNT][NAME_SIZE] = {"POSITION", "NORMAL", "TANGENT", "COLOR_0"};
    for (int set = 0; set < 2; set++)
        snprintf(names[DEFORM_FIRST_UVS + set], NAME_SIZE, "TEXCOORD_%u", texcoords[set]);
    for (size_t i = 0; i < count && gltf_ok(doc); i++) {
        if (pose->weights[i] == 0 && !use->animated_weights) continue;
        for (deform_attribute attribute = 0; attribute < DEFORM_ATTRIBUTE_COUNT; attribute++)
            if (deform_values(mesh, attribute))
                read_morph(reader, primitive, json_array_get(targets, i), names[attribute],
                           (deform_morph){.weight = &pose->weights[i], .attribute = attribute}, deformer);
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
    return affine_from_columns(columns);
}

static bool load_skin(gltf_reader *reader, const json_t *json, rig_skin *skin)
{
    gltf_document *doc = reader->doc;
    const json_t *joints = gltf_array(doc, json, "joints");
    uint32_t count = (uint32_t)json_array_size(joints);
    if (count == 0) return gltf_fail(doc, json, NULL, "has no joints");
    gltf_accessor matrices = {0};
    if (gltf_read_accessor(reader, json, "inverseBindMatrices", 16, 16, &matrices) && matrices.count < count)
        return gltf_fail(doc, json, "inverseBindMatrices", "has %u matrices for %u joints", matrices.count, count);
    skin->nodes = gltf_allocate_rigged(reader, count, sizeof *skin->nodes, json);
    skin->inverse_binds = gltf_allocate_rigged(reader, count, sizeof *skin->inverse_binds, json);
    skin->joints = gltf_allocate_rigged(reader, count, sizeof *skin->joints, json);
    if (!skin->nodes || !skin->inverse_binds || !skin->joints) return false;
    for (uint32_t i = 0; i < count; i++) {
        skin->nodes[i] = gltf_index_at(doc, joints, i, GLTF_NODES);
        if (skin->nodes[i] == GLTF_NONE) return false;
        skin->inverse_binds[i] = inverse_bind_matrix(&matrices, i);
        reader->skin_moves[skin - reader->rig.skins] |= reader->nodes[skin->nodes[i]].moves;
    }
    skin->joint_count = count;
    rig_update_skin(&reader->rig, skin);
    return true;
}

const rig_skin *gltf_read_skin(gltf_reader *reader, uint32_t index)
{
    rig_skin *skin = &reader->rig.skins[index];
    return skin->joint_count > 0 || load_skin(reader, gltf_item(reader->doc, GLTF_SKINS, index), skin) ? skin : NULL;
}

/* False also if the primitive has no such set. */
static bool read_influence_set(gltf_reader *reader, const gltf_primitive *primitive, scene_deformer *all)
{
    const rig_skin *skin = all->skin;
    gltf_document *doc = reader->doc;
    const json_t *attributes = primitive->attributes;
    char joints_name[NAME_SIZE], weights_name[NAME_SIZE];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", all->set_count);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", all->set_count);
    if (!gltf_member(attributes, joints_name) || !gltf_require(doc, attributes, weights_name)) return false;
    if (all->set_count == DEFORM_MAX_SETS)
        return gltf_fail(doc, attributes, joints_name, "is over the limit of %d sets of joints", DEFORM_MAX_SETS);

    int set = all->set_count++;
    const float *joints = all->joints[set] =
        gltf_read_attribute(reader, primitive, attributes, joints_name, DEFORM_JOINTS_A_SET, DEFORM_JOINTS_A_SET);
    const float *weights = all->weights[set] =
        gltf_read_attribute(reader, primitive, attributes, weights_name, DEFORM_JOINTS_A_SET, DEFORM_JOINTS_A_SET);
    if (!joints || !weights) return false;
    for (size_t i = 0; i < (size_t)primitive->vertices.count * DEFORM_JOINTS_A_SET; i++) {
        if (!isfinite(weights[i])) return gltf_fail(doc, attributes, weights_name, "a weight is not a finite number");
        if (weights[i] > 0 && !(joints[i] >= 0 && (double)joints[i] < skin->joint_count))
            return gltf_fail(doc, attributes, joints_name, "joint %g is out of range: the skin has %u", joints[i],
                             skin->joint_count);
    }
    return true;
}

void gltf_deform(gltf_reader *reader, const gltf_primitive *primitive, const gltf_pose *pose,
                 const uint32_t texcoords[2], scene_mesh *mesh)
{
    gltf_document *doc = reader->doc;
    scene_deformer deformer = {.skin = pose->skin};
    read_morphs(reader, primitive, pose, texcoords, mesh, &deformer);
    while (pose->skin && read_influence_set(reader, primitive, &deformer))
        continue;
    bool changes = pose->skin_moves || (pose->use->animated_weights && deformer.morphs.count > 0);
    if (changes && gltf_ok(doc)) gltf_have_memory(doc, scene_mesh_copy(mesh, &deformer.rest));
    if (gltf_ok(doc)) deform_mesh(&deformer, mesh);
    if (!changes || !gltf_ok(doc) || !gltf_have_memory(doc, scene_keep_deformer(reader->scene, &deformer, mesh)))
        deform_destroy(&deformer);
}
