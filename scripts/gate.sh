#!/usr/bin/env bash
# Builds a base and a candidate, and fails if the candidate is slower or wrong.
#
# Usage: scripts/gate.sh [REVISION] [BUILD_OPTION...] [COMPARE_OPTION...]
#
#   --base-toolchain T, --toolchain T    A rustup toolchain, or a folder with cargo and rustc
#   --base-rustflags F, --rustflags F    RUSTFLAGS for that side
#
# The candidate is the working tree. The base is REVISION. Without one it is HEAD, or the working
# tree too if a build option is given, so that only the builds differ.
set -euo pipefail

fail() {
    echo "gate.sh: $1" >&2
    exit 2
}

revision=""
if [[ $# -gt 0 && $1 != -* ]]; then
    revision=$1
    shift
fi
base_toolchain="" toolchain="" base_rustflags=${RUSTFLAGS:-} rustflags=${RUSTFLAGS:-}
default_revision=HEAD
compare_options=()
while [[ $# -gt 0 ]]; do
    case ${1%%=*} in
    --base-toolchain | --toolchain | --base-rustflags | --rustflags)
        [[ $1 != *=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
        [[ $# -ge 2 ]] || fail "$1 needs a value"
        name=${1#--} value=$2
        [[ $name != *toolchain || ! -d $value ]] || value=$(cd "$value" && pwd)
        printf -v "${name//-/_}" %s "$value"
        default_revision=""
        shift
        ;;
    *) compare_options+=("$1") ;;
    esac
    shift
done

cd "$(dirname "$0")/.."
revision=${revision:-$default_revision}
if [[ -n $revision ]]; then
    commit=$(git rev-parse --quiet --verify "$revision^{commit}") ||
        fail "$revision is not a revision of this repository"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target=$(realpath -m "${CARGO_TARGET_DIR:-target}/gate")

working_tree() {
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --files-from - --ignore-failed-read --warning=no-failed-read
}

base_tree() {
    if [[ -n $revision ]]; then git archive "$commit"; else working_tree; fi
}

# Runs in a subshell, so that one side's settings do not reach the other.
use_toolchain() {
    if [[ $1 == */* ]]; then
        [[ -x $1/cargo && -x $1/rustc ]] || fail "$1 has no cargo and rustc"
        export PATH=$1:$PATH RUSTC=$1/rustc
    elif [[ -n $1 ]]; then
        local cargo
        cargo=$(RUSTUP_AUTO_INSTALL=0 rustup which --toolchain "$1" cargo 2>/dev/null) ||
            fail "rustup has no toolchain $1: see rustup toolchain install"
        use_toolchain "$(dirname "$cargo")"
    fi
}

# Both are built at one path, since paths in a program can shift its code and so its speed.
# Fresh times on the files make cargo rebuild the crate, and keep the dependencies.
build() (
    local side=$1 source=$2 flags=$4
    use_toolchain "$3"
    if [[ -n $flags ]]; then export RUSTFLAGS=$flags; else unset RUSTFLAGS; fi
    echo "Building the $side: $source, $("${RUSTC:-rustc}" --version)${flags:+, $flags}" >&2
    rm -rf "$work/source"
    mkdir "$work/source"
    tar --extract --touch --directory "$work/source"
    cargo build --quiet --release --locked --manifest-path "$work/source/Cargo.toml" --target-dir "$target" || exit 2
    cp "$target/release/nqueens" "$work/$side"
)

(use_toolchain "$toolchain")
base_tree | build base "${revision:-the working tree}" "$base_toolchain" "$base_rustflags"
working_tree | build candidate "the working tree" "$toolchain" "$rustflags"
"$work/candidate" compare "$work/base" "$work/candidate" ${compare_options[@]+"${compare_options[@]}"}
