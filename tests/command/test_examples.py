"""The programs and scenes in examples/."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.command.running import BUILD, render, rutile_json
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
    "cabochons": [(RED, GREEN), (GREEN, RED), (BLUE, RED)],
    "calcite": [],
    "candles": [(RED, BLUE)],
    "cradle": [(RED, BLUE)],
    "cup": [(RED, BLUE)],
    "perfume": [(RED, BLUE)],
    "ring": [(RED, BLUE), (RED, GREEN)],
    "sunlit-ring": [(RED, BLUE), (RED, GREEN)],
    "room": [(RED, BLUE), (BLUE, RED)],
    "shapes": [(RED, GREEN), (GREEN, RED), (BLUE, RED)],
    "swatch": [],
    "terrace": [(RED, GREEN), (BLUE, RED)],
    "tin": [(RED, BLUE)],
}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_scene(path):
    picture = render("--size", "64x48", "--samples", "16", model=path)
    assert (picture.stats["warnings"], picture.stats["nonfinite"]) == ([], 0)
    assert 0.05 < picture.pixels.mean() < 1
    for colour in COLOURS[path.stem]:
        assert 0.005 < share_of_hue(picture.pixels, *colour) < 0.7


@pytest.fixture
def no_fonts(monkeypatch):
    Path("fonts.conf").write_text("<fontconfig><cachedir prefix='cwd'>cache</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(Path("fonts.conf").resolve()))


@pytest.mark.parametrize(
    "path", [path for path in EXAMPLES if "\ntext = " in path.read_text()], ids=lambda path: path.stem
)
def test_an_example_with_text_renders_without_fonts(path, no_fonts):
    (warning,) = render(model=path).stats["warnings"]
    assert "this machine has no fonts, so text is left out" in warning


def test_the_ring_without_fonts_lacks_only_its_engraving(request):
    ring = solitaire.PARTS.parent / "ring.toml"
    flags = ["--size", "48x32", "--noise", "0"]
    engraved, plain = render(*flags, model=ring), render(*flags, "--set", 'text.vow.text=""', model=ring)
    request.getfixturevalue("no_fonts")
    assert render(*flags, model=ring).film == plain.film != engraved.film


def test_the_ring_is_what_its_generator_writes():
    flags = ["--size", "48x32", "--samples", "1", "--noise", "0", "--aov", "depth=depth.pfm"]
    shutil.copytree(solitaire.PARTS.parent, "examples")
    render(*flags, model="examples/ring.toml")
    kept = read_pfm(Path("depth.pfm"))
    solitaire.write_ring(Path("examples/parts"))
    assert rutile_json("info", "examples/plain-ring.glb")["parts"][-1]["count"] == 2 * solitaire.DIAMONDS_ON_SHOULDER
    render(*flags, model="examples/ring.toml")
    assert kept.max() > 0
    assert read_pfm(Path("depth.pfm")) == pytest.approx(kept, abs=1e-6)
