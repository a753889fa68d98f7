"""Lesson 12's figures: exact values, who wins on each size, and the effect of a forbidden cell."""

from collections.abc import Iterator, Mapping
from functools import cache

import ipywidgets

from adjoin.board import Board
from adjoin.computer.search.bitboards import BitSearch
from adjoin.computer.solver.solver import Solver
from adjoin.computer.solver.values import count_empties
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.measurements import RunOnClick, solver_speed_note
from adjoin.grid import Cell, cell_name
from adjoin.pictures import palette
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture, group, tag, text, with_background
from adjoin.widgets.surface import SURFACE_CSS, ClickableBoard
from adjoin.widgets.view import View, html, note, row

Size = tuple[int, int]

ROWS, COLUMNS = range(4, 7), range(4, 8)
SIZES = [(rows, columns) for rows in ROWS for columns in COLUMNS]
QUICK_SIZES = [(4, 4), (5, 4), (4, 5)]  # Plain Python solves these quickly.
MAX_EMPTY_CELLS = 20
SECONDS_PER_BOARD = 10

OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
WHO_WINS = {"win": "first", "draw": "draw", "loss": "second", None: "?"}
OUTCOME_PHRASES = {
    "win": "the first player wins",
    "draw": "it is a draw",
    "loss": "the second player wins",
    None: f"{SECONDS_PER_BOARD} seconds were not enough to tell",
}


def _draw_outcomes(
    board: Board, outcomes: Mapping[Cell, str | None], words: Mapping[Cell, str]
) -> Picture:
    tints = {cell: palette.OUTCOME_TINTS[outcome] for cell, outcome in outcomes.items() if outcome}
    return draw(board, notes=words, tints=tints)


@lesson_figure
def exact_values(board: Board) -> Picture:
    """Draw whether each move of a Connect Four endgame wins, draws or loses for the mover."""
    is_classic = board.gravity and board.connect == 4 and len(board.players) == 2
    if not is_classic or count_empties(board) > MAX_EMPTY_CELLS:
        raise ValueError(
            f"This figure takes a Connect Four board with at most {MAX_EMPTY_CELLS} empty cells. "
            "For any other, use Solver().analyse(board)."
        )
    outcomes = {
        cell: OUTCOMES[-BitSearch(board.play(cell), remember=True).value()]
        for cell in board.legal_moves()
    }
    return _draw_outcomes(board, outcomes, outcomes)


@lesson_figure
def solved_moves(board: Board, seconds: float = 20) -> View:
    """Show a two-player board, and a button that runs the kit's solver on each move."""

    def work() -> Iterator[tuple[str, list[Picture]]]:
        yield f"Solving, for up to {seconds:g} seconds. {solver_speed_note()}", [draw(board)]
        values = Solver().analyse(board, seconds)
        outcomes: dict[Cell, str | None] = {cell: value.outcome for cell, value in values.items()}
        words = {
            cell: f"{value.outcome or '?'} {value.moves or ''}".strip()
            for cell, value in values.items()
        }
        sentence = (
            f"Each move's value for {board.turn}. A number counts their own moves to the end."
        )
        if None in outcomes.values():
            sentence += " A ? was not proved in time."
        yield sentence, [_draw_outcomes(board, outcomes, words)]

    return RunOnClick("Solve", draw(board), work)


def _size_table(outcomes: Mapping[Size, str | None]) -> Picture:
    """Draw a table of who wins, by rows and columns. A size missing from `outcomes` is blank."""
    parts = [text(f"{columns} columns", 130 + 96 * n, 54) for n, columns in enumerate(COLUMNS)]
    lines = ["Who wins with perfect play", "        " + "".join(f"{n} columns  " for n in COLUMNS)]
    for down, rows in enumerate(ROWS):
        y, row_texts = 64 + 44 * down, []
        parts.append(text(f"{rows} rows", 46, y + 25))
        for across, columns in enumerate(COLUMNS):
            outcome, x = outcomes.get((rows, columns)), 84 + 96 * across
            row_texts.append(WHO_WINS[outcome] if (rows, columns) in outcomes else "")
            style = {
                "fill": palette.OUTCOME_TINTS.get(outcome or "", palette.BLANK),
                "stroke": palette.RULE,
            }
            parts.append(tag("rect", x=x, y=y, width=92, height=40, rx=7, **style))
            parts.append(text(row_texts[-1], x + 46, y + 25, font_weight=700))
        lines.append(f"{rows} rows  {''.join(f'{words:11}' for words in row_texts)}")
    label = "\n".join(line.rstrip() for line in lines)
    title = text(lines[0], 16, 26, text_anchor="start", font_weight=700)
    content = group(title, *parts, fill=palette.INK, font_size=14)
    return with_background(482, 210, content, label=label)


@cache
def _solve_in_python(size: Size) -> str:
    return OUTCOMES[BitSearch(Board.classic(rows=size[0], columns=size[1]), remember=True).value()]


@lesson_figure
def who_wins() -> View:
    """Show who wins on the smallest board sizes, and a button that solves the other sizes."""
    outcomes: dict[Size, str | None] = {size: _solve_in_python(size) for size in QUICK_SIZES}

    def work() -> Iterator[tuple[str, list[Picture]]]:
        solver, remark = Solver(), solver_speed_note()
        for rows, columns in sorted(SIZES, key=lambda size: size[0] * size[1]):
            if not outcomes.get((rows, columns)):
                yield f"Solving {rows} rows by {columns} columns. {remark}", [_size_table(outcomes)]
                board = Board.classic(rows=rows, columns=columns)
                outcomes[rows, columns] = solver.solve(
                    board, SECONDS_PER_BOARD, distance=False
                ).outcome
        sentence = "Done. The answer for 6 rows by 7 columns came from the opening book."
        if None in outcomes.values():
            sentence += f" A ? was not proved within {SECONDS_PER_BOARD} seconds."
        yield sentence, [_size_table(outcomes)]

    return RunOnClick("Solve the other sizes", _size_table(outcomes), work)


class ForbiddenCellView(View):
    """A board on which a click forbids a cell and shows who then wins. Earlier results stay."""

    def __init__(self, size: Size) -> None:
        super().__init__(SURFACE_CSS)
        sizes = [(rows, columns) for rows, columns in SIZES if rows * columns <= 30]
        if size not in sizes:
            raise ValueError("Choose 4 to 6 rows and 4 to 7 columns, with at most 30 cells in all.")
        self._solver = Solver()
        self.outcomes: dict[Cell, str | None] = {}
        options = {"{} rows, {} columns".format(*size): size for size in sizes}
        self.size = ipywidgets.Dropdown(options=options, value=size, description="Board")
        self.size.observe(self.as_callback(self._clear), "value")
        self.surface = ClickableBoard(lambda cell: self.as_callback(lambda: self.forbid(cell))())
        self.status = html()
        try_all = self.button("Try every cell", self.forbid_each)
        self.arrange(row(self.size, try_all), self.status, self.surface)
        self._clear()

    def forbid(self, cell: Cell) -> None:
        board = Board.empty(*self.size.value, gravity=True, forbidden=[cell])
        self._show(board, f"Solving, with {cell_name(cell)} forbidden. {solver_speed_note()}", cell)
        outcome = self._solver.solve(board, SECONDS_PER_BOARD, distance=False).outcome
        self.outcomes[cell] = outcome
        self._show(board, f"With {cell_name(cell)} forbidden, {OUTCOME_PHRASES[outcome]}.", cell)

    def forbid_each(self) -> None:
        rows, columns = self.size.value
        for place in range(rows * columns):
            if (cell := divmod(place, columns)) not in self.outcomes:
                self.forbid(cell)
                if self.outcomes[cell] is None:
                    return  # The other cells would probably time out too.
        self._show(self._empty_board(), "Each cell says who wins when it alone is forbidden.")

    def _empty_board(self) -> Board:
        return Board.empty(*self.size.value, gravity=True)

    def _clear(self) -> None:
        self.outcomes = {}
        self._show(self._empty_board(), "Click a cell to forbid it.")

    def _show(self, board: Board, sentence: str, forbidden: Cell | None = None) -> None:
        others = {cell: outcome for cell, outcome in self.outcomes.items() if cell != forbidden}
        words = {cell: WHO_WINS[outcome] for cell, outcome in others.items()}
        self.surface.show(board, _draw_outcomes(board, others, words))
        self.status.value = note(sentence)

    def static_picture(self) -> Picture:
        return draw(self._empty_board())


@lesson_figure
def one_forbidden_cell(rows: int = 4, columns: int = 6) -> View:
    """Show a board on which the student can forbid one cell and see who wins."""
    return ForbiddenCellView((rows, columns))
