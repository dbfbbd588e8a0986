// The environment: a map of latitude and longitude (src/scene/scene.h), or one colour.
#ifndef LIGHT_ENVIRONMENT_GLSL
#define LIGHT_ENVIRONMENT_GLSL
#include "light/sample.glsl"
#include "material/texture.glsl"

// About +Y, anticlockwise from above.
vec3 environment_turn(vec3 v, float turns)
{
    if (turns == 0.0) return v;
    vec2 turn = on_circle(fract(turns));
    return vec3(turn.x * v.x + turn.y * v.z, v.y, turn.x * v.z - turn.y * v.x);
}

vec2 environment_uv(vec3 direction)
{
    vec2 uv = sphere_uv(vec3(direction.xy, -direction.z));
    return vec2(fract(uv.x + frame.environment_turns), uv.y);
}

vec3 environment_at(vec2 uv)
{
    vec2 share;
    uvec2 columns = texel_span(uv.x, scene.environment_width, WRAP_REPEAT, false, share.x);
    uvec2 rows = texel_span(uv.y, scene.environment_height, WRAP_CLAMP, false, share.y) * scene.environment_width;
    return mix(mix(scene.environment.at[rows.x + columns.x], scene.environment.at[rows.x + columns.y], share.x),
               mix(scene.environment.at[rows.y + columns.x], scene.environment.at[rows.y + columns.y], share.x),
               share.y)
        .rgb;
}

vec3 environment_radiance(vec3 direction)
{
    return HAS(ENVIRONMENT_MAP) ? environment_at(environment_uv(direction)) : scene.environment_color;
}

uvec2 environment_cells()
{
    return uvec2(scene.environment_cells_across, scene.environment_cells_down);
}

// `sine` is of the angle from the pole.
float cell_density(float chance, float sine)
{
    return chance * float(scene.environment_cells_across * scene.environment_cells_down) /
           (2.0 * PI * PI * max(sine, 1e-9));
}

float environment_density(vec3 direction)
{
    uvec2 cells = environment_cells(), cell = min(uvec2(environment_uv(direction) * vec2(cells)), cells - 1);
    return cell_density(scene.environment_aliases.at[cell.y * cells.x + cell.x].chance, length(direction.xz));
}

light_sample sample_environment(vec2 u, inout uint stream)
{
    uvec2 cells = environment_cells();
    float chance;
    uint cell = sample_alias(scene.environment_aliases, cells.x * cells.y, u.x, stream, chance);
    vec2 uv = (vec2(cell % cells.x, cell / cells.x) + vec2(random_next(stream), u.y)) / vec2(cells);
    vec2 around = on_circle(fract(uv.x - frame.environment_turns)), down = on_circle(0.5 * uv.y);
    float density = cell_density(chance, down.y);
    vec3 direction = vec3(-down.y * around.y, down.x, down.y * around.x);
    return light_sample(direction, FAR, environment_at(uv) / density, density, vec3(0.0), NONE);
}

#endif
