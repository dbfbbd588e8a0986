/* Seeded scenes for the tree's tests. */
#ifndef GLINT_TESTS_BVH_SCENES_H
#define GLINT_TESTS_BVH_SCENES_H

#include "scene/scene.h"

double random_between(uint64_t *seed, double low, double high);
dvec3 random_point(uint64_t *seed, double reach);      /* within `reach` of 0 on each axis */
affine random_transform(uint64_t *seed, double reach); /* turns, stretches, moves, and mirrors half the time */

/* Has one plain material. */
glint_scene *new_scene(void);
glint_scene *load_scene(const char *data_name);

/* Meshes of material 0. A soup's triangles have three vertices each, all at 0 in a blank one. */
scene_mesh blank_soup(uint32_t triangles);
scene_mesh random_soup(uint64_t *seed, uint32_t triangles, double reach, double size);
scene_mesh sticks(uint64_t *seed, uint32_t triangles); /* long, thin and diagonal, within 1 of 0 */
scene_mesh terrain(uint64_t *seed, uint32_t side,
                   double height); /* squares over x and z from 0 to 1, which are its uvs */
void set_triangle(scene_mesh *soup, uint32_t triangle, dvec3 a, dvec3 b, dvec3 c);

/* Each places the scene's last mesh. */
void add_placed_mesh(glint_scene *scene, scene_mesh mesh, affine to_world);
void place_again(glint_scene *scene, affine to_world);

#endif
