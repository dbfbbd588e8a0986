// A ray against a node's four boxes. Part of software.glsl.

const uint MISSED = 0x80000000u;
const float SLACK =
    1.0 + 16.0 * ULP; // for the rounding that grows with distance; the builder's widening covers the rest

// 1024 plus each byte, by placing it in a half's mantissa: integer conversions run at a fraction of the rate.
vec4 biased_bytes(uint word)
{
    vec2 even = unpackHalf2x16(word & 0x00ff00ffu | scene.halves_of_1024);
    vec2 odd = unpackHalf2x16(word >> 8 & 0x00ff00ffu | scene.halves_of_1024);
    return vec4(even.x, odd.x, even.y, odd.y);
}

// Distances are compared as integers, which order positive floats alike and keep negative ones below them.
void clip_to_slabs(uint lower, uint upper, float start, float step, float slope, inout ivec4 enter, inout ivec4 leave)
{
    float scale = step * slope, shift = start * slope - 1024.0 * scale;
    enter = max(enter, floatBitsToInt(biased_bytes(slope < 0.0 ? upper : lower) * scale + shift));
    leave = min(leave, floatBitsToInt(biased_bytes(slope < 0.0 ? lower : upper) * scale + shift));
}

void order(inout uint a, inout uint b)
{
    uint lesser = min(a, b);
    b = max(a, b), a = lesser;
}

void visit_node(uint query)
{
    uint row = (walk.next >> 2) * 3;
    vec4 head = scene.tree.at[row];
    uvec4 lower = floatBitsToUint(scene.tree.at[row + 1]), upper = floatBitsToUint(scene.tree.at[row + 2]);
    precise vec3 start = head.xyz - walk.origin;
    vec3 steps = uintBitsToFloat(uvec3(lower.w & 0xffff0000u, lower.w << 16, upper.w & 0xffff0000u));

    ivec4 enter = ivec4(floatBitsToInt(walk.near)), leave = ivec4(floatBitsToInt(walk.far));
    [[unroll]] for (int axis = 0; axis < 3; axis++)
        clip_to_slabs(lower[axis], upper[axis], start[axis], steps[axis], walk.slope[axis], enter, leave);

    // A key is the entry distance, with MISSED above it and the child's code in its lowest bits. Shadow rays start
    // from the far end, where they find a blocker sooner than among the surfaces that they set out from.
    uvec4 rank = query == CLOSEST_HIT ? uvec4(enter) & ~15u : ~uvec4(enter) & 0x7ffffff0u;
    uvec4 missed = floatBitsToUint(fma(intBitsToFloat(leave), vec4(SLACK), -intBitsToFloat(enter)));
    // From far enough away the slack swallows an unused slot's inverted box too, so its code has to rule it out.
    missed.zw |= ~(uvec2(upper.w) << uvec2(20, 16));
    uvec4 keys = (rank | uvec4(upper.w) >> uvec4(0, 4, 8, 12) & 15u) | missed & MISSED;
    order(keys.x, keys.y), order(keys.z, keys.w), order(keys.x, keys.z), order(keys.y, keys.w), order(keys.y, keys.z);

    uvec4 children = floatBitsToUint(head.w) + (keys & 15u);
    if (keys.y < MISSED) {
        if (keys.z < MISSED) {
            if (keys.w < MISSED) walk_push(children.w);
            walk_push(children.z);
        }
        walk_push(children.y);
    }
    walk.next = children.x;
    if (keys.x >= MISSED) walk_pop();
}
