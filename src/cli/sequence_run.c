/* Frame after frame. The renderer's thread only sets each film aside; other threads finish and write it. */
#include "cli/finish.h"
#include "cli/frame.h"
#include "cli/interrupt.h"
#include "cli/sequence.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_WRITERS = 3,
    MOST_WAITING_PIXELS = 1 << 25, /* of all the writers together, unless one frame has more */
    WRITER_NICENESS = 5,
};

typedef struct writer {
    glint_snapshot *snapshot;
    cli_numbered files;
    bool is_partial, is_running;
    pthread_t thread;
    atomic_int *status; /* the run's */
} writer;

typedef struct run {
    const cli_sequence *sequence;
    const cli_job *job;
    const glint_options *options;
    glint_renderer *renderer;
    writer writers[MOST_WRITERS];
    uint32_t writer_count;
    atomic_int status; /* of a failure, which ends the run */
    cli_progress display;
    uint32_t frames_to_render, frames_rendered;
    double render_seconds;
} run;

static void note_status(atomic_int *all, int status)
{
    if (status != CLI_DONE) *all = status;
}

static void write_files(writer *self)
{
    glint_report report = cli_report();
    glint_film *film;
    int status = cli_status(glint_snapshot_develop(self->snapshot, &report, &film), &report);
    if (status == CLI_DONE)
        status = cli_pictures_write(self->is_partial ? &self->files.partial : &self->files.finished, film);
    for (int i = 0; status == CLI_DONE && !self->is_partial && i < self->files.partial.paths.count; i++)
        unlink(self->files.partial.paths.items[i]);
    note_status(self->status, status);
}

static void *write_politely(void *self)
{
    /* On Linux this is the thread's own, and its helpers inherit it: encoding must not keep the GPU waiting. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + WRITER_NICENESS);
    write_files(self);
    return NULL;
}

static void wait_for(writer *self)
{
    if (self->is_running) pthread_join(self->thread, NULL);
    self->is_running = false;
    cli_numbered_destroy(&self->files);
}

/* Denoising may need the renderer, so it cannot wait. Nor may a frame without it pass as finished. */
static void denoise(run *self, writer *next)
{
    glint_report report = cli_report();
    glint_film *film;
    int status = cli_status(glint_snapshot_develop(next->snapshot, &report, &film), &report);
    if (status == CLI_DONE) status = cli_denoise(&next->files.finished, film, self->renderer);
    next->is_partial |= status != CLI_DONE;
    note_status(&self->status, status);
}

/* Takes the files over. */
static glint_result hand_over(run *self, cli_numbered *files, bool is_partial, glint_report *report)
{
    writer *next = &self->writers[self->frames_rendered % self->writer_count];
    wait_for(next);
    glint_result result = glint_snapshot_take(next->snapshot, report);
    if (result != GLINT_OK) return result;
    next->files = *files, next->is_partial = is_partial;
    *files = (cli_numbered){0};
    if (next->files.finished.is_denoised) denoise(self, next);
    next->is_running = pthread_create(&next->thread, NULL, write_politely, next) == 0;
    if (!next->is_running) write_files(next);
    return GLINT_OK;
}

static glint_result show_frame(run *self, uint32_t number, glint_report *report, glint_settings *settings)
{
    const cli_sequence *sequence = self->sequence;
    glint_scene *scene = self->job->scene;
    glint_result result = glint_scene_pose(scene, number / sequence->fps, report);
    if (result != GLINT_OK) return result;
    *settings = self->job->settings;
    glint_scene_follow_camera(scene, self->options, &settings->camera);
    uint32_t turn = sequence->turntable_frames;
    if (turn > 0) *settings = glint_scene_turn(scene, settings, 360.0 * (number % turn) / turn);
    return glint_renderer_update(self->renderer, settings, report);
}

static glint_result render_frame(run *self, uint32_t number, cli_numbered *files, glint_report *report)
{
    glint_settings settings;
    cli_frame frame = {.display = &self->display,
                       .checkpoint.path = files->checkpoint,
                       .settings = &settings,
                       .index = self->frames_rendered,
                       .count = self->frames_to_render};
    glint_result result = show_frame(self, number, report, &settings);
    if (result == GLINT_OK) result = cli_checkpoint_start(&frame.checkpoint, self->renderer, &settings, report);
    double solve_start = glint_seconds();
    if (result == GLINT_OK) result = glint_renderer_solve(self->renderer, report);
    self->render_seconds += glint_seconds() - solve_start;
    double resumed_seconds = glint_renderer_progress(self->renderer).seconds;
    if (result == GLINT_OK) result = cli_frame_accumulate(&frame, self->renderer, report);
    if (result != GLINT_OK) return result;

    glint_progress progress = glint_renderer_progress(self->renderer);
    self->render_seconds += progress.seconds - resumed_seconds;
    double fraction = glint_renderer_fraction(self->renderer);
    if (fraction < 1)
        cli_say("interrupted at %d%% of frame %u: its picture is partial", (int)(100 * fraction), number);
    else if (progress.samples < settings.samples && settings.noise == 0)
        cli_say("frame %u: %u spp in the time allowed", number, progress.samples);
    cli_say_rejected(progress);
    note_status(&self->status, cli_checkpoint_save(&frame.checkpoint, self->renderer));
    result = hand_over(self, files, fraction < 1, report);
    self->frames_rendered += result == GLINT_OK && fraction >= 1;
    return result;
}

typedef glint_result frame_action(run *self, uint32_t number, cli_numbered *files, glint_report *report);

static glint_result for_each_due_frame(run *self, frame_action *act, glint_report *report)
{
    const cli_sequence *sequence = self->sequence;
    glint_result result = GLINT_OK;
    for (uint32_t number = sequence->first; number <= sequence->last && result == GLINT_OK; number++) {
        if (self->status != CLI_DONE || cli_is_interrupted()) break;
        cli_numbered files;
        result = cli_numbered_create(sequence->patterns, sequence->checkpoint_pattern, number, report, &files);
        if (result == GLINT_OK && !(sequence->skips_finished && cli_numbered_is_finished(&files)))
            result = act(self, number, &files, report);
        cli_numbered_destroy(&files);
    }
    return result;
}

static glint_result count_frame(run *self, uint32_t number, cli_numbered *files, glint_report *report)
{
    (void)number, (void)files, (void)report;
    self->frames_to_render++;
    return GLINT_OK;
}

static glint_result create_writers(run *self, glint_report *report)
{
    glint_rectangle window = glint_settings_window(&self->job->settings);
    glint_result result = GLINT_OK;
    do {
        writer *added = &self->writers[self->writer_count++];
        added->status = &self->status;
        result = glint_snapshot_create(self->renderer, report, &added->snapshot);
    } while (result == GLINT_OK && self->writer_count < MOST_WRITERS && self->writer_count < self->frames_to_render &&
             (self->writer_count + 1ull) * window.width * window.height <= MOST_WAITING_PIXELS);
    return result;
}

static void say_totals(const run *self, double seconds)
{
    uint32_t skipped = self->sequence->last - self->sequence->first + 1 - self->frames_to_render;
    if (skipped > 0 && !cli_is_interrupted())
        cli_say("skipped %u finished %s", skipped, skipped == 1 ? "frame" : "frames");
    if (self->render_seconds > 0)
        cli_say("%u of %u frames in %.3f s after start-up; rendering took %.3f s (%.3fx)", self->frames_rendered,
                self->frames_to_render, seconds, self->render_seconds, seconds / self->render_seconds);
}

int cli_sequence_run(const cli_sequence *sequence, const cli_job *job, const glint_options *options,
                     glint_renderer *renderer)
{
    glint_report report = cli_report();
    run self = {.sequence = sequence, .job = job, .options = options, .renderer = renderer};
    glint_result result = for_each_due_frame(&self, count_frame, &report);
    if (result == GLINT_OK) result = create_writers(&self, &report);
    self.display = cli_progress_start();
    if (result == GLINT_OK) result = for_each_due_frame(&self, render_frame, &report);
    note_status(&self.status, cli_status(result, &report));
    for (uint32_t i = 0; i < self.writer_count; i++)
        wait_for(&self.writers[i]);
    say_totals(&self, glint_seconds() - self.display.start);
    for (uint32_t i = 0; i < self.writer_count; i++)
        glint_snapshot_destroy(self.writers[i].snapshot);
    return self.status;
}
