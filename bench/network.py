"""Mocks for the cluster benchmark: a proxy that adds latency, and workers that return noise instead of tracing."""

import asyncio
import ctypes
import ctypes.util
import random
import struct
import time
from functools import cache
from typing import NamedTuple

from tools.packets import (
    CANCEL,
    FILM,
    GOODBYE,
    HEADER,
    JOB,
    JOIN,
    PICTURE,
    PROGRESS,
    READY,
    SUMS,
    TRACED,
    UNIT,
    frame,
    join,
)

LOOPBACK = "127.0.0.1"
CHANNELS = 3  # of an opaque film without denoising features
HEARTBEAT_SECONDS = 0.2


async def forward_delayed(source: asyncio.StreamReader, target: asyncio.StreamWriter, seconds: float) -> None:
    loop = asyncio.get_running_loop()
    while chunk := await source.read(1 << 20):
        loop.call_later(seconds, target.write, chunk)
    await asyncio.sleep(seconds)
    target.close()


async def open_delay_proxy(port: int, seconds: float) -> asyncio.Server:
    """Starts a proxy to `port` that delays all data by `seconds` in each direction."""

    async def connect(near_reader: asyncio.StreamReader, near_writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(
            forward_delayed(near_reader, far_writer, seconds), forward_delayed(far_reader, near_writer, seconds)
        )

    return await asyncio.start_server(connect, LOOPBACK, 0)


def compressed(data: bytes) -> bytes:
    """As one Zstandard frame. Such frames can be concatenated."""
    zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
    zstd.ZSTD_compress.restype = ctypes.c_size_t
    packed = ctypes.create_string_buffer(2 * len(data) + 64)
    size = zstd.ZSTD_compress(packed, ctypes.c_size_t(len(packed)), data, ctypes.c_size_t(len(data)), 1)
    return packed.raw[:size]


@cache
def packed_sums(pixels: int) -> bytes:
    return compressed(b"".join(struct.pack("<Q", random.getrandbits(32)) for _ in range(pixels * CHANNELS)))


class MockPicture(NamedTuple):
    width: int
    height: int
    samples: int


@cache
def packed_film(picture: MockPicture, seconds: float) -> bytes:
    """As src/cluster/whole_picture.c packs it."""
    pixels = picture.width * picture.height
    header = struct.pack("<5Q4dQ", pixels * picture.samples, 0, 0, 0, 0, 0, 0, seconds, 0, False)
    return compressed(header) + packed_sums(pixels) + compressed(struct.pack("<I", picture.samples) * pixels)


async def run_mock_worker(
    port: int, kernel_id: str, paths_a_second: float, picture: MockPicture | None = None, delay: float = 0
) -> None:
    """Answers each unit or whole picture with noise, after the time that a machine of this speed would take at `delay`
    seconds from the server. Fetching a scene takes it one round trip, and building no time."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    writer.write(join(kernel_id, 1 << 14, 100000))
    loop, busy_until, kind = asyncio.get_running_loop(), 0.0, JOIN
    answers: list[asyncio.TimerHandle] = []  # to the last picture
    while kind != GOODBYE:
        kind, size = HEADER.unpack(await reader.readexactly(HEADER.size))
        payload = await reader.readexactly(size)
        if kind == JOB:
            loop.call_later(4 * delay, writer.write, frame(READY, payload[:4]))
        if kind == UNIT:
            job, lease, x, y, width, height, _, samples = struct.unpack_from(">IQ6I", payload)
            seconds = width * height * samples / paths_a_second
            traced = frame(TRACED, struct.pack(">IQQ", job, lease, round(seconds * 1e6)))
            sums = struct.pack(">IIQ4IQQ", job, 1, lease, x, y, width, height, 0, 0) + packed_sums(width) * height
            busy_until = max(busy_until + 1e-6, time.monotonic() + delay) + seconds
            loop.call_at(busy_until + delay, writer.write, traced + frame(SUMS, sums))
        if kind == PICTURE and picture:
            number, seconds = payload[:4], picture.width * picture.height * picture.samples / paths_a_second
            answers = []
            for beat in range(1, int(seconds / HEARTBEAT_SECONDS) + 1):
                done = beat * HEARTBEAT_SECONDS
                fields = struct.pack(
                    ">IQQ", int(1e6 * done / seconds), int(1e3 * (seconds - done)), int(paths_a_second)
                )
                answers.append(loop.call_later(4 * delay + done, writer.write, frame(PROGRESS, number + fields)))
            film = frame(FILM, number + packed_film(picture, seconds))
            answers.append(loop.call_later(4 * delay + seconds, writer.write, film))
        if kind == CANCEL and answers and answers[-1].when() > loop.time():
            while answers:
                answers.pop().cancel()
            writer.write(frame(FILM, number))
    writer.close()
