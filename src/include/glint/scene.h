/* Loading a scene, and choosing the settings to render it with. */
#ifndef GLINT_SCENE_H
#define GLINT_SCENE_H

#include "glint/image.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct glint_scene glint_scene;

typedef enum glint_integrator {
    GLINT_INTEGRATOR_DEFAULT,
    GLINT_INTEGRATOR_PATH,
    GLINT_INTEGRATOR_WHITTED,
    GLINT_INTEGRATOR_RADIOSITY,
} glint_integrator;

typedef enum glint_fresnel { GLINT_FRESNEL_DEFAULT, GLINT_FRESNEL_SCHLICK, GLINT_FRESNEL_EXACT } glint_fresnel;
typedef enum glint_up { GLINT_UP_DEFAULT, GLINT_UP_Y, GLINT_UP_Z } glint_up;
typedef enum glint_daylight { GLINT_DAYLIGHT_AUTO, GLINT_DAYLIGHT_ON, GLINT_DAYLIGHT_OFF } glint_daylight;
typedef enum glint_exposure { GLINT_EXPOSURE_DEFAULT, GLINT_EXPOSURE_AUTO, GLINT_EXPOSURE_FIXED } glint_exposure;

/* As the command line spells them; NULL for the default and for no such value. */
const char *glint_integrator_name(glint_integrator integrator);
const char *glint_fresnel_name(glint_fresnel fresnel);

enum {
    GLINT_MAX_IMAGE_SIDE = 32768,
    GLINT_MAX_IMAGE_PIXELS = 1 << 28,
    GLINT_MAX_SAMPLES = 1 << 30,
    GLINT_MAX_DEPTH = 1024,
    GLINT_MAX_WHITTED_DEPTH = 32,
    GLINT_MAX_PATCHES = 1 << 24,
    GLINT_MAX_PATCH_RAYS = 1 << 20,
    GLINT_MAX_EXPOSURE = 100, /* stops, either way */
};

enum {
    GLINT_DEFAULT_PATH_DEPTH = 256,
    GLINT_DEFAULT_WHITTED_DEPTH = 10,
    GLINT_DEFAULT_PATH_SAMPLES = 1024,
    GLINT_DEFAULT_WHITTED_SAMPLES = 64,  /* and for `radiosity` */
    GLINT_DEFAULT_NOISE_SAMPLES = 65536, /* the limit with only a noise target */
};

#define GLINT_LOWEST_NOISE 0.0001

typedef struct glint_camera {
    glint_vec3 eye, target, up; /* world space; up need not be square to the view, but is not along it */
    double fov;                 /* vertical, in degrees */
    double orthographic_height; /* world units; 0 for a perspective camera */
    double aperture;            /* lens radius in world units; 0 for a pinhole */
    double focus_distance;      /* along the view; positive when there is an aperture */
} glint_camera;

/* Wishes that override the scene's own. Zero leaves each to the scene, and then to Glint. */
typedef struct glint_options {
    const char *environment; /* a file, or "none" */
    const char *variant;     /* a KHR_materials_variants name */
    glint_up up;             /* of a model file */

    bool is_animated;      /* keep the animation, for glint/animation.h */
    const char *animation; /* a name or an index, which keeps that one */
    bool is_turntable;     /* for glint_scene_turn; frames a bare model for every side, unless a view is given */

    const char *camera; /* a name or an index */
    bool has_eye, has_target, has_camera_up, has_aperture;
    glint_vec3 eye, target, camera_up;
    double fov, orthographic_height, aperture, focus_distance;

    glint_daylight daylight; /* the built-in one, where no environment is stated */
    bool has_sun, has_lamp, has_environment_rotation;
    glint_vec3 sun;  /* the direction towards the daylight's sun; asks for daylight too */
    glint_vec3 lamp; /* where to add the lamp that a closed room gets */
    double environment_rotation;

    uint32_t width, height;
    uint32_t samples;
    double seconds;
    bool has_seed;
    uint32_t seed;
    uint32_t max_depth;
    glint_integrator integrator;
    glint_fresnel fresnel;
    uint32_t patches, patch_rays;
    bool has_passes, is_transparent;
    double noise;

    glint_exposure exposure_mode;
    bool has_tone;
    glint_look look;
} glint_options;

/* Everything that decides a picture of a scene, with no default left open. */
typedef struct glint_settings {
    glint_camera camera;
    uint32_t width, height;
    uint32_t samples; /* a pixel, at most */
    double seconds;   /* of rendering, at most; 0 for no limit */
    uint32_t seed;
    uint32_t max_depth; /* path segments; 1 shows only emitters */
    glint_integrator integrator;
    glint_fresnel fresnel;
    uint32_t patches, patch_rays; /* for `radiosity`; 0 suits each to the scene and the device */
    double environment_rotation;  /* degrees about +Y, anticlockwise from above */
    glint_look look;

    /* These need the `path` integrator on a Vulkan device. */
    bool has_passes;     /* films get the layers of glint/passes.h */
    bool is_transparent; /* the background lights the scene, but the camera does not see it */
    double noise;        /* each area stops at this relative error, as exposed by the look; 0 samples evenly */

    /* A share of the work. Loading leaves both zero, which is all of it. */
    glint_rectangle crop;  /* the pixels to render; each comes out as in the whole picture */
    uint32_t first_sample; /* the share is `samples` samples from this one on */
} glint_settings;

/* The crop, or else the whole picture. */
glint_rectangle glint_settings_window(const glint_settings *settings);

/* Reads a Glint scene or a model file. `options` may be NULL. With `settings`, it also chooses the camera, lighting,
   size and exposure that neither the file nor the options state, and notes each choice. A scene is ready to render
   only after that; pass NULL just to inspect a file. */
glint_result glint_scene_load(const char *path, const glint_options *options, glint_report *report, glint_scene **out,
                              glint_settings *settings);
void glint_scene_destroy(glint_scene *scene);

typedef struct glint_scene_info {
    uint64_t triangles; /* instances counted */
    uint64_t distinct_triangles, emissive_triangles;
    uint32_t meshes, instances, spheres, materials, textures, lights, cameras, variants;
    uint32_t animations; /* that the files offer, whether or not one was kept */
    uint64_t texture_bytes;
    bool has_environment;
    bool has_daylight, has_lamp; /* built-in lights that loading added */
    glint_vec3 sun, lamp;        /* as in glint_options */
    glint_vec3 lower, upper;     /* world bounds */
} glint_scene_info;

glint_scene_info glint_scene_describe(const glint_scene *scene);

/* The bounds of what a camera should frame: everything but a vast ground. */
glint_result glint_scene_subject(const glint_scene *scene, glint_report *report, glint_vec3 *lower, glint_vec3 *upper);

/* Names live as long as the scene, and are printable. */
const char *glint_scene_camera_name(const glint_scene *scene, uint32_t index);
const char *glint_scene_variant_name(const glint_scene *scene, uint32_t index);
glint_camera glint_scene_camera(const glint_scene *scene, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
