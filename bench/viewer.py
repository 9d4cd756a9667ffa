"""How soon the viewer's page shows a picture, and what the viewer costs over time."""

import json
import os
import random
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from math import cos, sin
from pathlib import Path
from statistics import median

from bench.pave import STONES, write_models
from bench.settings import Settings
from bench.table import Table
from tools.browser import Browser, Tab
from tools.command import SHARED, Json, device_name
from tools.viewer import VIEWING_AT, ViewerClient

SOFA = SHARED / "assets/gltf/GlamVelvetSofa.glb"
WINDOW = (1280, 800)
STARTS, DRAGS, CHANGES, MOVES, EDITS, RELOADS, IDLE_SECONDS = 5, 15, 15, 1000, 1000, 100, 5
METALS, GEMS = ("rose_gold", "platinum:brushed", "yellow_gold"), ("sapphire", "emerald", "ruby")
PRESETS = ("leather", "#c04020", "velvet")
PAUSE_SECONDS = (0.3, 1.2)  # between two changes
HAS_FULL_SIZE = "drawn.at(-1)?.width >= document.getElementById('picture').clientWidth - 1"
WATCH_PAGE = """
    window.drawn = [];
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (bitmap, ...place) {
        draw.call(this, bitmap, ...place);
        if (this.canvas.id !== "picture") return;
        drawn.push({ width: bitmap.width, ms: performance.timeOrigin + performance.now() });
    };
    addEventListener("pointermove", (event) => (window.movedMs = performance.timeOrigin + event.timeStamp));
"""

Edit = Callable[[list[Json], int], Json]  # from the groups of parts and the number of the step


class Viewer(ViewerClient):
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stderr
        super().__init__(next(found[1] for line in process.stderr if (found := re.search(VIEWING_AT, line))))
        self.proc = Path("/proc", str(process.pid))

    def show(self, options: Json) -> None:
        """Changes options, and waits for the first picture that uses them."""
        revision = self.post("change", options=options)["revision"]
        self.until(lambda state: state["picture"]["revision"] >= revision)

    def edit(self, *edits: Json) -> None:
        """Makes one undo step, and waits for the first picture that has it."""
        revision = self.post("edit", edits=edits)["revision"]
        self.until(lambda state: state["picture"]["revision"] >= revision)

    def part_groups(self) -> list[Json]:
        """The groups of equal parts, once they are listed."""
        self.until(lambda state: state["scene"] and state["scene"]["serial"])
        return list(json.loads(self.get("parts"))["groups"])

    def finish(self) -> None:
        if self.state.get("activity") != "done":
            self.wait_until_done()

    def megabytes(self) -> float:
        return int((self.proc / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def processor_seconds(self) -> float:
        user, system = (self.proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def viewing(settings: Settings, model: Path, *flags: str) -> Iterator[Viewer]:
    words = [str(settings.rutile), "view", str(model), "--listen", "127.0.0.1:0", "--no-open", *flags]
    words += ["--device", settings.device or "cpu", "--threads", str(settings.threads)]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Viewer(process)
        finally:
            process.kill()


def first_picture_ms(settings: Settings, tab: Tab) -> float:
    tab.visit("about:blank")
    start = time.time()
    with viewing(settings, SOFA) as viewer:
        tab.visit(viewer.url)
        return float(tab.wait_for("drawn[0]?.ms")) - 1000 * start


def drag_ms(settings: Settings, tab: Tab) -> Iterator[float]:
    """Each move interrupts the full-size render, so the next small picture is the response to it."""
    with viewing(settings, SOFA) as viewer:
        tab.visit(viewer.url)
        tab.wait_for("drawn.length")
        tab.mouse("Pressed", (300, 400))
        for step in range(1, DRAGS + 1):
            tab.wait_for(HAS_FULL_SIZE)
            large = tab.evaluate("drawn.splice(0).at(-1).width")
            tab.mouse("Moved", (300 + 10 * step, 400))
            yield tab.wait_for(f"drawn.find(each => each.width < {large})?.ms") - tab.evaluate("movedMs")
        tab.mouse("Released", (300, 400))


def change_ms(settings: Settings, tab: Tab, model: Path, edit: Edit) -> Iterator[float]:
    """From the page's request to its next picture. Each change interrupts the full-size render, as a drag does."""
    with viewing(settings, model) as viewer:
        tab.visit(viewer.url)
        groups = viewer.part_groups()
        tab.wait_for(HAS_FULL_SIZE)
        large = tab.evaluate("drawn.at(-1).width")
        for step in range(CHANGES):
            time.sleep(random.Random(step).uniform(*PAUSE_SECONDS))
            tab.evaluate("drawn.length = 0")
            body = json.dumps(json.dumps({"edits": [edit(groups, step)]}))
            start = tab.evaluate(
                f"fetch('edit', {{method: 'POST', body: {body}}}), performance.timeOrigin + performance.now()"
            )
            yield tab.wait_for(f"drawn.find(each => each.width < {large})?.ms") - start


def dressing(role: str, materials: tuple[str, ...], only_one: bool = False) -> Edit:
    """Gives the next material to all parts of a role, or to another one of them each time."""

    def edit(groups: list[Json], step: int) -> Json:
        parts = [part for group in groups if group["role"] == role for part in group["parts"]]
        chosen = [random.Random(step).choice(parts)] if only_one else parts
        return {"dress": chosen, "material": materials[step % len(materials)]}

    return edit


def move_lamp(_: list[Json], step: int) -> Json:
    lamp = {
        "kind": "disc",
        "position": [3 * sin(step), 3, 3],
        "look_at": [0, 0, 0],
        "intensity": 9,
        "with_studio": True,
    }
    return {"key": ["light", 0], "value": lamp}


def measure_delays(settings: Settings, tab: Tab) -> None:
    title = f"The viewer on {device_name(settings.rutile, settings.device or 'cpu')}; the ring has {STONES:,} stones"
    table = Table(title, "until a picture is drawn", "times", "median, ms", "worst, ms", name_width=32)
    delays = {
        "sofa, from the command": [first_picture_ms(settings, tab) for _ in range(STARTS)],
        "sofa, from a drag": list(drag_ms(settings, tab)),
        "sofa, a material": list(change_ms(settings, tab, SOFA, dressing("other", PRESETS))),
        "sofa, a lamp": list(change_ms(settings, tab, SOFA, move_lamp)),
    }
    edits = {
        "the metal": dressing("metal", METALS),
        "all stones": dressing("accent", GEMS),
        "one stone": dressing("accent", GEMS, only_one=True),
        "one piece of metal": dressing("metal", METALS, only_one=True),
    }
    for name, ring in zip(("glTF", "STL"), write_models(settings.scratch), strict=True):
        for what, edit in edits.items():
            delays[f"{name} ring, {what}"] = list(change_ms(settings, tab, ring, edit))
    for name, times in delays.items():
        table.row(name, str(len(times)), f"{median(times):.0f}", f"{max(times):.0f}")


def measure_costs(settings: Settings, tab: Tab) -> None:
    model = Path(shutil.copy(SOFA, settings.scratch))

    def move(step: int) -> None:
        viewer.show({"look-from": f"{5 * sin(step):.3f},2,{5 * cos(step):.3f}", "look-at": "0,0.4,0"})

    def edit(step: int) -> None:
        colour = f"#{step * 7919 % 0x1000000:06x}"
        material = (colour, {"metal": "gold", "roughness": step % 100 / 100}, f"leather:{colour}")[step % 3]
        viewer.edit(move_lamp([], step) if step % 4 == 3 else {"dress": [step % 2], "material": material})

    def reload(_: int) -> None:
        serial = viewer.state["scene"]["serial"]
        shutil.copy(SOFA, model)
        viewer.until(lambda state: state["scene"]["serial"] != serial)
        move(0)

    with viewing(settings, model, "--samples", str(settings.samples or 2)) as viewer:
        tab.visit(viewer.url)
        table = Table("Resident memory at a finished picture, MB", "", "before", "a tenth", "half", "all")
        for name, act, count in (("moves", move, MOVES), ("edits", edit, EDITS), ("reloads", reload, RELOADS)):
            sizes = []
            for step in range(count + 1):
                if step in (0, count // 10, count // 2, count):
                    viewer.finish()
                    sizes.append(f"{viewer.megabytes():.0f}")
                act(step)
            table.row(f"{count} {name}", *sizes)
        viewer.finish()
        before = viewer.processor_seconds()
        time.sleep(IDLE_SECONDS)
        print(f"\nA finished picture took {viewer.processor_seconds() - before:.2f} s of CPU in {IDLE_SECONDS} s.")


def run_benchmark(settings: Settings) -> None:
    if not SOFA.exists():
        print(f"\nThe viewer is skipped: there is no {SOFA}")
        return
    with closing(Browser(settings.scratch / "profile")) as browser:
        tab = Tab(browser, *(settings.size or WINDOW))
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=WATCH_PAGE)
        measure_delays(settings, tab)
        measure_costs(settings, tab)
