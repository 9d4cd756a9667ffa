"""rutile gem metrics and rutile gem tilt: their flags and their files."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import pytest

from tests.command.running import read_json, refusal, rutile, rutile_json

PLOTTED = ["brilliance", "windowing", "extinction", "fire", "scintillation"]
METRICS = [*PLOTTED, "returned", "leaked", "absorbed"]
STONE = ["baguette", "--gem", "diamond", "--device", "cpu", "--error", "0.02"]
FEW = ["--tilts", "-10,10,10", "--azimuths", "0,90"]
ENDLESS = ["--error", "0.0001"]
SVG = "{http://www.w3.org/2000/svg}"


def metrics(*flags):
    return rutile_json("gem", "metrics", *STONE, *flags)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def tilt(*flags):
    return rows_of(rutile("gem", "tilt", *STONE, *flags).stdout)


def test_metrics_meet_their_error_and_account_for_all_light():
    figures = rutile_json("gem", "metrics", "baguette", "--gem", "ruby", "--stats", "stats.json")
    errors = figures.pop("standard_errors")
    assert list(figures) == list(errors) == METRICS
    assert 0 < max(errors.values()) < 0.002
    assert figures["returned"] + figures["leaked"] + figures["absorbed"] == pytest.approx(1, abs=1e-4)
    assert read_json("stats.json")["paths"] > 0


def test_the_words_are_the_same_figures():
    figures = metrics()
    rows = [row.split() for row in rutile("gem", "metrics", *STONE).stdout.splitlines()]
    assert rows == [[m, f"{figures[m]:.4f}", "+/-", f"{figures['standard_errors'][m]:.4f}"] for m in METRICS]


@pytest.mark.parametrize(
    "flag", ["--tilt=30", "--azimuth=90", "--head-shadow=30", "--seed=1", "--bounces=1", "--gem=quartz", "--error=1e-3"]
)
def test_each_flag_bears_on_the_figures(flag):
    assert metrics("--tilt=20", flag) != metrics("--tilt=20")


def test_threads_do_not():
    assert metrics("--threads", "1") == metrics("--threads", "3")


def test_a_row_of_tilt_is_the_metrics_of_its_view():
    rows = tilt(*FEW, "--error", "0.005")
    assert [(row["azimuth"], row["tilt"]) for row in rows] == [(a, t) for a in ("0", "90") for t in ("-10", "0", "10")]
    assert {(row["design"], row["gem"]) for row in rows} == {("baguette", "diamond")}
    alone = metrics("--tilt", "10", "--azimuth", "90", "--error", "0.005")
    for metric in METRICS:
        assert float(rows[-1][metric]) == pytest.approx(alone[metric], abs=0.025)
        assert float(rows[-1][f"{metric}_error"]) <= 0.005


def test_tilt_has_181_points_at_4_azimuths():
    views = [(int(row["azimuth"]), int(row["tilt"])) for row in tilt("--error", "1", "--bounces", "0")]
    assert views == [(azimuth, degrees) for azimuth in (0, 45, 90, 135) for degrees in range(-90, 91)]


def test_a_fractional_step_reaches_zero_and_the_end():
    assert [row["tilt"] for row in tilt("--tilts=-0.3,0.1,0.1", "--azimuths=0")] == ["-0.3", "-0.2", "-0.1", "0", "0.1"]


def test_the_plot_draws_the_table():
    assert rutile("gem", "tilt", *STONE, *FEW, "-o", "a.csv", "-o", "a.SVG").stdout == ""
    rows = rows_of(Path("a.csv").read_text())
    assert rows == tilt(*FEW)
    panels = ElementTree.parse("a.SVG").findall(f"{SVG}g")
    assert [panel.findtext(f"{SVG}text") for panel in panels] == [*PLOTTED, "azimuth"]
    for metric, panel in zip(PLOTTED, panels[:-1], strict=True):
        top = max(float(text.text) for text in panel.findall(f"{SVG}text[@text-anchor='end']"))
        points = [point.split(",") for line in panel.findall(f"{SVG}polyline") for point in line.get("points").split()]
        assert [float(x) for x, _ in points] == [0, 150, 300] * 2
        assert [1 - float(y) / 200 for _, y in points] == pytest.approx(
            [float(r[metric]) / top for r in rows], abs=1e-3
        )


GEMS = ["quartz", "ruby", "diamond"]


def test_several_gems_are_measured_as_each_is_alone():
    alone = [metrics("--gem", gem) for gem in GEMS]
    assert metrics("--gem", ", ".join(GEMS)) == {"gems": [{"gem": g} | f for g, f in zip(GEMS, alone, strict=True)]}
    heading, first, *_ = rutile("gem", "metrics", *STONE, "--gem", ",".join(GEMS)).stdout.splitlines()
    assert [first[heading.index(gem) :][:6] for gem in GEMS] == [f"{figures['brilliance']:.4f}" for figures in alone]


def test_only_the_statistics_of_several_gems_are_named_for_each():
    words = ["gem", "tilt", *STONE, *FEW, "--gem", "ruby,quartz"]
    assert "cannot have {gem}" in refusal(*words, "-o", "{gem}.csv")
    assert "need {gem}" in refusal(*words, "--stats", "stats.json")
    rutile(*words, "--stats", "{gem}.json")
    assert {path.name for path in Path().glob("*.json")} == {"ruby.json", "quartz.json"}


def test_several_gems_share_a_table_and_a_plot():
    rutile("gem", "tilt", *STONE, *FEW, "--gem", ",".join(GEMS), "-o", "{name}.csv", "-o", "{name}.svg")
    rows = rows_of(Path("baguette.csv").read_text())
    assert rows == [row for gem in GEMS for row in tilt(*FEW, "--gem", gem)]
    brilliance, *_, legend = ElementTree.parse("baguette.svg").findall(f"{SVG}g")
    assert [text.text for text in legend.findall(f"{SVG}text")][:4] == ["gem", *GEMS]
    top = max(float(text.text) for text in brilliance.findall(f"{SVG}text[@text-anchor='end']"))
    for gem, line in zip(GEMS, brilliance.findall(f"{SVG}polyline"), strict=True):
        own = [float(row["brilliance"]) for row in rows if row["gem"] == gem]
        drawn = [top * (1 - float(point.split(",")[1]) / 200) for point in line.get("points").split()]
        assert drawn == pytest.approx([(a + b) / 2 for a, b in zip(own[:3], own[3:], strict=True)], abs=1e-3)


def save_cube(title):
    normals = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
    tiers = "".join(
        f'<tier angle="{90 - 90 * z}" depth="1"><facet nx="{x}" ny="{y}" nz="{z}"/></tier>' for x, y, z in normals
    )
    Path("cube.gcs").write_text(f'<GemCutStudio version="1000">{tiers}<info title={quoteattr(title)}/></GemCutStudio>')


def titles_written(path):
    rutile("gem", "tilt", *STONE[1:], "--tilts=0,0", "--azimuths=0", "-o", "a.csv", "-o", "a.svg", "--", path)
    (row,) = rows_of(Path("a.csv").read_text())
    return row["design"], ElementTree.parse("a.svg").findtext(f"{SVG}text")


@pytest.mark.parametrize("title", ['A "cube", cut', "</text><b>&amp;]]>", "it's 100%s"])
def test_a_title_stays_text(title):
    save_cube(title)
    assert titles_written("cube.gcs") == (title, title)


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@A1"])
def test_a_title_is_no_formula(title):
    save_cube(title)
    assert titles_written("cube.gcs") == (f"'{title}", title)


def test_a_long_title_is_shortened_in_the_plot_alone():
    save_cube("x" * 100)
    assert titles_written("cube.gcs") == ("x" * 100, "x" * 72 + "…")


def test_without_a_title_the_name_of_the_file_serves_whatever_its_bytes():
    save_cube("")
    name = Path("cube.gcs").rename("é\n\x1b\udcff\uffff.gcs")
    assert set(titles_written(name)) == {r"é\x0a\x1b\xff\xef\xbf\xbf.gcs"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("metrics --tilt 91", "--tilt '91': expected a number from -90 to 90"),
        ("metrics --tilt 1,2", "--tilt '1,2'"),
        ("metrics --azimuth nan", "--azimuth 'nan'"),
        ("metrics --azimuth 0x10", "--azimuth '0x10'"),
        ("metrics --head-shadow -1", "--head-shadow '-1': expected a number from 0 to 90"),
        ("metrics --error 0", "--error '0'"),
        ("metrics --bounces 1,2,3,4", "expected one number"),
        ("metrics -o a.csv", "-o is not a flag of gem metrics"),
        ("metrics --gem dimond", '"diamond"'),
        ("metrics --gem ruby,dimond", '"diamond"'),
        ("metrics --gem " + ",".join(["ruby"] * 25), "at most 24"),
        ("tilt --tilts 10", "--tilts '10': expected FROM,TO[,STEP]"),
        ("tilt --tilts 10,0", "--tilts '10,0'"),
        ("tilt --tilts 0,91", "--tilts '0,91'"),
        ("tilt --tilts 0,10,0", "--tilts '0,10,0'"),
        ("tilt --tilts 0,10,1e-320", "beyond the limit of 8192"),
        ("tilt --azimuths 0,", "--azimuths '0,'"),
        ("tilt --azimuths " + ",".join("0" * 25), "up to 24"),
        ("tilt -o a.csv -o a.png", "a.png: expected a name that ends in .csv or .svg"),
        ("tilt -o a.csv --stats a.csv", "would overwrite"),
    ],
)
def test_a_bad_command_line(line, message):
    command, *flags = line.split()
    assert message in refusal("gem", command, *STONE, *ENDLESS, *flags)


def test_an_unwritable_output_is_found_before_the_work():
    assert "scene.glb/a.svg" in refusal(
        "gem", "tilt", *STONE, *ENDLESS, "-o", "a.csv", "-o", "scene.glb/a.svg", status=3
    )


def test_in_the_hand_diamond_returns_far_more_than_quartz():
    diamond, quartz = (rutile_json("gem", "metrics", "round-brilliant", "--gem", gem) for gem in ("diamond", "quartz"))
    assert diamond["returned"] > quartz["returned"] + 0.1
    assert diamond["brilliance"] > 1.25 * quartz["brilliance"]
