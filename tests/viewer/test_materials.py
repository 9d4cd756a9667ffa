"""Dressing parts from the palette, and adjusting their materials."""

from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.viewer.page import TINY, save_ring, tile
from tools.browser import CTRL
from tools.scenes import rings
from tools.scenes.common import UPRIGHT
from tools.scenes.gltf import Scene
from tools.scenes.shapes import quad


def type_hex(page, text):
    page.click("#color-hex")
    page.get("#color-hex", "select()")
    page.tab.press(*text, "Enter")


def test_the_palette_is_the_librarys_and_knows_where_things_go(page):
    page.open(save_ring(), *TINY)
    about = page.tab.evaluate("fetch('about').then((response) => response.json())")
    names = [*about["metals"], *about["gems"], *(preset["name"] for preset in about["presets"])]
    assert sorted(page.tab.evaluate("[...palette.children].map((each) => each.value)")) == sorted(names)

    page.click(tile("rose_gold"))
    page.click(tile("rose_gold:satin", "#finishes"))
    assert page.rules() == ["@metal=rose_gold:satin"]
    page.settled().click(tile("platinum"), "#material-search")
    page.tab.press(*"ruby")
    page.click(tile("ruby"))
    assert sorted(page.rules()) == ["@centre=ruby", "@metal=platinum:satin"], "a metal keeps its finish"
    assert page.get(tile("ruby"), "ariaSelected") == "true"
    page.click("[name=kind][value=preset]", tile("plastic"))
    page.shows("#toasts", "Select a part first")
    assert page.get("#gem", "value") == "ruby"
    page.set("#gem", "emerald")
    assert {part["look"]["gem"] for part in page.parts() if part["role"] != "metal"} == {"emerald"}


def test_a_slider_changes_only_the_selected_part_and_is_undone_at_once(page):
    page.open(save_ring(), "--samples", "1", "--caustics", "off", "--part", "@metal=rose_gold")
    before = [part["look"]["roughness"] for part in page.parts()]
    page.tab.click(page.place_of_part(0))
    page.shows("#selection-material", "Rose gold")
    assert not page.is_visible("#ior")
    page.tab_to("#roughness")
    page.tab.press(*["ArrowRight"] * 10)
    assert [part["look"]["roughness"] for part in page.parts()] == pytest.approx([before[0] + 0.1, *before[1:]])
    assert list(page.scene("tree.materials").values()) == [{"metal": "rose_gold", "roughness": 0.2}]
    page.tab.press("z", modifiers=CTRL)
    assert page.rules() == ["@metal=rose_gold"]
    page.shows("#roughness + output", "0.10")


def test_a_typed_colour_and_a_slider_keep_a_texture(page):
    scene = Scene()
    stripes = np.dstack([np.tile(np.repeat([0.3, 0.9], 4), (8, 1))] * 3)
    cloth = scene.material(texture=scene.texture(stripes))
    scene.doc["materials"][cloth]["name"] = "cloth"
    scene.add(quad(), cloth, turn=UPRIGHT)
    inputs.save(scene)
    page.open("scene.glb", "--orbit", "0,0").click("#picture")
    page.shows("#selection-material", "cloth")
    type_hex(page, "blue")
    page.shows("#toasts .problem", "hex")
    type_hex(page, "C42")
    assert page.scene("parts.looks[0].color") == "#cc4422"
    page.set("#roughness", "0.9")
    (part,) = page.parts()
    assert part["look"]["roughness"] == pytest.approx(0.9)
    dark, light = page.pixels()[32, [38, 58], :3].astype(int)
    assert light[0] > 2 * light[2], "it is red"
    assert light[0] > dark[0] + 30, "it still has its stripes"
    page.click("#undress")
    assert page.rules() == []


def test_a_gem_does_not_go_to_a_bare_band_unasked(page):
    page.open(save_ring(rings.halo()[:1]), *TINY).click("[name=kind][value=gem]", tile("ruby"))
    page.shows("#toasts", "Select a part first")
    assert page.rules() == []


def test_a_cfg_scene_takes_named_materials_alone(page):
    page.open(Path(__file__).parents[1] / "fuzz/seeds/objects.cfg", *TINY).click("#parts-tab", "#part-rows > *")
    page.click("[name=kind][value=metal]", tile("rose_gold"))
    assert [rule.partition("=")[2] for rule in page.rules()] == ["rose_gold"]
    page.shows("#adjust [data-if-legacy]")
    for control in ("#roughness", "#color", "#add-lamp", "#add-model", "#add-text"):
        assert page.get(control, "matches(':disabled')")
