"""Integers drawn bit by bit over the board that they stand for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, tag, text, with_background

CELL = 31
MARGIN = 16
BETWEEN = 52
TOP = 38


@dataclass(frozen=True)
class Panel:
    """A number under its title. `stressed` bits are ringed; `sign` stands to the left."""

    title: str
    bits: int | None  # None leaves room for a number that is still to come.
    sign: str = ""
    stressed: int = 0


def draw_bits(panels: Sequence[Panel], rows: int, columns: int, *, spare: int = 1) -> Picture:
    """The panels side by side. Each cell shows the number of its bit, and is filled if it is 1."""
    height, pitch = rows + spare, columns * CELL + BETWEEN
    parts, words = [], []
    for index, panel in enumerate(panels):
        if panel.bits is None:
            continue
        left = MARGIN + index * pitch
        ones = [place for place in range(height * columns) if panel.bits >> place & 1]
        words.append(f"{panel.title}: bits {', '.join(map(str, ones)) or 'none'}")
        parts += [
            text(panel.title, left + columns * CELL / 2, 25, font_size=14, font_weight=700),
            text(panel.sign, left - BETWEEN / 2, TOP + height * CELL / 2 + 8, font_size=24),
            _cells(ones, panel.stressed, left, height, columns, spare),
        ]
    width, bottom = 2 * MARGIN + len(panels) * pitch - BETWEEN, TOP + height * CELL + MARGIN
    return with_background(width, bottom, group(*parts, fill=palette.INK), label="\n".join(words))


def _cells(ones: list[int], stressed: int, left: int, height: int, columns: int, spare: int) -> str:
    layers: dict[str, list[str]] = defaultdict(list)
    for column, level in product(range(columns), range(height)):
        place = column * height + level
        x, y = left + (column + 0.5) * CELL, TOP + (height - level - 0.5) * CELL
        if stressed >> place & 1:
            layers["rings"].append(tag("circle", cx=x, cy=y, r=15.5))
        kind = "one" if place in ones else "spare" if level >= height - spare else "zero"
        layers[kind].append(tag("circle", cx=x, cy=y, r=12.5))
        layers["on ones" if place in ones else "on zeros"].append(text(place, x, y + 4))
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
