"""Engravings and labels that are placed by a click."""

from pathlib import Path

import numpy as np
import pytest

from tests.viewer.handling import FRONT, changed, choose_files, open_scene, pixel_of, point_at, type_into
from tests.viewer.page import save_ring
from tools.scenes.images import png_bytes

WHITE = f"{FRONT}fallback = 'white'\nmaterials.white = {{base = 1, unlit = true}}\nsky.kind = 'none'\n"
RED_GREEN_OVER_BLUE = np.array([[(1, 0, 0), (0, 1, 0)], [(0, 0, 1), (0, 0, 1)]], float).repeat(4, 0).repeat(4, 1)


def test_an_engraving_wraps_inside_a_ring_and_stays_there(page):
    page.open(save_ring(), "--size", "128x128", "--orbit", "10,50")
    page.set("#aov", "albedo")
    plain, point = page.pixels(), (0, -8.36, 0)
    point_at(page, "#add-text", point)
    page.tab.wait_for("document.activeElement.id === 'decal-text'")
    page.tab.press(*"MM")
    text = page.scene("tree.text.engraving")
    assert (text["text"], text["wrap"]) == ("MM", "inside")
    assert text["at"] == pytest.approx((0, 0, 0), abs=0.4)
    assert text["rotate"] == pytest.approx((-90, 0, 0), abs=4)
    marks = changed(plain, page.pixels()) - pixel_of(page, point)
    assert len(marks) > 10
    assert np.abs(marks).max() < 12
    assert marks.mean(axis=0) == pytest.approx((0, 0), abs=2)

    for wrap in ("flat", "inside"):
        page.set("#decal-wrap", wrap)
    assert page.scene("tree.text.engraving.at") == pytest.approx(text["at"], abs=0.05)

    type_into(page, "#scale-row input", "50")
    assert page.scene("tree.text.engraving.radius") == pytest.approx(text["radius"] / 2, rel=1e-3)
    engraved = page.pixels()
    page.click("#decals li > :last-child")
    foot = page.scene("parts.objects[0].bounds[0][1]")
    assert np.abs(changed(engraved, page.pixels()) - pixel_of(page, (0, (foot + point[1]) / 2, 0))).max() < 6
    assert not page.scene("tree.text?.engraving")


def assert_label_at(page, plain, point):
    pixels, middle = page.pixels(), pixel_of(page, point)
    column, row = middle.astype(int)
    assert [pixels[row + down, column + right, :3].argmax() for down in (-2, 2) for right in (-2, 2)] == [0, 1, 2, 2]
    assert np.abs(changed(plain, pixels) - middle).max() < 18


@pytest.mark.parametrize(
    ("shape", "point", "wrap"),
    [
        ("shape = 'cylinder', radius = 1, height = 2, rotate = [180, 70, 0]", (0.34, 0.3, 0.94), "outside"),
        ("shape = 'box', scale = [-1, 3, 2], rotate = [0, 90, 90]", (-0.5, 0.2, 0.5), None),
    ],
)
def test_a_label_lands_upright_where_it_is_put(page, shape, point, wrap):
    Path("label.png").write_bytes(png_bytes(RED_GREEN_OVER_BLUE))
    plain = open_scene(page, f"{WHITE}object = [{{{shape}}}]", "--samples", "1").pixels()
    choose_files(page, "#add-picture", "label.png")
    point_at(page, None, point)
    page.shows("#decals", "label.png")
    assert page.scene("tree.content.label.wrap") == wrap
    assert_label_at(page, plain, point)

    at, other = page.scene("tree.content.label.at.join()"), np.multiply(point, (-1, -1, 1))
    point_at(page, "#move-decal", other)
    page.tab.wait_for(f"import('./scene.js').then(({{ scene }}) => scene.tree.content.label.at.join() !== '{at}')")
    assert_label_at(page, plain, other)
