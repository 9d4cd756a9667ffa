"""The jobs of examples/slurm, in the Slurm that with_slurm.sh starts."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.command.running import BUILD, HANG_SECONDS, read_json, rutile
from tests.mpi.jobs import ON_THIS_MACHINE, samples_in, wait_until
from tools.command import ROOT

EXAMPLES = ROOT / "examples" / "slurm"
PICTURE = "a picture.png"
FLAGS = ["--size", "160x120", "--device", "cpu", "--threads", "1", "--denoise", "off"]
LONG = [*FLAGS, "--samples", "512"]  # some seconds, so that there is time to stop it
OFTEN = ["--checkpoint-every", "0.1"]
ENDS = {"COMPLETED", "FAILED", "CANCELLED"}

pytestmark = pytest.mark.skipif("SLURM_CONF" not in os.environ or os.getppid() != 1, reason="needs with_slurm.sh")


def run(*words):
    environment = os.environ | ON_THIS_MACHINE | {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    return subprocess.check_output(words, env=environment, encoding="utf-8", timeout=HANG_SECONDS).split()


def logs():
    return "".join(path.read_text() for path in sorted(Path().glob("slurm-*.out")))


def field(job, name):
    return run("squeue", "--noheader", "--states=all", f"--jobs={job}", f"--Format={name}")[0]


def end_of(job):
    wait_until(lambda: field(job, "State") in ENDS)
    return field(job, "State")


def submit_ranks(*flags):
    return run("sbatch", "--parsable", "--ntasks=3", EXAMPLES / "ranks.sh", "scene.glb", PICTURE, *flags)[0]


def assert_as_alone(stats, flags):
    rutile("render", "scene.glb", *flags, "--threads", "2", "-o", "alone.png", "--stats", "alone.json")
    assert stats["film_hash"] == read_json("alone.json")["film_hash"]
    assert Path(PICTURE).read_bytes() == Path("alone.png").read_bytes()


def assert_resumed(stats):
    assert 0 < stats["paths"] < stats["width"] * stats["height"] * stats["samples"], logs()


def test_ranks_that_are_requeued():
    job = submit_ranks(*LONG, *OFTEN, "--stats", "stats.json")
    wait_until(lambda: samples_in(f"{PICTURE}.film") > 0)
    run("scontrol", "requeue", job)
    assert end_of(job) == "COMPLETED", logs()
    assert field(job, "RestartCnt") == "1"
    stats = read_json("stats.json")
    assert [worker["paths"] > 0 for worker in stats["workers"]] == [True] * 3
    assert_resumed(stats)
    assert_as_alone(stats, LONG)


def test_a_rank_that_dies_fails_the_job():
    job = submit_ranks(*FLAGS, *OFTEN, "--samples", "1048576")
    wait_until(lambda: samples_in(f"{PICTURE}.film") > 0)
    os.kill(max(map(int, run("pidof", "rutile-mpi"))), signal.SIGKILL)
    assert end_of(job) in {"FAILED", "CANCELLED"}
    assert "Killed" in logs()


def test_an_array_with_a_shard_that_is_requeued():
    shards, merge = run(EXAMPLES / "array.sh", "3", "scene.glb", PICTURE, *LONG, *OFTEN)
    saved = Path(f"{PICTURE}.shards/1.checkpoint.film")
    wait_until(saved.exists)
    first = saved.read_bytes()
    wait_until(lambda: saved.read_bytes() != first)
    run("scontrol", "requeue", f"{shards}_1")
    assert end_of(merge) == "COMPLETED", logs()
    assert field(f"{shards}_1", "RestartCnt") == "1"
    assert_resumed(read_json(f"{PICTURE}.shards/1.json"))
    assert_as_alone(read_json(f"{PICTURE}.shards/merged.json"), LONG)


MANUAL = re.findall(r"^    (.*examples/slurm/.*)", (ROOT / "docs/clusters.md").read_text(), re.M)


@pytest.mark.parametrize("line", MANUAL)
def test_a_line_of_the_manual_on_one_node_without_gpus(line):
    Path("scene.glb").rename("ring.glb")
    line = re.sub(r"--nodes \d+ |--gpus-per-node \d+ |SBATCH_GPUS=1 ", "", line).replace(
        "examples/slurm", str(EXAMPLES)
    )
    job = run("env", *re.sub(r"(?<=[ =])(8|32|64) ", "2 ", line).split(), *FLAGS, "--samples", "4")[-1]
    assert end_of(job) == "COMPLETED", logs()
    assert Path("ring.png").exists()


def test_nothing_is_merged_after_a_shard_fails():
    _, merge = run(EXAMPLES / "array.sh", "2", "missing.glb", PICTURE)
    assert end_of(merge) == "CANCELLED"
    assert "rutile: error: missing.glb" in logs()
    assert not Path(PICTURE).exists()
