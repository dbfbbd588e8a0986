// Filtering by hand, from plain buffers: any number of textures of any size, with no descriptor indexing.
#ifndef MATERIAL_TEXTURE_GLSL
#define MATERIAL_TEXTURE_GLSL
#include "surface/attributes.glsl"

vec3 srgb_decode(vec3 encoded)
{
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

// The two texels around a coordinate, and the second one's share.
uvec2 texel_span(float coordinate, uint size, uint wrap, bool is_nearest, out float share)
{
    if (wrap == WRAP_REPEAT) coordinate = fract(coordinate);
    if (wrap == WRAP_MIRROR) coordinate = 1.0 - abs(2.0 * fract(0.5 * coordinate) - 1.0);
    float place = saturate(coordinate) * float(size) - (is_nearest ? 0.0 : 0.5), before = floor(place);
    share = is_nearest ? 0.0 : place - before;
    int last = int(size) - 1;
    ivec2 span = int(before) + ivec2(0, 1);
    if (wrap == WRAP_REPEAT) span = ivec2(span.x < 0 ? last : span.x, span.y > last ? 0 : span.y);
    return uvec2(clamp(span, 0, last));
}

vec4 texture_at(gpu_texture map, attributes point, bool is_color)
{
    vec3 uv = vec3(HAS(VERTEX_EXTRAS) && (map.flags & TEXTURE_SECOND_UV) != 0 ? point.second_uv : point.uv, 1.0);
    uint width = (map.size & 0xffffu) + 1, height = (map.size >> 16) + 1;
    bool is_nearest = (map.flags & TEXTURE_NEAREST) != 0;
    vec2 share;
    uvec2 columns = texel_span(dot(map.u_row, uv), width, map.flags & 3u, is_nearest, share.x);
    uvec2 rows = texel_span(dot(map.v_row, uv), height, map.flags >> 2 & 3u, is_nearest, share.y) * width;
    vec4 texels[4];
    [[unroll]] for (int i = 0; i < 4; i++) texels[i] = unpackUnorm4x8(map.texels.at[rows[i / 2] + columns[i % 2]]);
    if (is_color) {
        [[unroll]] for (int i = 0; i < 4; i++) texels[i].rgb = srgb_decode(texels[i].rgb);
    }
    // Not mix(), which may round a run of equal texels to just under an alpha cutoff of 1.
    vec4 top = texels[0] + share.x * (texels[1] - texels[0]), bottom = texels[2] + share.x * (texels[3] - texels[2]);
    return top + share.y * (bottom - top);
}

#endif
