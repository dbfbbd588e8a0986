// From a hit on a distance field to the nodes of its lattice (radiosity_layout.h).
#ifndef RADIOSITY_LATTICE_GLSL
#define RADIOSITY_LATTICE_GLSL
#include "radiosity/sites.glsl"

const float LOOKOUT = 0.6; // in cells: how far outside the surface the lattice is read, as it has no nodes inside

// Within the grid, or NONE.
uint lattice_node(radiosity_grid grid, ivec3 point)
{
    uint place = LATTICE_PLACE(point.x, point.y, point.z), first = 0;
    for (uint count = grid.LATTICE_NODES; count > 1; count -= count / 2)
        if (radiosity.nodes.at[grid.first + first + count / 2].place <= place) first += count / 2;
    return grid.LATTICE_NODES > 0 && radiosity.nodes.at[grid.first + first].place == place ? first : NONE;
}

// The point of the lattice that a front site was moved from. Unlike the site, it can be seen from the surface near by.
vec3 lattice_point(uint site, radiosity_grid grid)
{
    radiosity_node node = site_node(site);
    vec4 sphere = scene.objects.at[grid.object].rows[1];
    vec3 point = vec3(uvec3(node.place) >> uvec3(20, 10, 0) & 1023u) - 512.0;
    return sphere.xyz + sphere.w / float(grid.LATTICE_CELLS) * point + grid.lift * direction_unpack(node.normal);
}

// The corners of the tetrahedron that the point is in, of the six around a cell's diagonal. Those count most that face
// the same way as the hit.
blend blend_around(radiosity_grid grid, vec3 point, surface s)
{
    ivec3 corner = ivec3(floor(point));
    vec3 within = point - vec3(corner);
    float last = 1.0;
    blend b;
    [[unroll]] for (uint i = 0; i < 4; i++)
    {
        float most = max(0.0, largest(within));
        uint node = lattice_node(grid, corner);
        b.sites[i] = NONE, b.shares[i] = 0.0;
        if (node != NONE && radiosity.is_walled.at[first_site_of(grid, s.is_front) + node] == 0) {
            vec3 normal = direction_unpack(radiosity.nodes.at[grid.first + node].normal);
            b.sites[i] = first_site_of(grid, s.is_front) + node;
            b.shares[i] = (last - most) * fifth_power(saturate(dot(normal, s.smooth_normal)));
        }
        bvec3 axis = equal(ivec3(0, 1, 2), ivec3(within.x == most ? 0 : within.y == most ? 1 : 2));
        corner += ivec3(axis), within = mix(within, vec3(-1.0), axis), last = most;
    }
    return b;
}

// A crack that is too narrow for nodes takes them from farther out.
blend lattice_blend(ray_hit hit, surface s, out radiosity_grid grid)
{
    grid = radiosity.grids.at[radiosity.first_grids.at[s.object]];
    vec4 sphere = scene.tree.at[3 * (hit.primitive >> 1)];
    vec3 point = (s.position - sphere.xyz) / sphere.w * float(grid.LATTICE_CELLS) + LOOKOUT * s.smooth_normal;
    blend b = blend(uvec4(NONE), vec4(0.0));
    [[dont_unroll]] for (int cells = 0; cells < 3; cells++)
    {
        b = blend_around(grid, point + float(cells) * normalize_or(point, s.smooth_normal), s);
        if (b.sites != uvec4(NONE)) break;
    }
    return b;
}

#endif
