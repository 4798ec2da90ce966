#!/usr/bin/env bash
# Runs the program under a CPU quota, a process limit and a memory limit on a parent control group.
#
# Usage, as root on Linux with two or more CPUs: scripts/test-limits.sh PROGRAM
set -euo pipefail

program=$(realpath "${1:?give the path of an nqueens program}")
root=/sys/fs/cgroup

# Runs the program in a child of a new group, after writing a value to one of that group's files.
# The arguments: the controller, the file and the value in version 2, the same in version 1, then the program's.
# If $before names a function, that runs in the group first.
limited() {
    local parent=$root/nqueens-test-$$ file=$2 value=$3 status=0
    if [[ ! -e $root/cgroup.controllers ]]; then
        # Version 1 lets it be inside this script's own group, whose limits then still hold.
        parent=$root/$1$(sed -nE "s/^[0-9]+:([^:]*,)?$1(,[^:]*)?://p" /proc/self/cgroup)/nqueens-test-$$
        file=$4 value=$5
    fi
    mkdir -p "$parent/child"
    echo "$value" >"$parent/$file"
    (echo "$BASHPID" >"$parent/child/cgroup.procs" && "${before:-true}" && exec "$program" "${@:6}" 2>&1) || status=$?
    # A group cannot be removed until its last process has ended.
    while [[ -n $(<"$parent/child/cgroup.procs") ]]; do sleep 0.1; done
    rmdir "$parent/child" "$parent"
    echo "exit $status"
}

expect() {
    [[ $2 == *$3* ]] || { echo "$1: expected \"$3\" in \"$2\"" >&2 && exit 1; }
    echo "ok: $1"
}

has_version_2() { [[ -w $root && $(cat $root/cgroup.subtree_control 2>/dev/null) == *cpu\ *memory*pids* ]]; }
if ! has_version_2 && [[ ! -w $root/cpu || ! -w $root/memory || ! -w $root/pids ]]; then
    echo "skipped: no control group can be made here"
    exit
fi
expect "a parent's CPU quota sets the default threads" \
    "$(limited cpu cpu.max '100000 100000' cpu.cfs_quota_us 100000 info --format json)" '"threads":1,'
for engine in bitmask color-split; do
    expect "$engine uses the threads that a process limit leaves" \
        "$(limited pids pids.max 4 pids.max 4 16 --engine $engine --threads 16 --format json)" \
        '"count":"14772512"*"threads":3,*exit 0'
done
expect "no room for a thread is an error" "$(limited pids pids.max 1 pids.max 1 16)" "cannot start a thread*exit 2"
expect "nor for its memory" "$(limited memory memory.max 60M memory.limit_in_bytes 60M 26)" "memory is too short*exit 2"
if has_version_2; then
    expect "nor under memory.high" "$(limited memory memory.high 60M - - 26)" "memory is too short*exit 2"
fi
expect "the ranks on a node share its limit" \
    "$(OMPI_COMM_WORLD_LOCAL_SIZE=256 limited memory memory.max 2G memory.limit_in_bytes 2G 24)" \
    "memory is too short*256 ranks*exit 2"

# The folder is on a disk, since a file in a tmpfs is memory that the kernel cannot give up.
scratch=$(mktemp -d -p /var/tmp)
trap 'rm -rf "$scratch"' EXIT

# dd fills its buffer before it writes the first byte, and holds it until the program has ended and closed the pipe.
hold_memory() {
    exec 3< <(dd if=/dev/zero bs=160M count=1 iflag=fullblock status=none)
    read -r -d '' -u 3
}
fill_page_cache() { dd if=/dev/zero of="$scratch/cached" bs=1M count=160 conv=fsync status=none; }
# This count fits in the limit, but not in the 40 MiB that either function leaves of it.
count_in_200_mib() {
    limited memory memory.max 200M memory.limit_in_bytes 200M \
        22 --threads 1 --shard 1/65536 --checkpoint "$scratch/$before.ckpt"
}
expect "memory that another process of the group holds is not free" \
    "$(before=hold_memory count_in_200_mib)" "memory is too short*the control group leaves*exit 2"
expect "the group's page cache is free" "$(before=fill_page_cache count_in_200_mib)" "is done*exit 0"
