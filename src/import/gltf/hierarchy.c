/* The nodes. They must form trees, so each is visited once, and with no recursion whatever the depth. */
#include "import/gltf/reader.h"

static rig_node read_node(gltf_document *doc, const json_t *json)
{
    rig_node node = {.parent = RIG_NO_PARENT, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    double columns[16];
    node.has_matrix = gltf_numbers(doc, json, "matrix", 16, columns);
    if (node.has_matrix) node.matrix = affine_from_columns(columns);
    gltf_numbers(doc, json, "translation", 3, node.translation);
    gltf_numbers(doc, json, "rotation", 4, node.rotation);
    gltf_numbers(doc, json, "scale", 3, node.scale);
    return node;
}

static const json_t *children_of(gltf_document *doc, uint32_t node)
{
    return gltf_array(doc, gltf_item(doc, GLTF_NODES, node), "children");
}

static bool adopt_children(gltf_reader *reader, uint32_t parent)
{
    gltf_document *doc = reader->doc;
    const json_t *children = children_of(doc, parent);
    for (size_t i = 0; i < json_array_size(children); i++) {
        uint32_t child = gltf_index_at(doc, children, i, GLTF_NODES);
        if (child == GLTF_NONE) return false;
        if (reader->rig.nodes[child].parent != RIG_NO_PARENT)
            return gltf_fail(doc, children, NULL,
                             "node %u is already a child of node %u; nodes must form trees, with no cycle or sharing",
                             child, reader->rig.nodes[child].parent);
        reader->rig.nodes[child].parent = parent;
    }
    return gltf_ok(doc);
}

/* A node that no root leads to lies on a cycle or below one. */
static bool refuse_cycle(gltf_reader *reader, uint32_t reached_count)
{
    gltf_document *doc = reader->doc;
    uint32_t count = gltf_count(doc, GLTF_NODES), node = 0;
    bool *is_reached = gltf_allocate_kept(doc, count, sizeof *is_reached, NULL);
    if (!is_reached) return false;
    for (uint32_t i = 0; i < reached_count; i++)
        is_reached[reader->rig.order[i]] = true;
    while (is_reached[node])
        node++;
    for (; !is_reached[node]; node = reader->rig.nodes[node].parent)
        is_reached[node] = true;
    return gltf_fail(doc, gltf_item(doc, GLTF_NODES, node), NULL, "is its own ancestor: the nodes form a cycle");
}

static bool order_nodes(gltf_reader *reader)
{
    uint32_t count = gltf_count(reader->doc, GLTF_NODES), ordered = 0;
    for (uint32_t i = 0; i < count; i++)
        if (reader->rig.nodes[i].parent == RIG_NO_PARENT) reader->rig.order[ordered++] = i;
    for (uint32_t next = 0; next < ordered; next++) {
        const json_t *children = children_of(reader->doc, reader->rig.order[next]);
        for (size_t i = 0; i < json_array_size(children); i++)
            reader->rig.order[ordered++] = gltf_index_at(reader->doc, children, i, GLTF_NODES);
    }
    return ordered == count || refuse_cycle(reader, ordered);
}

/* The default scene, or else the first; every node if the file has no scenes. */
static bool choose_scene(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    uint32_t scene_count = gltf_count(doc, GLTF_SCENES), chosen = gltf_index(doc, doc->root, "scene", GLTF_SCENES);
    if (chosen == GLTF_NONE) chosen = 0;
    if (scene_count > 1) gltf_note(doc, "it has %u scenes; showing scene %u", scene_count, chosen);
    const json_t *roots = gltf_array(doc, gltf_item(doc, GLTF_SCENES, chosen), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root = gltf_index_at(doc, roots, i, GLTF_NODES);
        if (root == GLTF_NONE) return false;
        reader->nodes[root].is_shown = true;
    }
    for (uint32_t i = 0; i < gltf_count(doc, GLTF_NODES); i++) {
        uint32_t node = reader->rig.order[i], parent = reader->rig.nodes[node].parent;
        if (scene_count == 0 || (parent != RIG_NO_PARENT && reader->nodes[parent].is_shown))
            reader->nodes[node].is_shown = true;
    }
    return gltf_ok(doc);
}

bool gltf_read_nodes(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    uint32_t count = gltf_count(doc, GLTF_NODES);
    for (uint32_t i = 0; i < count; i++)
        reader->rig.nodes[i] = read_node(doc, gltf_item(doc, GLTF_NODES, i));
    for (uint32_t i = 0; i < count; i++)
        if (!adopt_children(reader, i)) return false;
    return order_nodes(reader) && choose_scene(reader);
}
