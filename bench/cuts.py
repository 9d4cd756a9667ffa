"""Cut stones: an emerald's paths/s, what concave tools cost, and the time of a tilt plot."""

import csv
import io
import json

from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, paths_a_second, render_stats, run
from tools.scenes.cuts import TOOLS, carved, stone
from tools.scenes.optics import Shot

BOUNCES = 12
IDLE_TOOL = {"kind": "sphere", "at": [0, 9, 0]}  # misses the stone, but makes it use plane intersection


def time_tilt(settings: Settings, device: str) -> None:
    stats = settings.scratch / "tilt.json"
    flags = ["--gem", "emerald", "--device", device, "--threads", settings.threads, "--stats", stats]
    rows = list(csv.DictReader(io.StringIO(run([settings.rutile, "gem", "tilt", "round-brilliant", *flags]))))
    worst = max(float(value) for row in rows for name, value in row.items() if name.endswith("error"))
    made = json.loads(stats.read_text())
    table = Table("rutile gem tilt", "gem", "points", "worst error", "M paths", "tracing, s", "process, s")
    table.row("emerald", len(rows), f"{worst:.4f}", made["paths"] / 1e6, *map(made["seconds"].get, ("render", "total")))


def run_benchmark(settings: Settings) -> None:
    device, (width, height) = settings.device or "cpu", settings.size or (960, 540)
    samples = settings.samples or (4 if device == "cpu" else 256)
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]

    def rate(shot: Shot) -> float:
        arguments = [*shot.write(settings.scratch / "stone.toml"), "--bounces", BOUNCES, *flags]
        stats = render_stats(settings.rutile, arguments)
        return paths_a_second(stats) / 1e6

    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples, {BOUNCES} bounces"
    table = Table(title, "emerald", "M paths/s", "time over the brilliant's", name_width=28)
    plain = rate(stone("round-brilliant", "emerald"))
    table.row("round brilliant", plain, 1.0)
    shots = {
        "emerald cut": stone("emerald", "emerald"),
        "brilliant, by planes": stone("round-brilliant", "emerald", [IDLE_TOOL]),
    }
    for name, shot in (shots | {f"128 tools: {kind}": carved(kind, 128) for kind in TOOLS}).items():
        own = rate(shot)
        table.row(name, own, plain / own)
    if device != "cpu":
        time_tilt(settings, device)
