#include "scene/rig.h"

#include <stdlib.h>

void rig_destroy(rig *self)
{
    for (size_t i = 0; i < self->blocks.count; i++)
        free(self->blocks.items[i]);
    free(self->blocks.items);
    free(self->tracks.items);
    *self = (rig){0};
}

/* The last key that is not after this time, or else the first. */
static size_t key_before(const rig_track *track, double seconds)
{
    size_t low = 0, high = track->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (track->times[middle] <= seconds)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static double dot4(const float *a, const float *b)
{
    return v3_dot(v3_load(a), v3_load(b)) + (double)a[3] * b[3];
}

/* Turns the shares of two quaternions, which need not have unit length, into those of a steady turn the short way. */
static void make_spherical(const float *from, const float *to, double shares[2])
{
    double lengths[2] = {sqrt(dot4(from, from)), sqrt(dot4(to, to))};
    if (lengths[0] == 0 || lengths[1] == 0) return;
    double cosine = dot4(from, to) / (lengths[0] * lengths[1]), angle = acos(fmin(fabs(cosine), 1));
    for (int i = 0; i < 2; i++)
        shares[i] = (angle > 1e-6 ? sin(shares[i] * angle) / sin(angle) : shares[i]) / lengths[i];
    if (cosine < 0) shares[1] = -shares[1];
}

static void play_linear(const rig_track *track, const float *from, double t)
{
    const float *to = from + track->width;
    double shares[2] = {1 - t, t};
    if (track->is_rotation) make_spherical(from, to, shares);
    for (size_t k = 0; k < track->width; k++)
        track->target[k] = shares[0] * from[k] + shares[1] * to[k];
}

/* A Hermite spline. */
static void play_cubic(const rig_track *track, const float *from, double t, double span)
{
    const float *leaving = from + track->width, *arriving = leaving + track->width, *to = arriving + track->width;
    double share = t * t * (3 - 2 * t);
    for (size_t k = 0; k < track->width; k++)
        track->target[k] =
            (1 - share) * from[k] + share * to[k] + span * t * (1 - t) * ((1 - t) * leaving[k] - t * arriving[k]);
}

void rig_play_track(const rig_track *track, double seconds)
{
    /* Times are floats, so a key meant for this very frame may lie just after it. */
    size_t key = key_before(track, seconds + fabs(seconds) * 0x1p-23);
    bool is_cubic = track->interpolation == RIG_CUBIC;
    const float *value = track->values + (is_cubic ? 3 * key + 1 : key) * track->width;
    if (track->interpolation == RIG_STEP || key + 1 == track->key_count || seconds <= track->times[key]) {
        for (size_t k = 0; k < track->width; k++)
            track->target[k] = value[k];
        return;
    }
    double span = (double)track->times[key + 1] - track->times[key], t = (seconds - track->times[key]) / span;
    if (is_cubic)
        play_cubic(track, value, t, span);
    else
        play_linear(track, value, t);
}

static affine local_transform(const rig_node *node)
{
    if (node->has_matrix) return node->matrix;
    const double *t = node->translation, *s = node->scale;
    return affine_from_parts(v3(t[0], t[1], t[2]), node->rotation, v3(s[0], s[1], s[2]));
}

/* Leaves the first joint's place, and its mirroring if it has one, to the instance. So the front stays the front. */
void rig_update_skin(const rig *self, rig_skin *skin)
{
    for (uint32_t i = 0; i < skin->joint_count; i++)
        skin->joints[i] = affine_compose(&self->nodes[skin->nodes[i]].to_world, &skin->inverse_binds[i]);
    skin->to_world = AFFINE_IDENTITY;
    skin->to_world.origin = skin->joints[0].origin;
    if (affine_determinant(&skin->joints[0]) < 0) skin->to_world.axis[0].x = -1;
    affine from_world = affine_inverse(&skin->to_world);
    for (uint32_t i = 0; i < skin->joint_count; i++)
        skin->joints[i] = affine_compose(&from_world, &skin->joints[i]);
}

void rig_update(rig *self)
{
    for (uint32_t i = 0; i < self->node_count; i++) {
        rig_node *node = &self->nodes[self->order[i]];
        affine local = local_transform(node);
        node->to_world =
            node->parent == RIG_NO_PARENT ? local : affine_compose(&self->nodes[node->parent].to_world, &local);
    }
    for (uint32_t i = 0; i < self->skin_count; i++)
        if (self->skins[i].joint_count > 0) rig_update_skin(self, &self->skins[i]);
}
