#include "viewer/navigation.h"

#include "base/vector.h"

static const dvec3 world_up = {0, 1, 0};
static const double orbit_radians = M_PI; /* for a drag of one view height */
static const double zoom_step = 1.15;
static const double nearest = 1e-6, farthest = 1e3; /* limits of zooming, in scene sizes */
static const double frame_margin = 1.05;
static const double smallest_aperture = 0.002, largest_aperture = 0.25; /* over the focus distance */

typedef struct axes {
    dvec3 right, up, forward;
} axes;

static axes axes_of(const glint_camera *camera)
{
    dvec3 forward = v3_normalize(v3_sub(camera->target, camera->eye));
    dvec3 right = v3_normalize(v3_cross(forward, camera->up));
    return (axes){right, v3_cross(right, forward), forward};
}

static double scene_size(const navigation *view)
{
    double diagonal = v3_length(v3_sub(view->upper, view->lower));
    return diagonal > 0 && isfinite(diagonal) ? diagonal : 1;
}

static dvec3 scene_middle(const navigation *view)
{
    return v3_scale(v3_add(view->lower, view->upper), 0.5);
}

static double depth_of(const glint_camera *camera, dvec3 point)
{
    return v3_dot(v3_sub(point, camera->eye), axes_of(camera).forward);
}

static double pivot_depth(const navigation *view)
{
    return fmax(depth_of(&view->camera, view->pivot), nearest * scene_size(view));
}

static double half_fov_tangent(const glint_camera *camera)
{
    return tan(to_radians(camera->fov) / 2);
}

/* World units from the bottom of the view to its top, at the pivot. */
static double view_height(const navigation *view)
{
    const glint_camera *camera = &view->camera;
    return camera->orthographic_height > 0 ? camera->orthographic_height
                                           : 2 * pivot_depth(view) * half_fov_tangent(camera);
}

static void move_camera(glint_camera *camera, dvec3 offset)
{
    camera->eye = v3_add(camera->eye, offset);
    camera->target = v3_add(camera->target, offset);
}

static void move_with_pivot(navigation *view, dvec3 offset)
{
    move_camera(&view->camera, offset);
    view->pivot = v3_add(view->pivot, offset);
}

/* Rodrigues' formula; `axis` has unit length. */
static dvec3 rotate(dvec3 v, dvec3 axis, double angle)
{
    dvec3 across = v3_add_scaled(v3_scale(v, cos(angle)), v3_cross(axis, v), sin(angle));
    return v3_add_scaled(across, axis, v3_dot(axis, v) * (1 - cos(angle)));
}

static void rotate_view(navigation *view, dvec3 centre, dvec3 axis, double angle)
{
    view->camera.up = rotate(axes_of(&view->camera).up, axis, angle);
    dvec3 *points[] = {&view->camera.eye, &view->camera.target, &view->pivot};
    for (int i = 0; i < 3; i++)
        *points[i] = v3_add(centre, rotate(v3_sub(*points[i], centre), axis, angle));
}

/* Turns left by `yaw` and up by `pitch`, but no further than straight up or down. */
static void turn(navigation *view, dvec3 centre, double yaw, double pitch)
{
    axes before = axes_of(&view->camera);
    double elevation = atan2(before.forward.y, before.up.y);
    pitch = clamp(pitch, fmin(0, -M_PI_2 - elevation), fmax(0, M_PI_2 - elevation));
    rotate_view(view, centre, before.right, pitch);
    rotate_view(view, centre, world_up, yaw);
}

void navigation_adopt(navigation *view, glint_camera camera, const glint_vec3 *surface)
{
    /* Model files give a direction and no target, so a target far short of everything means nothing. */
    double target_depth = depth_of(&camera, camera.target);
    double scene_depth = depth_of(&camera, surface ? *surface : scene_middle(view));
    view->camera = camera;
    view->pivot = camera.target;
    if (scene_depth > 2 * target_depth) view->pivot = v3_add_scaled(camera.eye, axes_of(&camera).forward, scene_depth);
}

void navigation_orbit(navigation *view, double x, double y)
{
    turn(view, view->pivot, -x * orbit_radians, y * orbit_radians);
}

void navigation_look_around(navigation *view, double x, double y)
{
    double radians = view_height(view) / pivot_depth(view);
    turn(view, view->camera.eye, x * radians, -y * radians);
}

void navigation_pan(navigation *view, double x, double y)
{
    axes basis = axes_of(&view->camera);
    move_with_pivot(view, v3_scale(v3_add_scaled(v3_scale(basis.right, x), basis.up, y), -view_height(view)));
}

void navigation_zoom(navigation *view, double steps)
{
    glint_camera *camera = &view->camera;
    bool is_orthographic = camera->orthographic_height > 0;
    double reach = is_orthographic ? camera->orthographic_height : pivot_depth(view), size = scene_size(view);
    double factor = clamp(pow(zoom_step, -steps), fmin(1, nearest * size / reach), fmax(1, farthest * size / reach));
    dvec3 offset = v3_scale(v3_sub(view->pivot, camera->eye), 1 - factor), forward = axes_of(camera).forward;
    if (is_orthographic) {
        camera->orthographic_height *= factor;
        offset = v3_add_scaled(offset, forward, -v3_dot(offset, forward));
    } else {
        camera->focus_distance *= factor;
    }
    move_camera(camera, offset);
}

void navigation_fly(navigation *view, glint_vec3 direction, double seconds)
{
    /* Five seconds cross the scene, or more when close to a detail. */
    double speed = clamp(pivot_depth(view), 1e-4 * scene_size(view), scene_size(view) / 5);
    axes basis = axes_of(&view->camera);
    affine to_world = {.axis = {basis.right, world_up, basis.forward}};
    move_with_pivot(view, v3_scale(affine_vector(&to_world, direction), speed * seconds));
}

void navigation_frame_all(navigation *view, double aspect)
{
    glint_camera *camera = &view->camera;
    double radius = frame_margin * scene_size(view) / 2, narrowing = fmin(aspect, 1);
    double distance = 2 * radius;
    if (camera->orthographic_height > 0)
        camera->orthographic_height = 2 * radius / narrowing;
    else
        distance = radius / sin(atan(half_fov_tangent(camera) * narrowing));
    camera->eye = v3_add_scaled(scene_middle(view), axes_of(camera).forward, -distance);
    camera->target = scene_middle(view);
    navigation_focus(view, camera->target);
}

void navigation_focus(navigation *view, glint_vec3 point)
{
    view->pivot = point;
    view->camera.focus_distance = pivot_depth(view);
}

void navigation_change_aperture(navigation *view, int steps)
{
    glint_camera *camera = &view->camera;
    if (camera->aperture > 0) {
        double relative = camera->aperture / camera->focus_distance * pow(M_SQRT2, steps);
        bool is_closed = steps < 0 && relative < 0.99 * smallest_aperture;
        camera->aperture = is_closed ? 0 : fmin(relative, largest_aperture) * camera->focus_distance;
    } else if (steps > 0) {
        camera->focus_distance = pivot_depth(view);
        camera->aperture = smallest_aperture * camera->focus_distance;
    }
}
