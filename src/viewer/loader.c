#include "viewer/loader.h"

#include "viewer/window.h"

#include <stdlib.h>
#include <string.h>

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void document_close(document *open)
{
    glint_renderer_destroy(open->renderer);
    glint_scene_destroy(open->scene);
    watch_clear(&open->files);
    free(open->path);
    free(open->environment);
    *open = (document){0};
}

static void pass_note(void *user, const char *text)
{
    const glint_report *listener = ((loader *)user)->listener;
    if (listener->note) listener->note(listener->user, text);
}

static void record_file(void *user, const char *path)
{
    loader *job = user;
    pthread_mutex_lock(&job->lock);
    if (!watch_add(&job->loaded.files, path)) pass_note(job, "out of memory: saving a file may not reload the scene");
    snprintf(job->latest_file, sizeof job->latest_file, "%s", file_name(path));
    pthread_mutex_unlock(&job->lock);
}

static glint_result read_scene(document *loaded, glint_report *report)
{
    TRY(glint_scene_load(loaded->path, &loaded->options, report, &loaded->scene, &loaded->settings));
    return glint_scene_subject(loaded->scene, report, &loaded->lower, &loaded->upper);
}

static void *run_step(void *user)
{
    loader *job = user;
    document *loaded = &job->loaded;
    if (job->step == LOADER_READING)
        job->result = read_scene(loaded, &job->report);
    else
        job->result =
            glint_renderer_create(job->device, loaded->scene, &job->build_settings, &job->report, &loaded->renderer);
    job->is_finished = true;
    window_system_wake();
    return NULL;
}

static void start_step(loader *job, loader_step step, bool has_memory)
{
    job->step = step;
    job->is_finished = false;
    job->is_running = has_memory && pthread_create(&job->thread, NULL, run_step, job) == 0;
    if (!job->is_running) job->result = viewer_no_memory(&job->report);
}

void loader_read(loader *job, const char *path, const glint_options *options, const glint_report *listener)
{
    *job = (loader){
        .started = glint_seconds(),
        .loaded = {strdup(path), options->environment ? strdup(options->environment) : NULL, .options = *options},
        .report = {.note = pass_note, .opening = record_file, .user = job},
        .listener = listener,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    job->loaded.options.environment = job->loaded.environment;
    start_step(job, LOADER_READING, job->loaded.path && (job->loaded.environment || !options->environment));
}

void loader_build(loader *job, glint_device *device, const glint_settings *settings)
{
    job->device = device;
    job->build_settings = *settings;
    start_step(job, LOADER_BUILDING, true);
}

static void join(loader *job)
{
    if (job->is_running) pthread_join(job->thread, NULL);
    job->is_running = false;
}

bool loader_has_finished(loader *job)
{
    if (job->is_finished) join(job);
    return !job->is_running;
}

void loader_describe(loader *job, char *text, size_t size)
{
    pthread_mutex_lock(&job->lock);
    if (job->step == LOADER_READING && job->is_running)
        snprintf(text, size, "Loading, step 1 of 2: reading %s (file %zu, %.0f s)", job->latest_file,
                 job->loaded.files.count, glint_seconds() - job->started);
    else
        snprintf(text, size, "Loading, step 2 of 2: building the tree and the shaders");
    pthread_mutex_unlock(&job->lock);
    glint_make_printable(text);
}

void loader_reset(loader *job)
{
    join(job);
    document_close(&job->loaded);
    job->step = LOADER_IDLE;
}
