/* GLSL's type names for C, so that one header declares a struct for both. Shaders are compiled with GLINT_GLSL. */
#ifndef GLINT_SHADER_TYPES_H
#define GLINT_SHADER_TYPES_H

#ifdef GLINT_GLSL
#define SHARED_STRUCT(name) struct name
#define ASSERT_SIZE(name, bytes) const uint name##_bytes = bytes
#else
#include <stdint.h>
typedef uint32_t uint;
typedef struct {
    float x, y;
} vec2;
typedef struct {
    float x, y, z;
} vec3;
typedef struct {
    float x, y, z, w;
} vec4;
#define SHARED_STRUCT(name)   \
    typedef struct name name; \
    struct name
#define ASSERT_SIZE(name, bytes) _Static_assert(sizeof(name) == (bytes), "std430 size of " #name)
#endif

#endif
