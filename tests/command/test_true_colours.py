"""The product studios: base colours as they reach a file, the form of a white product, and the page around it."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.colours import ciede2000, codes, colour_difference, linear_from_codes
from tests.command.running import render, rutile
from tools.pictures import read_pfm
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box, sphere

SIDE = 32
BRAND = ["#ffffff", "#000000", "#ffcc00", "#e4002b", "#0051ba", "#00704a", "#ff6900", "#81d8d0"]
HARD = ["#ff0000", "#0000ff", "#000040", "#1a1a1a", "#3b1f0e", "#808080", "#ffd1dc", "#f0f0f0"]
OTHER_STUDIOS = ["soft", "contrasty", "dark", "warm"]
FRONT, RIGHT, TOP = 2, 0, 1  # the axes of the faces' normals
ON_WHITE = ("--background", "#ffffff")


def save_box(colour, roughness=1.0, shape=None, size=1):
    scene = Scene()
    scene.add(shape or box(), scene.material(linear_from_codes(codes(colour)), roughness), size=size)
    inputs.save(scene)


def decoded(name):
    """By ImageMagick, as (height, width, 3) codes."""
    pixels = subprocess.run(["convert", name, "-depth", "8", "rgb:-"], check=True, capture_output=True).stdout
    values = np.frombuffer(pixels, np.uint8).astype(int)
    side = round((values.size / 3) ** 0.5)
    return values.reshape(side, side, 3)


def picture(*flags, output="out.png", side=SIDE, samples=32):
    options = ["--size", f"{side}x{side}", "--samples", str(samples), "--device", "cpu", "--threads", "1"]
    rutile("render", "scene.glb", *options, *flags, "-o", output, "--aov", "normal=normal.pfm")
    return decoded(output)


def face(pixels, axis=FRONT):
    """The mean codes of a face of the last picture, away from its edges."""
    on_face = abs(read_pfm(Path("normal.pfm"))[..., axis]) > 0.9
    inner = np.all([np.roll(on_face, step, side) for step in (-1, 1) for side in (0, 1)], axis=0)
    assert inner.sum() > 10
    return pixels[inner].mean(axis=0)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((50, 2.6772, -79.7751), (50, 0, -82.7485), 2.0425),
        ((50, 2.5, 0), (73, 25, -18), 27.1492),
        ((60.2574, -34.0099, 36.2677), (60.4626, -34.1751, 39.4387), 1.2644),
    ],
)
def test_ciede2000_gives_the_published_differences(first, second, expected):
    assert ciede2000(first, second) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("colour", BRAND + HARD)
def test_the_front_of_a_matt_box_shows_its_base_colour(colour):
    save_box(colour)
    assert colour_difference(face(picture()), colour) < 2
    save_box(colour, 0.8, size=(0.7, 1, 0.3))
    assert colour_difference(face(picture("--orbit", "0,0", *ON_WHITE, output="out.jpg")), colour) < 2


@pytest.mark.parametrize("colour", ["#ffffff", "#000000", "#000040", "#e4002b"])
def test_paint_lambert_and_the_top_show_their_colour(colour):
    save_box("#808080")
    assert colour_difference(face(picture("--part", f"*={colour}")), colour) < 2
    save_box(colour, None)
    assert colour_difference(face(picture()), colour) < 2
    save_box(colour, 0.9)
    assert colour_difference(face(picture("--orbit", "0,90"), TOP), colour) < 2


@pytest.mark.parametrize(("angle", "axis"), [("back", FRONT), ("left", RIGHT), ("bottom", TOP)])
@pytest.mark.parametrize("colour", ["#ffffff", "#0051ba"])
def test_each_side_shows_its_colour(angle, axis, colour):
    save_box(colour)
    assert colour_difference(face(picture("--angles", angle), axis), colour) < 2


def test_the_studio_faces_a_models_own_camera():
    scene = Scene()
    scene.add(box(), scene.material(linear_from_codes(codes("#e4002b")), 1))
    scene.camera((4, 0.5, 0), (0, 0, 0), 20)
    inputs.save(scene)
    assert colour_difference(face(picture(), RIGHT), "#e4002b") < 2


def test_a_white_box_shows_its_faces_and_its_edge_on_a_white_page():
    save_box("#ffffff")
    pixels = picture(*ON_WHITE, side=2 * SIDE)
    front, top, right = (face(pixels, axis)[1] for axis in (FRONT, TOP, RIGHT))
    assert 255 - 5 > front > top + 6 > right + 12


def test_a_white_ball_is_nowhere_as_white_as_the_page():
    save_box("#ffffff", shape=sphere(24))
    pixels = picture(*ON_WHITE)
    ball = pixels[read_pfm(Path("normal.pfm")).any(axis=2)]
    assert np.percentile(ball, 98) <= 253
    assert np.percentile(ball, 90) - np.percentile(ball, 10) > 15


@pytest.mark.parametrize("output", ["out.png", "out.jpg", "out.webp"])
def test_a_white_page_is_exact_to_the_edge_of_the_frame(output):
    save_box("#e4002b")
    pixels = picture(*ON_WHITE, output=output, side=256, samples=4)
    for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]):
        assert (edge == 255).all()


@pytest.mark.parametrize("page", ["#ffffff", "#f4e9d8", "#102030"])
def test_the_page_is_not_dithered(page):
    save_box("#e4002b")
    dithered, plain = (picture("--background", page, "--dither", switch, side=64) for switch in ("on", "off"))
    is_page = (plain == codes(page)).all(axis=2)
    assert is_page.mean() > 0.2
    assert (dithered[is_page] == codes(page)).all()
    assert (dithered != plain).any()


def test_a_stored_film_keeps_the_calibration():
    save_box("#0051ba")
    direct = picture("--orbit", "0,80", "-o", "box.film")
    rutile("merge", "box.film", "-o", "merged.png")
    assert (decoded("merged.png") == direct).all()


@pytest.mark.parametrize("studio", ["soft", "contrasty"])
@pytest.mark.parametrize("colour", ["#ffffff", "#000000", "#e4002b"])
def test_the_other_white_studios_keep_colours_true(studio, colour):
    save_box(colour)
    assert colour_difference(face(picture("--env", studio)), colour) < 2


def test_each_studio_has_its_character():
    save_box("#cccccc")
    pictures = {}
    for studio in ["studio", *OTHER_STUDIOS]:
        pixels = picture("--env", studio)
        pictures[studio] = face(pixels), face(pixels, RIGHT)
    contrast = {studio: front[1] - right[1] for studio, (front, right) in pictures.items()}
    assert contrast["soft"] + 5 < contrast["studio"] < contrast["contrasty"] - 5
    assert pictures["dark"][0][1] < pictures["studio"][0][1] - 30
    assert pictures["warm"][0][0] > pictures["warm"][0][2] + 20


@pytest.mark.parametrize("studio", ["studio", *OTHER_STUDIOS])
def test_a_studio_has_a_floor_and_no_background_and_turns_with_the_camera(studio):
    save_box("#cccccc")
    front = face(picture("--env", studio))
    assert face(picture("--env", studio, "--orbit", "120,20"), RIGHT) == pytest.approx(front, abs=2)
    picture("--env", studio, "--aov", "alpha=alpha.pfm", side=2 * SIDE)
    alpha, is_box = read_pfm(Path("alpha.pfm"))[..., 0], read_pfm(Path("normal.pfm")).any(axis=2)
    assert alpha[0, 0] == 0
    assert ((alpha > 0.1) & ~is_box).sum() > 2 * SIDE
    assert render("--env", studio).film == render("--set", f"sky.kind={studio}").film
