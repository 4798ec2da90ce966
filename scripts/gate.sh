#!/usr/bin/env bash
# Builds a git revision and the working tree, and fails if the working tree is slower or wrong.
#
# Usage: scripts/gate.sh [REVISION] [COMPARE_OPTION...]     (default revision: HEAD)
set -euo pipefail
cd "$(dirname "$0")/.."

revision=HEAD
if [[ $# -gt 0 && $1 != -* ]]; then
    revision=$1
    shift
fi
if ! commit=$(git rev-parse --quiet --verify "$revision^{commit}"); then
    echo "gate.sh: $revision is not a revision of this repository" >&2
    exit 2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target=$(realpath -m "${CARGO_TARGET_DIR:-target}/gate")

# Both are built at one path, since paths in a program can shift its code and so its speed.
# Fresh times on the files make cargo rebuild the crate, and keep the dependencies.
build() {
    rm -rf "$work/source"
    mkdir "$work/source"
    tar --extract --touch --directory "$work/source"
    cargo build --quiet --release --locked --manifest-path "$work/source/Cargo.toml" --target-dir "$target" || exit 2
    cp "$target/release/nqueens" "$work/$1"
}

echo "Building $revision, then the working tree" >&2
git archive "$commit" | build base
git ls-files -z --cached --others --exclude-standard |
    tar --create --null --files-from - --ignore-failed-read --warning=no-failed-read | build candidate
"$work/candidate" compare "$work/base" "$work/candidate" "$@"
