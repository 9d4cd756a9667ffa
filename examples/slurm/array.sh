#!/usr/bin/env bash
# Submits a job array of COUNT shards, and a job that merges them once all are done. It prints both jobs' ids.
# Run it again after a failure or a time limit: each shard goes on from its checkpoint in PICTURE.shards.
#
#   SBATCH_PARTITION=gpu SBATCH_GPUS=1 ./array.sh COUNT SCENE PICTURE [FLAG...]
#   SBATCH_CPUS_PER_TASK=64 ./array.sh COUNT SCENE PICTURE [FLAG...]
set -euo pipefail
readonly count=${1:?usage: array.sh COUNT SCENE PICTURE [FLAG...]}
readonly scene=${2:?no SCENE was named} picture=${3:?no PICTURE was named}
[[ $count =~ ^[1-9][0-9]*$ ]] || { echo "array.sh: COUNT is a number from 1, not '$count'" >&2 && exit 2; }
here=$(dirname "$0")
# sbatch reads its other options from SBATCH_ variables, but has none for this one.
submit=(sbatch --parsable ${SBATCH_CPUS_PER_TASK:+"--cpus-per-task=$SBATCH_CPUS_PER_TASK"})

mkdir -p -- "$picture.shards"
shards=$("${submit[@]}" --array="0-$((count - 1))" "$here/shard.sh" "$count" "$scene" "$picture.shards" "${@:4}")
echo "$shards"
"${submit[@]}" --dependency="afterok:${shards%;*}" "$here/merge.sh" "$count" "$picture.shards" "$picture"
