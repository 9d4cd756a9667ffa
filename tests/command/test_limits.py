"""Past a limit of docs/limits.md, the message names that limit, within a gigabyte of memory."""

import json
import struct
import zlib
from pathlib import Path

import pytest

from tests.command.running import QUICK, rutile

WITHIN_A_GIGABYTE = ["prlimit", f"--data={1 << 30}"]
BALL = '[[object]]\nshape = "sphere"\n'


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [name]


def oversized(name, mebibytes):
    with Path(name).open("wb") as file:
        file.truncate((mebibytes << 20) + 1)
    return [name]


def scene(text):
    return saved("scene.toml", f"format = 1\n{text}\n{BALL}")


def chain(link, length):
    """Each file names the next."""
    for i in range(length):
        saved(f"{i}.toml", "format = 1\n" + link.replace("NEXT", f'"{i + 1}.toml"'))
    saved(f"{length}.toml", "format = 1\n" + BALL)
    return ["0.toml"]


def textured(width, height):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    parts = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(b"0"), b"IEND"]
    saved("large.png", b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts)))
    return scene(BALL + 'content = { image = "large.png" }')


def lit_by(width, height):
    return ["scene.glb", "--env", *saved("sky.hdr", f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n")]


def gltf(vertices, **more):
    kinds = {"POSITION": (5126, "VEC3"), "JOINTS_0": (5123, "VEC4"), "WEIGHTS_0": (5126, "VEC4")}
    accessors = [{"componentType": component, "type": kind, "count": vertices} for component, kind in kinds.values()]
    mesh = {"primitives": [{"attributes": {name: i for i, name in enumerate(kinds)}}]}
    document = {"asset": {"version": "2.0"}, "accessors": accessors, "meshes": [mesh], "nodes": [{"mesh": 0}]}
    return saved("model.gltf", json.dumps(document | {"scenes": [{"nodes": [0]}]} | more))


def skinned(count):
    joints = list(range(1, count + 1))
    return gltf(3, nodes=[{"mesh": 0, "skin": 0, "children": joints}] + [{}] * count, skins=[{"joints": joints}])


def strip(triangles):
    """Its indices are a hole in a file."""
    size = triangles + 2
    with Path("hole.bin").open("wb") as file:
        file.truncate(size)
    indices = {"bufferView": 0, "componentType": 5121, "count": size, "type": "SCALAR"}
    return gltf(
        3,
        buffers=[{"uri": "hole.bin", "byteLength": size}],
        bufferViews=[{"buffer": 0, "byteLength": size}],
        accessors=[vectors(3), indices],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
    )


def vectors(count):
    return {"componentType": 5126, "count": count, "type": "VEC3"}


BARE_MESH = {"primitives": [{"attributes": {"POSITION": 0}}]}


def instanced(count):
    node = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}
    return gltf(3, accessors=[vectors(3), vectors(count)], meshes=[BARE_MESH], nodes=[node])


def compressed(size):
    stream = {"buffer": 0, "byteLength": 3, "mode": "ATTRIBUTES", "count": size // 16, "byteStride": 16}
    return gltf(
        3,
        buffers=[{"uri": "data:;base64,AAAA", "byteLength": 3}],
        bufferViews=[{"extensions": {"EXT_meshopt_compression": stream}}],
        accessors=[vectors(3) | {"bufferView": 0}],
        meshes=[BARE_MESH],
    )


def design(facets):
    return saved("stone.asc", "GemCad 5.0\ng 96 0\n" + "".join(f"a {i / 200 - 40} 1 0\n" for i in range(facets)))


CASES = {
    "samples": (lambda: ["scene.glb", "--samples", "1048577"], 1048576),
    "bounces": (lambda: ["scene.glb", "--bounces", "1025"], 1024),
    "threads": (lambda: ["scene.glb", "--threads", "4097"], 4096),
    "devices": (lambda: ["scene.glb", "--device", ",".join(f"cuda:{i}" for i in range(33))], 32),
    "a picture's side": (lambda: ["scene.glb", "--size", "32769x1"], 32768),
    "a picture's pixels": (lambda: ["scene.glb", "--size", "16385x16384"], 268435456),
    "a WebP's side": (lambda: ["scene.glb", "--size", "16384x16384", "-o", "out.webp"], 16383),
    "a texture's side": (lambda: textured(32769, 1), 32768),
    "a texture's pixels": (lambda: textured(16385, 16384), 268435456),
    "a sky's side": (lambda: lit_by(32769, 1), 32768),
    "a sky's pixels": (lambda: lit_by(32768, 16384), 268435456),
    "a coordinate": (lambda: scene(BALL + "at = [2e12, 0, 0]"), "1e+12"),
    "fonts": (lambda: scene("".join(f'[text.{i}]\ntext = "a"\nweight = {400 + i / 100}\n' for i in range(4097))), 4096),
    "noise": (lambda: scene("[materials.m]\nlayers = [" + "{}," * 5 + "]"), 4),
    "contents": (lambda: scene(BALL + "content = [" + "{}," * 9 + "]"), 8),
    "bands": (lambda: scene("[gems.g]\nindex = 2\nbands = [" + "{centre = 500, width = 99, peak = 1}," * 33 + "]"), 32),
    "tools": (lambda: scene('[[object]]\ncut = "emerald"\n' + '[[object.tool]]\nkind = "sphere"\n' * 513), 512),
    "steam": (lambda: scene("[[steam]]\n" * 257), 256),
    "a sky's layers": (lambda: scene('[sky]\nkind = "mix"\n' + '[[sky.layer]]\nkind = "iso"\n' * 65), 64),
    "a room's lights": (lambda: scene("[sky.room]\n" + "[[sky.room.lights]]\n" * 1025), 1024),
    "triangles": (lambda: strip(250000001), 250000000),
    "nodes": (lambda: instanced(16000000), 16000000),
    "what a glTF expands to": (lambda: compressed((8 << 30) + 16), "8 GiB"),
    "characters": (lambda: scene(f'[text.long]\ntext = "{"a" * 1000001}"'), 1000000),
    "marks": (lambda: scene('[text.tall]\ntext = "a' + "\\u0301" * 101 + '"'), 100),
    "an accessor without a view": (lambda: gltf(16777218), 16777216),
    "joints": (lambda: skinned(65537), 65536),
    "a design's size": (lambda: oversized("stone.asc", 16), "16 MiB"),
    "facets": (lambda: design(10001), 10000),
    "a scene file's size": (lambda: oversized("scene.toml", 64), "64 MiB"),
    "lists in lists": (lambda: scene(f"authoring = {'[' * 33}{']' * 33}"), 32),
    "includes": (lambda: chain("include = NEXT", 33), 32),
    "prefabs": (lambda: chain("[[object]]\nprefab = NEXT", 33), 32),
    "bases": (lambda: chain("base = NEXT", 33), 32),
    "objects": (lambda: chain("[[object]]\nprefab = NEXT\n" * 10, 7), 1000000),
    "a .json's size": (lambda: oversized("scene.json", 256), "256 MiB"),
    "a .json's levels": (lambda: saved("scene.json", '{"camera":' + "[" * 2048 + "]" * 2048 + "}"), 2048),
    "a .cfg's size": (lambda: oversized("scene.cfg", 16), "16 MiB"),
    "a .cfg's levels": (lambda: saved("scene.cfg", f"a = {'(' * 257}{')' * 257};"), 256),
}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(case):
    make, limit = CASES[case]
    result = rutile("render", *QUICK, "--threads", "1", *make(), status=None, launcher=WITHIN_A_GIGABYTE)
    assert result.returncode in (2, 3), result.stderr
    assert f" {limit}" in result.stderr.replace(",", ""), result.stderr
    assert "memory" not in result.stderr


def many_textures():
    textured(16384, 16384)
    material = "newmtl m{0}\nmap_Kd {0}.png\n".format
    for i in range(15):
        Path(f"{i}.png").write_bytes(Path("large.png").read_bytes())
    saved("a.mtl", "".join(map(material, range(15))))
    return saved(
        "a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n" + "".join(f"usemtl m{i}\nf 1 2 3\n" for i in range(15))
    )


def many_copies():
    return gltf(16777215, meshes=[{"primitives": BARE_MESH["primitives"] * 64}])


@pytest.mark.parametrize("make", [many_textures, many_copies])
def test_a_total_that_memory_cannot_reach_is_an_error(make):
    result = rutile("render", *QUICK, "--threads", "1", *make(), status=1, launcher=WITHIN_A_GIGABYTE)
    assert "out of memory" in result.stderr
