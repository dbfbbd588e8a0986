/* Scene to device memory, in the layouts of shaders/scene_layout.h. */
#ifndef GLINT_RENDER_PACK_H
#define GLINT_RENDER_PACK_H

#include "bvh/bvh.h"
#include "gpu/gpu.h"
#include "layout.h"

typedef struct packed_scene {
    gpu *device;
    const glint_scene *scene;
    scene_constants constants;
    uint32_t features, texture_slots;
    ARRAY_OF(gpu_buffer) buffers;
    gpu_structures hardware_parts, hardware_top;
    struct mesh_place *mesh_places; /* in the tables of vertices */
    bvh_desc tree_desc;
    bvh tree; /* kept only if something can move */
    double build_seconds, upload_seconds;
} packed_scene;

/* `packed` starts with only its device and scene. Destroy it even if this fails. */
glint_result pack_scene(packed_scene *packed, bvh_desc tree, glint_report *report);
void pack_destroy(packed_scene *packed);

/* Takes in what has changed since the scene's counters were `seen`. The device must be idle. */
glint_result pack_update(packed_scene *packed, scene_changes seen, glint_report *report);

/* What only `whitted` needs; does nothing the second time. */
glint_result pack_whitted_lights(packed_scene *packed, glint_report *report);

/* The parts of pack_scene. Each sets its constants and adds its features. */
glint_result pack_tree(packed_scene *packed, glint_report *report);
glint_result pack_textures(packed_scene *packed, glint_report *report, uint64_t *image_addresses);
glint_result pack_materials(packed_scene *packed, glint_report *report);
glint_result pack_hardware(packed_scene *packed, const bvh *tree, glint_report *report);
glint_result pack_fields(packed_scene *packed, glint_report *report);
glint_result pack_objects(packed_scene *packed, glint_report *report);
glint_result pack_lights(packed_scene *packed, glint_report *report);
glint_result pack_environment(packed_scene *packed, glint_report *report); /* after the lights */

/* The parts of pack_update. */
glint_result repack_tree(packed_scene *packed, glint_report *report);
glint_result repack_objects(packed_scene *packed, bool has_deformed, glint_report *report);
glint_result repack_sun_directions(packed_scene *packed, glint_report *report);

/* False if a triangle is so much larger than the scene's detail that the driver's rounding on it would show. */
bool hardware_is_accurate_for(const glint_scene *scene);

/* False if the device may lack the room to build the driver's structures, which take far more than Glint's own tree. */
bool hardware_has_room_for(const gpu *device, uint64_t triangles, uint64_t other_bytes);

/* A new buffer, which the packed scene owns. */
glint_result pack_buffer(packed_scene *packed, uint64_t bytes, glint_report *report, gpu_buffer *out);

/* The buffer at an address that it gave. */
gpu_buffer *pack_find(packed_scene *packed, uint64_t address);

/* Destroys that buffer, if there is one, and clears the address. */
void pack_release(packed_scene *packed, uint64_t *address);

/* Copies a table into a new buffer. An empty one has no address. */
glint_result pack_table(packed_scene *packed, const void *data, uint64_t bytes, glint_report *report,
                        uint64_t *address);

/* The same for a table from malloc, which is freed; NULL means that memory ran out. */
glint_result pack_and_free(packed_scene *packed, void *data, uint64_t bytes, glint_report *report, uint64_t *address);

/* An alias table of weights, of which some are positive. */
glint_result pack_aliases(packed_scene *packed, const double *weights, uint32_t count, glint_report *report,
                          uint64_t *address);

/* Octahedral; NO_DIRECTION for a zero vector. */
uint32_t pack_direction(dvec3 direction);

static inline vec3 pack_vector(dvec3 v)
{
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline vec3 pack_floats(const float xyz[3])
{
    return (vec3){xyz[0], xyz[1], xyz[2]};
}

/* The rows of an instance's transform from mesh space to tree space. */
void pack_transform(const glint_scene *scene, const scene_instance *instance, vec4 rows[3]);

/* World space to tree space. */
static inline vec3 pack_point(const glint_scene *scene, dvec3 point)
{
    return pack_vector(v3_sub(point, scene->origin));
}

#endif
