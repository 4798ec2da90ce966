#!/usr/bin/env bash
# Builds the program and its tests for Windows, and runs them under Wine.
#
# Usage: scripts/test-windows.sh LINUX_PROGRAM [TOOLCHAIN_BIN]
#        scripts/test-windows.sh --build-only [TOOLCHAIN_BIN]
#
# Needs an x86-64 Linux host with Debian's gcc-mingw-w64-x86-64, wine and wine64. TOOLCHAIN_BIN is a
# folder with a cargo and a rustc that have rust-src, if the ones on PATH lack it.
set -euo pipefail
if [[ ${1:-} != --build-only ]]; then
    linux=$(realpath "${1:?give the path of an nqueens program for Linux}")
fi
PATH=${2:+$2:}$PATH
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
export CARGO_TARGET_DIR=$PWD/target/windows
# A heap at a random address can take a page that Wine needs, and then a program fails to start.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="setarch --addr-no-randomize wine"
# The standard library is built unoptimized here, and its debug checks would slow every count.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false
export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;pdh=n"
windows=$CARGO_TARGET_DIR/$target/debug/nqueens.exe

windows_tests() {
    RUSTC_BOOTSTRAP=1 cargo test -Zbuild-std --locked --target "$target" --test cli --test library "$@"
}
if [[ $1 == --build-only ]]; then
    windows_tests --no-run
    exit
fi

work=$(mktemp -d)
trap 'wineserver -k || true; rm -rf "$work"' EXIT
mkdir -p "$WINEPREFIX"
# The server stays up between programs, which would each wait seconds for it to start.
wineserver --persistent
wineboot --init 2>/dev/null

stand_in() {
    x86_64-w64-mingw32-gcc -shared -x c -o "$WINEPREFIX/drive_c/windows/system32/$1" - -ladvapi32
}
# Rust takes its random numbers from a library that Wine 8 lacks.
stand_in bcryptprimitives.dll <<'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T len) { return SystemFunction036(to, len); }
END
# Wine 8 crashes when a score asks for the machine's load. This answers that there are no counters.
stand_in pdh.dll <<'END'
#define ANSWER(name, status) __declspec(dllexport) int name(void) { return status; }
ANSWER(PdhOpenQueryW, 0) ANSWER(PdhCloseQuery, 0) ANSWER(PdhEnumObjectsW, 0)
ANSWER(PdhAddEnglishCounterW, -1) ANSWER(PdhCollectQueryData, -1)
END

windows_tests -- --include-ignored

expect() {
    [[ $2 == *"$3"* ]] || { echo "$1: expected \"$3\" in \"$2\"" >&2 && exit 1; }
    echo "ok: $1"
}
records() { grep -c '^[0-9]' saved || true; }

# Wine turns SIGINT into Ctrl-C. Without job control, a background job would ignore that.
set -m
cd "$work"
count=(17 --engine bitmask --checkpoint saved)
interrupt() {
    local before=0 status=0
    [[ ! -e saved ]] || before=$(records)
    : >log
    "$@" "${count[@]}" --kernel scalar --threads 1 --checkpoint-every 999 --progress always 2>log </dev/null &
    until grep -q 'ETA [0-9]' log || ! kill -0 $!; do sleep 0.1; done
    kill -INT $!
    wait $! || status=$?
    expect "Ctrl-C saves, in ${*: -1}" "exit $status, gained $(($(records) > before))" "exit 130, gained 1"
}
interrupt wine "$windows"
interrupt "$linux"
interrupt wine "$windows"
expect "the checkpoint moved from Windows to Linux and back" "$("$linux" "${count[@]}")" 95815104
