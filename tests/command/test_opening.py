"""A model or a cut gives the same film whether or not --set makes the scene file reader take part."""

import json
from pathlib import Path

import pytest
from running import QUICK, rutile

TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def film(*words):
    rutile("render", *words, *QUICK, "--denoise", "off", "-o", "out.pfm", "--stats", "stats.json")
    return json.loads(Path("stats.json").read_text())["film_hash"]


@pytest.mark.parametrize("subject", ["model.obj", "oval"])
@pytest.mark.parametrize("flags", [[], ["--gem", "ruby", "--width", "9mm", "--env", "daylight"]])
def test_an_override_that_changes_nothing(subject, flags):
    Path("model.obj").write_text(TETRAHEDRON)
    assert film(subject, *flags) == film(subject, *flags, "--set", "render.seed=0")
    assert film(subject, *flags) != film(subject, *flags, "--set", "render.seed=1")
