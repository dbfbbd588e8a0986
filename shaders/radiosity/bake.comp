// Writes each site's radiance and opacity to radiosity.next.
#version 460
#include "kernel.glsl"

#include "radiosity/matte.glsl"
#include "radiosity/sites.glsl"
#include "sample/sobol.glsl"
#include "trace/trace.glsl"

const uint TEXTURE_SAMPLES = 32;

// A point of the face within half a patch of the node, for `u` in the unit square.
attributes point_near(radiosity_node node, radiosity_grid grid, gpu_object object, vec2 u)
{
    if (grid.vertex_a == NONE)
        return sphere_attributes(normalize_or(node.position - object.rows[1].xyz, direction_unpack(node.normal)));
    vec2 first = radiosity.nodes.at[grid.first].weights;
    mat2 edges = mat2(radiosity.nodes.at[grid.first + 1].weights - first,
                      radiosity.nodes.at[grid.first + grid.divisions + 1].weights - first);
    vec2 place = node.weights + edges * (u - 0.5);
    vec3 weights = max(vec3(1.0 - place.x - place.y, place), 0.0);
    return triangle_attributes(object, uvec3(grid.vertex_a, grid.vertex_b, grid.vertex_c),
                               weights / dot(weights, vec3(1.0)));
}

void main()
{
    uint site = own_site();
    if (!site_exists(site)) return;
    radiosity_node node = site_node(site);
    radiosity_grid grid = radiosity.grids.at[node.grid];
    gpu_object object = scene.objects.at[grid.object];
    bool is_textured = scene.materials.at[object.material].texture_count > 0 && grid.vertex_a != NONE;
    uint count = is_textured ? TEXTURE_SAMPLES : 1;
    vec3 light = frame.max_depth > 1 ? radiosity.last.at[site].rgb : vec3(0.0);
    vec4 sum = vec4(0.0);
    for (uint i = 0; i < count; i++) {
        vec2 u = is_textured ? sobol_pair(sequence(0, i), 0) : vec2(0.5);
        matte m = matte_at(object.material, point_near(node, grid, object, u), site_is_front(site));
        sum += vec4(m.emission + m.albedo * light, m.opacity);
    }
    radiosity.next.at[site] = sum / float(count);
}
