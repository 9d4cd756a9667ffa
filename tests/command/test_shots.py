"""Angles, variants, and how large the subject is in the frame."""

import copy
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, QUICK, read_json, refusal, render, rutile, rutile_json
from tools.pictures import read_pfm
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box, sphere

SIDES = {"front": "0,0", "back": "180,0", "left": "-90,0", "right": "90,0", "top": "0,90", "bottom": "0,-90"}


def block(size=1, name="scene.glb", colour=(0.5, 0.5, 0.5)):
    s = Scene()
    s.add(box(), s.material(colour), size=size)
    inputs.save(s, name)
    return name


def chair(names=("Oak", "Glass", "Lit", "Own"), file="chair.glb"):
    """Its variants have a texture, transmission, emission, and no mapping."""
    s = Scene()
    plain = s.material((0.8, 0.2, 0.2), 0.5)
    wood = s.material(texture=s.texture(np.random.default_rng(1).random((4, 4, 3))))
    s.add(box(), wood, size=(1, 0.2, 1))
    s.add(sphere(6), plain, (0, 0.5, 0), 0.3)
    others = [s.material((0.2, 0.8, 0.2), 0.3), s.material(roughness=0, glass_ior=1.5), s.lamp((0.5, 0.5, 0))]
    for mesh, materials in zip(s.doc["meshes"], (others[:1], others), strict=True):
        mappings = [{"material": m, "variants": [v]} for v, m in enumerate(materials[: len(names)])]
        mesh["primitives"][0]["extensions"] = {"KHR_materials_variants": {"mappings": mappings}}
    s.doc["extensions"] = {"KHR_materials_variants": {"variants": [{"name": name} for name in names]}}
    inputs.save(s, file)
    return s


def pictures():
    return {str(path) for path in Path().rglob("*.png")}


def spans(path):
    """The shares of the frame's width and height that the mask covers."""
    mask = read_pfm(Path(path))[..., 0]
    return tuple((np.ptp(np.flatnonzero(mask.max(axis) > 0.25)) + 1) / mask.shape[1 - axis] for axis in (0, 1))


# ---- Angles ----


def test_each_angle_has_the_film_of_its_orbit():
    inputs.save(inputs.coloured_cube())
    rutile("render", "scene.glb", *QUICK, "--angles", ",".join([*SIDES, "hero", "-45:12.5"]), "--stats", "{angle}.json")
    for angle, orbit in (SIDES | {"-45-12.5": "-45,12.5"}).items():
        assert read_json(f"{angle}.json")["film_hash"] == render("--orbit", orbit).film, angle
    assert read_json("hero.json")["film_hash"] == render().film
    assert pictures() >= {"scene-front.png", "scene-hero.png"}


@pytest.mark.parametrize("flags", [[], ["--projection", "orthographic"], ["--env", "contrasty"]])
def test_the_underside_is_lit_as_the_top_is_and_has_no_floor(flags):
    block()
    top, bottom = (render("--angles", side, "--samples", "64", *flags) for side in ("top", "bottom"))
    assert bottom.pixels[6:10, 10:14].mean() == pytest.approx(top.pixels[6:10, 10:14].mean(), rel=0.05)
    assert bottom.stats["triangles"] == 12
    assert render("--orbit", "20,-14", "--catcher", "on").film == render("--orbit", "20,-14", "--catcher", "off").film


@pytest.mark.parametrize("angles", ["up", "front,", "10:91", "10", "1:2:3", "front,front", "nan:0"])
def test_a_bad_angle_is_refused_at_once(angles):
    assert "angles" in refusal("render", "scene.glb", *ENDLESS, "--angles", angles)


# ---- Variants ----


@pytest.mark.parametrize("flags", [[], ["--part", "*=#336699"], ["--set", "camera.fov=20"]])
def test_each_variant_has_the_film_and_ids_of_a_run_of_its_own(flags):
    chair()
    lists = ["--variant", "all", "--angles", "hero,top"]
    rutile(
        "render",
        "chair.glb",
        *QUICK,
        *flags,
        *lists,
        "--stats",
        "{variant}{angle}.json",
        "--aov",
        "id={variant}{angle}.pfm",
    )
    for variant, angle in product(["Oak", "Glass", "Lit", "Own"], ["hero", "top"]):
        alone = render(*flags, "--variant", variant, "--angles", angle, "--aov", "id=id.pfm", model="chair.glb")
        assert read_json(f"{variant}{angle}.json")["film_hash"] == alone.film
        assert Path(f"{variant}{angle}.pfm").read_bytes() == Path("id.pfm").read_bytes()


def test_a_variant_may_turn_a_part_into_a_stone():
    s = chair(("A", "B", "C"))
    s.doc["materials"][3]["extensions"]["WEBGI_materials_diamond"] = {}
    inputs.save(s, "chair.glb")
    rutile("render", "chair.glb", *QUICK, "--variant", "all", "--stats", "{variant}.json")
    assert [read_json(f"{name}.json")["spectral"] for name in "ABC"] == [False, True, False]
    for name in "ABC":
        assert read_json(f"{name}.json")["film_hash"] == render("--variant", name, model="chair.glb").film


@pytest.mark.parametrize("variants", ["all", "Oak,Lit", "Oak"])
def test_a_model_without_variants_is_rendered_as_default(variants):
    chair(("Oak", "Lit"))
    rutile("render", "chair.glb", block(name="box.glb"), *QUICK, "--variant", variants, "-o", "{name}/{variant}.png")
    assert pictures() == {"box/default.png", "chair/Oak.png"} | (set() if variants == "Oak" else {"chair/Lit.png"})


def test_a_variant_that_no_model_has_is_refused_at_once():
    chair()
    assert 'chair.glb: there is no variant "Elm"' in refusal("render", "chair.glb", *ENDLESS, "--variant", "Oak,Elm")
    assert "no input has a variant" in refusal("render", "scene.glb", block(name="b.glb"), *ENDLESS, "--variant", "Oak")


def test_the_names_of_variants_stay_in_the_output_folder_and_apart():
    chair(("../../up", "..", "", "a/b", "a:b", "a/b", "Red, dark", "{name}##"))
    rutile("render", "chair.glb", *QUICK, "--variant", "all", "-o", "out/{variant}/x.png")
    assert pictures() == {
        f"out/{name}/x.png" for name in ("..-..-up", "__", "2", "a-b", "4", "5", "Red, dark", "{name}##")
    }
    rutile("render", "chair.glb", *QUICK, "--variant", "Red, dark", "-o", "one.png")


def test_a_scene_file_has_lists_too():
    chair(("Oak", "Lit"))
    keys = 'variant = "all"\nangles = "front,top"\nfill = 0.5'
    Path("shot.toml").write_text(f'format = 1\nobject = [{{mesh = "chair.glb"}}]\n[render]\n{keys}')
    rutile("render", "shot.toml", *QUICK)
    assert pictures() == {f"shot-{variant}-{angle}.png" for variant, angle in product(["Oak", "Lit"], ["front", "top"])}
    rutile("render", "shot.toml", *QUICK, "--orbit", "9,9", "--variant", "Oak", "-o", "one.png")


@pytest.mark.parametrize("pattern", ["{colour}.png", "{Name}.png", "out/{angles}/a.png", "{}.png", "{gem}.png"])
def test_an_unknown_placeholder_is_refused(pattern):
    assert pattern[pattern.index("{") : pattern.index("}") + 1] in refusal(
        "render", "scene.glb", *ENDLESS, "-o", pattern
    )


def test_a_folder_that_exists_may_have_braces():
    Path("{old}").mkdir()
    rutile("render", "scene.glb", *QUICK, "-o", "{old}/{name}-{variant}-{angle}.png")
    assert pictures() == {"{old}/scene-default-hero.png"}


# ---- Size ----

MASKS = ["--samples", "8", "--aov", "mask:*={name}-{angle}.pfm"]


@pytest.mark.parametrize("seed", range(4))
def test_the_subject_fills_the_asked_share(seed):
    random, s = np.random.default_rng(seed), Scene()
    for _ in range(3):
        s.add(box(), s.material(), random.normal(size=3), random.uniform(0.5, 2, 3), random.uniform(0, 90, 2))
    if seed % 2:
        s.camera((9, 3, 1), (0, 5, 0), 20)
    inputs.save(s)
    fill, size = round(random.uniform(0.3, 0.98), 2), "x".join(map(str, random.integers(150, 220, 2)))
    rutile("render", "scene.glb", *QUICK, *MASKS, "--size", size, "--fill", str(fill), "--angles", "hero,left,bottom")
    for angle in ("hero", "left", "bottom"):
        assert max(spans(f"scene-{angle}.pfm")) == pytest.approx(fill, abs=0.015)


def test_fill_keeps_the_side_of_the_models_camera():
    cube = copy.deepcopy(inputs.coloured_cube())
    cube.camera((30, 0, 0), (0, 0, 0), 40)
    inputs.save(cube)
    assert np.argmax(render("--fill", "0.9").pixels[2, 12]) == 0


def test_the_same_scale_keeps_sizes_in_proportion_also_when_resumed():
    models = [block((2, 1, 1), "sofa.glb"), block(0.5, "stool.glb")]
    flags = [*QUICK, *MASKS, "--size", "160x160", "--fill", "0.8", "--angles", "front,left"]
    assert "--span 2.001" in rutile("render", *models, *flags, "--same-scale").stderr
    widths = [spans(f"{name}.pfm")[0] for name in ("sofa-front", "sofa-left", "stool-front")]
    assert widths == pytest.approx([0.8, 0.4, 0.2], abs=0.012)
    stool = Path("stool-front.png").read_bytes()
    for again in (["--same-scale", "--skip-existing", *models], ["--span", "2.001", "stool.glb"]):
        Path("stool-front.png").unlink()
        rutile("render", *flags, *again)
        assert Path("stool-front.png").read_bytes() == stool


def test_rotate_turns_about_x_then_y_then_z_after_up():
    def size(*flags, model="scene.glb"):
        low, high = np.reshape(rutile_json("info", model, *flags)["bounds"], (2, 3))
        return pytest.approx(high - low, abs=1e-5)

    block((1, 2, 3))
    Path("shot.toml").write_text('format = 1\nobject = [{mesh = "scene.glb"}]\nrender.rotate = [90, 90, 0]')
    assert size("--rotate", "90,0,0") == (1, 3, 2)
    assert size("--rotate", "90,90,0") == (2, 3, 1)
    assert size(model="shot.toml") == (2, 3, 1)
    assert size("--rotate", "0,0,90", "--up", "z") == (3, 1, 2)


# ---- With other options ----


def test_a_pattern_may_match_in_only_one_variant():
    s = chair(("A", "B"))
    s.doc["materials"][3]["name"] = "pane"
    inputs.save(s, "chair.glb")
    rutile("render", "chair.glb", *QUICK, "--variant", "all", "--part", "pane=gold", "--stats", "{variant}.json")
    assert read_json("A.json")["film_hash"] == render("--variant", "A", model="chair.glb").film
    assert read_json("B.json")["film_hash"] == render("--variant", "B", "--part", "pane=gold", model="chair.glb").film
    assert "matches nothing" in refusal("render", "chair.glb", *ENDLESS, "--variant", "all", "--part", "lid=gold")


def test_a_view_from_below_has_no_shadow_and_no_warning_of_that():
    rutile("render", block(), *QUICK, "--angles", "bottom", "--aov", "shadow=shadow.pfm", "--strict")
    assert not read_pfm(Path("shadow.pfm")).any()


def test_a_studio_as_a_key_is_the_same_as_the_flag():
    Path("shot.toml").write_text(f'format = 1\nobject = [{{mesh = "{block()}"}}]\nrender.env = "soft"')
    assert render(model="shot.toml").film == render("--env", "soft").film
