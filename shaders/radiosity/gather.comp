// One Jacobi iteration: each site gathers the lights, and what the patches that it sees had after the last one.
// All sites draw the same numbers, and turn their cosine rays a little by where they are. So rays run side by side and
// sites in one place agree, while neighbours look between each other's rays, for smooth.comp to average.
#version 460
#include "kernel.glsl"

#include "light/lights.glsl"
#include "radiosity/light.glsl"
#include "radiosity/matte.glsl"
#include "trace/trace.glsl"

const uint USE_ORIGIN = 0, USE_LIGHT = 1, USE_DIRECTION = 2;
const uint RAYS_PER_ORIGIN = 4;
const float NEAREST = 0.1;                                            // in patches: no hit counts as nearer
const mat2x3 SHIFT_AXES = {{0.82, -0.57, -0.1}, {0.23, 0.47, -0.85}}; // both change along any level or upright wall

struct receiver {
    vec3 origin;
    mat3 axes; // the normal is +Z
    uint facing;
    vec2 shift; // of the numbers that choose directions
    // These are sums over its rays.
    vec3 direct;
    vec4 gathered; // as radiosity.next
    vec2 nearness; // one over the distance to the first hit, and that times the light that it brings
};

bool is_first_iteration()
{
    return radiosity.direct_share == 1.0;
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
    vec3 local = sample_cosine(min(fract(sobol_pair(points, USE_DIRECTION) + r.shift), BELOW_ONE));
    vec3 direction = normalize(r.axes * local), passed = vec3(1.0), emitted = vec3(0.0);
    vec4 brought = vec4(0.0);
    float density = local.z / PI, reach = 0.0, nearest = FAR;
    do {
        ray_hit hit = trace_closest(r.origin, direction, reach, FAR);
        if (hit.primitive == NONE) {
            if (HAS(ENVIRONMENT_SAMPLES))
                passed *= mis_weight(density, lights_environment_density(r.origin, r.facing, direction));
            emitted += passed * environment_radiance(direction);
            break;
        }
        nearest = min(nearest, reach);
        surface s = surface_of(hit, r.origin, direction);
        matte m = matte_at(s.material, s.point, s.is_front);
        if (largest(m.emission) > 0.0) emitted += passed * m.emission * emission_weight(r, s, density);
        vec3 albedo = passed * m.albedo;
        if (radiosity.has_bounces != 0 && largest(albedo) > 0.0)
            brought += vec4(albedo, largest(albedo)) * light_at(hit, s);
        passed *= m.passed;
    } while (HAS(SEE_THROUGH) && largest(passed) > 0.0);
    brought += vec4(emitted, is_first_iteration() ? largest(emitted) : 0.0);
    r.gathered += brought;
    r.nearness += vec2(1.0, dot(brought.rgb, vec3(1.0))) / max(nearest, NEAREST * radiosity.patch_width);
}

// The rays start all over a disc around the site, or shadows would show the grid; but never beyond a wall.
receiver gather(uint site)
{
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    vec3 center = site_origin(site, grid), normal = site_direction(site, node.smooth_normal);
    vec2 shift = fract(radiosity.shift_rate * (node.position * SHIFT_AXES));
    receiver r = receiver(center, axes_around(normal), direction_pack(normal), shift, vec3(0.0), vec4(0.0), vec2(0.0));
    for (uint i = 0; i < radiosity.ray_count; i++) {
        sequence points = sequence(0, radiosity.first_ray + i);
        if (i % RAYS_PER_ORIGIN == 0) {
            vec2 offset = sample_disc(sobol_pair(sequence(0, points.index / RAYS_PER_ORIGIN), USE_ORIGIN));
            r.origin = center + r.axes * vec3(grid.blur * offset, 0.0);
            if (is_parted(center, r.origin + 0.01 * (r.origin - center), NONE)) r.origin = center;
        }
        if (lights_exist()) gather_light(r, points);
        gather_surfaces(r, points);
    }
    return r;
}

vec4 update(uint site)
{
    receiver r = gather(site);
    if (!is_finite(r.direct + r.gathered.rgb)) r.direct = vec3(0.0), r.gathered = vec4(0.0), r.nearness = vec2(0.0);
    float rays = float(radiosity.ray_count);
    // Light changes quickly near what shades it, and near where it comes from.
    float nearness = max(r.nearness.x / rays, r.nearness.y / max(dot(r.gathered.rgb, vec3(1.0)), 1e-30));
    vec4 direct = mix(radiosity.direct.at[site], vec4(r.direct, 0.0) / rays, radiosity.direct_share);
    radiosity.direct.at[site] = direct;
    radiosity.gathered.at[site] =
        mix(radiosity.gathered.at[site], vec4(r.gathered.rgb / rays, nearness), radiosity.gathered_share);
    return radiosity.next.at[site] =
               r.gathered / rays + vec4(direct.rgb, is_first_iteration() ? largest(direct.rgb) : 0.0);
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
