// A ray against a distance field, a stride at a time (docs/fields.md). Part of walk.glsl.

const float FIELD_PRECISION = 4.0 * ULP;
const float FIELD_SKIP = 1.0 / 4096.0; // past a hit that has been taken, in bounding radii
const uint FIELD_SECANTS = 4;          // then it halves, which a fractal cannot slow down

// Places along the ray are in bounding radii, from where it passes closest to the centre. Each sample is a place and
// the size of the field's distance there.
struct march_state {
    uint record, next_reference;
    uvec2 steps;
    vec3 closest;
    float middle, radius; // in tree space
    float place, end, grazing_stride;
    vec2 before, after; // the last samples on either side of the surface; `after` is FAR until it is crossed
    uint narrowings;
    bool is_inside;
};

march_state march;

void march_start(uint record, gpu_object field, vec4 sphere)
{
    vec3 direction = walk.outer_direction;
    precise vec3 to_center = sphere.xyz - walk.outer_origin;
    precise float middle = dot(to_center, direction);
    precise vec3 closest = (middle * direction - to_center) / sphere.w;
    vec3 slope = 1.0 / mix(direction, vec3(1e-18), lessThan(abs(direction), vec3(1e-18)));
    vec3 reach = (field.rows[0].xyz + FIELD_BOX_MARGIN) * abs(slope);
    float end = min(-largest(closest * slope - reach), (walk.far - middle) / sphere.w);
    float start =
        max(largest(-closest * slope - reach), (walk.near - middle) / sphere.w + (walk.near > 0.0 ? FIELD_SKIP : 0.0));
    if (!(start < end)) return;
    march = march_state(record, walk.next, uvec2(field.first_step, field.end_step), closest, middle, sphere.w, start,
                        end, FIELD_GRAZING_STRIDE, vec2(start, -1.0), vec2(FAR), 0, false);
    walk.next = WALK_MARCHING;
}

// Strides on from `march.before`, where the distance is heading for zero in `to_zero`.
void march_advance(float to_zero)
{
    float stride = max(march.before.y, min(to_zero + FIELD_OVERSHOOT, march.grazing_stride));
    march.grazing_stride += FIELD_GRAZING_GROWTH;
    march.place = min(march.end, march.before.x + stride);
    if (!(march.before.x < march.end)) walk.next = march.next_reference;
}

// A hit has its lowest bit set where the ray leaves.
void march_arrive(uint query)
{
    float reach = max(march.middle + march.place * march.radius, 1e-30);
    tree_detail detail = scene.details.at[march.record];
    vec3 outward = normalize_or(march.closest + march.place * walk.outer_direction, walk.outer_direction);
    if (!(reach < walk.far)) {
        walk.next = march.next_reference;
    } else if (reach > walk.near &&
               stops_at(query, detail.flags, scene.objects.at[detail.object], sphere_attributes(outward))) {
        walk.next = march.next_reference;
        walk_accept(query, ray_hit(march.record << 1 | uint(march.is_inside), HIT_FIELD | floatBitsToUint(reach)),
                    reach);
    } else {
        march.before = march.after, march.after = vec2(FAR), march.narrowings = 0, march.is_inside = !march.is_inside;
        march_advance(FAR);
    }
}

// Strides until the distance changes sign, and then narrows that stride. So inside is no different from outside, and
// the surface has no thickness.
void march_step(uint query)
{
    float distance = field_distance(march.steps, march.closest + march.place * walk.outer_direction);
    vec2 here = vec2(march.place, abs(distance)), last = march.before;
    bool is_first = last.y < 0.0;
    if (is_first) march.is_inside = distance < 0.0;
    if ((distance < 0.0) == march.is_inside)
        march.before = here;
    else
        march.after = here;

    float width = march.after.x - march.before.x;
    if (march.after.x == FAR) {
        march_advance(is_first ? here.y : last.y > here.y ? here.y * (here.x - last.x) / (last.y - here.y) : FAR);
    } else if (here.y > FIELD_PRECISION && width > FIELD_PRECISION) {
        float share = march.narrowings++ < FIELD_SECANTS ? march.before.y / (march.before.y + march.after.y) : 0.5;
        march.place = march.before.x + share * width;
    } else {
        march_arrive(query);
    }
}
