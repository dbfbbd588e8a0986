#include "scenes.h"

#include "import/import.h"
#include "support/test.h"

#include <stdlib.h>

double random_between(uint64_t *seed, double low, double high)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

dvec3 random_point(uint64_t *seed, double reach)
{
    double x = random_between(seed, -reach, reach), y = random_between(seed, -reach, reach);
    return v3(x, y, random_between(seed, -reach, reach));
}

affine random_transform(uint64_t *seed, double reach)
{
    dvec3 turn = random_point(seed, 1), scale = v3_add(random_point(seed, 0.5), v3(1, 1, 1));
    if (random_between(seed, 0, 1) < 0.5) scale.x = -scale.x;
    return affine_from_parts(random_point(seed, reach), (double[]){turn.x, turn.y, turn.z, 0.5}, scale);
}

glint_scene *new_scene(void)
{
    glint_scene *scene;
    assert_ok(scene_create(&test_report, &scene));
    assert_ok(scene_add_material(scene, scene_default_material(), &test_report));
    return scene;
}

glint_scene *load_scene(const char *data_name)
{
    const char *path = test_data_path(data_name);
    glint_scene *scene = new_scene();
    assert_ok(import_file(scene, path, &(glint_options){0}, &test_report));
    return scene;
}

static scene_mesh blank_mesh(uint32_t vertices, uint32_t triangles)
{
    scene_mesh mesh = {.vertex_count = vertices,
                       .triangle_count = triangles,
                       .indices = calloc(triangles, 3 * sizeof(uint32_t)),
                       .positions = calloc(vertices, 3 * sizeof(float))};
    if (!mesh.indices || !mesh.positions) test_stop("out of memory");
    return mesh;
}

scene_mesh blank_soup(uint32_t triangles)
{
    scene_mesh mesh = blank_mesh(3 * triangles, triangles);
    for (uint32_t i = 0; i < 3 * triangles; i++)
        mesh.indices[i] = i;
    return mesh;
}

void set_triangle(scene_mesh *soup, uint32_t triangle, dvec3 a, dvec3 b, dvec3 c)
{
    v3_store(a, &soup->positions[9 * triangle]);
    v3_store(b, &soup->positions[9 * triangle + 3]);
    v3_store(c, &soup->positions[9 * triangle + 6]);
}

scene_mesh random_soup(uint64_t *seed, uint32_t triangles, double reach, double size)
{
    scene_mesh mesh = blank_soup(triangles);
    for (uint32_t t = 0; t < triangles; t++) {
        dvec3 a = random_point(seed, reach), b = v3_add(a, random_point(seed, size));
        set_triangle(&mesh, t, a, b, v3_add(a, random_point(seed, size)));
    }
    return mesh;
}

scene_mesh sticks(uint64_t *seed, uint32_t triangles)
{
    scene_mesh mesh = blank_soup(triangles);
    for (uint32_t t = 0; t < triangles; t++) {
        dvec3 a = random_point(seed, 1), b = random_point(seed, 1);
        set_triangle(&mesh, t, a, b, v3_add(b, random_point(seed, 0.005)));
    }
    return mesh;
}

scene_mesh terrain(uint64_t *seed, uint32_t side, double height)
{
    uint32_t row = side + 1;
    scene_mesh mesh = blank_mesh(row * row, 2 * side * side);
    mesh.uvs[0] = calloc(mesh.vertex_count, 2 * sizeof(float));
    if (!mesh.uvs[0]) test_stop("out of memory");
    for (uint32_t z = 0, v = 0, *next = mesh.indices; z < row; z++)
        for (uint32_t x = 0; x < row; x++, v++) {
            v3_store(v3((double)x / side, random_between(seed, 0, height), (double)z / side), &mesh.positions[3 * v]);
            mesh.uvs[0][2 * v] = mesh.positions[3 * v], mesh.uvs[0][2 * v + 1] = mesh.positions[3 * v + 2];
            if (x == side || z == side) continue;
            memcpy(next, (uint32_t[]){v, v + row, v + 1, v + row, v + row + 1, v + 1}, 6 * sizeof *next);
            next += 6;
        }
    return mesh;
}

void add_placed_mesh(glint_scene *scene, scene_mesh mesh, affine to_world)
{
    assert_ok(scene_add_mesh(scene, mesh, &test_report));
    place_again(scene, to_world);
}

void place_again(glint_scene *scene, affine to_world)
{
    scene_instance instance = {.mesh = (uint32_t)scene->meshes.count - 1, .to_world = to_world};
    assert_ok(scene_add_instance(scene, instance, &test_report));
}
