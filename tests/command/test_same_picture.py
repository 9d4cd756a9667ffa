"""The command and the C API give the same finished picture, byte for byte."""

import subprocess
from pathlib import Path

import pytest

from tests.command.running import BUILD, HANG_SECONDS, rutile

SCENE = """format = 1
render = { exposure = 0.5, view = "agx", background = "#204060" }
object = [{ shape = "sphere", radius = 0.002, at = [0.006, 0, 0] }, { cut = "oval" }]
"""


def assert_same_picture(way, subject):
    """Only the size and the device are given, so the view, the studio, the samples and denoising are all defaults."""
    Path("scene.toml").write_text(SCENE)
    rutile("render", subject, "--size", "16x12", "--device", "cpu", "-o", "command.png")
    subprocess.run([BUILD / "render_by_api", way, subject, "api.png"], check=True, timeout=HANG_SECONDS)
    assert Path("api.png").read_bytes() == Path("command.png").read_bytes()


@pytest.mark.parametrize("way", ["job", "settings"])
@pytest.mark.parametrize("subject", ["scene.glb", "round-brilliant", "scene.toml"])
def test_with_settings(way, subject):
    assert_same_picture(way, subject)


@pytest.mark.parametrize("subject", ["scene.glb", "round-brilliant"])
def test_with_default_descriptions(subject):
    assert_same_picture("defaults", subject)
