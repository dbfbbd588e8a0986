#include "reference/surface.h"

/* Vertices are known to a float's precision, so surfaces that close count as one. The rest is worked in double. */
#define VERTEX_ROUNDING 0x1p-23
#define WORKING_ROUNDING 0x1p-44
#define FIELD_ROUNDING 0x1p-16 /* of its bounding radius, since the normal is only estimated */

/* A hit, with what its textures are read by. */
typedef struct site {
    const glint_scene *scene;
    const ref_hit *hit;
    const scene_mesh *mesh; /* NULL on a sphere */
    const scene_material *material;
} site;

/* The front's axes at a hit, in world space. */
typedef struct axes {
    dvec3 face, normal, tangent;
    double handedness;
} axes;

static site site_of(const glint_scene *scene, const ref_hit *hit)
{
    if (hit->instance == SCENE_NONE)
        return (site){scene, hit, NULL, &scene->materials.items[scene->spheres.items[hit->primitive].material]};
    const scene_mesh *mesh = &scene->meshes.items[scene->instances.items[hit->instance].mesh];
    return (site){scene, hit, mesh, &scene->materials.items[mesh->material]};
}

static size_t vertex_of(const site *at, int corner)
{
    return at->mesh->indices[3 * (size_t)at->hit->primitive + corner];
}

static double interpolate(const site *at, const float *values, int stride)
{
    double sum = 0;
    for (int corner = 0; corner < 3; corner++)
        sum += v3_at(at->hit->place, corner) * values[stride * vertex_of(at, corner)];
    return sum;
}

static dvec3 interpolate_three(const site *at, const float *values, int stride)
{
    return v3(interpolate(at, values, stride), interpolate(at, values + 1, stride),
              interpolate(at, values + 2, stride));
}

static dvec3 uv_at(const site *at, uint32_t set)
{
    if (at->mesh) {
        const float *uvs = at->mesh->uvs[set];
        return uvs ? v3(interpolate(at, uvs, 2), interpolate(at, uvs + 1, 2), 0) : grey(0);
    }
    dvec3 n = v3_normalize(at->hit->place);
    return v3(0.5 + atan2(n.x, n.z) / (2 * M_PI), acos(clamp(n.y, -1, 1)) / M_PI, 0);
}

static inline double scalar_texel(const site *at, scene_slot slot)
{
    const scene_texture *texture = &at->material->textures[slot];
    if (texture->image == SCENE_NONE) return 1;
    return ref_texture_read(at->scene, texture, uv_at(at, texture->uv_set), NULL).channels[texture->channel];
}

static inline dvec3 rgb_texel(const site *at, scene_slot slot, const ref_srgb *srgb)
{
    const scene_texture *texture = &at->material->textures[slot];
    if (texture->image == SCENE_NONE) return grey(1);
    ref_texel texel = ref_texture_read(at->scene, texture, uv_at(at, texture->uv_set), srgb);
    return v3(texel.channels[0], texel.channels[1], texel.channels[2]);
}

static double presence(const site *at)
{
    const scene_material *material = at->material;
    if (material->alpha_mode == SCENE_ALPHA_OPAQUE) return 1;
    double alpha = material->alpha * scalar_texel(at, SCENE_SLOT_ALPHA);
    if (at->mesh && at->mesh->colors) alpha *= interpolate(at, at->mesh->colors + 3, 4);
    return material->alpha_mode == SCENE_ALPHA_MASK ? alpha >= material->alpha_cutoff : clamp(alpha, 0, 1);
}

bool ref_is_masked(const glint_scene *scene, const ref_hit *hit)
{
    site at = site_of(scene, hit);
    return at.material->alpha_mode == SCENE_ALPHA_MASK && presence(&at) == 0;
}

dvec3 ref_reach(const affine *to_world, dvec3 half_sides)
{
    dvec3 reach = grey(0);
    for (int axis = 0; axis < 3; axis++)
        reach = v3_add_scaled(reach, each_of(to_world->axis[axis], fabs), v3_at(half_sides, axis));
    return reach;
}

dvec3 ref_hit_position(const glint_scene *scene, const ref_hit *hit)
{
    site at = site_of(scene, hit);
    if (at.mesh)
        return affine_point(&scene->instances.items[hit->instance].to_world,
                            interpolate_three(&at, at.mesh->positions, 3));
    const scene_sphere *sphere = &scene->spheres.items[hit->primitive];
    return v3_add_scaled(sphere->center, hit->place, sphere->radius);
}

static axes read_sphere(const site *at, ref_surface *surface)
{
    const scene_sphere *sphere = &at->scene->spheres.items[at->hit->primitive];
    dvec3 place = at->hit->place, n = sphere->field ? field_normal(sphere->field, place) : place;
    /* A field's normal is an average, so the side is that of the place, which a march leaves just before the surface.
     */
    if (sphere->field && (v3_dot(n, surface->wo) < 0) != (field_distance(sphere->field, place) < 0))
        n = v3_add_scaled(n, surface->wo, -2 * v3_dot(n, surface->wo));
    surface->ng = turned_towards(n, surface->wo);
    surface->clearance = (sphere->field ? FIELD_ROUNDING : WORKING_ROUNDING) * sphere->radius;
    return (axes){n, n, v3(place.z, 0, -place.x), 1};
}

/* Gives the interpolated normal in the mesh's space, where `face` is too, and sets the lift. */
static dvec3 read_vertex_normals(const site *at, const affine *to_world, dvec3 face, ref_surface *surface)
{
    dvec3 point = interpolate_three(at, at->mesh->positions, 3), sum = grey(0);
    for (int corner = 0; corner < 3; corner++) {
        double weight = v3_at(at->hit->place, corner);
        dvec3 normal = v3_load(at->mesh->normals + 3 * vertex_of(at, corner));
        if (v3_dot(normal, normal) == 0) normal = v3_normalize(face);
        sum = v3_add_scaled(sum, normal, weight);

        normal = turned_towards(v3_normalize(affine_normal(to_world, normal)), surface->ng);
        dvec3 to_corner = affine_vector(to_world, v3_sub(ref_corner(at->mesh, at->hit->primitive, corner), point));
        surface->lift = v3_add_scaled(surface->lift, normal, weight * fmax(0, v3_dot(to_corner, normal)));
    }
    return v3_dot(sum, sum) > 0 ? sum : face;
}

static axes read_triangle(const site *at, ref_surface *surface)
{
    const scene_instance *instance = &at->scene->instances.items[at->hit->instance];
    const affine *to_world = &instance->to_world;
    uint32_t triangle = at->hit->primitive;
    dvec3 a = ref_corner(at->mesh, triangle, 0), b = ref_corner(at->mesh, triangle, 1),
          c = ref_corner(at->mesh, triangle, 2), face = v3_cross(v3_sub(b, a), v3_sub(c, a));

    axes front = {.face = v3_normalize(affine_normal(to_world, face)), .handedness = 1};
    surface->ng = turned_towards(front.face, surface->wo);
    surface->pane_thickness = instance->pane_thickness;
    dvec3 extent = ref_reach(to_world, v3_max(v3_max(each_of(a, fabs), each_of(b, fabs)), each_of(c, fabs)));
    surface->clearance =
        VERTEX_ROUNDING * v3_dot(extent, each_of(front.face, fabs)) + WORKING_ROUNDING * v3_length(extent);

    front.normal = front.face;
    if (at->mesh->normals) {
        dvec3 normal = affine_normal(to_world, read_vertex_normals(at, to_world, face, surface));
        front.normal = turned_towards(v3_normalize(normal), front.face);
    }
    if (at->mesh->tangents) {
        front.tangent = affine_vector(to_world, interpolate_three(at, at->mesh->tangents, 4));
        if ((interpolate(at, at->mesh->tangents + 3, 4) < 0) != (affine_determinant(to_world) < 0))
            front.handedness = -1;
    }
    return front;
}

static dvec3 from_tangent_space(const axes *front, dvec3 v)
{
    ref_frame frame = frame_about(front->normal, front->tangent);
    return from_frame(&frame, v3(v.x, v.y * front->handedness, v.z));
}

/* The shading normal that a slot's map gives, bent so that the mirror direction clears the true surface. */
static dvec3 shading_normal(const site *at, scene_slot slot, double scale, const axes *front,
                            const ref_surface *surface)
{
    dvec3 n = front->normal;
    if (scene_material_has(at->material, slot)) {
        dvec3 texel = v3_add_scaled(grey(-1), rgb_texel(at, slot, NULL), 2);
        dvec3 mapped = from_tangent_space(front, v3_mul(texel, v3(scale, scale, 1)));
        if (v3_dot(mapped, mapped) > 0) n = v3_normalize(mapped);
    }
    dvec3 mirror = mirrored(surface->wo, n);
    double shortfall = fmin(0.01, v3_dot(surface->ng, surface->wo)) - v3_dot(mirror, surface->ng);
    if (shortfall <= 1e-15) return turned_towards(n, surface->wo);
    return v3_normalize(v3_add(surface->wo, v3_normalize(v3_add_scaled(mirror, surface->ng, shortfall))));
}

static void read_anisotropy(const site *at, const axes *front, ref_surface *surface)
{
    double angle = at->material->anisotropy_rotation;
    surface->anisotropy = at->material->anisotropy;
    if (scene_material_has(at->material, SCENE_SLOT_ANISOTROPY)) {
        dvec3 texel = rgb_texel(at, SCENE_SLOT_ANISOTROPY, NULL);
        angle += atan2(2 * texel.y - 1, 2 * texel.x - 1);
        surface->anisotropy *= texel.z;
    }
    surface->grain = from_tangent_space(front, v3(cos(angle), sin(angle), 0));
}

static void read_material(const site *at, const ref_srgb *srgb, ref_surface *s)
{
    const scene_material *m = at->material;
    s->alpha = presence(at);
    s->base = v3_mul(v3_load(m->base_color), rgb_texel(at, SCENE_SLOT_BASE_COLOR, srgb));
    if (at->mesh && at->mesh->colors)
        s->base = v3_mul(s->base, v3_max(interpolate_three(at, at->mesh->colors, 4), grey(0)));
    if (m->unlit) {
        s->emission = s->base;
        return;
    }
    if (s->is_front || m->double_sided)
        s->emission = v3_mul(v3_load(m->emission), rgb_texel(at, SCENE_SLOT_EMISSION, srgb));

    double roughness = scalar_texel(at, SCENE_SLOT_ROUGHNESS);
    s->roughness = m->glossiness_texture ? 1 - (1 - m->roughness) * roughness : m->roughness * roughness;
    s->metallic = m->metallic * scalar_texel(at, SCENE_SLOT_METALLIC);
    s->specular = m->specular * scalar_texel(at, SCENE_SLOT_SPECULAR);
    s->specular_color = v3_mul(v3_load(m->specular_color), rgb_texel(at, SCENE_SLOT_SPECULAR_COLOR, srgb));
    s->transmission = m->transmission * scalar_texel(at, SCENE_SLOT_TRANSMISSION);
    s->clearcoat = m->clearcoat * scalar_texel(at, SCENE_SLOT_CLEARCOAT);
    s->clearcoat_roughness = m->clearcoat_roughness * scalar_texel(at, SCENE_SLOT_CLEARCOAT_ROUGHNESS);
    s->sheen_color = v3_mul(v3_load(m->sheen_color), rgb_texel(at, SCENE_SLOT_SHEEN_COLOR, srgb));
    s->sheen_roughness = m->sheen_roughness * scalar_texel(at, SCENE_SLOT_SHEEN_ROUGHNESS);
    s->iridescence = m->iridescence * scalar_texel(at, SCENE_SLOT_IRIDESCENCE);
    s->film_thickness = mix(m->iridescence_thickness[0], m->iridescence_thickness[1],
                            scalar_texel(at, SCENE_SLOT_IRIDESCENCE_THICKNESS));
}

ref_surface ref_surface_at(const glint_scene *scene, const ref_srgb *srgb, const ref_hit *hit, dvec3 wo)
{
    site at = site_of(scene, hit);
    const scene_material *material = at.material;
    ref_surface surface = {.material = material, .position = ref_hit_position(scene, hit), .wo = wo};
    axes front = at.mesh ? read_triangle(&at, &surface) : read_sphere(&at, &surface);
    surface.clearance += WORKING_ROUNDING * v3_length(surface.position);
    surface.is_front = v3_dot(front.face, wo) >= 0;
    surface.is_solid = material->medium != SCENE_NONE;
    read_material(&at, srgb, &surface);

    surface.n = shading_normal(&at, SCENE_SLOT_NORMAL, material->normal_scale, &front, &surface);
    if (surface.clearcoat > 0)
        surface.coat_normal =
            shading_normal(&at, SCENE_SLOT_CLEARCOAT_NORMAL, material->clearcoat_normal_scale, &front, &surface);
    if (material->anisotropy > 0 && !surface.is_solid) read_anisotropy(&at, &front, &surface);
    return surface;
}

ref_ray ref_ray_leaving(const ref_surface *surface, dvec3 wi)
{
    bool is_reflected = v3_dot(surface->n, wi) > 0;
    dvec3 origin =
        v3_add_scaled(surface->position, surface->ng, is_reflected ? surface->clearance : -surface->clearance);
    if (is_reflected) origin = v3_add_scaled(origin, surface->lift, clamp(1 - 10 * v3_dot(surface->ng, wi), 0, 1));
    return (ref_ray){origin, wi, 0, INFINITY};
}

ref_ray ref_ray_towards(const ref_surface *surface, dvec3 wi, double distance)
{
    ref_ray ray = ref_ray_leaving(surface, wi);
    if (isinf(distance)) return ray;
    dvec3 way = v3_add_scaled(v3_sub(surface->position, ray.origin), wi, distance);
    ray.direction = v3_normalize(way);
    ray.end = distance > 0 ? v3_length(way) : 0;
    return ray;
}

void ref_ray_cross(ref_ray *ray, const ref_hit *hit, const ref_surface *surface)
{
    double clearance = surface->clearance + WORKING_ROUNDING * hit->distance;
    ray->start = hit->distance + clearance / fmax(v3_dot(surface->ng, surface->wo), 1e-3);
}
