/* An OBJ file's materials. Only those that faces use are parsed, so the rest cost no textures. */
#ifndef GLINT_IMPORT_OBJ_MTL_H
#define GLINT_IMPORT_OBJ_MTL_H

#include "import/name_table.h"
#include "import/text.h"
#include "scene/scene.h"

typedef struct mtl_file {
    char *path;
    file_bytes bytes;
    bool is_blenders;
} mtl_file;

typedef struct mtl_definition {
    size_t file;
    text body;
} mtl_definition;

/* A material whose alpha or bump map must be looked at before its meaning is known. */
typedef struct mtl_unsettled {
    uint32_t material;
    bool has_alpha_map, has_bump_map;
} mtl_unsettled;

/* Set the first three, and zero the rest. */
typedef struct mtl_library {
    glint_scene *scene;
    const char *model_path;
    bool has_colors; /* the model's vertices do */

    ARRAY_OF(mtl_file) files;
    ARRAY_OF(mtl_definition) definitions;
    ARRAY_OF(mtl_unsettled) unsettled;
    name_table seen_files, definition_names, material_names;
    name_table image_names; /* a file's number and a name in it, to an image plus one */
    size_t named_files, undefined_materials;
    bool misses_a_file;
} mtl_library;

/* mtl.c: reads the files that an `mtllib` statement names. A missing one gets a note. */
glint_result mtl_read_libraries(mtl_library *library, text names, glint_report *report);

/* The scene's material for a `usemtl` name, which may be "". An undefined one is plain. */
glint_result mtl_find_material(mtl_library *library, const char *name, glint_report *report, uint32_t *index);

void mtl_library_destroy(mtl_library *library);

/* mtl_maps.c: chooses the alpha maps' channels, and turns height maps into normal maps. Call it last. */
glint_result mtl_settle_maps(mtl_library *library, glint_report *report);

/* What a definition says. */

typedef enum mtl_key {
    MTL_KD,
    MTL_KS,
    MTL_KE,
    MTL_KA,
    MTL_TF,
    MTL_NS, /* the first that is not a colour */
    MTL_NI,
    MTL_D,
    MTL_TR,
    MTL_ILLUM,
    MTL_PR,
    MTL_PM,
    MTL_PS,
    MTL_PC,
    MTL_PCR,
    MTL_ANISO,
    MTL_ANISOR,
    MTL_KEY_COUNT
} mtl_key;

typedef struct mtl_values {
    bool has[MTL_KEY_COUNT];
    dvec3 of[MTL_KEY_COUNT]; /* one number fills all three; absent ones are 0 */
    bool is_blenders;
    bool misses_color_map;
    bool has_shininess_map; /* in the roughness slot */
} mtl_values;

/* mtl_shading.c: sets the values of a material whose textures are in place. docs/formats.md gives the rules. */
void mtl_set_shading(scene_material *material, const mtl_values *values);

#endif
