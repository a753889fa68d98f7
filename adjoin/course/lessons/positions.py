"""What the search lessons share: boards to try answers on, their values, and a judge of moves.

The boards are the same on every machine.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from random import Random

from adjoin.board import Board
from adjoin.computer.search.alphabeta import alphabeta
from adjoin.computer.search.minimax import final_value
from adjoin.computer.solver.values import count_empties
from adjoin.course.checker.calls import Call
from adjoin.course.checker.exercise import Mistake
from adjoin.course.checker.messages import CELL_SIZE, short
from adjoin.course.checker.results import Complaint
from adjoin.grid import EMPTY, FORBIDDEN, Cell, IllegalMoveError, Line
from adjoin.lines import windows
from adjoin.pictures.board import draw
from adjoin.words import join_words

STARTS_AT_0 = Mistake(
    "best score starts at 0",
    "Yours gives 0 to a player who loses after every move. Does the best value start at 0? Start "
    "at -1, the worst value.",
    {"best = -1": "best = 0"},
)


def written(rows: str, connect: int = 4, gravity: bool = True) -> Board:
    """A board for x and o, with dots for empty cells. Whoever has fewer pieces moves, or else x.

    >>> written("../x.", connect=2).turn
    'o'
    """
    turn = "o" if rows.count("o") < rows.count("x") else "x"
    grid = rows.replace(".", EMPTY).split("/")
    return Board.from_rows(grid, connect=connect, gravity=gravity, players="xo", turn=turn)


@cache
def every_position(start: Board) -> list[Board]:
    """All that can arise from `start`, finished ones too. Those nearest their end come first."""
    found, latest = [start], [start]
    while latest:
        latest = list({board.play(cell): None for board in latest for cell in board.legal_moves()})
        found += latest
    return found[::-1]


def smallest_game() -> list[Board]:
    """Every position of connect three on a 3 x 3 board with gravity."""
    return every_position(Board.empty(3, 3, connect=3, gravity=True))


def played_down_to(start: Board, cells_left: Iterable[int], seed: int = 0) -> Iterator[Board]:
    """For each number, an unfinished game with so many empty cells, if random play gets there."""
    random = Random(seed)
    for left in cells_left:
        board = start
        while count_empties(board) > left:
            moves = [cell for cell in board.legal_moves() if cell not in board.winning_moves()]
            if not moves:
                break
            board = board.play(random.choice(moves))
        yield board


@cache
def endings() -> list[Board]:
    """Boards of several kinds whose whole trees are small, finished ones among them."""
    boards = [board for board in smallest_game()[::13] if count_empties(board) <= 5]
    boards += played_down_to(Board.empty(3, 3, connect=3), [1, 2, 3, 3, 4, 4, 4] * 2)
    boards += played_down_to(Board.classic(rows=4, columns=5), [1, 2, 3, 4, 5, 5])
    boards += [written(".*./ox./xo.", 3), written("xxo/oox/xxo", 3)]
    return sorted(boards, key=lambda board: (not board.is_over, count_empties(board)))


def walled_in(rows: str, connect: int = 4) -> Board:
    """A small board in the far corner of a large one, whose other cells are all forbidden."""
    small = rows.split("/")
    large = [row.rjust(13, FORBIDDEN) for row in [""] * (12 - len(small)) + small]
    return written("/".join(large), connect)


@cache
def far_endings() -> list[Board]:
    """Small trees that a search with a limit of its own gets wrong, or one that forgets a rule.

    The first is won by move 11, and the second lost by move 12. The last four have one grid.
    """
    deep = [written(top + "/**." * below, 3) for top, below in [("xx.", 10), ("oo.", 11)]]
    boards = [board.with_turn("x") for board in deep] + [walled_in("oo../xx..", 3)]
    alike = [written("xx./oo.", *rules) for rules in [(3, False), (3, True), (4, False)]]
    return [*boards, *alike, alike[1].with_turn("o")]


# With three in a line, one move wins each of these, and it takes just this depth to show it.
SLOW_WINS = [
    ("*.o.x./*****./o*x**./*****./*****.", 7),
    ("*.x.o./o.***./****o./**x*x./****o./*****.", 9),
]


def small_trees() -> list[tuple[Board]]:
    """The endings, each as the arguments of a search."""
    return [(board,) for board in (*endings(), *far_endings())]


@cache
def middle_games() -> list[Board]:
    """Unfinished boards of several kinds, with threats for either side, both or neither."""
    boards = [Board.classic(moves) for moves in ("", "11223", "112233", "121212", "445566")]
    boards += played_down_to(Board.classic(), range(34, 0, -2))
    boards += played_down_to(Board.classic(rows=4, columns=5), range(14, 0, -1))
    boards += played_down_to(Board.empty(3, 3, connect=3), [6, 5, 5, 4, 4, 3, 2, 1])
    holed = Board.empty(5, 8, gravity=True, forbidden=[(4, 1), (2, 4)])
    boards += played_down_to(holed, range(30, 5, -5))
    return sorted(boards, key=lambda board: board.rows * board.columns - count_empties(board))


@cache
def large_games() -> list[Board]:
    """A wide board and a tall one, each with a threat of x's far out, and either side to move."""
    wide = ["." * 23] * 9 + ["." * 20 + "oo.", "." * 18 + "oxxx."]
    tall = ["." * 11] * 8 + ["." * 10 + letter for letter in "xxx" + "ox" * 6]
    return [written("/".join(rows)).with_turn(turn) for rows in (wide, tall) for turn in "xo"]


def with_gap(line: Line, gap: Cell, letter: str, turn: str) -> Board | None:
    """A classic board whose one threat is `letter`'s, at `gap`. None if no piece can land there."""
    if any(column == gap[1] and row < gap[0] for row, column in line):
        return None
    beneath = {(lower, column) for row, column in line for lower in range(row + 1, 6)}
    # Pieces in pairs make no lines of their own. Failing that, forbidden cells hold the line up.
    for filling in ("xxoo", "xoox", "ooxx", "oxxo", FORBIDDEN * 4):
        grid = [[EMPTY] * 7 for _ in range(6)]
        for row, column in beneath:
            grid[row][column] = filling[(column + 2 * row) % 4]
        for row, column in line:
            grid[row][column] = EMPTY if (row, column) == gap else letter
        board = Board.from_rows(grid, gravity=True, players="xo", turn=turn)
        if board.winning_moves("x") + board.winning_moves("o") == [gap]:
            return board
    return None


@cache
def single_threats() -> list[Board]:
    """For every line of the classic board, a win to take and a win to stop. Lowest lines first."""
    boards = []
    lines = sorted(windows(6, 7, 4), key=lambda line: -sum(row for row, _ in line))
    for (number, line), end in product(enumerate(lines), (0, 1)):
        letter, other = ("x", "o") if number % 2 else ("o", "x")
        for turn, gap in ((letter, line[-end]), (other, line[-end])):
            boards.append(with_gap(line, gap, letter, turn))
        boards.append(with_gap(line, line[1 + end], letter, (letter, other)[end]))
    return [board for board in boards if board]


@lru_cache(maxsize=20_000)
def true_value(board: Board) -> int:
    """1, 0 or -1 for the side to move, on a board with few cells left."""
    if board.is_over:
        return final_value(board)
    best = -1
    for cell in board.legal_moves():
        if (best := max(best, -true_value(board.play(cell)))) == 1:
            break
    return best


@lru_cache(maxsize=4096)
def move_values(board: Board, depth: int) -> dict[Cell, float]:
    """What each move is worth to the mover, looking `depth` moves ahead with that one counted."""
    return {cell: -alphabeta(board.play(cell), depth - 1) for cell in board.legal_moves()}


def as_cell(value: object, board: Board) -> Cell | None:
    """The legal move that a value stands for, if any."""
    try:
        return board.play(value).last_move  # type: ignore[arg-type]
    except IllegalMoveError:
        return None


def judge_move(right: Callable[..., tuple[list[Cell], str]]) -> Callable[[Call], Complaint | None]:
    """A judge that accepts any of the cells that `right(*arguments)` gives, with its reason."""

    def judge(got: Call) -> Complaint | None:
        board = got.arguments[0]
        cell = as_cell(got.value, board)
        if cell is None:
            return _not_a_move(got.value, board)
        cells, reason = right(*got.arguments)
        if cell in cells:
            return None
        choices = join_words((f"`{each}`" for each in cells[:6]), "or")
        choices = f"a cell such as {choices}" if cells[6:] else choices
        picture = draw(board, highlight=cells, ghosts={cell: board.turn}, cell_size=CELL_SIZE)
        message = (
            f"With {board.turn} to move, {{call}} returned `{cell}`, the dashed piece in "
            f"{board.move_name(cell)}. {reason} It should return {choices}, marked in gold."
        )
        return Complaint(message, picture=picture)

    return judge


def _not_a_move(value: object, board: Board) -> Complaint:
    if isinstance(value, Board):
        return Complaint(
            "{call} returned a board. A player only chooses: return the cell, and leave it to "
            "the game to play it.",
            "returns a board",
        )
    if value is None:
        return Complaint(
            "{call} returned `None`. As long as the game is not over there must be a move, even "
            "when every move is bad or none stands out."
        )
    return Complaint(
        f"{{call}} returned `{short(value, 60)}`, which is not a legal move. A move is a cell, "
        f"`(row, column)`, from `board.legal_moves()`, such as `{board.legal_moves()[0]}`."
    )
