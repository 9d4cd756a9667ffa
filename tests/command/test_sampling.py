"""Adaptive rounds and the time limit."""

import numpy as np
import pytest

from tests.command.finished import VEIL, alpha, linear, shoot
from tests.command.running import QUICK, refusal, rutile

COUNTS = ["--aov", "samples=samples.pfm"]


def test_pixels_stop_only_where_a_round_ends():
    stats = shoot(None, "--noise", "0.2", "--min-samples", "16", "--samples", "100", *COUNTS, side=64)
    assert set(np.unique(linear("samples"))) == {16, 24, 36, 54, 81, 100}
    assert stats["paths"] == linear("samples")[..., 0].sum() == stats["mean_samples"] * 64**2


@pytest.mark.parametrize(("growth", "ends"), [("2", {10, 20, 40, 50}), ("1.1", {10, 11, 13, 15, 17, 19, 21, 24, 27})])
def test_rounds_grow_as_asked(growth, ends):
    shoot(
        None, "--noise", "0.2", "--min-samples", "10", "--samples", str(max(ends)), "--growth", growth, *COUNTS, side=64
    )
    assert set(np.unique(linear("samples"))) == ends


def test_shards_of_different_growth_do_not_merge():
    flags = ["render", "scene.glb", *QUICK, "--samples", "16", "--noise", "0.1", "--min-samples", "4"]
    for shard, growth in enumerate(["1.5", "2"]):
        rutile(*flags, "-o", f"{shard}.film", "--shard", f"{shard}/2", "--growth", growth)
    assert "other settings" in refusal("merge", "0.film", "1.film", "-o", "a.png")


def test_samples_alone_are_exact_and_a_preset_stops_early():
    assert shoot(None, "--samples", "70")["mean_samples"] == 70
    for quality in ("draft", "final"):
        stats = shoot(None, "--quality", quality, "--denoise", "off")
        assert stats["mean_samples"] < stats["samples"]


@pytest.mark.parametrize("flags", [[], ["--noise", "1e-9", "--min-samples", "4096"]])
def test_a_time_limit_leaves_the_picture_of_a_whole_round(flags):
    shoot(None, "--samples", "1048576", "--time-limit", "0.05", *COUNTS, *flags, side=128)
    stopped, (count,) = linear(), np.unique(linear("samples"))
    assert 0 < count < 4096
    shoot(None, "--samples", f"{count:.0f}", side=128)
    assert (linear() == stopped).all()


def test_a_time_limit_that_is_not_reached_changes_nothing():
    assert shoot(None, "--time-limit", "9999", side=16)["film_hash"] == shoot(None, side=16)["film_hash"]


def test_a_blended_surface_stops_its_exact_share_of_a_pixels_samples():
    shoot(VEIL, "--samples", "64", "--background", "transparent")
    assert np.mean(alpha() == 0.25) > 0.9  # the rest see both of its triangles
