"""Render a generated scene with Cycles to a PFM, under Rutile's conventions. This runs inside Blender:

    blender -b --factory-startup --python-exit-code 1 -P render_cycles.py -- scene.glb out.pfm [options]

It reads the part of glTF that tools/scenes writes, because Blender's importer rescales lights, changes the falloff of
spots and, in Debian 12, stops on numpy 1.24. Other models go through that importer, and take a --look.
"""

import argparse
import math
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import bpy
import mathutils
import numpy as np
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).resolve().parents[1]))
from bench.glb import Glb, Json, material_extension
from bench.peer_script import shot_parser, write_pfm


def set_existing(target: Any, **values: Any) -> None:
    """Set properties that only some Blender versions have."""
    for name, value in values.items():
        if hasattr(target, name):
            setattr(target, name, value)


class Graph:
    """The emptied shader tree of a material, light or world."""

    def __init__(self, owner: Any) -> None:
        set_existing(owner, use_nodes=True)
        self.tree = owner.node_tree
        self.tree.nodes.clear()

    def node(self, kind: str, inputs: dict[Any, Any] | None = None, **properties: Any) -> Any:
        """Add a node and return its outputs. An input is a constant or another node's output."""
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in properties.items():
            setattr(node, name, value)
        for key, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node.outputs

    def math(self, operation: str, *operands: Any, clamp: bool = False) -> Any:
        return self.node("Math", dict(enumerate(operands)), operation=operation, use_clamp=clamp)[0]


class Loader(Glb):
    def __init__(self, path: Path, scratch: Path) -> None:
        super().__init__(path)
        self.images = [self.image(m, scratch / f"{i}.png") for i, m in enumerate(self.doc.get("images", []))]
        self.materials = [self.material(m) for m in self.doc.get("materials", [])]
        self.meshes = [self.mesh(m) for m in self.doc.get("meshes", [])]
        z_up = bpy.data.objects.new("z_up", None)
        z_up.rotation_euler = (math.pi / 2, 0, 0)
        bpy.context.scene.collection.objects.link(z_up)
        for index in self.roots:
            self.node(index, z_up)

    def image(self, item: Json, path: Path) -> Any:
        path.write_bytes(self.view(item["bufferView"]))
        image = bpy.data.images.load(str(path))
        image.alpha_mode = "CHANNEL_PACKED"  # alpha must not scale the colour
        return image

    def colour(self, g: Graph, factor: list[float], texture: Json | None) -> tuple[Any, Any]:
        """Colour and alpha of factor x sRGB texture."""
        if texture is None:
            return (*factor[:3], 1), factor[3]
        texel = g.node("TexImage", image=self.images[self.doc["textures"][texture["index"]]["source"]])
        rgb = g.node("VectorMath", {0: texel["Color"], 1: factor[:3]}, operation="MULTIPLY")[0]
        return rgb, g.math("MULTIPLY", texel["Alpha"], factor[3])

    def material(self, item: Json) -> Any:
        def ext(name: str, key: str, default: float) -> float:
            return material_extension(item, name, key, default)

        pbr = item.get("pbrMetallicRoughness", {})
        if "normalTexture" in item or "metallicRoughnessTexture" in pbr or item.get("alphaMode") == "BLEND":
            raise ValueError("normal maps, metallic-roughness maps and alpha BLEND are not supported")
        material = bpy.data.materials.new("material")
        g = Graph(material)
        base, alpha = self.colour(g, pbr.get("baseColorFactor", [1] * 4), pbr.get("baseColorTexture"))
        metallic, ior = pbr.get("metallicFactor", 1), ext("ior", "ior", 1.5)
        specular, coat = ext("specular", "specularFactor", 1), ext("clearcoat", "clearcoatFactor", 0)
        transmission = ext("transmission", "transmissionFactor", 0)
        if specular == metallic == transmission == coat == 0:
            shader = g.node("BsdfDiffuse", {"Color": base})[0]
        else:
            inputs = {"Base Color": base, "Metallic": metallic, "IOR": ior, "Roughness": pbr.get("roughnessFactor", 1)}
            if bpy.app.version < (4, 0):
                names = ("Specular", "Transmission", "Clearcoat", "Clearcoat Roughness")
                level = specular * ((ior - 1) / (ior + 1)) ** 2 / 0.08
            else:
                names = ("Specular IOR Level", "Transmission Weight", "Coat Weight", "Coat Roughness")
                level = specular / 2
            inputs.update(
                zip(names, (level, transmission, coat, ext("clearcoat", "clearcoatRoughnessFactor", 0)), strict=False)
            )
            shader = g.node("BsdfPrincipled", inputs, distribution="GGX")[0]
        if any(emissive := item.get("emissiveFactor", [])):
            colour, _ = self.colour(g, [*emissive, 1], item.get("emissiveTexture"))
            emission = g.node(
                "Emission", {"Color": colour, "Strength": ext("emissive_strength", "emissiveStrength", 1)}
            )
            shader = g.node("AddShader", {0: shader, 1: emission[0]})[0]
            set_existing(material.cycles, emission_sampling="FRONT_BACK")
        if item.get("alphaMode") == "MASK":
            hole = g.math("LESS_THAN", alpha, item.get("alphaCutoff", 0.5))
            shader = g.node("MixShader", {0: hole, 1: shader, 2: g.node("BsdfTransparent")[0]})[0]
        g.node("OutputMaterial", {"Surface": shader})
        set_existing(material.cycles, use_bump_map_correction=False)
        return material

    def mesh(self, item: Json) -> Any:
        mesh = bpy.data.meshes.new("mesh")
        parts, start = [], 0
        for slot, primitive in enumerate(item["primitives"]):
            a = {name: self.accessor(i) for name, i in primitive["attributes"].items()}
            p, t = a["POSITION"], self.accessor(primitive["indices"]).reshape(-1, 3).astype(np.int32)
            parts.append(
                (
                    p,
                    a.get("NORMAL", 0 * p),
                    a.get("TEXCOORD_0", 0 * p[:, :2]),
                    t + start,
                    np.full(len(t), slot),
                    np.full(len(t), "NORMAL" in a),
                )
            )
            mesh.materials.append(self.materials[primitive["material"]])
            start += len(p)
        positions, normals, uvs, triangles, slots, smooth = map(np.concatenate, zip(*parts, strict=False))
        mesh.from_pydata(positions.tolist(), [], triangles.tolist())
        mesh.polygons.foreach_set("material_index", slots.tolist())
        mesh.polygons.foreach_set("use_smooth", smooth.tolist())
        if uvs.any():
            mesh.uv_layers.new().data.foreach_set("uv", (uvs[triangles] * (1, -1) + (0, 1)).ravel())
        if smooth.any():
            set_existing(mesh, use_auto_smooth=True)
            mesh.normals_split_custom_set_from_vertices(normals.tolist())  # zero: keep the face's normal
        return mesh

    def light(self, item: Json) -> Any:
        sun = item["type"] == "directional"
        light = bpy.data.lights.new("light", "SUN" if sun else "POINT")
        light.color = item.get("color", (1, 1, 1))
        light.energy = item.get("intensity", 1) * (1 if sun else 4 * math.pi)
        set_existing(light, angle=0, shadow_soft_size=0)
        return light

    def cone(self, obj: Any, spot: Json) -> None:
        """Cycles' own spot fades differently from glTF's, so mask a point light with glTF's curve."""
        inner, outer = math.cos(spot.get("innerConeAngle", 0)), math.cos(spot.get("outerConeAngle", math.pi / 4))
        bpy.context.view_layer.update()
        g, axis = Graph(obj.data), -obj.matrix_world.col[2].xyz.normalized()
        cosine = g.node("VectorMath", {0: g.node("NewGeometry")["Incoming"], 1: axis}, operation="DOT_PRODUCT")[1]
        ramp = g.math("DIVIDE", g.math("SUBTRACT", cosine, outer), max(inner - outer, 0.001), clamp=True)
        emission = g.node("Emission", {"Color": (1, 1, 1, 1), "Strength": g.math("MULTIPLY", ramp, ramp)})
        g.node("OutputLight", {"Surface": emission[0]})

    def camera(self, item: Json) -> Any:
        camera, lens = bpy.data.cameras.new("camera"), item["perspective"]
        camera.sensor_fit = "VERTICAL"
        camera.lens = camera.sensor_height / 2 / math.tan(lens["yfov"] / 2)
        camera.clip_start, camera.clip_end = lens["znear"], lens.get("zfar", 1e5)
        return camera

    def node(self, index: int, parent: Any) -> None:
        item, data = self.doc["nodes"][index], None
        light = self.light_of(item)
        if "matrix" in item:
            raise ValueError("node matrices are not supported")
        if "mesh" in item:
            data = self.meshes[item["mesh"]]
        elif "camera" in item:
            data = self.camera(self.doc["cameras"][item["camera"]])
        elif light:
            data = self.light(light)
        obj = bpy.data.objects.new(f"node{index}", data)
        x, y, z, w = item.get("rotation", (0, 0, 0, 1))
        obj.parent, obj.rotation_mode, obj.rotation_quaternion = parent, "QUATERNION", (w, x, y, z)
        obj.location, obj.scale = item.get("translation", (0, 0, 0)), item.get("scale", (1, 1, 1))
        set_existing(obj, shadow_terminator_geometry_offset=0)
        set_existing(obj.cycles, shadow_terminator_geometry_offset=0)
        bpy.context.scene.collection.objects.link(obj)
        if "camera" in item:
            bpy.context.scene.camera = obj
        if light.get("type") == "spot":
            self.cone(obj, light["spot"])
        for child in item.get("children", []):
            self.node(child, obj)


def make_world(path: Path | None) -> Any:
    world = bpy.data.worlds.new("world")
    g, colour = Graph(world), (0, 0, 0, 1)
    if path:
        image = bpy.data.images.load(str(path.resolve()))
        turned = g.node("Mapping", {"Vector": g.node("TexCoord")["Generated"], "Rotation": (0, 0, -math.pi / 2)})
        colour = g.node("TexEnvironment", {"Vector": turned[0]}, image=image)[0]
        # Twice the image's resolution, so that the importance map covers a small sun's bilinear fringe.
        world.cycles.sampling_method = "MANUAL"
        world.cycles.sample_map_resolution = 2 * image.size[0]
    g.node("OutputWorld", {"Surface": g.node("Background", {"Color": colour, "Strength": 1})[0]})
    return world


def configure(scene: Any, args: argparse.Namespace) -> None:
    r = scene.render
    r.engine, r.use_compositing = "CYCLES", False
    (r.resolution_x, r.resolution_y), r.resolution_percentage = args.size, 100
    r.threads_mode, r.threads = "FIXED" if args.threads else "AUTO", args.threads or 1
    r.image_settings.file_format, r.image_settings.color_depth = "OPEN_EXR", "32"
    c = scene.cycles
    c.device, c.pixel_filter_type, c.filter_width = "CPU", "BOX", 1
    c.use_denoising = c.use_adaptive_sampling = False
    c.sample_clamp_direct = c.sample_clamp_indirect = c.blur_glossy = 0
    c.caustics_reflective = c.caustics_refractive = True
    c.max_bounces = c.diffuse_bounces = c.glossy_bounces = c.transmission_bounces = args.bounces
    c.transparent_max_bounces = 1024


def rendered_pixels(scratch: Path) -> NDArray[Any]:
    """As (height, width, 4), bottom row first, as PFM wants."""
    exr = str(scratch / "result.exr")
    bpy.data.images["Render Result"].save_render(exr)
    image = bpy.data.images.load(exr)
    return np.array(image.pixels[:], "<f4").reshape(image.size[1], image.size[0], 4)


def import_model(path: Path) -> None:
    vars(np).setdefault("bool", bool)  # Debian 12's importer uses this name, which its numpy lacks
    mode = "convert_lighting_mode" if bpy.app.version < (3, 5) else "export_import_convert_lighting_mode"
    bpy.ops.import_scene.gltf(filepath=str(path), **{mode: "RAW"})
    for light in bpy.data.lights:
        set_existing(light, angle=0)


def add_look(start: list[float], end: list[float], fov: float) -> None:
    eye, target = (mathutils.Vector((x, -z, y)) for x, y, z in (start, end))
    camera = bpy.context.scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    bpy.context.scene.collection.objects.link(camera)
    camera.location, camera.rotation_euler = eye, (eye - target).to_track_quat("Z", "Y").to_euler()
    camera.data.sensor_fit, camera.data.clip_start, camera.data.clip_end = "VERTICAL", 1e-3, 1e5
    camera.data.angle_y = math.radians(fov)


def timed_render(scene: Any, samples: int, seed: int) -> float:
    scene.cycles.samples, scene.cycles.seed = samples, seed
    scene.update_tag()  # or a persistent scene would ignore the changes
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def render_twice(scene: Any, args: argparse.Namespace, scratch: Path) -> float:
    """Renders with two seeds and returns the faster time, less the overhead measured by a one-sample render."""
    scene.render.use_persistent_data = True
    overhead, seconds = min(timed_render(scene, 1, 0) for _ in range(2)), math.inf
    for seed, path in enumerate((args.pfm, args.second), args.seed):
        seconds = min(seconds, timed_render(scene, args.samples, seed))
        write_pfm(path, rendered_pixels(scratch)[..., :3])
    return float((seconds - overhead) * args.samples / (args.samples - 1))


def main() -> None:
    parser = shot_parser(__doc__)
    parser.add_argument("--look", type=float, nargs=7, help="from X Y Z, at X Y Z, and the vertical field of view")
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])
    if min(args.size) < 4:  # Blender would silently enlarge a smaller image
        parser.error("--size must be at least 4 4")

    bpy.ops.wm.read_factory_settings(use_empty=True)
    with tempfile.TemporaryDirectory() as folder:
        if not args.look:
            Loader(args.glb, Path(folder))
        else:
            try:
                import_model(args.glb)
            except RuntimeError as refusal:
                print("It cannot be imported:", refusal)
                return
            add_look(args.look[:3], args.look[3:6], args.look[6])
        scene = bpy.context.scene
        scene.world = make_world(args.env)
        configure(scene, args)
        if args.second:
            print("SECONDS", render_twice(scene, args, Path(folder)), flush=True)
        else:
            timed_render(scene, args.samples, args.seed)
            write_pfm(args.pfm, rendered_pixels(Path(folder))[..., :3])


if __name__ == "__main__":
    main()
