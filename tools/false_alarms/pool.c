#include "pool.h"

#include "base/array.h"
#include "base/report.h"
#include "reference/maths.h"

#include <stdlib.h>
#include <string.h>

enum { DEVICE, REFERENCE, SIDES };

typedef struct side {
    glint_renderer *renderer;
    ARRAY_OF(glint_image) pictures; /* the first `dealt` of them are this run's */
    size_t dealt;
    bool is_dealing; /* since the last restart */
    uint32_t samples;
} side;

static struct {
    glint_device *cpu;
    side sides[SIDES];
    bool keeps_pictures, reuses;
    ref_random random;
} pool;

static side *side_of(const glint_renderer *renderer)
{
    return &pool.sides[renderer == pool.sides[DEVICE].renderer ? DEVICE : REFERENCE];
}

glint_result pool_open(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                       bool keeps_pictures, glint_report *report)
{
    pool.keeps_pictures = keeps_pictures;
    TRY(glint_device_open(&(glint_device_desc){.selector = "cpu"}, report, &pool.cpu));
    TRY(glint_renderer_create(device, scene, settings, report, &pool.sides[DEVICE].renderer));
    return glint_renderer_create(pool.cpu, scene, settings, report, &pool.sides[REFERENCE].renderer);
}

void pool_close(void)
{
    for (side *s = pool.sides; s < pool.sides + SIDES; s++) {
        for (size_t i = 0; i < s->pictures.count; i++)
            glint_image_destroy(&s->pictures.items[i]);
        free(s->pictures.items);
        glint_renderer_destroy(s->renderer);
    }
    glint_device_close(pool.cpu, &(glint_report){0});
}

void pool_start_run(bool reuses)
{
    pool.reuses = reuses;
    for (side *s = pool.sides; s < pool.sides + SIDES; s++)
        s->dealt = 0;
}

glint_result pool_renderer_create(glint_device *device, const glint_scene *scene, const glint_settings *settings,
                                  glint_report *report, glint_renderer **out)
{
    (void)scene, (void)settings, (void)report;
    *out = pool.sides[strcmp(glint_device_describe(device).kind, "reference") ? DEVICE : REFERENCE].renderer;
    return GLINT_OK;
}

void pool_renderer_destroy(glint_renderer *renderer)
{
    (void)renderer;
}

glint_result pool_renderer_restart(glint_renderer *renderer, const glint_settings *settings, glint_report *report)
{
    side *s = side_of(renderer);
    s->is_dealing = pool.reuses && s->dealt < s->pictures.count;
    s->samples = settings->samples;
    return s->is_dealing ? GLINT_OK : glint_renderer_restart(renderer, settings, report);
}

glint_result pool_renderer_advance(glint_renderer *renderer, uint32_t max_samples, double seconds, glint_report *report)
{
    return side_of(renderer)->is_dealing ? GLINT_OK : glint_renderer_advance(renderer, max_samples, seconds, report);
}

glint_progress pool_renderer_progress(const glint_renderer *renderer)
{
    const side *s = side_of(renderer);
    return s->is_dealing ? (glint_progress){.samples = s->samples} : glint_renderer_progress(renderer);
}

glint_result pool_renderer_read(glint_renderer *renderer, glint_report *report, glint_image *out)
{
    if (!pool.keeps_pictures) return glint_renderer_read(renderer, report, out);
    side *s = side_of(renderer);
    size_t chosen = s->pictures.count;
    if (s->is_dealing) {
        chosen = s->dealt + random_bits(&pool.random) % (s->pictures.count - s->dealt);
    } else {
        if (!array_push(&s->pictures, (glint_image){0})) return report_no_memory(report);
        TRY(glint_renderer_read(renderer, report, &s->pictures.items[chosen]));
    }
    glint_image picture = s->pictures.items[chosen];
    s->pictures.items[chosen] = s->pictures.items[s->dealt];
    s->pictures.items[s->dealt++] = picture;
    TRY(glint_image_create(picture.width, picture.height, report, out));
    memcpy(out->rgb, picture.rgb, sizeof(float[3]) * picture.width * picture.height);
    return GLINT_OK;
}
