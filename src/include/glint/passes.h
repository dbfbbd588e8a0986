/* Finishing a frame: the layers that the settings add to a film, how near it is to its noise target, and denoising. */
#ifndef GLINT_PASSES_H
#define GLINT_PASSES_H

#include "glint/render.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For glint_film_layer. All hold floats; docs/passes.md defines them. With `has_passes` or `is_transparent`, the
   picture itself is premultiplied RGBA. */
#define GLINT_LAYER_DIFFUSE "diffuse" /* RGB, like the next four; the first four sum to the picture */
#define GLINT_LAYER_SPECULAR "specular"
#define GLINT_LAYER_TRANSMISSION "transmission"
#define GLINT_LAYER_EMISSION "emission"
#define GLINT_LAYER_ALBEDO "albedo"
#define GLINT_LAYER_NORMAL "normal"    /* XYZ */
#define GLINT_LAYER_DEPTH "depth"      /* Z */
#define GLINT_LAYER_OBJECT "object_id" /* X */
#define GLINT_LAYER_SAMPLES "samples"  /* X; only with passes and a noise target */
#define GLINT_LAYER_NOISY "noisy"      /* the picture before denoising; only with passes */

typedef struct glint_noise {
    double mean_samples; /* a pixel; glint_progress has the most that any took */
    double level;        /* as last estimated for the noisiest tile; 0 before the first estimate */
    double unfinished;   /* the share of the tiles that have not stopped */
} glint_noise;

/* Without a noise target, only the samples are known. */
glint_noise glint_renderer_noise(const glint_renderer *renderer);

typedef struct glint_denoise_desc {
    /* The path of Open Image Denoise 2's shared library, or "none". NULL takes it from the system, if it is there. */
    const char *library;
} glint_denoise_desc;

/* Finds what would stop denoising, before the work starts. `device` is that of the renderer, or NULL if there is none.
 */
glint_result glint_denoise_check(const glint_denoise_desc *desc, const glint_device *device, glint_report *report);

/* Denoises the film's picture with Open Image Denoise, or else with glint_renderer_denoise, which needs the renderer
   that the film has just been read from; otherwise that may be NULL. The attribute "denoiser" says which. A failure
   leaves the picture as it was. */
glint_result glint_film_denoise(glint_film *film, glint_renderer *renderer, const glint_denoise_desc *desc,
                                glint_report *report);

#ifdef __cplusplus
}
#endif
#endif
