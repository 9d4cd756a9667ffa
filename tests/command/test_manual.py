"""The manual's commands run, small; its examples load or compile; and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import rutile
from tests.command.viewers import Viewer
from tests.fuzz.seeding import gemcad_box
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
SMALL = ["--size", "8x6", "--device", "cpu"]

# These need a GPU or a second machine, or take minutes. The tests of clusters, devices and verify stand in.
ELSEWHERE = ("serve", "work", "verify", "cuda:")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text(), re.M | re.S)


def commands(page):
    lines = re.findall(r"^    (?:build/)?(?:rutile |(?=mkdir))(.*?)(?: +# .*)?$", PAGES[page].read_text(), re.M)
    return [shlex.split(line) for line in lines if not any(word in line for word in ELSEWHERE)]


@pytest.fixture
def users_files():
    """All that the manual supposes its reader to have."""
    ring, fox = Scene(), Scene()
    ring.add(box(), ring.material(roughness=0, glass_ior=1.5))
    ring.doc["materials"][0]["name"] = "Glass"
    fox.add(box(), fox.material())
    fox.animate("Run", 0, "translation", np.array([0, 1]), np.eye(2, 3))
    Path("models").mkdir()
    for name, model in {"ring.glb": ring, "fox.glb": fox, "models/a.glb": ring, "models/b.glb": fox}.items():
        inputs.save(model, name)
    inputs.save_sky(1, "sunset.hdr")
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy(ROOT / "tests/fuzz/seeds/box.asc", "design.asc")
    shutil.copy(ROOT / "tests/fuzz/seeds/ascii.stl", "stone.stl")
    Path("design.gem").write_bytes(gemcad_box())
    Path("shot.toml").write_text(blocks("scene-files.md", "toml")[0])
    Path("gold.toml").write_text(blocks("products.md", "toml")[0])
    Path("lamp.toml").write_text(LAMP)


def with_every_shard(words):
    if "--shard" not in words:
        return [words]
    count = int(words[words.index("--shard") + 1].removeprefix("0/"))
    return [[re.sub(r"^0(?=/)|(?<=\.)0(?=\.film)", str(i), word) for word in words] for i in range(count)]


def run_small(words):
    words = [name for word in words for name in (sorted(Path().glob(word)) if "*" in word else [word])]
    if words[0] == "mkdir":
        subprocess.run(words, check=True)
    elif words[0] == "view":
        viewer = Viewer(*words[1:], "--size", "8x6")
        viewer.process.terminate()
        viewer.ends()
    elif words[0] == "render":
        rutile(*words, *SMALL, *([] if "--samples" in words else ["--samples", "2"]))
    elif words[:2] in (["gem", "tilt"], ["gem", "metrics"]):
        rutile(*words, "--device", "cpu", "--error", "0.2", *(["--tilts", "0,1"] if "tilt" in words else []))
    else:
        rutile(*words)


@pytest.mark.parametrize("page", filter(commands, PAGES))
def test_the_commands_of_a_page(page, users_files):
    for words in commands(page):
        for each in with_every_shard(words):
            run_small(each)


LAMP = """format = 1
materials.paint = {}
light = [{ id = "bulb", position = [0, 2, 0] }]
object = [{ shape = "sphere", material = "paint" }]
"""
AROUND_A_TABLE = 'format = 1\n{}\n[[object]]\nname = "ring"\nshape = "cylinder"\nradius = 0.01\nheight = 0.005\n'


@pytest.mark.parametrize(
    "example", [text for page in PAGES for text in blocks(page, "toml")], ids=lambda text: text[:20]
)
def test_an_example_of_a_scene_file(example, users_files):
    Path("example.toml").write_text(example if example.startswith("format") else AROUND_A_TABLE.format(example))
    assert "warning" not in rutile("render", "example.toml", *SMALL, "--samples", "2").stderr


AROUND_STATEMENTS = """#include <rutile/rutile.h>
#include <stdio.h>
extern rutile_error error; extern rutile_scene *scene; extern rutile_picture *picture; extern rutile_render_desc desc;
extern rutile_settings *settings; extern rutile_session *session; extern rutile_server *server; extern char *secret;
void example(void) {{ {} }}
"""


@pytest.mark.parametrize("example", [text for page in PAGES for text in blocks(page, "c")], ids=lambda text: text[:20])
def test_an_example_in_c_compiles(example):
    compiler = ["clang", "-std=c17", "-Wall", "-Werror", "-fsyntax-only", "-I", ROOT / "include", "-x", "c", "-"]
    subprocess.run(compiler, input=AROUND_STATEMENTS.format(example), text=True, check=True)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_the_links_of_a_page(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page].read_text()):
        target = PAGES[page].parent / (name or page)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
