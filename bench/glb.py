"""Reads the subset of glTF that tools/scenes writes, for the scripts that run inside other renderers."""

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
        """The node's punctual light, or an empty dict."""
        link = node.get("extensions", {}).get("KHR_lights_punctual")
        return dict(self.doc["extensions"]["KHR_lights_punctual"]["lights"][link["light"]]) if link else {}


def material_extension(material: Json, name: str, key: str, default: float) -> float:
    return float(material.get("extensions", {}).get("KHR_materials_" + name, {}).get(key, default))
