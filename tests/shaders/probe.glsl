// The frame of a test kernel: a thread for each query. The includer defines QUERY, ANSWER and `ANSWER answer(QUERY)`.

BUFFER_TYPE(query_buffer, restrict, 16, QUERY at[]);
BUFFER_TYPE(answer_buffer, restrict, 16, ANSWER at[]);

void main()
{
    uint index = gl_GlobalInvocationID.x;
    if (index >= frame.job_count) return;
    answer_buffer(pushed.next_paths).at[index] = answer(query_buffer(pushed.paths).at[index]);
    check_loop_limit();
}
