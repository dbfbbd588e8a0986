/* Decoding a scene's images, all at once. */
#include "base/report.h"
#include "image/decode.h"
#include "scene/finish.h"

#include <stdlib.h>

typedef struct image_job {
    bool is_used;
    glint_result result;
    glint_report report;
    uint32_t new_index; /* or SCENE_NONE */
} image_job;

glint_result scene_image_decode(scene_image *image, glint_report *report)
{
    if (image->rgba) return GLINT_OK;
    if (!image->encoded) return report_bad_input(report, "it is empty");
    image_bytes pixels;
    TRY(image_decode_bytes(image->encoded, image->encoded_size, report, &pixels));
    free(image->encoded);
    *image = (scene_image){.name = image->name, .width = pixels.width, .height = pixels.height, .rgba = pixels.rgba};
    return GLINT_OK;
}

static glint_result decode_used(glint_scene *scene, image_job *jobs, glint_report *report)
{
    _Atomic uint64_t bytes = 0;
#pragma omp parallel for schedule(dynamic) if (scene->images.count > 1)
    for (size_t i = 0; i < scene->images.count; i++) {
        if (!jobs[i].is_used || bytes > SCENE_MAX_TEXTURE_BYTES) continue;
        scene_image *image = &scene->images.items[i];
        jobs[i].result = scene_image_decode(image, &jobs[i].report);
        bytes += 4 * (uint64_t)image->width * image->height;
    }
    if (bytes > SCENE_MAX_TEXTURE_BYTES)
        return report_bad_input(report, "the textures decode to more than the limit of %llu GiB",
                                SCENE_MAX_TEXTURE_BYTES >> 30);
    for (size_t i = 0; i < scene->images.count; i++)
        if (jobs[i].result == GLINT_ERROR_MEMORY) return report_no_memory(report);
    return GLINT_OK;
}

static void drop_unused_and_broken(glint_scene *scene, image_job *jobs, glint_report *report)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < scene->images.count; i++) {
        scene_image *image = &scene->images.items[i];
        if (jobs[i].result != GLINT_OK)
            report_note(report, "image \"%s\" is left out: %s", image->name ? image->name : "", jobs[i].report.error);
        jobs[i].new_index = jobs[i].is_used && jobs[i].result == GLINT_OK ? kept++ : SCENE_NONE;
        if (jobs[i].new_index == SCENE_NONE)
            scene_image_destroy(image);
        else
            scene->images.items[jobs[i].new_index] = *image;
    }
    scene->images.count = kept;
}

static uint32_t *image_of_slot(glint_scene *scene, size_t slot_among_all)
{
    return &scene->materials.items[slot_among_all / SCENE_SLOT_COUNT].textures[slot_among_all % SCENE_SLOT_COUNT].image;
}

glint_result scene_decode_images(glint_scene *scene, glint_report *report)
{
    image_job *jobs = calloc(scene->images.count + 1, sizeof *jobs);
    if (!jobs) return report_no_memory(report);
    size_t slots = scene->materials.count * SCENE_SLOT_COUNT;
    for (size_t i = 0; i < slots; i++)
        if (*image_of_slot(scene, i) != SCENE_NONE) jobs[*image_of_slot(scene, i)].is_used = true;
    glint_result result = decode_used(scene, jobs, report);
    if (result == GLINT_OK) {
        drop_unused_and_broken(scene, jobs, report);
        for (size_t i = 0; i < slots; i++) {
            uint32_t *image = image_of_slot(scene, i);
            if (*image != SCENE_NONE) *image = jobs[*image].new_index;
        }
    }
    free(jobs);
    return result;
}
