"""Lesson 11: a board bit by bit, each shift and AND of the test for four, and a race."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import ipywidgets

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.computer.search.bitboards import has_four, to_bits
from adjoin.computer.solver.solver import Solver
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.measurements import (
    ENDINGS,
    OnRequest,
    counts_up_to,
    node_chart,
    solver_remark,
    value_by,
)
from adjoin.course.lessons.search_trees import PACE
from adjoin.pictures.bits import Panel, draw_bits
from adjoin.pictures.charts import bar_chart
from adjoin.pictures.markup import Picture
from adjoin.running.recording import record
from adjoin.widgets.stepper import Frame, Stepper, WithStepper
from adjoin.widgets.view import View
from adjoin.words import join_words, pluralise

#: In the order in which `has_four` tries them.
DIRECTIONS = ("Up", "Across", "Rising diagonal", "Falling diagonal")


@lesson_figure
def bit_boards(rows: int = 6, columns: int = 7, **numbers: int) -> Picture:
    """Each number drawn over a board, under its name."""
    for name, bits in numbers.items():
        if not isinstance(bits, int):
            raise TypeError(f"{name} must be a whole number, not {bits!r:.60}.")
    panels = [Panel(name, bits) for name, bits in numbers.items()]
    return draw_bits(panels or [Panel("The number of each bit", 0)], rows, columns)


def shift_frames(board: Board, letter: str, spare: int) -> list[Frame]:
    """The real `has_four` at work. To it, a board with no spare row is one row shorter."""
    bits = to_bits(board, letter, spare)
    steps = record(has_four, bits, board.rows - 1 + spare).steps
    rounds = [step.variables for step in steps if "pairs" in step.variables]
    pairs_by_step = {each["step"]: each["pairs"] for each in rounds}  # The last sight of each.
    frames: list[Frame] = []

    def say(sentence: str, *panels: Panel, landmark: bool = False) -> None:
        room = [*panels, Panel("", None)] if len(panels) == 2 else panels
        picture = partial(draw_bits, room, board.rows, board.columns, spare=spare)
        frames.append(Frame(picture, sentence, landmark=landmark))

    pieces, fours = Panel("bits", bits), 0
    say(f"These are {letter}'s pieces. Is there a line of four among them?", pieces)
    for direction, (step, pairs) in zip(DIRECTIONS, pairs_by_step.items(), strict=False):
        shifted = Panel(f"bits >> {step}", bits >> step, "&")
        said = f"{direction}: a neighbour's bit is {step} higher. Shifting by {step} moves"
        said += " every piece one cell back along that direction."
        say(said, pieces, shifted, landmark=True)
        said = "AND keeps a bit only if there is a piece on it and on its neighbour"
        found = pluralise(pairs.bit_count(), "pair")
        say(f"{said}: {found}.", pieces, shifted, Panel("pairs", pairs, "="))

        fours = pairs & (pairs >> 2 * step)
        both = Panel("pairs", pairs), Panel(f"pairs >> {2 * step}", pairs >> 2 * step, "&")
        say(f"Four in a line is a pair with another pair two cells on: shift by {2 * step}.", *both)
        verdict = "A bit is left: a line of four starts there." if fours else "Nothing is left."
        say(f"AND again. {verdict}", *both, Panel("fours", fours, "=", fours))

    places = [(fours & -fours).bit_length() - 1 + n * step for n in range(4)] if fours else []
    if not fours:
        said = f"No direction left a bit, so {letter} has no line. That is right."
    elif letter in board.winners():
        said = f"Bits {join_words(places)} are a line, so {letter} has won. That is right."
    else:
        said = f"A false win! Bits {join_words(places)} run off one column and into the next."
    say(said, Panel("bits", bits, stressed=sum(1 << place for place in places)), landmark=True)
    return frames


class Shifts(WithStepper):
    """The stepper, under a switch for the spare row."""

    def __init__(self, board: Board, letter: str) -> None:
        super().__init__()
        self._frames = partial(shift_frames, board, letter)
        self.spare = ipywidgets.Checkbox(True, description="Keep the spare row", indent=False)
        self.spare.observe(self.guarded(self._load), "value")
        self.stepper = Stepper(self._frames(1), start=2, pace=PACE, skip_label="Next direction")
        self.arrange(self.spare, self.stepper)

    def _load(self) -> None:
        frames = self._frames(int(self.spare.value))
        self.stepper.load(frames, len(frames))


@lesson_figure
def shift_and(board: Board, letter: str = "x") -> View:
    if board.connect != 4 or not (3 <= board.rows <= 9 and board.columns <= 9):
        raise ValueError(
            "This figure needs a connect-four board of 3 to 9 rows and 9 columns at most."
        )
    return Shifts(board, letter)


def _microseconds(search: Callable[[Board], object]) -> int:
    boards = [Board.classic(moves) for moves in ENDINGS]
    start = time.perf_counter()
    for board in boards:
        search(board)
    return round((time.perf_counter() - start) * 1e6)


def _race(last: str, with_solver: bool) -> Iterator[tuple[str, list[Picture]]]:
    counts = counts_up_to(last)
    times: dict[str, int] = {}

    def charts() -> list[Picture]:
        title = "Microseconds taken, on this computer, just now"
        return [node_chart(counts), bar_chart(times, title=title, log=True)]

    for stage in counts:
        times[stage] = _microseconds(partial(value_by, stage))
        yield "Running…", charts()
    if with_solver:
        yield f"Now the kit's solver. {solver_remark()}", charts()
        solver, nodes = Solver(book=False), []
        solver.solve(Board.classic(rows=4, columns=4))  # Compiling is not part of the race.

        def solve(board: Board) -> None:
            solver.solve(board, distance=False)
            nodes.append(solver.nodes)

        name = "compiled solver" if runtime.available() else "solver, not compiled"
        times[name] = _microseconds(solve)
        counts[name] = sum(nodes)
    said = "Done. Press again: the counts stay the same, but the times never quite do."
    if with_solver:
        said += " On endings this short, the solver spends most of its time getting started."
    yield said, charts()


@lesson_figure
def race(last: str, solver: bool = False) -> View:
    """The node counts, and a button that times each search, ending with the solver if asked."""
    label = "Time them, and add the kit's solver" if solver else "Time them"
    return OnRequest(label, node_chart(counts_up_to(last)), partial(_race, last, solver))
