"""Spectral transport of colours, metals and lights."""

from pathlib import Path

import numpy as np
import pytest

from tests.command.inputs import save_sky
from tests.command.optics import LUMINANCE, colour, grey, picture, reflectances
from tests.command.running import render
from tools.scenes import optics
from tools.scenes.images import png_bytes
from tools.scenes.optics import BLACK, FACING_CAMERA, SHOTS, WHITE_SKY, Shot, mirror

SPECTRAL = ("--spectral", "on")
COLOURS = [[1, 1, 1], [0.18, 0.18, 0.18], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0.9, 0.6, 0.1], [0.1, 0.5, 0.7]]
VIEW = optics.parallel_view((0, 0, 1), 1)
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], LUMINANCE, [0.0193, 0.1192, 0.9505]])


def card(material, **keys):
    """It fills the frame."""
    plane = {"shape": "plane", "rotate": FACING_CAMERA, "material": "card"}
    return Shot({"camera": VIEW, "sky": WHITE_SKY, "materials": {"card": material}, "object": [plane]} | keys)


def assert_is_as_in_rgb(shot):
    """Pixel by pixel and with few samples, so that there is no room for colour noise."""
    rgb, spectral = picture(shot, 8, 4), picture(shot.but(*SPECTRAL), 8, 4)
    assert (spectral.stats["spectral"], rgb.stats["spectral"]) == (True, False)
    assert rgb.pixels.max() > 0.1
    assert spectral.pixels == pytest.approx(rgb.pixels, abs=1e-4)


@pytest.mark.parametrize("base", COLOURS)
def test_a_card_gives_its_colour_back(base):
    shot = card({"base": base, "specular": 0})
    assert colour(shot.but(*SPECTRAL)) == pytest.approx(base, abs=0.003)
    assert_is_as_in_rgb(shot)


@pytest.mark.parametrize("base", COLOURS)
def test_a_colour_comes_back_through_a_stone(base):
    """There each path has one wavelength, so this is the colour of the lifted spectrum itself."""
    shot = optics.cube({"gem": {"index": 1.01}}).but(sky=WHITE_SKY | {"color": base})
    assert colour(shot, 2**14) == pytest.approx(base, abs=0.005)


def test_a_texture_gives_its_colours_back():
    Path("card.png").write_bytes(png_bytes(np.random.RandomState(1).rand(8, 8, 3)))
    assert_is_as_in_rgb(card({"base_color_texture": "card.png", "specular": 0}))


def test_a_sky_gives_its_colours_back():
    save_sky(4 * np.random.RandomState(1).rand(32, 64, 3) ** 3)
    assert_is_as_in_rgb(Shot({"camera": {"projection": "equirect"}, "sky": {"path": "sky.hdr"}}))
    assert_is_as_in_rgb(card({"base": 0.8, "specular": 0}, sky={"path": "sky.hdr"}))


def test_a_whole_scene_has_no_more_colour_noise():
    def colour_noise(*flags):
        first, second = (render("--size", "48x32", "--samples", "16", "--seed", s, *flags).pixels for s in "12")
        difference = first - second
        return np.abs(difference - (difference @ LUMINANCE)[..., None]).mean()

    assert colour_noise(*SPECTRAL) < 1.1 * colour_noise()


# Nanometres and n + ik: Johnson and Christy 1972, and for platinum Rakić et al. 1998.
CONDUCTORS = [
    ("gold", 450.9, 1.38 + 1.914j),
    ("gold", 659.5, 0.14 + 3.697j),
    ("silver", 548.6, 0.06 + 3.586j),
    ("copper", 520.9, 1.18 + 2.608j),
    ("platinum", 540.54, 2.0671 + 3.6502j),
]


@pytest.mark.parametrize(("metal", "wavelength", "index"), CONDUCTORS)
@pytest.mark.parametrize("incidence", [1, 70])
def test_a_conductor_reflects_by_its_index(metal, wavelength, index, incidence):
    s, p = reflectances(index, incidence)
    seen = [grey(mirror(metal, incidence, polariser), wavelength, 16) for polariser in (None, 0, 90)]
    assert seen == pytest.approx([(s + p) / 2, s / 2, p / 2], rel=0.002)


def test_gold_is_deeper_in_p_light_than_in_s():
    s, p = colour(SHOTS["gold_s"]), colour(SHOTS["gold_p"])
    assert p[2] / p[0] < 0.5 * s[2] / s[0]
    assert s + p == pytest.approx(colour(mirror("gold", 70).but(*SPECTRAL)), rel=0.002)


def chromaticity(rgb):
    xyz = TO_XYZ @ rgb
    return xyz[:2] / xyz.sum()


# The CIE's, and points of the Planckian locus.
CHROMATICITIES = {
    "D65": (0.3127, 0.3290),
    "A": (0.4476, 0.4074),
    2000: (0.5267, 0.4133),
    4000: (0.3805, 0.3768),
    10000: (0.2807, 0.2884),
}


@pytest.mark.parametrize("illuminant", CHROMATICITIES)
@pytest.mark.parametrize("way", ["rgb", "spectral", "through a stone"])
def test_the_colours_of_illuminants(illuminant, way):
    shot = optics.cube({"gem": {"index": 1.01}} if way == "through a stone" else {"base": 1, "specular": 0})
    shot = shot.but(*SPECTRAL * (way == "spectral"), sky=WHITE_SKY | {"illuminant": illuminant})
    seen = colour(shot, 2**14)
    assert chromaticity(seen) == pytest.approx(CHROMATICITIES[illuminant], abs=0.002)
    assert seen @ LUMINANCE == pytest.approx(1, abs=0.005)
    assert colour(shot.but("--white-balance", str(illuminant)), 2**14) == pytest.approx(1, abs=0.01)


SOURCES = {
    "sky": lambda keys: card({"base": 1, "specular": 0}, sky=WHITE_SKY | keys),
    "sun": lambda keys: card({"base": 1, "specular": 0}, sky={"kind": "none"}, sun={"toward": [0, 0, 1]} | keys),
    "light": lambda keys: card(
        {"base": 1, "specular": 0}, sky={"kind": "none"}, light=[{"position": [0, 0, 1]} | keys]
    ),
    "emission": lambda keys: card(BLACK | {"emission": 1} | keys),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_black_body_follows_plancks_law(source):
    def planck(kelvins, nanometres):
        return nanometres**-5.0 / np.expm1(1.4388e7 / (kelvins * nanometres))

    def warm_over_cold(wavelength):
        warm, cold = (grey(SOURCES[source]({"temperature": kelvins}), wavelength, 64) for kelvins in (3000, 9000))
        return warm / cold / (planck(3000, wavelength) / planck(9000, wavelength))

    assert warm_over_cold(450) == pytest.approx(warm_over_cold(650), rel=0.002)
