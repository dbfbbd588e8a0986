// Writes each site's radiance and opacity to radiosity.next.
#version 460
#include "kernel.glsl"

#include "radiosity/matte.glsl"
#include "radiosity/sites.glsl"
#include "trace/trace.glsl"

void main()
{
    uint site = own_site();
    if (!site_exists(site)) return;
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    gpu_object object = scene.objects.at[grid.object];
    attributes point;
    if (grid.vertex_a == NONE)
        point = sphere_attributes(normalize_or(node.position - object.rows[1].xyz, direction_unpack(node.normal)));
    else
        point = triangle_attributes(object, uvec3(grid.vertex_a, grid.vertex_b, grid.vertex_c),
                                    vec3(1.0 - node.weights.x - node.weights.y, node.weights));
    matte m = matte_at(object.material, point, site_is_front(site));
    vec3 light = frame.max_depth > 1 ? radiosity.last.at[site].rgb : vec3(0.0);
    radiosity.next.at[site] = vec4(m.emission + m.albedo * light, m.opacity);
}
