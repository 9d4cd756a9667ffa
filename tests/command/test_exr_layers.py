"""--aov all=FILE.exr: the layers, and Cryptomatte as its specification decodes it."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.finished import linear
from tests.command.running import ENDLESS, QUICK, refusal, render, rutile, rutile_json
from tests.command.test_jewellery import as_blender_nodes, as_rhino_layers, as_stl
from tests.command.test_masks import CHANGES, CUT_OUT, masks, named_still_life, seen_from_above
from tests.command.test_parts import write_obj
from tools.scenes import rings
from tools.scenes.gltf import Scene
from tools.scenes.shapes import quad

ALL = ["--aov", "all=all.exr"]
LAYERS = {
    "alpha": "Y",
    "samples": "Y",
    "albedo": "RGB",
    "normal": "XYZ",
    "depth": "Z",
    "distance": "Y",
    "id": "Y",
    "shadow": "RGB",
}
OBJECTS, MATERIALS = "3ae39a5", "be359d6"  # the keys that Blender gives its layers of the same names


def unzipped(data):
    sums = (np.cumsum(np.frombuffer(zlib.decompress(data), np.uint8) - 128, dtype=np.uint8) + 128).astype(np.uint8)
    return sums.reshape(2, -1).T.tobytes()


def read_exr(path="all.exr"):
    """The attributes and the channels of a file of 32-bit floats in ZIP scanlines."""
    data, at, header = Path(path).read_bytes(), 8, {}
    while data[at]:
        name, kind = data[at : at + 99].split(b"\0")[:2]
        at += len(name) + len(kind) + 6
        (size,) = struct.unpack_from("<i", data, at - 4)
        header[name.decode()], at = data[at : at + size], at + size
    names, rest = [], header["channels"]
    while rest[0]:
        name, rest = rest.split(b"\0", 1)
        assert struct.unpack_from("<i", rest) == (2,)
        names, rest = [*names, name.decode()], rest[16:]
    left, top, right, bottom = struct.unpack("<4i", header["dataWindow"])
    width, height, pixels = right - left + 1, bottom - top + 1, b""
    for chunk, offset in enumerate(struct.unpack_from(f"<{(height + 15) // 16}Q", data, at + 1)):
        stored = data[offset + 8 :][: struct.unpack_from("<i", data, offset + 4)[0]]
        is_raw = len(stored) == min(16, height - 16 * chunk) * width * len(names) * 4
        pixels += stored if is_raw else unzipped(stored)
    planes = np.frombuffer(pixels, "<f4").reshape(height, len(names), width).swapaxes(0, 1)
    return header, dict(zip(names, planes, strict=True))


class Cryptomatte:
    def __init__(self, key, path="all.exr"):
        header, channels = read_exr(path)
        self.name, *method, manifest = (
            header[f"cryptomatte/{key}/{field}"].decode() for field in ("name", "hash", "conversion", "manifest")
        )
        assert method == ["MurmurHash3_32", "uint32_to_float32"]
        self.manifest = json.loads(manifest)
        count = sum(name.startswith(self.name) for name in channels)
        planes = np.array([channels[f"{self.name}{i // 4:02}.{'RGBA'[i % 4]}"] for i in range(count)])
        self.ids, self.coverages = planes[::2].view("<u4"), planes[1::2]

    def matte(self, name):
        return (self.coverages * (self.ids == int(self.manifest[name], 16))).sum(0)

    def shown(self):
        return [name for name in self.manifest if self.matte(name).any()]


@pytest.mark.parametrize(
    "flags", [["--exposure", "1"], ["--denoise", "on", "--window", "3,2,17,13"], ["--background", "#3366cc"]]
)
def test_it_holds_the_picture_and_each_aov(flags):
    separate = [f"--aov={name}={name}.pfm" for name in LAYERS]
    plain = render(*separate, "-o", "plain.exr", *flags, model=write_obj())
    assert render(*ALL, *flags, model="ring.obj").film == plain.film
    (header, channels), (plain_header, rgba) = read_exr(), read_exr("plain.exr")
    assert header["dataWindow"] == plain_header["dataWindow"]
    for name in "RGBA":
        assert (channels.pop(name) == rgba[name]).all()
    for layer, names in LAYERS.items():
        assert linear(layer).any(), layer
        for index, name in enumerate(names):
            assert (channels.pop(f"{layer}.{name}") == linear(layer)[..., index]).all(), layer
    assert set(channels) == {
        f"Crypto{kind}0{i}.{c}" for kind in ("Object", "Material") for i in range(3) for c in "RGBA"
    }


def cards(names):
    s = Scene()
    for x, name in enumerate(names):
        s.node((3 * x, 0, 0), mesh=s.mesh((quad(), s.material())), name=name)
    inputs.save(s)


def test_ids_are_the_specifications_and_names_stay_text():
    # By the mmh3 package. The last two hashes have exponents of 0 and 255, which the conversion changes.
    known = {
        "bunny": "13851a76",
        "default": "42c9679f",
        "torus1": "f2aefa68",
        'a "b", <c>\\ {d}': "e7fd8dc8",
        "Größe 💍": "f392710b",
        "p13": "00fdda4a",
        "p133": "ff4ad0b2",
    }
    cards(known)
    render(*ALL, "--size", "64x16", "--orbit", "0,90")
    objects = Cryptomatte(OBJECTS)
    assert (objects.name, Cryptomatte(MATERIALS).name) == ("CryptoObject", "CryptoMaterial")
    assert objects.manifest == known
    assert objects.shown() == list(known)
    assert Cryptomatte(MATERIALS).shown() == [f"material_{i + 1}" for i in range(len(known))]


def test_a_name_that_is_not_utf_8_is_escaped():
    Path("a.obj").write_bytes(b"o caf\xe9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    render(*ALL, model="a.obj")
    assert Cryptomatte(OBJECTS).shown() in (["caf\\xe9"], ["café"])
    assert Cryptomatte(MATERIALS).shown() == ["default"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--samples", "16", "--aperture", "0.5", "--focus", "2"],
        ["--samples", "64", "--noise", "0.1", "--min-samples", "4", "--window", "5,3,15,11"],
    ],
)
def test_the_coverages_are_ranked_and_add_up_to_the_alpha(flags):
    box, balls, alpha = masks(named_still_life(), ["box", "ball*"], *ALL, *CUT_OUT, *flags)
    for layer in (Cryptomatte(OBJECTS), Cryptomatte(MATERIALS)):
        assert layer.coverages[1].any()
        assert (np.diff(layer.coverages, axis=0) <= 0).all()
        assert ((layer.ids == 0) == (layer.coverages == 0)).all()
        assert sum(layer.matte(name) for name in layer.manifest) == pytest.approx(alpha, abs=1e-6)
    objects = Cryptomatte(OBJECTS)
    assert (objects.matte("box") == box).all()
    assert objects.matte("ball.metal") + objects.matte("ball.glass") == pytest.approx(balls, abs=1e-6)


def test_glass_alpha_a_catcher_and_its_shadow_make_no_difference():
    render(*ALL, model=write_obj())
    _, alpha = masks("ring.obj", ["*"], *CUT_OUT)
    assert Cryptomatte(OBJECTS).coverages.sum(0) == pytest.approx(alpha, abs=1e-6)


@pytest.mark.parametrize("style", [as_stl, as_rhino_layers, as_blender_nodes])
def test_each_part_of_a_ring_has_its_mask_in_any_material(style):
    model = style(rings.halo())
    view = ["--size", "64x64", "--look-from", "10,20,35", "--look-at", "0,2,0", "--fov", "40"]
    for change in ([], *CHANGES[:2]):
        render(*ALL, *view, *change, model=model)
        objects = Cryptomatte(OBJECTS)
        assert len(objects.manifest) == sum(part["count"] for part in rutile_json("info", model)["parts"])
        names = objects.shown()
        assert len(names) > 5
        for name, mask in zip(names, masks(model, names, *view, *change), strict=False):
            assert objects.matte(name) == pytest.approx(mask, abs=1e-6), name


def test_a_material_keeps_the_name_that_its_file_gives_it():
    clear, _ = masks(write_obj(), ["Clear"], *ALL, "--gem", "ruby")
    assert clear.any()
    assert Cryptomatte(MATERIALS).matte("Clear") == pytest.approx(clear, abs=1e-6)


def test_materials_that_a_file_lacks_are_those_that_are_rendered():
    metal, stones, _ = masks(as_stl(rings.halo()), ["@metal", "@stones"], *ALL, "--part=@metal=platinum", "--gem=ruby")
    materials = Cryptomatte(MATERIALS)
    assert materials.matte("platinum") == pytest.approx(metal, abs=1e-6)
    (unnamed,) = set(materials.shown()) - {"platinum"}
    assert unnamed.startswith("material_")
    assert materials.matte(unnamed) == pytest.approx(stones, abs=1e-6)


def test_instances_and_shapes_are_told_apart():
    inputs.save(inputs.three_instances())
    shapes = [f'name = "{name}"; shape = "sphere"; radius = 0.4; at = [{x}, 0, 0]' for x, name in enumerate("ab")]
    for model, names in [("scene.glb", ["left", "middle", "right"]), (seen_from_above(*shapes), ["a", "b"])]:
        for name, mask in zip(names, masks(model, names, *ALL), strict=False):
            assert mask.any()
            assert (Cryptomatte(OBJECTS).matte(name) == mask).all()


@pytest.mark.parametrize(("count", "ranks"), [(9, 10), (50, 32)])
def test_there_are_as_many_ranks_as_a_pixel_needs(count, ranks):
    width = 4 / count
    strips = [f'shape = "plane"; size = [{width}, 9]; at = [{(i + 0.5) * width - 2}, 0, 0]' for i in range(count)]
    render(*ALL, "--size", "1x1", "--samples", "512", "--quality", "reference", model=seen_from_above(*strips))
    objects = Cryptomatte(OBJECTS)
    assert len(objects.ids) == ranks
    assert len(objects.shown()) == min(count, 31)
    assert objects.coverages.sum() == pytest.approx(1)


def test_a_shard_has_its_own_rows():
    render(*ALL, model=named_still_life())
    rutile("render", "scene.glb", *QUICK, "--shard", "1/2", "--aov", "all=band.exr")
    whole, band = read_exr()[1], read_exr("band.exr")[1]
    assert all((band[name] == whole[name][8:]).all() for name in whole)


def test_merge_gives_the_layers_that_the_film_holds():
    render(*ALL, "-o", "full.film")
    render("-o", "plain.film")
    assert "no Cryptomatte" in rutile("merge", "full.film", "-o", "a.png", "--aov", "all=full.exr").stderr
    rutile("merge", "plain.film", "-o", "a.png", "--aov", "all=plain.exr")
    whole, full = read_exr()[1], read_exr("full.exr")[1]
    assert list(full) == [name for name in whole if not name.startswith("Crypto")]
    assert all((full[name] == whole[name]).all() for name in full)
    assert {name.split(".")[0] for name in read_exr("plain.exr")[1]} == {*"RGBA", "alpha", "samples", "shadow"}


def test_it_is_rutiles_own_however_long_its_manifest():
    cards([f"a part with a long name, number {i}" for i in range(200)])
    render(*ALL, "--size", "64x64")
    render("all.exr", *ALL)  # as `render *` names it, which only Rutile's own picture allows


@pytest.mark.parametrize("name", ["all.png", "all.tif", "all.pfm", "all.film"])
def test_only_an_exr_can_hold_it(name):
    assert f"{name}: only an .exr" in refusal("render", "scene.glb", *ENDLESS, "--aov", f"all={name}")
