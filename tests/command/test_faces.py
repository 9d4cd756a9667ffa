"""Faces as exporters leave them: single-sided, coplanar, inside out, or open. Each is held to its clean twin."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import render, rutile_json
from tools.scenes.common import UPRIGHT
from tools.scenes.gltf import Scene
from tools.scenes.shapes import Mesh, around, box, cushion, merge, quad, sphere, surface, tube
from tools.scenes.vectors import vec

RED, GREEN, BLUE = (0.8, 0.05, 0.05), (0.05, 0.8, 0.05), (0.05, 0.05, 0.8)
REFERENCE = ["--quality", "reference", "--env", "studio"]


def picture(scene, *flags):
    inputs.save(scene)
    return render("--size", "24x24", "--samples", "64", *flags).pixels


def difference(a, b):
    return np.abs(a - b).mean() / b.mean()


def flipped(mesh, which=slice(None)):
    triangles = mesh.triangles.copy()
    triangles[which] = triangles[which][:, [0, 2, 1]]
    return replace(mesh, triangles=triangles)


def moved(mesh, scale=1.0, by=(0, 0, 0)):
    return replace(mesh, positions=mesh.positions * scale + by)


def single_sided(scene, colour):
    material = scene.material(colour)
    scene.doc["materials"][material]["doubleSided"] = False
    return material


# Single-sided faces


def toon(has_hull, mirrored=False, has_lamp=False):
    scene = Scene()
    scene.add(sphere(12), single_sided(scene, RED))
    if has_hull:
        scene.add(flipped(sphere(12)), single_sided(scene, (0, 0, 0)), size=(-1.04 if mirrored else 1.04, 1.04, 1.04))
    if has_lamp:
        scene.light("point", (2, 3, 6), (0, 0, 0), (1, 1, 1), 100)
    scene.camera((0, 1, 6), (0, 0, 0), 21)
    return scene


@pytest.mark.parametrize("flags", [[], ["--projection", "orthographic"]])
@pytest.mark.parametrize("more", [{}, {"mirrored": True}, {"has_lamp": True}])
def test_an_outlines_hull_lets_the_light_in(more, flags):
    middle = np.s_[6:18, 6:18, 0]
    plain, outlined = picture(toon(False, **more), *flags), picture(toon(True, **more), *flags)
    assert outlined[middle].mean() == pytest.approx(plain[middle].mean(), rel=0.05)
    assert plain[middle].mean() > 0.2


def test_reference_keeps_the_hull_closed():
    assert picture(toon(True), *REFERENCE)[6:18, 6:18].max() < 0.02


WALLS = [((0, 0), (0, -1, 0)), (UPRIGHT, (0, 0, -1)), ((90, 90), (-1, 0, 0))]
NEAR_WALLS = [((180, 0), (0, 1, 0)), ((90, 180), (0, 0, 1)), ((90, -90), (1, 0, 0))]


def room(walls, eye=(5, 4, 7)):
    scene = Scene()
    scene.add(sphere(8), scene.material(RED), (0, -0.6, 0), 0.4)
    if walls is None:
        scene.add(flipped(box()), single_sided(scene, (0.8,) * 3), size=2)
    for turn, at in walls or []:
        scene.add(quad(), single_sided(scene, (0.8,) * 3), at, 2, turn)
    scene.camera(eye, (0, -0.2, 0), 22)
    return scene


@pytest.mark.parametrize("walls", [None, WALLS + NEAR_WALLS], ids=["one mesh", "six meshes"])
def test_a_closed_room_is_a_dolls_house(walls):
    assert difference(picture(room(walls)), picture(room(WALLS))) < 0.01


@pytest.mark.parametrize("walls", [None, WALLS + NEAR_WALLS], ids=["one mesh", "six meshes"])
def test_a_camera_inside_a_closed_room_sees_it_lit(walls):
    inside = room(walls, eye=(0.5, 0.3, 0.9))
    assert difference(picture(inside), picture(room(WALLS, eye=(0.5, 0.3, 0.9)))) < 0.01
    assert picture(inside).mean() > 0.3


def test_a_room_with_its_own_lamp_keeps_its_walls():
    scene = room(None)
    scene.light("point", (0, 0.5, 0), (0, 0, 0), (1, 1, 1), 1)
    exact = ["--bounces", "8", "--quality"]
    assert picture(scene, *exact, "final").mean() == pytest.approx(picture(scene, *exact, "reference").mean(), rel=0.03)


def test_a_closed_single_sided_model_keeps_its_whole_shadow():
    def stack(is_double_sided):
        scene = Scene()
        material = scene.material(RED) if is_double_sided else single_sided(scene, RED)
        scene.add(sphere(8), material, (0, 0.5, 0), 0.4)
        scene.add(box(), material, size=(2, 0.1, 2))
        return picture(scene)

    assert difference(stack(False), stack(True)) < 1e-4


def test_a_view_from_below_is_lit():
    scene = Scene()
    scene.add(box(), scene.material())
    assert picture(scene, "--orbit", "0,-85")[12, 12].min() > 0.3


# Coplanar faces


def two_sides(order, turn):
    scene = Scene()
    sides = [(cushion(8), scene.material(RED)), (flipped(cushion(8)), scene.material(BLUE))]
    scene.node((3, 1, 2), 0.7, turn, mesh=scene.mesh(*[sides[i] for i in order]))
    return scene


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("turn", [(0, 0), (17, 41)])
def test_of_faces_back_to_back_the_outer_shows(order, turn):
    assert difference(picture(two_sides(order, turn)), picture(two_sides((0,), turn))) < 0.003


@pytest.mark.parametrize(("azimuth", "channel"), [(20, 0), (200, 2)])
def test_each_side_of_a_card_shows_its_own_whatever_its_triangles(azimuth, channel):
    scene = Scene()
    fine = surface(lambda u, v: vec(u - 0.5, 0, v - 0.5), 3, 5, smooth=False)
    scene.add(flipped(fine), scene.material(BLUE), turn=(80, 7))
    scene.add(quad(), scene.material(RED), turn=(80, 7))
    middle = picture(scene, "--orbit", f"{azimuth},5")[8:16, 8:16]
    assert (middle[..., channel] > 10 * middle[..., 2 - channel]).all()


def labelled(seed, gap):
    """Two decals, one on the other, on a wall in any pose and in any order."""
    random = np.random.default_rng(seed)
    scene = Scene()
    size, turn = 10 ** random.uniform(-2, 2), (random.uniform(50, 100), random.uniform(0, 50))
    at = random.uniform(-20, 20, 3) * size
    layers = [moved(quad(), 0.6**i, (0.02 * i, gap * i, 0)) for i in range(3)]
    materials = [scene.material(colour) for colour in (RED, GREEN, BLUE)]
    parts = [(layers[i], materials[i]) for i in random.permutation(3)]
    for together in [parts] if seed % 2 else [[part] for part in parts]:
        scene.node(at, size, turn, mesh=scene.mesh(*together))
    return scene


@pytest.mark.parametrize("seed", range(8))
def test_decals_in_their_walls_plane_show(seed):
    assert difference(picture(labelled(seed, 0)), picture(labelled(seed, 2e-4))) < 0.005


def test_a_decal_in_the_same_part_as_its_wall_shows():
    def atlas(gap):
        scene = Scene()
        material = scene.material(texture=scene.texture(np.array([[RED, RED, BLUE, BLUE]])))
        wall, decal = (replace(quad(), uvs=np.full((4, 2), u)) for u in (0.25, 0.75))
        scene.add(merge([wall, moved(decal, 0.5, (0, gap, 0))]), material, turn=(70, 10))
        return picture(scene)

    assert difference(atlas(0), atlas(2e-4)) < 0.005


def test_a_decal_that_is_wound_into_a_closed_body_shows():
    def labelled_box(decal):
        scene = Scene()
        scene.add(box(), scene.material(RED))
        scene.add(decal, scene.material(BLUE))
        return picture(scene)

    assert (
        difference(
            labelled_box(flipped(moved(quad(), 0.6, (0, 0.5, 0)))), labelled_box(moved(quad(), 0.6, (0, 0.5002, 0)))
        )
        < 0.003
    )


def test_a_decal_with_alpha_lies_over_a_smaller_tile():
    scene = Scene()
    scene.add(quad(), scene.material(texture=scene.texture(np.full((2, 2, 4), (*BLUE, 1))), cutoff=0.5), turn=UPRIGHT)
    scene.add(quad(), scene.material(RED), size=0.5, turn=UPRIGHT)
    middle = picture(scene)[10:14, 10:14]
    assert (middle[..., 2] > 5 * middle[..., 0]).all()


# Winding


def glass(*meshes, iors=(1.5, 1.5)):
    scene = Scene()
    for mesh, ior in zip(meshes, iors, strict=False):
        scene.add(mesh, scene.material((0.6, 0.9, 0.7), 0, glass_ior=ior))
    return scene


BLOCK, BUBBLE = cushion(8), moved(sphere(6), 0.25)
SOME = np.random.default_rng(3).random(len(BLOCK.triangles))
BESIDE = moved(sphere(6), 0.3, (0.9, 0, 0))
UNWELDED = Mesh(box().positions[box().triangles.ravel()], np.arange(36).reshape(12, 3))
CUP_PROFILE = [[0, 0.4, 0.4, 0.5, 0.5, 0], [0.1, 0.1, 1, 1, 0, 0]]  # radii and heights
CUP = surface(lambda u, v: around(u, *(np.interp(v, np.arange(6) / 5, row) for row in CUP_PROFILE)), 16, 5, False)
DRINK = moved(box(), (0.6, 0.5, 0.6), (0, 0.32, 0))


@pytest.mark.parametrize(
    ("flawed", "clean"),
    [
        ([flipped(BLOCK)], [BLOCK]),
        ([flipped(BLOCK, SOME < 0.1)], [BLOCK]),
        ([flipped(BLOCK, SOME < 0.6)], [BLOCK]),
        ([flipped(UNWELDED, [0, 1, 5])], [UNWELDED]),
        ([merge([BLOCK, flipped(BESIDE)])], [merge([BLOCK, BESIDE])]),
        ([merge([flipped(BLOCK), BUBBLE])], [merge([BLOCK, flipped(BUBBLE)])]),
        ([merge([flipped(BLOCK), flipped(BUBBLE)])], [merge([BLOCK, flipped(BUBBLE)])]),
        ([CUP, flipped(DRINK)], [CUP, DRINK]),
    ],
    ids=["inside out", "a few", "most", "unwelded", "one shell", "with its cavity", "but its cavity", "a drink"],
)
def test_glass_is_wound_outwards_shell_by_shell(flawed, clean):
    assert (picture(glass(*flawed)) == picture(glass(*clean))).all()
    assert difference(picture(glass(*flawed), *REFERENCE), picture(glass(*clean), *REFERENCE)) > 0.01


def test_ice_that_is_inside_out_is_no_cavity():
    iors = (1.5, 1.2)
    assert (
        difference(picture(glass(BLOCK, flipped(BUBBLE), iors=iors)), picture(glass(BLOCK, BUBBLE, iors=iors))) < 0.01
    )


def test_a_stone_that_is_inside_out_is_mended_but_for_reference():
    def stone(mesh, *flags):
        scene = Scene()
        scene.add(mesh, scene.material(roughness=0, glass_ior=1.5))
        inputs.save(scene)
        return render("--gem", "ruby", "--samples", "64", *flags)

    mended = stone(flipped(UNWELDED))
    assert mended.stats["warnings"] == rutile_json("info", "scene.glb", "--gem", "ruby")["warnings"] == []
    assert difference(mended.pixels, stone(UNWELDED).pixels) < 0.01
    assert "wound inwards" in stone(flipped(UNWELDED), *REFERENCE).stats["warnings"][0]


# Sheets that absorb

TINT = np.array([0.9, 0.5, 0.2])
LOOKING_DOWN = 'format = 1\ncamera = {projection = "orthographic", height = 0.5, at = [0, 5, 0]}\n'
SHEET = '[[object]]\nshape = "plane"\nsize = [4, 4]\nmaterial = "sheet"\n'


def through_sheet(keys, behind, *flags):
    material = f"[materials.sheet]\ntransmission = 1\nroughness = 0\nior = 1\n{keys}\n"
    Path("sheet.toml").write_text(LOOKING_DOWN + behind + material + SHEET)
    return render("--samples", "64", *flags, model="sheet.toml").pixels.mean((0, 1))


SKY = 'sky = {kind = "uniform"}\n'
FAR_CARD = """materials.card = {base = 0, specular = 0, emission = 1}
[[object]]\nshape = "plane"\nat = [0, -7, 0]\nmaterial = "card"
"""


@pytest.mark.parametrize("quality", ["final", "reference"])
@pytest.mark.parametrize("behind", [SKY, FAR_CARD], ids=["sky", "card"])
@pytest.mark.parametrize("thin", ["", "thin = true"])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (f"base = {TINT.tolist()}\nabsorption = 100\nthickness = 0.02", np.exp(-2 * (1 - TINT))),
        (f"base = 1\nattenuation_color = {TINT.tolist()}\nattenuation_distance = 0.1\nthickness_factor = 0.2", TINT**2),
    ],
    ids=["absorption", "attenuation"],
)
def test_a_sheet_absorbs_over_its_thickness(keys, expected, thin, behind, quality):
    assert through_sheet(f"{keys}\n{thin}", behind, "--quality", quality) == pytest.approx(expected, rel=0.01)


def volume(scene, thickness, distance):
    material = scene.material(roughness=0, glass_ior=1)
    scene.doc["materials"][material]["extensions"]["KHR_materials_volume"] = {
        "thicknessFactor": thickness,
        "attenuationColor": TINT.tolist(),
        "attenuationDistance": distance,
    }
    return material


def before_a_lamp(*meshes, thickness=0.05, size=1, quality="reference"):
    scene = Scene()
    material = volume(scene, thickness, 0.1)
    for mesh in meshes:
        scene.add(mesh, material, size=size)
    scene.add(quad(), scene.lamp((1, 1, 1)), (0, -9, 0), 9)
    scene.camera((0, 20, 0.001), (0, 0, 0), 0.1)
    return picture(scene, "--quality", quality).mean((0, 1))


LID, JAR = (replace(box(), triangles=some) for some in np.split(box().triangles, [2]))


@pytest.mark.parametrize(
    ("meshes", "more", "distance"),
    [
        ([quad()], {}, 0.05),
        ([quad()], {"size": 3}, 0.15),
        ([quad(), moved(flipped(quad()), by=(0, -1, 0))], {}, 0.1),
        ([tube((-1, 0, 0), (1, 0, 0), 0.5, 0.5, 15)], {}, 0.1),
        ([box()], {"size": 0.2}, 0.2),
        ([LID, JAR], {"size": 0.2, "thickness": 1}, 0.2),
    ],
    ids=["a card", "scaled", "two cards", "a tube", "a closed box", "a box in two meshes"],
)
def test_a_gltf_volume_absorbs_over_its_thickness_only_where_it_is_open(meshes, more, distance):
    assert before_a_lamp(*meshes, **more) == pytest.approx(TINT ** (distance / 0.1), rel=0.01)


@pytest.mark.parametrize("in_one_mesh", [True, False])
def test_a_true_cavity_is_kept_and_absorbs_nothing(in_one_mesh):
    meshes = [box(), flipped(moved(box(), 0.75))]
    found = before_a_lamp(*([merge(meshes)] if in_one_mesh else meshes), size=0.4, quality="final")
    assert found == pytest.approx(TINT, rel=0.01)


def test_a_sheets_shadow_has_its_colour():
    scene = Scene()
    scene.add(quad(), volume(scene, 0.2, 0.1), (0, 3, 0))
    scene.add(quad(), scene.material(), size=0.2)
    scene.light("directional", (0, 1, 0), (0, 0, 0), (1, 1, 1), np.pi)
    scene.camera((0, 1, 0.001), (0, 0, 0), 2)
    assert picture(scene).mean((0, 1)) == pytest.approx(TINT**2, rel=0.01)
