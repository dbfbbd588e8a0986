/* Building small scenes in memory. */
#ifndef GLINT_TESTS_SCENE_PARTS_H
#define GLINT_TESTS_SCENE_PARTS_H

#include "scene/scene.h"
#include "support/test.h"

#define assert_refused(call, cause)                \
    do {                                           \
        assert_int_equal(call, GLINT_ERROR_INPUT); \
        assert_contains(test_report.error, cause); \
    } while (0)

#define assert_vector_near(actual, expected, tolerance) assert_near(v3_length(v3_sub(actual, expected)), 0, tolerance)

#define COPY_OF(array) copy_of(array, sizeof(array))
void *copy_of(const void *data, size_t size);

/* With the default material as its first. Forgets the notes so far. */
glint_scene *new_scene(void);

scene_material clear_glass(void);

/* From -1 to 1 in x and y, facing +Z, with normals and an upright texture. */
scene_mesh square_mesh(uint32_t material);

/* Boxes from -1/2 to 1/2, each moved by its transform. No two faces share a vertex. */
scene_mesh boxes_mesh(uint32_t material, const affine *transforms, uint32_t count);

affine moved_and_scaled(dvec3 position, dvec3 scale);

/* Each gives the new item's index. */
uint32_t add_material(glint_scene *scene, scene_material material);
uint32_t add_mesh(glint_scene *scene, scene_mesh mesh);
uint32_t add_instance(glint_scene *scene, uint32_t mesh, affine to_world);
uint32_t add_box(glint_scene *scene, uint32_t material, dvec3 position, dvec3 size);
uint32_t add_pixels(glint_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba);

#endif
