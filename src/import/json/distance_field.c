/* The "field" object: a tree of shapes and operations, flattened into steps. */
#include "import/json/reader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHAPES = 64, MAX_STEPS = 2 * MAX_SHAPES - 1, MAX_NESTING = FIELD_STACK_SIZE - 1 };

typedef struct program {
    field_step steps[MAX_STEPS];
    uint32_t step_count, shape_count;
} program;

static double read_size(entry *shape, const char *key, double size)
{
    entry_number(entry_optional(shape, key), ANY_SIZE, &size);
    return size;
}

/* Rounds the edges off a shape of the given half sizes. */
static field_step rounded(entry *shape, uint32_t kind, dvec3 half)
{
    double rounding = 0;
    entry_number(entry_optional(shape, "rounding"), FROM_TO(0, fmin(half.x, fmin(half.y, half.z))), &rounding);
    return (field_step){.kind = kind, .core = v3_add_scaled(half, v3(1, 1, 1), -rounding), .rounding = rounding};
}

static field_step read_sphere(entry *shape)
{
    return (field_step){.kind = FIELD_BOX, .rounding = read_size(shape, "radius", 1)};
}

static field_step read_box(entry *shape)
{
    double size[3] = {1, 1, 1};
    entry_spread(entry_optional(shape, "size"), ANY_SIZE, 3, size);
    return rounded(shape, FIELD_BOX, v3(size[0] / 2, size[1] / 2, size[2] / 2));
}

static field_step read_torus(entry *shape)
{
    double radius = read_size(shape, "radius", 1);
    return (field_step){.kind = FIELD_TORUS, .core.x = radius, .rounding = read_size(shape, "tube_radius", radius / 4)};
}

static field_step read_capsule(entry *shape)
{
    double radius = read_size(shape, "radius", 1), height = 4 * radius;
    entry_number(entry_optional(shape, "height"), FROM_TO(2 * radius, SCENE_MAX_COORDINATE), &height);
    return (field_step){.kind = FIELD_BOX, .core.y = height / 2 - radius, .rounding = radius};
}

static field_step read_cylinder(entry *shape)
{
    double radius = read_size(shape, "radius", 1);
    return rounded(shape, FIELD_CYLINDER, v3(radius, read_size(shape, "height", 2 * radius) / 2, radius));
}

static field_step read_mandelbulb(entry *shape)
{
    field_step step = {.kind = FIELD_MANDELBULB, .core.x = read_size(shape, "radius", 1), .power = 8, .iterations = 4};
    entry_whole(entry_optional(shape, "power"), 2, 12, &step.power);
    entry_whole(entry_optional(shape, "iterations"), 1, 12, &step.iterations);
    return step;
}

static void read_shape(program *out, entry shape, const affine *outer, int nesting);

static void read_operation(program *out, entry *shape, field_step operation, const affine *placement, int nesting)
{
    entry_number(entry_optional(shape, "blend"), ANY_LENGTH, &operation.rounding);
    entry list = entry_required(shape, "shapes");
    size_t count = entry_list_length(&list);
    if (count < 2) entry_fail(&list, "needs at least two shapes");
    if (nesting == MAX_NESTING) entry_fail(shape, "operations are nested more than %d deep", MAX_NESTING);
    for (size_t i = 0; i < count && entry_ok(shape); i++) {
        read_shape(out, entry_item(&list, i), placement, nesting + 1);
        if (i > 0 && entry_ok(shape)) out->steps[out->step_count++] = operation;
    }
}

static void read_shape(program *out, entry shape, const affine *outer, int nesting)
{
    static field_step (*const readers[])(entry *) = {read_sphere,  read_box,      read_torus,
                                                     read_capsule, read_cylinder, read_mandelbulb};
    int type = entry_choice(entry_required(&shape, "type"), WORDS("sphere", "box", "torus", "capsule", "cylinder",
                                                                  "mandelbulb", "union", "intersection", "difference"));
    affine own = read_placement(&shape, v3(1, 1, 1)), placement = affine_compose(outer, &own);
    if (type < 0) return;
    if (type >= (int)COUNT_OF(readers)) {
        read_operation(out, &shape, (field_step){.kind = FIELD_UNION + (uint32_t)(type - (int)COUNT_OF(readers))},
                       &placement, nesting);
    } else if (out->shape_count++ == MAX_SHAPES) {
        entry_fail(&shape, "a field may have at most %d shapes", MAX_SHAPES);
    } else {
        out->steps[out->step_count] = readers[type](&shape);
        out->steps[out->step_count++].placement = placement;
    }
    entry_close(&shape);
}

void read_distance_field(scene_reader *reader, entry *object)
{
    scene_sphere sphere = {.material = read_material(reader, entry_optional(object, "material"))};
    affine to_world = read_placement(object, v3(1, 1, 1));
    program shapes = {0};
    read_shape(&shapes, entry_required(object, "shape"), &to_world, 0);
    if (!entry_close(object)) return;

    sphere.field = malloc(sizeof *sphere.field + shapes.step_count * sizeof(field_step));
    if (!sphere.field) {
        entry_no_memory(object);
        return;
    }
    sphere.field->step_count = shapes.step_count;
    memcpy(sphere.field->steps, shapes.steps, shapes.step_count * sizeof(field_step));
    if (!field_normalize(sphere.field, &sphere.center, &sphere.radius)) {
        free(sphere.field);
        entry_fail(object,
                   "nothing is left of it: its intersected shapes do not overlap, or a difference cuts it all away");
        return;
    }
    sphere.name = copy_name(object, NULL);
    entry_check(object, scene_add_sphere(reader->scene, sphere, reader->report));
}
