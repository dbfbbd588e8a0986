#include "bvh/parallel.h"

#include "scene/material.h"

#include <stdlib.h>

uint32_t *indices_create(size_t count)
{
    uint32_t *indices = malloc((count + 1) * sizeof *indices);
    if (!indices) return NULL;
#pragma omp parallel for if (count >= 64 * (size_t)PARALLEL_MINIMUM)
    for (size_t i = 0; i < count; i++)
        indices[i] = SCENE_NONE;
    return indices;
}
