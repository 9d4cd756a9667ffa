"""Every generated scene by name, and the settings it is meant for."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from numpy.random import RandomState  # unlike Generator, its stream is the same in every numpy

from tools.scenes import benchmark, correctness
from tools.scenes.gltf import Scene
from tools.scenes.images import hdr_bytes


@dataclass(frozen=True)
class Recipe:
    build: Callable[[Scene, RandomState], None]
    bounces: int


CORRECTNESS = {
    "cornell": Recipe(correctness.cornell, 8),
    "furnace": Recipe(correctness.furnace, 16),
    "sun_sky": Recipe(correctness.sun_sky, 4),
    "punctual": Recipe(correctness.punctual, 1),
    "glass": Recipe(correctness.glass, 16),
    "metal": Recipe(correctness.metal, 8),
    "textured": Recipe(correctness.textured, 4),
}
BENCHMARK = {
    "interior": Recipe(benchmark.interior, 8),
    "product": Recipe(benchmark.product, 8),
    "forest": Recipe(benchmark.forest, 8),
    "many_lights": Recipe(benchmark.many_lights, 8),
}
RECIPES = CORRECTNESS | BENCHMARK


@dataclass(frozen=True)
class SceneFiles:
    model: Path
    sky: Path | None
    bounces: int

    def reference_arguments(self) -> list[str]:
        """Arguments of `rutile render` for the plain estimate, which is what other renderers can match."""
        sky = str(self.sky or "none")
        return [str(self.model), "--env", sky, "--bounces", str(self.bounces), "--quality", "reference"]


def write_scene(name: str, folder: Path, seed: int = 0) -> SceneFiles:
    """The seed changes layout, colours and camera."""
    scene, recipe = Scene(), RECIPES[name]
    recipe.build(scene, RandomState([seed, zlib.crc32(name.encode())]))
    model, sky = folder / f"{name}.glb", None
    model.write_bytes(scene.glb_bytes())
    if scene.environment is not None:
        sky = model.with_suffix(".hdr")
        sky.write_bytes(hdr_bytes(scene.environment))
    return SceneFiles(model, sky, recipe.bounces)
