// Paths and shadow rays, as they wait between kernels.
#ifndef INTEGRATOR_QUEUES_GLSL
#define INTEGRATOR_QUEUES_GLSL
#include "material/media.glsl"
#include "sample/camera.glsl"

const uint MAX_VERTICES = 0x3fff; // of a path, with the surfaces that it crosses unturned

// How far a path has come, for the passes. Without them it stays at the first.
const uint STAGE_CAMERA = 0, STAGE_FIRST_SURFACE = 1, STAGE_LATER = 2;

struct path {
    vec3 origin, direction, throughput;
    uint job;
    uint depth;    // segments, this one included
    uint vertices; // surfaces met before this ray
    bool has_scattered, has_wavelength;
    uvec4 media;
    // The last turn, for weighing a light that this ray finds against sampling it from there.
    float density; // 0 if no shadow ray could have gone this way
    float travelled;
    uint facing; // see light/lights.glsl
    uint stage;
};

// Most scenes with one kind of light need only the first three rows.
bool paths_have_last_row()
{
    return HAS(MEDIA) || HAS(EMITTERS) || (HAS(ENVIRONMENT_SAMPLES) && (HAS(SUNS) || HAS(LAMPS)));
}

path path_from_camera(uint job)
{
    path p = path(vec3(0.0), vec3(0.0), vec3(1.0), job, 1, 0, false, false, camera_media(), 0.0, 0.0, NO_DIRECTION,
                  STAGE_CAMERA);
    camera_sample_ray(job_sample(job), p.origin, p.direction);
    return p;
}

path path_load(uint index)
{
    vec4 first = pushed.paths.at[index], second = pushed.paths.at[frame.pool_size + index];
    vec4 third = pushed.paths.at[2 * frame.pool_size + index];
    uvec4 last = uvec4(NONE, NONE, 0, NO_DIRECTION);
    if (paths_have_last_row()) last = floatBitsToUint(pushed.paths.at[3 * frame.pool_size + index]);
    uint counts = floatBitsToUint(third.w);
    return path(first.xyz, second.xyz, third.xyz, floatBitsToUint(first.w), counts & 0xfffu,
                counts >> 12 & MAX_VERTICES, (counts & 1u << 26) != 0, (counts & 1u << 27) != 0, media_unpack(last.xy),
                second.w, uintBitsToFloat(last.z), last.w,
                HAS(PASSES) || HAS(TRANSPARENT) ? counts >> 28 : STAGE_CAMERA);
}

void path_append(path p)
{
    uint index = counter_take(COUNTER_NEW_PATHS);
    uint counts =
        p.depth | p.vertices << 12 | uint(p.has_scattered) << 26 | uint(p.has_wavelength) << 27 | p.stage << 28;
    pushed.next_paths.at[index] = vec4(p.origin, uintBitsToFloat(p.job));
    pushed.next_paths.at[frame.pool_size + index] = vec4(p.direction, p.density);
    pushed.next_paths.at[2 * frame.pool_size + index] = vec4(p.throughput, uintBitsToFloat(counts));
    if (paths_have_last_row()) {
        uvec4 last = uvec4(media_pack(p.media), floatBitsToUint(p.travelled), p.facing);
        pushed.next_paths.at[3 * frame.pool_size + index] = uintBitsToFloat(last);
    }
}

struct shadow_ray {
    vec3 origin, direction;
    float far;
    vec3 light; // what its job gains if nothing is in the way
    uint job;
    bool is_in_medium;
};

shadow_ray shadow_load(uint index)
{
    vec4 first = frame.shadow_rays.at[index], second = frame.shadow_rays.at[frame.pool_size + index];
    vec4 third = frame.shadow_rays.at[2 * frame.pool_size + index];
    return shadow_ray(first.xyz, second.xyz, first.w, third.xyz, floatBitsToUint(third.w), second.w != 0.0);
}

void shadow_append(shadow_ray ray)
{
    uint index = counter_take(COUNTER_NEW_SHADOWS);
    frame.shadow_rays.at[index] = vec4(ray.origin, ray.far);
    frame.shadow_rays.at[frame.pool_size + index] = vec4(ray.direction, float(ray.is_in_medium));
    frame.shadow_rays.at[2 * frame.pool_size + index] = vec4(ray.light, uintBitsToFloat(ray.job));
}

// A job has one path and one shadow ray at most, in different kernels, so its sum needs no atomics and has one order.
void job_add(uint job, vec3 radiance)
{
    frame.job_radiance.at[job] += vec4(radiance, 0.0);
}

#endif
