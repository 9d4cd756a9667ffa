"""Writing a benchmark's figures into the manual."""

import math
import re
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

PAGE, PLOT = Path("docs/performance.md"), Path("docs/images/equal-error.svg")
COLOURS = ["#0072b2", "#d55e00", "#009e73"]  # Okabe and Ito's
WIDTH, LEFT, RIGHT, TOP, ROW = 720, 110, 24, 64, 22


def record(name: str, text: str) -> None:
    """Replaces the text between the benchmark's two marker comments in the manual."""
    start, end = f"<!-- ./dev bench {name} --record -->", "<!-- end -->"
    page, count = re.subn(
        f"{start}.*?{end}", lambda _: f"{start}\n\n{text}\n\n{end}", PAGE.read_text(), flags=re.DOTALL
    )
    if count != 1:
        raise SystemExit(f"{PAGE} must hold {start} once")
    PAGE.write_text(page)


def write_plot(peers: Sequence[str], ratios: Mapping[str, Sequence[float | None]]) -> None:
    """A dot for each scene and peer, on a logarithmic axis."""
    powers = [math.log2(ratio) for row in ratios.values() for ratio in row if ratio]
    low, high = min(-1, math.floor(min(powers))), math.ceil(max(powers))
    bottom = TOP + ROW * len(ratios)

    def x_of(power: float) -> str:
        return f"{LEFT + (WIDTH - LEFT - RIGHT) * (power - low) / (high - low):.1f}"

    marks = [f'<rect width="{WIDTH}" height="{bottom + 30}" fill="#fff"/>']
    marks.append(f'<text x="{LEFT}" y="22" font-weight="bold">Time to equal error, over Rutile\'s</text>')
    for power in range(low, high + 1):
        marks.append(f'<path d="M{x_of(power)} {TOP - 6}V{bottom}" stroke="{"#ddd" if power else "#333"}"/>')
        marks.append(f'<text x="{x_of(power)}" y="{bottom + 18}" text-anchor="middle">{2**power:g}</text>')
    for index, (peer, colour) in enumerate(zip(peers, COLOURS, strict=False)):
        marks.append(f'<circle cx="{LEFT + 5 + 140 * index}" cy="40" r="5" fill="{colour}"/>')
        marks.append(f'<text x="{LEFT + 15 + 140 * index}" y="44">{escape(peer)}</text>')
    for index, (scene, row) in enumerate(ratios.items()):
        y = TOP + ROW * index + ROW // 2
        marks.append(f'<text x="{LEFT - 12}" y="{y + 4}" text-anchor="end">{escape(scene)}</text>')
        dots = zip(row, COLOURS, strict=False)
        marks += [f'<circle cx="{x_of(math.log2(r))}" cy="{y}" r="5" fill="{colour}"/>' for r, colour in dots if r]
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}"'
    frame += ' font-family="sans-serif" font-size="13"'
    PLOT.write_text("\n".join([f"<svg {frame}>", *marks, "</svg>\n"]))
