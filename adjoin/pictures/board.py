"""The picture of a board: where everything lies, `draw`, and the layers that it stacks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import atan2, degrees, dist
from textwrap import wrap
from typing import Any, Protocol

from adjoin.grid import (
    EMPTY,
    FORBIDDEN,
    BoardError,
    Cell,
    Grid,
    Line,
    as_strings,
    as_text,
    cell_name,
    to_one_based,
)
from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, document, group, number, tag, text
from adjoin.words import pluralise

#: The side of a cell in the picture's own units. The finished picture is scaled as a whole.
UNIT = 48
HOLE_RADIUS = 20
PIECE_RADIUS = 18.5
SMALLEST_SHARED_SIZE = 10
MOST_CIRCLES = 200  # More are drawn as one path, since a browser takes time over every element.


class Position(Protocol):
    """What a picture needs to know of a `Board`."""

    @property
    def grid(self) -> tuple[str, ...]: ...
    @property
    def players(self) -> str: ...
    @property
    def last_move(self) -> Cell | None: ...
    @property
    def status(self) -> str: ...
    def winning_lines(self) -> list[Line]: ...


@dataclass(frozen=True)
class Geometry:
    """The measures of a picture: cells in the middle, numbers on the rim above and to the left."""

    rows: int
    columns: int
    labels: bool = True
    cell_size: float | None = None

    @property
    def scale(self) -> float:
        """Pixels to a unit: small boards are drawn larger, and large ones shrink to fit a page."""
        fitting = min(64, max(36, 378 // self.longest_side), max(14, 720 // self.longest_side))
        return (self.cell_size or fitting) / UNIT

    @property
    def longest_side(self) -> int:
        return max(self.rows, self.columns, 1)

    @property
    def label_size(self) -> int:
        return min(25, round(13 / self.scale))

    @cached_property
    def margin(self) -> int:
        """The rim above and to the left."""
        return self.label_size + 16 if self.labels else 0

    @property
    def padding(self) -> int:
        """The rim below and to the right."""
        return 10 if self.labels else 0

    @property
    def width(self) -> int:
        return self.margin + self.columns * UNIT + self.padding

    @property
    def height(self) -> int:
        return self.margin + self.rows * UNIT + self.padding

    def centre(self, cell: Cell) -> tuple[int, int]:
        """The x and y of a cell's middle."""
        first = self.margin + UNIT // 2
        return first + cell[1] * UNIT, first + cell[0] * UNIT


def draw(
    grid_or_board: Grid | Position,
    *,
    highlight: Iterable[Cell] = (),
    lines: Iterable[Sequence[Cell]] = (),
    notes: Mapping[Cell, object] | None = None,
    labels: bool = True,
    dim: Iterable[Cell] = (),
    ghosts: Mapping[Cell, str] | None = None,
    tints: Mapping[Cell, str] | None = None,
    arrows: Iterable[tuple[Cell, Cell]] = (),
    colours: Mapping[str, str] | None = None,
    cell_size: float | None = None,
) -> Picture:
    """A picture of a grid, or of a board with its last move and winning lines marked.

    `highlight` stresses cells and `dim` greys them out. `lines` get a golden band, and `arrows`
    lead from one cell to another. `notes` puts a short text on a cell, `ghosts` the outline of a
    letter's piece, and `tints` a colour into its hole. `colours` gives letters other colours than
    the usual ones, and `cell_size` is in pixels.

    >>> draw(["xo", " *"], highlight=[(0, 1)])
       1 2
    1 |x|o|
    2 | |*|
    Highlighted: row 1, column 2.
    """
    source: Any = getattr(grid_or_board, "board", grid_or_board)  # a game is drawn as it stands
    board: Position | None = source if hasattr(source, "winning_lines") else None
    grid = board.grid if board else as_strings(source)
    at = Geometry(len(grid), len(grid[0]) if grid else 0, labels, cell_size)

    stressed, greyed = _inside(at, highlight), _inside(at, dim)
    struck = [_inside(at, line) for line in (*lines, *(board.winning_lines() if board else ()))]
    struck = [line for line in struck if line]
    words = {cell: str(note) for cell, note in (notes or {}).items()}
    ghosts, tints = ghosts or {}, tints or {}
    _inside(at, [*words, *ghosts, *tints])
    last = board.last_move if board else None

    cells = cells_by_content(grid)
    blocked, vacant = cells.pop(FORBIDDEN, []), cells.pop(EMPTY, [])
    letters = board.players if board else sorted({*cells, *ghosts.values()})
    colour = {**palette.piece_colours(letters), **(colours or {})}
    holes = sorted([*vacant, *(cell for own in cells.values() for cell in own)])
    in_holes = set(vacant) - set(ghosts)

    layers = [
        frame(at),
        squares(at, stressed, UNIT, 9, fill=palette.MARK, class_="highlight"),
        bands(at, struck),
        forbidden(at, blocked),
        discs(at, holes, HOLE_RADIUS, fill=colour.get(EMPTY, palette.HOLE), class_="holes"),
        *(discs(at, [cell], HOLE_RADIUS, fill=tint) for cell, tint in tints.items()),
        *(ghost(at, cell, letter, colour[letter]) for cell, letter in ghosts.items()),
        *(
            pieces(at, [cell for cell in own if cell != last], letter, colour[letter])
            for letter, own in cells.items()
        ),
        _last_piece(at, grid, last, colour),
        squares(at, greyed, UNIT, 0, fill="#8b93a1", opacity=0.78, class_="dim"),
        *(arrow(at, start, end) for start, end in arrows),
        written(
            at,
            {cell: note for cell, note in words.items() if cell in in_holes},
            {cell: note for cell, note in words.items() if cell not in in_holes},
        ),
    ]
    remarks = [*([board.status] if board else []), *_remarks(stressed, struck, words)]
    label = " ".join([_summary(at, cells, blocked, last), *remarks])
    svg = document(at.width, at.height, *layers, label=label, scale=at.scale)
    return Picture(svg, "\n".join([as_text(grid), *remarks]))


def framed(picture: Picture, at: Geometry, cells: Sequence[Cell]) -> Picture:
    """A board's picture with a frame round a straight run of cells, over all its other marks."""
    (left, top), (right, bottom) = at.centre(min(cells)), at.centre(max(cells))
    box = {"x": left - UNIT / 2, "y": top - UNIT / 2, "rx": 9}
    box |= {"width": right - left + UNIT, "height": bottom - top + UNIT}
    edge = tag("rect", **box, fill="none", stroke=palette.INK, stroke_width=8)
    edge += tag("rect", **box, fill="none", stroke=palette.WINDOW, stroke_width=5)
    svg = f"{picture.svg.removesuffix('</svg>')}{edge}</svg>"
    return Picture(svg, f"{picture.text}\nWindow: {_named(list(cells))}.")


def _inside(at: Geometry, cells: Iterable[Cell]) -> list[Cell]:
    """The cells as a list, or a BoardError for one that cannot be drawn."""
    cells = list(cells)
    for cell in cells:
        is_pair = isinstance(cell, Sequence) and len(cell) == 2
        if not is_pair or cell[0] not in range(at.rows) or cell[1] not in range(at.columns):
            raise BoardError(
                f"Cannot mark {cell!r:.60}. Marks take a list of cells (row, column), "
                f"from (0, 0) to {(at.rows - 1, at.columns - 1)} on this board."
            )
    return cells


def cells_by_content(grid: Grid) -> dict[str, list[Cell]]:
    cells = defaultdict(list)
    for row, contents in enumerate(grid):
        for column, content in enumerate(contents):
            cells[content].append((row, column))
    return dict(cells)


# The layers of the picture, from the bottom up.


def frame(at: Geometry) -> str:
    """The blue board with its row and column numbers."""
    plate = tag("rect", width=at.width, height=at.height, rx=14, fill=palette.BOARD)
    if not at.labels:
        return plate
    rim, drop = at.margin / 2 + 2, at.label_size * 0.35
    top = [(0, column) for column in range(at.columns)]
    side = [(row, 0) for row in range(at.rows)]
    return plate + group(
        *(text(to_one_based(cell)[1], at.centre(cell)[0], rim + drop) for cell in top),
        *(text(to_one_based(cell)[0], rim, at.centre(cell)[1] + drop) for cell in side),
        fill=palette.LABEL,
        font_size=at.label_size,
        font_weight=600,
    )


def discs(at: Geometry, cells: Iterable[Cell], radius: float, **look: object) -> str:
    centres = [at.centre(cell) for cell in cells]
    if len(centres) <= MOST_CIRCLES:
        return group(*(tag("circle", cx=x, cy=y, r=radius) for x, y in centres), **look)
    half = f"a{radius} {radius} 0 0 0"
    disc = f"m{-radius} 0{half} {2 * radius} 0{half} {-2 * radius} 0"
    return group(tag("path", d="".join(f"M{x} {y}{disc}" for x, y in centres)), **look)


def squares(at: Geometry, cells: Iterable[Cell], side: int, corner: int, **look: object) -> str:
    corners = ((x - side / 2, y - side / 2) for x, y in map(at.centre, cells))
    shapes = (tag("rect", x=x, y=y, width=side, height=side, rx=corner) for x, y in corners)
    return group(*shapes, **look)


def bands(at: Geometry, lines: Sequence[Sequence[Cell]]) -> str:
    """A golden band behind each line."""
    routes = ("M" + "L".join("{} {}".format(*at.centre(cell)) for cell in line) for line in lines)
    return _stroke("".join(routes), palette.MARK, UNIT - 1, class_="line")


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


def ghost(at: Geometry, cell: Cell, letter: str, colour: str) -> str:
    """The outline of a piece that is not there yet."""
    x, y = at.centre(cell)
    dashes = {"stroke": colour, "stroke_width": 2.5, "stroke_dasharray": "5 3.9"}
    return discs(at, [cell], 17, fill=colour, fill_opacity=0.16, **dashes) + text(
        letter, x, y + 6, fill=palette.MUTED, font_size=19, font_weight=700
    )


def pieces(at: Geometry, cells: Sequence[Cell], letter: str, colour: str) -> str:
    """One player's pieces, each with its letter."""
    baseline = 6 if letter.islower() and letter not in "bdfhiklt" else 7.5
    letters = (text(letter, x, y + baseline) for x, y in map(at.centre, cells))
    return discs(at, cells, PIECE_RADIUS, fill=colour) + group(
        *letters, fill=palette.ink_on(colour), font_size=21, font_weight=700
    )


def _last_piece(at: Geometry, grid: Grid, last: Cell | None, colour: Mapping[str, str]) -> str:
    """The newest piece, with a golden rim, in a group of its own so that a widget can move it."""
    if last is None:
        return ""
    letter = grid[last[0]][last[1]]
    rim = discs(at, [last], 22.5, fill=palette.MARK)
    return group(rim, pieces(at, [last], letter, colour[letter]), class_="last")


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


def written(at: Geometry, in_holes: Mapping[Cell, str], on_pieces: Mapping[Cell, str]) -> str:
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


# The same picture in words.


def _summary(
    at: Geometry, pieces: Mapping[str, list[Cell]], blocked: list[Cell], last: Cell | None
) -> str:
    """The board in a few sentences, for those who cannot see it."""
    sentences = [f"A board of {pluralise(at.rows, 'row')} and {pluralise(at.columns, 'column')}."]
    for name, cells in [*pieces.items(), ("Forbidden", blocked)]:
        if cells:
            sentences.append(f"{name}: {_named(cells)}.")
    if last:
        sentences.append(f"Last move: {cell_name(last)}.")
    return " ".join(sentences)


def _remarks(stressed: list[Cell], struck: list[list[Cell]], words: dict[Cell, str]) -> list[str]:
    """The marks in words."""
    remarks = [f"Highlighted: {_named(stressed)}."] if stressed else []
    remarks += [f"Line from {cell_name(line[0])} to {cell_name(line[-1])}." for line in struck[:8]]
    if len(struck) > 8:
        remarks.append(f"{len(struck)} lines in all.")
    if words:
        notes = (f"{note} at {cell_name(cell)}" for cell, note in words.items())
        remarks.append(f"Notes: {'; '.join(notes)}.")
    return remarks


def _named(cells: list[Cell]) -> str:
    return "; ".join(map(cell_name, cells)) if len(cells) <= 8 else pluralise(len(cells), "cell")
