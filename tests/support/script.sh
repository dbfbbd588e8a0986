# shellcheck shell=bash
# What the tests that are shell scripts share. Sourcing it moves to a scratch folder, which is removed at exit.
set -euo pipefail
source_folder=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# assert_contains TEXT PART
assert_contains() {
    [[ $1 == *"$2"* ]] || fail "'$2' is not in: $1"
}

# wait_until COMMAND...: for five minutes at most.
wait_until() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

# example_block LANGUAGE: the code of that language in docs/library.md.
example_block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source_folder/docs/library.md"
}
