"""The cost of single features: the render time of a scene with the feature, divided by that of a baseline scene."""

import random
import statistics
import string
from collections.abc import Callable

from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, render_stats, run

RUNS = 5
SIZE = (320, 180)

STAGE = """format = 1
[camera]
at = [0, 5, 9]
look_at = [0, 0.5, 0]
[materials]
grey = { base = [0.6, 0.6, 0.6] }
glass = { base = [0.95, 0.97, 1], transmission = 1, roughness = 0.05 }
[[object]]
shape = "plane"
size = [40, 40]
material = "grey"
"""


def block(at: list[float], size: list[float], material: str) -> str:
    return f'[[object]]\nshape = "box"\nat = {at}\nsize = {size}\nmaterial = "{material}"\n'


def lamps(count: int) -> str:
    rng = random.Random(1)
    blocks = [block([rng.uniform(-5, 5), 0.5, rng.uniform(-5, 5)], [0.7, 1, 0.7], "grey") for _ in range(40)]
    places = [[rng.uniform(-6, 6), rng.uniform(1.5, 4), rng.uniform(-6, 6)] for _ in range(count)]
    lights = [f'[[light]]\nkind = "point"\nposition = {at}\nintensity = {50 / count}\n' for at in places]
    return "".join([STAGE, *blocks, *lights])


def glass_stack(shadows: str) -> str:
    panes = [block([0, 0.2 + 0.15 * level, 0], [7 - 0.1 * level, 0.08, 7], "glass") for level in range(12)]
    light = '[sky]\nkind = "uniform"\n[[light]]\nkind = "point"\nposition = [2, 6, 1]\nintensity = 30\n'
    return "".join([STAGE, *panes, light, f'[render]\ntransmissive_shadows = "{shadows}"\n'])


PAGE = """format = 1
[camera]
projection = "orthographic"
height = 9
[sky]
kind = "uniform"
[[object]]
name = "page"
shape = "plane"
size = [16, 9]
rotate = [90, 0, 0]
"""


def page_of_text(settings: Settings, lines: int, letters: int) -> tuple[str, str]:
    """A page of text that fills the frame, and a baseline that shows an image of it with two texels per pixel."""
    rng = random.Random(1)
    words = "\\n".join("".join(rng.choices(string.ascii_letters, k=letters)) for _ in range(lines))
    size = 16 / (0.6 * letters)
    text = f'''{PAGE}[text.words]
text = "{words}"
font = "DejaVu Serif"
size = {size}
line_height = {9 / lines / size}
on = "page"
rotate = [-90, 0, 0]
'''
    width, height = settings.size or SIZE
    scene, picture = settings.scratch / "page.toml", settings.scratch / "page.png"
    scene.write_text(text)
    run([settings.rutile, "render", scene, "--size", f"{2 * width}x{2 * height}", "--samples", 4, "-o", picture])
    return text, PAGE + 'content = { image = "page.png" }\n'


# Each returns the scene with the feature and its baseline. It may put files in the scratch folder.
PAIRS: dict[str, Callable[[Settings], tuple[str, str]]] = {
    "1,000 point lights, over 10": lambda _: (lamps(1000), lamps(10)),
    "transmissive shadows under 12 panes": lambda _: (glass_stack("on"), glass_stack("off")),
    "255 glyphs, over an image": lambda settings: page_of_text(settings, 5, 51),
    "10,000 glyphs, over an image": lambda settings: page_of_text(settings, 50, 200),
}


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cpu", settings.size or SIZE, settings.samples or 16
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples, median of {RUNS} runs"
    table = Table(title, "feature", "with, s", "baseline, s", "ratio", name_width=max(map(len, PAIRS)))
    for name, make_pair in PAIRS.items():
        paths = [settings.scratch / "with.toml", settings.scratch / "baseline.toml"]
        for path, text in zip(paths, make_pair(settings), strict=True):
            path.write_text(text)
        # Interleaved, so that load on the machine slows both alike.
        rounds = [
            [
                render_stats(settings.rutile, [path, "--quality", "reference", *flags])["seconds"]["render"]
                for path in paths
            ]
            for _ in range(RUNS)
        ]
        seconds = [statistics.median(runs) for runs in zip(*rounds, strict=True)]
        table.row(name, *(f"{value:.3f}" for value in seconds), statistics.median(a / b for a, b in rounds))
