#include "checks.h"

void assert_fails(program_result result, int status, const char *cause)
{
    assert_status(result, status);
    assert_string_equal(result.out, "");
    const char *error = strstr(result.err, "glint: error: ");
    if (!error) test_stop("no error in \"%s\"", result.err);
    assert_contains(error, cause);
    assert_ptr_equal(strchr(error, '\n'), error + strlen(error) - 1);
}

json_t *printed_json(program_result result)
{
    assert_status(result, 0);
    json_error_t error;
    json_t *value = json_loads(result.out, 0, &error);
    if (!value) test_stop("%s in \"%s\"", error.text, result.out);
    return value;
}

const char *glowing_scene(void)
{
    return test_write_text("glow.json",
                           "{\"version\": 1, \"render\": {\"size\": [8, 6], \"spp\": 2, \"exposure\": 0},"
                           "\"cameras\": [{\"name\": \"front\", \"eye\": [0, 0, 1], \"target\": [0, 0, 0]}],"
                           "\"objects\": [{\"type\": \"quad\", \"u\": [8, 0, 0], \"v\": [0, 6, 0],"
                           "\"material\": {\"base_color\": 0, \"specular\": 0, \"emission\": [0.25, 0.5, 2]}}]}");
}

const char *write_pixel(const char *name, float value)
{
    const char *path = test_scratch_path(name);
    assert_ok(
        glint_image_write(&(glint_image){1, 1, (float[]){value, value, value}}, (glint_look){0}, path, &test_report));
    return path;
}
