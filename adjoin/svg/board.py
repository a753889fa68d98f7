"""The one renderer of boards."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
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
    counted,
)
from adjoin.svg import palette, shapes
from adjoin.svg.geometry import UNIT, Geometry
from adjoin.svg.markup import document, group
from adjoin.svg.picture import Picture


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

    cells = _cells_by_content(grid)
    blocked, vacant = cells.pop(FORBIDDEN, []), cells.pop(EMPTY, [])
    letters = board.players if board else sorted({*cells, *ghosts.values()})
    colour = {**palette.piece_colours(letters), **(colours or {})}
    holes = sorted([*vacant, *(cell for own in cells.values() for cell in own)])
    in_holes = set(vacant) - set(ghosts)

    layers = [
        shapes.frame(at),
        shapes.squares(at, stressed, UNIT, 9, fill=palette.MARK, class_="highlight"),
        shapes.bands(at, struck),
        shapes.forbidden(at, blocked),
        shapes.discs(
            at, holes, shapes.HOLE_RADIUS, fill=colour.get(EMPTY, palette.HOLE), class_="holes"
        ),
        *(shapes.discs(at, [cell], shapes.HOLE_RADIUS, fill=tint) for cell, tint in tints.items()),
        *(shapes.ghost(at, cell, letter, colour[letter]) for cell, letter in ghosts.items()),
        *(
            shapes.pieces(at, [cell for cell in own if cell != last], letter, colour[letter])
            for letter, own in cells.items()
        ),
        _last_piece(at, grid, last, colour),
        shapes.squares(at, greyed, UNIT, 0, fill="#8b93a1", opacity=0.78, class_="dim"),
        *(shapes.arrow(at, start, end) for start, end in arrows),
        shapes.notes(
            at,
            {cell: note for cell, note in words.items() if cell in in_holes},
            {cell: note for cell, note in words.items() if cell not in in_holes},
        ),
    ]
    remarks = [*([board.status] if board else []), *_remarks(stressed, struck, words)]
    label = " ".join([_summary(at, cells, blocked, last), *remarks])
    svg = document(at.width, at.height, *layers, label=label, scale=at.scale)
    return Picture(svg, "\n".join([as_text(grid), *remarks]))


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


def _cells_by_content(grid: Grid) -> dict[str, list[Cell]]:
    cells = defaultdict(list)
    for row, contents in enumerate(grid):
        for column, content in enumerate(contents):
            cells[content].append((row, column))
    return dict(cells)


def _last_piece(at: Geometry, grid: Grid, last: Cell | None, colour: Mapping[str, str]) -> str:
    """The newest piece, with a golden rim, in a group of its own so that a widget can move it."""
    if last is None:
        return ""
    letter = grid[last[0]][last[1]]
    rim = shapes.discs(at, [last], 22.5, fill=palette.MARK)
    return group(rim, shapes.pieces(at, [last], letter, colour[letter]), class_="last")


def _summary(
    at: Geometry, pieces: Mapping[str, list[Cell]], blocked: list[Cell], last: Cell | None
) -> str:
    """The board in a few sentences, for those who cannot see it."""
    sentences = [f"A board of {counted(at.rows, 'row')} and {counted(at.columns, 'column')}."]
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
    return "; ".join(map(cell_name, cells)) if len(cells) <= 8 else counted(len(cells), "cell")
