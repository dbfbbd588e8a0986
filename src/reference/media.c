#include "reference/media.h"

static ref_media with(ref_media media, uint32_t medium)
{
    for (int i = 0; i < SCENE_MAX_NESTED_MEDIA; i++) {
        if (medium >= media.inside[i]) continue;
        uint32_t displaced = media.inside[i];
        media.inside[i] = medium;
        medium = displaced;
    }
    return media;
}

static ref_media without(ref_media media, uint32_t medium)
{
    bool found = false;
    for (int i = 0; i < SCENE_MAX_NESTED_MEDIA; i++) {
        found = found || media.inside[i] == medium;
        if (found) media.inside[i] = i + 1 < SCENE_MAX_NESTED_MEDIA ? media.inside[i + 1] : SCENE_NONE;
    }
    return media;
}

ref_media ref_media_beyond(ref_media media, const ref_surface *surface)
{
    if (!surface->is_solid) return media;
    return (surface->is_front ? with : without)(media, surface->material->medium);
}

/* What fills the space just outside a solid's surface. */
static uint32_t surrounding(ref_media media, const ref_surface *surface)
{
    return (surface->is_front ? media : without(media, surface->material->medium)).inside[0];
}

bool ref_media_hide(ref_media media, const ref_surface *surface)
{
    return surface->is_solid && surrounding(media, surface) <= surface->material->medium;
}

static const scene_material *material_of(const glint_scene *scene, uint32_t medium)
{
    return medium == SCENE_NONE ? NULL : &scene->materials.items[scene->media.items[medium]];
}

static double index_of(const scene_material *material, double wavelength)
{
    if (!material) return 1;
    if (wavelength == 0 || material->dispersion == 0) return material->ior;
    return fmax(1, material->ior +
                       (material->ior - 1.0) * material->dispersion / 20 * (523655 / square(wavelength) - 1.5168));
}

ref_boundary ref_media_boundary(const glint_scene *scene, ref_media media, const ref_surface *surface,
                                double wavelength)
{
    if (!surface->is_solid) return (ref_boundary){surface->material->ior, false};
    const scene_material *inner = surface->material, *outer = material_of(scene, surrounding(media, surface));
    double inwards = index_of(inner, wavelength) / index_of(outer, wavelength);
    return (ref_boundary){surface->is_front ? inwards : 1 / inwards,
                          inner->dispersion > 0 || (outer && outer->dispersion > 0)};
}

dvec3 ref_material_transmittance(const scene_material *material, double length)
{
    return material && isfinite(length) ? each_of(v3_scale(v3_load(material->absorption), -length), exp) : grey(1);
}

dvec3 ref_media_transmittance(const glint_scene *scene, ref_media media, double length)
{
    return ref_material_transmittance(material_of(scene, media.inside[0]), length);
}
