// The filter's view of a pixel, in eight bytes, and the geometry of finding it in another frame.
#ifndef PREVIEW_SPOT_GLSL
#define PREVIEW_SPOT_GLSL
#include "preview/guide.glsl"

struct spot {
    vec3 normal; // zero for the background
    uint kind;
    float depth;
    float samples; // behind its light, of this frame and earlier ones
};

const float SAMPLE_UNITS = 4.0; // the count has a byte, below the depth

void spot_store(uint index, spot s)
{
    uint units = uint(min(s.samples * SAMPLE_UNITS + 0.5, 255.0));
    preview.current.spots.at[index] =
        uvec2(floatBitsToUint(s.depth) & ~0xffu | units,
              packUnorm4x8(vec4(s.normal * (127.0 / 255.0) + 127.0 / 255.0, 0.0)) | s.kind << 24);
}

spot spot_load(preview_frame view, uint index)
{
    uvec2 bits = view.spots.at[index];
    return spot(unpackUnorm4x8(bits.y).xyz * (255.0 / 127.0) - 1.0, bits.y >> 24, uintBitsToFloat(bits.x & ~0xffu),
                float(bits.x & 0xffu) / SAMPLE_UNITS);
}

float spread_at(preview_frame view, float depth)
{
    return view.is_orthographic != 0 ? 1.0 : depth;
}

// The whole picture spans -1 to 1 on the film. A crop's pixel is at film_start + pixel * film_step.
vec2 film_step(preview_frame view)
{
    return 2.0 / vec2(view.picture_width, view.picture_height);
}

vec2 film_start(preview_frame view)
{
    return (vec2(view.corner & 0xffffu, view.corner >> 16) + 0.5) * film_step(view) - 1.0;
}

// From the eye to a pixel's centre at a depth.
vec3 offset_of(preview_frame view, ivec2 pixel, float depth)
{
    vec2 film = film_start(view) + vec2(pixel) * film_step(view);
    return depth * view.forward + spread_at(view, depth) * (film.x * view.right - film.y * view.up);
}

// A pixel's height at a depth, or else the depth's rounding.
float footprint_of(preview_frame view, float depth)
{
    return max(length(view.up) * film_step(view).y * spread_at(view, depth), 1e-4 * depth);
}

// How far a neighbour that is `step` away lies off the spot's surface. Up to about 1, it may be on it.
float separation(spot s, vec3 step, float footprint)
{
    if ((s.kind & KIND_BENT) != 0) return 0.0;
    return abs(dot(s.normal, step)) / (footprint + 0.1 * length(step) + 1e-30);
}

// Where the previous frame had a point.
struct trail {
    vec3 offset; // from that frame's eye
    float depth;
    ivec2 corner; // the first of the four pixels around it
    vec2 share;   // of the further ones
};

bool find_trail(ivec2 pixel, float depth, out trail t)
{
    preview_frame past = preview.previous;
    t.offset = offset_of(preview.current, pixel, depth) + (preview.current.eye - past.eye);
    t.depth = dot(t.offset, past.forward);
    vec2 film =
        vec2(dot(t.offset, past.right) / dot(past.right, past.right), -dot(t.offset, past.up) / dot(past.up, past.up));
    vec2 place = (film / spread_at(past, t.depth) - film_start(past)) / film_step(past);
    vec2 half_size = 0.5 * vec2(past.width, past.height);
    if (preview.uses_history == 0 || !(t.depth > 0.0 && all(lessThan(abs(place + 0.5 - half_size), half_size))))
        return false;
    t.corner = ivec2(floor(place)), t.share = place - floor(place);
    return true;
}

#endif
