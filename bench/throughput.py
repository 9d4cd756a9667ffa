"""Rutile alone: in full HD on a GPU, and on one thread and all."""

from bench.settings import Settings
from bench.table import Table
from tools.command import Json, device_name, render_stats


def paths_a_second(stats: Json) -> float:
    return float(stats["paths"] / stats["seconds"]["render"])


def warm_stats(settings: Settings, arguments: list[object]) -> Json:
    """Once the driver has cached the kernel."""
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
    ring = ["examples/ring.toml", "--device", device, "--size", f"{width}x{height}", "--quality", "final"]
    stats = warm_stats(settings, [*ring, "--denoise", "off"])
    seconds = stats["seconds"]
    print(
        f"\nThe ring at `final` takes {seconds['total']:.2f} s, of which {seconds['render']:.2f} s are "
        f"tracing: {stats['mean_samples']:.0f} samples a pixel at {paths_a_second(stats) / 1e6:.0f} M paths/s."
    )


def run_scaling_benchmark(settings: Settings) -> None:
    """Each thread has as many paths to trace as the one alone."""
    (width, height), samples = settings.size or (480, 270), settings.samples or 8
    title = f"{device_name(settings.rutile, 'cpu')}, M paths/s"
    table = Table(title, "scene", "1 thread", f"{settings.threads} threads", "share of that many times one")
    for name, scene in settings.written_scenes():
        flags = [*scene.reference_arguments(), "--device", "cpu", "--size", f"{width}x{height}"]
        one, every = (
            paths_a_second(render_stats(settings.rutile, [*flags, "--threads", count, "--samples", samples * count]))
            for count in (1, settings.threads)
        )
        table.row(name, one / 1e6, every / 1e6, every / one / settings.threads)
