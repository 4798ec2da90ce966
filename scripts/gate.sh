#!/usr/bin/env bash
# Builds a base and a candidate, and has `nqueens compare` judge them.
set -euo pipefail

usage() {
    cat <<'END'
Usage: scripts/gate.sh [REVISION] [BUILD_OPTION...] [COMPARE_OPTION...]

Builds a base and a candidate, and fails if the candidate is slower or wrong.

The candidate is the working tree. The base is REVISION. Without one it is HEAD,
or the working tree too if a build option is given, so that only the builds differ.

Build options, for the candidate and for the base:
  --toolchain T, --base-toolchain T   A rustup toolchain, or a folder with cargo and rustc
  --rustflags F, --base-rustflags F   The RUSTFLAGS of that side

Other options go to `nqueens compare`, such as --max-slowdown 10 or --format markdown.

Exit codes: 0 passed, 1 slower or wrong, 2 a build failed or bad usage, 3 too noisy to tell
END
}

for argument in "$@"; do
    if [[ $argument == -h || $argument == --help ]]; then
        usage
        exit 0
    fi
done

# Exits 1 and 3 are verdicts, so only the comparison may end that way.
work="" is_comparing=false
finish() {
    local status=$?
    [[ -z $work ]] || rm -rf "$work"
    # A status above 128 stands for a signal.
    if ((status > 0 && status <= 128)) && ! $is_comparing; then
        exit 2
    fi
}
trap finish EXIT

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
        # This turns --name=value into --name value.
        [[ $1 != *=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
        [[ $# -ge 2 ]] || fail "$1 needs a value"
        name=${1#--} value=$2
        if [[ $name == *toolchain && -d $value ]]; then
            value=$(cd "$value" && pwd)
        fi
        # Each option sets the variable of its own name.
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
target=${CARGO_TARGET_DIR:-target}/gate
mkdir -p "$target"
target=$(cd "$target" && pwd)

copy_working_tree() {
    local file
    git ls-files -z --cached --others --exclude-standard | while IFS= read -r -d '' file; do
        [[ -f $file || -L $file ]] || continue
        mkdir -p "$1/$(dirname "./$file")"
        cp -P "./$file" "$1/$file"
    done
}

# The copy goes through an index of its own, which leaves the repository's as it is.
copy_commit() (
    export GIT_INDEX_FILE=$work/index
    git read-tree "$commit"
    git checkout-index --all --prefix="$1/"
)

# Call this in a subshell, so that one side's settings do not reach the other.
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
    local side=$1 side_revision=$2 side_toolchain=$3 flags=$4
    local source=${side_revision:-the working tree}
    use_toolchain "$side_toolchain"
    if [[ -n $flags ]]; then export RUSTFLAGS=$flags; else unset RUSTFLAGS; fi
    echo "Building the $side: $source, $("${RUSTC:-rustc}" --version)${flags:+, $flags}" >&2
    rm -rf "$work/source"
    mkdir "$work/source"
    if [[ -n $side_revision ]]; then
        copy_commit "$work/source"
    else
        copy_working_tree "$work/source"
    fi
    # Cargo finds .cargo/config.toml from where it runs, and each side must have its own.
    cd "$work/source"
    # That file may name a target, which puts the program one folder deeper.
    shopt -s nullglob
    rm -f "$target"/{,*/}release/nqueens
    cargo build --quiet --release --locked --target-dir "$target"
    for program in "$target"/{,*/}release/nqueens; do
        [[ ! -f $program ]] || cp "$program" "$work/$side"
    done
    [[ -x $work/$side ]] || fail "the $side's build made no nqueens"
)

# A candidate's toolchain that is missing should fail before the base's long build.
(use_toolchain "$toolchain")
build base "$revision" "$base_toolchain" "$base_rustflags"
build candidate "" "$toolchain" "$rustflags"
is_comparing=true
"$work/candidate" compare "$work/base" "$work/candidate" ${compare_options[@]+"${compare_options[@]}"}
