"""Write a .glb without its Draco or meshopt compression, which neither packaged Blender can read."""

import ctypes
import json
import struct
import sys
from pathlib import Path

import DracoPy
import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1]))
from bench.glb import COMPONENTS, Glb, Json

DRACO, MESHOPT = "KHR_draco_mesh_compression", "EXT_meshopt_compression"


class Unpacker(Glb):
    def append(self, data: bytes) -> Json:
        self.binary += bytes(-len(self.binary) % 4) + data
        return {"buffer": 0, "byteOffset": len(self.binary) - len(data), "byteLength": len(data)}

    def unpack_view(self, view: Json) -> None:
        """Decodes a meshopt buffer view. Filters are not supported."""
        packed = view.pop("extensions")[MESHOPT]
        name = {"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}[packed["mode"]]
        source = self.binary[packed.get("byteOffset", 0) :][: packed["byteLength"]]
        count, stride, size = map(ctypes.c_size_t, (packed["count"], packed["byteStride"], len(source)))
        plain = ctypes.create_string_buffer(count.value * stride.value)
        decode = ctypes.CDLL("libmeshoptimizer.so")[f"meshopt_decode{name}"]
        if packed.get("filter", "NONE") != "NONE" or decode(plain, count, stride, source, size) != 0:
            sys.exit("a buffer view cannot be decoded")
        view |= self.append(plain.raw)

    def unpack_primitive(self, primitive: Json) -> None:
        packed = primitive["extensions"].pop(DRACO)
        mesh = DracoPy.decode(self.view(packed["bufferView"]))
        arrays = {primitive["indices"]: np.ravel(mesh.faces)}
        for name, number in packed["attributes"].items():
            arrays[primitive["attributes"][name]] = mesh.get_attribute_by_unique_id(number)["data"]
        for index, values in arrays.items():
            accessor = self.doc["accessors"][index]
            accessor |= {"bufferView": len(self.doc["bufferViews"]), "byteOffset": 0, "count": len(values)}
            self.doc["bufferViews"].append(self.append(values.astype(COMPONENTS[accessor["componentType"]]).tobytes()))

    def unpacked(self) -> bytes:
        for view in self.doc["bufferViews"]:
            if MESHOPT in view.get("extensions", {}):
                self.unpack_view(view)
        for primitive in (primitive for mesh in self.doc["meshes"] for primitive in mesh["primitives"]):
            if DRACO in primitive.get("extensions", {}):
                self.unpack_primitive(primitive)
        for key in {"extensionsUsed", "extensionsRequired"} & self.doc.keys():
            self.doc[key] = [name for name in self.doc[key] if name not in (DRACO, MESHOPT)]
        self.append(b"")
        self.doc["buffers"] = [{"byteLength": len(self.binary)}]
        text = json.dumps(self.doc).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(Unpacker(Path(sys.argv[1])).unpacked())
