/* A scene's tree. Where something can move, the root has two children: a tree of what stands still, which is built
   once, and one of what moves, which is stored last and built again for each pose. */
#include "bvh/bvh.h"

#include "base/report.h"
#include "bvh/builder.h"
#include "bvh/encode.h"

#include <stdlib.h>

static bool has_mobile_mesh(const glint_scene *scene)
{
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (scene->meshes.items[i].is_mobile) return true;
    return false;
}

static void destroy_builder(bvh *tree)
{
    builder *b = tree->builder;
    if (!b) return;
    builder_clear(b, true);
    alpha_masks_destroy(&b->masks);
    free(b->meshes);
    free(b);
    tree->builder = NULL;
}

glint_result bvh_update(bvh *tree, glint_report *report)
{
    builder *b = tree->builder;
    builder_clear(b, false);
    tree->count = tree->first_moving, tree->flags = b->still_flags, tree->has_instances = b->still_has_instances;
    if (!builder_run(b, tree)) return report_no_memory(report);
    /* A node's children lie side by side, so the moving tree's root is copied to just before the still one's. */
    node_slot slots[] = {{.bounds = b->top.bounds, .kind = KIND_NODE}, {.bounds = b->still_bounds, .kind = KIND_NODE}};
    tree->records[0].node = encode_node(slots, COUNT_OF(slots), 1);
    tree->records[1] = tree->records[tree->first_moving];
    tree->details[0] = tree->details[1] = (tree_detail){0};
    return GLINT_OK;
}

static glint_result build(builder *b, bvh *out, glint_report *report)
{
    b->meshes = calloc(b->scene->meshes.count + 1, sizeof *b->meshes);
    out->count = b->has_motion ? BVH_MOVING_HEAD : 0;
    if (!b->meshes || (!b->desc.all_opaque && !alpha_masks_create(b->scene, &b->masks)) || !builder_run(b, out))
        return report_no_memory(report);
    if (!b->has_motion) {
        destroy_builder(out);
        return GLINT_OK;
    }
    out->first_moving = out->count;
    b->still_flags = out->flags, b->still_has_instances = out->has_instances, b->still_bounds = b->top.bounds;
    b->is_moving_pass = true;
    return bvh_update(out, report);
}

glint_result bvh_build(const glint_scene *scene, bvh_desc desc, glint_report *report, bvh *out)
{
    *out = (bvh){.builder = malloc(sizeof *out->builder)};
    if (!out->builder) return report_no_memory(report);
    *out->builder = (builder){.scene = scene, .desc = desc, .has_motion = has_mobile_mesh(scene)};
    glint_result result = build(out->builder, out, report);
    if (result != GLINT_OK) bvh_destroy(out);
    return result;
}

void bvh_destroy(bvh *tree)
{
    destroy_builder(tree);
    free(tree->details);
    free(tree->records);
    *tree = (bvh){0};
}
