"""rutile info, warnings, and names that hold awkward bytes."""

import os
from pathlib import Path

from tests.command import inputs
from tests.command.running import QUICK, refusal, render, rutile, rutile_json
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box

AWKWARD = 'café 宝石 "%s%n\\ \x1b[2J\n\x9b'
AWKWARD_AS_SHOWN = 'café 宝石 "%s%n\\ \\x1b[2J\\x0a\\xc2\\x9b'


def two_boxes(camera_name="front"):
    scene = Scene()
    mesh = scene.mesh((box(), scene.material()))
    scene.node((1, 0, 0), mesh=mesh)
    scene.node((0, 3, 0), 2, mesh=mesh)
    scene.light("point", (0, 9, 1), (0, 0, 0), (1, 1, 1), 1)
    scene.camera((0, 0, 9), (0, 0, 0), 40)
    inputs.name_cameras(scene, camera_name)
    return scene


def test_as_json():
    inputs.save(two_boxes())
    assert rutile_json("info", "scene.glb") == {
        "triangles": 24,
        "instances": 2,
        "materials": 1,
        "material_names": [""],
        "parts": [
            {"name": name, "names": [name], "material": "", "role": "other", "count": 1, "triangles": 12, "size": size}
            for name, size in (("node_0", [1, 1, 1]), ("node_1", [2, 2, 2]))
        ],
        "lights": 1,
        "cameras": 1,
        "camera_names": ["front"],
        "animations": [],
        "variants": [],
        "bounds": [[-1, -0.5, -1], [1.5, 4, 1]],
        "warnings": [],
    }


def test_in_words():
    inputs.save(two_boxes())
    assert rutile("info", "scene.glb").stdout.splitlines() == [
        "triangles  24",
        "instances  2",
        "materials  1",
        "lights     1",
        "cameras    1",
        "  0        front",
        "bounds     (-1, -0.5, -1) to (1.5, 4, 1)",
        "size       2.5 x 4.5 x 2 m",
        "parts      2",
        "  other    node_0, 12 triangles, 1 x 1 x 1 m",
        "  other    node_1, 12 triangles, 2 x 2 x 2 m",
    ]


def test_a_warning_goes_to_standard_error_and_into_json():
    inputs.save(inputs.with_a_warning())
    (warning,) = rutile_json("info", "scene.glb")["warnings"]
    assert "KHR_made_up" in warning
    assert render().stats["warnings"] == [warning]
    for command in (["info"], ["render", *QUICK]):
        assert rutile(*command, "scene.glb").stderr.count(f"rutile: warning: {warning}\n") == 1


def test_a_name_stays_text():
    inputs.save(two_boxes(AWKWARD))
    assert rutile_json("info", "scene.glb")["camera_names"] == [AWKWARD]
    assert rutile("info", "scene.glb", "--json").stdout.isascii()
    assert AWKWARD_AS_SHOWN in rutile("info", "scene.glb").stdout


def test_a_path_stays_text():
    assert AWKWARD_AS_SHOWN in refusal("info", f"{AWKWARD}.glb")


def test_a_path_that_is_not_utf_8():
    name = os.fsdecode(b"caf\xe9\xed\xa0\x80\xf0\x9f")
    inputs.save(inputs.with_a_warning(), f"{name}.glb")
    assert "wrote caf\\xe9\\xed\\xa0\\x80\\xf0\\x9f.png" in rutile("render", f"{name}.glb", *QUICK).stderr
    assert Path(f"{name}.png").exists()
    assert "caf\\xe9" in rutile_json("info", f"{name}.glb")["warnings"][0]
