/* Images, unpadded and end to end in as few buffers as they need. */
#include "render/pack/pack.h"

static uint64_t image_bytes(const scene_image *image)
{
    return 4ull * image->width * image->height;
}

glint_result pack_textures(packed_scene *packed, glint_report *report, uint64_t *image_addresses)
{
    const uint64_t buffer_bytes = 1 << 30; /* every device allows this much */
    const scene_image *images = packed->scene->images.items;
    size_t count = packed->scene->images.count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t bytes = image_bytes(&images[end++]);
        while (end < count && bytes + image_bytes(&images[end]) <= buffer_bytes)
            bytes += image_bytes(&images[end++]);
        if (bytes == 0) continue;
        gpu_buffer buffer;
        TRY(pack_buffer(packed, bytes, report, &buffer));
        for (uint64_t i = first, offset = 0; i < end; offset += image_bytes(&images[i++])) {
            image_addresses[i] = buffer.address + offset;
            TRY(gpu_upload(packed->device, &buffer, offset, images[i].rgba, image_bytes(&images[i]), report));
        }
    }
    return GLINT_OK;
}
