/* Files to scene. Each reader appends to the scene; its errors and notes name the file, the place and the cause. */
#ifndef GLINT_IMPORT_IMPORT_H
#define GLINT_IMPORT_IMPORT_H

#include "base/file.h"
#include "scene/scene.h"

typedef struct import_source {
    const char *path;
    file_bytes bytes;    /* the caller's; a reader may change them */
    const char *variant; /* chosen if the file has it; may be NULL */
} import_source;

/* These leave a model in its file's own axes, and errors without the file's name: import_file sees to both. */
glint_result import_gltf(glint_scene *scene, const import_source *source, glint_report *report);
glint_result import_obj(glint_scene *scene, const import_source *source, glint_report *report);
glint_result import_ply(glint_scene *scene, const import_source *source, glint_report *report);
glint_result import_stl(glint_scene *scene, const import_source *source, glint_report *report);

/* Any supported file, Glint scenes too, told by its extension and stood upright. Reads `variant` and `up` of `options`.
 */
glint_result import_file(glint_scene *scene, const char *path, const glint_options *options, glint_report *report);

/* The file that `referrer` means by `name`, allowing for backslashes, letter case and another machine's folders.
   Free it; NULL if there is none. */
char *import_find_file(const char *referrer, const char *name, glint_report *report);

/* Adds that image, once however often it is named. A missing one gets a note and gives SCENE_NONE. */
glint_result import_image_file(glint_scene *scene, const char *referrer, const char *name, glint_report *report,
                               uint32_t *image);

#endif
