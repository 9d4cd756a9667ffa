"""The cluster's packets, as src/cluster/packet.h has them, for mock workers."""

import struct

JOIN, FETCH_SCENE, REFUSAL, JOB, PIECE, READY, UNIT, TRACED, SUMS, GOODBYE = 0, 8, 32, 33, 35, 36, 37, 38, 39, 40
CANCEL, FETCH_ARRAYS, PICTURE, PROGRESS, FILM = 4, 34, 41, 42, 43
HEADER = struct.Struct(">HI")


def frame(kind: int, payload: bytes = b"", size: int | None = None) -> bytes:
    return HEADER.pack(kind, len(payload) if size is None else size) + payload


def text(words: str) -> bytes:
    return struct.pack(">H", len(words)) + words.encode()


def join(kernel_id: str, min_paths: int, unit_microseconds: int, protocol: int = 1) -> bytes:
    info = text(kernel_id) + text("mock") + text("cpu") + struct.pack(">?II", True, min_paths, unit_microseconds)
    return frame(JOIN, b"RUTL" + struct.pack(">I", protocol) + info)
