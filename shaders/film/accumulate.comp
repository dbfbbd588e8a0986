// Adds a finished batch to the film in sample order, with Kahan's compensation for what each sum rounds away.
#version 460
#include "kernel.glsl"

#include "film/film.glsl"
#include "sample/camera.glsl"

void main()
{
    uint tile = gl_GlobalInvocationID.x / TILE_PIXELS, place = gl_GlobalInvocationID.x % TILE_PIXELS;
    if (tile >= frame.tile_count) return;
    uvec2 pixel = tile_pixel(frame.first_tile + tile, place);
    if (!is_in_picture(pixel)) return;
    uint index = film_index(pixel), rejected = 0;

    precise vec3 sum = film_load(frame.film_sums, index), error = film_load(frame.film_errors, index);
    precise vec3 squares = film_load(frame.film_squares, index);
    for (uint i = 0; i < frame.sample_count; i++) {
        vec3 radiance = frame.job_radiance.at[(tile * frame.sample_count + i) * TILE_PIXELS + place].rgb;
        if (!is_finite(radiance)) radiance = vec3(0.0), rejected++;
        add_compensated(radiance, sum, error);
        squares += radiance * radiance;
    }
    film_store(frame.film_sums, index, sum);
    film_store(frame.film_errors, index, error);
    film_store(frame.film_squares, index, squares);
    if (rejected > 0) atomicAdd(QUEUE.status.rejected, rejected);
}
