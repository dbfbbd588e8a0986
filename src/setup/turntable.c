/* A turntable moves the view and the distant light, so that no geometry has to. */
#include "glint/animation.h"
#include "scene/scene.h"

glint_settings glint_scene_turn(glint_scene *scene, const glint_settings *start, double degrees)
{
    double half_angle = to_radians(-degrees) / 2;
    affine turn = affine_from_parts(v3(0, 0, 0), (double[]){0, sin(half_angle), 0, cos(half_angle)}, v3(1, 1, 1));
    turn.origin = v3_sub(scene->turntable_pivot, affine_vector(&turn, scene->turntable_pivot));
    glint_settings turned = *start;
    turned.camera.eye = affine_point(&turn, start->camera.eye);
    turned.camera.target = affine_point(&turn, start->camera.target);
    turned.camera.up = affine_vector(&turn, start->camera.up);
    turned.environment_rotation -= degrees;
    if (scene->has_daylight && isfinite(degrees)) {
        scene_light *sun = &scene->lights.items[scene->lights.count - 1 - scene->has_lamp];
        sun->direction = v3_normalize(affine_vector(&turn, v3_scale(scene->towards_sun, -1)));
        scene->changes.sun++;
    }
    return turned;
}
