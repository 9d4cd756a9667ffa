"""What sharing a render over TCP costs, and how many workers one server can feed."""

import asyncio
import json
import os
import re
import resource
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from bench.network import LOOPBACK, open_delay_proxy, run_mock_worker
from bench.settings import Settings
from bench.table import Table
from tools.command import Json, device_name, paths_a_second, render_stats, run
from tools.scenes.catalogue import write_scene

DELAY_SECONDS = 0.05  # in each direction
MOCKS, MOCK_PATHS_A_SECOND = 1000, 5e6
WITH_SECRET = os.environ | {"RUTILE_TOKEN": "for a benchmark on loopback"}


def rate(stats: Json) -> float:
    return paths_a_second(stats)


def seconds_with_start(stats: Json) -> float:
    """Includes opening the device and building, and for a worker joining and fetching the scene."""
    return float(stats["seconds"]["build"] + stats["seconds"]["render"])


@asynccontextmanager
async def serving(settings: Settings, flags: Sequence[object]) -> AsyncIterator[int]:
    """Starts a server that traces nothing itself, and yields its port. Waits for it to exit after the block."""
    words = [settings.rutile, "serve", *flags, "--device", "none", "--listen", f"{LOOPBACK}:0"]
    server = await asyncio.create_subprocess_exec(*map(str, words), stderr=asyncio.subprocess.PIPE, env=WITH_SECRET)
    assert server.stderr
    log = await server.stderr.readuntil(b"listening on") + await server.stderr.readline()
    rest = asyncio.create_task(server.stderr.read())
    yield int(re.findall(rb"\d+", log)[-1])
    if await server.wait() != 0:
        raise SystemExit((log + await rest).decode())


async def run_workers(settings: Settings, port: int, workers: int, delay: float) -> None:
    """Divides the threads among the workers, and waits until the server has ended them."""
    async with await open_delay_proxy(port, delay) as line:
        address = f"{LOOPBACK}:{line.sockets[0].getsockname()[1] if delay else port}"
        words = [settings.rutile, "work", address, "--once", "--device", settings.device or "cpu"]
        words += ["--threads", settings.threads // workers]
        started = [
            await asyncio.create_subprocess_exec(*map(str, words), stderr=asyncio.subprocess.DEVNULL, env=WITH_SECRET)
            for _ in range(workers)
        ]
        await asyncio.gather(*(worker.wait() for worker in started))


def outputs(stats: Path) -> list[object]:
    return ["-o", stats.with_suffix(".pfm"), "--stats", stats]


async def shared_stats(settings: Settings, flags: Sequence[object], workers: int, delay: float) -> Json:
    stats = settings.scratch / "served.json"
    async with serving(settings, [*flags, *outputs(stats), "--wait-for", workers]) as port:
        await run_workers(settings, port, workers, delay)
    return dict(json.loads(stats.read_text()))


def real_workers(settings: Settings, scene: Sequence[object]) -> None:
    device, (width, height) = settings.device or "cpu", settings.size or (960, 540)
    samples = settings.samples or 16 * settings.threads
    flags = [*scene, "--size", f"{width}x{height}", "--samples", samples, "--threads", settings.threads]
    ways = {"one worker": (1, 0.0), f"{DELAY_SECONDS * 1e3:.0f} ms each way": (1, DELAY_SECONDS)}
    if device == "cpu":
        ways[f"{settings.threads} one-thread workers"] = (settings.threads, 0.0)
    title = f"{device_name(settings.rutile, device)}, {width}x{height}, {samples} samples"
    table = Table(title, "over TLS", "render, s", "M paths/s", "of local", "with the start", "same film", name_width=22)
    local = render_stats(settings.rutile, [*flags, "--device", device])
    table.row("local", local["seconds"]["render"], rate(local) / 1e6, "", "", "")
    for way, (workers, delay) in ways.items():
        stats = asyncio.run(shared_stats(settings, flags, workers, delay))
        is_same = "yes" if stats["film_hash"] == local["film_hash"] else "NO"
        shares = rate(stats) / rate(local), seconds_with_start(local) / seconds_with_start(stats)
        table.row(way, stats["seconds"]["render"], rate(stats) / 1e6, *shares, is_same)


async def mocked_stats(settings: Settings, flags: Sequence[object]) -> Json:
    kernel_id, stats = json.loads(run([settings.rutile, "devices", "--json"]))["kernel_id"], settings.scratch / "m.json"
    async with serving(settings, [*flags, *outputs(stats), "--insecure", "--wait-for", MOCKS, "--threads", 1]) as port:
        mocks = []
        for _ in range(MOCKS):
            mocks.append(asyncio.create_task(run_mock_worker(port, kernel_id, MOCK_PATHS_A_SECOND)))
            await asyncio.sleep(0.001)  # the server limits the connections that have not yet joined
        await asyncio.gather(*mocks)
    return dict(json.loads(stats.read_text()))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def mock_workers(settings: Settings, scene: Sequence[object]) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    title = f"{MOCKS} mock workers of {MOCK_PATHS_A_SECOND / 1e6:g} M paths/s each, 1920x1080"
    table = Table(title, "samples", "render, s", "of their speed", "server, cores", "peak, MB")
    for samples in (1 << 14, 1 << 16):
        before = children_seconds()
        stats = asyncio.run(mocked_stats(settings, [*scene, "--size", "1920x1080", "--samples", samples]))
        seconds = stats["seconds"]["render"]
        share, cores = rate(stats) / (MOCKS * MOCK_PATHS_A_SECOND), (children_seconds() - before) / seconds
        table.row(str(samples), seconds, share, cores, stats["peak_memory_bytes"] / 1e6)


def run_benchmark(settings: Settings) -> None:
    real_workers(settings, write_scene("product", settings.scratch, settings.seed).reference_arguments())


def run_mock_benchmark(settings: Settings) -> None:
    mock_workers(settings, write_scene("product", settings.scratch, settings.seed).reference_arguments())
