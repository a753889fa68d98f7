"""Lessons 9, 11 and 12: each improvement to the search, measured on the same positions."""

import time
from collections.abc import Callable, Iterator
from functools import cache, partial

from adjoin.board import Board
from adjoin.computer.alphabeta import alphabeta, centre_first
from adjoin.computer.bitboards import BitSearch
from adjoin.computer.fast import runtime
from adjoin.computer.minimax import negamax
from adjoin.computer.solver import Solver
from adjoin.course.catalogue import lesson_figure
from adjoin.course.figures.on_request import OnRequest, solver_remark
from adjoin.grid import Cell
from adjoin.svg.chart import bar_chart
from adjoin.svg.picture import Picture
from adjoin.widgets.view import View

#: A win, a draw and a loss, each with twelve cells left: about all that plain negamax can bear.
ENDINGS = (
    "337734433355614244472522225565",
    "636357377756763361241362121172",
    "455625615554344717732734313317",
)

ON_BOARDS: dict[str, Callable[[Board], object]] = {
    "negamax": negamax,
    "+ pruning": partial(alphabeta, depth=42),
    "+ ordering": partial(alphabeta, depth=42, moves=centre_first),
}
ON_BITS = {"+ bitboards": False, "+ table": True}
STAGES = [*ON_BOARDS, *ON_BITS]


def boards_seen(search: Callable[[Board], object], board: Board) -> int:
    """How many boards a search makes, and the one it starts from."""
    seen = 1

    class Counted(Board):
        __slots__ = ()

        def play(self, cell: Cell) -> Board:
            nonlocal seen
            seen += 1
            after = super().play(cell)
            after.__class__ = Counted
            return after

    start = board.with_turn(board.turn)  # A copy, so that the caller's board stays a plain one.
    start.__class__ = Counted
    search(start)
    return seen


def _search_bits(stage: str, board: Board) -> int:
    search = BitSearch(board, remember=ON_BITS[stage])
    search.value()
    return search.nodes


@cache
def nodes_of(stage: str) -> int:
    count = (
        partial(_search_bits, stage) if stage in ON_BITS else partial(boards_seen, ON_BOARDS[stage])
    )
    return sum(count(Board.classic(moves)) for moves in ENDINGS)


def _stages(last: str) -> list[str]:
    if f"+ {last}" not in STAGES:
        raise ValueError(
            f"Choose from 'pruning', 'ordering', 'bitboards' and 'table', not {last!r}."
        )
    return STAGES[: STAGES.index(f"+ {last}") + 1]


def _node_chart(counts: dict[str, int]) -> Picture:
    return bar_chart(counts, title="Boards looked at to solve the same three endings", log=True)


@lesson_figure
def node_counts(last: str) -> Picture:
    """A bar for each improvement up to the `last`."""
    return _node_chart({stage: nodes_of(stage) for stage in _stages(last)})


def _microseconds(search: Callable[[Board], object]) -> int:
    boards = [Board.classic(moves) for moves in ENDINGS]
    start = time.perf_counter()
    for board in boards:
        search(board)
    return round((time.perf_counter() - start) * 1e6)


def _race(stages: list[str], with_solver: bool) -> Iterator[tuple[str, list[Picture]]]:
    counts = {stage: nodes_of(stage) for stage in stages}
    times: dict[str, int] = {}

    def charts() -> list[Picture]:
        title = "Microseconds taken, on this computer, just now"
        return [_node_chart(counts), bar_chart(times, title=title, log=True)]

    for stage in stages:
        times[stage] = _microseconds(ON_BOARDS.get(stage) or partial(_search_bits, stage))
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
    return OnRequest(label, node_counts(last), partial(_race, _stages(last), solver))
