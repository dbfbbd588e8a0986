/* Spheres, quads, boxes and the ground. */
#include "import/json/reader.h"

#include "scene/finish.h"

#include <stdlib.h>
#include <string.h>

/* In the objects' largest extent. */
#define GROUND_EXTENTS 200
#define GROUND_GAP 1e-4 /* keeps it apart from a flat underside, which would otherwise show through at random */

/* Its edges are `u`, to a texture's right, and `v`, to its top. */
typedef struct quad {
    dvec3 center, u, v;
    float uv_lower[2], uv_upper[2];
} quad;

static quad whole_texture_quad(dvec3 center, dvec3 u, dvec3 v)
{
    return (quad){center, u, v, {0, 0}, {1, 1}};
}

char *copy_name(const entry *object, const char *fallback)
{
    const char *name = json_string_value(json_object_get(object->value, "name"));
    if (!name) name = fallback;
    return name ? strdup(name) : NULL;
}

affine read_placement(entry *object, dvec3 scale)
{
    double degrees[3] = {0};
    entry_numbers(entry_optional(object, "rotate"), ANY_ANGLE, 3, degrees);
    affine placement = {.axis = {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}};
    for (int axis = 0; axis < 3; axis++) {
        double half_angle = to_radians(degrees[axis]) / 2, rotation[4] = {0, 0, 0, cos(half_angle)};
        rotation[axis] = sin(half_angle);
        affine turn = affine_from_parts(v3(0, 0, 0), rotation, v3(1, 1, 1));
        placement = affine_compose(&turn, &placement);
    }
    entry_vector(entry_optional(object, "position"), &placement.origin);
    return placement;
}

static void store_quad(scene_mesh *mesh, uint32_t index, const quad *face)
{
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        mesh->indices[6 * index + i] = 4 * index + corners[i];
    for (uint32_t i = 0; i < 4; i++) {
        bool is_right = i == 1 || i == 2, is_top = i >= 2;
        dvec3 point = v3_add_scaled(v3_add_scaled(face->center, face->u, is_right - 0.5), face->v, is_top - 0.5);
        size_t vertex = 4 * index + i;
        v3_store(point, mesh->positions + 3 * vertex);
        mesh->uvs[0][2 * vertex] = is_right ? face->uv_upper[0] : face->uv_lower[0];
        mesh->uvs[0][2 * vertex + 1] = is_top ? face->uv_lower[1] : face->uv_upper[1];
    }
}

static void add_quads(scene_reader *reader, const entry *object, const quad *faces, uint32_t count, uint32_t material,
                      affine to_world)
{
    scene_mesh mesh = {
        .material = material,
        .vertex_count = 4 * count,
        .triangle_count = 2 * count,
        .indices = malloc(count * sizeof(uint32_t[6])),
        .positions = malloc(count * sizeof(float[4][3])),
        .uvs = {malloc(count * sizeof(float[4][2]))},
    };
    if (!mesh.indices || !mesh.positions || !mesh.uvs[0]) {
        scene_mesh_destroy(&mesh);
        entry_no_memory(object);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        store_quad(&mesh, i, &faces[i]);
    scene_instance instance = {.mesh = (uint32_t)reader->scene->meshes.count, .to_world = to_world};
    if (!entry_check(object, scene_add_mesh(reader->scene, mesh, reader->report))) return;
    instance.name = copy_name(object, object->key);
    entry_check(object, scene_add_instance(reader->scene, instance, reader->report));
}

static void read_sphere(scene_reader *reader, entry *object)
{
    scene_sphere sphere = {.radius = 1, .material = read_material(reader, entry_optional(object, "material"))};
    entry_vector(entry_optional(object, "position"), &sphere.center);
    entry_number(entry_optional(object, "radius"), ANY_SIZE, &sphere.radius);
    if (!entry_close(object)) return;
    sphere.name = copy_name(object, NULL);
    entry_check(object, scene_add_sphere(reader->scene, sphere, reader->report));
}

static void read_quad(scene_reader *reader, entry *object)
{
    uint32_t material = read_material(reader, entry_optional(object, "material"));
    affine to_world = AFFINE_IDENTITY;
    dvec3 u = {0}, v = {0};
    entry_vector(entry_optional(object, "position"), &to_world.origin);
    entry_vector(entry_required(object, "u"), &u);
    entry_vector(entry_required(object, "v"), &v);
    if (v3_length(v3_cross(u, v)) == 0) entry_fail(object, "\"u\" and \"v\" enclose no area");
    quad face = whole_texture_quad(v3(0, 0, 0), u, v);
    if (entry_close(object)) add_quads(reader, object, &face, 1, material, to_world);
}

static void read_box(scene_reader *reader, entry *object)
{
    static const dvec3 edges[6][2] = {
        {{1, 0, 0}, {0, 1, 0}}, {{0, 0, -1}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}},
        {{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
    };
    uint32_t material = read_material(reader, entry_optional(object, "material"));
    double lengths[3] = {1, 1, 1};
    entry_spread(entry_optional(object, "size"), ANY_SIZE, 3, lengths);
    affine to_world = read_placement(object, v3(1, 1, 1));
    dvec3 size = v3(lengths[0], lengths[1], lengths[2]);
    quad faces[6];
    for (int i = 0; i < 6; i++) {
        dvec3 center = v3_scale(v3_cross(edges[i][0], edges[i][1]), 0.5);
        faces[i] = whole_texture_quad(v3_mul(center, size), v3_mul(edges[i][0], size), v3_mul(edges[i][1], size));
    }
    if (entry_close(object)) add_quads(reader, object, faces, 6, material, to_world);
}

void read_object(scene_reader *reader, entry from)
{
    static void (*const readers[])(scene_reader *, entry *) = {read_sphere, read_quad, read_box, read_placed_model,
                                                               read_distance_field};
    int type = entry_choice(entry_required(&from, "type"), WORDS("sphere", "quad", "box", "model", "field"));
    const char *name;
    entry_text(entry_optional(&from, "name"), &name);
    if (type >= 0) readers[type](reader, &from);
}

static uint32_t read_ground_material(scene_reader *reader, entry from)
{
    if (from.value) return read_material(reader, from);
    scene_material grey = scene_default_material();
    v3_store(v3(0.4, 0.4, 0.4), grey.base_color);
    grey.specular = 0;
    return add_changed_material(reader, from, grey, "ground");
}

void read_ground(scene_reader *reader, entry from)
{
    glint_scene *scene = reader->scene;
    if (!entry_is_object(&from) || !entry_check(&from, scene_find_bounds(scene, reader->report))) return;
    double extent = v3_largest(v3_sub(scene->upper, scene->lower));
    double size = fmin(GROUND_EXTENTS * (extent > 0 ? extent : 1), SCENE_MAX_COORDINATE);
    affine to_world = AFFINE_IDENTITY;
    to_world.origin = v3_scale(v3_add(scene->lower, scene->upper), 0.5);
    to_world.origin.y = scene->lower.y - GROUND_GAP * extent;
    entry_number(entry_optional(&from, "height"), FROM_TO(-SCENE_MAX_COORDINATE, SCENE_MAX_COORDINATE),
                 &to_world.origin.y);
    entry_number(entry_optional(&from, "size"), ANY_SIZE, &size);
    uint32_t material = read_ground_material(reader, entry_optional(&from, "material"));

    double x = to_world.origin.x, z = to_world.origin.z, half = size / 2;
    quad face = {
        .u = {size, 0, 0},
        .v = {0, 0, -size},
        .uv_lower = {(float)(x - half), (float)(z - half)},
        .uv_upper = {(float)(x + half), (float)(z + half)},
    };
    if (entry_close(&from)) add_quads(reader, &from, &face, 1, material, to_world);
}
