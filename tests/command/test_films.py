"""Stored films, shards and merge."""

import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.command.finished import read_png
from tests.command.running import ENDLESS, QUICK, read_json, refusal, render, rutile
from tools.pictures import read_pfm
from tools.scenes.images import png_bytes

SAMPLES = Path(__file__).parent / "films"
DRESSED = """format = 1
render = { view = "agx", exposure = 0.5, background = "#204060", outline = "on" }
outline = { thickness = 60, color = [1, 0, 0] }
sky = { kind = "studio" }
object = [{ shape = "sphere" }]
overlay = [{ text = "Ag", size = 12, anchor = "center" }]
"""


FINISHED = shlex.split(
    "--background photo.png --lut a.cube --shadow 0.5 --bloom 2 --glints 3 --glint-points 6 --glint-angle 40 "
    "--contrast 1.2 --saturation 0.8 --compression 40 --exposure 3 --catcher on"
)


@pytest.fixture(autouse=True)
def finishing_files(folder):
    for seed, (photo, cube) in enumerate([("photo.png", "a.cube"), ("other.png", "b.cube")]):
        random = np.random.default_rng(seed)
        Path(photo).write_bytes(png_bytes(random.random((9, 11, 3))))
        np.savetxt(cube, random.random((11, 3)), header="LUT_1D_SIZE 3\nLUT_3D_SIZE 2", comments="")


def shards(count, *flags, model="scene.glb"):
    for index in range(count):
        rutile("render", model, *QUICK, *flags, "--shard", f"{index}/{count}")
    return [f"{Path(model).stem}.{index}.film" for index in range(count)]


def merged(*words):
    rutile("merge", *words, "-o", "merged.pfm", "--stats", "merged.json")
    return read_json("merged.json")


def same_bytes(a, b):
    return Path(a).read_bytes() == Path(b).read_bytes()


@pytest.mark.parametrize(
    ("count", "flags"),
    [
        (1, []),
        (3, ["--window", "3,5,17,3"]),
        (3, ["--size", "24x50", "--samples", "30", "--noise", "0.1", "--min-samples", "4"]),
    ],
)
def test_shards_give_the_lone_film(count, flags):
    lone, stats = render(*flags), merged(*reversed(shards(count, *flags)))
    for field in ["film_hash", "kernel_id", "width", "height", "samples", "mean_samples", "triangles"]:
        assert stats[field] == lone.stats[field]
    assert same_bytes("merged.pfm", "out.pfm")


def test_the_checkpoints_of_shards_merge_too():
    flags = ["--size", "24x50", "--noise", "0.1", "--min-samples", "4"]
    for samples in ["6", "20"]:
        for i in "01":
            rutile("render", "scene.glb", *QUICK, *flags, "--samples", samples, "--shard", f"{i}/2", "--checkpoint", i)
    lone = render(*flags, "--samples", "20").film
    assert merged("0", "1")["film_hash"] == merged("0", "scene.1.film")["film_hash"] == lone


def test_finishing_is_kept_and_flags_replace_it():
    Path("shot.toml").write_text(DRESSED)
    films = shards(2, model="shot.toml")
    rutile("merge", *films, "-o", "whole.film")
    for flags in [[], ["--view", "standard", "--outline", "off", "--bits", "16", "--background", "transparent"]]:
        rutile("render", "shot.toml", *QUICK, *flags, "-o", "a.png", "-o", "a.exr", "--aov", "depth=a.pfm")
        for sources in [films, ["whole.film"]]:
            rutile("merge", *sources, *flags, "-o", "b.png", "-o", "b.exr", "--aov", "depth=b.pfm")
            assert all(same_bytes(f"a.{ending}", f"b.{ending}") for ending in ["png", "exr", "pfm"])


def test_a_film_holds_its_backplate_its_lut_and_the_rest_of_its_finishing():
    flags = [*FINISHED, "--window", "2,1,20,13"]
    rutile("render", "scene.glb", *QUICK, *flags, "-o", "a.png", "-o", "a.jpg", "--checkpoint", "kept.film")
    films = shards(2, *flags)
    rutile("render", "scene.glb", *QUICK, *flags, "--background", "transparent", "--lut", "none", "-o", "bare.film")
    rutile("merge", "bare.film", *FINISHED[:4], "-o", "dressed.film")
    Path("photo.png").unlink()
    Path("a.cube").unlink()
    for sources in [films, ["kept.film"], ["dressed.film"]]:
        rutile("merge", *sources, "-o", "b.png", "-o", "b.jpg")
        assert all(same_bytes(f"a.{ending}", f"b.{ending}") for ending in ["png", "jpg"])


@pytest.mark.parametrize(
    ("flag", "odd", "usual"),
    [
        ("--exposure", "1", "0"),
        ("--meter", "on", "off"),
        ("--view", "agx", "neutral"),
        ("--white-balance", "A", "D65"),
        ("--bits", "16", "8"),
        ("--dither", "off", "on"),
        ("--background", "#204060", "transparent"),
        ("--background", "#204060", "#204061"),
        ("--background", "photo.png", "other.png"),
        ("--lut", "a.cube", "b.cube"),
        ("--lut", "none", "a.cube"),
        ("--shadow", "2", "1"),
        ("--bloom", "1", "0"),
        ("--glints", "1", "0"),
        ("--glint-points", "6", "4"),
        ("--glint-angle", "6", "4"),
        ("--contrast", "2", "1"),
        ("--saturation", "2", "1"),
        ("--outline", "on", "off"),
        ("--denoise", "on", "off"),
    ],
)
@pytest.mark.parametrize("quality", ["final", "reference"])
def test_shards_that_are_finished_differently_need_the_flag(quality, flag, odd, usual):
    base = ["--quality", quality]
    films = shards(2, *base, flag, usual)
    rutile("render", "scene.glb", *QUICK, *base, flag, odd, "--shard", "0/2")
    unrelated = ["--view", "agx"] if flag != "--view" else ["--exposure", "1"]
    for words in [films, [*reversed(films), *unrelated]]:
        assert f"(give {flag})" in refusal("merge", *words, "-o", "b.png")
    settled = [(usual, [flag, usual]), (usual, ["--finish-from", "1"])]
    if flag in ["--outline", "--denoise"]:
        for words in [[flag, odd], ["--finish-from", "0"]]:
            assert "scene.1.film: cannot be" in refusal("merge", *films, *words, "-o", "b.png")
    else:
        settled += [(odd, [flag, odd]), (odd, ["--finish-from", "0"])]
    for value, words in settled:
        rutile("render", "scene.glb", *QUICK, *base, flag, value, "-o", "a.png")
        rutile("merge", *films, *words, "-o", "b.png")
        assert np.array_equal(read_png("a.png"), read_png("b.png"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"Ag"', '"Au"', "overlays (give --finish-from)"), ("ness = 60", "ness = 9", "style (give --outline off)")],
)
def test_one_shard_settles_overlays_and_the_style_of_outlines(old, new, message):
    Path("shot.toml").write_text(DRESSED)
    films = shards(2, model="shot.toml")
    Path("shot.toml").write_text(DRESSED.replace(old, new))
    rutile("render", "shot.toml", *QUICK, "--shard", "1/2")
    assert message in refusal("merge", *films, "--outline", "on", "-o", "b.png")
    assert "no shard 2" in refusal("merge", *films, "--finish-from", "2", "-o", "b.png")
    rutile("render", "shot.toml", *QUICK, "-o", "a.png")
    rutile("merge", *films, "--finish-from", "1", "-o", "b.png")
    assert np.array_equal(read_png("a.png"), read_png("b.png"))


def test_no_flag_settles_what_changes_the_samples():
    films = shards(2, "--background", "transparent")
    rutile("render", "scene.glb", *QUICK, "--background", "env", "--shard", "1/2")
    assert "another --background" in refusal("merge", *films, "--background", "transparent", "-o", "b.png")


def test_a_draft_is_denoised_when_it_is_merged(monkeypatch):
    render("--quality", "draft", "--denoise", "on")
    with monkeypatch.context() as patch:
        patch.setenv("RUTILE_OIDN", "/nowhere")
        films = shards(2, "--quality", "draft", "--denoise", "on")
        assert "keeps its noise" in merged(*films)["warnings"][0]
    merged(*films)
    assert same_bytes("merged.pfm", "out.pfm")


def test_a_sequence():
    turn = ["--turntable", "2"]
    shards(2, *turn)
    rutile("render", "scene.glb", *QUICK, *turn, "-o", "a#.pfm")
    rutile("merge", "--frames", "0-1", "scene_####.0.film", "scene_####.1.film", "-o", "b#.pfm")
    assert same_bytes("a0.pfm", "b0.pfm")
    assert same_bytes("a1.pfm", "b1.pfm")
    assert "another scene" in refusal("merge", "scene_0000.0.film", "scene_0001.1.film", "-o", "c.png")
    assert "a film needs ####" in refusal("merge", "--frames", "0-1", "scene_0000.0.film", "-o", "c#.png")


def test_merge_names_what_is_wrong():
    a, b, c = shards(3)
    shutil.copy(b, "copy.film")
    for name, flags in {
        "seed": ["--shard", "1/3", "--seed", "1"],
        "more": ["--shard", "1/3", "--samples", "5"],
        "ninth": ["--shard", "1/9"],
        "whole": [],
    }.items():
        rutile("render", "scene.glb", *QUICK, *flags, "-o", f"{name}.film")
    for words, message in [
        ([a, c], "shard 1 is missing"),
        (["ninth.film"], "shards 0, 2-8 are missing"),
        ([a, b, c, "copy.film"], f"copy.film: repeats shard 1/3, which {b} holds"),
        (["seed.film", a, c], "error: seed.film: does not belong"),
        ([a, "more.film", c], "another number of samples"),
        ([a, "ninth.film", c], "another number of shards"),
        ([a, b, c, "whole.film"], "whole.film: is a whole film"),
        ([a, b, "lost.film"], "lost.film: No such file"),
        (["scene.glb"], "scene.glb: is not a film"),
        (["whole.film", "--outline", "on"], "cannot be outlined"),
        (["whole.film", "--denoise", "on"], "cannot be denoised"),
        (["whole.film", "--background", "#ffffff"], "cannot take this background"),
        (["whole.film", "--samples", "9"], "not a flag of merge"),
        ([a, b, c, "-o", a], "would overwrite the input"),
    ]:
        assert message in refusal("merge", *words, "-o", "out.png")
    assert "needs -o" in refusal("merge", "whole.film")


def test_bad_shards_are_refused():
    for text in ["2/2", "0/0", "1", "1/", "-1/2", "0/2x", "0/4294967298"]:
        assert "expected I/N" in refusal("render", "scene.glb", *ENDLESS, "--shard", text)
    assert "only be written to a .film" in refusal("render", "scene.glb", *ENDLESS, "--shard", "0/2", "-o", "a.png")
    assert "16 rows" in refusal("render", "scene.glb", *QUICK, "--shard", "0/17")


def test_version_3_opens_for_ever():
    """A film of scene.glb with FINISHED, and the pictures that its render wrote."""
    merged(str(SAMPLES / "version_3.film"), "-o", "merged.png")
    assert read_pfm(Path("merged.pfm")) == pytest.approx(read_pfm(SAMPLES / "version_3.pfm"), rel=1e-4)
    assert np.abs(read_png("merged.png").astype(int) - read_png(SAMPLES / "version_3.png")).max() <= 1


def test_version_2_opens_for_ever():
    """A film of a ball under a lamp of 54,351 candela, and the pictures that its render wrote."""
    stats = merged(str(SAMPLES / "version_2.film"), "-o", "merged.png")
    assert stats["metered_stops"] == pytest.approx(-9.3758, abs=1e-4)
    assert read_pfm(Path("merged.pfm")) == pytest.approx(read_pfm(SAMPLES / "version_2.pfm"), rel=1e-5)
    assert np.abs(read_png("merged.png").astype(int) - read_png(SAMPLES / "version_2.png")).max() <= 1


def test_a_tinted_page_opens_for_ever():
    """A film of red glass on a catcher in the sun, and the picture that its render wrote."""
    merged(str(SAMPLES / "version_2_tinted.film"))
    assert read_pfm(Path("merged.pfm")) == pytest.approx(read_pfm(SAMPLES / "version_2_tinted.pfm"), rel=1e-5, abs=1e-6)


def test_version_1_opens_for_ever():
    """A checkpoint of DRESSED from a kernel that no release has, and the pictures that its render wrote."""
    shutil.copy(SAMPLES / "version_1.film", "old.film")
    stats = merged("old.film", "-o", "merged.png")
    assert (stats["kernel_id"], stats["width"], stats["height"], stats["samples"]) == ("0123456789abcdef", 8, 6, 6)
    assert read_pfm(Path("merged.pfm")) == pytest.approx(read_pfm(SAMPLES / "version_1.pfm"), rel=1e-5)
    assert np.abs(read_png("merged.png").astype(int) - read_png(SAMPLES / "version_1.png")).max() <= 1
    assert "of the kernel 0123456789abcdef" in refusal("render", "scene.glb", *QUICK, "--checkpoint", "old.film")
    Path("new.film").write_bytes(Path("old.film").read_bytes().replace(b"FILM\1", b"FILM\x63", 1))
    assert "version 99" in refusal("merge", "new.film", "-o", "out.png")
