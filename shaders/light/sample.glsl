// What every kind of light gives when it is sampled.
#ifndef LIGHT_SAMPLE_GLSL
#define LIGHT_SAMPLE_GLSL
#include "sample/warp.glsl"

struct light_sample {
    vec3 direction;
    float distance; // FAR for the sky, and 0 where nothing can cast a shadow
    vec3 weight;    // radiance over density; black for no sample
    float density;  // by solid angle; 0 if only shadow rays find this light
    vec3 clearance; // moves the shadow ray's end off the light's own surface
    uint boundary;  // if it bounds a medium: that medium << 1 | seen from the front. Otherwise NONE
};

const light_sample NO_LIGHT = light_sample(vec3(0.0, 0.0, 1.0), 0.0, vec3(0.0), 0.0, vec3(0.0), NONE);

// Points a shadow ray that starts at `origin` at what was sampled from `position`, close by.
void aim_at_light(light_sample light, vec3 position, vec3 origin, out vec3 direction, out float far)
{
    direction = light.direction, far = light.distance;
    if (light.distance == 0.0 || light.distance >= FAR) return;
    vec3 span = (position - origin) + light.distance * light.direction + light.clearance;
    direction = normalize_or(span, direction);
    far = dot(span, direction);
}

// A direction in the cone that a sphere fills, seen from outside, and the distance to the sphere along it.
light_sample sample_sphere_cone(vec3 to_center, float radius, vec2 u)
{
    float distance = length(to_center), height = cone_height(min(1.0, square(radius / distance)));
    vec3 local = sample_cone(u, height);
    float half_chord = sqrt(max(0.0, square(radius) - square(distance) * dot(local.xy, local.xy)));
    return light_sample(frame_around(to_center / distance) * local, max(0.0, distance * local.z - half_chord),
                        vec3(0.0), 1.0 / (2.0 * PI * max(height, 1e-20)), vec3(0.0), NONE);
}

#endif
