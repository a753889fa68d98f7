"""The ranges that a transposition table stores, in words and on a number line."""

from collections.abc import Mapping

from adjoin.course.lessons.number_trees import format_value
from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, tag, text, with_background

Range = tuple[int, int]

LIMIT = 9  # Values are from -LIMIT to LIMIT.
LEFT, STEP, TOP, ROW_HEIGHT = 196, 24, 34, 30


def describe_range(bounds: Range) -> str:
    """Write a range as a person would.

    >>> describe_range((-2, 5)), describe_range((3, 3))
    ('From −2 to 5', 'Exactly 3')
    """
    least, most = map(format_value, bounds)
    return f"Exactly {least}" if least == most else f"From {least} to {most}"


def draw_ranges(search_window: Range, ranges: Mapping[str, Range], chosen: Range) -> Picture:
    """Draw each range as a labelled bar across the search window. The `chosen` one is solid."""
    alpha, beta = map(_x, search_window)
    bottom = TOP + ROW_HEIGHT * len(ranges) + 8
    parts = [
        tag(
            "rect", x=alpha, y=TOP, width=beta - alpha, height=bottom - TOP, fill=palette.EVEN_TINT
        ),
        tag("path", d=f"M{_x(-LIMIT)} {bottom}H{_x(LIMIT)}", stroke=palette.MUTED),
    ]
    for name, x in [("alpha", alpha), ("beta", beta)]:
        edge = tag("path", d=f"M{x} {TOP - 6}V{bottom}", stroke=palette.INK, stroke_dasharray="4 3")
        parts += [edge, text(name, x, TOP - 12, font_weight=700)]
    for value in range(-LIMIT, LIMIT + 1):
        parts.append(tag("path", d=f"M{_x(value)} {bottom}v5", stroke=palette.MUTED))
        parts.append(text(format_value(value), _x(value), bottom + 20, font_size=11.5))
    for row, (label, bounds) in enumerate(ranges.items()):
        y, is_chosen = TOP + 4 + ROW_HEIGHT * (row + 0.5), bounds == chosen
        least, most = map(_x, bounds)
        bar = {"x": least - 5, "y": y - 5, "width": most - least + 10, "height": 10, "rx": 5}
        fill = palette.BLUE if is_chosen else palette.BLANK
        parts.append(tag("rect", **bar, fill=fill, stroke=palette.BLUE, stroke_width=1.5))
        weight = 700 if is_chosen else None
        parts.append(text(label, LEFT - 20, y + 4.5, text_anchor="end", font_weight=weight))
    search, solid = (describe_range(each).lower() for each in (search_window, chosen))
    return with_background(
        _x(LIMIT) + 22,
        bottom + 32,
        group(*parts, fill=palette.INK, font_size=13),
        label=f"A number line. The search window is {search}. The solid bar is {solid}.",
    )


def _x(value: int) -> int:
    return LEFT + STEP * (value + LIMIT)
