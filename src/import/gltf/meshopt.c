/* EXT_meshopt_compression. The library asserts on the sizes that it is given, so they are checked here. */
#include "import/gltf/reader.h"

#include <meshoptimizer.h>

enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES };
enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL };

static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

static bool is_allowed(int mode, int filter, uint64_t stride)
{
    if (mode != MODE_ATTRIBUTES) return filter == FILTER_NONE && (stride == 2 || stride == 4);
    if (filter == FILTER_OCTAHEDRAL) return stride == 4 || stride == 8;
    if (filter == FILTER_QUATERNION) return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static int decode(int mode, void *data, size_t count, size_t stride, gltf_bytes packed)
{
    if (mode == MODE_TRIANGLES) return meshopt_decodeIndexBuffer(data, count, stride, packed.data, packed.size);
    if (mode == MODE_INDICES) return meshopt_decodeIndexSequence(data, count, stride, packed.data, packed.size);
    return meshopt_decodeVertexBuffer(data, count, stride, packed.data, packed.size);
}

bool gltf_decode_meshopt(gltf_document *doc, const json_t *extension, gltf_bytes packed, gltf_bytes *out)
{
    if (!gltf_require(doc, extension, "mode") || !gltf_require(doc, extension, "count")) return false;
    int mode = gltf_choice(doc, extension, "mode", modes), filter = gltf_choice(doc, extension, "filter", filters);
    uint64_t count = gltf_size(doc, extension, "count", 0), stride = gltf_size(doc, extension, "byteStride", 0);
    if (!is_allowed(mode, filter, stride))
        return gltf_fail(doc, extension, "byteStride", "does not suit mode %s with filter %s", modes[mode],
                         filters[filter]);
    if (mode == MODE_TRIANGLES && count % 3 != 0) return gltf_fail(doc, extension, "count", "is not a multiple of 3");

    uint8_t *data = gltf_allocate_kept(doc, count, stride, extension);
    if (!data) return false;
    if (decode(mode, data, count, stride, packed) != 0)
        return gltf_fail(doc, extension, NULL, "the meshopt data is damaged");
    if (filter == FILTER_OCTAHEDRAL) meshopt_decodeFilterOct(data, count, stride);
    if (filter == FILTER_QUATERNION) meshopt_decodeFilterQuat(data, count, stride);
    if (filter == FILTER_EXPONENTIAL) meshopt_decodeFilterExp(data, count, stride);
    *out = (gltf_bytes){data, count * stride};
    return true;
}
