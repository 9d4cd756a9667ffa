"""Render a glTF model with Cycles as Rutile shows it with no flags: framed whole, under a sky, on a shadow catcher.
This runs inside Blender. For each seed it writes colourSEED.pfm and alphaSEED.pfm, and then seconds.json, the
processor time of each render."""

import argparse
import json
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).resolve().parents[1]))
from bench.peer_script import write_pfm
from bench.render_cycles import Graph, import_model, make_world, rendered_pixels

# As in src/stage.
AZIMUTH, ELEVATION, FOV, FILL = math.radians(30), math.radians(20), math.radians(30), 0.82
FLOOR_HALF_WIDTH, FLOOR_ALBEDO = 6, 0.6


def vertices_of_model(path: Path) -> NDArray[Any]:
    import_model(path)
    meshes = [thing for thing in bpy.context.scene.objects if thing.type == "MESH"]
    return np.array([thing.matrix_world @ vertex.co for thing in meshes for vertex in thing.data.vertices])


def add_camera(points: NDArray[Any], width: int, height: int) -> None:
    bpy.ops.object.camera_add(rotation=(math.pi / 2 - ELEVATION, 0, AZIMUTH))
    camera = bpy.context.scene.camera = bpy.context.object
    axes = np.array(camera.rotation_euler.to_matrix())
    seen = points @ axes
    slopes = FILL * math.tan(FOV / 2) * np.array([width, height]) / min(width, height)
    high, low = ((seen[:, 2:] * slopes + side * seen[:, :2]).max(axis=0) for side in (1, -1))
    eye = np.append((high - low) / 2, ((high + low) / (2 * slopes)).max())
    camera.location = axes @ eye
    camera.data.angle = 2 * math.atan(slopes.max() / FILL)
    flat = (seen - eye)[:, :2] / (eye - seen)[:, 2:]
    camera.data.shift_x, camera.data.shift_y = (flat.max(axis=0) + flat.min(axis=0)) * FILL / (4 * slopes.max())


def add_floor(points: NDArray[Any]) -> None:
    low, high = points.min(axis=0), points.max(axis=0)
    size = 2 * FLOOR_HALF_WIDTH * np.linalg.norm(high - low)
    bpy.ops.mesh.primitive_plane_add(size=size, location=(*(low + high)[:2] / 2, low[2]))
    floor, material = bpy.context.object, bpy.data.materials.new("floor")
    g = Graph(material)
    g.node("OutputMaterial", {"Surface": g.node("BsdfDiffuse", {"Color": (*[FLOOR_ALBEDO] * 3, 1)})[0]})
    floor.data.materials.append(material)
    floor.is_shadow_catcher = True


def configure(scene: Any, args: argparse.Namespace) -> None:
    """The filter, the clamp and the bounces keep Cycles' defaults."""
    r, c = scene.render, scene.cycles
    r.engine, r.use_compositing, r.film_transparent = "CYCLES", False, True
    (r.resolution_x, r.resolution_y), r.resolution_percentage = args.size, 100
    r.threads_mode, r.threads = "FIXED", args.threads
    r.image_settings.file_format, r.image_settings.color_depth = "OPEN_EXR", "32"
    c.device, c.use_denoising, c.use_adaptive_sampling, c.adaptive_threshold = "CPU", False, True, args.threshold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "sky", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--size", type=int, nargs=2, required=True, metavar=("W", "H"))
    parser.add_argument("--threshold", type=float, required=True, help="of adaptive sampling")
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--seeds", type=int, nargs="+", required=True)
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :])

    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene, points = bpy.context.scene, vertices_of_model(args.model)
    add_camera(points, *args.size)
    add_floor(points)
    scene.world = make_world(args.sky)
    configure(scene, args)
    seconds = []
    for seed in args.seeds:
        scene.cycles.seed, start = seed, time.process_time()
        bpy.ops.render.render()
        seconds.append(time.process_time() - start)
        pixels = rendered_pixels(args.folder)
        write_pfm(args.folder / f"colour{seed}.pfm", pixels[..., :3])
        write_pfm(args.folder / f"alpha{seed}.pfm", pixels[..., [3, 3, 3]])
    (args.folder / "seconds.json").write_text(json.dumps(seconds))


if __name__ == "__main__":
    main()
