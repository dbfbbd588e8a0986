// The light of radiosity.last at a hit, blended from the sites around it.
#ifndef RADIOSITY_LIGHT_GLSL
#define RADIOSITY_LIGHT_GLSL
#include "radiosity/lattice.glsl"
#include "radiosity/patches.glsl"

const uint MOST_BORROWINGS = 2;

// Where a wall passes among the sites, only those on the hit's side of it count. A point that is cut off from them all,
// as in the corner of a room, borrows the light of the wall in the way. That wall may face the sun where the point does
// not, so the brightest of the sites is a limit, unless all are buried.
vec4 light_at(ray_hit hit, surface s)
{
    vec4 limit = vec4(FAR);
    [[dont_unroll]] for (uint borrowings = 0;; borrowings++)
    {
        radiosity_grid grid;
        blend b = is_field_hit(hit) ? lattice_blend(hit, s, grid) : patch_blend(hit, s, grid);
        bool is_walled = is_field_hit(hit), is_outside_field = is_field_hit(hit) && s.is_front;
        mat4 lights = mat4(0.0);
        [[unroll]] for (uint i = 0; i < 4; i++)
        {
            if (b.sites[i] == NONE) continue;
            is_walled = is_walled || radiosity.is_walled.at[b.sites[i]] != 0;
            lights[i] = radiosity.last.at[b.sites[i]];
            b.shares[i] += 1e-5; // in case the others are all cut off
        }

        vec4 unguarded = lights * b.shares;
        vec3 normal = s.normal, from = s.position + s.margin * normal, towards = normal;
        [[dont_unroll]] for (uint i = 0; is_walled && i < 4; i++)
        {
            if (b.sites[i] == NONE) continue;
            vec3 to = is_outside_field ? lattice_point(b.sites[i], grid) : site_origin(b.sites[i], grid);
            if (!is_parted(from, to, is_outside_field ? NONE : grid.object)) continue;
            b.shares = mix(b.shares, vec4(0.0), equal(uvec4(0, 1, 2, 3), uvec4(i)));
            towards = normalize_or(to - from, s.normal);
        }
        float total = dot(b.shares, vec4(1.0)), reach = 0.0;
        if (total > 0.0) return min(lights * b.shares / total, limit);
        if (borrowings == MOST_BORROWINGS) return vec4(0.0);

        vec4 brightest = max(max(lights[0], lights[1]), max(lights[2], lights[3]));
        if (largest(brightest.rgb) > 0.0) limit = min(limit, brightest);
        hit = trace_closest(from, towards, reach, FAR);
        if (hit.primitive == NONE) return vec4(0.0);
        s = surface_of(hit, from, towards);
        bool is_layer = dot(s.normal, normal) < -0.9999 && reach * dot(towards, normal) < grid.lift;
        if (is_layer) return min(unguarded, limit); // which is no wall, though the sites are lifted through it
    }
}

#endif
