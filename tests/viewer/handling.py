"""What the tests of the Place and Light tabs share: small scenes, and points of the world in the picture."""

from pathlib import Path

import numpy as np

from tests.viewer.page import node

FRONT = "format = 1\ncamera = {at = [0, 0, 6], fov = 25}\n"


def open_scene(page, text, *flags):
    Path("shot.toml").write_text(text)
    return page.open("shot.toml", *flags)


def pixel_of(page, point):
    """The column and row, with fractions, at which the picture shows a point."""
    picture = page.settled().state()["picture"]
    camera = picture["shot"]["camera"]
    x, y, z = (np.dot(np.subtract(point, camera["origin"]), camera[axis]) for axis in ("right", "up", "forward"))
    right, up = (np.array([x, y]) / z - camera["shift"]) / (camera["half_width"], camera["half_height"])
    return np.array([(1 + right) * picture["full_width"], (1 - up) * picture["full_height"]]) / 2


def place_of(page, point):
    """The same in the window, where the picture has its own size."""
    box = page.get("#picture", "getBoundingClientRect().toJSON()")
    return tuple(pixel_of(page, point) + np.array([box["x"], box["y"]]))


def point_at(page, button, point):
    """Answers the button's question with a click on a point of the world."""
    place = place_of(page, point)
    if button:
        page.click(button)
    page.shows("#prompt")
    page.tab.click(place)
    page.hides("#prompt")


def choose_files(page, button, *names):
    page.tab.call("Page.setInterceptFileChooserDialog", enabled=True)
    page.click(button)
    chooser = page.tab.browser.take_event("Page.fileChooserOpened")["backendNodeId"]
    page.tab.call("DOM.setFileInputFiles", files=[str(Path(name).resolve()) for name in names], backendNodeId=chooser)


def type_into(page, selector, text):
    page.reveal(selector)
    page.tab.evaluate(f"{node(selector)}.focus(), {node(selector)}.select()")
    page.tab.press(*text, "Enter")


def changed(before, after):
    """The columns and rows of the pixels that plainly differ."""
    return np.argwhere(np.abs(after - before).max(axis=2) > 12)[:, ::-1] + 0.5
