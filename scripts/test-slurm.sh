#!/usr/bin/env bash
# Installs and starts a one-node Slurm on loopback, and runs slurm-count.sh, srun and mpirun on it.
#
# Usage, as root on Debian or Ubuntu: scripts/test-slurm.sh PROGRAM
set -euo pipefail

NQUEENS=$(realpath "${1:?give the path of an nqueens program}")
export NQUEENS
submit=$(realpath "$(dirname "$0")/slurm-count.sh")

if [[ ${2:-} != --isolated ]]; then
    if ! hash slurmctld slurmd sbatch munged mpirun ip 2>/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            slurmctld slurmd slurm-client munge openmpi-bin iproute2 >/dev/null
    fi
    # A network with loopback alone, where that is allowed.
    if unshare --net true 2>/dev/null; then
        exec unshare --net "$0" "$NQUEENS" --isolated
    fi
else
    ip link set lo up
    # Without a second address the resolver takes IPv4 to be absent.
    ip address add 127.0.0.2/8 dev lo
fi

home=$(mktemp -d)
daemons=()
finish() {
    local status=$?
    [[ $status == 0 ]] || tail -n 8 "$home"/*.log "$home"/run*/logs/* >&2 || true
    timeout 5 scancel --user root 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$home"
}
trap finish EXIT

await() {
    local deadline=$((SECONDS + 180))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || { echo "gave up waiting for: $*" >&2 && exit 1; }
        sleep 0.1
    done
}
expect() {
    [[ $2 == *"$3"* ]] || { echo "$1: expected \"$3\" in \"$2\"" >&2 && exit 1; }
    echo "ok: $1"
}
node_is_idle() { [[ $(sinfo --noheader --format %t) == idle ]]; }
queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [[ -z $jobs ]]; }

chmod 755 "$home"
mkdir "$home/state" "$home/spool"
export SLURM_CONF=$home/slurm.conf HWLOC_COMPONENTS=-gl,-x86,-opencl
printf '%s\n' >"$SLURM_CONF" \
    ClusterName=nqueens SlurmctldHost=localhost SlurmUser=root MailProg=/bin/true \
    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny \
    AuthType=auth/munge "AuthInfo=socket=$home/munge.socket,cred_expire=5" \
    "StateSaveLocation=$home/state" "SlurmdSpoolDir=$home/spool" \
    "SlurmctldPidFile=$home/slurmctld.pid" "SlurmdPidFile=$home/slurmd.pid" \
    ProctrackType=proctrack/pgid TaskPlugin=task/none SlurmdParameters=config_overrides \
    SelectType=select/cons_tres SelectTypeParameters=CR_CPU \
    SchedulerParameters=batch_sched_delay=0,sched_interval=1 \
    "NodeName=node NodeAddr=127.0.0.1 NodeHostname=localhost CPUs=8" \
    "PartitionName=all Nodes=node Default=YES"
mungekey --create --keyfile "$home/key"
munged --foreground --socket "$home/munge.socket" --key-file "$home/key" \
    --pid-file "$home/munge.pid" --seed-file "$home/seed" &>"$home/munge.log" &
daemons+=($!)
await test -S "$home/munge.socket"
slurmctld -D &>"$home/slurmctld.log" &
controller=$!
daemons+=("$controller")
slurmd -D -N node &>"$home/slurmd.log" &
daemons+=($!)
await node_is_idle

# The name tries the quoting.
run="$home/run \$x; 100%"
count() { "$submit" 20 4 "$run" -- --checkpoint-every 0.2; }
count
array=$(<"$run/array-id")
for shard in 2 3; do
    await grep -q '^[0-9]' "$run/n20-color-split-shard-$shard-of-4.ckpt"
done
scontrol requeue "${array}_2"
scancel "${array}_3"
await queue_is_empty
expect "the requeued task saved" "$(<"$run/logs/shard-2.log")" "saved in"
expect "the requeued task resumed" "$(<"$run/logs/shard-2.log")" "shard 2/4 is done"
expect "the merge names the cancelled task" "$(<"$run/logs/merge.log")" "rerun shards 3 of 4"
expect "a second run submits only that" "$(count 2>&1)" "Submitted shards 3 of 4"
await queue_is_empty
expect "the merge prints the published total" "$(<"$run/total.txt")" 39029188884
expect "a third run prints it at once" "$(count)" 39029188884

held() { "$submit" 12 2 "$home/held" "$@" 2>&1 || echo "exit $?"; }
held --hold --array=1-2%1
expect "the array is throttled" "$(scontrol show job "$(<"$home/held/array-id")")" ArrayTaskThrottle=1
expect "and the merge is one job" "jobs: $(squeue --noheader --array | wc -l)." "jobs: 3."
expect "a waiting job is not submitted again" "$(SQUEUE_STATES=running held)" "still queued"
kill -STOP "$controller"
printf 'Include %s\nMessageTimeout=1\n' "$SLURM_CONF" >"$home/impatient.conf"
answer=$(SLURM_CONF=$home/impatient.conf held)
kill -CONT "$controller"
expect "nor while the controller is silent" "$answer" "nothing was submitted"
scancel --user root
await queue_is_empty
echo 999999 >"$home/held/array-id"
expect "a job that Slurm has forgotten is submitted again" "$(held)" "Submitted shards 1-2 of 2"
await queue_is_empty

mkdir "$home/batch"
sbatch --quiet --wait --ntasks 3 --output "$home/batch/.log" \
    --wrap "$(printf '%q ' "$NQUEENS" 12 --shard env --checkpoint "$home/batch")"
expect "a batch script without srun is warned" "$(<"$home/batch/.log")" "only shard 1 of 3"

launch() {
    local folder=$home/$1
    mkdir "$folder"
    "$@" "$NQUEENS" 16 --shard env --checkpoint "$folder" 2>&1 | tee "$folder/.log"
    expect "$1 gets no warning" "warnings: $(grep -c 'nqueens: warning' "$folder/.log" || true)" "warnings: 0"
    expect "$1 runs three shards" "$(ls "$folder")" shard-3-of-3
    expect "$1 gives the published total" "$("$NQUEENS" merge "$folder")" 14772512
}
# With no room for a thread, a count says how many ranks share the node, unless it is alone.
printf '#!/bin/bash\nulimit -v 60000\nexec %q 22\n' "$NQUEENS" >"$home/cramped"
chmod +x "$home/cramped"
# Each line's end becomes a period.
under_pty() { script -qc "srun --ntasks 3 --pty $1" /dev/null </dev/null | tr -d '\r' | tr '\n' .; }
# As if typed into a shell, which stays the command's parent.
typed() { under_pty "sh -c '[ \$SLURM_PROCID != 0 ] || $1; exit 0'"; }

# These two listen on every address that there is.
if [[ ${2:-} == --isolated ]]; then
    launch srun --ntasks 3
    expect "a count typed under srun --pty is alone" "$(typed "$home/cramped")" "leaves 58 MiB."
    expect "so is a batch job from there" \
        "$(typed "sbatch -QW -o $home/cramped.log $home/cramped; cat $home/cramped.log")" "leaves 58 MiB."
    expect "ranks from there share" "$(typed "srun --overlap -n 2 sh -c $home/cramped\;:")" "2 ranks"
    expect "so do ranks with a terminal" "$(under_pty "$home/cramped")" "3 ranks"
    # Open MPI passes over loopback if it has a second address.
    ip address del 127.0.0.2/8 dev lo
    launch mpirun -n 3 --allow-run-as-root --oversubscribe --bind-to none
else
    echo "skipped: srun and mpirun, since no private network can be made here"
fi
