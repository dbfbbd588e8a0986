// Writes each site's radiance and opacity to radiosity.next, which a finished solve no longer needs.
#version 460
#include "kernel.glsl"

#include "radiosity/solution.glsl"
#include "trace/trace.glsl"

void main()
{
    uint site = own_site();
    if (!site_exists(site)) return;
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    gpu_object object = scene.objects.at[grid.object];
    attributes point = sphere_attributes(direction_unpack(node.normal));
    if (grid.vertex_a != NONE)
        point = triangle_attributes(object, uvec3(grid.vertex_a, grid.vertex_b, grid.vertex_c),
                                    vec3(1.0 - node.weights.x - node.weights.y, node.weights));
    matte m = matte_at(object.material, point, site_is_front(site));
    radiosity.next.at[site] = vec4(solved_radiance(m, blend(uvec3(site), vec3(1.0, 0.0, 0.0))), m.opacity);
}
