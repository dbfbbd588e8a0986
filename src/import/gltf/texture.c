/* Textures, their samplers and transforms, and their images, which stay encoded. */
#include "import/gltf/reader.h"

#include <stdlib.h>
#include <string.h>

enum { FILTER_NEAREST = 9728, WRAP_REPEAT = 10497, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648 };

static bool copy_view(gltf_reader *reader, const json_t *json, file_bytes *out)
{
    gltf_bytes view;
    if (!gltf_read_view(reader, json, &view)) return false;
    *out = (file_bytes){gltf_allocate(reader->doc, view.size, 1, json), view.size};
    return out->data && memcpy(out->data, view.data, view.size);
}

static uint32_t add_embedded_image(gltf_reader *reader, uint32_t index, const json_t *json)
{
    gltf_document *doc = reader->doc;
    const char *name = gltf_string(doc, json, "name", "");
    file_bytes bytes;
    if (!(gltf_member(json, "uri") ? gltf_decode_data_uri(doc, json, &bytes) : copy_view(reader, json, &bytes)))
        return SCENE_NONE;
    /* The name is for messages about decoding, which come after the file is closed. */
    scene_image image = {.encoded = bytes.data, .encoded_size = bytes.size};
    if (asprintf(&image.name, "%s: images[%u]%s%.80s", doc->path, index, name[0] ? " " : "", name) < 0)
        image.name = NULL;
    if (!gltf_check(doc, scene_add_image(reader->scene, image, doc->report), json, NULL)) return SCENE_NONE;
    return (uint32_t)reader->scene->images.count - 1;
}

static uint32_t add_image_file(gltf_reader *reader, const json_t *json)
{
    gltf_document *doc = reader->doc;
    uint32_t image = SCENE_NONE;
    char *name = gltf_uri_file_name(doc, json);
    if (name) gltf_check(doc, import_image_file(reader->scene, doc->path, name, doc->report, &image), json, "uri");
    free(name);
    return image;
}

static uint32_t add_image(gltf_reader *reader, uint32_t index)
{
    gltf_image *image = &reader->images[index];
    if (!image->is_added) {
        const json_t *json = gltf_item(reader->doc, GLTF_IMAGES, index);
        const char *uri = gltf_string(reader->doc, json, "uri", NULL);
        image->index =
            uri && !gltf_uri_is_data(uri) ? add_image_file(reader, json) : add_embedded_image(reader, index, json);
        image->is_added = true;
    }
    return image->index;
}

static scene_wrap read_wrap(gltf_document *doc, const json_t *sampler, const char *key)
{
    uint64_t mode = gltf_size(doc, sampler, key, WRAP_REPEAT);
    if (mode == WRAP_CLAMP) return SCENE_WRAP_CLAMP;
    if (mode == WRAP_MIRROR) return SCENE_WRAP_MIRROR;
    if (mode != WRAP_REPEAT) gltf_set_error(doc, sampler, key, "is not a wrapping mode");
    return SCENE_WRAP_REPEAT;
}

/* Scales, then turns anticlockwise as seen in the image (whose v runs down), then moves. */
static void read_transform(gltf_document *doc, const json_t *json, float rows[2][3])
{
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = gltf_number(doc, json, "rotation", 0);
    gltf_numbers(doc, json, "offset", 2, offset);
    gltf_numbers(doc, json, "scale", 2, scale);
    const float matrix[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                                {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}};
    memcpy(rows, matrix, sizeof matrix);
}

void gltf_read_texture(gltf_reader *reader, const json_t *info, scene_texture *texture)
{
    gltf_document *doc = reader->doc;
    const json_t *json = gltf_item(doc, GLTF_TEXTURES, gltf_required_index(doc, info, "index", GLTF_TEXTURES));
    uint32_t source = gltf_index(doc, gltf_extension(doc, json, "EXT_texture_webp"), "source", GLTF_IMAGES);
    if (source == GLTF_NONE) source = gltf_index(doc, json, "source", GLTF_IMAGES);
    if (source == GLTF_NONE) {
        gltf_note(doc, "textures that have no image in a supported format are left out");
        return;
    }
    texture->image = add_image(reader, source);

    /* A pixel's samples do the work of the minification filter. */
    const json_t *sampler = gltf_item(doc, GLTF_SAMPLERS, gltf_index(doc, json, "sampler", GLTF_SAMPLERS));
    texture->nearest = gltf_size(doc, sampler, "magFilter", 0) == FILTER_NEAREST;
    texture->wrap[0] = read_wrap(doc, sampler, "wrapS");
    texture->wrap[1] = read_wrap(doc, sampler, "wrapT");

    const json_t *transform = gltf_extension(doc, info, "KHR_texture_transform");
    uint64_t set = gltf_size(doc, transform, "texCoord", gltf_size(doc, info, "texCoord", 0));
    if (set > UINT16_MAX) gltf_set_error(doc, info, "texCoord", "is too large");
    texture->uv_set = (uint32_t)set;
    if (transform) read_transform(doc, transform, texture->transform);
}
