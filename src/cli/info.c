/* glint info: what a scene holds. */
#include "cli/cli.h"

#include <inttypes.h>
#include <string.h>

typedef struct named_count {
    const char *key, *label;
    uint64_t value;
} named_count;

typedef const char *name_getter(const glint_scene *scene, uint32_t index);

/* An empty scene has none. */
static bool has_bounds(const glint_scene_info *info)
{
    return info->triangles + info->spheres > 0;
}

static json_t *json_names(const glint_scene *scene, name_getter *name, uint32_t count)
{
    json_t *names = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(names, json_string(name(scene, i)));
    return names;
}

static json_t *json_bounds(const glint_scene_info *info)
{
    if (!has_bounds(info)) return json_null();
    return json_pack("{s:o, s:o}", "min", cli_json_vector(info->lower), "max", cli_json_vector(info->upper));
}

static int print_json(const glint_scene *scene, const glint_scene_info *info, const named_count *counts)
{
    json_t *object = json_object();
    for (const named_count *count = counts; count->key; count++)
        json_object_set_new(object, count->key, json_integer((json_int_t)count->value));
    json_object_set_new(object, "environment", json_boolean(info->has_environment));
    json_object_set_new(object, "bounds", json_bounds(info));
    json_object_set_new(object, "camera_names", json_names(scene, glint_scene_camera_name, info->cameras));
    json_object_set_new(object, "variant_names", json_names(scene, glint_scene_variant_name, info->variants));
    json_object_set_new(object, "animation_names", json_names(scene, glint_scene_animation_name, info->animations));
    return cli_print_json(object);
}

static void print_names(const char *label, const glint_scene *scene, name_getter *name, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        printf("%s %-*u%s\n", label, CLI_LABEL_WIDTH - 1 - (int)strlen(label), i, name(scene, i));
}

static int print_text(const glint_scene *scene, const glint_scene_info *info, const named_count *counts)
{
    for (const named_count *count = counts; count->key; count++)
        printf("%-*s%" PRIu64 "\n", CLI_LABEL_WIDTH, count->label, count->value);
    printf("%-*s%s\n", CLI_LABEL_WIDTH, "environment", info->has_environment ? "yes" : "no");
    if (has_bounds(info)) {
        cli_print_vector("lowest corner", info->lower);
        cli_print_vector("highest corner", info->upper);
    }
    print_names("camera", scene, glint_scene_camera_name, info->cameras);
    print_names("variant", scene, glint_scene_variant_name, info->variants);
    print_names("animation", scene, glint_scene_animation_name, info->animations);
    return CLI_DONE;
}

static int print_scene(const glint_scene *scene, bool as_json)
{
    glint_scene_info info = glint_scene_describe(scene);
    const named_count counts[] = {
        {"triangles", "triangles", info.triangles},
        {"distinct_triangles", "distinct triangles", info.distinct_triangles},
        {"emissive_triangles", "emissive triangles", info.emissive_triangles},
        {"meshes", "meshes", info.meshes},
        {"instances", "instances", info.instances},
        {"spheres", "spheres", info.spheres},
        {"materials", "materials", info.materials},
        {"textures", "textures", info.textures},
        {"texture_bytes", "texture bytes", info.texture_bytes},
        {"lights", "lights", info.lights},
        {"cameras", "cameras", info.cameras},
        {"variants", "variants", info.variants},
        {"animations", "animations", info.animations},
        {0},
    };
    return as_json ? print_json(scene, &info, counts) : print_text(scene, &info, counts);
}

static int run(int argc, char **argv)
{
    bool as_json = false;
    const cli_option options[] = {{"json", NULL, "print JSON", .flag = &as_json}, {0}};
    cli_arguments arguments = cli_parse(&cli_info_command, options, argc, argv);
    glint_report report = cli_report();
    glint_scene *scene = NULL;
    int status = cli_status(glint_scene_load(arguments.operands[0], NULL, &report, &scene, NULL), &report);
    if (status == CLI_DONE) status = print_scene(scene, as_json);
    glint_scene_destroy(scene);
    return status;
}

const cli_command cli_info_command = {
    .name = "info",
    .usage = "SCENE",
    .summary = "Show what a scene or a model holds",
    .examples = "  glint info model.glb\n"
                "  glint info model.glb --json | jq .triangles\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
