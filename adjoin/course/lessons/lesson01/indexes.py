"""Draws lists with their indexes. A board's own picture counts from 1, so it cannot show those."""

from collections.abc import Collection, Sequence

from adjoin.grid import Cell, Grid
from adjoin.pictures import palette
from adjoin.pictures.diagrams import MONOSPACE
from adjoin.pictures.markup import Picture, group, tag, text, with_background
from adjoin.words import join_words

BOX, PITCH, LEFT, TOP, PADDING = 34, 40, 58, 34, 12


def draw_indexes(
    rows: Grid,
    marked: Collection[Cell],
    row_indexes: Sequence[int] = (),
    column_indexes: Sequence[int] = (),
) -> Picture:
    """Draw each row as a list of boxes, with the `marked` items and their indexes in bold.

    By default the rows have no indexes, as for a single list, and the columns count from 0.

    >>> draw_indexes(["xo*"], [(0, 1)], column_indexes=range(-3, 0))
    Marked: "o" at [-2].
    """
    column_indexes = column_indexes or range(len(rows[0]))
    parts = [text("index", LEFT / 2, TOP - 10, fill=palette.MUTED)]
    for column, index in enumerate(column_indexes):
        is_marked = any(cell[1] == column for cell in marked)
        parts.append(_index(index, LEFT + (column + 0.5) * BOX, TOP - 10, is_marked))
    for row, index in enumerate(row_indexes):
        is_marked = any(cell[0] == row for cell in marked)
        parts.append(_index(index, LEFT / 2, TOP + row * PITCH + 22, is_marked))
    # A marked box comes last, so that no neighbour covers its thick edge.
    cells = [(row, column) for row in range(len(rows)) for column in range(len(rows[0]))]
    for row, column in sorted(cells, key=lambda cell: cell in marked):
        x, y = LEFT + column * BOX, TOP + row * PITCH
        parts.append(_box(rows[row][column], x, y, (row, column) in marked))

    prefixes = [f"[{index}]" for index in row_indexes] or [""]
    items = (f'"{rows[r][c]}" at {prefixes[r]}[{column_indexes[c]}]' for r, c in marked)
    width = LEFT + len(rows[0]) * BOX + PADDING
    height = TOP + (len(rows) - 1) * PITCH + BOX + PADDING
    label = f"Marked: {join_words(items)}."
    return with_background(width, height, group(*parts, font_size=13), label=label, corner=12)


def _index(index: int, x: float, y: float, is_marked: bool) -> str:
    ink, weight = (palette.INK, 700) if is_marked else (palette.MUTED, None)
    return text(index, x, y, fill=ink, font_weight=weight, font_family=MONOSPACE, font_size=14)


def _box(item: str, x: float, y: float, is_marked: bool) -> str:
    style = {"fill": palette.BLANK, "stroke": palette.MUTED}
    marked_style = {"fill": palette.MARK_TINT, "stroke": palette.INK, "stroke_width": 2.5}
    box = tag("rect", x=x, y=y, width=BOX, height=BOX, **(marked_style if is_marked else style))
    weight = 700 if is_marked else None
    return box + text(item, x + BOX / 2, y + 23, fill=palette.INK, font_size=17, font_weight=weight)
