"""Draws charts: bars, confidence intervals, lines, and who was winning during a game."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, groupby
from typing import NamedTuple

from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, number, tag, text, with_background

Scale = Callable[[float], float]

WIDTH = 620
ROW_HEIGHT = 30
TOP = 44
LETTER_WIDTH = 7.2
MAX_NAME_LENGTH = 30
COLOURS = (palette.BLUE, palette.RUST, palette.GOOD, palette.VIOLET, palette.MUTED)


def bar_chart(counts: Mapping[str, float], *, title: str, log: bool = False) -> Picture:
    """Draw one bar for each count. With `log`, the scale is logarithmic.

    >>> bar_chart({"plain": 1200, "pruned": 45}, title="Positions")
    Positions
    plain   1,200
    pruned  45
    """
    left, bottom = _label_width(counts), TOP + ROW_HEIGHT * len(counts)
    largest = max([1, *counts.values()])
    ticks = [10.0**n for n in range(len(str(int(largest))) + 1)] if log else _ticks(largest)
    x = _scale(ticks[0], ticks[-1], left, WIDTH - 70, log)
    parts = [_grid({x(tick): _format_tick(tick) for tick in ticks}, bottom)]
    for y, (name, count) in zip(
        range(TOP + ROW_HEIGHT // 2, bottom, ROW_HEIGHT), counts.items(), strict=True
    ):
        end = max(x(max(count, ticks[0])), left + 1)
        parts += [
            _row_label(name, left, y),
            tag("rect", x=left, y=y - 9, width=end - left, height=18, rx=3, fill=palette.BLUE),
            text(_format_number(count), end + 6, y + 4.5, text_anchor="start", font_weight=600),
        ]
    return _chart(title, bottom + 30, parts, {k: _format_number(v) for k, v in counts.items()})


def interval_chart(
    scores: Mapping[str, tuple[float, float, float]], *, title: str, even: float = 0.5
) -> Picture:
    """Draw each (score, low, high) as a dot on a band, from 0% to 100%, with a line at `even`.

    >>> interval_chart({"easy": (0.75, 0.53, 0.89)}, title="Score")
    Score
    easy  75% (53% to 89%)
    """
    left, bottom = _label_width(scores), TOP + ROW_HEIGHT * len(scores)
    x = _scale(0, 1, left, WIDTH - 160)
    texts = {name: "{:.0%} ({:.0%} to {:.0%})".format(*values) for name, values in scores.items()}
    parts = [
        _grid({x(n / 4): f"{n / 4:.0%}" for n in range(5)}, bottom),
        _line(x(even), TOP, x(even), bottom, stroke=palette.INK, stroke_dasharray="4 3"),
    ]
    for y, name in zip(range(TOP + ROW_HEIGHT // 2, bottom, ROW_HEIGHT), scores, strict=True):
        score, low, high = scores[name]
        colour = palette.GOOD if low > even else palette.BAD if high < even else palette.MUTED
        band = {"x": x(low), "y": y - 6, "width": x(high) - x(low), "height": 12, "rx": 6}
        parts += [
            _row_label(name, left, y),
            tag("rect", **band, fill=colour, opacity=0.35),
            tag("circle", cx=x(score), cy=y, r=6, fill=colour),
            text(texts[name], WIDTH - 146, y + 4.5, text_anchor="start"),
        ]
    return _chart(title, bottom + 30, parts, texts)


def line_chart(
    series: Mapping[str, Sequence[float]],
    *,
    title: str,
    x_label: str,
    xs: Sequence[int] = (),
    levels: Mapping[str, float] | None = None,
    top: float | None = None,
) -> Picture:
    """Draw a line for each series, and a dashed horizontal line at each of `levels`.

    `xs` defaults to 1, 2, 3 and so on. The y axis goes from 0 to `top`, or else from 0% to 100%.

    >>> line_chart({"x": [1, 0.5, 0.6]}, title="Average", x_label="games")
    Average
    x  60% after 3 games
    """
    left, right, upper, bottom = 56, WIDTH - (66 if levels else 30), TOP + 20, 254
    xs = xs or range(1, max([2, *map(len, series.values())]) + 1)
    x, y = _scale(0, xs[-1], left, right), _scale(0, top or 1, bottom, upper)
    format_value = "{:.2f}".format if top else "{:.0%}".format
    numbers = [tick for tick in _ticks(xs[-1], 8) if tick.is_integer() and tick <= xs[-1]]
    labels = [text(_format_number(tick), x(tick), bottom + 20) for tick in numbers]
    labels.append(text(x_label, (left + right) / 2, bottom + 37))
    parts = []
    for value in (quarters * (top or 1) / 4 for quarters in range(5)):
        parts.append(_line(left, y(value), right, y(value)))
        labels.append(_row_label(format_value(value), left, y(value)))
    for name, value in (levels or {}).items():
        dashes = {"stroke": palette.MUTED, "stroke_dasharray": "4 3"}
        parts.append(_line(left, y(value), right, y(value), **dashes))
        labels.append(text(name, right + 6, y(value) + 4, text_anchor="start"))
    for values, colour in zip(series.values(), cycle(COLOURS)):
        points = (
            f"{number(x(n))},{number(y(value))}" for n, value in zip(xs, values, strict=False)
        )
        style = {"stroke": colour, "stroke_width": 2, "stroke_linejoin": "round"}
        parts.append(tag("polyline", points=" ".join(points), fill="none", **style))
    parts += [group(*labels, fill=palette.MUTED, font_size=12), *_legend(list(series))]
    ends = {
        name: f"{format_value(each[-1])} after {xs[len(each) - 1]} {x_label}"
        for name, each in series.items()
    }
    return _chart(title, bottom + 46, parts, ends)


class Advantage(NamedTuple):
    """Who leads (None in a draw) and by how much, from 0 to 1, and whether that is proved."""

    leader: str | None
    lead: float
    proved: bool


def advantage_chart(
    standings: Sequence[Advantage], players: str, mistakes: Sequence[int], cursor: int | None = None
) -> Picture:
    """Draw a bar for each position of a game: solid if proved, and an outline if estimated.

    With two players, the first player's bars go up and the second's go down. `mistakes` are the
    indexes of positions where a bad move was made: a dot marks the position after each.
    The position at index `cursor` is highlighted.
    """
    left, right, top, bottom = 62, 408, 38, 134
    step = (right - left) / len(standings)
    two_players = len(players) == 2
    level = (top + bottom) / 2 if two_players else bottom
    colours = {
        letter: palette.INK if colour == palette.BLACK else colour  # INK suits a dark theme too.
        for letter, colour in palette.piece_colours(players).items()
    }

    def middle(index: int) -> float:
        return left + (index + 0.5) * step

    def bar(index: int, standing: Advantage) -> str:
        width = min(step * 0.8, 18)
        box = {"x": middle(index) - width / 2, "width": width, "rx": min(2, width / 3)}
        if standing.leader is None:
            return tag("rect", **box, y=level - 3, height=6, fill=palette.MUTED)
        height = max(1, standing.lead * (level - top) * (1 if standing.proved else 0.8))
        y = level if two_players and standing.leader == players[1] else level - height
        colour = colours[standing.leader]
        style = {"fill": colour} if standing.proved else {"fill": "none", "stroke": colour}
        return tag("rect", **box, y=y, height=height, **style)

    def band(index: int) -> str:
        width = max(step, 3) + 2
        box = {"x": middle(index) - width / 2, "y": top - 4, "width": width}
        return tag("rect", **box, height=bottom - top + 8, rx=3, fill=palette.MARK_TINT)

    sides: dict[float, str] = {top + 12: "leader"}
    if two_players:
        first, second = list(players)
        sides = {top + 12: f"{first} wins", level + 4: "draw", bottom - 4: f"{second} wins"}
    label_step = next(n for n in (1, 2, 5, 10, 20, 50, 100, 500, 2000) if n * step >= 26)
    key = "solid: proved · outline: estimate · dot: mistake"
    labels = [
        *(text(side, left - 6, y, text_anchor="end") for y, side in sides.items()),
        *(text(n, middle(n), bottom + 16) for n in range(0, len(standings), label_step)),
        text("moves made", (left + right) / 2, bottom + 34),
        text(key, right, 20, text_anchor="end", font_size=10),
    ]
    parts = [
        text("Who stood to win", 12, 20, text_anchor="start", font_size=13, font_weight=600),
        band(cursor) if cursor is not None else "",
        tag("path", d=f"M{left} {level}H{right}", stroke=palette.RULE),
        *(bar(index, standing) for index, standing in enumerate(standings)),
        *(tag("circle", cx=middle(n + 1), cy=top - 7, r=3, fill=palette.BAD) for n in mistakes),
        group(*labels, fill=palette.MUTED, font_size=11),
    ]
    return with_background(
        420, 178, group(*parts, fill=palette.INK), label=_describe_standings(standings)
    )


def _describe_standings(standings: Sequence[Advantage]) -> str:
    def state(index: int) -> str:
        leader, _, proved = standings[index]
        return "unproved" if not proved else f"{leader} wins" if leader else "draw"

    spans = ((name, next(places)) for name, places in groupby(range(len(standings)), state))
    return "Who stood to win: " + "; ".join(f"from move {n}, {name}" for name, n in spans) + "."


def _legend(names: Sequence[str]) -> Iterator[str]:
    x = 16.0
    for name, colour in zip(names, cycle(COLOURS)):
        yield _line(x, TOP, x + 16, TOP, stroke=colour, stroke_width=3)
        yield text(name, x + 21, TOP + 4, text_anchor="start", font_size=12)
        x += 36 + LETTER_WIDTH * len(name)


def _chart(title: str, height: float, parts: Sequence[str], texts: Mapping[str, str]) -> Picture:
    """Put the parts on a background with a title. `texts` is a table for the text alternative."""
    width = max(map(len, texts), default=0)
    table = "\n".join([title, *(f"{name:<{width}}  {value}" for name, value in texts.items())])
    heading = text(title, 16, 26, text_anchor="start", font_size=14, font_weight=700)
    content = group(heading, *parts, fill=palette.INK, font_size=13)
    return with_background(WIDTH, height, content, label=table)


def _grid(labels: Mapping[float, str], bottom: float) -> str:
    """Draw a vertical grid line at each x, with its label below."""
    return group(
        *(_line(x, TOP, x, bottom) + text(label, x, bottom + 17) for x, label in labels.items()),
        fill=palette.MUTED,
        font_size=11,
    )


def _line(x1: float, y1: float, x2: float, y2: float, **style: object) -> str:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, **{"stroke": palette.RULE, **style})


def _row_label(name: str, left: float, y: float) -> str:
    shown = name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"
    return text(shown, left - 10, y + 4.5, text_anchor="end")


def _label_width(rows: Mapping[str, object]) -> float:
    return 26 + LETTER_WIDTH * min(MAX_NAME_LENGTH, max(map(len, rows), default=0))


def _format_number(value: float) -> str:
    return f"{round(value, 2) + 0:,.12g}"


def _format_tick(value: float) -> str:
    """Format a number for an axis, with M for millions."""
    return f"{_format_number(value / 1e6)}M" if value >= 1e6 else _format_number(value)


def _scale(low: float, high: float, start: float, end: float, log: bool = False) -> Scale:
    """Return a function that maps the range `low` to `high` onto the range `start` to `end`."""
    transform: Scale = math.log10 if log else float
    span = transform(high) - transform(low) or 1
    return lambda value: start + (end - start) * (transform(value) - transform(low)) / span


def _ticks(high: float, max_steps: int = 5) -> list[float]:
    """Return evenly spaced round numbers for an axis, from 0 to `high` or just beyond."""
    rough = (high or 1) / max_steps
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [n * step for n in range(math.ceil(high / step) + 1)]
