"""Vectors and rotations. Axes are glTF's: +Y is up."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Vec = Sequence[float] | Array


def vec(*parts: Array | float) -> Array:
    return np.stack(np.broadcast_arrays(*parts), axis=-1).astype(float)


def unit(v: Vec) -> Array:
    return np.asarray(v / np.linalg.norm(v, axis=-1, keepdims=True))


def floats(v: Vec) -> list[float]:
    return [round(float(x), 7) for x in v]


def quaternion(degrees: Vec) -> list[float]:
    """A rotation about X and then about Y (fixed axes), as a glTF quaternion."""
    half = np.radians(degrees) / 2
    (sx, sy), (cx, cy) = np.sin(half), np.cos(half)
    return floats([cy * sx, sy * cx, -sy * sx, cy * cx])


def aim(eye: Vec, target: Vec) -> tuple[float, float]:
    """The rotation, in degrees about X and Y, that points -Z from eye to target."""
    x, y, z = unit(np.subtract(target, eye))
    return np.degrees(np.arcsin(y)), np.degrees(np.arctan2(-x, -z))
