/* Comparing a device's pictures with the CPU reference's. docs/validation.md gives the method. */
#ifndef GLINT_VALIDATE_H
#define GLINT_VALIDATE_H

#include "glint/render.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GLINT_VALIDATION_MAX_PIXELS = 1 << 22,
    GLINT_VALIDATION_MAX_SAMPLES = 1 << 16, /* a pixel, unless the desc sets another limit */
    GLINT_VALIDATION_LISTED_REGIONS = 32,
};
#define GLINT_VALIDATION_BIAS 0.01
#define GLINT_VALIDATION_FALSE_ALARM_RATE 0.001

/* From best to worst. */
typedef enum glint_verdict { GLINT_VERDICT_PASS, GLINT_VERDICT_INCONCLUSIVE, GLINT_VERDICT_FAIL } glint_verdict;

typedef struct glint_validation_desc {
    const char *name;        /* of the scene, for reports; may be NULL */
    double bias;             /* to sample until this share of the mean would show; 0 selects GLINT_VALIDATION_BIAS */
    double false_alarm_rate; /* 0 selects GLINT_VALIDATION_FALSE_ALARM_RATE */
    uint32_t max_samples;    /* a pixel, on each side */
    double seconds;          /* at most, for `path`; 0 for no limit */
    void (*progress)(void *user, double fraction, uint32_t samples); /* may be NULL */
    void *user;
} glint_validation_desc;

/* A part of the picture where the two sides disagree. */
typedef struct glint_region {
    uint32_t x, y, width, height; /* pixels from the top left corner */
    glint_vec3 device_mean, reference_mean;
    double excess; /* the difference over the largest that would have passed */
} glint_region;

typedef struct glint_validation {
    char name[1024], device[256]; /* printable */
    glint_settings settings;      /* `samples` and `seconds` are those spent */
    glint_verdict verdict;
    double bias;            /* of the device's mean, as a share of the reference's */
    double detectable_bias; /* the smallest that would have shown; infinite if none would */
    uint64_t rejected;      /* the device's samples that were not finite */
    glint_image device_image, reference_image;

    uint32_t silhouette_pixels,
        silhouette_allowance; /* `whitted`: differing pixels that are excused, and how many may be */
    uint32_t failing_regions;
    glint_region worst_regions[GLINT_VALIDATION_LISTED_REGIONS]; /* of the failing ones, worst first */
    uint8_t *failing_sides; /* for each pixel, the side of the smallest failing tile that holds it, or 0 */
} glint_validation;

/* Renders on both sides with these settings, less their limits and share. Destroy `out` whatever the result. */
glint_result glint_validate(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                            const glint_validation_desc *desc, glint_report *report, glint_validation *out);
void glint_validation_destroy(glint_validation *validation);

/* The worst of their verdicts. */
glint_verdict glint_validation_verdict(const glint_validation *validations, uint32_t count);
const char *glint_verdict_name(glint_verdict verdict);

/* The bundled suite: small scenes that between them use every material and light. */
uint32_t glint_suite_count(void);
const char *glint_suite_name(uint32_t index);

/* As glint_scene_load. The scene's files pass through a temporary folder. */
glint_result glint_suite_load(uint32_t index, const glint_options *options, glint_report *report, glint_scene **out,
                              glint_settings *settings);

typedef enum glint_validation_format {
    GLINT_VALIDATION_TEXT,
    GLINT_VALIDATION_JSON,
    GLINT_VALIDATION_JUNIT,
    GLINT_VALIDATION_HTML,
} glint_validation_format;

/* A report on one validation or more. Free the text. */
glint_result glint_validation_print(const glint_validation *validations, uint32_t count, glint_validation_format format,
                                    glint_report *report, char **text);

/* Writes the format that the extension names (.json, .xml or .html), whole or not at all. */
glint_result glint_validation_write(const glint_validation *validations, uint32_t count, const char *path,
                                    glint_report *report);

/* Finds an unknown extension or an unwritable place before the work starts. Changes no file. */
glint_result glint_validation_check_output(const char *path, glint_report *report);

#ifdef __cplusplus
}
#endif
#endif
