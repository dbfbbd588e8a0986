/* Work on many threads that can fail. */
#ifndef GLINT_IMPORT_PARALLEL_H
#define GLINT_IMPORT_PARALLEL_H

#include "glint/base.h"

/* Its report takes no notes. */
typedef glint_result parallel_job(void *context, size_t index, glint_report *report);

/* Runs the job for each index under `count`. The error is the lowest failing index's, whatever the timing. */
glint_result parallel_run(size_t count, parallel_job *job, void *context, glint_report *report);

#endif
