/* render --frames and --turntable: which frames there are, and the checks before the work. */
#ifndef GLINT_CLI_SEQUENCE_H
#define GLINT_CLI_SEQUENCE_H

#include "cli/numbered.h"

#include <sys/types.h>

enum { CLI_LAST_FRAME = 999999 };

typedef struct cli_file_identity {
    dev_t device;
    ino_t inode;
} cli_file_identity;

/* Start one as all zeros. */
typedef struct cli_sequence {
    bool has_frames, has_all_frames, skips_finished;
    uint32_t first, last, turntable_frames;
    double fps;

    const cli_pictures *patterns;
    const char *checkpoint_pattern; /* may be NULL */

    /* The files that the scene has read. */
    cli_file_identity *inputs;
    size_t input_count;
    bool has_lost_inputs; /* for want of memory */
} cli_sequence;

cli_option cli_frames_option(cli_sequence *sequence);
cli_option cli_fps_option(cli_sequence *sequence);
cli_option cli_turntable_option(cli_sequence *sequence);
cli_option cli_skip_option(cli_sequence *sequence);

bool cli_is_sequence(const cli_sequence *sequence);

/* Exits on bad usage; otherwise passes the wishes on to `scene`. */
void cli_sequence_apply(cli_sequence *sequence, const cli_pictures *patterns, const char *checkpoint_pattern,
                        glint_options *scene);

void cli_sequence_add_input(cli_sequence *sequence, const char *path);

/* Finds what would stop a frame's files from being written. Without a scene, it checks only the first frame's. */
glint_result cli_sequence_check(cli_sequence *sequence, const glint_scene *scene, glint_report *report);

/* sequence_run.c: renders and writes the frames with a renderer of the job's scene, and gives the exit status. */
int cli_sequence_run(const cli_sequence *sequence, const cli_job *job, const glint_options *options,
                     glint_renderer *renderer);

void cli_sequence_destroy(cli_sequence *sequence);

#endif
