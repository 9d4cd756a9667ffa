"""Rutile beside Cycles and Mitsuba, with equal threads, size, samples and bounces."""

from collections.abc import Iterator, Sequence
from statistics import geometric_mean

from bench.record import record, write_plot
from bench.renderers import Peer, Rutile, Shot, Tracing, installed_peers, unpacked
from bench.settings import Settings
from bench.table import Table
from tools.command import SHARED, device_name, paths_a_second, render_stats
from tools.scenes.catalogue import BENCHMARK, RECIPES, SceneFiles, write_scene

ASSETS = SHARED / "assets"
MODELS: dict[str, tuple[str, list[float]]] = {  # the file, and the camera's position, target and field of view
    "sofa": ("GlamVelvetSofa", [0.9, 1.4, 1.4, 0, 0.4, -0.1, 35]),
    "chess_board": ("chess-board", [160, 195, 260, 11, 20, 0, 35]),
    "apartment": ("dream-apartment", [12, 11, 1, 8.6, 0, -6.6, 35]),
}
SCENES = [*BENCHMARK, *(name for name in RECIPES if name not in BENCHMARK), *MODELS]
PROCESS_SAMPLES = 16

Results = dict[str, list[Tracing | None]]  # by scene: Rutile's, and then each peer's


def shots(settings: Settings, size: tuple[int, int], samples: int) -> Iterator[tuple[str, Shot]]:
    for name in settings.scenes or SCENES:
        if name in RECIPES:
            yield name, Shot(write_scene(name, settings.scratch, settings.seed), size, samples)
        elif (model := ASSETS / f"gltf/{MODELS[name][0]}.glb").exists():
            files = SceneFiles(unpacked(model, settings.scratch), ASSETS / "env/venice_sunset_1k.hdr", 8)
            yield name, Shot(files, size, samples, MODELS[name][1])
        else:
            print(f"{name} is left out: there is no {model}")


def speed_ratio(ours: Tracing | None, theirs: Tracing | None) -> float | None:
    return theirs.seconds / ours.seconds if ours and theirs else None


def error_ratio(ours: Tracing | None, theirs: Tracing | None) -> float | None:
    """The ratio of times to equal error. MSE is inversely proportional to time, so compare time x MSE."""
    return theirs.seconds * theirs.error / (ours.seconds * ours.error) if ours and theirs else None


def cells(ratios: Sequence[float | None]) -> list[str | float]:
    return ["–" if ratio is None else ratio for ratio in ratios]  # noqa: RUF001


def means(rows: Sequence[Sequence[float | None]]) -> list[float | None]:
    columns = ([ratio for ratio in column if ratio] for column in zip(*rows, strict=True))
    return [geometric_mean(column) if column else None for column in columns]


def compare_tracing(
    settings: Settings, peers: list[Peer], size: tuple[int, int], samples: int
) -> tuple[Table, Results]:
    headings = [f"{what} {peer.name}" for what in ("equal error:", "paths/s:") for peer in peers]
    table = Table(
        f"{size[0]}x{size[1]}, {samples} samples", "scene", "M paths/s", "relative MSE", *headings, name_width=22
    )
    results: Results = {}
    rows = {}
    for name, shot in shots(settings, size, samples):
        ours, *theirs = results[name] = [renderer.tracing(shot) for renderer in (Rutile(settings), *peers)]
        assert ours
        rows[name] = [ratio(ours, other) for ratio in (error_ratio, speed_ratio) for other in theirs]
        table.row(name, size[0] * size[1] * samples / ours.seconds / 1e6, f"{ours.error:.2g}", *cells(rows[name]))
        for peer, other in zip(peers, theirs, strict=True):
            if other and abs(other.mean / ours.mean - 1) > 0.15:
                table.note(f"In `{name}`, the picture of {peer.name} is {other.mean / ours.mean:.2f} times as bright.")
    if large := [row for name, row in rows.items() if name in BENCHMARK]:
        table.row("mean of the first four", "", "", *cells(means(large)))
    table.row("mean of all", "", "", *cells(means(list(rows.values()))))
    return table.closed(), results


def whole_processes(settings: Settings, peers: list[Peer], size: tuple[int, int]) -> Table:
    headings = [f"{what} {peer.name}" for what in ("time:", "memory:") for peer in peers]
    table = Table(
        f"The whole process, {size[0]}x{size[1]}, {PROCESS_SAMPLES} samples", "scene", "seconds", "peak, MiB", *headings
    )
    for name in (name for name in settings.scenes or SCENES if name in BENCHMARK):
        shot = Shot(write_scene(name, settings.scratch, settings.seed), size, PROCESS_SAMPLES)
        ours, *theirs = (renderer.process(shot) for renderer in (Rutile(settings), *peers))
        ratios = [other.seconds / ours.seconds for other in theirs] + [
            other.mebibytes / ours.mebibytes for other in theirs
        ]
        table.row(name, ours.seconds, f"{ours.mebibytes:.0f}", *ratios)
    return table.closed()


def ring(settings: Settings, size: tuple[int, int]) -> str:
    flags = ["--size", f"{size[0]}x{size[1]}", "--threads", settings.threads, "--device", "cpu"]
    stats = render_stats(settings.rutile, ["examples/ring.toml", "--quality", "draft", "--denoise", "off", *flags])
    rate = paths_a_second(stats) / 1e6
    return f"No peer can express the ring's crystals. Rutile traces it at {rate:.2f} M paths/s."


def run_benchmark(settings: Settings) -> None:
    size, samples = settings.size or (192, 108), settings.samples or 64
    peers, absent = installed_peers(settings)
    opening = f"{device_name(settings.rutile, 'cpu')}, {settings.threads} threads."
    opening += "".join(f" {name} is absent." for name in absent)
    print(opening)
    table, results = compare_tracing(settings, peers, size, samples)
    parts = [
        opening,
        table.text,
        whole_processes(settings, [peer for peer in peers if peer.imports], settings.size or (320, 180)).text,
        ring(settings, size),
    ]
    print(f"\n{parts[-1]}")
    if settings.record:
        ratios = {name: [error_ratio(row[0], other) for other in row[1:]] for name, row in results.items()}
        write_plot([peer.name for peer in peers], ratios)
        record("peers", "\n\n".join(parts))
