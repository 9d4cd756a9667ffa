"""The original ray tracer's command line, and --connect against a mock of its server. All is on loopback."""

import json
import signal
import socket
import struct
from pathlib import Path

import numpy as np
import pytest

from tests.command.clusters import Cluster, Server, connect, frames
from tests.command.legacy import save, scene, traced
from tests.command.running import HANG_SECONDS, Process, refusal, rutile
from tools.packets import FETCH_SCENE, JOIN, REFUSAL, frame

WELCOME, REQUEST, STATE, CANCEL, TILE, SCENE = 1, 2, 3, 4, 5, 9
ANY_ERROR = 84
BALL = {"type": "sphere", "radius": 1}
SUN = {"type": "directional_light", "direction": [1, -2, 2], "intensity": 20}
RING = {"type": "torus", "radius": 1.5, "height": 0.4, "rotation": [1, 0.5, 0]}
TILES = [(0, 0, 32, 32), (32, 0, 48, 32)]
TRIANGLE = "v 0 0 0\nv 2 0 0\nv 0 0 2\nf 1 2 3\n"


@pytest.fixture
def start():
    cluster = Cluster()

    def started(*words, kind=Process):
        cluster.started.append(kind(*words))
        return cluster.started[-1]

    yield started
    cluster.close()


class OriginalServer:
    """It has welcomed one worker, which has asked for the scene."""

    def __init__(self, start):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(HANG_SECONDS)
            self.worker = start("--connect", "127.0.0.1", str(listener.getsockname()[1]))
            self.connection, _ = listener.accept()
        self.connection.settimeout(HANG_SECONDS)
        self.received = frames(self.connection)
        assert next(self.received)[0] == JOIN
        self.send(frame(WELCOME))
        assert next(self.received) == (FETCH_SCENE, b"")

    def send(self, *packets):
        self.connection.sendall(b"".join(packets))

    def tile(self):
        kind, payload = next(self.received)
        assert kind == TILE
        tile, sample, left, top, right, bottom = struct.unpack(">6I", payload[:24])
        assert (left, top, right, bottom) == TILES[tile]
        return tile, sample, np.frombuffer(payload[24:], ">f4").reshape(bottom - top, right - left, 3)

    def render(self, samples, extra=b""):
        total = np.zeros((32, 48, 3))
        self.send(frame(STATE, b"\0\1" + extra))
        for sample in range(samples):
            self.send(request(1, sample, extra=extra), request(0, sample, extra=extra))
            for tile in (1, 0):
                *answered, pixels = self.tile()
                assert answered == [tile, sample]
                total[:, TILES[tile][0] : TILES[tile][2]] += pixels
        self.send(frame(STATE, b"\0\0" + extra))
        return total / samples

    def close(self):
        self.received.close()
        self.connection.close()


@pytest.fixture
def original(start):
    server = OriginalServer(start)
    yield server
    server.close()


def request(tile, sample, area=None, extra=b""):
    return frame(REQUEST, struct.pack(">6I", tile, sample, *(area or TILES[tile])) + extra)


def scene_packet(content, extra=b""):
    text = json.dumps(content).encode()
    return frame(SCENE, struct.pack(">I", len(text)) + text + extra)


def assert_is_picture_of(content, picture, samples):
    assert picture.any()
    assert picture == pytest.approx(traced(content, "--samples", str(samples), "--clamp-indirect", "0"), rel=1e-5)


def test_a_whole_session_with_the_originals_server(original):
    # That server writes a plane and a torus otherwise than a file has them.
    sent = scene({"type": "plane", "origin": [0, 0, -2], "normal": [0, 0, 1]}, RING | {"rotation": [-1, -0.5, 0]}, SUN)
    original.send(scene_packet(sent), scene_packet(sent))
    picture = original.render(samples=4)
    assert_is_picture_of(scene({"type": "plane", "position": [0, 0, -2]}, RING, SUN), picture, 4)
    assert picture.max() > 2, "a tile is not clamped"

    unknown = [frame(kind, b"\0\1x" * size) for kind in (6, 10, 32, 33, 37, 40, 200) for size in (0, 1, 1000)]
    original.send(*unknown, scene_packet(scene(BALL, SUN), extra=b"]]"))
    assert_is_picture_of(scene(BALL, SUN), original.render(samples=2, extra=b"more"), 2)

    original.close()
    log = original.worker.ends(0)
    assert "shading will differ" in log
    assert "nothing is encrypted" in log
    assert log.count("warning") == 2


def test_a_cancel_drops_the_waiting_tiles_and_keeps_the_scene(original):
    """It all fits in one read, so the worker has begun none."""
    waiting = [request(0, sample) for sample in range(20)]
    original.send(scene_packet(scene(RING)), *waiting, scene_packet(scene(BALL)), *waiting, frame(CANCEL))
    assert_is_picture_of(scene(BALL), original.render(samples=1), 1)


def test_bad_packets_are_logged_and_dropped(original):
    original.send(request(0, 7), frame(SCENE, struct.pack(">I", 9) + b"{}"), scene_packet(scene(BALL, {"type": "x"})))
    original.send(frame(REQUEST, b"short"), frame(STATE), request(7, 0, (32, 0, 64, 32)), request(8, 0, (9, 0, 9, 32)))
    original.send(request(1, 0xFFFFFFFF))
    assert_is_picture_of(scene(BALL), original.render(samples=1), 1)
    original.close()
    log = original.worker.ends(0)
    for warning in ("0 came before the scene", "7 lies outside", "8 is empty", "1 asks for a sample beyond"):
        assert f"warning: tile {warning}" in log
    for kind in (SCENE, REQUEST, STATE):
        assert f"warning: packet {kind} is malformed" in log
    assert 'objects[1]: unknown type "x"' in log


@pytest.fixture
def inner_folder(folder, monkeypatch):
    """The worker's. The folder beside it has a name that starts alike."""
    for name in ("own/models", "own-not"):
        (folder / name).mkdir(parents=True)
        (folder / name / "a.obj").write_text("mtllib ../../own-not/a.mtl\n" + TRIANGLE)
    monkeypatch.chdir(folder / "own")
    Path("in.obj").symlink_to("models/a.obj")
    Path("out.obj").symlink_to("../own-not/a.obj")
    Path("out").symlink_to("../own-not")


@pytest.mark.usefixtures("inner_folder")
def test_a_servers_scene_reads_files_under_the_current_folder(original):
    content = scene({"type": "obj", "path": "./models/a.obj"}, {"type": "mesh", "file": "in.obj"})
    original.send(scene_packet(content))
    assert_is_picture_of(content, original.render(samples=1), 1)


@pytest.mark.usefixtures("inner_folder")
@pytest.mark.parametrize(
    ("key", "path", "cause"),
    [
        ("path", "../own-not/a.obj", 'has a ".."'),
        ("path", "{}/own-not/a.obj", "is absolute"),
        ("file", "out.obj", "leads out through a link"),
        ("texture_map", "out/a.obj", "leads out through a link"),
    ],
)
def test_a_servers_scene_reads_no_other_file(original, folder, key, path, cause):
    keys = {key: path.format(folder)}
    if key == "texture_map":
        content = scene(materials=[{"name": "m", "texture_map_enabled": True} | keys])
    else:
        content = scene({"type": "group", "children": [{"type": "obj" if key == "path" else "mesh"} | keys]})
    original.send(scene_packet(content))
    assert list(original.received) == []
    assert f"{cause}, but this scene may read only under the current folder" in original.worker.ends(ANY_ERROR)


def test_a_server_refuses_the_originals_worker_and_renders_with_its_own(start):
    name = save(scene(BALL, SUN))
    server = start("--server", "0", name, kind=Server).listens()
    with connect(server) as connection:
        connection.sendall(frame(JOIN))
        assert [kind for kind, _ in frames(connection)] == [REFUSAL]
    server.says("refused .* whose shading differs")
    assert "shading" not in start("--connect", "127.0.0.1", str(server.port)).ends(0)
    assert "nothing is encrypted" in server.ends(0)
    rutile("-r", "alone.png", name)
    assert Path("render.png").read_bytes() == Path("alone.png").read_bytes()


def test_a_server_without_a_scene_stays_until_it_is_stopped(start):
    server = start("--server", kind=Server).listens()
    worker = start("--connect", "127.0.0.1", str(server.port))
    server.says("joined")
    server.process.send_signal(signal.SIGINT)
    server.ends(0)
    worker.ends(0)


@pytest.mark.parametrize(
    ("line", "host"),
    [
        ("--server", "127.0.0.1"),
        ("--server {}", "127.0.0.1"),
        ("--server --listen :{}", "127.0.0.1"),
        ("--server {} --listen 127.0.0.2", "127.0.0.2"),
        ("--listen=127.0.0.2:{} --server", "127.0.0.2"),
        ("--server {0} --listen 127.0.0.2:{0}", "127.0.0.2"),
    ],
)
def test_a_server_listens_on_loopback_unless_a_host_is_named(start, line, host):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = start(*line.format(port).split(), kind=Server).listens()
    assert server.address == f"{host}:{port if '{' in line else server.port}"


def test_render_takes_a_name_only_if_it_ends_in_png():
    name = save(scene(BALL))
    rutile("-r", name)
    rutile(name, "--render", "named.png")
    assert Path("render.png").read_bytes() == Path("named.png").read_bytes()
    assert struct.unpack(">II", Path("named.png").read_bytes()[16:24]) == (48, 32)


def test_help_and_version():
    assert "--connect IP PORT" in rutile("-h").stdout
    assert rutile("-v").stdout == rutile("--version").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-r", "needs a SCENE"),
        ("-r absent.json", "absent.json"),
        ("-r scene.json/a.png scene.json", "scene.json/a.png"),
        ("-r a.jpg scene.json", "not both"),
        ("-r scene.json --fast", "unknown flag --fast"),
        ("-r scene.json --server", "--server cannot come after --render"),
        ("--server 0 absent.cfg", "absent.cfg"),
        ("--server --listen", "needs a HOST"),
        ("--server --listen 7000", "expected HOST or [HOST]:PORT"),
        ("--server 7000 --listen :7001", "different ports"),
        ("-r scene.json --listen :0", "only for --server"),
        ("--server 65536", "65536"),
        ("--connect 127.0.0.1", "needs an IP and a PORT"),
        ("--connect 127.0.0.1 {}", "cannot be reached"),
        ("--server {} scene.json", "in use"),
    ],
)
def test_every_error_is_84(line, message):
    save(scene(BALL))
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        assert message in refusal(*line.format(taken.getsockname()[1]).split(), status=ANY_ERROR)
