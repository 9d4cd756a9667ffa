"""However a render is stopped and taken up again, it gives the film of one that never was."""

import random
import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, HANG_SECONDS, QUICK, RUTILE, Process, read_json, refusal, render, rutile

KEPT = ["--checkpoint", "kept.film"]
ADAPTIVE = ["--noise", "0.1", "--min-samples", "4"]
WINDOW = ["--size", "64x64", "--window", "24,30,12,8"]


def version_on_disk():
    kept = Path("kept.film")
    return kept.stat().st_mtime_ns if kept.exists() else None


@contextmanager
def saved_anew(*flags):
    """Gives a render that has saved its checkpoint, or has ended."""
    before, deadline = version_on_disk(), time.monotonic() + HANG_SECONDS
    words = [RUTILE, "render", "scene.glb", *QUICK, *KEPT, "--checkpoint-every", "0.001", *flags]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as process:
        try:
            while version_on_disk() == before and process.poll() is None:
                assert time.monotonic() < deadline
                time.sleep(0.001)
            yield process
        finally:
            process.kill()


def merged_stats():
    rutile("merge", "kept.film", "-o", "so_far.pfm", "--stats", "so_far.json")
    return read_json("so_far.json")


@pytest.mark.parametrize("flags", [["--samples", "96"], ["--samples", "400", *ADAPTIVE, "--outline", "on"]])
def test_kills_at_random_moments(flags):
    flags, chance, reached = ["--size", "64x48", *flags], random.Random(1), []
    for _ in range(6):
        with saved_anew(*flags, "--threads", chance.choice("123")):
            time.sleep(chance.uniform(0, 0.02))
        reached.append(merged_stats()["mean_samples"])
    lone, resumed = render(*flags), render(*flags, *KEPT)
    assert reached == sorted(reached)
    assert any(0 < samples < lone.stats["mean_samples"] for samples in reached)
    assert resumed.film == lone.film
    assert resumed.stats["paths"] == lone.stats["paths"] - round(reached[-1] * 64 * 48)


def test_a_signal_saves_every_sample():
    with saved_anew("--samples", "1048576", "--stats", "stopped.json") as process:
        while merged_stats()["mean_samples"] == 0:
            pass
        process.send_signal(signal.SIGTERM)
        assert process.wait(HANG_SECONDS) == 1
    assert merged_stats()["film_hash"] == read_json("stopped.json")["film_hash"]
    assert "unfinished" in merged_stats()["warnings"][0]


@pytest.mark.parametrize("flags", [[], ADAPTIVE, [*ADAPTIVE, *WINDOW]])
def test_more_samples(flags):
    paths = 0
    for samples in ["7", "9", "40"]:
        resumed = render(*flags, *KEPT, "--samples", samples)
        paths += resumed.stats["paths"]
        assert not resumed.stats["warnings"]
    lone = render(*flags, "--samples", "40")
    assert resumed.film == lone.film
    assert paths == lone.stats["paths"] or "--window" in flags  # whose margin is wider with a checkpoint


@pytest.mark.parametrize(("first", "reason"), [("3", "too few samples"), ("5", "margin")])
def test_a_film_that_cannot_go_on_exactly_starts_again(first, reason):
    render(*ADAPTIVE, *WINDOW, *KEPT, "--samples", first)
    resumed = render(*ADAPTIVE, *WINDOW, *KEPT, "--samples", "100")
    assert reason in resumed.stats["warnings"][0]
    assert resumed.film == render(*ADAPTIVE, *WINDOW, "--samples", "100").film


def test_a_finished_render_traces_nothing_whatever_cannot_change_its_film():
    Path("kept.film").touch()
    first, saved = render(*KEPT), version_on_disk()
    Path("scene.glb").rename("moved.glb")
    again = render(*KEPT, "--threads", "3", "--exposure", "1", "--view", "agx", "--time-limit", "9", model="moved.glb")
    assert (again.film, again.stats["paths"], version_on_disk()) == (first.film, 0, saved)


def test_another_render_is_refused():
    render(*KEPT)
    for flags, words in [
        (["--seed", "1"], "other settings"),
        (["--bounces", "1"], "other settings"),
        (["--env", "studio"], "another scene"),
        (["--size", "16x24"], "another size"),
        (["--window", "0,0,8,8"], "another window"),
        (["--noise", "0.1"], "its noise is 0,"),
        (["--outline", "on"], "outline"),
        (["--shard", "0/2"], "another shard"),
        (["--samples", "3"], "has reached 4 samples"),
    ]:
        message = refusal("render", "scene.glb", *QUICK, *KEPT, *flags)
        assert "kept.film: " in message
        assert words in message
    inputs.save(inputs.glowing_card())
    assert "another scene" in refusal("render", "scene.glb", *QUICK, *KEPT)


def test_a_file_that_is_no_checkpoint_is_refused():
    rutile("render", "scene.glb", *QUICK, *KEPT, "-o", "whole.film", "-o", "picture.png")
    Path("kept.film").write_bytes(Path("kept.film").read_bytes()[:-100])
    for name, words in [
        ("kept.film", "checksum"),
        ("whole.film", "no checkpoint"),
        ("picture.png", "is not a film"),
        ("scene.glb", "would overwrite the input"),
        ("scene.png", "would overwrite the checkpoint"),
    ]:
        assert words in refusal("render", "scene.glb", *QUICK, "--checkpoint", name)
    assert "cannot be written" in refusal(
        "render", "scene.glb", *ENDLESS, "--checkpoint", "scene.glb/kept.film", status=3
    )
    assert "needs --checkpoint" in refusal("render", "scene.glb", *ENDLESS, "--checkpoint-every", "1")
    assert "expected a number" in refusal("render", "scene.glb", *ENDLESS, *KEPT, "--checkpoint-every", "nan")


def test_a_full_disk_costs_neither_the_picture_nor_the_old_checkpoint():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    first = render(*KEPT)
    result = rutile("render", "scene.glb", *QUICK, *KEPT, "--samples", "8", status=3, preexec_fn=limit_files)
    assert "kept.film: cannot be written" in result.stderr
    assert Path("scene.png").exists()
    assert merged_stats()["film_hash"] == first.film


@pytest.fixture
def start():
    """Starts a render that goes on until it is stopped."""
    started = []

    def start_one(*flags):
        started.append(Process("render", "scene.glb", *QUICK, "--samples", "1048576", "--threads", "1", *flags))
        return started[-1]

    yield start_one
    for each in started:
        each.process.kill()
        each.process.wait()


def wait_for(name):
    deadline = time.monotonic() + HANG_SECONDS
    while not Path(name).exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_checkpoint_that_does_not_fit_is_reported_at_the_start(start, is_resumed):
    if is_resumed:
        render(*KEPT)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (8000, before[1]))
    try:
        running = start(*KEPT, "--checkpoint-every", "3600")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    running.says("warning: .*kept.film: cannot be written")
    resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, before)
    running.says("kept.film: the checkpoint is being saved again")
    assert merged_stats()["mean_samples"] > 0


def test_a_folder_that_goes_is_reported_at_once_and_only_once(start):
    Path("kept").mkdir()
    flags = ["--checkpoint", "kept/a.film", "--checkpoint-every", "0.01"]
    running = start(*flags)
    wait_for("kept/a.film")
    Path("kept").rename("gone")
    shutil.rmtree("gone", ignore_errors=True)
    running.says("warning: .*kept/a.film: cannot be written: No such file")
    time.sleep(0.3)
    Path("kept").mkdir()
    running.says("being saved again")
    assert "is in use" in start(*flags).ends(2)
    running.process.terminate()
    assert running.ends(1).count("cannot be written") == 1


def test_a_checkpoint_in_use_is_refused_until_its_render_is_killed(start):
    first = start(*KEPT, "--checkpoint-every", "0.001")
    wait_for("kept.film")
    Path("link.film").symlink_to("kept.film")
    Path("here").symlink_to(".")
    names = ["kept.film", "./kept.film", "link.film", "here/kept.film", Path("kept.film").resolve()]
    others = [start("--checkpoint", name) for name in names] + [start("-o", "kept.film")]
    for other in others:
        assert "is in use as the checkpoint of another render" in other.ends(2)
    assert merged_stats()["mean_samples"] > 0
    first.process.kill()
    first.process.wait()
    with saved_anew("--samples", "1048576") as process:
        assert process.poll() is None


def test_of_renders_that_start_together_one_gets_the_checkpoint(start):
    renders = [start(*KEPT) for _ in range(4)]
    deadline = time.monotonic() + HANG_SECONDS
    while len(running := [each for each in renders if each.process.poll() is None]) > 1:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert sum("is in use" in each.ends(2) for each in renders if each not in running) == 3
    running[0].process.kill()
    running[0].process.wait()
    assert sorted(path.name for path in Path().iterdir()) == ["kept.film", "scene.glb"]


def test_a_checkpoint_without_samples_stands_in_no_way():
    words = ["--device", "none", "--listen", "127.0.0.1:0", "--time-limit", "0.01", "--seed", "1"]
    rutile("serve", "scene.glb", *QUICK, *KEPT, *words, status=1)
    assert merged_stats()["mean_samples"] == 0
    assert render(*KEPT).film == render().film


def test_each_frame_and_input_has_a_checkpoint_of_its_own():
    turn = ["render", "scene.glb", *QUICK, "--turntable", "3", "--stats", "stats.json"]
    assert "a checkpoint needs ####" in refusal(*turn, *KEPT)
    assert "needs {name}" in refusal("render", "scene.glb", "other.glb", *KEPT)
    rutile(*turn, "--checkpoint", "{name}.#.film", "--frames", "0-1")
    rutile(*turn, "--checkpoint", "{name}.#.film")
    assert read_json("stats.json")["paths"] == 24 * 16 * 4
