// Adds a finished batch to the passes' planes, as accumulate.comp does to the picture.
#version 460
#extension GL_EXT_buffer_reference_uvec2 : require
#include "kernel.glsl"

#include "film/film.glsl"
#include "film/passes.glsl"
#include "sample/camera.glsl"

vec3 terms[PASS_PLANES];

void divide_light(vec3 light, light_share share)
{
    vec3 reflected = share.is_through ? vec3(0.0) : light, diffuse = reflected * share.diffuse;
    terms[PLANE_TRANSMISSION] += light - reflected;
    terms[PLANE_DIFFUSE] += diffuse;
    terms[PLANE_SPECULAR] += max(reflected - diffuse, 0.0);
}

void find_terms(uint job)
{
    vec4 seen = JOB_ROW(job, ROW_SEEN);
    terms[PLANE_ALPHA] = vec3(seen.a);
    if (!HAS(PASSES)) return;
    first_surface_unpack(JOB_ROW(job, ROW_SURFACE), terms[PLANE_ALBEDO], terms[PLANE_NORMAL]);
    terms[PLANE_DIFFUSE] = terms[PLANE_SPECULAR] = terms[PLANE_TRANSMISSION] = terms[PLANE_EMISSION] = vec3(0.0);
    vec3 radiance = frame.job_radiance.at[job].rgb;
    if (!is_finite(radiance)) return;

    vec4 shares = JOB_ROW(job, ROW_SHARES), early = JOB_ROW(job, ROW_EARLY);
    if (early.a == 0.0) early.rgb = radiance;
    terms[PLANE_EMISSION] = seen.rgb;
    divide_light(early.rgb - seen.rgb, share_unpack(shares.xy));
    divide_light(radiance - early.rgb, share_unpack(shares.zw));
}

bool is_kept(uint plane)
{
    return plane == PLANE_ALPHA || HAS(PASSES);
}

// A plane can lie past the reach of a 32-bit offset.
float_buffer plane_at(uint index)
{
    uvec2 offset, address = uvec2(passes.planes);
    umulExtended(frame.width * frame.height, index * 12, offset.y, offset.x);
    uint carry, low = uaddCarry(address.x, offset.x, carry);
    return float_buffer(uvec2(low, address.y + offset.y + carry));
}

void main()
{
    uint tile = gl_GlobalInvocationID.x / TILE_PIXELS, place = gl_GlobalInvocationID.x % TILE_PIXELS;
    if (tile >= frame.tile_count) return;
    uvec2 pixel = tile_pixel(frame.first_tile + tile, place);
    if (!is_in_picture(pixel)) return;
    uint index = film_index(pixel);

    vec3 sums[PASS_PLANES], errors[PASS_PLANES];
    for (uint plane = 0; plane < PASS_PLANES; plane++) {
        if (!is_kept(plane)) continue;
        sums[plane] = film_load(plane_at(2 * plane), index);
        errors[plane] = film_load(plane_at(2 * plane + 1), index);
    }
    for (uint i = 0; i < frame.sample_count; i++) {
        find_terms((tile * frame.sample_count + i) * TILE_PIXELS + place);
        // Not [[unroll]]: spirv-opt 2023.1 would drop `precise` from the copies.
        for (uint plane = 0; plane < PASS_PLANES; plane++)
            if (is_kept(plane)) add_compensated(terms[plane], sums[plane], errors[plane]);
    }
    for (uint plane = 0; plane < PASS_PLANES; plane++) {
        if (!is_kept(plane)) continue;
        film_store(plane_at(2 * plane), index, sums[plane]);
        film_store(plane_at(2 * plane + 1), index, errors[plane]);
    }
}
