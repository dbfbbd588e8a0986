#include "parts.h"

#include <stdlib.h>

void *copy_of(const void *data, size_t size)
{
    void *copy = malloc(size);
    if (!copy) test_stop("out of memory");
    return memcpy(copy, data, size);
}

glint_scene *new_scene(void)
{
    test_notes[0] = '\0';
    glint_scene *scene;
    assert_ok(scene_create(&test_report, &scene));
    add_material(scene, scene_default_material());
    return scene;
}

scene_material clear_glass(void)
{
    scene_material glass = scene_default_material();
    glass.roughness = 0;
    glass.transmission = 1;
    glass.solid = true;
    return glass;
}

scene_mesh square_mesh(uint32_t material)
{
    const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0},
                normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (scene_mesh){.material = material,
                        .vertex_count = 4,
                        .triangle_count = 2,
                        .indices = COPY_OF(indices),
                        .positions = COPY_OF(positions),
                        .normals = COPY_OF(normals),
                        .uvs = {COPY_OF(uvs)}};
}

scene_mesh boxes_mesh(uint32_t material, const affine *transforms, uint32_t count)
{
    scene_mesh mesh = {.material = material, .vertex_count = 24 * count, .triangle_count = 12 * count};
    mesh.positions = calloc(mesh.vertex_count, sizeof(float[3]));
    mesh.indices = calloc(mesh.triangle_count, sizeof(uint32_t[3]));
    if (!mesh.positions || !mesh.indices) test_stop("out of memory");
    for (uint32_t face = 0; face < 6 * count; face++) {
        int axis = (int)face % 3;
        double side = face % 6 < 3 ? 0.5 : -0.5;
        for (uint32_t k = 0; k < 4; k++) {
            double p[3];
            p[axis] = side, p[(axis + 1) % 3] = k == 1 || k == 2 ? side : -side, p[(axis + 2) % 3] = k < 2 ? -0.5 : 0.5;
            v3_store(affine_point(&transforms[face / 6], v3(p[0], p[1], p[2])), mesh.positions + 3 * (4 * face + k));
        }
        for (uint32_t k = 0; k < 6; k++)
            mesh.indices[6 * face + k] = 4 * face + (const uint32_t[]){0, 1, 2, 0, 2, 3}[k];
    }
    return mesh;
}

affine moved_and_scaled(dvec3 position, dvec3 scale)
{
    return affine_from_parts(position, (double[]){0, 0, 0, 1}, scale);
}

uint32_t add_material(glint_scene *scene, scene_material material)
{
    assert_ok(scene_add_material(scene, material, &test_report));
    return (uint32_t)scene->materials.count - 1;
}

uint32_t add_mesh(glint_scene *scene, scene_mesh mesh)
{
    assert_ok(scene_add_mesh(scene, mesh, &test_report));
    return (uint32_t)scene->meshes.count - 1;
}

uint32_t add_instance(glint_scene *scene, uint32_t mesh, affine to_world)
{
    assert_ok(scene_add_instance(scene, (scene_instance){.mesh = mesh, .to_world = to_world}, &test_report));
    return (uint32_t)scene->instances.count - 1;
}

uint32_t add_box(glint_scene *scene, uint32_t material, dvec3 position, dvec3 size)
{
    return add_instance(scene, add_mesh(scene, boxes_mesh(material, &AFFINE_IDENTITY, 1)),
                        moved_and_scaled(position, size));
}

uint32_t add_pixels(glint_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba)
{
    scene_image image = {.width = width, .height = height, .rgba = copy_of(rgba, 4 * (size_t)width * height)};
    assert_ok(scene_add_image(scene, image, &test_report));
    return (uint32_t)scene->images.count - 1;
}
