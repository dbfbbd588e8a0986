/* glTF 2.0 to scene. docs/gltf.md says what is supported. */
#include "import/gltf/reader.h"

#include <stdlib.h>

static void *one_for_each(gltf_document *doc, gltf_table table, size_t size)
{
    return gltf_allocate_kept(doc, (size_t)gltf_count(doc, table) + 1, size, doc->tables[table]);
}

void *gltf_allocate_rigged(gltf_reader *reader, size_t count, size_t size, const json_t *object)
{
    void *memory = gltf_allocate(reader->doc, count, size, object);
    if (memory && gltf_have_memory(reader->doc, array_push(&reader->rig.blocks, memory))) return memory;
    free(memory);
    return NULL;
}

static void create_rig(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    rig *made = &reader->rig;
    made->node_count = gltf_count(doc, GLTF_NODES), made->skin_count = gltf_count(doc, GLTF_SKINS);
    made->nodes = gltf_allocate_rigged(reader, made->node_count, sizeof *made->nodes, doc->tables[GLTF_NODES]);
    made->order = gltf_allocate_rigged(reader, made->node_count, sizeof *made->order, doc->tables[GLTF_NODES]);
    made->skins = gltf_allocate_rigged(reader, made->skin_count, sizeof *made->skins, doc->tables[GLTF_SKINS]);
}

static bool create_reader(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    reader->buffers = one_for_each(doc, GLTF_BUFFERS, sizeof *reader->buffers);
    reader->views = one_for_each(doc, GLTF_VIEWS, sizeof *reader->views);
    reader->draco_views = one_for_each(doc, GLTF_VIEWS, sizeof *reader->draco_views);
    reader->accessors = one_for_each(doc, GLTF_ACCESSORS, sizeof *reader->accessors);
    reader->images = one_for_each(doc, GLTF_IMAGES, sizeof *reader->images);
    reader->materials = one_for_each(doc, GLTF_MATERIALS, sizeof *reader->materials);
    reader->meshes = one_for_each(doc, GLTF_MESHES, sizeof *reader->meshes);
    reader->skin_moves = one_for_each(doc, GLTF_SKINS, sizeof *reader->skin_moves);
    reader->nodes = one_for_each(doc, GLTF_NODES, sizeof *reader->nodes);
    create_rig(reader);
    reader->buffer_files = json_object();
    return gltf_ok(doc);
}

static void destroy_reader(gltf_reader *reader)
{
    for (uint32_t i = 0; reader->draco_views && i < gltf_count(reader->doc, GLTF_VIEWS); i++)
        gltf_draco_destroy(&reader->draco_views[i]);
    json_decref(reader->buffer_files);
    free(reader->vertex_marks);
    bool is_kept = reader->rig.tracks.count > 0 && gltf_ok(reader->doc) &&
                   gltf_have_memory(reader->doc, array_push(&reader->scene->animation.rigs, reader->rig));
    if (!is_kept) rig_destroy(&reader->rig);
}

glint_result import_gltf(glint_scene *scene, const import_source *source, glint_report *report)
{
    gltf_document doc;
    gltf_reader reader = {.doc = &doc, .scene = scene};
    if (gltf_open(&doc, source, report) && create_reader(&reader) && gltf_read_nodes(&reader) &&
        gltf_read_animations(&reader) && gltf_survey(&reader) && gltf_decode_draco_views(&reader)) {
        rig_update(&reader.rig);
        gltf_add_variants(&reader, source->variant);
        gltf_add_cameras(&reader);
        gltf_add_lights(&reader);
        for (size_t i = 0; i < reader.use_count && gltf_ok(&doc); i++)
            gltf_place_mesh(&reader, &reader.uses[i]);
    }
    destroy_reader(&reader);
    gltf_close(&doc);
    return doc.result;
}
