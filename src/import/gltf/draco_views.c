/* KHR_draco_mesh_compression. Decoding is slow, so all of it is done first, in parallel. */
#include "import/gltf/reader.h"

#include <stdlib.h>

enum { DECODER_BYTES_AN_ELEMENT = 32, SPARE_ELEMENTS = 1 << 16 };

typedef struct draco_job {
    const json_t *extension; /* NULL for a view that is not to be decoded */
    gltf_bytes packed;
    glint_result result;
} draco_job;

static const json_t *draco_extension(gltf_document *doc, const json_t *primitive)
{
    return gltf_extension(doc, primitive, "KHR_draco_mesh_compression");
}

/* The decoder allocates for whatever its header says. Encoders change the counts a little, so the accessors' are only
   a guide. */
static void check_declared_size(gltf_document *doc, const json_t *primitive, const draco_job *job)
{
    uint64_t elements = 0, expected = gltf_declared_count(doc, primitive, "indices") +
                                      gltf_declared_count(doc, gltf_member(primitive, "attributes"), "POSITION");
    if (!gltf_draco_declared_size(job->packed.data, job->packed.size, &elements))
        gltf_set_error(doc, job->extension, NULL, "the data is not a Draco 2.2 triangle mesh");
    if (elements > 2 * expected + SPARE_ELEMENTS)
        gltf_set_error(doc, job->extension, NULL,
                       "the Draco data declares far more triangles and vertices than the accessors");
    gltf_spend(doc, elements, DECODER_BYTES_AN_ELEMENT, job->extension);
}

static void plan_mesh(gltf_reader *reader, uint32_t mesh, draco_job *jobs)
{
    gltf_document *doc = reader->doc;
    const json_t *primitives = gltf_objects(doc, gltf_item(doc, GLTF_MESHES, mesh), "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *primitive = json_array_get(primitives, i), *extension = draco_extension(doc, primitive);
        uint32_t view = extension ? gltf_required_index(doc, extension, "bufferView", GLTF_VIEWS) : GLTF_NONE;
        if (view == GLTF_NONE || jobs[view].extension) continue;
        draco_job *job = &jobs[view];
        if (!gltf_read_view(reader, extension, &job->packed)) return;
        job->extension = extension;
        check_declared_size(doc, primitive, job);
    }
}

bool gltf_decode_draco_views(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    uint32_t count = gltf_count(doc, GLTF_VIEWS), wanted = 0;
    draco_job *jobs = gltf_allocate_kept(doc, count, sizeof *jobs, NULL);
    if (!jobs) return false;
    for (uint32_t i = 0; i < gltf_count(doc, GLTF_MESHES); i++)
        if (reader->meshes[i].is_shown) plan_mesh(reader, i, jobs);
    if (!gltf_ok(doc)) return false;
    for (uint32_t i = 0; i < count; i++)
        wanted += jobs[i].extension != NULL;

#pragma omp parallel for schedule(dynamic) if (wanted > 1)
    for (uint32_t i = 0; i < count; i++)
        if (jobs[i].extension)
            jobs[i].result = gltf_draco_decode(jobs[i].packed.data, jobs[i].packed.size, &reader->draco_views[i]);

    for (uint32_t i = 0; i < count; i++) {
        if (jobs[i].result == GLINT_ERROR_MEMORY)
            return gltf_check(doc, report_no_memory(doc->report), jobs[i].extension, NULL);
        if (jobs[i].result != GLINT_OK) return gltf_fail(doc, jobs[i].extension, NULL, "the Draco data is damaged");
    }
    return true;
}

bool gltf_attach_draco(gltf_reader *reader, gltf_primitive *primitive)
{
    gltf_document *doc = reader->doc;
    const json_t *extension = draco_extension(doc, primitive->json);
    uint32_t view = gltf_index(doc, extension, "bufferView", GLTF_VIEWS);
    if (view != GLTF_NONE && gltf_require(doc, extension, "attributes")) {
        primitive->draco = &reader->draco_views[view];
        primitive->draco_ids = gltf_object(doc, extension, "attributes");
    }
    return gltf_ok(doc);
}
