"""Each flag and each key of a scene file changes the result, or gets one warning that says why it does not."""

import copy
import json
import re
import shlex
import struct
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.key_cases import CASES, LABELS, OTHER_LABELS, STAGE
from tests.command.running import BUILD, QUICK, read_json, render, rutile
from tools.pictures import read_pfm
from tools.scenes import rings
from tools.scenes.common import UPRIGHT
from tools.scenes.gltf import Scene
from tools.scenes.images import png_bytes
from tools.scenes.shapes import box, quad

FONTS = [Path(f"/usr/share/fonts/truetype/dejavu/DejaVu{name}.ttf") for name in ("Sans", "Serif")]


def kit():
    """A model with named nodes, a lamp, two animations, a variant and a second set of texture coordinates."""
    s = Scene()
    paint = s.material(texture=s.texture(np.ones((1, 1, 3))))
    s.doc["materials"][paint]["name"] = "paint"
    left, card = s.add(box(), paint, (-0.3, 0, 0), 0.4), s.add(quad(), paint, (0.3, 0, 0), 0.5, UPRIGHT)
    s.doc["nodes"][left]["name"], s.doc["nodes"][card]["name"] = "left", "card"
    s.light("point", (0, 1, 1), (0, 0, 0), (1, 1, 1), 5)
    for name, height in (("rise", 0.3), ("sink", -0.3)):
        s.animate(name, left, "translation", np.array([0.0, 1]), np.array([[-0.3, 0, 0], [-0.3, height, 0]]))
    s.doc["extensions"]["KHR_materials_variants"] = {"variants": [{"name": "blue"}]}
    part = s.doc["meshes"][0]["primitives"][0]
    part["attributes"]["TEXCOORD_1"] = s.accessor(box().uvs / 3)
    part["extensions"] = {
        "KHR_materials_variants": {"mappings": [{"material": s.material((0, 0, 1)), "variants": [0]}]}
    }
    return s


def font_collection():
    """Each font's table directory is moved by the place where the font starts."""
    fonts, starts = b"", []
    for path in FONTS:
        font, start = bytearray(path.read_bytes()), 20 + len(fonts)
        for at in range(20, 12 + 16 * struct.unpack_from(">H", font, 4)[0], 16):
            struct.pack_into(">I", font, at, struct.unpack_from(">I", font, at)[0] + start)
        fonts += font + bytes(-len(font) % 4)
        starts.append(start)
    return b"ttcf" + struct.pack(">4I", 0x10000, 2, *starts) + fonts


@pytest.fixture(autouse=True)
def files(folder):
    random = np.random.default_rng(1)
    for name in "ab":
        Path(f"{name}.png").write_bytes(png_bytes(random.random((4, 4, 4))))
        Path(f"{name}.svg").write_text(f'<svg viewBox="0 0 9 9"><circle r="8" fill="#0{name}f"/></svg>')
    Path("a.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    inputs.save_compass_sky()
    inputs.save_sky(0.5, "grey.hdr")
    inputs.save(kit(), "kit.glb")
    Path("roof.obj").write_text("v -.5 0 0\nv 0 -.4 .4\nv 0 .4 .4\nv .5 0 0\nf 1 2 3\nf 2 4 3\n")
    Path("more.toml").write_text('format = 1\nobject = [{shape = "sphere", radius = 0.2, at = [-0.3, 0, 0.6]}]')


def listed():
    lines = subprocess.check_output([BUILD / "tests/promises/list_keys"], text=True).splitlines()
    return {line for line in lines if " = " not in line}


def result(stem):
    """The linear picture, and the finished one without its metadata."""
    png = Path(f"{stem}.png").read_bytes()
    return read_pfm(Path(f"{stem}.pfm")), png[png.index(b"IDAT") :]


def differ(first, second):
    """By more than the rounding of a float."""
    return first[1] != second[1] or not np.allclose(first[0], second[0], rtol=1e-6, atol=1e-7)


# ---- Keys ----


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {inline(item)}' for key, item in value.items()) + "}"
    return "[" + ", ".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)


def save_scene(name, cases, keys):
    scene = tomllib.loads(cases.scene)
    scene = ({"format": 1} if "base" in scene else tomllib.loads(STAGE)) | scene
    table = scene
    for part in filter(None, cases.path.split(".")):
        table = table[int(part) if part.isdigit() else part]
    table |= copy.deepcopy(keys)
    Path(f"{name}.toml").write_text("".join(f"{key} = {inline(value)}\n" for key, value in scene.items()))
    return f"{name}.toml"


def test_every_key_has_a_case():
    covered = {f"{cases.title}: {key}" for cases in CASES for key in tomllib.loads(cases.works)}
    never = {f"[materials.NAME]: {key}" for key in ("fresnel_power", "normal", "maps", "ageing")}
    keys = {key for key in listed() if not key.startswith("[render]") and key.split(": ")[1] not in LABELS}
    assert keys - OTHER_LABELS - never == covered


def test_each_key_changes_the_picture_or_is_warned_of():
    Path("two.ttc").write_bytes(font_collection())
    Path("out").mkdir()
    scenes, trials = [], []
    for number, cases in enumerate(CASES):
        scenes.append(save_scene(number, cases, {}))
        for works, keys in ((True, cases.works), (False, cases.unused)):
            for key, value in tomllib.loads(keys).items():
                scenes.append(save_scene(f"{number}-{key}", cases, {key: value}))
                trials.append((number, key, works))
    outputs = ["-o", "out/{name}.pfm", "-o", "out/{name}.png", "--stats", "out/{name}.json"]
    rutile("render", *scenes, *QUICK, "--quality", "reference", "--threads", "1", *outputs)
    faults = []
    for number, key, works in trials:
        warnings = read_json(f"out/{number}-{key}.json")["warnings"]
        changes = differ(result(f"out/{number}"), result(f"out/{number}-{key}"))
        is_warned_of = len(warnings) == 1 and f" {key} has no effect: " in warnings[0]
        if not (changes and not warnings if works else is_warned_of and not changes):
            faults.append(f"{number} {CASES[number].title} {key}: changes={changes}, {warnings}")
    assert not faults, "\n".join(faults)


# ---- Flags ----

SKY = "--env sky.hdr"
STILL, KIT, ROOF = f"scene.glb {SKY}", f"kit.glb {SKY}", f"roof.obj {SKY}"

# The rest of a command, and flags that change its result.
WORKING_FLAGS = {
    STILL: "--size 20x16, --window 0,0,8,8, --quality reference, --samples 5, --seed 1, --sampler pcg, --bounces 1, "
    "--clamp-indirect 0.01, --filter-glossy 1, --transmissive-shadows off, --spectral on, --wavelength 500, "
    "--env grey.hdr, --env-strength 2, --env-rotate 90, --orbit 0,9, --look-from 1,2,3, --look-at 1,0,0, --fov 20, "
    "--aperture 0.3, --projection equirect, --background #ff0000, --exposure 1, --meter on, --white-balance A, "
    "--view agx, --bits 16, --dither off, --outline on, --gem ruby, --lights off, --up z, --set camera.fov=9, "
    "--part *=gold, --metal platinum, --caustics off",
    f"{ROOF} --catcher off": "--angles back, --fill 0.5, --span 9, --rotate 0,40,0",
    f"{STILL} --background transparent": "--glass-alpha off, --background a.png",
    f"{STILL} --exposure 4": "--bloom 1, --glints 9, --contrast 2, --saturation 0, --lut a.cube",
    f"{STILL} --exposure 4 --glints 9": "--glint-points 6, --glint-angle 45",
    f"{KIT} --catcher on": "--shadow 0.5",
    f"{STILL} --samples 48": "--noise 0.5",
    f"{STILL} --samples 48 --noise 0.5": "--min-samples 8",
    f"{STILL} --samples 48 --noise 0.1 --min-samples 4": "--growth 4",
    f"{STILL} --samples 256": "--time-limit 0.000001",
    f"{STILL} --aperture 0.3": "--focus 1",
    f"{STILL} --gem ruby": "--width 1mm, --fluorescence none",
    f"{STILL} --projection orthographic": "--fov 20",
    f"{STILL} --set camera.projection=orthographic --projection perspective": "--fov 20",
    f"{STILL} --set camera.projection=orthographic --look-from 0,2,5": "--fov 20",
    f"{STILL} --frames 1 --turntable 4": "--turntable 3",
    f"two.glb {SKY}": "--camera 1",
    KIT: "--time 0.5, --frames 9, --variant blue, --catcher on, --reflection 1, --texture card=a.png",
    f"{KIT} --time 0.5": "--animation sink",
    f"{KIT} --frames 9": "--fps 12",
    ROOF: "--crease 170",
    f"band.stl {SKY} --metal gold": "--accent ruby",
}

# The rest of a command, and flags that have no effect on it.
UNUSED_FLAGS = {
    STILL: "--fps 12, --min-samples 2, --noise 0.5, --focus 1, --time 1, --animation all, --frames 1, --width 1mm, "
    "--crease 90, --accent ruby, --glass-alpha off, --growth 2, --shadow 2, --glint-points 6",
    f"{STILL} --turntable 4 --frames 1": "--fps 12",
    f"{STILL} --orbit 0,9": "--camera 0",
    f"{KIT} --catcher off": "--reflection 1",
    f"{STILL} --projection equirect": "--fov 20, --aperture 0.3, --focus 1",
    f"{STILL} --set camera.projection=orthographic": "--fov 20, --aperture 0.3, --focus 1",
    "scene.glb": "--env-strength 2, --env-rotate 90",
    "scene.glb --set sky.color=1": "--env-rotate 90",
    ROOF: "--lights off, --transmissive-shadows off, --caustics off",
    f"{ROOF} --projection orthographic": "--fov 20",
    f"{ROOF} --angles top": "--orbit 90,0",
    f"{ROOF} --look-from 0,1,2": "--orbit 90,0, --angles top, --fill 0.5, --same-scale",
    f"more.toml {SKY}": "--up z, --rotate 9,0,0",
}
OF_DEVICES = {"device", "threads", "pipeline", "max-submission-ms"}
TESTED_APART = {"denoise", "allow-path"}  # in test_denoising.py and test_reading.py
TESTED_APART |= {"edit"}  # in test_bases.py
TESTED_APART |= {"same-scale"}  # in test_shots.py
TESTED_APART |= {"compression"}  # in test_picture_formats.py


def warnings_of(*words):
    """Those of the statistics, which standard error must have too."""
    errors = rutile("render", *QUICK, *words, "--stats", "stats.json").stderr
    warnings = read_json("stats.json")["warnings"]
    assert re.findall("warning: (.*)", errors) == warnings
    return warnings


def outcome(command):
    return warnings_of(*shlex.split(command), "-o", "out.png", "-o", "out.pfm"), result("out")


def test_every_option_has_a_case():
    options = re.findall(
        r'^    \{\{"([a-z-]+)"', (Path(__file__).parents[2] / "src/settings/options.c").read_text(), re.M
    )
    assert {key.split(": ")[1] for key in listed() if key.startswith("[render]")} <= set(options)
    covered = {flag.split()[0][2:] for flags in WORKING_FLAGS.values() for flag in flags.split(", ")}
    assert set(options) == covered | OF_DEVICES | TESTED_APART


@pytest.mark.parametrize("command", WORKING_FLAGS)
def test_a_flag_changes_the_result_in_silence(command):
    two = copy.deepcopy(inputs.still_life())
    two.camera((3, 2, 1), (0, 0, 0), 40)
    inputs.save(two, "two.glb")
    Path("band.stl").write_bytes(rings.stl_bytes(rings.halo()))
    _, plain = outcome(command)
    for flag in WORKING_FLAGS[command].split(", "):
        warnings, changed = outcome(f"{command} {flag}")
        assert (warnings, differ(changed, plain)) == ([], True), flag


@pytest.mark.parametrize("command", UNUSED_FLAGS)
def test_a_flag_without_effect_gets_one_warning(command):
    before, plain = outcome(command)
    assert before == []
    for flag in UNUSED_FLAGS[command].split(", "):
        warnings, same = outcome(f"{command} {flag}")
        assert [text.split(": ")[0] for text in warnings] == [f"{flag.split()[0]} has no effect"], flag
        assert not differ(same, plain), flag


@pytest.mark.parametrize(
    ("flag", "unsuited", "suited"),
    [
        ("--bits 16", "-o x.jpg -o x.webp -o x.exr", "-o x.png"),
        ("--bits 16", "-o x.avif", "-o x.tif"),
        ("--dither on", "-o x.tif", "-o x.png"),
        ("--compression 50", "-o x.tif", "-o x.avif"),
        ("--view agx", "-o x.exr --aov depth=d.png", "-o x.jpg"),
        ("--lut a.cube", "-o x.exr", "-o x.png"),
        ("--dither off", "-o x.pfm", "-o x.film"),
        ("--dither on", "--bits 16 -o x.png", "-o x.jpg"),
        ("--compression 50", "-o x.png -o x.exr --aov id=id.jpg", "-o x.webp"),
        ("--outline on", "-o x.hdr", "-o x.webp"),
    ],
)
def test_a_flag_needs_one_output_that_it_suits(flag, unsuited, suited):
    command = f"{STILL} {flag} {unsuited}".split()
    assert [text.split(": ")[0] for text in warnings_of(*command)] == [f"{flag.split()[0]} has no effect"]
    assert warnings_of(*command, *suited.split()) == []


def test_merge_and_info_warn_too():
    rutile("render", "scene.glb", *QUICK, "-o", "a.film")
    assert "--bits has no effect" in rutile("merge", "a.film", "--bits", "16", "-o", "x.jpg").stderr
    assert "warning: --crease has no effect" in rutile("info", "scene.glb", "--crease", "9").stderr


@pytest.mark.parametrize(
    ("models", "count"), [("roof.obj kit.glb", 0), ("kit.glb roof.obj", 0), ("kit.glb scene.glb", 1)]
)
def test_a_flag_needs_one_input_that_it_suits(models, count):
    assert rutile("render", *models.split(), *QUICK, *SKY.split(), "--crease", "9").stderr.count("no effect") == count


def test_a_key_of_render_is_warned_of_unless_it_may_suit_another_command():
    Path("shot.toml").write_text('format = 1\nbase = "scene.glb"\nrender = {fps = 9, view = "agx", min_samples = 2}')
    assert warnings_of("shot.toml", "-o", "x.exr") == [
        "scene.glb: fps in [render] has no effect: it needs --frames or a video"
    ]


def test_an_override_is_warned_of_but_not_the_keys_that_it_outdates():
    glass = 'format = 1\nmaterials.m = {transmission = 1, dispersion = 1}\nobject = [{shape = "box", material = "m"}]'
    Path("glass.toml").write_text(glass)
    assert warnings_of("glass.toml", *SKY.split(), "--set", "materials.m.transmission=0") == []
    (warning,) = warnings_of("glass.toml", *SKY.split(), "--set", "sky.color=1")
    assert "color has no effect: --env replaces the sky" in warning


# ---- The model as object 0 ----


@pytest.mark.parametrize("flags", [[], ["--up", "y"], ["--set", "include=more.toml"]])
@pytest.mark.parametrize("camera", ["none", "apart", "below the model's root"])
def test_object_0_turns_the_model_and_leaves_its_camera(camera, flags):
    cube = inputs.coloured_cube()
    if camera != "none":
        cube.camera((0, 0, 3), (0, 0, 0), 10)
    if camera.startswith("below"):
        cube.node(children=list(range(len(cube.doc["nodes"]))))
    inputs.save(cube)
    flags = [*flags, "--env", "none", *(["--look-from", "0,0,3", "--look-at", "0,0,0"] if camera == "none" else [])]
    turned = render(*flags, "--set", "object.0.rotate=0,-90,0")
    assert render(*flags).centre == pytest.approx((0, 0, 1), abs=1e-4)
    assert turned.centre == pytest.approx((1, 0, 0), abs=1e-4)
    assert turned.stats["warnings"] == []


@pytest.mark.parametrize("model", ["kit.glb", "roof.obj"])
@pytest.mark.parametrize("up", ["y", "z"])
def test_object_0_is_placed_as_a_scene_file_would_place_it(model, up):
    keys = {"at": [0.2, 0.1, 0], "rotate": [20, 30, 40], "scale": [1, 2, 1], "clip": [1, 0, 0, 0.4], "material": "m"}
    Path("placed.toml").write_text(f"format = 1\nmaterials.m.base = 0.2\nobject = [{inline({'mesh': model} | keys)}]")
    flags = [*SKY.split(), "--up", up, "--look-from", "0,1,4", "--look-at", "0,0,0"]
    overrides = [f"--set=object.0.{key}={inline(value)}" for key, value in keys.items()]
    own = render(*flags, *overrides, "--set=materials.m.base=0.2", model=model)
    assert own.pixels == pytest.approx(render(*flags, model="placed.toml").pixels, abs=1e-3)


def test_object_0_with_a_shape_is_still_another_object():
    flags = [*SKY.split(), "--set", "object.0.shape=sphere", "--set", "object.0.at=0,9,0", "--bounces", "0"]
    assert render(*flags, "--env", "none").pixels == pytest.approx(render("--bounces", "0").pixels, abs=1e-3)


# ---- A glTF camera's clipping planes ----


@pytest.mark.parametrize("kind", ["perspective", "orthographic"])
def test_a_gltf_camera_sees_between_its_planes(kind):
    def colour(*flags, **planes):
        s = Scene()
        for depth, glow in enumerate(np.eye(3), 1):
            s.add(quad(), s.lamp(glow), (0, 0, -depth), 9, UPRIGHT)
        s.camera((0, 0, 0), (0, 0, -1), 10)
        s.doc["cameras"][0] = {"type": kind, kind: {"yfov": 0.2, "xmag": 1, "ymag": 1} | planes}
        inputs.save(s)
        return tuple(np.round(render("--env", "none", "--bounces", "0", *flags).centre))

    assert colour(znear=0.5, zfar=9) == (1, 0, 0)
    assert colour(znear=1.5, zfar=9) == colour(znear=1.5) == colour(znear=1.5, zfar=1) == (0, 1, 0)
    assert colour(znear=1.5, zfar=1.8) == (0, 0, 0)
    assert colour("--look-from", "0,0,0.1", znear=1.5, zfar=1.8) == (1, 0, 0)
    assert colour("--set", "camera.at=0,0,0.1", znear=1.5, zfar=1.8) == (1, 0, 0)
    assert colour("--look-from", "0,0,0.1", "--set", "camera.near=2.5", znear=1.5, zfar=1.8) == (0, 0, 1)
