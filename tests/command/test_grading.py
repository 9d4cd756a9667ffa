"""Contrast, saturation, and .cube files."""

import itertools
from pathlib import Path

import numpy as np
import pytest

from tests.command.finished import FROM_MIDDLE, GLOW, GLOWING_BALL, linear, read_png, shoot, srgb
from tests.command.running import ENDLESS, refusal
from tests.command.test_backplates import BLACK_BALL, OUTSIDE, RED_GLASS

EXACT = ["--samples", "1", "--view", "standard", "--bits", "16"]
MIDDLE_GREY = srgb(0.18)
CURVES = "0 0 0\n1 1 1\n"


def rows(values):
    return "".join(f"{r:.6f} {g:.6f} {b:.6f}\n" for r, g, b in np.reshape(values, (-1, 3)))


def lattice(size):
    """The inputs of a 3D table, by blue, green and red."""
    return np.stack(np.indices((size,) * 3)[::-1], -1) / (size - 1)


def graded(*flags, color=GLOW, cube=None):
    """The codes, from 0 to 1, of a sky of one colour."""
    if cube:
        Path("a.cube").write_bytes(cube if isinstance(cube, bytes) else cube.encode())
    shoot(f"sky.color = {list(color)}", *EXACT, *flags, *(["--lut", "a.cube"] if cube else []), side=1)
    return read_png("out.png")[0, 0, :3] / 65535


def near(expected):
    return pytest.approx(np.array(expected, float), abs=5e-4)


def test_contrast_turns_about_middle_grey_and_clips_nothing():
    assert graded("--contrast", "0.5") == near((srgb(GLOW) + MIDDLE_GREY) / 2)
    assert graded("--contrast", "3", color=(0, 0.18, 1)) == near([0, MIDDLE_GREY, 1])
    dark, light = srgb([0.02, 0.8])
    expected = [dark**2 / MIDDLE_GREY, MIDDLE_GREY, 1 - (1 - light) ** 2 / (1 - MIDDLE_GREY)]
    assert graded("--contrast", "2", color=(0.02, 0.18, 0.8)) == near(expected)


def test_saturation_turns_about_the_grey_of_the_same_luminance():
    grey = srgb(np.dot(GLOW, (0.2126, 0.7152, 0.0722)))
    assert graded("--saturation", "0") == near([grey] * 3)
    assert graded("--saturation", "1.25") == near(grey + 1.25 * (srgb(GLOW) - grey))
    assert linear()[0, 0] == pytest.approx(GLOW, abs=1e-3)


@pytest.mark.parametrize("color", itertools.permutations((0.6, 0.33, 0.03)))
def test_a_3d_table_is_interpolated_in_tetrahedra(color):
    table = np.random.default_rng(2).random((4, 4, 4, 3))
    corner, fractions = np.divmod(3 * srgb(color), 1)
    corner = corner.astype(int)
    expected = table[tuple(corner[::-1])].copy()
    for axis in np.argsort(-fractions):
        before = table[tuple(corner[::-1])]
        corner[axis] += 1
        expected += fractions[axis] * (table[tuple(corner[::-1])] - before)
    assert graded(color=color, cube=f"LUT_3D_SIZE 4\n{rows(table)}") == near(expected)


def test_1d_tables_domains_and_video_range():
    codes, swap = srgb(GLOW), rows(lattice(2)[..., ::-1])
    bent = [np.interp(code, [0, 0.5, 1], [0, middle, 1]) for code, middle in zip(codes, (0.1, 0.2, 0.9), strict=True)]
    for cube, expected in {
        "LUT_1D_SIZE 3\n0 0 0\n.1 .2 .9\n1 1 1": bent,
        f"LUT_1D_SIZE 2\nDOMAIN_MIN 0 -1 0.5\nDOMAIN_MAX 2 1 1\n{CURVES}": [codes[0] / 2, (codes[1] + 1) / 2, 0],
        f"DOMAIN_MAX 2 2 2\nLUT_3D_SIZE 2\n{swap}": codes[::-1] / 2,
        f"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n4 2 1\n{swap}": (
            codes * (4, 2, 1) / 8
        )[::-1],
        f"LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\n{CURVES}": (64 + 876 * codes) / 1023,
        f"LUT_1D_SIZE 2\nLUT_OUT_VIDEO_RANGE\n{CURVES}": (1023 * codes - 64) / 876,
        "LUT_1D_SIZE 2\n-9 9 0\n-9 9 1e-1": [0, 1, codes[2] / 10],
    }.items():
        assert graded(cube=cube) == near(expected), cube


def test_a_table_as_programs_save_it():
    text = f"""#Created by: an editor\nTITLE "Café #1"\n\n#LUT size\nLUT_3D_SIZE 3 # three
\n#data domain\nDOMAIN_MIN 0.0 0.0 0.0\nDOMAIN_MAX 1.0 1.0 1.0\n\n#LUT data points\n{rows(1 - lattice(3))}\n#END data"""
    spellings = [text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.replace(" ", "\t"), text.replace(".", ",")]
    for cube in [*spellings, text.encode("utf-8-sig"), text.encode("utf-16"), text.encode("cp1252")]:
        assert graded(cube=cube) == near(1 - srgb(GLOW))


@pytest.mark.parametrize(
    ("cube", "message"),
    [
        ("", "line 1: expected LUT_3D_SIZE or LUT_1D_SIZE"),
        ("# no size\n0 0 0\n", "line 2: expected LUT_3D_SIZE or LUT_1D_SIZE"),
        ("LUT_3D_SIZE 257\n", 'line 1: LUT_3D_SIZE is "257", but must be a whole number from 2 to 256'),
        ("LUT_1D_SIZE 1\n", "from 2 to 65536"),
        ("LUT_1D_SIZE 2\nLUT_1D_SIZE 2\n", "line 2: LUT_1D_SIZE is given twice"),
        ("\nLUT_2D_SIZE 2\n", 'line 2: "LUT_2D_SIZE" is not a keyword'),
        ("LUT_3D_SIZE 256\n0 0 0", "line 2: the file ends after 1 of the 16777216 rows"),
        (f"LUT_1D_SIZE 2\n{CURVES}1 1 1\n", 'line 4: "1" comes after the last row'),
        ("LUT_1D_SIZE 2\r\n0 0\r\n1 1 1", "line 2: a number is missing"),
        ("LUT_1D_SIZE 2\n0 0 0 7\n1 1 1", 'line 2: expected the end of the line, not "7"'),
        ("LUT_1D_SIZE 2\n0 0 0\n1 x 1", 'line 3: "x" is not a number'),
        ("LUT_1D_SIZE 2\n0 0 0\n1 nan 1", 'line 3: "nan" is not a number'),
        (f"DOMAIN_MAX 1 0 1\nLUT_1D_SIZE 2\n{CURVES}", "line 1: DOMAIN_MAX must be above DOMAIN_MIN"),
        (f"LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 1 1\n{CURVES}", "line 2: the input range must end above"),
    ],
)
def test_a_bad_table_is_refused_before_tracing(cube, message):
    Path("bad.cube").write_bytes(cube.encode())
    errors = refusal("render", "scene.glb", *ENDLESS, "--lut", "bad.cube")
    assert "bad.cube: " in errors
    assert message in errors


@pytest.mark.parametrize("background", ["#c08040", "transparent"])
def test_the_page_and_its_shadow_are_not_graded(background):
    Path("negative.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    flags = ["--samples", "8", "--background", background]
    shoot(BLACK_BALL, *flags)
    plain = read_png("out.png")
    shoot(BLACK_BALL, *flags, "--lut", "negative.cube", "--saturation", "0", "--contrast", "2")
    assert (read_png("out.png") == plain)[OUTSIDE].all()
    assert (read_png("out.png")[FROM_MIDDLE < 0.8] == 255).all()


def test_a_soft_edge_is_graded_as_the_middle_is():
    shoot(GLOWING_BALL, *EXACT, "--samples", "16", "--background", "transparent", "--contrast", "0.5")
    codes = read_png("out.png") / 65535
    assert abs(codes[codes[..., 3] > 0][:, :3] - (srgb(GLOW) + MIDDLE_GREY) / 2).max() < 5e-4


def test_the_tint_of_glass_is_graded_with_the_subject():
    shoot(RED_GLASS, "--samples", "8", "--background", "#ffffff", "--saturation", "0")
    assert np.ptp(read_png("out.png")[..., :3], axis=2).max() <= 1
