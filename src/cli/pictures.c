#include "cli/pictures.h"

cli_option cli_output_option(cli_pictures *pictures)
{
    return (cli_option){"output", "FILE", "a .png, .jpg, .exr or .pfm file; may repeat", 'o',
                        .texts = &pictures->paths};
}

cli_option cli_png_bits_option(cli_pictures *pictures)
{
    return (cli_option){"png-bits", "8|16", "bits a channel in PNG files", .choice = &pictures->is_16_bit};
}

glint_result cli_pictures_check(const cli_pictures *pictures, glint_report *report)
{
    if (pictures->paths.count == 0) cli_refuse("error: name an output, such as -o picture.png");
    glint_result result = GLINT_OK;
    for (int i = 0; i < pictures->paths.count && result == GLINT_OK; i++)
        result = glint_image_check_output(pictures->paths.items[i], report);
    return result;
}

const char *cli_pictures_find(const cli_pictures *pictures, const char *path)
{
    for (int i = 0; i < pictures->paths.count; i++)
        if (cli_is_same_file(pictures->paths.items[i], path)) return pictures->paths.items[i];
    return NULL;
}

int cli_pictures_write(const cli_pictures *pictures, const glint_film *film)
{
    const glint_output_desc desc = {.png_bits = pictures->is_16_bit ? 16 : 8};
    glint_report report = cli_report();
    int status = CLI_DONE;
    for (int i = 0; i < pictures->paths.count; i++) {
        glint_result result = glint_film_write(film, &desc, pictures->paths.items[i], &report);
        if (result == GLINT_OK)
            cli_say("wrote %s", pictures->paths.items[i]);
        else
            status = cli_status(result, &report);
    }
    return status;
}
