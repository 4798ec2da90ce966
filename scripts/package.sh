#!/usr/bin/env bash
# Builds an archive for this kind of machine, tries it, and prints its path. It holds the program,
# the manual page and shell completions.
#
# Usage: scripts/package.sh [FOLDER]
#
# FOLDER is target/archives by default. On Windows this needs Git's bash and 7-Zip.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/target/archives}"
folder=$(cd "${1:-$root/target/archives}" && pwd)
cd "$root"

target=$(rustc --print host-tuple)
# macOS has no static programs. The flags replace any of the builder's, such as target-cpu=native.
static='-Ctarget-feature=+crt-static'
[[ $target != *-apple-* ]] || static=
# With --target, the flags stay away from the macros, which cannot be static.
CARGO_ENCODED_RUSTFLAGS=$static cargo build --locked --release --target "$target" --target-dir target/package
ending=
[[ $target != *-windows-* ]] || ending=.exe
program=target/package/$target/release/nqueens$ending
version=$("$program" --version)
name=nqueens-${version#nqueens }-$target

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/$name/completions" "$work/unpacked"
cp -R "$program" LICENSE README.md docs "$work/$name"
"$program" man >"$work/$name/nqueens.1"
for pair in bash:nqueens.bash zsh:_nqueens fish:nqueens.fish powershell:nqueens.ps1; do
    "$program" completions "${pair%:*}" >"$work/$name/completions/${pair#*:}"
done

cd "$work"
if [[ $ending ]]; then
    archive=$name.zip
    7z a "$archive" "$name" >/dev/null
    7z x -ounpacked "$archive" >/dev/null
else
    archive=$name.tar.gz
    tar -czf "$archive" "$name"
    tar -xzf "$archive" -C unpacked
fi

unpacked=unpacked/$name/nqueens$ending
[[ $("$unpacked" 14) == 365596 ]] || { echo "$name does not count" >&2 && exit 1; }
if [[ $target == *-linux-* ]]; then
    headers=$(readelf --program-headers "$unpacked")
    [[ $headers != *INTERP* ]] || { echo "$name is not static" >&2 && exit 1; }
fi
mv "$archive" "$folder"
echo "$folder/$archive"
