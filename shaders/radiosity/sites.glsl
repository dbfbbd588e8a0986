// The places where light is stored (radiosity_layout.h).
#ifndef RADIOSITY_SITES_GLSL
#define RADIOSITY_SITES_GLSL
#include "trace/trace.glsl"

// The sites around a point, some of which may be NONE, and their shares in its light.
struct blend {
    uvec4 sites;
    vec4 shares;
};

uint own_site()
{
    return radiosity.first_site + gl_GlobalInvocationID.x;
}

bool site_is_front(uint site)
{
    return site < radiosity.node_count;
}

uint first_site_of(radiosity_grid grid, bool is_front)
{
    return grid.first + (is_front ? 0 : radiosity.node_count);
}

radiosity_node site_node(uint site)
{
    return radiosity.nodes.at[site_is_front(site) ? site : site - radiosity.node_count];
}

bool site_exists(uint site)
{
    return site < 2 * radiosity.node_count && site_node(site).normal != NO_DIRECTION;
}

vec3 site_direction(uint site, uint packed)
{
    return (site_is_front(site) ? 1.0 : -1.0) * direction_unpack(packed);
}

// Where its rays start.
vec3 site_origin(uint site, radiosity_grid grid)
{
    radiosity_node node = site_node(site);
    return node.position + (node.inset + grid.lift * site_direction(site, node.normal));
}

// Within its grid.
uint node_number(ivec2 place, int divisions)
{
    return place.y * (2 * divisions + 3 - place.y) / 2 + place.x;
}

// The normal is +Z. Unlike frame_around, it has no seam where the walls of a level room point.
mat3 axes_around(vec3 normal)
{
    vec3 tangent = normalize_or(cross(normal, vec3(0.53, 0.67, 0.52)), frame_around(normal)[0]);
    return mat3(tangent, cross(normal, tangent), normal);
}

// By anything opaque but `own_object`, which may be NONE: a curved one would hide its own points from each other.
bool is_parted(vec3 from, vec3 to, uint own_object)
{
    walk_own_object = own_object;
    vec3 direction = normalize_or(to - from, vec3(0.0, 0.0, 1.0));
    return trace_shadow(from, direction, dot(to - from, direction), OBJECT_SEE_THROUGH | PASS_OWN_OBJECT) ==
           SHADOW_BLOCKED;
}

#endif
