"""A picture for the working of lesson 17's generated questions."""

from collections.abc import Sequence

from adjoin.course.lessons.generating import written
from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, tag, text, with_background

LEFT, PITCH = 76, 30


def draw_both_answers(columns: range, right: Sequence[int], mutant: Sequence[int]) -> Picture:
    """Draw the columns for which each function returns True, and outline where they differ."""
    headings = {"column": 32, "correct": 63, "mutant": 95}
    words = [text(heading, LEFT - 8, y, text_anchor="end") for heading, y in headings.items()]
    boxes = []
    for place, column in enumerate(columns):
        x = LEFT + (place + 0.5) * PITCH
        words.append(text(written(column), x, 32))
        for y, is_true in (46, column in right), (78, column in mutant):
            fill = palette.BLUE_TINT if is_true else palette.BLANK
            size = {"width": 24, "height": 24, "rx": 5}
            boxes.append(tag("rect", x=x - 12, y=y, **size, fill=fill, stroke=palette.RULE))
            words.append(text("FT"[is_true], x, y + 17, font_weight=700 if is_true else None))
        if (column in right) != (column in mutant):
            edge = {"fill": "none", "stroke": palette.INK, "stroke_width": 2}
            boxes.append(tag("rect", x=x - 15, y=13, width=30, height=93, rx=8, **edge))
    width = LEFT + len(columns) * PITCH + 12
    key = text("T is True, and F is False.", width / 2, 128, fill=palette.MUTED, font_size=12)
    label = (
        f"A correct function returns True from {right[0]} to {right[-1]}. "
        f"The mutant returns True from {written(mutant[0])} to {mutant[-1]}."
    )
    return with_background(
        width, 142, *boxes, group(*words, fill=palette.INK, font_size=13), key, label=label
    )
