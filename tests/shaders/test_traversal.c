/* Every ray's hit against Embree's, and against trying every shape in double precision. */
#include "shapes.h"

#include <stdlib.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#define embree_intersect(scene, ray) rtcIntersect1(scene, ray, NULL)
#else
#include <embree3/rtcore.h>
#define embree_intersect(scene, ray) rtcIntersect1(scene, &(struct RTCIntersectContext){.instID = {~0u}}, ray)
#endif

#define ROUNDING 0x1p-19 /* how far a shape may seem to move, as a share of the largest coordinate */

enum { RAYS = 1 << 15, BRUTE_FORCE_TESTS = 1 << 22 };

typedef struct judge {
    shape_list shapes;
    size_t triangle_count;
    double extent;
    RTCDevice device;
    RTCScene embree;
} judge;

static void attach(judge *j, RTCGeometry geometry)
{
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(j->embree, geometry);
    rtcReleaseGeometry(geometry);
}

static judge judge_create(const glint_scene *scene)
{
    judge j = {.shapes = list_shapes(scene), .device = rtcNewDevice("threads=1")};
    size_t sphere_count = scene->spheres.count;
    j.triangle_count = j.shapes.count - sphere_count;
    j.extent = v3_largest(v3_max(v3_sub(scene->upper, scene->origin), v3_sub(scene->origin, scene->lower)));
    j.embree = rtcNewScene(j.device);
    rtcSetSceneFlags(j.embree, RTC_SCENE_FLAG_ROBUST);

    RTCGeometry mesh = rtcNewGeometry(j.device, RTC_GEOMETRY_TYPE_TRIANGLE);
    vec3 *corners =
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vec3), 3 * j.triangle_count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(uint32_t[3]),
                                                j.triangle_count);
    for (uint32_t i = 0; i < 3 * j.triangle_count; i++)
        corners[i] = pack_vector(j.shapes.items[i / 3].corners[i % 3]), indices[i] = i;
    attach(&j, mesh);

    RTCGeometry points = rtcNewGeometry(j.device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    vec4 *spheres =
        rtcSetNewGeometryBuffer(points, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, sizeof(vec4), sphere_count);
    for (size_t i = 0; i < sphere_count; i++) {
        const shape *sphere = &j.shapes.items[j.triangle_count + i];
        vec3 center = pack_vector(sphere->corners[0]);
        spheres[i] = (vec4){center.x, center.y, center.z, (float)sphere->radius};
    }
    attach(&j, points);
    rtcCommitScene(j.embree);
    assert_int_equal(rtcGetDeviceError(j.device), RTC_ERROR_NONE);
    return j;
}

static void judge_destroy(judge *j)
{
    rtcReleaseScene(j->embree);
    rtcReleaseDevice(j->device);
    free(j->shapes.items);
}

/* Where a ray meets a shape, and how much rounding could change that. */
typedef struct meeting {
    double distance, play;
    bool is_possible, is_certain;
} meeting;

static meeting meet_triangle(const shape *s, dvec3 origin, dvec3 direction, double rounding)
{
    dvec3 c[3] = {v3_sub(s->corners[0], origin), v3_sub(s->corners[1], origin), v3_sub(s->corners[2], origin)};
    dvec3 normal = v3_cross(v3_sub(c[1], c[0]), v3_sub(c[2], c[0]));
    double approach = v3_dot(normal, direction), inside = INFINITY;
    if (approach == 0) return (meeting){0};
    for (int k = 0; k < 3; k++) {
        dvec3 across = v3_cross(v3_sub(c[(k + 1) % 3], c[k]), direction);
        inside = fmin(inside, copysign(1, approach) * v3_dot(across, c[k]) / v3_length(across));
        if (inside < -rounding) return (meeting){0};
    }
    return (meeting){v3_dot(normal, c[0]) / approach, rounding * v3_length(normal) / fabs(approach), true,
                     inside > rounding};
}

static meeting meet_sphere(const shape *s, dvec3 origin, dvec3 direction, double rounding, double side)
{
    dvec3 to_center = v3_sub(s->corners[0], origin);
    double miss = v3_length(v3_cross(to_center, direction));
    if (miss > s->radius + rounding) return (meeting){0};
    double longest = sqrt(square(s->radius + rounding) - square(miss));
    double half_chord = sqrt(fmax(0, square(s->radius) - square(miss)));
    return (meeting){v3_dot(to_center, direction) + side * half_chord, 2 * (longest - half_chord), true,
                     miss < s->radius - rounding};
}

/* Whether the answer is one of these shapes' possible hits, and none of them is certainly hit sooner. */
static bool shapes_admit(const judge *j, const shape *shapes, size_t count, const ray_query *ray, const ray_answer *got)
{
    dvec3 origin = unpacked(ray->origin), direction = v3_normalize(unpacked(ray->direction));
    double rounding = ROUNDING * fmax(j->extent, largest_coordinate(origin));
    bool is_hit = got->object != NONE, is_explained = !is_hit;
    for (const shape *s = shapes; s < shapes + count; s++)
        for (int side = s->radius > 0 ? -1 : 1; side <= 1; side += 2) {
            meeting m = s->radius > 0 ? meet_sphere(s, origin, direction, rounding, side)
                                      : meet_triangle(s, origin, direction, rounding);
            if (!m.is_possible) continue;
            if (m.is_certain && m.distance - m.play > ray->near &&
                m.distance + m.play < (is_hit ? got->reach : ray->far))
                return false;
            dvec3 point = v3_add_scaled(origin, direction, m.distance);
            is_explained |= s->object == got->object && fabs(m.distance - got->reach) <= m.play &&
                            v3_length(v3_sub(point, unpacked(got->position))) <= m.play + rounding &&
                            v3_dot(shape_normal(s, point), unpacked(got->front)) > 0.99;
        }
    return is_explained && (!is_hit || (got->reach > ray->near && got->reach < ray->far));
}

static bool embree_agrees(const judge *j, const ray_query *ray, const ray_answer *got)
{
    struct RTCRayHit query = {{ray->origin.x, ray->origin.y, ray->origin.z, ray->near, ray->direction.x,
                               ray->direction.y, ray->direction.z, .tfar = ray->far, .mask = ~0u},
                              {.geomID = RTC_INVALID_GEOMETRY_ID}};
    embree_intersect(j->embree, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return got->object == NONE;
    const shape *hit = &j->shapes.items[query.hit.primID + (query.hit.geomID ? j->triangle_count : 0)];
    return got->object != NONE && shapes_admit(j, hit, 1, ray, got);
}

/* Rays at the shapes, some along an axis and some with a near or a far end. */
static ray_query random_ray(const judge *j, ref_random *random)
{
    bool at_sphere = j->triangle_count < j->shapes.count && random_unit(random) < 0.2;
    size_t first = at_sphere ? j->triangle_count : 0, end = at_sphere ? j->shapes.count : j->triangle_count;
    dvec3 target = random_point_on(&j->shapes.items[first + random_bits(random) % (end - first)], random);
    dvec3 way = random_direction(random);
    double length = j->extent * random_size(random, 1e-3, 3);
    uint64_t kind = random_bits(random) % 8;
    if (kind == 0) way = each_of(v3_scale(way, 0.6 / largest_coordinate(way)), round);
    ray_query ray = ray_towards(v3_add_scaled(target, way, -length), target);
    if (kind == 0) ray.direction = pack_vector(v3_normalize(way));
    if (kind == 1) ray.direction = pack_vector(random_direction(random));
    if (kind == 2) ray.near = (float)(2 * length * random_unit(random));
    if (kind == 3 || kind == 4) ray.far = (float)(2 * length * random_unit(random));
    return ray;
}

/* Brute force checks as many rays as it can afford, and all on which Embree differs. Closes the probe. */
static void check_rays(probe p)
{
    judge j = judge_create(p.scene);
    ref_random random = {5};
    ray_query *rays = allocate(RAYS, sizeof *rays);
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = random_ray(&j, &random);
    ray_answer *answers = probe_run(&p, rays, RAYS);

    size_t hits = 0, differences = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const ray_answer *got = &answers[i];
        bool agrees = embree_agrees(&j, &rays[i], got);
        hits += got->object != NONE, differences += !agrees;
        if ((!agrees || i * j.shapes.count < BRUTE_FORCE_TESTS) &&
            !shapes_admit(&j, j.shapes.items, j.shapes.count, &rays[i], got))
            test_stop("ray %zu cannot meet object %d at %g", i, (int)got->object, got->reach);
        if (rays[i].near == 0) assert_int_equal(got->shadow == ANSWER_CLEAR, got->object == NONE);
    }
    print_message("%zu of %d rays hit; rounding makes Embree differ on %zu\n", hits, RAYS, differences);
    assert_in_range(hits, RAYS / 2, RAYS - RAYS / 50);
    assert_in_range(differences, 0, RAYS / 100);
    free(answers);
    free(rays);
    judge_destroy(&j);
    probe_close(&p);
}

/* Triangles of many sizes; among them flat boxes, some of no area, and many copies of one. */
static uint32_t add_soup(glint_scene *scene, ref_random *random, uint32_t count, double scale)
{
    dvec3 *corners = allocate(count, sizeof(dvec3[3]));
    for (size_t t = 0; t < count; t++) {
        dvec3 center = random_direction(random), *c = corners + 3 * t;
        center = v3_scale(center, scale * cbrt(random_unit(random)));
        double size = scale * random_size(random, 2e-3, 0.4);
        for (int k = 0; k < 3; k++)
            c[k] = v3_add_scaled(center, random_direction(random), size);
        if (t % 8 == 1) c[1].y = c[2].y = c[0].y;
        if (t % 16 == 2) c[2] = c[t % 32 == 2];
        if (t % 16 == 3) memcpy(c, corners, sizeof(dvec3[3]));
        if (t % 4 == 0 && t > 0) c[0] = c[-3], c[1] = c[-1];
    }
    uint32_t mesh = add_triangles(scene, corners, count);
    free(corners);
    return mesh;
}

TEST(random_triangles_at_any_scale)
{
    static const double scales[] = {1, 1e-6, 1e6};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        ref_random random = {10 + i};
        glint_scene *scene = new_scene();
        add_instance(scene, add_soup(scene, &random, 2000, scales[i]), AFFINE_IDENTITY);
        check_rays(open_rays(scene));
    }
}

TEST(random_instances_and_spheres)
{
    ref_random random = {20};
    glint_scene *scene = new_scene();
    const uint32_t meshes[] = {add_soup(scene, &random, 100, 1), add_soup(scene, &random, 1, 3),
                               add_mesh(scene, boxes_mesh(0, &AFFINE_IDENTITY, 1))};
    add_instance(scene, add_soup(scene, &random, 300, 4), random_placement(&random, v3(100, 0, 0), 2));
    for (size_t i = 0; i < 60; i++) {
        dvec3 place = v3_add_scaled(v3(100, 0, 0), random_direction(&random), 5);
        add_instance(scene, meshes[i % COUNT_OF(meshes)], random_placement(&random, place, 2));
        scene_sphere sphere = {.center = v3_add_scaled(place, random_direction(&random), 2)};
        sphere.radius = random_size(&random, 0.01, 1);
        assert_ok(scene_add_sphere(scene, sphere, &test_report));
    }
    probe p = open_rays(scene);
    assert_true(p.tracer.packed.features & FEATURE_INSTANCES);
    check_rays(p);
}

static void check_file(const char *path)
{
    glint_scene *scene;
    assert_ok(glint_scene_load(path, NULL, &test_report, &scene, NULL));
    check_rays(probe_open(PROBE_RAYS, scene, (bvh_desc){.all_opaque = true}));
}

TEST(a_bundled_model)
{
    check_file(GLINT_SOURCE_DIR "/scenes/models/knot.obj");
}

TEST(a_scan_and_a_building)
{
    check_file(test_data_path("bench/bunny.obj"));
    check_file(test_data_path("bench/sponza.glb"));
}

TEST(masks_let_rays_through_and_glass_lets_shadow_rays_on)
{
#define SHEET(z, keys) \
    "{'type': 'quad', 'position': [0, 0, " #z "], 'u': [2, 0, 0], 'v': [0, 2, 0], 'material': {" keys "}}"
    glint_scene *scene =
        test_scene_from_json("'objects': [%s, %s, %s], 'environment': {'type': 'none'}",
                             SHEET(1, "'alpha_cutoff': 0.5, 'textures': {'alpha': {'checker': [0, 1]}}"),
                             SHEET(2, "'transmission': 1"), SHEET(3, ""))
            .scene;
    static const struct {
        double x, near, far;
        uint32_t object, shadow;
    } cases[] = {
        {0.5, 0, 9, 0, ANSWER_BLOCKED},    {-0.5, 0, 1.5, NONE, ANSWER_CLEAR}, {-0.5, 0, 2.5, 1, ANSWER_SHEER},
        {-0.5, 0, 9, 1, ANSWER_BLOCKED},   {0.5, 1, 9, 1, ANSWER_BLOCKED},     {0.5, 2, 9, 2, ANSWER_BLOCKED},
        {0.5, 3, 9, NONE, ANSWER_BLOCKED}, {0.5, 0, 1, NONE, ANSWER_CLEAR},
    };
    probe p = probe_open(PROBE_RAYS, scene, (bvh_desc){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ray_query ray = {
            pack_point(scene, v3(cases[i].x, 0.5, 0)), (float)cases[i].near, {0, 0, 1}, .far = (float)cases[i].far};
        ray_answer *got = probe_run(&p, &ray, 1);
        assert_int_equal(got->object, cases[i].object);
        assert_int_equal(got->shadow, cases[i].shadow);
        free(got);
    }
    probe_close(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_triangles_at_any_scale),
        cmocka_unit_test(random_instances_and_spheres),
        cmocka_unit_test(a_bundled_model),
        cmocka_unit_test(a_scan_and_a_building),
        cmocka_unit_test(masks_let_rays_through_and_glass_lets_shadow_rays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + test_close_devices();
}
