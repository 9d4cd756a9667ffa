"""Where a model may read, files that change while they are read, and one warning for one cause."""

import json
import struct
import threading
from pathlib import Path

import pytest

from tests.command.running import refusal, render, rutile, rutile_json

RED_TGA = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1, 1, 24, 0) + bytes([0, 0, 255])
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
FACE = "f 1/1 2/2 3/3\n"
CORNERS = struct.pack("<15f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(Path(target).absolute())
    return name


def obj(*images, folder="job/model"):
    write(f"{folder}/a.mtl", "".join(f"newmtl m{i}\nmap_Kd {name}\n" for i, name in enumerate(images)))
    faces = "".join(f"usemtl m{i}\n{FACE}" for i in range(len(images)))
    return write(f"{folder}/a.obj", f"mtllib a.mtl\n{TRIANGLE}{faces}")


def ply(image):
    properties = "".join(f"property float {name}\n" for name in "xyzst")
    header = f"ply\nformat ascii 1.0\ncomment TextureFile {image}\nelement vertex 3\n{properties}"
    faces = "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    return write("job/model/a.ply", f"{header}{faces}0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n")


def gltf(*images, buffer="a.bin", **factors):
    write("job/model/a.bin", CORNERS)
    indices = range(len(images))
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": i} for i in indices]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": i}, **factors}} for i in indices],
        "textures": [{"source": i} for i in indices],
        "images": [{"uri": name} for name in images],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(CORNERS)}],
        "buffers": [{"uri": buffer, "byteLength": len(CORNERS)}],
    }
    return write("job/model/a.gltf", json.dumps(document))


def warnings(model, *flags):
    return rutile_json("info", model, *flags)["warnings"]


def assert_needs_leave(model, name="red.tga", folder="job/private"):
    (warning,) = warnings(model)
    assert name in warning.lower()
    assert "--allow-path DIR" in warning
    assert warnings(model, "--allow-path", folder, "--allow-path", "job/model") == []


# ---- Where a model may read ----

every_format = pytest.mark.parametrize("model", [obj, ply, gltf])


@every_format
@pytest.mark.parametrize(
    "name",
    [
        "{here}/job/private/red.tga",
        "../private/red.tga",
        "..\\private\\red.tga",
        "../PRIVATE/RED.TGA",
        "../model/../private/red.tga",
        "linked/red.tga",
        "file/red.tga",
        "../maps/red.tga",
    ],
)
def test_a_file_outside_counts_as_missing(model, name, folder):
    write("job/private/red.tga", RED_TGA)
    link("job/model/linked", "job/private")
    link("job/model/file/red.tga", "job/private/red.tga")
    link("job/maps", "job/private")
    assert_needs_leave(model(name.format(here=folder)))


@every_format
@pytest.mark.parametrize(
    "place", ["deep/er", "../textures", "../Texture", "../TEX/a", "../maps", "../images", "../materials"]
)
def test_its_own_folder_and_those_for_textures_are_open(model, place):
    path = model(f"{place}/red.tga")
    write(f"job/model/{place}/red.tga", RED_TGA)
    assert warnings(path) == []


@pytest.mark.parametrize("place", ["job/textures2", "job/model2", "textures", "job"])
def test_folders_of_a_like_name_are_not(place, folder):
    assert_needs_leave(obj(folder / write(f"{place}/red.tga", RED_TGA)), folder=place)


@every_format
def test_the_file_of_that_name_beside_the_model_stands_in(model):
    write("job/private/red.tga", "not an image")
    write("job/model/red.tga", RED_TGA)
    assert warnings(model("../private/red.tga")) == []


def test_the_search_for_a_moved_texture_follows_no_link_out():
    link("job/model/textures/RED.tga", write("job/private/red.tga", RED_TGA))
    assert len(warnings(obj("red.png"))) == 1
    assert warnings(obj("red.png"), "--allow-path", "job/private") == []


def test_encoded_paths_and_file_uris(folder):
    write("job/private/red.tga", RED_TGA)
    assert_needs_leave(gltf("%2e%2e%2fprivate%2Fred.tga"))
    for model in obj, ply, gltf:
        assert "is a URL" in refusal("info", model(f"file://{folder}/job/private/red.tga"))


def test_buffers_and_libraries():
    write("job/model/red.tga", RED_TGA)
    write("job/private/b.bin", CORNERS)
    model = gltf("red.tga", buffer="../private/b.bin")
    assert "b.bin: leads outside the model's folder (--allow-path DIR" in refusal("info", model)
    assert warnings(model, "--allow-path", "job/private") == []
    write("job/private/b.mtl", "newmtl m\n")
    assert_needs_leave(write("job/model/b.obj", f"mtllib ../private/b.mtl\nusemtl m\n{TRIANGLE}{FACE}"), "b.mtl")


def test_a_library_has_only_the_folders_of_its_model():
    write("job/materials/private/red.tga", RED_TGA)
    write("job/private/red.tga", RED_TGA)
    write("job/materials/b.mtl", "newmtl m\nmap_Kd ../private/red.tga\n")
    assert_needs_leave(write("job/model/b.obj", f"mtllib ../materials/b.mtl\nusemtl m\n{TRIANGLE}{FACE}"))


def test_udim_tiles():
    write("job/private/red.1002.tga", RED_TGA)
    assert_needs_leave(obj("../private/red.<UDIM>.tga"), "red.1002.tga")
    write("job/model/red.1001.tga", RED_TGA)
    link("job/model/red.1002.tga", "job/private/red.1002.tga")
    assert_needs_leave(obj("red.<UDIM>.tga"), "red.1002.tga")


def test_a_model_that_is_reached_through_links():
    obj("../textures/red.tga")
    write("job/textures/red.tga", RED_TGA)
    assert warnings(link("shortcut", "job/model") + "/a.obj") == []
    for name in "model/a.obj", "model/a.mtl", "textures/red.tga":
        link(f"mine/{name}", f"job/{name}")
    assert warnings("mine/model/a.obj") == []


def test_a_refused_texture_is_not_in_the_picture():
    write("job/private/red.tga", RED_TGA)
    missing = render(model=obj("none.tga")).film
    model = obj("../private/red.tga")
    assert render(model=model).film == missing != render("--allow-path", "job/private", model=model).film


def test_a_scene_may_name_any_path_but_its_models_may_not():
    write("job/private/red.tga", RED_TGA)
    scene = 'format = 1\n[[object]]\nmesh = "m"\n[mesh.m]\nfile = "../job/model/a.obj"\n'
    obj("../private/red.tga")
    assert_needs_leave(write("scenes/a.toml", scene))
    assert "give it as --allow-path" in refusal("info", write("scenes/a.toml", scene + '[render]\nallow_path = "/"\n'))


def test_an_allowed_path_must_be_a_folder():
    assert "a folder that exists" in refusal("info", "scene.glb", "--allow-path", "none")


# ---- Files that change ----


def test_a_model_that_is_saved_over_and_over_gives_an_error_and_no_crash():
    faces = 200_000
    content = (TRIANGLE + FACE * faces).encode()
    path, stop = Path(write("a.obj", content)), threading.Event()

    def save():
        while not stop.wait(0.005):
            path.write_bytes(content)

    saver = threading.Thread(target=save)
    saver.start()
    try:
        results = [rutile("info", path, "--json", status=None) for _ in range(10)]
    finally:
        stop.set()
        saver.join()
    assert {result.returncode for result in results} <= {0, 2}
    assert any("a.obj: the file changed while it was read" in result.stderr for result in results)


# ---- One cause, one warning ----


@pytest.mark.parametrize("model", [obj, gltf])
@pytest.mark.parametrize("content", [None, "not an image"])
def test_many_textures_with_one_fault(model, content):
    names = [f"t{i}.png" for i in range(300)]
    for name in names if content else []:
        write(f"job/model/{name}", content)
    (warning,) = warnings(model(*names))
    assert all(name in warning for name in names[:9])
    assert warning.endswith("and 291 more)")


def test_another_cause_is_not_crowded_out():
    write("job/model/bad.png", "not an image")
    _, second = warnings(obj(*(f"t{i}.png" for i in range(300)), "bad.png"))
    assert "bad.png" in second


def test_a_repeat_is_not_counted():
    write("a.mtl", "newmtl a\nnewmtl b\n")
    faces = "".join(f"usemtl {name}\n{FACE}" for name in "xyxyz")
    (warning,) = warnings(write("a.obj", f"mtllib a.mtl\n{TRIANGLE}{faces}"))
    assert warning.endswith('"x"; it is plain grey (likewise "y", "z")')


def test_one_fault_in_many_materials():
    write("job/model/red.tga", RED_TGA)
    (warning,) = warnings(gltf(*["red.tga"] * 20, roughnessFactor=2))
    assert "out of range" in warning


def test_an_engraving_whose_tools_all_miss():
    tools = "".join(f'[[object.tool]]\nkind = "sphere"\nat = [{i + 5}, 0, 0]\n' for i in range(61))
    (warning,) = warnings(write("a.toml", f'format = 1\n[[object]]\ncut = "emerald"\n{tools}'))
    assert warning.startswith("tool 1 does not touch")
    assert warning.endswith("tool 9 and 52 more)")


def test_an_engraving_in_characters_that_no_font_has():
    words = "".join(chr(0x10FF00 + i) for i in range(61))
    (warning,) = warnings(write("a.toml", f'format = 1\n[text.t]\ntext = "{words}"\n'))
    assert warning.startswith("the character U+10FF00 is not in the font")
    assert warning.endswith("and 52 more)")
