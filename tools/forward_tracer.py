"""A light tracer for the caustics of convex solids over the Lambert floor Y = 0. It shares no code with Rutile.

Photons start on a box around the solids, and carry a complex electric field, so Fresnel's equations are exact for any
polarisation. A later solid fills its overlap with an earlier one, which makes rings and filled bottles.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from tools.scenes.vectors import Array, Vec, unit, vec

STEP = 1e-7  # off a surface, for scenes about a metre across
BATCH = 1 << 16
LUMINOUS_WAVELENGTHS = (557, 42)  # the mean and the deviation of a Gaussian that is close to the eye's sensitivity
UP = np.array([0.0, 1.0, 0.0])


def dot(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("...i,...i", a, b))


def tangents(axis: Array) -> tuple[Array, Array]:
    first = unit(np.cross(axis, (0.5377, 0.3188, -0.7806)))
    return first, np.cross(axis, first)


def across(axis: Array, radius: Array | float, turn: Array) -> Array:
    """Vectors of this length at right angles to the axis."""
    first, second = tangents(axis)
    x, y = radius * np.cos(2 * np.pi * turn), radius * np.sin(2 * np.pi * turn)
    return np.asarray(first * x[:, None] + second * y[:, None])


def tilted(axis: Array, cosine: Array, turn: Array) -> Array:
    return np.asarray(axis * cosine[:, None] + across(axis, np.sqrt(1 - cosine**2), turn))


class Numbers:
    """Uniform numbers. The first dimensions are a shifted Kronecker sequence, and the rest are independent."""

    def __init__(self, seed: Sequence[int]) -> None:
        self.generator = np.random.default_rng(seed)
        self.steps = iter(np.sqrt([2, 3, 7, 13, 19, 29, 37, 43, 53, 61, 71, 79]))

    def draw(self, indices: Array) -> Array:
        step = next(self.steps, None)
        if step is None:
            return np.asarray(self.generator.random(len(indices)))
        sequence = indices * step + self.generator.random()
        return np.asarray(sequence - np.floor(sequence))  # many times quicker than % 1


# ---- Solids ----


@dataclass(frozen=True)
class Clear:
    index: float | Callable[[Array], Array]  # a function takes nanometres
    absorption: Vec = (0, 0, 0)  # of red, green and blue, in each metre

    def indices(self, wavelengths: Array) -> Array:
        return self.index(wavelengths) if callable(self.index) else np.full(len(wavelengths), self.index)


@dataclass(frozen=True)
class Mirror:
    """It reflects all light, with GGX's distribution of normals. Masking is left out, so keep `alpha` small."""

    alpha: float = 0


Material = Clear | Mirror
AIR = Clear(1)


def diamond_index(nanometres: Array) -> Array:
    """Peter's formula of 1923."""
    square = (nanometres / 1000) ** 2
    return np.asarray(np.sqrt(1 + 0.3306 * square / (square - 0.175**2) + 4.3356 * square / (square - 0.106**2)))


class Solid(Protocol):
    material: Material
    low: Array
    high: Array

    def span(self, origin: Array, direction: Array) -> tuple[Array, Array]:
        """The distances at which lines enter and leave. The first is not the lesser if a line misses."""

    def normal(self, point: Array) -> Array: ...


def round_span(offset: Array, direction: Array, radius: float) -> tuple[Array, Array]:
    square = np.maximum(dot(direction, direction), 1e-30)
    middle = -dot(offset, direction) / square
    half = np.sqrt(np.maximum(middle**2 - (dot(offset, offset) - radius**2) / square, 0))
    return middle - half, middle + half


class Ball:
    def __init__(self, material: Material, centre: Vec, radius: float) -> None:
        self.material, self.centre, self.radius = material, np.array(centre, float), radius
        self.low, self.high = self.centre - radius, self.centre + radius

    def span(self, origin: Array, direction: Array) -> tuple[Array, Array]:
        return round_span(origin - self.centre, direction, self.radius)

    def normal(self, point: Array) -> Array:
        return unit(point - self.centre)


class Cylinder:
    """It stands along Y."""

    def __init__(self, material: Material, centre: Vec, radius: float, height: float) -> None:
        self.material, self.centre, self.radius, self.height = material, np.array(centre, float), radius, height
        self.low, self.high = (self.centre + sign * np.array([radius, height / 2, radius]) for sign in (-1, 1))

    def span(self, origin: Array, direction: Array) -> tuple[Array, Array]:
        near, far = round_span((origin - self.centre)[:, ::2], direction[:, ::2], self.radius)
        caps = [(end[1] - origin[:, 1]) / (direction[:, 1] + 1e-30) for end in (self.low, self.high)]
        return np.maximum(near, np.minimum(*caps)), np.minimum(far, np.maximum(*caps))

    def normal(self, point: Array) -> Array:
        x, y, z = (point - self.centre).T
        on_cap = abs(abs(y) - self.height / 2) < abs(np.hypot(x, z) - self.radius)
        return unit(vec(x * ~on_cap, y * on_cap, z * ~on_cap))


class Polyhedron:
    """The planes of a convex mesh."""

    def __init__(self, material: Material, positions: Array, triangles: Array) -> None:
        self.material, self.low, self.high = material, positions.min(0), positions.max(0)
        a, b, c = positions[triangles].swapaxes(0, 1)
        normals = unit(np.cross(b - a, c - a))
        normals *= np.sign(dot(normals, a - positions.mean(0)))[:, None]
        is_first = ~np.tril(normals @ normals.T > 1 - 1e-9, -1).any(1)
        self.normals, self.offsets = normals[is_first], dot(normals, a)[is_first]
        if (positions @ self.normals.T - self.offsets).max() > 1e-5:
            raise ValueError("the mesh is not convex")

    def span(self, origin: Array, direction: Array) -> tuple[Array, Array]:
        near, far = np.full(len(origin), -np.inf), np.full(len(origin), np.inf)
        (x, y, z), (dx, dy, dz) = origin.T.copy(), direction.T.copy()
        for (a, b, c), offset in zip(self.normals, self.offsets, strict=True):
            slope = a * dx + b * dy + c * dz + 1e-30
            distance, entering = (offset - a * x - b * y - c * z) / slope, np.copysign(np.inf, -slope)
            near = np.maximum(near, np.minimum(distance, entering))
            far = np.minimum(far, np.maximum(distance, entering))
        return near, far

    def normal(self, point: Array) -> Array:
        return np.asarray(self.normals[(point @ self.normals.T - self.offsets).argmax(1)])


# ---- Lights ----


class Light(Protocol):
    def sample(self, points: Array, u: Array, v: Array) -> tuple[Array, Array]:
        """Directions towards the light, and estimates of the irradiance on surfaces that face along them."""


@dataclass(frozen=True)
class Sun:
    toward: Vec
    irradiance: float
    degrees: float  # its radius

    def sample(self, points: Array, u: Array, v: Array) -> tuple[Array, Array]:
        rim = math.cos(math.radians(self.degrees))
        return tilted(unit(self.toward), 1 - u * (1 - rim), v), np.full(len(u), 2 * self.irradiance / (1 + rim))


@dataclass(frozen=True)
class Sky:
    radiance: float

    def sample(self, points: Array, u: Array, v: Array) -> tuple[Array, Array]:
        return tilted(UP, u, v), np.full(len(u), 2 * np.pi * self.radiance)


@dataclass(frozen=True)
class Lamp:
    """A Lambert disc that shines along `facing`. Without that it is a point or a small sphere."""

    position: Vec
    candela: float
    radius: float = 0
    facing: Vec | None = None

    def sample(self, points: Array, u: Array, v: Array) -> tuple[Array, Array]:
        axis = unit(points - self.position if self.facing is None else self.facing)
        offset = across(axis, self.radius * np.sqrt(u), v) + self.position - points
        toward = unit(offset)
        return toward, self.candela * np.maximum(-dot(toward, axis), 0) / dot(offset, offset)


# ---- Transport ----


def fresnel(cosine: Array, ratio: Array) -> tuple[Array, Array, Array]:
    """The reflected amplitudes of s and p light, and the cosine beyond. `ratio` is the far index over the near one."""
    root = np.sqrt(ratio**2 - 1 + cosine**2 + 0j)
    return (cosine - root) / (cosine + root), (ratio**2 * cosine - root) / (ratio**2 * cosine + root), root.real / ratio


def cross_interface(direction: Array, field: Array, normal: Array, ratio: Array, u: Array) -> tuple[Array, Array]:
    """Reflects or refracts at random. Gives the new direction and unit field. `normal` faces the arriving light."""
    cosine = -dot(direction, normal)
    s = unit(np.cross(direction + (1e-10, 0, 2e-10), normal))
    amplitudes = np.stack([dot(field, s), dot(field, np.cross(direction, s))])
    r_s, r_p, beyond = fresnel(cosine, ratio)
    r = np.stack([r_s, r_p])
    reflects = (u < (abs(r * amplitudes) ** 2).sum(0)) | (beyond <= 0)
    amplitudes *= np.where(reflects, r, np.sqrt(np.maximum(1 - abs(r) ** 2, 0)))
    amplitudes /= np.sqrt((abs(amplitudes) ** 2).sum(0))
    onward = direction * np.where(reflects, 1, 1 / ratio)[:, None]
    onward += normal * np.where(reflects, 2 * cosine, cosine / ratio - beyond)[:, None]
    return onward, s * amplitudes[0][:, None] + np.cross(onward, s) * amplitudes[1][:, None]


def reflect_off_mirror(direction: Array, normal: Array, alpha: float, u: Array, v: Array) -> tuple[Array, Array]:
    """The new direction and its weight (Walter et al. 2007, equations 35 and 41)."""
    facet = tilted(normal, 1 / np.sqrt(1 + alpha**2 * u / (1 - u)), v)
    cosine = -dot(direction, facet)
    onward = direction + 2 * cosine[:, None] * facet
    return onward, np.maximum(cosine, 0) * (dot(onward, normal) > 0) / (-dot(direction, normal) * dot(facet, normal))


class Photons(NamedTuple):
    number: Array
    origin: Array
    direction: Array
    field: Array
    power: Array  # red, green and blue
    wavelength: Array
    has_scattered: Array  # at a solid, since it left the light or the floor

    def where(self, chosen: Array) -> "Photons":
        rows = np.flatnonzero(chosen)
        return Photons(*(column.take(rows, 0) for column in self))


@dataclass(frozen=True)
class Scene:
    solids: Sequence[Solid]
    lights: Sequence[Light]
    albedo: float = 0  # of the floor
    polarised: bool = True  # False: each surface meets unpolarised light, as in an RGB renderer
    floor_width: float = math.inf  # of a square about the origin
    most_events: int = 100

    def albedo_at(self, points: Array) -> Array:
        return np.asarray(self.albedo * (abs(points).max(1, initial=0) < self.floor_width / 2))

    def is_hidden(self, points: Array, toward: Array) -> Array:
        """Whether rays from outside the solids meet one. Lamps must be further away than all solids."""
        hidden = np.zeros(len(points), bool)
        rays = np.arange(len(points))
        while len(rays):
            distance, _, _, beyond = self.next_boundary(points, toward)
            hidden[rays] = np.isfinite(distance) & np.array([m != AIR for m in self.materials])[beyond]
            goes_on = np.isfinite(distance) & ~hidden[rays]
            rays, toward = rays[goes_on], toward[goes_on]
            points = points[goes_on] + toward * (distance[goes_on, None] + STEP)
        return hidden

    def direct(self, points: Array, numbers: Numbers) -> Array:
        """Estimates of the irradiance that comes straight from the lights to points of the floor."""
        total, indices = np.zeros(len(points)), np.arange(len(points))
        for light in self.lights:
            toward, irradiance = light.sample(points, numbers.draw(indices), numbers.draw(indices))
            total += irradiance * np.maximum(toward[:, 1], 0) * ~self.is_hidden(points, toward)
        return total

    def caustic(self, photons: int, seed: int = 0) -> Iterator[tuple[Array, Array]]:
        """Batches of the places and RGB powers of all other light on the floor. Each light starts this many photons."""
        sources: list[tuple[Light, int]] = [(light, photons) for light in self.lights]
        if self.albedo > 0:
            sources.append((LitFloor(self, seed), photons // 3))
        for number, (light, count) in enumerate(sources):
            for first in range(0, count, BATCH):
                numbers = Numbers([seed, number, first])
                yield self.follow(self.emit(light, min(BATCH, count - first), count, numbers), numbers)

    @property
    def materials(self) -> list[Material]:
        return [AIR, *(solid.material for solid in self.solids)]

    def next_boundary(self, origin: Array, direction: Array) -> tuple[Array, Array, Array, Array]:
        """Its distance, its solid, and the indices in `materials` before and beyond it."""
        near, far = np.stack([solid.span(origin, direction) for solid in self.solids], 1)
        ahead = np.where((near < far) & (far > 0), np.where(near > 0, near, far), np.inf)
        distance = ahead.min(0)
        ranks = np.arange(1, len(self.solids) + 1)[:, None]
        before, beyond = ((ranks * ((near < t) & (t < far))).max(0) for t in (0, distance + STEP))
        return distance, ahead.argmin(0), before, beyond

    def emit(self, light: Light, count: int, total: int, numbers: Numbers) -> Photons:
        """A light sample at the box's centre picks the faces in proportion to the light that they get."""
        low = np.maximum(np.min([solid.low for solid in self.solids], 0) - 1e-4, (-np.inf, STEP, -np.inf))
        high = np.max([solid.high for solid in self.solids], 0) + 1e-4
        indices, normals = np.arange(count), np.concatenate([-np.eye(3), np.eye(3)])
        areas = np.tile(np.prod(high - low) / (high - low), 2)
        toward, _ = light.sample(np.tile((low + high) / 2, (256, 1)), *numbers.generator.random((2, 256)))
        shares = areas * (np.maximum(toward @ normals.T, 0).mean(0) + 0.02)
        shares /= shares.sum()
        face = np.searchsorted(shares.cumsum()[:-1], numbers.draw(indices))
        place = np.stack([numbers.draw(indices), numbers.draw(indices), face // 3], 1)
        origin = low + (high - low) * np.take_along_axis(place, (np.arange(3) + 2 - face[:, None]) % 3, 1)
        toward, irradiance = light.sample(origin, numbers.draw(indices), numbers.draw(indices))
        power = irradiance * dot(toward, normals[face]) * (areas / shares)[face] / total
        field = across(toward, 1, numbers.draw(indices)).astype(complex)
        wavelength = numbers.generator.normal(*LUMINOUS_WAVELENGTHS, count)
        photons = Photons(indices, origin, -toward, field, vec(power, power, power), wavelength, indices < 0)
        return photons.where(power > 0)

    def follow(self, photons: Photons, numbers: Numbers) -> tuple[Array, Array]:
        places, powers = [np.zeros((0, 3))], [np.zeros((0, 3))]
        absorptions = np.array([m.absorption if isinstance(m, Clear) else (0, 0, 0) for m in self.materials], float)
        for _ in range(self.most_events):
            if not len(photons.number):
                break
            distance, solid, before, beyond = self.next_boundary(photons.origin, photons.direction)
            descent = -photons.direction[:, 1]
            to_floor = np.where(descent > 0, photons.origin[:, 1] / np.maximum(descent, 1e-30), np.inf)
            lands, meets = (to_floor < distance) & photons.has_scattered, distance < to_floor
            length = np.where(lands | meets, np.minimum(distance, to_floor), 0)[:, None]
            photons.origin[:] += photons.direction * length
            photons.power[:] *= np.exp(-absorptions[before] * length)
            landed = photons.where(lands)
            places.append(landed.origin)
            powers.append(landed.power)
            scattered = self.scatter(photons.where(meets), solid[meets], before[meets], beyond[meets], numbers)
            photons = Photons(*map(np.concatenate, zip(scattered, self.bounce(landed, numbers), strict=True)))
            photons.origin[:] += STEP * photons.direction
        return np.concatenate(places), np.concatenate(powers)

    def bounce(self, landed: Photons, numbers: Numbers) -> Photons:
        kept = landed.where(numbers.generator.random(len(landed.number)) < self.albedo_at(landed.origin))
        u, v, turn = numbers.generator.random((3, len(kept.number)))
        direction = tilted(UP, np.sqrt(u), v)
        return kept._replace(direction=direction, field=across(direction, 1, turn), has_scattered=u < 0)

    def scatter(self, photons: Photons, solid: Array, before: Array, beyond: Array, numbers: Numbers) -> Photons:
        count, rows = len(solid), np.arange(len(solid))
        normal = np.empty((count, 3))
        for number, one in enumerate(self.solids):
            normal[solid == number] = one.normal(photons.origin[solid == number])
        normal *= -np.sign(dot(normal, photons.direction))[:, None]
        indices = np.stack([(m if isinstance(m, Clear) else AIR).indices(photons.wavelength) for m in self.materials])
        field = photons.field if self.polarised else across(photons.direction, 1, numbers.generator.random(count))
        ratio, u = indices[beyond, rows] / indices[before, rows], numbers.draw(photons.number)
        direction, field = cross_interface(photons.direction, field.astype(complex), normal, ratio, u)
        for number, material in enumerate(self.materials):
            if isinstance(material, Mirror):
                hit = beyond == number
                u, v, turn = numbers.generator.random((3, hit.sum()))
                direction[hit], weight = reflect_off_mirror(photons.direction[hit], normal[hit], material.alpha, u, v)
                photons.power[hit] *= weight[:, None]
                field[hit] = across(direction[hit], 1, turn)
        has_scattered = photons.has_scattered | (ratio != 1) | (dot(direction, normal) > 0)
        photons = photons._replace(direction=direction, field=field, has_scattered=has_scattered)
        return photons.where(photons.power.max(1, initial=0) > 0)


class LitFloor:
    """The direct light that the floor sends back up."""

    def __init__(self, scene: Scene, seed: int) -> None:
        self.scene, self.numbers = scene, Numbers([seed])

    def sample(self, points: Array, u: Array, v: Array) -> tuple[Array, Array]:
        toward = tilted(-UP, np.maximum(u, 1e-9), v)
        on_floor = points - toward * (points[:, 1] / toward[:, 1])[:, None]
        return toward, 2 * self.scene.albedo_at(on_floor) * self.scene.direct(on_floor, self.numbers)


# ---- Pictures ----


class View(Protocol):
    """A square picture of the floor. Pixel coordinates run right and down from its corner."""

    @property
    def side(self) -> int: ...

    def floor_at(self, pixels: Array) -> Array: ...

    def pixels_at(self, points: Array) -> Array: ...


@dataclass(frozen=True)
class Plan:
    """From straight above, with +X to the right and +Z down."""

    centre: tuple[float, float]
    width: float
    side: int

    def floor_at(self, pixels: Array) -> Array:
        x, z = ((pixels / self.side - 0.5) * self.width + self.centre).T
        return vec(x, 0, z)

    def pixels_at(self, points: Array) -> Array:
        return np.asarray(((points[:, ::2] - self.centre) / self.width + 0.5) * self.side)


@dataclass(frozen=True)
class Perspective:
    """A pinhole camera that looks at the origin."""

    eye: Vec
    degrees: float  # from edge to edge
    side: int

    @property
    def axes(self) -> Array:
        """A pixel to the right, a pixel down, and the way to the picture's middle."""
        ahead = -unit(self.eye)
        right, pixel = unit(np.cross(ahead, UP)), 2 * math.tan(math.radians(self.degrees) / 2) / self.side
        return np.stack([right * pixel, np.cross(ahead, right) * pixel, ahead])

    def floor_at(self, pixels: Array) -> Array:
        rays = vec(*(pixels - self.side / 2).T, 1) @ self.axes
        return np.asarray(self.eye - rays * self.eye[1] / rays[:, 1:2])

    def pixels_at(self, points: Array) -> Array:
        seen = (points - self.eye) @ np.linalg.inv(self.axes)
        return np.asarray(seen[:, :2] / np.maximum(seen[:, 2:], 1e-9) + self.side / 2)


def pixel_corners(side: int) -> Array:
    return np.indices((side, side))[::-1].reshape(2, -1).T.astype(float)


def direct_picture(scene: Scene, view: View, samples: int, seed: int = 0) -> Array:
    """The mean direct irradiance in each pixel, as (side, side, 1)."""
    corners, numbers = np.repeat(pixel_corners(view.side), samples, 0), Numbers([seed])
    indices = np.arange(len(corners))
    points = view.floor_at(corners + np.stack([numbers.draw(indices), numbers.draw(indices)], 1))
    return np.asarray(scene.direct(points, numbers).reshape(view.side, view.side, samples).mean(2, keepdims=True))


def caustic_picture(scene: Scene, view: View, photons: int, seed: int = 0) -> Array:
    """The mean of all other irradiance in each pixel, as (side, side, 3)."""
    side = view.side
    power = np.zeros((3, side * side))
    for places, powers in scene.caustic(photons, seed):
        pixels = view.pixels_at(places)
        inside = ((pixels >= 0) & (pixels < side)).all(1)
        cells = pixels[inside].astype(int) @ (1, side)
        power += [np.bincount(cells, channel, side * side) for channel in powers[inside].T]
    a, b, c, d = (view.floor_at(pixel_corners(side) + step) for step in [(0, 0), (1, 0), (1, 1), (0, 1)])
    areas = np.linalg.norm(np.cross(c - a, d - b), axis=1) / 2
    return np.asarray((power / areas).T.reshape(side, side, 3))
