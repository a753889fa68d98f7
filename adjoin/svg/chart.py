"""Charts: lines for a course of events, bars for counts, intervals for scores."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, groupby

from adjoin.svg import palette
from adjoin.svg.markup import document, group, number, tag, text
from adjoin.svg.picture import Picture

Scale = Callable[[float], float]

WIDTH = 620
ROW = 30
TOP = 44
LETTER_WIDTH = 7.2
LONGEST_NAME = 30
COLOURS = (palette.BOARD, "#c2570c", palette.GOOD, "#8a45c6", palette.MUTED)


def bar_chart(counts: Mapping[str, float], *, title: str, log: bool = False) -> Picture:
    """One bar for each count. With `log`, each grid line is ten times the one before.

    >>> bar_chart({"plain": 1200, "pruned": 45}, title="Positions")
    Positions
    plain   1,200
    pruned  45
    """
    left, bottom = _name_width(counts), TOP + ROW * len(counts)
    largest = max([1, *counts.values()])
    ticks = [10.0**n for n in range(len(str(int(largest))) + 1)] if log else _ticks(0, largest)
    x = _scale(ticks[0], ticks[-1], left, WIDTH - 70, log)
    parts = [_grid({x(tick): _amount(tick) for tick in ticks}, bottom)]
    for y, (name, count) in zip(range(TOP + ROW // 2, bottom, ROW), counts.items(), strict=True):
        end = max(x(max(count, ticks[0])), left + 1)
        parts += [
            _name(name, left, y),
            tag("rect", x=left, y=y - 9, width=end - left, height=18, rx=3, fill=palette.BOARD),
            text(_amount(count), end + 6, y + 4.5, text_anchor="start", font_weight=600),
        ]
    return _chart(title, bottom + 30, parts, {k: _amount(v) for k, v in counts.items()})


def interval_chart(
    scores: Mapping[str, tuple[float, float, float]], *, title: str, even: float = 0.5
) -> Picture:
    """Each (score, low, high) as a dot on a band, from 0% to 100%, beside the `even` mark.

    >>> interval_chart({"easy": (0.75, 0.53, 0.89)}, title="Score")
    Score
    easy  75% (53% to 89%)
    """
    left, bottom = _name_width(scores), TOP + ROW * len(scores)
    x = _scale(0, 1, left, WIDTH - 160)
    words = {name: "{:.0%} ({:.0%} to {:.0%})".format(*three) for name, three in scores.items()}
    parts = [
        _grid({x(n / 4): f"{n / 4:.0%}" for n in range(5)}, bottom),
        _rule(x(even), TOP, x(even), bottom, stroke=palette.INK, stroke_dasharray="4 3"),
    ]
    for y, name in zip(range(TOP + ROW // 2, bottom, ROW), scores, strict=True):
        score, low, high = scores[name]
        colour = palette.GOOD if low > even else palette.BAD if high < even else palette.MUTED
        band = {"x": x(low), "y": y - 6, "width": x(high) - x(low), "height": 12, "rx": 6}
        parts += [
            _name(name, left, y),
            tag("rect", **band, fill=colour, opacity=0.35),
            tag("circle", cx=x(score), cy=y, r=6, fill=colour),
            text(words[name], WIDTH - 146, y + 4.5, text_anchor="start"),
        ]
    return _chart(title, bottom + 30, parts, words)


def line_chart(
    series: Mapping[str, Sequence[float | None]],
    *,
    title: str,
    x_label: str = "",
    y_label: str = "",
    y_range: tuple[float, float] | None = None,
    y_ticks: Mapping[float, str] | None = None,
    marks: Mapping[int, str] | None = None,
    cursor: int | None = None,
    first_x: int = 0,
    height: int = 260,
) -> Picture:
    """A line for each series, whose values stand at x = `first_x`, `first_x` + 1, and so on.

    None leaves a gap. `marks` puts a ring and a short text on values of the first series, and
    `cursor` a band behind one place; both count places in the series, from 0.

    >>> line_chart({"x": [0, 1, None, -1]}, title="The game", marks={3: "blunder"})
    The game
    x  0, 1, ?, -1 (blunder)
    """
    marks = marks or {}
    known = [value for values in series.values() for value in values if value is not None]
    if y_ticks is None:
        span = y_range or (min([0, *known]), max(known, default=1))
        y_ticks = {tick: _amount(tick) for tick in _ticks(*span)}
    low, high = y_range or (min([*y_ticks, *known]), max([*y_ticks, *known]))
    left = _name_width(dict.fromkeys(y_ticks.values(), 0)) + (14 if y_label else 0)
    top, bottom = TOP + (20 if len(series) > 1 else 10), height - 46
    last = max([2, *map(len, series.values())]) - 1
    x, y = _scale(0, last, left + 8, WIDTH - 30), _scale(low, high, bottom, top)

    parts = []
    if cursor is not None:
        band = {"x": x(cursor) - 5, "y": top - 6, "width": 10, "height": bottom - top + 12}
        parts.append(tag("rect", **band, rx=5, fill=palette.MARK))
    for tick, label in y_ticks.items():
        if low <= tick <= high:
            parts += [_rule(left, y(tick), WIDTH - 22, y(tick)), _name(label, left, y(tick))]
    numbers = [n for n in _ticks(first_x, first_x + last, 8) if n.is_integer()]
    parts.append(
        group(
            *(
                text(_amount(n), x(n - first_x), bottom + 20)
                for n in numbers
                if 0 <= n - first_x <= last
            ),
            text(x_label, (left + WIDTH) / 2, height - 9),
            text(y_label, -(top + bottom) / 2, 18, transform="rotate(-90)"),
            fill=palette.MUTED,
            font_size=12,
        )
    )
    for values, colour in zip(series.values(), cycle(COLOURS)):
        parts += _line(values, x, y, colour)
    if len(series) > 1:
        parts += _legend(list(series))
    first = next(iter(series.values()), [])
    for place, label in marks.items():
        spot = first[place]
        parts.append(_ring(label, x(place), y((low + high) / 2 if spot is None else spot)))

    words = {
        name: _spelled(values, marks if values is first else {}) for name, values in series.items()
    }
    return _chart(title, height, parts, words)


def _line(values: Sequence[float | None], x: Scale, y: Scale, colour: str) -> Iterator[str]:
    """A stroke for each run of known values, with dots while there is room for them."""
    for _, run in groupby(enumerate(values), key=lambda pair: pair[1] is None):
        spots = [(x(place), y(value)) for place, value in run if value is not None]
        if len(spots) > 1:
            points = " ".join(f"{number(across)},{number(down)}" for across, down in spots)
            look = {"stroke": colour, "stroke_width": 2.2, "stroke_linejoin": "round"}
            yield tag("polyline", points=points, fill="none", **look)
        if len(values) <= 50 or len(spots) == 1:
            yield group(*(tag("circle", cx=cx, cy=cy, r=3) for cx, cy in spots), fill=colour)


def _legend(names: Sequence[str]) -> Iterator[str]:
    x = 16.0
    for name, colour in zip(names, cycle(COLOURS)):
        yield _rule(x, TOP, x + 16, TOP, stroke=colour, stroke_width=3)
        yield text(name, x + 21, TOP + 4, text_anchor="start", font_size=12)
        x += 36 + LETTER_WIDTH * len(name)


def _ring(label: str, x: float, y: float) -> str:
    ring = tag("circle", cx=x, cy=y, r=6.5, fill="none", stroke=palette.BAD, stroke_width=2.2)
    return ring + text(label, x, y - 11, fill=palette.BAD, font_size=12, font_weight=700)


def _spelled(values: Sequence[float | None], marks: Mapping[int, str]) -> str:
    """The values in words: all of a short series, and every so many of a long one."""
    step = math.ceil(len(values) / 50) or 1
    return ", ".join(
        ("?" if value is None else _amount(value)) + (f" ({marks[n]})" if n in marks else "")
        for n, value in enumerate(values)
        if n % step == step - 1 or n in marks
    )


def _chart(title: str, height: float, parts: Sequence[str], words: Mapping[str, str]) -> Picture:
    """The parts on a titled sheet, with a table of `words` as the text alternative."""
    width = max(map(len, words), default=0)
    table = "\n".join([title, *(f"{name:<{width}}  {said}" for name, said in words.items())])
    sheet = tag("rect", width=WIDTH, height=height, rx=10, fill=palette.PAPER)
    heading = text(title, 16, 26, text_anchor="start", font_size=14, font_weight=700)
    content = group(heading, *parts, fill=palette.INK, font_size=13)
    return Picture(document(WIDTH, height, sheet, content, label=table), table)


def _grid(labels: Mapping[float, str], bottom: float) -> str:
    """An upright grid line at each x, with its label beneath."""
    return group(
        *(_rule(x, TOP, x, bottom) + text(label, x, bottom + 17) for x, label in labels.items()),
        fill=palette.MUTED,
        font_size=11,
    )


def _rule(x1: float, y1: float, x2: float, y2: float, **look: object) -> str:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, **{"stroke": palette.RULE, **look})


def _name(name: str, left: float, y: float) -> str:
    shown = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
    return text(shown, left - 10, y + 4.5, text_anchor="end")


def _name_width(rows: Mapping[str, object]) -> float:
    return 26 + LETTER_WIDTH * min(LONGEST_NAME, max(map(len, rows), default=0))


def _amount(value: float) -> str:
    return f"{round(value, 2) + 0:,.12g}"


def _scale(low: float, high: float, start: float, end: float, log: bool = False) -> Scale:
    """The function that takes `low` to `start` and `high` to `end`."""
    warp: Scale = math.log10 if log else float
    span = warp(high) - warp(low) or 1
    return lambda value: start + (end - start) * (warp(value) - warp(low)) / span


def _ticks(low: float, high: float, most: int = 5) -> list[float]:
    """Round numbers, evenly spaced, that reach from `low` to `high` or just beyond."""
    rough = (high - low or 1) / most
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
