"""Scaling: how time and memory grow with ten times the triangles, instances, lights, texels, glyphs or pixels."""

import random
import string
from collections.abc import Callable
from pathlib import Path

import numpy as np

from bench.costs import STAGE, lamps
from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, render_stats
from tools.scenes.gltf import Scene
from tools.scenes.scan import bumpy_ring, write_ply
from tools.scenes.shapes import quad, sphere

RUNS = 3


def saved(path: Path, content: bytes) -> list[object]:
    path.write_bytes(content)
    return [path]


def triangles(folder: Path, count: int) -> list[object]:
    write_ply(bumpy_ring(count, 0), folder / "scan.ply")
    return [folder / "scan.ply"]


def instances(folder: Path, count: int) -> list[object]:
    scene = Scene()
    ball = scene.mesh((sphere(24), scene.material()))
    for place in np.random.default_rng(0).uniform(0, 4 * count ** (1 / 3), (count, 3)):
        scene.node(tuple(place), mesh=ball)
    return saved(folder / "balls.glb", scene.glb_bytes())


def lights(folder: Path, count: int) -> list[object]:
    return saved(folder / "lamps.toml", lamps(count).encode())


def texels(folder: Path, count: int) -> list[object]:
    scene, side = Scene(), round(count**0.5)
    ramps = np.add.outer(np.arange(side), np.arange(side), dtype=np.float32) % 256 / 256
    scene.add(quad(), scene.material(texture=scene.texture(np.dstack([ramps] * 3))))
    return saved(folder / "print.glb", scene.glb_bytes())


def glyphs(folder: Path, count: int) -> list[object]:
    rng, side = random.Random(1), round(count**0.5)
    words = "\\n".join("".join(rng.choices(string.ascii_letters, k=side)) for _ in range(side))
    return saved(folder / "page.toml", f'{STAGE}[text.page]\ntext = "{words}"\nsize = {4 / side}\n'.encode())


def pixels(folder: Path, count: int) -> list[object]:
    side = round(count**0.5)
    return [*lights(folder, 1), "--size", f"{side}x{side}", "--samples", 1]


USUAL: dict[Callable[[Path, int], list[object]], int] = {
    triangles: 300_000,
    instances: 20_000,
    lights: 2_000,
    texels: 2048**2,
    glyphs: 10_000,
    pixels: 1024**2,
}


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cpu", settings.size or (64, 64), settings.samples or 4
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    flags += ["-o", settings.scratch / "growth.png"]
    title = f"{device_name(settings.rutile, device)}, the whole process, best of {RUNS} runs"
    table = Table(title, "ten times the", "usual", "seconds", "ratio", "peak, MB", "ratio")

    def cost(arguments: list[object]) -> tuple[float, float]:
        runs = [render_stats(settings.rutile, [*flags, *arguments]) for _ in range(RUNS)]
        return min(run["seconds"]["total"] for run in runs), min(run["peak_memory_bytes"] for run in runs) / 1e6

    for write, count in USUAL.items():
        usual, large = (cost(write(settings.scratch, times * count)) for times in (1, 10))
        table.row(write.__name__, f"{count:,}", large[0], large[0] / usual[0], f"{large[1]:.0f}", large[1] / usual[1])
