#include "support/films.h"

#include "base/file.h"

#include <stdlib.h>

glint_film test_read_film(const char *path)
{
    glint_film film;
    assert_ok(glint_film_read(path, &test_report, &film));
    return film;
}

uint32_t test_recorded_samples(const char *path)
{
    glint_film film = test_read_film(path);
    uint32_t samples = (uint32_t)strtoul(glint_film_attribute(&film, "spp"), NULL, 10);
    glint_film_destroy(&film);
    return samples;
}

void assert_same_bytes(const char *path, const char *other_path)
{
    file_bytes file, other;
    assert_ok(file_read(path, &test_report, &file));
    assert_ok(file_read(other_path, &test_report, &other));
    bool is_same = file.size == other.size && memcmp(file.data, other.data, file.size) == 0;
    free(file.data);
    free(other.data);
    if (!is_same) test_stop("%s and %s differ", path, other_path);
}
