/* Meshes, and the instances that nodes make of them. */
#include "import/gltf/reader.h"

#include <stdlib.h>
#include <string.h>

/* What even an empty primitive costs, in bytes of gltf_spend. */
enum { PRIMITIVE_OVERHEAD = 512 };

/* EXT_mesh_gpu_instancing. Accessors that are absent have no data. */
typedef struct copies {
    gltf_accessor translation, rotation, scale;
    uint32_t count;
} copies;

static void read_vertices(gltf_reader *reader, const gltf_primitive *primitive, const gltf_material *material,
                          scene_mesh *mesh)
{
    const json_t *attributes = primitive->attributes;
    mesh->positions = gltf_read_attribute(reader, primitive, attributes, "POSITION", 3, 3);
    mesh->normals = gltf_read_attribute(reader, primitive, attributes, "NORMAL", 3, 3);
    if (mesh->normals) mesh->tangents = gltf_read_attribute(reader, primitive, attributes, "TANGENT", 4, 4);
    mesh->colors = gltf_read_attribute(reader, primitive, attributes, "COLOR_0", 3, 4);
    for (int set = 0; set < 2; set++) {
        if (material->texcoords[set] == GLTF_NONE) continue;
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%u", material->texcoords[set]);
        mesh->uvs[set] = gltf_read_attribute(reader, primitive, attributes, name, 2, 2);
    }
}

/* False also if it has nothing to draw. */
static bool read_primitive(gltf_reader *reader, gltf_primitive *primitive, const gltf_pose *posed, scene_mesh *mesh)
{
    if (!gltf_require(reader->doc, primitive->json, "attributes") || !gltf_attach_draco(reader, primitive) ||
        !gltf_read_triangles(reader, primitive, mesh))
        return false;
    const gltf_material *material = gltf_add_material(reader, gltf_primitive_material(reader, primitive->json));
    if (!material) return false;
    mesh->material = material->index;
    read_vertices(reader, primitive, material, mesh);
    gltf_deform(reader, primitive, posed, material->texcoords, mesh);
    return gltf_ok(reader->doc);
}

static gltf_mesh_range add_mesh(gltf_reader *reader, const json_t *json, const gltf_pose *posed)
{
    gltf_document *doc = reader->doc;
    const json_t *primitives = gltf_objects(doc, json, "primitives");
    gltf_spend(doc, json_array_size(primitives), PRIMITIVE_OVERHEAD, json);
    size_t first = reader->scene->meshes.count;
    for (size_t i = 0; i < json_array_size(primitives) && gltf_ok(doc); i++) {
        gltf_primitive primitive = {.json = json_array_get(primitives, i)};
        primitive.attributes = gltf_object(doc, primitive.json, "attributes");
        scene_mesh mesh = {.name = gltf_copy_name(doc, json, NULL)};
        if (read_primitive(reader, &primitive, posed, &mesh))
            gltf_check(doc, scene_add_mesh(reader->scene, mesh, doc->report), primitive.json, NULL);
        else
            scene_mesh_destroy(&mesh);
        free(primitive.vertices.elements);
    }
    return (gltf_mesh_range){(uint32_t)first, (uint32_t)(reader->scene->meshes.count - first)};
}

const json_t *gltf_instance_attributes(gltf_document *doc, const json_t *node)
{
    return gltf_object(doc, gltf_extension(doc, node, "EXT_mesh_gpu_instancing"), "attributes");
}

static copies read_copies(gltf_reader *reader, const json_t *node)
{
    gltf_document *doc = reader->doc;
    const json_t *attributes = gltf_instance_attributes(doc, node);
    copies all = {.count = 1};
    gltf_read_accessor(reader, attributes, "TRANSLATION", 3, 3, &all.translation);
    gltf_read_accessor(reader, attributes, "ROTATION", 4, 4, &all.rotation);
    gltf_read_accessor(reader, attributes, "SCALE", 3, 3, &all.scale);
    const gltf_accessor parts[] = {all.translation, all.rotation, all.scale};
    bool is_counted = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i].data) continue;
        if (is_counted && parts[i].count != all.count)
            gltf_set_error(doc, attributes, NULL, "the accessors have different counts");
        all.count = parts[i].count;
        is_counted = true;
    }
    return all;
}

static affine copy_transform(const copies *all, size_t index)
{
    float translation[3] = {0, 0, 0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (all->translation.data) gltf_accessor_floats(&all->translation, index, 3, translation);
    if (all->rotation.data) gltf_accessor_floats(&all->rotation, index, 4, turn);
    if (all->scale.data) gltf_accessor_floats(&all->scale, index, 3, scale);
    return affine_from_parts(v3_load(translation), (double[]){turn[0], turn[1], turn[2], turn[3]}, v3_load(scale));
}

static void add_instances(gltf_reader *reader, gltf_mesh_range mesh, const json_t *node, const affine *to_world,
                          bool moves)
{
    gltf_document *doc = reader->doc;
    copies all = read_copies(reader, node);
    uint64_t count = (uint64_t)all.count * mesh.count;
    if (count == 0 || !gltf_spend(doc, count, sizeof(scene_instance), node)) return;
    for (uint32_t copy = 0; copy < all.count; copy++) {
        affine within_node = copy_transform(&all, copy);
        scene_instance instance = {.to_world = affine_compose(to_world, &within_node)};
        for (instance.mesh = mesh.first; instance.mesh < mesh.first + mesh.count; instance.mesh++) {
            if (moves) instance.attachment = gltf_attach(reader, to_world, within_node);
            instance.name = gltf_copy_name(doc, node, NULL);
            if (!gltf_ok(doc) || !gltf_check(doc, scene_add_instance(reader->scene, instance, doc->report), node, NULL))
                return;
        }
    }
}

void gltf_place_mesh(gltf_reader *reader, const gltf_use *use)
{
    gltf_mesh *mesh = &reader->meshes[use->mesh];
    gltf_pose posed = {.use = use};
    if (use->skin != GLTF_NONE) {
        posed.skin = gltf_read_skin(reader, use->skin);
        posed.skin_moves = reader->skin_moves[use->skin];
    }
    gltf_mesh_range range = mesh->shared;
    if (!use->is_shared || !mesh->is_added) {
        posed.weights = gltf_read_weights(reader, use);
        range = add_mesh(reader, gltf_item(reader->doc, GLTF_MESHES, use->mesh), &posed);
    }
    if (use->is_shared) mesh->shared = range, mesh->is_added = true;
    add_instances(reader, range, use->node, posed.skin ? &posed.skin->to_world : use->to_world,
                  posed.skin ? posed.skin_moves : use->moves);
}
