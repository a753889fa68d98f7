"""Lesson 8, the second half: looking a fixed way ahead, choosing a move, and the bug hunt."""

from adjoin.board import Board
from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson08 import (
    LESSON,
    NO_MINUS,
    STARTS_AT_0,
    WRONG_SIGN,
)
from adjoin.course.positions import endings, judge_move, middle_games, move_values, written


def look_ahead(board, depth):
    if board.is_over:
        return 0 if board.winner is None else -1
    if depth == 0:
        return 0
    best = -1
    for cell in board.legal_moves():
        best = max(best, -look_ahead(board.play(cell), depth - 1))
    return best


def boards_and_depths():
    for depth in range(5):
        yield from ((board, depth) for board in endings()[depth::3])
    yield from ((Board.classic(moves), 2) for moves in ("", "44553", "445566"))
    yield from ((written("...../.oo../.xx.."), depth) for depth in range(4))


Exercise(
    look_ahead,
    lesson=LESSON,
    inputs=boards_and_depths,
    steps=30_000,
    hints=[
        "Start from a copy of your `negamax`. It needs one more base case.",
        "Each call hands `depth - 1` down, and a call with `depth == 0` tries no moves.",
        "Test `board.is_over` before `depth == 0`, or a win on the last move goes unseen.",
    ],
    why="`depth` counts the moves still allowed. A finished game is tested first, because its "
    "value is known however little depth is left.",
    mistakes=[
        Mistake(
            "depth off by one",
            "`depth` is the number of moves to try: none at 0, and at 1 only the mover's own.",
            {"depth == 0": "depth <= 1"},
            {"depth == 0": "depth < 0"},
        ),
        Mistake(
            "blind on the last move",
            "When the depth runs out on a finished game, yours says 0. Test `is_over` first.",
            {"if board.is_over": "if board.is_over and depth > 0"},
        ),
        Mistake(
            "the depth never falls",
            "Each call must pass on `depth - 1`, or the search runs to the end of the game.",
            {"depth - 1": "depth"},
        ),
        Mistake(NO_MINUS.name, NO_MINUS.message, {"-look_ahead(": "look_ahead("}),
        WRONG_SIGN,
        STARTS_AT_0,
    ],
)


def best_move(board, depth):
    for reach in range(1, depth + 1):
        values = {}
        for cell in board.legal_moves():
            values[cell] = -look_ahead(board.play(cell), reach - 1)
        choice = max(values, key=values.get)
        if values[choice] == 1:
            break
    return choice


def soonest_best(board, depth):
    for reach in range(1, depth + 1):
        values = move_values(board, reach)
        best = max(values.values())
        if best == 1:
            break
    reason = f"But within {depth} moves that loses, and it need not."
    if best == 1:
        reason = f"But {board.turn} can win " + ("at once." if reach == 1 else f"in {reach} moves.")
    return [cell for cell in values if values[cell] == best], reason


def is_best_but_slow(got, model):
    values = move_values(*got.arguments)
    return values[tuple(got.value)] == max(values.values())


def moves_to_choose():
    for depth in range(1, 5):
        yield from ((board, depth) for board in endings()[depth % 2 :: 2] if not board.is_over)
    yield from ((Board.classic(moves), 3) for moves in ("445566", "223344", "4455"))
    yield from ((written(rows), 3) for rows in ("...../.oo../.xx..", ".o../xo../xo../xx.."))
    yield written("x../.../o..", 3, gravity=False).play((2, 2)).play((2, 1)), 5


Exercise(
    best_move,
    lesson=LESSON,
    inputs=moves_to_choose,
    judge=judge_move(soonest_best),
    steps=400_000,
    hints=[
        "A move is worth `-look_ahead(board.play(cell), depth - 1)`: it uses up one move itself.",
        "Keep the cell with the highest value. That is right, except that it may put off a win.",
        "Put all that inside `for reach in range(1, depth + 1)`, and stop at the first `reach` "
        "that finds a move worth 1.",
    ],
    why="The first reach at which a win shows is the length of the quickest win. The shallow "
    "rounds cost little, since each round is several times the size of all before it.",
    mistakes=[
        Mistake(
            "dawdles",
            "Your move does win, but later than it could. A player that always has a win *coming* "
            "may put it off again and again. Look 1 move ahead, then 2, and stop at the first win.",
            {"range(1, depth + 1)": "[depth]"},
            fits=is_best_but_slow,
        ),
        Mistake(
            "the minus is missing",
            "`look_ahead` of the new board is the opponent's value, so yours helps them.",
            {"-look_ahead(": "look_ahead("},
            {"-look_ahead(": "look_ahead(", "range(1, depth + 1)": "[depth]"},
        ),
        Mistake(
            "depth off by one",
            "Yours looks one move less far than it should. `range(1, depth)` leaves out `depth`.",
            {"depth + 1": "max(2, depth)"},
            {"depth + 1": "depth"},
        ),
    ],
)


def is_trap(board, cell):
    after = board.play(cell)
    for reply in after.legal_moves():
        if not after.play(reply).winning_moves():
            return False
    return True


def quiet_moves():
    boards = [written("...../.oo../.xx.."), written("x.o/.../...", 3, False), *middle_games()[::4]]
    for board in boards:
        yield from ((board, cell) for cell in board.legal_moves() if not board.play(cell).is_over)


HOPEFUL = {
    "if not ": "if ",
    "return False\n    return True": "return True\n    return False",
}

Exercise(
    is_trap,
    lesson=LESSON,
    inputs=quiet_moves,
    starter=HOPEFUL,
    hints=[
        "As it stands, how many of the opponent's replies must lose for it to say `True`?",
        "The opponent will choose their best reply. One that escapes is enough to spoil the trap.",
        "Return `False` as soon as a reply leaves no winning cell, and `True` after the loop.",
    ],
    why="For our own move, *some* good choice is enough. For the opponent's, *every* choice must "
    "work out. That is the max and the min of minimax.",
    mistakes=[
        Mistake(
            "hopes for a blunder",
            "Yours is content if one reply loses, but the opponent need not choose that one.",
            "def is_trap(board, cell):\n    after = board.play(cell)\n"
            "    return any(after.play(c).winning_moves() for c in after.legal_moves())",
        ),
        Mistake(
            "judges by the first reply",
            "Yours returns in the first turn of the loop. `True` must wait for all the replies.",
            {"\n    return True": "\n        return True"},
        ),
    ],
)
