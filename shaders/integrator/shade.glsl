// The frame of a shading kernel: a thread for each path of the round. The includer defines
// `bool shade(inout path p, ray_hit hit, inout vec3 radiance)`, which says whether the path goes on.

void main()
{
    uint index = gl_GlobalInvocationID.x, old_count = QUEUE.path_count;
    if (index >= old_count + QUEUE.fresh_count || batch_is_void()) return;
    bool is_fresh = index >= old_count;
    uvec2 hit = frame.hits.at[index];
    path p;
    if (is_fresh) {
        p = path_from_camera(QUEUE.first_fresh_job + index - old_count);
        if (!is_in_picture(job_sample(p.job).pixel)) return;
    } else {
        p = path_load(index);
    }

    vec3 radiance = vec3(0.0);
    bool goes_on = shade(p, ray_hit(hit.x, hit.y), radiance);
    if (goes_on && !(is_finite(p.throughput) && is_finite(p.origin + p.direction))) {
        radiance = vec3(uintBitsToFloat(0x7f800000u)); // for the film to reject and count
        goes_on = false;
    }
    if (is_fresh)
        frame.job_radiance.at[p.job] = vec4(radiance, 0.0);
    else if (floatBitsToUint(radiance) != uvec3(0))
        job_add(p.job, radiance);
    if (goes_on && ++p.vertices < MAX_VERTICES) path_append(p);
}
