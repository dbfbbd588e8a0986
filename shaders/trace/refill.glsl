// Traces a whole queue with a fixed number of threads, handing idle ones new rays (Aila and Laine 2009).
// The includer defines start_ray and finish_ray.

void trace_queue(uint query, uint count, uint counter)
{
    uint index = NONE, allowance = frame.ray_allowance, enough_busy = gl_SubgroupSize * 3 / 4;
    walk.next = WALK_DONE;
    for (;;) {
        if (walk.next == WALK_DONE) {
            if (index != NONE) finish_ray(index);
            if (HAS(LOOP_LIMIT) && allowance-- == 0) break;
            index = counter_take(counter);
            if (index >= count) break;
            start_ray(index);
        }
        do {
            walk_descend(query); // leaves are rarer than nodes, so more threads share a visit to them this way
            walk_step(query);
        } while (subgroupBallotBitCount(subgroupBallot(walk.next != WALK_DONE)) >= enough_busy);
    }
    check_loop_limit();
}
