/* Choosing where `path` looks for light. Densities are in solid angle. */
#ifndef GLINT_REFERENCE_LIGHTS_H
#define GLINT_REFERENCE_LIGHTS_H

#include "reference/surface.h"

typedef ARRAY_OF(double) ref_running_sums;

typedef struct ref_emitter {
    uint32_t instance, primitive; /* as in a hit */
} ref_emitter;

typedef struct ref_lights {
    const glint_scene *scene;
    ARRAY_OF(ref_emitter) emitters;
    ref_running_sums emitter_power;
    uint32_t columns, rows; /* the environment is cut into this many cells; none if it is black or of one colour */
    ref_running_sums cell_power;
} ref_lights;

/* False when memory runs out. */
bool ref_lights_build(ref_lights *lights, const glint_scene *scene);
void ref_lights_destroy(ref_lights *lights);

/* A random point on an emitter, to light `from`. False if there is none. */
bool ref_emitter_sample(const ref_lights *lights, dvec3 from, ref_random *random, ref_hit *point);
double ref_emitter_density(const ref_lights *lights, dvec3 from, const ref_hit *point, const ref_surface *surface);

/* Directions are in the environment's own axes. False if it is not worth sampling. */
bool ref_environment_sample(const ref_lights *lights, ref_random *random, dvec3 *direction);
double ref_environment_density(const ref_lights *lights, dvec3 direction);

typedef struct ref_arrival {
    dvec3 wi, irradiance; /* on a surface that faces the light */
    double distance;      /* of the shadow ray */
} ref_arrival;

/* What a light gives as a point, and from a random direction among those that it fills. */
ref_arrival ref_light_as_point(const scene_light *light, dvec3 from);
ref_arrival ref_light_sample(const scene_light *light, dvec3 from, ref_random *random);

#endif
