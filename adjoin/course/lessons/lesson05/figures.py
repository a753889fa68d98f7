"""Lesson 5's figures: arms that grow from the last piece, and their cost beside a full scan."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from adjoin.board import Board
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.lesson04.exercises import find_winner
from adjoin.course.lessons.lesson05.axes import AXIS_NAMES
from adjoin.course.lessons.lesson05.exercises import arm_length, wins_at
from adjoin.course.lessons.lesson05.supplied import AXES
from adjoin.course.lessons.samples import cells_of
from adjoin.course.watched_grid import WatchedGrid
from adjoin.grid import EMPTY, FORBIDDEN, BoardError, Cell, Grid, as_strings, cell_name
from adjoin.lines import lines_through, window
from adjoin.pictures import palette
from adjoin.pictures.board import Geometry, draw
from adjoin.pictures.markup import Picture, text, unthemed, with_background
from adjoin.widgets.stepper import Frame, Stepper, WithStepper
from adjoin.widgets.view import html, row
from adjoin.words import pluralise

LENGTH = 4


def run_and_record_reads(
    answer: Callable[..., Any], grid: Grid, *arguments: Any
) -> tuple[Any, set[Cell]]:
    """Call `answer` on the grid. Return its value, and the cells that it read."""
    watched = WatchedGrid([list(cells) for cells in grid])
    value = answer(watched, *arguments)
    return value, {access.cell for access in watched.log if access.cell}


def _cells_except(grid: Grid, cells: set[Cell]) -> list[Cell]:
    return [cell for cell in cells_of(grid) if cell not in cells]


@lesson_figure
def arms(board: Grid, row: int, column: int) -> Stepper:
    """Return a stepper that grows two arms from this piece on each axis, until it finds a line."""
    grid = as_strings(board)
    if not (0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column].isalpha()):
        raise BoardError(f"There is no piece at board[{row}][{column}]. Indexes count from 0.")
    return Stepper(list(_arm_frames(grid, (row, column))), pace=1.1, answers_title="Axes done")


def _arm_frames(grid: Grid, centre: Cell) -> Iterator[Frame]:
    piece, seen = grid[centre[0]][centre[1]], {centre}
    counts: dict[Cell, int] = {}
    variables: dict[str, object] = {}
    totals: list[str] = []

    def frame(sentence: str, **marks: Any) -> Frame:
        dim = _cells_except(grid, seen)
        picture = partial(
            draw, grid, highlight=[centre, *counts], notes=dict(counts), dim=dim, **marks
        )
        return Frame(picture, sentence, variables=dict(variables), answers=list(totals))

    yield Frame(
        partial(draw, grid, highlight=[centre]),
        f"{piece} has just played in {cell_name(centre)}. From now on, "
        "a cell is grey until it is read.",
        answers=[],
    )
    for down, across in AXES:
        counts.clear()
        variables = {"axis": (down, across), "ahead": 0, "behind": 0}
        for name, direction in ("ahead", (down, across)), ("behind", (-down, -across)):
            size, read = run_and_record_reads(arm_length, grid, *centre, direction)
            *arm, beyond = window(centre, direction, size + 2)
            opening = f"The arm {name} steps by `{direction}`."
            for count, cell in enumerate(arm[1:], start=1):
                seen.add(cell)
                counts[cell] = variables[name] = count
                yield frame(
                    f"{opening} It reaches an {piece}, and grows to {count}.",
                    arrows=[(arm[count - 1], cell)],
                )
            seen |= read
            obstacle = (
                _describe_obstacle(grid[beyond[0]][beyond[1]]) if beyond in read else "the edge"
            )
            arrows = [(arm[-1], beyond)] if beyond in read else []
            yield frame(f"{opening} It reaches {obstacle}, and stops at {size}.", arrows=arrows)
        total = len(counts) + 1
        totals.append(f"{AXIS_NAMES[down, across]}: {total}")
        ahead, behind = variables["ahead"], variables["behind"]
        addition = f"{ahead} ahead, {behind} behind and the piece itself make {total}."
        if total >= LENGTH:
            lines = lines_through(grid, centre, LENGTH)
            yield frame(
                f"{addition} That is a win, found by reading {pluralise(len(seen), 'cell')}.",
                lines=lines,
            )
            return
        yield frame(f"{addition} That is not enough.")
    counts.clear()
    yield frame(f"No axis has a line, so this move does not win. The arms read {len(seen)} cells.")


def _describe_obstacle(content: str) -> str:
    names = {EMPTY: "an empty cell", FORBIDDEN: "a forbidden cell"}
    return names.get(content, "another player's piece")


GAME = "4653336566545523654"
SIZES = {"6 × 7": (6, 7), "12 × 14": (12, 14), "24 × 28": (24, 28)}
PANEL_WIDTH = 340


class CellsRead(WithStepper):
    """A stepper through one game, showing the cells that a full scan and the arms each read."""

    def __init__(self) -> None:
        super().__init__()
        self.stepper = Stepper(_comparison_frames(*SIZES["6 × 7"]), start=8, pace=0.9)
        self.buttons = {size: self.button(size, partial(self.resize, size)) for size in SIZES}
        self.arrange(row(html("Size of the board:"), *self.buttons.values()), self.stepper)
        self.resize("6 × 7")

    def resize(self, size: str) -> None:
        for name, button in self.buttons.items():
            button.button_style = "primary" if name == size else ""
        self.stepper.load(_comparison_frames(*SIZES[size]), self.stepper.index)


def _comparison_frames(rows: int, columns: int) -> list[Frame]:
    """Return a frame for each move of `GAME`, played in the middle of a board of this size."""
    board, frames = Board.classic(rows=rows, columns=columns), []
    scan_total = arms_total = 0
    for number, digit in enumerate(GAME, start=1):
        board = board.drop(int(digit) - 1 + (columns - 7) // 2)
        assert board.last_move is not None
        _, by_scan = run_and_record_reads(find_winner, board.grid)
        _, by_arms = run_and_record_reads(wins_at, board.grid, *board.last_move)
        scan_total, arms_total = scan_total + len(by_scan), arms_total + len(by_arms)
        sentence = (
            f"After move {number}, both say that "
            + (f"{board.winner} has won." if board.winner else "nobody has won.")
            + f" So far in this game the full scan has read {scan_total:,} cells, and the arms "
            f"{arms_total:,}."
        )
        frames.append(Frame(partial(_side_by_side, board, by_scan, by_arms), sentence))
    return frames


def _side_by_side(board: Board, by_scan: set[Cell], by_arms: set[Cell]) -> Picture:
    """Draw the board twice: with the cells that the scan read, and with those the arms read."""
    geometry = Geometry(board.rows, board.columns, labels=False)
    height = PANEL_WIDTH * geometry.height / geometry.width
    width, parts, captions = 2 * PANEL_WIDTH + 42, [], []
    for place, (name, read) in enumerate([("Full scan", by_scan), ("Arms", by_arms)]):
        x = 14 + place * (PANEL_WIDTH + 14)
        picture = draw(board, dim=_cells_except(board.grid, read), labels=False)
        captions.append(f"{name}: {pluralise(len(read), 'cell')} read")
        style = {"fill": palette.INK, "font_size": 16, "font_weight": 600}
        fitted = f"translate({x} 38)scale({PANEL_WIDTH / geometry.width / geometry.scale:.4f})"
        parts.append(text(captions[-1], x + PANEL_WIDTH / 2, 26, **style))
        parts.append(unthemed(picture.svg, transform=fitted))
    return with_background(width, height + 52, *parts, label=". ".join(captions) + ".", corner=12)


@lesson_figure
def scan_against_arms() -> CellsRead:
    return CellsRead()
