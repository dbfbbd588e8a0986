/* Linked into every program of a sanitizer build, so that the leak check can cover the Vulkan host code. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* Drivers stay loaded. Otherwise what their globals hold would seem leaked, by modules that no longer have names. */
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* This hides no Vulkan object that Glint forgets: the layer itself objects to those. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libVkLayer_khronos_validation.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
