"""Writes the three CSV files that `rutile verify --optics` reads: python3 -m tools.optics_rows FOLDER --seed 7"""

import argparse
import csv
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tools.berreman import Array, Cases, Solution, Waves, enter, incident_mode, leave, unit
from tools.optics_cases import Case, Random, entry_cases, exit_cases, isotropic_cases

Columns = dict[str, Array]

FLOAT_ROUNDING = 2.0**-24
PERTURBATIONS = 8
PAULI = np.array(
    [[[1, 0], [0, 1]], [[1, 0], [0, -1]], [[0, 1], [1, 0]], [[0, -1j], [1j, 0]]]
)  # a Stokes parameter each


def batch_of(cases: list[Case]) -> Cases:
    return Cases(*(np.array([getattr(case, field) for case in cases]) for field in Cases._fields))


def perturbed(random: Random, cases: Cases) -> Cases:
    """Perturbs each input by one float rounding. Equal indices stay equal, and the axes stay orthogonal."""

    def roundings(*shape: int) -> Array:
        return np.asarray(random.choice([-FLOAT_ROUNDING, FLOAT_ROUNDING], (len(cases.theta), *shape)))

    indices = cases.indices * (1 + roundings(3))
    indices[:, 0] = np.where(cases.indices[:, 0] == cases.indices[:, 1], indices[:, 1], indices[:, 0])
    axes = cases.axes + np.cross(roundings(1, 3), cases.axes)
    return cases._replace(indices=indices, axes=axes, theta=cases.theta + roundings())


def sensitivities(random: Random, cases: Cases, solve: Callable[[Cases], Solution]) -> Columns:
    exact, changes = solve(cases), []
    for _ in range(PERTURBATIONS):
        moved = solve(perturbed(random, cases))
        incident, inner, outer = (
            np.where((ours.e * theirs.e).real.sum(-1) < 0, -1, 1)
            for ours, theirs in zip(exact[:3], moved[:3], strict=True)
        )
        signs = incident[..., None] * np.concatenate([inner, np.ones_like(outer)], 1)[:, None]
        rays = [unit(np.concatenate([each.inner.poynting(), each.outer.poynting()], 1)) for each in (exact, moved)]
        fields = (moved.inner.e * inner[..., None] - exact.inner.e) * exact.inner.propagates()[..., None]
        differences = moved.amplitudes * signs - exact.amplitudes, rays[1] - rays[0], fields
        changes.append([abs(difference).max((1, 2)) for difference in differences])
    return dict(zip(["sens_amplitude", "sens_direction", "sens_field"], np.max(changes, 0), strict=True))


def vector_columns(name: str, vectors: Array) -> Columns:
    return {f"{name}_{axis}": vectors[:, i].real for i, axis in enumerate("xyz")}


def complex_columns(name: str, values: Array) -> Columns:
    return {f"{name}_re": values.real, f"{name}_im": values.imag}


def amplitude_columns(name: str, values: Array) -> Columns:
    return {f"{name}_power": abs(values) ** 2} | complex_columns(name, values)


def crystal_columns(cases: Cases) -> Columns:
    columns = {"n_outside": cases.outside} | {f"n{i + 1}": cases.indices[:, i] for i in range(3)}
    for i in range(3):
        columns |= vector_columns(f"axis{i + 1}", cases.axes[:, i])
    return columns | {"theta_deg": np.degrees(cases.theta)}


def wave_columns(name: str, cases: Cases, waves: Waves, which: int) -> Columns:
    propagates = waves.propagates()[:, which]
    k, ray, e = (part[:, which].real * propagates[:, None] for part in (waves.k, waves.poynting(), waves.e))
    index, along = np.linalg.norm(k, axis=1), cases._replace(theta=np.arctan2(k[:, 0], k[:, 2]))
    slow, fast = (
        np.linalg.norm(incident_mode(along._replace(is_slow=np.array(is_slow))).k[:, 0], axis=1)
        for is_slow in (True, False)
    )
    sheet = np.where(propagates, np.where(2 * index > slow + fast, "slow", "fast"), "evanescent")
    columns = {f"{name}_sheet": sheet, f"{name}_n": index}
    for part, vectors in {"k": k, "ray": ray, "e": e}.items():
        columns |= vector_columns(f"{name}_{part}", unit(vectors))
    return columns


def mueller_columns(name: str, s: Array, p: Array) -> Columns:
    jones = np.stack([s, p], 1)
    mueller = np.einsum("na,iab,nb,jba->nij", jones.conj(), PAULI, jones, PAULI).real / 2
    return {f"{name}{i}{j}": mueller[:, i, j] for i in range(4) for j in range(4)}


def isotropic_columns(_: Random, cases: Cases) -> Columns:
    solution = enter(cases)
    columns = {"n1": cases.outside, "n2": cases.indices[:, 1], "theta_deg": np.degrees(cases.theta)}
    columns["total_reflection"] = 1 - solution.inner.propagates()[:, 0]
    columns["cos_t"] = solution.inner.k[:, 0, 2].real / cases.indices[:, 1]
    ts, tp, rs, rp = (solution.amplitudes[:, wave % 2, wave] for wave in range(4))
    for name, values in {"rs": rs, "rp": rp, "ts": ts, "tp": tp}.items():
        columns |= complex_columns(name, values)
    return columns | mueller_columns("r", rs, rp) | mueller_columns("t", ts, tp)


def entry_columns(random: Random, cases: Cases) -> Columns:
    solution = enter(cases)
    columns = crystal_columns(cases)
    columns |= wave_columns("t1", cases, solution.inner, 0) | wave_columns("t2", cases, solution.inner, 1)
    for incident, light in enumerate("sp"):
        for name, wave in {"rs": 2, "rp": 3, "t1": 0, "t2": 1}.items():
            columns |= amplitude_columns(f"{light}_{name}", solution.amplitudes[:, incident, wave])
    return columns | sensitivities(random, cases, enter)


def exit_columns(random: Random, cases: Cases) -> Columns:
    solution = leave(cases)
    columns = crystal_columns(cases) | wave_columns("in", cases, solution.incident, 0)
    columns |= wave_columns("r1", cases, solution.inner, 0) | wave_columns("r2", cases, solution.inner, 1)
    columns["total_reflection"] = 1 - solution.outer.propagates()[:, 0]
    columns |= vector_columns("t_k", unit(solution.outer.poynting()[:, 0]))
    for wave, name in enumerate(["r1", "r2", "ts", "tp"]):
        columns |= amplitude_columns(name, solution.amplitudes[:, 0, wave])
    return columns | sensitivities(random, cases, leave)


FILES = {
    "isotropic_mueller": (isotropic_cases, isotropic_columns),
    "air_to_crystal": (entry_cases, entry_columns),
    "crystal_to_air": (exit_cases, exit_columns),
}


def write_rows(folder: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    folder.mkdir(parents=True, exist_ok=True)
    for name, (draw_cases, columns_of) in FILES.items():
        cases = list(draw_cases(random))
        columns = {"id": np.arange(len(cases))}
        if cases[0].material:
            columns["material"] = np.array([case.material for case in cases])
        columns |= {"kind": np.array([case.kind for case in cases])} | columns_of(random, batch_of(cases))
        with (folder / f"{name}.csv").open("w", newline="") as file:
            rows = zip(*(column.tolist() for column in columns.values()), strict=True)
            csv.writer(file, lineterminator="\n").writerows([list(columns), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    write_rows(arguments.folder, arguments.seed)


if __name__ == "__main__":
    main()
