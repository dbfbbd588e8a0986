// The `radiosity` integrator's picture: each camera ray reads the solution where it lands.
#version 460
#include "kernel.glsl"

#include "integrator/queues.glsl"
#include "light/environment.glsl"
#include "radiosity/solution.glsl"
#include "trace/trace.glsl"

bool shade(inout path p, ray_hit hit, inout vec3 radiance)
{
    if (hit.primitive == NONE) {
        radiance = p.throughput * environment_radiance(p.direction);
        return false;
    }
    surface s = surface_of(hit, p.origin, p.direction);
    matte m = matte_at(s.material, s.point, s.is_front);
    radiance = p.throughput * solved_radiance(m, blend_at(hit, s));
    check_loop_limit();
    p.throughput *= m.passed;
    p.origin = surface_exit(s, p.direction, true);
    return largest(p.throughput) > 0.0;
}

#include "integrator/shade.glsl"
