/* The volumes that solid, transmissive materials bound. */
#include "base/report.h"
#include "scene/finish.h"
#include "scene/geometry.h"

#include <stdlib.h>
#include <string.h>

static bool bounds_medium(const scene_material *material)
{
    return material->solid && material->transmission > 0;
}

/* Object space. */
typedef struct mesh_size {
    double volume;
    dvec3 sheet; /* the sum of its area normals if it is an open sheet, or zero */
} mesh_size;

mesh_measures scene_measure_mesh(const scene_mesh *mesh)
{
    dvec3 middle = v3_scale(v3_add(mesh->lower, mesh->upper), 0.5), facing = {0};
    double volume = 0, area = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        dvec3 half_normal = v3_scale(scene_mesh_area_normal(mesh, i), 0.5);
        volume += v3_dot(half_normal, v3_sub(scene_mesh_corner(mesh, 3 * i), middle)) / 3;
        area += v3_length(half_normal);
        facing = v3_add(facing, half_normal);
    }
    return (mesh_measures){fabs(volume), area, facing};
}

static mesh_size size_of(const scene_mesh *mesh)
{
    mesh_measures whole = scene_measure_mesh(mesh);
    return v3_length(whole.facing) > 0.8 * whole.area ? (mesh_size){.sheet = whole.facing}
                                                      : (mesh_size){.volume = whole.volume};
}

/* An open sheet, such as a pool's surface, counts as being as deep as it is wide. */
static double world_volume(mesh_size size, const affine *to_world)
{
    return size.volume * fabs(affine_determinant(to_world)) + pow(v3_length(affine_normal(to_world, size.sheet)), 1.5);
}

typedef struct material_volume {
    uint32_t material;
    bool is_used;
    double volume; /* world units cubed, over all its objects */
} material_volume;

static int compare_volumes(const void *left, const void *right)
{
    const material_volume *a = left, *b = right;
    if (a->volume != b->volume) return a->volume < b->volume ? -1 : 1;
    return a->material < b->material ? -1 : 1;
}

static void add_volume(material_volume *volumes, uint32_t material, double volume)
{
    volumes[material] = (material_volume){material, true, volumes[material].volume + volume};
}

static glint_result measure_materials(const glint_scene *scene, material_volume *volumes, glint_report *report)
{
    mesh_size *sizes = calloc(scene->meshes.count + 1, sizeof *sizes);
    if (!sizes) return report_no_memory(report);
    for (size_t i = 0; i < scene->meshes.count; i++)
        if (bounds_medium(&scene->materials.items[scene->meshes.items[i].material]))
            sizes[i] = size_of(&scene->meshes.items[i]);
    for (size_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        add_volume(volumes, scene_mesh_of(scene, instance)->material,
                   world_volume(sizes[instance->mesh], &instance->to_world));
    }
    for (size_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        if (!bounds_medium(&scene->materials.items[sphere->material])) continue;
        add_volume(volumes, sphere->material,
                   (sphere->field ? field_measure(sphere->field).volume : 4 * M_PI / 3) * pow(sphere->radius, 3));
    }
    free(sizes);
    return GLINT_OK;
}

static glint_result list_media(glint_scene *scene, material_volume *volumes, glint_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->materials.count; i++) {
        scene->materials.items[i].medium = SCENE_NONE;
        if (volumes[i].is_used && bounds_medium(&scene->materials.items[i])) volumes[count++] = volumes[i];
    }
    if (count > SCENE_MAX_MEDIA)
        return report_bad_input(report, "%zu materials bound a volume, past the limit of %d", count, SCENE_MAX_MEDIA);
    if (!array_reserve(&scene->media, count)) return report_no_memory(report);
    qsort(volumes, count, sizeof *volumes, compare_volumes);
    scene->media.count = count;
    for (uint32_t i = 0; i < count; i++) {
        scene->media.items[i] = volumes[i].material;
        scene->materials.items[volumes[i].material].medium = i;
    }
    return GLINT_OK;
}

glint_result scene_rank_media(glint_scene *scene, glint_report *report)
{
    material_volume *volumes = calloc(scene->materials.count + 1, sizeof *volumes);
    if (!volumes) return report_no_memory(report);
    glint_result result = measure_materials(scene, volumes, report);
    if (result == GLINT_OK) result = list_media(scene, volumes, report);
    free(volumes);
    return result;
}

/* Twice the area of (origin, a, b) as seen from above, positive if anticlockwise. */
static double turning(dvec3 a, dvec3 b)
{
    return a.z * b.x - a.x * b.z;
}

/* Ties are broken as if the origin had moved a little, so that a ray through an edge or a corner crosses once. */
static bool turns_left(dvec3 a, dvec3 b)
{
    double area = turning(a, b);
    return area != 0 ? area > 0 : a.x != b.x ? a.x > b.x : a.z < b.z;
}

/* For the ray from the origin straight up: 1 if it crosses a triangle that faces up, -1 if one that faces down. */
static int crossing(dvec3 a, dvec3 b, dvec3 c)
{
    bool faces_up = turns_left(a, b);
    if (turns_left(b, c) != faces_up || turns_left(c, a) != faces_up) return 0;
    double scaled_height = turning(b, c) * a.y + turning(c, a) * b.y + turning(a, b) * c.y;
    return faces_up ? scaled_height > 0 : -(scaled_height < 0);
}

/* How many more backs than fronts a ray straight up from the point meets. */
static int excess_of_backs(const scene_mesh *mesh, affine to_world, dvec3 point)
{
    to_world.origin = v3_sub(to_world.origin, point);
    scene_box box = scene_mesh_box(mesh, &to_world);
    if (box.lower.x > 0 || box.upper.x < 0 || box.lower.z > 0 || box.upper.z < 0 || box.upper.y < 0) return 0;
    int excess = 0;
#pragma omp parallel for reduction(+ : excess) if (mesh->triangle_count > 100000)
    for (size_t i = 0; i < mesh->triangle_count; i++)
        excess += crossing(affine_point(&to_world, scene_mesh_corner(mesh, 3 * i)),
                           affine_point(&to_world, scene_mesh_corner(mesh, 3 * i + 1)),
                           affine_point(&to_world, scene_mesh_corner(mesh, 3 * i + 2)));
    return affine_determinant(&to_world) < 0 ? -excess : excess;
}

void scene_media_at(const glint_scene *scene, dvec3 point, uint32_t media[SCENE_MAX_NESTED_MEDIA])
{
    int16_t excesses[SCENE_MAX_MEDIA];
    memset(excesses, 0, scene->media.count * sizeof *excesses);
    for (size_t i = 0; scene->media.count && i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        const scene_mesh *mesh = scene_mesh_of(scene, instance);
        uint32_t medium = scene->materials.items[mesh->material].medium;
        if (medium < scene->media.count) excesses[medium] += excess_of_backs(mesh, instance->to_world, point);
    }
    for (size_t i = 0; scene->media.count && i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        uint32_t medium = scene->materials.items[sphere->material].medium;
        if (medium < scene->media.count) excesses[medium] += scene_sphere_holds(sphere, point);
    }
    int found = 0;
    for (uint32_t medium = 0; medium < scene->media.count && found < SCENE_MAX_NESTED_MEDIA; medium++)
        if (excesses[medium] > 0) media[found++] = medium;
    while (found < SCENE_MAX_NESTED_MEDIA)
        media[found++] = SCENE_NONE;
}
