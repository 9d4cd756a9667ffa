"""Videos play in a browser, in their colours."""

import base64
from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import QUICK, rutile
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box

# Plays to the end, and gives the duration, then the last frame's corner and centre.
PLAY = """(async () => {
    const isGif = TYPE === "image/gif", media = document.createElement(isGif ? "img" : "video");
    media.muted = media.autoplay = true;
    await new Promise((done, fail) => {
        media[isGif ? "onload" : "onended"] = done;
        media.onerror = () => fail(new Error(media.error?.message));
        media.src = `data:${TYPE};base64,BYTES`;
        document.body.append(media);
    });
    const page = new OffscreenCanvas(65, 49).getContext("2d");
    page.drawImage(media, 0, 0);
    return [media.duration ?? null, ...[[1, 1], [32, 24]].map(at => [...page.getImageData(...at, 1, 1).data])];
})()"""


@pytest.mark.parametrize("kind", ["video/mp4", "video/webm", "image/gif"])
def test_a_video_plays_in_its_colours(tab, kind):
    s = Scene()
    paint = s.material((0.604, 0.133, 0.033))  # sRGB 204, 102, 51
    s.doc["materials"][paint]["extensions"]["KHR_materials_unlit"] = {}
    s.add(box(), paint)
    inputs.save(s)
    path = Path("turn." + kind.split("/")[1])
    flags = ["--size", "65x49", "--view", "standard", "--catcher", "off", "--turntable", "4", "--fps", "20"]
    rutile("render", "scene.glb", *QUICK, *flags, "-o", path)
    tab.visit("about:blank")
    script = PLAY.replace("TYPE", repr(kind)).replace("BYTES", base64.b64encode(path.read_bytes()).decode())
    duration, corner, centre = tab.evaluate(script)
    assert duration == (None if kind == "image/gif" else pytest.approx(0.2))
    assert corner[3] == 0 if kind == "video/webm" else corner == [255] * 4
    assert centre == pytest.approx([204, 102, 51, 255], abs=4)
