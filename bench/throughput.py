"""Rutile's throughput: in full HD on a GPU, and on one CPU thread against all."""

from concurrent.futures import ThreadPoolExecutor

from bench.settings import Settings
from bench.table import Table
from tools.command import Json, device_name, paths_a_second, render_stats

FINAL_SAMPLING = ["--samples", "512", "--min-samples", "32", "--noise", "0.05"]  # which examples/ring.toml overrides


def warm_stats(settings: Settings, arguments: list[object]) -> Json:
    """Measures a render after a warm-up run, so that the driver has cached the kernel."""
    render_stats(settings.rutile, [*arguments, "--size", "16x16"])
    return render_stats(settings.rutile, arguments)


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cuda", settings.size or (1920, 1080), settings.samples or 128
    flags = ["--device", device, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples"
    table = Table(title, "scene", "M paths/s", "M rays/s", "first sample, s", "megakernel, M paths/s")
    for name, scene in settings.written_scenes():
        stats = warm_stats(settings, [*scene.reference_arguments(), *flags])
        seconds = stats["seconds"]
        paths, rays = (stats[count] / seconds["render"] / 1e6 for count in ("paths", "rays"))
        other = render_stats(settings.rutile, [*scene.reference_arguments(), *flags, "--pipeline", "megakernel"])
        table.row(name, paths, rays, seconds["load"] + seconds["build"], paths_a_second(other) / 1e6)
    table = Table("The ring at final quality", "noise", "mean samples", "M paths/s", "tracing, s", "process, s")
    ring = ["examples/ring.toml", "--device", device, "--size", f"{width}x{height}", "--quality", "final"]
    for name, more in {"the file's": [], "the quality's": FINAL_SAMPLING}.items():
        stats = warm_stats(settings, [*ring, *more])
        seconds = stats["seconds"]
        table.row(name, stats["mean_samples"], paths_a_second(stats) / 1e6, seconds["render"], seconds["total"])


def run_scaling_benchmark(settings: Settings) -> None:
    """Separate processes share only the machine, so they show what its caches, clocks and memory allow."""
    (width, height), samples, count = settings.size or (480, 270), settings.samples or 8, settings.threads
    headings = ["one thread", f"{count} threads", f"over {count} times one", f"over {count} processes"]
    table = Table(f"{device_name(settings.rutile, 'cpu')}, M paths/s", "scene", *headings)

    def rate(flags: list[str], threads: int) -> float:
        sampling: list[object] = ["--threads", threads, "--samples", samples * threads]
        return paths_a_second(render_stats(settings.rutile, [*flags, *sampling])) / 1e6

    for name, scene in settings.written_scenes():
        flags = [*scene.reference_arguments(), "--device", "cpu", "--size", f"{width}x{height}"]
        one, every = rate(flags, 1), rate(flags, count)
        with ThreadPoolExecutor(count) as pool:
            apart = sum(pool.map(rate, [flags] * count, [1] * count))
        table.row(name, one, every, every / one / count, every / apart)
