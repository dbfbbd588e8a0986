#include "import/json/scene_file.h"

#include "import/import.h"
#include "import/json/reader.h"
#include "import/text.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

char *find_named_file(const scene_reader *reader, field from)
{
    const char *name;
    if (!field_text(from, &name)) return NULL;
    char *path = import_find_file(reader->path, name, reader->report);
    if (!path) field_fail(&from, "the file \"%s\" is missing", name);
    return path;
}

static void read_camera(scene_reader *reader, field from)
{
    glint_camera view = {.fov = 40};
    const char *name;
    field_text(field_optional(&from, "name"), &name);
    field_vector(field_required(&from, "eye"), &view.eye);
    field_vector(field_required(&from, "target"), &view.target);
    dvec3 line = v3_sub(view.target, view.eye);
    view.up = line.x == 0 && line.z == 0 ? v3(0, 0, -1) : v3(0, 1, 0);
    view.focus_distance = v3_length(line);
    field_vector(field_optional(&from, "up"), &view.up);
    bool has_fov = field_number(field_optional(&from, "fov"), OVER_ZERO_TO(179), &view.fov);
    if (field_number(field_optional(&from, "orthographic_height"), ANY_SIZE, &view.orthographic_height) && has_fov)
        field_fail(&from, "give either \"fov\" or \"orthographic_height\"");
    field_number(field_optional(&from, "aperture"), ANY_LENGTH, &view.aperture);
    field_number(field_optional(&from, "focus_distance"), ANY_SIZE, &view.focus_distance);
    if (!field_close(&from)) return;
    scene_camera camera = {.name = copy_name(&from, NULL), .view = view};
    field_check(&from, scene_add_camera(reader->scene, camera, reader->report));
}

static void read_size(field from, glint_options *wishes)
{
    double size[2];
    if (!field_numbers(from, WHOLE_FROM_TO(1, GLINT_MAX_IMAGE_SIDE), 2, size)) return;
    if (size[0] * size[1] > GLINT_MAX_IMAGE_PIXELS)
        field_fail(&from, "more pixels than the limit of %d", GLINT_MAX_IMAGE_PIXELS);
    wishes->width = (uint32_t)size[0];
    wishes->height = (uint32_t)size[1];
}

static void read_look(field *from, glint_options *wishes)
{
    field exposure = field_optional(from, "exposure");
    if (json_is_string(exposure.value) && strcmp(json_string_value(exposure.value), "auto") == 0)
        wishes->exposure_mode = GLINT_EXPOSURE_AUTO;
    else if (field_float(exposure, FROM_TO(-GLINT_MAX_EXPOSURE, GLINT_MAX_EXPOSURE), &wishes->look.exposure))
        wishes->exposure_mode = GLINT_EXPOSURE_FIXED;
    int tone = field_choice(field_optional(from, "tone"), WORDS("neutral", "agx", "aces", "none"));
    wishes->has_tone = tone >= 0;
    if (tone >= 0) wishes->look.tone = (glint_tone)tone;
}

static void read_render_settings(field from, glint_options *wishes)
{
    read_size(field_optional(&from, "size"), wishes);
    field_whole(field_optional(&from, "spp"), 1, GLINT_MAX_SAMPLES, &wishes->samples);
    field_number(field_optional(&from, "time"), OVER_ZERO_TO(1e9), &wishes->seconds);
    wishes->has_seed = field_whole(field_optional(&from, "seed"), 0, UINT32_MAX, &wishes->seed);
    field_whole(field_optional(&from, "max_depth"), 1, GLINT_MAX_DEPTH, &wishes->max_depth);
    field_whole(field_optional(&from, "patches"), 1, GLINT_MAX_PATCHES, &wishes->patches);
    field_whole(field_optional(&from, "patch_rays"), 1, GLINT_MAX_PATCH_RAYS, &wishes->patch_rays);
    /* An absent choice is -1, which lands on the enumeration's default. */
    wishes->integrator = GLINT_INTEGRATOR_PATH +
                         field_choice(field_optional(&from, "integrator"), WORDS("path", "whitted", "radiosity"));
    wishes->fresnel = GLINT_FRESNEL_SCHLICK + field_choice(field_optional(&from, "fresnel"), WORDS("schlick", "exact"));
    read_look(&from, wishes);
    field_close(&from);
}

static void read_version(field *root)
{
    field from = field_optional(root, "version");
    if (!from.value) field_fail(root, "not a Glint scene: it has no \"version\": %d", FORMAT_VERSION);
    uint32_t version;
    if (field_whole(from, 1, UINT32_MAX, &version) && version > FORMAT_VERSION)
        field_fail(&from, "the scene is version %u, and this Glint reads up to version %d; use a newer Glint", version,
                   FORMAT_VERSION);
}

static void read_each(scene_reader *reader, field list, void (*read)(scene_reader *, field))
{
    for (size_t i = 0; i < field_list_length(&list); i++)
        read(reader, field_item(&list, i));
}

static void read_root(scene_reader *reader, field root)
{
    read_version(&root);
    const char *schema;
    field_text(field_optional(&root, "$schema"), &schema);
    field cameras = field_optional(&root, "cameras"), materials = field_optional(&root, "materials");
    field objects = field_optional(&root, "objects"), ground = field_optional(&root, "ground");
    field lights = field_optional(&root, "lights"), environment = field_optional(&root, "environment");
    field render = field_optional(&root, "render");
    field_close(&root);

    read_render_settings(render, &reader->scene->wishes);
    read_each(reader, cameras, read_camera);
    read_each(reader, lights, read_light);
    read_named_materials(reader, materials);
    read_each(reader, objects, read_object);
    read_ground(reader, ground);
    read_environment(reader, environment);
}

static glint_result parse(const char *path, glint_report *report, json_t **out)
{
    file_bytes bytes;
    TRY(file_read(path, report, &bytes));
    text content;
    glint_result result = text_open(bytes, report, &content);
    if (result == GLINT_OK) {
        json_error_t error;
        *out = json_loadb(content.at, text_length(content), JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
        if (!*out) result = report_bad_input(report, "line %d, column %d: %s", error.line, error.column, error.text);
    }
    free(bytes.data);
    if (result != GLINT_OK) report_add_place(report, "%s", path);
    return result;
}

glint_result scene_file_read(glint_scene *scene, const char *path, const glint_options *options, glint_report *report)
{
    json_t *document = NULL;
    TRY(parse(path, report, &document));
    scene_reader reader = {.scene = scene, .path = path, .options = options, .report = report};
    if (options->up != GLINT_UP_DEFAULT)
        report_note(report, "%s: --up is for model files; in a scene, give the model an \"up\" key", path);
    field_status status = {.report = report};
    read_root(&reader, (field){.status = &status, .value = document});
    if (status.result != GLINT_OK) report_add_place(report, "%s", path);

    for (size_t i = 0; i < reader.files.count; i++)
        model_file_destroy(&reader.files.items[i]);
    free(reader.files.items);
    name_table_destroy(&reader.material_names);
    name_table_destroy(&reader.shape_materials);
    name_table_destroy(&reader.checkers);
    name_table_destroy(&reader.file_keys);
    name_table_destroy(&reader.mesh_sets);
    name_table_destroy(&reader.mesh_versions);
    free(reader.mesh_lists.items);
    json_decref(document);
    return status.result;
}
