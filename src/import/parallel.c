#include "import/parallel.h"

#include <string.h>

glint_result parallel_run(size_t count, parallel_job *job, void *context, glint_report *report)
{
    glint_result result = GLINT_OK;
    _Atomic size_t first_failed = count;
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        if (i > first_failed) continue;
        glint_report own = {0};
        glint_result outcome = job(context, i, &own);
        if (outcome == GLINT_OK) continue;
#pragma omp critical(glint_parallel_run)
        if (i < first_failed) {
            first_failed = i;
            result = outcome;
            memcpy(report->error, own.error, sizeof own.error);
        }
    }
    return result;
}
