// From a hit on a triangle or a sphere to the corners of its patch.
#ifndef RADIOSITY_PATCHES_GLSL
#define RADIOSITY_PATCHES_GLSL
#include "radiosity/sites.glsl"

// Which of its object's faces was hit, and the weights of that face's corners.
uint face_of(ray_hit hit, surface s, out vec3 weights)
{
    if (HAS(SPHERES) && hit.instance == HIT_SPHERE) {
        weights = abs(s.smooth_normal) / dot(abs(s.smooth_normal), vec3(1.0));
        return uint(dot(vec3(lessThan(s.smooth_normal, vec3(0.0))), vec3(1.0, 2.0, 4.0)));
    }
    tree_detail detail = scene.details.at[hit.primitive >> 1];
    bool second = (hit.primitive & 1u) != 0;
    uvec3 corners = pair_corners(detail, second);
    uint lowest = min(min(corners.x, corners.y), corners.z);
    weights = corners.x == lowest ? s.weights : corners.y == lowest ? s.weights.yzx : s.weights.zxy;
    return second ? detail.triangles[1] : detail.triangles[0];
}

// Goes down to a grid that is not split, and makes the weights those of its corners.
radiosity_grid grid_at(uint index, inout vec3 weights)
{
    radiosity_grid grid = radiosity.grids.at[index];
    while (grid.divisions == 0) {
        uint part = weights.x > 0.5 ? 0 : weights.y > 0.5 ? 1 : weights.z > 0.5 ? 2 : 3;
        weights = part == 3 ? 1.0 - 2.0 * weights : 2.0 * weights - vec3(equal(uvec3(0, 1, 2), uvec3(part)));
        grid = radiosity.grids.at[grid.first + part];
    }
    return grid;
}

blend blend_in(radiosity_grid grid, vec3 weights, bool is_front)
{
    int n = int(grid.divisions);
    vec2 place = max(weights.yz, 0.0) * float(n);
    ivec2 cell = min(ivec2(place), n - 1);
    cell.x = min(cell.x, n - 1 - cell.y);
    vec2 within = min(place - vec2(cell), 1.0);
    // A cell is a parallelogram of two patches, or only the nearer where it meets the grid's far edge.
    bool is_far = within.x + within.y > 1.0 && cell.x + cell.y < n - 1;
    if (is_far) within = 1.0 - within.yx;
    uvec3 nodes = uvec3(node_number(cell + int(is_far), n), node_number(cell + ivec2(1, 0), n),
                        node_number(cell + ivec2(0, 1), n));
    return blend(uvec4(nodes + first_site_of(grid, is_front), NONE),
                 vec4(max(0.0, 1.0 - within.x - within.y), within, 0.0));
}

blend patch_blend(ray_hit hit, surface s, out radiosity_grid grid)
{
    vec3 weights;
    uint face = face_of(hit, s, weights);
    grid = grid_at(radiosity.first_grids.at[s.object] + face, weights);
    return blend_in(grid, weights, s.is_front);
}

#endif
