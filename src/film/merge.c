/* Joining the shares of a render. One part is in memory at a time. */
#include "film/film.h"

#include "base/report.h"
#include "film/record.h"
#include "image/codecs.h"

#include <stdlib.h>

typedef struct share {
    sample_range range;
    const char *path;
} share;

typedef struct merger {
    glint_film *film;
    double *sums[GLINT_MAX_LAYERS]; /* of each layer of floats, over the samples */
    glint_progress progress;
    ARRAY_OF(share) shares;
    sample_ranges ranges; /* of one part, and at the end of all */
} merger;

/* The first part gives the attributes, and the layers of whole numbers, which have no mean. */
static glint_result start_from(merger *self, const glint_film *part, glint_report *report)
{
    glint_film *film = self->film;
    film->width = part->width, film->height = part->height, film->window = part->window;
    for (const glint_attribute *each = part->attributes; each < part->attributes + part->attribute_count; each++)
        if (!film_is_checkpoint_data(each->name)) TRY(glint_film_set_attribute(film, each->name, each->text, report));
    for (uint32_t i = 0, kept = 0; i < part->layer_count; i++) {
        const glint_layer *each = &part->layers[i];
        if (film_is_checkpoint_data(each->name)) continue;
        double **sums = &self->sums[kept++];
        glint_layer *layer;
        TRY(glint_film_add_layer(film, each->name, each->channels, each->type, report, &layer));
        size_t count = film_value_count(film, layer);
        if (layer->type == GLINT_VALUES_UINT32)
            memcpy(layer->values, each->values, count * sizeof(uint32_t));
        else if (!(*sums = calloc(count, sizeof(double))))
            return report_no_memory(report);
    }
    return GLINT_OK;
}

static glint_result check_has_layers_of(const glint_film *film, const glint_film *other, glint_report *report)
{
    for (const glint_layer *each = other->layers; each < other->layers + other->layer_count; each++) {
        const glint_layer *layer = glint_film_layer(film, each->name);
        bool is_alike = layer && layer->type == each->type && strcmp(layer->channels, each->channels) == 0;
        if (!is_alike && !film_is_checkpoint_data(each->name))
            return report_bad_input(report, "only one of them has the layer '%s' with the channels %s", each->name,
                                    each->channels);
    }
    return GLINT_OK;
}

static glint_result check_belongs(const merger *self, const glint_film *part, glint_report *report)
{
    TRY(record_check_same_render(part, self->film, report));
    TRY(check_has_layers_of(part, self->film, report));
    return check_has_layers_of(self->film, part, report);
}

static void add_layers(merger *self, const glint_film *part, double weight)
{
    for (uint32_t i = 0; i < self->film->layer_count; i++) {
        const glint_layer *layer = glint_film_layer(part, self->film->layers[i].name);
        const float *values = layer->values;
        double *sums = self->sums[i];
        size_t count = sums ? film_value_count(part, layer) : 0;
#pragma omp parallel for if (count >= IMAGE_PARALLEL_PIXELS)
        for (size_t j = 0; j < count; j++)
            sums[j] += weight * values[j];
    }
}

static glint_result add_part(merger *self, const glint_film *part, const char *const *paths, uint32_t index,
                             glint_report *report)
{
    glint_progress progress;
    self->ranges.count = 0;
    TRY(record_read_progress(part, report, &progress, &self->ranges));
    if (glint_film_attribute(part, "denoiser"))
        return report_bad_input(report, "it is denoised; merge the noisy parts, and denoise the result");
    if (index == 0) TRY(start_from(self, part, report));
    if (check_belongs(self, part, report) != GLINT_OK) {
        report_add_place(report, "does not belong with %s", paths[0]);
        return GLINT_ERROR_INPUT;
    }
    for (size_t i = 0; i < self->ranges.count; i++)
        if (!array_push(&self->shares, (share){self->ranges.items[i], paths[index]})) return report_no_memory(report);
    add_layers(self, part, progress.samples);
    self->progress.samples += progress.samples;
    self->progress.rejected += progress.rejected;

    const char *device = glint_film_attribute(part, "device"), *first = glint_film_attribute(self->film, "device");
    if (device && first && strcmp(device, first) != 0)
        return glint_film_set_attribute(self->film, "device", "several", report);
    return GLINT_OK;
}

static glint_result add_file(merger *self, const char *const *paths, uint32_t index, glint_report *report)
{
    glint_film part;
    TRY(glint_film_read(paths[index], report, &part));
    glint_result result = add_part(self, &part, paths, index, report);
    if (result != GLINT_OK) report_add_place(report, "%s", paths[index]);
    glint_film_destroy(&part);
    return result;
}

static int compare_shares(const void *a, const void *b)
{
    uint32_t first = ((const share *)a)->range.first, other = ((const share *)b)->range.first;
    return (first > other) - (first < other);
}

/* Puts the shares in order in `ranges`, with neighbours joined. */
static glint_result join_ranges(merger *self, glint_report *report)
{
    const share *shares = self->shares.items;
    if (!shares) return report_bad_input(report, "there are no samples to merge");
    qsort(self->shares.items, self->shares.count, sizeof *shares, compare_shares);
    self->ranges.count = 0;
    uint32_t end = 0;
    for (size_t i = 0; i < self->shares.count; i++) {
        sample_range range = shares[i].range;
        if (range.first < end)
            return report_bad_input(report, "%s and %s overlap: both hold sample %u; --first-sample tells shares apart",
                                    shares[i - 1].path, shares[i].path, range.first);
        if (range.first > end) report_note(report, "note: no part holds samples %u to %u", end, range.first - 1);
        if (i > 0 && range.first == end)
            self->ranges.items[self->ranges.count - 1].count += range.count;
        else if (!array_push(&self->ranges, range))
            return report_no_memory(report);
        end = range.first + range.count;
    }
    return GLINT_OK;
}

static glint_result merge(merger *self, const char *const *paths, uint32_t count, glint_report *report)
{
    for (uint32_t i = 0; i < count; i++)
        TRY(add_file(self, paths, i, report));
    TRY(join_ranges(self, report));
    glint_film *film = self->film;
    for (uint32_t i = 0; i < film->layer_count; i++) {
        float *values = film->layers[i].values;
        size_t value_count = self->sums[i] ? film_value_count(film, &film->layers[i]) : 0;
        for (size_t j = 0; j < value_count; j++)
            values[j] = (float)(self->sums[i][j] / self->progress.samples);
    }
    return record_progress(film, self->progress, self->ranges.items, self->ranges.count, report);
}

glint_result glint_film_merge(const char *const *paths, uint32_t count, glint_report *report, glint_film *out)
{
    *out = (glint_film){0};
    merger self = {.film = out};
    glint_result result = merge(&self, paths, count, report);
    for (size_t i = 0; i < COUNT_OF(self.sums); i++)
        free(self.sums[i]);
    free(self.shares.items);
    free(self.ranges.items);
    if (result != GLINT_OK) glint_film_destroy(out);
    return result;
}
