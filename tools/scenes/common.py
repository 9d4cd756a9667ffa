"""Colours, places, noise, skies and lamps that scenes share."""

import colorsys
from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from tools.scenes.gltf import Scene
from tools.scenes.shapes import around, globe, quad
from tools.scenes.vectors import Array, Vec, aim, unit

UPRIGHT = (90, 0)  # turns quad() to face +Z


def tint(r: RandomState, saturation: float = 0.75, value: float = 0.75) -> Array:
    return np.array(colorsys.hsv_to_rgb(r.rand(), saturation, value))


def near(r: RandomState, point: Vec, spread: Vec | float) -> Array:
    return point + r.uniform(-1, 1, len(point)) * spread


def ring(r: RandomState, count: int, radius: float) -> Array:
    """Evenly spaced places on the floor, in a random order and at a random phase."""
    return around((r.permutation(count) + r.rand()) / count, radius, np.zeros(count))


def noise(r: RandomState, height: int, width: int, slope: float = 1.5, stretch: float = 1) -> Array:
    """Tiling fractal noise of unit variance, shaped (height, width, 1)."""
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], stretch * np.fft.fftfreq(width)) + 2 / height
    field = np.fft.ifft2(np.fft.fft2(r.randn(height, width)) / frequency**slope).real
    return np.atleast_3d((field - field.mean()) / field.std())


def texel_centres(height: int, width: int) -> Sequence[Array]:
    return np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)


def directions(width: int) -> Array:
    """The direction of each texel of an environment: the centre is -Z, a quarter to its right +X."""
    u, v = texel_centres(width // 2, width)
    return globe(-u, v)


def sky(r: RandomState, width: int, sun: Vec, irradiance: float, brightness: float = 1) -> Array:
    """Blue sky, clouds, brown ground and a sun about one degree wide."""
    d = directions(width)
    y, angle = d[..., 1:2], np.arccos((d @ unit(sun)).clip(-1, 1))[..., None]
    air = (0.12, 0.25, 0.6) + np.exp(-5 * abs(y)) * (0.45, 0.42, 0.2) + np.exp(-3 * angle) * (0.8, 0.6, 0.3)
    cloud = (noise(r, width // 2, width, 2, 2.5) - 0.4).clip(0, 1) * (1 - y * y)
    image = brightness * np.where(y > 0, air + cloud * (0.9 - air), (0.14, 0.11, 0.08))
    disc = (1.5 - angle / np.radians(0.5)).clip(0, 1)
    solid_angle = np.sqrt(1 - y * y) * (2 * np.pi / width) ** 2
    image += disc * irradiance / (disc * solid_angle).sum() * (1, 0.9, 0.75)
    return image


def studio(r: RandomState, width: int) -> Array:
    """Three soft boxes in a dim room."""
    d = directions(width)
    image = 0.1 + 0.06 * d[..., 1:2] * np.ones(3)
    for axis, size, power in [
        ((-1, 0.9, 0.6), (0.35, 0.25), 8),
        ((1, 0.5, 0.2), (0.1, 0.5), 7),
        ((0.2, 1, -0.5), (0.6, 0.12), 6),
    ]:
        z = unit(near(r, axis, 0.15))
        x = unit(np.cross((0, 1, 0), z))
        margin = np.minimum(size[0] * (d @ z) - abs(d @ x), size[1] * (d @ z) - abs(d @ np.cross(z, x)))
        image += (30 * margin).clip(0, 1)[..., None] * tint(r, 0.12, power)
    return image


def softbox(s: Scene, at: Vec, target: Vec, size: Vec, radiance: Vec) -> None:
    pitch, yaw = aim(at, target)
    s.add(quad(), s.lamp(radiance), at, (size[0], 1, size[1]), (pitch - 90, yaw))
