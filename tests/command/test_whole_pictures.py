"""A server hands the small pictures of a batch to its workers whole, and all comes out as it does on one machine."""

import re
import shutil
import signal
import threading
import time
from pathlib import Path

import pytest

from tests.command.clusters import Cluster, Relay, count
from tests.command.running import HANG_SECONDS, read_json, rutile
from tools.packets import FETCH_ARRAYS, FILM, JOB, PICTURE, PIECE, frame

TINY = ["--size", "32x24", "--samples", "16", "--noise", "0.05", "--min-samples", "4", "--denoise", "off"]
TURNTABLE = ["scene.glb", *TINY, "--threads", "1", "--turntable", "12", "-o", "out/##.pfm", "--stats", "out/all.json"]
TURNTABLE += ["--caustics", "off"]  # photons would take most of the time, and the other batches have them
CLUSTER_LINES = re.compile(r"--insecure|listening on|waiting for|joined with| left: |has been silent|refused")
SAME_IN_STATS = ("frames", "paths", "rays", "film_hash", "mean_samples", "warnings", "denoiser")


@pytest.fixture
def cluster():
    started = Cluster()
    yield started
    started.close()


def outcome(log):
    """The messages and what was written, which is then deleted."""
    files = {}
    for path in Path("out").iterdir():
        files[path] = [read_json(path)[key] for key in SAME_IN_STATS] if path.suffix == ".json" else path.read_bytes()
    shutil.rmtree("out")
    return [line for line in log.splitlines() if not CLUSTER_LINES.search(line)], files


def alone(*words, status=0):
    return outcome(rutile("render", *words, "--device", "cpu", status=status).stderr)


def join(cluster, server, **tampering):
    relay = Relay(server, **tampering)
    relay.worker = cluster.work(relay.address, "--insecure", "--once")
    return relay


@pytest.fixture
def inputs():
    """Models that warn, between ones that do not and ones that fail."""
    for name in "aceg":
        Path(f"{name}.obj").write_text(f"mtllib {name}-lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 {ord(name)} 0\nf 1 2 3\n")
    Path("d.obj").write_text("f 1 2 3\n")
    Path("empty.toml").write_text(
        'format = 1\nobject = [{shape = "sphere"}]\n[render]\nlook_from = [0, 0, 9]\nlook_at = [0, 0, 99]\n'
        'background = "transparent"\n'
    )
    return ["scene.glb", "a.obj", "c.obj", "d.obj", "empty.toml", "e.obj", "absent.glb", "oval", "g.obj"]


@pytest.mark.parametrize(
    ("flags", "device"),
    [
        (["--threads", "1"], "none"),
        (["--turntable", "2", "--window", "3,4,20,12"], "cpu"),
        (["--turntable", "3", "--strict"], "none"),
    ],
)
def test_files_messages_and_statistics_are_those_of_one_machine(cluster, inputs, flags, device):
    name = "out/{name}" + "-#" * ("--turntable" in flags)
    words = [*inputs, *TINY, *flags, "-o", f"{name}.png", "--aov", f"id={name}.pfm", "--stats", f"{name}.json"]
    words += ["--report", "report.json"]
    server = cluster.serve_batch(*words, "--device", device, "--wait-for", "2")
    relays = [join(cluster, server) for _ in range(2)]
    served = outcome(server.ends(2)), re.sub(r'"seconds": [^,\n]*', "", Path("report.json").read_text())
    assert served == (alone(*words, status=2), re.sub(r'"seconds": [^,\n]*', "", Path("report.json").read_text()))
    assert any("the picture is empty" in line for line in served[0][0])
    assert count(FILM, *relays) > 0
    for relay in relays:
        relay.worker.ends()


def test_videos_are_those_of_one_machine(cluster):
    words = ["scene.glb", *TINY, "--angles", "front,top", "--turntable", "6", "-o", "out/{angle}.gif"]
    server = cluster.serve_batch(*words, "--wait-for", "2")
    relays = [join(cluster, server) for _ in range(2)]
    assert outcome(server.ends()) == alone(*words)
    assert count(FILM, *relays) > 0


def test_a_sequence_is_handed_out_and_its_statistics_list_each_worker(cluster):
    server = cluster.serve_batch(*TURNTABLE, "--wait-for", "3")
    relays = [join(cluster, server) for _ in range(3)]
    server.ends()
    stats = read_json("out/all.json")
    assert count(FILM, *relays) >= 8  # the first picture is shared, and the last few may be
    assert len(stats["workers"]) == 3
    assert sum(worker["paths"] for worker in stats["workers"]) == stats["paths"]
    assert outcome(server.log) == alone(*TURNTABLE)


@pytest.mark.parametrize(
    "flags", [["--time-limit", "600"], ["--aov", "mask:@metal=out/mask##.pfm"], ["--aov", "normal=out/normal##.pfm"]]
)
def test_pictures_that_need_the_server_are_shared(cluster, flags):
    words = [*TURNTABLE, "--turntable", "3", *flags]
    server = cluster.serve_batch(*words)
    relay = join(cluster, server)
    assert outcome(server.ends()) == alone(*words)
    assert (count(JOB, relay), count(PICTURE, relay)) == (3, 0)


def test_a_worker_with_the_servers_denoiser_denoises(cluster, monkeypatch):
    words = [*TURNTABLE, "--turntable", "3", "--denoise", "on", "--background", "transparent", "--reflection", "0.5"]
    words += ["--shadow", "0.7", "--catcher", "on"]
    if rutile("render", *words, "--device", "cpu", status=None).returncode != 0:
        pytest.skip("there is no denoiser")
    expected, sizes = outcome("")[1], []
    for has_denoiser in (True, False):
        server = cluster.serve_batch(*words)
        with monkeypatch.context() as patch:
            if not has_denoiser:
                patch.setenv("RUTILE_OIDN", "/nowhere")
            relay = join(cluster, server)
        assert outcome(server.ends())[1] == expected
        sizes.append(sum(size for kind, size in relay.seen if kind == FILM))
    assert sizes[0] > sizes[1] + 1000


def test_workers_are_killed_stopped_and_added(cluster):
    server = cluster.serve_batch(*TURNTABLE, "--late-ms", "500")
    has_picture = threading.Semaphore(0)

    def signal_on_picture(number):
        def tamper(payload):
            relay.worker.process.send_signal(number)
            has_picture.release()
            return frame(PICTURE, payload)

        relay = join(cluster, server, tamper=tamper, kind=PICTURE)
        assert has_picture.acquire(timeout=HANG_SECONDS)
        return relay

    signal_on_picture(signal.SIGKILL)
    server.says(" left: ")
    stopped = signal_on_picture(signal.SIGSTOP)
    server.says("has been silent for 0.5 s")
    late = join(cluster, server)
    assert outcome(server.ends()) == alone(*TURNTABLE)
    assert (count(FILM, stopped), count(PICTURE, stopped)) == (0, 1)
    assert count(FILM, late) >= 10


@pytest.mark.parametrize("kind", [FILM, FETCH_ARRAYS])
def test_a_worker_that_was_late_works_again(cluster, kind):
    server = cluster.serve_batch(*TURNTABLE, "--late-ms", "1000")
    join(cluster, server, tamper=lambda payload: server.says("silent") and frame(kind, payload), kind=kind, number=2)
    assert outcome(server.ends()) == alone(*TURNTABLE)
    assert "silent" in server.log
    assert "refused" not in server.log


@pytest.mark.parametrize(
    "tamper",
    [
        lambda film: frame(FILM, film[:-200] + bytes([film[-200] ^ 1]) + film[-199:]),
        lambda film: frame(FILM, film[:4]),
        lambda film: frame(FILM, film + film[4:200]),
    ],
    ids=["bit", "empty", "long"],
)
def test_a_damaged_picture_is_traced_again(cluster, tamper):
    server = cluster.serve_batch(*TURNTABLE)
    faulty = join(cluster, server, tamper=tamper, kind=FILM)
    server.says("refused .*damaged")
    faulty.worker.ends(1)
    join(cluster, server)
    assert outcome(server.ends()) == alone(*TURNTABLE)


def test_a_sequence_sends_each_worker_only_what_changed(cluster):
    server = cluster.serve_batch(*TURNTABLE)
    relay = join(cluster, server)
    server.ends()
    first_picture = [kind for kind, _ in relay.seen].index(PICTURE)
    parts = relay.seen[:first_picture], relay.seen[first_picture:]
    first, others = (sum(size for kind, size in part if kind == PIECE) for part in parts)
    assert others < first


def test_ctrl_c_ends_the_pictures_in_flight(cluster):
    for name, samples in (("a", 1), ("b", 1), ("c", 1 << 20), ("d", 1 << 20), ("e", 1)):
        render = f"[render]\nsamples = {samples}\nnoise = 0\n"
        Path(f"{name}.toml").write_text('format = 1\nobject = [{shape = "sphere"}]\n' + render)
    words = [f"{name}.toml" for name in "abcde"]
    server = cluster.serve_batch(*words, "--size", "32x32", "--denoise", "off", "-o", "out/{name}.png")
    relay = join(cluster, server)
    server.says("wrote out/b.png")
    while count(PICTURE, relay) < 2:
        time.sleep(0.01)
    server.process.send_signal(signal.SIGINT)
    assert "c.toml: its picture was not written" in server.ends(1)
    assert sorted(path.name for path in Path("out").iterdir()) == ["a.png", "b.png"]
    relay.worker.ends()


def test_a_frame_that_cannot_be_written_ends_its_sequence_but_not_the_batch(cluster):
    Path("scene-2.png").symlink_to("/dev/full")
    server = cluster.serve_batch("scene.glb", "oval", *TINY, "--turntable", "6", "-o", "{name}-#.png")
    join(cluster, server)
    assert "1 of 2 inputs failed" in server.ends(3)
    written = {path.stem for path in Path().glob("*-?.png") if not path.is_symlink()}
    assert written == {"scene-0", "scene-1", *(f"oval-{frame}" for frame in range(6))}
