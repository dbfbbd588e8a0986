// Adds one sample to the guides, along the camera ray that the film's sample took.
#version 460
#include "kernel.glsl"

#include "light/environment.glsl"
#include "material/scatter.glsl"
#include "preview/guide.glsl"
#include "sample/camera.glsl"
#include "trace/trace.glsl"

const uint MOST_SURFACES = 12;
const float LEAST_SHINE = 0.75; // the share of a surface's light that its perfect lobes must carry to be followed

struct sight {
    vec3 origin, direction, tint;
    vec3 strayed;   // the tints of the ways not taken, which add light of their own
    float thinning; // of radiance, on its way from the present medium to the camera's
    uvec4 media;
    uint segments;
    mat3 unfolding; // undoes the flat mirrors so far
    float reach;    // to the first curved mirror or lens
    bool is_bent;
    uint materials; // a digest of those met
};

// `albedo` is the surface's own, of which `shine` comes from its facets.
float gloss_of(bsdf b, vec3 albedo, vec3 shine)
{
    const float SHARPEST = 0.01; // radians
    float facets = largest(shine) / (1.0 + b.alpha.y / SHARPEST);
    float coat = b.coat * CLEARCOAT_F0 / (1.0 + b.coat_alpha / SHARPEST);
    return sqrt(saturate((facets + coat) / max(largest(albedo), 1e-6)));
}

void pass_through(inout sight ray, surface s)
{
    ray.origin = surface_exit(s, ray.direction, true);
}

// Takes the stronger of a perfect surface's two ways on.
void follow_facet(inout sight ray, surface s, bsdf b, facet_split split, uvec4 beyond)
{
    bool is_through = split.reflection_chance < 0.5;
    ray.strayed += ray.tint * (b.diffuse + (is_through ? split.reflected : split.transmitted));
    ray.tint *= is_through ? split.transmitted : split.reflected;
    if (is_through && !b.is_solid) {
        pass_through(ray, s);
        return;
    }
    vec3 n = b.axes[2];
    ray.direction = normalize(is_through ? refracted(-ray.direction, n, b.eta) : reflect(ray.direction, n));
    ray.origin = surface_exit(s, ray.direction, is_through);
    ray.segments++;
    if (is_through)
        ray.media = beyond, ray.thinning /= square(b.eta);
    else if (!ray.is_bent)
        ray.unfolding -= 2.0 * outerProduct(ray.unfolding * n, n);
}

// Says whether the ray goes on.
bool meet(inout sight ray, ray_hit hit, surface s, inout guide g)
{
    material_point m = material_at(s.material, s.point, ALL_SLOTS);
    ray.tint *= medium_transmittance(ray.media.x, s.distance);
    if (!ray.is_bent) ray.reach += s.distance;
    boundary sides = boundary_of(m.values, s.is_front, ray.media, NO_WAVELENGTH);
    bool is_covered = material_coverage(m) >= 0.5;
    if (!is_covered || sides.is_hidden) {
        if (is_covered) ray.media = sides.beyond;
        pass_through(ray, s);
        return true;
    }

    bsdf b = bsdf_of(s, m, sides, -ray.direction);
    facet_split split = split_at_facet(b, b.wo.z);
    vec3 shine = split.reflected + split.transmitted;
    vec3 albedo =
        material_is_unlit(m) ? vec3(0.0) : min(b.diffuse + b.sheen * 0.25 + shine + b.coat * CLEARCOAT_F0, 1.0);
    ray.materials = ray.materials * 31 + s.material + 1;
    g.emission += ray.thinning * ray.tint * material_coverage(m) * material_emission(m, s.is_front);
    g.albedo = ray.strayed + ray.thinning * ray.tint * albedo;
    g.normal = ray.unfolding * b.axes[2];
    bool is_followed =
        b.is_perfect && b.facet_chance >= LEAST_SHINE && !material_is_unlit(m) && ray.segments < frame.max_depth;
    if (!HAS(SPECULAR) || !is_followed) {
        g.gloss = max(g.gloss, gloss_of(b, albedo, shine));
        return false;
    }

    // The way that is not taken moves across the one that is.
    g.gloss = max(g.gloss, sqrt(1.0 - b.facet_chance * max(split.reflection_chance, 1.0 - split.reflection_chance)));
    bool turns = b.is_solid || split.reflection_chance >= 0.5;
    if (turns && (is_curved_hit(hit) || distance(b.axes[2], s.normal) > 0.002)) ray.is_bent = true;
    follow_facet(ray, s, b, split, sides.beyond);
    return true;
}

guide look(pixel_sample which)
{
    sight ray = sight(vec3(0.0), vec3(0.0), vec3(1.0), vec3(0.0), 1.0, camera_media(), 1, mat3(1.0), 0.0, false, 0);
    camera_sample_ray(which, ray.origin, ray.direction);
    float depth_per_length = dot(ray.direction, frame.forward);
    guide g = guide(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0, NONE);
    bool escapes = false;
    for (uint surfaces = 0; surfaces < MOST_SURFACES; surfaces++) {
        float reach = 0.0;
        ray_hit hit = trace_closest(ray.origin, ray.direction, reach, FAR);
        if (surfaces == 0) g.cost = float(trace_steps);
        escapes = hit.primitive == NONE;
        if (escapes) break;
        surface s = surface_of(hit, ray.origin, ray.direction);
        if (surfaces == 0) g.object = s.object;
        if (!meet(ray, hit, s, g)) break;
    }
    if (escapes) {
        if (!HAS(TRANSPARENT) || ray.materials != 0)
            g.emission += ray.thinning * ray.tint * environment_radiance(ray.direction);
        g.normal = vec3(0.0);
        ray.materials *= 31;
    }
    g.depth = escapes && !ray.is_bent ? BACKGROUND_DEPTH : ray.reach * depth_per_length;
    g.kind = ray.materials % 127 << 1 | uint(ray.is_bent);
    if (ray.is_bent) g.gloss = 1.0;
    return g;
}

void main()
{
    ivec2 pixel = block_pixel();
    if (!is_inside(preview.current, pixel)) return;
    uint index = index_in(preview.current, pixel);
    guide g = look(pixel_sample(pixel + uvec2(frame.left, frame.top), frame.first_sample + pushed.pass));
    if (!is_finite(g.albedo + g.emission + g.normal)) g.albedo = g.emission = g.normal = vec3(0.0);
    if (pushed.pass > 0) {
        // On an outline, the surface that gives the pixel its noise stands for it, rather than a lamp or the sky.
        guide old = guide_load(index),
              kept = largest(g.albedo) > 4.0 * float(pushed.pass) * largest(old.albedo) ? g : old;
        float share = 1.0 / float(pushed.pass + 1);
        g = guide(mix(old.albedo, g.albedo, share), mix(old.emission, g.emission, share),
                  mix(old.normal, g.normal, share), mix(old.cost, g.cost, share), kept.depth, kept.gloss, kept.kind,
                  kept.object);
    }
    guide_store(index, g);
    check_loop_limit();
}
