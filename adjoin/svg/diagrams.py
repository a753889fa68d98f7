"""Parts for diagrams that are not boards: arrows, and a terminal's screen."""

from collections.abc import Sequence
from math import atan2, degrees

from adjoin.svg import palette
from adjoin.svg.markup import document, escaped, group, number, tag
from adjoin.svg.picture import Picture

MONOSPACE = "ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace"
LINE_HEIGHT = 17

Point = tuple[float, float]


def arrow(*points: Point) -> str:
    """A line through the points, with a head at the last."""
    (x0, y0), (x, y) = points[-2:]
    route = "M" + "L".join(f"{number(across)} {number(down)}" for across, down in points)
    turn = f"translate({number(x)} {number(y)})rotate({number(degrees(atan2(y - y0, x - x0)))})"
    return tag("path", d=route, fill="none", stroke=palette.BOARD, stroke_width=1.6) + tag(
        "path", d="M1 0l-9-4v8z", fill=palette.BOARD, transform=turn
    )


def terminal(lines: Sequence[str], typed: str, height: int, beside: Picture) -> Picture:
    """A screen `height` lines high, and a picture to its right. `typed` ends the last line."""
    rows = [escaped(line) for line in lines] or [""]
    if typed:
        rows[-1] += tag("tspan", escaped(typed), fill=palette.MARK, font_weight=700)
    words = (tag("text", row, x=12, y=24 + n * LINE_HEIGHT) for n, row in enumerate(rows) if row)
    look = {"font_family": MONOSPACE, "font_size": 13, "style": "white-space:pre"}
    bottom = height * LINE_HEIGHT + 22
    label = "\n".join(lines) + typed
    svg = document(
        790,
        bottom,
        tag("rect", width=500, height=bottom, rx=10, fill="#161b26", stroke=palette.MUTED),
        group(*words, fill="#dfe6f2", text_anchor="start", **look),
        group(beside.svg, transform="translate(516 0)"),
        label=label,
    )
    return Picture(svg, f"{label}\n{beside.text}")
