"""Lesson 3: the places where a window can stand, and the scan of rows at work."""

import ast
import inspect
from functools import partial
from itertools import pairwise

import ipywidgets

from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.lesson03.supplied import scan_rows
from adjoin.course.lessons.samples import DNA_ROWS
from adjoin.grid import Grid, Line, as_strings, to_zero_based
from adjoin.lines import ACROSS, window
from adjoin.pictures import palette
from adjoin.pictures.board import Geometry, draw, framed
from adjoin.pictures.markup import Picture, group, tag, text, unthemed, with_background
from adjoin.pictures.prose import code_block
from adjoin.running.recording import Step, record
from adjoin.running.source import listing
from adjoin.widgets.stepper import Frame, Stepper
from adjoin.widgets.view import View, html, note, row
from adjoin.words import pluralise

LETTERS = "GCATTTT"
LENGTH = 4
LARGEST_SCANNED = 15

PITCH, LEFT, TOP, BAR_PITCH = 42, 100, 78, 25

# The line of its file on which each statement of `scan_rows` stands, after the `def`.
_, START, EACH_ROW, EACH_COLUMN, SLICE, TEST, WRITE_DOWN, RETURN = sorted(
    scan_rows.__code__.co_firstlineno + node.lineno - 1
    for node in ast.walk(ast.parse(inspect.getsource(scan_rows)))
    if isinstance(node, ast.stmt)
)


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
        self.sentence.value = note(picture.text, "good" if taken_away == LENGTH - 1 else "bad")

    def still(self) -> Picture:
        visited, fitting = len(LETTERS) - self.taken_away, len(LETTERS) - LENGTH + 1
        if visited < fitting:
            missed = pluralise(fitting - visited, "place")
            verdict = f"It leaves out {missed} where the window fits, and so misses the four Ts."
        elif visited > fitting:
            verdict = f"The window sticks out past the last cell in {visited - fitting} of them."
        else:
            verdict = "Those are all the places where the window fits, and no others."
        words = f"The loop visits {pluralise(visited, 'place')}. {verdict}"
        width, height = 540, TOP + len(LETTERS) * BAR_PITCH + 10
        edge = LEFT + len(LETTERS) * PITCH
        wall = tag(
            "path", d=f"M{edge} 12V{height - 10}", stroke=palette.MUTED, stroke_dasharray="3 3"
        )
        bars = (_bar(start, visited, fitting) for start in range(max(visited, fitting)))
        return with_background(width, height, _cells(), *bars, wall, label=words, corner=12)


def _cells() -> str:
    colours = palette.piece_colours("ACGT")
    parts = [text("index", LEFT - 12, 23, text_anchor="end", fill=palette.MUTED)]
    for index, letter in enumerate(LETTERS):
        x, ink = LEFT + (index + 0.5) * PITCH, palette.ink_on(colours[letter])
        parts += [
            text(index, x, 23, fill=palette.MUTED),
            tag("circle", cx=x, cy=49, r=17, fill=colours[letter]),
            unthemed(text(letter, x, 55.5, fill=ink, font_size=18, font_weight=700)),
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
    width = LENGTH * PITCH - 6
    look = {"fill": fill, "stroke": stroke, "stroke_dasharray": "4 3" if start >= visited else None}
    return group(
        tag("rect", x=x, y=y, width=width, height=20, rx=6, **look),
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
        lines = [window(to_zero_based(*answer[:2]), ACROSS, LENGTH) for answer in found]
        frames.append(
            Frame(
                partial(_scan_picture, rows, following, variables, lines),
                _scan_sentence(step, following),
                code=source.text,
                line=source.number(step.line),
                variables=variables,
                answers=found,
                landmark=step.line == WRITE_DOWN,
            )
        )
    first_window = next((n for n, frame in enumerate(frames) if "window" in frame.variables), 0)
    return Stepper(frames, start=first_window, pace=0.45, skip_label="Next find")


def _in_view(step: Step, following: Step) -> list[str]:
    """The variables that mean something after this line. The others are left over from before."""
    if step.line in (START, RETURN):
        return []
    if step.line == EACH_ROW:
        return ["row"] if following.line == EACH_COLUMN else []
    if step.line == EACH_COLUMN:
        return ["row", "column"] if following.line == SLICE else ["row"]
    return ["row", "column", "window"]


def _scan_sentence(step: Step, following: Step) -> str:
    now, in_view = following.variables, _in_view(step, following)
    if step.line == START:
        return "The list of answers starts out empty."
    if step.line == EACH_ROW:
        if not in_view:
            return "There are no more rows."
        return f"`row` is {now['row']}, which the picture calls row {now['row'] + 1}."
    if step.line == EACH_COLUMN:
        if "column" not in in_view:
            return "The window would stick out if it went on, so this row is done."
        return f"`column` is {now['column']}: " + (
            "the window slides one cell to the right." if now["column"] else "the left edge."
        )
    if step.line == SLICE:
        return f"The slice copies the four cells under the window: `{now['window']}`."
    if step.line == TEST:
        if following.line == WRITE_DOWN:
            return "Four equal letters: this is a line!"
        return "These are not four equal letters, so there is nothing to write down."
    if step.line == WRITE_DOWN:
        return f"The answer `{now['found'][-1]}` is written down, with 1 added to each index."
    answers = pluralise(len(now["found"]), "answer")
    return f"Every window has been seen. The function returns {answers}."


def _scan_picture(rows: Grid, step: Step, in_view: dict[str, str], lines: list[Line]) -> Picture:
    """The window, the lines found so far, and the other rows in grey."""
    at = step.variables
    frame = window((at["row"], at["column"]), ACROSS, LENGTH) if "column" in in_view else ()
    kept = {cell for line in lines for cell in line}
    others = [number for number in range(len(rows)) if "row" in in_view and number != at["row"]]
    dim = [(number, column) for number in others for column in range(len(rows[0]))]
    dim = [cell for cell in dim if cell not in kept]
    picture = draw(rows, lines=lines, dim=dim, cell_size=38)
    return framed(picture, Geometry(len(rows), len(rows[0])), frame) if frame else picture
