/* glint_peer: Glint's side of a comparison with Mitsuba (docs/mitsuba.md). */
#ifndef GLINT_TOOLS_PEER_H
#define GLINT_TOOLS_PEER_H

#include "scene/scene.h"

/* Takes out of a finished scene whatever Mitsuba cannot render, with a note for each kind of change. */
void peer_match(glint_scene *scene, glint_report *report);

/* Writes a matched scene into the folder, as scene.json and the arrays.bin that it points into. */
glint_result peer_export(const glint_scene *scene, const glint_settings *settings, const char *folder,
                         glint_report *report);

#endif
