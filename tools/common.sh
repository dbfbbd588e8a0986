# shellcheck shell=bash
# What tools/demo, tools/test and .ci/run share. Sourcing it moves to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here: going on as if the likes of these were installed: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>/dev/null) == *ii* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

install_project_packages() {
    local packages
    mapfile -t packages <tools/packages.txt
    install_packages "${packages[@]}"
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    cmake -B "$1" "${@:3}"
    cmake --build "$1" --target "$2" --parallel "$(nproc)"
}
