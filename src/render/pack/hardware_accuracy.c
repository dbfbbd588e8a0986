/* Rays that the driver traces start a millionth of a triangle's size away from it (shaders/surface/surface.glsl). On a
   huge ground plane that would detach the shadows of what stands there. */
#include "render/pack/pack.h"
#include "scene/geometry.h"

#include <stdlib.h>

#define LARGEST_SIZE_RATIO 5000 /* keeps that gap under 1% of a typical triangle */
#define SPHERE_WEIGHT 100       /* in triangles */

typedef struct size_census {
    double largest, log_sum, count;
} size_census;

static size_census mesh_census(const scene_mesh *mesh)
{
    double largest = 0, log_sum = 0, count = 0;
#pragma omp parallel for reduction(max : largest) reduction(+ : log_sum, count) if (mesh->triangle_count > 50000)
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        dvec3 first = scene_mesh_corner(mesh, 3 * i);
        double size = fmax(v3_length(v3_sub(scene_mesh_corner(mesh, 3 * i + 1), first)),
                           v3_length(v3_sub(scene_mesh_corner(mesh, 3 * i + 2), first)));
        if (size > 0) largest = fmax(largest, size), log_sum += log(size), count++;
    }
    return (size_census){largest, log_sum, count};
}

bool hardware_is_accurate_for(const glint_scene *scene)
{
    size_census all = {0}, *meshes = calloc(scene->meshes.count + 1, sizeof *meshes);
    if (!meshes) return false;
    for (size_t i = 0; i < scene->meshes.count; i++)
        meshes[i] = mesh_census(&scene->meshes.items[i]);
    for (size_t i = 0; i < scene->instances.count; i++) {
        const dvec3 *axes = scene->instances.items[i].to_world.axis;
        double scale = v3_largest(v3(v3_length(axes[0]), v3_length(axes[1]), v3_length(axes[2])));
        size_census mesh = meshes[scene->instances.items[i].mesh];
        all = (size_census){fmax(all.largest, scale * mesh.largest),
                            all.log_sum + mesh.log_sum + mesh.count * log(scale), all.count + mesh.count};
    }
    for (size_t i = 0; i < scene->spheres.count; i++) {
        all.log_sum += SPHERE_WEIGHT * log(scene->spheres.items[i].radius);
        all.count += SPHERE_WEIGHT;
    }
    free(meshes);
    return all.count == 0 || all.largest <= LARGEST_SIZE_RATIO * exp(all.log_sum / all.count);
}
