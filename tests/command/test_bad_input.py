"""A bad file ends with status 2 and a message that names it, and nothing is written."""

from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, refusal
from tools.scenes.shapes import Mesh, quad


@pytest.fixture(params=[["info"], ["render", *ENDLESS]], ids=lambda words: words[0])
def command(request):
    return request.param


def test_a_missing_file(command):
    assert "absent.glb: No such file" in refusal(*command, "absent.glb")


def test_a_folder(command):
    Path("folder.glb").mkdir()
    why = "the folder holds no model" if command[0] == "render" else "is a folder"
    assert f"folder.glb: {why}" in refusal(*command, "folder.glb")


def test_an_unknown_format(command):
    Path("scene.glb").rename("scene.docx")
    assert "scene.docx: " in refusal(*command, "scene.docx")


@pytest.mark.parametrize("length", [0, 3, 12, 20, 500, -100, -1])
def test_a_file_cut_short(command, length):
    Path("cut.glb").write_bytes(Path("scene.glb").read_bytes()[:length])
    assert "cut.glb: " in refusal(*command, "cut.glb")


def test_broken_json_has_its_line(command):
    Path("broken.gltf").write_text('{\n"asset": {"version": "2.0"},\n"nodes": [}')
    assert "broken.gltf: JSON line 3, column 11: " in refusal(*command, "broken.gltf")


def test_a_mesh_out_of_range(command):
    scene = inputs.glowing_card()
    scene.doc["nodes"][0]["mesh"] = 7
    inputs.save(scene)
    assert "scene.glb: nodes[0].mesh" in refusal(*command, "scene.glb")


def test_a_vertex_out_of_range(command):
    scene = inputs.glowing_card()
    scene.add(Mesh(quad().positions, quad().triangles + 100), 0)
    inputs.save(scene)
    assert "scene.glb: meshes[1].primitives[0]" in refusal(*command, "scene.glb")


def test_an_empty_scene():
    Path("empty.gltf").write_text('{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{}]}')
    assert "empty.gltf: " in refusal("render", "empty.gltf", *ENDLESS)


def test_a_missing_sky():
    assert "absent.hdr: No such file" in refusal("render", "scene.glb", *ENDLESS, "--env", "absent.hdr")


def test_a_sky_cut_short():
    inputs.save_compass_sky()
    Path("cut.hdr").write_bytes(Path("sky.hdr").read_bytes()[:-40])
    assert "cut.hdr: " in refusal("render", "scene.glb", *ENDLESS, "--env", "cut.hdr")
