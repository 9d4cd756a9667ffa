"""A mesh like a 3D scanner's, of any size, as a binary PLY."""

from pathlib import Path

import numpy as np

from tools.scenes.shapes import Mesh, around

OCTAVES = 6


def bumpy_ring(triangle_count: int, seed: int) -> Mesh:
    """A closed surface of about that many similar-sized triangles, whose shape depends only on the seed."""
    rows = round((triangle_count / 4) ** 0.5)
    columns = 2 * rows
    column, row = (a.ravel() for a in np.meshgrid(np.arange(columns), np.arange(rows)))
    random = np.random.default_rng(seed)
    waves = random.normal(size=(OCTAVES, 3, 3))
    u, v = (np.stack([column, row]) + random.uniform(-0.25, 0.25, (2, len(row)))) / [[columns], [rows]]
    sine, cosine = np.sin(2 * np.pi * v), np.cos(2 * np.pi * v)
    smooth = around(u, 1 + 0.45 * sine, 0.45 * cosine)
    tube = 0.45 + sum(0.08 / 2**i * np.sin(3 * 2**i * smooth @ wave).prod(axis=1) for i, wave in enumerate(waves))
    here, below = row * columns, (row + 1) % rows * columns
    right = (column + 1) % columns
    corners = [here + column, below + column, here + right, here + right, below + column, below + right]
    return Mesh(around(u, 1 + tube * sine, tube * cosine), np.stack(corners, 1).reshape(-1, 3))


def write_ply(mesh: Mesh, path: Path) -> None:
    """Positions and faces only."""
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(mesh.positions)}"]
    header += [f"property float {axis}" for axis in "xyz"]
    header += [f"element face {len(mesh.triangles)}", "property list uchar int vertex_indices", "end_header\n"]
    faces = np.empty(len(mesh.triangles), [("count", "u1"), ("corners", "<i4", 3)])
    faces["count"], faces["corners"] = 3, mesh.triangles
    with path.open("wb") as file:
        file.write("\n".join(header).encode())
        mesh.positions.astype("<f4").tofile(file)
        faces.tofile(file)
