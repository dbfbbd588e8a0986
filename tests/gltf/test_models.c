/* The models under $GLINT_TEST_DATA, against the table in its README. */
#include "gltf/sample.h"

#include <glob.h>
#include <stdlib.h>

static uint64_t count_triangles(const glint_scene *scene)
{
    uint64_t count = 0;
    for (size_t i = 0; i < scene->instances.count; i++)
        count += scene->meshes.items[scene->instances.items[i].mesh].triangle_count;
    return count;
}

/* Reads a figure such as " 1,500 |". */
static uint64_t parse_count(const char *text)
{
    uint64_t count = 0;
    for (; *text && *text != '|'; text++)
        if (*text >= '0' && *text <= '9') count = 10 * count + (uint64_t)(*text - '0');
    return count;
}

static size_t check_models(const char *pattern, uint64_t expected)
{
    glob_t found;
    assert_int_equal(glob(test_data_path(pattern), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        glint_scene *scene = sample_read_file(found.gl_pathv[i]);
        assert_ok(scene_finish(scene, &test_report));
        if (count_triangles(scene) != expected || strstr(test_notes, "left out"))
            test_stop("%s has %llu triangles. %s", found.gl_pathv[i], (unsigned long long)count_triangles(scene),
                      test_notes);
    }
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(every_model_has_its_triangles_and_textures)
{
    file_bytes readme;
    assert_ok(file_read(test_data_path("README.md"), &test_report, &readme));
    size_t checked = 0;
    for (char *rest = (char *)readme.data, *line; (line = strsep(&rest, "\n"));) {
        char pattern[256];
        int length = 0;
        if (sscanf(line, "| `%255[^`]` |%n", pattern, &length) != 1) continue;
        if (strcmp(path_extension(pattern), "gltf") == 0 || strcmp(path_extension(pattern), "glb") == 0)
            checked += check_models(pattern, parse_count(line + length));
    }
    free(readme.data);
    assert_true(checked >= 50);
}

typedef struct shape {
    dvec3 centroid;
    double area, mean_u;
} shape;

static shape measure_duck(const char *name)
{
    const glint_scene *scene = sample_read_file(test_data_path(name));
    const scene_mesh *mesh = &scene->meshes.items[0];
    const float *u_row = scene->materials.items[0].textures[SCENE_SLOT_BASE_COLOR].transform[0];
    shape sum = {0};
    for (size_t place = 0; place < 3 * mesh->triangle_count; place += 3) {
        dvec3 a = world_corner(scene, 0, place), b = world_corner(scene, 0, place + 1),
              c = world_corner(scene, 0, place + 2);
        double area = v3_length(v3_cross(v3_sub(b, a), v3_sub(c, a))) / 2;
        sum.centroid = v3_add_scaled(sum.centroid, v3_add(a, v3_add(b, c)), area / 3);
        sum.area += area;
        for (size_t k = 0; k < 3; k++)
            sum.mean_u += (u_row[0] * mesh->uvs[0][2 * mesh->indices[place + k]] + u_row[2]) * area / 3;
    }
    return (shape){v3_scale(sum.centroid, 1 / sum.area), sum.area, sum.mean_u / sum.area};
}

TEST(the_duck_is_the_same_in_three_encodings)
{
    shape plain = measure_duck("gltf/Duck/glTF-Embedded/Duck.gltf");
    const char *const others[] = {"gltf/Duck/glTF-Draco/Duck.gltf", "gltf/Duck/glTF-Quantized/Duck.gltf"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        shape other = measure_duck(others[i]);
        assert_near(v3_length(v3_sub(other.centroid, plain.centroid)), 0, 1e-3);
        assert_near(other.area / plain.area, 1, 1e-3);
        assert_near(other.mean_u, plain.mean_u, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_has_its_triangles_and_textures),
        cmocka_unit_test(the_duck_is_the_same_in_three_encodings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
