"""Moving, turning and scaling objects, and adding a model."""

from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.viewer.handling import FRONT, choose_files, open_scene, pixel_of, place_of, type_into
from tests.viewer.page import TINY, save_ring
from tools.browser import SHIFT
from tools.scenes import rings

RED, GREEN, BLUE = range(3)


def bounds(page, index=0):
    return np.array(page.scene("parts.objects")[index]["bounds"])


def test_handles_carry_the_model_with_the_pointer_in_one_step_each(page):
    inputs.save(inputs.coloured_cube())
    first = page.open("scene.glb", "--orbit", "0,0", "--catcher", "off", "--samples", "1").pixels()
    start, middle = pixel_of(page, (0, 0, 0)), np.array(place_of(page, (0, 0, 0)))
    page.click("#place-tab")
    x, y = page.place("#move-X .knob")
    page.tab.mouse("Pressed", (x, y), clickCount=1)
    for right in (6, 12, 20):
        page.tab.mouse("Moved", (x + right, y + 5))
    page.tab.mouse("Released", (x + 20, y + 5), clickCount=1)
    assert pixel_of(page, bounds(page).mean(axis=0)) - start == pytest.approx((20, 0), abs=0.2)
    page.click("#undo")
    assert (page.pixels() == first).all()
    assert not page.state()["history"]["can_undo"]

    page.click("#tools [value=turn]")
    knob = np.array(page.place("#turn-Z .knob")) - middle
    page.tab.touch([middle + knob], [middle + (knob[1], -knob[0])])
    assert page.scene("tree.object[0].rotate") == [0, 0, 90]
    page.get("#turn-X", "focus()")
    page.tab.press(*["ArrowUp"] * 9, modifiers=SHIFT)
    assert page.centre()[:3].argmax() == RED, "the right face went up, and then came to the front"

    page.click("#tools [value=scale]")
    foot, top = np.array(place_of(page, (0, -0.5, 0))), np.array(page.place("#scale .knob"))
    page.tab.drag(top, (top + foot) / 2)
    assert bounds(page) == pytest.approx(np.array([(-0.25, -0.5, -0.25), (0.25, 0, 0.25)]), abs=0.01)


def test_numbers_and_buttons_place_a_child_in_the_world(page):
    open_scene(
        page,
        """format = 1
        object = [
            {name = "slab", shape = "box", size = [9, 1, 9], at = [0, -0.25, 0]},
            {name = "tray", rotate = [10, 40, 20], scale = 2, at = [0, 2, 0]},
            {name = "bar", parent = "tray", mesh = "ring.stl", scale = 0.03},
        ]""".replace("ring.stl", save_ring()),
        *("--size", "24x16", "--samples", "1"),
    )
    page.set("#object", "2")
    (low, high), points = bounds(page, 2), np.concatenate([piece.mesh.positions for piece in rings.halo()])
    page.click("#quarter-X")
    assert np.ptp(bounds(page, 2), axis=0) == pytest.approx((high - low)[[0, 2, 1]], abs=1e-3)
    assert bounds(page, 2)[0, 1] == pytest.approx(low[1], abs=1e-3)
    type_into(page, "#rotation .Z", "33")
    page.click("#stand")
    page.tab.wait_for(
        "import('./scene.js').then(({ scene }) => Math.abs(scene.parts.objects[2].bounds[0][1] - 0.25) < 0.01)"
    )
    to_world = np.reshape(page.scene("parts.objects[2].to_world"), (4, 4))
    assert (points @ to_world[:3, 1]).min() + to_world[3, 1] == pytest.approx(0.25, abs=1e-4)
    assert page.scene("tree.object[2].rotate[2]") == 33


def test_a_second_model_stands_beside_the_first_in_its_unit(page):
    page.open(Path(__file__).parents[2] / "examples/plain-ring.glb", "--samples", "1", "--size", "32x32")
    choose_files(page, "#add-model", save_ring())
    page.shows("#size-offer", "1,000 times too large")
    page.click("#match-sizes")
    first, second = bounds(page), bounds(page, 1)
    points = np.concatenate([piece.mesh.positions for piece in rings.halo()])
    assert np.ptp(second, axis=0) == pytest.approx(np.ptp(points, axis=0) / 1000, rel=1e-3)
    assert second[0, 1] == pytest.approx(first[0, 1], abs=1e-6)
    assert 0 < second[0, 0] - first[1, 0] < 0.005
    page.open_saving()
    page.shows("#command-note", "Save first")
    page.tab.press("Escape")
    page.click("#remove-object")
    assert len(page.scene("parts.objects")) == 1


def test_an_object_is_removed_with_all_that_refers_to_it(page):
    text = """
        object = [{name = "arm"}, {name = "bob", parent = "arm", shape = "box"}, {name = "ball", shape = "sphere"}]
        emitter = [{parent = "bob", position = [0, 2, 0], radius = 0.1}]
        text.sign = {text = "A", parent = "arm"}
        mover = [{objects = "arm", travel = [0, 9]}, {objects = ["bob", "ball"], travel = [0, 5]}]"""
    before = open_scene(page, FRONT + text, *TINY).scene("tree")
    page.click("#remove-object")
    tree = page.scene("tree")
    assert [entry["name"] for entry in tree["object"]] == ["ball"]
    assert tree["mover"] == [{"objects": ["ball"], "travel": [0, 5]}]
    assert not tree.get("emitter")
    assert not tree.get("text")
    page.click("#undo")
    assert page.scene("tree") == before


def test_reset_gives_the_pose_of_the_file_after_a_removal(page):
    text = 'object = [{shape = "sphere"}, {shape = "box", at = [1, 0, 0], rotate = [0, 20, 0], scale = 2}]'
    _, box = open_scene(page, FRONT + text, *TINY).scene("tree.object")
    page.click("#remove-object")
    page.settled().click("#quarter-X")
    type_into(page, "#scale-row input", "50")
    assert page.scene("tree.object[0].scale") == 0.5
    page.click("#reset-place")
    page.tab.wait_for("import('./scene.js').then(({ scene }) => scene.tree.object[0].scale !== 0.5)")
    assert page.scene("tree.object") == [box]


def test_an_object_that_cannot_be_placed_leaves_the_other_controls(page):
    text = 'object = [{name = "plinth", shape = "box"}, {shape = "sphere"}]'
    open_scene(page, FRONT + text, *TINY, "--part", "plinth=hidden").click("#place-tab")
    page.shows("#placement-note", "plinth is hidden")
    assert page.get("#stand", "matches(':disabled')")
    assert page.get("#object", "matches(':enabled')")

    Path("shot.toml").write_text(FRONT + 'object = [{shape = "box", size = 0.02}]')
    Path("outer.toml").write_text('format = 1\ninclude = ["shot.toml"]')
    page.open("outer.toml", *TINY).click("#place-tab")
    page.shows("#placement-note", "included file")
    choose_files(page, "#add-model", save_ring())
    page.hides("#placement-note")
    page.click("#match-sizes")
    assert page.scene("tree.object[0].scale") == 0.001


def test_the_question_for_a_point_ends_when_the_user_does_something_else(page):
    open_scene(page, FRONT + 'object = [{shape = "box"}]', *TINY)
    page.tab.call("Page.setInterceptFileChooserDialog", enabled=True)
    for other in ("#light-tab", "#add-model", "#show-saving"):
        page.click("#add-text")
        page.shows("#prompt")
        page.click(other)
        page.hides("#prompt")
    page.tab.browser.take_event("Page.fileChooserOpened")
