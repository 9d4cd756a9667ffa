"""Parts: how `info` lists them, and what `--part` does to them."""

import struct
from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import QUICK, refusal, render, rutile, rutile_json
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box

FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
PIECES = {"Band": (0, 2), "Stone": (3, 1), "Left": (5, 0.5), "Right": (6, 0.5)}  # the x and size of a tetrahedron


def corners(name):
    x, size = PIECES[name]
    return [(x, 0, 0), (x + size, 0, 0), (x, size, 0), (x, 0, size)]


def write_stl(path, names=PIECES, colour=0):
    facets = [
        struct.pack("<12x9fH", *(value for corner in face for value in corners(name)[corner]), colour)
        for name in names
        for face in FACES
    ]
    Path(path).write_bytes(struct.pack("<80xI", len(facets)) + b"".join(facets))
    return path


def write_obj(path="ring.obj"):
    Path("ring.mtl").write_text(
        "newmtl Shank\nKd 1 1 0\nPm 1\nnewmtl Clear\nKd 1 1 1\nillum 7\nd 0.1\nTf 1 1 1\nNi 2\n"
    )
    lines = ["mtllib ring.mtl"]
    for name in PIECES:
        lines += [f"g {name}", "usemtl Shank" if name == "Band" else "usemtl Clear"]
        lines += ["v {} {} {}".format(*corner) for corner in corners(name)]
        lines += ["f " + " ".join(str(corner - 4) for corner in face) for face in FACES]
    Path(path).write_text("\n".join(lines))
    return path


def parts(model, *rules):
    return rutile_json("info", model, *(word for rule in rules for word in ("--part", rule)))["parts"]


def materials(model, *rules):
    return {name: part["material"] for part in parts(model, *rules) for name in part["names"]}


def film(model, *flags):
    return render(*flags, model=model).stats["film_hash"]


def test_groups_are_listed_with_roles_and_equal_ones_together():
    info = rutile_json("info", write_obj())
    assert info["material_names"] == ["Shank", "Clear"]
    assert [
        (part["names"], part["role"], part["count"], part["triangles"], part["size"]) for part in info["parts"]
    ] == [
        (["Band"], "metal", 1, 4, [2, 2, 2]),
        (["Stone"], "centre", 1, 4, [1, 1, 1]),
        (["Left", "Right"], "accent", 2, 4, [0.5, 0.5, 0.5]),
    ]
    assert "Left to Right (2 equal), in Clear" in rutile("info", "ring.obj").stdout


def test_shells_keep_their_names_when_others_change():
    assert [part["name"] for part in parts(write_stl("a.stl"))] == ["shell.1", "shell.2", "shell.3"]
    assert materials("a.stl", "shell.3=ruby", "shell.1=hidden", "shell.3.2=gold") == {
        "shell.2": "",
        "shell.3.1": "ruby",
        "shell.3.2": "gold",
    }


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("sT*", "Stone"),
        ("shank", "Band"),
        ("@metal", "Band"),
        ("@stones", "Stone Left Right"),
        ("@centre", "Stone"),
        ("@accent", "Left Right"),
    ],
)
def test_the_last_match_wins(pattern, names):
    given = materials(write_obj(), "*=silver", f"{pattern}=#ff0000")
    assert given == {name: "#ff0000" if name in names.split() else "silver" for name in PIECES}


def test_a_hidden_part_is_as_if_it_were_not_in_the_file():
    without = write_stl("b.stl", ["Stone", "Left", "Right"])
    assert film(write_stl("a.stl"), "--part", "shell.1=hidden") == film(without)


@pytest.mark.parametrize("more", [[], ["--part", "shell.2=silver"]])
def test_facet_colours_do_not_tint_an_assigned_material(more):
    plain, blue = write_stl("plain.stl"), write_stl("blue.stl", colour=0x801F)
    assert film(plain) != film(blue)
    assert film(plain, "--part", "*=gold", *more) == film(blue, "--part", "*=gold", *more)


def test_a_part_wins_over_gem():
    flags = ("--part", "@stones=sapphire")
    assert film(write_obj(), *flags, "--gem", "ruby") == film("ring.obj", *flags)


def test_a_scene_file_has_rules_and_materials_and_flags_come_after():
    write_obj()
    Path("scene.toml").write_text(
        'format = 1\n[render]\npart = ["band=paint", "left=paint"]\n[materials.paint]\nbase = "#00ff00"\n'
        '[mesh.ring]\nfile = "ring.obj"\n[[object]]\nmesh = "ring"\n'
    )
    assert materials("scene.toml", "left=shank") == {
        "Band": "paint",
        "Stone": "Clear",
        "Left": "Shank",
        "Right": "Clear",
    }


def test_a_pattern_must_match_in_some_input():
    write_obj(), write_stl("a.stl")
    assert "its parts are Band, Stone, Left, Right" in refusal("render", "ring.obj", "--part", "prong=gold")
    assert "nothing in any input" in refusal("render", "a.stl", "ring.obj", "--part", "prong=gold")
    rutile("render", "a.stl", "ring.obj", *QUICK, "--part", "band=gold", "-o", "{name}.png")
    assert Path("a.png").exists()
    assert Path("ring.png").exists()


def test_bad_rules_are_refused():
    assert "PATTERN=MATERIAL" in refusal("info", write_obj(), "--part", "band")
    assert '"cheese" is not a metal' in refusal("info", "ring.obj", "--part", "band=cheese")


def test_nodes_that_share_a_mesh_change_separately():
    scene = Scene()
    mesh = scene.mesh((box(), scene.material()))
    for x in range(3):
        scene.node((2 * x, 0, 0), mesh=mesh)
    inputs.save(scene)
    assert materials("scene.glb", "node_0=gold", "node_1=hidden") == {"node_0": "gold", "node_2": ""}
