"""Charts: bars for counts, intervals for scores, lines for averages, and a game's fortunes."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, groupby
from typing import NamedTuple

from adjoin.pictures import palette
from adjoin.pictures.markup import Picture, group, number, tag, text, with_background

Scale = Callable[[float], float]

WIDTH = 620
ROW = 30
TOP = 44
LETTER_WIDTH = 7.2
LONGEST_NAME = 30
COLOURS = (palette.BLUE, palette.RUST, palette.GOOD, palette.VIOLET, palette.MUTED)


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
            tag("rect", x=left, y=y - 9, width=end - left, height=18, rx=3, fill=palette.BLUE),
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
    series: Mapping[str, Sequence[float]],
    *,
    title: str,
    x_label: str,
    xs: Sequence[int] = (),
    levels: Mapping[str, float] | None = None,
    top: float | None = None,
) -> Picture:
    """A line for each series, over `xs` or else 1, 2, 3 and so on, and dashes across at `levels`.

    The values are shares, from 0% to 100%, unless a `top` is given.

    >>> line_chart({"x": [1, 0.5, 0.6]}, title="Average", x_label="games")
    Average
    x  60% after 3 games
    """
    left, right, upper, bottom = 56, WIDTH - (66 if levels else 30), TOP + 20, 254
    xs = xs or range(1, max([2, *map(len, series.values())]) + 1)
    x, y = _scale(0, xs[-1], left, right), _scale(0, top or 1, bottom, upper)
    worded = "{:.2f}".format if top else "{:.0%}".format
    numbers = [tick for tick in _ticks(0, xs[-1], 8) if tick.is_integer() and tick <= xs[-1]]
    labels = [text(_amount(tick), x(tick), bottom + 20) for tick in numbers]
    labels.append(text(x_label, (left + right) / 2, bottom + 37))
    parts = []
    for value in (quarters * (top or 1) / 4 for quarters in range(5)):
        parts.append(_rule(left, y(value), right, y(value)))
        labels.append(_name(worded(value), left, y(value)))
    for name, value in (levels or {}).items():
        dashes = {"stroke": palette.MUTED, "stroke_dasharray": "4 3"}
        parts.append(_rule(left, y(value), right, y(value), **dashes))
        labels.append(text(name, right + 6, y(value) + 4, text_anchor="start"))
    for values, colour in zip(series.values(), cycle(COLOURS)):
        spots = (f"{number(x(n))},{number(y(value))}" for n, value in zip(xs, values, strict=False))
        look = {"stroke": colour, "stroke_width": 2, "stroke_linejoin": "round"}
        parts.append(tag("polyline", points=" ".join(spots), fill="none", **look))
    parts += [group(*labels, fill=palette.MUTED, font_size=12), *_legend(list(series))]
    ends = {
        name: f"{worded(each[-1])} after {xs[len(each) - 1]} {x_label}"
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
    """A bar for each position: solid where it is proved, and an outline where it is estimated.

    With two players the first one's bars go up and the other's down. A dot marks each position
    that follows a mistake, which `mistakes` gives by the position before.
    """
    left, right, top, bottom = 62, 408, 38, 134
    step = (right - left) / len(standings)
    duel = len(players) == 2
    level = (top + bottom) / 2 if duel else bottom
    colours = {
        letter: palette.INK if colour == palette.BLACK else colour  # Black is lost on dark paper.
        for letter, colour in palette.piece_colours(players).items()
    }

    def middle(place: int) -> float:
        return left + (place + 0.5) * step

    def bar(place: int, standing: Advantage) -> str:
        width = min(step * 0.8, 18)
        box = {"x": middle(place) - width / 2, "width": width, "rx": min(2, width / 3)}
        if standing.leader is None:
            return tag("rect", **box, y=level - 3, height=6, fill=palette.MUTED)
        height = max(1, standing.lead * (level - top) * (1 if standing.proved else 0.8))
        y = level if duel and standing.leader == players[1] else level - height
        colour = colours[standing.leader]
        look = {"fill": colour} if standing.proved else {"fill": "none", "stroke": colour}
        return tag("rect", **box, y=y, height=height, **look)

    def band(place: int) -> str:
        width = max(step, 3) + 2
        box = {"x": middle(place) - width / 2, "y": top - 4, "width": width}
        return tag("rect", **box, height=bottom - top + 8, rx=3, fill=palette.MARK_TINT)

    sides: dict[float, str] = {top + 12: "leader"}
    if duel:
        first, second = list(players)
        sides = {top + 12: f"{first} wins", level + 4: "draw", bottom - 4: f"{second} wins"}
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 500, 2000) if n * step >= 26)
    key = "solid: proved · outline: estimate · dot: mistake"
    labels = [
        *(text(words, left - 6, y, text_anchor="end") for y, words in sides.items()),
        *(text(n, middle(n), bottom + 16) for n in range(0, len(standings), every)),
        text("moves made", (left + right) / 2, bottom + 34),
        text(key, right, 20, text_anchor="end", font_size=10),
    ]
    parts = [
        text("Who stood to win", 12, 20, text_anchor="start", font_size=13, font_weight=600),
        band(cursor) if cursor is not None else "",
        tag("path", d=f"M{left} {level}H{right}", stroke=palette.RULE),
        *(bar(place, standing) for place, standing in enumerate(standings)),
        *(tag("circle", cx=middle(n + 1), cy=top - 7, r=3, fill=palette.BAD) for n in mistakes),
        group(*labels, fill=palette.MUTED, font_size=11),
    ]
    return with_background(420, 178, group(*parts, fill=palette.INK), label=_in_words(standings))


def _in_words(standings: Sequence[Advantage]) -> str:
    def state(place: int) -> str:
        leader, _, proved = standings[place]
        return "unproved" if not proved else f"{leader} wins" if leader else "draw"

    spans = ((name, next(places)) for name, places in groupby(range(len(standings)), state))
    return "Who stood to win: " + "; ".join(f"from move {n}, {name}" for name, n in spans) + "."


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
    heading = text(title, 16, 26, text_anchor="start", font_size=14, font_weight=700)
    content = group(heading, *parts, fill=palette.INK, font_size=13)
    return with_background(WIDTH, height, content, label=table)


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
