"""Lesson 3's figures: the places where a window can stand, and the scan of rows at work."""

from functools import partial
from itertools import pairwise

import ipywidgets

from adjoin.course.beginner_scan import DNA_ROWS, scan_rows
from adjoin.course.catalogue import lesson_figure
from adjoin.grid import Grid, Line, as_strings, counted, from_zero
from adjoin.lines import ACROSS, window
from adjoin.svg import palette
from adjoin.svg.board import draw
from adjoin.svg.markup import document, group, tag, text
from adjoin.svg.picture import Picture
from adjoin.svg.prose import code_block, prose
from adjoin.tracing import Step, listing, record
from adjoin.widgets.stepper import Frame, Stepper
from adjoin.widgets.view import View, html, row

LETTERS = "GCATTTT"
LENGTH = 4
LARGEST_SCANNED = 15

PITCH, LEFT, TOP, BAR_PITCH = 42, 100, 78, 25


class LoopBounds(View):
    """Every window that a loop visits, for a bound that the reader chooses."""

    def __init__(self) -> None:
        super().__init__()
        self.taken_away = LENGTH
        self.buttons = [self.button(f"− {n}", partial(self.show, n)) for n in range(LENGTH + 2)]
        self._code, self._picture, self.sentence = html(), html(), html()
        choice = row(html("Take away from the length:"), *self.buttons)
        self.arrange(choice, self._code, self._picture, self.sentence)
        self._code.layout = self.sentence.layout = ipywidgets.Layout(width="540px")
        self.show(self.taken_away)

    def show(self, taken_away: int) -> None:
        self.taken_away = taken_away
        for number, button in enumerate(self.buttons):
            button.button_style = "primary" if number == taken_away else ""
        self._code.value = code_block(f"for column in range(len(cells) - {taken_away}):")
        picture = self.still()
        self._picture.value = picture.svg
        tone = "adjoin-good" if taken_away == LENGTH - 1 else "adjoin-bad"
        self.sentence.value = tag("div", prose(picture.text), class_=f"adjoin-note {tone}")

    def still(self) -> Picture:
        visited, fitting = len(LETTERS) - self.taken_away, len(LETTERS) - LENGTH + 1
        if visited < fitting:
            missed = counted(fitting - visited, "place")
            verdict = f"It leaves out {missed} where the window fits, and so misses the four Ts."
        elif visited > fitting:
            verdict = f"The window sticks out past the last cell in {visited - fitting} of them."
        else:
            verdict = "Those are all the places where the window fits, and no others."
        words = f"The loop visits {counted(visited, 'place')}. {verdict}"
        width, height = 540, TOP + len(LETTERS) * BAR_PITCH + 10
        paper = tag("rect", width=width, height=height, rx=12, fill=palette.PAPER)
        edge = LEFT + len(LETTERS) * PITCH
        wall = tag(
            "path", d=f"M{edge} 12V{height - 10}", stroke=palette.MUTED, stroke_dasharray="3 3"
        )
        bars = (_bar(start, visited, fitting) for start in range(max(visited, fitting)))
        return Picture(document(width, height, paper, _cells(), *bars, wall, label=words), words)


def _cells() -> str:
    colours = palette.piece_colours("ACGT")
    parts = [text("index", LEFT - 12, 23, text_anchor="end", fill=palette.MUTED)]
    for index, letter in enumerate(LETTERS):
        x, ink = LEFT + (index + 0.5) * PITCH, palette.ink_on(colours[letter])
        parts += [
            text(index, x, 23, fill=palette.MUTED),
            tag("circle", cx=x, cy=49, r=17, fill=colours[letter]),
            text(letter, x, 55.5, fill=ink, font_size=18, font_weight=700),
        ]
    return group(*parts, font_size=13)


def _bar(start: int, visited: int, fitting: int) -> str:
    """One place for the window: visited, missed, or sticking out."""
    x, y = LEFT + start * PITCH + 3, TOP + start * BAR_PITCH
    words, fill, stroke = " ".join(LETTERS[start : start + LENGTH]), palette.GOOD_TINT, palette.GOOD
    if start >= visited:
        words, fill, stroke = "never visited", "none", palette.BAD
    elif start >= fitting:
        words, fill, stroke = "sticks out", palette.BAD_TINT, palette.BAD
    width, dashes = LENGTH * PITCH - 6, "4 3" if start >= visited else None
    return group(
        tag(
            "rect",
            x=x,
            y=y,
            width=width,
            height=20,
            rx=6,
            fill=fill,
            stroke=stroke,
            stroke_dasharray=dashes,
        ),
        text(words, x + width / 2, y + 14.5, fill=palette.INK),
        text(f"column = {start}", LEFT - 12, y + 14.5, text_anchor="end", fill=palette.MUTED),
        font_size=13,
    )


@lesson_figure
def loop_bounds() -> LoopBounds:
    return LoopBounds()


@lesson_figure
def row_scan(board: Grid = DNA_ROWS) -> Stepper:
    """Steps through `scan_rows` as it really runs on this board."""
    rows = as_strings(board)
    if not rows or not 0 < len(rows[0]) <= LARGEST_SCANNED or len(rows) > LARGEST_SCANNED:
        raise ValueError(f"This figure takes a board of 1 to {LARGEST_SCANNED} rows and columns.")
    source = listing(scan_rows)
    assert source is not None
    recording = record(scan_rows, [list(cells) for cells in rows])
    steps = [step for step in recording.steps if step.depth == 0 and step.event != "call"]
    frames = []
    for step, following in pairwise(steps):
        # A step comes just before its line runs, so what the line did shows in the step after it.
        variables = {name: repr(following.variables[name]) for name in _in_view(step, following)}
        found = following.variables["found"]
        lines = [window(from_zero(*answer[:2]), ACROSS, LENGTH) for answer in found]
        frames.append(
            Frame(
                partial(_scan_picture, rows, following, variables, lines),
                _scan_sentence(step, following),
                code=source.text,
                line=source.number(step.line),
                variables=variables,
                answers=found,
                landmark=step.text.startswith("found.append"),
            )
        )
    first_window = next((n for n, frame in enumerate(frames) if "window" in frame.variables), 0)
    return Stepper(frames, start=first_window, pace=0.45, skip_label="Next find")


def _in_view(step: Step, following: Step) -> list[str]:
    """The variables that mean something after this line. The others are left over from before."""
    if step.text.startswith(("found =", "return")):
        return []
    if step.text.startswith("for row"):
        return ["row"] if following.text.startswith("for column") else []
    if step.text.startswith("for column"):
        return ["row", "column"] if following.text.startswith("window") else ["row"]
    return ["row", "column", "window"]


def _scan_sentence(step: Step, following: Step) -> str:
    now, in_view = following.variables, _in_view(step, following)
    if step.text.startswith("found ="):
        return "The list of answers starts out empty."
    if step.text.startswith("for row"):
        if not in_view:
            return "There are no more rows."
        return f"`row` is {now['row']}, which the picture calls row {now['row'] + 1}."
    if step.text.startswith("for column"):
        if "column" not in in_view:
            return "The window would stick out if it went on, so this row is done."
        return f"`column` is {now['column']}: " + (
            "the window slides one cell to the right." if now["column"] else "the left edge."
        )
    if step.text.startswith("window"):
        return f"The slice copies the four cells under the window: `{now['window']}`."
    if step.text.startswith("if"):
        if following.text.startswith("found"):
            return "Four equal letters: this is a line!"
        return "These are not four equal letters, so there is nothing to write down."
    if step.text.startswith("found.append"):
        return f"The answer `{now['found'][-1]}` is written down, with 1 added to each index."
    return (
        f"Every window has been seen. The function returns {counted(len(now['found']), 'answer')}."
    )


def _scan_picture(rows: Grid, step: Step, in_view: dict[str, str], lines: list[Line]) -> Picture:
    """The window, the lines found so far, and the other rows in grey."""
    at = step.variables
    frame = window((at["row"], at["column"]), ACROSS, LENGTH) if "column" in in_view else ()
    kept = {cell for line in lines for cell in line}
    others = [number for number in range(len(rows)) if "row" in in_view and number != at["row"]]
    dim = [(number, column) for number in others for column in range(len(rows[0]))]
    return draw(
        rows, highlight=frame, lines=lines, dim=[c for c in dim if c not in kept], cell_size=38
    )
