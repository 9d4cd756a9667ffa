"""Sprite sheets and linear images as content, and the sides and the cutoff of text."""

from pathlib import Path

import numpy as np
import pytest

from tests.command.running import QUICK, refusal, render
from tools.scenes.images import png_bytes

CARD = """format = 1
sky = {kind = "uniform", color = 0}
camera = {projection = "orthographic", height = 1, at = [0, 0, 2]}
materials.black = {base = 0, specular = 0}
object = [{name = "card", shape = "plane", size = 1, rotate = [90, 0, 0], material = "black", content = "c"}]
"""
FRAMES = np.array([[[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 1, 0], [0, 1, 1], [1, 0, 1]]], float)


def shown(scene, *flags):
    Path("scene.toml").write_text(scene)
    rendered = render("--size", "24x24", "--quality", "reference", *flags, model="scene.toml")
    assert rendered.stats["warnings"] == []
    return rendered.pixels


def screen(keys):
    return f'{CARD}content.c = {{image = "a.png", blend = "emit", {keys}}}\n'


@pytest.mark.parametrize(
    ("keys", "time", "frame"),
    [
        ("frame = 4", None, 4),
        ("frame = 2, size = 1, rotate = [-90, 0, 0], scale = 0.99, crop = [0, 0, 1, 1]", None, 2),
        ("fps = 10", 0.7, 1),
        ("fps = 2, frame = 2, frame_count = 3", 2.2, 3),
        ("fps = 1, frame = 3", 5, 5),
    ],
)
def test_a_frame_of_a_sheet_fills_the_surface_without_its_neighbours(keys, time, frame):
    Path("a.png").write_bytes(png_bytes(FRAMES.repeat(2, 0).repeat(2, 1)))
    pixels = shown(screen(f"sheet = [3, 2], {keys}"), *(["--time", str(time)] if time else []))
    assert np.allclose(pixels, FRAMES.reshape(6, 3)[frame], atol=1e-3)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("sheet = [3, 2], frame = 6", "there is no frame 6: a sheet of 3x2 has frames 0 to 5"),
        ("sheet = [3, 2], frame = 4, fps = 1, frame_count = 4", "there is no frame 7"),
        ("sheet = [2, 2]", "3x2 pixels does not divide into 2 columns and 2 rows"),
    ],
)
def test_frames_that_the_sheet_lacks_are_refused(keys, message):
    Path("a.png").write_bytes(png_bytes(FRAMES))
    Path("scene.toml").write_text(screen(keys))
    said = refusal("render", "scene.toml", *QUICK, "-o", "out.png")
    assert "scene.toml: line 6" in said
    assert message in said


def test_linear_content_is_not_decoded():
    Path("a.png").write_bytes(png_bytes(np.array([[[3, 128, 250]]]) / 255))
    assert np.allclose(shown(screen("srgb = false")), np.array([3, 128, 250]) / 255, rtol=0.02)
    assert np.allclose(shown(screen("srgb = true"))[..., 1], 0.2159, atol=1e-3)


BLOCK = 'text = "\\u2588", font = "DejaVu Sans", size = 0.5'
BARE_CARD = CARD.replace(', content = "c"', "").replace("color = 0", "color = 1").replace("size = 1", "size = 0.8")
WHITE_SKY = BARE_CARD.split("materials")[0]


@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.parametrize("face", ["both", "front", "back"])
def test_text_shows_on_its_face(face, turn):
    is_seen = face == "both" or (face == "front") == (turn == 0)
    sign = shown(WHITE_SKY + f'text.t = {{{BLOCK}, color = [1, 0, 0], face = "{face}", rotate = [0, {turn}, 0]}}')
    assert np.allclose(sign[12, 12], [1, 0, 0] if is_seen else 1, atol=1e-3)
    card = BARE_CARD.replace("[90, 0, 0]", f"[{90 + turn}, 0, 0]")
    keys = f'on = "card", kind = "emission", rotate = [-90, 0, 0], face = "{face}"'
    assert np.allclose(shown(card + f"text.t = {{{BLOCK}, {keys}}}")[12, 12], is_seen, atol=1e-3)


@pytest.mark.parametrize(("cutoff", "colour"), [(0.5, [0.6, 0, 0]), (0.7, [1, 1, 1])])
def test_text_is_cut_at_its_alpha_cutoff(cutoff, colour):
    text = f"text.t = {{{BLOCK}, color = [1, 0, 0, 0.6], alpha_cutoff = {cutoff}"
    for scene in (WHITE_SKY + text + "}", BARE_CARD + text + ', on = "card", kind = "emission", rotate = [-90, 0, 0]}'):
        pixels = shown(scene)
        assert np.allclose(pixels[12, 12], colour, atol=1e-3)
        assert np.allclose(pixels[12, 1], 1, atol=1e-3)
