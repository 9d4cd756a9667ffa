"""What a batch costs besides its pictures: a thousand small models, and twelve shots of one."""

import json
import time
from pathlib import Path

import numpy as np

from bench.settings import Settings
from bench.table import Table
from tools.command import Json, run
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box, sphere

MODELS, ANGLES, VARIANTS = 1000, "hero,front,back,top", ("oak", "ash", "elm")


def small_model(random: np.random.Generator) -> Scene:
    scene = Scene()
    scene.add(box(), scene.material(roughness=0.6, texture=scene.texture(random.random((64, 64, 3)))))
    scene.add(sphere(24), scene.material(random.random(3), 0.4), (0, 0.9, 0), random.uniform(0.2, 0.4))
    return scene


def model_with_variants(random: np.random.Generator) -> Scene:
    """It has half a million triangles, and a texture of 1024x1024 for each variant."""
    scene = Scene()
    woods = [scene.material(roughness=0.6, texture=scene.texture(random.random((1024, 1024, 3)))) for _ in VARIANTS]
    scene.add(sphere(360), woods[0])
    mappings = [{"material": wood, "variants": [index]} for index, wood in enumerate(woods)]
    scene.doc["meshes"][0]["primitives"][0]["extensions"] = {"KHR_materials_variants": {"mappings": mappings}}
    scene.doc["extensions"] = {"KHR_materials_variants": {"variants": [{"name": name} for name in VARIANTS]}}
    return scene


def render(settings: Settings, source: Path, *flags: object) -> tuple[float, list[Json]]:
    """Returns the time of the command, and the statistics of its pictures in the order of their names."""
    out = settings.scratch / f"{source.stem}-{len(flags)}"
    name = out / "{name}-{variant}-{angle}"
    command = [settings.rutile, "render", source, "--device", settings.device or "cpu", "--threads", settings.threads]
    start = time.monotonic()
    run([*command, "--background", "#ffffff", *flags, "-o", f"{name}.jpg", "--stats", f"{name}.json"])
    return time.monotonic() - start, [json.loads(path.read_text()) for path in sorted(out.glob("*.json"))]


def total(stats: list[Json], *stages: str) -> float:
    return float(sum(own["seconds"][stage] for own in stats for stage in stages))


def measure_many(settings: Settings, random: np.random.Generator) -> None:
    folder = settings.scratch / "models"
    folder.mkdir()
    for number in range(MODELS):
        (folder / f"{number:04}.glb").write_bytes(small_model(random).glb_bytes())
    size = "{}x{}".format(*settings.size or (256, 256))
    samples = ["--samples", settings.samples] if settings.samples else []
    seconds, stats = render(settings, folder, "--size", size, *samples, "--report", settings.scratch / "report.html")
    work = total(stats, "render", "denoise")
    peaks = [stats[count - 1]["peak_memory_bytes"] / 1e6 for count in (MODELS // 10, MODELS)]
    title = f"{MODELS:,} small models at {size} on {stats[-1]['device']}, --threads {settings.threads}"
    table = Table(
        title, "", "command, s", "tracing and denoising, s", "ratio", "peak after a tenth, MB", "at the end, MB"
    )
    table.row("all", seconds, work, seconds / work, *peaks)
    table.closed()


def measure_shots(settings: Settings, random: np.random.Generator) -> None:
    model = settings.scratch / "chair.glb"
    model.write_bytes(model_with_variants(random).glb_bytes())
    table = Table("One model with three variants, at 16x16 with one sample, in seconds", "shots", "load", "build")
    for lists in ([], ["--variant", "all", "--angles", ANGLES]):
        _, stats = render(settings, model, "--size", "16x16", "--samples", 1, "--denoise", "off", *lists)
        table.row(str(len(stats)), f"{total(stats, 'load'):.3f}", f"{total(stats, 'build'):.3f}")
    table.closed()


def run_benchmark(settings: Settings) -> None:
    random = np.random.default_rng(settings.seed)
    measure_shots(settings, random)
    measure_many(settings, random)
