"""The command line and the output of the scripts that run inside other renderers."""

import argparse
from pathlib import Path
from typing import Any

from numpy.typing import NDArray


def write_pfm(path: Path, rgb: NDArray[Any]) -> None:
    """`rgb` has its bottom row first."""
    path.write_bytes(b"PF\n%d %d\n-1.0\n" % (rgb.shape[1], rgb.shape[0]) + rgb.astype("<f4").tobytes())


def shot_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("glb", type=Path)
    parser.add_argument("pfm", type=Path)
    parser.add_argument("--env", type=Path, help="equirectangular .hdr (default: black)")
    parser.add_argument("--size", type=int, nargs=2, default=(128, 128), metavar=("W", "H"))
    parser.add_argument("--samples", type=int, default=64)
    parser.add_argument("--bounces", type=int, default=8, help="0 is direct light only")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=0, help="0 is all")
    parser.add_argument("--second", type=Path, help="a picture with the next seed; prints the lesser time")
    return parser
