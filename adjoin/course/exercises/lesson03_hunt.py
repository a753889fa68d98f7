"""Lesson 3's bug hunt: a count that is not reset."""

from itertools import product

from adjoin.course import Exercise, Mistake
from adjoin.course.exercises.lesson03 import LESSON
from adjoin.course.samples import lists, random_boards


def longest_run(board, letter):
    longest = 0
    for row in range(len(board)):
        count = 0
        for column in range(len(board[0])):
            if board[row][column] == letter:
                count = count + 1
                longest = max(longest, count)
            else:
                count = 0
    return longest


NO_RESET = {"            else:\n                count = 0\n": ""}

Exercise(
    longest_run,
    lesson=LESSON,
    inputs=lambda: product(
        [lists("CAAT", "AAAG"), lists("AACA"), lists("CA", "AC"), *random_boards(60, "AAACC *")],
        "AC",
    ),
    starter=NO_RESET,
    hints=[
        "Run `trace(longest_run)` and watch `count`. When does it stop being the length of a run?",
        "What should happen to `count` at a cell that does not hold the letter?",
        "Give the `if` an `else` that sets `count` back to 0.",
    ],
    why="`count` is the length of the run that ends at this cell. Any other cell ends the run, and "
    "so does the end of the row, so `count` goes back to 0 in both places.",
    mistakes=[
        Mistake(
            "count not reset at a gap",
            "The count carries on past a cell that breaks the run. It must start again there.",
            {"else:\n                count = 0": "else:\n                count = count"},
        ),
        Mistake(
            "count not reset at a new row",
            "A run cannot carry on from the end of one row to the start of the next.",
            {"board)):\n        count = 0": "board)):", "longest = 0": "longest = count = 0"},
        ),
        Mistake(
            "reset to 1",
            "A cell that holds something else is not the start of a run of this letter.",
            {"else:\n                count = 0": "else:\n                count = 1"},
        ),
        Mistake(
            "stops at a gap",
            "A longer run may come later in the same row, so go on after a gap.",
            {"else:\n                count = 0": "else:\n                break"},
        ),
    ],
)
