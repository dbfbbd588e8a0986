/* The scene in memory. Importers add to it, scene_finish completes it, and renderers only read it. */
#ifndef GLINT_SCENE_SCENE_H
#define GLINT_SCENE_SCENE_H

#include "base/array.h"
#include "base/vector.h"
#include "glint/scene.h"
#include "scene/field.h"
#include "scene/material.h"
#include "scene/rig.h"

enum {
    SCENE_MAX_TRIANGLES = 1 << 28, /* distinct ones */
    SCENE_MAX_INSTANCES = 1 << 24, /* and as many spheres */
    SCENE_MAX_EMITTERS = 1 << 24,  /* emissive triangles with instances counted, spheres and lights */
    SCENE_MAX_MATERIALS = 1 << 20,
    SCENE_MAX_MEDIA = 0xffff,
    SCENE_MAX_IMAGES = 1 << 16,
    SCENE_MAX_CAMERAS = 1 << 20,
    SCENE_MAX_VARIANTS = 1 << 12,
    SCENE_MAX_NESTED_MEDIA = 4,
};
#define SCENE_MAX_COORDINATE 1e12
#define SCENE_MAX_INTENSITY 1e20f             /* of a light or an emitter */
#define SCENE_MAX_TEXTURE_BYTES (32ull << 30) /* decoded, in all */

typedef struct scene_image {
    char *name;
    uint32_t width, height;
    uint8_t *rgba; /* top row first, straight alpha */
    /* Until scene_finish decodes them, all at once: the file's bytes. */
    uint8_t *encoded;
    size_t encoded_size;
} scene_image;

/* Triangles of one material; the front is where they wind anticlockwise. All but positions and indices may be NULL. */
typedef struct scene_mesh {
    char *name;
    uint32_t material;
    uint32_t vertex_count, triangle_count;
    uint32_t *indices;
    float *positions;   /* xyz */
    float *normals;     /* xyz; unit length after scene_finish, or zero for the triangle's own. NULL shades flat */
    float *tangents;    /* xyz and handedness, as in glTF; after scene_finish, there whenever the material needs them */
    float *uvs[2];      /* (0, 0) where absent */
    float *colors;      /* linear rgba; multiplies the base colour and alpha */
    dvec3 lower, upper; /* set by scene_finish: object-space bounds */
    uint32_t deformer;  /* 1 more than the index of the one that animates it, or 0 */
    bool is_mobile;     /* one of its instances is */
} scene_mesh;

typedef struct scene_instance {
    char *name; /* may be NULL */
    uint32_t mesh;
    uint32_t attachment;  /* 1 more than the index of the one that animates it, or 0 */
    affine to_world;      /* a negative determinant turns the winding over, so that the front stays the front */
    float pane_thickness; /* set by scene_finish: world units if this is a flat pane of clear solid glass, or 0 */
    bool is_mobile;       /* it may move or change shape after scene_finish */
} scene_instance;

typedef struct scene_sphere {
    char *name; /* may be NULL */
    uint32_t material;
    dvec3 center;
    double radius;
    scene_field *field; /* may be NULL; if not, the sphere only bounds this shape. Free it */
} scene_sphere;

typedef enum scene_light_type {
    SCENE_LIGHT_POINT,
    SCENE_LIGHT_SPOT,
    SCENE_LIGHT_DIRECTIONAL,
    SCENE_LIGHT_PATCH, /* a piece of an emitter, only among scene_whitted_lights */
} scene_light_type;

typedef struct scene_light {
    scene_light_type type;
    uint32_t attachment; /* as an instance's */
    dvec3 position;
    dvec3 direction;            /* unit; the way the light travels */
    float intensity[3];         /* candela, or lux if directional */
    float radius;               /* world units; if directional, the angular radius in radians */
    float range;                /* 0 for none */
    float cos_inner, cos_outer; /* of a spot's cones */
    bool is_visible;            /* stands for something that rays can hit: an emitter, or the environment's sun */
} scene_light;

typedef struct scene_camera {
    char *name;
    char alias[64]; /* a second name to choose it by, such as its glTF node's; may be empty */
    glint_camera view;
    double aspect;       /* width over height; 0 if the file gives none */
    uint32_t attachment; /* as an instance's */
} scene_camera;

/* Latitude and longitude: the top row is +Y, the middle column -Z, and +X lies three quarters of the way across. */
typedef struct scene_environment {
    glint_image radiance; /* finite and not negative; no pixels for black, 1x1 for one colour */
    double rotation;      /* the file's wish for glint_settings.environment_rotation */
    bool is_stated;       /* by the file or the options, so that no daylight is added */
} scene_environment;

/* Keeps an instance, a light or a camera at `outer` * `*frame` * `inner`. */
typedef struct scene_attachment {
    const affine *frame; /* a rig's */
    affine outer, inner;
    uint32_t mesh; /* an instance's own, after scene_finish. While it is scaled to nothing, it shows `empty_mesh` */
} scene_attachment;

typedef struct scene_animation {
    bool is_wanted;          /* importers read none otherwise */
    const char *wanted_name; /* while importing: a name or an index; NULL for each file's usual choice */
    bool has_wanted_name;    /* some file had it */
    ARRAY_OF(char *) names;  /* that the files offer, even if none is wanted */
    ARRAY_OF(rig) rigs;
    ARRAY_OF(scene_attachment) attachments;
    ARRAY_OF(struct scene_deformer) deformers;

    /* Set by scene_finish. */
    double duration, time;        /* seconds */
    uint32_t empty_mesh;          /* one triangle of no area */
    dvec3 rest_lower, rest_upper; /* the world bounds before posing */
} scene_animation;

/* Counters, which a renderer compares with its own copy to see what it must take in again. */
typedef struct scene_changes {
    uint64_t poses;  /* anything moved */
    uint64_t shapes; /* meshes were deformed */
    uint64_t lights; /* lights or emitters moved */
    uint64_t sun;    /* the daylight's turned */
    uint64_t roster; /* an instance became mobile */
} scene_changes;

struct glint_scene {
    ARRAY_OF(scene_mesh) meshes;
    ARRAY_OF(scene_instance) instances;
    ARRAY_OF(scene_sphere) spheres;
    ARRAY_OF(scene_material) materials;
    ARRAY_OF(scene_image) images;
    ARRAY_OF(scene_light) lights;
    ARRAY_OF(scene_camera) cameras;
    ARRAY_OF(char *) variants; /* names that the files offer */
    scene_environment environment;
    scene_animation animation;
    scene_changes changes;
    dvec3 turntable_pivot;       /* a point on its upright axis */
    glint_options wishes;        /* a scene file's render settings; no strings */
    bool has_daylight, has_lamp; /* built-in lights; the lamp is the last of `lights` */
    dvec3 towards_sun;           /* of that daylight */
    bool is_bare_model;          /* not a Glint scene file */
    size_t added_triangles;      /* distinct ones, counted against the limit */

    /* Set by scene_finish. */
    bool is_closed;           /* it has begun, so nothing more may be added */
    bool is_finished;         /* it has succeeded */
    ARRAY_OF(uint32_t) media; /* materials that bound a volume; where volumes overlap, the earlier fills the space */
    dvec3 lower, upper;       /* world bounds */
    double decode_seconds;
    dvec3 origin; /* a world point amid the detail, for single-precision renderers to measure from */
};

glint_result scene_create(glint_report *report, glint_scene **out);

/* Each takes over the item's memory (names too), even when it fails, and checks the limits and the values: indices in
   range, finite numbers. The new item is the last of its array. */
glint_result scene_add_mesh(glint_scene *scene, scene_mesh mesh, glint_report *report);
glint_result scene_add_instance(glint_scene *scene, scene_instance instance, glint_report *report);
glint_result scene_add_sphere(glint_scene *scene, scene_sphere sphere, glint_report *report);
glint_result scene_add_material(glint_scene *scene, scene_material material, glint_report *report);
glint_result scene_add_image(glint_scene *scene, scene_image image, glint_report *report);
glint_result scene_add_light(glint_scene *scene, scene_light light, glint_report *report);
glint_result scene_add_camera(glint_scene *scene, scene_camera camera, glint_report *report);
glint_result scene_add_variant(glint_scene *scene, const char *name, glint_report *report); /* copies; once each */

/* False when memory runs out; destroy the copy either way. */
bool scene_mesh_copy(const scene_mesh *mesh, scene_mesh *out);
void scene_mesh_destroy(scene_mesh *mesh);
void scene_image_destroy(scene_image *image);

/* For an importer that needs the pixels before scene_finish. A failure leaves the image as it was. */
glint_result scene_image_decode(scene_image *image, glint_report *report);

/* Decodes images, drops what cannot be seen, generates tangents, ranks media, finds panes and bounds. Afterwards every
   mesh has triangles and, unless animation hides it, an instance, and every transform has an inverse. Triangles of no
   area may remain. */
glint_result scene_finish(glint_scene *scene, glint_report *report);

/* A digest of all in a finished scene that affects its radiance: not names, cameras or wishes. */
uint64_t scene_digest(const glint_scene *scene);

/* Its two steps. The first changes only with `changes.roster`. */
uint64_t scene_still_digest(const glint_scene *scene);
uint64_t scene_pose_digest(const glint_scene *scene, uint64_t still_digest);

/* Lights, emissive spheres, and emissive triangles with instances counted. */
uint64_t scene_count_emitters(const glint_scene *scene);

/* The media that hold a world point, lowest index first; unused places are SCENE_NONE. */
void scene_media_at(const glint_scene *scene, dvec3 point, uint32_t media[SCENE_MAX_NESTED_MEDIA]);

/* What `whitted` lights a scene with. The environment's parts are before its rotation. */
typedef struct scene_whitted_lighting {
    ARRAY_OF(scene_light) lights; /* free `items`. The environment's suns are the visible directional ones */
    dvec3 ambient;                /* a white surface facing n shows max(0, ambient + ambient_slope * n) */
    dvec3 ambient_slope[3];       /* rgb for a unit of n's x, y and z */
} scene_whitted_lighting;

glint_result scene_whitted_lights(const glint_scene *scene, glint_report *report, scene_whitted_lighting *out);

#endif
