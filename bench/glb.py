"""The part of glTF that tools/scenes writes, for the scripts that run inside other renderers."""

import argparse
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]
COMPONENTS = {5123: "<u2", 5125: "<u4", 5126: "<f4"}


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.doc: Json = json.loads(data[20 : 20 + length])
        self.binary = data[28 + length :]
        self.roots: list[int] = self.doc["scenes"][self.doc.get("scene", 0)]["nodes"]

    def view(self, index: int) -> bytes:
        view = self.doc["bufferViews"][index]
        if "byteStride" in view:
            raise ValueError("interleaved buffers are not supported")
        start = view.get("byteOffset", 0)
        return self.binary[start : start + view["byteLength"]]

    def accessor(self, index: int) -> NDArray[Any]:
        a = self.doc["accessors"][index]
        dtype = COMPONENTS[a["componentType"]]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[a["type"]]
        values = np.frombuffer(self.view(a["bufferView"]), dtype, a["count"] * width, a.get("byteOffset", 0))
        return values.reshape(-1, width)

    def light_of(self, node: Json) -> Json:
        """Empty if it has none."""
        link = node.get("extensions", {}).get("KHR_lights_punctual")
        return dict(self.doc["extensions"]["KHR_lights_punctual"]["lights"][link["light"]]) if link else {}


def material_extension(material: Json, name: str, key: str, default: float) -> float:
    return float(material.get("extensions", {}).get("KHR_materials_" + name, {}).get(key, default))


def write_pfm(path: Path, rgb: NDArray[Any]) -> None:
    """Its bottom row is first."""
    path.write_bytes(b"PF\n%d %d\n-1.0\n" % (rgb.shape[1], rgb.shape[0]) + rgb.astype("<f4").tobytes())


def shot_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("glb", type=Path)
    parser.add_argument("pfm", type=Path)
    parser.add_argument("--env", type=Path, help="equirectangular .hdr (default: black)")
    parser.add_argument("--size", type=int, nargs=2, default=(128, 128), metavar=("W", "H"))
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--bounces", type=int, default=8, help="0 is direct light only")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=0, help="0 is all")
    parser.add_argument("--second", type=Path, help="a picture with the next seed; prints the lesser time")
    return parser
