// Signed distance fields (docs/fields.md), in units of their bounding radius, about its centre.
#ifndef SURFACE_FIELD_GLSL
#define SURFACE_FIELD_GLSL

vec2 complex_product(vec2 a, vec2 b)
{
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// For powers under 16. It multiplies angles without the error of Vulkan's trigonometry, which a fractal would magnify.
vec2 complex_power(vec2 z, uint power)
{
    vec2 result = vec2(1.0, 0.0);
    [[unroll]] for (uint bit = 1; bit < 16; bit *= 2)
    {
        if ((power & bit) != 0) result = complex_product(result, z);
        z = complex_product(z, z);
    }
    return result;
}

float mandelbulb_distance(vec3 point, float bound, uint power, uint iterations)
{
    float outside = length(point) - 1.0;
    if (outside > 0.3) return outside;
    vec3 start = point * bound, z = start;
    float r = length(z), slope = 1.0;
    for (uint i = 0; i < iterations && r < 16.0; i++) {
        float ring = length(z.xz);
        vec2 from_pole = complex_power(vec2(z.y, ring), power);
        vec2 around = complex_power(ring > 1e-18 ? z.xz / ring : vec2(1.0, 0.0), power);
        slope = float(power) * length(from_pole) / max(r, 1e-18) * slope + 1.0;
        z = start + vec3(from_pole.y * around.x, from_pole.x, from_pole.y * around.y);
        r = length(z);
    }
    float estimate = 0.5 * log(max(r, 1e-9)) * max(r, 1.0) / slope / bound - 0.001;
    return max(outside, clamp(estimate, -0.01, 0.3));
}

float shape_distance(gpu_field_step shape, vec3 point)
{
    vec3 p = vec4(point, 1.0) * mat3x4(shape.rows[0], shape.rows[1], shape.rows[2]);
    if (shape.kind == FIELD_MANDELBULB)
        return shape.core.x * mandelbulb_distance(p / shape.core.x, shape.bulb_bound, shape.power, shape.iterations) -
               shape.rounding;
    vec2 ring = vec2(length(p.xz), abs(p.y)) - shape.core.xy;
    if (shape.kind == FIELD_TORUS) return length(ring) - shape.rounding;
    vec3 excess = shape.kind == FIELD_BOX ? abs(p) - shape.core : vec3(ring, -FAR);
    return length(max(excess, 0.0)) + min(largest(excess), 0.0) - shape.rounding;
}

float smooth_minimum(float a, float b, float blend)
{
    float overlap = blend - abs(a - b);
    return min(a, b) - (overlap > 0.0 ? overlap * overlap / (4.0 * blend) : 0.0);
}

// `steps` are the field's first and its end.
float field_distance(uvec2 steps, vec3 point)
{
    // The stack of FIELD_STACK_SIZE, top first, shifts in registers.
    vec4 top = vec4(0.0), rest = vec4(0.0);
    for (uint i = steps.x; i < steps.y; i++) {
        gpu_field_step step = scene.field_steps.at[i];
        if (step.kind < FIELD_UNION) {
            rest = vec4(top.w, rest.xyz);
            top = vec4(shape_distance(step, point), top.xyz);
        } else {
            float side = step.kind == FIELD_UNION ? 1.0 : -1.0, b = step.kind == FIELD_INTERSECTION ? -top.x : top.x;
            top = vec4(side * smooth_minimum(side * top.y, b, step.rounding), top.zw, rest.x);
            rest.xyz = rest.yzw;
        }
    }
    return top.x;
}

// The gradient, by the corners of a small tetrahedron, and the distance at its middle.
vec4 field_slope(gpu_object field, vec3 point)
{
    vec4 sum = vec4(0.0);
    [[dont_unroll]] for (uint i = 0; i < 5; i++)
    {
        vec3 corner = i == 4 ? vec3(0.0) : i == 3 ? vec3(1.0) : 2.0 * vec3(equal(uvec3(0, 1, 2), uvec3(i))) - 1.0;
        sum += vec4(corner / (4.0 * FIELD_NORMAL_SPAN), i == 4) *
               field_distance(uvec2(field.first_step, field.end_step), point + FIELD_NORMAL_SPAN * corner);
    }
    return sum;
}

#endif
