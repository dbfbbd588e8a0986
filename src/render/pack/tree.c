/* The tree on the device. One that moves has room to grow, and only its changed records are sent again. */
#include "render/pack/pack.h"

static glint_result send_records(packed_scene *packed, size_t first, size_t end, glint_report *report)
{
    const bvh *tree = &packed->tree;
    TRY(gpu_upload(packed->device, pack_find(packed, packed->constants.tree), first * sizeof *tree->records,
                   tree->records + first, (end - first) * sizeof *tree->records, report));
    return gpu_upload(packed->device, pack_find(packed, packed->constants.details), first * sizeof *tree->details,
                      tree->details + first, (end - first) * sizeof *tree->details, report);
}

static glint_result renew_buffer(packed_scene *packed, uint64_t bytes, glint_report *report, uint64_t *address)
{
    pack_release(packed, address);
    gpu_buffer buffer;
    TRY(pack_buffer(packed, bytes, report, &buffer));
    *address = buffer.address;
    return GLINT_OK;
}

static glint_result send_whole(packed_scene *packed, glint_report *report)
{
    const bvh *tree = &packed->tree;
    uint64_t room = (uint64_t)tree->count + (tree->builder ? (tree->count - tree->first_moving) / 2 : 0);
    TRY(renew_buffer(packed, room * sizeof *tree->records, report, &packed->constants.tree));
    TRY(renew_buffer(packed, room * sizeof *tree->details, report, &packed->constants.details));
    return send_records(packed, 0, tree->count, report);
}

static bool has_room(packed_scene *packed, uint64_t address, uint64_t item_size)
{
    return address && pack_find(packed, address)->size >= packed->tree.count * item_size;
}

/* Sets the features, and gives the driver its own structure if it traces the rays. */
static glint_result describe_tree(packed_scene *packed, glint_report *report)
{
    const bvh *tree = &packed->tree;
    packed->features &= ~(FEATURE_INSTANCES | FEATURE_SPHERES | FEATURE_MASKS | FEATURE_SEE_THROUGH);
    if (tree->has_instances) packed->features |= FEATURE_INSTANCES;
    if (tree->flags & DETAIL_SPHERE) packed->features |= FEATURE_SPHERES;
    if (tree->flags & DETAIL_MASKED) packed->features |= FEATURE_MASKS;
    if (tree->flags & DETAIL_SEE_THROUGH) packed->features |= FEATURE_SEE_THROUGH;
    packed->constants.halves_of_1024 = 0x64006400;
    if (!(packed->features & FEATURE_HARDWARE)) return GLINT_OK;
    gpu_structures_destroy(packed->device, &packed->hardware_top);
    gpu_structures_destroy(packed->device, &packed->hardware_parts);
    pack_release(packed, &packed->constants.hardware_instances);
    pack_release(packed, &packed->constants.hardware_primitives);
    return pack_hardware(packed, tree, report);
}

glint_result pack_tree(packed_scene *packed, glint_report *report)
{
    bvh_destroy(&packed->tree);
    double start = glint_seconds();
    TRY(bvh_build(packed->scene, packed->tree_desc, report, &packed->tree));
    packed->build_seconds = glint_seconds() - start;
    glint_result result = describe_tree(packed, report);
    if (result == GLINT_OK) result = send_whole(packed, report);
    if (!packed->tree.builder) bvh_destroy(&packed->tree);
    return result;
}

glint_result repack_tree(packed_scene *packed, glint_report *report)
{
    TRY(bvh_update(&packed->tree, report));
    TRY(describe_tree(packed, report));
    if (!has_room(packed, packed->constants.tree, sizeof(bvh_record)) ||
        !has_room(packed, packed->constants.details, sizeof(tree_detail)))
        return send_whole(packed, report);
    TRY(send_records(packed, 0, BVH_MOVING_HEAD, report));
    return send_records(packed, packed->tree.first_moving, packed->tree.count, report);
}
