// The frame of a kernel that follows trees of mirrored and refracted rays. Each thread is a worker that takes jobs and
// goes depth first. Its stack lives in device memory, so it can stop when its allowance is spent and go on in the next
// dispatch.
#ifndef INTEGRATOR_BRANCHES_GLSL
#define INTEGRATOR_BRANCHES_GLSL
#include "light/environment.glsl"
#include "material/finish.glsl"
#include "material/media.glsl"
#include "sample/camera.glsl"
#include "trace/trace.glsl"

// The includer defines these. The last two give the radiance that a hit scatters.
void first_ray(pixel_sample which, out vec3 origin, out vec3 direction);
uint light_count();
vec3 ambient_light(ray_hit hit, surface s, finish f);
vec3 direct_light(surface s, finish f, uint index);

uint rays_traced = 0;

const float FAINTEST_RAY = 1.0 / 4096.0;

struct branch {
    vec3 origin, direction, weight;
    uint depth;
    uvec4 media;
};

// The worker's first row holds these. Its stack follows.
uint job, stack_size, next_light;

uint worker_row(uint row)
{
    return row * frame.pool_size + gl_GlobalInvocationID.x;
}

void branch_push(branch ray)
{
    if (largest(ray.weight) < FAINTEST_RAY) return;
    uint row = 1 + WHITTED_RAY_ROWS * stack_size++;
    vec2 media = uintBitsToFloat(media_pack(ray.media));
    pushed.paths.at[worker_row(row)] = vec4(ray.origin, ray.depth);
    pushed.paths.at[worker_row(row + 1)] = vec4(ray.direction, media.x);
    pushed.paths.at[worker_row(row + 2)] = vec4(ray.weight, media.y);
}

branch branch_pop()
{
    uint row = 1 + WHITTED_RAY_ROWS * --stack_size;
    vec4 first = pushed.paths.at[worker_row(row)], second = pushed.paths.at[worker_row(row + 1)];
    vec4 third = pushed.paths.at[worker_row(row + 2)];
    return branch(first.xyz, second.xyz, third.xyz, uint(first.w),
                  media_unpack(floatBitsToUint(vec2(second.w, third.w))));
}

branch branch_from_camera(pixel_sample which)
{
    branch ray = branch(vec3(0.0), vec3(0.0), vec3(1.0), 1, camera_media());
    first_ray(which, ray.origin, ray.direction);
    return ray;
}

// The ray straight on goes lowest, as it keeps its depth: then no more than two rays of a depth ever wait.
void push_branches(branch ray, surface s, finish f, boundary sides, float coverage, bool is_unlit)
{
    vec3 behind = surface_exit(s, ray.direction, true), weight = coverage * ray.weight;
    float clear = is_unlit ? 0.0 : f.clear * f.passed;
    vec3 straight = (1.0 - coverage) * ray.weight + (sides.is_solid ? vec3(0.0) : weight * clear * f.base_color);
    if (HAS(SEE_THROUGH)) branch_push(branch(behind, ray.direction, straight, ray.depth, ray.media));
    if (is_unlit || ray.depth >= frame.max_depth) return;

    float mu = saturate(dot(f.n, f.wo));
    if (sides.is_solid && transmitted_cosine_squared(mu, f.eta) > 0.0) {
        vec3 wi = normalize(refracted(f.wo, f.n, f.eta));
        branch_push(branch(behind, wi, weight * clear * sqrt(f.base_color), ray.depth + 1, sides.beyond));
    }
    vec3 wi = normalize(reflect(ray.direction, f.n));
    weight *= mix(f.gloss, 1.0, f.clear) * finish_fresnel(f, mu);
    branch_push(branch(surface_exit(s, wi, false), wi, weight, ray.depth + 1, ray.media));
}

// Adds a ray's light from next_light on. If `spent` passes the allowance first, the ray goes back on the stack.
// Each term joins the sum on its own, so that the bits do not depend on where that happens.
void follow(branch ray, inout uint spent, inout vec3 radiance)
{
    precise vec3 sum = radiance;
    float reach = 0.0;
    ray_hit hit = trace_closest(ray.origin, ray.direction, reach, FAR);
    if (next_light == 0) rays_traced++;
    if (hit.primitive == NONE) {
        radiance = sum + ray.weight * environment_radiance(ray.direction);
        return;
    }
    surface s = surface_of(hit, ray.origin, ray.direction);
    material_point m = material_at(s.material, s.point, ALL_SLOTS);
    boundary sides = boundary_of(m.values, s.is_front, ray.media, NO_WAVELENGTH);
    vec3 arriving = ray.weight * medium_transmittance(ray.media.x, s.distance);
    if (sides.is_hidden) {
        branch_push(branch(surface_exit(s, ray.direction, true), ray.direction, arriving, ray.depth, sides.beyond));
        return;
    }

    finish f = finish_of(s, m, sides.eta, -ray.direction);
    vec3 weight = arriving * material_coverage(m);
    bool is_lit = ray.depth < frame.max_depth && !material_is_unlit(m);
    if (next_light == 0)
        sum += weight * (material_emission(m, s.is_front) + (is_lit ? ambient_light(hit, s, f) : vec3(0.0)));
    uint lights = is_lit ? light_count() : 0;
    while (next_light < lights) {
        uint traced_before = rays_traced;
        sum += weight * direct_light(s, f, next_light++);
        spent += max(1, rays_traced - traced_before);
        if (spent >= frame.ray_allowance) break;
    }
    radiance = sum;
    if (next_light < lights) {
        branch_push(ray);
        return;
    }
    next_light = 0;
    ray.weight = arriving;
    push_branches(ray, s, f, sides, material_coverage(m), material_is_unlit(m));
}

void main()
{
    if (batch_is_void()) return;
    uvec4 saved = floatBitsToUint(pushed.paths.at[worker_row(0)]);
    job = saved.x, stack_size = saved.y, next_light = saved.z;
    vec3 radiance = stack_size > 0 ? frame.job_radiance.at[job].rgb : vec3(0.0);

    // Threads of a subgroup wait for each other, so they spend one allowance together.
    for (uint spent = 0; spent < frame.ray_allowance; spent = subgroupMax(spent) + 1) {
        branch ray;
        if (stack_size > 0) {
            ray = branch_pop();
        } else {
            job = counter_take(COUNTER_WHITTED_JOBS);
            if (job >= frame.job_count) break;
            ray = branch_from_camera(job_sample(job));
            radiance = vec3(0.0);
        }
        follow(ray, spent, radiance);
        frame.job_radiance.at[job] = vec4(radiance, 0.0);
    }

    pushed.paths.at[worker_row(0)] = uintBitsToFloat(uvec4(job, stack_size, next_light, 0));
    if (stack_size > 0) counter_take(COUNTER_NEW_PATHS);
    uint subgroup_rays = subgroupAdd(rays_traced);
    if (subgroupElect()) atomicAdd(QUEUE.status.rays, subgroup_rays);
    check_loop_limit();
}

#endif
