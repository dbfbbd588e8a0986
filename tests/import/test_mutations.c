/* A damaged file is either refused with a message that names it, or gives a sound scene. tools/fuzz goes further. */
#include "files.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 1500, MAX_GROWTH = 16, MAX_CHANGES = 3 };

static const char *const names[] = {"brick.tga", "house.obj",   "house.mtl",  "everything.json", "lit.gltf",
                                    "lit.glb",   "squares.ply", "binary.ply", "wedge.stl",       "binary.stl"};

static void mutate(uint8_t *data, size_t *size, uint64_t *seed)
{
    static const char *const words[] = {"-",   "0",  "9",  " ",   "\n",    "/",          "\\\n",
                                        "nan", "-1", "\"", "e38", "e-300", "4294967295", "\xff"};
    size_t at = next_random(seed) % *size, length = 1 + next_random(seed) % 8;
    const char *word = words[next_random(seed) % COUNT_OF(words)];
    switch (next_random(seed) % 8) {
    case 0:
        *size = at + 1;
        break;
    case 1:
        if (at + length >= *size) break;
        memmove(data + at, data + at + length, *size - at - length);
        *size -= length;
        break;
    case 2:
    case 3:
        data[at] ^= (uint8_t)(1 << next_random(seed) % 8);
        break;
    default:
        memmove(data + at + strlen(word), data + at, *size - at);
        for (; *word; ++*size)
            data[at++] = (uint8_t)*word++;
    }
}

/* Unlike test_write_bytes, this does not wait for the disk. */
static void write_quickly(const char *path, const uint8_t *data, size_t size)
{
    remove(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) test_stop("cannot write %s", path);
}

static file_bytes copy_sample(const char *name)
{
    char *path = path_beside(SAMPLES, name);
    file_bytes bytes;
    assert_ok(file_read(path, &test_report, &bytes));
    write_quickly(test_scratch_path(name), bytes.data, bytes.size);
    free(path);
    return bytes;
}

static bool is_read(const char *path)
{
    glint_result result = try_file(path, NULL);
    if (result != GLINT_OK) {
        assert_int_equal(result, GLINT_ERROR_INPUT);
        assert_contains(test_report.error, path);
        return false;
    }
    glint_scene *scene = last_scene();
    if (scene_finish(scene, &test_report) != GLINT_OK) return false;
    assert_true(isfinite(v3_length(v3_sub(scene->upper, scene->lower))));
    for (const scene_mesh *mesh = scene->meshes.items; mesh && mesh < scene->meshes.items + scene->meshes.count;
         mesh++) {
        assert_true(mesh->material < scene->materials.count && isfinite(mesh_area(mesh)));
        for (size_t i = 0; mesh->normals && i < mesh->vertex_count; i++)
            assert_true(v3_length(v3_load(mesh->normals + 3 * i)) < 1.001);
    }
    return true;
}

TEST(damaged_files_are_refused_or_sound)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        free(copy_sample(names[i]).data);
    uint64_t seed = 5;
    for (size_t i = 1; i < COUNT_OF(names); i++) {
        const char *path = test_scratch_path(names[i]);
        const char *model = strstr(path, ".mtl") ? test_scratch_path("house.obj") : path;
        file_bytes sample = copy_sample(names[i]);
        assert_true(is_read(model));
        uint8_t *data = malloc(sample.size + MAX_CHANGES * MAX_GROWTH);
        if (!data) test_stop("out of memory");
        int accepted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            size_t size = sample.size;
            memcpy(data, sample.data, size);
            for (int change = 0; change <= round % MAX_CHANGES; change++)
                mutate(data, &size, &seed);
            write_quickly(path, data, size);
            accepted += is_read(model);
        }
        assert_in_range(accepted, 1, ROUNDS - 1);
        write_quickly(path, sample.data, sample.size);
        free(data);
        free(sample.data);
    }
}

int main(void)
{
    omp_set_num_threads(1); /* on a busy machine, threads would spend these tiny loads waiting for each other */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_files_are_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
