// Where the `path` integrator fills in film/passes.glsl's rows. All of it compiles away if the film has no planes.
#ifndef INTEGRATOR_PASSES_GLSL
#define INTEGRATOR_PASSES_GLSL
#include "film/passes.glsl"
#include "integrator/queues.glsl"
#include "material/scatter.glsl"

// Call it first at each vertex.
void passes_arrive(inout path p)
{
    if (has_planes() && p.vertices == 0) {
        for (uint row = 0; row < PASS_ROWS; row++)
            if (row == ROW_SEEN || HAS(PASSES)) JOB_ROW(p.job, row) = vec4(0.0);
    }
    if (has_planes() && p.stage == STAGE_FIRST_SURFACE) {
        if (HAS(PASSES)) JOB_ROW(p.job, ROW_EARLY) = vec4(frame.job_radiance.at[p.job].rgb, 1.0);
        p.stage = STAGE_LATER;
    }
}

void passes_see_background(path p, inout vec3 radiance)
{
    if (!has_planes() || p.stage != STAGE_CAMERA) return;
    if (HAS(TRANSPARENT))
        radiance = vec3(0.0);
    else
        JOB_ROW(p.job, ROW_SEEN) = vec4(radiance, 1.0);
}

void passes_see_surface(inout path p, surface s, material_point m, vec3 emission)
{
    if (!has_planes() || p.stage != STAGE_CAMERA) return;
    p.stage = STAGE_FIRST_SURFACE;
    JOB_ROW(p.job, ROW_SEEN) = vec4(emission, 1.0);
    if (HAS(PASSES))
        JOB_ROW(p.job, ROW_SURFACE) =
            first_surface_pack(m.values.base_color, surface_shading_normal(s, -p.direction, m.normal));
}

// `lobes` is bsdf_evaluate's value, or black for a perfect lobe.
vec2 share_of(bsdf b, vec3 wi, vec3 lobes)
{
    vec3 diffuse = wi.z > 0.0 ? min(evaluate_diffuse(b, wi).rgb, lobes) : vec3(0.0);
    return share_pack(light_share(diffuse / max(lobes, 1e-30), wi.z < 0.0));
}

void passes_cast_shadow_ray(path p, bsdf b, vec3 wi, vec3 lobes)
{
    if (HAS(PASSES) && p.stage == STAGE_FIRST_SURFACE) JOB_ROW(p.job, ROW_SHARES).xy = share_of(b, wi, lobes);
}

void passes_scatter(path p, bsdf b, scattering next)
{
    if (HAS(PASSES) && p.stage == STAGE_FIRST_SURFACE)
        JOB_ROW(p.job, ROW_SHARES).zw = share_of(b, next.wi, next.weight * next.density);
}

#endif
