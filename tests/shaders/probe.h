/* A test kernel on the default Vulkan device, with a packed scene bound: queries in, answers out. */
#ifndef GLINT_TESTS_PROBE_H
#define GLINT_TESTS_PROBE_H

#include "probe_layout.h"
#include "reference/maths.h"
#include "render/tracer.h"
#include "support/render.h"

typedef enum probe_kernel { PROBE_SOBOL, PROBE_BSDF, PROBE_LIGHTS, PROBE_RAYS } probe_kernel;

typedef struct probe {
    probe_kernel kernel;
    glint_scene *scene;
    tracer tracer; /* its frame's settings start as zeros, and may be changed between runs */
    VkPipeline pipeline;
    gpu_buffer queries, answers;
} probe;

/* Takes over the scene, which is finished. */
probe probe_open(probe_kernel which, glint_scene *scene, bvh_desc tree);
void probe_close(probe *p);

/* Gives the kernel's answers. Free them. */
void *probe_run(probe *p, const void *queries, size_t count);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

static inline dvec3 unpacked(vec3 v)
{
    return v3(v.x, v.y, v.z);
}

static inline dvec3 random_direction(ref_random *random)
{
    return random_on_cap(random, 2);
}

/* Even in its logarithm. */
static inline double random_size(ref_random *random, double least, double most)
{
    return least * pow(most / least, random_unit(random));
}

#endif
