// The film as a window shows it. Each row of groups takes one row of pixels.
#version 460
#include "kernel.glsl"

#include "film/film.glsl"
#include "film/tone.h"

void main()
{
    if (gl_GlobalInvocationID.x >= frame.width) return;
    uint pixel = gl_GlobalInvocationID.y * frame.width + gl_GlobalInvocationID.x;
    frame.display.at[pixel] =
        tone_display_pixel(film_load_whole(frame.film_sums, pixel), pushed.display_scale, pushed.display_curve);
}
