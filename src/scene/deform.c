#include "scene/deform.h"

#include <stdlib.h>

enum { PARALLEL_VERTICES = 1 << 13 };

float *deform_values(const scene_mesh *mesh, deform_attribute attribute)
{
    float *const arrays[] = {mesh->positions, mesh->normals, mesh->tangents, mesh->colors, mesh->uvs[0], mesh->uvs[1]};
    return arrays[attribute];
}

uint32_t deform_width(deform_attribute attribute)
{
    static const uint32_t widths[] = {3, 3, 4, 4, 2, 2};
    return widths[attribute];
}

static void displace(const deform_morph *morph, scene_mesh *mesh)
{
    float *values = deform_values(mesh, morph->attribute), weight = (float)*morph->weight;
    size_t width = deform_width(morph->attribute);
    for (size_t i = 0; weight != 0 && i < mesh->vertex_count; i++)
        for (size_t k = 0; k < morph->width; k++)
            values[i * width + k] += weight * morph->offsets[i * morph->width + k];
}

/* The weights are made to sum to 1. A vertex that has none follows the first joint. */
static affine blend_joints(const scene_deformer *all, size_t vertex)
{
    const rig_skin *skin = all->skin;
    double total = 0;
    affine sum = {0};
    for (int set = 0; set < all->set_count; set++) {
        for (size_t i = vertex * DEFORM_JOINTS_A_SET; i < (vertex + 1) * DEFORM_JOINTS_A_SET; i++) {
            double weight = all->weights[set][i];
            if (weight <= 0) continue;
            const affine *joint = &skin->joints[(uint32_t)all->joints[set][i]];
            for (int k = 0; k < 3; k++)
                sum.axis[k] = v3_add_scaled(sum.axis[k], joint->axis[k], weight);
            sum.origin = v3_add_scaled(sum.origin, joint->origin, weight);
            total += weight;
        }
    }
    if (total == 0) return skin->joints[0];
    affine normalizer = {.axis = {{1 / total, 0, 0}, {0, 1 / total, 0}, {0, 0, 1 / total}}};
    return affine_compose(&normalizer, &sum);
}

static void store_direction(dvec3 direction, float *xyz)
{
    v3_store(v3_length(direction) > 0 ? v3_normalize(direction) : direction, xyz);
}

static void move_vertex(scene_mesh *mesh, size_t i, const affine *by)
{
    v3_store(affine_point(by, v3_load(&mesh->positions[3 * i])), &mesh->positions[3 * i]);
    if (mesh->normals) store_direction(affine_normal(by, v3_load(&mesh->normals[3 * i])), &mesh->normals[3 * i]);
    if (mesh->tangents) store_direction(affine_vector(by, v3_load(&mesh->tangents[4 * i])), &mesh->tangents[4 * i]);
}

void deform_mesh(const scene_deformer *deformer, scene_mesh *mesh)
{
    for (size_t i = 0; i < deformer->morphs.count; i++)
        displace(&deformer->morphs.items[i], mesh);
    if (!deformer->skin) return;
#pragma omp parallel for if (mesh->vertex_count > PARALLEL_VERTICES)
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        affine blend = blend_joints(deformer, i);
        move_vertex(mesh, i, &blend);
    }
}

void deform_destroy(scene_deformer *deformer)
{
    scene_mesh_destroy(&deformer->rest);
    for (size_t i = 0; i < deformer->morphs.count; i++)
        free(deformer->morphs.items[i].offsets);
    free(deformer->morphs.items);
    for (int set = 0; set < deformer->set_count; set++) {
        free(deformer->joints[set]);
        free(deformer->weights[set]);
    }
    *deformer = (scene_deformer){0};
}
