"""Running the rutile command from a tool."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
BUILT_RUTILE = Path("build/rutile")
EXAMPLES = sorted(ROOT.glob("examples/*.toml"))
SHARED = Path(os.environ.get("RUTILE_SHARED", ROOT.parent / "shared"))  # samples, which may be absent

Json = dict[str, Any]


def run(command: Sequence[object], with_messages: bool = False) -> str:
    """Returns a command's standard output, and its standard error if asked. A failure exits with its messages."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{' '.join(words)}\nended with status {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout + result.stderr if with_messages else result.stdout


def render_stats(rutile: Path, arguments: Sequence[object], launcher: Sequence[object] = ()) -> Json:
    """Renders, drops the picture and gives the fields of --stats."""
    with tempfile.TemporaryDirectory() as folder:
        stats = Path(folder, "stats.json")
        run([*launcher, rutile, "render", *arguments, "-o", Path(folder, "picture.pfm"), "--stats", stats])
        return dict(json.loads(stats.read_text()))


def paths_a_second(stats: Json) -> float:
    return float(stats["paths"] / stats["seconds"]["render"])


def device_name(rutile: Path, device: str) -> str:
    """Returns the model name of a usable device. `device` is written as for --device."""
    for found in json.loads(run([rutile, "devices", "--json"]))["devices"]:
        if found["id"] in (device, f"{device}:0"):
            return str(found["name"])
    sys.exit(f"{device} cannot be used:\n{run([rutile, 'devices'])}")
