# shellcheck shell=bash
# What the farm scripts share. Each sets `usage` first. GLINT names the program, if it is not on the PATH.

refuse() {
    echo "${usage-}" >&2
    exit 2
}

# read_job FOLDER OUTPUT SCENE [RENDER_OPTION...]
read_job() {
    glint=${GLINT:-glint} output=$2 scene=$3 options=("${@:4}")
    command -v "$glint" >/dev/null || usage="There is no '$glint'; put it on the PATH, or set GLINT." refuse
    mkdir -p -- "$1"
    folder=$(realpath -- "$1")
}

# read_arguments FOLDER SHARES SPP_EACH OUTPUT SCENE [RENDER_OPTION...]
read_arguments() {
    [[ $# -ge 5 && $2 =~ ^[1-9][0-9]{0,5}$ && $3 =~ ^[1-9][0-9]{0,9}$ ]] || refuse
    shares=$2 spp=$3
    read_job "$1" "${@:4}"
}

# render_share INDEX [RENDER_OPTION...]: goes on from the share's checkpoint, if it has one.
render_share() {
    "$glint" render "${options[@]}" "${@:2}" --first-sample $(($1 * spp)) --spp "$spp" \
        --checkpoint "$folder/checkpoint-$1.exr" -o "$folder/share-$1.exr" -- "$scene"
}

# Names each share, so that a missing one is an error and one left by an earlier render is not taken.
merge_shares() {
    local index parts=()
    for ((index = 0; index < shares; index++)); do
        parts+=("$folder/share-$index.exr")
    done
    "$glint" merge "${parts[@]}" -o "$output"
}
