"""From a bare STL to a saved scene: by mouse, by keyboard alone, and by touch in a tablet's window."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from tests.viewer.page import TABLET, TINY, WINDOW, film_of, save_ring, tile
from tools.browser import CTRL, SHIFT

BAND, CENTRE = 0, 1


class Mouse:
    def __init__(self, page):
        self.page, self.tab = page, page.tab

    def point_at(self, place):
        self.tab.click(place)

    def drag(self, start, end):
        self.tab.drag(start, end)

    def use(self, selector):
        self.page.shows(selector)
        self.point_at(self.page.place(selector))

    def go_to(self, panel):
        self.use(f"#{panel}-tab")

    def dress(self):
        self.point_at(self.page.place_of_part(BAND))
        self.page.shows("#selection-title", "shell.1")
        self.use(tile("rose_gold"))
        self.use("[name=kind][value=gem]")
        stone = self.page.place_of_part(CENTRE)
        self.drag(self.page.place(tile("blue_sapphire")), stone)
        self.page.viewer.until(lambda state: "sapphire" in state["command"])

    def move_lamp(self):
        self.page.shows(".lamp")
        self.drag(self.page.place(".lamp"), self.page.place())

    def undo(self):
        self.use("#undo")


class Finger(Mouse):
    def point_at(self, place):
        self.tab.tap(place)

    def drag(self, start, end):
        self.tab.touch([start], [end])


class Keyboard:
    def __init__(self, page):
        self.page, self.tab = page, page.tab

    def arrow_to(self, selector, key):
        for _ in range(20):
            if self.page.get(selector, "matches(':focus')"):
                return
            self.tab.press(key)
        raise AssertionError(f"{key} does not reach {selector}")

    def point_at(self, place):
        frame = self.page.get("#picture", "getBoundingClientRect().toJSON()")
        shares = np.subtract(place, self.page.place()) / (frame["width"], frame["height"])
        for share, keys in zip(shares, (("ArrowLeft", "ArrowRight"), ("ArrowUp", "ArrowDown")), strict=True):
            steps, fine_steps = divmod(round(abs(share) / 0.004), 5)
            self.tab.press(*[keys[int(share > 0)]] * steps)
            self.tab.press(*[keys[int(share > 0)]] * fine_steps, modifiers=SHIFT)
        self.tab.press("Enter")

    def use(self, selector):
        self.page.tab_to(selector)
        self.tab.press("Enter")

    def go_to(self, panel):
        self.page.tab_to("[role=tablist]")
        self.arrow_to(f"#{panel}-tab", "ArrowDown")

    def choose(self, material):
        self.page.tab_to("#palette")
        self.arrow_to(tile(material), "ArrowRight")
        self.tab.press("Enter")

    def dress(self):
        self.go_to("parts")
        self.use("#part-list")
        self.go_to("materials")
        self.choose("rose_gold")
        self.page.tab_to("#selectors")
        self.arrow_to("#select-centre", "ArrowRight")
        self.tab.press("Enter")
        self.choose("blue_sapphire")

    def move_lamp(self):
        self.page.tab_to(".lamp")
        self.tab.press("ArrowRight", "ArrowRight")

    def undo(self):
        self.tab.press("z", modifiers=CTRL)


@pytest.fixture(params=[Mouse, Keyboard, Finger])
def user(request, page):
    is_tablet = request.param is Finger
    page.tab.call("Emulation.setTouchEmulationEnabled", enabled=is_tablet)
    page.tab.resize(*(TABLET if is_tablet else WINDOW))
    yield request.param(page)
    page.tab.call("Emulation.setTouchEmulationEnabled", enabled=False)
    page.tab.resize(*WINDOW)


def test_a_ring_is_dressed_engraved_lit_and_saved_and_the_command_gives_its_film(page, user):
    page.open(save_ring(), *TINY, "--size", "96x96")
    user.dress()
    assert page.rules() == ["shell.1=rose_gold", "@centre=blue_sapphire"]

    user.go_to("place")
    on_band = page.place_of_part(BAND)
    user.use("#add-text")
    page.shows("#prompt")
    user.point_at(on_band)
    page.tab.wait_for("document.activeElement.id === 'decal-text'")
    page.tab.press(*"Ada")

    user.go_to("light")
    user.use("#add-lamp")
    page.shows("#lamps li")
    placed = page.scene("tree.light[0].position")
    user.move_lamp()
    assert page.scene("tree.light[0].position") != pytest.approx(placed, rel=0.01)
    user.undo()
    assert page.scene("tree.light[0].position") == placed

    user.go_to("shots")
    user.use("#render")
    page.shows("#download")
    film = page.state()["result"]["film_hash"]
    user.use("#show-saving")
    user.use("#copy-command")
    command = page.clipboard()
    user.use("#save")
    page.hides("#unsaved")

    text = Path("ring.toml").read_text()
    saved = tomllib.loads(text)
    assert (saved["base"], saved["text"]["engraving"]["text"]) == ("ring.stl", "Ada")
    assert len(text.splitlines()) < 40
    assert film_of(["rutile", "render", "ring.toml", "--device", "cpu", "-o", "saved.png"]) == film
    assert film_of([*command, "-o", "copied.png"]) == film
