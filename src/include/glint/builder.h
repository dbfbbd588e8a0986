/* Building a scene from arrays. Every call copies what it is given and checks it; one that fails adds nothing. */
#ifndef GLINT_BUILDER_H
#define GLINT_BUILDER_H

#include "glint/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An empty scene. Add to it, finish it, and destroy it with glint_scene_destroy. */
glint_result glint_scene_create(glint_report *report, glint_scene **out);

#define GLINT_NO_TEXTURE UINT32_MAX

/* Four bytes a pixel with straight alpha, top row first. It is filtered, and repeats. */
glint_result glint_scene_add_texture(glint_scene *scene, uint32_t width, uint32_t height, const uint8_t *rgba,
                                     glint_report *report, uint32_t *index);

/* glTF's material, as docs/shading.md defines it. Start from glint_default_material. */
typedef struct glint_material {
    const char *name; /* may be NULL */
    float base_color[3], metallic, roughness;
    float alpha;        /* under 1, the surface is blended */
    float alpha_cutoff; /* over 0, it is cut away where alpha times the base colour texture's is lower */
    float emission[3];  /* radiance */
    bool double_sided;  /* emits from the back too */
    float ior, specular, transmission;
    bool solid;          /* bounds a volume; otherwise a thin wall */
    float absorption[3]; /* of that volume, per world unit */
    float clearcoat, clearcoat_roughness;
    float sheen_color[3], sheen_roughness;
    /* Colours are sRGB; roughness is in green and metalness in blue. */
    uint32_t base_color_texture, emission_texture, metallic_roughness_texture, normal_texture;
} glint_material;

/* A white, rough dielectric of index 1.5, with no textures. */
glint_material glint_default_material(void);
glint_result glint_scene_add_material(glint_scene *scene, const glint_material *material, glint_report *report,
                                      uint32_t *index);

/* Triangles of one material. A mesh shows only where an instance places it. */
typedef struct glint_mesh {
    const char *name; /* may be NULL */
    uint32_t material;
    uint32_t vertex_count, triangle_count;
    const uint32_t *indices; /* three a triangle, anticlockwise from the front */
    const float *positions;  /* xyz */
    const float *normals;    /* xyz; NULL shades flat */
    const float *uvs;        /* from the texture's top left corner; may be NULL */
    const float *colors;     /* linear rgba, which multiplies the base colour; may be NULL */
} glint_mesh;

glint_result glint_scene_add_mesh(glint_scene *scene, const glint_mesh *mesh, glint_report *report, uint32_t *index);

/* `to_world` is an affine 4x4 matrix, column after column as in glTF; NULL leaves the mesh where it is. */
glint_result glint_scene_add_instance(glint_scene *scene, uint32_t mesh, const double to_world[16],
                                      glint_report *report);

glint_result glint_scene_add_sphere(glint_scene *scene, glint_vec3 center, double radius, uint32_t material,
                                    glint_report *report);

typedef enum glint_light_type { GLINT_LIGHT_POINT, GLINT_LIGHT_SPOT, GLINT_LIGHT_DIRECTIONAL } glint_light_type;

typedef struct glint_light {
    glint_light_type type;
    glint_vec3 position, direction;  /* the way the light travels */
    float intensity[3];              /* candela, or lux if directional */
    double radius;                   /* for soft shadows: world units, or degrees if directional */
    double inner_angle, outer_angle; /* of a spot, in degrees from its axis; an outer one of 0 selects 45 */
} glint_light;

glint_result glint_scene_add_light(glint_scene *scene, const glint_light *light, glint_report *report);

/* A latitude-longitude picture, or one pixel for one colour. NULL is black. Either way no daylight is added. */
glint_result glint_scene_set_environment(glint_scene *scene, const glint_image *radiance, glint_report *report);

/* Makes the scene ready to render, and chooses the settings as glint_scene_load does for a model file. `options` may be
   NULL. Nothing can be added afterwards, and after a failure the scene can only be destroyed. */
glint_result glint_scene_finish(glint_scene *scene, const glint_options *options, glint_report *report,
                                glint_settings *settings);

#ifdef __cplusplus
}
#endif
#endif
