"""Bloom and glints."""

from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.finished import FROM_ABOVE, alpha, linear, read_png, shoot, srgb
from tests.command.running import rutile

BOTH = ["--bloom", "1", "--glints", "1"]
CLEAR = ["--samples", "16", "--background", "transparent"]


def spark(emission=(150, 120, 90), radius=0.04):
    """A small, bright ball in the middle of the frame."""
    material = f"materials.ball = {{base = 0, specular = 0, emission = {list(emission)}}}"
    return f'{FROM_ABOVE}{material}\n[[object]]\nshape = "sphere"\nradius = {radius}\nmaterial = "ball"\n'


def test_bloom_moves_light_and_leaves_the_film_and_the_far_page():
    film = shoot(spark(), *CLEAR, side=64)["film_hash"]
    plain, coverage = linear(), alpha()
    assert shoot(spark(), *CLEAR, "--bloom", "1", side=64)["film_hash"] == film
    assert linear().sum((0, 1)) == pytest.approx(plain.sum((0, 1)), rel=1e-4)
    assert linear()[coverage == 0].sum() > 0.1 * plain.sum()
    assert linear()[32, 36] / linear()[32, 36, 0] == pytest.approx([1, 0.8, 0.6], abs=1e-3)
    assert not read_png("out.png")[:16].any()


@pytest.mark.parametrize("flag", ["--bloom", "--glints"])
def test_the_look_is_the_same_at_any_resolution(flag):
    def added(side):
        words = ["--size", f"{side}x{side}", "--samples", str(4096 * 16 // side**2 + 1), "--denoise", "off"]
        rutile("render", "shot.toml", *words, "--device", "cpu", "--quality", "reference", "-o", "a.film")
        rutile("merge", "a.film", flag, "1", "-o", "out.pfm")
        blocks = linear()[..., 0].reshape(32, side // 32, 32, -1).mean((1, 3))
        blocks[15:17, 15:17] = 0
        return blocks

    Path("shot.toml").write_text(f"format = 1\n{spark()}")
    small, large = added(128), added(800)
    assert large.max() > 0.01
    assert abs(small - large).sum() < 0.15 * large.sum()


@pytest.mark.parametrize(("points", "angle"), [(4, 0), (6, 20), (3, -90)])
def test_a_star_has_its_points_at_its_angle(points, angle):
    shoot(spark(), *CLEAR, "--glints", "5", "--glint-points", str(points), f"--glint-angle={angle}", side=128)

    def at(degrees):
        turn = np.radians(degrees)
        return linear()[np.floor(64 - 10 * np.cos(turn)).astype(int), np.floor(64 + 10 * np.sin(turn)).astype(int), 0]

    directions = angle + np.arange(points) * 360 / points
    assert at(directions).min() > 0.02
    assert not at(directions + 180 / points).any()


def test_a_broad_highlight_gets_no_star_in_its_middle():
    shoot(spark((9, 9, 9), 9), *CLEAR, "--set", "camera.at=0,50,0", "--glints", "1", side=64)
    assert linear()[20:44, 20:44] == pytest.approx(9, rel=1e-3)


def test_a_white_page_and_a_white_matt_product_are_not_veiled():
    shoot(spark((150, 20, 9)), *CLEAR, "--background", "#ffffff", *BOTH)
    assert (read_png("out.png")[alpha() == 0] == 255).all()
    inputs.save(inputs.coloured_cube())
    white = ["--samples", "32", "--denoise", "on", "--part", "*=#ffffff", "--background", "#202020"]
    shoot(None, *white)
    plain = read_png("out.png")
    shoot(None, *white, *BOTH)
    assert (read_png("out.png") == plain).all()


def test_a_glow_is_in_the_alpha_of_a_png_and_added_to_a_linear_picture():
    flags = [*CLEAR, *BOTH, "--bits", "16"]
    shoot(spark((99, 99, 99)), *flags, side=64)
    codes, light, rest = read_png("out.png") / 65535, linear(), 1 - alpha()[..., None]
    assert codes[32, 36, 3] > 0.01
    shoot(spark((99, 99, 99)), *flags, "--background", "#000000", side=64)
    assert linear() == pytest.approx(light)
    premultiplied = ((codes[..., :3] + 0.055) / 1.055) ** 2.4 * codes[..., 3:]
    assert read_png("out.png")[..., :3] / 65535 == pytest.approx(srgb(premultiplied), abs=0.002)
    shoot(spark((99, 99, 99)), *flags, "--background", "#ffffff", side=64)
    assert linear() == pytest.approx(light + rest, abs=1e-5)


def test_the_bytes_depend_on_neither_the_threads_nor_the_window():
    shoot(spark(), *CLEAR, *BOTH, "--samples", "1", "--threads", "1", side=520)
    whole, png = linear(), Path("out.png").read_bytes()
    shoot(spark(), *CLEAR, *BOTH, "--samples", "1", "--threads", "5", side=520)
    assert (linear() == whole).all()
    assert Path("out.png").read_bytes() == png
    shoot(spark(), *CLEAR, *BOTH, "--samples", "1", "--window", "201,223,131,99", side=520)
    assert linear() == pytest.approx(whole[223:322, 201:332], abs=1e-3)
