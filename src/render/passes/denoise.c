/* Denoising a finished film, with whichever denoiser there is. */
#include "film/film.h"
#include "render/passes/oidn.h"
#include "render/renderer.h"

static glint_result open_denoiser(const glint_denoise_desc *desc, const glint_device *device, glint_report *report,
                                  void **library)
{
    TRY(oidn_open(desc ? desc->library : NULL, report, library));
    if (*library || (device && !device->is_reference)) return GLINT_OK;
    return report_bad_input(report, "denoising %s needs Open Image Denoise 2, which is not there",
                            device ? "with the CPU reference" : "a picture that is already rendered");
}

glint_result glint_denoise_check(const glint_denoise_desc *desc, const glint_device *device, glint_report *report)
{
    void *library;
    glint_result result = open_denoiser(desc, device, report, &library);
    oidn_close(library);
    return result;
}

/* NULL unless it has these channels. */
static float *floats_of(const glint_film *film, const char *name, const char *channels)
{
    const glint_layer *layer = glint_film_layer(film, name);
    return layer && layer->type == GLINT_VALUES_FLOAT && strcmp(layer->channels, channels) == 0 ? layer->values : NULL;
}

/* A renderer's guides see through mirrors and glass, so they are better than the film's own layers. */
static glint_result run_oidn(void *library, const glint_film *film, glint_renderer *renderer, glint_report *report,
                             glint_image *image)
{
    if (!renderer || renderer->reference) {
        float *albedo = floats_of(film, GLINT_LAYER_ALBEDO, "RGB");
        return oidn_denoise(library, image, albedo, albedo ? floats_of(film, GLINT_LAYER_NORMAL, "XYZ") : NULL, report);
    }
    glint_image albedo = {0}, normal = {0};
    glint_result result = glint_renderer_read_pass(renderer, GLINT_PASS_ALBEDO, report, &albedo);
    if (result == GLINT_OK) result = glint_renderer_read_pass(renderer, GLINT_PASS_NORMAL, report, &normal);
    if (result == GLINT_OK) result = oidn_denoise(library, image, albedo.rgb, normal.rgb, report);
    glint_image_destroy(&albedo);
    glint_image_destroy(&normal);
    return result;
}

/* The picture stays premultiplied: where nothing was seen, no light may spread. */
static glint_result replace_picture(glint_film *film, const glint_image *clean, const char *denoiser,
                                    glint_report *report)
{
    const glint_layer *picture = glint_film_layer(film, "");
    if (glint_film_layer(film, GLINT_LAYER_DIFFUSE)) {
        glint_layer *noisy;
        TRY(glint_film_add_layer(film, GLINT_LAYER_NOISY, picture->channels, GLINT_VALUES_FLOAT, report, &noisy));
        memcpy(noisy->values, picture->values, film_value_count(film, picture) * sizeof(float));
    }
    TRY(glint_film_set_attribute(film, "denoiser", denoiser, report));
    size_t channels = strlen(picture->channels);
    float *pixel = picture->values;
    for (size_t i = 0; i < (size_t)clean->width * clean->height; i++, pixel += channels)
        if (channels == 3 || pixel[3] > 0) memcpy(pixel, clean->rgb + 3 * i, 3 * sizeof *pixel);
    return GLINT_OK;
}

static glint_result check_film(const glint_film *film, const glint_renderer *renderer, glint_report *report)
{
    if (glint_film_attribute(film, "denoiser")) return report_bad_input(report, "the picture is denoised already");
    glint_rectangle window = renderer ? glint_settings_window(&renderer->settings) : film->window;
    if (memcmp(&window, &film->window, sizeof window) != 0)
        return report_bad_input(report, "the film is not the renderer's");
    return GLINT_OK;
}

glint_result glint_film_denoise(glint_film *film, glint_renderer *renderer, const glint_denoise_desc *desc,
                                glint_report *report)
{
    TRY(check_film(film, renderer, report));
    void *library;
    TRY(open_denoiser(desc, renderer ? renderer->device : NULL, report, &library));
    glint_image clean;
    glint_result result = film_copy_picture(film, report, &clean);
    if (result == GLINT_OK && library) {
        result = run_oidn(library, film, renderer, report, &clean);
    } else if (result == GLINT_OK) {
        glint_image_destroy(&clean);
        result = glint_renderer_denoise(renderer, report, &clean);
        if (renderer->settings.integrator != GLINT_INTEGRATOR_PATH)
            report_note(report, "the viewer's filter leaves a %s picture as it is",
                        glint_integrator_name(renderer->settings.integrator));
    }
    if (result == GLINT_OK)
        result = replace_picture(film, &clean, library ? "Open Image Denoise" : "the viewer's filter", report);
    glint_image_destroy(&clean);
    oidn_close(library);
    return result;
}
