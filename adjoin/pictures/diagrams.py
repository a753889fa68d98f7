"""Pictures of what is not a board: a terminal's screen, and names with arrows to their lists."""

from collections.abc import Mapping, Sequence
from math import atan2, degrees
from typing import Any

from adjoin.pictures import palette
from adjoin.pictures.markup import (
    Picture,
    document,
    escaped,
    group,
    number,
    tag,
    text,
    with_background,
)

MONOSPACE = "ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace"
LINE_HEIGHT = 17
BOX, PITCH, TOP = 28, 38, 72
SIDE, REACH, GAP = 46, 88, 26  # An outer list's distance from the edge, and from its rows.

Point = tuple[float, float]
Rows = list[list[str]]


def arrow(*points: Point) -> str:
    """A line through the points, with a head at the last."""
    (x0, y0), (x, y) = points[-2:]
    route = "M" + "L".join(f"{number(across)} {number(down)}" for across, down in points)
    turn = f"translate({number(x)} {number(y)})rotate({number(degrees(atan2(y - y0, x - x0)))})"
    return tag("path", d=route, fill="none", stroke=palette.BLUE, stroke_width=1.6) + tag(
        "path", d="M1 0l-9-4v8z", fill=palette.BLUE, transform=turn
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


def references(boards: Mapping[str, Rows], changed: list[str] | None = None) -> Picture:
    """One or two named boards, the first at the left. `changed` is a row to stress."""
    outers = _distinct(list(boards.values()))
    first_rows = _distinct(outers[0])
    others = [row for row in _distinct(outers[-1]) if not _among(row, first_rows)]
    stacks = [stack for stack in (first_rows, others) if stack]

    span, slots = BOX * len(first_rows[0]), len(outers[0])
    width = SIDE + REACH + len(stacks) * (span + GAP) - GAP
    width += REACH + SIDE if len(outers) > 1 else 56
    corners = {
        id(row): (SIDE + REACH + n * (span + GAP), TOP + (place + (slots - len(stack)) / 2) * PITCH)
        for n, stack in enumerate(stacks)
        for place, row in enumerate(stack)
    }
    height = TOP + slots * PITCH + 10
    shapes = [_row(row, *corners[id(row)], row is changed) for stack in stacks for row in stack]
    for outer, x in zip(outers, (SIDE, width - SIDE), strict=False):
        names = [name for name, board in boards.items() if board is outer]
        shapes += [_name(name, x + 84 * n, x + 9 * n) for n, name in enumerate(names)]
        for place, row in enumerate(outer):
            left, top = corners[id(row)]
            target = (left if x == SIDE else left + span, top + BOX / 2)
            shapes.append(_slot(place, x, target, crowded=len(_distinct(outer)) < slots))

    rows = sum(map(len, stacks))
    words = f"{' and '.join(boards)}: outer lists {len(outers)}, rows {rows}."
    return with_background(width, height, *shapes, label=words, corner=12)


def _among(item: object, items: list[Any]) -> bool:
    return any(item is other for other in items)


def _distinct(items: list[Any]) -> list[Any]:
    return list({id(item): item for item in items}.values())


def _row(cells: list[str], left: float, top: float, stressed: bool) -> str:
    boxes = (tag("rect", x=left + n * BOX, y=top, width=BOX, height=BOX) for n in range(len(cells)))
    letters = (text(cell, left + (n + 0.5) * BOX, top + 19) for n, cell in enumerate(cells))
    fill = palette.MARK_TINT if stressed else palette.BLANK
    return group(*boxes, fill=fill, stroke=palette.MUTED) + group(
        *letters, fill=palette.INK, font_size=17, font_weight=700
    )


def _name(name: str, x: float, towards: float) -> str:
    words = text(name, x, 26, fill=palette.INK, font_family=MONOSPACE, font_size=15)
    return words + arrow((x, 33), (towards, TOP - 7))


def _slot(place: int, x: float, target: Point, crowded: bool) -> str:
    """One item of an outer list: its index, and its arrow to a row."""
    y = TOP + place * PITCH + BOX / 2
    look = {"fill": palette.BLUE_TINT, "stroke": palette.BLUE}
    outside = -1 if x < target[0] else 1
    landing = target[0] + 2 * outside, target[1] + ((y - target[1]) / 4 if crowded else 0)
    return "".join(
        [
            tag("rect", x=x - BOX / 2, y=y - PITCH / 2, width=BOX, height=PITCH, **look),
            text(place, x + 26 * outside, y + 4, fill=palette.MUTED, font_size=13),
            tag("circle", cx=x, cy=y, r=3.5, fill=palette.BLUE),
            arrow((x, y), landing),
        ]
    )
