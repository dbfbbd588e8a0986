/* Glint's public API. glint/vulkan.h adds what a window needs. */
#ifndef GLINT_H
#define GLINT_H

#include "glint/animation.h"
#include "glint/base.h"
#include "glint/bench.h"
#include "glint/builder.h"
#include "glint/film.h"
#include "glint/image.h"
#include "glint/passes.h"
#include "glint/preview.h"
#include "glint/radiosity.h"
#include "glint/render.h"
#include "glint/scene.h"
#include "glint/validate.h"

#endif
