/* Cameras. A node's scale does not change their view, and a ray tracer has no use for their clipping planes. */
#include "import/gltf/reader.h"

#include "scene/animation.h"

#include <stdlib.h>

/* For when the options move an orthographic camera and make it a perspective one. */
#define ORTHOGRAPHIC_FOV 45

typedef struct placement {
    uint32_t camera, node;
} placement;

static void read_perspective(gltf_document *doc, const json_t *json, scene_camera *camera)
{
    double fov = gltf_number(doc, json, "yfov", 0);
    if (gltf_require(doc, json, "yfov") && !(fov > 0 && fov < M_PI))
        gltf_set_error(doc, json, "yfov", "%g is not between 0 and pi radians", fov);
    camera->view.fov = fov / to_radians(1);
    camera->aspect = fmax(0, gltf_number(doc, json, "aspectRatio", 0));
}

static void read_orthographic(gltf_document *doc, const json_t *json, scene_camera *camera)
{
    double half_width = fabs(gltf_number(doc, json, "xmag", 0)), half_height = fabs(gltf_number(doc, json, "ymag", 0));
    if (half_width == 0 || half_height == 0) {
        gltf_set_error(doc, json, NULL, "xmag and ymag must be given, and not be zero");
        return;
    }
    camera->view.fov = ORTHOGRAPHIC_FOV;
    camera->view.orthographic_height = 2 * half_height;
    camera->aspect = half_width / half_height;
}

static void add_camera(gltf_reader *reader, placement placed)
{
    static const char *const types[] = {"perspective", "orthographic", NULL};
    gltf_document *doc = reader->doc;
    const json_t *json = gltf_item(doc, GLTF_CAMERAS, placed.camera), *node = gltf_item(doc, GLTF_NODES, placed.node);
    const affine *to_world = &reader->rig.nodes[placed.node].to_world;
    bool moves = reader->nodes[placed.node].moves;
    scene_camera camera = {.attachment = moves ? gltf_attach(reader, to_world, AFFINE_IDENTITY) : 0};
    if (!scene_aim_camera(&camera.view, to_world) && !moves) {
        gltf_note(doc, "cameras on nodes that are scaled to nothing are skipped");
        return;
    }
    int type = gltf_choice(doc, json, "type", types);
    if (!gltf_require(doc, json, "type") || !gltf_require(doc, json, types[type])) return;
    (type == 0 ? read_perspective : read_orthographic)(doc, gltf_object(doc, json, types[type]), &camera);
    snprintf(camera.alias, sizeof camera.alias, "%s", gltf_string(doc, node, "name", ""));
    camera.name = gltf_copy_name(doc, json, gltf_string(doc, node, "name", NULL));
    if (gltf_ok(doc)) gltf_check(doc, scene_add_camera(reader->scene, camera, doc->report), node, "camera");
}

static int compare_placements(const void *first, const void *second)
{
    const placement *a = first, *b = second;
    if (a->camera != b->camera) return a->camera < b->camera ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

/* In the order of the file's cameras, so that an index means the same here as there. */
void gltf_add_cameras(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    placement *placements = gltf_allocate_kept(doc, gltf_count(doc, GLTF_NODES), sizeof *placements, NULL);
    if (!placements) return;
    size_t count = 0;
    for (uint32_t node = 0; node < gltf_count(doc, GLTF_NODES); node++) {
        uint32_t camera = gltf_index(doc, gltf_item(doc, GLTF_NODES, node), "camera", GLTF_CAMERAS);
        if (camera != GLTF_NONE && reader->nodes[node].is_shown) placements[count++] = (placement){camera, node};
    }
    qsort(placements, count, sizeof *placements, compare_placements);
    for (size_t i = 0; i < count; i++)
        add_camera(reader, placements[i]);
}
