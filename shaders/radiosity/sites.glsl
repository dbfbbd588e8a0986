// The places where light is stored (radiosity_layout.h).
#ifndef RADIOSITY_SITES_GLSL
#define RADIOSITY_SITES_GLSL
#include "trace/trace.glsl"

uint own_site()
{
    return radiosity.first_site + gl_GlobalInvocationID.x;
}

bool site_is_front(uint site)
{
    return site < radiosity.node_count;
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

bool is_walled_off(vec3 from, vec3 to)
{
    vec3 direction = normalize_or(to - from, vec3(0.0, 0.0, 1.0));
    return trace_shadow(from, direction, dot(to - from, direction), OBJECT_SEE_THROUGH) == SHADOW_BLOCKED;
}

#endif
