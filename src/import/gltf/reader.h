/* The parts of the glTF reader. Each item of the file is read when it is first needed, and once. Functions that give
   false or NULL have failed the document, unless they say otherwise. */
#ifndef GLINT_IMPORT_GLTF_READER_H
#define GLINT_IMPORT_GLTF_READER_H

#include "import/gltf/document.h"
#include "import/gltf/draco.h"
#include "scene/rig.h"

/* The primitive modes that have surfaces. */
enum { GLTF_MODE_TRIANGLES = 4, GLTF_MODE_STRIP, GLTF_MODE_FAN };

/* Elements in memory, with any sparse substitution made. */
typedef struct gltf_accessor {
    const uint8_t *data; /* not aligned */
    size_t stride;
    uint32_t count, components;
    gltf_component type;
    bool normalized;
} gltf_accessor;

/* The vertices that a primitive's triangles use, among those of its accessors. */
typedef struct gltf_selection {
    uint32_t count, total;
    uint32_t *elements; /* NULL for all, in order */
} gltf_selection;

typedef struct gltf_primitive {
    const json_t *json, *attributes;
    const json_t *draco_ids; /* by attribute name; NULL unless compressed */
    const gltf_draco_mesh *draco;
    gltf_selection vertices;
} gltf_primitive;

typedef struct gltf_material {
    bool is_added;
    uint32_t index;        /* in the scene */
    uint32_t texcoords[2]; /* the TEXCOORD_n behind each UV set of the scene's mesh, or GLTF_NONE */
} gltf_material;

typedef struct gltf_image {
    bool is_added;
    uint32_t index; /* in the scene, or SCENE_NONE if its file is missing */
} gltf_image;

/* The scene's meshes for a glTF mesh's primitives. */
typedef struct gltf_mesh_range {
    uint32_t first, count;
} gltf_mesh_range;

typedef struct gltf_mesh {
    bool is_shown, has_joints;
    uint64_t declared_triangles, declared_primitives;
    bool is_added;
    gltf_mesh_range shared;
} gltf_mesh;

/* One showing of a mesh. */
typedef struct gltf_use {
    uint32_t mesh, skin;      /* the skin may be GLTF_NONE */
    const json_t *node;       /* may be NULL */
    const json_t *weights;    /* of the morph targets; may be NULL */
    const affine *to_world;   /* the node's */
    bool moves;               /* the node does */
    bool is_shared;           /* deformed no otherwise than the mesh itself says */
    double *animated_weights; /* in place of `weights`; may be NULL */
    uint32_t animated_weight_count;
} gltf_use;

/* How a use deforms its mesh. The weights and the skin may be NULL. */
typedef struct gltf_pose {
    const gltf_use *use;
    const double *weights;
    const rig_skin *skin;
    bool skin_moves;
} gltf_pose;

/* Beside the rig's node of the same index. */
typedef struct gltf_node {
    bool is_shown;   /* belongs to the chosen scene */
    bool moves;      /* it or an ancestor is animated */
    bool is_driven;  /* by an animation that plays */
    double *weights; /* if they are animated */
    uint32_t weight_count;
} gltf_node;

typedef struct gltf_reader {
    gltf_document *doc;
    glint_scene *scene;
    uint32_t variant; /* or GLTF_NONE */

    /* One for each item of the file's arrays. */
    gltf_bytes *buffers, *views;
    gltf_draco_mesh *draco_views;
    gltf_accessor *accessors;
    gltf_image *images;
    gltf_material *materials; /* and a last one, the default */
    gltf_mesh *meshes;
    bool *skin_moves;
    gltf_node *nodes;
    rig rig; /* goes to the scene if it has tracks */

    gltf_use *uses;
    size_t use_count;
    uint64_t declared_triangles, declared_instances;

    json_t *buffer_files;   /* the buffer that has read each real path */
    uint32_t *vertex_marks; /* scratch, all zeros between primitives */
    size_t vertex_mark_count;
} gltf_reader;

/* uri.c: what the `uri` member of a buffer or an image stands for. */
bool gltf_uri_is_data(const char *uri);
bool gltf_decode_data_uri(gltf_document *doc, const json_t *owner, file_bytes *out);
char *gltf_uri_file_name(gltf_document *doc, const json_t *owner); /* for import_find_file; free it */

/* buffer.c: the bytes of the buffer view that member "bufferView" of `owner` names. */
bool gltf_read_view(gltf_reader *reader, const json_t *owner, gltf_bytes *out);

/* meshopt.c: unpacks a view's EXT_meshopt_compression. The result lasts as long as the document. */
bool gltf_decode_meshopt(gltf_document *doc, const json_t *extension, gltf_bytes packed, gltf_bytes *out);

/* accessor.c: the accessor that member `key` names, of `fewest` to `most` components. False also if it is absent. */
bool gltf_read_accessor(gltf_reader *reader, const json_t *owner, const char *key, uint32_t fewest, uint32_t most,
                        gltf_accessor *out);
bool gltf_accessor_is_unsigned(const gltf_accessor *accessor);
uint32_t gltf_accessor_unsigned(const gltf_accessor *accessor, size_t element);

/* The first `width` components of an element; any that it lacks are 1. */
void gltf_accessor_floats(const gltf_accessor *accessor, size_t element, uint32_t width, float *out);

/* attribute.c: `width` floats for each selected vertex, to free. NULL also if absent. `owner` is the primitive's
   attributes or one of its morph targets. */
float *gltf_read_attribute(gltf_reader *reader, const gltf_primitive *primitive, const json_t *owner, const char *name,
                           uint32_t fewest, uint32_t width);
bool gltf_find_attribute(gltf_reader *reader, const gltf_primitive *primitive, const json_t *owner, const char *name,
                         uint32_t fewest, uint32_t most, gltf_accessor *out);

/* triangles.c: sets the mesh's indices and counts, and the primitive's selection, whose elements the caller frees.
   False also if there are no triangles. */
bool gltf_read_triangles(gltf_reader *reader, gltf_primitive *primitive, scene_mesh *mesh);
uint32_t gltf_triangle_count(uint64_t mode, uint32_t corners);

/* draco_views.c: decodes the compressed primitives of the shown nodes in parallel, and then hands each its own. */
bool gltf_decode_draco_views(gltf_reader *reader);
bool gltf_attach_draco(gltf_reader *reader, gltf_primitive *primitive);

/* gltf.c: zeroed memory that lasts as long as the rig. */
void *gltf_allocate_rigged(gltf_reader *reader, size_t count, size_t size, const json_t *object);

/* animation.c: gives the rig the tracks of the animations that the scene asks for, if it asks for any. */
bool gltf_read_animations(gltf_reader *reader);

/* animation.c: makes something follow a transform of the rig. Gives the attachment, or 0. */
uint32_t gltf_attach(gltf_reader *reader, const affine *frame, affine within);

/* deform.c. Deforming leaves the mesh a deformer if it is animated. */
double *gltf_read_weights(gltf_reader *reader, const gltf_use *use); /* NULL also if there are none */
const rig_skin *gltf_read_skin(gltf_reader *reader, uint32_t index);
void gltf_deform(gltf_reader *reader, const gltf_primitive *primitive, const gltf_pose *pose,
                 const uint32_t texcoords[2], scene_mesh *mesh);

/* survey.c: lists the uses. */
bool gltf_survey(gltf_reader *reader);
uint64_t gltf_declared_count(gltf_document *doc, const json_t *owner, const char *key); /* of an accessor, or 0 */

/* mesh.c: adds the mesh, if it is new, and its instances. */
void gltf_place_mesh(gltf_reader *reader, const gltf_use *use);
const json_t *gltf_instance_attributes(gltf_document *doc, const json_t *node); /* of EXT_mesh_gpu_instancing */

/* texture.c: the texture of a textureInfo object, with the file's TEXCOORD number as `uv_set`. */
void gltf_read_texture(gltf_reader *reader, const json_t *info, scene_texture *texture);

/* material.c: GLTF_NONE is the default material. */
const gltf_material *gltf_add_material(gltf_reader *reader, uint32_t index);

/* variants.c */
void gltf_add_variants(gltf_reader *reader, const char *chosen);
uint32_t gltf_primitive_material(gltf_reader *reader, const json_t *primitive);

/* hierarchy.c: gives each of the rig's nodes its own transform and its parent. */
bool gltf_read_nodes(gltf_reader *reader);

/* camera.c and light.c: those of the shown nodes. */
void gltf_add_cameras(gltf_reader *reader);
void gltf_add_lights(gltf_reader *reader);

#endif
