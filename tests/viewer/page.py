"""The viewer's page, as a user sees and works it."""

import json
import shlex
from pathlib import Path

import numpy as np

from tests.command.running import QUICK, read_json, rutile
from tests.command.viewers import Viewer
from tools.browser import SHIFT
from tools.scenes import rings

WINDOW = (832, 484)
IS_AFTER, IS_INSIDE = 4, 16  # bits of compareDocumentPosition
TABLET = (820, 1180)
SMALL = [*QUICK, "--size", "96x64", "--threads", "1", "--denoise", "off"]
TINY = ["--size", "24x16", "--samples", "1", "--caustics", "off"]


def node(selector):
    return f"document.querySelector({json.dumps(selector)})"


def film_of(words):
    """The film that the words of a command give."""
    assert words[:2] == ["rutile", "render"]
    rutile(*words[1:], "--stats", "stats.json")
    return read_json("stats.json")["film_hash"]


def tile(material, grid="#palette"):
    return f"{grid} [value={json.dumps(material)}]"


def save_ring(pieces=None):
    """A bare STL: a band, a centre stone in four prongs, and six accent stones with beads between them."""
    Path("ring.stl").write_bytes(rings.stl_bytes(pieces or rings.halo()))
    return "ring.stl"


class Page:
    def __init__(self, tab, cluster):
        self.tab, self.cluster = tab, cluster

    def open(self, *words, until="Finished"):
        self.viewer = Viewer(*SMALL, *words, "--listen", "127.0.0.1:0")
        self.cluster.started.append(self.viewer)
        self.tab.visit(self.viewer.url)
        self.shows("#activity", until)
        return self.settled() if until == "Finished" else self

    def state(self):
        body = self.tab.evaluate("fetch('next?state=0&picture=0').then(response => response.text())")
        return json.loads(body.partition("\n")[0])

    def settled(self):
        """Waits until the finished picture of every change so far is on show."""
        self.tab.wait_for("""(async () => {
            const { includesEveryChange } = await import("./changes.js");
            const body = await (await fetch("next?state=0&picture=0")).blob();
            const line = (await body.text()).split("\\n")[0];
            const { activity, picture } = JSON.parse(line);
            if (activity !== "done" || !includesEveryChange(picture)) return false;
            const bitmap = await createImageBitmap(body.slice(new Blob([line]).size + 1));
            const latest = document.createElement("canvas");
            [latest.width, latest.height] = [bitmap.width, bitmap.height];
            latest.getContext("2d").drawImage(bitmap, 0, 0);
            return latest.toDataURL() === document.querySelector("canvas").toDataURL();
        })()""")
        self.shows("#activity", "Finished")
        return self

    def scene(self, expression):
        """Of the page's copy of the scene, once that holds every change."""
        return self.tab.evaluate(f"""import("./scene.js").then((module) => module.currentScene())
            .then((scene) => scene.{expression})""")

    def rules(self):
        """The rules that dress the parts, as the scene file has them."""
        return self.scene("tree.render?.part ?? []")

    def parts(self):
        """Each with its role, and the material that it shows."""
        found = self.scene("parts")
        looks = dict(enumerate(found["looks"]))
        return [
            part | {"role": found["groups"][part["group"]]["role"], "look": looks.get(part["look"])}
            for part in found["parts"]
        ]

    def selection(self):
        return sorted(self.tab.evaluate("import('./selection.js').then((module) => module.selectedParts())"))

    def place_of_part(self, index):
        """Where a user would point: the part's pixel that has most of the part around it."""
        self.settled()
        x, y = self.tab.evaluate(f"""(async () => {{
            const {{ partAt, wantSurfaces }} = await import("./surfaces.js");
            const shares = (count) => Array.from({{ length: count }}, (_, i) => (i + 0.5) / count);
            const places = shares(96).flatMap((x) => shares(64).map((y) => [x, y]));
            wantSurfaces("test", true);
            let own = [];
            for (let tries = 0; own.length === 0 && tries < 1000; tries++) {{
                await new Promise(requestAnimationFrame);
                own = places.filter(([x, y]) => partAt({{ x, y }}) === {index});
            }}
            const around = ([x, y]) => own.filter(([u, v]) => Math.hypot(96 * (u - x), 64 * (v - y)) < 3).length;
            return own.map((place) => [around(place), place]).sort((a, b) => b[0] - a[0])[0][1];
        }})()""")
        box = self.get("#picture", "getBoundingClientRect().toJSON()")
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def tab_to(self, selector):
        """Presses Tab, or Shift and Tab, until the focus is on it or in it."""
        self.shows(selector)
        for _ in range(60):
            position = self.get(selector, "compareDocumentPosition(document.activeElement)")
            if position == 0 or position & IS_INSIDE:
                return
            self.tab.press("Tab", modifiers=SHIFT if position & IS_AFTER else 0)
        raise AssertionError(f"Tab does not reach {selector}")

    def shot(self):
        shot = self.settled().state()["picture"]["shot"]
        return np.array(shot["from"]), np.array(shot["at"])

    def pixels(self):
        self.settled()
        width, height, codes = self.tab.evaluate("""(() => {
            const { width, height } = document.querySelector("canvas");
            const copy = new OffscreenCanvas(width, height).getContext("2d");
            copy.drawImage(document.querySelector("canvas"), 0, 0);
            return [width, height, [...copy.getImageData(0, 0, width, height).data]];
        })()""")
        return np.reshape(codes, (height, width, 4))

    def centre(self):
        pixels = self.pixels()
        return pixels[pixels.shape[0] // 2, pixels.shape[1] // 2]

    def get(self, selector, name="textContent"):
        return self.tab.evaluate(f"{node(selector)}.{name}")

    def is_visible(self, selector):
        return self.get(selector, "checkVisibility()")

    def reveal(self, selector):
        """Goes to the tab that holds it."""
        self.tab.wait_for(f"Boolean({node(selector)})")
        if panel := self.get(selector, "closest('[role=tabpanel][hidden]')?.id"):
            self.tab.click(self.place(f"#{panel}-tab"))

    def shows(self, selector, text=""):
        has_text = f"({node(selector)}.innerText ?? '').includes({json.dumps(text)})"
        self.tab.wait_for(f"{node(selector)}?.checkVisibility() && {has_text}")
        return self.get(selector, "innerText")

    def hides(self, selector):
        self.tab.wait_for(f"!{node(selector)}?.checkVisibility()")

    def focused(self):
        return self.tab.evaluate("document.activeElement.id")

    def place(self, selector="#picture", right=0, down=0):
        """So many pixels from its centre."""
        self.get(selector, "scrollIntoView({ block: 'nearest' })")
        box = self.get(selector, "getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down

    def click(self, *selectors):
        for selector in selectors:
            self.reveal(selector)
            self.shows(selector)
            self.tab.click(self.place(selector))

    def set(self, selector, value):
        """Headless Chromium draws no list to choose from. It is one step, so that no new state comes between."""
        self.reveal(selector)
        self.shows(selector)
        taken = self.tab.evaluate(f"""(control => {{
            control.value = {json.dumps(value)};
            const taken = control.value;
            for (const event of ["input", "change"]) control.dispatchEvent(new Event(event));
            return taken;
        }})({node(selector)})""")
        assert taken == value

    def drop(self, *names):
        self.tab.drop(self.place("#stage"), [Path(name) for name in names])

    def open_saving(self):
        if not self.is_visible("#saving"):
            self.click("#show-saving")
        self.shows("#saving")

    def copied_command(self):
        self.open_saving()
        return self.copied("#copy-command")

    def copied(self, button):
        self.click(button)
        return self.clipboard()

    def clipboard(self):
        self.shows("#toasts", "Copied")
        return shlex.split(self.tab.evaluate("navigator.clipboard.readText()"))

    def downloaded(self, button):
        browser, folder = self.tab.browser, Path("downloads").resolve()
        browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder), eventsEnabled=True)
        self.click(button)
        download = browser.take_event("Browser.downloadWillBegin")
        browser.take_event("Browser.downloadProgress", guid=download["guid"], state="completed")
        return folder / download["suggestedFilename"]

    def refused(self):
        """Chromium reports a refused request on its console."""
        self.shows("#toasts .problem")
        (complaint,) = self.tab.console_messages()
        assert "400" in complaint
        return self.get("#toasts .problem")
