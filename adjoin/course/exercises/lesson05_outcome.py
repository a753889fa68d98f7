"""Lesson 5: a win, a tie, or neither."""

from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson05 import (
    LESSON,
    holds_a_piece,
    pieces_of,
    wins_at,
    with_lines_through,
)
from adjoin.course.samples import lists, random_boards
from adjoin.lines import find_lines


def outcome_after(board, row, column):
    if wins_at(board, row, column):
        return board[row][column]
    for cells in board:
        if " " in cells:
            return None
    return "tie"


def could_be_the_last_move(board, row, column):
    """Nobody had won before it, so every line runs through it."""
    lines = find_lines(board, 4)
    return holds_a_piece(board, row, column) and all((row, column) in line for line in lines)


def moves_to_judge():
    chosen = [
        lists("oox.", "xxxx"),
        lists("xxxx"),
        lists("xoxo", "oxox"),
        lists("xoxo", "ox.x"),
        lists("x.xo", "oxox"),
        lists("x*o", "oxx"),
        lists("o.", "ox", "ox", "ox"),
        lists("ABAB", "CCCC"),
    ]
    boards = [*chosen, *random_boards(25, "xxxxxxxoooo *", seed=13, most=5)]
    return [move for move in pieces_of(boards) if could_be_the_last_move(*move)]


Exercise(
    outcome_after,
    lesson=LESSON,
    inputs=moves_to_judge,
    valid=could_be_the_last_move,
    picture=with_lines_through,
    hints=[
        "There are three outcomes. Two of them can both seem true at once: which must win out?",
        'Ask `wins_at` first. Only then look for an empty cell: `" " in cells` searches one row.',
        'Loop over the rows, and return `None` at the first that has a `" "`. If the loop gets to '
        'its end, return `"tie"`.',
    ],
    why="A full board is a tie only if its last move did not win, so the win is tested first. A "
    "forbidden cell is not empty, so it does not keep the game going.",
    mistakes=[
        Mistake(
            "tie tested before the win",
            "A move can fill the last cell and win. Test for the win first.",
            {"if wins_at": "if any(' ' in cells for cells in board) and wins_at"},
        ),
        Mistake(
            "forbidden cells count as empty",
            "Nobody can move to a forbidden cell. When only those are left, the board is full.",
            {'" " in cells': '" " in cells or "*" in cells'},
        ),
        Mistake(
            "looks at one row only",
            "Without gravity, the last empty cell can be in any row. Look at them all.",
            {"in board:": "in board[:1]:"},
            {"in board:": "in board[-1:]:"},
        ),
        Mistake(
            "searches the list of rows",
            '`" " in board` asks whether one of the rows is a space. Search each row in turn.',
            {"in cells:": "in board:"},
        ),
        Mistake(
            "says whether, not who",
            "For a win, return the winner's letter: the piece that was just played.",
            {"return board[row][column]": "return True"},
        ),
    ],
)
