"""Each object of a .json scene is where the original has it: every pixel's distance, against a closed form."""

from pathlib import Path

import numpy as np
import pytest

from tests.command.legacy import euler, length, meet_field, meet_plane, meet_triangles, rays, scene, traced, turn

AT = [0.4, 0.3, -0.2]
TURNED = [25, -40, 70]
STRETCHED = [1.2, 0.8, 1.4]
POSED = {"position": AT, "rotation": TURNED, "scale": STRETCHED}
VERTICES = np.array([[10, 10, 0], [12.5, 10, 0], [10, 12, 0.5], [10.5, 10.5, 2]])
FACES = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]


def assert_seen(item, expected, within=1e-4, stray=0.01):
    """A ray that grazes an edge may fall either way."""
    seen = traced(scene(item), aov="distance")[..., 0]
    covered, wrong = np.count_nonzero(expected), np.count_nonzero(abs(seen - expected) > within * expected)
    assert covered > 60
    assert wrong <= stray * covered, f"{wrong} of {covered}"


def box(centre, axes, edges):
    return lambda p: (abs((p - centre) @ axes) - np.divide(edges, 2)).max(-1)


def torus(axes):
    def field(p):
        q = (p - AT) @ axes
        return np.hypot(length(q[..., :2]) - 1.5, q[..., 2]) - 0.5

    return field


def test_a_sphere_is_an_ellipsoid_that_never_turns():
    expected = meet_field(lambda p: length((p - AT) / STRETCHED) - 1.3)
    assert_seen({"type": "sphere", "radius": 1.3} | POSED, expected)


def test_lengths_are_100_by_default():
    assert_seen({"type": "sphere", "scale": [0.015] * 3}, meet_field(lambda p: length(p) - 1.5))


@pytest.mark.parametrize(
    ("keys", "normal"),
    [
        ({"position": AT, "size": 0.5}, [0, 0, 1]),
        ({"position": AT, "axis": "x"}, [1, 0, 0]),
        ({"position": AT, "axis": "y", "rotation": TURNED}, [0, 1, 0]),
        ({"origin": AT, "normal": [1, -2, 3]}, [1, -2, 3]),
    ],
)
def test_a_plane_is_endless(keys, normal):
    assert_seen({"type": "plane"} | keys, meet_plane(np.array(AT), normal), stray=0)


def test_a_cube_is_scaled_twice_and_turns_the_other_way_about_y():
    expected = meet_field(box(AT, euler(25, 40, 70), 1.5 * np.square(STRETCHED)))
    assert_seen({"type": "cube", "size": 1.5} | POSED, expected, stray=0.03)


def test_a_cylinder_stands_on_its_base():
    def field(p):
        q = (p - AT) @ euler(*TURNED)
        return np.maximum(length(q[..., :2]) - 0.9 * 1.1, abs(q[..., 2] - 1.05) - 1.05)

    cylinder = {"type": "cylinder", "radius": 0.9, "height": 1.5} | POSED | {"scale": [1.4, 0.8, 1.4]}
    assert_seen(cylinder, meet_field(field), stray=0.03)


@pytest.mark.parametrize("direction", [[0, 0, 1], [1, 3, 0.5]], ids=["upright", "from-within"])
def test_a_cone_hangs_from_its_apex_and_is_open(direction):
    axis, apex = np.array(direction) / length(direction), np.array([0.4, 0.3, -1.2 + 2])
    slope = 2.4 * (1.2 + 0.8) / 2 / (2 * 1.4)
    expected = meet_field(
        lambda p: length(np.cross(p - apex, axis)) - slope * ((apex - p) @ axis), lambda p: (apex - p) @ axis <= 2
    )
    keys = {"position": [0.4, 0.3, -1.2], "rotation": direction, "scale": STRETCHED, "radius": 2.4, "height": 2}
    assert_seen({"type": "cone"} | keys, expected, within=3e-4)


def test_a_torus_turns_by_radians_in_the_other_order():
    keys = {"position": AT, "rotation": [1, 0.5, -0.7], "scale": STRETCHED, "radius": 1.5, "height": 0.5}
    assert_seen({"type": "torus"} | keys, meet_field(torus(turn("xyz", keys["rotation"]))))


def test_a_groups_rotation_is_subtracted_from_a_toruss():
    ring = {"type": "torus", "rotation": [1, 0.5, -0.7], "radius": 1.5, "height": 0.5}
    group = {"type": "group", "position": AT, "rotation": [0.4, 0, 0], "children": [ring]}
    assert_seen(group, meet_field(torus(turn("xyz", [0.6, 0.5, -0.7]))))


@pytest.mark.parametrize("order", [1, -1])
def test_a_triangle_is_in_the_world_and_has_two_sides(order):
    corners = [[-2, 0, -1], [2, 1, -1.5], [0, -1, 2]][::order]
    keys = {f"vertex{i}": corner for i, corner in enumerate(corners)}
    assert_seen({"type": "triangle"} | keys | POSED, meet_triangles([corners]), stray=0)


@pytest.mark.parametrize(("keys", "within"), [({"threshold": 11.8}, 1e-4), ({}, 1e-3)], ids=["exact", "meshed"])
def test_a_tanglecube_follows_its_formula(keys, within):
    def field(p):
        squares = np.square((p - AT) / 0.6)
        return (squares * (squares - 5)).sum(-1) + keys.get("threshold", 0)

    expected = meet_field(field, lambda p: length(p - AT) <= 3.5 * 0.6)
    assert_seen({"type": "tanglecube", "size": 0.6} | keys | POSED, expected, within, stray=0.04)


def bulb_distance(start, power, iterations):
    """The estimate of Hart, Sandin and Kauffman (1989)."""
    z, growth = start.copy(), np.ones(len(start))
    for _ in range(iterations - 1):
        left = length(z) <= 2
        radius = length(z[left])
        down, around = power * np.arccos(z[left, 2] / radius), power * np.arctan2(z[left, 1], z[left, 0])
        unit = np.stack([np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)], -1)
        growth[left] = growth[left] * power * radius ** (power - 1) + 1
        z[left] = start[left] + unit * radius[:, None] ** power
    return 0.5 * np.log(length(z)) * length(z) / growth


@pytest.mark.parametrize(("keys", "skin"), [({}, 0.001), ({"power": 5, "iterations": 4}, 0.005)], ids=["exact", "mesh"])
def test_a_fractal_sits_at_the_origin_with_its_pole_on_z(keys, skin):
    eye, ahead = rays()
    gone, going = np.full(ahead.shape[:2], 6.5), np.full(ahead.shape[:2], True)
    while going.any():
        points = (eye + ahead[going] * gone[going, None]) / 1.8
        gap = bulb_distance(points, keys.get("power", 8), keys.get("iterations", 8))
        gone[going] += np.clip(gap, 0, 0.2)
        going[going] = (gap > skin) & (gone[going] < 12)
    fractal = {"type": "fractal", "size": 1.8, "position": [5, 5, 5]} | keys
    assert_seen(fractal, np.where(gone < 12, gone, 0), within=0.003, stray=0.1)


def write_obj(vertices):
    lines = ["mtllib absent.mtl", *(f"v {x} {y} {z}" for x, y, z in vertices)]
    Path("model.obj").write_text("\n".join(lines + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in FACES]))


def posed_mesh(vertices):
    centre = (VERTICES.min(0) + VERTICES.max(0)) / 2
    return meet_triangles((((vertices - centre) * STRETCHED) @ euler(*TURNED).T + AT)[FACES])


def test_a_mesh_is_recentred_then_scaled_turned_and_moved():
    assert_seen({"type": "mesh", "vertices": VERTICES.tolist(), "faces": FACES} | POSED, posed_mesh(VERTICES), stray=0)


def test_a_mesh_from_a_file_takes_overrides_in_its_own_space():
    write_obj(VERTICES)
    moved = np.array([*VERTICES[:3], [9.5, 10, 2.5]])
    keys = {"file": "model.obj", "vertex_overrides": [{"index": 3, "position": moved[3].tolist()}]}
    assert_seen({"type": "mesh"} | keys | POSED, posed_mesh(moved), stray=0)


def test_a_mesh_is_shaded_by_its_normals():
    keys = {"vertices": [[-9, 0, -9], [9, 0, -9], [0, 0, 9]], "faces": [[0, 1, 2]], "normals": [[0, -0.8, 0.6]] * 3}
    assert traced(scene({"type": "mesh"} | keys), aov="normal")[16, 24] == pytest.approx([0, 0.6, 0.8], abs=1e-3)


def test_an_obj_is_not_recentred_and_turns_by_radians():
    vertices = VERTICES - [10.5, 10.5, 1]
    write_obj(vertices)
    keys = {"path": "model.obj", "position": AT, "rotation": [1, 0.5, -0.7], "size": 1.5, "material": "absent"}
    expected = meet_triangles(((1.5 * vertices) @ turn("xyz", [1, -0.5, -0.7]).T + AT)[FACES])
    assert_seen({"type": "obj"} | keys, expected, stray=0)


def test_groups_add_angles_and_multiply_scales():
    cube = {"type": "cube", "size": 2, "position": [0.5, -0.4, 0.2], "rotation": [10, 0, 0]}
    inner = {"type": "group", "position": [0.3, 0, 0], "rotation": [0, 20, 5], "scale": [1, 1, 0.5], "children": [cube]}
    scale = np.multiply(STRETCHED, [1, 1, 0.5])
    centre = AT + euler(*TURNED) @ [0.3 * 1.2, 0, 0] + euler(25, -20, 75) @ (scale * cube["position"])
    expected = meet_field(box(centre, euler(35, 20, 75), 2 * scale**2))
    assert_seen({"type": "group", "children": [inner]} | POSED, expected, stray=0.03)
