/* Lights and the environment. */
#include "import/json/reader.h"

#include "scene/daylight.h"

#include <stdlib.h>

enum environment_type { ENVIRONMENT_FILE, ENVIRONMENT_COLOR, ENVIRONMENT_DAYLIGHT, ENVIRONMENT_NONE };

static void read_cones(entry *from, scene_light *light)
{
    double inner = 0, outer = 45;
    entry_number(entry_optional(from, "outer_angle"), OVER_ZERO_TO(90), &outer);
    entry_number(entry_optional(from, "inner_angle"), FROM_TO(0, outer), &inner);
    light->cos_inner = (float)cos(to_radians(inner));
    light->cos_outer = (float)cos(to_radians(outer));
}

void read_light(scene_reader *reader, entry from)
{
    int type = entry_choice(entry_required(&from, "type"), WORDS("point", "spot", "directional"));
    if (type < 0) return;
    scene_light light = {.type = (scene_light_type)type, .intensity = {1, 1, 1}};
    double intensity = 1, angle = 0;
    entry_color(entry_optional(&from, "color"), MAX_BRIGHTNESS, light.intensity);
    entry_number(entry_optional(&from, "intensity"), FROM_TO(0, MAX_BRIGHTNESS), &intensity);
    v3_store(v3_scale(v3_load(light.intensity), intensity), light.intensity);
    if (type != SCENE_LIGHT_POINT) entry_vector(entry_required(&from, "direction"), &light.direction);
    if (type == SCENE_LIGHT_SPOT) read_cones(&from, &light);
    if (type == SCENE_LIGHT_DIRECTIONAL) {
        entry_number(entry_optional(&from, "angle"), FROM_TO(0, 180), &angle);
        light.radius = (float)to_radians(angle / 2);
    } else {
        entry_vector(entry_required(&from, "position"), &light.position);
        entry_float(entry_optional(&from, "radius"), ANY_LENGTH, &light.radius);
        entry_float(entry_optional(&from, "range"), ANY_SIZE, &light.range);
    }
    if (entry_close(&from)) entry_check(&from, scene_add_light(reader->scene, light, reader->report));
}

static void add_picture(scene_reader *reader, entry from)
{
    char *path = find_named_file(reader, from);
    if (path) entry_check(&from, glint_image_read(path, reader->report, &reader->scene->environment.radiance));
    free(path);
}

static void add_color(scene_reader *reader, entry from)
{
    glint_image *radiance = &reader->scene->environment.radiance;
    if (entry_check(&from, glint_image_create(1, 1, reader->report, radiance)))
        entry_color(from, MAX_BRIGHTNESS, radiance->rgb);
}

static void add_daylight(scene_reader *reader, const entry *at, float strength)
{
    glint_scene *scene = reader->scene;
    if (!entry_check(at, scene_add_daylight(scene, reader->report))) return;
    scene_light *sun = &scene->lights.items[scene->lights.count - 1];
    double half_angle = to_radians(scene->environment.rotation) / 2;
    affine turn = affine_from_parts(v3(0, 0, 0), (double[]){0, sin(half_angle), 0, cos(half_angle)}, v3(1, 1, 1));
    sun->direction = affine_vector(&turn, sun->direction);
    v3_store(v3_scale(v3_load(sun->intensity), strength), sun->intensity);
}

void read_environment(scene_reader *reader, entry from)
{
    int type = entry_choice(entry_required(&from, "type"), WORDS("file", "color", "daylight", "none"));
    if (type < 0) return;
    scene_environment *environment = &reader->scene->environment;
    entry source = from;
    if (type == ENVIRONMENT_FILE) source = entry_required(&from, "file");
    if (type == ENVIRONMENT_COLOR) source = entry_required(&from, "color");
    float strength = 1;
    if (type != ENVIRONMENT_NONE) {
        entry_float(entry_optional(&from, "strength"), FROM_TO(0, MAX_BRIGHTNESS), &strength);
        entry_number(entry_optional(&from, "rotation"), ANY_ANGLE, &environment->rotation);
    }
    if (!entry_close(&from) || reader->options->environment) return;

    environment->is_stated = true;
    if (type == ENVIRONMENT_FILE) add_picture(reader, source);
    if (type == ENVIRONMENT_COLOR) add_color(reader, source);
    if (type == ENVIRONMENT_DAYLIGHT) add_daylight(reader, &from, strength);
    glint_image *radiance = &environment->radiance;
    for (size_t i = 0; radiance->rgb && i < 3 * (size_t)radiance->width * radiance->height; i++)
        radiance->rgb[i] *= strength;
}
