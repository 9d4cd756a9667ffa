"""What an editor relies on: a model's parts and look outlast its placing, and a lamp may only add to the studio."""

from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import render, rutile_json
from tests.command.test_jewellery import NAMED_STYLES, as_stl, as_unnamed_nodes, gold, stones_and_metal, webgi_stone
from tools.scenes import rings
from tools.scenes.gltf import Scene
from tools.scenes.rings import Piece, placed
from tools.scenes.shapes import box, merge, sphere


def sets(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


def parts_of(model, *flags):
    return [(part["names"], part["role"]) for part in rutile_json("info", model, *flags)["parts"]]


def as_marked_unnamed_nodes(pieces):
    scene = Scene()
    stones, metal = stones_and_metal(pieces)
    scene.add(merge(stones), webgi_stone(scene))
    scene.add(merge(metal), gold(scene))
    inputs.save(scene)
    return "scene.glb"


def as_one_bare_node(pieces):
    scene = Scene()
    scene.add(merge([piece.mesh for piece in pieces if piece.role == "metal"]), gold(scene))
    del scene.doc["meshes"][0]["primitives"][0]["material"]
    inputs.save(scene)
    return "scene.glb"


STYLES = [as_stl, as_unnamed_nodes, as_marked_unnamed_nodes, as_one_bare_node, NAMED_STYLES[0], NAMED_STYLES[-1]]
ENGRAVED = sets("object.0.name=model", "text.a.text=Hi", "text.a.on=model", "text.a.kind=engraving", "text.a.size=4")

# ---- Parts ----


@pytest.mark.parametrize("style", STYLES)
def test_parts_stay_when_the_model_is_named_placed_engraved_or_joined(style):
    model = style(rings.halo())
    larger = [Piece(piece.role, placed(piece.mesh, 3)) for piece in rings.trilogy()]
    Path("other.stl").write_bytes(rings.stl_bytes(larger))
    own = parts_of(model)
    assert parts_of(model, *sets("object.0.name=pearl")) == own
    assert parts_of(model, *sets("object.0.scale=[0.001,0.004,0.002]", "object.0.rotate=[20,30,40]")) == own
    assert parts_of(model, *ENGRAVED) == own
    joined = parts_of(model, *sets("object.0.at=[5,0,0]", "object.1.mesh=other.stl"))
    assert joined[: len(own)] == own
    assert [role for _, role in joined[len(own) :]] == [role for _, role in parts_of("other.stl")]


@pytest.mark.parametrize("style", STYLES)
def test_a_name_changes_nothing_in_the_picture(style):
    model = style(rings.halo())
    for flags in ([], ["--part", "@metal=rose_gold"]):
        assert render(*flags, *sets("object.0.name=diamond"), model=model).film == render(*flags, model=model).film


def test_a_size_is_in_the_world():
    model = as_stl(rings.halo())
    sizes = [rutile_json("info", model, *sets(f"object.0.scale={scale}"))["parts"][0]["size"] for scale in (1, 2)]
    assert sizes[1] == pytest.approx(2 * np.array(sizes[0]), rel=1e-4)


def test_a_second_model_leaves_the_studio_and_its_floor():
    model = as_stl(rings.halo())
    Path("other.stl").write_bytes(rings.stl_bytes([Piece("metal", placed(box(), 2))]))
    both = sets("object.0.name=ring", "object.1.mesh=other.stl", "object.1.at=[15,0,0]")
    asked = ["--catcher", "on", "--env", "studio"]
    assert render(*both, model=model).film == render(*both, *asked, model=model).film


# ---- Materials ----


def test_a_rule_makes_the_rest_of_a_bare_ring_a_jewel():
    model = as_stl(rings.halo())
    assert render("--part", "@metal=rose_gold", model=model).film == render("--metal", "rose_gold", model=model).film
    by_role = render("--gem", "ruby", "--accent", "diamond", model=model)
    assert render("--part", "@centre=ruby", model=model).pixels == pytest.approx(by_role.pixels, abs=1e-3)


def test_a_gem_that_no_shape_shows_gets_polished_metal_but_paint_does_not():
    model = as_stl([rings.band(), Piece("centre", placed(sphere(8), 2, (0, 14, 0)))])

    def gets_metal(rule):
        return (
            render("--part", rule, model=model).film
            == render("--part", rule, "--metal", "white_gold", model=model).film
        )

    assert gets_metal("shell.2=ruby")
    assert not gets_metal("shell.2=#ff0000")


@pytest.mark.parametrize("is_placed", [False, True])
def test_a_stone_from_a_table_is_fitted_as_a_named_gem_is(is_placed):
    model = as_stl(rings.halo())
    if is_placed:
        Path("placed.toml").write_text('format = 1\nobject = [{mesh = "ring.stl"}]\nmaterials.spare.base = 1')
        model = "placed.toml"
    from_table = render(*sets("materials.mine.gem=ruby"), "--part", "@centre=mine", model=model)
    assert from_table.film == render("--part", "@centre=ruby", model=model).film


# ---- A lamp with the studio ----


def lamp(intensity, **keys):
    keys = {"kind": "rect", "size": 30, "position": [30, 50, 40], "look_at": [0, 0, 0], "with_studio": "true"} | keys
    return sets(f"light.0.intensity={intensity}", *(f"light.0.{key}={value}" for key, value in keys.items()))


def with_camera():
    scene = Scene()
    scene.add(sphere(8), scene.material((0.5, 0.5, 0.5), 0.5))
    scene.camera((0, 1, 4), (0, 0, 0), 40)
    inputs.save(scene)
    return "scene.glb"


def scene_file(text):
    as_stl(rings.halo())
    Path("shot.toml").write_text(f"format = 1\n{text}")
    return "shot.toml"


SUBJECTS = {
    "model": lambda: as_stl(rings.halo()),
    "model with a camera": with_camera,
    "cut": lambda: "round-brilliant",
    "placed model": lambda: scene_file('object = [{mesh = "ring.stl"}]'),
    "file without light": lambda: scene_file(
        'object = [{shape = "sphere"}]\ncamera = {at = [0, 1, 4], look_at = [0, 0, 0]}'
    ),
}


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_lamp_with_the_studio_only_adds_light(subject):
    model = SUBJECTS[subject]()
    alone = render(model=model)
    assert render(*lamp(0), model=model).film == alone.film
    lit = render(*lamp(1e5), model=model)
    assert lit.pixels.mean() > 1.2 * alone.pixels.mean()
    assert lit.stats["metered_stops"] == alone.stats["metered_stops"]


def test_the_meter_does_not_see_a_lamp_with_the_studio():
    model, flags = as_stl(rings.halo()), ["--env", "soft", "--meter", "on"]

    def stops(*more):
        return render(*flags, *more, model=model).stats["metered_stops"]

    assert stops(*lamp(1e5)) == pytest.approx(stops(), abs=0.01)
    assert stops(*lamp(1e5, with_studio="false")) < stops() - 2


@pytest.mark.parametrize("shape", [{"size": 2}, {"kind": "disc", "radius": 1}])
def test_a_mirror_shows_a_lamp_that_the_camera_does_not_see(shape):
    """The lamp stands between the two. Its radiance is its intensity over its area."""
    model = scene_file(
        'object = [{shape = "box", material = "m"}]\nmaterials.m = {base = 1, metalness = 1, roughness = 0}\n'
        "camera = {at = [0, 0, 9], look_at = [0, 0, 0], fov = 3}"
    )
    keys = {"kind": "rect", "position": [0, 0, 3], "look_at": [0, 0, 0], "intensity": 40, "with_studio": "true"} | shape
    lit = render(*sets(*(f"light.0.{key}={value}" for key, value in keys.items())), model=model)
    area = 4 if "size" in shape else np.pi
    assert lit.centre[1] - render(model=model).centre[1] == pytest.approx(40 / area, rel=0.03)
