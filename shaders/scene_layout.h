/* The scene on the device. docs/shading.md says what the values do. */
#ifndef GLINT_SCENE_LAYOUT_H
#define GLINT_SCENE_LAYOUT_H
#include "field_layout.h"
#include "tree_layout.h"

#define OBJECT_TURNED 0x1u /* rotated or unevenly scaled */
#define OBJECT_MIRRORED 0x2u
#define OBJECT_HAS_VERTICES 0x4u
#define OBJECT_HAS_EXTRAS 0x8u
#define OBJECT_SHEER 0x10u       /* `path`'s shadow rays may cross it */
#define OBJECT_SEE_THROUGH 0x20u /* `whitted`'s may */

SHARED_STRUCT(gpu_object)
{
    uint flags, material, first_vertex, first_extra;
    uint first_emitter; /* or NONE */
    float pane_thickness;
    uint first_step, end_step; /* of a distance field; equal for anything else */
    vec4 rows[3];              /* mesh space to tree space. A sphere has half its field's box, in radii, and itself */
};
ASSERT_SIZE(gpu_object, 80);

SHARED_STRUCT(gpu_field_step)
{
    uint kind, power, iterations;
    float bulb_bound;
    vec3 core;
    float rounding;
    vec4 rows[3]; /* the field's space to the shape's */
};
ASSERT_SIZE(gpu_field_step, 80);
BUFFER_TYPE(field_step_table, readonly restrict, 16, gpu_field_step at[]);

/* Directions are octahedral, as two signed 16-bit numbers, which never reach this value. */
#define NO_DIRECTION 0x80008000u

SHARED_STRUCT(gpu_vertex)
{
    vec2 uv;
    uint normal;
    uint tangent; /* the lowest bit is set for handedness -1 */
};
ASSERT_SIZE(gpu_vertex, 16);

SHARED_STRUCT(gpu_vertex_extra)
{
    vec2 uv;
    uint red_green, blue_alpha; /* 16-bit fractions */
};
ASSERT_SIZE(gpu_vertex_extra, 16);

/* In the order of scene_slot. Specialisation constant 1 has a bit for each that is in use. */
#define SLOT_BASE_COLOR 0
#define SLOT_EMISSION 1
#define SLOT_SPECULAR_COLOR 2
#define SLOT_SHEEN_COLOR 3
#define SLOT_ALPHA 4
#define SLOT_METALLIC 5
#define SLOT_ROUGHNESS 6
#define SLOT_SPECULAR 7
#define SLOT_TRANSMISSION 8
#define SLOT_CLEARCOAT 9
#define SLOT_CLEARCOAT_ROUGHNESS 10
#define SLOT_SHEEN_ROUGHNESS 11
#define SLOT_IRIDESCENCE 12
#define SLOT_IRIDESCENCE_THICKNESS 13
#define SLOT_NORMAL 14
#define SLOT_CLEARCOAT_NORMAL 15
#define SLOT_ANISOTROPY 16
#define SLOTS_OF_COLORS 0xfu
#define SLOTS_OF_DIRECTIONS 0x1c000u

#define WRAP_REPEAT 0u
#define WRAP_CLAMP 1u
#define WRAP_MIRROR 2u
#define TEXTURE_SECOND_UV 0x10u
#define TEXTURE_NEAREST 0x20u

BUFFER_TYPE(word_table, readonly restrict, 4, uint at[]);

/* One look-up, which may serve several slots. */
SHARED_STRUCT(gpu_texture)
{
    vec3 u_row;
    uint slots;
    vec3 v_row;
    uint channels; /* two bits for each slot from SLOT_ALPHA on */
    word_table texels;
    uint size;  /* width - 1 | (height - 1) << 16 */
    uint flags; /* two bits for each axis's wrap, and TEXTURE_ bits */
};
ASSERT_SIZE(gpu_texture, 48);

#define MATERIAL_BLEND 0x1u
#define MATERIAL_MASK 0x2u
#define MATERIAL_DOUBLE_SIDED 0x4u
#define MATERIAL_UNLIT 0x8u
#define MATERIAL_GLOSSINESS 0x10u
#define NO_MEDIUM 0xffffu

SHARED_STRUCT(gpu_material)
{
    uint flags, first_texture, texture_count;
    float alpha_cutoff;
    vec3 base_color;
    float alpha;
    float metallic, roughness, ior, normal_scale;
    vec3 specular_color;
    float specular;
    vec3 emission;
    float transmission;
    vec3 sheen_color;
    float sheen_roughness;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    uint medium;
    float iridescence, iridescence_ior, thinnest_film, film_thickness;
    vec2 anisotropy_direction;
    float anisotropy, unused;
};
ASSERT_SIZE(gpu_material, 144);

SHARED_STRUCT(gpu_medium)
{
    vec3 absorption;
    float ior;
    vec3 unused;
    float dispersion;
};
ASSERT_SIZE(gpu_medium, 32);

#define EMITTER_SPHERE 0x1u
#define EMITTER_DOUBLE_SIDED 0x2u
#define EMITTER_TEXTURED 0x4u /* its emission or alpha varies */

/* A triangle whose front winds anticlockwise, or a sphere at `a` of radius b.x. */
SHARED_STRUCT(gpu_emitter)
{
    vec3 a;
    uint flags;
    vec3 b;
    uint leaf; /* in the light tree, or NONE */
    vec3 c;
    uint object;
    vec3 radiance;
    uint medium; /* that it bounds, or NO_MEDIUM */
    uint vertex_a, vertex_b, vertex_c, unused_vertex;
};
ASSERT_SIZE(gpu_emitter, 80);

#define LIGHT_SPOT 0x1u
#define LIGHT_DIRECTIONAL 0x2u
#define LIGHT_PATCH 0x4u
#define LIGHT_VISIBLE 0x8u

SHARED_STRUCT(gpu_light)
{
    vec3 position;
    uint flags;
    vec3 direction;
    float radius; /* if directional, 1 - cos of the angular radius */
    vec3 intensity;
    float inverse_range;
    float cos_outer, cone_scale, unused_a, unused_b;
};
ASSERT_SIZE(gpu_light, 64);

#define LINK_LEAF 0x80000000u
#define LINK_LAMP 0x40000000u
#define LINK_INDEX 0x3fffffffu

/* Node 0 is the root. Siblings are neighbours, and all of the first's descendants come before the second's. */
SHARED_STRUCT(gpu_light_node)
{
    vec3 center;
    float radius;
    uint axis;        /* octahedral */
    float cos_spread; /* of the normals about the axis */
    float intensity;
    uint link; /* the first child; or LINK_LEAF and an emitter; or LINK_LEAF, LINK_LAMP and a light */
};
ASSERT_SIZE(gpu_light_node, 32);

/* Walker's alias method: stay with chance `keep`, else take `other`. */
SHARED_STRUCT(gpu_alias)
{
    float keep;
    uint other;
    float chance, other_chance;
};
ASSERT_SIZE(gpu_alias, 16);

BUFFER_TYPE(row_table, readonly restrict, 16, vec4 at[]);
BUFFER_TYPE(float_table, readonly restrict, 4, float at[]);
BUFFER_TYPE(node_table, readonly restrict, 16, tree_node at[]);
BUFFER_TYPE(detail_table, readonly restrict, 16, tree_detail at[]);
BUFFER_TYPE(object_table, readonly restrict, 16, gpu_object at[]);
BUFFER_TYPE(vertex_table, readonly restrict, 16, gpu_vertex at[]);
BUFFER_TYPE(extra_table, readonly restrict, 16, gpu_vertex_extra at[]);
BUFFER_TYPE(material_table, readonly restrict, 16, gpu_material at[]);
BUFFER_TYPE(texture_table, readonly restrict, 16, gpu_texture at[]);
BUFFER_TYPE(medium_table, readonly restrict, 16, gpu_medium at[]);
BUFFER_TYPE(emitter_table, readonly restrict, 16, gpu_emitter at[]);
BUFFER_TYPE(light_table, readonly restrict, 16, gpu_light at[]);
BUFFER_TYPE(light_node_table, readonly restrict, 16, gpu_light_node at[]);
BUFFER_TYPE(alias_table, readonly restrict, 16, gpu_alias at[]);

/* What an instance of the driver's acceleration structure stands for. */
SHARED_STRUCT(gpu_hardware_instance)
{
    uint first_primitive; /* in hardware_primitives, which holds the ray_hit.primitive of each */
    uint instance;        /* as in ray_hit */
};

BUFFER_TYPE(hardware_instance_table, readonly restrict, 8, gpu_hardware_instance at[]);

SHARED_STRUCT(scene_constants)
{
    row_table tree;
    detail_table details;
    object_table objects;
    vertex_table vertices;
    extra_table extras;
    material_table materials;
    texture_table textures;
    medium_table media;
    emitter_table emitters;
    light_table lights; /* the directional ones first */
    light_node_table light_nodes;
    alias_table sun_aliases;
    row_table environment;
    alias_table environment_aliases;
    row_table ggx_albedo;
    float_table anisotropic_albedo;
    float_table sheen_albedo;
    light_table whitted_lights;
    hardware_instance_table hardware_instances;
    word_table hardware_primitives;
    uint hardware_tree_low, hardware_tree_high;
    field_step_table field_steps;

    uint environment_width, environment_height, environment_cells_across, environment_cells_down;
    vec3 environment_color;       /* without a map */
    float environment_importance; /* these two are rough irradiances, for choosing a kind of light */
    float sun_importance;
    uint sun_count, whitted_light_count;
    uint halves_of_1024; /* 0x64006400. As a literal it would cost traversal an instruction each time */
    vec4 ambient[4];     /* `whitted`: rgb, and its slope along x, y and z */
};
ASSERT_SIZE(scene_constants, 288);

#endif
