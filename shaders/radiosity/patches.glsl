// From a hit to its patch, and the light there.
#ifndef RADIOSITY_PATCHES_GLSL
#define RADIOSITY_PATCHES_GLSL
#include "radiosity/sites.glsl"

// A patch's corners, and their shares in a point of it.
struct blend {
    uvec3 sites;
    vec3 shares;
};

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
    return blend(nodes + grid.first + (is_front ? 0 : radiosity.node_count),
                 vec3(max(0.0, 1.0 - within.x - within.y), within));
}

// Where a wall crosses the patch, only the corners on the point's side of it count. It may be left with none.
blend blend_at(ray_hit hit, surface s)
{
    vec3 weights;
    uint face = face_of(hit, s, weights);
    radiosity_grid grid = grid_at(radiosity.first_grids.at[s.object] + face, weights);
    blend b = blend_in(grid, weights, s.is_front);
    word_buffer is_walled = radiosity.is_walled;
    if (is_walled.at[b.sites.x] + is_walled.at[b.sites.y] + is_walled.at[b.sites.z] < 2) return b;

    vec3 from = s.position + max(grid.lift, s.margin) * s.normal;
    [[dont_unroll]] for (uint i = 0; i < 3; i++)
    {
        float share = is_walled_off(from, site_origin(b.sites[i], grid)) ? 0.0 : b.shares[i] + 1e-4;
        b.shares = mix(b.shares, vec3(share), equal(uvec3(0, 1, 2), uvec3(i)));
    }
    b.shares /= max(b.shares.x + b.shares.y + b.shares.z, 1e-30);
    return b;
}

// A point that sees no corner takes the darkest.
vec4 blended(row_buffer light, blend b)
{
    mat3x4 corners = mat3x4(light.at[b.sites.x], light.at[b.sites.y], light.at[b.sites.z]);
    return b.shares == vec3(0.0) ? min(min(corners[0], corners[1]), corners[2]) : corners * b.shares;
}

#endif
