"""The peak memory of a large frame with denoising features."""

from bench.icon import SCENE
from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, render_stats


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cpu", settings.size or (3840, 2160), settings.samples or 3
    scene = settings.scratch / "icon.toml"
    scene.write_text(SCENE)
    arguments = [scene, "--device", device, "--size", f"{width}x{height}", "--threads", settings.threads]
    # Adaptive, because that keeps more for each pixel.
    arguments += ["--samples", samples, "--min-samples", 2, "--noise", 0.5, "-o", settings.scratch / "frame.png"]
    arguments += ["--aov", f"albedo={settings.scratch / 'albedo.pfm'}"]
    title = f"{device_name(settings.rutile, device)}, {width}x{height} with guides and a catcher, {samples} samples"
    table = Table(title, "denoise", "peak, GB", "bytes a pixel", "finish, s")
    for denoise in ("off", "on"):
        stats = render_stats(settings.rutile, [*arguments, "--denoise", denoise])
        peak = stats["peak_memory_bytes"]
        table.row(denoise, peak / 1e9, f"{peak / (width * height):.0f}", stats["seconds"]["finish"])
