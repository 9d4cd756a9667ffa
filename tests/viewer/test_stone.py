"""The Stone tab."""

from pathlib import Path

import pytest

from tests.command.running import rutile_json
from tests.command.test_tiers import DESIGN
from tests.viewer.page import TABLET, WINDOW, node
from tools.browser import CTRL

MAINS = "#pavilion-tiers li:last-child"


@pytest.fixture
def stone(page):
    Path("steps.asc").write_text(DESIGN.replace("n 1 ", "n <i>1 ").replace("I 1.54", "I 1.54\nH <b>Steps"))
    page.open("steps.asc").click("#stone-tab")
    page.shows(MAINS)
    return page


def angle_becomes(page, tier, text):
    page.tab.wait_for(f"{node(f'#tier-{tier}')}.value === '{text}'")


def test_a_tier_is_changed_by_keys_and_the_metrics_follow(stone):
    assert (stone.get("#stone-title"), stone.get("#pavilion-tiers li span")) == ("<b>Steps", "<i>1")
    stone.shows(MAINS, "windows")
    before = stone.pixels()
    stone.tab_to("#tier-2")
    stone.tab.press(*"42,5", "Enter", "ArrowUp")
    stone.shows(MAINS, "was 40.00°")
    stone.shows("#reset-tiers:not([aria-disabled=true])")
    stone.shows("[data-metric=windowing] [data-verdict=better]")
    assert stone.scene("tree.object") == [{"tiers": {"2": 42.6}}]
    assert (stone.pixels() != before).any()
    assert rutile_json("gem", "info", stone.downloaded("[data-ending=gcs]"))["tiers"][2]["angle"] == pytest.approx(
        -42.6
    )

    stone.tab_to("#tier-1")
    stone.tab.press(*"20", "Enter")
    assert "would vanish" in stone.refused()
    stone.tab.wait_for(f"Number({node('#tier-1')}.value) > 50")
    stone.tab_to("#optimise")
    stone.tab.press("Enter")
    stone.shows("#searching")
    stone.tab.press("Enter")
    stone.hides("#searching")
    stone.tab.press("z", modifiers=CTRL)
    angle_becomes(stone, 2, "40.00")


def test_a_finger_steps_and_slides(stone):
    stone.tab.resize(*TABLET)
    try:
        stone.tab.tap(stone.place(f"{MAINS} button:last-child"))
        stone.shows("#reset-tiers:not([aria-disabled=true])")
        assert stone.scene("tree.object") == [{"tiers": {"2": 40.1}}]
        slider = "#pavilion-tiers li [type=range]"
        stone.tab.touch([stone.place(slider)], [stone.place(slider, right=-150)])
        stone.shows("#pavilion-tiers li", "was 50.00°")
        stone.click("#reset-tiers")
        angle_becomes(stone, 1, "50.00")
        angle_becomes(stone, 2, "40.00")
    finally:
        stone.tab.resize(*WINDOW)


def test_a_models_stones_have_no_tiers(page):
    page.open("scene.glb", "--gem", "ruby").click("#stone-tab")
    page.shows("#stone-note", "Only a cut")
    assert not page.is_visible("#tiers")
