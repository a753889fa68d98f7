"""Lesson 9: cuts, and the alpha-beta window."""

from functools import lru_cache
from numbers import Real

from adjoin.computer import alphabeta as kit
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.exercises.lesson08 import STARTS_AT_0, small_trees
from adjoin.course.positions import (
    endings,
    true_value,
    written,
)
from adjoin.course.results import Complaint
from adjoin.course.showing import short

LESSON = "09_alpha_beta"


def stop_at_a_win(board):
    if board.is_over:
        return 0 if board.winner is None else -1
    best = -1
    for cell in board.legal_moves():
        best = max(best, -stop_at_a_win(board.play(cell)))
        if best == 1:
            break
    return best


WON_AT_ONCE = written("..../x.../xo.o", 3)  # By the first move, in a tree of 1,110 boards.


def judge_stopping(got):
    (board,) = got.arguments
    if got.value != true_value(board):
        return value_difference(got.value, true_value(board))
    if board == WON_AT_ONCE and got.steps > 2000:
        return Complaint("{call} has the right value, but took too long over it.", "never prunes")
    return None


Exercise(
    stop_at_a_win,
    lesson=LESSON,
    inputs=lambda: [*small_trees(), (WON_AT_ONCE,)],
    judge=judge_stopping,
    hints=[
        "Which value of `best` can no later move improve on?",
        "`break` leaves the loop at once, and the `return` after it does the rest.",
    ],
    why="No value is higher than 1. Once `best` is 1, the other moves cannot change the answer.",
    mistakes=[
        Mistake(
            "never prunes",
            "The search goes on after it has found a win. On this board the very first move wins, "
            "so there is no need to look at any other.",
            {"best == 1": "best > 1"},
        ),
        Mistake(
            "settles for a draw",
            "A draw is no reason to stop, since a later move may win.",
            {"best == 1": "best >= 0"},
            {"best == 1": "best == 0"},
        ),
        Mistake(
            "stops at a loss",
            "`best` is the mover's own value. While it is -1 there is every reason to look on.",
            {"best == 1": "best == -1"},
        ),
    ],
)


def alphabeta(board, depth, alpha, beta, estimate):
    if board.is_over:
        return 0 if board.winner is None else -1
    if depth == 0:
        return estimate(board)
    best = -1
    for cell in board.legal_moves():
        value = -alphabeta(board.play(cell), depth - 1, -beta, -alpha, estimate)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best


class Guess:
    """An estimate that gives boards many different values, and counts how often it is asked."""

    def __init__(self):
        self.asked = 0

    def __call__(self, board):
        self.asked += 1
        return guess(board)

    def __repr__(self):
        return "estimate"


def guess(board):
    return (int.from_bytes("".join(board.grid).encode()) % 181 - 90) / 100


@lru_cache(maxsize=1024)
def guessed_value(board, depth):
    return kit.alphabeta(board, depth, estimate=guess)


FORK = written("..../..../..../....")
WORK_DEPTH, ALL_LEAVES = 5, 4**5 - 4  # Four columns, each of which holds four pieces.


def windows_to_search():
    for board in endings()[::3]:
        yield board, 9, -1, 1, Guess()
    for depth in range(4):
        for board in (FORK, FORK.drop(1), *endings()[-depth - 8 :: 3]):
            for alpha, beta in ((-1, 1), (-0.3, 0.4), (0.2, 0.9), (-0.8, -0.1)):
                yield board, depth, alpha, beta, Guess()
    yield FORK, WORK_DEPTH, -1, 1, Guess()


def judge_window(got):
    board, depth, alpha, beta, _ = got.arguments
    true = guessed_value(board, depth)
    if not isinstance(got.value, Real):
        return value_difference(got.value, true)
    # Outside the window any bound will do, from the window's edge to the true value.
    least, most = min(true, beta), max(true, alpha)
    if not least - 1e-9 <= got.value <= most + 1e-9:
        allowed = f"from {least:g} to {most:g}" if least < most else f"{true + 0:g}"
        return (
            f"With {board.turn} to move, {{call}} returned `{short(got.value)}`. The same search "
            f"with no cuts gives {true + 0:g}, so with this window the answer must be {allowed}."
        )
    asked = got.after[-1].asked
    if depth == WORK_DEPTH and asked > ALL_LEAVES * 0.7:
        return Complaint(
            f"{{call}} has the right value, but it estimated {asked:,} boards. A search with no "
            f"cuts estimates {ALL_LEAVES:,}, and alpha-beta needs fewer than half of them.",
            "never prunes",
        )
    return None


Exercise(
    alphabeta,
    lesson=LESSON,
    inputs=windows_to_search,
    judge=judge_window,
    hints=[
        "Start from `look_ahead` of lesson 8, with `estimate(board)` in place of its 0.",
        "After each move, raise `alpha` to the move's value if that is higher. Then leave the loop "
        "if `alpha >= beta`.",
        "The recursive call is `-alphabeta(board.play(cell), depth - 1, -beta, -alpha, estimate)`.",
    ],
    why="Alpha is what the mover is sure of, and beta the most that the opponent will allow. Once "
    "they meet, the opponent has no reason to let this board arise, so its other moves are moot.",
    mistakes=[
        Mistake(
            "never prunes",
            "Cuts need two things: `alpha` must rise as good moves are found, and the loop must "
            "end when `alpha >= beta`.",
            {"alpha >= beta": "False"},
            {"        alpha = max(alpha, value)\n": "", "alpha >= beta": "best >= beta"},
        ),
        Mistake(
            "window not negated and swapped",
            "The child sees everything from the other side. Its window is `-beta, -alpha`: both "
            "negated, and in the other order.",
            {"-beta, -alpha": "alpha, beta"},
            {"-beta, -alpha": "-alpha, -beta"},
            {"-beta, -alpha": "beta, alpha"},
        ),
        Mistake(
            "the minus is missing",
            "The window is negated on the way down, and the value must be negated on the way up.",
            {"-alphabeta(": "alphabeta("},
        ),
        Mistake(
            "cuts the wrong way round",
            "Yours stops while alpha is still *below* beta, which is just when it should go on.",
            {"alpha >= beta": "alpha <= beta"},
            {"alpha >= beta": "alpha < beta"},
        ),
        Mistake(
            "the estimate is ignored",
            "When the depth runs out, return `estimate(board)`, not 0.",
            {"return estimate(board)": "return 0"},
        ),
        STARTS_AT_0,
    ],
)
