/* Lists the meshes that the scene shows, and adds up their declared sizes, so that a file past the scene's limits is
   refused before any data is read. */
#include "import/gltf/reader.h"

uint64_t gltf_declared_count(gltf_document *doc, const json_t *owner, const char *key)
{
    uint64_t count =
        gltf_size(doc, gltf_item(doc, GLTF_ACCESSORS, gltf_index(doc, owner, key, GLTF_ACCESSORS)), "count", 0);
    return count < UINT32_MAX ? count : 0; /* which reading refuses */
}

static uint64_t declared_copies(gltf_document *doc, const json_t *node)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes = gltf_instance_attributes(doc, node);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (gltf_member(attributes, keys[i])) return gltf_declared_count(doc, attributes, keys[i]);
    return 1;
}

static void survey_mesh(gltf_document *doc, const json_t *json, gltf_mesh *mesh)
{
    const json_t *primitives = gltf_objects(doc, json, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i),
                     *attributes = gltf_object(doc, primitive, "attributes");
        uint64_t corners = gltf_member(primitive, "indices") ? gltf_declared_count(doc, primitive, "indices")
                                                             : gltf_declared_count(doc, attributes, "POSITION");
        uint32_t triangles =
            gltf_triangle_count(gltf_size(doc, primitive, "mode", GLTF_MODE_TRIANGLES), (uint32_t)corners);
        mesh->declared_triangles += triangles;
        mesh->declared_primitives += triangles > 0;
        mesh->has_joints |= gltf_member(attributes, "JOINTS_0") != NULL;
    }
    mesh->is_shown = true;
}

static void add_use(gltf_reader *reader, uint32_t index, gltf_use use)
{
    gltf_document *doc = reader->doc;
    const json_t *node = use.node, *json = gltf_item(doc, GLTF_MESHES, index);
    gltf_mesh *mesh = &reader->meshes[index];
    bool is_new = !mesh->is_shown;
    if (is_new) survey_mesh(doc, json, mesh);

    /* Some exporters give a skin to a node whose mesh has no joints; it then moves with the node. */
    uint32_t skin = gltf_index(doc, node, "skin", GLTF_SKINS);
    use.mesh = index, use.skin = mesh->has_joints ? skin : GLTF_NONE;
    const json_t *usual_weights = gltf_array(doc, json, "weights"), *own_weights = gltf_array(doc, node, "weights");
    use.weights = own_weights ? own_weights : usual_weights;
    use.is_shared =
        use.skin == GLTF_NONE && !use.animated_weights && (!own_weights || json_equal(own_weights, usual_weights));
    reader->uses[reader->use_count++] = use;

    if (is_new || !use.is_shared) reader->declared_triangles += mesh->declared_triangles;
    if (reader->declared_triangles > SCENE_MAX_TRIANGLES)
        gltf_set_error(doc, json, NULL, "takes the scene over the limit of %d triangles", SCENE_MAX_TRIANGLES);
    reader->declared_instances += mesh->declared_primitives * declared_copies(doc, node);
    if (reader->declared_instances > SCENE_MAX_INSTANCES)
        gltf_set_error(doc, node, NULL, "takes the scene over the limit of %d instances", SCENE_MAX_INSTANCES);
}

bool gltf_survey(gltf_reader *reader)
{
    static const affine identity = {.axis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    gltf_document *doc = reader->doc;
    uint32_t node_count = gltf_count(doc, GLTF_NODES), mesh_count = gltf_count(doc, GLTF_MESHES);
    reader->uses = gltf_allocate_kept(doc, node_count > 0 ? node_count : mesh_count, sizeof *reader->uses, NULL);
    if (!reader->uses) return false;
    for (uint32_t i = 0; i < node_count; i++) {
        const json_t *node = gltf_item(doc, GLTF_NODES, i);
        uint32_t mesh = gltf_index(doc, node, "mesh", GLTF_MESHES);
        const gltf_node *state = &reader->nodes[i];
        if (mesh == GLTF_NONE || !state->is_shown) continue;
        add_use(reader, mesh,
                (gltf_use){.node = node,
                           .to_world = &reader->rig.nodes[i].to_world,
                           .moves = state->moves,
                           .animated_weights = state->weights,
                           .animated_weight_count = state->weight_count});
    }
    /* A file with no nodes is a library of meshes, and shows them as they lie. */
    for (uint32_t i = 0; node_count == 0 && i < mesh_count; i++)
        add_use(reader, i, (gltf_use){.to_world = &identity});
    return gltf_ok(doc);
}
