// Jobs to pixels, and pixels to rays.
#ifndef SAMPLE_CAMERA_GLSL
#define SAMPLE_CAMERA_GLSL
#include "sample/warp.glsl"

// The uses of sobol_pair.
const uint USE_PIXEL = 0, USE_LENS = 1, USE_WAVELENGTH = 2, USE_LIGHT = 3, USE_BSDF = 4, USE_CHOICES = 5;

struct pixel_sample {
    uvec2 pixel;
    uint index;
};

uvec2 tile_pixel(uint tile, uint place)
{
    if (HAS(ADAPTIVE)) tile = passes.active_tiles.at[tile];
    uint row = tile / frame.tiles_across, column = tile - row * frame.tiles_across;
    return uvec2(frame.left + column * TILE_WIDTH + place % TILE_WIDTH,
                 frame.top + row * TILE_HEIGHT + place / TILE_WIDTH);
}

pixel_sample job_sample(uint job)
{
    uint visit = job / TILE_PIXELS, tile = visit / frame.sample_count;
    return pixel_sample(tile_pixel(frame.first_tile + tile, job % TILE_PIXELS),
                        frame.first_sample + visit - tile * frame.sample_count);
}

// Tiles at the right and bottom edges hang over.
bool is_in_picture(uvec2 pixel)
{
    return pixel.x - frame.left < frame.width && pixel.y - frame.top < frame.height;
}

sequence sample_sequence(pixel_sample which, uint vertex)
{
    uint pixel_key = hash(hash(which.pixel.y << 16 | which.pixel.x) + hash(frame.seed));
    return sequence(pixel_key + vertex * 0x68bc21ebu, which.index);
}

// `place` is in pixels from the top left corner, and `lens` in the unit disc.
void camera_ray(vec2 place, vec2 lens, out vec3 origin, out vec3 direction)
{
    vec2 film = place / vec2(frame.picture_width, frame.picture_height) * 2.0 - 1.0;
    precise vec3 across = film.x * frame.right - film.y * frame.up;
    origin = frame.is_orthographic != 0 ? frame.eye + across : frame.eye;
    direction = frame.is_orthographic != 0 ? frame.forward : frame.forward + across;
    if (lens != vec2(0.0)) {
        vec3 shift = frame.aperture * (lens.x * normalize(frame.right) + lens.y * normalize(frame.up));
        origin += shift;
        direction -= shift / frame.focus_distance;
    }
    direction = normalize(direction);
}

void camera_pixel_ray(uvec2 pixel, sequence points, out vec3 origin, out vec3 direction)
{
    vec2 lens = frame.aperture > 0.0 ? sample_disc(sobol_pair(points, USE_LENS)) : vec2(0.0);
    camera_ray(vec2(pixel) + sobol_pair(points, USE_PIXEL), lens, origin, direction);
}

void camera_sample_ray(pixel_sample which, out vec3 origin, out vec3 direction)
{
    camera_pixel_ray(which.pixel, sample_sequence(which, 0), origin, direction);
}

#endif
