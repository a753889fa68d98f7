"""Lesson 0's exercises and hints: a first function, and two puzzles to win."""

from itertools import product

from adjoin.board import Board
from adjoin.course.checker.exercise import Exercise, Mistake
from adjoin.course.checker.messages import short_repr
from adjoin.course.checker.results import Complaint
from adjoin.grid import to_one_based
from adjoin.pictures.board import draw

WIN_IN_ONE_BOARD = Board.classic("557446335264")
WIN_IN_TWO_BOARD = Board.classic("3654554457")


def count_cells(rows, columns):
    return rows * columns


Exercise(
    count_cells,
    family="formula",
    inputs=[(2, 3), (6, 7), *product(range(1, 9), repeat=2), (11, 23), (23, 11), (100, 99)],
    hints=[
        "Imagine a board of 2 rows and 3 columns. How many cells are in each row? And in all?",
        "Every one of the `rows` rows has `columns` cells. Python multiplies with `*`.",
    ],
    why="There are `rows` rows, with `columns` cells in each.",
    mistakes=[
        Mistake(
            "adds instead of multiplying",
            "That counts one row and one column. Every row has `columns` cells.",
            {"*": "+"},
        ),
        Mistake(
            "one size only",
            "That is right for the classic board, but the check tries other sizes too. Calculate "
            "the answer from `rows` and `columns`.",
            {"rows * columns": "42"},
        ),
    ],
)


def complaint_about_column(value):
    """Return a complaint if `value` is not a column number from 1 to 7, or else None."""
    if type(value) is int and 1 <= value <= 7:
        return None
    message = (
        f"{{call}} returned `{short_repr(value)}`. It should return a column's number, 1 to 7."
    )
    in_quotes = isinstance(value, str) and value.isdigit()
    return Complaint(message, "a number in quotes" if in_quotes else None)


def quoted_number_mistake(number):
    """Return the mistake of returning `number` as a string."""
    return Mistake(
        "a number in quotes",
        "Quotes make a string, which is text. A number is written without them.",
        {f"return {number}": f"return '{number}'"},
    )


def win_in_one():
    return 4


def judge_win_in_one(call):
    """Return a complaint unless the returned column wins at once."""
    if complaint := complaint_about_column(call.value):
        return complaint
    after = WIN_IN_ONE_BOARD.drop(call.value - 1)
    if after.winner:
        return None
    mistake = {5: "blocks when it could win", 6: "the piece falls too far"}.get(call.value)
    message = f"This is the board after x plays column {call.value}. There is no line of four."
    return Complaint(message, mistake, draw(after, cell_size=38))


Exercise(
    win_in_one,
    judge=judge_win_in_one,
    hints=[
        "x has nothing across or down. Look along the diagonals.",
        "x has three in a row on two diagonals. Only one of the two fourth cells has a piece "
        "directly below it.",
        "Start from the x in the bottom right corner, and go up to the left.",
    ],
    why="A piece in column 4 lands on row 3, and completes the diagonal that goes up from the "
    "bottom right corner. o has a threat too, but the game is over before o can move.",
    mistakes=[
        Mistake(
            "blocks when it could win",
            "That blocks o's threat, and blocking is a good habit. But x moves first, and has a "
            "win.",
            {"4": "5"},
        ),
        Mistake(
            "the piece falls too far",
            "There is a winning cell in that column, but the piece lands one row below it.",
            {"4": "6"},
        ),
        quoted_number_mistake(4),
    ],
)


def win_in_two():
    return 6


def judge_win_in_two(call):
    """Return a complaint unless x can win after the returned column and any reply by o."""
    if complaint := complaint_about_column(call.value):
        return complaint
    after = WIN_IN_TWO_BOARD.drop(call.value - 1)
    escapes = [cell for cell in after.legal_moves() if not after.play(cell).winning_moves()]
    if not escapes:
        return None
    message = (
        f"After x plays column {call.value}, o can reply in column {to_one_based(escapes[0])[1]}. "
        "Now x has no move that wins."
    )
    mistake = "only one threat" if after.winning_moves("x") else "no threat"
    picture = draw(after.play(escapes[0]), highlight=[after.last_move], cell_size=38)
    return Complaint(message, mistake, picture)


Exercise(
    win_in_two,
    judge=judge_win_in_two,
    hints=[
        "o can block one cell in a turn. So you need a move that gives x two winning cells.",
        "Look at row 5. Three in a row, with an empty cell at each end, cannot be stopped.",
        "There are two ways to make that three. For only one of them can a piece land at both ends "
        "at once.",
    ],
    why="Column 6 gives x three in row 5, and a piece can land at either end: in column 3, or in "
    "column 7. o blocks one end, and x plays the other.",
    mistakes=[
        Mistake(
            "only one threat",
            "Your move does make a threat, but just one, and o blocks it.",
            {"6": "3"},
            {"6": "7"},
            cause="Can you make two?",
        ),
        Mistake(
            "no threat",
            "To win on the next move, x first needs three of a line, and a fourth cell that a "
            "piece can land on.",
            {"6": "1"},
        ),
        quoted_number_mistake(6),
    ],
)
