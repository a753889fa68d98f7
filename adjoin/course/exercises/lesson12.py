"""Lesson 12: transpositions, and a table of exact values."""

from adjoin.board import Board
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.positions import endings, true_value
from adjoin.course.results import Complaint
from adjoin.course.showing import exhibit, short

LESSON = "12_perfect_play"

OUTCOMES = {1: "wins", 0: "draws", -1: "loses"}


def distinct_boards(board, moves):
    boards = {board}
    for _ in range(moves):
        following = set()
        for before in boards:
            for cell in before.legal_moves():
                following.add(before.play(cell))
        boards = following
    return len(boards)


Exercise(
    distinct_boards,
    lesson=LESSON,
    inputs=[
        *((Board.classic(), moves) for moves in range(4)),
        (Board.empty(2, 2, connect=2), 4),
        (Board.empty(3, 3, connect=3, gravity=True), 6),
    ],
    hints=[
        "`boards` holds the positions after so many moves. `following` collects those one move on.",
        "A set keeps one of each, and a `Board` can go into a set. Add `before.play(cell)`.",
        "At the end of each round, `following` becomes the new `boards`.",
    ],
    why="Equal boards are one element of a set, whichever moves led to them. So each position is "
    "counted once, and also played on from only once.",
    mistakes=[
        Mistake(
            "counts move orders",
            "Yours counts a position once for every way of reaching it. Collect them in a set.",
            {"set()": "[]", ".add(": ".append("},
        ),
        Mistake(
            "keeps the earlier boards",
            "Only the boards after exactly `moves` moves count. Replace `boards` in each round.",
            {"boards = following": "boards = boards | following"},
        ),
        Mistake(
            "always plays from the start",
            "Each move must be played on `before`, not on the `board` that you began with.",
            {"before.play": "board.play"},
        ),
    ],
)


def remembered_value(board, table):
    if board.is_over:
        return 0 if board.winner is None else -1
    if board not in table:
        best = -1
        for cell in board.legal_moves():
            best = max(best, -remembered_value(board.play(cell), table))
        table[board] = best
    return table[board]


def judge_table(got):
    (board, known), table = got.arguments, got.after[1]
    right = known[board] if board in known else true_value(board)
    if got.value != right:
        return value_difference(got.value, right)
    if known:
        return None
    for key, value in table.items():
        if not isinstance(key, Board):
            return f"{{call}} put the key `{short(key, 60)}` into the table. Use the board itself."
        if value != true_value(key):
            message = (
                f"{{call}} is right, but it left `{short(value, 60)}` in the table for a board "
                f"that is worth {true_value(key)}."
            )
            return Complaint(message, exhibits=[exhibit("That board", key)])
    if not board.is_over and board not in table:
        return Complaint("{call} is right, but `board` is not in `table`.", "never stores")
    return None


Exercise(
    remembered_value,
    lesson=LESSON,
    inputs=lambda: [*((board, {}) for board in endings()), (Board.classic(), {Board.classic(): 1})],
    changes_argument=True,
    judge=judge_table,
    steps=30_000,
    hints=[
        "Start from `negamax`, and hand the same `table` to every recursive call.",
        "Before you try any move, see whether `board in table`. If so, you have the answer.",
        "After the loop, store `table[board] = best`.",
    ],
    why="All the calls share one dictionary, so each position is worked out once, by whichever "
    "call meets it first.",
    mistakes=[
        Mistake(
            "never stores",
            "Put each value into the table before you return it, or there is nothing to look up.",
            {"table[board] = best": "return best"},
        ),
        Mistake(
            "never looks up",
            "Here the answer was in the table already, but yours set out to search the whole game.",
            {"board not in table": "True"},
        ),
        Mistake(
            "the minus is missing",
            "A child's value is for the opponent, whether it was searched or looked up.",
            {"-remembered_value(": "remembered_value("},
        ),
    ],
)
