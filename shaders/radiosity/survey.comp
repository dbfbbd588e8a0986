// Marks the sites that a wall parts from a neighbour, so that only their patches need guarding against leaks.
#version 460
#include "kernel.glsl"

#include "radiosity/sites.glsl"
#include "trace/trace.glsl"

const ivec2 NEIGHBOURS[6] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

void main()
{
    uint site = own_site();
    if (!site_exists(site)) return;
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    if (grid.vertex_a == NONE) return; // a sphere hides its own nodes from each other

    int n = int(grid.divisions);
    ivec2 place = ivec2(node.place & 0xffffu, node.place >> 16);
    uint first_site = site - node_number(place, n);
    vec3 origin = site_origin(site, grid);
    bool is_walled = false;
    [[dont_unroll]] for (int i = 0; i < 6 && !is_walled; i++)
    {
        ivec2 other = place + NEIGHBOURS[i];
        if (min(other.x, other.y) >= 0 && other.x + other.y <= n)
            is_walled = is_walled_off(origin, site_origin(first_site + node_number(other, n), grid));
    }
    radiosity.is_walled.at[site] = uint(is_walled);
    check_loop_limit();
}
