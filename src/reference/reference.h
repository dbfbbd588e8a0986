/* The CPU reference renderer: docs/shading.md in plain double precision, sharing only the scene with the shaders. */
#ifndef GLINT_REFERENCE_REFERENCE_H
#define GLINT_REFERENCE_REFERENCE_H

#include "scene/scene.h"

typedef struct reference reference;

/* The scene must outlive it. */
glint_result reference_create(const glint_scene *scene, glint_report *report, reference **out);
void reference_destroy(reference *renderer);

/* Reads the scene's lights and environment again, after they have changed. */
glint_result reference_relight(reference *renderer, glint_report *report);

/* Takes in what has changed in the scene since its counters were `seen`. */
glint_result reference_update(reference *renderer, scene_changes seen, glint_report *report);

typedef struct reference_film {
    double *sums; /* rgb for each pixel of the settings' window, top row first; the caller's */
    uint64_t rays, rejected;
} reference_film;

/* Adds samples [first, first + count) of every pixel, in order, with the same bits on any number of threads. */
void reference_render(const reference *renderer, const glint_settings *settings, uint32_t first, uint32_t count,
                      reference_film *film);

#endif
