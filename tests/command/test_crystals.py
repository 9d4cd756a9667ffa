"""Pictures of gems and polarisers, against closed forms."""

import numpy as np
import pytest

from tests.command.optics import LUMINANCE, colour, grey, picture, reflectances, slab_transmittance
from tools.scenes import optics
from tools.scenes.optics import BLACK, CRYSTALS, CUBE_SIDE, FACING_CAMERA, SHOTS, Shot, cube, furnace
from tools.scenes.shapes import box

VANISHES = pytest.approx(1, abs=0.005)
CALCITE = (1.6584, 1.4864)  # the handbooks' ordinary and extraordinary indices at 589 nm
STONE = {"mesh": "brilliant.obj", "material": "stone"}
crystals = pytest.mark.parametrize("gem", CRYSTALS.values())
kinds = pytest.mark.parametrize("kind", ["shape", "mesh", "instance"])


@pytest.mark.parametrize("name", optics.FURNACES)
def test_a_colourless_stone_keeps_all_light(name):
    """One wavelength has no colour noise, so few samples show a loss."""
    assert [grey(SHOTS[name], wavelength) for wavelength in (400, 700)] == [VANISHES] * 2


@crystals
def test_a_colourless_stone_vanishes_in_each_channel(gem):
    assert colour(furnace(gem), 2**19) == VANISHES


def with_more(shot, objects, **materials):
    return shot.but(object=shot.keys["object"] + objects, materials=shot.keys["materials"] | materials)


WATERS = {
    "gem": {"gem": "water"},
    "glass": {"base": 1, "transmission": 1, "roughness": 0, "ior": 1.33, "dispersion": 0.15},
}


@crystals
@pytest.mark.parametrize("water", WATERS)
def test_a_stone_in_water_vanishes(gem, water):
    shot = with_more(furnace(gem), [{"shape": "sphere", "radius": 0.9, "material": "water"}], water=WATERS[water])
    assert grey(shot, 500, 2**15) == VANISHES


@pytest.mark.parametrize("water", WATERS)
def test_a_stone_in_water_reflects_by_the_ratio_of_their_indices(water):
    tank = {"shape": "box", "size": 2 * CUBE_SIDE, "material": "water"}
    shot = with_more(cube({"gem": "diamond"}), [tank, backing()], water=WATERS[water], black=BLACK)
    faces = [reflectances(ratio)[0] for ratio in (1.333, 2.417 / 1.333)] * 2
    passed = 1 / (1 + sum(r / (1 - r) for r in faces))  # Stokes's pile of plates
    assert grey(shot, 589.3, 2**16) == pytest.approx(1 - passed, rel=0.02)


def backing():
    """Behind a cube, so that the camera sees only what that reflects."""
    return {"shape": "plane", "at": [0, 0, -0.02], "rotate": FACING_CAMERA, "material": "black"}


@crystals
def test_a_stone_with_a_white_prong_through_it_vanishes(gem):
    prong = {"shape": "cylinder", "radius": 0.12, "height": 1.2, "at": [0.25, 0, 0.1], "material": "white"}
    assert grey(with_more(furnace(gem), [prong], white={"base": 1, "specular": 0}), 550, 2**15) == VANISHES


@crystals
def test_a_camera_inside_a_stone_sees_the_sky(gem):
    shot = furnace(gem, finish="inclusions").but(camera={"at": [0.1, 0, 0], "projection": "equirect"})
    assert grey(shot, 550) == VANISHES


def instanced(shot, stones):
    """Staging copies a small mesh to each place, unless it moves. So these do, by nothing."""
    names = [f"stone{i}" for i in range(len(stones))]
    stones = [stone | {"name": name} for stone, name in zip(stones, names, strict=True)]
    return shot.but("--time", "1", object=stones, mover=[{"objects": names, "travel": [0, 0]}])


def with_cubes(shot, kind, poses, material):
    """In place of its objects. A rounded box is an exact shape."""
    stone = {"shape": "box", "rounding": 0.01} if kind == "shape" else {"mesh": "box.obj"}
    stones = [stone | pose | {"material": material} for pose in poses]
    shot = Shot(shot.keys, shot.flags, {"box.obj": box()})
    return instanced(shot, stones) if kind == "instance" else shot.but(object=stones)


@crystals
def test_instanced_and_mirrored_stones_vanish(gem):
    scales = [0.4, [-0.4, 0.4, 0.4], [0.3, -0.5, 0.4], [-0.4, -0.3, 0.5]]
    stones = [
        STONE | {"at": [0.5 * (i % 2) - 0.25, 0.6 * (i // 2) - 0.3, 0], "scale": scale, "rotate": [40 * i, 10, 0]}
        for i, scale in enumerate(scales)
    ]
    assert grey(instanced(furnace(gem, finish="rounded"), stones), 550) == VANISHES


@pytest.mark.parametrize("quality", ["draft", "final", "reference"])
@pytest.mark.parametrize("finish", ["plain", "inclusions"])
def test_the_default_limits_do_not_darken_a_diamond(quality, finish):
    shot = furnace("diamond", finish=finish)
    assert grey(Shot(shot.keys, ("--quality", quality, "--denoise", "off"), shot.meshes), 450, 2**14) == VANISHES


def spot(pixels):
    """Its light, and its middle from the frame's, to the right and up, as shares of the frame."""
    places = (np.arange(len(pixels)) + 0.5) / len(pixels) - 0.5
    light = pixels[..., 1]
    return light.mean(), np.array([light.sum(0) @ places, -light.sum(1) @ places]) / max(light.sum(), 1e-30)


def double_image(shot, samples=16):
    """The spot of the ordinary image, which stays in the middle, and that of all else."""
    pixels = picture(shot, 32, samples).pixels
    middle = np.zeros_like(pixels)
    middle[12:20, 12:20] = pixels[12:20, 12:20]
    return spot(middle), spot(pixels - middle)


def test_calcite_shows_two_images():
    (ordinary, place), (displaced, other_place) = double_image(SHOTS["calcite"], 512)
    # The extraordinary ray leans away from the axis, which leans to the right on its way to the camera.
    assert (other_place - place) * optics.SLAB_VIEW * 1000 == pytest.approx([-1.09, 0], abs=0.02)
    assert displaced / ordinary == pytest.approx(1.027, abs=0.01)
    assert ordinary == pytest.approx(slab_transmittance(reflectances(CALCITE[0])[0]) / 2 / 64, rel=0.01)


@pytest.mark.parametrize(("angle", "shown"), [(90, 0), (0, 1)])
def test_a_polariser_puts_out_each_image_in_turn(angle, shown):
    images = double_image(SHOTS[f"calcite_polariser_{angle}"])
    assert images[shown][0] > 0.006
    assert images[1 - shown][0] < 1e-6


@kinds
@pytest.mark.parametrize(
    ("pose", "shift"),
    [
        ({"rotate": [0, 0, 90]}, [0, -1.09]),
        ({"scale": [-1, 1, 1]}, [1.09, 0]),
        ({"scale": [1, 1, -1], "rotate": [0, 0, 90]}, [0, 1.09]),
    ],
)
def test_the_axis_follows_the_object(kind, pose, shift):
    pose = pose | {"scale": [0.01 * sign for sign in pose.get("scale", [1, 1, 1])]}
    shot = with_cubes(SHOTS["calcite"], kind, [pose, {"at": [2, 0, 0]}], "slab")
    shot = with_more(shot, SHOTS["calcite"].keys["object"][1:])
    assert double_image(shot)[1][1] * optics.SLAB_VIEW * 1000 == pytest.approx(shift, abs=0.02)


@pytest.mark.parametrize("angle", [0, 30, 60, 90])
def test_malus(angle):
    expected = pytest.approx(np.cos(np.radians(angle)) ** 2 / 2, abs=1e-4)
    assert colour(SHOTS[f"malus_{angle}"], 16) == expected
    assert colour(optics.sheets(20).but(camera=optics.parallel_view((0, 0, 1), 0.5, 20 + angle)), 16) == expected


def test_a_sheet_between_two_crossed_ones_lets_light_through():
    assert colour(optics.sheets(0, 45, 90), 2**19) == pytest.approx(1 / 8, rel=0.01)


@pytest.mark.parametrize("pane", optics.PANES)
def test_brewster(pane):
    s, _ = reflectances(optics.PANE_INDEX, np.degrees(np.arctan(optics.PANE_INDEX)))
    assert colour(SHOTS[f"brewster_{pane}_p"]) == pytest.approx(0, abs=1e-5)
    assert grey(SHOTS[f"brewster_{pane}_s"], 550, 2**18) == pytest.approx((1 - slab_transmittance(s)) / 2, rel=0.01)


def offset_of_the_sun(shot):
    """Degrees to the right."""
    light, (right, up) = spot(picture(shot, 32, 16).pixels)
    assert light > 0.01
    assert up == pytest.approx(0, abs=0.005)
    return right * optics.PRISM_VIEW


@pytest.mark.parametrize("wavelength", optics.SF11_INDICES)
def test_the_least_deviation_of_a_prism(wavelength):
    shot = SHOTS[f"prism_{wavelength:.0f}"]
    assert offset_of_the_sun(shot) == pytest.approx(0, abs=0.005)
    for turn in (-2, 2):
        turned = shot.but(object=[shot.keys["object"][0] | {"rotate": [0, turn, 0]}])
        assert offset_of_the_sun(turned) > 0.05


def test_ruby_is_purpler_along_its_axis_than_across():
    along, across = (colour(SHOTS[name], 2**14) for name in ("ruby_along", "ruby_across"))
    assert along.argmax() == across.argmax() == 0
    assert along[2] / along[0] > 1.25 * across[2] / across[0]
    # Across the axis, the ordinary half of the light is that along it.
    ordinary = cube({"gem": "ruby", "optic_axis": [1, 0, 0]}, polariser=90)
    assert 2 * colour(ordinary, 2**15) == pytest.approx(along, abs=0.015)


def test_alexandrite_is_greener_by_day_and_redder_by_a_lamp():
    day, lamp = (colour(SHOTS[f"alexandrite_{light}"], 2**14) for light in ("D65", "A"))
    assert day[0] / day[1] < 0.5
    assert lamp[0] / lamp[1] > 2 * day[0] / day[1]


PEAK = 0.1  # a millimetre, at 550 nm
TINTED = {"index": 1.5, "bands": [{"centre": 550, "width": 3000, "peak": PEAK}]}


def seen_through_a_cube(depth):
    """The sky before it and behind it, for this optical depth."""
    r, passage = reflectances(1.5)[0], np.exp(-depth)
    return pytest.approx(slab_transmittance(r, passage) * (1 + r * passage) + r, rel=0.01)


@pytest.mark.parametrize(
    ("keys", "millimetres"),
    [
        ({}, 5),
        ({"path_scale": 3}, 15),
        ({"saturation": 0.4}, 2),
        ({"saturation": 0}, 0),
        ({"width": 0.012}, 12),
        ({"width": 0.002, "path_scale": 2, "saturation": 2}, 8),
    ],
)
def test_beers_law(keys, millimetres):
    assert grey(cube({"gem": TINTED, **keys}), 550) == seen_through_a_cube(PEAK * millimetres)


def test_a_band_is_half_as_deep_half_its_width_away():
    assert grey(cube({"gem": TINTED}), 1e7 / (1e7 / 550 + 1500)) == seen_through_a_cube(PEAK * 2.5)


@kinds
def test_width_holds_for_each_size_of_a_stone(kind):
    poses = [{"scale": CUBE_SIDE}, {"scale": 4 * CUBE_SIDE, "at": [0.1, 0, 0]}]
    shot = with_cubes(cube({"gem": TINTED, "width": 0.01}), kind, poses, "stone")
    assert grey(shot, 550) == seen_through_a_cube(PEAK * 10)


@pytest.mark.parametrize(("polariser", "millimetres"), [(0, 5), (90, 0)])
@pytest.mark.parametrize(("index", "axis"), [([1.499, 1.501], "e"), ([1.498, 1.5, 1.502], "gamma")])
def test_only_the_field_along_an_axis_meets_its_bands(index, axis, polariser, millimetres):
    gem = {"index": index, "bands": [TINTED["bands"][0] | {"axis": axis}]}
    shot = cube({"gem": gem, "optic_axis": [1, 0, 0]}, polariser=polariser)
    assert 2 * grey(shot, 550) == seen_through_a_cube(PEAK * millimetres)


def test_all_wavelengths_together_are_the_sum_of_each():
    """Against the observer of Wyman, Sloan and Shirley (2013); D65 is nearly flat under it."""
    shot, wavelengths = cube({"gem": TINTED, "path_scale": 2}), np.arange(440, 681, 20)
    weights = np.exp(-0.5 * (np.log(wavelengths / 556.3) / 0.075) ** 2)
    expected = np.average([grey(shot, wavelength, 1024) for wavelength in wavelengths], weights=weights)
    assert colour(shot, 2**15) @ LUMINANCE == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize(
    ("lighting", "warnings"),
    [
        ({"light": [{"position": [0, 3, 0]}]}, 1),
        ({"sun": {"toward": [0, 1, 0]}}, 1),
        ({"light": [{"position": [0, 3, 0], "radius": 0.1}]}, 0),
        ({"light": [{"position": [0, 3, 0], "kind": "rect"}]}, 0),
        ({"sun": {"toward": [0, 1, 0], "radius": 1}}, 0),
        ({"light": [{"position": [0, 3, 0]}], "sky": optics.WHITE_SKY}, 0),
    ],
)
def test_a_stone_lit_only_by_lights_of_no_size_gets_a_warning(lighting, warnings):
    stats = picture(furnace("diamond").but(**{"sky": {"kind": "none"}} | lighting), 2, 1, warnings).stats
    assert all("no size" in warning and '"stone"' in warning for warning in stats["warnings"])


@pytest.mark.parametrize("gem", ["diamond", "ruby", "tanzanite"])
def test_threads_and_windows_do_not_change_the_film(gem):
    finishes = {key: value for finish in optics.FINISHES.values() for key, value in finish.items()}
    width = {} if gem == "diamond" else {"width": 0.004}
    shot = furnace(gem).but("--env", "studio", materials={"stone": {"gem": gem, **width, **finishes}})
    whole = picture(shot.but("--threads", "1"), 37, 5)
    assert picture(shot.but("--threads", "5"), 37, 5).film == whole.film
    assert np.array_equal(picture(shot.but("--window", "9,4,17,21"), 37, 5).pixels, whole.pixels[4:25, 9:26])
