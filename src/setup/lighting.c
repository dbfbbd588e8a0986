#include "setup/lighting.h"

#include "base/report.h"
#include "scene/daylight.h"
#include "scene/environment.h"
#include "scene/geometry.h"
#include "setup/framing.h"
#include "setup/probe.h"

typedef struct light_meter {
    probe view;
    probe_reading reading; /* by `path` */
    bool is_current;       /* the lights have not changed since the reading */
    double daylight_stops; /* how much brighter than usual the daylight is */
} light_meter;

static glint_result take_reading(light_meter *meter, glint_report *report)
{
    if (!meter->is_current) TRY(probe_read(&meter->view, GLINT_INTEGRATOR_PATH, report, &meter->reading));
    meter->is_current = true;
    return GLINT_OK;
}

static double brightest_emission(const glint_scene *scene)
{
    double brightest = 0;
    for (size_t i = 0; i < scene->materials.count; i++)
        if (scene_material_emits(&scene->materials.items[i]))
            brightest = fmax(brightest, luminance(v3_load(scene->materials.items[i].emission)));
    return brightest;
}

/* Files use any unit of light, so a dim surface counts as lit too, unless it is lost beside the rest of the view or
   beside the emitter that lights it. */
static bool is_mostly_lit(const glint_scene *scene, const probe_reading *reading)
{
    const double plainly_lit = 0.02;
    double median = probe_quantile(reading, 0.5);
    return median >= plainly_lit || median > fmax(0.05 * probe_mean(reading), 0.001 * brightest_emission(scene));
}

static bool needs_daylight(const glint_scene *scene, const probe_reading *reading, bool is_framed)
{
    /* Such as a lamp: however well it lights itself, nearly all of its picture would be black. */
    bool is_lost_in_the_dark = is_framed && reading->covered < 1.0 / 8;
    return is_lost_in_the_dark || !is_mostly_lit(scene, reading);
}

static glint_result add_lamp(glint_scene *scene, dvec3 position, glint_report *report)
{
    double reach = v3_length(v3_sub(scene->upper, scene->lower)) / 4;
    float intensity = (float)fmin(reach * reach, SCENE_MAX_INTENSITY);
    TRY(scene_add_light(scene, (scene_light){.position = position, .intensity = {intensity, intensity, intensity}},
                        report));
    scene->has_lamp = true;
    return GLINT_OK;
}

/* In a room with no opening, daylight would give a black picture. */
static glint_result add_lamp_if_dark(glint_scene *scene, light_meter *meter, glint_report *report)
{
    dvec3 eye = meter->view.settings->camera.eye;
    if (!scene->is_bare_model || !scene_bounds_hold(scene, eye)) return GLINT_OK;
    TRY(take_reading(meter, report));
    if (probe_quantile(&meter->reading, 0.75) > 1e-4) return GLINT_OK;
    report_note(report, "lighting: a lamp at the camera too, since daylight does not reach the view");
    meter->is_current = false;
    return add_lamp(scene, eye, report);
}

/* Where the usual sun hardly reaches what a model's camera shows, finds one that shines in at a window or a roof. It
   goes by the file's first camera, whatever the options, so that all views of a model share one sun. */
static glint_result find_way_in(const glint_scene *scene, probe *view, glint_report *report, dvec3 *towards_sun)
{
    enum { AZIMUTHS = 8, MAX_EMITTERS = 4096 /* each trial prepares them anew */ };
    const double heights[] = {20, 45, 75}, ample = 0.008;
    if (scene_count_emitters(scene) > MAX_EMITTERS) return GLINT_OK;
    double best, sunlit;
    TRY(probe_sunlight(view, scene->cameras.items, *towards_sun, report, &best));
    if (best >= ample) return GLINT_OK;
    best *= 2; /* another must be clearly better */
    for (size_t i = 0; i < COUNT_OF(heights) * AZIMUTHS; i++) {
        /* A little off the axes, so that it does not graze walls. */
        double azimuth = 360.0 * (i % AZIMUTHS) / AZIMUTHS + 15;
        dvec3 trial = scene_environment_direction(azimuth / 360, (90 - heights[i / AZIMUTHS]) / 180);
        trial = v3(round(100 * trial.x) / 100, round(100 * trial.y) / 100, round(100 * trial.z) / 100); /* as noted */
        TRY(probe_sunlight(view, scene->cameras.items, trial, report, &sunlit));
        if (sunlit > best) best = sunlit, *towards_sun = trial;
    }
    return GLINT_OK;
}

static glint_result place_sun(const glint_scene *scene, probe *view, glint_report *report, dvec3 *towards_sun)
{
    *towards_sun = SCENE_USUAL_SUN;
    if (!scene->is_bare_model) return GLINT_OK;
    if (scene->cameras.count) return find_way_in(scene, view, report, towards_sun);
    /* An object seen from outside shows its shape best with the sun over the framing camera's left shoulder. */
    if (!scene_bounds_hold(scene, view->settings->camera.eye)) *towards_sun = v3(-0.42, 0.72, 0.55);
    return GLINT_OK;
}

/* Lights in physical units, as Blender exports them, are thousands of times brighter than the usual daylight, which
   would show nothing beside them. Like the sun's place, this goes by one view, whatever the options. */
static glint_result match_own_lights(glint_scene *scene, light_meter *meter, glint_report *report)
{
    if (!scene->is_bare_model || !scene_count_emitters(scene)) return GLINT_OK;
    glint_settings usual = {.width = 16, .height = 9};
    if (scene->cameras.count)
        usual.camera = scene->cameras.items->view;
    else
        TRY(framing_camera(scene, FRAMING_FOV, (double)usual.width / usual.height, report, &usual.camera));
    const glint_settings *wanted = meter->view.settings;
    meter->view.settings = &usual;
    glint_result result = probe_read(&meter->view, GLINT_INTEGRATOR_PATH, report, &meter->reading);
    meter->view.settings = wanted;
    double bright = result == GLINT_OK ? probe_quantile(&meter->reading, 0.8) : 0;
    if (bright > 16) meter->daylight_stops = fmin(round(log2(bright)), 60);
    return result;
}

static void brighten_daylight(glint_scene *scene, double stops, glint_report *report)
{
    float gain = (float)exp2(stops), *sun = scene->lights.items[scene->lights.count - 1].intensity;
    v3_store(v3_scale(v3_load(sun), gain), sun);
    glint_image *sky = &scene->environment.radiance;
    for (size_t i = 0; i < 3 * (size_t)sky->width * sky->height; i++)
        sky->rgb[i] *= gain;
    report_note(report, "lighting: the daylight is %g stops brighter than usual, to match the file's own lights",
                stops);
}

static glint_result add_daylight(glint_scene *scene, const dvec3 *wanted_sun, light_meter *meter, glint_report *report)
{
    TRY(match_own_lights(scene, meter, report));
    if (wanted_sun)
        scene->towards_sun = *wanted_sun;
    else
        TRY(place_sun(scene, &meter->view, report, &scene->towards_sun));
    scene->has_daylight = true;
    meter->is_current = false;
    TRY(scene_add_daylight_from(scene, scene->towards_sun, report));
    if (meter->daylight_stops > 0) brighten_daylight(scene, meter->daylight_stops, report);
    return GLINT_OK;
}

static glint_result choose_lights(glint_scene *scene, bool is_framed, light_meter *meter, glint_report *report)
{
    bool has_own = scene_count_emitters(scene) > 0;
    if (has_own) {
        TRY(take_reading(meter, report));
        if (!needs_daylight(scene, &meter->reading, is_framed)) {
            report_note(report, "lighting: the file's own (--daylight on or --env adds more)");
            return GLINT_OK;
        }
    }
    TRY(add_daylight(scene, NULL, meter, report));
    dvec3 sun = scene->towards_sun;
    report_note(report, "lighting: built-in daylight with --sun %.2f,%.2f,%.2f, since the file%s (--env replaces it)",
                sun.x, sun.y, sun.z, has_own ? "'s own lights leave most of the view dark" : " has no lights");
    return add_lamp_if_dark(scene, meter, report);
}

static glint_result add_lights(glint_scene *scene, lighting_request request, light_meter *meter, glint_report *report)
{
    bool is_open = !scene->environment.is_stated;
    if (is_open && request.daylight == GLINT_DAYLIGHT_AUTO)
        TRY(choose_lights(scene, request.is_framed && scene->is_bare_model, meter, report));
    if (is_open && request.daylight == GLINT_DAYLIGHT_ON) TRY(add_daylight(scene, request.sun, meter, report));
    if (!is_open && request.daylight == GLINT_DAYLIGHT_ON)
        report_note(report, "lighting: no daylight is added, since an environment is stated");
    if (!request.lamp) return GLINT_OK;
    meter->is_current = false;
    return add_lamp(scene, *request.lamp, report);
}

/* In stops: halfway between showing the median as mid grey and the bright parts as nearly white, but never leaving
   the median murky, nor burning out a lit model before a dark background. */
static double exposure_for(const probe_reading *reading)
{
    double bright = probe_quantile(reading, 0.9);
    if (bright == 0) bright = probe_quantile(reading, 1);
    if (bright == 0) return 0;
    double middle = fmax(probe_quantile(reading, 0.5), bright / 32);
    double stops = fmax((log2(0.14 / middle) + log2(0.6 / bright)) / 2, log2(0.1 / middle));
    return reading->subject > 0 ? fmin(stops, log2(0.5 / reading->subject)) : stops;
}

static glint_result choose_exposure(light_meter *meter, glint_report *report, double *stops)
{
    /* Whitted's ambient light ignores walls, so its rooms are far brighter. */
    if (meter->view.settings->integrator == GLINT_INTEGRATOR_WHITTED)
        TRY(probe_read(&meter->view, GLINT_INTEGRATOR_WHITTED, report, &meter->reading));
    else
        TRY(take_reading(meter, report));
    /* Quarter stops, so that the last bits of another machine's arithmetic do not show. */
    *stops = round(4 * exposure_for(&meter->reading)) / 4;
    *stops = clamp(*stops, meter->view.scene->has_daylight ? -meter->daylight_stops : -GLINT_MAX_EXPOSURE,
                   GLINT_MAX_EXPOSURE);
    return GLINT_OK;
}

static bool has_unlit_material(const glint_scene *scene)
{
    for (size_t i = 0; i < scene->materials.count; i++)
        if (scene->materials.items[i].unlit) return true;
    return false;
}

static glint_result choose(glint_scene *scene, lighting_request request, light_meter *meter, glint_look *look,
                           glint_report *report)
{
    TRY(add_lights(scene, request, meter, report));
    bool is_black = !scene->environment.radiance.rgb && !scene_count_emitters(scene) && !has_unlit_material(scene);
    if (is_black) report_note(report, "lighting: there is no light and no environment, so the picture is black");
    if (!request.is_metered) return GLINT_OK;

    /* Daylight is made for an exposure of 0 in the open, which keeps a dark model dark and a white one white. */
    double stops = -meter->daylight_stops;
    if (!is_black && !(scene->has_daylight && request.is_framed)) TRY(choose_exposure(meter, report, &stops));
    look->exposure = (float)stops + 0.0f; /* never -0 */
    report_note(report, "exposure: %+g stops, chosen automatically (--exposure sets it)", look->exposure);
    return GLINT_OK;
}

glint_result lighting_choose(glint_scene *scene, lighting_request request, glint_settings *settings,
                             glint_report *report)
{
    light_meter meter = {.view = {.scene = scene, .settings = settings}};
    glint_result result = choose(scene, request, &meter, &settings->look, report);
    if (result == GLINT_OK && meter.is_current && scene->is_bare_model && meter.reading.covered < 1e-5)
        report_note(report, "camera: next to none of the model is in view (--eye and --target move the camera)");
    probe_destroy(&meter.view);
    return result;
}
