"""Flaws and freedoms of glTF files that people really have, each against the picture of its plain twin."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, QUICK, refusal, render, rutile
from tools.scenes.common import UPRIGHT
from tools.scenes.gltf import Scene
from tools.scenes.images import png_bytes
from tools.scenes.shapes import Mesh, quad, sphere

BUMPS = np.dstack([*np.random.default_rng(1).uniform(0.25, 0.75, (2, 4, 4)), np.full((4, 4), 0.9)])
SMOOTH_CARD = replace(quad(), normals=np.tile((0.0, 1, 0), (4, 1)))
ALONG_X = np.tile((1.0, 0, 0, 1), (4, 1))


def primitive_of(scene):
    return scene.doc["meshes"][0]["primitives"][0]


def lit(mesh, bumps=None, size=2, tangents=None):
    """A Lambertian mesh that faces the camera, under a sun from above. A mirror in x changes neither of those."""
    scene = Scene()
    material = scene.material()
    if bumps is not None:
        scene.doc["materials"][material]["normalTexture"] = {"index": scene.texture(bumps)}
    scene.add(mesh, material, size=size, turn=UPRIGHT)
    if tangents is not None:
        primitive_of(scene)["attributes"]["TANGENT"] = scene.accessor(tangents)
    scene.light("directional", (0, 1, 2), (0, 0, 0), (1, 1, 1), 3)
    scene.camera((0, 0, 2), (0, 0, 0), 40)
    return scene


def picture(scene, *flags):
    inputs.save(scene)
    rendered = render("--size", "16x16", "--samples", "256", "--quality", "reference", *flags)
    assert rendered.stats["nonfinite"] == 0
    return rendered.pixels


def assert_alike(found, expected, tolerance=1e-4):
    assert expected.mean() > 0.1
    np.testing.assert_allclose(found, expected, atol=tolerance)


@pytest.mark.parametrize("tangents", [None, ALONG_X], ids=["derived", "given"])
def test_a_negative_scale_mirrors_a_normal_map(tangents):
    plain = picture(lit(SMOOTH_CARD, BUMPS, tangents=tangents), "--bounces", "0")
    assert np.abs(plain - plain[:, ::-1]).max() > 0.1
    assert_alike(picture(lit(SMOOTH_CARD, BUMPS, (-2, 2, 2), tangents), "--bounces", "0"), plain[:, ::-1])


@pytest.mark.parametrize("normal", [0, np.nan])
def test_normals_without_a_direction_shade_flat(normal):
    flat = picture(lit(quad()))
    assert_alike(flat, np.full_like(flat, 3 / np.pi * 2 / np.sqrt(5)))
    scene = lit(SMOOTH_CARD)
    view = scene.doc["bufferViews"][scene.doc["accessors"][primitive_of(scene)["attributes"]["NORMAL"]]["bufferView"]]
    scene.binary[view["byteOffset"] : view["byteOffset"] + 48] = np.full(12, normal, "<f4").tobytes()
    assert_alike(picture(scene), flat)


def test_tangents_that_are_absent_or_zero_are_derived():
    given = picture(lit(SMOOTH_CARD, BUMPS, tangents=ALONG_X))
    assert_alike(picture(lit(SMOOTH_CARD, BUMPS)), given)
    assert_alike(picture(lit(quad(), BUMPS)), given)
    assert_alike(picture(lit(SMOOTH_CARD, BUMPS, tangents=np.zeros((4, 4)))), given)


def test_coinciding_uvs_leave_the_plain_normal():
    assert_alike(picture(lit(replace(SMOOTH_CARD, uvs=np.full((4, 2), 0.3)), BUMPS)), picture(lit(quad())))


def test_triangles_without_area_change_nothing_even_if_they_glow():
    scene = lit(quad())
    corners = np.array([(0, 0, 0.5), (0.25, 0, 0.5), (0.5, 0, 0.5)])
    scene.add(Mesh(corners, np.array([(0, 1, 2), (0, 0, 1), (2, 2, 2)])), scene.lamp((50, 50, 50)))
    assert_alike(picture(scene), picture(lit(quad())))


@pytest.mark.parametrize(("size", "distance"), [(1e-3, 0), (1e3, 0), (1, 1e4)])
def test_a_model_is_framed_alike_at_any_size_and_place(size, distance):
    def ball(size, distance):
        scene = Scene()
        scene.add(sphere(8), scene.material((0.8, 0.5, 0.2)), (distance, 0, -distance), size)
        return picture(scene, "--env", "studio")

    assert_alike(ball(size, distance), ball(1, 0), 0.02)


def test_an_orthographic_camera_far_away_sees_no_speckle():
    scene = lit(quad())
    scene.doc["nodes"][-1]["translation"] = [0, 0, 1e4]
    scene.doc["cameras"] = [{"type": "orthographic", "orthographic": {"xmag": 0.5, "ymag": 0.5}}]
    assert_alike(picture(scene), picture(lit(quad())))


@pytest.mark.parametrize(("mode", "indices"), [(5, (0, 2, 1, 3)), (6, (0, 2, 3, 1))], ids=["strip", "fan"])
def test_strips_and_fans_show_their_fronts(mode, indices):
    scene = lit(quad())
    scene.doc["materials"][0]["doubleSided"] = False
    primitive_of(scene).update(mode=mode, indices=scene.accessor(np.array(indices)))
    assert_alike(picture(scene), picture(lit(quad())))


def test_a_texture_in_an_awkward_file_on_the_second_uv_set():
    plain, scene = lit(quad()), lit(quad())
    for s, uv_set in [(plain, 0), (scene, 1)]:
        s.doc["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {
            "index": s.texture(BUMPS),
            "texCoord": uv_set,
        }
        primitive_of(s)["attributes"][f"TEXCOORD_{uv_set}"] = s.accessor(quad().uvs)
    primitive_of(scene)["attributes"]["TEXCOORD_0"] = scene.accessor(np.zeros((4, 2)))
    Path("宝石 é.png").write_bytes(png_bytes(BUMPS))
    scene.doc["images"] = [{"uri": "宝石%20%C3%A9.png"}]
    assert_alike(picture(scene), picture(plain))


@pytest.mark.parametrize("mode", range(4))
def test_points_and_lines_are_left_out_with_a_warning(mode):
    scene = lit(quad())
    scene.doc["meshes"][0]["primitives"].append({**primitive_of(scene), "mode": mode})
    plain = picture(lit(quad()))
    assert_alike(picture(scene), plain)
    assert "warning: scene.glb: points and lines" in rutile("render", "scene.glb", *QUICK).stderr


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"extensionsRequired": ["KHR_made_up"]}, "KHR_made_up"),
        ({"nodes": [{"children": [1]}, {"children": [0]}]}, "cycle"),
        ({"nodes": []}, "the scene is empty"),
    ],
)
def test_what_cannot_be_rendered_is_refused_with_its_cause(members, cause):
    Path("model.gltf").write_text(json.dumps({"asset": {"version": "2.0"}, **members}))
    assert cause in refusal("render", "model.gltf", *ENDLESS)
