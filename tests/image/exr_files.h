/* EXR files of the kinds that other programs write. A value tells its channel's index and its place. */
#ifndef GLINT_TESTS_EXR_FILES_H
#define GLINT_TESTS_EXR_FILES_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { EXR_WIDTH = 40, EXR_HEIGHT = 300, EXR_COMPRESSIONS = 10, EXR_FIRST_LOSSY = 5 };

typedef struct exr_kind {
    const char *channels[8]; /* none selects R, G and B */
    int compression;
    int shift;  /* of the data window, right and down */
    int shrink; /* of the data window's width and height */
    bool is_half, is_tiled, is_bottom_up, has_depth_part_first, has_aces_primaries;
} exr_kind;

/* Half floats hold it exactly. */
static inline float exr_value(int channel, int x, int y)
{
    return (float)(400 + 100 * channel + x + y) / 1024;
}

void exr_write(const char *path, const exr_kind *kind);
void exr_write_luminance_and_chroma(const char *path, float red, float green, float blue);

#ifdef __cplusplus
}
#endif
#endif
