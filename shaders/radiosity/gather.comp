// One Jacobi iteration: each site gathers the lights, and what the patches that it sees had after the last one.
// All sites draw the same numbers. So their rays run side by side, and their errors vary too smoothly to look like
// noise, even from one triangle to the next.
#version 460
#include "kernel.glsl"

#include "light/lights.glsl"
#include "radiosity/matte.glsl"
#include "radiosity/patches.glsl"
#include "trace/trace.glsl"

const uint USE_ORIGIN = 0, USE_LIGHT = 1, USE_DIRECTION = 2;
const uint RAYS_PER_ORIGIN = 4;

struct receiver {
    vec3 origin;
    mat3 axes; // the normal is +Z
    uint facing;
    vec3 direct;  // these two are sums over its rays
    vec4 bounced; // as radiosity.next
};

// Unlike frame_around, it has no seam where the walls of a level room point.
mat3 axes_around(vec3 normal)
{
    vec3 tangent = normalize_or(cross(normal, vec3(0.53, 0.67, 0.52)), frame_around(normal)[0]);
    return mat3(tangent, cross(normal, tangent), normal);
}

vec3 light_passed(vec3 origin, vec3 direction, float far)
{
    uint shadow = trace_shadow(origin, direction, far, OBJECT_SEE_THROUGH);
    vec3 passed = vec3(shadow != SHADOW_BLOCKED);
    for (float reach = 0.0; HAS(SEE_THROUGH) && shadow == SHADOW_SHEER && largest(passed) > 0.0;) {
        ray_hit hit = trace_closest(origin, direction, reach, far);
        if (hit.primitive == NONE) break;
        surface s = surface_of(hit, origin, direction);
        passed *= matte_at(s.material, s.point, s.is_front).passed;
    }
    return passed;
}

void gather_light(inout receiver r, sequence points)
{
    uint stream = random_start(points);
    light_sample light = lights_sample(r.origin, r.facing, sobol_pair(points, USE_LIGHT), stream);
    float density = dot(light.direction, r.axes[2]) / PI;
    if (!(density > 0.0) || largest(light.weight) == 0.0) return;
    vec3 gain = density * light.weight, direction;
    if (light.density > 0.0) gain *= mis_weight(light.density, density);
    float far;
    aim_at_light(light, r.origin, r.origin, direction, far);
    if (is_finite(gain)) r.direct += gain * light_passed(r.origin, direction, far);
}

// The share of a surface's emission that gather_light leaves to the ray that hit it.
float emission_weight(receiver r, surface s, float density)
{
    if (!HAS(EMITTERS) || s.emitter == NONE || (!s.is_front && is_sphere(scene.emitters.at[s.emitter]))) return 1.0;
    return mis_weight(density, lights_emitter_density(r.origin, r.facing, s.emitter, s.position));
}

void gather_surfaces(inout receiver r, sequence points)
{
    vec3 local = sample_cosine(sobol_pair(points, USE_DIRECTION));
    vec3 direction = normalize(r.axes * local), passed = vec3(1.0);
    float density = local.z / PI, reach = 0.0;
    do {
        ray_hit hit = trace_closest(r.origin, direction, reach, FAR);
        if (hit.primitive == NONE) {
            if (HAS(ENVIRONMENT_SAMPLES))
                passed *= mis_weight(density, lights_environment_density(r.origin, r.facing, direction));
            r.direct += passed * environment_radiance(direction);
            break;
        }
        surface s = surface_of(hit, r.origin, direction);
        matte m = matte_at(s.material, s.point, s.is_front);
        if (largest(m.emission) > 0.0) r.direct += passed * m.emission * emission_weight(r, s, density);
        vec3 albedo = passed * m.albedo;
        if (largest(albedo) > 0.0)
            r.bounced += vec4(albedo, largest(albedo)) * blended(radiosity.last, blend_at(hit, s));
        passed *= m.passed;
    } while (HAS(SEE_THROUGH) && largest(passed) > 0.0);
}

// The rays start all over a disc around the site, or shadows would show the grid; but never beyond a wall.
receiver gather(uint site)
{
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    vec3 center = site_origin(site, grid), normal = site_direction(site, node.smooth_normal);
    receiver r = receiver(center, axes_around(normal), direction_pack(normal), vec3(0.0), vec4(0.0));
    for (uint i = 0; i < radiosity.ray_count; i++) {
        sequence points = sequence(0, radiosity.first_ray + i);
        if (i % RAYS_PER_ORIGIN == 0) {
            vec2 offset = sample_disc(sobol_pair(sequence(0, points.index / RAYS_PER_ORIGIN), USE_ORIGIN));
            r.origin = center + r.axes * vec3(grid.blur * offset, 0.0);
            if (is_walled_off(center, r.origin + 0.01 * (r.origin - center))) r.origin = center;
        }
        if (lights_exist()) gather_light(r, points);
        gather_surfaces(r, points);
    }
    return r;
}

vec4 update(uint site)
{
    receiver r = gather(site);
    if (!is_finite(r.direct + r.bounced.rgb)) r.direct = vec3(0.0), r.bounced = vec4(0.0);
    vec3 direct = mix(radiosity.direct.at[site].rgb, r.direct / float(radiosity.ray_count), radiosity.direct_share);
    vec4 bounced = r.bounced / float(radiosity.ray_count);
    radiosity.direct.at[site] = vec4(direct, 0.0);
    radiosity.bounced.at[site] = mix(radiosity.bounced.at[site], bounced, radiosity.bounced_share);
    bool is_first = radiosity.direct_share == 1.0;
    return radiosity.next.at[site] = bounced + vec4(direct, is_first ? largest(direct) : 0.0);
}

shared vec2 subgroup_totals[GROUP_SIZE];

void main()
{
    uint site = own_site();
    vec4 light = site_exists(site) ? update(site) : vec4(0.0);
    vec2 total = subgroupAdd(vec2(largest(light.rgb), light.a));
    if (subgroupElect()) subgroup_totals[gl_SubgroupID] = total;
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        total = vec2(0.0);
        for (uint i = 0; i < gl_NumSubgroups; i++)
            total += subgroup_totals[i];
        radiosity.totals.at[site / GROUP_SIZE * 2] = total.x, radiosity.totals.at[site / GROUP_SIZE * 2 + 1] = total.y;
    }
    check_loop_limit();
}
