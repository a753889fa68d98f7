"""Charts: bars for counts, intervals for scores, and lines for averages that settle."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle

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
    parts = [_grid({x(tick): _brief(tick) for tick in ticks}, bottom)]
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


def line_chart(series: Mapping[str, Sequence[float]], *, title: str, x_label: str) -> Picture:
    """A line for each series of shares, from 0% to 100%, over x = 1, 2, 3 and so on.

    >>> line_chart({"x": [1, 0.5, 0.6]}, title="Average", x_label="games")
    Average
    x  60% after 3 games
    """
    left, right, top, bottom = 56, WIDTH - 30, TOP + 20, 254
    longest = max([2, *map(len, series.values())])
    x, y = _scale(0, longest, left, right), _scale(0, 1, bottom, top)
    numbers = [tick for tick in _ticks(0, longest, 8) if tick.is_integer() and tick <= longest]
    labels = [text(_amount(tick), x(tick), bottom + 20) for tick in numbers]
    labels.append(text(x_label, (left + right) / 2, bottom + 37))
    parts = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(_rule(left, y(share), right, y(share)))
        labels.append(_name(f"{share:.0%}", left, y(share)))
    for shares, colour in zip(series.values(), cycle(COLOURS)):
        spots = (f"{number(x(n))},{number(y(share))}" for n, share in enumerate(shares, start=1))
        look = {"stroke": colour, "stroke_width": 2, "stroke_linejoin": "round"}
        parts.append(tag("polyline", points=" ".join(spots), fill="none", **look))
    parts += [group(*labels, fill=palette.MUTED, font_size=12), *_legend(list(series))]
    ends = {name: f"{each[-1]:.0%} after {len(each)} {x_label}" for name, each in series.items()}
    return _chart(title, bottom + 46, parts, ends)


def _legend(names: Sequence[str]) -> Iterator[str]:
    x = 16.0
    for name, colour in zip(names, cycle(COLOURS)):
        yield _rule(x, TOP, x + 16, TOP, stroke=colour, stroke_width=3)
        yield text(name, x + 21, TOP + 4, text_anchor="start", font_size=12)
        x += 36 + LETTER_WIDTH * len(name)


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


def _brief(value: float) -> str:
    """An amount that is short enough for an axis."""
    return f"{_amount(value / 1e6)}M" if value >= 1e6 else _amount(value)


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
