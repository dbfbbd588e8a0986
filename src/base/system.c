#include "glint/base.h"

#include <time.h>

double glint_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

const char *glint_version(void)
{
    return GLINT_VERSION;
}
