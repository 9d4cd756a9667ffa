"""The cost of limiting GPU submissions' duration, on many layers of glass in 4K."""

from bench.settings import Settings
from bench.table import Table
from tools.command import device_name, paths_a_second, render_stats
from tools.scenes.optics import Keys, Shot

LIMIT_MS = 12


def deep_glass() -> Shot:
    """Under a band of sky, twelve panes before a pile of balls, all of glass."""
    panes: list[Keys] = [{"shape": "box", "size": [5, 1.2, 0.02], "at": [0, 0, 1 + i / 10]} for i in range(12)]
    balls: list[Keys] = [
        {"shape": "sphere", "radius": 0.2, "at": [x / 2.4, y / 2.4, -z / 2.4]}
        for x in range(-5, 6)
        for y in (-1, 0, 1)
        for z in range(4)
    ]
    keys: Keys = {
        "camera": {"at": [0, 0.4, 5], "look_at": [0, 0.4, 0], "fov": 35},
        "sky": {"kind": "studio"},
        "materials": {"glass": {"base": 1, "transmission": 1, "roughness": 0, "ior": 1.5}},
        "object": [{**thing, "material": "glass"} for thing in panes + balls],
    }
    return Shot(keys, ("--bounces", "256"))


def run_benchmark(settings: Settings) -> None:
    device, (width, height), samples = settings.device or "cuda", settings.size or (3840, 2160), settings.samples or 8
    shot = [*deep_glass().write(settings.scratch / "glass.toml"), "--size", f"{width}x{height}", "--samples", samples]
    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples, {LIMIT_MS} ms"
    table = Table(title, "pipeline", "unpaced, M paths/s", "paced", "ratio", "submissions", "late", "longest, ms")
    for pipeline in ("megakernel", "wavefront"):
        flags = [*shot, "--device", device, "--pipeline", pipeline]
        free, paced = (render_stats(settings.rutile, flags + more) for more in ([], ["--max-submission-ms", LIMIT_MS]))
        rates = [paths_a_second(stats) / 1e6 for stats in (free, paced)]
        counts = [paced[key] for key in ("submissions", "late_submissions", "longest_submission_ms")]
        table.row(pipeline, *rates, rates[1] / rates[0], *counts)
