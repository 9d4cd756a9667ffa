#!/usr/bin/env bash
# One task of array.sh's array: shard.sh COUNT SCENE FOLDER [FLAG...]
#
#SBATCH --job-name=rutile-shard
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
readonly count=$1 scene=$2 folder=$3 index=$SLURM_ARRAY_TASK_ID

# With exec, Slurm's SIGTERM reaches Rutile and Slurm waits for it to save.
exec rutile render "$scene" --shard "$index/$count" --checkpoint "$folder/$index.checkpoint.film" \
    -o "$folder/$index.film" --stats "$folder/$index.json" \
    ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"} "${@:4}"
