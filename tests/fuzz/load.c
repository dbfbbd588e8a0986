/* The libFuzzer target: saves each input as $GLINT_FUZZ_FILE, and loads $GLINT_FUZZ_SCENE, which is or names it. */
#include "glint/animation.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void drop_note(void *user, const char *text)
{
    (void)user, (void)text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = getenv("GLINT_FUZZ_FILE"), *scene_path = getenv("GLINT_FUZZ_SCENE");
    if (!path || !scene_path) abort();
    remove(path); /* overwriting makes some file systems wait for the disk */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) abort();

    glint_report report = {.note = drop_note};
    glint_scene *scene;
    glint_result result = glint_scene_load(scene_path, &(glint_options){.is_animated = true}, &report, &scene, NULL);
    if (result == GLINT_OK) result = glint_scene_pose(scene, 0.6 * glint_scene_duration(scene), &report);
    if (result != GLINT_OK && (result != GLINT_ERROR_INPUT || !report.error[0])) abort();
    glint_scene_destroy(scene);
    return 0;
}
