"""Files that are dropped, and files that change."""

from pathlib import Path

from tests.command import inputs

CARD = 'format = 1\n[[object]]\nmesh = "parts/card.glb"\n[camera]\nat = [0, 0, 1]\nlook_at = [0, 0, 0]\n'


def save_card(folder):
    (folder / "parts").mkdir(parents=True)
    inputs.save(inputs.glowing_card(), folder / "parts/card.glb")
    (folder / "card.toml").write_text(CARD)


def test_a_dropped_model_opens_and_a_dropped_sky_lights_it(page):
    inputs.save(inputs.view_of_the_sky(), "a & b+c.glb")
    inputs.save_sky((0, 0, 1))
    page.open("--background", "env", until="No scene")
    assert page.is_visible("#welcome")
    page.drop("a & b+c.glb")
    page.shows("#file", "a & b+c.glb")
    page.settled().hides("#welcome")
    page.drop("sky.hdr")
    page.reveal("#env")
    page.shows("#env", "sky.hdr")
    red, _, blue, _ = page.centre()
    assert blue > 200 > 100 > red
    page.set("#env", "none")
    assert page.centre()[:3].max() <= 1


def test_a_dropped_folder_brings_the_parts_of_its_scene(page):
    save_card(Path("shot"))
    page.open("scene.glb").drop("shot")
    page.shows("#file", "card.toml")
    page.shows("#triangles", "2 triangles")
    assert page.centre()[:3].argmax() == 1


def test_a_drop_of_something_else_is_explained(page):
    Path("notes.txt").write_text("nothing to see")
    page.open("scene.glb").drop("notes.txt")
    page.shows("#toasts", "no model, design, scene or sky")
    assert page.get("#file") == "scene.glb"


def test_a_broken_scene_shows_its_line_and_keeps_the_picture_until_it_is_mended(page):
    save_card(Path())
    good = page.open("card.toml").pixels()
    Path("card.toml").write_text(CARD + "fov = wide\n")
    page.shows("#error", "card.toml: line 7,")
    assert (page.pixels() == good).all()
    Path("card.toml").write_text(CARD + "[render]\nexposure = -2\n")
    page.hides("#error")
    page.reveal("#exposure")
    page.shows("#exposure + output", "-2 EV")
    assert page.centre()[1] < 0.7 * good[..., 1].min()


def test_the_page_says_when_the_viewer_has_ended(page):
    page.open("scene.glb").viewer.process.terminate()
    page.shows("#offline")
    assert page.is_visible("#picture")
    assert all("net::ERR_" in complaint for complaint in page.tab.console_messages())
    page.tab.visit("about:blank")
