/* GLSL files to SPIR-V through libshaderc, as the build compiles them but unoptimised, which is many times quicker. */
#ifndef GLINT_VIEWER_COMPILER_H
#define GLINT_VIEWER_COMPILER_H

#include "glint/vulkan.h"
#include "viewer/watch.h"

/* Gives a kernel new `words`, to be freed, from its file in `folder`. Adds every file that it looks for to `files`. The
   error is the compiler's first. Many threads may call this at once. */
glint_result compile_kernel(const char *folder, glint_kernel *kernel, watch *files, glint_report *report);

#endif
