// A look at the noise of each active tile: how far the samples since the last look lie from those before it. Unlike
// the spread of single samples, that shows what stratifying them has gained.
#version 460
#include "kernel.glsl"

#include "film/film.glsl"
#include "sample/camera.glsl"

const float DARK = 0.1; // below this, errors count absolutely

// The squared relative error of the pixel's mean, as `glint compare` defines it.
float look_at(uint index)
{
    float all = float(passes.samples), old = float(passes.looked_samples), fresh = all - old;
    vec3 sum = film_load(frame.film_sums, index) * passes.exposure, old_sum = film_load(passes.looked_sums, index);
    film_store(passes.looked_sums, index, sum);
    if (old == 0.0) return 0.0;

    vec3 difference = (sum - old_sum) / fresh - old_sum / old, mean = sum / all;
    vec3 scatter = film_load(passes.scatter, index) + difference * difference * (fresh * fresh * (old / all));
    film_store(passes.scatter, index, scatter);
    vec3 variance = scatter / (all - float(passes.first_look)) / all / (mean * mean + DARK * DARK);
    return is_finite(variance) ? (variance.r + variance.g + variance.b) / 3.0 : 0.0; // else far past white
}

void main()
{
    uint tile = gl_GlobalInvocationID.x;
    if (tile >= frame.tile_count) return;
    float sum = 0.0, count = 0.0;
    for (uint place = 0; place < TILE_PIXELS; place++) {
        uvec2 pixel = tile_pixel(frame.first_tile + tile, place);
        if (is_in_picture(pixel)) sum += look_at(film_index(pixel)), count++;
    }
    passes.tiles.at[passes.active_tiles.at[frame.first_tile + tile]].variance = sum / count;
}
