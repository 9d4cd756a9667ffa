"""Render a generated scene to a PFM with Mitsuba 3 in its LLVM mode, as near to Rutile's conventions as it goes."""

import argparse
import math
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import drjit as dr
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).resolve().parents[1]))
from bench.glb import Glb, Json, material_extension
from bench.peer_script import shot_parser, write_pfm

Array = NDArray[Any]
Geometry = dict[str, Array]  # glTF's attributes, and "indices"

MIN_INSTANCED_TRIANGLES = 100_000  # over all copies of a mesh; fewer are faster in one BVH
MAX_INSTANCES = 5_000  # Mitsuba compiles code for each; 20,000 gave no sample in 8 minutes and 11 GB
GAP = 1e-4  # between the two faces of a two-sided emitter


def matrix_of(node: Json) -> Array:
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix


def transform(matrix: Array) -> Any:
    return mi.ScalarTransform4f(matrix.tolist())


def moved(part: Geometry, matrix: Array) -> Geometry:
    linear = matrix[:3, :3]
    result = part | {"POSITION": part["POSITION"] @ linear.T + matrix[:3, 3]}
    if "NORMAL" in part:
        normals = part["NORMAL"] @ np.linalg.inv(linear)
        result["NORMAL"] = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    return result | {"indices": part["indices"][:, :: 1 if np.linalg.det(linear) > 0 else -1]}


def joined(parts: list[Geometry]) -> Geometry:
    starts = np.cumsum([0] + [len(part["POSITION"]) for part in parts])
    result = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return result | {
        "indices": np.concatenate([part["indices"] + start for part, start in zip(parts, starts, strict=False)])
    }


def face_spans(part: Geometry) -> Array:
    a, b, c = part["POSITION"][part["indices"]].transpose(1, 0, 2)
    return np.cross(b - a, c - a)


def with_backs(part: Geometry) -> Geometry:
    """Adds reversed faces, because Mitsuba's area lights emit from the front only."""
    apart = {
        name: values[part["indices"].ravel()] for name, values in part.items() if name not in ("indices", "NORMAL")
    }
    spans, indices = face_spans(part), np.arange(part["indices"].size).reshape(-1, 3)
    normals = np.repeat(spans / np.maximum(np.linalg.norm(spans, axis=1, keepdims=True), 1e-30), 3, axis=0)
    backs = apart | {"POSITION": apart["POSITION"] - GAP * normals, "indices": indices[:, ::-1]}
    return joined([apart | {"indices": indices}, backs])


class Loader(Glb):
    def __init__(self, path: Path, scratch: Path) -> None:
        super().__init__(path)
        self.scratch = scratch
        self.things: list[Any] = []
        self.camera: Json = {}
        self.bsdfs = [mi.load_dict(self.bsdf(material)) for material in self.doc["materials"]]
        placements = defaultdict(list)
        for node, matrix in self.walk(self.roots, np.eye(4)):
            if "mesh" in node:
                placements[node["mesh"]].append(matrix)
            if "camera" in node:
                self.add_camera(self.doc["cameras"][node["camera"]]["perspective"], matrix)
            if light := self.light_of(node):
                self.add_light(light, matrix)
        if sum(map(len, placements.values())) > MAX_INSTANCES:
            print("It has too many instances")
            sys.exit()
        self.add_meshes(placements)

    def walk(self, indices: list[int], above: Array) -> Iterator[tuple[Json, Array]]:
        for node in (self.doc["nodes"][index] for index in indices):
            matrix = above @ matrix_of(node)
            yield node, matrix
            yield from self.walk(node.get("children", []), matrix)

    def texels(self, texture: Json) -> Array:
        """Returns linear RGBA."""
        path = self.scratch / "texture.png"
        path.write_bytes(self.view(self.doc["images"][self.doc["textures"][texture["index"]]["source"]]["bufferView"]))
        return np.array(mi.Bitmap(str(path)).convert(mi.Bitmap.PixelFormat.RGBA, mi.Struct.Type.Float32, False))

    def colour(self, factor: Array, texture: Json | None) -> Json:
        if texture is None:
            return {"type": "rgb", "value": factor.tolist()}
        return {
            "type": "bitmap",
            "bitmap": mi.Bitmap((self.texels(texture)[..., :3] * factor).astype("f")),
            "raw": True,
        }

    def bsdf(self, item: Json) -> Json:
        pbr = item["pbrMetallicRoughness"]
        base = self.colour(np.array(pbr["baseColorFactor"][:3]), pbr.get("baseColorTexture"))
        roughness, metallic = pbr["roughnessFactor"], pbr["metallicFactor"]
        coat = material_extension(item, "clearcoat", "clearcoatFactor", 0)
        if material_extension(item, "transmission", "transmissionFactor", 0):
            glass = {"type": "dielectric", "int_ior": material_extension(item, "ior", "ior", 1.5), "ext_ior": 1.0}
            return (
                glass | {"type": "roughdielectric", "distribution": "ggx", "alpha": roughness**2}
                if roughness
                else glass
            )
        side = {"type": "principled", "base_color": base, "roughness": roughness, "metallic": metallic, "eta": 1.5}
        if coat:
            side |= {"clearcoat": coat, "clearcoat_gloss": 1.0}
        if material_extension(item, "specular", "specularFactor", 1) == metallic == 0:
            side = {"type": "diffuse", "reflectance": base}
        if metallic and not roughness:
            side = {"type": "conductor", "specular_reflectance": base}
        both = {"type": "twosided", "side": side}
        if item.get("alphaMode") != "MASK":
            return both
        solid = (self.texels(pbr["baseColorTexture"])[..., 3:] >= item["alphaCutoff"]).astype("f")
        return {"type": "mask", "opacity": {"type": "bitmap", "bitmap": mi.Bitmap(solid), "raw": True}, "inner": both}

    def shape(self, part: Geometry, material: int) -> Any:
        item, properties = self.doc["materials"][material], mi.Properties()
        properties["bsdf"] = self.bsdfs[material]
        strength = material_extension(item, "emissive_strength", "emissiveStrength", 1)
        if (emission := np.array(item.get("emissiveFactor", [0, 0, 0])) * strength).any():
            power = np.linalg.norm(face_spans(part), axis=1).sum() * emission.mean()
            radiance = self.colour(emission, item.get("emissiveTexture"))
            # The square root of the power, since Mitsuba picks lights without regard to distance.
            properties["emitter"] = mi.load_dict(
                {"type": "area", "radiance": radiance, "sampling_weight": float(power**0.5)}
            )
            part = with_backs(part)
        buffers = {"POSITION": "vertex_positions", "NORMAL": "vertex_normals", "TEXCOORD_0": "vertex_texcoords"}
        mesh = mi.Mesh(
            "mesh", len(part["POSITION"]), len(part["indices"]), properties, "NORMAL" in part, "TEXCOORD_0" in part
        )
        values = mi.traverse(mesh)
        values["faces"] = part["indices"].astype("uint32").ravel()
        for name in buffers.keys() & part.keys():
            values[buffers[name]] = part[name].astype("f").ravel()
        values.update()
        return mesh

    def add_meshes(self, placements: dict[int, list[Array]]) -> None:
        """Meshes that are not instanced are merged by material."""
        flat: dict[tuple[int, frozenset[str]], list[Geometry]] = defaultdict(list)
        for index, matrices in placements.items():
            parts = [
                (
                    {name: self.accessor(i) for name, i in primitive["attributes"].items()}
                    | {"indices": self.accessor(primitive["indices"]).reshape(-1, 3).astype(int)},
                    primitive["material"],
                )
                for primitive in self.doc["meshes"][index]["primitives"]
            ]
            if (len(matrices) - 1) * sum(len(part["indices"]) for part, _ in parts) < MIN_INSTANCED_TRIANGLES:
                for part, material in parts:
                    flat[material, frozenset(part)] += [moved(part, matrix) for matrix in matrices]
                continue
            group = mi.load_dict(
                {"type": "shapegroup"} | {f"part{i}": self.shape(*part) for i, part in enumerate(parts)}
            )
            self.things += [group, *({"type": "instance", "group": group, "to_world": transform(m)} for m in matrices)]
        self.things += [self.shape(joined(parts), material) for (material, _), parts in flat.items()]

    def add_camera(self, lens: Json, matrix: Array) -> None:
        self.camera = {"type": "perspective", "fov": math.degrees(lens["yfov"]), "fov_axis": "y"}
        self.camera["to_world"] = transform(matrix @ np.diag([-1, 1, -1, 1]))

    def add_light(self, light: Json, matrix: Array) -> None:
        colour = self.colour(np.array(light["color"]) * light["intensity"], None)
        made = {"type": light["type"], "to_world": transform(matrix @ np.diag([-1, 1, -1, 1]))}
        made["irradiance" if light["type"] == "directional" else "intensity"] = colour
        if spot := light.get("spot"):
            made |= {
                "beam_width": math.degrees(spot["innerConeAngle"]),
                "cutoff_angle": math.degrees(spot["outerConeAngle"]),
            }
        self.things.append(made)


def load_scene(args: argparse.Namespace, scratch: Path) -> Any:
    loader = Loader(args.glb, scratch)
    if args.env:
        sky = {"type": "envmap", "filename": str(args.env), "to_world": transform(np.diag([-1, 1, -1, 1]))}
        loader.things.append(sky | {"sampling_weight": 4.0})
    film = {"type": "hdrfilm", "width": args.size[0], "height": args.size[1], "rfilter": {"type": "box"}}
    sensor = loader.camera | {"film": film, "sampler": {"type": "multijitter", "sample_count": args.samples}}
    scene = {"type": "scene", "sensor": sensor, "integrator": {"type": "path", "max_depth": args.bounces + 2}}
    return mi.load_dict(scene | {f"thing{i}": thing for i, thing in enumerate(loader.things)})


def render(scene: Any, seed: int, path: Path) -> float:
    """Returns the seconds that Mitsuba's kernels ran, without their compilation."""
    with dr.scoped_set_flag(dr.JitFlag.KernelHistory):
        pixels = np.array(mi.render(scene, seed=seed))
    write_pfm(path, pixels[::-1])
    return float(sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000)


def main() -> None:
    args = shot_parser(__doc__).parse_args()
    if math.isqrt(args.samples) ** 2 != args.samples:
        sys.exit("Mitsuba's stratified sampler needs a square number of samples")
    mi.set_variant("llvm_ad_rgb")
    if args.threads:
        dr.set_thread_count(args.threads)
    with tempfile.TemporaryDirectory() as folder:
        scene = load_scene(args, Path(folder))
    seconds = render(scene, args.seed, args.pfm)
    if args.second:
        print("SECONDS", min(seconds, render(scene, args.seed + 1, args.second)))


if __name__ == "__main__":
    main()
