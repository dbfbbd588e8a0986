// Marks the sites that a wall parts from a neighbour, so that only their patches need guarding against leaks. On a
// lattice, which is always guarded, it marks those that were moved through a wall, and are of no use.
#version 460
#include "kernel.glsl"

#include "radiosity/lattice.glsl"
#include "trace/trace.glsl"

const ivec2 NEIGHBOURS[NODE_NEIGHBOURS] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

// Where the rays of a site's neighbour start, or if it has none on that side, where its grid ends.
vec3 neighbour_origin(uint site, radiosity_grid grid, uint side)
{
    radiosity_node node = site_node(site);
    int n = int(grid.divisions);
    ivec2 place = ivec2(node.place & 0xffffu, node.place >> 16), other = place + NEIGHBOURS[side];
    if (min(other.x, other.y) < 0 || other.x + other.y > n) return site_origin(site, grid) - node.inset;
    return site_origin(site - node_number(place, n) + node_number(other, n), grid);
}

void main()
{
    uint site = own_site();
    if (!site_exists(site)) return;
    radiosity_grid grid = radiosity.grids.at[site_node(site).grid];
    vec3 origin = site_origin(site, grid);
    [[dont_unroll]] for (uint i = 0; i < radiosity.ray_count && radiosity.is_walled.at[site] == 0; i++)
    {
        uint side = radiosity.first_ray + i;
        bool is_lattice = HAS(FIELDS) && IS_LATTICE(grid);
        if (is_lattice && (side > 0 || !site_is_front(site))) break;
        vec3 other = is_lattice ? lattice_point(site, grid) : neighbour_origin(site, grid, side);
        if (other != origin && is_parted(origin, other, grid.object)) radiosity.is_walled.at[site] = 1;
    }
    check_loop_limit();
}
