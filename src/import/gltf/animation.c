/* Animations, as tracks of the rig. */
#include "import/gltf/reader.h"

#include "scene/animation.h"

#include <stdlib.h>
#include <string.h>

typedef enum property { TRANSLATION, ROTATION, SCALE, WEIGHTS, PROPERTY_COUNT } property;

typedef struct channel {
    const json_t *json;
    uint32_t node; /* GLTF_NONE if it drives something else, which only an extension can define */
    property property;
} channel;

static channel read_channel(gltf_document *doc, const json_t *channels, size_t index)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    channel found = {.json = json_array_get(channels, index), .node = GLTF_NONE};
    const json_t *target = gltf_object(doc, found.json, "target");
    if (!gltf_require(doc, found.json, "target") || !gltf_require(doc, target, "path")) return found;
    const char *path = gltf_string(doc, target, "path", "");
    while (found.property < PROPERTY_COUNT && strcmp(path, paths[found.property]) != 0)
        found.property++;
    if (found.property < PROPERTY_COUNT)
        found.node = gltf_index(doc, target, "node", GLTF_NODES);
    else
        gltf_note(doc, "only transforms and morph weights are animated; other channels are skipped");
    return found;
}

static const float *read_floats(gltf_reader *reader, const json_t *sampler, const char *key, const gltf_accessor *from)
{
    size_t width = from->components;
    float *values = gltf_allocate_rigged(reader, from->count, width * sizeof *values, sampler);
    for (size_t i = 0; values && i < from->count; i++) {
        gltf_accessor_floats(from, i, from->components, values + i * width);
        for (size_t k = 0; k < width; k++)
            if (!isfinite(values[i * width + k])) {
                gltf_set_error(reader->doc, sampler, key, "element %zu is not finite", i);
                return NULL;
            }
    }
    return values;
}

static bool read_times(gltf_reader *reader, const json_t *sampler, rig_track *track)
{
    gltf_document *doc = reader->doc;
    gltf_accessor input;
    if (!gltf_require(doc, sampler, "input") || !gltf_read_accessor(reader, sampler, "input", 1, 1, &input))
        return false;
    if (input.count == 0) return gltf_fail(doc, sampler, "input", "has no keyframes");
    track->key_count = input.count;
    track->times = read_floats(reader, sampler, "input", &input);
    if (!track->times) return false;
    for (uint32_t i = 1; i < input.count; i++)
        if (track->times[i] < track->times[i - 1])
            return gltf_fail(doc, sampler, "input", "keyframe %u is at %g s, before the one at %g s", i,
                             track->times[i], track->times[i - 1]);
    if (track->times[input.count - 1] > GLINT_MAX_ANIMATION_SECONDS)
        return gltf_fail(doc, sampler, "input", "ends at %g s, past the limit of %d s", track->times[input.count - 1],
                         GLINT_MAX_ANIMATION_SECONDS);
    return true;
}

/* Morph weights come as single numbers, and the rest as vectors. */
static bool read_sampler(gltf_reader *reader, const json_t *sampler, uint32_t components, rig_track *track)
{
    static const char *const kinds[] = {
        [RIG_LINEAR] = "LINEAR", [RIG_STEP] = "STEP", [RIG_CUBIC] = "CUBICSPLINE", NULL};
    gltf_document *doc = reader->doc;
    track->interpolation = (rig_interpolation)gltf_choice(doc, sampler, "interpolation", kinds);
    gltf_accessor output;
    if (!read_times(reader, sampler, track) || !gltf_require(doc, sampler, "output") ||
        !gltf_read_accessor(reader, sampler, "output", components, components, &output))
        return false;
    uint64_t a_key = (track->interpolation == RIG_CUBIC ? 3 : 1) * (uint64_t)(track->width / components);
    if (output.count != a_key * track->key_count)
        return gltf_fail(doc, sampler, "output", "has %u elements, but its %u keyframes need %llu each", output.count,
                         track->key_count, (unsigned long long)a_key);
    track->values = read_floats(reader, sampler, "output", &output);
    return track->values != NULL;
}

static uint32_t count_targets(gltf_document *doc, uint32_t node)
{
    const json_t *mesh =
        gltf_item(doc, GLTF_MESHES, gltf_index(doc, gltf_item(doc, GLTF_NODES, node), "mesh", GLTF_MESHES));
    const json_t *primitives = gltf_objects(doc, mesh, "primitives");
    size_t count = 0;
    for (size_t i = 0; count == 0 && i < json_array_size(primitives); i++)
        count = json_array_size(gltf_array(doc, json_array_get(primitives, i), "targets"));
    return (uint32_t)count;
}

/* False also if there is nothing to drive. */
static bool aim_track(gltf_reader *reader, channel source, rig_track *track)
{
    gltf_node *state = &reader->nodes[source.node];
    if (source.property == WEIGHTS) {
        state->weight_count = count_targets(reader->doc, source.node);
        if (state->weight_count > 0 && !state->weights)
            state->weights = gltf_allocate_rigged(reader, state->weight_count, sizeof *state->weights, source.json);
        *track = (rig_track){.target = state->weights, .width = state->weight_count};
        return state->weights != NULL;
    }
    rig_node *node = &reader->rig.nodes[source.node];
    if (node->has_matrix)
        return gltf_fail(reader->doc, source.json, "target",
                         "node %u has a matrix; an animated node needs a translation, rotation and scale", source.node);
    double *const targets[] = {node->translation, node->rotation, node->scale};
    bool is_rotation = source.property == ROTATION;
    *track = (rig_track){.target = targets[source.property], .width = 3 + is_rotation, .is_rotation = is_rotation};
    return true;
}

/* Exporters often write a track for every property of every node. */
static bool is_constant(const rig_track *track)
{
    size_t count = (size_t)track->key_count * track->width, i = track->width;
    while (i < count && track->values[i] == track->values[i - track->width])
        i++;
    return i == count && track->interpolation != RIG_CUBIC;
}

static void add_track(gltf_reader *reader, const json_t *samplers, channel source)
{
    gltf_document *doc = reader->doc;
    uint64_t index = gltf_size(doc, source.json, "sampler", 0);
    if (gltf_require(doc, source.json, "sampler") && index >= json_array_size(samplers))
        gltf_set_error(doc, source.json, "sampler", "index %llu is out of range: there are %zu",
                       (unsigned long long)index, json_array_size(samplers));
    rig_track track;
    if (!gltf_ok(doc) || !aim_track(reader, source, &track) ||
        !read_sampler(reader, json_array_get(samplers, index), source.property == WEIGHTS ? 1 : track.width, &track) ||
        !gltf_have_memory(doc, array_push(&reader->rig.tracks, track)))
        return;
    rig_play_track(&track, 0);
    if (source.property != WEIGHTS && !is_constant(&track)) reader->nodes[source.node].moves = true;
}

/* Adds nothing, and gives false, if an earlier animation drives one of its nodes. */
static bool add_animation(gltf_reader *reader, const json_t *animations, uint32_t index)
{
    gltf_document *doc = reader->doc;
    const json_t *json = json_array_get(animations, index), *channels = gltf_objects(doc, json, "channels");
    const json_t *samplers = gltf_objects(doc, json, "samplers");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        uint32_t node = read_channel(doc, channels, i).node;
        if (node != GLTF_NONE && reader->nodes[node].is_driven) return false;
    }
    for (size_t i = 0; i < json_array_size(channels); i++) {
        channel source = read_channel(doc, channels, i);
        if (source.node == GLTF_NONE) continue;
        reader->nodes[source.node].is_driven = true;
        add_track(reader, samplers, source);
    }
    return true;
}

/* A still needs only these, so it checks nothing. */
static void add_names(gltf_reader *reader, const json_t *animations)
{
    for (size_t i = 0; i < json_array_size(animations) && gltf_ok(reader->doc); i++) {
        const char *given = json_string_value(json_object_get(json_array_get(animations, i), "name"));
        char *name = strdup(given ? given : "");
        if (name) glint_make_printable(name);
        if (!gltf_have_memory(reader->doc, name && array_push(&reader->scene->animation.names, name))) free(name);
    }
}

static uint32_t find_wanted(gltf_reader *reader, const json_t *animations)
{
    scene_animation *all = &reader->scene->animation;
    const char *wanted = all->wanted_name;
    if (!wanted || !*wanted) return GLTF_NONE;
    size_t count = json_array_size(animations), found = 0;
    while (found < count &&
           strcmp(gltf_string(reader->doc, json_array_get(animations, found), "name", ""), wanted) != 0)
        found++;
    if (found == count && !wanted[strspn(wanted, "0123456789")]) found = strtoul(wanted, NULL, 10);
    all->has_wanted_name |= found < count;
    return found < count ? (uint32_t)found : GLTF_NONE;
}

/* Some files have an animation for each object, meant to play together, and others one for each action of a figure. */
static void add_compatible_animations(gltf_reader *reader, const json_t *animations)
{
    gltf_document *doc = reader->doc;
    size_t count = json_array_size(animations), added = 0;
    for (uint32_t i = 0; i < count; i++)
        added += add_animation(reader, animations, i);
    if (added < count)
        gltf_note(doc, "playing %zu of its %zu animations, starting with \"%s\" (--animation picks another)", added,
                  count, gltf_string(doc, json_array_get(animations, 0), "name", ""));
}

bool gltf_read_animations(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    add_names(reader, gltf_member(doc->root, "animations"));
    if (!reader->scene->animation.is_wanted) return gltf_ok(doc);
    const json_t *animations = gltf_objects(doc, doc->root, "animations");
    uint32_t wanted = find_wanted(reader, animations);
    if (wanted == GLTF_NONE)
        add_compatible_animations(reader, animations);
    else
        add_animation(reader, animations, wanted);
    for (uint32_t i = 0; i < reader->rig.node_count; i++) {
        uint32_t node = reader->rig.order[i], parent = reader->rig.nodes[node].parent;
        if (parent != RIG_NO_PARENT) reader->nodes[node].moves |= reader->nodes[parent].moves;
    }
    return gltf_ok(doc);
}

uint32_t gltf_attach(gltf_reader *reader, const affine *frame, affine within)
{
    scene_animation *all = &reader->scene->animation;
    scene_attachment attachment = {.frame = frame, .outer = AFFINE_IDENTITY, .inner = within};
    bool is_added = gltf_spend(reader->doc, 1, sizeof attachment, NULL) &&
                    gltf_have_memory(reader->doc, array_push(&all->attachments, attachment));
    return is_added ? (uint32_t)all->attachments.count : 0;
}
