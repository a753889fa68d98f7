"""Lesson 12, the second half: a table of bounds, the solver built on it, and the bug hunt."""

from functools import cache
from itertools import product

from adjoin.board import Board
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.exercises.lesson08 import one_move_on
from adjoin.course.exercises.lesson12 import (
    LESSON,
    OUTCOMES,
)
from adjoin.course.positions import endings, middle_games, smallest_game, true_value, written
from adjoin.course.results import Complaint
from adjoin.course.showing import CELL_SIZE, short
from adjoin.grid import EMPTY, FORBIDDEN
from adjoin.svg.board import draw


def proven_range(value, alpha, beta):
    least, most = -1, 1
    if value > alpha:
        least = value
    if value < beta:
        most = value
    return least, most


Exercise(
    proven_range,
    lesson=LESSON,
    inputs=[
        (value, alpha, beta)
        for (alpha, beta), value in product([(-1, 1), (0, 1), (-1, 0)], (0, 1, -1))
    ],
    hints=[
        "There are three cases: `value <= alpha`, `value >= beta`, and in between.",
        "At or below alpha, the true value is *at most* `value`: it may be as low as -1.",
        "At or above beta, return `(value, 1)`. In between, return `(value, value)`.",
    ],
    why="A search that failed to beat alpha proved only a ceiling, and one that reached beta only "
    "a floor. Strictly inside the window it proved both, which makes the value exact.",
    mistakes=[
        Mistake(
            "a bound stored as exact",
            "A value on the edge of the window, or outside it, is only a bound.",
            {"value > alpha": "True", "value < beta": "True"},
            {"value > alpha": "value >= alpha", "value < beta": "value <= beta"},
            {"value > alpha": "True"},
            {"value < beta": "True"},
        ),
        Mistake(
            "the bounds are swapped",
            "A cut at beta leaves moves untried, and those could only be *better*. So the value is "
            "then a floor. A value at or below alpha is a ceiling.",
            {"if value > alpha": "if beta > value", "if value < beta": "if alpha < value"},
        ),
    ],
)


def bounded_search(board, alpha, beta, table):
    if board.is_over:
        return 0 if board.winner is None else -1
    least, most = table.get(board, (-1, 1))
    if least == most or least >= beta:
        return least
    if most <= alpha:
        return most
    best = -1
    for cell in board.legal_moves():
        best = max(best, -bounded_search(board.play(cell), -beta, -max(alpha, best), table))
        if best >= beta:
            break
    floor, ceiling = proven_range(best, alpha, beta)
    table[board] = max(least, floor), min(most, ceiling)
    return best


def game_value(board):
    return bounded_search(board, -1, 1, {})


# A table that takes a bound for a value is right on nearly every board. Each way of doing so that
# the tests know of (by window, move order and what is stored) goes wrong on one of these.
WITNESSES = [
    ("oo./x../.x.", 3, False),
    (".o./.../oxx", 3, False),
    (".x../.o../.xo.", 3, True),
    ("..../x..x/ox.o", 3, True),
    ("xo.../oo..x/xo..x/xxoox", 4, True),
    (".x.x./xx.o./ox.o./oooxo/xxoxo", 4, True),
    ("..o./..xo/..ox/xoxx", 4, True),
    ("x..../xxo../oox.x/xoxoo", 4, True),
]


@cache
def telling_boards():
    """The witnesses, their mirrors, and what follows them: a table may outlive its call."""
    witnesses = [written(*witness) for witness in WITNESSES]
    followers = [after for board in witnesses for (after,) in one_move_on(board)]
    return [*witnesses, *map(mirrored, witnesses), *followers]


def boards_to_solve():
    return zip(dict.fromkeys([*endings(), *smallest_game(), *telling_boards()]))


def wrong_only_on_telling_boards(got, model):
    (board,) = got.arguments
    return got.value == true_value(board) or (board in telling_boards() and got.value in OUTCOMES)


def judge_value(got):
    (board,) = got.arguments
    right = true_value(board)
    if got.value not in (1, 0, -1):
        return value_difference(got.value, right)
    if got.value == right:
        return None
    return (
        f"{{call}} returned `{got.value}`, but it should be `{right}`: the side to move, "
        f"{board.turn}, {OUTCOMES[right]} with best play."
    )


AS_EXACT = {"max(least, floor), min(most, ceiling)": "best, best"}

Exercise(
    game_value,
    lesson=LESSON,
    helpers=[bounded_search],
    inputs=boards_to_solve,
    judge=judge_value,
    steps=600_000,
    hints=[
        "Write a helper with the parameters `(board, alpha, beta, table)`, and let `game_value` "
        "call it with `-1, 1, {}`. Get it right without the table first.",
        "Look up `least, most = table.get(board, (-1, 1))`. Return `least` if it equals `most` or "
        "reaches `beta`, and `most` if it does not exceed `alpha`.",
        "After the loop, store `proven_range(best, alpha, beta)`, with the `alpha` that the call "
        "*started* with. If your loop raises `alpha`, keep a copy first.",
    ],
    why="The table holds only what has been proved, so it is true for every window. An entry ends "
    "a later search just when it settles that search's own question.",
    mistakes=[
        Mistake(
            "a bound stored as exact",
            "Yours is right on hundreds of other boards, and wrong only on those chosen to trip "
            "up a table that takes a bound for a value. Store "
            "`proven_range(best, alpha, beta)`, with `alpha` as it was when the call began.",
            AS_EXACT,
            {"proven_range(best, alpha, beta)": "proven_range(best, -2, beta)"},
            {"proven_range(best, alpha, beta)": "proven_range(best, alpha, 2)"},
            fits=wrong_only_on_telling_boards,
        ),
        Mistake(
            "wrong sign",
            "On a finished board the winner has just moved, so the side to move has lost: -1.",
            {"else -1": "else 1"},
        ),
        Mistake(
            "values are for x",
            "The value must be for the side to move, whether that is x or o.",
            {"return bounded_search(": "return (1 if board.turn == 'x' else -1) * bounded_search("},
        ),
    ],
)


def second_player_wins():
    return Board.empty(3, 3, connect=3, gravity=True, forbidden=[(0, 1)])


def judge_design(got):
    board = got.value
    if not isinstance(board, Board):
        return f"{{call}} returned `{short(board, 60)}`. Return a board, made by `Board.empty`."
    picture = draw(board, cell_size=CELL_SIZE) if max(board.rows, board.columns) <= 12 else None
    if len(board.players) != 2 or max(board.rows, board.columns) > 4:
        message = "The board must be for two players, with at most 4 rows and 4 columns."
        return Complaint(message, picture=picture)
    if set("".join(board.grid)) - {EMPTY, FORBIDDEN}:
        return Complaint("The game must start with no pieces.", "starts with pieces", picture)
    if not board.gravity:
        return Complaint("The second player does not win this board.", "no gravity", picture)
    if (value := game_value(board)) != -1:
        mistake = "the first player wins" if value else "a draw"
        message = f"With best play the first player {OUTCOMES[value]} on this board."
        return Complaint(message, mistake, picture)
    return None


Exercise(
    second_player_wins,
    lesson=LESSON,
    judge=judge_design,
    steps=3_000_000,
    hints=[
        "You need a board on which *having to move* hurts. That takes gravity.",
        "Let the computer look: loop over small boards with one forbidden cell, and print those "
        "for which `game_value` is -1.",
        "Try 3 rows and 3 columns, with `connect=3`.",
    ],
    why="Under gravity each piece opens the cell above it. One forbidden cell changes who runs out "
    "of harmless moves first, and so who must open the cell that the other is waiting for.",
    mistakes=[
        Mistake(
            "no gravity",
            "Without gravity it cannot be done. An extra piece never hurts there, so if the second "
            "player had a winning plan, the first could put a piece anywhere and then steal it.",
            {"gravity=True": "gravity=False"},
        ),
        Mistake(
            "a draw",
            "Neither side can force a line. Try a shorter `connect`, or forbid another cell.",
            {"[(0, 1)]": "[]"},
        ),
        Mistake(
            "the first player wins",
            "Lines come too easily here. Try a narrower board, or forbid a cell.",
            {"connect=3": "connect=2"},
        ),
        Mistake(
            "starts with pieces",
            "A head start would be too easy. Use only the size, `connect` and forbidden cells.",
            {"[(0, 1)])": "[(0, 1)]).drop(0)"},
        ),
    ],
)


def mirrored(board):
    rows = [row[::-1] for row in board.grid]
    return Board.from_rows(rows, connect=board.connect, gravity=board.gravity, turn=board.turn)


def judge_mirror(got):
    (board,), mine = got.arguments, got.value
    right = mirrored(board)
    if mine == right:
        return None
    if not isinstance(mine, Board) or mine.grid != right.grid:
        return value_difference(mine, right)
    name = next(
        name
        for name in ("turn", "connect", "gravity", "players")
        if getattr(mine, name) != getattr(right, name)
    )
    return (
        f"{{call}} looks right, but its `{name}` is `{getattr(mine, name)!r}`, and that of `board` "
        f"is `{getattr(right, name)!r}`."
    )


Exercise(
    mirrored,
    lesson=LESSON,
    inputs=lambda: [(Board.classic("12"),), (Board.classic("1"),), *zip(middle_games()[::3])],
    judge=judge_mirror,
    starter={", turn=board.turn": ""},
    hints=[
        "The picture is right. But a board is a grid, its rules, and one thing more.",
        'Print `mirrored(Board.classic("1"))`, and read its last line.',
        "`Board.from_rows` takes `turn=`. Without it, the first player is to move.",
    ],
    why="A key must hold everything that the value depends on. The same pieces with the other "
    "side to move are another position, often with the opposite value.",
    mistakes=[
        Mistake(
            "turn not kept",
            "The same side must be to move in the mirror. Pass `turn=board.turn`.",
            {"turn=board.turn": "turn='x'"},
        ),
        Mistake(
            "upside down",
            "Reversing the *order* of the rows turns the board on its head. Reverse each row.",
            {"row[::-1] for row in board.grid": "row for row in board.grid[::-1]"},
        ),
        Mistake(
            "the rules are lost",
            "The mirror must keep the board's `connect` and `gravity`.",
            {"connect=board.connect, gravity=board.gravity, ": ""},
            {"connect=board.connect, ": ""},
            {"gravity=board.gravity, ": ""},
        ),
    ],
)
