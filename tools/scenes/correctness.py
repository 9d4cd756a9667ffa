"""Small scenes that each test one part of light transport."""

import colorsys
from itertools import pairwise

import numpy as np
from numpy.random import RandomState

from tools.scenes.common import UPRIGHT, near, ring, sky, softbox, studio, texel_centres, tint
from tools.scenes.gltf import Scene
from tools.scenes.shapes import Mesh, box, globe, merge, quad, sphere, surface, torus
from tools.scenes.vectors import Array, unit, vec


def props(s: Scene, r: RandomState) -> None:
    """Four Lambertian objects around the origin."""
    a, b, c, d = ring(r, 4, 1.25)
    s.add(sphere(40), s.material(tint(r)), a + (0, 0.6, 0), 0.6)
    s.add(box(), s.material(tint(r)), b + (0, 0.45, 0), 0.9, (0, r.uniform(0, 90)))
    s.add(torus(32, 0.35), s.material(tint(r)), c + (0, 0.62, 0), 0.48, (60, r.uniform(-50, 50)))
    s.add(box(), s.material((0.8, 0.8, 0.8)), d + (0, 0.9, 0), (0.3, 1.8, 0.3), (0, r.uniform(0, 90)))


def ceiling_panel(x0: float, x1: float, z0: float, z1: float) -> Mesh:
    return surface(lambda u, v: vec(x1 + (x0 - x1) * u, 2, z0 + (z1 - z0) * v), 1, 1, smooth=False)


def cornell(s: Scene, r: RandomState) -> None:
    white, hue = s.material(near(r, (0.72, 0.72, 0.72), 0.03)), r.rand()
    left, right = (s.material(colorsys.hsv_to_rgb((hue + h) % 1, 0.88, 0.65)) for h in (0, 0.36))
    s.add(quad(), white, (0, 0, 0), 2)
    for material, at, yaw in [(white, (0, 1, -1), 0), (left, (-1, 1, 0), 90), (right, (1, 1, 0), -90)]:
        s.add(quad(), material, at, 2, (90, yaw))
    side = r.choice([-1, 1])
    for x, z, height in [(-0.38, -0.35, r.uniform(1, 1.3)), (0.38, 0.35, r.uniform(0.45, 0.7))]:
        centre = near(r, (side * x, height / 2, z), (0.07, 0, 0.07))
        s.add(box(), white, centre, (0.58, height, 0.58), (0, r.uniform(-30, 30)))
    lamp, (x, z) = s.lamp(tint(r, 0.2, 9)), near(r, (0, 0.2), 0.15).round(2)
    for i, (x0, x1) in enumerate(pairwise([-1, x - 0.4, x + 0.4, 1])):  # the middle ceiling panel is the lamp
        for j, (z0, z1) in enumerate(pairwise([-1, z - 0.4, z + 0.4, 1])):
            s.add(ceiling_panel(x0, x1, z0, z1), lamp if i == j == 1 else white)
    s.camera(near(r, (0, 1, 3.7), 0.1), (0, 1, 0), 39)


def furnace(s: Scene, r: RandomState) -> None:
    waves, phases = 9 * unit(r.randn(8, 3)), r.uniform(0, 7, 8)

    def point(u: Array, v: Array) -> Array:
        radius = 1 + 0.3 * np.tanh(0.6 * np.sin(globe(u, v) @ waves.T + phases).sum(1, keepdims=True))
        return np.asarray(globe(u, v) * radius)

    s.add(surface(point, 128, 64, smooth=False), s.material((0.8, 0.8, 0.8)))
    s.environment = np.ones((8, 16, 3))
    s.camera(near(r, (0, 1, 4), 0.3), (0, 0, 0), 38)


def sun_sky(s: Scene, r: RandomState) -> None:
    s.add(quad(), s.material(tint(r, 0.15, 0.5)), size=9)
    props(s, r)
    s.environment = sky(r, 512, near(r, (r.choice([-1, 1]), 0.8, 0.45), 0.15), 3, 0.6)
    s.camera(near(r, (0, 2.1, 5.2), (1, 0.2, 0.2)), (0, 0.9, 0), 46)


def punctual(s: Scene, r: RandomState) -> None:
    grey = s.material((0.6, 0.6, 0.6))
    s.add(quad(), grey, size=12)
    s.add(quad(), grey, (0, 2, -2.6), (12, 1, 4), UPRIGHT)
    props(s, r)
    s.light("point", near(r, (-1.9, 2.5, 0), 0.25), (0, 0, 0), tint(r, 0.5, 1), 6)
    cone = near(r, (10, 24), 2)
    s.light("spot", near(r, (2.5, 4, 2), 0.3), near(r, (0.3, 0, 1.1), (0.3, 0, 0.3)), tint(r, 0.4, 1), 45, cone)
    s.light("directional", near(r, (-2, 3, 3), 0.7), (0, 0, 0), tint(r, 0.2, 1), 0.8)
    s.camera(near(r, (0, 3.4, 5.5), (0.7, 0.3, 0.2)), (0, 0.5, 0), 44)


def tiled_floor(s: Scene, r: RandomState) -> None:
    """A chequerboard made of geometry, so that it needs no texture support."""
    q = quad()
    for parity, colour in enumerate([np.full(3, 0.7), tint(r, 0.6, 0.4)]):
        cells = [(x, 0, z) for x in range(-8, 9) for z in range(-8, 9) if (x + z) % 2 == parity]
        s.add(merge([Mesh(q.positions + cell, q.triangles) for cell in cells]), s.material(colour), size=0.6)


def glass(s: Scene, r: RandomState) -> None:
    tiled_floor(s, r)
    side = r.choice([-1, 1])
    ball, slab = (s.material(roughness=0, glass_ior=ior) for ior in (1.5, r.uniform(1.3, 1.8)))
    s.add(sphere(64), ball, near(r, (0.7 * side, 0.62, 0.3), (0.08, 0, 0.15)), 0.6)
    s.add(box(), slab, near(r, (-0.7 * side, 0.62, 0), (0.08, 0, 0.15)), (1, 1.2, 0.3), (0, side * r.uniform(20, 40)))
    softbox(s, near(r, (0, 3.2, -0.8), 0.3), (0, 0, 0), (4.5, 4.5), tint(r, 0.1, 1.8))
    s.camera(near(r, (0, 2.7, 3.8), 0.25), (0, 0.4, 0), 40)


def metal(s: Scene, r: RandomState) -> None:
    tiled_floor(s, r)
    for at, roughness in zip(ring(r, 3, 0.8), (0, 0.15, 0.25), strict=False):
        s.add(sphere(48), s.material(tint(r, 0.22, 0.95), roughness, metal=True), at + (0, 0.55, 0), 0.55)
    s.environment = 0.1 + 0.5 * studio(r, 256)
    s.camera(near(r, (0, 3, 3.4), 0.25), (0, 0.35, 0), 39)


def textured(s: Scene, r: RandomState) -> None:
    u, v = texel_centres(128, 128)
    letter = ((abs(u - 0.3) < 0.09) & (abs(v - 0.5) < 0.36)) | ((abs(u - 0.5) < 0.29) & (abs(v - 0.22) < 0.08))
    letter |= (abs(u - 0.45) < 0.2) & (abs(v - 0.5) < 0.07)  # an F, which shows any flip
    sign = s.texture(np.where(letter[..., None], tint(r, 0.5, 0.5), 0.55 + 0.4 * vec(u, v, 1 - u)))
    waves = 0.68 + 0.13 * np.sin(2 * np.pi * (vec(u, v, u + 2 * v) + r.rand(3)))
    holes = 0.5 + 0.5 * np.sin(6 * np.pi * u + r.rand()) * np.sin(6 * np.pi * v)
    s.add(quad(4), s.material((0.9, 0.8, 0.7), texture=s.texture(waves)), size=10)
    card = s.mesh((quad(), s.material(texture=sign)))
    egg = s.mesh((sphere(40), s.material(texture=sign)))
    yaw, tilt = r.uniform(10, 30), r.uniform(20, 60)
    for side in (1, -1):  # the right-hand group is mirrored; uneven scale above a turn gives shear
        parts = [
            s.node((-1.25, 0.7, -0.9), (1, 1, 1.4), (90, yaw), mesh=card),
            s.node((-1.25, 0.42, 0.7), (0.45, 0.2, 0.35), (tilt, 120), mesh=egg),
        ]
        s.node(near(r, (0, 0, 0), (0.1, 0, 0.15)), (side, 1 if side > 0 else 1.35, 1), children=parts)
    lattice = s.material(tint(r, 0.4, 1), texture=s.texture(np.dstack([waves, holes])), cutoff=0.35)
    s.add(quad(), lattice, near(r, (0, 0.6, 0.8), (0.1, 0, 0.1)), 1.15, (50, r.uniform(-20, 20)))
    screen = s.material((0.2, 0.2, 0.2), emit=tint(r, 0.2, 1.6), emit_texture=sign)
    s.add(quad(), screen, (0, 1.1, -1.2), (1.1, 1, 1.3), UPRIGHT)
    at = near(r, (1.2, 4.5, 2.5), 0.5)
    softbox(s, at, 2 * at, (1.4, 1.4), (36, 36, 36))  # faces away: its back lights the scene
    s.camera(near(r, (0, 3, 4.8), 0.25), (0, 0.5, 0), 44)
