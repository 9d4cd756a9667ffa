"""Help, the spelling of flags, and the refusal of whatever is not understood."""

import re
from pathlib import Path

import pytest

from tests.command.running import ENDLESS, QUICK, refusal, render, rutile

MANUAL = Path(__file__).parents[2] / "docs/command.md"


def flags_in_help(*command):
    return set(re.findall(r"^  (-[-\w]+)", rutile(*command, "--help").stdout, re.MULTILINE))


def test_version():
    assert re.fullmatch(r"rutile \d+\.\d+\.\d+\n", rutile("--version").stdout)


def test_help_names_the_commands():
    assert {"render", "info", "devices"} <= set(re.findall(r"^  (\w+)", rutile("--help").stdout, re.MULTILINE))


def test_a_command_s_help_has_its_own_flags():
    assert flags_in_help("devices") == {"--json", "--help", "--version"}
    assert flags_in_help("gem", "list") == flags_in_help("devices")
    assert flags_in_help("verify") == {
        *("--device", "--only", "--samples", "--seed", "--threads", "--json", "--date"),
        *("--optics", "--help", "--version"),
    }
    assert flags_in_help("gem") == flags_in_help()
    assert flags_in_help("info") == flags_in_help("devices") | {
        "--allow-path",
        "--variant",
        "--gem",
        "--accent",
        "--metal",
        "--part",
        "--texture",
        "--fluorescence",
        "--width",
        "--up",
        "--rotate",
        "--crease",
        "--time",
        "--animation",
        "--lights",
        "--set",
        "--edit",
    }
    metrics, tilt = flags_in_help("gem", "metrics"), flags_in_help("gem", "tilt")
    assert (metrics - tilt, tilt - metrics) == ({"--json", "--tilt", "--azimuth"}, {"-o", "--tilts", "--azimuths"})
    of_gauging = {"--tilt", "--azimuth", "--tilts", "--azimuths", "--head-shadow", "--error"}
    of_both, of_work = {"--token-file", "--insecure"}, {"--once", "--cache-mb"}
    of_serve = {"--listen", "--wait-for", "--late-ms", "--allow-inexact"}
    assert flags_in_help("work") == {"--device", "--threads", "--help", "--version"} | of_both | of_work
    assert flags_in_help("serve") - flags_in_help("render") == of_both | of_serve
    assert flags_in_help("view") - flags_in_help("render") == {"--listen", "--no-open"}
    of_others = (
        {"--crown", "--pavilion", "--finish-from", "--json", "--optics", "--only", "--date", "--no-open", "--generate"}
        | {"--goal", "--keep", "--map"}
        | of_gauging
        | of_work
    )
    assert flags_in_help("serve") == flags_in_help() - of_others


def test_the_manual_lists_the_flags_of_help():
    assert set(re.findall(r"^\| `(-[-\w]+)", MANUAL.read_text(), re.MULTILINE)) == flags_in_help()


def test_a_value_may_follow_an_equals_sign():
    assert render("--seed=7", "--orbit=-30,10").film == render("--seed", "7", "--orbit", "-30,10").film


def test_two_dashes_end_the_flags():
    Path("scene.glb").rename("-odd.glb")
    rutile("render", *QUICK, "--", "-odd.glb")
    assert Path("-odd.png").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "no command"),
        ("rendre scene.glb", "unknown command 'rendre'; the nearest is render"),
        ("gem", "gem needs a second word"),
        ("gem lsit", "unknown command 'gem lsit'; the nearest is gem list"),
        ("gem list ruby", "unexpected argument 'ruby'"),
        ("gem list --samples 4", "--samples is not a flag of gem list"),
        ("render", "render needs a FILE"),
        ("info", "info needs a FILE"),
        ("info scene.glb other.glb", "not both 'scene.glb' and 'other.glb'"),
        ("devices scene.glb", "unexpected argument 'scene.glb'"),
        ("render scene.glb --sampels 4", "unknown flag --sampels; the nearest is --samples"),
        ("render scene.glb --env-rotation=4", "unknown flag --env-rotation; the nearest is --env-rotate"),
        ("render scene.glb --sam 4", "unknown flag --sam"),
        ("render scene.glb --json", "--json is not a flag of render"),
        ("info scene.glb --samples 4", "--samples is not a flag of info"),
        ("--samples 4 render scene.glb", "--samples must come after a command"),
        ("info scene.glb --json=no", "--json takes no value"),
        ("render scene.glb --samples", "--samples needs a value"),
        ("render scene.glb --camera=", "--camera needs a value"),
        ("render scene.glb --stats --samples 4", "--stats needs a value"),
    ],
)
def test_a_bad_command_line(line, message):
    assert message in refusal(*line.split())


BAD_VALUES = {
    "--size": ["0x0", "0x8", "8x0", "8", "8x", "x8", "8x8x8", "-8x8", "8.5x8", "32769x1", "32768x8193", "65536x65536"],
    "--window": ["0,0,0,0", "0,0,4,0", "0,0,4", "-1,0,4,4", "0,0,4,4,", "0, 0, 4, 4"],
    "--quality": ["best", "fin", "finally", "Final", "draft|final"],
    "--samples": ["0", "-1", "+4", " 4", "4 ", "4.0", "1e2", "0x10", "4k", "1048577", "4294967297", "9" * 30],
    "--seed": ["-1", "4294967296", "one"],
    "--bounces": ["-1", "1025", "1,2", "1,2,3", "1,2,3,4,5", "1,2,3,1025", "1,,3,4"],
    "--sampler": ["halton", "PCG"],
    "--clamp-indirect": ["-1", "1e21", "off"],
    "--filter-glossy": ["-0.1", "1.1"],
    "--transmissive-shadows": ["true", "auto", "1"],
    "--projection": ["ortho", "fisheye"],
    "--env-strength": ["-1", "nan", "inf", "1e39", "1,5", "0x1p2", "1e"],
    "--env-rotate": ["nan", "90deg", "."],
    "--orbit": ["30", "30,", "30,20,10", "30,91", "nan,0", "30 20"],
    "--exposure": ["101", "-inf", "1f"],
    "--spectral": ["off", "1"],
    "--wavelength": ["379", "781", "0", "589nm"],
    "--white-balance": ["D50", "999", "40001", "3200K"],
    "--width": ["-1", "6.5cm"],
    "--pipeline": ["fast"],
    "--max-submission-ms": ["0", "soon"],
    "--threads": ["0", "-2", "4097"],
}


@pytest.mark.parametrize(("flag", "value"), [(flag, value) for flag, values in BAD_VALUES.items() for value in values])
def test_a_bad_value(flag, value):
    assert f"{flag} '{value}': expected" in refusal("render", "scene.glb", *ENDLESS, flag, value)


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--env", "nowhere"),
        ("--device", "abacus"),
        ("--device", "cpu,abacus"),
        ("--device", "cuda:x"),
        ("--camera", "nobody"),
        ("-o", "out.tga"),
        ("-o", "no-ending"),
    ],
)
def test_a_name_that_means_nothing(flag, value):
    assert value in refusal("render", "scene.glb", *ENDLESS, flag, value)


@pytest.mark.parametrize("window", ["510,0,3,1", "0,512,1,1", "4294967295,0,2,2"])
def test_a_window_beyond_the_frame(window):
    assert "window" in refusal("render", "scene.glb", *ENDLESS, "--window", window)
