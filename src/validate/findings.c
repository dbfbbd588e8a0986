#include "validate/findings.h"

#include "base/report.h"

#include <stdlib.h>

glint_result findings_create(glint_validation *validation, glint_report *report)
{
    uint32_t width = validation->settings.width, height = validation->settings.height;
    TRY(glint_image_create(width, height, report, &validation->device_image));
    TRY(glint_image_create(width, height, report, &validation->reference_image));
    validation->failing_sides = calloc(width, height);
    return validation->failing_sides ? GLINT_OK : report_no_memory(report);
}

void glint_validation_destroy(glint_validation *validation)
{
    glint_image_destroy(&validation->device_image);
    glint_image_destroy(&validation->reference_image);
    free(validation->failing_sides);
    validation->failing_sides = NULL;
}

void findings_add(glint_validation *validation, glint_region region, uint8_t side)
{
    for (uint32_t y = region.y; y < region.y + region.height && side > 0; y++) {
        uint8_t *row = validation->failing_sides + (size_t)y * validation->settings.width;
        for (uint32_t x = region.x; x < region.x + region.width; x++)
            if (row[x] == 0 || side < row[x]) row[x] = side;
    }
    uint32_t earlier = validation->failing_regions++;
    for (uint32_t i = 0; i <= earlier && i < GLINT_VALIDATION_LISTED_REGIONS; i++) {
        glint_region listed = validation->worst_regions[i];
        if (i < earlier && listed.excess >= region.excess) continue;
        validation->worst_regions[i] = region;
        region = listed;
    }
}

static double total_of(const glint_image *image)
{
    double total = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height * 3; i++)
        total += image->rgb[i];
    return total;
}

void findings_conclude(glint_validation *validation, double wanted_bias)
{
    double device = total_of(&validation->device_image), reference = total_of(&validation->reference_image);
    validation->bias = device == reference ? 0 : device / reference - 1;
    validation->verdict = validation->failing_regions > 0              ? GLINT_VERDICT_FAIL
                          : validation->detectable_bias <= wanted_bias ? GLINT_VERDICT_PASS
                                                                       : GLINT_VERDICT_INCONCLUSIVE;
}

glint_verdict glint_validation_verdict(const glint_validation *validations, uint32_t count)
{
    glint_verdict worst = GLINT_VERDICT_PASS;
    for (uint32_t i = 0; i < count; i++)
        if (validations[i].verdict > worst) worst = validations[i].verdict;
    return worst;
}

const char *glint_verdict_name(glint_verdict verdict)
{
    return verdict == GLINT_VERDICT_PASS ? "pass" : verdict == GLINT_VERDICT_FAIL ? "fail" : "inconclusive";
}
