"""The server's side of the viewer's Stone tab."""

import tomllib
from pathlib import Path

import pytest

from tests.command.running import read_json, rutile, rutile_json
from tests.command.test_tiers import DESIGN
from tests.command.test_view import SMALL

# The tiers of DESIGN.
BREAKS, MAINS, CROWN = 1, 2, 3


@pytest.fixture(autouse=True)
def design(folder):
    Path("steps.asc").write_text(DESIGN)


def ask(viewer, route, **fields):
    while (reply := viewer.post(f"stone/{route}", **fields)).get("is_pending"):
        viewer.until(lambda state: True)
    return reply


def angles(viewer, **fields):
    return [abs(tier["angle"]) for tier in ask(viewer, "describe", **fields)["now"]["tiers"]]


def saved(viewer):
    Path("saved.toml").write_bytes(viewer.get("scene.toml"))
    return tomllib.loads(Path("saved.toml").read_text())


def optimise(viewer, **keep):
    """By the goal that needs no tracing."""
    ask(viewer, "optimise", goal={"yield": 1}, keep=keep)
    viewer.until(lambda state: not state["stone"]["search"])


def test_the_metrics_and_the_film_are_those_of_the_saved_file(view):
    viewer = view("steps.asc", *SMALL, "--gem", "amethyst", "--width", "9mm", "--set", "tiers.1=51")
    ask(viewer, "angle", tier=BREAKS, angle=53)
    ask(viewer, "angle", tier=MAINS, angle=43)
    assert saved(viewer)["object"] == [{"tiers": {"1": 53, "2": 43}}]
    while not (stone := ask(viewer, "describe"))["now"]["figures"]:
        viewer.until(lambda state: True)
    assert [[t["windows"] for t in stone[cut]["tiers"][1:3]] for cut in ("original", "now")] == [[0, 1], [0, 0]]
    film = viewer.render()["film_hash"]
    Path("new.asc").write_bytes(viewer.get("stone.asc?object=0"))
    assert viewer.get("stone.pdf?object=0").startswith(b"%PDF")
    viewer.process.terminate()

    rutile("render", "saved.toml", "--device", "cpu", "-o", "saved.png", "--stats", "stats.json")
    assert read_json("stats.json")["film_hash"] == film
    assert [tier["angle"] for tier in rutile_json("gem", "info", "new.asc")["tiers"][1:3]] == [-53, -43]
    measured = rutile_json("gem", "metrics", "saved.toml", "--device", "cpu")
    for metric, error in measured["standard_errors"].items():
        assert stone["now"]["figures"][metric] == pytest.approx(measured[metric], abs=error + 1e-9)


def test_a_slider_stops_at_the_limit_and_is_one_step(view):
    viewer = view("steps.asc", *SMALL)
    start = angles(viewer)
    assert "would vanish" in viewer.post("stone/angle", 400, tier=BREAKS, angle=30)["error"]
    for angle in (48, 30):
        reply = ask(viewer, "angle", tier=BREAKS, angle=angle, step="slide", stops_at_limit=True)
    assert reply["is_at_limit"]
    assert 40 < angles(viewer)[BREAKS] < 48
    viewer.post("undo")
    assert angles(viewer) == start


def test_a_designs_optimum_is_the_commands_and_is_one_step(view):
    viewer = view("steps.asc", *SMALL)
    start = angles(viewer)
    optimise(viewer, crown=[38, 38], pavilion=[43, 44])
    found = ask(viewer, "describe")["now"]["tiers"]
    limits = ["--goal", "yield", "--keep", "crown=38,pavilion=43:44", "--device", "cpu", "--error", "0.1"]
    for ours, theirs in zip(found, rutile_json("gem", "optimise", "steps.asc", *limits)["after"]["tiers"], strict=True):
        assert (ours["angle"], ours["distance"]) == pytest.approx((theirs["angle"], theirs["distance"]), abs=2e-8)
    ask(viewer, "angle", tier=CROWN, angle=39)
    assert angles(viewer)[: CROWN + 1] == pytest.approx([*(abs(tier["angle"]) for tier in found[:CROWN]), 39])
    viewer.post("undo")
    viewer.post("undo")
    assert angles(viewer) == start


def test_a_built_in_cuts_optimum_is_in_its_proportions(view):
    viewer = view("baguette", *SMALL, "--set", "pavilion_angle=50")
    start = ask(viewer, "describe")["now"]["tiers"]
    optimise(viewer, crown=[30, 30], pavilion=[44, 44], table=[0.68, 0.68], step_angle=[8, 8])
    assert (saved(viewer)["object"], saved(viewer).get("set")) == ([{"pavilion_angle": 44}], None)
    stone = ask(viewer, "describe")
    assert stone["original"]["tiers"] == start != stone["now"]["tiers"]
    ask(viewer, "reset")
    assert ask(viewer, "describe")["now"]["tiers"] == start


def test_each_stone_of_a_scene_is_edited_by_itself(view):
    stones = '[[object]]\nshape = "box"\n[[object]]\ncut = "steps.asc"\n[[object]]\ncut = "round-brilliant" # mine\n'
    Path("shot.toml").write_text(f"format = 1\n{stones}")
    viewer = view("shot.toml", *SMALL)
    assert [ask(viewer, "describe", object=index)["object"] for index in (None, 0, 2)] == [1, 1, 2]
    assert "not a stone" in viewer.post("stone/angle", 400, object=0, tier=1, angle=40)["error"]
    assert "sloping tier" in viewer.post("stone/angle", 400, object=1, tier=0, angle=40)["error"]
    assert "sloping tier" in viewer.post("stone/angle", 400, object=1, tier=-1, angle=40)["error"]
    ask(viewer, "angle", object=1, tier=CROWN, angle=42)
    assert [entry.get("tiers") for entry in saved(viewer)["object"]] == [None, {"#4": 42}, None]
    ask(viewer, "reset", object=1)
    assert not any("tiers" in entry for entry in saved(viewer)["object"])
    assert "# mine" in Path("saved.toml").read_text()


def test_a_model_has_no_tiers(view):
    assert ask(view("scene.glb", *SMALL, "--gem", "ruby"), "describe") == {}
