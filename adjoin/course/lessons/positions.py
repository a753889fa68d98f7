"""Test boards for the search lessons, their true values, and a judge for chosen moves.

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
from adjoin.course.checker.messages import CELL_SIZE, short_repr
from adjoin.course.checker.results import Complaint
from adjoin.grid import EMPTY, FORBIDDEN, Cell, IllegalMoveError, Line
from adjoin.lines import windows
from adjoin.pictures.board import draw
from adjoin.words import join_words

BEST_STARTS_AT_0 = Mistake(
    "best score starts at 0",
    "Yours gives 0 to a player who loses after every move.",
    {"best = -1": "best = 0"},
    cause="Does the best value start at 0? Start at -1, the worst value.",
)


def parse_board(rows: str, connect: int = 4, gravity: bool = True) -> Board:
    """Return a board for x and o from text, with "/" between rows and "." for an empty cell.

    It is o's turn if o has fewer pieces, and otherwise x's.

    >>> parse_board("../x.", connect=2).turn
    'o'
    """
    turn = "o" if rows.count("o") < rows.count("x") else "x"
    grid = rows.replace(".", EMPTY).split("/")
    return Board.from_rows(grid, connect=connect, gravity=gravity, players="xo", turn=turn)


@cache
def reachable_positions(start: Board) -> list[Board]:
    """Return `start` and every position that can follow, finished or not, the fullest first."""
    found, frontier = [start], [start]
    while frontier:
        frontier = list(
            {board.play(cell): None for board in frontier for cell in board.legal_moves()}
        )
        found += frontier
    return found[::-1]


def three_by_three_positions() -> list[Board]:
    """Return every position of connect three on a 3 x 3 board with gravity."""
    return reachable_positions(Board.empty(3, 3, connect=3, gravity=True))


def random_positions(start: Board, empty_counts: Iterable[int], seed: int = 0) -> Iterator[Board]:
    """For each count, play random non-winning moves from `start` until that many cells are empty.

    Yield the board that is reached. Play stops early if only winning moves are left.
    """
    rng = Random(seed)
    for empty_count in empty_counts:
        board = start
        while count_empties(board) > empty_count:
            moves = [cell for cell in board.legal_moves() if cell not in board.winning_moves()]
            if not moves:
                break
            board = board.play(rng.choice(moves))
        yield board


@cache
def endgames() -> list[Board]:
    """Return varied boards with at most five empty cells, the finished boards first."""
    boards = [board for board in three_by_three_positions()[::13] if count_empties(board) <= 5]
    boards += random_positions(Board.empty(3, 3, connect=3), [1, 2, 3, 3, 4, 4, 4] * 2)
    boards += random_positions(Board.classic(rows=4, columns=5), [1, 2, 3, 4, 5, 5])
    boards += [parse_board(".*./ox./xo.", 3), parse_board("xxo/oox/xxo", 3)]
    return sorted(boards, key=lambda board: (not board.is_over, count_empties(board)))


def embed_in_large_board(rows: str, connect: int = 4) -> Board:
    """Parse a small board into the bottom right corner of a 12 x 13 board of forbidden cells."""
    small = rows.split("/")
    large = [row.rjust(13, FORBIDDEN) for row in [""] * (12 - len(small)) + small]
    return parse_board("/".join(large), connect)


@cache
def edge_case_endgames() -> list[Board]:
    """Return endgames that expose a search with a hidden limit, or a cache with an incomplete key.

    The first is won at ply 11, the second is lost at ply 12, and the third is on a large board.
    The last four share a grid, and differ in their rules or turn.
    """
    deep = [parse_board(top + "/**." * below, 3) for top, below in [("xx.", 10), ("oo.", 11)]]
    boards = [board.with_turn("x") for board in deep] + [embed_in_large_board("oo../xx..", 3)]
    same_grid = [parse_board("xx./oo.", *rules) for rules in [(3, False), (3, True), (4, False)]]
    return [*boards, *same_grid, same_grid[1].with_turn("o")]


# (board, depth) for connect three. One move wins, and a search needs this depth to find the win.
DEEP_WINS = [
    ("*.o.x./*****./o*x**./*****./*****.", 7),
    ("*.x.o./o.***./****o./**x*x./****o./*****.", 9),
]


def endgame_inputs() -> list[tuple[Board]]:
    """Return every endgame, the edge cases included, as a tuple of arguments for a search."""
    return [(board,) for board in (*endgames(), *edge_case_endgames())]


@cache
def middle_games() -> list[Board]:
    """Return varied unfinished boards, with threats for one side, both sides or neither."""
    boards = [Board.classic(moves) for moves in ("", "11223", "112233", "121212", "445566")]
    boards += random_positions(Board.classic(), range(34, 0, -2))
    boards += random_positions(Board.classic(rows=4, columns=5), range(14, 0, -1))
    boards += random_positions(Board.empty(3, 3, connect=3), [6, 5, 5, 4, 4, 3, 2, 1])
    with_forbidden = Board.empty(5, 8, gravity=True, forbidden=[(4, 1), (2, 4)])
    boards += random_positions(with_forbidden, range(30, 5, -5))
    return sorted(boards, key=lambda board: board.rows * board.columns - count_empties(board))


@cache
def large_positions() -> list[Board]:
    """Return a wide and a tall board, for each turn. x has a threat near the right edge."""
    wide = ["." * 23] * 9 + ["." * 20 + "oo.", "." * 18 + "oxxx."]
    tall = ["." * 11] * 8 + ["." * 10 + letter for letter in "xxx" + "ox" * 6]
    return [parse_board("/".join(rows)).with_turn(turn) for rows in (wide, tall) for turn in "xo"]


def board_with_threat(line: Line, gap: Cell, letter: str, turn: str) -> Board | None:
    """Return a classic board on which `letter` has all of `line` except the cell `gap`.

    `gap` is the only winning move for either player. Return None if no such board is found.
    """
    if any(column == gap[1] and row < gap[0] for row, column in line):
        return None
    beneath = {(lower, column) for row, column in line for lower in range(row + 1, 6)}
    # Support the line with pairs of pieces, which rarely add a threat, or else forbidden cells.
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
    """Return classic boards with one win to take or to block, for every line, lowest first."""
    boards = []
    lines = sorted(windows(6, 7, 4), key=lambda line: -sum(row for row, _ in line))
    for (number, line), end in product(enumerate(lines), (0, 1)):
        letter, other = ("x", "o") if number % 2 else ("o", "x")
        for turn, gap in ((letter, line[-end]), (other, line[-end])):
            boards.append(board_with_threat(line, gap, letter, turn))
        boards.append(board_with_threat(line, line[1 + end], letter, (letter, other)[end]))
    return [board for board in boards if board]


@lru_cache(maxsize=20_000)
def true_value(board: Board) -> int:
    """Return the exact value (1, 0 or -1) of an endgame for the side to move."""
    if board.is_over:
        return final_value(board)
    best = -1
    for cell in board.legal_moves():
        if (best := max(best, -true_value(board.play(cell)))) == 1:
            break
    return best


@lru_cache(maxsize=4096)
def move_values_at_depth(board: Board, depth: int) -> dict[Cell, float]:
    """Return each move's value for the side to move, searching `depth` plies including the move."""
    return {cell: -alphabeta(board.play(cell), depth - 1) for cell in board.legal_moves()}


def as_legal_move(value: object, board: Board) -> Cell | None:
    """Return `value` as a cell if it is a legal move on `board`, and otherwise None."""
    try:
        return board.play(value).last_move  # type: ignore[arg-type]
    except IllegalMoveError:
        return None


def make_move_judge(
    right_moves: Callable[..., tuple[list[Cell], str]],
) -> Callable[[Call], Complaint | None]:
    """Return a judge for a function that chooses a move.

    `right_moves(*arguments)` returns the acceptable cells, and a sentence that says why any other
    move is wrong.
    """

    def judge(got: Call) -> Complaint | None:
        board = got.arguments[0]
        cell = as_legal_move(got.value, board)
        if cell is None:
            return _illegal_move_complaint(got.value, board)
        cells, reason = right_moves(*got.arguments)
        if cell in cells:
            return None
        choices = join_words((f"`{each}`" for each in cells[:6]), "or")
        choices = f"a cell such as {choices}" if len(cells) > 6 else choices
        picture = draw(board, highlight=cells, ghosts={cell: board.turn}, cell_size=CELL_SIZE)
        message = (
            f"With {board.turn} to move, {{call}} returned `{cell}`, the dashed piece in "
            f"{board.move_name(cell)}. {reason} It should return {choices}, marked in gold."
        )
        return Complaint(message, picture=picture)

    return judge


def _illegal_move_complaint(value: object, board: Board) -> Complaint:
    """Explain that `value`, which a player returned, is not a legal move."""
    if isinstance(value, Board):
        return Complaint(
            "{call} returned a board. A player only chooses a move: return the cell, and the game "
            "will play it.",
            "returns a board",
        )
    if value is None:
        return Complaint(
            "{call} returned `None`. As long as the game is not over there must be a move, even "
            "when every move is bad or all are equally good."
        )
    return Complaint(
        f"{{call}} returned `{short_repr(value, 60)}`, "
        "which is not a legal move. A move is a cell, "
        f"`(row, column)`, from `board.legal_moves()`, such as `{board.legal_moves()[0]}`."
    )
