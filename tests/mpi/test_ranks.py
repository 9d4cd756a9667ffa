"""rutile-mpi, with all its ranks on this machine."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import BUILD, HANG_SECONDS, QUICK, read_json, rutile
from tests.mpi.jobs import ON_THIS_MACHINE, samples_in, wait_until
from tools.pictures import read_pfm

PROGRAM = BUILD / "rutile-mpi"
MPIRUN = [
    "mpirun",
    "--host",
    "localhost:4",
    "--oversubscribe",
    "--bind-to",
    "none",
    "--mca",
    "mpi_yield_when_idle",
    "1",
]
JOB = ["render", "scene.glb", *QUICK, "--threads", "1", "--size", "64x48", "--stats", "stats.json"]
EVEN = ["--samples", "24"]
ADAPTIVE = ["--samples", "64", "--min-samples", "8", "--noise", "0.05", "--window", "5,7,50,33"]
ENDLESS = ["--samples", "1048576"]
NO_PHOTONS = ["--caustics", "off"]  # they would take most of a batch's time, and single pictures have them
KEPT = ["--checkpoint", "kept.film"]


@contextmanager
def launch(*words):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*MPIRUN, *words], env=os.environ | ON_THIS_MACHINE, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def output_of(process, status):
    output = process.communicate(timeout=HANG_SECONDS)[0]
    assert process.returncode == status, output
    return output


def on_ranks(count, *words, status=0):
    with launch("-n", str(count), PROGRAM, *words) as process:
        return output_of(process, status)


def outcome():
    stats = read_json("stats.json")
    pictures = {path.name: path.read_bytes() for path in Path().glob("*.pfm")}
    for name in pictures:
        Path(name).unlink()
    return [stats[key] for key in ("film_hash", "paths", "rays")], pictures


def shares():
    stats = read_json("stats.json")
    paths = [worker["paths"] for worker in stats["workers"]]
    assert sum(paths) == stats["paths"]
    return paths


@pytest.mark.parametrize("sampling", [EVEN, ADAPTIVE], ids=["even", "adaptive"])
def test_any_number_of_ranks_give_a_lone_render(sampling):
    words = [*JOB, *sampling, "-o", "out.pfm", "--aov", "depth=depth.pfm", "--aov", "samples=samples.pfm"]
    rutile(*words)
    assert (read_pfm(Path("samples.pfm")).std() > 0) == (sampling is ADAPTIVE)
    alone = outcome()
    for count in range(1, 5):
        on_ranks(count, *words)
        assert outcome() == alone
        assert len(shares()) == count
    on_ranks(3, *words, "--device", "none")
    assert outcome() == alone
    assert len(shares()) == 2
    assert all(shares())


def test_sequences_and_a_bad_input_among_good_ones():
    inputs.save(inputs.coloured_cube(), "cube.glb")
    Path("broken.glb").write_text("no model")
    words = ["render", "scene.glb", "broken.glb", "cube.glb", *JOB[2:], "--turntable", "3", "-o", "{name}#.pfm"]
    words += [*NO_PHOTONS, "--stats", "{name}.json"]
    rutile(*words, status=2)
    alone = {path: path.read_bytes() for path in Path().glob("*.pfm")}
    assert len(alone) == 6
    for path in alone:
        path.unlink()
    on_ranks(3, *words, status=2)
    assert {path: path.read_bytes() for path in alone} == alone


@pytest.mark.parametrize("device", ["none", "cpu"])
def test_each_small_picture_of_a_batch_goes_to_one_rank(device):
    words = [*JOB, *ADAPTIVE, *NO_PHOTONS, "--turntable", "8", "-o", "#.pfm", "--stats", "stats#.json"]
    log = rutile(*words).stderr
    alone = {path: path.read_bytes() for path in Path().glob("*.pfm")}
    for path in alone:
        path.unlink()
    assert on_ranks(3, *words, "--device", device) == log
    assert {path: path.read_bytes() for path in alone} == alone
    totals = [[worker["paths"] for worker in read_json(f"stats{i}.json")["workers"]] for i in range(8)]
    assert sum(totals[-1]) == read_json("stats7.json")["paths"]
    tracers = [sum(a != b for a, b in zip(*pair, strict=True)) for pair in pairwise(totals)]
    assert tracers[:4] == [1] * 4


def test_a_signal_ends_the_pictures_that_ranks_are_tracing():
    for name, samples in (("a", 1), ("b", 1), ("c", 1 << 20), ("d", 1 << 20), ("e", 1 << 20)):
        render = f"[render]\nsamples = {samples}\nnoise = 0\n"
        Path(f"{name}.toml").write_text('format = 1\nobject = [{shape = "sphere"}]\n' + render)
    words = ["render", *(f"{name}.toml" for name in "abcde"), "--size", "32x32", "--denoise", "off", "--threads", "1"]
    with launch("-n", "3", PROGRAM, *words, "--device", "none", "-o", "{name}.png") as process:
        wait_until(Path("b.png").exists)
        for number in range(3):
            os.kill(rank_of(process, number), signal.SIGTERM)
        assert "c.toml: its picture was not written" in output_of(process, status=1)
    assert sorted(path.stem for path in Path().glob("?.png")) == ["a", "b"]


def test_a_time_limit_leaves_every_pixel_the_same_samples():
    on_ranks(2, *JOB, *ENDLESS, "--time-limit", "0.1", "--device", "none", "-o", "out.pfm")
    stats = read_json("stats.json")
    rutile(*JOB, "--samples", str(int(stats["mean_samples"])), "-o", "out.pfm")
    assert read_json("stats.json")["film_hash"] == stats["film_hash"]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--nonsense"], 2, "--nonsense"),
        (["-o", "/dev/null/out.png"], 3, "/dev/null"),
        (["--device", "abacus"], 2, "abacus"),
        (["--device", "cuda"], 2, "cuda"),
    ],
)
def test_an_error_is_told_once_and_ends_every_rank(flags, status, message):
    output = on_ranks(3, *JOB, *flags, status=status)
    errors = [line for line in output.splitlines() if line.startswith("rutile: error: ")]
    assert len(errors) == 1
    assert message in errors[0]


def test_a_rank_that_cannot_start_is_named():
    healthy = [PROGRAM, *JOB]
    with launch("-n", "2", *healthy, ":", "-n", "1", "env", "RUTILE_SIMD=nonsense", *healthy) as process:
        assert "rutile: error: rank 2 on " in output_of(process, status=2)
    assert not Path("scene.png").exists()


def test_ranks_of_another_build_are_refused():
    own = json.loads(rutile("devices", "--json").stdout)["kernel_id"]
    other = Path("other").resolve()
    other.write_bytes(PROGRAM.read_bytes().replace(own.encode(), b"0" * len(own)))
    other.chmod(0o755)
    with launch("-n", "2", PROGRAM, *JOB, ":", "-n", "2", other, *JOB) as process:
        (error,) = [line for line in output_of(process, status=2).splitlines() if line.startswith("rutile: error: ")]
    assert error.startswith("rutile: error: rank 2 on ")
    assert error.endswith(f"its kernel_id is {'0' * len(own)}, and rank 0's is {own}")


def rank_of(process, number):
    """The process id of one of mpirun's ranks, or None before it has started."""
    for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
        if f"OMPI_COMM_WORLD_RANK={number}".encode() in Path(f"/proc/{child}/environ").read_bytes().split(b"\0"):
            return int(child)
    return None


def seconds_of_work(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11]) / os.sysconf("SC_CLK_TCK")


def test_a_signal_to_every_rank_keeps_what_they_traced():
    with launch("-n", "2", PROGRAM, *JOB, *ENDLESS, *KEPT, "--device", "none") as process:
        wait_until(lambda: (tracer := rank_of(process, 1)) and seconds_of_work(tracer) > 0.4)
        for number in range(2):
            os.kill(rank_of(process, number), signal.SIGTERM)
        assert "interrupted after" in output_of(process, status=1)
    assert all(shares())
    assert samples_in("kept.film") == read_json("stats.json")["mean_samples"]


def test_a_rank_that_dies_ends_the_job_and_other_ranks_go_on_from_its_checkpoint():
    with launch("-n", "3", PROGRAM, *JOB, *ENDLESS, *KEPT, "--checkpoint-every", "0.01") as process:
        wait_until(lambda: samples_in("kept.film") > 0)
        os.kill(rank_of(process, 2), signal.SIGKILL)
        assert "rank 2 " in output_of(process, status=128 + signal.SIGKILL)
    saved = samples_in("kept.film")
    on_ranks(2, *JOB, *ENDLESS, *KEPT, "--time-limit", "0.05")
    resumed = read_json("stats.json")
    samples = int(resumed["mean_samples"])
    rutile(*JOB, "--samples", str(samples))
    assert resumed["film_hash"] == read_json("stats.json")["film_hash"]
    assert resumed["paths"] == round((samples - saved) * 64 * 48)
