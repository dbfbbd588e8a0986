# shellcheck shell=bash
# What the farm tests share. Their one argument is the program. Names have spaces, quotes and braces on purpose.
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

export GLINT=$1 OMP_NUM_THREADS=1
folder="$scratch/it's {} 100%a" scene="a \$box {}.json" output="the picture.exr"
options=(--size 16x12 --max-depth 4)
cp "$source_folder/scenes/cornell-box.json" "$scene"

# Two seconds of one core, so that a share outlasts its first checkpoint however fast or busy the machine is.
TIMEFORMAT=%3U
seconds=$({ time "$GLINT" render "$scene" "${options[@]}" --device cpu --spp 200 -o pace.exr 2>/dev/null; } 2>&1)
spp=$((200 * 2000 / 10#${seconds//[.,]/}))

# The renderer that has this argument.
find_renderer() {
    local process
    for process in /proc/[0-9]*; do
        if [[ $process/exe -ef $GLINT ]] && grep -qzxF "$1" "$process/cmdline"; then
            echo "${process##*/}"
        fi
    done
}

kill_share_after_its_checkpoint() {
    wait_until test -e "$folder/checkpoint-0.exr"
    kill -KILL "$(find_renderer "$folder/checkpoint-0.exr")"
}

# assert_merged SHARES
assert_merged() {
    "$GLINT" render "$scene" "${options[@]}" --device cpu --spp $(($1 * spp)) -o single.exr
    "$GLINT" compare "$output" single.exr --metric relmse --threshold 1e-13
}
