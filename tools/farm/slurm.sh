# shellcheck shell=bash
# What the Slurm scripts share. Each names its variables in `carried` first.

# run_task FUNCTION: the body of an array task. Slurm requeues one that is preempted or loses its node; this adds one
# that is killed, or whose device or disk fails. Bad input would only fail again.
run_task() {
    local status=0
    trap : TERM # outlive the renderer while it saves
    "$1" "$SLURM_ARRAY_TASK_ID" || status=$?
    if ((status > 2 && status != 143 && ${SLURM_RESTART_COUNT:-0} < 3)); then
        scontrol requeue "$SLURM_JOB_ID"
    fi
    return "$status"
}

# submit COMMAND [SBATCH_OPTION...]: runs the command in a job, with this script's functions. Prints the job's id.
submit() {
    {
        echo '#!/usr/bin/env bash'
        declare -p "${carried[@]:?}"
        declare -f
        echo "$1"
    } | sbatch --parsable --open-mode=append "${@:2}" | cut -d';' -f1
}

# submit_array NAME TASKS FUNCTION: the function gets each task's index.
submit_array() {
    submit "run_task $3" --job-name="glint-$1" --array="0-$(($2 - 1))" --requeue --output="${logs:?}/$1-%a.log"
}
