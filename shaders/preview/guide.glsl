// What a pixel shows apart from its lighting: the first surface that is no perfect mirror or glass.
#ifndef PREVIEW_GUIDE_GLSL
#define PREVIEW_GUIDE_GLSL

// A kind tells unlike surfaces apart. Its lowest bit says that the surface is seen in a curved mirror or lens.
const uint KIND_BENT = 1;
const float BACKGROUND_DEPTH = 1e15; // its square is finite

struct guide {
    // Means over the samples. Albedo and emission are tinted by the mirrors and the glass on the way.
    vec3 albedo, emission;
    vec3 normal; // as it looks in flat mirrors
    float cost;  // traversal steps of the camera ray

    // From one sample.
    float depth; // along the view; it goes on behind flat mirrors and glass, and stops at curved ones
    float gloss; // from 0, if it looks the same from everywhere, to 1
    uint kind;
    uint object; // the first that the camera ray meets, or NONE
};

// This thread's pixel. Each 32 threads take a tile.
ivec2 block_pixel()
{
    uint tile = gl_LocalInvocationID.x / TILE_PIXELS, place = gl_LocalInvocationID.x % TILE_PIXELS;
    uvec2 inside = uvec2(tile % 2 * TILE_WIDTH + place % TILE_WIDTH, tile / 2 * TILE_HEIGHT + place / TILE_WIDTH);
    return ivec2(gl_WorkGroupID.xy * uvec2(BLOCK_WIDTH, BLOCK_HEIGHT) + inside + uvec2(0, pushed.first_row));
}

bool is_inside(preview_frame view, ivec2 pixel)
{
    return all(lessThan(uvec2(pixel), uvec2(view.width, view.height)));
}

// Of the nearest pixel that there is.
uint index_in(preview_frame view, ivec2 pixel)
{
    uvec2 nearest = clamp(pixel, ivec2(0), ivec2(view.width, view.height) - 1);
    return nearest.y * view.width + nearest.x;
}

guide guide_load(uint index)
{
    uint count = frame.width * frame.height;
    vec4 first = preview.guides.at[index], second = preview.guides.at[count + index];
    vec4 third = preview.guides.at[2 * count + index];
    uint bits = floatBitsToUint(second.w);
    return guide(first.rgb, second.rgb, third.xyz, unpackHalf2x16(bits).y, first.w, unpackUnorm4x8(bits).y,
                 bits & 0xffu, floatBitsToUint(third.w));
}

void guide_store(uint index, guide g)
{
    uint count = frame.width * frame.height;
    uint bits = packHalf2x16(vec2(0.0, g.cost)) | packUnorm4x8(vec4(0.0, g.gloss, 0.0, 0.0)) | g.kind;
    preview.guides.at[index] = vec4(g.albedo, g.depth);
    preview.guides.at[count + index] = vec4(g.emission, uintBitsToFloat(bits));
    preview.guides.at[2 * count + index] = vec4(g.normal, uintBitsToFloat(g.object));
}

// The filter works on light: radiance less the emission, over this. Textures and lamps then stay sharp.
vec3 guide_reflectance(guide g)
{
    return g.albedo + 0.01;
}

#endif
