"""Pearl, opal and the other stones that are not clear, as the command gives them."""

from pathlib import Path

import numpy as np
import pytest

from tests.command.running import refusal, render, rutile

SMALL = ["--size", "96x96", "--samples", "8", "--denoise", "off", "--device", "cpu"]


def cabochon(gem, *flags):
    return render("--gem", gem, *flags, model="cabochon", base=SMALL)


def star_of(rendered):
    """The pixels of a star sapphire that have far more red than its body. A softbox's reflection has less blue."""
    red, _, blue = np.moveaxis(rendered.pixels, 2, 0)
    return (red > 0.25) & (blue > 1.7 * red)


@pytest.mark.parametrize("flags", [[], ["--orbit", "30,20"], ["--env", "jeweller"]])
def test_the_star_is_plain_in_a_studio(flags):
    rendered = cabochon("star_sapphire", *flags)
    stone = rendered.pixels[..., 2] > 2 * rendered.pixels[..., 0]
    assert 0.04 < star_of(rendered).sum() / stone.sum() < 0.4


def test_the_star_moves_as_the_studio_turns():
    stars = [star_of(cabochon("star_sapphire", "--env-rotate", degrees)) for degrees in ("0", "180")]
    assert (stars[0] & stars[1]).sum() < 0.5 * stars[0].sum()


def test_an_even_sky_makes_no_star():
    assert not star_of(cabochon("star_sapphire", "--env", "iso")).any()


@pytest.mark.parametrize(("alias", "name"), [("white_opal", "opal"), ("Lapis-Lazuli", "lapis")])
def test_a_stone_has_other_names(alias, name):
    assert cabochon(alias).film == cabochon(name).film


def test_part_takes_these_stones():
    assert render("--part", "*=turquoise", model="cabochon", base=SMALL).film == cabochon("turquoise").film


@pytest.mark.parametrize("gem", ["black_opal", "star_ruby", "jade"])
def test_spectral_transport_keeps_the_colour(gem):
    means = [
        cabochon(gem, "--env", "studio", "--spectral", switch).pixels.mean(axis=(0, 1)) for switch in ("auto", "on")
    ]
    assert means[1] == pytest.approx(means[0], abs=0.01)


@pytest.mark.parametrize("command", ["metrics", "tilt"])
def test_only_a_clear_stone_can_be_measured(command):
    assert "opal is not a clear stone" in refusal("gem", command, "cabochon", "--gem", "opal")


@pytest.mark.parametrize(("gem", "warns"), [("jade", True), ("lapis", False)])
def test_only_a_translucent_stone_must_be_closed(gem, warns):
    Path("sheet.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n")
    assert ("not closed" in rutile("render", "sheet.obj", "--part", f"*={gem}", *SMALL).stderr) == warns
