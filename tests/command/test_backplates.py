"""The strength of the shadow, and a photograph as the background."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.finished import BALL, FROM_ABOVE, FROM_MIDDLE, GLOWING_BALL, alpha, linear, read_png, shoot, srgb
from tests.command.running import ENDLESS, QUICK, refusal, rutile
from tools.scenes.images import png_bytes

FLOOR = '[[object]]\nshape = "plane"\nsize = [99, 99]\nat = [0, -1, 0]\nmaterial = "floor"\n'
SET = f"{FROM_ABOVE}sky.color = 0.5\nmaterials.floor.catcher = true\n"
BLACK_BALL = f"{SET}materials.ball = {{base = 0, specular = 0}}\n{BALL}{FLOOR}"
RED_GLASS = f"""{SET}materials.ball = {{base = [1, 0.3, 0.2], transmission = 1, roughness = 0}}
sun = {{toward = [1, 1, 0], irradiance = 2}}\n{BALL}{FLOOR}"""
OUTSIDE = FROM_MIDDLE > 1.25
CLEAR = ["--samples", "8", "--background", "transparent"]
WITHOUT_SIZE = ["--samples", "1", "--device", "cpu", "--denoise", "off", "--window", "0,0,2,2"]


def save_photograph(codes, name="photo.png", chunk=b""):
    png = png_bytes(np.asarray(codes) / 255)
    extra = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) if chunk else b""
    Path(name).write_bytes(png[:33] + extra + png[33:])
    return codes


def noise(height=32, width=32):
    return np.random.default_rng(1).integers(0, 256, (height, width, 3))


def decoded(codes):
    value = np.asarray(codes) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def page_only(*flags):
    """The codes of a picture of nothing over photo.png."""
    shoot(f"{FROM_ABOVE}sky.color = 1", "--samples", "1", "--background", "photo.png", *flags)
    return read_png("out.png")[..., :3]


# ---- The shadow ----


@pytest.mark.parametrize("denoise", ["off", "on"])
def test_the_shadow_fades_or_multiplies_and_the_film_stays(denoise):
    flags = [*CLEAR, "--denoise", denoise]
    film = shoot(BLACK_BALL, *flags)["film_hash"]
    full = alpha()
    assert full[OUTSIDE].mean() > 0.05
    for strength, expected in [("0", 0 * full), ("0.25", full / 4), ("2", 1 - (1 - full) ** 2)]:
        assert shoot(BLACK_BALL, *flags, "--shadow", strength)["film_hash"] == film
        assert alpha()[OUTSIDE] == pytest.approx(expected[OUTSIDE], abs=1e-5)
        assert abs(read_png("out.png")[..., 3] - 255 * alpha()).max() <= 0.51
        assert (alpha()[FROM_MIDDLE < 0.8] == 1).all()


def test_without_a_shadow_there_is_no_caustic_and_glass_shows_a_clean_page():
    grey = ["--samples", "16", "--background", "#808080"]
    shoot(RED_GLASS, *grey)
    assert linear()[OUTSIDE].max() > 1.1 * decoded(128)
    shadowed = linear()[FROM_MIDDLE < 0.7]
    shoot(RED_GLASS, *grey, "--shadow", "0")
    assert (read_png("out.png")[OUTSIDE][:, :3] == 128).all()
    assert abs(linear()[FROM_MIDDLE < 0.7] - shadowed).mean() > 0.005


@pytest.mark.parametrize("strength", ["0.5", "3"])
def test_a_transparent_picture_has_the_shadow_of_one_on_white(strength):
    flags = [*CLEAR, "--shadow", strength, "--dither", "off"]
    shoot(RED_GLASS, *flags)
    codes, light = read_png("out.png"), linear() + 1 - alpha()[..., None]
    shoot(RED_GLASS, *flags, "--background", "#ffffff")
    assert linear() == pytest.approx(light, abs=1e-5)
    in_a_browser = 255 + (codes[..., :3] - 255) * codes[..., 3:] / 255
    assert abs(in_a_browser - read_png("out.png")[..., :3]).max() <= 1.5


def test_the_shadow_on_a_sky():
    shoot(BLACK_BALL, "--samples", "8", "--background", "env", "--shadow", "0")
    assert linear()[OUTSIDE] == pytest.approx(0.5, abs=1e-3)


# ---- Backplates ----


@pytest.mark.parametrize("bits", [8, 16])
def test_a_photograph_of_the_frames_size_comes_out_exactly(bits):
    photo = save_photograph(noise())
    finishing = ["--exposure", "2", "--view", "agx", "--white-balance", "A", "--contrast", "0.5", "--saturation", "0"]
    film = shoot(GLOWING_BALL, "--samples", "4", "--background", "photo.png", "--bits", str(bits), *finishing)
    assert (read_png("out.png")[OUTSIDE][:, :3] == photo[OUTSIDE] * (2**bits - 1) // 255).all()
    assert linear()[OUTSIDE] == pytest.approx(decoded(photo)[OUTSIDE], abs=1e-5)
    assert shoot(GLOWING_BALL, "--samples", "4", "--background", "transparent")["film_hash"] == film["film_hash"]


@pytest.mark.parametrize("scene", [BLACK_BALL, RED_GLASS], ids=["shadow", "glass"])
def test_each_pixel_of_a_photograph_acts_as_a_page_of_its_colour(scene):
    is_left = np.indices((32, 32))[1] < 13
    save_photograph(np.where(is_left[..., None], (0x20, 0x80, 0xC0), (0xF0, 0xE0, 0x30)))
    shoot(scene, "--samples", "4", "--background", "photo.png")
    light, codes = linear(), read_png("out.png")
    for where, colour in [(is_left, "#2080c0"), (~is_left, "#f0e030")]:
        shoot(scene, "--samples", "4", "--background", colour)
        assert light[where] == pytest.approx(linear()[where], abs=1e-5)
        assert abs(codes - read_png("out.png"))[where].max() <= 1


def test_a_photograph_covers_the_frame_and_is_centred():
    wide = save_photograph(noise(32, 47))
    assert (page_only() == wide[:, 7:39]).all()
    tall = save_photograph(noise(64, 32))
    assert (page_only() == tall[16:48]).all()
    save_photograph([[[9, 99, 199]]])
    assert (page_only() == (9, 99, 199)).all()


def test_a_photograph_is_reduced_in_linear_light_without_aliasing():
    save_photograph(np.repeat(255 * (np.indices((300, 300)).sum(0) % 2)[..., None], 3, 2))
    assert abs(page_only() - 255 * srgb(0.5)).max() <= 1


def test_a_photograph_is_enlarged_smoothly():
    save_photograph(np.tile(np.round(255 * srgb((np.arange(8) + 0.5) / 8))[None, :, None], (8, 1, 3)))
    assert abs(page_only()[9, 6:26, 0] - 255 * srgb((np.arange(6, 26) + 0.5) / 32)).max() <= 1.5


def test_a_window_shows_its_part_of_the_photograph():
    save_photograph(noise(75, 111))
    assert (page_only("--threads", "1")[5:27, 3:28] == page_only("--window", "3,5,25,22", "--threads", "3")).all()


def test_orientation_colour_tags_and_alpha_count():
    sideways = b"eXIfII*\0" + struct.pack("<IHHHIII", 8, 1, 274, 3, 1, 6, 0)
    photo = save_photograph(noise(), chunk=sideways)
    assert (page_only() == np.rot90(photo, -1)).all()
    save_photograph(photo, chunk=b"gAMA" + struct.pack(">I", 100000))
    assert abs(page_only() - 255 * srgb(photo / 255)).max() <= 1
    save_photograph([[[0, 255, 55, 51]]])
    assert (page_only() == (204, 255, 215)).all()


def test_without_a_size_the_frame_has_the_photographs_shape():
    inputs.save(inputs.coloured_cube(), "cube.glb")
    save_photograph(noise(40, 20))
    for model in ("cube.glb", "scene.glb"):
        words = ["render", model, "--background", "photo.png", *WITHOUT_SIZE]
        assert "outside the 512x1024 frame" in refusal(*words, "--window", "511,0,2,2")


def test_a_scene_file_names_a_photograph_beside_itself():
    Path("set").mkdir()
    photo = save_photograph(noise(16, 24), "set/photo.png")
    Path("set/shot.toml").write_text('format = 1\nsky.color = 1\nrender.background = "photo.png"')
    rutile("render", "set/shot.toml", *QUICK, "-o", "out.png")
    assert (read_png("out.png")[..., :3] == photo).all()
    assert "would overwrite the input" in refusal("render", "set/shot.toml", *ENDLESS, "-o", "set/photo.png")


def test_a_bad_photograph_is_refused_before_tracing_and_none_is_replaced():
    save_photograph(noise())
    Path("cut.png").write_bytes(Path("photo.png").read_bytes()[:500])
    Path("text.jpg").write_text("no picture")
    rutile("render", "scene.glb", *QUICK, "--background", "transparent", "-o", "a.film")
    for command in (["render", "scene.glb", *ENDLESS], ["merge", "a.film"]):
        for name, cause in [("lost.jpg", "No such file"), ("text.jpg", "not a PNG"), ("cut.png", "")]:
            assert f"{name}: {cause}" in refusal(*command, "--background", name, "-o", "out.png")
        assert "would overwrite the input" in refusal(*command, "--background", "photo.png", "-o", "./photo.png")
