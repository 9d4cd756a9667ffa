"""The named metals and their finishes."""

import colorsys
from pathlib import Path

import numpy as np
import pytest

from tests.command.inputs import save_sky
from tests.command.optics import LUMINANCE, colour, picture
from tests.command.running import render
from tools.scenes.optics import Shot, mirror

# The ranges of hue in degrees and of saturation, of a polished ball in the default picture.
YELLOW, ROSE = (38, 48), (12, 26)
LOOKS = {
    "gold": ((34, 44), (0.33, 0.5)),
    "yellow_gold_22k": (YELLOW, (0.3, 0.45)),
    "yellow_gold": (YELLOW, (0.25, 0.38)),
    "yellow_gold_14k": (YELLOW, (0.2, 0.3)),
    "yellow_gold_9k": (YELLOW, (0.12, 0.22)),
    "rose_gold": (ROSE, (0.2, 0.32)),
    "rose_gold_14k": (ROSE, (0.17, 0.29)),
    "copper": (ROSE, (0.2, 0.32)),
    "brass": (YELLOW, (0.25, 0.38)),
}
# Reflectances, as ranges of luminance.
WHITE_METALS = {
    "silver": (0.96, 1),
    "sterling_silver": (0.92, 0.97),
    "aluminium": (0.9, 0.94),
    "white_gold": (0.74, 0.8),
    "rhodium": (0.74, 0.8),
    "palladium": (0.67, 0.73),
    "platinum": (0.62, 0.68),
    "steel": (0.62, 0.68),
    "chromium": (0.52, 0.58),
    "titanium": (0.47, 0.53),
    "black_rhodium": (0.15, 0.3),
}
KARATS = {"yellow_gold_18k": "yellow_gold", "rose_gold_18k": "rose_gold"} | {
    f"white_gold_{karat}k": "rhodium" for karat in (9, 14, 18)
}
FINISHES = ["polished", "satin", "brushed", "hammered", "sandblasted"]


def ball_in_the_default_picture(metal):
    """The hue in degrees and the saturation of its mean sRGB colour."""
    Path("ball.toml").write_text(
        f'format = 1\nmaterials.m.metal = "{metal}"\nobject = [{{shape = "sphere", material = "m"}}]'
    )
    pixels = render("--size", "24x24", "--samples", "16", model="ball.toml").pixels[8:16, 8:16]
    hue, saturation, _ = colorsys.rgb_to_hsv(*(1.055 * pixels.mean((0, 1)) ** (1 / 2.4) - 0.055))
    return 360 * hue, saturation


@pytest.mark.parametrize("metal", LOOKS)
def test_a_coloured_metal_has_the_trades_hue(metal):
    hues, saturations = LOOKS[metal]
    hue, saturation = ball_in_the_default_picture(metal)
    assert hues[0] <= hue <= hues[1]
    assert saturations[0] <= saturation <= saturations[1]
    assert 0.67 < colour(mirror(metal, 1), 16) @ LUMINANCE < 0.87


@pytest.mark.parametrize("metal", WHITE_METALS)
def test_a_white_metal_is_neutral_and_has_its_lightness(metal):
    darkest, lightest = WHITE_METALS[metal]
    assert darkest <= colour(mirror(metal, 1), 16) @ LUMINANCE <= lightest
    assert ball_in_the_default_picture(metal)[1] < 0.09


@pytest.mark.parametrize("name", KARATS)
def test_a_karat_names_the_same_metal(name):
    assert (colour(mirror(name, 1), 16) == colour(mirror(KARATS[name], 1), 16)).all()


@pytest.mark.parametrize("metal", [*LOOKS, *WHITE_METALS, *KARATS])
def test_a_metal_has_the_colour_of_its_spectrum(metal):
    """Pure gold's red is 1.04, and no base colour exceeds 1."""
    spectral = colour(mirror(metal, 1).but("--spectral", "on"))
    assert colour(mirror(metal, 1), 16) == pytest.approx(np.minimum(spectral, 1), abs=0.004)


def finished_cube(finish, size=1, at=0):
    """A cube without texture coordinates, seen at a slant."""
    corners = [f"v {x * size} {y * size} {z * size}" for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    faces = ["f 1 2 4 3", "f 5 7 8 6", "f 1 5 6 2", "f 3 4 8 7", "f 1 3 7 5", "f 2 6 8 4"]
    Path("cube.obj").write_text("\n".join(corners + faces))
    save_sky(4 * np.random.RandomState(1).rand(8, 16, 3).repeat(4, 0).repeat(4, 1) ** 3)
    keys = {
        "camera": {"at": [at + 3 * size, -2 * size, 4 * size], "look_at": [at, 0, 0], "fov": 20},
        "sky": {"path": "sky.hdr"},
        "materials": {"m": {"metal": f"yellow_gold:{finish}"}},
        "object": [{"mesh": "cube.obj", "material": "m", "at": [at, 0, 0]}],
    }
    return picture(Shot(keys), 32, 16).pixels


def difference(first, second):
    return np.abs(first - second).mean() / first.mean()


def test_the_finishes_differ():
    pictures = [finished_cube(finish) for finish in FINISHES]
    assert all(difference(one, other) > 0.05 for i, one in enumerate(pictures) for other in pictures[:i])


@pytest.mark.parametrize("finish", FINISHES)
@pytest.mark.parametrize(("size", "at"), [(0.001, 0), (100, 0), (1, 7.3)])
def test_a_finish_follows_the_size_and_place_of_its_piece(finish, size, at):
    assert difference(finished_cube(finish), finished_cube(finish, size, at)) < 0.01
