// A ray against a distance field. Part of walk.glsl.

const float FIELD_PRECISION = 4.0 * ULP;
const float FIELD_SKIP = 1.0 / 4096.0; // past a hit that has been taken, in bounding radii

// Strides by the distance until its sign changes, then halves that stride. So inside is no different from outside, and
// the surface has no thickness. A hit has its lowest bit set where the ray leaves.
void meet_field(uint query, uint record, uint detail_flags, gpu_object field, vec4 sphere)
{
    // Places along the ray are measured from where it passes closest to the centre.
    vec3 direction = walk.outer_direction;
    precise vec3 to_center = sphere.xyz - walk.outer_origin;
    precise float middle = dot(to_center, direction);
    precise vec3 closest = (middle * direction - to_center) / sphere.w;
    float half_chord = complement(length(closest)), end = min(half_chord, (walk.far - middle) / sphere.w);
    float before = max(-half_chord, (walk.near - middle) / sphere.w + (walk.near > 0.0 ? FIELD_SKIP : 0.0));
    if (!(before < end)) return;

    // One loop does both jobs, so that the field's code is there once.
    float place = before, after = FAR;
    bool is_inside = false, has_side = false;
    for (;;) {
        float distance = field_distance(field, closest + place * direction);
        if (!has_side) is_inside = distance < 0.0, has_side = true;
        if ((distance < 0.0) == is_inside)
            before = place;
        else
            after = place;
        if (after == FAR) {
            if (!(place < end)) return;
            place = min(end, place + max(abs(distance), FIELD_SHORTEST_STRIDE));
        } else if (after - before > FIELD_PRECISION) {
            place = 0.5 * (before + after);
        } else {
            float reach = max(middle + before * sphere.w, 1e-30);
            if (!(reach < walk.far)) return;
            attributes point = sphere_attributes(normalize_or(closest + before * direction, direction));
            if (reach > walk.near && stops_at(query, detail_flags, field, point)) {
                walk_accept(query, ray_hit(record << 1 | uint(is_inside), HIT_FIELD | floatBitsToUint(reach)), reach);
                return;
            }
            place = before = after, after = FAR, is_inside = !is_inside;
        }
    }
}
