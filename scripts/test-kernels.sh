#!/usr/bin/env bash
# Tests the kernels on emulated CPUs, and checks that their intrinsics were inlined.
#
# Usage: scripts/test-kernels.sh x86 PROGRAM
#        scripts/test-kernels.sh arm [TOOLCHAIN_BIN]
#
# Needs an x86-64 Linux host with Debian's qemu-user-static, gcc-aarch64-linux-gnu and
# libc6-dev-arm64-cross. PROGRAM is a release build. TOOLCHAIN_BIN is a folder with a cargo and a rustc
# that have the aarch64-unknown-linux-gnu target, if the ones on PATH lack it.
set -euo pipefail
case ${1:-} in
x86) program=$(realpath "${2:?give the path of an nqueens program}") ;;
arm) PATH=${2:+$2:}$PATH ;;
*) echo "test-kernels.sh: give x86 or arm" >&2 && exit 2 ;;
esac
cd "$(dirname "$0")/.."

arm_target=aarch64-unknown-linux-gnu
arm_qemu=(qemu-aarch64-static -L /usr/aarch64-linux-gnu)
# Emulation is slow, so only the tests that compare kernels run under it.
kernel_tests=(test --locked --quiet --lib)
filters=(--include-ignored simd:: kernels_agree)

arm_cargo() {
    CARGO_TARGET_DIR=target/arm \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="${arm_qemu[*]}" \
        cargo "$1" --target "$arm_target" "${@:2}"
}

# Without inlining, each intrinsic is a call. The answers stay right, so no test would notice.
check_inlining() {
    local objdump=$1 program=$2 instruction=$3 listing
    listing=$("$objdump" --disassemble --demangle --no-show-raw-insn "$program")
    if ! grep -qw "$instruction" <<<"$listing"; then
        echo "$program has no $instruction instruction: its kernel is missing" >&2
        exit 1
    fi
    grep -q '<n_queens::' <<<"$listing" || { echo "$program has no symbols to tell calls by" >&2 && exit 1; }
    if grep -E '\s(call|jmp|bl|b)\s.*core_arch' <<<"$listing" | grep -vE 'xgetbv|cpuid'; then
        echo "$program calls the intrinsics above: inline their callers" >&2
        exit 1
    fi
    echo "$program: no intrinsic is left as a call"
}

test_x86() {
    local cpu=$1 kernels=$2
    echo "== $cpu runs: $kernels"
    NQUEENS_EXPECTED_KERNELS=$kernels \
        CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64-static -cpu $cpu,check=off" \
        cargo "${kernel_tests[@]}" -- "${filters[@]}"
    qemu-x86_64-static -cpu "$cpu,check=off" "$program" verify
}

if [[ $1 == x86 ]]; then
    check_inlining objdump "$program" vpcompressd
    echo "== this CPU"
    "$program" verify
    test_x86 Haswell "avx2 scalar"
    # A Core 2 lacks POPCNT too. Nehalem has it, and runs the same kernel.
    test_x86 core2duo "scalar"
    qemu-x86_64-static -cpu Nehalem,check=off "$program" verify
else
    echo "== aarch64 runs: neon scalar"
    arm_cargo build --locked --release --quiet
    program=target/arm/$arm_target/release/nqueens
    check_inlining aarch64-linux-gnu-objdump "$program" tbl
    "${arm_qemu[@]}" "$program" verify
    NQUEENS_EXPECTED_KERNELS="neon scalar" \
        arm_cargo "${kernel_tests[@]}" --no-default-features -- "${filters[@]}"
    arm_cargo clippy --locked --lib --no-default-features -- -D warnings
fi
