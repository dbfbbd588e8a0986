/* Devices, and progressive rendering on them. */
#ifndef GLINT_RENDER_H
#define GLINT_RENDER_H

#include "glint/film.h"
#include "glint/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glint_device glint_device;
typedef struct glint_renderer glint_renderer;

typedef enum glint_traversal {
    GLINT_TRAVERSAL_AUTO,
    GLINT_TRAVERSAL_SOFTWARE,
    GLINT_TRAVERSAL_HARDWARE,
} glint_traversal;

typedef struct glint_device_info {
    char name[256], driver[512];
    const char *kind;     /* "discrete", "integrated", "virtual", "software", "other" or "reference" */
    const char *unusable; /* what it lacks; NULL if Glint runs on it */
    uint64_t memory;      /* bytes */
    bool is_default;
} glint_device_info;

/* Lists at most `capacity` Vulkan devices, in the order of their indices. */
glint_result glint_device_list(glint_device_info *devices, uint32_t capacity, glint_report *report, uint32_t *count);

typedef struct glint_device_desc {
    const char *selector; /* an index, part of a name, or "cpu" for the reference renderer; NULL takes the best GPU */
    glint_traversal traversal;
    bool debug; /* run under the Khronos validation layer, with its synchronisation checks */
    /* For a window: the instance extensions that its surface needs. The device then has VK_KHR_swapchain. */
    const char *const *surface_extensions;
    uint32_t surface_extension_count;
} glint_device_desc;

/* A device and its renderers belong to one thread at a time. */
glint_result glint_device_open(const glint_device_desc *desc, glint_report *report, glint_device **out);
glint_device_info glint_device_describe(const glint_device *device);

/* Fails, with the first message, if the validation layer has objected to anything. `device` may be NULL. */
glint_result glint_device_close(glint_device *device, glint_report *report);

/* The device and the scene must outlive the renderer. */
glint_result glint_renderer_create(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                                   glint_report *report, glint_renderer **out);
void glint_renderer_destroy(glint_renderer *renderer);

/* Drops the samples so far and goes on with other settings. Cheap unless the size or the integrator changes. */
glint_result glint_renderer_restart(glint_renderer *renderer, const glint_settings *settings, glint_report *report);

/* Adds samples to every pixel: at least one, at most `max_samples`, and about as many as fit in `seconds`. With a
   noise target it skips the pixels that have reached it, and adds nothing once all have. */
glint_result glint_renderer_advance(glint_renderer *renderer, uint32_t max_samples, double seconds,
                                    glint_report *report);

typedef struct glint_progress {
    uint32_t samples;  /* a pixel, since the last restart */
    uint64_t rays;     /* of all kinds */
    uint64_t rejected; /* samples that were not finite, and count as black */
    double seconds;    /* spent rendering */
} glint_progress;

glint_progress glint_renderer_progress(const glint_renderer *renderer);

/* From 0 to 1: how near the renderer is to the settings' samples, seconds or noise, whichever is nearest. */
double glint_renderer_fraction(const glint_renderer *renderer);

/* Renders until that is 1. `go_on` may be NULL; it is called a few times a second, between samples, and may read or
   save the renderer. If it gives false the result is GLINT_CANCELLED, and the samples so far are kept. */
glint_result glint_renderer_run(glint_renderer *renderer, bool (*go_on)(void *user, glint_renderer *renderer),
                                void *user, glint_report *report);

/* The mean of the samples so far, as a new image of the settings' window. */
glint_result glint_renderer_read(glint_renderer *renderer, glint_report *report, glint_image *out);

/* The same as a new film, with the settings and the samples taken in its attributes. */
glint_result glint_renderer_read_film(glint_renderer *renderer, glint_report *report, glint_film *out);

/* Writes a checkpoint, whole or not at all. */
glint_result glint_renderer_save(glint_renderer *renderer, const char *path, glint_report *report);

/* Replaces the samples so far with a checkpoint's, so that rendering goes on as if it had never stopped. One of another
   scene or other settings is refused, and changes nothing; only the look and the limits on samples and time may differ.
 */
glint_result glint_renderer_resume(glint_renderer *renderer, const char *path, glint_report *report);

typedef struct glint_pick {
    bool hit;
    glint_vec3 position;           /* world space */
    const char *object, *material; /* printable, perhaps empty; they live as long as the scene */
} glint_pick;

/* What the centre of a pixel shows first. Needs a Vulkan device. */
glint_result glint_renderer_pick(glint_renderer *renderer, uint32_t x, uint32_t y, glint_report *report,
                                 glint_pick *out);

#ifdef __cplusplus
}
#endif
#endif
