"""Sequences as MP4, WebM and GIF."""

import os
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

from tests.command import inputs
from tests.command.running import ENDLESS, QUICK, Process, folder_contents, read_json, refusal, rutile
from tests.command.videos import ENDINGS, frames_of, stream_of
from tools.scenes.gltf import Scene
from tools.scenes.shapes import box

TURN = ["block.glb", *QUICK, "--size", "96x64", "--turntable", "3", "--catcher", "off"]
ALL = [word for ending in ENDINGS for word in ("-o", f"turn.{ending}")]


@pytest.fixture(autouse=True)
def block(folder):
    s = Scene()
    paint = s.material((0.8, 0.3, 0.05))
    s.doc["materials"][paint]["extensions"]["KHR_materials_unlit"] = {}
    s.add(box(), paint, size=(1, 0.6, 0.3))
    inputs.save(s, "block.glb")


def with_ffmpeg(script):
    """An environment whose ffmpeg is a shell script, in which $REAL is the real one."""
    Path("bin").mkdir(exist_ok=True)
    Path("bin/ffmpeg").write_text(f"#!/bin/sh\nREAL={shutil.which('ffmpeg')}\n{script}\n")
    Path("bin/ffmpeg").chmod(0o755)
    return os.environ | {"PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"}


def test_each_video_holds_the_frames_in_their_colours():
    said = rutile("render", *TURN, "--fps", "10", *ALL, "-o", "#.png").stderr
    assert "warning" not in said
    pictures = np.concatenate([frames_of(f"{frame}.png") for frame in range(3)])
    on_white = 255 + (pictures[..., :3] - 255) * pictures[..., 3:] / 255
    for ending in ENDINGS:
        assert said.count(f"turn.{ending}") == 1
        frames, stream = frames_of(f"turn.{ending}"), stream_of(f"turn.{ending}")
        assert frames.shape == pictures.shape
        assert float(stream["duration"]) == pytest.approx(0.3)
        assert np.abs(frames[:, 32, 48] - pictures[:, 32, 48]).max() <= 3
        if ending == "webm":
            assert np.abs(frames[..., 3] - pictures[..., 3]).mean() < 1
            assert frames[:, 0, 0, 3].max() == 0
        else:
            assert np.abs(frames[..., :3] - on_white).mean() < 2
            assert frames[:, :2, :2].min() == 255
        if ending != "gif":
            tags = [stream[key] for key in ("pix_fmt", "color_space", "color_range", "color_transfer")]
            assert tags == ["yuv420p", "bt709", "tv", "iec61966-2-1"]
    mp4 = Path("turn.mp4").read_bytes()
    assert mp4.index(b"moov") < mp4.index(b"mdat")
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in Path("turn.gif").read_bytes()


@pytest.mark.parametrize(("width", "height"), [(33, 21), (1, 1)])
def test_odd_sizes(width, height):
    rutile("render", *TURN, "--size", f"{width}x{height}", "--background", "#204080", *ALL)
    assert frames_of("turn.webm").shape == frames_of("turn.gif").shape == (3, height, width, 4)
    padded = frames_of("turn.mp4")
    assert padded.shape == (3, height + 1, width + 1, 4)
    assert np.abs(padded[:, -1, -1] - padded[:, -2, -2]).max() <= 4


def test_a_gif_keeps_the_page_exactly_among_many_colours():
    rutile("render", *TURN, "--part", "*=wood", "--catcher", "on", "--background", "#fdf6e3", "-o", "turn.gif")
    assert (frames_of("turn.gif")[:, :4] == (0xFD, 0xF6, 0xE3, 255)).all()


def test_compression_sets_the_size():
    sizes = []
    for quality in ("5", "100"):
        said = rutile("render", *TURN, "--part", "*=wood", "--compression", quality, *ALL).stderr
        assert "warning" not in said
        sizes.append(np.array([Path(f"turn.{ending}").stat().st_size for ending in ENDINGS]))
    assert (sizes[0] < 0.8 * sizes[1]).all()


def test_names_stay_names_and_each_shot_has_its_video():
    names = ["-y.mp4", "http:a b.mp4", "%03d $(x) #1.MP4"]
    rutile("render", *TURN, *(word for name in names for word in ("-o", name)))
    assert [len(frames_of(name)) for name in names] == [3, 3, 3]
    shutil.copy("block.glb", "other.glb")
    rutile("render", "other.glb", *TURN, "--frames", "1-2", "-o", "{name}.gif", "--aov", "alpha={name}-alpha.webm")
    assert [len(frames_of(name)) for name in ("block.gif", "other.gif", "other-alpha.webm")] == [2, 2, 2]
    assert "needs {name}" in refusal("render", "other.glb", *TURN, "-o", "one.gif")


def test_a_batch_of_videos_is_reported_and_resumed():
    words = ["render", *TURN, "--angles", "front,top", "-o", "out/{angle}.gif", "--skip-existing", "--report", "r.json"]
    rutile(*words)
    first = Path("out/top.gif").read_bytes()
    Path("out/top.gif").unlink()
    rutile(*words)
    entries = [(entry["output"], entry["status"], entry["frame"]) for entry in read_json("r.json")["pictures"]]
    assert entries == [("out/front.gif", "skipped", None), ("out/top.gif", "done", None)]
    assert Path("out/top.gif").read_bytes() == first


def test_merge_makes_the_same_video_from_films():
    rutile("render", *TURN, "--fps", "5", "-o", "turn.gif", "-o", "#.film")
    said = rutile("merge", "#.film", "--frames", "0-2", "--fps", "5", "-o", "merged.gif").stderr
    assert "warning" not in said
    assert Path("merged.gif").read_bytes() == Path("turn.gif").read_bytes()


def test_only_a_video_of_its_format_is_replaced():
    for ending in ENDINGS:
        Path(f"notes.{ending}").write_text("my notes")
        assert "would overwrite" in refusal("render", *TURN, "-o", f"notes.{ending}", status=3)
    rutile("render", *TURN, *ALL)
    rutile("render", *[f"turn.{ending}" for ending in ENDINGS], *TURN, "--turntable", "2", *ALL)
    assert [len(frames_of(f"turn.{ending}")) for ending in ENDINGS] == [2, 2, 2]


def test_faults_are_found_before_any_work():
    endless = ["render", *TURN, *ENDLESS, "-o", "turn.mp4"]
    assert "needs ffmpeg" in refusal(*endless, status=3, env=os.environ | {"PATH": "/nowhere"})
    lacking = with_ffmpeg("echo \"Unknown encoder 'libx264'\" >&2; exit 1")
    assert "turn.mp4: ffmpeg failed: Unknown encoder 'libx264'" in refusal(*endless, status=3, env=lacking)
    assert "needs --turntable or --frames" in refusal("render", "block.glb", *ENDLESS, "-o", "turn.mp4")
    assert "at most 16382 pixels" in refusal(*endless, "--size", "16384x2", status=3)


@pytest.mark.parametrize("death", ["kill -9 $$", "exit 0", "exit 1"])
def test_a_dying_ffmpeg_leaves_the_old_video(death):
    rutile("render", *TURN, "-o", "turn.mp4")
    dying = with_ffmpeg(f'case "$*" in *"-framerate 7"*) echo half >&3; {death};; esac\nexec $REAL "$@"')
    assert "turn.mp4: ffmpeg" in refusal("render", *TURN, "--fps", "7", "-o", "turn.mp4", status=3, env=dying)


def test_a_host_that_ignores_sigchld_gets_its_video():
    rutile("render", *TURN, "-o", "turn.mp4", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert len(frames_of("turn.mp4")) == 3


def test_an_interrupted_render_leaves_the_old_video():
    rutile("render", *TURN, "-o", "turn.mp4")
    Path("frames").mkdir()
    before = folder_contents()
    running = Process("render", *TURN, "--turntable", "20000", "-o", "turn.mp4", "-o", "frames/#.png")
    running.says("wrote frames/1.png")
    running.process.send_signal(signal.SIGINT)
    assert "--frames" not in running.ends(status=1)
    shutil.rmtree("frames")
    assert folder_contents() == before


def test_memory_does_not_grow_with_the_frames():
    peaks = []
    for frames in ("10", "100"):
        flags = ["--size", "192x192", "--samples", "1", "--threads", "1", "--stats", "stats.json"]
        rutile("render", *TURN, *flags, "--turntable", frames, "--part", "*=wood", "-o", "turn.mp4")
        peaks.append(read_json("stats.json")["peak_memory_bytes"])
    assert peaks[1] - peaks[0] < 2 << 20
