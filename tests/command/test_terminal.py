"""The progress bar and Ctrl-C."""

import os
import pty
import re
import select
import signal
import subprocess
import termios
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.command import inputs
from tests.command.running import HANG_SECONDS, QUICK, RUTILE, read_json, rutile
from tools.pictures import read_pfm

UNDER_WAY = r"\r\[[# ]*\] +\d+%  [\d:]+ left"


class Terminal:
    def __init__(self, descriptor):
        self.descriptor, self.shown = descriptor, ""

    def wait_for(self, pattern):
        while not re.search(pattern, self.shown):
            assert select.select([self.descriptor], [], [], HANG_SECONDS)[0], self.shown
            self.shown += os.read(self.descriptor, 4096).decode()


@contextmanager
def endless_render(*flags, columns=80, scene="scene.glb"):
    """Gives the process and its terminal, once the bar shows that samples have been taken."""
    inputs.save(inputs.glowing_card())
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    words = [RUTILE, "render", scene, "--size", "128x128", "--samples", "1048576", "--device", "cpu", *flags]
    with subprocess.Popen(words, stderr=theirs) as process:
        os.close(theirs)
        try:
            terminal = Terminal(ours)
            terminal.wait_for(UNDER_WAY)
            yield process, terminal
        finally:
            process.kill()
            os.close(ours)


def test_there_is_no_bar_without_a_terminal():
    assert rutile("render", "scene.glb", *QUICK).stderr == "rutile: wrote scene.png\n"


@pytest.mark.parametrize("columns", [30, 200])
def test_the_bar_fits_on_one_line(columns):
    with endless_render(columns=columns) as (_, terminal):
        assert "\n" not in terminal.shown
        assert max(map(len, terminal.shown.replace("\x1b[K", "").split("\r"))) < columns


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_writes_the_picture_so_far(stop):
    with endless_render("-o", "out.pfm", "--stats", "stats.json") as (process, terminal):
        process.send_signal(stop)
        terminal.wait_for(r"\r\x1b\[Krutile: interrupted after [\d.]+ of 1048576 samples")
        assert process.wait(HANG_SECONDS) == 1
    stats = read_json("stats.json")
    assert 0 < stats["mean_samples"] < stats["samples"]
    pixels = read_pfm(Path("out.pfm")).reshape(-1, 3)
    reached = pixels[pixels.any(axis=1)]  # the signal may come before every pixel has its first sample
    assert len(reached) == min(stats["paths"], len(pixels))
    assert reached / inputs.GLOW == pytest.approx(1, rel=1e-4)


def test_a_signal_leaves_a_sequence_without_an_unfinished_frame():
    Path("3.pfm").write_text("PF\nfrom before")
    with endless_render("--frames", "3-9", "-o", "#.pfm") as (process, terminal):
        process.send_signal(signal.SIGINT)
        terminal.wait_for("go on with --frames 3-9")
        assert process.wait(HANG_SECONDS) == 1
    assert Path("3.pfm").read_text() == "PF\nfrom before"


def test_where_things_move_a_sequence_also_goes_on_with_frames():
    box = 'format = 1\n[[object]]\nname = "box"\nshape = "box"\n'
    Path("spin.toml").write_text(box + '[[mover]]\nobjects = "box"\ntravel = [0, 90]\n')
    with endless_render("--frames", "3-9", "-o", "#.pfm", scene="spin.toml") as (process, terminal):
        process.send_signal(signal.SIGINT)
        terminal.wait_for("frame 3 was not written; go on with --frames 3-9")
        assert process.wait(HANG_SECONDS) == 1


def test_a_second_signal_ends_at_once():
    os.mkfifo("unread.pfm")  # writing the picture so far would wait for ever
    with endless_render("-o", "unread.pfm") as (process, terminal):
        process.send_signal(signal.SIGINT)
        terminal.wait_for("interrupted after")
        for _ in range(HANG_SECONDS):  # one that follows the first too closely is taken for its echo
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
        assert process.returncode == -signal.SIGINT
