// The `path` integrator at one vertex: what the ray found, a shadow ray, and the next ray.
#version 460
#include "kernel.glsl"

#include "integrator/passes.glsl"
#include "integrator/queues.glsl"
#include "light/lights.glsl"
#include "material/pane.glsl"
#include "material/scatter.glsl"

const uint ROULETTE_DEPTH = 2;     // segments that always survive
const float ROULETTE_WEIGHT = 0.2; // weaker paths play for this throughput
const float LEAST_SURVIVAL = 0.2;  // so that what a dark mirror shows is not left to a few lucky paths

vec3 last_turn(path p)
{
    return p.origin - p.travelled * p.direction;
}

vec3 found_environment(path p)
{
    vec3 radiance = p.throughput * environment_radiance(p.direction);
    if (!HAS(ENVIRONMENT_SAMPLES) || p.density == 0.0) return radiance;
    return radiance * mis_weight(p.density, lights_environment_density(last_turn(p), p.facing, p.direction));
}

vec3 found_emission(path p, surface s, material_point m)
{
    vec3 radiance = p.throughput * material_emission(m, s.is_front);
    if (!HAS(EMITTERS) || p.density == 0.0 || s.emitter == NONE || largest(radiance) == 0.0) return radiance;
    if (!s.is_front && is_sphere(scene.emitters.at[s.emitter])) return radiance; // only its outside is sampled
    return radiance * mis_weight(p.density, lights_emitter_density(last_turn(p), p.facing, s.emitter, s.position));
}

void cast_shadow_ray(path p, surface s, bsdf b, boundary sides, uint facing, vec2 u, inout uint stream)
{
    light_sample light = lights_sample(s.position, facing, u, stream);
    if (largest(light.weight) == 0.0) return;
    vec3 wi = light.direction * b.axes;
    vec4 lobes = bsdf_evaluate(b, wi);
    bool is_through = wi.z < 0.0;
    uvec4 media = is_through ? sides.beyond : p.media;
    if (light.boundary != NONE && boundary_is_hidden(media, light.boundary >> 1, (light.boundary & 1u) != 0)) return;
    uint medium = media.x;
    vec3 gain = p.throughput * lobes.rgb * light.weight * medium_transmittance(medium, light.distance);
    if (light.density > 0.0) gain *= mis_weight(light.density, lobes.a);
    if (largest(gain) == 0.0) return;

    shadow_ray ray = shadow_ray(surface_exit(s, light.direction, is_through), light.direction, light.distance, gain,
                                p.job, medium != NO_MEDIUM);
    aim_at_light(light, s.position, ray.origin, ray.direction, ray.far);
    shadow_append(ray);
    passes_cast_shadow_ray(p, b, wi, lobes.rgb);
}

// Goes on through a surface, in the same segment.
bool cross_unturned(inout path p, surface s)
{
    p.origin = surface_exit(s, p.direction, true);
    p.travelled += s.distance;
    return true;
}

bool turn(inout path p, surface s, vec3 wi, bool is_through, float density, float roulette)
{
    p.origin = surface_exit(s, wi, is_through), p.direction = wi;
    p.density = density, p.travelled = 0.0;
    p.has_scattered = p.has_scattered || density > 0.0;

    // Radiance is denser inside a medium, by a factor that the path gets back when it leaves.
    float compression = medium_index(p.media.x, NO_WAVELENGTH) / medium_index(camera_media().x, NO_WAVELENGTH);
    float survival = largest(p.throughput) * square(compression) / ROULETTE_WEIGHT;
    if (survival == 0.0 || p.depth++ >= frame.max_depth) return false;
    if (p.depth <= ROULETTE_DEPTH || survival >= 1.0) return true;
    survival = max(survival, LEAST_SURVIVAL);
    p.throughput /= survival;
    return !(roulette >= survival);
}

bool meet_pane(inout path p, surface s, material_point m, vec2 choices)
{
    vec3 passed, mirrored;
    pane_split(s, m.values, -p.direction, passed, mirrored);
    float chance = largest(passed) / max(largest(passed) + largest(mirrored), 1e-30);
    if (choices.x < chance) {
        p.throughput *= passed / chance;
        return cross_unturned(p, s);
    }
    p.throughput *= mirrored / (1.0 - chance);
    return turn(p, s, reflect(p.direction, s.normal), false, 0.0, choices.y);
}

bool scatter(inout path p, surface s, material_point m, boundary sides, sequence points, inout uint stream)
{
    if (p.depth >= frame.max_depth && m.values.transmission == 0.0) return false;
    bsdf b = bsdf_of(s, m, sides, -p.direction);
    uint facing = bsdf_is_translucent(b) ? NO_DIRECTION : direction_pack(b.axes[2]);
    if (lights_exist() && p.depth < frame.max_depth && bsdf_is_rough(b))
        cast_shadow_ray(p, s, b, sides, facing, sobol_pair(points, USE_LIGHT), stream);

    vec2 choices = sobol_pair(points, USE_CHOICES);
    scattering next = bsdf_sample(b, sobol_pair(points, USE_BSDF), choices.x);
    passes_scatter(p, b, next);
    p.throughput *= next.weight;
    if (next.is_unturned) return largest(next.weight) != 0.0 && cross_unturned(p, s);
    bool is_through = next.wi.z < 0.0;
    if (is_through) p.media = sides.beyond;
    p.facing = facing;
    return turn(p, s, normalize(b.axes * next.wi), is_through, next.density, choices.y);
}

bool shade(inout path p, ray_hit hit, inout vec3 radiance)
{
    passes_arrive(p);
    if (hit.primitive == NONE) {
        radiance = found_environment(p);
        passes_see_background(p, radiance);
        return false;
    }
    pixel_sample which = job_sample(p.job);
    sequence points = sample_sequence(which, p.vertices);
    uint stream = random_start(points);
    surface s = surface_of(hit, p.origin, p.direction);
    material_point m = material_at(s.material, s.point, ALL_SLOTS);
    p.throughput *= medium_transmittance(p.media.x, s.distance);
    if (HAS(BLEND) && random_next(stream) >= material_coverage(m)) return cross_unturned(p, s);

    float wavelength = NO_WAVELENGTH;
    if (HAS(DISPERSION)) wavelength = mix(400.0, 700.0, sobol_pair(sample_sequence(which, 0), USE_WAVELENGTH).x);
    boundary sides = boundary_of(m.values, s.is_front, p.media, wavelength);
    if (sides.is_hidden) {
        p.media = sides.beyond, p.density = 0.0;
        return cross_unturned(p, s);
    }

    radiance = found_emission(p, s, m);
    passes_see_surface(p, s, m, radiance);
    if (material_is_unlit(m)) return false;
    if (p.has_scattered && p.media.x == NO_MEDIUM && is_pane(s))
        return meet_pane(p, s, m, sobol_pair(points, USE_CHOICES));
    if (sides.disperses && !p.has_wavelength) p.throughput *= wavelength_color(wavelength), p.has_wavelength = true;
    return scatter(p, s, m, sides, points, stream);
}

#include "integrator/shade.glsl"
