#include "render/passes/oidn.h"

#include "base/array.h"

#include <dlfcn.h>
#include <string.h>

#define SYSTEM_LIBRARY "libOpenImageDenoise.so.2"

enum { DEVICE_TYPE_CPU = 1, FORMAT_FLOAT3 = 3 };

typedef struct oidn_calls {
    void *(*new_device)(int type);
    void (*commit_device)(void *device);
    int (*get_error)(void *device, const char **message);
    void (*release_device)(void *device);
    void *(*new_filter)(void *device, const char *type);
    void (*set_image)(void *filter, const char *name, void *pixels, int format, size_t width, size_t height,
                      size_t offset, size_t pixel_stride, size_t row_stride);
    void (*set_bool)(void *filter, const char *name, bool value);
    void (*commit_filter)(void *filter);
    void (*execute_filter)(void *filter);
    void (*release_filter)(void *filter);
} oidn_calls;

static glint_result find_calls(void *library, glint_report *report, oidn_calls *out)
{
    const struct {
        const char *name;
        void *call;
    } calls[] = {
        {"oidnNewDevice", &out->new_device},         {"oidnCommitDevice", &out->commit_device},
        {"oidnGetDeviceError", &out->get_error},     {"oidnReleaseDevice", &out->release_device},
        {"oidnNewFilter", &out->new_filter},         {"oidnSetSharedFilterImage", &out->set_image},
        {"oidnSetFilterBool", &out->set_bool},       {"oidnCommitFilter", &out->commit_filter},
        {"oidnExecuteFilter", &out->execute_filter}, {"oidnReleaseFilter", &out->release_filter},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        void *address = dlsym(library, calls[i].name);
        if (!address) return report_bad_input(report, "not Open Image Denoise 2: it lacks %s", calls[i].name);
        memcpy(calls[i].call, &address, sizeof address);
    }
    return GLINT_OK;
}

/* `device` may be NULL, for the failure to make one. */
static glint_result close_device(const oidn_calls *calls, void *device, glint_report *report)
{
    const char *message = NULL;
    glint_result result = GLINT_OK;
    if (calls->get_error(device, &message) != 0 || !device)
        result =
            report_fail(report, GLINT_ERROR_DEVICE, "Open Image Denoise failed: %s%s", message ? message : "no cause",
                        device ? "" : "; a build that brings its own C++ library needs its folder in LD_LIBRARY_PATH");
    if (device) calls->release_device(device);
    return result;
}

/* It loads its CPU module only when a device is made, and that can fail on its own. */
static glint_result check_library(void *library, glint_report *report)
{
    oidn_calls calls;
    TRY(find_calls(library, report, &calls));
    return close_device(&calls, calls.new_device(DEVICE_TYPE_CPU), report);
}

glint_result oidn_open(const char *path, glint_report *report, void **out)
{
    *out = NULL;
    if (path && strcmp(path, "none") == 0) return GLINT_OK;
    /* Its threads outlive its devices, so its code has to stay. */
    void *library = dlopen(path ? path : SYSTEM_LIBRARY, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) return path ? report_bad_input(report, "cannot load Open Image Denoise: %s", dlerror()) : GLINT_OK;
    glint_result result = check_library(library, report);
    if (result == GLINT_OK) {
        *out = library;
    } else {
        report_add_place(report, "%s", path ? path : SYSTEM_LIBRARY);
        oidn_close(library);
    }
    return result;
}

void oidn_close(void *library)
{
    if (library) dlclose(library);
}

static void run_filter(const oidn_calls *calls, void *device, glint_image *image, float *albedo, float *normal)
{
    void *filter = calls->new_filter(device, "RT");
    if (!filter) return;
    const struct {
        const char *name;
        float *pixels;
    } images[] = {{"color", image->rgb}, {"albedo", albedo}, {"normal", normal}, {"output", image->rgb}};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        if (images[i].pixels)
            calls->set_image(filter, images[i].name, images[i].pixels, FORMAT_FLOAT3, image->width, image->height, 0, 0,
                             0);
    calls->set_bool(filter, "hdr", true);
    calls->commit_filter(filter);
    calls->execute_filter(filter);
    calls->release_filter(filter);
}

glint_result oidn_denoise(void *library, glint_image *image, float *albedo, float *normal, glint_report *report)
{
    oidn_calls calls;
    TRY(find_calls(library, report, &calls));
    void *device = calls.new_device(DEVICE_TYPE_CPU);
    if (device) {
        calls.commit_device(device);
        run_filter(&calls, device, image, albedo, normal);
    }
    return close_device(&calls, device, report);
}
