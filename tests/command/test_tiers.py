"""The key `tiers`, which gives a cut's tiers new angles."""

from pathlib import Path

import pytest

from tests.command.running import QUICK, refusal, render, rutile, rutile_json

DESIGN = """GemCad 5.0
g 96 0
I 1.54
a -90 1 96 n G 12 24 36 48 60 72 84
a -50 0.8 96 n 1 12 24 36 48 60 72 84
a -40 0.72 96 n 2 12 24 36 48 60 72 84
a 40 0.66 96 n C 12 24 36 48 60 72 84
a 25 0.55 96 n C 12 24 36 48 60 72 84
a 0 0.35 96 n T
"""


@pytest.fixture(autouse=True)
def design(folder):
    Path("steps.asc").write_text(DESIGN)


def angles(*words):
    return [tier["angle"] for tier in rutile_json("gem", "info", *words)["tiers"]]


def test_a_scene_file_and_flags_give_the_same_film():
    plain = render(model="steps.asc").film
    Path("shot.toml").write_text('format = 1\nbase = "steps.asc"\nset = [\'tiers = { 1 = 52, "#5" = 27 }\']\n')
    films = {
        render(model="shot.toml").film,
        render("--set", "tiers.1=52", "--set", "tiers.#5=27", model="steps.asc").film,
        render("--set", "object.0.tiers.1=-52", "--set", "tiers.#5=27", model="steps.asc").film,
    }
    assert len(films) == 1
    assert plain not in films


def test_a_scenes_stone_is_the_one_that_is_exported():
    rutile("gem", "export", "steps.asc", "--set", "tiers.1=53", "--set", "tiers.2=43", "-o", "new.asc")
    assert angles("new.asc") == pytest.approx([-90, -53, -43, 40, 25, 0])
    pictures = []
    for keys in ('cut = "steps.asc"\ntiers = { 1 = 53, 2 = 43 }', 'cut = "new.asc"', 'cut = "steps.asc"'):
        Path("shot.toml").write_text(f'format = 1\n[[object]]\n{keys}\nmaterial = "plastic"\n')
        pictures.append(render("--orbit", "0,0", model="shot.toml").pixels)
    assert abs(pictures[0] - pictures[1]).mean() < 1e-4 < abs(pictures[0] - pictures[2]).mean()


def test_stones_of_one_cut_keep_their_own_tiers():
    def depth(*tiers):
        stones = "".join(f'[[object]]\ncut = "round-brilliant"\ntiers = {{ {keys} }}\n' for keys in tiers)
        Path("shot.toml").write_text(f"format = 1\n{stones}")
        low, high = rutile_json("info", "shot.toml")["bounds"]
        return high[1] - low[1]

    assert depth("pavilion = 42", "pavilion = 50") == depth("pavilion = 50") > depth("pavilion = 42") > depth("")


@pytest.mark.parametrize(
    ("tiers", "cause"),
    [
        ("D = 30", 'line 4, column 11: there is no tier "D"; the nearest is'),
        ("C = 30", 'several tiers are named "C"; use a number, as "#4" or "#5"'),
        ('"#7" = 30', "they are #1 to #6"),
        ('"#0" = 30', "they are #1 to #6"),
        ("G = 80", "tier G: it is on the girdle"),
        ("T = 3", "tier T: it is level"),
        ("1 = 95", "must be from 0.1 to 89.9"),
        ("1 = nan", "must be from 0.1 to 89.9"),
        ('"#4" = -40', "must be from 0.1 to 89.9"),
        ('1 = "steep"', "takes an angle, or [angle, distance]"),
        ('1 = 51, "#2" = 52', "are the same tier"),
        ("1 = 30", "tier 1 cannot be at 30 degrees: a facet or an edge would vanish"),
        ("1 = [50, 2]", "a facet would vanish"),
        ("1 = 41, 2 = 45", "the tiers cannot have these angles together"),
    ],
)
def test_a_change_that_makes_no_stone_is_refused(tiers, cause):
    Path("shot.toml").write_text(f'format = 1\n[[object]]\ncut = "steps.asc"\ntiers = {{ {tiers} }}\n')
    assert cause in refusal("render", "shot.toml", *QUICK, "-o", "out.png")
