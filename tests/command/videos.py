"""Reading videos back, with ffmpeg."""

import json
import subprocess
from pathlib import Path

import numpy as np

ENDINGS = ["mp4", "webm", "gif"]


def stream_of(path):
    command = ["ffprobe", "-v", "error", "-show_streams", "-show_format", "-of", "json", f"file:{Path(path).resolve()}"]
    found = json.loads(subprocess.check_output(command))
    return found["streams"][0] | found["format"]


def frames_of(path):
    """RGBA bytes. Only libvpx's own decoder reads a WebM's alpha."""
    stream = stream_of(path)
    decoder = ["-c:v", "libvpx-vp9"] if stream["codec_name"] == "vp9" else []
    scaling = ["-sws_flags", "accurate_rnd+full_chroma_int", "-fps_mode", "passthrough", "-pix_fmt", "rgba"]
    command = ["ffmpeg", "-v", "error", *decoder, "-i", f"file:{Path(path).resolve()}", *scaling, "-f", "rawvideo", "-"]
    pixels = np.frombuffer(subprocess.check_output(command), np.uint8)
    return pixels.reshape(-1, stream["height"], stream["width"], 4).astype(int)
