#include "cli/sequence.h"

#include "base/report.h"
#include "cli/frame.h"
#include "cli/values.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void parse_frames(const cli_option *option, const char *text)
{
    cli_sequence *sequence = option->custom;
    sequence->has_all_frames = strcmp(text, "all") == 0;
    sequence->first = sequence->last = 0;
    if (!sequence->has_all_frames && !cli_read_range(text, CLI_LAST_FRAME, &sequence->first, &sequence->last))
        cli_refuse("error: --frames takes a rising range within 0..%d, one number or 'all', not '%s'", CLI_LAST_FRAME,
                   text);
}

cli_option cli_frames_option(cli_sequence *sequence)
{
    return (cli_option){"frames",
                        "A..B|all",
                        "animate; a run of # in -o takes the number",
                        .parse = parse_frames,
                        .custom = sequence,
                        .given = &sequence->has_frames};
}

cli_option cli_fps_option(cli_sequence *sequence)
{
    return (cli_option){"fps",           "RATE",           "frames a second; 24 by default", .real = &sequence->fps,
                        .lowest = 0.001, .highest = 100000};
}

cli_option cli_turntable_option(cli_sequence *sequence)
{
    return (cli_option){"turntable",
                        "N",
                        "render one full turn in N frames",
                        .whole = &sequence->turntable_frames,
                        .lowest = 1,
                        .highest = CLI_LAST_FRAME + 1};
}

cli_option cli_skip_option(cli_sequence *sequence)
{
    return (cli_option){"skip-existing", NULL, "leave out frames whose outputs exist",
                        .flag = &sequence->skips_finished};
}

bool cli_is_sequence(const cli_sequence *sequence)
{
    return sequence->has_frames || sequence->turntable_frames > 0;
}

static void require_number(const char *pattern)
{
    if (pattern && !strchr(pattern, '#'))
        cli_refuse("error: every frame would replace %s; mark a place for the number, as in frame-####.png", pattern);
}

void cli_sequence_apply(cli_sequence *sequence, const cli_pictures *patterns, const char *checkpoint_pattern,
                        glint_options *scene)
{
    if (!cli_is_sequence(sequence)) {
        if (sequence->fps > 0 || sequence->skips_finished)
            cli_refuse("error: --%s needs --frames or --turntable", sequence->fps > 0 ? "fps" : "skip-existing");
        return;
    }
    sequence->patterns = patterns, sequence->checkpoint_pattern = checkpoint_pattern;
    if (sequence->fps == 0) sequence->fps = GLINT_DEFAULT_FPS;
    scene->is_turntable = sequence->turntable_frames > 0;
    scene->is_animated = !scene->is_turntable;
    if (scene->is_turntable && (!sequence->has_frames || sequence->has_all_frames))
        sequence->has_all_frames = false, sequence->last = sequence->turntable_frames - 1;
    if (sequence->first == sequence->last && !sequence->has_all_frames) return;
    for (int i = 0; i < patterns->paths.count; i++)
        require_number(patterns->paths.items[i]);
    require_number(checkpoint_pattern);
}

void cli_sequence_add_input(cli_sequence *sequence, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0) return;
    cli_file_identity *inputs = realloc(sequence->inputs, (sequence->input_count + 1) * sizeof *inputs);
    sequence->has_lost_inputs |= !inputs;
    if (!inputs) return;
    sequence->inputs = inputs;
    inputs[sequence->input_count++] = (cli_file_identity){file.st_dev, file.st_ino};
}

static glint_result check_not_input(const cli_sequence *sequence, const char *output, glint_report *report)
{
    struct stat file;
    if (!output || stat(output, &file) != 0) return GLINT_OK;
    for (size_t i = 0; i < sequence->input_count; i++)
        if (sequence->inputs[i].device == file.st_dev && sequence->inputs[i].inode == file.st_ino)
            return cli_refuse_overwriting(output, report);
    return GLINT_OK;
}

static glint_result check_files(const cli_sequence *sequence, const cli_numbered *files, glint_report *report)
{
    glint_result result = check_not_input(sequence, files->checkpoint, report);
    for (int i = 0; i < files->finished.paths.count && result == GLINT_OK; i++) {
        result = check_not_input(sequence, files->finished.paths.items[i], report);
        if (result == GLINT_OK) result = check_not_input(sequence, files->partial.paths.items[i], report);
    }
    bool is_skipped = sequence->skips_finished && files->finished.paths.count > 0 && cli_numbered_is_finished(files);
    return result != GLINT_OK || is_skipped ? result : cli_outputs_check(&files->finished, files->checkpoint, report);
}

static void fit_to_animation(cli_sequence *sequence, const glint_scene *scene)
{
    double duration = glint_scene_duration(scene), last = glint_scene_last_frame(scene, sequence->fps);
    if (sequence->has_all_frames) sequence->last = (uint32_t)(last < CLI_LAST_FRAME ? last : CLI_LAST_FRAME);
    if (duration == 0 && !sequence->turntable_frames)
        cli_say("note: the scene has no animation, so every frame is the same");
    else if (duration > 0)
        cli_say("animation: %g s, which is frames 0..%.0f at %g a second%s", duration, last, sequence->fps,
                sequence->last > last + 1 ? "; later frames hold its end" : "");
}

glint_result cli_sequence_check(cli_sequence *sequence, const glint_scene *scene, glint_report *report)
{
    if (scene) fit_to_animation(sequence, scene);
    glint_result result = sequence->has_lost_inputs ? report_no_memory(report) : GLINT_OK;
    for (uint32_t frame = sequence->first; frame <= (scene ? sequence->last : sequence->first) && result == GLINT_OK;
         frame++) {
        cli_numbered files;
        result = cli_numbered_create(sequence->patterns, sequence->checkpoint_pattern, frame, report, &files);
        if (result == GLINT_OK) result = check_files(sequence, &files, report);
        cli_numbered_destroy(&files);
    }
    return result;
}

void cli_sequence_destroy(cli_sequence *sequence)
{
    free(sequence->inputs);
}
