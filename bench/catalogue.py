"""A batch of small pictures on a cluster: handed to the workers whole, and with each picture shared among them all."""

import asyncio
import json
import time
from collections.abc import Sequence
from pathlib import Path

from bench.cluster import DELAY_SECONDS, children_seconds, run_workers, serving
from bench.network import MockPicture, run_mock_worker
from bench.settings import Settings
from bench.table import Table
from tools.command import run
from tools.scenes.catalogue import write_scene

WAYS = {"shared": ["--time-limit", 3600], "whole": []}  # a picture with a time limit is always shared
DELAYS = (0.0, DELAY_SECONDS)
MOCKS, MOCK_PICTURES, MOCK_PICTURE, MOCK_PATHS_A_SECOND = 16, 66, MockPicture(128, 128, 128), 1e6
PICTURES_A_WORKER = 8


def turntable(settings: Settings, pictures: int, folder: str) -> list[object]:
    model = write_scene("product", settings.scratch, settings.seed).model
    return [model, "--turntable", pictures, "-o", settings.scratch / folder / "###.png"]


async def serve_mocks(settings: Settings, flags: Sequence[object], delay: float) -> None:
    kernel_id = json.loads(run([settings.rutile, "devices", "--json"]))["kernel_id"]
    async with serving(settings, [*flags, "--insecure", "--wait-for", MOCKS]) as port:
        mocks = (run_mock_worker(port, kernel_id, MOCK_PATHS_A_SECOND, MOCK_PICTURE, delay) for _ in range(MOCKS))
        await asyncio.gather(*mocks)


def mock_workers(settings: Settings) -> None:
    width, height, samples = MOCK_PICTURE
    flags = [*turntable(settings, MOCK_PICTURES, "mocked"), "--size", f"{width}x{height}", "--samples", samples]
    flags += ["--quality", "reference", "--background", "env", "--catcher", "off"]
    title = f"{MOCK_PICTURES} pictures of {width}x{height} with {samples} samples, "
    title += f"on {MOCKS} mock workers of {MOCK_PATHS_A_SECOND / 1e6:g} M paths/s each"
    table = Table(title, "each way", "seconds", "of their speed", "server, processor s", "gain", name_width=16)
    ideal = MOCK_PICTURES * width * height * samples / (MOCKS * MOCK_PATHS_A_SECOND)
    for delay in DELAYS:
        seconds = {}
        for way, own_flags in WAYS.items():
            start, before = time.monotonic(), children_seconds()
            asyncio.run(serve_mocks(settings, [*flags, *own_flags], delay))
            seconds[way] = time.monotonic() - start
            cells = seconds[way], ideal / seconds[way], children_seconds() - before, seconds["shared"] / seconds[way]
            table.row(f"{1e3 * delay:.0f} ms, {way}", *cells)


async def serve_real_workers(settings: Settings, flags: Sequence[object], delay: float) -> float:
    """Returns the processor seconds of the server and the workers together."""
    before = children_seconds()
    async with serving(settings, [*flags, "--wait-for", settings.threads]) as port:
        await run_workers(settings, port, settings.threads, delay)
    return children_seconds() - before


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def real_workers(settings: Settings) -> None:
    (width, height), pictures = settings.size or (128, 128), PICTURES_A_WORKER * settings.threads
    flags: list[object] = [
        "--size",
        f"{width}x{height}",
        *(["--samples", settings.samples] if settings.samples else []),
    ]
    title = f"{pictures} denoised pictures of {width}x{height}, on {settings.threads} one-thread workers"
    table = Table(title, "each way", "seconds", "processor s", "gain", "same files", name_width=16)
    start, before = time.monotonic(), children_seconds()
    run([settings.rutile, "render", *turntable(settings, pictures, "local"), *flags, "--device", "cpu"])
    table.row("local", time.monotonic() - start, children_seconds() - before, "", "")
    seconds = {}
    for way, own_flags in WAYS.items():
        start = time.monotonic()
        words = [*turntable(settings, pictures, way), *flags, *own_flags]
        processor_seconds = asyncio.run(serve_real_workers(settings, words, DELAY_SECONDS))
        seconds[way] = time.monotonic() - start
        is_same = "yes" if contents(settings.scratch / way) == contents(settings.scratch / "local") else "NO"
        cells = seconds[way], processor_seconds, seconds["shared"] / seconds[way], is_same
        table.row(f"{1e3 * DELAY_SECONDS:.0f} ms, {way}", *cells)


def run_benchmark(settings: Settings) -> None:
    mock_workers(settings)
    real_workers(settings)
