#include "reference/lights.h"

#include <stdlib.h>

enum { MAX_ROWS = 1024, MAX_COLUMNS = 2 * MAX_ROWS };

static double total_of(const ref_running_sums *sums)
{
    return sums->count ? sums->items[sums->count - 1] : 0;
}

static size_t pick(const ref_running_sums *sums, ref_random *random)
{
    double target = random_unit(random) * total_of(sums);
    size_t low = 0, high = sums->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sums->items[middle] > target)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Emitters are picked by this times their area. */
static double brightness(const scene_material *material)
{
    return scene_material_emits(material) ? v3_largest(v3_load(material->emission)) : 0;
}

static double sphere_area(const scene_sphere *sphere)
{
    return 4 * M_PI * square(sphere->radius);
}

static bool add_emitter(ref_lights *lights, ref_emitter emitter, double power)
{
    if (power <= 0) return true;
    double sum = total_of(&lights->emitter_power) + power;
    return array_push(&lights->emitters, emitter) && array_push(&lights->emitter_power, sum);
}

static bool list_emitters(ref_lights *lights)
{
    const glint_scene *scene = lights->scene;
    for (uint32_t i = 0; i < scene->instances.count; i++) {
        const scene_instance *instance = &scene->instances.items[i];
        const scene_mesh *mesh = &scene->meshes.items[instance->mesh];
        double radiance = brightness(&scene->materials.items[mesh->material]);
        for (uint32_t t = 0; t < mesh->triangle_count && radiance > 0; t++) {
            dvec3 a = ref_corner(mesh, t, 0);
            dvec3 ab = affine_vector(&instance->to_world, v3_sub(ref_corner(mesh, t, 1), a));
            dvec3 ac = affine_vector(&instance->to_world, v3_sub(ref_corner(mesh, t, 2), a));
            if (!add_emitter(lights, (ref_emitter){i, t}, radiance * v3_length(v3_cross(ab, ac)) / 2)) return false;
        }
    }
    for (uint32_t i = 0; i < scene->spheres.count; i++) {
        const scene_sphere *sphere = &scene->spheres.items[i];
        double power = brightness(&scene->materials.items[sphere->material]) * sphere_area(sphere);
        if (!sphere->field && !add_emitter(lights, (ref_emitter){SCENE_NONE, i}, power)) return false;
    }
    return true;
}

static double row_top(const ref_lights *lights, size_t row)
{
    return cos(M_PI * (double)row / lights->rows);
}

static double cell_solid_angle(const ref_lights *lights, size_t row)
{
    return 2 * M_PI / lights->columns * (row_top(lights, row) - row_top(lights, row + 1));
}

/* The mean over a cell's texels and their neighbours, which filtering spreads into it. */
static double cell_radiance(const ref_lights *lights, int64_t column, int64_t row)
{
    const glint_image *image = &lights->scene->environment.radiance;
    int64_t width = image->width, height = image->height, count = 0;
    double sum = 0;
    for (int64_t y = row * height / lights->rows - 1; y <= (row + 1) * height / lights->rows; y++) {
        if (y < 0 || y >= height) continue;
        for (int64_t x = column * width / lights->columns - 1; x <= (column + 1) * width / lights->columns; x++) {
            const float *rgb = image->rgb + 3 * (y * width + (x < 0 ? width - 1 : x < width ? x : 0));
            sum += (double)rgb[0] + rgb[1] + rgb[2];
            count++;
        }
    }
    return sum / (double)count;
}

static bool list_cells(ref_lights *lights)
{
    const glint_image *image = &lights->scene->environment.radiance;
    if ((size_t)image->width * image->height <= 1) return true;
    lights->columns = image->width < MAX_COLUMNS ? image->width : MAX_COLUMNS;
    lights->rows = image->height < MAX_ROWS ? image->height : MAX_ROWS;
    size_t count = (size_t)lights->columns * lights->rows;
    if (!array_reserve(&lights->cell_power, count)) return false;
    lights->cell_power.count = count;
    double *power = lights->cell_power.items;
#pragma omp parallel for if (count > 1 << 14)
    for (uint32_t row = 0; row < lights->rows; row++) {
        double solid_angle = cell_solid_angle(lights, row);
        for (uint32_t column = 0; column < lights->columns; column++)
            power[row * lights->columns + column] = solid_angle * cell_radiance(lights, column, row);
    }
    for (size_t i = 1; i < count; i++)
        power[i] += power[i - 1];
    return true;
}

bool ref_lights_build(ref_lights *lights, const glint_scene *scene)
{
    lights->scene = scene;
    return list_emitters(lights) && list_cells(lights);
}

void ref_lights_destroy(ref_lights *lights)
{
    free(lights->emitters.items);
    free(lights->emitter_power.items);
    free(lights->cell_power.items);
    *lights = (ref_lights){0};
}

/* 1 - cos of the cone that a sphere fills, without cancellation. */
static double cone_height(double radius, double distance)
{
    double sine_squared = fmin(1, square(radius / distance));
    return sine_squared / (1 + sqrt(1 - sine_squared));
}

static dvec3 random_in_cone(dvec3 axis, double height, ref_random *random)
{
    ref_frame frame = frame_about(axis, grey(0));
    return from_frame(&frame, random_on_cap(random, height));
}

/* How far along a direction in its cone a sphere begins. */
static double distance_to_sphere(dvec3 to_center, double radius, dvec3 direction)
{
    dvec3 aside = v3_cross(to_center, direction);
    return v3_dot(to_center, direction) - sqrt(fmax(0, square(radius) - v3_dot(aside, aside)));
}

/* From outside, a sphere is sampled by its cone; from on it or inside it, by area. */
static bool is_outside(const scene_sphere *sphere, dvec3 point)
{
    return v3_length(v3_sub(sphere->center, point)) > sphere->radius * (1 + 1e-6);
}

static dvec3 random_sphere_normal(const scene_sphere *sphere, dvec3 from, ref_random *random)
{
    if (!is_outside(sphere, from)) return random_on_cap(random, 2);
    dvec3 to_center = v3_sub(sphere->center, from);
    dvec3 wi = random_in_cone(v3_normalize(to_center), cone_height(sphere->radius, v3_length(to_center)), random);
    return v3_normalize(v3_sub(v3_scale(wi, distance_to_sphere(to_center, sphere->radius, wi)), to_center));
}

bool ref_emitter_sample(const ref_lights *lights, dvec3 from, ref_random *random, ref_hit *point)
{
    if (lights->emitters.count == 0) return false;
    ref_emitter emitter = lights->emitters.items[pick(&lights->emitter_power, random)];
    *point = (ref_hit){.instance = emitter.instance, .primitive = emitter.primitive};
    if (emitter.instance == SCENE_NONE) {
        point->place = random_sphere_normal(&lights->scene->spheres.items[emitter.primitive], from, random);
    } else {
        double outwards = sqrt(random_unit(random)), across = random_unit(random);
        point->place = v3(1 - outwards, outwards * across, outwards * (1 - across));
    }
    return true;
}

double ref_emitter_density(const ref_lights *lights, dvec3 from, const ref_hit *point, const ref_surface *surface)
{
    if (brightness(surface->material) == 0) return 0;
    double by_area = brightness(surface->material) / total_of(&lights->emitter_power);
    const scene_sphere *sphere = point->instance == SCENE_NONE ? &lights->scene->spheres.items[point->primitive] : NULL;
    if (sphere && sphere->field) return 0; /* only scattered rays find it */
    if (sphere && is_outside(sphere, from)) {
        double cone = 2 * M_PI * cone_height(sphere->radius, v3_length(v3_sub(sphere->center, from)));
        return surface->is_front ? by_area * sphere_area(sphere) / cone : 0;
    }
    dvec3 way = v3_sub(surface->position, from);
    return by_area * v3_dot(way, way) / fabs(v3_dot(surface->ng, v3_normalize(way)));
}

bool ref_environment_sample(const ref_lights *lights, ref_random *random, dvec3 *direction)
{
    if (total_of(&lights->cell_power) <= 0) return false;
    size_t cell = pick(&lights->cell_power, random), row = cell / lights->columns;
    double longitude = 2 * M_PI * (((double)(cell % lights->columns) + random_unit(random)) / lights->columns - 0.5);
    double y = mix(row_top(lights, row), row_top(lights, row + 1), random_unit(random)), radius = sqrt(1 - y * y);
    *direction = v3(radius * sin(longitude), y, -radius * cos(longitude));
    return true;
}

double ref_environment_density(const ref_lights *lights, dvec3 direction)
{
    if (total_of(&lights->cell_power) <= 0) return 0;
    double u, v;
    ref_environment_place(direction, &u, &v);
    size_t row = (size_t)clamp(v * lights->rows, 0, lights->rows - 1);
    size_t cell = row * lights->columns + (size_t)clamp(u * lights->columns, 0, lights->columns - 1);
    double power = lights->cell_power.items[cell] - (cell ? lights->cell_power.items[cell - 1] : 0);
    return power / total_of(&lights->cell_power) / cell_solid_angle(lights, row);
}

ref_arrival ref_light_as_point(const scene_light *light, dvec3 from)
{
    dvec3 intensity = v3_load(light->intensity);
    if (light->type == SCENE_LIGHT_DIRECTIONAL) return (ref_arrival){negated(light->direction), intensity, INFINITY};
    dvec3 way = v3_sub(light->position, from);
    double distance = v3_length(way);
    if (distance == 0) return (ref_arrival){.wi = v3(0, 1, 0)};
    dvec3 wi = v3_scale(way, 1 / distance);
    double cosine = -v3_dot(wi, light->direction);
    if (light->type == SCENE_LIGHT_PATCH)
        return (ref_arrival){wi, v3_scale(intensity, fmax(0, cosine) / (square(distance) + square(light->radius))),
                             0.999 * distance};

    double bounded = fmax(distance, light->radius), falloff = 1 / square(bounded);
    if (light->range > 0) falloff *= clamp(1 - square(square(bounded / light->range)), 0, 1);
    if (light->type == SCENE_LIGHT_SPOT)
        falloff *= square(clamp((cosine - light->cos_outer) / fmax(0.001, light->cos_inner - light->cos_outer), 0, 1));
    return (ref_arrival){wi, v3_scale(intensity, falloff), bounded - light->radius};
}

ref_arrival ref_light_sample(const scene_light *light, dvec3 from, ref_random *random)
{
    ref_arrival arrival = ref_light_as_point(light, from);
    if (light->radius <= 0) return arrival;
    bool is_distant = light->type == SCENE_LIGHT_DIRECTIONAL;
    double height = is_distant ? 2 * square(sin(light->radius / 2.0))
                               : cone_height(light->radius, arrival.distance + light->radius);
    arrival.wi = random_in_cone(arrival.wi, height, random);
    arrival.irradiance = v3_scale(arrival.irradiance, 2 / (2 - height));
    if (!is_distant && arrival.distance > 0)
        arrival.distance = distance_to_sphere(v3_sub(light->position, from), light->radius, arrival.wi);
    return arrival;
}
