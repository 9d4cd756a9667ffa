"""Files that have a base, --edit, and named cameras. Each is compared with another way to say the same."""

from pathlib import Path

import pytest

from tests.command.running import refusal, render

BALLS = """format = 1
light = [{ name = "key", position = [1, 2, 2], intensity = 9 }, { name = "fill", position = [-2, 0, 2] }]
materials.red.base = [0.8, 0.1, 0.1]
object = [{ name = "ball", shape = "sphere", material = "red" }]
"""


def film_of(text, *flags, name="shot.toml"):
    Path(name).write_text(text)
    return render(*flags, model=name).film


@pytest.mark.parametrize(
    ("base", "tables", "sets"),
    [
        ("scene.glb", "[[object]]\nrotate = [0, 40, 0]", "object.0.rotate=0,40,0"),
        ("scene.glb", "[[light]]\nposition = [0, 3, 1]", "light.0.position=0,3,1"),
        ("scene.glb", "[sky]\ncolor = 0.5\n[outline]\nthickness = 40", "sky.color=0.5 outline.thickness=40"),
        ("emerald", "[[object]]\nrotate = [20, 0, 0]", "object.0.rotate=20,0,0"),
        ("balls.toml", "[materials.red]\nroughness = 0.1", "materials.red.roughness=0.1"),
        ("balls.toml", "[[light]]\nposition = [0, -2, 2]", "light.2.position=0,-2,2"),
    ],
)
def test_tables_over_a_base_act_as_set_does(base, tables, sets):
    Path("balls.toml").write_text(BALLS)
    flags = [word for each in sets.split() for word in ("--set", each)]
    assert (
        film_of(f'format = 1\nbase = "{base}"\n{tables}') == render(*flags, model=base).film != render(model=base).film
    )


def test_paths_over_a_base_start_from_their_own_file():
    Path("shots").mkdir()
    Path("shots/more.glb").write_bytes(Path("scene.glb").read_bytes())
    text = 'format = 1\nbase = "../scene.glb"\n[[object]]\n[[object]]\nmesh = "more.glb"\nat = [0.5, 0, 0]'
    flags = ["--set", "object.0={}", "--set", 'object.1={mesh = "scene.glb", at = [0.5, 0, 0]}']
    assert film_of(text, name="shots/a.toml") == render(*flags).film


def test_an_edit_is_as_if_the_file_said_so():
    Path("more.toml").write_text("light = [{ position = [0, -2, 2] }]")
    text = f'include = "more.toml"\n{BALLS}'
    edits = ["--edit", "light.0=", "--edit", "light.fill.intensity=5", "--edit", "materials.unused={}"]
    edited = text.replace('{ name = "key", position = [1, 2, 2], intensity = 9 }, ', "").replace(
        "2] }", "2], intensity = 5 }"
    )
    assert film_of(text, *edits) == film_of(edited) != film_of(text)
    assert render("--edit", "object.0.rotate=0,40,0").film == render("--set", "object.0.rotate=0,40,0").film


def test_a_key_is_removed_by_an_empty_value():
    assert film_of(BALLS, "--set", "object.ball.material=") == film_of(BALLS.replace(', material = "red"', ""))
    assert "--set light.0.colour=: there is no colour to remove" in refusal(
        "render", "shot.toml", "--set", "light.0.colour="
    )


def test_any_opened_file_may_have_set():
    assert film_of(BALLS + 'set = ["light.0.intensity=2"]') == film_of(BALLS, "--set", "light.0.intensity=2")
    Path("outer.toml").write_text('format = 1\nobject = [{ prefab = "shot.toml" }]')
    film_of(BALLS + 'set = ["light.0.intensity=2"]')
    assert "only the file that is opened may have a set" in refusal("render", "outer.toml")


def test_a_named_camera_replaces_the_view():
    text = 'format = 1\nbase = "scene.glb"\nrender.fov = 9\ncameras."close up" = { look_from = [1, 2, 3] }\n'
    assert film_of(text, "--camera", "close up") == render("--look-from", "1,2,3").film
    assert film_of(text + 'render.camera = "close up"') == render("--look-from", "1,2,3", "--fov", "9").film
    assert film_of(text) == render("--fov", "9").film
    Path("shot.toml").write_text(text.replace("look_from", "look_form"))
    assert 'line 4, column 24: unknown key "look_form"' in refusal("render", "shot.toml")
