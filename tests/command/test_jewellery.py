"""Rings in the styles of real files: their stones are found, mended and made real."""

import colorsys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.finished import srgb
from tests.command.running import refusal, render, rutile_json
from tools.scenes import rings
from tools.scenes.gltf import Scene
from tools.scenes.rings import Piece, brilliant, placed
from tools.scenes.shapes import Mesh, around, box, cushion, merge, quad, sphere, surface, tube
from tools.scenes.vectors import unit

SHARED_RING = Path(__file__).parents[3] / "shared/assets/jewellery/ring.stl"
FACE_UP = ("--orbit", "10,80", "--size", "40x40", "--samples", "16", "--background", "#000000", "--catcher", "off")


def named(scene, material, name):
    scene.doc["materials"][material]["name"] = name
    return material


def gold(scene):
    return scene.material((0.9, 0.7, 0.3), 0.1, metal=True)


def webgi_stone(scene, color=0xFCFCFC, index=2.4):
    material = scene.material(roughness=1)
    extension = {"name": "Diamond Yellow", "color": color, "refractiveIndex": index, "dispersion": 0.012}
    scene.doc["materials"][material]["extensions"] = {"WEBGI_materials_diamond": extension}
    return material


def stones_and_metal(pieces):
    return [[piece.mesh for piece in pieces if (piece.role == "metal") == is_metal] for is_metal in (False, True)]


def as_configurator(pieces, size=1, **stone):
    scene = Scene()
    stones, metal = stones_and_metal(pieces)
    for mesh in stones:
        scene.node(size=size, mesh=scene.mesh((mesh, webgi_stone(scene, **stone))), name="Object")
    if metal:
        scene.node(size=size, mesh=scene.mesh((merge(metal), gold(scene))), name="alliance")
    inputs.save(scene)
    return "scene.glb"


def as_blender_nodes(pieces):
    scene = Scene()
    blue, metal = scene.material((0, 0.1, 0.8), 0, coat=True), gold(scene)
    for i, piece in enumerate(pieces):
        name, material = ("Line", metal) if piece.role == "metal" else ("MarkerGem", blue)
        scene.node(mesh=scene.mesh((piece.mesh, material)), name=f"{name}.{i:03}")
    inputs.save(scene)
    return "scene.glb"


def as_blender_materials(pieces):
    scene = Scene()
    stones, metal = stones_and_metal(pieces)
    grey = named(scene, scene.material((0.8, 0.8, 0.8), 0.05, metal=True), "DIAMOND.002")
    scene.node(
        mesh=scene.mesh((merge(stones), grey), (merge(metal), named(scene, gold(scene), "ROSE GOLD"))),
        name="diamond.004",
    )
    inputs.save(scene)
    return "scene.glb"


def as_one_named_node(pieces):
    scene = Scene()
    scene.node(mesh=scene.mesh((merge([piece.mesh for piece in pieces]), gold(scene))), name="diamonds002")
    inputs.save(scene)
    return "scene.glb"


def save_groups(groups):
    lines, count = [], 1
    for name, mesh in groups:
        lines += [f"g {name}", *("v {} {} {}".format(*point) for point in mesh.positions)]
        lines += ["f {} {} {}".format(*triangle) for triangle in mesh.triangles + count]
        count += len(mesh.positions)
    Path("ring.obj").write_text("\n".join(lines))
    return "ring.obj"


def as_rhino_layers(pieces):
    return save_groups(zip(("Gem 01", "Metal 01"), map(merge, stones_and_metal(pieces)), strict=True))


def as_stl(pieces):
    Path("ring.stl").write_bytes(rings.stl_bytes(pieces))
    return "ring.stl"


def as_unnamed_nodes(pieces):
    scene = Scene()
    grey = scene.material((0.8, 0.8, 0.8), 0.5)
    for meshes in stones_and_metal(pieces):
        scene.add(merge(meshes), grey)
    inputs.save(scene)
    return "scene.glb"


NAMED_STYLES = [as_configurator, as_blender_nodes, as_blender_materials, as_one_named_node, as_rhino_layers]


def stones_of(model, *flags):
    counts = Counter()
    for part in rutile_json("info", model, *flags)["parts"]:
        counts[part["role"]] += part["count"]
    return counts["centre"], counts["accent"]


def has_gem(model, *flags):
    """Only a gem has a use for a width."""
    return rutile_json("info", model, "--width", "1mm", *flags)["warnings"] == []


def mean_colour(model, *flags):
    pixels = render(*FACE_UP, *flags, model=model).pixels
    return colorsys.rgb_to_hsv(*srgb(pixels[14:26, 14:26].clip(0, 1)).mean((0, 1)))


# ---- Finding ----


@pytest.mark.parametrize("style", [*NAMED_STYLES, as_stl, as_unnamed_nodes])
@pytest.mark.parametrize(("ring", "stones"), [(rings.halo, (1, 6)), (rings.trilogy, (3, 0)), (rings.eternity, (0, 30))])
def test_every_stone_is_found_and_no_metal(style, ring, stones):
    info = rutile_json("info", style(ring()))
    assert stones_of(style(ring())) == stones
    assert "other" not in {part["role"] for part in info["parts"]}
    assert info["warnings"] == []
    assert has_gem(style(ring())) == (style in NAMED_STYLES)


def frustum(*profile, sides=16):
    radii, heights = np.transpose(profile)
    steps = np.linspace(0, 1, len(profile))
    return surface(
        lambda u, v: around(u, np.interp(v, steps, radii), np.interp(v, steps, heights)),
        sides,
        len(profile) - 1,
        smooth=False,
    )


def ball_from(angle, rows):
    turns = np.linspace(0, angle, rows + 1)
    return frustum(*zip(np.sin(turns), np.cos(turns), strict=True), (0, np.cos(angle)), sides=2 * rows)


NO_STONES = [
    box(),
    cushion(6),
    *(sphere(rows) for rows in (3, 4, 5, 8)),
    *(ball_from(angle, rows) for angle in (np.pi / 2, 2.1) for rows in (4, 8)),  # beads
    frustum((0, 1), (0.8, 1), (1, 0.8), (1, -0.8), (0.8, -1), (0, -1), sides=4),  # a chamfered block
    frustum((0, 0), (1, 0), (0, -1)),  # a cone
    frustum((0, 2), (0.8, 2), (1, 1.8), (1, 0), (0, -1)),  # a pointed pin
    tube((0, 0, 0), (0, 3, 0), 0.5, 0.4),
]


def test_cuts_are_told_from_other_shapes_in_any_pose():
    random = np.random.default_rng(22)
    pieces = []
    for i in range(120):
        cut = [
            brilliant(random.uniform(22, 42), random.uniform(36, 50), random.uniform(0.42, 0.72)),
            rings.step_cut(random.uniform(1, 2.4)),
        ][i % 2]
        mesh = placed(cut, (1, 1, random.uniform(1, 1.6))) if i < 60 else NO_STONES[i % len(NO_STONES)]
        turn = np.linalg.qr(random.normal(size=(3, 3)))[0]
        points = mesh.positions @ turn * random.uniform(0.5, 2) + (12 * (i % 11), 12 * (i // 11), 0)
        pieces.append(Piece("", Mesh(points.round(4), mesh.triangles)))
    parts = rutile_json("info", save_groups((f"p{i}", piece.mesh) for i, piece in enumerate(pieces)))["parts"]
    found = {name for part in parts if part["role"] != "metal" for name in part["names"]}
    assert found ^ {f"p{i}" for i in range(60)} == set()


@pytest.mark.parametrize(
    ("name", "mesh", "is_gem"),
    [
        ("Brillant_1", brilliant(), True),
        ("Navette002", placed(brilliant(), (1, 1, 2)), True),
        ("dia001", brilliant(), True),
        ("Diamond_Pear(FAB4-BAFC)", brilliant(), True),
        ("Stone", brilliant(), True),
        ("Gem", sphere(8), True),
        ("Object", brilliant(), False),
        ("Media", brilliant(), False),
        ("Stone", box(), False),
        ("Diamond plate", box(), False),
        ("Emerald", cushion(8), False),
        ("Diamond", quad(), False),
    ],
)
def test_a_name_needs_a_shape_that_agrees(name, mesh, is_gem):
    assert has_gem(save_groups([(name, mesh)])) == is_gem


def princess():
    """2 wide, with upright girdle facets."""
    side = np.sqrt(2)
    mesh = frustum((0, 0.3), (0.7 * side, 0.3), (side, 0.05), (side, 0), (0, -1.2), sides=4)
    x, y, z = mesh.positions.T
    return Mesh((np.stack([x + z, y * side, z - x], 1) / side).round(6), mesh.triangles)


def inside_out(mesh):
    return replace(mesh, triangles=mesh.triangles[:, ::-1])


@pytest.mark.parametrize("style", [as_stl, as_rhino_layers])
@pytest.mark.parametrize(
    "stone",
    [
        placed(brilliant(), 2),
        frustum((0, 0.3), (0.6, 0.3), (1, 0), (0, -0.9), sides=8),
        princess(),
        inside_out(princess()),
    ],
)
def test_stones_that_share_corners_edges_or_faces_are_taken_apart(style, stone):
    stones = [Piece("accent", placed(stone, 1, (2 * x, 13, 2 * z))) for x in range(3) for z in range(3)]
    assert stones_of(style([rings.band(), *stones])) == (0, 9)


def test_a_stone_that_shares_its_girdle_with_a_bezel_is_found():
    stone = frustum((0, 0.3), (0.6, 0.3), (1, 0), (0, -0.9))
    bezel = frustum((1, 0), (1.1, 0.2), (1.3, 0), (0.6, -1), (1, 0))
    assert stones_of(as_stl([Piece("centre", stone), Piece("metal", bezel)])) == (1, 0)


def test_a_baguette_with_a_flat_keel_is_found():
    keeled = frustum((0, 0.2), (0.75, 0.2), (1, 0.03), (1, 0), (0.38, -0.6), (0, -0.6), sides=4)
    assert stones_of(as_stl([Piece("centre", placed(keeled, (1, 1, 2)))])) == (1, 0)


def test_a_collet_with_a_bevelled_rim_is_no_stone():
    collet = frustum((0, 0.05), (0.93, 0.05), (1, 0), (0.2, -1.3), (0, -1.3))
    assert stones_of(as_stl([Piece("centre", placed(brilliant(), 1.8, (0, 0.1, 0))), Piece("metal", collet)])) == (1, 0)


def roles_of(model, *flags):
    return [part["role"] for part in rutile_json("info", model, *flags)["parts"]]


@pytest.mark.parametrize("name", ["Ring", "Gold ring", "Diamond", "Gems", "Sapphire ring", "Pearl and diamond ring"])
@pytest.mark.parametrize("in_one_node", [False, True])
def test_the_name_of_the_whole_jewel_changes_no_part(name, in_one_node):
    def save(name):
        scene = Scene()
        parts = [
            (placed(brilliant(), 6, (0, 14, 0)), named(scene, scene.material(), "Gem")),
            (merge([rings.band().mesh, placed(sphere(6), 1, (3, 11, 0))]), gold(scene)),
            (placed(sphere(8), 2, (0, -12, 0)), scene.material((0.1, 0.2, 0.8))),
        ]
        if in_one_node:
            scene.node(name=name, mesh=scene.mesh(*parts))
        else:
            scene.node(name=name, children=[scene.node(mesh=scene.mesh(part)) for part in parts])
            scene.doc["scenes"] = [{"nodes": [len(parts)]}]
        inputs.save(scene)
        return "scene.glb"

    assert roles_of(save(name)) == ["centre", "metal", "other"]
    assert render(model=save(name)).film == render(model=save("Thing")).film


def test_the_name_of_the_file_changes_no_part():
    model = Path(save_groups([("Gem", placed(brilliant(), 6, (0, 14, 0))), ("Line", rings.band().mesh)]))
    assert roles_of(model.rename("pearl.obj")) == ["centre", "metal"]


CABOCHON = placed(sphere(12), (0.5, 0.25, 0.4))


@pytest.mark.parametrize(
    ("name", "mesh", "is_gem"),
    [
        ("Emerald", placed(CABOCHON, 8), True),
        ("Emerald", placed(CABOCHON, 0.008), True),
        *(("Emerald", placed(CABOCHON, size), False) for size in (0.6, 60, 600)),  # a cushion in three units
        ("Onyx", placed(box(), 3), False),
        ("Ruby red", merge([placed(CABOCHON, 0.02), placed(rings.band().mesh, 0.1)]), False),
        ("Brilliant White", box(), False),
        ("Dia_20", tube((0, 0, 0), (0, 1, 0), 0.5, 0.5), False),
        ("Diamond", placed(rings.band().mesh, 0.05), False),
    ],
)
def test_a_colour_s_name_makes_no_gem_of_furniture(name, mesh, is_gem):
    scene = Scene()
    scene.add(mesh, named(scene, scene.material((0, 0.4, 0.2)), name))
    scene.add(box(), gold(scene), (0, -2, 0))
    inputs.save(scene)
    assert has_gem("scene.glb") == is_gem


def test_a_forest_of_instances_is_not_divided_into_its_shells():
    scene = Scene()
    wall = merge([placed(box(), 1, (3 * i, 0, 0)) for i in range(499)] + [placed(brilliant(), 1, (-3, 0, 0))])
    mesh = scene.mesh((wall, scene.material()))
    for count, stones in [(4, (0, 4)), (500, (0, 0))]:
        while len(scene.doc.get("nodes", [])) < count:
            scene.node(mesh=mesh)
        inputs.save(scene)
        assert stones_of("scene.glb") == stones


def test_pearls_and_enamel_are_neither_stone_nor_metal():
    stones, metal = map(merge, stones_and_metal(rings.halo()))
    extras = [("Pearl", placed(sphere(8), 2, (0, -13, 0))), ("enamel_inlay", placed(box(), 1, (11, 0, 0)))]
    parts = rutile_json("info", save_groups([("Gems", stones), ("Line", metal), *extras]))["parts"]
    roles = {part["name"]: part["role"] for part in parts}
    assert (roles["Line"], roles["Pearl"], roles["enamel_inlay"]) == ("metal", "other", "other")


@pytest.mark.skipif(not SHARED_RING.exists(), reason="there is no shared folder")
def test_a_ring_for_casting_is_all_metal():
    assert {part["role"] for part in rutile_json("info", SHARED_RING)["parts"]} == {"metal"}
    both = render("--metal", "rose_gold", "--gem", "ruby", model=SHARED_RING)
    assert both.stats["warnings"] == ["--gem has no effect: no stone is found"]
    assert both.film == render("--part", "*=rose_gold", model=SHARED_RING).film


# ---- Options ----


@pytest.mark.parametrize("style", [as_stl, as_blender_materials])
def test_options_act_on_their_roles(style):
    model = style(rings.halo())
    by_role = render("--metal", "rose_gold:satin", "--gem", "ruby", "--accent", "emerald", model=model)
    rules = ["@metal=rose_gold:satin", "@centre=ruby", "@accent=emerald"]
    assert by_role.film == render(*(word for rule in rules for word in ("--part", rule)), model=model).film
    assert by_role.stats["warnings"] == []


def test_shapes_decide_only_under_an_option():
    model = as_stl(rings.halo())
    assert not has_gem(model)
    explicit = render("--metal", "white_gold", "--gem", "diamond", model=model).film
    assert render("--metal", "white_gold", model=model).film == explicit
    assert render("--gem", "diamond", model=model).film == explicit


def test_a_part_s_gem_fits_a_model_that_a_scene_file_places():
    Path("shot.toml").write_text(f'format = 1\nsky.kind = "studio"\n[[object]]\nmesh = "{as_stl(rings.halo())}"\n')
    assert render("--part", "@stones=ruby", model="shot.toml").film == render("--gem", "ruby", model="shot.toml").film


def test_bad_names_are_refused():
    model = as_stl(rings.halo())
    assert "--metal: there is no metal" in refusal("info", model, "--metal", "gould")
    assert "--accent: there is no gem" in refusal("info", model, "--accent", "rubby")


def test_keys_of_a_surface_replace_a_named_stone():
    assert not has_gem(as_blender_materials(rings.halo()), "--set", 'materials."DIAMOND.002".metal=gold')


# ---- The light tent ----


def test_a_jewel_is_lit_in_the_tent_and_seen_from_where_its_stones_face():
    upright = render(model=as_configurator(rings.halo())).film
    assert upright == render("--orbit", "30,36", "--env", "lightbox").film != render("--env", "studio").film
    facing_x = [replace(piece, mesh=placed(piece.mesh, degrees=90)) for piece in rings.halo()]
    assert render(model=as_configurator(facing_x)).film == render("--orbit", "120,28").film


def test_white_gold_is_bright_and_neutral_with_a_few_dark_lines():
    scene = Scene()
    scene.add(sphere(24), scene.material())
    inputs.save(scene)
    pixels = render("--part", "*=white_gold", "--size", "48x48", "--samples", "16").pixels
    ball = srgb(pixels[np.hypot(*(np.indices((48, 48)) - 23.5)) < 18].clip(0, 1))
    _, saturation, value = colorsys.rgb_to_hsv(*ball.mean(0))
    assert saturation < 0.02
    assert value > 0.78
    assert 0.03 < (ball[:, 1] < 0.4).mean() < 0.2


def test_a_near_plane_that_hides_the_whole_model_is_ignored():
    scene = Scene()
    scene.add(box(), scene.material(), size=0.02)
    scene.camera((0, 0, 0.05), (0, 0, 0), 40)
    inputs.save(scene)
    unclipped = render().pixels
    scene.doc["cameras"][0]["perspective"].update(znear=31, zfar=63)
    inputs.save(scene)
    assert render().pixels == pytest.approx(unclipped, abs=0.01)


# ---- Colour ----


@pytest.mark.parametrize(
    ("color", "index", "hue"), [(0xFC022C, 1.87, 350), (0x10A639, 1.91, 136), (0x2040C0, 2.4, 228)]
)
def test_a_marked_stone_has_the_file_s_colour(color, index, hue):
    found, saturation, _ = mean_colour(as_configurator([Piece("centre", brilliant())], color=color, index=index))
    assert abs((360 * found - hue + 180) % 360 - 180) < 12
    assert saturation > 0.45


def test_a_white_stone_of_a_high_index_is_diamond():
    model = as_configurator([Piece("centre", brilliant())], index=2.6)
    assert render(model=model).film == render("--gem", "diamond", model=model).film


@pytest.mark.parametrize(
    ("name", "gem"),
    [
        ("Pink Sapphire", "pink_sapphire"),
        ("Brilliant_Ruby", "ruby"),
        ("Emerald Diamond", "diamond"),
        ("Saphir", "sapphire"),
        ("Émeraude", "emerald"),
    ],
)
def test_a_named_species_has_its_colour(name, gem):
    model = save_groups([(name, brilliant())])
    assert render(model=model).film == render("--gem", gem, model=model).film


@pytest.mark.parametrize("flags", [[], ["--gem", "ruby"], ["--set", "materials.Any.gem=ruby"]])
def test_colour_depends_neither_on_the_unit_nor_on_other_stones(flags):
    def colour(size, others):
        scene = Scene()
        stones = merge([brilliant(), *(placed(brilliant(), 1, (x, 0, x)) for x in others)])
        scene.add(stones, named(scene, webgi_stone(scene, 0xA81838, 1.77), "Any"), size=size)
        inputs.save(scene)
        view = ("--look-from", f"0,{4 * size},{0.5 * size}", "--look-at", "0,0,0", "--fov", "16")
        return np.array(mean_colour("scene.glb", *view, *flags))

    alone = colour(0.0065, [])
    assert alone[2] > 0.4
    for size, others in [(6.5, []), (650, []), (6.5, [-9, 9])]:
        assert abs(colour(size, others) - alone).max() < 0.03


# ---- Mending ----


def facets_of(mesh, crack=0.0):
    corners = mesh.positions[mesh.triangles]
    middles = corners.mean(1, keepdims=True)
    return [Mesh(points, np.array([[0, 1, 2]])) for points in corners + (middles - corners) * crack]


def save_stone(meshes, in_one_node):
    scene = Scene()
    material = named(scene, scene.material(roughness=0.5), "Diamond")
    for parts in [meshes] if in_one_node else [[mesh] for mesh in meshes]:
        scene.node(mesh=scene.mesh(*((mesh, material) for mesh in parts)))
    inputs.save(scene)
    return "scene.glb"


WHOLE = brilliant()
DAMAGED = {
    "smooth": lambda: save_stone([replace(WHOLE, normals=unit(WHOLE.positions))], True),
    "no table": lambda: save_stone([replace(WHOLE, triangles=WHOLE.triangles[6:])], True),
    "no pavilion facet": lambda: save_stone([replace(WHOLE, triangles=WHOLE.triangles[:-1])], True),
    "two-sided": lambda: save_stone([merge([WHOLE, inside_out(WHOLE)])], True),
    "primitives": lambda: save_stone(facets_of(WHOLE), True),
    "nodes": lambda: save_stone(facets_of(WHOLE), False),
    "cracks": lambda: save_stone([merge(facets_of(WHOLE, 1e-3))], True),
    "groups": lambda: save_groups((f"face{i}", facet) for i, facet in enumerate(facets_of(WHOLE))),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_stone_looks_like_the_whole_one(damage):
    whole = render(*FACE_UP, model=save_stone([WHOLE], True)).pixels.clip(0, 1)
    model = DAMAGED[damage]()
    assert stones_of(model) == (1, 0)
    mended = render(*FACE_UP, "--gem", "diamond", model=model)
    assert mended.stats["warnings"] == []
    assert abs(mended.pixels.clip(0, 1) - whole).mean() < 0.02 * whole.mean()


def test_a_metal_stone_in_two_pieces_can_be_given_a_gem():
    scene = Scene()
    metal = gold(scene)
    crown, pavilion = (replace(WHOLE, triangles=half) for half in np.split(WHOLE.triangles, [46]))
    scene.node(mesh=scene.mesh((merge([crown, rings.band().mesh]), metal)), name="top")
    scene.add(pavilion, metal)
    scene.add(WHOLE, scene.material(), (3, 0, 0))
    inputs.save(scene)
    parts = rutile_json("info", "scene.glb", "--part", "top.1=ruby")["parts"]
    assert [part["triangles"] for part in parts if part["role"] == "centre"] == [len(WHOLE.triangles)] * 2


def test_the_holes_of_a_concave_stone_are_filled():
    dented = WHOLE.positions * np.where((WHOLE.positions[:, :1] == 0) & (WHOLE.positions[:, 2:] > 0.4), (1, 1, 0.7), 1)
    whole = render(*FACE_UP, model=save_stone([Mesh(dented, WHOLE.triangles)], True)).pixels.clip(0, 1)
    mended = render(*FACE_UP, model=save_stone([Mesh(dented, WHOLE.triangles[6:])], True))
    assert mended.stats["warnings"] == []
    assert abs(mended.pixels.clip(0, 1) - whole).mean() < 0.02 * whole.mean()


def test_a_cabochon_stays_smooth():
    ball = sphere(12)
    smooth, flat = (render(model=save_stone([mesh], True)).film for mesh in (ball, replace(ball, normals=None)))
    assert smooth != flat


def test_a_stone_in_a_black_block_returns_all_light_in_a_furnace():
    scene = Scene()
    scene.add(WHOLE, webgi_stone(scene))
    scene.add(box(), scene.material((0, 0, 0)), (0, -0.5, 0), (1.5, 0.99, 1.5))
    inputs.save(scene)
    view = ("--look-from", "0,9,0.1", "--look-at", "0,0,0", "--fov", "2", "--samples", "64")
    lit = ("--set", "sky.color=1", "--catcher", "off")
    assert render(*view, *lit).pixels.mean() > 0.95


# ---- Engraving ----


@pytest.mark.parametrize("style", [as_stl, as_configurator])
@pytest.mark.parametrize("flags", [("--gem", "ruby"), ("--part", "@metal=rose_gold", "--part", "@centre=sapphire")])
def test_text_stays_on_a_new_metal_and_changes_nothing_else(style, flags):
    model = style(rings.halo())
    keys = ["object.0.name=ring", "text.a.on=ring", "text.a.text=\u25a0", "text.a.color=0,0,1", "text.a.wrap=inside"]
    text = [word for key in [*keys, "text.a.size=6"] for word in ("--set", key)]
    plain, inked = (render("--size", "48x48", *flags, *more, model=model) for more in ([], text))
    assert inked.stats["warnings"] == []
    is_ink = inked.pixels[..., 2] > inked.pixels[..., 0] + 0.2 + plain.pixels[..., 2] - plain.pixels[..., 0]
    assert is_ink[len(is_ink) // 2 :].any()
    is_same = (inked.pixels == plain.pixels).all(axis=2)
    assert is_same[:24][plain.pixels[:24].any(axis=2)].mean() > 0.8
