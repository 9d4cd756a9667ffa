"""The programs and scenes in examples/."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.command.running import BUILD, render
from tools import solitaire
from tools.command import EXAMPLES
from tools.pictures import read_pfm


def share_of_gold(pixels):
    red, _, blue = np.moveaxis(pixels, 2, 0)
    return (red > 1.5 * blue + 0.01).mean()


def test_from_arrays():
    subprocess.run([BUILD / "examples/example_from_arrays", "pyramid.pfm"], check=True)
    pixels = read_pfm(Path("pyramid.pfm"))
    assert pixels.shape == (240, 320, 3)
    assert 0.02 < share_of_gold(pixels) < 0.5


def share_of_hue(pixels, strongest, weakest):
    return ((pixels.argmax(2) == strongest) & (pixels[..., strongest] > 2 * pixels[..., weakest] + 0.01)).mean()


RED, GREEN, BLUE = range(3)

# What each shows, as the strongest and the weakest channel of a colour.
COLOURS = {
    "band": [(RED, BLUE)],
    "bottle": [(BLUE, RED)],
    "candles": [(RED, BLUE)],
    "cradle": [(RED, BLUE)],
    "cup": [(RED, BLUE)],
    "perfume": [(RED, BLUE)],
    "ring": [(RED, BLUE), (RED, GREEN)],
    "room": [(RED, BLUE), (BLUE, RED)],
    "shapes": [(RED, GREEN), (GREEN, RED), (BLUE, RED)],
    "terrace": [(RED, GREEN), (BLUE, RED)],
}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_scene(path):
    picture = render("--size", "64x48", "--samples", "16", model=path)
    assert (picture.stats["warnings"], picture.stats["nonfinite"]) == ([], 0)
    assert 0.05 < picture.pixels.mean() < 1
    for colour in COLOURS[path.stem]:
        assert 0.005 < share_of_hue(picture.pixels, *colour) < 0.7


def test_the_ring_is_what_its_generator_writes():
    flags = ["--size", "48x32", "--samples", "1", "--noise", "0", "--aov", "depth=depth.pfm"]
    shutil.copytree(solitaire.PARTS.parent, "examples")
    render(*flags, model="examples/ring.toml")
    kept = read_pfm(Path("depth.pfm"))
    solitaire.write_ring(Path("examples/parts"))
    render(*flags, model="examples/ring.toml")
    assert kept.max() > 0
    assert read_pfm(Path("depth.pfm")) == pytest.approx(kept, abs=1e-6)
