"""What examples/slurm/array.sh asks of Slurm, seen by stand-ins. tests/slurm runs it under a real one."""

import os
import subprocess
from pathlib import Path

import pytest

from tools.command import ROOT

SBATCH = """#!/usr/bin/env bash
echo "sbatch $*" >>calls
while [[ $1 == --* ]]; do
    [[ $1 != --cpus-per-task=* ]] || export SLURM_CPUS_PER_TASK=${1#*=}
    shift
done
SLURM_ARRAY_TASK_ID=0 "$@" && echo 7
"""
RUTILE = '#!/bin/sh\necho "rutile $*" >>calls\n'


@pytest.mark.parametrize("variables", [{}, {"SBATCH_CPUS_PER_TASK": "6"}])
def test_the_jobs_ask_for_cpus_and_use_so_many(variables):
    for name, text in {"sbatch": SBATCH, "rutile": RUTILE}.items():
        Path(name).write_text(text)
        Path(name).chmod(0o755)
    environment = variables | {"PATH": f"{Path.cwd()}:{os.environ['PATH']}"}
    subprocess.run([ROOT / "examples/slurm/array.sh", "1", "scene.glb", "a.png"], env=environment, check=True)
    calls = Path("calls").read_text().splitlines()
    assert [call.split()[0] for call in calls] == ["sbatch", "rutile"] * 2
    for call, words in zip(calls, ["--cpus-per-task=6", "--threads 6"] * 2, strict=True):
        assert (words in call) == bool(variables)
