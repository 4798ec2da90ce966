#!/usr/bin/env bash
# Counts on a Slurm cluster: a job array of shards, then a job that merges them.
# Run it again, with the same arguments, to finish what is missing or to print the total.
set -euo pipefail

usage() {
    cat >&2 <<'END'
Usage: slurm-count.sh N SHARDS FOLDER [SBATCH_OPTION...] [-- NQUEENS_OPTION...]

FOLDER and the program must be visible from every node. NQUEENS names the program, if it is not
on PATH. Each task uses the CPUs that Slurm gives it, as with --cpus-per-task=32.
END
    exit 2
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
    exec "$2" count "$3" --shard "$SLURM_ARRAY_TASK_ID/$4" --checkpoint "$5" --progress always "${@:6}"
    ;;
--as-merge) exec "$2" merge "$3" ;;
esac

[[ $# -ge 3 && $1 =~ ^[0-9]{1,2}$ && $2 =~ ^[1-9][0-9]{0,4}$ ]] || usage
size=$1 shards=$2 folder=$3
shift 3
sbatch_options=()
while [[ $# -gt 0 && $1 != -- ]]; do
    sbatch_options+=("$1")
    shift
done
count_options=("${@:2}")

command -v sbatch >/dev/null || fail "sbatch is not on PATH: run this on the cluster's login node"
program=$(command -v -- "${NQUEENS:-nqueens}") || fail "cannot find ${NQUEENS:-nqueens}: set NQUEENS"
program=$(realpath -- "$program")
((10#$size <= 32)) || fail "size $size is too large: use 0 to 32"
mkdir -p -- "$folder/logs" || exit 2
folder=$(realpath -- "$folder")

job="n = $size in $shards shards"
[[ -e $folder/job ]] || echo "$job" >"$folder/job"
[[ $(<"$folder/job") == "$job" ]] || fail "$folder holds $(<"$folder/job"), not $job"

if [[ -s $folder/array-id && -n $(squeue --noheader --jobs "$(<"$folder/array-id")" 2>/dev/null) ]]; then
    fail "job $(<"$folder/array-id") is still queued or running" 3
fi

status=0
report=$("$program" merge "$folder" 2>&1) || status=$?
case $status in
0) echo "$report" && exit ;;
3) ;;
*) echo "$report" >&2 && exit "$status" ;;
esac
missing=1-$shards
[[ ! $report =~ rerun\ shards\ ([0-9,-]+)\ of\ $shards$ ]] || missing=${BASH_REMATCH[1]}

# In an output path Slurm reads % as a pattern.
outputs=${folder//%/%%}
submit() { sbatch --parsable --job-name "nqueens-$size" "${sbatch_options[@]}" "$@" | cut -d';' -f1; }
array=$(submit --array "$missing" --requeue --open-mode append --output "$outputs/logs/shard-%a.log" \
    "$0" --as-shard "$program" "$size" "$shards" "$folder" "${count_options[@]}")
echo "$array" >"$folder/array-id"
# With afterok, one failed task would leave this job pending for ever.
merge=$(submit --dependency "afterany:$array" --cpus-per-task 1 \
    --output "$outputs/total.txt" --error "$outputs/logs/merge.log" "$0" --as-merge "$program" "$folder")
echo "Submitted shards $missing of $shards as job $array. Job $merge writes $folder/total.txt." >&2
