"""Large scenes for timing."""

import numpy as np
from numpy.random import RandomState

from tools.scenes.common import UPRIGHT, near, noise, sky, studio, texel_centres, tint
from tools.scenes.gltf import Scene
from tools.scenes.shapes import Mesh, around, box, cushion, globe, merge, quad, sphere, surface, torus, tube, vase
from tools.scenes.vectors import Array, Vec, unit, vec

WIDE = 16 / 9


def wood(r: RandomState, colour: Vec, planks: int) -> Array:
    u, v = texel_centres(1024, 1024)
    board = (v * planks).astype(int)
    joint = (v * planks % 1 < 0.025) | ((u + r.rand(planks)[board]) % 1 < 0.003)
    shade = r.uniform(0.85, 1.1, planks)[board] * np.where(joint, 0.5, 1)
    return np.asarray(shade[..., None] * (1 + 0.08 * noise(r, 1024, 1024, 1.1, 14)) * colour)


def leaves(r: RandomState, centres: Array, length: float, width: float, along: Array | None = None) -> Mesh:
    """A diamond of two triangles at each centre."""
    a = unit(r.randn(len(centres), 3) * (1, 0.5, 1) if along is None else along)
    b = unit(np.cross(a, (0, 1, 0) + 0.6 * r.randn(len(centres), 3)))
    corners = centres[:, None] + np.stack([a * length, b * width, -a * length, -b * width], 1) / 2
    triangles = 4 * np.arange(len(centres))[:, None] + (0, 1, 2, 0, 2, 3)
    return Mesh(corners.reshape(-1, 3), triangles.reshape(-1, 3))


def broadleaf(s: Scene, r: RandomState, count: int, leaf: float, colour: Vec) -> int:
    """A tree about one unit high."""
    tips = (0, 0.68, 0) + unit(r.randn(26, 3)) * r.uniform(0.5, 1, (26, 1)) * (0.27, 0.3, 0.27)
    limbs = [tube((0, -0.1, 0), (0, 0.7, 0), 0.022, 0.006)]
    limbs += [tube((0, 0.6 * tip[1], 0), tip, 0.007, 0.002, 4) for tip in tips]
    crown = leaves(r, tips[r.randint(26, size=count)] + 0.04 * r.randn(count, 3), leaf, 0.6 * leaf)
    return s.mesh((merge(limbs), s.material((0.16, 0.11, 0.07))), (crown, s.material(colour, 0.5)))


def conifer(s: Scene, r: RandomState, count: int, colour: Vec) -> int:
    height, turn = np.repeat(1 - 0.85 * r.rand(count // 16) ** 0.6, 16), np.repeat(r.rand(count // 16), 16)
    reach = (1.03 - height) * 0.26 * r.rand(count) ** 0.6
    along = around(turn, 1, np.full(count, -0.4)) + 0.45 * r.randn(count, 3)
    needles = leaves(r, around(turn, reach, height - 0.3 * reach), 0.07, 0.018, along)
    trunk = tube((0, -0.1, 0), (0, 1, 0), 0.018, 0.002)
    return s.mesh((trunk, s.material((0.13, 0.08, 0.05))), (needles, s.material(colour, 0.6)))


def interior(s: Scene, r: RandomState) -> None:
    paint, white = s.material((0.8, 0.78, 0.74)), s.material((0.85, 0.85, 0.85), 0.35)
    oak = s.material(roughness=0.3, texture=s.texture(wood(r, (0.5, 0.34, 0.22), 2)))
    brass = s.material((0.9, 0.7, 0.35), 0.2, metal=True)
    s.add(quad(3), s.material(roughness=0.25, texture=s.texture(wood(r, (0.72, 0.56, 0.4), 10))), size=6.2)
    for at, size in [
        ((0, 2.9, 0), (6.4, 0.2, 6.4)),
        ((3.1, 1.4, 0), (0.2, 2.8, 6)),
        ((0, 1.4, 3.1), (6.4, 2.8, 0.2)),
        ((-3.1, 0.35, 0), (0.2, 0.7, 6)),
        ((-3.1, 2.65, 0), (0.2, 0.3, 6)),
        ((-3.1, 1.6, -2.6), (0.2, 1.8, 0.8)),
        ((-3.1, 1.6, 1.9), (0.2, 1.8, 2.2)),
    ]:
        s.add(box(), paint, at, size)
    s.add(box(), s.material(tint(r, 0.3, 0.6)), (0, 1.4, -3.1), (6.4, 2.8, 0.2))
    for z in np.linspace(-2.2, 0.8, 5):  # an unglazed window with curtains
        s.add(box(), white, (-3.1, 1.6, z), (0.06, 1.8, 0.05))
    s.add(box(), white, (-3.1, 1.95, -0.7), (0.05, 0.05, 3))
    curtain = surface(
        lambda u, v: vec(0.04 * np.sin(44 * u + 2 * np.sin(3 * v)), 2.7 - 2.6 * v, 0.35 - 0.7 * u), 200, 50
    )
    for z in (-2.45, 1.0):
        s.add(curtain, s.material((0.8, 0.74, 0.62)), (-2.88, 0, z))
    u, v = texel_centres(1024, 1024)
    weave = s.texture((0.88 + 0.05 * noise(r, 512, 512, 0.4)) * np.ones(3))
    pattern = (np.sin(50 * (abs(u - 0.5) + abs(v - 0.5)))[..., None] > 0.3) * (tint(r, 0.5, 0.6) - 0.82) + 0.82
    rug = s.material(texture=s.texture(pattern + 0.03 * noise(r, 1024, 1024, 0.3)))
    s.add(box(), rug, (-0.4, 0.006, -1), (3.2, 0.01, 2.3))
    cloth, x0 = s.material(tint(r, 0.6, 0.45), 0.8, texture=weave), r.uniform(-0.7, -0.4)
    sofa: list[tuple[Vec, Vec]] = [
        ((0, 0.17, 0), (2.4, 0.3, 0.95)),
        ((-1.2, 0.35, 0), (0.25, 0.68, 0.95)),
        ((1.2, 0.35, 0), (0.25, 0.68, 0.95)),
    ]
    sofa += [((x, 0.4, 0.08), (0.74, 0.2, 0.85)) for x in (-0.73, 0, 0.73)]
    sofa += [((x, 0.68, -0.33), (0.76, 0.62, 0.26)) for x in (-0.73, 0, 0.73)]
    for offset, extent in sofa:
        s.add(cushion(56, 8), cloth, np.add(offset, (x0, 0, -2.45)), extent)
    for x in (-0.8, 0.8):
        pillow = s.material(tint(r), 0.8, texture=weave)
        s.add(cushion(48, 3), pillow, (x0 + x, 0.7, -2.5), (0.45, 0.45, 0.16), (-20, -25 * x))
    s.add(cushion(48, 4), cloth, near(r, (-1.9, 0.21, -0.4), (0.2, 0, 0.2)), (0.7, 0.42, 0.7))
    s.add(box(), oak, (-0.4, 0.42, -1), (1.3, 0.04, 0.7))
    s.add(
        merge([tube((x, 0, z), (x, 0.4, z), 0.012, 0.02, 24) for x in (-0.58, 0.58) for z in (-0.3, 0.3)]),
        brass,
        (-0.4, 0, -1),
    )
    for x, material in [
        (-0.8, s.material(tint(r), 0.1)),
        (-0.45, s.material(roughness=0, glass_ior=1.5)),
        (-0.05, brass),
    ]:
        s.add(vase(80, r.uniform(0, 2)), material, near(r, (x, 0.442, -1), (0.04, 0, 0.15)), r.uniform(0.25, 0.38))
    covers = [s.mesh((cushion(8, 30), s.material(tint(r, 0.7, r.uniform(0.2, 0.7)), 0.5))) for _ in range(12)]
    for x in (1.5, 2.9):
        s.add(box(), oak, (x, 1.1, -2.82), (0.04, 2.2, 0.35))
    for y in np.arange(0.1, 2, 0.4):
        s.add(box(), oak, (2.2, y, -2.82), (1.36, 0.03, 0.33))
        s.add(vase(56, r.uniform(0, 3)), s.material(tint(r, 0.3), 0.15), (2.72, y + 0.016, -2.8), 0.28)
        for x in np.arange(1.56, r.uniform(2.2, 2.55), 0.045):
            height = r.uniform(0.2, 0.32)
            s.node((x, y + 0.015 + height / 2, -2.8), (0.042, height, 0.2), mesh=covers[r.randint(12)])
    for x in (-0.6, 0.6):
        art = 0.6 + 0.3 * np.sin(2 * noise(r, 512, 512, 3) + r.uniform(0, 3, 3))
        s.add(box(), oak, (x0 + x, 1.8, -2.985), (0.9, 0.9, 0.03))
        s.add(quad(), s.material(roughness=0.4, texture=s.texture(art)), (x0 + x, 1.8, -2.965), 0.8, UPRIGHT)
    s.add(vase(64, 0), white, (-2.3, 0, -2.4), (0.8, 0.45, 0.8))
    s.node((-2.3, 0.35, -2.4), (1.2, 1.5, 1.2), mesh=broadleaf(s, r, 10000, 0.035, (0.06, 0.22, 0.04)))
    s.add(tube((0, 0, 0), (0, 1.5, 0), 0.015, 0.012, 24), brass, (1.2, 0, -2.4))
    s.add(tube((0, 1.4, 0), (0, 1.75, 0), 0.22, 0.15, 32), s.material((0.8, 0.7, 0.6), emit=(3, 2, 1)), (1.2, 0, -2.4))
    for x in (-0.9, -0.4, 0.1):
        s.add(tube((0, 2.2, 0), (0, 2.8, 0), 0.004, 0.004), brass, (x, 0, -1))
        s.add(tube((0, 2.08, 0), (0, 2.26, 0), 0.13, 0.01, 48), brass, (x, 0, -1))
        s.add(sphere(6), s.lamp((90, 65, 38)), (x, 2.1, -1), 0.04)
    s.environment = sky(r, 1024, near(r, (-1, 0.55, 0.3), 0.1), 9, 3)
    s.camera(near(r, (1.5, 1.35, 2.2), 0.15), (-0.45, 1.1, -2), 46, WIDE)


def product(s: Scene, r: RandomState) -> None:
    sweep = surface(lambda u, v: vec(30 * u - 15, np.logaddexp(0, 14 - 36 * v) / 4, 16 * v - 9.5), 1, 128)
    s.add(sweep, s.material(tint(r, 0.1, 0.4), 0.3))

    def knot(u: Array, v: Array) -> Array:
        def path(t: Array) -> Array:
            return around(2 * t, 1 + 0.4 * np.cos(6 * np.pi * t), 0.5 * np.sin(6 * np.pi * t))

        tangent = unit(path(u + 1e-3) - path(u - 1e-3))
        side, angle = unit(np.cross(tangent, (0, 1, 0))), 2 * np.pi * v[:, None]
        outward: Array = np.sin(angle) * side + np.cos(angle) * np.cross(side, tangent)
        return path(u) + 0.25 * outward

    clear = s.material(roughness=0, glass_ior=1.5)
    lacquer = s.material(tint(r, 0.95, 0.55), 0.45, coat=True)
    a, b, c, d = (vec(x, 0, r.uniform(-0.4, 0.1)) for x in r.permutation([-1.95, -0.65, 0.65, 1.95]))
    s.add(surface(knot, 512, 40), s.material((1, 0.76, 0.34), 0.18, metal=True), a + (0, 0.62, 0), 0.38, (75, 10))
    s.add(vase(144, r.uniform(0, 1)), clear, b + (0, 0.003, 0), 1.5)
    s.add(cushion(96, 5), lacquer, c + (0, 0.45, 0), 0.9, (0, r.uniform(20, 60)))
    s.add(sphere(80), s.material(tint(r, 0.8, 0.6), 0.4, metal=True, coat=True), d + (0, 0.55, 0), 0.55)
    small = [s.material((0.92, 0.92, 0.92), k, metal=True) for k in (0, 0.15, 0.35)]
    small += [clear, s.material(roughness=0.2, glass_ior=1.5), s.material((0.02, 0.02, 0.02), 0.5, coat=True)]
    for x, k in zip(np.linspace(-1.7, 1.7, 6), r.permutation(6), strict=False):
        s.add(sphere(40), small[k], near(r, (x, 0.203, 1.2), (0.08, 0, 0.2)), 0.2)
    s.environment = studio(r, 1024)
    s.camera(near(r, (0, 2, 6), 0.3), (0, 0.45, 0.2), 28, WIDE)


def forest(s: Scene, r: RandomState) -> None:
    waves, phases = 0.03 * r.randn(2, 8), r.uniform(0, 7, 8)

    def ground(x: Array, z: Array) -> Array:
        hills = np.sin(vec(x, z) @ waves + phases).sum(-1) * 2.5 + np.hypot(x, z) / 12
        return vec(x, hills * (1 - np.exp(-(x * x + z * z) / 8000)), z)

    def scatter(meshes: list[int], count: int, start: float, end: float, size: tuple[float, float]) -> None:
        distance, bearing = np.sqrt(r.uniform(start**2, end**2, count)), r.uniform(-0.9, 0.9, count)
        for at in ground(distance * np.sin(bearing), -distance * np.cos(bearing)):
            scale = r.uniform(*size) * near(r, (1, 1, 1), 0.12)
            s.node(at, scale, (r.uniform(-4, 4), r.uniform(0, 360)), mesh=meshes[r.randint(len(meshes))])

    terrain = surface(lambda u, v: ground(800 * u - 400, 520 * v - 460), 200, 130, repeat=(40, 26))
    soil = (0.36, 0.4, 0.2) + noise(r, 512, 512, 1.2) * (0.05, 0.03, 0.02)
    s.add(terrain, s.material(texture=s.texture(soil)))
    trees = [conifer(s, r, 2400, near(r, (0.05, 0.13, 0.04), 0.015)) for _ in range(2)]
    trees += [broadleaf(s, r, 2400, 0.045, near(r, c, 0.02)) for c in [(0.14, 0.28, 0.04), (0.45, 0.28, 0.04)]]
    blades = r.randn(400, 3) * (0.4, 0, 0.4)
    grass = s.mesh((leaves(r, blades, 0.9, 0.03, (0, 1, 0) + 0.25 * r.randn(400, 3)), s.material((0.25, 0.36, 0.07))))
    stone = sphere(10)
    stone = Mesh(stone.positions * (1 + 0.15 * np.sin(stone.positions @ (3 * r.randn(3, 3)))), stone.triangles)
    scatter(trees[:2] + trees, 12000, 42, 420, (8, 17))
    scatter(trees, 14, 22, 42, (3, 9))
    scatter(trees[2:], 1886, 30, 140, (1, 3))
    scatter([grass], 6000, 4, 55, (0.5, 1.1))
    scatter([s.mesh((stone, s.material((0.3, 0.29, 0.27), 0.7)))], 100, 8, 60, (0.2, 0.8))
    s.environment = sky(r, 1024, near(r, (r.choice([-1, 1]), 0.7, 0.45), 0.1), 5)
    s.camera(near(r, (0, 9, 6), 0.5), (r.uniform(-6, 6), 6, -60), 38, WIDE)


def many_lights(s: Scene, r: RandomState) -> None:
    """A street at night: 700 lit windows, 64 lanterns, 8 signs and 8 street lamps."""
    z: float
    asphalt = s.texture((0.33 + 0.04 * noise(r, 512, 512, 0.8)) * np.ones(3))
    s.add(quad(40), s.material(roughness=0.25, texture=asphalt), size=200)
    iron, kerb, panes = s.material((0.3, 0.3, 0.3), 0.4, metal=True), s.material((0.35, 0.35, 0.35)), []
    for side in (-1, 1):
        s.add(box(), kerb, (5.5 * side, 0.06, -30), (3, 0.12, 90))
        for z in range(0, -72, -8):
            floors, x = r.randint(5, 10), side * r.uniform(6, 6.8)
            wall = s.material(tint(r, 0.3, 0.55), 0.7)
            s.add(box(), wall, (x + 4 * side, floors * 1.1 + 0.3, z), (8, floors * 2.2 + 0.6, 7.9))
            for y in 1.5 + 2.2 * np.arange(floors):
                s.add(box(), kerb, (x, y - 0.75, z), (0.5, 0.12, 7.8))
                panes += [((x - 0.03 * side, y, z + dz), -90 * side) for dz in np.linspace(-3.3, 3.3, 8)]
    s.add(box(), kerb, (0, 9, -72), (30, 18, 8))
    panes += [((x, y, -67.95), 0) for x in np.linspace(-5, 5, 9) for y in np.arange(1.5, 17, 2.2)]
    colours = [(1, 0.62, 0.28), (1, 0.8, 0.55), (0.6, 0.78, 1)]
    lit = [s.mesh((quad(), s.lamp(np.multiply(colours[i % 3], k)))) for i, k in enumerate(np.geomspace(0.02, 2.5, 24))]
    dark = s.mesh((quad(), s.material((0.01, 0.01, 0.01), 0.05)))
    for rank, i in enumerate(r.permutation(len(panes))):
        s.node(panes[i][0], (0.6, 1, 1.1), (90, panes[i][1]), mesh=lit[r.randint(24)] if rank < 700 else dark)
    gem = surface(globe, 4, 2, smooth=False)
    for z in range(-2, -34, -8):
        for x in np.linspace(-5.5, 5.5, 16):
            s.add(gem, s.lamp(tint(r, 0.85, 10 ** r.uniform(0.3, 2))), (x, 4.8 + x * x / 25, z + x / 4), 0.11)
    for i in range(8):
        side, z = (-1) ** i, -6.0 * i
        s.add(tube((0, 0, 0), (0, 3.8, 0), 0.07, 0.04), iron, (4.3 * side, 0, z))
        s.add(gem, s.lamp(np.multiply((1, 0.7, 0.35), r.uniform(200, 600))), (4.3 * side, 3.95, z), 0.14)
        s.add(
            quad(),
            s.lamp(tint(r, 0.95, r.uniform(3, 12))),
            (-5.3 * side, r.uniform(3, 5), z - 2),
            (0.6, 1, 1.8),
            UPRIGHT,
        )
        car = near(r, (2.8 * side, 0, z - 1), (0.2, 0, 1.5))
        s.add(cushion(24), s.material(tint(r, 0.8, 0.5), 0.4, coat=True), car + (0, 0.55, 0), (1.7, 0.7, 4))
        s.add(cushion(24, 4), s.material((0.02, 0.02, 0.02), 0.05), car + (0, 0.95, 0.2), (1.45, 0.9, 2.2))
        for x, dz in [(-0.75, -1.2), (-0.75, 1.2), (0.75, -1.2), (0.75, 1.2)]:
            s.add(torus(12, 0.5), s.material((0.02, 0.02, 0.02)), car + (x, 0.33, dz), 0.22, (90, 90))
    s.camera(near(r, (0, 1.9, 9), (0.8, 0.2, 0.5)), (0, 4, -20), 48, WIDE)
