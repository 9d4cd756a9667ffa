#!/usr/bin/env bash
# The job that follows array.sh's array: merge.sh COUNT FOLDER PICTURE
# It deletes nothing, so it can run twice.
#
#SBATCH --job-name=rutile-merge
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --kill-on-invalid-dep=yes
set -euo pipefail
readonly count=$1 folder=$2 picture=$3

films=()
for ((index = 0; index < count; index++)); do films+=("$folder/$index.film"); done
exec rutile merge "${films[@]}" -o "$picture" --stats "$folder/merged.json" \
    ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"}
