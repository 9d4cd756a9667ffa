"""--aov, on a ball over a floor that ends at z = 1.5."""

from pathlib import Path

import numpy as np
import pytest

from tests.command.finished import BALL, FROM_ABOVE, FROM_MIDDLE, PIXEL_X, PIXEL_Z, SIDE, linear, read_png, shoot, srgb
from tests.command.running import ENDLESS, refusal, render, rutile
from tests.command.test_parts import write_obj

NAMES = ["albedo", "normal", "depth", "distance", "id", "samples", "shadow"]
SCENE = f"""{FROM_ABOVE}sky.color = 1
materials.ball = {{base = [0.2, 0.4, 0.6], specular = 0}}
materials.floor = {{base = 0.5, specular = 0}}
{BALL}[[object]]
name = "floor"
shape = "plane"
size = [40, 40]
at = [0, -1, -18.5]
material = "floor"
"""
ON_BALL, ON_SKY = FROM_MIDDLE < 1, PIXEL_Z > 1.5
ON_FLOOR = ~ON_BALL & ~ON_SKY
HEIGHT = np.sqrt(np.maximum(1 - FROM_MIDDLE**2, 0))


def shoot_aovs(*flags, endings=("pfm",)):
    aovs = [f"--aov={name}={name}.{ending}" for name in NAMES for ending in endings]
    return shoot(SCENE, "--samples", "8", *aovs, *flags)


def test_each_holds_its_values_and_none_changes_the_film():
    assert shoot(SCENE, "--samples", "8")["film_hash"] == shoot_aovs()["film_hash"]
    depth = np.dstack([ON_BALL * (5 - HEIGHT) + ON_FLOOR * 6] * 3)
    assert linear("depth") == pytest.approx(depth, abs=1e-4)
    assert linear("distance") == pytest.approx(depth, abs=1e-4)
    assert (linear("id") == (ON_BALL + 2 * ON_FLOOR)[..., None]).all()
    assert (linear("samples") == 8).all()
    assert abs(linear("albedo")[FROM_MIDDLE < 0.8] - (0.2, 0.4, 0.6)).max() < 0.001
    assert abs(linear("albedo")[:6] - 0.5).max() < 0.001


def test_a_png_holds_them_in_proportion():
    shoot_aovs("--exposure", "3", "--view", "agx", "--background", "#ff0000", endings=("pfm", "png"))
    for name in NAMES:
        values = linear(name)
        expected = {"albedo": srgb(abs(values)), "normal": 0.5 + 0.5 * values}.get(name, values / (values.max() or 1))
        assert read_png(f"{name}.png") / 65535 == pytest.approx(expected, abs=1 / 65535), name


def test_the_probe_is_in_perspective_and_has_no_lens_blur():
    shoot_aovs("--set", "camera={at = [0, 5, 0], look_at = [0, 0, 0], fov = 90, aperture = 1, focus = 1}")
    assert linear("depth")[:8] == pytest.approx(np.full((8, 32, 3), 6), abs=1e-4)
    assert linear("distance")[:8, :, 0] == pytest.approx(np.hypot(6, 3 * FROM_MIDDLE[:8]), abs=1e-4)


def test_all_around_the_depth_is_the_distance():
    shoot_aovs("--set", 'camera={projection = "equirect", at = [0, 0, 0], look_at = [0, 0, -1]}')
    for name in ("depth", "distance"):
        assert linear(name) == pytest.approx(np.ones((32, 32, 3)), abs=1e-4)
    assert (linear("normal")[0, :, 1] < -0.99).all()


def test_the_probe_leaves_out_a_catcher():
    shoot_aovs("--set", "materials.floor.catcher=true")
    for name in ("depth", "distance", "id"):
        assert (linear(name).any(2) == ON_BALL).all(), name
    assert not linear("normal")[FROM_MIDDLE > 1.2].any()


def mean_normals():
    """Over each pixel, from a fine grid."""
    fine = 32
    z, x = (np.indices((SIDE * fine,) * 2) + 0.5) * 4 / (SIDE * fine) - 2
    on_ball = np.hypot(x, z) < 1
    normal = np.dstack([on_ball * x, np.sqrt(np.maximum(1 - x**2 - z**2, 0)) + (~on_ball & (z < 1.5)), on_ball * z])
    return normal.reshape(SIDE, fine, SIDE, fine, 3).mean((1, 3))


@pytest.mark.parametrize(
    "ball", ["{base = 0.5}", '{metal = "silver", roughness = 0}', "{transmission = 1, roughness = 0}"]
)
def test_a_normal_is_the_mean_over_its_pixel_of_the_first_surface(ball):
    flags = ["--quality", "reference", "--samples", "256", "--bounces", "1", "--set", f"materials.ball={ball}"]
    shoot(SCENE, *flags, "--aov", "normal=normal.pfm")
    assert linear("normal") == pytest.approx(mean_normals(), abs=0.025)


def test_outlines_do_not_depend_on_the_normal_aov():
    flags = ["--samples", "8", "--outline", "on", "--set", "outline={thickness = 40, crease_angle = 165}"]
    shoot(SCENE, *flags)
    plain = read_png("out.png")
    shoot(SCENE, *flags, "--aov", "normal=normal.pfm")
    assert (read_png("out.png") == plain).all()


def test_films_and_shards_keep_the_averaged_normals():
    shoot_aovs("-o", "whole.film")
    for shard in range(3):
        flags = ["--size", "32x32", "--samples", "8", "--denoise", "off", "--device", "cpu", "--shard", f"{shard}/3"]
        rutile("render", "shot.toml", *flags, "--aov", "normal=band.pfm", "-o", f"{shard}.film")
    for films in (["whole.film"], ["2.film", "0.film", "1.film"]):
        rutile("merge", *films, "-o", "merged.png", "--aov", "normal=merged.pfm")
        assert (linear("merged") == linear("normal")).all()


def test_a_film_without_them_has_the_normals_of_the_pixels_centres():
    shoot(SCENE, "--samples", "8", "--aov", "id=id.pfm", "-o", "a.film")
    rutile("merge", "a.film", "-o", "merged.png", "--aov", "normal=normal.pfm")
    normal = np.dstack([ON_BALL * PIXEL_X, HEIGHT + ON_FLOOR, ON_BALL * PIXEL_Z])
    assert linear("normal") == pytest.approx(normal, abs=1e-4)


CATCHING = ["--set", "materials.floor.catcher=true", "--aov", "shadow=shadow.pfm"]


def test_the_shadow_is_the_share_of_the_sky_that_the_ball_hides_from_the_floor():
    shoot(SCENE, *CATCHING, "--quality", "reference", "--samples", "512")
    on_floor = (FROM_MIDDLE > 1.1) & (PIXEL_Z < 1.4)
    form_factor = (1 + FROM_MIDDLE**2) ** -1.5
    assert linear("shadow")[on_floor] == pytest.approx(np.dstack([form_factor] * 3)[on_floor], abs=0.04)
    assert not linear("shadow")[(FROM_MIDDLE < 0.9) | ON_SKY].any()


@pytest.mark.parametrize("denoise", ["off", "on"])
def test_the_shadow_and_the_objects_add_up_to_the_alpha(denoise):
    flags = [*CATCHING, "--samples", "8", "--background", "transparent", "--denoise", denoise]
    shoot(SCENE, *flags, "--aov", "mask:*=objects.pfm", "--aov", "shadow=shadow.png", "-o", "a.film")
    assert linear("shadow").max() > 0.2
    assert linear("shadow") + linear("objects") == pytest.approx(linear("alpha"), abs=1e-6)
    assert read_png("shadow.png") / 65535 == pytest.approx(linear("shadow"), abs=1 / 65535)
    rutile("merge", "a.film", "-o", "merged.png", "--aov", "shadow=merged.pfm")
    assert linear("merged") == pytest.approx(linear("shadow"), abs=1e-6)


def test_the_shadow_is_the_same_in_front_of_the_sky_and_changes_no_film():
    plain = shoot(SCENE, *CATCHING[:2], "--samples", "8", "--background", "transparent", "-o", "plain.film")
    assert (
        shoot(SCENE, *CATCHING, "--samples", "8", "--background", "transparent", "-o", "a.film")["film_hash"]
        == plain["film_hash"]
    )
    assert Path("a.film").read_bytes() == Path("plain.film").read_bytes()
    transparent = linear("shadow")
    shoot(SCENE, *CATCHING, "--samples", "8", "--background", "env")
    assert linear("shadow") == pytest.approx(transparent, abs=1e-6)


@pytest.mark.parametrize("value", ["depth", "depth=", "=a.pfm", "dept=a.pfm", "depths=a.pfm", "depth|distance=a.pfm"])
def test_a_bad_one_is_refused_with_the_names(value):
    assert "albedo|normal" in refusal("render", "scene.glb", *ENDLESS, "--aov", value)


def test_its_file_is_checked_first():
    assert "would overwrite" in refusal("render", "scene.glb", *ENDLESS, "--aov", "id=scene.png")
    assert "must end in" in refusal("render", "scene.glb", *ENDLESS, "--aov", "id=id.txt")
    assert "cannot be written" in refusal("render", "scene.glb", *ENDLESS, "--aov", "id=scene.glb/id.png", status=3)


def test_a_shadow_without_a_catcher_is_black_and_says_so():
    assert shoot(SCENE, *CATCHING, "--samples", "2")["warnings"] == []
    assert shoot(SCENE, "--aov", "all=all.exr", "--samples", "2")["warnings"] == []
    (warning,) = shoot(SCENE, *CATCHING[2:], "--samples", "2")["warnings"]
    assert "no catcher" in warning
    assert not linear("shadow").any()


def test_the_shadow_has_its_strength_and_lies_under_a_reflection():
    flags = ["--samples", "8", "--size", "48x48", "--reflection", "0.8", "--caustics", "off", "--glass-alpha", "off"]
    flags += ["--transmissive-shadows", "off", "--aov", "alpha=alpha.pfm", "--aov", "shadow=shadow.pfm"]
    render(*flags, "--shadow", "0", model=write_obj())
    unshadowed = linear("alpha")
    render(*flags, "--shadow", "2", model="ring.obj")
    assert linear("shadow").max() > 0.1
    assert unshadowed + linear("shadow") == pytest.approx(linear("alpha"), abs=1e-6)
