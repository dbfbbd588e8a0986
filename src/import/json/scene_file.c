#include "import/json/scene_file.h"

#include "import/import.h"
#include "import/json/reader.h"
#include "import/text.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

char *find_named_file(const scene_reader *reader, entry from)
{
    const char *name;
    if (!entry_text(from, &name)) return NULL;
    char *path = import_find_file(reader->path, name, reader->report);
    if (!path) entry_fail(&from, "the file \"%s\" is missing", name);
    return path;
}

static void read_camera(scene_reader *reader, entry from)
{
    glint_camera view = {.fov = 40};
    const char *name;
    entry_text(entry_optional(&from, "name"), &name);
    entry_vector(entry_required(&from, "eye"), &view.eye);
    entry_vector(entry_required(&from, "target"), &view.target);
    dvec3 line = v3_sub(view.target, view.eye);
    view.up = line.x == 0 && line.z == 0 ? v3(0, 0, -1) : v3(0, 1, 0);
    view.focus_distance = v3_length(line);
    entry_vector(entry_optional(&from, "up"), &view.up);
    bool has_fov = entry_number(entry_optional(&from, "fov"), OVER_ZERO_TO(179), &view.fov);
    if (entry_number(entry_optional(&from, "orthographic_height"), ANY_SIZE, &view.orthographic_height) && has_fov)
        entry_fail(&from, "give either \"fov\" or \"orthographic_height\"");
    entry_number(entry_optional(&from, "aperture"), ANY_LENGTH, &view.aperture);
    entry_number(entry_optional(&from, "focus_distance"), ANY_SIZE, &view.focus_distance);
    if (!entry_close(&from)) return;
    scene_camera camera = {.name = copy_name(&from, NULL), .view = view};
    entry_check(&from, scene_add_camera(reader->scene, camera, reader->report));
}

static void read_size(entry from, glint_options *wishes)
{
    double size[2];
    if (!entry_numbers(from, WHOLE_FROM_TO(1, GLINT_MAX_IMAGE_SIDE), 2, size)) return;
    if (size[0] * size[1] > GLINT_MAX_IMAGE_PIXELS)
        entry_fail(&from, "more pixels than the limit of %d", GLINT_MAX_IMAGE_PIXELS);
    wishes->width = (uint32_t)size[0];
    wishes->height = (uint32_t)size[1];
}

static void read_look(entry *from, glint_options *wishes)
{
    entry exposure = entry_optional(from, "exposure");
    if (json_is_string(exposure.value) && strcmp(json_string_value(exposure.value), "auto") == 0)
        wishes->exposure_mode = GLINT_EXPOSURE_AUTO;
    else if (entry_float(exposure, FROM_TO(-GLINT_MAX_EXPOSURE, GLINT_MAX_EXPOSURE), &wishes->look.exposure))
        wishes->exposure_mode = GLINT_EXPOSURE_FIXED;
    int tone = entry_choice(entry_optional(from, "tone"), WORDS("neutral", "agx", "aces", "none"));
    wishes->has_tone = tone >= 0;
    if (tone >= 0) wishes->look.tone = (glint_tone)tone;
}

static void read_render_settings(entry from, glint_options *wishes)
{
    read_size(entry_optional(&from, "size"), wishes);
    entry_whole(entry_optional(&from, "spp"), 1, GLINT_MAX_SAMPLES, &wishes->samples);
    entry_number(entry_optional(&from, "time"), OVER_ZERO_TO(1e9), &wishes->seconds);
    wishes->has_seed = entry_whole(entry_optional(&from, "seed"), 0, UINT32_MAX, &wishes->seed);
    entry_whole(entry_optional(&from, "max_depth"), 1, GLINT_MAX_DEPTH, &wishes->max_depth);
    entry_whole(entry_optional(&from, "patches"), 1, GLINT_MAX_PATCHES, &wishes->patches);
    entry_whole(entry_optional(&from, "patch_rays"), 1, GLINT_MAX_PATCH_RAYS, &wishes->patch_rays);
    /* An absent choice is -1, which lands on the enumeration's default. */
    wishes->integrator = GLINT_INTEGRATOR_PATH +
                         entry_choice(entry_optional(&from, "integrator"), WORDS("path", "whitted", "radiosity"));
    wishes->fresnel = GLINT_FRESNEL_SCHLICK + entry_choice(entry_optional(&from, "fresnel"), WORDS("schlick", "exact"));
    read_look(&from, wishes);
    entry_close(&from);
}

static void read_version(entry *root)
{
    entry from = entry_optional(root, "version");
    if (!from.value) entry_fail(root, "not a Glint scene: it has no \"version\": %d", FORMAT_VERSION);
    uint32_t version;
    if (entry_whole(from, 1, UINT32_MAX, &version) && version > FORMAT_VERSION)
        entry_fail(&from, "the scene is version %u, and this Glint reads up to version %d; use a newer Glint", version,
                   FORMAT_VERSION);
}

static void read_each(scene_reader *reader, entry list, void (*read)(scene_reader *, entry))
{
    for (size_t i = 0; i < entry_list_length(&list); i++)
        read(reader, entry_item(&list, i));
}

static void read_root(scene_reader *reader, entry root)
{
    read_version(&root);
    const char *schema;
    entry_text(entry_optional(&root, "$schema"), &schema);
    entry cameras = entry_optional(&root, "cameras"), materials = entry_optional(&root, "materials");
    entry objects = entry_optional(&root, "objects"), ground = entry_optional(&root, "ground");
    entry lights = entry_optional(&root, "lights"), environment = entry_optional(&root, "environment");
    entry render = entry_optional(&root, "render");
    entry_close(&root);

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
    entry_status status = {.report = report};
    read_root(&reader, (entry){.status = &status, .value = document});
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
