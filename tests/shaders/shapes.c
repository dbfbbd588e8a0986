#include "shapes.h"

#include "scene/geometry.h"

uint32_t add_triangles(glint_scene *scene, const dvec3 *corners, uint32_t triangle_count)
{
    scene_mesh mesh = {.vertex_count = 3 * triangle_count, .triangle_count = triangle_count};
    mesh.positions = allocate(mesh.vertex_count, sizeof(float[3]));
    mesh.indices = allocate(mesh.vertex_count, sizeof *mesh.indices);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        v3_store(corners[i], mesh.positions + 3 * (size_t)i);
        mesh.indices[i] = i;
    }
    return add_mesh(scene, mesh);
}

affine random_placement(ref_random *random, dvec3 position, double stretch)
{
    double rotation[4], scale[3];
    for (int i = 0; i < 4; i++)
        rotation[i] = random_unit(random) - 0.5;
    for (int i = 0; i < 3; i++)
        scale[i] = random_size(random, 1 / stretch, stretch);
    return affine_from_parts(position, rotation,
                             v3(random_bits(random) & 1 ? -scale[0] : scale[0], scale[1], scale[2]));
}

probe open_rays(glint_scene *scene)
{
    assert_ok(scene_finish(scene, &test_report));
    return probe_open(PROBE_RAYS, scene, (bvh_desc){.share_instances = true});
}

shape_list list_shapes(const glint_scene *scene)
{
    shape_list list = {allocate(glint_scene_describe(scene).triangles + scene->spheres.count, sizeof(shape)), 0, 0};
    uint32_t object = 0;
    for (; object < scene->instances.count; object++) {
        const scene_instance *instance = &scene->instances.items[object];
        const scene_mesh *mesh = scene_mesh_of(scene, instance);
        bool is_mirrored = affine_determinant(&instance->to_world) < 0;
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            shape *triangle = &list.items[list.count++];
            triangle->object = object;
            for (size_t k = 0; k < 3; k++) {
                dvec3 corner = affine_point(&instance->to_world, scene_mesh_corner(mesh, 3 * t + k));
                triangle->corners[is_mirrored ? 2 - k : k] = v3_sub(corner, scene->origin);
            }
        }
    }
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        list.items[list.count++] = (shape){{v3_sub(sphere->center, scene->origin)}, sphere->radius, object++};
    }
    return list;
}

dvec3 shape_normal(const shape *s, dvec3 point)
{
    const dvec3 *c = s->corners;
    return v3_normalize(s->radius > 0 ? v3_sub(point, c[0]) : v3_cross(v3_sub(c[1], c[0]), v3_sub(c[2], c[0])));
}

dvec3 random_point_on(const shape *s, ref_random *random)
{
    if (s->radius > 0) return v3_add_scaled(s->corners[0], random_direction(random), s->radius);
    dvec3 on_edge = rgb_mix(s->corners[1], s->corners[2], random_unit(random));
    return rgb_mix(s->corners[0], on_edge, sqrt(random_unit(random)));
}

ray_query ray_towards(dvec3 origin, dvec3 target)
{
    ray_query ray = {.origin = pack_vector(origin), .far = FAR};
    ray.direction = pack_vector(v3_normalize(v3_sub(target, unpacked(ray.origin))));
    return ray;
}
