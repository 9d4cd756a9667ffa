"""SVG drawings as content, text and overlays. librsvg is the independent rasteriser."""

import gzip
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.command.finished import read_png, srgb
from tests.command.running import QUICK, refusal, render, rutile
from tools.command import ROOT

SIDE = 48
STAGE = """format = 1
sky = {kind = "uniform", color = 0.25}
camera = {projection = "orthographic", height = 1, at = [0, 0, 2]}
materials.black = {base = 0, specular = 0}
materials.white = {base = 1, specular = 0}
"""
CARD = 'name = "card", shape = "plane", size = 1, rotate = [90, 0, 0]'
ON_CARD = 'on = "card", rotate = [-90, 0, 0]'
SQUARE = '<rect width="10" height="10"/>'


def svg(body, root='viewBox="0 0 48 48"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {root}>\n{body}</svg>'


def screen(*keys):
    content = ", ".join(['image = "a.svg"', 'blend = "emit"', *keys])
    return f'{STAGE}object = [{{{CARD}, material = "black", content = {{{content}}}}}]'


def traced(drawing, scene=None, *flags, warnings=0):
    Path("a.svg").write_bytes(drawing if isinstance(drawing, bytes) else drawing.encode())
    Path("a.toml").write_text(scene or screen())
    result = render("--size", f"{SIDE}x{SIDE}", "--samples", "32", "--quality", "reference", *flags, model="a.toml")
    assert len(result.stats["warnings"]) == warnings, result.stats["warnings"]
    return result


def by_librsvg():
    """The same scene, with a fine raster of a.svg in its place."""
    subprocess.run(["rsvg-convert", "-w", "768", "-h", "768", "a.svg", "-o", "a.png"], check=True)
    return traced(Path("a.svg").read_bytes(), screen().replace("a.svg", "a.png")).pixels


PAGE = '<rect width="48" height="48" fill="#fff"/>'
STOPS = '<stop stop-color="#f00"/><stop offset="60%" stop-color="#ff0" stop-opacity=".6"/>'
STOPS += '<stop offset="1" stop-color="#06f"/>'
DRAWINGS = {
    "path commands": '<path fill="gold" d="M2,2h12v9L8 16zm16 0c9-2 9 6 4 8s9 9 0 9Q14 12 18 8t0-6zM2.5.3e2l9-1'
    ' 1e1,9-9+7z"/>',
    "arcs": '<path fill="#0ff" d="M8 14a7 4 30 1 0 6-4zM30 14a6 6 0 118 0zM4 36a1 1 0 0 1 16 0zM26 36a9 5 0 0014 4A0'
    ' 3 0 0 0 44 28"/>',
    "basic shapes": '<g fill="lime" stroke="white" stroke-width="2"><rect x="3" y="3" width="18" height="12" ry="9"/>'
    '<circle cx="75%" cy="10" r="7"/><ellipse cx="12" cy="27" rx="9" ry="5"/><line x1="26" y1="22" x2="45" y2="30"/>'
    '<polyline points="4,44 12,36 20,44"/><polygon points="28 44 36 35 44 44"/></g>',
    "fill rules": '<g fill="#fff"><path d="M12 2l7 20L1 9h22L5 22z"/>'
    '<path fill-rule="evenodd" d="M36 2l7 20L25 9h22L29 22z"/>'
    '<path d="M2 26h20v20H2zm5 5v10h10V31z"/><path style="fill-rule:evenodd" d="M26 26h20v20H26zm5 5h10v10H31z"/></g>',
    "transforms": f'<g fill="#fff" transform="translate(24) rotate(30 5 5)">{SQUARE}<g transform="matrix(-1 .2 0 1.5'
    ' 0,14)">'
    f'{SQUARE}</g><g transform="translate(6,20)skewX(25),scale(1.2 .8) skewY(-10)">{SQUARE}</g></g>',
    "joins and caps": '<g fill="none" stroke="#fff" stroke-width="5">'
    '<path d="M4 18l6-11 6 11" stroke-linecap="square"/>'
    '<path d="M24 18l6-11 6 11" stroke-linejoin="round" stroke-linecap="round"/>'
    '<path d="M43 8z" stroke-linecap="round"/>'
    '<path d="M4 44l4-14 4 14" stroke-miterlimit="2"/><path d="M20 30h9v12z" stroke-linejoin="bevel"/>'
    '<circle cx="20" cy="38" r="3" transform="scale(2 1)" stroke-width="2"/></g>',
    "dashes": '<g fill="none" stroke="#fff" stroke-width="4">'
    '<rect x="4" y="4" width="40" height="18" stroke-dasharray="9 4 3"'
    ' stroke-dashoffset="-14"/><path d="M4 30C20 50 30 20 44 42" stroke-dasharray="0,7" stroke-linecap="round"/></g>',
    "opacity": '<rect width="48" height="24" fill="#fff"/><circle cx="12" cy="24" r="10" fill="#00f" fill-opacity=".5"'
    ' stroke="#f008" stroke-width="6"/><g opacity=".5"><rect x="26" y="6" width="14" height="30"/>'
    '<rect x="32" y="14" width="14" height="30" fill="#0f0"/></g>'
    '<rect y="28" width="48" height="4" fill="rgba(255,255,0,.4)"/>',
    "styles": "<style><![CDATA[/* a */ @font-face{font-family:x} rect{fill:red} .a,.b{fill:#0f0} .b.c{fill:blue}"
    " #d{fill:cyan}"
    ' g>.e{fill:yellow!important} svg g .f{fill:hsl(300,100%,50%)} .n{display:none}]]></style><g color="orange">'
    + "".join(
        f'<rect x="{i % 3 * 16}" y="{i // 3 * 16}" width="16" height="16" {keys}/>'
        for i, keys in enumerate(
            [
                'fill="white"',
                'class="a"',
                'class="c b"',
                'class="a" id="d"',
                'class="e" style="fill:red"',
                'class="f"',
                'class="a" style="fill : currentColor;"',
                'class="n"',
                'style="fill:#fff;fill:color(display-p3 0 0 0)"',
            ]
        )
    )
    + "</g>",
    "use": f'<defs><g id="a">{SQUARE}</g><symbol id="s" viewBox="2 2 8 4"><circle cx="6" cy="4" r="4"/></symbol></defs>'
    '<use xlink:href="#a" x="4" y="2" fill="red" transform="scale(1.5)"/>'
    '<use href="#s" y="22" width="24" height="24" fill="#fff"/>'
    '<svg x="28" y="4" width="16" height="40" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax meet" fill="#0f0">'
    '<use href="#a"/></svg>',
    "clips and masks": '<clipPath id="c"><circle cx="12" cy="12" r="9"/><rect x="12" width="9" height="9"/></clipPath>'
    '<mask id="m"><rect width="48" height="48" fill="#fff"/><circle cx="36" cy="12" r="6"/>'
    '<rect y="18" width="48" height="3" fill="#888"/></mask>'
    '<clipPath id="b" clipPathUnits="objectBoundingBox"><path d="M0 0h1L.5 1z"/></clipPath><g fill="#fff">'
    '<rect width="24" height="18" clip-path="url(#c)"/><rect x="26" width="22" height="24" mask="url(#m)"/>'
    '<rect x="4" y="28" width="40" height="18" clip-path="url(\'#b\')"/></g>',
    "gradients": f'<linearGradient id="l" x2="1" y2="1">{STOPS}</linearGradient>'
    '<radialGradient id="r" href="#l" fx=".3"/>'
    '<linearGradient id="u" href="#l" gradientUnits="userSpaceOnUse" x1="20" x2="36" y2="0" spreadMethod="reflect"'
    ' gradientTransform="rotate(9)"/>'
    f'{PAGE}<rect width="24" height="24" fill="url(#l)"/><circle cx="36" cy="12" r="12" fill="url(#r)"/>'
    '<path d="M2 36h44" stroke="url(#u)" stroke-width="18"/>',
    "many shapes": '<g fill="#fff" opacity=".9">'
    + SQUARE * 200
    + '</g><g fill="#fff">'
    + SQUARE * 200
    + "</g>"
    + "".join(f'<path d="M{i % 96 / 2} {12 + i // 96 / 2}h.5v.5h-.5z" fill="#fff"/>' for i in range(6000) if i % 7),
    "paint order": '<circle cx="24" cy="24" r="14" fill="#fff" stroke="red" stroke-width="12" paint-order="stroke"/>'
    '<g visibility="hidden"><rect width="48" height="9" fill="#fff"/>'
    '<rect width="9" height="9" fill="#0f0" visibility="visible"/></g>',
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_is_traced_as_librsvg_draws_it(name):
    pixels, expected = traced(svg(DRAWINGS[name])).pixels, by_librsvg()
    assert expected.mean() > 0.03
    assert abs(pixels - expected).max() < 0.1
    assert abs(pixels.mean((0, 1)) - expected.mean((0, 1))).max() < 0.004


def test_the_example_is_rasterised_for_an_overlay_without_seams():
    Path("a.svg").write_text((ROOT / "examples/parts/crest.svg").read_text().replace(' pathLength="40"', ""))
    Path("a.toml").write_text(STAGE + 'overlay = [{svg = "a.svg", size = 47.04, anchor = "center"}]')
    flags = ["--size", "48x48", "--background", "#000000", "--dither", "off"]
    rutile("render", "a.toml", *QUICK, *flags, "-o", "a.png")
    sun = np.s_[17:21, 21:28]
    assert abs(read_png("a.png")[sun][..., :3] - 255 * srgb(by_librsvg()[sun])).max() < 3


ILLUSTRATOR = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_svg "http://www.w3.org/2000/svg">
<!ENTITY st0 "fill:#FFFFFF;">]>
<svg xmlns="&ns_svg;" x="0px" y="0px" viewBox="0 0 48 48" style="enable-background:new 0 0 48 48;"><switch>
<foreignObject requiredExtensions="adobe" width="1" height="1"/><g id="\xe9">
<rect style="&st0;" width="24" height="48"/></g>
</switch></svg>"""
LEFT_HALF = svg('<rect width="24" height="48" fill="#fff"/>')


@pytest.mark.parametrize(
    "saved",
    [
        ILLUSTRATOR.encode("latin-1"),
        ILLUSTRATOR.replace("iso-8859-1", "windows-1252").encode("cp1252"),
        ILLUSTRATOR.replace("iso-8859-1", "utf-16").encode("utf-16"),
        ILLUSTRATOR.replace("iso-8859-1", "utf-16").encode(),
        gzip.compress(LEFT_HALF.encode()),
        svg(
            '<rect x="-99" width=".5in" height="72pt" fill="#fff" transform="translate(99)"/>',
            'width="25.4mm" height="6pc"',
        ),
        svg('<rect x="-50" y="-50" width="50" height="200" fill="#fff"/>', 'width="100%" viewBox="-5,-5,10,10"'),
    ],
    ids=["illustrator", "windows-1252", "utf-16", "misdeclared", "gzip", "units", "page"],
)
def test_files_as_programs_save_them(saved):
    assert np.allclose(traced(saved).pixels, traced(LEFT_HALF).pixels, atol=0.05)


def test_an_edge_is_sharp_and_in_its_place_at_a_thousand_times():
    edge = 0.4 * np.sqrt(0.5)
    scene = screen().replace(
        "height = 1, at = [0, 0, 2]", f"height = 0.001, at = [{edge}, {edge}, 2], look_at = [{edge}, {edge}, 0]"
    )
    pixels = traced(svg('<circle cx="24" cy="24" r="19.2" fill="#fff"/>'), scene).pixels[..., 0]
    row, column = np.indices(pixels.shape)
    assert (pixels[row > column + 2] > 0.999).all()
    assert (pixels[row < column - 2] == 0).all()


QUARTERS = svg(
    "".join(
        f'<rect x="{i % 2 * 24}" y="{i // 2 * 24}" width="24" height="24" fill="{colour}"/>'
        for i, colour in enumerate(["#f00", "#0f0", "#00f", "#fff"])
    )
)


def test_content_crops_an_svg_and_takes_its_frames():
    pixels = traced(QUARTERS, screen("crop = [0.25, 0, 1, 0.75]")).pixels
    assert np.allclose(pixels[[6, 6, 30, 42], [6, 18, 18, 42]], [[0, 0, 0], [1, 0, 0], [0, 0, 1], [0, 0, 0]], atol=1e-3)
    assert np.allclose(traced(QUARTERS, screen("sheet = [2, 2], frame = 2")).pixels[2:-2, 2:-2], [0, 0, 1], atol=1e-3)


def test_a_texture_may_be_an_svg():
    scene = STAGE + 'materials.m = {unlit = true, base = 1, base_color_texture = "a.svg"}\n'
    scene += f'object = [{{{CARD}, material = "m"}}]'
    assert np.allclose(traced(QUARTERS, scene).pixels[[12, 36], 12], [[1, 0, 0], [0, 0, 1]], atol=1e-3)


@pytest.mark.parametrize(
    ("keys", "size"),
    [("", (0.5, 0.25)), (", size = 0.125", (0.25, 0.125)), (", width = 0.75, size = 1", (0.75, 0.375))],
)
def test_a_sign_has_the_size_of_its_ink_and_is_centred(keys, size):
    drawing = svg('<rect x="2" y="1" width="5" height="2.5" fill="#fff"/>', 'width="100cm" viewBox="0 0 10 20"')
    ink = (traced(drawing, f'{STAGE}text.t = {{svg = "a.svg"{keys}}}').pixels[..., 0] - 0.25) / 0.75
    assert (ink[24].sum() / SIDE, ink[:, 24].sum() / SIDE) == pytest.approx(size, abs=0.005)
    assert np.allclose(ink, ink[::-1, ::-1], atol=0.15)


def test_one_colour_keeps_white_as_paper_only_where_it_overlaps_ink():
    drawing = svg(
        '<rect width="30" height="48" fill="#fff"/><rect width="24" height="48" fill="blue"/>'
        '<circle cx="12" cy="24" r="6" fill="#fff"/><rect x="36" width="12" height="48" fill="#fff"/>'
    )
    pixels = traced(drawing, STAGE + 'text.t = {svg = "a.svg", size = 1, color = [1, 0, 0]}').pixels
    assert np.allclose(pixels[24, [3, 12, 27, 42], 0], [1, 0.25, 0.25, 1], atol=1e-3)


@pytest.mark.parametrize(("inner", "middle"), [("orange", 0.25), ("#003", 1)])
def test_one_colour_keeps_a_shape_that_contrasts_with_the_ink_around_it(inner, middle):
    drawing = svg(f'<rect width="48" height="48" fill="#300"/><circle cx="24" cy="24" r="9" fill="{inner}"/>')
    pixels = traced(drawing, STAGE + 'text.t = {svg = "a.svg", size = 1, color = 1}').pixels
    assert np.allclose(pixels[24, [4, 24], 0], [1, middle], atol=1e-3)


@pytest.mark.parametrize("kind", ["engraving", "ink"])
@pytest.mark.parametrize("fill", ["#345", "url(#g)"])
def test_an_engraving_has_walls_only_at_edges_that_show(kind, fill):
    shapes = '<path d="M0 0h30v48H0zM20 0h20v48H20z"/>' + (
        '<rect x="30" width="18" height="48"/>' if fill == "#345" else ""
    )
    drawing = svg(f'<linearGradient id="g">{STOPS}</linearGradient><g fill="{fill}">{shapes}</g>')
    lit = f'{STAGE}sun = {{toward = [0, 1, 1], irradiance = 3}}\nobject = [{{{CARD}, material = "white"}}]\n'
    text = f'text.t = {{svg = "a.svg", width = 0.9, size = 0.9, {ON_CARD}, kind = "{kind}", '
    flat, cut = (traced(drawing, lit + text + keys).pixels for keys in ("depth = 0}", "depth = 0.05, bevel = 0.05}"))
    assert np.allclose(cut[10:38, 10:38], flat[10:38, 10:38], atol=1e-4)
    assert cut[3, 24].sum() < 0.5 * flat[3, 24].sum()  # the upper wall faces away from the sun
    assert cut[44, 24].sum() > 1.1 * flat[44, 24].sum()


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("<text>A</text>", "convert it to outlines"),
        ('<image href="b.svg" width="48" height="48"/>', "trace it into paths"),
        ('<use href="b.svg#b"/>', "embed what it refers to"),
        ('<style>@import "b.css";</style>', "reads no other file"),
        ('<pattern id="p"/><rect width="48" height="48" fill="url(#p)"/>', "expand it into shapes"),
        ('<path d="M0 0" marker-end="url(#m)"/>', "convert the stroke to a path"),
        ('<g filter="url(#f)"/>', "export a PNG"),
        ('<path d="M0 0L5"/>', 'damaged at "L5"'),
        ('<g fill="blu"/>', '"blu" is not understood as a fill'),
    ],
)
def test_what_is_not_supported_gets_a_warning_and_no_other_file_is_read(body, advice):
    Path("b.svg").write_text(svg('<rect id="b" width="48" height="48" fill="red"/>'))
    Path("b.css").write_text("rect {fill: red}")
    result = traced(LEFT_HALF.replace("</svg>", f"\n{body}</svg>"), warnings=1)
    assert "a.svg: line 3: " in result.stats["warnings"][0]
    assert advice in result.stats["warnings"][0]
    assert result.film == traced(LEFT_HALF).film


def test_an_external_entity_is_not_read():
    Path("b.xml").write_text('<rect width="48" height="48" fill="red"/>')
    drawing = '<!DOCTYPE svg [<!ENTITY b SYSTEM "b.xml">]>' + LEFT_HALF.replace("</svg>", "&b;</svg>")
    assert traced(drawing).film == traced(LEFT_HALF).film


def doubling_uses():
    levels = "".join(f'<g id="{i + 1}"><use href="#{i}"/><use href="#{i}"/></g>' for i in range(40))
    return svg(f'<defs><g id="0"/>{levels}</defs><use href="#40"/>')


def star(points):
    angles = np.arange(points) * (points // 2) * 2 * np.pi / points
    return svg('<polygon points="' + " ".join(f"{24 + 20 * np.cos(a)},{24 + 20 * np.sin(a)}" for a in angles) + '"/>')


BAD = {
    "line 3: not an SVG, or its XML is damaged or cut short: mismatched tag": svg("<g>\n"),
    "line 1: not an SVG: the root is <html>": "<html/>",
    "gzip data is damaged or cut short": gzip.compress(LEFT_HALF.encode())[:-12],
    "at most 64 MiB": gzip.compress(bytes(65 << 20), 1),
    "nothing is drawn on its page: text is left out; convert it": svg("<text>A</text>"),
    'line 2: <g id="a"> refers to itself': svg('<g id="a"><use href="#a"/></g>'),
    '<clipPath id="c"> refers to itself': svg(
        f'<clipPath id="c" clip-path="url(#c)">{SQUARE}</clipPath><g clip-path="url(#c)">{SQUARE}</g>'
    ),
    "nest at most 256 deep": svg("<g>" * 300 + "</g>" * 300),
    "draws at most 200000 elements": doubling_uses(),
    "cross more than 50000 times": star(3001),
    "more than 16000000 points": svg('<path d="M0 0h48" stroke="red" stroke-dasharray="1e-9"/>'),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_refused_quickly(message):
    content = BAD[message]
    Path("a.svg").write_bytes(content if isinstance(content, bytes) else content.encode())
    Path("a.toml").write_text(screen())
    said = refusal("render", "a.toml", *QUICK, "-o", "out.png")
    assert "a.svg: line " in said
    assert message in said
