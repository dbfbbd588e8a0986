/* `map_d` is a grey picture or one with alpha, and `bump` holds heights or normals. Only their pixels tell which. */
#include "import/obj/mtl.h"

#include "base/report.h"
#include "import/parallel.h"

#include <stdlib.h>

#define BUMP_HEIGHT 0.004 /* of white over black, as a share of the picture's side */

typedef struct map_study {
    bool is_alpha_map, is_bump_map;
    bool has_alpha;
    uint8_t *normals; /* made from heights */
    uint32_t normal_image;
} map_study;

typedef struct map_studies {
    glint_scene *scene;
    map_study *of; /* by image */
    _Atomic uint64_t decoded_bytes;
} map_studies;

static bool has_alpha(const scene_image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->rgba[4 * i + 3] != 255) return true;
    return false;
}

/* Normals average to something near (0.5, 0.5, 1). */
static bool holds_normals(const scene_image *image)
{
    size_t count = (size_t)image->width * image->height;
    uint64_t sums[3] = {0};
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < 3; c++)
            sums[c] += image->rgba[4 * i + c];
    dvec3 mean = v3_scale(v3((double)sums[0], (double)sums[1], (double)sums[2]), 1 / (255.0 * (double)count));
    return fabs(mean.x - 0.5) < 0.25 && fabs(mean.y - 0.5) < 0.25 && mean.z > 0.1 + fmax(mean.x, mean.y);
}

static double height_at(const scene_image *image, size_t x, size_t y)
{
    const uint8_t *texel = image->rgba + 4 * (y * image->width + x);
    return (texel[0] + texel[1] + texel[2]) * (BUMP_HEIGHT / (3 * 255));
}

static void make_normals(const scene_image *image, uint8_t *out)
{
    size_t width = image->width, height = image->height;
    for (size_t y = 0; y < height; y++) {
        size_t above = (y ? y : height) - 1, below = y + 1 < height ? y + 1 : 0;
        for (size_t x = 0; x < width; x++, out += 4) {
            double across = height_at(image, x + 1 < width ? x + 1 : 0, y) - height_at(image, (x ? x : width) - 1, y);
            double upwards = height_at(image, x, above) - height_at(image, x, below);
            dvec3 normal = v3_normalize(v3(-across * (double)width / 2, -upwards * (double)height / 2, 1));
            for (int c = 0; c < 3; c++)
                out[c] = (uint8_t)(128 + 127.5 * v3_at(normal, c));
            out[3] = 255;
        }
    }
}

/* A picture that is broken or past the limit is left for scene_finish to report. */
static glint_result study_image(void *context, size_t index, glint_report *report)
{
    map_studies *studies = context;
    map_study *study = &studies->of[index];
    scene_image *image = &studies->scene->images.items[index];
    if (!(study->is_alpha_map || study->is_bump_map) || studies->decoded_bytes > SCENE_MAX_TEXTURE_BYTES / 2 ||
        scene_image_decode(image, report) != GLINT_OK)
        return GLINT_OK;
    size_t bytes = 4 * (size_t)image->width * image->height;
    studies->decoded_bytes += bytes;
    study->has_alpha = study->is_alpha_map && has_alpha(image);
    if (!study->is_bump_map || holds_normals(image)) return GLINT_OK;
    if (!(study->normals = malloc(bytes))) return report_no_memory(report);
    make_normals(image, study->normals);
    return GLINT_OK;
}

static glint_result use_normals(glint_scene *scene, map_study *study, scene_texture *texture, glint_report *report)
{
    if (study->normals) {
        const scene_image *heights = &scene->images.items[texture->image];
        scene_image image = {strdup("normals of a bump map"), heights->width, heights->height, .rgba = study->normals};
        study->normals = NULL;
        study->normal_image = (uint32_t)scene->images.count;
        TRY(scene_add_image(scene, image, report));
    }
    if (study->normal_image) texture->image = study->normal_image;
    return GLINT_OK;
}

static glint_result settle(mtl_library *library, map_studies *studies, glint_report *report)
{
    glint_scene *scene = library->scene;
    for (size_t i = 0; i < library->unsettled.count; i++) {
        mtl_unsettled item = library->unsettled.items[i];
        const scene_texture *textures = scene->materials.items[item.material].textures;
        if (item.has_alpha_map) studies->of[textures[SCENE_SLOT_ALPHA].image].is_alpha_map = true;
        if (item.has_bump_map) studies->of[textures[SCENE_SLOT_NORMAL].image].is_bump_map = true;
    }
    TRY(parallel_run(scene->images.count, study_image, studies, report));
    for (size_t i = 0; i < library->unsettled.count; i++) {
        mtl_unsettled item = library->unsettled.items[i];
        scene_texture *textures = scene->materials.items[item.material].textures;
        scene_texture *alpha = &textures[SCENE_SLOT_ALPHA], *normal = &textures[SCENE_SLOT_NORMAL];
        /* A colour picture that doubles as the alpha map means its alpha, even if that is all opaque. */
        if (item.has_alpha_map &&
            (studies->of[alpha->image].has_alpha || alpha->image == textures[SCENE_SLOT_BASE_COLOR].image))
            alpha->channel = 3;
        if (item.has_bump_map) TRY(use_normals(scene, &studies->of[normal->image], normal, report));
    }
    return GLINT_OK;
}

glint_result mtl_settle_maps(mtl_library *library, glint_report *report)
{
    if (!library->unsettled.count) return GLINT_OK;
    size_t count = library->scene->images.count;
    map_studies studies = {.scene = library->scene, .of = calloc(count, sizeof *studies.of)};
    if (!studies.of) return report_no_memory(report);
    glint_result result = settle(library, &studies, report);
    for (size_t i = 0; i < count; i++)
        free(studies.of[i].normals);
    free(studies.of);
    return result;
}
