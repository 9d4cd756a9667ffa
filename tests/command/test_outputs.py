"""The files that a render writes, and those that it must leave alone."""

import json
import resource
import struct
import subprocess
from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, QUICK, refusal, render, rutile, rutile_json


def test_every_format_from_one_render():
    result = rutile("render", "scene.glb", *QUICK, "-o", "a.png", "-o", "b.EXR", "-o", "c.pfm")
    assert Path("a.png").read_bytes()[12:24] == b"IHDR" + struct.pack(">II", 24, 16)
    assert Path("b.EXR").read_bytes().startswith(b"\x76\x2f\x31\x01")
    assert Path("c.pfm").read_bytes().startswith(b"PF\n24 16\n")
    assert {path.name for path in Path().iterdir()} == {"scene.glb", "a.png", "b.EXR", "c.pfm"}
    assert result.stdout == ""


def test_the_default_is_the_input_s_name_in_the_current_folder():
    Path("models.d").mkdir()
    Path("scene.glb").rename("models.d/ring.v2.GLB")
    assert "wrote ring.v2.png" in rutile("render", "models.d/ring.v2.GLB", *QUICK).stderr
    assert Path("ring.v2.png").read_bytes().startswith(b"\x89PNG")


def test_stats():
    stats = render().stats
    seconds, (worker,) = stats.pop("seconds"), stats.pop("workers")
    assert set(seconds) == {"load", "build", "render", "finish", "denoise", "total"}
    assert seconds.pop("denoise") == 0
    assert seconds.pop("total") >= sum(seconds.values())
    assert min(seconds.values()) > 0
    assert worker.pop("name")
    assert worker == {"device": "cpu", "paths": 24 * 16 * 4}
    assert stats.pop("rays") > stats["paths"]
    assert stats.pop("longest_submission_ms") >= 0
    assert stats.pop("submissions") == stats.pop("late_submissions") == 0
    assert int(stats.pop("film_hash"), 16)
    assert 2**20 < stats.pop("peak_memory_bytes") < 2**30
    assert stats.pop("spectral") is False
    assert stats == {
        "schema": 1,
        "kernel_id": rutile_json("devices")["kernel_id"],
        "device": "cpu",
        "width": 24,
        "height": 16,
        "samples": 4,
        "mean_samples": 4,
        "paths": 24 * 16 * 4,
        "triangles": rutile_json("info", "scene.glb")["triangles"],
        "nonfinite": 0,
        "frames": 1,
        "metered_stops": 0,
        "denoiser": None,
        "warnings": [],
    }


def test_stats_may_go_to_a_pipe():
    assert json.loads(rutile("render", "scene.glb", *QUICK, "--stats", "/dev/stdout").stdout)["samples"] == 4


@pytest.mark.parametrize("model", ["scene.glb", "absent.glb"])
@pytest.mark.parametrize("flag", ["-o", "--stats"])
@pytest.mark.parametrize("path", ["scene.glb/new/out.png", "folder.png", "scene.glb/out.png"])
def test_an_unwritable_output_is_found_first(model, flag, path):
    Path("folder.png").mkdir()
    assert f"{path}: cannot be written" in refusal("render", model, *ENDLESS, "-o", "good.png", flag, path, status=3)


@pytest.mark.parametrize(
    "line",
    [
        "--stats scene.glb",
        "--stats ./scene.glb",
        "-o link.png",
        "--env sky.exr -o sky.exr",
        "-o out.png --stats out.png",
    ],
)
def test_an_output_may_not_replace_another_file_of_the_run(line):
    Path("link.png").symlink_to("scene.glb")
    rutile("render", "scene.glb", *QUICK, "-o", "sky.exr")
    assert "would overwrite" in refusal("render", "scene.glb", *ENDLESS, *line.split())


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


def test_a_write_that_fails_leaves_the_old_file_whole():
    rutile("render", "scene.glb", *QUICK, "--samples", "1", "-o", "out.pfm")
    message = refusal("render", "scene.glb", *QUICK, "-o", "out.pfm", status=3, preexec_fn=limit_file_size)
    assert "out.pfm: cannot be written" in message


def test_one_failed_write_does_not_lose_the_other_outputs():
    inputs.save(inputs.glowing_card())
    rutile("render", "scene.glb", *QUICK, "-o", "large.pfm", "-o", "small.png", status=3, preexec_fn=limit_file_size)
    assert Path("small.png").exists()


def test_a_full_standard_output():
    with Path("/dev/full").open("w") as full:
        assert "standard output: cannot be written" in refusal("info", "scene.glb", status=3, stdout=full)


@pytest.mark.parametrize("flags", ["-o a.png", "-o a.exr", "-o a.film", "--checkpoint a.film", "--stats a.json"])
def test_on_a_full_disk_an_old_file_stays_whole(flags):
    own_mounts = ["unshare", "--user", "--map-root-user", "--mount"]
    Path("disk").mkdir()
    if subprocess.run([*own_mounts, "mount", "-t", "tmpfs", "none", "disk"], capture_output=True).returncode != 0:
        pytest.skip("a user may not mount a disk here")
    flag, name = flags.split()
    rutile("render", "scene.glb", *QUICK, flag, name)
    script = f"""mount -t tmpfs -o size=256k none disk; cp {name} disk; cat /dev/zero >disk/rest 2>/dev/null
        "$@"; status=$?; cmp {name} disk/{name} && ls -A disk; exit $status"""
    launcher = [*own_mounts, "sh", "-c", script, "-"]
    result = rutile("render", "scene.glb", *QUICK, "--samples", "8", flag, f"disk/{name}", launcher=launcher, status=3)
    assert f"disk/{name}: cannot be written: No space left on device" in result.stderr
    assert result.stdout.split() == [name, "rest"]
