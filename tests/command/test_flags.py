"""What each flag does to the picture, against answers that are known."""

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import QUICK, refusal, render, rutile

ONE_PIXEL = ["--size", "1x1", "--device", "cpu"]


def test_size():
    assert render("--size", "33x7").pixels.shape == (7, 33, 3)


@pytest.mark.parametrize(("aspect", "shape"), [(4, (256, 1024, 3)), (0.25, (1024, 256, 3))])
def test_the_default_size_is_the_camera_s_shape(aspect, shape):
    inputs.save(inputs.glowing_card(aspect))
    assert render(base=["--samples", "1"]).pixels.shape == shape


def test_samples():
    stats = render("--samples", "5").stats
    assert (stats["samples"], stats["mean_samples"], stats["paths"]) == (5, 5, 24 * 16 * 5)


def test_quality_sets_the_samples_and_defaults_to_final():
    draft, final = (render("--quality", quality, base=ONE_PIXEL) for quality in ("draft", "final"))
    assert draft.stats["samples"] < final.stats["samples"] == render(base=ONE_PIXEL).stats["samples"]


def test_seed():
    assert render().film == render("--seed", "0").film != render("--seed", "4294967295").film


@pytest.mark.parametrize(("bounces", "radiance"), [("0", 1.5), ("2", 1.875), ("1,9,9,9", 1.75), ("9,1,0,0", 1.75)])
def test_bounces(bounces, radiance):
    inputs.save(inputs.glowing_room())
    pixels = render("--bounces", bounces, "--samples", "256", "--quality", "reference").pixels
    assert pixels.mean() == pytest.approx(radiance, rel=0.01)


def test_each_kind_of_bounce_has_its_own_limit():
    limits = ["16,4,8,12", "16,0,8,12", "16,4,0,12", "16,4,8,0", "0,4,8,12"]
    films = [render("--bounces", limit, "--samples", "16").film for limit in limits]
    assert len(set(films)) == len(limits)
    assert films[0] == render("--samples", "16").film


def test_env_and_its_strength():
    inputs.save(inputs.view_of_the_sky())
    inputs.save_sky(inputs.GLOW)
    assert render("--env", "sky.hdr").centre == pytest.approx(inputs.GLOW, rel=1e-4)
    assert render("--env", "sky.hdr", "--env-strength", "2.5").centre == pytest.approx((0.625, 1.25, 0.3125), rel=1e-4)
    assert not render("--env", "none").pixels.any()


@pytest.mark.parametrize(("degrees", "ahead"), [("0", (0, 1, 1)), ("90", (1, 0, 1)), ("-90", (0, 0, 1))])
def test_env_rotate_is_right_handed(degrees, ahead):
    inputs.save(inputs.view_of_the_sky())
    inputs.save_compass_sky()
    assert render("--env", "sky.hdr", "--env-rotate", degrees).centre == pytest.approx(ahead, abs=1e-4)


def test_a_model_gets_the_studio_unless_it_has_a_camera_and_a_light():
    assert render().film == render("--env", "none").film != render("--env", "studio").film
    inputs.save(inputs.view_of_the_sky())
    assert render().film == render("--env", "studio").film
    assert min(render("--background", "env").centre) > 0


def test_strength_applies_to_the_default_studio():
    inputs.save(inputs.view_of_the_sky())
    plain, doubled = (render("--background", "env", "--env-strength", strength).pixels for strength in "12")
    assert plain.all()
    assert doubled == pytest.approx(2 * plain, rel=1e-4)


def test_reference_quality_adds_no_light():
    inputs.save(inputs.view_of_the_sky())
    assert not render("--quality", "reference", "--background", "env").pixels.any()


def test_camera_by_name_and_by_index():
    scene = inputs.coloured_cube()
    scene.camera((0, 0, 3), (0, 0, 0), 10)
    scene.camera((3, 0, 0), (0, 0, 0), 10)
    inputs.name_cameras(scene, "front", "côté droit")
    inputs.save(scene)
    blue, red = pytest.approx((0, 0, 1), abs=1e-4), pytest.approx((1, 0, 0), abs=1e-4)
    assert render().centre == blue
    assert render("--camera", "1").centre == red
    assert render("--camera", "côté droit").centre == red
    assert render("--orbit", "90,0").centre == red
    assert "camera" in refusal("render", "scene.glb", "--camera", "2")


@pytest.mark.parametrize(
    ("angles", "colour"), [("0,0", (0, 0, 1)), ("90,0", (1, 0, 0)), ("0,90", (0, 1, 0)), ("-90,0", (0, 0, 0))]
)
def test_orbit(angles, colour):
    inputs.save(inputs.coloured_cube())
    assert render("--orbit", angles, "--env", "none").centre == pytest.approx(colour, abs=1e-4)


@pytest.mark.parametrize("size", ["64x32", "32x64"])
def test_a_model_without_a_camera_is_framed_whole(size):
    inputs.save(inputs.coloured_cube())
    lit = render("--size", size, "--env", "none").pixels.any(axis=2)
    assert not np.concatenate([lit[0], lit[-1], lit[:, 0], lit[:, -1]]).any()
    assert lit.sum() > 32 * 32 / 8


def test_exposure_changes_the_picture_and_not_the_film():
    plain, darker = render(), render("--exposure", "-2")
    assert np.array_equal(darker.pixels, plain.pixels / 4)
    assert darker.film == plain.film


@pytest.mark.parametrize(
    ("flags", "key"),
    [
        (["--orbit", "10,10"], "camera.fov=10"),
        (["--turntable", "1"], "camera.projection=orthographic"),
        (["--projection", "equirect"], "camera.fov=10"),
        (["--outline", "off"], "outline.thickness=3"),
    ],
)
def test_a_key_that_a_flag_overrules_gets_a_warning(flags, key):
    warning = f"--set {key.split('=')[0]} has no effect"
    assert warning in rutile("render", "scene.glb", *QUICK, *flags, "--set", key).stderr
    assert warning not in rutile("render", "scene.glb", *QUICK, "--set", key).stderr
