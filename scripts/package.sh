#!/usr/bin/env bash
# Builds a wheel and an archive for this kind of machine, tries the archive, and prints their paths.
# Both hold the same program, which also stays in target/ship/stage.
#
# Usage: scripts/package.sh [FOLDER]
#
# FOLDER is target/archives by default. On Windows this needs Git's bash.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

fail() {
    echo "package.sh: $1" >&2
    exit 2
}
need() { command -v "$1" >/dev/null || fail "$1 is not on PATH: $2"; }
by_pip="in a virtual environment, run pip install -r scripts/package/requirements.txt"
need cargo "install Rust"
need maturin "$by_pip"
need python "$by_pip"

mkdir -p "${1:-$root/target/archives}"
folder=$(cd "${1:-$root/target/archives}" && pwd)
cd "$root"

target=$(rustc --print host-tuple)
options=(--locked --release --target "$target" --target-dir "$root/target/ship")
# These flags replace any of the builder's, such as target-cpu=native.
export CARGO_ENCODED_RUSTFLAGS=
program=nqueens
case $target in
*-linux-gnu)
    need python-zig "$by_pip"
    # Zig links against glibc 2.17, and maturin fails if the program needs more than that.
    options+=(--zig --compatibility manylinux2014 --auditwheel check)
    ;;
*-windows-*) CARGO_ENCODED_RUSTFLAGS=-Ctarget-feature=+crt-static program=nqueens.exe ;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$root/target/ship/stage
rm -rf "$stage"
mkdir -p "$stage/completions" "$stage/scripts"
cp -R LICENSE README.md CHANGELOG.md docs scripts/package/pyproject.toml "$stage"
install -m 755 scripts/slurm-count.sh "$stage/scripts"
python scripts/package/notices.py "$target" >"$stage/THIRD-PARTY-LICENSES"
cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$stage/THIRD-PARTY-LICENSES-RUST.html"

cd "$stage"
maturin build "${options[@]}" --out "$work" >&2
rm pyproject.toml
python -m zipfile --extract "$work"/*.whl "$work/wheel"
install -m 755 "$work"/wheel/*.data/scripts/$program .
./$program man >nqueens.1
for pair in bash:nqueens.bash zsh:_nqueens fish:nqueens.fish powershell:nqueens.ps1; do
    ./$program completions "${pair%:*}" >"completions/${pair#*:}"
done
version=$(./$program --version)
name=nqueens-${version#nqueens }-$target

cd "$work"
cp -R "$stage" "$name"
mkdir unpacked
if [[ $target == *-windows-* ]]; then
    archive=$name.zip
    python -m zipfile --create "$archive" "$name"
    python -m zipfile --extract "$archive" unpacked
else
    archive=$name.tar.gz
    tar -czf "$archive" "$name"
    tar -xzf "$archive" -C unpacked
fi
[[ $("unpacked/$name/$program" 14) == 365596 ]] || fail "$name does not count"

for file in *.whl "$archive"; do
    mv "$file" "$folder"
    echo "$folder/$file"
done
