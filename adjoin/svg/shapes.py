"""The parts of a board's picture, one function each."""

from collections.abc import Iterable, Mapping, Sequence
from math import atan2, degrees, dist
from textwrap import wrap

from adjoin.grid import Cell, from_one
from adjoin.svg import palette
from adjoin.svg.geometry import UNIT, Geometry
from adjoin.svg.markup import group, number, tag, text

HOLE_RADIUS = 20
PIECE_RADIUS = 18.5
SMALLEST_SHARED_SIZE = 10


def frame(at: Geometry) -> str:
    """The blue board with its row and column numbers."""
    plate = tag("rect", width=at.width, height=at.height, rx=14, fill=palette.BOARD)
    if not at.labels:
        return plate
    rim, drop = at.margin / 2 + 2, at.label_size * 0.35
    top = [(0, column) for column in range(at.columns)]
    side = [(row, 0) for row in range(at.rows)]
    return plate + group(
        *(text(from_one(cell)[1], at.centre(cell)[0], rim + drop) for cell in top),
        *(text(from_one(cell)[0], rim, at.centre(cell)[1] + drop) for cell in side),
        fill=palette.LABEL,
        font_size=at.label_size,
        font_weight=600,
    )


def discs(at: Geometry, cells: Iterable[Cell], radius: float, **look: object) -> str:
    centres = map(at.centre, cells)
    return group(*(tag("circle", cx=x, cy=y, r=radius) for x, y in centres), **look)


def squares(at: Geometry, cells: Iterable[Cell], side: int, corner: int, **look: object) -> str:
    corners = ((x - side / 2, y - side / 2) for x, y in map(at.centre, cells))
    shapes = (tag("rect", x=x, y=y, width=side, height=side, rx=corner) for x, y in corners)
    return group(*shapes, **look)


def forbidden(at: Geometry, cells: Sequence[Cell]) -> str:
    """Hatched plates where the holes would be."""
    if not cells:
        return ""
    hatching = "m-17-3l14-14m10 0l-24 24m0 10l34-34m0 10l-24 24m10 0l14-14"
    stripes = "".join("M{} {}".format(*at.centre(cell)) + hatching for cell in cells)
    return group(
        squares(at, cells, 40, 5, fill=palette.BOARD_DARK),
        tag("path", d=stripes),
        stroke="#7f9bcd",
        stroke_width=2,
        stroke_linecap="round",
        class_="forbidden",
    )


def pieces(at: Geometry, cells: Sequence[Cell], letter: str, colour: str) -> str:
    """One player's pieces, each with its letter."""
    baseline = 6 if letter.islower() and letter not in "bdfhiklt" else 7.5
    letters = (text(letter, x, y + baseline) for x, y in map(at.centre, cells))
    return discs(at, cells, PIECE_RADIUS, fill=colour) + group(
        *letters, fill=palette.ink_on(colour), font_size=21, font_weight=700
    )


def ghost(at: Geometry, cell: Cell, letter: str, colour: str) -> str:
    """The outline of a piece that is not there yet."""
    x, y = at.centre(cell)
    dashes = {"stroke": colour, "stroke_width": 2.5, "stroke_dasharray": "5 3.9"}
    return discs(at, [cell], 17, fill=colour, fill_opacity=0.16, **dashes) + text(
        letter, x, y + 6, fill=palette.MUTED, font_size=19, font_weight=700
    )


def bands(at: Geometry, lines: Sequence[Sequence[Cell]]) -> str:
    """A golden band behind each line."""
    routes = ("M" + "L".join("{} {}".format(*at.centre(cell)) for cell in line) for line in lines)
    return _stroke("".join(routes), palette.MARK, UNIT - 1, class_="line")


def arrow(at: Geometry, source: Cell, target: Cell) -> str:
    start, end = at.centre(source), at.centre(target)
    if start == end:
        return ""
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    tip = dist(start, end) - 12
    route = f"M12 0H{number(tip)}m-8-7l8 7-8 7"
    return group(
        _stroke(route, palette.INK, 7.5) + _stroke(route, palette.MARK, 4),
        transform=f"translate({start[0]} {start[1]})rotate({number(angle)})",
    )


def notes(at: Geometry, in_holes: Mapping[Cell, str], on_pieces: Mapping[Cell, str]) -> str:
    """Short texts: in the middle of an empty cell, and as a badge on any other."""
    rows = {cell: _rows_of(words) for cell, words in in_holes.items()}
    # One size for all looks even, unless one long text would make the rest too small to read.
    size = max(SMALLEST_SHARED_SIZE, min(map(_size_to_fit, rows.values()), default=0))
    return group(
        *(_centred(rows[cell], size, *at.centre(cell)) for cell in rows),
        *(_badge(words, *at.centre(cell)) for cell, words in on_pieces.items()),
        fill=palette.INK,
        font_weight=600,
    )


def _rows_of(words: str) -> list[str]:
    return wrap(words, max(5, len(words) * 2 // 3), break_long_words=False) or [""]


def _size_to_fit(rows: list[str]) -> float:
    return min(17 if len(rows) == 1 else 26 / len(rows), 50 / max(1, *map(len, rows)))


def _centred(rows: list[str], size: float, x: float, y: float) -> str:
    size = min(size, _size_to_fit(rows))
    top = y + size * (0.35 - (len(rows) - 1) / 2)
    return "".join(text(row, x, top + n * size, font_size=size) for n, row in enumerate(rows))


def _badge(words: str, x: float, y: float) -> str:
    width = max(17, 7 * len(words) + 6)
    left = x + UNIT / 2 - max(width, (UNIT + width) / 2 if width > UNIT else 0)
    plate = tag(
        "rect", x=left, y=y - 24, width=width, height=17, rx=8.5, fill="white", stroke=palette.INK
    )
    return plate + text(words, left + width / 2, y - 11.5, font_size=11)


def _stroke(route: str, colour: str, width: float, **look: object) -> str:
    if not route:
        return ""
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=route, fill="none", stroke=colour, stroke_width=width, **ends, **look)
