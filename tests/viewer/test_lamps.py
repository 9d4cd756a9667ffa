"""Lamps, highlights and the sky."""

import numpy as np
import pytest

from tests.command import inputs
from tests.viewer.handling import pixel_of, point_at
from tools.browser import CTRL
from tools.scenes.gltf import Scene
from tools.scenes.shapes import sphere


def open_ball(page, radius, *flags, **material):
    scene = Scene()
    scene.add(sphere(24), scene.material(**material), size=radius)
    inputs.save(scene)
    return page.open(
        "scene.glb", "--orbit", "0,20", "--env-strength", "0", "--view", "standard", "--background", "#000000", *flags
    )


def light_in(page):
    return (page.pixels()[..., 1] / 255) ** 2.2


@pytest.mark.parametrize(("radius", "way"), [(0.004, (-0.4, 0.6, 0.7)), (30, (0.4, -0.25, 0.8))])
def test_a_highlight_shows_at_the_click_in_any_unit_and_above_the_floor(page, radius, way):
    open_ball(page, radius, colour=(0.3, 0.3, 0.3), roughness=0.2, metal=True)
    point = radius * np.array(way) / np.linalg.norm(way)
    point_at(page, "#add-highlight", point)
    page.shows("#lamps", "Highlight")
    light = light_in(page)
    assert light.max() > 0.5
    assert np.argwhere(light > 0.5 * light.max()).mean(axis=0)[::-1] + 0.5 == pytest.approx(
        pixel_of(page, point), abs=1.2
    )


def test_a_lamp_keeps_its_light_through_moves_and_kinds(page):
    open_ball(page, 0.01, "--catcher", "off", colour=(0.5, 0.5, 0.5), roughness=1)
    page.click("#add-lamp")
    left, right = (half.sum() for half in np.split(light_in(page), 2, axis=1))
    assert left > 2 * right
    placed = page.scene("tree.light[0]")

    page.tab.drag(page.place(".lamp"), page.place())
    eye, position = page.shot()[0], np.array(page.scene("tree.light[0].position"))
    assert position / np.linalg.norm(position) == pytest.approx(eye / np.linalg.norm(eye), abs=0.05)
    page.set("#lamp-size", "-1")
    softbox = light_in(page)[28:36, 44:52].mean()
    for kind in ("spot", "point"):
        page.set("#lamp-kind", kind)
        assert light_in(page)[28:36, 44:52].mean() == pytest.approx(softbox, rel=0.05)
    assert not page.state()["warnings"]

    page.get(".lamp", "focus()")
    page.tab.press(*["ArrowRight"] * 5)
    x, _, z = page.scene("tree.light[0].position")
    assert np.degrees(np.arctan2(x, z) - np.arctan2(position[0], position[2])) == pytest.approx(10, abs=0.1)
    page.tab.press(*"z" * 5, modifiers=CTRL)
    assert page.scene("tree.light[0]") == placed
    page.click("#lamps li > :last-child")
    assert light_in(page).max() < 0.01


def test_a_studio_is_chosen_by_its_thumbnail_and_turned_by_a_drag(page):
    page.open("scene.glb", "--size", "24x16", "--samples", "1").click("#studios [value=warm]")
    assert page.scene("tree.render.env") == "warm"
    shot = page.shot()
    page.tab.drag(page.place("#turn-sky"), page.place("#turn-sky", right=60))
    assert page.scene("state.options['env-rotate']") == "30"
    for kind, right in (("Pressed", 0), ("Moved", -20), ("Released", -20)):
        page.tab.mouse(kind, page.place(right=right), modifiers=CTRL)
    assert page.scene("state.options['env-rotate']") == "20"
    assert np.array_equal(page.shot(), shot)
