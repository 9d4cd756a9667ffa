"""The display formats, read back by other programs."""

import re
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.command.finished import GLOW, GLOWING_BALL, SIDE, alpha, read_png, shoot, srgb
from tests.command.running import ENDLESS, QUICK, RUTILE, refusal, render, rutile

ENDINGS = ["png", "jpg", "webp", "avif", "tif"]
CUT_OUT = ["--samples", "64", "--view", "standard", "--background", "transparent", "--dither", "off"]


def magick(*words):
    return subprocess.run(["convert", *words], capture_output=True, check=False).stdout


def readable(path):
    """Debian's ImageMagick drops an AVIF's alpha and profile, so libheif first makes a PNG of it."""
    if path.endswith(".avif"):
        subprocess.run(["heif-convert", path, f"{path}.png"], capture_output=True, check=True)
        return f"{path}.png"
    return path


def decoded(path):
    """Straight RGBA from 0 to 1, by ImageMagick."""
    samples = magick(readable(path), "-colorspace", "sRGB", "-depth", "16", "-endian", "LSB", "rgba:-")
    return np.frombuffer(samples, "<u2").reshape(SIDE, SIDE, 4) / 65535


def tiff_tags(path):
    """The type, the count and the value or offset of each tag."""
    data = Path(path).read_bytes()
    (start,) = struct.unpack_from("<I", data, 4)
    (count,) = struct.unpack_from("<H", data, start)
    return {tag: tuple(rest) for tag, *rest in struct.iter_unpack("<HHII", data[start + 2 : start + 2 + 12 * count])}


@pytest.mark.parametrize(("flags", "bits"), [([], 16), (["--bits", "16"], 16), (["--bits", "8"], 8)])
def test_a_tiff_has_16_bits_unless_8_are_asked_for_and_its_alpha_is_associated(flags, bits):
    assert shoot(GLOWING_BALL, *CUT_OUT, *flags, "-o", "a.tif", "-o", "b.TIFF")["warnings"] == []
    assert Path("a.tif").read_bytes() == Path("b.TIFF").read_bytes()
    assert magick("a.tif", "-format", "%z %[tiff:alpha]", "info:").decode() == f"{bits} associated"
    found, coverage, step = decoded("a.tif"), alpha()[..., None], 1 / (2**bits - 1)
    assert ((coverage > 0) & (coverage < 0.5)).sum() > 20
    assert found[..., 3:] == pytest.approx(coverage, abs=0.51 * step)
    assert found[..., :3] * found[..., 3:] == pytest.approx(srgb(GLOW) * coverage, abs=2 * step)


def test_a_png_beside_a_tiff_keeps_8_bits_and_an_opaque_tiff_has_no_alpha():
    shoot(GLOWING_BALL, "--samples", "4", "--background", "#ffffff", "-o", "a.tif")
    samples_per_pixel, extra_samples = 277, 338
    assert tiff_tags("a.tif")[samples_per_pixel] == (3, 1, 3)
    assert extra_samples not in tiff_tags("a.tif")
    assert read_png("out.png") / 255 == pytest.approx(decoded("a.tif")[..., :3], abs=1 / 255)


def test_an_avif_keeps_its_alpha_and_the_colour_of_its_soft_edge():
    shoot(GLOWING_BALL, *CUT_OUT, "-o", "a.avif")
    found, codes = decoded("a.avif"), read_png("out.png")
    assert (np.rint(255 * found[..., 3]) == codes[..., 3]).all()
    assert abs(found[codes[..., 3] > 0][:, :3] - srgb(GLOW)).max() < 3 / 255


@pytest.mark.parametrize("size", ["1x1", "3x301"])
def test_any_size_can_be_written(size):
    render("--size", size, "-o", "a.tif", "-o", "a.avif")
    for name in ("a.tif", "a.avif"):
        assert magick(name, "-format", "%wx%h", "info:").decode() == size


def test_the_bytes_do_not_depend_on_the_threads():
    for threads in "124":
        render(
            "--size", "300x200", "--samples", "1", "--threads", threads, "-o", f"{threads}.avif", "-o", f"{threads}.tif"
        )
    for ending in ("avif", "tif"):
        assert len({Path(f"{threads}.{ending}").read_bytes() for threads in "124"}) == 1


def test_libavif_is_not_loaded_at_the_start():
    assert "avif" not in subprocess.run(["ldd", RUTILE], capture_output=True, check=True, text=True).stdout


@pytest.mark.parametrize("ending", ENDINGS)
def test_colours_have_an_srgb_profile_and_data_have_none(ending):
    data = ["alpha", "samples", "normal", "depth", "distance", "id", "shadow", "mask:*"]
    aovs = [f"--aov={name}={number}.{ending}" for number, name in enumerate(data)]
    render("-o", f"picture.{ending}", "--aov", f"albedo=albedo.{ending}", *aovs)
    profile = magick(readable(f"picture.{ending}"), "icc:-")
    assert magick(readable(f"albedo.{ending}"), "icc:-") == profile
    assert struct.unpack_from(">I", profile)[0] == len(profile) < 700
    assert struct.unpack_from(">6H", profile, 24) == (2000, 1, 1, 0, 0, 0)
    (red_offset,) = struct.unpack_from(">I", profile, profile.index(b"rXYZ") + 4)
    red = np.frombuffer(profile, ">i4", 3, red_offset + 8) / 65536
    assert red == pytest.approx([0.4361, 0.2225, 0.0139], abs=2e-4)  # sRGB's, adapted to D50
    claims = rb"acsp|iCCP|sRGB|gAMA|\x01\xa0\x03\0\x01\0\0\0\x01\0|nclx\0\x01|nclx..\0\x0d"  # ICC, PNG, Exif and AVIF
    assert re.search(claims, Path(f"picture.{ending}").read_bytes(), re.S)
    for number, name in enumerate(data):
        assert not re.search(claims, Path(f"{number}.{ending}").read_bytes(), re.S), name


@pytest.mark.parametrize("ending", ["jpg", "webp", "avif", "tif"])
def test_a_data_aov_has_the_mark_too(ending):
    render("--aov", f"depth=a.{ending}")
    render(
        f"a.{ending}", "--aov", f"depth=a.{ending}"
    )  # as `render *` names it, which only Rutile's own picture allows


@pytest.mark.parametrize("byte_order", ["lsb", "msb"])
def test_another_programs_tiff_is_replaced_only_if_it_is_named(byte_order):
    magick("-size", "2x2", "xc:red", "-set", "comment", "Rutile", "-define", f"tiff:endian={byte_order}", "a.tif")
    assert "would overwrite" in refusal("render", "scene.glb", "a.tif", *QUICK, "-o", "a.tif")
    rutile("render", "scene.glb", *QUICK, "-o", "a.tif")
    assert magick("a.tif", "-format", "%[tiff:software]", "info:") == b"Rutile path tracer"


@pytest.mark.parametrize("name", ["a.tif", "a.tiff", "a.avif"])
def test_a_file_of_another_kind_is_kept(name):
    Path(name).write_text("It is a list of orders.")
    assert "not in the format" in refusal("render", "scene.glb", *ENDLESS, "-o", name, status=3)


def test_a_film_keeps_the_compression_and_the_bits():
    render("--compression", "40", "-o", "a.film", "-o", "a.jpg", "-o", "a.tif")
    rutile("merge", "a.film", "-o", "b.jpg", "-o", "b.tif")
    rutile("merge", "a.film", "--compression", "90", "-o", "c.jpg")
    for ending in ("jpg", "tif"):
        assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()
    assert magick("b.jpg", "c.jpg", "-format", "%Q ", "info:").split() == [b"40", b"90"]


def test_a_film_from_before_tiff_gives_16_bits():
    rutile("merge", Path(__file__).parent / "films/version_1.film", "-o", "a.tif")
    assert magick("a.tif", "-format", "%z", "info:") == b"16"


@pytest.mark.parametrize(("ending", "default"), [("jpg", 95), ("webp", 95), ("avif", 85)])
def test_compression_sets_the_quality(ending, default):
    for quality in (1, 50, default, 100):
        render("--size", "48x48", "--compression", str(quality), "-o", f"{quality}.{ending}")
    render("--size", "48x48", "-o", f"plain.{ending}")
    sizes = [Path(f"{quality}.{ending}").stat().st_size for quality in (1, 50, default, 100)]
    assert sizes == sorted(set(sizes))
    assert Path(f"plain.{ending}").read_bytes() == Path(f"{default}.{ending}").read_bytes()


@pytest.mark.parametrize("value", ["0", "101", "-1", "0.8", "high"])
def test_a_bad_compression_is_refused(value):
    assert "from 1 to 100" in refusal("render", "scene.glb", *ENDLESS, "--compression", value, "-o", "a.jpg")
