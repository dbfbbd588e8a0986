// Takes the noise out of the gathered light, which changes slowly where nothing is near (Ward et al. 1988). A site
// finds its surroundings by rays, so the filter crosses the edges of triangles and objects, but no wall.
#version 460
#include "kernel.glsl"

#include "radiosity/light.glsl"
#include "sample/warp.glsl"
#include "trace/trace.glsl"

const float REACH = 0.15;        // of the light at a point, for the harmonic mean of its rays' lengths
const float WIDEST = 4.0;        // in patches
const float PROBE_HEIGHT = 0.3;  // for its distance from the site
const float LEAST_COSINE = 0.95; // between the normals of a site and of a point that it takes light from

// The light on the surface at `offset` from the site, and in alpha 1 if that surface is like the site's own and its
// light reaches so far.
vec4 probe(vec3 center, vec3 normal, vec3 offset)
{
    float height = PROBE_HEIGHT * length(offset), reach = 0.0;
    vec3 above = center + offset + height * normal;
    if (is_parted(center, above + 0.01 * offset, NONE)) return vec4(0.0);
    ray_hit hit = trace_closest(above, -normal, reach, 2.0 * height);
    if (hit.primitive == NONE) return vec4(0.0);
    surface s = surface_of(hit, above, -normal);
    if (dot(s.smooth_normal, normal) * (s.is_front ? 1.0 : -1.0) < LEAST_COSINE) return vec4(0.0);
    vec4 light = light_at(hit, s);
    return vec4(light.rgb, length(offset) * light.a <= REACH);
}

void main()
{
    uint site = own_site();
    if (!site_exists(site)) return;
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    vec3 center = site_origin(site, grid);
    mat3 axes = axes_around(site_direction(site, node.smooth_normal));
    vec4 own = radiosity.last.at[site], sum = vec4(own.rgb, 1.0), first;
    float radius = min(REACH / max(own.a, 1e-30), WIDEST * max(radiosity.patch_width, grid.blur));

    // Probes count in opposite pairs, which leave a gradient as it is.
    [[dont_unroll]] for (uint i = 0; i < 2 * radiosity.ray_count; i++)
    {
        vec2 u = sobol_pair(sequence(0, radiosity.first_ray + i / 2), 0);
        vec2 offset = radius * u.x * on_circle(0.5 * (u.y + float(i % 2)));
        vec4 found = probe(center, axes[2], axes * vec3(offset, 0.0));
        if (i % 2 == 0)
            first = found;
        else
            sum += first.a * found.a * (first + found);
    }
    radiosity.next.at[site] = vec4(sum.rgb / sum.a + radiosity.direct_share * radiosity.direct.at[site].rgb, own.a);
    check_loop_limit();
}
