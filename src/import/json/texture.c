#include "import/json/reader.h"

#include "image/decode.h"
#include "import/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const slot_names[SCENE_SLOT_COUNT] = {
    [SCENE_SLOT_BASE_COLOR] = "base_color",
    [SCENE_SLOT_EMISSION] = "emission",
    [SCENE_SLOT_SPECULAR_COLOR] = "specular_color",
    [SCENE_SLOT_SHEEN_COLOR] = "sheen_color",
    [SCENE_SLOT_ALPHA] = "alpha",
    [SCENE_SLOT_METALLIC] = "metallic",
    [SCENE_SLOT_ROUGHNESS] = "roughness",
    [SCENE_SLOT_SPECULAR] = "specular",
    [SCENE_SLOT_TRANSMISSION] = "transmission",
    [SCENE_SLOT_CLEARCOAT] = "clearcoat",
    [SCENE_SLOT_CLEARCOAT_ROUGHNESS] = "clearcoat_roughness",
    [SCENE_SLOT_SHEEN_ROUGHNESS] = "sheen_roughness",
    [SCENE_SLOT_IRIDESCENCE] = "iridescence",
    [SCENE_SLOT_IRIDESCENCE_THICKNESS] = "iridescence_thickness",
    [SCENE_SLOT_NORMAL] = "normal",
    [SCENE_SLOT_CLEARCOAT_NORMAL] = "clearcoat_normal",
    [SCENE_SLOT_ANISOTROPY] = "anisotropy",
};

/* The byte whose decoded value is nearest. */
static uint8_t encode_byte(float value, bool is_srgb)
{
    if (!is_srgb) return (uint8_t)lroundf(255 * value);
    int byte = 0;
    while (byte < 255 && 2 * value > image_srgb_to_linear(byte / 255.0f) + image_srgb_to_linear((byte + 1) / 255.0f))
        byte++;
    return (uint8_t)byte;
}

static uint32_t add_checker(scene_reader *reader, const entry *at, uint8_t texels[2][4])
{
    char name[32];
    snprintf(name, sizeof name, "checker %02x%02x%02x %02x%02x%02x", texels[0][0], texels[0][1], texels[0][2],
             texels[1][0], texels[1][1], texels[1][2]);
    uint32_t index = name_table_find(&reader->checkers, name);
    if (index != SCENE_NONE) return index;

    uint8_t *rgba = malloc(2 * 2 * 4);
    if (!rgba) {
        entry_no_memory(at);
        return SCENE_NONE;
    }
    for (int i = 0; i < 4; i++)
        memcpy(rgba + 4 * i, texels[i == 1 || i == 2], 4);
    index = (uint32_t)reader->scene->images.count;
    scene_image image = {.name = strdup(name), .width = 2, .height = 2, .rgba = rgba};
    if (entry_check(at, scene_add_image(reader->scene, image, reader->report)))
        entry_check(at, name_table_set(&reader->checkers, name, index, reader->report));
    return index;
}

static void read_checker(scene_reader *reader, entry from, scene_slot slot, scene_texture *texture)
{
    if (entry_list_length(&from) != 2) entry_fail(&from, "expected a list of two colours");
    uint8_t texels[2][4];
    for (size_t i = 0; i < 2; i++) {
        float color[3];
        if (!entry_color(entry_item(&from, i), 1, color)) return;
        for (int c = 0; c < 3; c++)
            texels[i][c] = encode_byte(color[c], slot < SCENE_SLOT_ALPHA);
        texels[i][3] = 255;
    }
    texture->image = add_checker(reader, &from, texels);
    texture->nearest = true;
    texture->channel = 0;
}

static void read_image(scene_reader *reader, entry from, scene_texture *texture)
{
    const char *name;
    if (entry_text(from, &name))
        entry_check(&from, import_image_file(reader->scene, reader->path, name, reader->report, &texture->image));
}

static void read_transform(entry *from, scene_texture *texture)
{
    double scale[2] = {1, 1}, offset[2] = {0, 0}, degrees = 0;
    entry_spread(entry_optional(from, "scale"), FROM_TO(-1e6, 1e6), 2, scale);
    entry_number(entry_optional(from, "rotation"), ANY_ANGLE, &degrees);
    entry_numbers(entry_optional(from, "offset"), FROM_TO(-1e6, 1e6), 2, offset);
    double cosine = cos(to_radians(degrees)), sine = sin(to_radians(degrees));
    v3_store(v3(cosine * scale[0], sine * scale[1], offset[0]), texture->transform[0]);
    v3_store(v3(-sine * scale[0], cosine * scale[1], offset[1]), texture->transform[1]);
}

static void read_sampling(entry *from, scene_texture *texture)
{
    entry wrap = entry_optional(from, "wrap");
    for (size_t axis = 0; axis < 2; axis++) {
        entry word = json_array_size(wrap.value) == 2 ? entry_item(&wrap, axis) : wrap;
        int mode = entry_choice(word, WORDS("repeat", "clamp", "mirror"));
        if (mode >= 0) texture->wrap[axis] = (scene_wrap)mode;
    }
    int filter = entry_choice(entry_optional(from, "filter"), WORDS("linear", "nearest"));
    if (filter >= 0) texture->nearest = filter == 1;
    int channel = entry_choice(entry_optional(from, "channel"), WORDS("r", "g", "b", "a"));
    if (channel >= 0) texture->channel = (uint32_t)channel;
    entry_whole(entry_optional(from, "uv_set"), 0, 1, &texture->uv_set);
}

static scene_texture read_texture(scene_reader *reader, entry from, scene_slot slot)
{
    scene_texture texture = scene_default_material().textures[slot];
    if (json_is_null(from.value)) return texture;
    if (json_is_string(from.value)) {
        read_image(reader, from, &texture);
        return texture;
    }
    entry file = entry_optional(&from, "file"), checker = entry_optional(&from, "checker");
    read_image(reader, file, &texture);
    if (checker.value) read_checker(reader, checker, slot, &texture);
    read_transform(&from, &texture);
    read_sampling(&from, &texture);
    if (entry_close(&from) && !file.value == !checker.value) entry_fail(&from, "give either \"file\" or \"checker\"");
    return texture;
}

void read_textures(scene_reader *reader, entry from, scene_material *material)
{
    if (!from.value) return;
    for (scene_slot slot = 0; slot < SCENE_SLOT_COUNT; slot++) {
        entry texture = entry_optional(&from, slot_names[slot]);
        if (!texture.value) continue;
        material->textures[slot] = read_texture(reader, texture, slot);
        if (slot == SCENE_SLOT_ROUGHNESS) material->glossiness_texture = false;
    }
    entry_close(&from);
}
