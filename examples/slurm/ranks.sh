#!/usr/bin/env bash
# Renders one picture on all the tasks of a job. Requeued or submitted again, it goes on from PICTURE.film.
#
#   sbatch --nodes 4 --ntasks-per-node 8 --gpus-per-node 8 ranks.sh SCENE PICTURE [FLAG...]
#   sbatch --nodes 4 --ntasks-per-node 1 --cpus-per-task 64 ranks.sh SCENE PICTURE [FLAG...]
#
#SBATCH --job-name=rutile
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
readonly scene=${1:?usage: sbatch ranks.sh SCENE PICTURE [FLAG...]} picture=${2:?no PICTURE was named}

# srun does not inherit the job's CPUs for each task, and by default lets the other ranks wait for one that has died.
exec srun --mpi=pmix --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit \
    rutile-mpi render "$scene" --checkpoint "$picture.film" -o "$picture" "${@:3}"
