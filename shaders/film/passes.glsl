// What a path records for the passes. Its light is the emission that it sees, then what the first surface's shadow ray
// brings, then the rest; each of the last two is divided as that surface's lobes weigh its direction.
#ifndef FILM_PASSES_GLSL
#define FILM_PASSES_GLSL

// ROW_SEEN     the emission of the first surface or the background, and alpha
// ROW_SURFACE  the first surface's albedo and normal, 16 bits each
// ROW_SHARES   two light_shares: the shadow ray's, and the rest's
// ROW_EARLY    the job's radiance when its path left the first surface and met something, and 1; or zeros

#define JOB_ROW(job, row) passes.job_rows.at[(row)*frame.job_count + (job)]

bool has_planes()
{
    return HAS(PASSES) || HAS(TRANSPARENT);
}

// Light from behind a surface is all transmission, and what is not diffuse from in front is specular.
struct light_share {
    vec3 diffuse;
    bool is_through;
};

vec2 share_pack(light_share share)
{
    return uintBitsToFloat(
        uvec2(packUnorm2x16(share.diffuse.rg), packUnorm2x16(vec2(share.diffuse.b, float(share.is_through)))));
}

light_share share_unpack(vec2 bits)
{
    vec4 values = vec4(unpackUnorm2x16(floatBitsToUint(bits.x)), unpackUnorm2x16(floatBitsToUint(bits.y)));
    return light_share(values.rgb, values.a != 0.0);
}

vec4 first_surface_pack(vec3 albedo, vec3 normal)
{
    return uintBitsToFloat(uvec4(packUnorm2x16(albedo.rg), packUnorm2x16(vec2(albedo.b, 0.0)), packSnorm2x16(normal.xy),
                                 packSnorm2x16(vec2(normal.z, 0.0))));
}

void first_surface_unpack(vec4 row, out vec3 albedo, out vec3 normal)
{
    uvec4 bits = floatBitsToUint(row);
    albedo = vec3(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y).x);
    normal = vec3(unpackSnorm2x16(bits.z), unpackSnorm2x16(bits.w).x);
}

#endif
