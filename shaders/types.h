/* GLSL's type names for C, so that one header declares a struct for both. Shaders are compiled with GLINT_GLSL. */
#ifndef GLINT_SHADER_TYPES_H
#define GLINT_SHADER_TYPES_H

#define NONE 0xffffffffu

/* BUFFER_TYPE declares a pointer to device memory that holds `member`. */
#ifdef GLINT_GLSL
#define BUFFER_TYPE(name, access, alignment, member)                                        \
    layout(buffer_reference, std430, buffer_reference_align = alignment) access buffer name \
    {                                                                                       \
        member;                                                                             \
    }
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
#define BUFFER_TYPE(name, access, alignment, member) typedef uint64_t name
#define SHARED_STRUCT(name)   \
    typedef struct name name; \
    struct name
#define ASSERT_SIZE(name, bytes) _Static_assert(sizeof(name) == (bytes), "std430 size of " #name)
#endif

#endif
