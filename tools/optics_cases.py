"""Random test cases of light hitting a facet: ordinary ones, and ones that are hard in single precision."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tools.berreman import Array, Cases, incident_mode, unit

CRYSTALS = {
    "calcite": (1.6583, 1.6583, 1.4861),
    "quartz": (1.5442, 1.5442, 1.5533),
    "sapphire": (1.7681, 1.7681, 1.76),
    "zircon": (1.925, 1.925, 1.984),
    "moissanite": (2.6474, 2.6474, 2.689),
    "rutile": (2.6129, 2.6129, 2.9086),
    "topaz": (1.606, 1.609, 1.616),
    "potassium_niobate": (2.181, 2.2953, 2.3479),
}
INTERFACES = [(1.0, 1.333), (1.0, 1.5167), (1.0, 1.7162), (1.0, 2.1585), (1.0, 2.4173), (1.333, 2.4173)]
LIQUIDS = [1.333, 1.74]

# How many cases of each kind a crystal has.
ENTRIES = {"general": 9, "normal": 1, "aligned": 2, "grazing": 2, "immersed": 2, "near_axis": 6, "near_critical": 3}
EXITS = {"partial": 5, "total": 4, "normal": 1, "aligned": 1, "immersed": 1, "near_critical": 4, "near_axis_in": 3}
EXITS |= {"near_axis_out": 3, "near_cutoff": 2, "grazing": 1, "normal_leaving": 1}

Random = np.random.Generator


class Case(NamedTuple):
    material: str
    kind: str
    outside: float
    indices: Array
    axes: Array
    theta: float = 0.0
    is_slow: bool = False

    def at(self, thetas: Array) -> Cases:
        outside, indices, axes, is_slow = (
            np.broadcast_to(part, (len(thetas), *np.shape(part)))
            for part in (self.outside, self.indices, self.axes, self.is_slow)
        )
        return Cases(outside, indices, axes, thetas, is_slow)

    def tangents(self, thetas: Array) -> Array:
        return incident_mode(self.at(thetas)).k[:, 0, 0]


def degrees_between(random: Random, low: float, high: float) -> float:
    return float(np.radians(random.uniform(low, high)))


def small_angle(random: Random, least: float = 0.003, most: float = 1.0) -> float:
    """A log-uniform angle of either sign, in radians. The bounds are in degrees."""
    return float(np.radians(least * (most / least) ** random.random()) * random.choice([-1, 1]))


def frame_around(random: Random, z: Array) -> Array:
    x = unit(np.cross(random.normal(size=3), z))
    return np.stack([x, np.cross(z, x), z])


def axes_towards(random: Random, indices: Array, theta: float, miss: float) -> Array:
    """Principal axes that put an optic axis at the angle `miss` from the wave normal at `theta`."""
    first, second, third = indices**-2.0
    lean = (first - second) / (first - third)
    optic_axis = np.array([np.sqrt(abs(lean)) * random.choice([-1, 1]), 0, np.sqrt(1 - lean)])
    target = np.array([np.sin(miss), 0, np.cos(miss)]) @ frame_around(
        random, np.array([np.sin(theta), 0, np.cos(theta)])
    )
    return np.asarray(frame_around(random, optic_axis * random.choice([-1, 1])).T @ frame_around(random, target))


def cutoff(case: Case) -> tuple[float, float]:
    """The angle at which the case's wave has its largest tangential wave number, and that wave number."""
    best, reach = np.pi / 2, 0.3
    for _ in range(4):
        thetas = best + np.linspace(-reach, reach, 41)
        tangents = case.tangents(thetas)
        best, reach = thetas[tangents.argmax()], reach / 20
    return best, tangents.max()


def angle_of(case: Case, tangent: float) -> float:
    """The smallest angle at which the case's wave has this tangential wave number."""
    low, high = 0.0, cutoff(case)[0]
    for _ in range(4):
        thetas = np.linspace(low, high, 41)
        reached = max(int((case.tangents(thetas) >= tangent).argmax()), 1)
        low, high = thetas[reached - 1 : reached + 1]
    return low


def any_case(random: Random, material: str, kind: str) -> Case:
    axes = frame_around(random, unit(random.normal(size=3)))
    if kind == "aligned":
        axes = np.roll(np.eye(3), random.integers(3), 0)
    outside = random.choice(LIQUIDS) if kind == "immersed" else 1.0
    theta = 0 if kind == "normal" else degrees_between(random, 0, 84)
    return Case(material, kind, outside, np.array(CRYSTALS[material]), axes, theta, random.random() < 0.5)


def entry_case(random: Random, material: str, kind: str) -> Case:
    case = any_case(random, material, kind)
    match kind:
        case "grazing":
            return case._replace(theta=degrees_between(random, 85, 89.9))
        case "near_axis" | "on_axis":
            refracted = np.arcsin(np.sin(case.theta) / case.indices[1])
            miss = small_angle(random, 0.01, 3) if kind == "near_axis" else 0
            return case._replace(axes=axes_towards(random, case.indices, refracted, miss))
        case "near_critical":
            outside = round(case.indices.max() + 0.15, 2)
            return case._replace(outside=outside, theta=np.arcsin(cutoff(case)[1] / outside) + small_angle(random))
    return case


def exit_case(random: Random, material: str, kind: str) -> Case:
    """The wave's energy may flow away from the facet; the caller rejects such cases."""
    case = any_case(random, material, kind)
    match kind:
        case "partial":
            return case._replace(theta=random.uniform(0, angle_of(case, 1) - np.radians(1)))
        case "total":
            return case._replace(theta=random.uniform(angle_of(case, 1) + np.radians(1), np.radians(84)))
        case "near_critical":
            return case._replace(theta=angle_of(case, 1) + small_angle(random))
        case "near_axis_in":
            return case._replace(axes=axes_towards(random, case.indices, case.theta, small_angle(random, 0.01, 3)))
        case "near_axis_out":
            case = case._replace(
                axes=axes_towards(random, case.indices, np.pi - case.theta, small_angle(random, 0.01, 3))
            )
            return case._replace(theta=angle_of(case, case.indices[1] * np.sin(case.theta)))
        case "near_cutoff":
            case, fast = case._replace(is_slow=True), case._replace(is_slow=False)
            return case._replace(theta=angle_of(case, cutoff(fast)[1]) + small_angle(random))
        case "grazing":
            return case._replace(theta=degrees_between(random, 84, 89.5))
        case "normal_leaving":
            beyond = cutoff(case)[0] - np.pi / 2
            return case._replace(theta=np.pi / 2 + beyond * random.uniform(0.1, 0.7) if beyond > 1e-3 else np.pi)
    return case


def arrives(case: Case) -> bool:
    return bool(unit(incident_mode(case.at(np.array([case.theta]))).poynting())[0, 0, 2] > 3e-4)


def entry_cases(random: Random) -> Iterator[Case]:
    for material, indices in CRYSTALS.items():
        kinds = [kind for kind, count in ENTRIES.items() for _ in range(count)]
        for kind in [*kinds, "on_axis" if indices[0] == indices[1] else "near_axis"]:
            yield entry_case(random, material, kind)


def exit_cases(random: Random) -> Iterator[Case]:
    for material in CRYSTALS:
        for kind in (kind for kind, count in EXITS.items() for _ in range(count)):
            while not arrives(case := exit_case(random, material, kind)):
                pass
            yield case


def isotropic_cases(random: Random) -> Iterator[Case]:
    for near, far in (way for pair in INTERFACES for way in (pair, pair[::-1])):
        angles = [("normal", 0.0), ("brewster", np.arctan(far / near))]
        angles += [("grazing", degrees_between(random, 85, 89.9)) for _ in range(2)]
        angles += [("general", degrees_between(random, 0, 85)) for _ in range(10)]
        if far < near:
            angles += [("near_critical", np.arcsin(far / near) + small_angle(random)) for _ in range(6)]
        for kind, theta in angles:
            yield Case("", kind, near, np.full(3, far), np.eye(3), theta)
