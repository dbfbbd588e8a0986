/* How the builder shares out work. */
#ifndef GLINT_BVH_PARALLEL_H
#define GLINT_BVH_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Loops over fewer items than this stay on one thread. */
enum { PARALLEL_MINIMUM = 1 << 13 };

#define PRAGMA(text) _Pragma(#text)

/* Shares the next loop, of `count` independent turns, among the threads. */
#define PARALLEL_FOR(count) PRAGMA(omp parallel for schedule(dynamic, 1024) if ((count) >= PARALLEL_MINIMUM))

/* Makes `*place` no larger than `value`, whatever other threads do to it in the same way. */
static inline void atomic_lower(uint32_t *place, uint32_t value)
{
    uint32_t seen = __atomic_load_n(place, __ATOMIC_RELAXED);
    while (value < seen && !__atomic_compare_exchange_n(place, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}

/* `count` indices, all SCENE_NONE. Free it; NULL when memory runs out. */
uint32_t *indices_create(size_t count);

#endif
