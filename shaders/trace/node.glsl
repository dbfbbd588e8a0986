// A ray against a node's four boxes. Part of walk.glsl.

const int MISSED = 0x7fffffff;
const int SLACK_ULPS = 16; // covers the rounding that grows with distance; the builder's widening covers the rest

// 1024 plus each byte, by placing it in a half's mantissa: integer conversions run at a fraction of the rate.
vec4 biased_bytes(uint word)
{
    vec2 even = unpackHalf2x16(word & 0x00ff00ffu | 0x64006400u), odd = unpackHalf2x16(word >> 8 & 0x00ff00ffu | 0x64006400u);
    return vec4(even.x, odd.x, even.y, odd.y);
}

// Distances are compared as integers, which order positive floats alike and keep negative ones below them.
void clip_to_slabs(uint lower, uint upper, float start, float step, float slope, inout ivec4 enter, inout ivec4 leave)
{
    float scale = step * slope, shift = start * slope - 1024.0 * scale;
    enter = max(enter, floatBitsToInt(biased_bytes(slope < 0.0 ? upper : lower) * scale + shift));
    leave = min(leave, floatBitsToInt(biased_bytes(slope < 0.0 ? lower : upper) * scale + shift));
}

void order(inout int a, inout int b)
{
    int lesser = min(a, b);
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

    // A key is the entry distance with the child's code in its lowest bits.
    ivec4 keys = enter & ~15 | ivec4(uvec4(upper.w) >> uvec4(0, 4, 8, 12)) & 15;
    keys = mix(ivec4(MISSED), keys, lessThanEqual(enter - SLACK_ULPS, leave));
    order(keys.x, keys.y), order(keys.z, keys.w), order(keys.x, keys.z), order(keys.y, keys.w), order(keys.y, keys.z);

    uint children = floatBitsToUint(head.w);
    [[unroll]] for (int i = 3; i > 0; i--)
        if (keys[i] != MISSED) walk_push(children + (keys[i] & 15));
    walk.next = children + (keys.x & 15);
    if (keys.x == MISSED) walk_pop();
}
