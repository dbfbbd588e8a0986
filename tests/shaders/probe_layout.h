/* What the tests ask of their kernels, and the answers. Points are in tree space. */
#ifndef GLINT_TESTS_PROBE_LAYOUT_H
#define GLINT_TESTS_PROBE_LAYOUT_H
#include "types.h"

SHARED_STRUCT(sobol_query)
{
    uint pixel, vertex, index, use;
};

SHARED_STRUCT(sobol_answer)
{
    vec2 pair;
    vec2 stream; /* its first two numbers */
};

/* For a bsdf, `given` is wo about the normal +Z, and `choice` the material. For the lights, they are the receiver's
   position and `facing`. */
SHARED_STRUCT(sampler_query)
{
    vec3 given;
    uint choice;
    vec3 direction; /* to evaluate; zero asks for a sample */
    uint unused;
    vec4 random;
};

SHARED_STRUCT(sampler_answer)
{
    vec3 direction;
    float density;
    vec3 value; /* a sample's weight */
    float distance;
};

SHARED_STRUCT(ray_query)
{
    vec3 origin;
    float near;
    vec3 direction;
    float far;
    vec3 onward; /* the direction of a ray to spawn at the hit */
    uint unused;
};

SHARED_STRUCT(ray_answer)
{
    vec3 position;
    float reach;
    vec3 front;  /* the geometric normal */
    uint object; /* NONE for a miss */
    vec3 exit;   /* where the spawned ray starts */
    uint shadow; /* ANSWER_, from the origin whatever `near` is */
};
#define ANSWER_CLEAR 0u
#define ANSWER_SHEER 1u
#define ANSWER_BLOCKED 2u

#endif
