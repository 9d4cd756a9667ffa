"""The picture, its figures and its controls."""

from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import rutile
from tests.viewer.page import SMALL, WINDOW, film_of, save_ring
from tools.pictures import read_pfm

MARKUP = "<img src=x onerror=alert(1)> '$(x)'"


def srgb_codes(linear):
    return [255 * (1.055 * each ** (1 / 2.4) - 0.055) for each in linear]


def test_the_picture_converges_on_that_of_the_command(page):
    page.open("scene.glb", "--samples", "8", "--view", "standard")
    assert page.get("#sample-count") == "8 samples"
    assert page.get("#speed").endswith("paths/s")
    assert page.get("#device-in-use") == "cpu"
    assert page.tab.evaluate("document.title").startswith("scene.glb")
    rutile("render", "scene.glb", *SMALL, "--samples", "8", "-o", "out.pfm")
    linear = read_pfm(Path("out.pfm"))
    is_plain = (linear > 0.01) & (linear < 0.99)
    assert page.pixels()[..., :3][is_plain] == pytest.approx(srgb_codes(linear[is_plain]), abs=2)


def test_a_long_picture_shows_its_progress(page):
    page.open("scene.glb", "--samples", "1000000", until="Tracing")
    page.shows("#sample-count", "of 1,000,000 samples")
    page.shows("#time-left", "left")
    page.click("#render")
    page.shows("#activity", "Rendering")
    page.click("#cancel")
    page.shows("#activity", "Tracing")


def test_controls_change_the_picture(page):
    inputs.save(inputs.glowing_card())
    page.open("scene.glb", "--view", "standard")
    assert page.get("#view", "value") == "standard"
    assert page.centre()[:3] == pytest.approx(srgb_codes(inputs.GLOW), abs=1.5)
    page.reveal("#exposure")
    page.get("#exposure", "focus()")
    page.tab.press(*["ArrowLeft"] * 10)
    assert page.centre()[:3] == pytest.approx(srgb_codes(each / 2 for each in inputs.GLOW), abs=1.5)
    assert page.get("#exposure + output") == "-1 EV"
    page.set("#aov", "alpha")
    assert list(page.centre()) == [255] * 4


def test_a_refused_value_is_explained_and_taken_back(page):
    page.open("scene.glb")
    page.click("#size")
    page.tab.press(*"y", "Enter")
    assert "size" in page.refused()
    page.tab.wait_for("document.querySelector('#size').value === '96x64'")


def test_the_download_the_command_and_the_scene_file_give_one_film(page):
    page.open("scene.glb")
    page.tab.drag(page.place(), page.place(right=30, down=10))
    choices = {"#env": "daylight", "#env-rotate": "40", "#env-strength": "0.5", "#exposure": "0.5", "#view": "agx"}
    choices |= {"#background": "color", "#background-color": "#336699", "#catcher": "on", "#fov": "30"}
    for selector, value in (choices | {"#aperture": "0.1"}).items():
        page.set(selector, value)
        assert page.settled().get(selector, "value") == value
    picture = page.downloaded("#render")
    film = page.state()["result"]["film_hash"]
    assert film_of([*page.copied_command(), "-o", "copied.png"]) == film
    assert Path("copied.png").read_bytes() == picture.read_bytes()
    scene = page.downloaded("#save-scene")
    assert film_of(["rutile", "render", scene, "--device", "cpu", "-o", "saved.png"]) == film
    assert Path("saved.png").read_bytes() == picture.read_bytes()


def test_names_stay_text(page):
    scene = inputs.glowing_card()
    scene.doc["nodes"][0]["name"] = scene.doc["materials"][0]["name"] = MARKUP
    inputs.name_cameras(scene, MARKUP)
    scene.doc["extensions"] = {"KHR_materials_variants": {"variants": [{"name": MARKUP}]}, MARKUP: {}}
    inputs.save(scene, f"{MARKUP}.glb")
    page.open(f"{MARKUP}.glb")
    page.set("#camera", f"camera={MARKUP}")
    page.set("#variant", MARKUP)
    page.settled().click("#picture")
    page.shows("#picked")
    for selector in (
        "#file",
        "#selection-title",
        "#picked-object",
        "#picked-material",
        "#own-cameras",
        "#variant",
        "#warning-list",
    ):
        assert MARKUP in page.get(selector)
    assert page.tab.evaluate("document.querySelectorAll('[onerror]').length") == 0
    page.downloaded("#render")
    assert film_of(page.copied_command()) == page.state()["result"]["film_hash"]


def test_a_stone_has_materials_lighting_models_and_a_plot(page):
    page.open("princess", "--size", "24x24", "--orbit", "0,90")
    page.set("#lighting", "iso")
    page.set("#gem", "ruby")
    red, green, _ = page.pixels()[..., :3].mean(axis=(0, 1))
    assert red > 1.2 * green
    assert page.get("#env", "selectedOptions[0].text") == "ISO"
    page.click("#plot-tilt")
    page.shows("#tilt")
    assert page.get("#tilt-plot", "naturalWidth") > 500
    page.tab.press("Escape")
    page.hides("#tilt")


def test_the_keyboard_reaches_every_control(page):
    page.open(save_ring()).click("#keep-view")
    page.shows("#cameras", "View 1")
    page.click("#parts-tab")
    while True:
        panel = page.tab.evaluate("document.activeElement.getAttribute('aria-controls')")
        page.shows(f"#{panel}")
        # Of a group in which the arrows move, Tab reaches one member.
        count = page.tab.evaluate(f"""(window.stops = [...document.querySelectorAll("#selection *, #{panel} *")]
            .filter(each => each.matches("a, button, input, select, summary, textarea, [tabindex]"))
            .filter(each => each.checkVisibility({{ visibilityProperty: true }}) && !each.matches(":disabled"))
            .filter(each => each.tabIndex === 0 && !each.matches("[type=radio]:not(:checked)"))).length""")
        for index in range(count):
            page.tab.press("Tab")
            assert page.tab.evaluate(f"document.activeElement === stops[{index}]"), page.focused()
        page.get(f"#{panel}-tab", "focus()")
        page.tab.press("ArrowDown")
        if page.focused() == "parts-tab":
            break


def test_a_narrow_window_holds_the_picture_above_the_controls(page):
    page.open("scene.glb", "--size", "640x32", "--samples", "1")
    page.tab.resize(320, 600)
    try:
        page.tab.wait_for("document.querySelector('canvas').width <= 320")
        picture, panel = (page.get(each, "getBoundingClientRect().toJSON()") for each in ("#picture", "#panel"))
        assert 300 < picture["width"] <= 320
        assert picture["bottom"] < panel["top"]
        assert page.get("html", "scrollWidth") == 320
    finally:
        page.tab.resize(*WINDOW)
