// docs/shading.md, "Volumes". The media that a path is in are a uvec4, smallest first, padded with NO_MEDIUM.
#ifndef MATERIAL_MEDIA_GLSL
#define MATERIAL_MEDIA_GLSL

const float NO_WAVELENGTH = 0.0;

uvec2 media_pack(uvec4 media)
{
    return media.xz | media.yw << 16;
}

uvec4 media_unpack(uvec2 bits)
{
    return HAS(MEDIA) ? uvec4(bits.x & 0xffffu, bits.x >> 16, bits.y & 0xffffu, bits.y >> 16) : uvec4(NO_MEDIUM);
}

uvec4 camera_media()
{
    return media_unpack(uvec2(frame.camera_media_low, frame.camera_media_high));
}

uvec4 media_with(uvec4 media, uint medium)
{
    return min(media, max(uvec4(0, media.xyz), medium));
}

uvec4 media_without(uvec4 media, uint medium)
{
    if (!any(equal(media, uvec4(medium)))) return media;
    return mix(media, uvec4(media.yzw, NO_MEDIUM), greaterThanEqual(media, uvec4(medium)));
}

vec3 medium_transmittance(uint medium, float distance)
{
    if (!HAS(MEDIA) || medium == NO_MEDIUM || distance >= FAR) return vec3(1.0);
    return exp(-scene.media.at[medium].absorption * distance);
}

bool medium_disperses(uint medium)
{
    return HAS(DISPERSION) && medium != NO_MEDIUM && scene.media.at[medium].dispersion > 0.0;
}

// `wavelength` in nanometres.
float medium_index(uint medium, float wavelength)
{
    if (!HAS(MEDIA) || medium == NO_MEDIUM) return 1.0;
    gpu_medium values = scene.media.at[medium];
    if (wavelength == NO_WAVELENGTH || !medium_disperses(medium)) return values.ior;
    return max(1.0,
               values.ior + (values.ior - 1.0) * values.dispersion / 20.0 * (523655.0 / square(wavelength) - 1.5168));
}

// Averages to white over 400 to 700 nm.
vec3 wavelength_color(float wavelength)
{
    const vec3 PEAK = vec3(610.0, 545.0, 460.0), WIDTH = vec3(70.0, 60.0, 60.0);
    return 300.0 / WIDTH * max(vec3(0.0), 1.0 - abs(wavelength - PEAK) / WIDTH);
}

// The media that a path is in, leaving aside the entry that this boundary ends.
uvec4 media_beside(uvec4 media, uint own, bool is_front)
{
    return is_front ? media : media_without(media, own);
}

bool boundary_is_hidden(uvec4 media, uint own, bool is_front)
{
    return media_beside(media, own, is_front).x <= own;
}

struct boundary {
    bool is_solid, is_hidden, disperses;
    float eta;
    uvec4 beyond; // the media after crossing
};

boundary boundary_of(gpu_material values, bool is_front, uvec4 media, float wavelength)
{
    uint own = values.medium;
    if (!HAS(MEDIA) || own == NO_MEDIUM) return boundary(false, false, false, values.ior, media);
    uvec4 others = media_beside(media, own, is_front);
    float inside = medium_index(own, wavelength), outside = medium_index(others.x, wavelength);
    return boundary(true, boundary_is_hidden(media, own, is_front), medium_disperses(own) || medium_disperses(others.x),
                    is_front ? inside / outside : outside / inside, is_front ? media_with(media, own) : others);
}

#endif
