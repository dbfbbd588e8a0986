/* The parts of the glTF reader. Each item of the file is read when it is first needed, and once. Functions that give
   false or NULL have failed the document, unless they say otherwise. */
#ifndef GLINT_IMPORT_GLTF_READER_H
#define GLINT_IMPORT_GLTF_READER_H

#include "import/gltf/document.h"
#include "import/gltf/draco.h"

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
    uint32_t mesh, skin;    /* the skin may be GLTF_NONE */
    const json_t *node;     /* may be NULL */
    const json_t *weights;  /* of the morph targets; may be NULL */
    const affine *to_world; /* the node's */
    bool is_shared;         /* deformed no otherwise than the mesh itself says */
} gltf_use;

typedef struct gltf_skin {
    affine to_world; /* from a space near the joints, where floats are precise */
    affine *joints;  /* from the mesh to that space */
    uint32_t joint_count;
} gltf_skin;

typedef struct gltf_node {
    uint32_t parent; /* or GLTF_NONE */
    bool is_shown;   /* belongs to the chosen scene */
    double translation[3], rotation[4], scale[3];
    bool has_matrix; /* which then stands for those three */
    affine matrix;
    affine to_world; /* set by gltf_pose_nodes */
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
    gltf_skin *skins;
    gltf_node *nodes;

    gltf_use *uses;
    size_t use_count;
    uint64_t declared_triangles, declared_instances;

    uint32_t *node_order;   /* parents before their children */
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

/* deform.c */
const gltf_skin *gltf_read_skin(gltf_reader *reader, uint32_t index);
void gltf_apply_morphs(gltf_reader *reader, const gltf_primitive *primitive, const json_t *weights,
                       const uint32_t texcoords[2], scene_mesh *mesh);
void gltf_apply_skin(gltf_reader *reader, const gltf_primitive *primitive, const gltf_skin *skin, scene_mesh *mesh);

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

/* hierarchy.c: reading gives each node its own transform; posing derives the world's from those. */
bool gltf_read_nodes(gltf_reader *reader);
void gltf_pose_nodes(gltf_reader *reader);
affine gltf_affine(const double columns[16]);

/* camera.c and light.c: those of the shown nodes. */
void gltf_add_cameras(gltf_reader *reader);
void gltf_add_lights(gltf_reader *reader);

#endif
