#include "loading.h"

#include <stdio.h>

const char *write_boxes(const obj_box *boxes, size_t count, double glow)
{
    test_write_text("boxes.mtl", "newmtl grey\nKd .5 .5 .5\nnewmtl black\nKd .02 .02 .02\nnewmtl glow\nKe %g %g %g\n",
                    glow, glow, glow);
    const char *path = test_scratch_path("boxes.obj");
    FILE *file = fopen(path, "w");
    if (!file) test_stop("cannot write %s", path);
    fputs("mtllib boxes.mtl\n", file);
    for (const obj_box *box = boxes; box < boxes + count; box++) {
        for (int k = 0; k < 8; k++)
            fprintf(file, "v %.9g %.9g %.9g\n", (k & 1 ? box->upper : box->lower).x,
                    (k & 2 ? box->upper : box->lower).y, (k & 4 ? box->upper : box->lower).z);
        fprintf(file,
                "usemtl %s\nf -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n",
                box->material);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

const glint_scene *load(const char *path, glint_options options, glint_settings *settings)
{
    static glint_scene *scene;
    glint_scene_destroy(scene);
    test_notes[0] = '\0';
    assert_ok(glint_scene_load(path, &options, &test_report, &scene, settings));
    return scene;
}

void assert_load_fails(const char *path, glint_options options, const char *cause)
{
    glint_scene *scene;
    assert_int_equal(glint_scene_load(path, &options, &test_report, &scene, &(glint_settings){0}), GLINT_ERROR_INPUT);
    assert_null(scene);
    assert_contains(test_report.error, cause);
}
