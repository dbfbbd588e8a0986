/* The parts of scene_whitted_lights. Each appends its lights. */
#ifndef GLINT_SCENE_WHITTED_H
#define GLINT_SCENE_WHITTED_H

#include "scene/scene.h"

enum { WHITTED_MAX_PATCHES = 32, WHITTED_MAX_BULBS = 32, WHITTED_MAX_SUNS = 8 };

/* A small piece of an emitter, in world space. */
typedef struct emitter_sample {
    dvec3 position, normal;
    dvec3 intensity; /* radiance times area */
    double area;
} emitter_sample;

typedef ARRAY_OF(emitter_sample) emitter_samples;

/* Makes point lights of plain glowing spheres, if they are few, and covers the other emitters with samples. */
glint_result whitted_sample_emitters(const glint_scene *scene, scene_whitted_lighting *lighting, glint_report *report,
                                     emitter_samples *out);

/* Reorders the samples. */
glint_result whitted_add_patches(emitter_samples *samples, scene_whitted_lighting *lighting, glint_report *report);

/* Also sets the ambient light. */
glint_result whitted_add_suns(const glint_image *environment, scene_whitted_lighting *lighting, glint_report *report);

#endif
