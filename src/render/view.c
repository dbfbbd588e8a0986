#include "render/tracer.h"

static uint32_t two_media(const uint32_t *media)
{
    return (media[0] & NO_MEDIUM) | (media[1] & NO_MEDIUM) << 16;
}

void frame_set_view(frame_constants *frame, const glint_scene *scene, const glint_settings *settings)
{
    const glint_camera *camera = &settings->camera;
    dvec3 forward = v3_normalize(v3_sub(camera->target, camera->eye));
    dvec3 right = v3_normalize(v3_cross(forward, camera->up));
    frame->is_orthographic = camera->orthographic_height > 0;
    double half_height = frame->is_orthographic ? camera->orthographic_height / 2 : tan(to_radians(camera->fov) / 2);
    frame->eye = pack_point(scene, camera->eye);
    frame->forward = pack_vector(forward);
    frame->right = pack_vector(v3_scale(right, half_height * settings->width / settings->height));
    frame->up = pack_vector(v3_scale(v3_cross(right, forward), half_height));
    frame->aperture = (float)camera->aperture;
    frame->focus_distance = (float)camera->focus_distance;

    uint32_t media[SCENE_MAX_NESTED_MEDIA];
    scene_media_at(scene, camera->eye, media);
    frame->camera_media_low = two_media(media);
    frame->camera_media_high = two_media(media + 2);

    frame->environment_turns = (float)(fmod(settings->environment_rotation, 360) / 360);
    glint_rectangle window = glint_settings_window(settings);
    frame->picture_width = settings->width, frame->picture_height = settings->height;
    frame->left = window.x, frame->top = window.y, frame->width = window.width, frame->height = window.height;
    frame->tiles_across = (window.width + TILE_WIDTH - 1) / TILE_WIDTH;
    frame->seed = settings->seed;
    bool is_radiosity = settings->integrator == GLINT_INTEGRATOR_RADIOSITY;
    frame->max_depth = settings->max_depth;
    if (is_radiosity && frame->max_depth > GLINT_DEFAULT_WHITTED_DEPTH) frame->max_depth = GLINT_DEFAULT_WHITTED_DEPTH;
    frame->exact_fresnel = settings->fresnel == GLINT_FRESNEL_EXACT;
    frame->is_whitted = is_radiosity || settings->integrator == GLINT_INTEGRATOR_WHITTED;
}
