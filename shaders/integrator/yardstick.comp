// The benchmark's fixed workload, in place of path.comp: grey diffuse surfaces under a sun and a white sky.
// At a depth of 1 it shows how squarely the camera rays hit, and traces no others.
#version 460
#include "kernel.glsl"

#include "integrator/queues.glsl"
#include "surface/surface.glsl"

const float ALBEDO = 0.7;
const vec3 SUN = normalize(vec3(0.2, 1.0, 0.15));

bool shade(inout path p, ray_hit hit, inout vec3 radiance)
{
    if (hit.primitive == NONE) {
        radiance = p.throughput;
        return false;
    }
    surface s = surface_of(hit, p.origin, p.direction);
    if (frame.max_depth == 1) {
        radiance = vec3(-dot(s.normal, p.direction));
        return false;
    }
    p.origin = s.position + s.margin * s.normal;
    p.throughput *= ALBEDO;
    float sunlight = dot(s.normal, SUN);
    if (sunlight > 0.0) shadow_append(shadow_ray(p.origin, SUN, FAR, p.throughput * sunlight, p.job, false));

    uint stream = random_start(sequence(hash(p.job) + p.vertices, frame.first_sample));
    p.direction = normalize(frame_around(s.normal) * sample_cosine(vec2(random_next(stream), random_next(stream))));
    return p.depth++ < frame.max_depth;
}

#include "integrator/shade.glsl"
