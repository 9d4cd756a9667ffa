"""Moving the camera by mouse, touch and keys."""

import numpy as np
import pytest

from tests.command import inputs
from tools.browser import SHIFT

RED, GREEN, BLUE = range(3)


@pytest.fixture
def cube(page):
    """Seen from the front, which is blue. Its right is red, and its top green."""
    inputs.save(inputs.coloured_cube())
    return page.open("scene.glb", "--orbit", "0,0", "--catcher", "off")


def colour(page):
    return page.centre()[:3].argmax()


def middle_of_subject(page):
    rows, columns = np.nonzero(page.pixels()[..., 3] > 127)
    return np.array([columns.mean(), rows.mean()])


def distance(page):
    return np.linalg.norm(np.subtract(*page.shot()))


def test_a_drag_turns_the_subject_with_the_hand_and_rebuilds_nothing(cube):
    scene, (_, pivot), reach = cube.state()["scene"], cube.shot(), distance(cube)
    assert colour(cube) == BLUE
    cube.tab.drag(cube.place(right=130), cube.place(right=-130))
    assert colour(cube) == RED
    cube.tab.touch([cube.place(down=-150)], [cube.place(down=150)])
    assert colour(cube) == GREEN
    assert cube.shot()[1] == pytest.approx(pivot, abs=1e-4)
    assert distance(cube) == pytest.approx(reach, rel=1e-3)
    assert cube.state()["scene"] == scene
    assert cube.get("#camera", "value") == "free"


def test_a_pan_carries_the_subject_as_far_as_the_hand_goes(cube):
    cube.set("#projection", "orthographic")
    cube.tab.mouse("Wheel", cube.settled().place(), "none", deltaX=0, deltaY=600)
    cube.tab.wait_for("document.querySelector('#camera').value === 'free'")
    start = middle_of_subject(cube)
    cube.tab.drag(cube.place(), cube.place(right=12, down=-6), "right")
    assert middle_of_subject(cube) - start == pytest.approx((12, -6), abs=1)
    fingers = [cube.place(right=side) for side in (-50, 50)]
    cube.tab.touch(fingers, [(x - 20, y + 10) for x, y in fingers])
    assert middle_of_subject(cube) - start == pytest.approx((-8, 4), abs=1.5)


def test_a_pinch_zooms_by_the_spread_of_the_fingers(cube):
    before = distance(cube)
    cube.tab.touch([cube.place(right=side) for side in (-80, 80)], [cube.place(right=side) for side in (-40, 40)])
    assert distance(cube) == pytest.approx(2 * before, rel=1e-3)


def test_keys_orbit_pan_zoom_and_start_again(cube):
    before = distance(cube)
    cube.tab.press(*["ArrowLeft"] * 18)
    assert colour(cube) == RED
    cube.tab.press("+")
    assert distance(cube) < 0.95 * before
    cube.tab.press("-", "-")
    assert distance(cube) > 1.05 * before
    cube.tab.press("ArrowUp", modifiers=SHIFT)
    assert cube.shot()[1][1] < -0.01
    cube.tab.press("Home")
    assert "look-from" not in cube.settled().state()["options"]
    cube.set("#camera", "orbit=0,90")
    assert colour(cube) == GREEN


def test_a_click_names_what_is_there_and_the_focus_stays_on_it(page):
    scene = inputs.glowing_card()
    scene.doc["nodes"][0]["name"], scene.doc["materials"][0]["name"] = "card", "glow"
    inputs.save(scene)
    page.open("scene.glb")
    page.click("#picture")
    assert page.shows("#picked").split() == ["card", "glow"]
    assert "focus" not in page.state()["options"], "with all sharp, a click should not start the picture again"
    page.set("#aperture", "0.2")
    assert float(page.settled().state()["options"]["focus"]) == pytest.approx(1, rel=1e-3)
    page.click("#picture")
    page.shows("#picked")
    page.tab.press("-")
    assert float(page.settled().state()["options"]["focus"]) == pytest.approx(page.shot()[0][2], rel=1e-3)
    assert page.shot()[0][2] > 1.05
