"""Selecting, finding and hiding parts."""

import numpy as np

from tests.viewer.page import TINY, save_ring
from tools.browser import CTRL, SHIFT
from tools.scenes import rings
from tools.scenes.shapes import box

OUTLINE = """(canvas => canvas.checkVisibility() && [canvas.width, ...canvas.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.filter((_, i) => i % 4 === 3)])(outlines)"""


def in_role(page, role):
    return [index for index, part in enumerate(page.parts()) if part["role"] == role]


def hidden(page):
    return [index for index, part in enumerate(page.parts()) if part["is_hidden"]]


def test_a_click_selects_and_outlines_and_the_buttons_widen_the_selection(page):
    page.open(save_ring())
    (centre,), accents = in_role(page, "centre"), in_role(page, "accent")
    page.tab.click(on_stone := page.place_of_part(centre))
    page.shows("#selection-title", "Centre stone")
    width, *alphas = page.tab.wait_for(OUTLINE)
    is_drawn = np.reshape(alphas, (-1, width)) > 128
    frame = page.get("#picture", "getBoundingClientRect().toJSON()")
    x, y = int(on_stone[0] - frame["x"]), int(on_stone[1] - frame["y"])
    assert not is_drawn[y, x], "the part itself stays as it is"
    assert all(way.any() for way in (is_drawn[y, :x], is_drawn[y, x:], is_drawn[:y, x], is_drawn[y:, x]))
    assert not is_drawn[-len(is_drawn) // 3 :].any(), "the band has no outline"

    page.tab.click(page.place_of_part(0), modifiers=SHIFT)
    page.shows("#selection-title", "2 parts")
    assert page.selection() == [0, centre]
    page.click("#select-accent")
    assert page.selection() == accents
    page.click("#parts-tab", ".part.active .twisty", ".part[aria-level='2']")
    assert page.selection() == accents[:1]
    page.click("#select-equal")
    page.shows("#selection-title", "6 accent stones")
    page.tab.click((frame["x"] + 2, frame["y"] + 2))
    page.shows("#selection-title", "Nothing selected")
    page.hides("#outlines")


def test_parts_are_found_hidden_isolated_and_shown_again(page):
    page.open(save_ring(), *TINY).click("#parts-tab", "#part-search")
    count, accents = len(page.parts()), in_role(page, "accent")
    page.tab.press(*"accent", "Enter")
    assert page.get("#part-rows", "children.length") == 1
    assert page.selection() == accents
    page.click("#hide")
    assert hidden(page) == accents
    page.click("#isolate")
    assert sorted(hidden(page) + accents) == list(range(count))
    page.click("#hide")
    page.shows("#toasts", "must stay in view")
    page.click("#show-all")
    assert page.rules() == []
    page.click(".part .eye")
    assert hidden(page) == accents


def test_a_list_of_thousands_draws_only_the_rows_in_view(page):
    beads = [rings.Piece("metal", rings.placed(box(), 0.5, (i % 50, 0, i // 50))) for i in range(2000)]
    page.open(save_ring(beads), *TINY).click("#parts-tab")
    page.shows(".part", "2,000")
    page.tab_to("#part-list")
    page.tab.press("ArrowRight", "End")
    assert page.selection() == [1999]
    assert page.get("#part-list", "ariaActiveDescendantElement.innerText").startswith(
        page.scene("parts.parts[1999].name")
    )
    assert page.get("#part-rows", "children.length") < 20
    page.tab.press("ArrowUp", "ArrowUp", modifiers=SHIFT)
    page.tab.press("ArrowUp", "ArrowUp", modifiers=CTRL)
    page.tab.press(" ", "h")
    assert hidden(page) == [1995, 1997, 1998, 1999]
