/* Opens a scene on a thread of its own, in two steps: reading needs no device, and building has it to itself. */
#ifndef GLINT_VIEWER_LOADER_H
#define GLINT_VIEWER_LOADER_H

#include "glint/render.h"
#include "viewer/watch.h"

#include <pthread.h>
#include <stdatomic.h>

/* A scene, with what it was made from. All zeros is none. */
typedef struct document {
    char *path, *environment; /* the latter may be NULL */
    glint_options options;    /* with that environment */
    glint_scene *scene;
    glint_settings settings; /* as loaded */
    glint_vec3 lower, upper; /* of what is worth framing */
    glint_renderer *renderer;
    watch files; /* all that reading looked for, even if it failed */
} document;

void document_close(document *open);

typedef enum loader_step { LOADER_IDLE, LOADER_READING, LOADER_BUILDING } loader_step;

/* All zeros is idle. Until loader_has_finished, read only `step`, `started` and the document's path and options. */
typedef struct loader {
    loader_step step;
    double started; /* glint_seconds */
    document loaded;
    glint_result result;
    glint_report report;

    const glint_report *listener;
    glint_device *device;
    glint_settings build_settings;
    pthread_t thread;
    bool is_running;
    atomic_bool is_finished;
    pthread_mutex_t lock; /* of the document's files and of `latest_file` */
    char latest_file[256];
} loader;

/* Each step wakes the window when it ends. Notes go to `listener`, from the loader's thread. */
void loader_read(loader *job, const char *path, const glint_options *options, const glint_report *listener);
void loader_build(loader *job, glint_device *device, const glint_settings *settings);

/* Whether the step is over, with `result` and `report` saying how it went. */
bool loader_has_finished(loader *job);

/* One printable line on how far it has got. */
void loader_describe(loader *job, char *text, size_t size);

/* Waits for the step, closes whatever is left in `loaded`, and becomes idle. */
void loader_reset(loader *job);

/* What follows the last slash. */
const char *file_name(const char *path);

#endif
