"""Named cameras, and the pictures of every ticked combination."""

import zipfile
from pathlib import Path

from tests.command.running import rutile
from tests.viewer.page import TINY, save_ring, tile


def test_cameras_are_kept_renamed_visited_and_removed(page):
    first = page.open(save_ring(), *TINY).shot()[0]
    page.click("#keep-view")
    page.shows("#cameras", "View 1")
    page.tab_to("#stage")
    page.tab.press(*["ArrowLeft"] * 6)
    page.click("#keep-view", "[aria-label='Rename View 2']")
    page.tab.press(*"<b>Side", "Enter")
    page.shows("#cameras [aria-current=true]", "<b>Side")
    assert page.tab.evaluate("document.activeElement.value") == "<b>Side"
    assert page.scene("tree.authoring.shots.cameras") == ["View 1", "<b>Side"]
    page.shows("#render", "2 pictures")
    assert abs(page.shot()[0] - first).max() > 0.1 * abs(first).max()
    page.click(".go[value='View 1']")
    assert abs(page.shot()[0] - first).max() < 1e-4 * abs(first).max()
    page.click("[aria-label='Remove View 1']")
    assert list(page.scene("tree.cameras")) == ["<b>Side"]
    page.shows("#render", "1 picture")


def test_ticked_metals_and_gems_give_the_pictures_of_the_command(page):
    rules = ["@metal=yellow_gold:satin", "shell.3.*=platinum", "shell.6.*=hidden"]
    page.open(save_ring(), *TINY, *(word for rule in rules for word in ("--part", rule)))
    page.click("#shot-metals summary", tile("rose_gold", "#metals-ticks"), tile("silver", "#metals-ticks"))
    page.click("#shot-gems summary", tile("ruby", "#gems-ticks"))
    page.shows("#render", "2 pictures")
    pictures = zipfile.ZipFile(page.downloaded("#render"))
    assert len(pictures.namelist()) == 2
    page.open_saving()
    scene = page.downloaded("#save-scene")
    for metal in ("rose_gold", "silver"):
        (name,) = (name for name in pictures.namelist() if metal in name)
        changed = [f"@metal={metal}:satin", *rules[1:], "@centre=ruby"]
        rutile("render", scene, "--device", "cpu", *(w for rule in changed for w in ("--part", rule)), "-o", name)
        assert pictures.read(name) == Path(name).read_bytes()


def test_a_turntable_is_downloaded_as_a_video(page):
    page.open(save_ring(), *TINY).click("[name=output][value=video]")
    page.set("#video-format", "gif")
    page.set("#seconds", "1")
    page.shows("#render", "1 video")
    video = page.downloaded("#render").read_bytes()
    assert video.startswith(b"GIF89a")
    assert video.count(b"\x21\xf9\x04") == 24, "a control block comes before each frame"
