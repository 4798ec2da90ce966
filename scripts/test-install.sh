#!/usr/bin/env bash
# Installs what package.sh made, as a user without Rust would, and tries completion in zsh and fish.
#
# Usage, on Linux with zsh, fish and Python: scripts/test-install.sh FOLDER
set -euo pipefail
folder=$(realpath "${1:?give the folder of a wheel and an archive}")
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
    [[ $2 == *"$3"* ]] || { echo "$1: expected \"$3\" in \"$2\"" >&2 && exit 1; }
    echo "ok: $1"
}

python3 -m venv venv
without_rust() { env -i PATH="$work/venv/bin" "$@"; }
without_rust pip install --quiet --no-index --find-links "$folder" nqueens-cli
expect "the wheel counts" "$(without_rust nqueens 14)" 365596
wheel=$(echo venv/lib/*/site-packages/nqueens_cli-*.dist-info)
expect "it runs on old distributions" "$(<"$wheel/WHEEL")" manylinux_2_17
expect "it declares its license" "$(grep '^License' "$wheel/METADATA")" "License-Expression: MIT"

tar -xzf "$folder"/nqueens-*.tar.gz --strip-components 1
cmp nqueens venv/bin/nqueens
for path in README.md CHANGELOG.md docs scripts/slurm-count.sh; do
    diff --recursive --brief "$root/$path" $path
done
expect "the archive's Slurm script runs" "$(scripts/slurm-count.sh --help)" Usage
for file in LICENSE THIRD-PARTY-LICENSES THIRD-PARTY-LICENSES-RUST.html; do
    cmp $file "$wheel/licenses/$file"
done
for notice in "rayon v" "Apache License" "Copyright © WHATWG"; do
    expect "the notices have: $notice" "$(grep -F "$notice" THIRD-PARTY-LICENSES)" "$notice"
done

# What zsh shows after a line and a Tab. Ctrl-U then clears the line.
offered() {
    timeout 60 zsh -f -s -- "$1" <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=(completions $fpath); autoload compinit; compinit -u -D; LISTMAX=999; bindkey -e; PS1=READY%?'
zpty -r shell screen '*READY0*'
zpty -w shell "$1"$'\t\C-u''echo DONE$?'
zpty -r shell screen '*DONE0*'
print -r -- ${screen//$'\0'}
END
}
export TERM=vt100
expect "zsh completes a command" "$(offered 'nqueens li')" list
expect "and its options" "$(offered 'nqueens list --')" --limit
expect "and their values" "$(offered 'nqueens list 8 --format ')" columns
expect "and a count's options" "$(offered 'nqueens --')" --estimate
expect "also after a size" "$(offered 'nqueens 8 --')" --estimate
expect "and after several" "$(offered 'nqueens -t 2 8 10 --engine ')" color-split

# What fish offers at the end of a line.
fish_offers() {
    fish --no-config -c "source completions/nqueens.fish; complete --do-complete '$1'"
}
expect "fish completes a command" "$(fish_offers 'nqueens li')" list
expect "and its options" "$(fish_offers 'nqueens list 8 --')" --limit
expect "and a count's options after a size" "$(fish_offers 'nqueens 8 --')" --estimate
expect "and after several" "$(fish_offers 'nqueens -t 2 4..8 10 --engine ')" color-split
