/* Picking one of a scene's named things. */
#ifndef GLINT_SETUP_CHOICE_H
#define GLINT_SETUP_CHOICE_H

#include "glint/scene.h"

/* Gives NULL past the last one. */
typedef const char *name_getter(const glint_scene *scene, uint32_t index);

/* The index of the first with this name, or UINT32_MAX. */
uint32_t choice_find(const glint_scene *scene, name_getter *name_at, const char *wanted);

/* Sets an error that lists the names that there are. */
void choice_explain(const glint_scene *scene, name_getter *name_at, const char *kind, const char *wanted,
                    glint_report *report);

#endif
