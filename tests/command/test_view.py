"""The viewer's server. Its page is tested in a browser, in tests/viewer."""

import json
import os
import socket
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import Process, read_json, refusal, rutile, rutile_json
from tests.command.viewers import run_in_shell
from tools.scenes.images import png_bytes

SMALL = ["--size", "48x32", "--samples", "4"]
BALLS = """format = 1
[camera]
at = [0, 0, 5]
[sky]
kind = "uniform"
[materials]
red = { base = [0.8, 0.1, 0.1] }
[[object]]
name = "left <b>"
shape = "sphere"
radius = 0.5
at = [-1, 0, 0]
material = "red"
"""


def test_strangers_get_nothing(view):
    viewer = view("scene.glb", *SMALL)
    port = viewer.host.split(":")[1]
    assert viewer.host == f"127.0.0.1:{port}"
    wrong = viewer.token[:-1] + ("0" if viewer.token[-1] != "0" else "1")
    change = json.dumps({"options": {"exposure": "3"}})
    for method, route, body in [("GET", "", None), ("GET", "next", None), ("POST", "change", change)]:
        for token in (wrong, viewer.token[:-1], viewer.token + "0", "."):
            assert viewer.ask(method, route, body, token=token) == (403, b"")
        for host in ("rebound.test", f"rebound.test:{port}", f"localhost.test:{port}", f"127.0.0.1.test:{port}", ""):
            assert viewer.ask(method, route, body, {"Host": host}) == (403, b"")
        for origin in ("null", "http://other.test", "http://127.0.0.1:1", f"https://{viewer.host}"):
            assert viewer.ask(method, route, body, {"Origin": origin}) == (403, b"")
    assert "exposure" not in viewer.wait_until_done()["options"]
    tunnel = {"Host": "localhost:8000", "Origin": "http://localhost:8000"}
    assert viewer.ask("POST", "change", change, tunnel)[0] == 200


def test_no_file_is_served_by_its_path(view):
    viewer = view("scene.glb", *SMALL)
    for route in ("scene.glb", "../scene.glb", "%2e%2e/scene.glb", str(Path("scene.glb").resolve())):
        assert viewer.ask("GET", route) == (404, b"")
    assert b"<title>" in viewer.get("")


def test_the_command_leaves_out_choices_that_have_no_effect(view):
    viewer = view("scene.glb", *SMALL)
    state = viewer.change(projection="equirect", aperture="0.1", focus="2", env="none", env_rotate="-40")
    assert run_in_shell(state["command"]) == viewer.render()["film_hash"]
    assert read_json("copied.json")["warnings"] == []
    assert "--aperture 0.1 --focus 2" in viewer.change(projection=None)["command"]


def test_the_preview_the_download_the_command_and_the_scene_file_agree(view):
    name = 'it\'s $(a) "b".glb'
    Path("scene.glb").rename(name)
    viewer = view(name, *SMALL, "--set", "outline.thickness=40")
    viewer.change(look_from="1,2,3.5", look_at="0,0.1,0", aperture="0.1", env="daylight", env_rotate="-40")
    state = viewer.change(exposure="-0.5", view="agx", background="#336699", catcher="on")
    result = viewer.render()
    assert run_in_shell(state["command"]) == result["film_hash"]
    assert viewer.get("result") == Path("copied.png").read_bytes() == viewer.png
    assert "it%27s" in viewer.reply.headers["Content-Disposition"]
    Path("elsewhere").mkdir()
    Path("elsewhere/saved.toml").write_bytes(viewer.get("scene.toml"))
    rutile("render", "elsewhere/saved.toml", "-o", "saved.png")
    assert Path("saved.png").read_bytes() == viewer.png


def test_a_backplate_and_a_lut_of_the_command_line(view):
    Path("photo.png").write_bytes(png_bytes(np.random.default_rng(1).random((5, 7, 3))))
    Path("a.cube").write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    viewer = view("scene.glb", *SMALL, "--background", "photo.png", "--lut", "a.cube")
    viewer.wait_until_done()
    Path("elsewhere").mkdir()
    Path("elsewhere/saved.toml").write_bytes(viewer.get("scene.toml"))
    rutile("render", "elsewhere/saved.toml", "-o", "saved.png")
    assert Path("saved.png").read_bytes() == viewer.png
    assert not viewer.drop({"copy.glb": Path("scene.glb").read_bytes()})["error"]
    assert Path("saved.png").read_bytes() == viewer.png
    viewer.change(background=None)
    rutile("render", "scene.glb", *SMALL, "--lut", "a.cube", "-o", "plain.png")
    assert Path("plain.png").read_bytes() == viewer.png


def test_finishing_and_aovs_need_no_tracing(view):
    viewer = view("scene.glb", *SMALL)
    viewer.wait_until_done()
    plain, seen = viewer.png, []
    revision = viewer.post("change", options={"exposure": "2"}, aov="normal")["revision"]
    viewer.until(lambda state: seen.append(state["picture"]["is_quick"]) or state["picture"]["revision"] == revision)
    rutile("render", "scene.glb", *SMALL, "--aov", "id=id.png", "-o", "a.film")  # it has the pixels' centres' normals
    rutile("merge", "a.film", "-o", "a.png", "--aov", "normal=normal.png")
    assert viewer.png == Path("normal.png").read_bytes() != plain
    assert not any(seen)


def test_the_preview_fits_its_room_and_grows_clean(view):
    viewer = view("scene.glb", "--size", "600x300", "--samples", "1000000")
    revision = viewer.post("change", width=40, height=100)["revision"]
    counts = set()

    def has_grown(state):
        picture = state["picture"]
        if picture and picture["revision"] == revision and not picture["is_quick"]:
            counts.add(picture["samples"])
        return len(counts) >= 2 and state["progress"]["paths_a_second"] > 0

    picture = viewer.until(has_grown)["picture"]
    assert [picture[key] for key in ("width", "height", "full_width", "full_height")] == [40, 20, 600, 300]
    viewer.post("render", format="png")
    viewer.until(lambda state: state["activity"] == "rendering")
    viewer.post("cancel")
    assert viewer.until(lambda state: state["activity"] == "tracing")["result"] is None


def test_picking(view):
    Path("balls.toml").write_text(BALLS)
    viewer = view("balls.toml", "--size", "33x33", "--samples", "1", "--look-from", "-1,0,4", "--look-at", "-1,0,0")
    viewer.wait_until_done()
    found = viewer.pick(0.5, 0.5)
    assert (found["object"], found["material"]) == ("left <b>", "red")
    assert [*found["point"], found["depth"]] == pytest.approx([-1, 0, 0.5, 3.5], abs=1e-4)
    assert viewer.pick(1, 0) == {}


def test_a_broken_scene_keeps_its_picture_until_it_is_mended(view):
    Path("balls.toml").write_text(BALLS)
    viewer = view("balls.toml", *SMALL)
    viewer.wait_until_done()
    good = viewer.png
    Path("balls.toml").write_text(BALLS.replace("radius", "radios"))
    state = viewer.until(lambda state: state["error"] and state["activity"] == "done")
    assert state["error"].startswith("balls.toml: line 11, column 1: ")
    assert viewer.png == good
    Path("balls.toml").write_text('include = "parts/more.toml"\n' + BALLS)
    viewer.until(lambda state: "more.toml" in state["error"])
    Path("parts").mkdir()
    Path("parts/more.toml").write_text("[render]\nexposure = 1\n")
    viewer.until(lambda state: not state["error"] and state["activity"] == "done")
    assert viewer.png != good


def test_a_model_that_is_saved_over_and_over_is_shown_once_it_settles(view):
    corners, face = "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "f 1 2 3\n"
    Path("model.obj").write_text(corners + face)
    viewer = view("model.obj", *SMALL)
    viewer.wait_until_done()
    for turn in range(10):
        viewer.post("change", options={"env-rotate": str(turn + 1)})  # which loads the model again
        Path("model.obj").write_text(corners + face * 100_000)
    Path("model.obj").write_text(corners + face * 2)
    viewer.until(lambda state: not state["error"] and state["scene"]["triangles"] == 2)


def test_a_model_reads_beneath_an_allowed_path(view):
    Path("own").mkdir()
    Path("other").mkdir()
    Path("other/a.mtl").write_text("newmtl a\n")
    Path("own/a.obj").write_text("mtllib ../other/a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    assert "--allow-path" in view("own/a.obj", *SMALL).wait_until_done()["warnings"][0]
    assert not view("own/a.obj", *SMALL, "--allow-path", "other", "--allow-path", "own").wait_until_done()["warnings"]


def test_drops(view):
    viewer = view(*SMALL)
    assert viewer.until(lambda state: True)["activity"] == "empty"
    scene = b'format = 1\n[[object]]\nmesh = "m"\n[mesh.m]\nfile = "models/a b.glb"\n[text.t]\ntext = "A"\n'
    state = viewer.drop({"shot.toml": scene, "models/a b.glb": Path("scene.glb").read_bytes()})
    assert (state["file"], state["is_dropped"], state["error"]) == ("shot.toml", True, None)
    inputs.save_sky(np.array([0.1, 0.5, 2.0]))
    state = viewer.drop({"sky.hdr": Path("sky.hdr").read_bytes()})
    assert (state["file"], state["sky_file"], state["error"]) == ("shot.toml", "sky.hdr", None)
    Path("shot.toml").write_bytes(scene)
    Path("models").mkdir()
    Path("scene.glb").rename("models/a b.glb")
    assert run_in_shell(state["command"]) == viewer.render()["film_hash"]


def gltf_with_buffer(uri):
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    document = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": uri, "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [accessor],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    }
    return json.dumps(document)


def test_a_dropped_file_reads_no_other(view):
    viewer = view(*SMALL)
    inputs.save_sky(1.0)
    Path("balls.toml").write_text(BALLS)
    Path("own.mtl").write_text("newmtl a\nKd 1 0 0\n")
    Path("own.obj").write_text(triangle := "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    camera = {"resolution": [8, 8], "position": [0, -5, 0], "rotation": [0, 0, 0], "fieldOfView": 40}
    for folder in (str(Path.cwd()), "../../.."):
        for name, text in {
            "a.gltf": gltf_with_buffer(f"{folder}/scene.glb"),
            "a.obj": f"mtllib {folder}/own.mtl\n{triangle}",
            "a.json": json.dumps({"camera": camera, "objects": [{"type": "mesh", "file": "own.obj"}]}),
            "include.toml": f'format = 1\ninclude = "{folder}/balls.toml"',
            "absent.toml": f'format = 1\ninclude = "{folder}/absent.toml"',
            "base.toml": f'format = 1\nbase = "{folder}/scene.glb"',
            "set.toml": 'format = 1\nbase = "emerald"\nset = ["render.env=sky.hdr"]',
            "mesh.toml": f'format = 1\n[[object]]\nmesh = "m"\n[mesh.m]\nfile = "{folder}/scene.glb"',
            "sky.toml": f'{BALLS}[render]\nenv = "{folder}/sky.hdr"',
            "font.toml": f'{BALLS}[text.t]\ntext = "A"\nfont = "{folder}/a.ttf"',
        }.items():
            state = viewer.drop({name: text.encode()})
            assert "is not among the files that came with" in str([state["error"], *state["warnings"]]), name


def test_a_dropped_scene_may_use_installed_fonts_for_what_its_own_lacks(view):
    Path("sign.toml").write_text(scene := 'format = 1\n[text.t]\ntext = "A\\u05d0"\n')
    assert rutile_json("info", "sign.toml")["warnings"] == []
    state = view(*SMALL).drop({"sign.toml": scene.encode()})
    assert (state["error"], state["warnings"]) == (None, [])


def test_bad_requests(view):
    viewer = view("scene.glb", *SMALL)
    for route, fields, message in [
        ("change", {"options": {"env": "sky.hdr"}}, "env must be one of"),
        ("change", {"options": {"background": "photo.png"}}, "background must be one of"),
        ("change", {"options": {"set": "sky.path=sky.hdr"}}, "cannot change set"),
        ("change", {"options": {"view": "agx", "exposure": "much"}}, "exposure 'much'"),
        ("change", {"options": {"exposure": 1}}, "text or null"),
        ("change", {"width": 5000}, "from 1 to 4096"),
        ("change", {"aov": "smell"}, "aov must be"),
        ("pick", {"x": 2, "y": 0}, "from 0 to 1"),
        ("render", {"format": "film"}, "format must be"),
        ("drop/open", {"name": "a.glb"}, "no drop has begun"),
        ("cluster/serve", {"port": 65536, "local": True}, "port must be"),
        ("cluster/join", {"address": "127.0.0.1"}, "port must be"),
    ]:
        assert message in viewer.post(route, 400, **fields)["error"]
    assert "view" not in viewer.wait_until_done()["options"]
    assert viewer.ask("POST", "change", "[")[0] == viewer.ask("POST", "change")[0] == 400
    viewer.post("drop/begin")
    for query in ("", "name=", "name=../a", "name=/a", "name=a/../../b", "name=a//b", "name=a&at=7", "name"):
        assert viewer.ask("PUT", f"drop/piece?{query}", b"x")[0] == 400
    for name in ("a" * 1025, "a/" * 32 + "b"):
        assert b"at most 1024 bytes and 32 parts" in viewer.ask("PUT", f"drop/piece?name={name}", b"x")[1]
    too_long = str(json.loads(viewer.get("about"))["most_piece_bytes"] + 1)
    assert viewer.ask("PUT", "drop/piece?name=a", None, {"Content-Length": too_long})[0] == 413
    assert "abacus" in viewer.change(device="abacus")["error"]
    assert viewer.change(device="cpu")["error"] is None


def test_a_drop_of_too_many_files_is_refused(view):
    viewer = view(*SMALL)
    viewer.post("drop/begin")
    for i in range(4096):
        assert viewer.ask("PUT", f"drop/piece?name={i}", b"x")[0] == 200
    assert b"in 4096 files" in viewer.ask("PUT", "drop/piece?name=more", b"x")[1]


def test_a_page_that_leaves_while_it_waits(view):
    viewer = view("scene.glb", *SMALL)
    request = f"GET /{viewer.token}/next?state={viewer.wait_until_done()['serial']} HTTP/1.1\r\nHost: localhost\r\n\r\n"
    for _ in range(100):
        with socket.create_connection(("127.0.0.1", int(viewer.host.split(":")[1]))) as connection:
            connection.sendall(request.encode())
    assert viewer.change(exposure="1")["options"]["exposure"] == "1"


def test_one_viewer_works_for_another(view):
    server, worker = view("scene.glb", *SMALL), view()
    server.post("cluster/serve", port=0, local=True)
    cluster = server.until(lambda state: state["cluster"]["role"] == "server")["cluster"]
    assert "one role" in server.post("cluster/join", 400, address="127.0.0.1", port=cluster["port"])["error"]
    short = worker.post("cluster/join", 400, address="127.0.0.1", port=cluster["port"], secret="short")
    assert "at least 16 bytes" in short["error"]
    worker.post("cluster/join", address="127.0.0.1", port=cluster["port"], secret="long enough, but wrong")
    worker.until(lambda state: "secrets differ" in str(state["events"]) and state["cluster"]["role"] == "none")
    worker.post("cluster/join", address="127.0.0.1", port=cluster["port"], secret=cluster["secret"])
    server.post("change", options={"samples": "1000000"})
    server.until(lambda state: any(row["paths"] > 0 for row in state["cluster"]["workers"]))
    assert worker.until(lambda state: state["cluster"]["paths"] > 0)["cluster"]["is_server_rendering"]
    server.post("cluster/leave")
    worker.until(lambda state: state["cluster"]["activity"] == "connecting")
    assert server.change(samples="2")["cluster"] == {"role": "none"}


def test_it_opens_a_browser(monkeypatch):
    Path("xdg-open").write_text('#!/bin/sh\necho "$1" > opened\n')
    Path("xdg-open").chmod(0o755)
    os.mkfifo("opened")
    monkeypatch.setenv("PATH", str(Path.cwd()))
    viewer = Process("view")
    assert Path("opened").read_text().strip() == viewer.says(r"viewing at (\S+)")[1]
    viewer.process.terminate()
    viewer.ends()


def test_bad_command_lines(view):
    assert "absent.glb: No such file" in refusal("view", "absent.glb")
    assert "expected [HOST]:PORT" in refusal("view", "--listen", "8000")
    assert "not a flag of view" in refusal("view", "--turntable", "3")
    taken = view().host
    assert f"cannot listen on {taken}: Address already in use" in refusal("view", "--listen", taken, status=1)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="there is no IPv6")
def test_its_own_address_is_known_through_a_socket_of_ipv6(view):
    viewer = view("--listen", "[::ffff:127.0.0.2]:0")
    statuses = [viewer.ask("GET", "", headers={"Host": host})[0] for host in ("127.0.0.2", "127.0.0.3")]
    assert statuses == [200, 403]
