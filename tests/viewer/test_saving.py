"""No edit is lost, and no file is overwritten."""

from pathlib import Path

from tests.command import inputs
from tests.viewer.page import TINY, save_ring, tile
from tools.browser import CTRL, SHIFT


def test_a_reload_loses_neither_waiting_changes_nor_typed_text(page):
    page.open(save_ring(), *TINY).click("#shots-tab", "#size")
    page.get("#size", "select()")
    page.tab.press(*"30x20")
    page.tab.evaluate("""import("./changes.js").then(({ setOptions }) => {
        for (const exposure of ["1", "2", "3"]) setOptions({ exposure });
        const send = fetch;
        window.fetch = (...request) => send(...request).then(() => new Promise(() => {})); // no answer comes
        for (const exposure of ["4", "5", "-1"]) setOptions({ exposure });
    })""")
    page.tab.visit(page.viewer.url)
    page.viewer.until(lambda state: state["options"].get("size") == "30x20")
    assert page.state()["options"]["exposure"] == "-1"
    page.shows("#unsaved")


def test_saving_asks_for_another_name_rather_than_overwrite(page):
    Path("taken.toml").write_text("# mine")
    page.open(save_ring(), *TINY)
    assert not page.is_visible("#unsaved")
    page.click(tile("rose_gold"))
    page.shows("#unsaved")
    page.tab.press("s", modifiers=CTRL)
    page.shows("#saving")
    page.tab.press(*"taken", "Enter")
    page.shows("#save-error", "taken.toml")
    assert all("400" in complaint for complaint in page.tab.console_messages())
    assert Path("taken.toml").read_text() == "# mine"
    page.tab.press(*"new", "Enter")
    page.hides("#unsaved")

    page.settled().click(tile("platinum"))
    page.tab.press("z", modifiers=CTRL)
    assert page.rules() == ["@metal=rose_gold"]
    page.tab.press("Z", modifiers=CTRL | SHIFT)
    assert page.rules() == ["@metal=platinum"]
    page.shows("#unsaved")
    page.tab.press("s", modifiers=CTRL)
    page.hides("#unsaved")
    assert "platinum" in Path("new.toml").read_text(), "the viewer's own file is saved without a question"


def test_a_drop_asks_before_it_replaces_unsaved_work(page):
    inputs.save(inputs.glowing_card(), "card.glb")
    page.open(save_ring(), *TINY).click(tile("rose_gold"))
    page.drop("card.glb")
    page.click("#keep-working")
    assert page.rules() == ["@metal=rose_gold"]
    page.drop("card.glb")
    page.click("#save-first", "#save")
    page.shows("#file", "card.glb")
    assert "rose_gold" in Path("ring.toml").read_text()

    page.set("#exposure", "1")
    page.shows("#unsaved")
    page.open_saving()
    assert not page.is_visible("#save"), "a dropped file has no folder"
    assert "exposure = 1" in page.downloaded("#save-scene").read_text()
    page.hides("#unsaved")
