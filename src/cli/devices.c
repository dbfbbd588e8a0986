/* glint devices: what --device can choose. */
#include "cli/cli.h"

enum { MAX_DEVICES = 64 };

static void print_device(uint32_t index, const glint_device_info *device)
{
    printf("%-4u %s%s\n", index, device->name, device->is_default ? " (default)" : "");
    printf("     %s, %.1f GiB, %s\n", device->kind, (double)device->memory / (1 << 30), device->driver);
    if (device->unusable) printf("     unusable: lacks %s\n", device->unusable);
}

static int run(int argc, char **argv)
{
    cli_parse(&cli_devices_command, NULL, argc, argv);
    glint_report report = cli_report();
    glint_device_info devices[MAX_DEVICES];
    uint32_t count = 0;
    int status = cli_status(glint_device_list(devices, MAX_DEVICES, &report, &count), &report);
    bool has_usable = false;
    for (uint32_t i = 0; i < count; i++) {
        print_device(i, &devices[i]);
        has_usable |= !devices[i].unusable;
    }
    puts("cpu  the reference renderer");
    if (status != CLI_DONE || has_usable) return status;
    cli_say("error: no usable Vulkan device; install your GPU's driver, or Mesa's lavapipe");
    return CLI_FAILED;
}

const cli_command cli_devices_command = {
    .name = "devices",
    .usage = "",
    .summary = "List the devices that Glint can render on",
    .examples = "  glint devices\n"
                "  glint render model.glb --device 1 -o picture.png\n",
    .run = run,
};
