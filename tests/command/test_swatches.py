"""The viewer's swatches."""

from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.command.finished import read_png
from tests.command.viewers import Viewer


@pytest.fixture(scope="module")
def viewer():
    started = Viewer()
    yield started
    started.process.terminate()
    started.ends()


def answer(viewer, **query):
    while (reply := viewer.ask("GET", f"swatch.png?{urlencode(query)}"))[0] == 202:
        made = viewer.state.get("swatches", 0)
        viewer.until(lambda state, made=made: state["swatches"] > made)
    return reply


def pixels(viewer, **query):
    status, png = answer(viewer, **query)
    assert (status, viewer.reply.getheader("Content-Type")) == (200, "image/png")
    Path("swatch.png").write_bytes(png)
    return read_png("swatch.png")


@pytest.mark.parametrize(("material", "channel"), [("copper:satin", 0), ("emerald", 1), ("leather:#2040c0", 2)])
def test_a_swatch_shows_its_material_on_a_transparent_page(viewer, material, channel):
    rgba = pixels(viewer, material=material)
    assert rgba[0, 0, 3] == 0
    assert (rgba[..., 3] == rgba[..., 3].max()).mean() > 0.5
    assert rgba[30:-30, 30:-30, :3].mean(axis=(0, 1)).argmax() == channel


def test_a_warm_studio_is_warmer(viewer):
    usual, warm = (pixels(viewer, env=name).mean(axis=(0, 1)) for name in ("studio", "warm"))
    assert warm[0] / warm[2] > 1.05 * usual[0] / usual[2]


@pytest.mark.parametrize(
    "query",
    [{}, {"material": ""}, {"material": "goldd"}, {"material": "x=gold"}, {"env": "scene.glb"}, {"env": "FILE"}],
)
def test_only_the_names_of_the_library_have_swatches(viewer, query):
    status, body = answer(viewer, **query)
    assert status == 400
    assert b"error" in body
