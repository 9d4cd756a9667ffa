"""The light, materials, syntaxes and faults of .json and .cfg scenes."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.command.legacy import CAMERA, length, meet_plane, rays, save, scene, traced
from tests.command.running import refusal, render, rutile, rutile_json
from tools.command import SHARED

SAMPLES = SHARED / "cfg-scenes"
DARK = {"ambient": 0}
BALL = {"type": "sphere", "radius": 1}
SUN = {"type": "directional_light", "direction": [0, 3, 4], "intensity": 2}
OVERHEAD = {"position": [0, 0, 5], "rotation": [-90, 0, 0], "fieldOfView": 1, "resolution": [16, 16]}


def floor_of(material, *others, ambient=0, **options):
    floor, materials = {"type": "plane", "material": "m"}, [{"name": "m"} | material]
    content = scene(floor, *others, camera=OVERHEAD, materials=materials, environment={"ambient": ambient})
    return traced(content, "--samples", "16", **options).mean((0, 1))


def as_cfg(value, key=None):
    names = ["width", "height"] if key == "resolution" else "rgb" if str(key).endswith("color") else "xyz"
    if isinstance(value, list) and not isinstance(value[0], dict | list) and key:
        value = dict(zip(names, value, strict=True))
    if isinstance(value, dict):
        return "{\n" + "".join(f"{name} = {as_cfg(item, name)};\n" for name, item in value.items()) + "}"
    return f"({', '.join(map(as_cfg, value))})" if isinstance(value, list) else json.dumps(value)


def test_a_directional_light_points_at_its_source_and_colours_have_no_gamma():
    seen = floor_of({"base_color": [51, 102, 255]}, SUN | {"color": [255, 51, 102]})
    assert seen == pytest.approx(np.multiply([0.2, 0.4, 1], [1, 0.2, 0.4]) * 2 * 0.8 / np.pi, rel=1e-3)


def test_a_point_light_falls_off_with_the_square():
    lamp = {"type": "point_light", "position": [1, 0, 1], "intensity": 30}
    group = {"type": "group", "position": [0, 0, 1], "rotation": [0, 0, 90], "scale": [2, 2, 2], "children": [lamp]}
    content = scene({"type": "plane"}, group, environment=DARK)
    seen = traced(content, "--samples", "16", "--quality", "reference")[12:, :, 0]  # its filter is the narrowest
    eye, ahead = rays()
    distance = length(eye + ahead * meet_plane(np.zeros(3), [0, 0, 1])[..., None] - [0, 2, 3])[12:]
    assert seen == pytest.approx(0.9 / np.pi * 30 * 3 / distance**3, rel=0.02)


def test_ambient_lights_surfaces_before_a_black_background():
    seen = traced(scene(BALL | {"radius": 1.5}), "--samples", "16")
    assert seen[12:20, 20:28].mean() == pytest.approx(0.9 * 0.4, rel=0.02)
    assert not seen[0].any()


@pytest.mark.parametrize(
    ("material", "reflectance"),
    [
        ({"base_color": [0, 0, 0], "reflectivity": 0.7}, 0.7),
        ({"base_color": [255, 255, 255], "transparency": 0.75}, 0.25),
        ({"model": "PBR", "base_color": [153, 153, 153], "metallic": 1, "roughness": 0}, 0.6),
        ({"model": "pbr", "base_color": [0, 0, 0], "roughness": 0, "ior": 2}, 0.5 / 9),
        ({"model": "pbr", "base_color": [0, 0, 0], "roughness": 0, "specularLevel": 1}, 0.04),
        ({"model": "pbr", "base_color": [0, 0, 0], "specular_level": 0, "ior": 1, "clearcoat": 1}, 0.04),
        ({"model": "pbr", "base_color": [255, 255, 255], "metallic": 1, "roughness": 0, "alpha": 0.5}, 0.5),
    ],
)
def test_what_a_material_gives_back_head_on(material, reflectance):
    assert floor_of(material, ambient=1) == pytest.approx([reflectance] * 3, rel=0.1)


def test_transmission_makes_a_ball_a_lens():
    glass = {"name": "glass", "model": "pbr", "base_color": [255] * 3, "transmission": 1, "roughness": 0}
    materials = [glass, {"name": "black", "base_color": [0] * 3}]
    balls = BALL | {"material": "glass"}, BALL | {"material": "black", "position": [0, 0, -20], "radius": 0.5}
    content = scene(*balls, camera=OVERHEAD | {"fieldOfView": 3}, materials=materials, environment={"ambient": 1})
    hidden = 1 - traced(content, "--samples", "64", "--background", "env").mean()
    focus = 1 / (1 / 1.5 - 1 / 5)  # of the eye, by a ball whose focal length is 1.5
    degrees = np.degrees(0.5 / (20 - focus) * focus / 5)
    assert hidden == pytest.approx(0.96**2 * np.pi * degrees**2 / 3**2, rel=0.05)


def test_a_phong_highlight_has_the_colour_of_specular():
    seen = floor_of({"base_color": [0, 0, 0], "specular": [200, 100, 0]}, SUN | {"direction": [0, 0, 1]})
    assert seen[0] > 0.1
    assert seen / seen[0] == pytest.approx([1, 0.5, 0], abs=0.01)


@pytest.mark.parametrize(("enabled", "color"), [(True, [0.2, 0.4, 0.8]), (1, [0.2, 0.4, 0.8]), (0, [0.9] * 3)])
def test_a_texture_is_linear_and_needs_its_switch(enabled, color):
    black = ["--size", "2x2", "--background", "#3366cc", "--dither", "off"]
    rutile("render", save(scene(), "flat.json"), *black, "--device", "cpu")
    seen = floor_of({"texture_map": "flat.png", "texture_map_enabled": enabled}, SUN)
    assert seen == pytest.approx(np.multiply(color, 2 * 0.8 / np.pi), rel=0.01)


def test_the_scene_gives_size_and_samples_unless_flags_do():
    def settled(camera, *flags):
        stats = render(*flags, model=save(scene(BALL, camera=camera)), base=["--device", "cpu"]).stats
        return stats["width"], stats["height"], stats["mean_samples"]

    assert settled({}) == (48, 32, 5)
    assert settled({"samples_per_pixel": 2}) == (48, 32, 2)
    assert settled({"samplesPerPixel": 2}, "--size", "8x4", "--samples", "3") == (8, 4, 3)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_both_syntaxes_give_one_film(encoding, line_end):
    mesh = {"type": "mesh", "vertices": [[0, 0, 0], [3, 0, 0], [0, 0.5, 3]], "faces": [[0, 1, 2]]}
    group = {"type": "group", "position": [1, 0.5, 0], "children": [BALL | {"material": "é"}, mesh]}
    content = scene(group, SUN, materials=[{"name": "é", "base_color": [200, 30, 30]}])
    text = as_cfg(content)[1:-1].replace("\\u00e9", "é") + "# the end"
    Path("scene.CFG").write_text(text, encoding=encoding, newline=line_end)
    Path("scene.json").write_text(json.dumps(content, indent=1), encoding=encoding, newline=line_end)
    assert rutile_json("info", "scene.CFG")["warnings"] == []
    assert render(model="scene.CFG").film == render(model="scene.json").film


RED = {"model": "pbr", "base_color": [200, 30, 30], "metallic": 1}


def test_keys_and_types_may_be_in_any_letter_case():
    lamp = {"type": "point_light", "position": [0, -3, 3], "intensity": 30}
    content = scene(BALL | {"material": "m"}, lamp, materials=[RED | {"name": "m"}])
    text = re.sub(r"^\w+", lambda key: key[0].title().replace("_", ""), as_cfg(content)[1:-1], flags=re.MULTILINE)
    Path("scene.cfg").write_text(text.replace("point_light", "PointLight").replace("sphere", "SPHERE"))
    assert "BaseColor" in text
    assert render(model="scene.cfg").film == render(model=save(content)).film


@pytest.mark.parametrize(
    ("keys", "twin", "warning"),
    [
        ({"material": RED}, RED, None),
        ({"material": {"name": "listed"}}, RED, None),
        ({"material": {"type": "pbr", "color": RED["base_color"], "metallic": 1}}, RED, None),
        ({"color": [0, 0, 200]}, {"base_color": [0, 0, 200]}, None),
        ({"material": {"model": "toon", "base_color": [0, 0, 200]}}, {"base_color": [0, 0, 200]}, 'model is "toon"'),
        ({"material": "absent"}, {}, 'there is no material "absent"; the object is plain grey'),
        ({"material": {"base_color": "red"}}, {}, "material: base_color must be three numbers"),
    ],
    ids=range(7),
)
def test_an_object_is_drawn_whatever_its_material(keys, twin, warning):
    Path("scene.cfg").write_text(as_cfg(scene(BALL | keys, SUN, materials=[RED | {"name": "listed"}]))[1:-1])
    warnings = rutile_json("info", "scene.cfg")["warnings"]
    assert [warning in given for given in warnings] == [True] if warning else not warnings
    named = save(scene(BALL | {"material": "m"}, SUN, materials=[twin | {"name": "m"}]))
    assert render(model="scene.cfg").film == render(model=named).film


@pytest.mark.parametrize("name", ["pasted.json", "pasted.cfg"])
def test_pasted_spaces_are_plain_outside_strings(name):
    content = scene(BALL | {"name": "a_b", "material": "absent_one"})
    text = json.dumps(content, indent=1) if name.endswith("json") else "# it's \"odd\n" + as_cfg(content)[1:-1]
    pasted = text.replace(" ", "\xa0").replace("_", "\xa0").replace("\n", "\r\ufeff")
    Path(name).write_bytes(pasted.encode())
    assert 'no material "absent\xa0one"' in rutile_json("info", name)["warnings"][0]
    assert render(model=name).film == render(model=save(scene(BALL))).film


@pytest.mark.parametrize(
    ("place", "name"), [(".", "here.obj"), ("project", "above.obj"), ("project/scenes", "beside.obj")]
)
def test_a_file_is_found_from_the_scenes_folder_too(place, name):
    Path("project/scenes").mkdir(parents=True)
    Path(place, "meshes").mkdir()
    Path(place, "meshes", name).write_text("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n")
    info = rutile_json("info", save(scene({"type": "mesh", "file": f"meshes\\{name}"}), "project/scenes/a.json"))
    assert (info["triangles"], info["warnings"]) == (1, [])


def test_a_cone_without_a_direction_is_upright():
    cone = {"type": "cone", "radius": 1, "height": 1}
    assert np.array_equal(traced(scene(cone)), traced(scene(cone | {"rotation": [0, 0, 1]})))


def test_bad_entries_are_named_and_left_out():
    faults = {
        'objects[1]: unknown type "spere"; the nearest is sphere': {"type": "spere"},
        'objects[2] "b": radius must be a number': BALL | {"name": "b", "radius": "x"},
        "objects[3].children[0]: radius is -1": {"type": "group", "children": [BALL | {"radius": -1}]},
        "objects[4]: a cone's scale may not be 0": {"type": "cone", "scale": [1, 1, 0]},
        "objects[5]: faces[0]: index 1 is out of range": {"type": "mesh", "vertices": [[0] * 3], "faces": [[0, 1, 2]]},
        "objects[6]: absent.obj": {"type": "obj", "path": "absent.obj"},
        "objects[7]: position must be three numbers": BALL | {"position": [1, 2]},
        "objects[8]: this must be a table": 7,
    }
    name = save(scene(BALL, *faults.values(), materials=[{"name": "x", "model": 1}]))
    warnings = rutile_json("info", name)["warnings"]
    for warning, fault in zip(warnings, ['materials[0] "x": model must be a string', *faults], strict=True):
        assert warning.startswith(f"scene.json: {fault}")
    assert render(model=name).film == render(model=save(scene(BALL))).film


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '{"camera":\n]', "a.json: line 2, column 1: bad JSON"),
        ("a.json", "[" * 100000, "bad JSON"),
        ("a.json", "[]", "the key camera is missing"),
        ("a.json", json.dumps({"camera": CAMERA}), "the key objects is missing"),
        ("a.json", json.dumps(scene(camera={"resolution": [0, 1]})), "a.json: camera: resolution must be"),
        ("a.cfg", "objects = ();\ncamera = {};", "a.cfg: line 2: camera: the key resolution is missing"),
        ("a.cfg", "a = 1;\nb = ;", "a.cfg: line 2: bad libconfig"),
        ("a.cfg", "a = " + "(" * 100000, "bad libconfig"),
        ("a.cfg", 'a = 1;\n @include "."\n', "a.cfg: line 2: @include is not supported"),
    ],
    ids=range(9),
)
def test_a_bad_scene_is_refused_with_its_place(name, text, message):
    Path(name).write_text(text)
    assert message in refusal("render", name)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="no samples")
@pytest.mark.parametrize(
    ("name", "objects", "lights"),
    [("still-life.json", 4, 2), ("still-life.cfg", 4, 2), ("shapes.json", 7, 1), ("groups-and-meshes.json", 4, 1)],
)
def test_the_samples_load_whole(name, objects, lights):
    info = rutile_json("info", SAMPLES / name)
    assert (info["instances"], info["lights"], info["warnings"]) == (objects, lights, [])
