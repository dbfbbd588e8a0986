#include "reference/texture.h"

#include "reference/maths.h"

void ref_srgb_fill(ref_srgb *srgb)
{
    for (int byte = 0; byte < 256; byte++) {
        double encoded = byte / 255.0;
        srgb->linear[byte] = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
    }
}

/* The two texels that a coordinate reads along one axis, and their weights. */
typedef struct taps {
    size_t index[2];
    double weight[2];
} taps;

static size_t wrapped(int64_t index, int64_t size, scene_wrap wrap)
{
    if (index >= 0 && index < size) return index;
    if (wrap == SCENE_WRAP_CLAMP) return index < 0 ? 0 : size - 1;
    int64_t period = wrap == SCENE_WRAP_MIRROR ? 2 * size : size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

static taps taps_at(double coordinate, uint32_t size, scene_wrap wrap, bool nearest)
{
    double place = clamp(coordinate * size - (nearest ? 0 : 0.5), -0x1p60, 0x1p60), first = floor(place);
    double share = nearest ? 0 : place - first;
    return (taps){{wrapped((int64_t)first, size, wrap), wrapped((int64_t)first + 1, size, wrap)}, {1 - share, share}};
}

ref_texel ref_texture_read(const glint_scene *scene, const scene_texture *texture, dvec3 uv, const ref_srgb *srgb)
{
    if (texture->image == SCENE_NONE) return (ref_texel){{1, 1, 1, 1}};
    const scene_image *image = &scene->images.items[texture->image];
    uv.z = 1;
    taps x = taps_at(v3_dot(v3_load(texture->transform[0]), uv), image->width, texture->wrap[0], texture->nearest);
    taps y = taps_at(v3_dot(v3_load(texture->transform[1]), uv), image->height, texture->wrap[1], texture->nearest);
    ref_texel texel = {{0}};
    for (int tap = 0; tap < 4; tap++) {
        const uint8_t *bytes = image->rgba + 4 * (y.index[tap / 2] * image->width + x.index[tap % 2]);
        double weight = y.weight[tap / 2] * x.weight[tap % 2];
        for (int c = 0; c < 4; c++)
            texel.channels[c] += weight * (srgb && c < 3 ? srgb->linear[bytes[c]] : bytes[c] / 255.0);
    }
    return texel;
}

void ref_environment_place(dvec3 direction, double *u, double *v)
{
    *u = 0.5 + atan2(direction.x, -direction.z) / (2 * M_PI);
    *v = acos(clamp(direction.y, -1, 1)) / M_PI;
}

dvec3 ref_environment_read(const glint_image *image, dvec3 direction)
{
    if (!image->rgb) return grey(0);
    if (image->width == 1 && image->height == 1) return v3_load(image->rgb);
    double u, v;
    ref_environment_place(direction, &u, &v);
    taps x = taps_at(u, image->width, SCENE_WRAP_REPEAT, false), y = taps_at(v, image->height, SCENE_WRAP_CLAMP, false);
    dvec3 sum = grey(0);
    for (int tap = 0; tap < 4; tap++) {
        const float *rgb = image->rgb + 3 * (y.index[tap / 2] * image->width + x.index[tap % 2]);
        sum = v3_add_scaled(sum, v3_load(rgb), y.weight[tap / 2] * x.weight[tap % 2]);
    }
    return sum;
}
