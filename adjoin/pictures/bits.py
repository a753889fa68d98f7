"""Draws bitboards: each bit of an integer is shown on the cell that it represents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, tag, text, with_background

CELL = 31
MARGIN = 16
PANEL_GAP = 52
TOP = 38


@dataclass(frozen=True)
class Panel:
    """One bitboard and its title. The `highlighted` bits get a ring. `sign` goes on the left."""

    title: str
    bits: int | None  # None leaves room for a number that is still to come.
    sign: str = ""
    highlighted: int = 0


def draw_bits(
    panels: Sequence[Panel], rows: int, columns: int, *, spare: int = 1, scale: float = 1
) -> Picture:
    """Draw bitboards side by side. Each cell shows its bit's number, and is filled if that is 1.

    `spare` is the number of unused bits above each column. `scale` resizes the whole picture.
    """
    height, pitch = rows + spare, columns * CELL + PANEL_GAP
    parts, descriptions = [], []
    for index, panel in enumerate(panels):
        if panel.bits is None:
            continue
        left = MARGIN + index * pitch
        ones = [bit for bit in range(height * columns) if panel.bits >> bit & 1]
        descriptions.append(f"{panel.title}: bits {', '.join(map(str, ones)) or 'none'}")
        parts += [
            text(panel.title, left + columns * CELL / 2, 25, font_size=14, font_weight=700),
            text(panel.sign, left - PANEL_GAP / 2, TOP + height * CELL / 2 + 8, font_size=24),
            _cells(ones, panel.highlighted, left, height, columns, spare),
        ]
    width, bottom = 2 * MARGIN + len(panels) * pitch - PANEL_GAP, TOP + height * CELL + MARGIN
    return with_background(
        width, bottom, group(*parts, fill=palette.INK), label="\n".join(descriptions), scale=scale
    )


def _cells(
    ones: list[int], highlighted: int, left: int, height: int, columns: int, spare: int
) -> str:
    layers: dict[str, list[str]] = defaultdict(list)
    for column, level in product(range(columns), range(height)):
        bit = column * height + level
        x, y = left + (column + 0.5) * CELL, TOP + (height - level - 0.5) * CELL
        if highlighted >> bit & 1:
            layers["rings"].append(tag("circle", cx=x, cy=y, r=15.5))
        kind = "one" if bit in ones else "spare" if level >= height - spare else "zero"
        layers[kind].append(tag("circle", cx=x, cy=y, r=12.5))
        layers["on ones" if bit in ones else "on zeros"].append(text(bit, x, y + 4))
    size = {"width": columns * CELL, "height": (height - spare) * CELL}
    return group(
        tag("rect", x=left, y=TOP + spare * CELL, **size, rx=8, fill=palette.BLUE_TINT),
        group(*layers["rings"], fill=palette.MARK, stroke="#b07d00"),
        group(*layers["spare"], fill=palette.PAPER, stroke=palette.MUTED, stroke_dasharray="3 2"),
        group(*layers["zero"], fill=palette.BLANK),
        group(*layers["one"], fill=palette.INK),
        group(*layers["on zeros"], fill=palette.MUTED),
        group(*layers["on ones"], fill=palette.BLANK, font_weight=700),
        font_size=11,
    )
