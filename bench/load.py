"""How the wait for the first sample, and the memory, grow with a model's size."""

import time
from pathlib import Path

from bench.settings import Settings
from bench.table import Table
from tools.command import Json, device_name, render_stats
from tools.scenes.scan import bumpy_ring, write_ply

FOLDER = Path("build/bench")
MILLIONS = (1, 10)
RUNS = 5
PAUSE_SECONDS = 5


def written_scan(millions: int, seed: int) -> Path:
    path = FOLDER / f"scan_{millions}m.ply"
    FOLDER.mkdir(parents=True, exist_ok=True)
    write_ply(bumpy_ring(millions * 10**6, seed), path)
    return path


def cold_run(rutile: Path, arguments: list[object]) -> Json:
    """Pauses before each run, because a virtual machine hands out recently freed memory much faster than other
    memory."""
    time.sleep(PAUSE_SECONDS)
    return render_stats(rutile, arguments)


def first_sample_seconds(stats: Json) -> float:
    return float(stats["seconds"]["load"] + stats["seconds"]["build"])


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cpu", settings.size or (64, 64), settings.samples or 1
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    scans = [written_scan(millions, settings.seed) for millions in MILLIONS]
    # Interleaved, so that load on the machine slows both alike.
    rounds = [[cold_run(settings.rutile, [scan, *flags]) for scan in scans] for _ in range(RUNS)]
    medians = [sorted(runs, key=first_sample_seconds)[RUNS // 2] for runs in zip(*rounds, strict=True)]

    title = f"Binary PLY on {device_name(settings.rutile, device)}: {settings.threads} threads, median of {RUNS} runs"
    table = Table(title, "triangles", "load, s", "build, s", "first sample, s", "ratio", "peak, bytes a triangle")
    for stats in medians:
        wait, peak = first_sample_seconds(stats), stats["peak_memory_bytes"] / stats["triangles"]
        times = (f"{seconds:.3f}" for seconds in (stats["seconds"]["load"], stats["seconds"]["build"], wait))
        table.row(f"{stats['triangles']:,}", *times, wait / first_sample_seconds(medians[0]), f"{peak:.0f}")
