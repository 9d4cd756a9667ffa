"""What crystal optics cost: the paths/s of one stone as each class of crystal, over those of RGB glass."""

import json
import statistics

from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, render_stats, run
from tools.scenes.optics import Keys, Shot, furnace

RUNS = 5
BOUNCES = 32
TARGETS = {"diamond": 1 / 2, "calcite": 1 / 3, "moissanite": 1 / 3, "topaz": 1 / 6, "potassium_niobate": 1 / 6}


def stone_of(material: Keys) -> Shot:
    """A brilliant that fills most of the frame, with nothing else to hide its cost."""
    return furnace("diamond").but("--env", "studio", "--bounces", str(BOUNCES), materials={"stone": material})


def paths_per_second(settings: Settings, shot: Shot, flags: list[object]) -> float:
    """On the CPU this uses the process's own CPU time, so other load on the machine matters little."""
    usage = settings.scratch / "usage"
    arguments = [*shot.write(settings.scratch / "stone.toml"), *flags]
    stats = render_stats(settings.rutile, arguments, ["time", "--format", "%U %S", "--output", usage])
    seconds = sum(map(float, usage.read_text().split())) if stats["device"] == "cpu" else stats["seconds"]["render"]
    return float(stats["paths"] / seconds)


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cpu", settings.size or (256, 256), settings.samples or 32
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    library = {gem["name"]: gem for gem in json.loads(run([settings.rutile, "gem", "list", "--json"]))["materials"]}
    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples, median of {RUNS} runs"
    table = Table(title, "gem", "crystal class", "M paths/s", "glass", "ratio", "target", name_width=17)
    for name, target in TARGETS.items():
        glass = {"base": 1, "transmission": 1, "roughness": 0, "ior": library[name]["index"]}
        shots = [stone_of({"gem": name}), stone_of(glass)]
        rounds = [[paths_per_second(settings, shot, flags) for shot in shots] for _ in range(RUNS)]
        rates = [statistics.median(runs) / 1e6 for runs in zip(*rounds, strict=True)]
        table.row(name, library[name]["class"], *rates, statistics.median(a / b for a, b in rounds), target)
