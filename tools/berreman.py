"""Reflection and refraction of a plane wave at a crystal facet, in double precision, by Berreman's 4 x 4 matrix.

It shares neither code nor method with the kernel. The facet is z = 0, wave vectors are (tangent, 0, q) in units of the
vacuum wavenumber, and energy arrives towards +z. Every array's first axis runs over a batch of cases."""

from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]  # real or complex

Y = np.array([0.0, 1.0, 0.0])
ROUNDING = 1e-12  # roots closer than this are equal; smaller imaginary parts are 0


class Cases(NamedTuple):
    outside: Array
    indices: Array
    axes: Array  # one principal axis per row
    theta: Array  # of the incident wave normal, in radians
    is_slow: Array  # whether a wave incident in the crystal is the slow one

    def permittivity(self, power: int = 1) -> Array:
        """Built around the middle principal value, so that rounding in the axes does not split two equal indices."""
        values = self.indices ** (2 * power)
        excess = np.einsum("ni,nij,nik->njk", values - values[:, 1:2], self.axes, self.axes)
        return np.asarray(values[:, 1, None, None] * np.eye(3) + excess)


class Waves(NamedTuple):
    """Arrays of (case, wave, xyz)."""

    k: Array
    e: Array

    def propagates(self) -> Array:
        return np.asarray(self.k[..., 2].imag == 0)

    def poynting(self) -> Array:
        return np.asarray(np.cross(self.e, np.cross(self.k, self.e).conj()).real * self.propagates()[..., None])

    def flux(self) -> Array:
        return np.asarray(abs(self.poynting()[..., 2]))

    def tangential(self) -> Array:
        """A column of Ex, Ey, Hx and Hy for each wave."""
        return np.concatenate([self.e[..., :2], np.cross(self.k, self.e)[..., :2]], -1).swapaxes(1, 2)


class Solution(NamedTuple):
    incident: Waves
    inner: Waves  # the higher index first, and an evanescent wave last
    outer: Waves  # s and p
    amplitudes: Array  # (case, incident wave, the two inner and the two outer), scaled by flux


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300))


def wave_vectors(tangent: Array, q: Array) -> Array:
    return np.stack(np.broadcast_arrays(tangent[:, None], 0, q), -1)


def isotropic_waves(index: Array, tangent: Array, side: int) -> Waves:
    q = side * np.sqrt((index - tangent) * (index + tangent) + 0j)
    k = wave_vectors(tangent, np.stack([q, q], 1))
    p = np.cross(k[:, 0], Y) / index[:, None]
    return Waves(k, np.stack([np.broadcast_to(Y, p.shape), p], 1))


def crystal_waves(permittivity: Array, tangent: Array, side: int) -> Waves:
    """Returns the two waves that propagate or decay towards `side`."""
    t = tangent[:, None]
    ex, ey, hx, hy = np.broadcast_to(np.eye(4)[:, None], (4, len(t), 4))
    bottom = permittivity[:, 2]
    ez = -(t * hy + bottom[:, :1] * ex + bottom[:, 1:2] * ey) / bottom[:, 2:]
    to_field = np.stack([ex, ey, ez], 1)
    d = permittivity @ to_field
    q, vectors = np.linalg.eig(np.stack([hy + t * ez, -hx, t * t * ey - d[:, 1], d[:, 0]], 1))
    q = np.where(abs(q.imag) < ROUNDING, q.real, q) + 0j
    four = Waves(wave_vectors(tangent, q), unit((to_field @ vectors).swapaxes(1, 2)))

    outgoing = np.argsort(-side * (four.poynting()[..., 2] + q.imag))[:, :2]
    rank = np.take_along_axis(np.where(four.propagates(), -abs(q), abs(q.imag)), outgoing, 1)
    chosen = np.take_along_axis(outgoing, np.argsort(rank), 1)[..., None]
    k, e = (np.take_along_axis(part, chosen, 1) for part in four)

    are_alike = abs(k[:, 0, 2] - k[:, 1, 2]) < ROUNDING  # any two fields will do, so take s and p
    s_and_p = np.stack([np.broadcast_to(Y, k[:, 0].shape), unit(np.cross(k[:, 0], Y))], 1)
    return Waves(k, np.where(are_alike[:, None, None], s_and_p, e))


def incident_mode(cases: Cases) -> Waves:
    """D is an eigenvector of the inverse permittivity across the wave normal, with the eigenvalue 1 / n^2."""
    normal = np.stack([np.sin(cases.theta), np.zeros_like(cases.theta), np.cos(cases.theta)], 1)
    across = np.stack([np.broadcast_to(Y, normal.shape), np.cross(normal, Y)], 2)
    inverse = cases.permittivity(-1)
    values, vectors = np.linalg.eigh(across.swapaxes(1, 2) @ inverse @ across)
    each, sheet = np.arange(len(normal)), np.where(cases.is_slow, 0, 1)
    e = (inverse @ across @ vectors)[each, :, sheet]
    return Waves((normal / np.sqrt(values[each, sheet, None]))[:, None], unit(e)[:, None])


def match_fields(incident: Waves, inner: Waves, outer: Waves, inner_side: int) -> Solution:
    leaving = np.concatenate([inner.tangential(), -outer.tangential()], 2) * inner_side
    fields = np.linalg.solve(leaving, incident.tangential()).swapaxes(1, 2)
    fluxes = np.concatenate([inner.flux(), outer.flux()], 1)
    return Solution(incident, inner, outer, fields * np.sqrt(fluxes[:, None] / incident.flux()[..., None]))


def enter(cases: Cases) -> Solution:
    """The incident waves are s and p."""
    tangent = cases.outside * np.sin(cases.theta)
    incident, reflected = (isotropic_waves(cases.outside, tangent, side) for side in (1, -1))
    return match_fields(incident, crystal_waves(cases.permittivity(), tangent, 1), reflected, 1)


def leave(cases: Cases) -> Solution:
    incident = incident_mode(cases)
    tangent = incident.k[:, 0, 0]
    reflected = crystal_waves(cases.permittivity(), tangent, -1)
    return match_fields(incident, reflected, isotropic_waves(cases.outside, tangent, 1), -1)
