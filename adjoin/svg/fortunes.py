"""The chart of a game: who stood to win after each move."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from adjoin.svg import palette
from adjoin.svg.markup import document, group, tag, text
from adjoin.svg.picture import Picture

WIDTH, HEIGHT = 420, 178
LEFT, RIGHT, TOP, BOTTOM = 62, 408, 38, 134


class Standing(NamedTuple):
    """Who leads (None in a draw) and by how much, from 0 to 1, and whether that is proved."""

    leader: str | None
    lead: float
    proved: bool


def fortunes(
    standings: Sequence[Standing], players: str, mistakes: Sequence[int], cursor: int | None = None
) -> Picture:
    """A bar for each position: solid where it is proved, and an outline where it is estimated.

    With two players the first one's bars go up and the other's down. A dot marks each position
    that follows a mistake, which `mistakes` gives by the position before.
    """
    step = (RIGHT - LEFT) / len(standings)
    duel = len(players) == 2
    level = (TOP + BOTTOM) / 2 if duel else BOTTOM
    colours = palette.piece_colours(players)

    def middle(place: int) -> float:
        return LEFT + (place + 0.5) * step

    def bar(place: int, standing: Standing) -> str:
        width = min(step * 0.8, 18)
        box = {"x": middle(place) - width / 2, "width": width, "rx": min(2, width / 3)}
        if standing.leader is None:
            return tag("rect", **box, y=level - 3, height=6, fill=palette.MUTED)
        height = max(1, standing.lead * (level - TOP) * (1 if standing.proved else 0.8))
        top = level if duel and standing.leader == players[1] else level - height
        colour = colours[standing.leader]
        look = {"fill": colour} if standing.proved else {"fill": "none", "stroke": colour}
        return tag("rect", **box, y=top, height=height, **look)

    sides = {TOP + 12: f"{players[0]} wins", level + 4: "draw", BOTTOM - 4: f"{players[1]} wins"}
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 500, 2000) if n * step >= 26)
    parts = [
        tag("rect", width=WIDTH, height=HEIGHT, rx=10, fill=palette.PAPER, stroke=palette.RULE),
        text("Who stood to win", 12, 20, text_anchor="start", font_size=13, font_weight=600),
        _cursor(middle(cursor), max(step, 3)) if cursor is not None else "",
        tag("path", d=f"M{LEFT} {level}H{RIGHT}", stroke=palette.RULE),
        *(bar(place, standing) for place, standing in enumerate(standings)),
        *(tag("circle", cx=middle(n + 1), cy=TOP - 7, r=3, fill=palette.BAD) for n in mistakes),
        group(
            *(
                text(words, LEFT - 6, y, text_anchor="end")
                for y, words in (sides if duel else {TOP + 12: "leader"}).items()
            ),
            *(text(n, middle(n), BOTTOM + 16) for n in range(0, len(standings), every)),
            text("moves made", (LEFT + RIGHT) / 2, BOTTOM + 34),
            text(
                "solid: proved · outline: estimate · dot: mistake",
                RIGHT,
                20,
                text_anchor="end",
                font_size=10,
            ),
            fill=palette.MUTED,
            font_size=11,
        ),
    ]
    words = _in_words(standings)
    return Picture(document(WIDTH, HEIGHT, group(*parts, fill=palette.INK), label=words), words)


def _cursor(x: float, width: float) -> str:
    height = BOTTOM - TOP + 8
    return tag(
        "rect",
        x=x - width / 2 - 1,
        y=TOP - 4,
        width=width + 2,
        height=height,
        rx=3,
        fill=palette.MARK,
    )


def _in_words(standings: Sequence[Standing]) -> str:
    def state(place: int) -> str:
        leader, _, proved = standings[place]
        return "unproved" if not proved else f"{leader} wins" if leader else "draw"

    spans = ((name, next(places)) for name, places in groupby(range(len(standings)), state))
    return "Who stood to win: " + "; ".join(f"from move {n}, {name}" for name, n in spans) + "."
