"""The whole course as a map: one track, with a stop for each notebook."""

from dataclasses import dataclass
from textwrap import wrap

from adjoin.svg import palette
from adjoin.svg.markup import document, group, tag, text
from adjoin.svg.picture import Picture

WIDTH, HEIGHT = 900, 408
MARGIN = 76
TRACKS = (92, 300)  # The height of each part's track.
ICON_WIDTH, ICON_HEIGHT, DOT = 70, 56, 15

PIECES = palette.piece_colours("xo")
DOTS = {".": palette.HOLE, "x": PIECES["x"], "o": PIECES["o"], "#": palette.MARK}


@dataclass(frozen=True)
class Stop:
    """A notebook. Its icon is three rows of four signs, or one of the trees "tree" and "pruned"."""

    notebook: str
    title: str
    idea: str
    icon: str

    @property
    def number(self) -> str:
        first = self.notebook.split("_")[0]
        return str(int(first)) if first.isdigit() else "★"


PARTS = {
    "Make the game": (
        Stop("00_start_here", "Start here", "run a cell, play a game", "..../.o../.xx."),
        Stop("01_boards", "Boards", "a list of lists", "..../####/...."),
        Stop("02_moves", "Moves", "gravity and turns", ".#../..../.ox."),
        Stop("03_scanning_lines", "Scanning lines", "a sliding window", "..../.oo./xxxx"),
        Stop("04_diagonals", "Diagonals", "a direction is a step", "..#./.#o./#ox."),
        Stop("05_the_last_move", "The last move", "look only where it matters", "#.#./.o../#.#."),
        Stop("06_files_and_the_menu", "Files and the menu", "save, load, ask", " 2 4/ x  /ox *"),
        Stop("project_adjoin_the_spheres", "The project", "your own whole game", "oxox/xoxx/oxoo"),
    ),
    "Teach it to win": (
        Stop("07_a_first_opponent", "A first opponent", "win, or else block", "..../oo../xxx#"),
        Stop("08_minimax", "Minimax", "think all the way ahead", "tree"),
        Stop("09_alpha_beta", "Alpha-beta", "the same move, for less work", "pruned"),
        Stop("10_monte_carlo", "Monte Carlo", "learn from random games", "?.?./.?o?/?xx?"),
        Stop("11_bitboards", "Bitboards", "a board as two numbers", "0010/0110/1101"),
        Stop("12_perfect_play", "Perfect play", "who wins, and why", "-=+=/..../...."),
    ),
}
LESSONS = tuple(stop for stops in PARTS.values() for stop in stops)
_AUDIENCES = ("for a first programming course", "for a course on algorithms or AI")
_COLOURS = (palette.BOARD, palette.GOOD)


def course_map() -> Picture:
    """Every lesson in order, with the idea that it teaches."""
    layers = [
        tag("rect", width=WIDTH, height=HEIGHT, rx=14, fill=palette.PAPER, stroke=palette.RULE),
        _tracks(),
    ]
    words = []
    for part, (heading, stops) in enumerate(PARTS.items()):
        y, gap = TRACKS[part], (WIDTH - 2 * MARGIN) / (len(stops) - 1)
        layers.append(_heading(heading, part))
        for place, stop in enumerate(stops):
            spot = f"translate({round(MARGIN + place * gap)} {y})"
            layers.append(group(_stop(stop, _COLOURS[part], gap), transform=spot))
        words += [f"{heading}:", *(f"  {s.number}. {s.title}: {s.idea}" for s in stops)]
    label = "A map of the course. " + " ".join(f"{stop.title}." for stop in LESSONS)
    return Picture(document(WIDTH, HEIGHT, *layers, label=label), "\n".join(words))


def _tracks() -> str:
    """The first part's track, a dotted link round its labels, and the second part's."""
    (first, second), left, right = TRACKS, MARGIN, WIDTH - MARGIN
    between = second - 84
    link = (
        f"M{right} {first}h42q18 0 18 18V{between - 18}q0 18-18 18"
        f"H{left - 42}q-18 0-18 18V{second - 18}q0 18 18 18H{left}"
    )
    return group(
        tag("path", d=link, stroke=palette.MUTED, stroke_width=3, stroke_dasharray="0.1 8"),
        tag("path", d=f"M{left} {first}H{right}", stroke=_COLOURS[0], stroke_width=6),
        tag("path", d=f"M{left} {second}H{right}", stroke=_COLOURS[1], stroke_width=6),
        fill="none",
        stroke_linecap="round",
    )


def _heading(heading: str, part: int) -> str:
    name = tag("tspan", heading, fill=_COLOURS[part], font_size=17, font_weight=700)
    audience = tag("tspan", _AUDIENCES[part], dx=10, fill=palette.MUTED, font_size=13)
    return tag("text", name, audience, x=34, y=TRACKS[part] - 55, text_anchor="start")


def _stop(stop: Stop, colour: str, room: float) -> str:
    left, top = -ICON_WIDTH / 2, -ICON_HEIGHT / 2
    x, y = left - 3, top - 3
    title, idea = wrap(stop.title, int(room / 8.8)), wrap(stop.idea, int(room / 7))
    return "".join(
        [
            tag("rect", x=left, y=top, width=ICON_WIDTH, height=ICON_HEIGHT, rx=10, fill=colour),
            _tree(stop.icon == "pruned") if "/" not in stop.icon else _small_board(stop.icon),
            tag("circle", cx=x, cy=y, r=11.5, fill="white", stroke=colour, stroke_width=2),
            text(stop.number, x, y + 4.5, fill=colour, font_size=13, font_weight=700),
            group(*_lines(title, 48), fill=palette.INK, font_size=13, font_weight=700),
            group(*_lines(idea, 49 + 15 * len(title)), fill=palette.MUTED, font_size=12),
        ]
    )


def _lines(lines: list[str], top: int) -> list[str]:
    return [text(line, 0, top + 15 * number) for number, line in enumerate(lines)]


def _small_board(icon: str) -> str:
    """Discs for holes and pieces, and any other sign as itself. An icon with spaces is all text."""
    marks = []
    for row, signs in enumerate(icon.split("/")):
        for column, sign in enumerate(signs):
            x, y = (column - 1.5) * DOT, (row - 1) * DOT
            if sign in DOTS and " " not in icon:
                marks.append(tag("circle", cx=x, cy=y, r=6, fill=DOTS[sign]))
            elif sign != " ":
                marks.append(text(sign, x, y + 5))
    return group(*marks, fill="white", font_size=14, font_weight=700)


def _tree(pruned: bool) -> str:
    def half(side: int) -> str:
        branches = f"M0-17L{15 * side} 0L{23 * side} 17M{15 * side} 0L{8 * side} 17"
        nodes = [(15 * side, 0), (23 * side, 17), (8 * side, 17)]
        return tag("path", d=branches, fill="none", stroke="white", stroke_width=1.5) + "".join(
            tag("circle", cx=x, cy=y, r=4.5) for x, y in nodes
        )

    root = tag("circle", cy=-17, r=5.5, fill=palette.MARK)
    return group(half(-1), group(half(1), opacity=0.3 if pruned else None), root, fill="white")
