"""Draws the project's own pictures: the work of each stage, and a range of possible values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import log10

from adjoin.course.lessons.number_trees import format_value
from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, tag, text, with_background

LABELS_END, PANEL_WIDTH, PANEL_GAP = 150, 220, 96
TOP, ROW_HEIGHT = 66, 30


@dataclass(frozen=True)
class Row:
    """One stage of the chart. Without `positions` it was not measured, and `remark` says why."""

    label: str
    target: int | None = None
    positions: int | None = None
    steps: int | None = None
    remark: str = ""

    def describe(self) -> str:
        facts = [
            f"{self.positions:,} positions" if self.positions else self.remark,
            f"{self.steps:,} steps" if self.steps else "",
            f"target {self.target:,}" if self.target else "",
        ]
        return f"{self.label}: {', '.join(filter(None, facts))}"


def draw_stages(title: str, rows: Sequence[Row]) -> Picture:
    """Draw each row's positions and target, and beside them its steps if any row has some."""
    has_steps, bottom = any(row.steps for row in rows), TOP + ROW_HEIGHT * len(rows)
    middles = range(TOP + ROW_HEIGHT // 2, bottom, ROW_HEIGHT)
    counts = [count for row in rows for count in (row.positions, row.target) if count]
    x, grid = _log_axis(
        "Positions searched", counts, LABELS_END, PANEL_WIDTH * (1 if has_steps else 1.7), bottom
    )
    parts = [text(title, 16, 26, text_anchor="start", font_size=14, font_weight=700), grid]
    for y, row in zip(middles, rows, strict=True):
        parts.append(text(row.label, LABELS_END - 10, y + 4.5, text_anchor="end"))
        parts.append(_positions_bar(row, x, y))
    if has_steps:
        left, steps = LABELS_END + PANEL_WIDTH + PANEL_GAP, [row.steps for row in rows if row.steps]
        x, grid = _log_axis("Steps", steps, left, PANEL_WIDTH, bottom)
        parts.append(grid)
        for y, row in zip(middles, rows, strict=True):
            if row.steps:
                parts.append(_bar(left, x(row.steps), y, fill=palette.RUST))
                parts.append(_number(f"{row.steps:,}", x(row.steps), y))
    key = "solid bar: measured · dashed outline: the target · each grid line is 10 times the last"
    parts.append(text(key, 16, bottom + 40, text_anchor="start", font_size=11, fill=palette.MUTED))
    width = LABELS_END + 2 * PANEL_WIDTH + PANEL_GAP + 76
    label = "\n".join([title, *(row.describe() for row in rows)])
    return with_background(
        width, bottom + 54, group(*parts, fill=palette.INK, font_size=13), label=label
    )


def _positions_bar(row: Row, x: Callable[[float], float], y: float) -> str:
    parts, end = (
        [],
        x(max(row.positions or 0, row.target or 0)) if row.positions or row.target else LABELS_END,
    )
    if row.positions:
        parts.append(_bar(LABELS_END, x(row.positions), y, fill=palette.BLUE))
        parts.append(_number(f"{row.positions:,}", end, y))
    else:
        words = f"{row.remark} (target {row.target:,})" if row.target else row.remark
        style = {"text_anchor": "start", "fill": palette.MUTED, "font_size": 12}
        parts.append(text(words, end + 6, y + 4.5, **style))
    if row.target:
        outline = {"fill": "none", "stroke": palette.INK, "stroke_dasharray": "4 3"}
        parts.append(_bar(LABELS_END, x(row.target), y, **outline))
    return "".join(parts)


def _bar(left: float, right: float, y: float, **style: object) -> str:
    return tag("rect", x=left, y=y - 9, width=max(right - left, 1), height=18, rx=3, **style)


def _number(words: str, after: float, y: float) -> str:
    return text(words, after + 6, y + 4.5, text_anchor="start", font_weight=600)


def _log_axis(
    title: str, counts: Sequence[int], left: float, width: float, bottom: float
) -> tuple[Callable[[float], float], str]:
    """Return a function from a count to its x, and the SVG of the title and the grid lines."""
    low, high = int(log10(min(counts, default=10) / 2)), int(log10(max(counts, default=10))) + 1

    def x(count: float) -> float:
        return left + width * (log10(count) - low) / (high - low)

    ticks = [10**power for power in range(low, high + 1)]
    lines = (tag("path", d=f"M{x(tick):.1f} {TOP}V{bottom}") for tick in ticks)
    names = (f"{tick // 10**6} million" if tick >= 10**6 else f"{tick:,}" for tick in ticks)
    labels = (text(name, x(tick), bottom + 17) for name, tick in zip(names, ticks, strict=True))
    heading = text(title, left, TOP - 10, text_anchor="start", font_weight=600)
    grid = group(*lines, stroke=palette.RULE) + group(*labels, fill=palette.MUTED, font_size=11)
    return x, heading + grid


def draw_ranges(ranges: Sequence[tuple[int, int, int | None]], rows: int) -> Picture:
    """Draw each (least, most, guess) as a band of values, in a picture with room for `rows`.

    The first range sets the scale. A guess is drawn as a mark between it and the next value.
    """
    (first, last, _), left, right = ranges[0], 104, 604
    bottom, unit = 20 + ROW_HEIGHT * rows, (right - left) / (last - first + 1)

    def x(value: float) -> float:
        return left + unit * (value - first + 0.5)

    ticks = [value for value in range(first, last + 1) if value % 5 == 0]
    parts = [
        group(
            *(tag("path", d=f"M{x(tick):.1f} 14V{bottom}") for tick in ticks), stroke=palette.RULE
        ),
        group(
            *(text(format_value(tick), x(tick), bottom + 17) for tick in ticks),
            fill=palette.MUTED,
            font_size=11,
        ),
        text("values that are still possible", (left + right) / 2, bottom + 36, fill=palette.MUTED),
    ]
    names = [
        (f"{format_value(least)} to " if least < most else "exactly ") + format_value(most)
        for least, most, _ in ranges
    ]
    for place, (name, (least, most, guess)) in enumerate(zip(names, ranges, strict=True)):
        y, is_latest = 35 + ROW_HEIGHT * place, place == len(ranges) - 1
        colour = palette.GOOD if least == most else palette.BLUE if is_latest else palette.BLUE_TINT
        parts.append(text(name, left - 10, y + 4.5, text_anchor="end", font_weight=600))
        parts.append(_bar(x(least - 0.5), x(most + 0.5), y, fill=colour))
        if guess is not None:
            mark = f"M{x(guess + 0.5):.1f} {y - 13}v26"
            parts.append(tag("path", d=mark, stroke=palette.RUST, stroke_width=3))
    label = f"Possible values: {', then '.join(names)}."
    return with_background(
        620, bottom + 48, group(*parts, fill=palette.INK, font_size=13), label=label
    )
