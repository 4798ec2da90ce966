#!/usr/bin/env bash
# Counts on a Slurm cluster: a job array of shards, then a job that merges them.
# Run it again, with the same arguments, to finish what is missing or to print the total.
set -euo pipefail

usage() {
    cat <<'END'
Usage: slurm-count.sh N SHARDS FOLDER [SBATCH_OPTION...] [-- NQUEENS_OPTION...]

Counts size N as a job array of SHARDS tasks, and merges them into FOLDER/total.txt.
Run it again to submit only the shards that are missing, or to print the total.

Each task uses the CPUs and memory that Slurm gives it, as with
--cpus-per-task=16 --mem=9G. With --array=%10, at most 10 tasks run at once.

FOLDER and the program must be visible from every node. NQUEENS names the program,
if it is not on PATH.
END
}

fail() {
    echo "slurm-count.sh: $1" >&2
    exit "${2:-2}"
}

# Slurm runs this same file as the job, so that arguments need no quoting for a second shell.
# With exec, Slurm's SIGTERM reaches the counter, which then saves.
case ${1:-} in
--as-shard)
    export RAYON_NUM_THREADS=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-0}}
    command=("$2" count "$3" --shard "$SLURM_ARRAY_TASK_ID/$4" --checkpoint "$5" --progress always)
    shift 5
    exec "${command[@]}" ${1+"$@"}
    ;;
--as-merge) exec "$2" merge "$3" ;;
esac

for argument in ${1+"$@"}; do
    if [[ $argument == -h || $argument == --help ]]; then
        usage
        exit 0
    fi
done
if ! [[ $# -ge 3 && $1 =~ ^[0-9]{1,2}$ && $2 =~ ^[1-9][0-9]{0,4}$ ]]; then
    usage >&2
    exit 2
fi
size=$1 shards=$2 folder=$3
shift 3

# Before bash 4.4 an empty array counts as unset, so this one starts with an option of ours.
sbatch_options=(--parsable --job-name "nqueens-$size")
# Both jobs get the user's options, but the merge must not become an array. So --array is taken out,
# in each form that sbatch reads: shortened, as -a, or from the environment.
requested_array=${SBATCH_ARRAY_INX:-}
unset SBATCH_ARRAY_INX
while [[ $# -gt 0 && $1 != -- ]]; do
    case $1 in
    --ar=* | --arr=* | --arra=* | --array=*) requested_array=${1#*=} ;;
    -a | --ar | --arr | --arra | --array)
        [[ $# -ge 2 ]] || fail "$1 needs a value, such as %10"
        requested_array=$2
        shift
        ;;
    -a*) requested_array=${1#-a} ;;
    *) sbatch_options+=("$1") ;;
    esac
    shift
done
# What is left goes to nqueens.
[[ $# -eq 0 ]] || shift

# The script chooses the indices, so all that --array can add is a limit on the running tasks.
throttled_array="^(1-$shards)?(%[0-9]+)?\$"
[[ $requested_array =~ $throttled_array ]] ||
    fail "--array=$requested_array is not all the shards, 1-$shards: to run 10 at a time, give --array=%10"
throttle=${BASH_REMATCH[2]:-}

command -v sbatch >/dev/null || fail "sbatch is not on PATH: run this on the cluster's login node"
program=$(command -v -- "${NQUEENS:-nqueens}") || fail "cannot find ${NQUEENS:-nqueens}: set NQUEENS"
program=$(realpath -- "$program")
((10#$size <= 32)) || fail "size $size is too large: use 0 to 32"
mkdir -p -- "$folder/logs" || exit 2
folder=$(realpath -- "$folder")

# Only a submission that Slurm took claims the folder.
job="n = $size in $shards shards"
if [[ -s $folder/array-id ]]; then
    [[ $(<"$folder/job") == "$job" ]] || fail "$folder holds $(<"$folder/job"), not $job"
    IFS=';' read -r array cluster <"$folder/array-id"
    # The SQUEUE_ variables would hide jobs. With --jobs, squeue would fail for one that is long finished.
    unset "${!SQUEUE_@}"
    queue=$(squeue --noheader --all --format %F ${cluster:+--clusters "$cluster"}) ||
        fail "squeue cannot tell whether job $array has ended, so nothing was submitted"
    ! grep -qFx -- "$array" <<<"$queue" || fail "job $array is still queued or running" 3
fi

# Writes 1,2,3,7 as 1-3,7, since Slurm limits the length of the list.
as_ranges() {
    tr , '\n' <<<"$1" | awk '
        NR > 1 && $1 == last + 1 { last = $1; next }
        NR > 1 { printf "%s,", (first == last ? first : first "-" last) }
        { first = last = $1 }
        END { print (first == last ? first : first "-" last) }'
}

status=0
report=$("$program" merge "$folder" --format json 2>/dev/null) || status=$?
# Unless work is missing, the plain command prints the total or the error.
[[ $status == 3 ]] || exec "$program" merge "$folder"
missing=1-$shards
same_shards="\"shards\": *${shards}[,}]"
numbers='"missing_shards": *\[([0-9,]+)\]'
if [[ $report =~ $same_shards && $report =~ $numbers ]]; then
    missing=$(as_ranges "${BASH_REMATCH[1]}")
fi

# sbatch hands our environment on. Inside another job it has this variable, and Slurm would not replace it.
unset SLURM_CPUS_PER_TASK

# In an output path Slurm reads % as a pattern.
outputs=${folder//%/%%}
# sbatch prints the job's number, and after a semicolon its cluster, if that was a choice.
id=$(sbatch "${sbatch_options[@]}" --array "$missing$throttle" --requeue --open-mode append \
    --output "$outputs/logs/shard-%a.log" "$0" --as-shard "$program" "$size" "$shards" "$folder" ${1+"$@"})
[[ $id ]] || fail "sbatch printed no job number, as with --quiet: look for the job with squeue"
echo "$job" >"$folder/job"
echo "$id" >"$folder/array-id"
IFS=';' read -r array cluster <<<"$id"
# With afterok, one failed task would leave this job pending for ever. It asks for what a shard does,
# since Slurm refuses a second way to ask for CPUs.
merge=$(sbatch "${sbatch_options[@]}" ${cluster:+--clusters "$cluster"} --dependency "afterany:$array" \
    --output "$outputs/total.txt" --error "$outputs/logs/merge.log" "$0" --as-merge "$program" "$folder")
echo "Submitted shards $missing of $shards as job $array${cluster:+ on $cluster}." \
    "Job ${merge%;*} writes $folder/total.txt." >&2
