// A plate of solid glass as one sheet, with all of its inner reflections summed (docs/shading.md, "Shadow rays").
#ifndef MATERIAL_PANE_GLSL
#define MATERIAL_PANE_GLSL
#include "material/fresnel.glsl"
#include "material/media.glsl"
#include "surface/surface.glsl"

bool is_pane(surface s)
{
    return HAS(PANES) && scene.objects.at[s.object].pane_thickness > 0.0;
}

void pane_split(surface s, gpu_material values, vec3 wo, out vec3 passed, out vec3 mirrored)
{
    passed = vec3(1.0), mirrored = vec3(0.0);
    if (!s.is_front) return;
    float cosine = abs(dot(s.normal, wo));
    float r = largest(dielectric_fresnel(dielectric_reflectance(values, values.ior), cosine, values.ior));
    float inner_cosine = sqrt(max(1e-12, transmitted_cosine_squared(cosine, values.ior)));
    vec3 across = medium_transmittance(values.medium, scene.objects.at[s.object].pane_thickness / inner_cosine);
    passed = values.base_color * square(1.0 - r) * across / max(1.0 - r * r * across * across, 1e-12);
    mirrored = r + r * across * passed;
}

#endif
