/* What the parts of the scene file's reader share. Their errors go to the entries' status. */
#ifndef GLINT_IMPORT_JSON_READER_H
#define GLINT_IMPORT_JSON_READER_H

#include "import/json/entry.h"
#include "import/name_table.h"
#include "scene/scene.h"

#define MAX_BRIGHTNESS 1e12
#define ANY_ANGLE FROM_TO(-1e6, 1e6)
#define ANY_LENGTH FROM_TO(0, SCENE_MAX_COORDINATE)
#define ANY_SIZE OVER_ZERO_TO(SCENE_MAX_COORDINATE)

/* What a model file brought, held outside the scene until it is placed. */
typedef struct model_file {
    glint_up up;
    size_t first_mesh, mesh_count;
    uint32_t *own_materials; /* by mesh, as the file has them */
    bool is_placed;          /* so that its meshes are taken, and other materials need copies */
    ARRAY_OF(scene_instance) instances;
    ARRAY_OF(scene_light) lights;
    ARRAY_OF(scene_camera) cameras;
} model_file;

typedef struct scene_reader {
    glint_scene *scene;
    const char *path;
    const glint_options *options;
    glint_report *report;
    name_table material_names;  /* to scene materials */
    name_table shape_materials; /* those written in place, by their JSON */
    name_table checkers;        /* to scene images */
    name_table file_keys;       /* to `files` */
    name_table mesh_sets;       /* a file with its overrides, to where its meshes start in `mesh_lists` */
    name_table mesh_versions;   /* a file's mesh and a material, to the scene's mesh */
    ARRAY_OF(uint32_t) mesh_lists;
    ARRAY_OF(model_file) files;
} scene_reader;

/* material.c */
void read_named_materials(scene_reader *reader, entry from);

/* A name or a material in place; the default one if absent. SCENE_NONE after an error. */
uint32_t read_material(scene_reader *reader, entry from);

/* Adds a copy of `material`, changed by the keys of `from`, which may be absent. SCENE_NONE after an error. */
uint32_t add_changed_material(scene_reader *reader, entry from, scene_material material, const char *name);

/* texture.c */
void read_textures(scene_reader *reader, entry from, scene_material *material);

/* shape.c */
void read_object(scene_reader *reader, entry from);
void read_ground(scene_reader *reader, entry from);

/* The object's "rotate" and "position", after this scale. */
affine read_placement(entry *object, dvec3 scale);

/* A copy of the optional "name", or of `fallback`, which may be NULL. Call it last, and hand it to the scene. */
char *copy_name(const entry *object, const char *fallback);

/* distance_field.c */
void read_distance_field(scene_reader *reader, entry *object);

/* placed_model.c */
void read_placed_model(scene_reader *reader, entry *object);
void model_file_destroy(model_file *file);

/* lighting.c */
void read_light(scene_reader *reader, entry from);
void read_environment(scene_reader *reader, entry from);

/* scene_file.c: the path that a "file" key means. Free it; NULL after an error. */
char *find_named_file(const scene_reader *reader, entry from);

#endif
