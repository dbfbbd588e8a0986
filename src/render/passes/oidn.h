/* Open Image Denoise 2, loaded at run time so that Glint builds and runs without it. */
#ifndef GLINT_RENDER_PASSES_OIDN_H
#define GLINT_RENDER_PASSES_OIDN_H

#include "base/report.h"
#include "glint/image.h"

/* `path` is as in glint_denoise_desc. Where that allows for no library, and there is none, `*out` is NULL. */
glint_result oidn_open(const char *path, glint_report *report, void **out);
void oidn_close(void *library);

/* Denoises in place, on the CPU. The guides are three floats a pixel; both may be NULL. */
glint_result oidn_denoise(void *library, glint_image *image, float *albedo, float *normal, glint_report *report);

#endif
