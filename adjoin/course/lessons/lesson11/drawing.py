"""Draws numbers in binary, one above the other, so that their bits can be compared."""

from collections.abc import Mapping

from adjoin.pictures import palette
from adjoin.pictures.diagrams import MONOSPACE
from adjoin.pictures.markup import Picture, group, tag, text, with_background

LEFT, TOP, PITCH, BOX = 150, 34, 38, 30


def draw_binary(numbers: Mapping[str, int], digits: int) -> Picture:
    """Draw each number beside its title. The last is the result, with the worth of its set bits.

    >>> draw_binary({"a": 6, "a >> 1": 3}, digits=4)
    a       0110
    a >> 1  0011
    """
    x_of = {place: LEFT + (digits - place - 0.5) * PITCH for place in range(digits)}
    bottom, right = TOP + len(numbers) * PITCH, LEFT + digits * PITCH
    result = list(numbers.values())[-1]
    rows = [
        text(title, LEFT - 12, y + 5, text_anchor="end", font_family=MONOSPACE, font_size=14)
        + "".join(_digit(bits >> place & 1, x, y) for place, x in x_of.items())
        for y, (title, bits) in zip(
            range(TOP + PITCH // 2, bottom, PITCH), numbers.items(), strict=True
        )
    ]
    headings = group(
        text("bit", LEFT - 12, TOP - 8, text_anchor="end"),
        *(text(place, x, TOP - 8) for place, x in x_of.items()),
        text("worth", LEFT - 12, bottom + 16, text_anchor="end"),
        *(text(1 << place, x, bottom + 16) for place, x in x_of.items() if result >> place & 1),
        fill=palette.MUTED,
        font_size=13,
    )
    rule = tag("path", d=f"M16 {bottom - PITCH}H{right}", stroke=palette.MUTED)
    widest = max(map(len, numbers))
    label = "\n".join(f"{title:{widest}}  {bits:0{digits}b}" for title, bits in numbers.items())
    return with_background(
        right + 16, bottom + 30, headings, rule, group(*rows, fill=palette.INK), label=label
    )


def _digit(bit: int, x: float, y: float) -> str:
    box = {"x": x - BOX / 2, "y": y - BOX / 2, "width": BOX, "height": BOX, "rx": 6}
    fill, ink = (palette.INK, palette.BLANK) if bit else (palette.BLANK, palette.MUTED)
    return tag("rect", **box, fill=fill, stroke=palette.RULE) + text(
        bit, x, y + 5.5, fill=ink, font_size=16, font_weight=700 if bit else None
    )
