/* glint view: a scene in a window. */
#include "cli/cli.h"
#include "viewer/viewer.h"

static int run(int argc, char **argv)
{
    viewer_desc desc = {0};
    const cli_option options[] = {
        {"exit-after", "FRAMES", "close after showing this many frames", .whole = &desc.exit_after, .lowest = 1,
         .highest = UINT32_MAX},
        {"screenshot", "FILE", "on closing, save the picture without the overlay", .text = &desc.screenshot},
        {"shaders", "DIR", "compile the kernels from this copy of shaders/, and again at each save",
         .text = &desc.shaders},
        {0},
    };
    cli_arguments arguments = cli_parse(&cli_view_command, options, argc, argv);
#ifdef GLINT_HAS_VIEWER
    desc.scene = arguments.operand_count > 0 ? arguments.operands[0] : NULL;
    desc.options = arguments.scene;
    desc.device = arguments.device;
    glint_report report = cli_report();
    return cli_status(viewer_run(&desc, &report), &report);
#else
    (void)arguments;
    cli_refuse("error: this glint was built without the viewer (GLINT_BUILD_VIEWER=OFF); use 'glint render'");
#endif
}

const cli_command cli_view_command = {
    .name = "view",
    .usage = "[SCENE]",
    .summary = "Explore a scene in a window, where H lists the keys",
    .examples = "  glint view model.glb\n"
                "  glint view room.glb --env sky.hdr --size 1920x1080\n"
                "  glint view scene.json --exit-after 100 --screenshot view.png\n",
    .most_operands = 1,
    .renders = true,
    .run = run,
};
