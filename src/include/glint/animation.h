/* Things that move: playing a scene's animation, moving its instances, turntables, and renderers that follow. */
#ifndef GLINT_ANIMATION_H
#define GLINT_ANIMATION_H

#include "glint/render.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GLINT_MAX_ANIMATION_SECONDS = 1000000, GLINT_DEFAULT_FPS = 24 };

/* A scene has its animation only if its options asked for it, and then starts at time 0. */

/* The time of the last keyframe, in seconds; 0 if there is none. */
double glint_scene_duration(const glint_scene *scene);

/* The number of the last frame within that time, at this rate; frame 0 is at time 0. */
double glint_scene_last_frame(const glint_scene *scene, double fps);

/* Of all that the files offer; printable, perhaps empty, and NULL past the last. */
const char *glint_scene_animation_name(const glint_scene *scene, uint32_t index);

/* Sets instances, meshes, lights and cameras to how they are at this time, which is held between 0 and the duration.
   A failure leaves the earlier pose. After this, a move or a turn, a renderer of the scene needs glint_renderer_update.
 */
glint_result glint_scene_pose(glint_scene *scene, double seconds, glint_report *report);

/* Brings `camera` to the current pose, if these options, which loaded the scene, chose one that is animated. */
void glint_scene_follow_camera(const glint_scene *scene, const glint_options *options, glint_camera *camera);

/* Instances are numbered in the order of their adding, less any that show nothing. NULL past the last. */
const char *glint_scene_instance_name(const glint_scene *scene, uint32_t index);

/* Transforms are 4x4 matrices, column by column. An instance that has been moved no longer follows its node. */
glint_result glint_scene_instance_transform(const glint_scene *scene, uint32_t index, glint_report *report,
                                            double to_world[16]);
glint_result glint_scene_move_instance(glint_scene *scene, uint32_t index, const double to_world[16],
                                       glint_report *report);

/* glint_renderer_restart, after taking in what has changed in the scene. An instance's first move rebuilds the whole
   tree, unless it is animated; other changes rebuild only what moves. */
glint_result glint_renderer_update(glint_renderer *renderer, const glint_settings *settings, glint_report *report);

/* Shows a scene that was loaded with `is_turntable` as if it had turned, anticlockwise from above, under an environment
   and a daylight that stand still: it turns these and the camera the other way. `start` is for no turn. */
glint_settings glint_scene_turn(glint_scene *scene, const glint_settings *start, double degrees);

/* A renderer's film, set aside quickly so that another thread can finish and write it while the next frame renders. */
typedef struct glint_snapshot glint_snapshot;

/* These three belong to the renderer's thread. Destroy a snapshot before its renderer. */
glint_result glint_snapshot_create(glint_renderer *renderer, glint_report *report, glint_snapshot **out);
glint_result glint_snapshot_take(glint_snapshot *snapshot, glint_report *report);
void glint_snapshot_destroy(glint_snapshot *snapshot);

/* On any thread: what glint_renderer_read_film would have given. The film is the snapshot's, until the next take. */
glint_result glint_snapshot_develop(glint_snapshot *snapshot, glint_report *report, glint_film **out);

#ifdef __cplusplus
}
#endif
#endif
