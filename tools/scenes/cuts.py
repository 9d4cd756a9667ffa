"""Scene files of cut stones, with and without concave tools."""

from tools.scenes.optics import Keys, Shot

FACE_UP: Keys = {"at": [0.002, 0.03, 0.012], "look_at": [0, 0, 0], "fov": 12}

# On a round brilliant: each lies along the pavilion, or dips into it.
DOWN_THE_PAVILION = [0, -0.3, -0.35]
TOOLS: dict[str, Keys] = {
    "cylinder": {"at": [0, -0.2, 0.32], "axis": DOWN_THE_PAVILION, "radius": 0.035, "length": 0.4},
    "cone": {"at": [0, -0.2, 0.32], "axis": DOWN_THE_PAVILION, "radius": 0.05, "top_radius": 0.03, "length": 0.4},
    "sphere": {"at": [0, -0.08, 0.46], "radius": 0.035, "stroke": DOWN_THE_PAVILION},
    "disc": {"at": [0, -0.14, 0.51], "axis": [1, 0, 0], "radius": 0.11, "length": 0.03, "stroke": DOWN_THE_PAVILION},
    "ring": {"at": [0, -0.14, 0.51], "axis": [1, 0, 0], "radius": 0.11, "length": 0.03, "stroke": DOWN_THE_PAVILION},
}


def stone(cut: str, gem: str, tools: list[Keys] | None = None, **finish: object) -> Shot:
    """A scene of one stone, 6.5 mm wide, that fills the frame's height."""
    placed = {"cut": cut, "material": "stone", **({"tool": tools} if tools else {})}
    materials = {"stone": {"gem": gem, **finish}}
    return Shot({"camera": FACE_UP, "sky": {"kind": "studio"}, "materials": materials, "object": [placed]})


def carved(kind: str, count: int, gem: str = "emerald", **finish: object) -> Shot:
    return stone("round-brilliant", gem, [{"kind": kind, "repeat": count, **TOOLS[kind]}], **finish)


SHOTS = {
    **{f"carved_{kind}": carved(kind, 12) for kind in TOOLS},
    "carved_128": carved("cylinder", 128, "tanzanite", edge_radius=1e-4, frosted_girdle=True),
    "cabochon": stone("cabochon", "ruby"),
}
