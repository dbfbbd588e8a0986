/* Model files in a scene. Each is read once; a mesh is copied only to take another material. */
#include "import/json/reader.h"

#include "import/model.h"
#include "scene/animation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Moves the items from `first` on into an empty array. */
#define MOVE_TAIL(from, first, to, ok)                                                                           \
    do {                                                                                                         \
        size_t moved_ = (from).count - (first);                                                                  \
        (to).items = moved_ ? array_duplicate((from).items + (first), moved_ * sizeof *(from).items, ok) : NULL; \
        if ((to).items) (to).count = moved_, (from).count = (first);                                             \
    } while (0)

void model_file_destroy(model_file *file)
{
    for (size_t i = 0; i < file->instances.count; i++)
        free(file->instances.items[i].name);
    for (size_t i = 0; i < file->cameras.count; i++)
        free(file->cameras.items[i].name);
    free(file->instances.items);
    free(file->lights.items);
    free(file->cameras.items);
    free(file->own_materials);
}

static glint_result read_model_file(scene_reader *reader, const char *path, const char *variant, model_file *file)
{
    glint_scene *scene = reader->scene;
    size_t first_instance = scene->instances.count, first_light = scene->lights.count;
    size_t first_camera = scene->cameras.count;
    file->first_mesh = scene->meshes.count;
    TRY(model_read(scene, path, variant, reader->report, &file->up));
    file->mesh_count = scene->meshes.count - file->first_mesh;
    file->own_materials = malloc((file->mesh_count + 1) * sizeof *file->own_materials);
    bool ok = file->own_materials;
    for (size_t i = 0; ok && i < file->mesh_count; i++)
        file->own_materials[i] = scene->meshes.items[file->first_mesh + i].material;
    MOVE_TAIL(scene->instances, first_instance, file->instances, &ok);
    MOVE_TAIL(scene->lights, first_light, file->lights, &ok);
    MOVE_TAIL(scene->cameras, first_camera, file->cameras, &ok);
    return ok ? GLINT_OK : report_no_memory(reader->report);
}

static glint_result find_or_read(scene_reader *reader, const char *path, const char *variant, uint32_t *index)
{
    char *real_path = realpath(path, NULL), *key;
    int length = asprintf(&key, "%s//%s", real_path ? real_path : path, variant ? variant : "");
    free(real_path);
    if (length < 0) return report_no_memory(reader->report);
    glint_result result = GLINT_OK;
    *index = name_table_find(&reader->file_keys, key);
    if (*index == SCENE_NONE) {
        *index = (uint32_t)reader->files.count;
        result = array_push(&reader->files, (model_file){0})
                     ? read_model_file(reader, path, variant, &reader->files.items[*index])
                     : report_no_memory(reader->report);
        if (result == GLINT_OK) result = name_table_set(&reader->file_keys, key, *index, reader->report);
    }
    free(key);
    return result;
}

static bool has_variant(const glint_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->variants.count; i++)
        if (strcmp(scene->variants.items[i], name) == 0) return true;
    return false;
}

static model_file *open_model(scene_reader *reader, const entry *file, const entry *variant_field)
{
    const char *variant = NULL;
    entry_text(*variant_field, &variant);
    char *path = find_named_file(reader, *file);
    if (!path) return NULL;
    uint32_t index = 0;
    const char *chosen = reader->options->variant ? reader->options->variant : variant;
    bool ok = entry_check(file, find_or_read(reader, path, chosen, &index));
    if (ok && variant && !has_variant(reader->scene, variant))
        ok = entry_fail(variant_field, "%s has no variant \"%s\"", path, variant);
    free(path);
    return ok ? &reader->files.items[index] : NULL;
}

static glint_result add_mesh_copy(glint_scene *scene, size_t index, glint_report *report)
{
    scene_mesh mesh;
    if (scene_mesh_copy(&scene->meshes.items[index], &mesh)) return scene_add_mesh(scene, mesh, report);
    scene_mesh_destroy(&mesh);
    return report_no_memory(report);
}

/* What the overrides make of one of the file's materials. `done` holds the answers so far. */
static uint32_t override_material(scene_reader *reader, const entry *overrides, uint32_t own, uint32_t fallback,
                                  name_table *done, name_table *seen_names)
{
    const scene_material *material = &reader->scene->materials.items[own];
    entry change = entry_named(overrides, material->name ? material->name : "");
    if (!change.value) return fallback;
    char key[16];
    snprintf(key, sizeof key, "%u", own);
    uint32_t index = name_table_find(done, key);
    if (index != SCENE_NONE) return index;
    index = json_is_string(change.value) ? read_material(reader, change)
                                         : add_changed_material(reader, change, *material, change.key);
    if (entry_ok(&change) && entry_check(&change, name_table_set(done, key, index, reader->report)))
        entry_check(&change, name_table_set(seen_names, change.key, 0, reader->report));
    return index;
}

static void refuse_unused_overrides(const scene_reader *reader, const model_file *file, const entry *overrides,
                                    const name_table *seen_names)
{
    const char *name;
    json_t *value;
    json_object_foreach(overrides->value, name, value)
    {
        if (name_table_find(seen_names, name) != SCENE_NONE) continue;
        char names[512] = "";
        for (size_t i = 0; i < file->mesh_count; i++) {
            const char *own = reader->scene->materials.items[file->own_materials[i]].name;
            char quoted[128];
            snprintf(quoted, sizeof quoted, " \"%.100s\"", own ? own : "");
            if (own && !strstr(names, quoted) && strlen(names) + strlen(quoted) < sizeof names)
                memcpy(names + strlen(names), quoted, strlen(quoted) + 1);
        }
        entry_fail(overrides, "the model uses no material \"%s\"; it has%s", name, names[0] ? names : " no named one");
        return;
    }
}

/* Appends to `mesh_lists` the mesh that has this one's triangles and that material. Only the first placement may change
   the mesh itself. */
static glint_result list_mesh(scene_reader *reader, size_t mesh, uint32_t material, bool may_change)
{
    glint_scene *scene = reader->scene;
    char key[32];
    snprintf(key, sizeof key, "%zu %u", mesh, material);
    uint32_t index = may_change ? (uint32_t)mesh : name_table_find(&reader->mesh_versions, key);
    if (index == SCENE_NONE) {
        index = (uint32_t)scene->meshes.count;
        TRY(add_mesh_copy(scene, mesh, reader->report));
    }
    scene->meshes.items[index].material = material;
    TRY(name_table_set(&reader->mesh_versions, key, index, reader->report));
    return array_push(&reader->mesh_lists, index) ? GLINT_OK : report_no_memory(reader->report);
}

/* Lists the file's meshes with these materials, and gives where the list starts. */
static uint32_t add_mesh_set(scene_reader *reader, model_file *file, const entry *replacement, const entry *overrides)
{
    uint32_t first = (uint32_t)reader->mesh_lists.count;
    uint32_t for_all = replacement->value ? read_material(reader, *replacement) : SCENE_NONE;
    name_table done = {0}, seen_names = {0};
    for (size_t i = 0; i < file->mesh_count && entry_ok(overrides); i++) {
        uint32_t own = file->own_materials[i];
        uint32_t material =
            override_material(reader, overrides, own, replacement->value ? for_all : own, &done, &seen_names);
        if (entry_ok(overrides))
            entry_check(overrides->parent, list_mesh(reader, file->first_mesh + i, material, !file->is_placed));
    }
    if (entry_is_object(overrides)) refuse_unused_overrides(reader, file, overrides, &seen_names);
    name_table_destroy(&done);
    name_table_destroy(&seen_names);
    return first;
}

static uint32_t find_mesh_set(scene_reader *reader, model_file *file, const entry *replacement, const entry *overrides)
{
    json_t *parts = json_pack("[iO?O?]", (int)(file - reader->files.items), replacement->value, overrides->value);
    char *key = json_dumps(parts, JSON_SORT_KEYS | JSON_COMPACT);
    json_decref(parts);
    if (!key) return entry_no_memory(overrides);
    uint32_t first = name_table_find(&reader->mesh_sets, key);
    if (first == SCENE_NONE) {
        first = add_mesh_set(reader, file, replacement, overrides);
        if (entry_ok(overrides)) entry_check(overrides, name_table_set(&reader->mesh_sets, key, first, reader->report));
    }
    free(key);
    return first;
}

static glint_result place(scene_reader *reader, const entry *object, model_file *file, uint32_t mesh_set,
                          const affine *placement)
{
    for (size_t i = 0; i < file->instances.count; i++) {
        scene_instance instance = file->instances.items[i];
        TRY(scene_place_attachment(reader->scene, &instance.attachment, placement, reader->report));
        instance.name = copy_name(object, instance.name);
        instance.mesh = reader->mesh_lists.items[mesh_set + (instance.mesh - file->first_mesh)];
        instance.to_world = affine_compose(placement, &instance.to_world);
        TRY(scene_add_instance(reader->scene, instance, reader->report));
    }
    for (size_t i = 0; i < file->lights.count; i++) {
        scene_light light = file->lights.items[i];
        TRY(scene_place_attachment(reader->scene, &light.attachment, placement, reader->report));
        model_move_light(&light, placement);
        TRY(scene_add_light(reader->scene, light, reader->report));
    }
    for (size_t i = 0; i < file->cameras.count && !file->is_placed; i++) {
        scene_camera camera = file->cameras.items[i];
        TRY(scene_place_attachment(reader->scene, &camera.attachment, placement, reader->report));
        file->cameras.items[i].name = NULL;
        model_move_camera(&camera.view, placement);
        TRY(scene_add_camera(reader->scene, camera, reader->report));
    }
    file->is_placed = true;
    return GLINT_OK;
}

void read_placed_model(scene_reader *reader, entry *object)
{
    entry file_field = entry_required(object, "file"), variant = entry_optional(object, "variant");
    entry replacement = entry_optional(object, "material"), overrides = entry_optional(object, "materials");
    entry scale_field = entry_optional(object, "scale");
    double scale[3] = {1, 1, 1};
    entry_spread(scale_field, FROM_TO(-SCENE_MAX_COORDINATE, SCENE_MAX_COORDINATE), 3, scale);
    if (scale[0] * scale[1] * scale[2] == 0) entry_fail(&scale_field, "a scale of 0 leaves nothing to see");
    affine placement = read_placement(object, v3(scale[0], scale[1], scale[2]));
    int up = entry_choice(entry_optional(object, "up"), WORDS("y", "z"));
    model_file *file = entry_close(object) ? open_model(reader, &file_field, &variant) : NULL;
    if (!file) return;

    affine upright = model_upright(up >= 0 ? (glint_up)(GLINT_UP_Y + up) : file->up);
    placement = affine_compose(&placement, &upright);
    uint32_t mesh_set = find_mesh_set(reader, file, &replacement, &overrides);
    if (entry_ok(object)) entry_check(object, place(reader, object, file, mesh_set, &placement));
}
