"""Rutile alone, in full HD on a GPU."""

from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, render_stats


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cuda", settings.size or (1920, 1080), settings.samples or 64
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples"
    table = Table(title, "scene", "M paths/s", "M rays/s", "build, s", "total, s", "megakernel, M paths/s")
    for name, scene in settings.written_scenes():
        stats = render_stats(settings.rutile, [*scene.reference_arguments(), *flags])
        seconds = stats["seconds"]
        paths, rays = (stats[count] / seconds["render"] / 1e6 for count in ("paths", "rays"))
        other = render_stats(settings.rutile, [*scene.reference_arguments(), *flags, "--pipeline", "megakernel"])
        table.row(
            name, paths, rays, seconds["build"], seconds["total"], other["paths"] / other["seconds"]["render"] / 1e6
        )
