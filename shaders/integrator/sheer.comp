// Follows the shadow rays that cross alpha, thin glass or panes, surface by surface.
#version 460
#include "kernel.glsl"

#include "integrator/queues.glsl"
#include "material/bsdf.glsl"
#include "material/pane.glsl"
#include "trace/trace.glsl"

// The weight with which a path would cross unturned.
vec3 surface_passes(surface s, shadow_ray ray)
{
    material_point m = material_at(s.material, s.point, ALL_SLOTS);
    vec3 passed = vec3(0.0), mirrored;
    if (!ray.is_in_medium && is_pane(s)) {
        pane_split(s, m.values, -ray.direction, passed, mirrored);
    } else if (m.values.transmission > 0.0 && m.values.medium == NO_MEDIUM && !material_is_unlit(m)) {
        boundary sides = boundary(false, false, false, m.values.ior, uvec4(NO_MEDIUM));
        passed = bsdf_passed(bsdf_of(s, m, sides, -ray.direction));
    }
    return mix(vec3(1.0), passed, material_coverage(m));
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= QUEUE.counters[COUNTER_SHEER_RAYS].value || batch_is_void()) return;
    shadow_ray ray = shadow_load(frame.sheer_rays.at[index]);
    float reach = 0.0;
    while (largest(ray.light) > 0.0) {
        ray_hit hit = trace_closest(ray.origin, ray.direction, reach, ray.far);
        if (hit.primitive == NONE) break;
        ray.light *= surface_passes(surface_of(hit, ray.origin, ray.direction), ray);
    }
    job_add(ray.job, ray.light);
    check_loop_limit();
}
