"""Scene files and --set, through the command."""

from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, QUICK, refusal, render, rutile, rutile_json
from tools.scenes.images import png_bytes

BALL = '[[object]]\nname = "ball"\nshape = "sphere"\n'


def save(text, name="shot.toml"):
    Path(name).write_text(f"format = 1\n{text}")
    return name


def test_a_placed_model_gives_the_film_of_the_model():
    inputs.save(inputs.coloured_cube())
    placed = save('[[object]]\nmesh = "scene.glb"')
    assert render("--env", "studio", "--catcher", "on", model=placed).film == render().film


def test_the_command_line_wins_over_render():
    save(f"[render]\nsize = [12, 8]\nsamples = 3\nexposure = 1\n[sky]\ncolor = 0.25\n{BALL}")
    own = render(model="shot.toml", base=[])
    assert (own.pixels.shape, own.stats["samples"], own.pixels[0, 0, 0]) == ((8, 12, 3), 3, 0.5)
    told = render("--samples", "5", "--exposure", "0", "--env-strength", "3", model="shot.toml", base=[])
    assert (told.pixels.shape, told.stats["samples"], told.pixels[0, 0, 0]) == ((8, 12, 3), 5, 0.75)


def test_set_gives_the_film_of_the_edited_file():
    changed = render("--set", "object.ball.radius=2", "--set", "camera.fov=70", model=save(f"[camera]\n{BALL}"))
    assert changed.film == render(model=save(f"[camera]\nfov = 70\n{BALL}radius = 2")).film
    assert changed.film != render(model=save(f"[camera]\n{BALL}")).film


def test_set_works_on_a_model():
    inputs.save(inputs.view_of_the_sky())
    assert render("--set", "sky.color=0.5,1,2").centre == pytest.approx((0.5, 1, 2))
    assert "--set 'fov': expected KEY=VALUE" in refusal("render", "scene.glb", *ENDLESS, "--set", "fov")
    assert "--set camera.fvo=1: unknown key" in refusal("render", "scene.glb", *ENDLESS, "--set", "camera.fvo=1")


def test_info_counts_shapes_and_follows_movers():
    save(f'{BALL}[[light]]\n[[mover]]\nobjects = ["ball"]\nkind = "slide"\ntravel = [0, 4]')
    info = rutile_json("info", "shot.toml", "--time", "2")
    assert (info["instances"], info["lights"], info["bounds"]) == (1, 1, [[-0.5, 3.5, -0.5], [0.5, 4.5, 0.5]])
    assert "no animation" not in rutile("info", "shot.toml", "--time", "2").stderr


def test_an_error_has_its_place():
    message = refusal("render", save(f"{BALL}radus = 1"), *ENDLESS)
    assert 'shot.toml: line 5, column 1: unknown key "radus" in [[object]]; the nearest is radius' in message


def test_a_picture_does_not_replace_an_image_of_its_scene():
    Path("label.png").write_bytes(png_bytes(np.ones((2, 2, 3))))
    save(f'{BALL}content.image = "label.png"', "label.toml")
    assert "label.png: would overwrite the input" in refusal("render", "label.toml", *ENDLESS, status=3)


def test_paths_start_from_the_file_but_those_of_flags_from_here():
    Path("shots").mkdir()
    inputs.save_sky((1, 1, 1), "shots/sky.hdr")
    inputs.save_sky((4, 4, 4), "sky.hdr")
    shot = save('[sky]\npath = "sky.hdr"', "shots/shot.toml")
    assert render(model=shot).centre == pytest.approx((1, 1, 1), rel=0.01)
    assert render("--set", "sky.path=sky.hdr", model=shot).centre == pytest.approx((4, 4, 4), rel=0.01)


@pytest.mark.parametrize(
    "flag",
    [
        "--sampler=pcg",
        "--projection=orthographic",
        "--projection=equirect",
        "--clamp-indirect=0.01",
        "--filter-glossy=0.9",
        "--transmissive-shadows=on",
        "--env=daylight",
    ],
)
def test_a_flag_changes_the_film_as_its_key_does(flag):
    base = [*QUICK, "--quality", "reference"]
    key = flag.removeprefix("--").replace("-", "_")
    assert render(flag, base=base).film == render("--set", f"render.{key}", base=base).film != render(base=base).film
