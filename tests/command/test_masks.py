"""--aov mask:PATTERN=FILE."""

from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.finished import FROM_ABOVE, FROM_MIDDLE, PIXEL_X, SIDE, linear, read_png
from tests.command.running import ENDLESS, QUICK, read_json, refusal, render, rutile
from tests.command.test_jewellery import as_blender_nodes, as_rhino_layers, as_stl
from tests.command.test_parts import write_obj, write_stl
from tools.scenes import rings
from tools.scenes.gltf import Scene
from tools.scenes.shapes import Mesh, merge, quad

PIXEL = 4 / SIDE
FROM_ABOVE_FLAGS = ["--size", f"{SIDE}x{SIDE}", "--samples", "256"]
CUT_OUT = ["--background", "transparent", "--catcher", "off", "--glass-alpha", "off"]
MATERIALS = """[materials]
catcher = {catcher = true}
gauze = {base_color_factor = [1, 1, 1, 0.25], alpha_mode = "blend"}
glass = {transmission = 1, roughness = 0}
"""


def masks(model, patterns, *flags):
    """The masks, and then the picture's alpha."""
    aovs = [f"--aov=mask:{pattern}=mask{i}.pfm" for i, pattern in enumerate(patterns)]
    render(*aovs, "--aov=alpha=alpha.pfm", *flags, model=model)
    return [linear(name)[..., 0] for name in [*(f"mask{i}" for i in range(len(patterns))), "alpha"]]


def seen_from_above(*objects):
    tables = "".join(f"[[object]]\n{keys}\n".replace("; ", "\n") for keys in objects)
    Path("shot.toml").write_text(f"format = 1\n{FROM_ABOVE}sky.color = 1\n{MATERIALS}{tables}")
    return "shot.toml"


def named_still_life():
    s = Scene()
    s.doc, s.binary = inputs.still_life().doc.copy(), inputs.still_life().binary
    names = ["floor", "ball.metal", "ball.glass", "box", "fence", "lamp"]
    s.doc["nodes"] = [node | {"name": name} for node, name in zip(s.doc["nodes"], [*names, "a", "b"], strict=True)]
    inputs.save(s)
    return "scene.glb"


def test_an_edge_covers_its_share_of_a_pixel():
    edge = 0.3 * PIXEL
    shot = seen_from_above(f'name = "card"; shape = "plane"; size = [20, 20]; at = [{edge - 10}, 0, 0]')
    card, _ = masks(shot, ["card"], *FROM_ABOVE_FLAGS, "--quality", "reference")
    assert card == pytest.approx(np.clip((edge - PIXEL_X) / PIXEL + 0.5, 0, 1), abs=1 / 256)


@pytest.mark.parametrize("quality", ["reference", "final"])
def test_a_disc_has_its_area_and_hides_what_is_behind_it(quality):
    shot = seen_from_above(
        'name = "ball"; shape = "sphere"; radius = 1', 'name = "floor"; shape = "plane"; size = 3; at = [0, -1, 0]'
    )
    ball, floor, _ = masks(shot, ["ball", "floor"], *FROM_ABOVE_FLAGS, "--quality", quality)
    assert ball.sum() * PIXEL**2 == pytest.approx(np.pi, rel=0.002)
    assert floor.sum() * PIXEL**2 == pytest.approx(9 - np.pi, rel=0.002)
    assert (ball[FROM_MIDDLE < 0.8] == 1).all()
    assert (ball[FROM_MIDDLE > 1.2] == 0).all()


@pytest.mark.parametrize(
    "flags",
    [
        ["--samples", "16"],
        ["--samples", "16", "--aperture", "0.5", "--focus", "2", "--sampler", "pcg", "--seed", "5"],
        ["--samples", "64", "--noise", "0.1", "--min-samples", "4", "--window", "5,3,15,11"],
        ["--orbit", "30,20", "--projection", "orthographic", "--spectral", "on"],
        ["--projection", "equirect"],
    ],
)
def test_all_parts_together_are_the_alpha(flags):
    every, balls, others, alpha = masks(named_still_life(), ["*", "ball*", "[!b]*"], *CUT_OUT, *flags)
    box, _ = masks("scene.glb", ["box"], *CUT_OUT, *flags)
    assert ((alpha > 0) & (alpha < 1)).any()
    assert min(balls.sum(), others.sum(), box.sum()) > 0
    assert every == pytest.approx(alpha, abs=1e-7)
    assert balls + others + box == pytest.approx(alpha, abs=1e-6)


def test_it_changes_neither_the_film_nor_the_counts():
    plain, masked = render().stats, render("--aov", "mask:*=mask.pfm").stats
    for field in ("film_hash", "paths", "rays"):
        assert masked[field] == plain[field]


def test_a_window_and_a_shard_are_parts_of_the_whole():
    whole, _ = masks(named_still_life(), ["ball*"])
    assert (masks("scene.glb", ["ball*"], "--window", "5,3,15,11")[0] == whole[3:14, 5:20]).all()
    rutile("render", "scene.glb", *QUICK, "--shard", "1/2", "--aov", "mask:ball*=band.pfm")
    assert (linear("band")[..., 0] == whole[8:]).all()


def test_a_finished_checkpoint_gives_it_too():
    whole, _ = masks(named_still_life(), ["ball*"])
    render("--checkpoint", "kept.film")
    assert (masks("scene.glb", ["ball*"], "--checkpoint", "kept.film")[0] == whole).all()
    assert read_json("stats.json")["paths"] == 0


def test_a_catcher_and_its_shadow_do_not_count():
    with_floor, shaded = masks(write_obj(), ["*"])
    _, alpha = masks("ring.obj", ["*"], *CUT_OUT)
    assert shaded.sum() > alpha.sum()
    assert with_floor == pytest.approx(alpha, abs=1e-7)
    shot = seen_from_above('name = "floor"; shape = "plane"; size = 3; material = "catcher"')
    assert not masks(shot, ["floor"])[0].any()


@pytest.mark.parametrize(
    ("keys", "veiled"),
    [
        ('material = "gauze"', 0.25),
        ('material = "glass"', 1),
        ('shadow = "only"', 0),
        ("clip = [[1, 0, 0, 0]]", 0.5),
    ],
)
def test_a_veil_covers_as_much_as_the_camera_sees_of_it(keys, veiled):
    shot = seen_from_above(
        f'name = "veil"; shape = "plane"; size = 9; at = [0, 1, 0]; {keys}', 'name = "floor"; shape = "plane"; size = 9'
    )
    veil, floor, _ = masks(shot, ["veil", "floor"], *FROM_ABOVE_FLAGS)
    assert veil.mean() == pytest.approx(veiled, abs=0.002)
    assert (veil + floor == 1).all()


def test_shells_of_one_mesh_are_told_apart():
    """The triangle without area is not staged, which shifts the numbers of the later ones."""
    card = quad()
    flawed = Mesh(card.positions, np.array([(0, 0, 1), *card.triangles]))
    s = Scene()
    s.add(merge([flawed, Mesh(card.positions * 0.5 + (1, 0, 0), card.triangles)]), s.material())
    inputs.save(s)
    view = ["--projection", "orthographic", "--orbit", "0,90", "--size", "48x24", "--samples", "64", *CUT_OUT]
    large, small, alpha = masks("scene.glb", ["*.1", "*.2"], *view)
    assert large.sum() / small.sum() == pytest.approx(4, rel=0.01)
    assert not (large * small).any()
    assert large + small == pytest.approx(alpha, abs=1e-7)


def test_instances_of_one_mesh_are_told_apart():
    inputs.save(inputs.three_instances())
    view = ["--projection", "orthographic", "--orbit", "0,0", "--size", "48x16", "--samples", "16", *CUT_OUT]
    middle, alpha = masks("scene.glb", ["middle"], *view)
    in_middle = abs(np.arange(48) - 23.5) < 8
    assert alpha[:, ~in_middle].any()
    assert middle == pytest.approx(alpha * in_middle, abs=1e-7)


CHANGES = [
    ["--metal", "platinum:brushed", "--gem", "ruby", "--accent", "topaz"],
    ["--part", "@stones=gold", "--part", "@metal=#ff0000"],
    ["--part", "*=silver"],
    ["--part", "@centre=emerald"],
]


@pytest.mark.parametrize(
    ("style", "names"),
    [
        (as_stl, ["shell", "shell.1", "shell.3", "shell.3.2"]),
        (as_rhino_layers, ["Gem*", "Metal*"]),
        (as_blender_nodes, ["MarkerGem.001", "Line*"]),
        (lambda pieces: write_obj(), ["Shank", "Clear", "Left"]),
    ],
)
def test_a_part_keeps_its_names_and_its_role_in_another_material(style, names):
    model, patterns = style(rings.halo()), [*names, "@centre", "@accent", "@metal"]
    view = ["--size", "64x64", "--look-from", "10,20,35", "--look-at", "0,2,0", "--fov", "40"]
    *expected, _ = masks(model, patterns, *view)
    assert all(mask.any() for mask in expected)
    for change in CHANGES:
        assert np.array_equal(masks(model, patterns, *view, *change)[:-1], expected), change


def test_a_hidden_part_has_a_black_mask():
    band, stones, alpha = masks(write_obj(), ["band", "@stones"], "--part", "band=hidden", *CUT_OUT)
    assert not band.any()
    assert alpha.any()
    assert stones == pytest.approx(alpha, abs=1e-7)


def test_a_model_that_becomes_one_stone_is_its_stones():
    stones, alpha = masks(write_stl("a.stl", ["Band"]), ["@stones"], "--gem", "ruby", *CUT_OUT)
    assert alpha.any()
    assert stones == pytest.approx(alpha, abs=1e-7)


def test_each_frame_has_its_own():
    aovs = ["--aov", "mask:*=mask#.pfm", "--aov", "alpha=alpha#.pfm"]
    rutile("render", write_stl("a.stl"), *QUICK, *CUT_OUT, "--turntable", "3", *aovs)
    assert (linear("mask0") != linear("mask1")).any()
    for frame in range(3):
        assert linear(f"mask{frame}") == pytest.approx(linear(f"alpha{frame}"), abs=1e-7)


def test_a_png_holds_it_in_proportion():
    stones, _ = masks(write_obj(), ["@stones"], "--aov", "mask:@stones=mask.png", "--exposure", "2")
    assert read_png("mask.png")[..., 0] / 65535 == pytest.approx(stones, abs=1 / 65535)


def test_a_pattern_must_match_in_some_input():
    assert "its parts are Band, Stone" in refusal("render", write_obj(), *ENDLESS, "--aov", "mask:prong=mask.png")
    both = ["render", "ring.obj", write_stl("a.stl")]
    message = refusal(*both, *ENDLESS, "--aov", "mask:prong={name}-mask.png")
    assert "--aov mask matches nothing in any input" in message
    assert "its parts are shell.1" in message
    rutile(*both, *QUICK, "--aov", "mask:band={name}.pfm")
    assert linear("ring").any()
    assert not linear("a").any()


def test_what_cannot_work_is_refused():
    assert "needs a pattern" in refusal("render", "scene.glb", *ENDLESS, "--aov", "mask:=mask.png")
    assert "mask:PATTERN" in refusal("render", "scene.glb", *ENDLESS, "--aov", "mask=mask.png")
    assert "cannot be a .film" in refusal("render", "scene.glb", *ENDLESS, "--aov", "mask:*=mask.film")
    assert "at most 64" in refusal("render", "scene.glb", *ENDLESS, *(f"--aov=mask:*={i}.png" for i in range(65)))
    rutile("render", "scene.glb", *QUICK, "-o", "a.film")
    assert "only a render makes masks" in refusal("merge", "a.film", "-o", "a.png", "--aov", "mask:*=mask.png")
