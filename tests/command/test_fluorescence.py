"""Pictures of fluorescent gems, against closed forms."""

import math

import numpy as np
import pytest

from tests.command.optics import LUMINANCE, colour, picture
from tests.command.running import render, rutile, rutile_json
from tools.scenes.optics import BLACK, FACING_CAMERA, MAX_BOUNCES, SHOTS, Shot, brilliant, cube, parallel_view

# From CIE 15: the luminous efficiency at three wavelengths, and integrals over 380 to 780 nm of illuminants that are
# 1 at 560 nm.
EFFICIENCY = {555: 1, 690: 0.00821, 695: 0.005723}
D65_LUMINANCE, A_LUMINANCE, D65_POWER = 105.67, 107.89, 355.1

LAMP = 10 * D65_POWER / D65_LUMINANCE  # the power of an ultraviolet light of strength 1, where 555 nm has luminance 1
YIELD = 0.8
GREEN_PER_ABSORBED = LAMP * YIELD * 365 / 555  # a photon keeps this ratio of its energy
ULTRAVIOLET = {"kind": "uniform", "illuminant": "uv"}
THICKNESS = 0.002


def phosphor(peak, centre=365, emits=555, axis=None, **keys):
    """It emits one line, and has the index of air unless `keys` say otherwise."""
    band = {"centre": centre, "width": 3000, "peak": peak} | ({"axis": axis} if axis else {})
    lines = [{"centre": emits, "width": 5}]
    return {"excitation": [band], "emission": lines, "quantum_yield": YIELD, **(keys or {"index": 1})}


def slab(gem, sky=ULTRAVIOLET, more=(), **materials):
    """A wide slab, seen against a black card that is too small to shade it."""
    card = {"shape": "plane", "size": 0.002, "at": [0, 0, -0.5], "rotate": FACING_CAMERA, "material": "black"}
    keys = {
        "camera": parallel_view((0, 0, 1), 0.001),
        "sky": sky,
        "materials": {"stone": {"gem": gem}, "black": BLACK, **materials},
        "object": [{"shape": "box", "size": [1, 1, THICKNESS], "material": "stone"}, card, *more],
    }
    return Shot(keys)


def slab_absorbs(depth):
    """1/2 - E3(depth): what a slab absorbs of a uniform radiance of 1, for each unit of area and of solid angle."""
    cosines = (np.arange(2000) + 0.5) / 2000
    return (cosines * -np.expm1(-np.multiply.outer(depth, 1 / cosines))).mean(-1)


def luminance(shot, samples=2**16):
    return colour(shot, samples) @ LUMINANCE


@pytest.mark.parametrize("depth", [0.1, 1, 5])
def test_a_slab_emits_what_it_absorbs(depth):
    seen = luminance(slab(phosphor(depth / 2)))
    assert seen == pytest.approx(GREEN_PER_ABSORBED * slab_absorbs(depth), rel=0.015)


def test_a_line_between_the_bands_has_its_true_luminance():
    efficiency = np.interp(694.3, list(EFFICIENCY), list(EFFICIENCY.values()))
    expected = LAMP * YIELD * 365 / 694.3 * efficiency * slab_absorbs(1)
    assert luminance(slab(phosphor(0.5, emits=694.3))) == pytest.approx(expected, rel=0.015)


@pytest.mark.parametrize("centre", [360, 450, 555])
def test_a_tungsten_lamp_excites_by_plancks_law_and_never_from_a_longer_wavelength(centre):
    wavelengths = np.arange(300.25, 557.5, 0.5)
    power = (560 / wavelengths) ** 5 * np.expm1(1.435e7 / 2848 / 560) / np.expm1(1.435e7 / 2848 / wavelengths)
    depth = 0.2 * 2 ** (-4 * ((1e7 / wavelengths - 1e7 / centre) / 3000) ** 2)
    expected = YIELD * (power * wavelengths / 555 * slab_absorbs(depth)).sum() * 0.5 / A_LUMINANCE
    expected *= math.exp(-np.interp(555, wavelengths, depth) / 2)  # the slab absorbs its own glow too
    shot = slab(phosphor(0.1, centre), {"kind": "uniform", "illuminant": "A"})
    assert luminance(shot, 2**16) == pytest.approx(expected, rel=0.02)


def test_a_glow_is_seen_through_another_gem():
    pane = {"shape": "box", "size": 0.002, "at": [0, 0, 0.5], "material": "pane"}
    shot = slab(phosphor(0.5), more=[pane], pane={"gem": {"index": 1.5}})
    assert luminance(shot) == pytest.approx(GREEN_PER_ABSORBED * slab_absorbs(1) * 0.96 / 1.04, rel=0.015)


def test_a_sun_of_no_size_excites_where_light_is_clamped():
    sun = {"toward": [0, 0.6, 0.8], "radius": 0, "irradiance": 1, "illuminant": "uv"}
    shot = slab(phosphor(0.002), {"kind": "none"}).but("--clamp-indirect", "1e6", sun=sun)
    seen = picture(shot, 4, 2**14, warnings=1).pixels.mean((0, 1)) @ LUMINANCE
    assert seen == pytest.approx(GREEN_PER_ABSORBED * 0.004 / (4 * math.pi), rel=0.03)


@pytest.mark.parametrize(
    ("keys", "axis", "index", "share"),
    [
        ({"sellmeier": [[2, 0.03]]}, None, math.sqrt(1 + 2 / (1 - 0.03 / 0.38**2)), 1),
        ({"index": [1.77, 1.76]}, "e", 1.76, 1 / 3),
    ],
)
def test_a_furnace_keeps_the_photons(keys, axis, index, share):
    """Inside a weakly absorbing stone the radiance is the square of the index, whatever its shape. Copies at all tilts,
    far behind one another, show the mean of what it sends in all directions."""
    side, absorption, mesh = 6, 1e-3, brilliant()
    stones = [
        {
            "mesh": "brilliant.obj",
            "material": "stone",
            "at": [1.1 * (i % side - 2.5), 1.1 * (i // side - 2.5), -20 * i],
            "rotate": [math.degrees(math.asin((2 * i + 1) / side**2 - 1)), 0, 0],
        }
        for i in range(side**2)
    ]
    material = {"gem": phosphor(absorption / 1000, axis=axis, **keys), "inclusions": 1}
    scene = {
        "camera": parallel_view((0, 0, 2), 7),
        "sky": ULTRAVIOLET,
        "materials": {"stone": material},
        "object": stones,
    }
    shot = Shot(scene, ("--bounces", str(MAX_BOUNCES)), {"brilliant.obj": mesh})
    intensity = picture(shot, 32, 128).pixels.mean((0, 1)) @ LUMINANCE * 7**2 / side**2
    volume = abs(np.linalg.det(mesh.positions[mesh.triangles]).sum()) / 6
    assert intensity == pytest.approx(GREEN_PER_ABSORBED * absorption * share * index**2 * volume, rel=0.03)


def test_no_yield_changes_nothing():
    bands = [{"centre": 550, "width": 3000, "peak": 0.2}]
    plain = {"index": 1.6, "bands": bands}
    glowing = phosphor(0.2, 550, 700, **plain)
    materials = [{"gem": plain}, {"gem": glowing | {"quantum_yield": 0}}, {"gem": glowing, "fluorescence": "none"}]
    films = [picture(cube(material)).pixels for material in [*materials, {"gem": glowing}]]
    assert [np.array_equal(film, films[0]) for film in films] == [True, True, True, False]


def test_the_strength_scales_only_the_glow():
    shots = [cube({"gem": "ruby", "fluorescence": strength}) for strength in (False, 0.5, True)]
    without, half, full = (colour(shot, 2**17) for shot in shots)
    assert full[0] > 1.01 * without[0]
    assert half[0] == pytest.approx((without[0] + full[0]) / 2, rel=0.004)
    assert full[2] == pytest.approx(without[2], abs=0.003)


def test_the_grades_of_diamond_glow_blue_in_order():
    shots = [
        cube({"gem": "diamond", "fluorescence": grade}).but(sky=ULTRAVIOLET)
        for grade in ["faint", "medium", "strong", "very strong"]
    ]
    colours = np.array([colour(shot) for shot in shots])
    assert np.all(colours[1:, 2] > 2 * colours[:-1, 2])
    assert np.all(colours[:, 2] > 4 * colours[:, :2].max(1))


@pytest.mark.parametrize("flags", [(), ("--catcher", "on", "--caustics", "on")])
def test_ultraviolet_light_shows_nothing_else(flags):
    """The ruby is shut in a black ball, so that the job has fluorescence and the picture has none."""
    objects = [
        {"shape": "box", "size": 0.01, "at": [0.4, 0, 0], "material": "stone"},
        {"shape": "sphere", "radius": 0.1, "at": [0.4, 0, 0], "material": "black"},
        {"shape": "sphere", "radius": 0.2, "material": "white"},
        {"shape": "sphere", "radius": 0.1, "at": [-0.4, 0, 0], "material": "gold"},
    ]
    materials = {"stone": {"gem": "ruby"}, "black": BLACK, "white": {"base": 1}, "gold": {"metal": "gold"}}
    keys = {"camera": parallel_view((0, 1, 2), 1.2), "sky": ULTRAVIOLET, "materials": materials, "object": objects}
    shot = Shot(keys | {"light": [{"position": [0, 1, 0], "illuminant": "uv"}]}, flags)
    assert not picture(shot, 16, 4, warnings=1).pixels[..., :3].any()


def test_ultraviolet_light_warns_if_nothing_fluoresces():
    rendered = picture(cube({"gem": "diamond"}).but("--env", "uv"), warnings=1)
    assert "--fluorescence" in rendered.stats["warnings"][0]
    assert not rendered.pixels[..., :3].any()


def test_a_glow_lights_the_floor_equally_with_photons():
    plain, with_photons = (
        luminance(SHOTS["fluorescence_on_floor"].but("--caustics", on), 2**15) for on in ("off", "on")
    )
    assert with_photons == pytest.approx(plain, rel=0.03)


def test_a_ruby_of_another_colour_does_not_glow():
    flags = ["--gem", "ruby", "--set", 'materials.stone.base="#2060c0"', "--env", "uv", "--size", "8x8"]
    assert "no stone fluoresces" in render(*flags, model="round-brilliant").stats["warnings"][0]


def test_the_gauge_says_that_it_ignores_the_flag():
    flags = ["gem", "metrics", "baguette", "--gem", "ruby", "--device", "cpu", "--tilt", "0", "--error", "0.1"]
    assert "--fluorescence has no effect" in rutile(*flags, "--fluorescence", "strong").stderr


def test_the_gauge_leaves_fluorescence_out():
    flags = ["gem", "metrics", "baguette", "--gem", "ruby", "--device", "cpu", "--error", "0.02", "--set"]
    without, with_glow = (rutile_json(*flags, f"materials.stone.fluorescence={strength}") for strength in (0, 1))
    assert [without[name] for name in ("returned", "absorbed")] == [
        with_glow[name] for name in ("returned", "absorbed")
    ]
