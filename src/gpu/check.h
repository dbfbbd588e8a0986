/* Vulkan results as Glint's. */
#ifndef GLINT_GPU_CHECK_H
#define GLINT_GPU_CHECK_H

#include "base/report.h"

#include <volk.h>

/* Returns early if the call fails. `doing` completes "could not ...". */
#define TRY_VULKAN(report, doing, call)                                                \
    do {                                                                               \
        VkResult status_ = (call);                                                     \
        if (status_ < VK_SUCCESS) {                                                    \
            report_set_error(report, "could not %s: %s", doing, gpu_explain(status_)); \
            return GLINT_ERROR_DEVICE;                                                 \
        }                                                                              \
    } while (0)

const char *gpu_explain(VkResult status);

#endif
