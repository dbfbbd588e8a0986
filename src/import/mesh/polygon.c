/* A fan where that fits, and ear clipping otherwise. */
#include "import/mesh/polygon.h"

#include "base/report.h"
#include "base/vector.h"

#include <stdlib.h>

enum { MAX_STEPS_A_CORNER = 2048 }; /* keeps the time linear in the file's size */

/* A corner in the face's plane, where the face winds anticlockwise. */
typedef struct polygon_point {
    double x, y;
    uint32_t previous, next;
    bool is_cut;
} polygon_point;

/* A corner that is not convex. Only these can lie inside an ear; they are sorted by x. */
typedef struct polygon_dent {
    double x;
    uint32_t point;
} polygon_dent;

static dvec3 corner(const polygon *face, const float *positions, size_t place)
{
    return v3_load(positions + 3 * (size_t)face->vertices.items[place]);
}

static dvec3 fan_normal(const polygon *face, const float *positions, size_t place)
{
    dvec3 first = corner(face, positions, 0);
    return v3_cross(v3_sub(corner(face, positions, place), first), v3_sub(corner(face, positions, place + 1), first));
}

static void emit(polygon *face, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *out = face->triangles.items + face->triangles.count;
    out[0] = a, out[1] = b, out[2] = c;
    face->triangles.count += 3;
}

static void emit_fan(polygon *face, uint32_t hub)
{
    uint32_t count = (uint32_t)face->vertices.count;
    for (uint32_t i = hub + 1; i + 1 < hub + count; i++)
        emit(face, hub, i, i + 1 == count ? 0 : i + 1);
}

/* Twice the signed area. */
static double turn(const polygon_point *a, const polygon_point *b, const polygon_point *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const polygon_point *points, uint32_t at)
{
    return turn(&points[points[at].previous], &points[at], &points[points[at].next]);
}

static bool coincide(const polygon_point *a, const polygon_point *b)
{
    return a->x == b->x && a->y == b->y;
}

static int compare_dents(const void *left, const void *right)
{
    const polygon_dent *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

/* Drops the normal's largest axis, which is exact. */
static void flatten(polygon *face, const float *positions, dvec3 normal)
{
    int axis = 0;
    for (int other = 1; other < 3; other++)
        if (fabs(v3_at(normal, other)) > fabs(v3_at(normal, axis))) axis = other;
    double mirror = v3_at(normal, axis) < 0 ? -1 : 1;
    uint32_t count = (uint32_t)face->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 p = corner(face, positions, i);
        face->points.items[i] = (polygon_point){.x = v3_at(p, (axis + 1) % 3),
                                                .y = mirror * v3_at(p, (axis + 2) % 3),
                                                .previous = (i + count - 1) % count,
                                                .next = (i + 1) % count};
    }
    face->dents.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (turn_at(face->points.items, i) <= 0)
            face->dents.items[face->dents.count++] = (polygon_dent){face->points.items[i].x, i};
    qsort(face->dents.items, face->dents.count, sizeof *face->dents.items, compare_dents);
}

static size_t first_dent_from(const polygon *face, double x)
{
    size_t low = 0;
    for (size_t high = face->dents.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (face->dents.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_ear(const polygon *face, uint32_t tip, size_t *steps)
{
    const polygon_point *points = face->points.items, *b = &points[tip], *a = &points[b->previous];
    const polygon_point *c = &points[b->next];
    if (coincide(a, b) || coincide(b, c) || coincide(a, c)) return true;
    if (turn(a, b, c) <= 0) return false;
    double right = fmax(fmax(a->x, b->x), c->x);
    size_t i = first_dent_from(face, fmin(fmin(a->x, b->x), c->x));
    for (; i < face->dents.count && face->dents.items[i].x <= right; i++, ++*steps) {
        const polygon_point *p = &points[face->dents.items[i].point];
        if (p->is_cut || turn(a, b, p) < 0 || turn(b, c, p) < 0 || turn(c, a, p) < 0) continue;
        if (!coincide(p, a) && !coincide(p, b) && !coincide(p, c)) return false;
    }
    return true;
}

/* The next ear. A face that crosses itself may have none, and gives up its smallest corner. */
static uint32_t find_ear(const polygon *face, uint32_t start, size_t *steps, size_t max_steps)
{
    const polygon_point *points = face->points.items;
    uint32_t tip = start, smallest = start;
    do {
        if (is_ear(face, tip, steps)) return tip;
        if (fabs(turn_at(points, tip)) < fabs(turn_at(points, smallest))) smallest = tip;
        tip = points[tip].next;
        *steps += 8; /* a corner costs about as much as this many dents */
    } while (tip != start && *steps <= max_steps);
    return smallest;
}

static glint_result clip_ears(polygon *face, glint_report *report)
{
    polygon_point *points = face->points.items;
    size_t count = face->vertices.count, steps = 0, max_steps = MAX_STEPS_A_CORNER * count;
    uint32_t tip = 0;
    for (size_t left = count; left >= 3; left--) {
        tip = find_ear(face, tip, &steps, max_steps);
        if (steps > max_steps)
            return report_bad_input(report, "a concave face of %zu corners is too intricate; export it as triangles",
                                    count);
        uint32_t previous = points[tip].previous, next = points[tip].next;
        emit(face, previous, tip, next);
        points[tip].is_cut = true;
        points[previous].next = next;
        points[next].previous = previous;
        tip = points[next].next; /* skipping one avoids fans of slivers */
    }
    return GLINT_OK;
}

glint_result polygon_cut(polygon *face, const float *positions, glint_report *report)
{
    size_t count = face->vertices.count;
    face->triangles.count = 0;
    if (!array_reserve(&face->triangles, 3 * (count - 2))) return report_no_memory(report);
    if (count <= 4) {
        emit_fan(face, count == 4 && v3_dot(fan_normal(face, positions, 1), fan_normal(face, positions, 2)) < 0);
        return GLINT_OK;
    }
    dvec3 normal = {0};
    for (size_t i = 1; i + 1 < count; i++)
        normal = v3_add(normal, fan_normal(face, positions, i));
    bool fan_fits = true;
    for (size_t i = 1; i + 1 < count && fan_fits; i++)
        fan_fits = v3_dot(normal, fan_normal(face, positions, i)) >= 0;
    if (fan_fits) {
        emit_fan(face, 0);
        return GLINT_OK;
    }
    if (!array_reserve(&face->points, count) || !array_reserve(&face->dents, count)) return report_no_memory(report);
    flatten(face, positions, normal);
    return clip_ears(face, report);
}

void polygon_destroy(polygon *face)
{
    free(face->vertices.items);
    free(face->triangles.items);
    free(face->points.items);
    free(face->dents.items);
}
