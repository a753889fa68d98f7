"""Lesson 3: printing the DNA board and its lines in fields."""

from adjoin.course import Exercise, Mistake
from adjoin.course.beginner_scan import DNA_ROWS
from adjoin.course.exercises.lesson03 import (
    HEIGHT_FOR_WIDTH,
    LESSON,
)
from adjoin.course.exercises.lesson03_dna import findSolutions
from adjoin.course.samples import lists


def in_fields(items):
    text = ""
    for item in items:
        text = text + f"{item:>5}"
    return text


Exercise(
    in_fields,
    lesson=LESSON,
    inputs=[
        (["A"],),
        (["A", "C"],),
        ([1, "T", "G"],),
        (["", 9, 10, 11],),
        ([100, "*", "x"],),
        ([],),
    ],
    hints=[
        "Build the text up in a loop, as you would build up a sum: start with the empty string.",
        '`f"{item:>5}"` is one item, right-aligned in five characters. It takes numbers as well.',
        'In the loop, write `text = text + f"{item:>5}"`. After the loop, return `text`.',
    ],
    why="Every item takes up exactly five characters, however long it is, so items in the same "
    "place on different lines end up under one another.",
    mistakes=[
        Mistake(
            "aligned to the left",
            "The spaces go before each item. Without the `>`, Python puts them after a string.",
            {":>5": ":<5"},
            {":>5": ":5"},
        ),
        Mistake(
            "always four spaces",
            "Four spaces and an item make five characters only if the item is one character long.",
            {'f"{item:>5}"': 'f"    {item}"'},
        ),
        Mistake(
            "keeps only the last item",
            "Each turn of the loop replaces the text. It should add to it.",
            {"text + ": ""},
        ),
    ],
)


def showSolutions(gameboard):
    numbers = list(range(1, len(gameboard[0]) + 1))
    print(in_fields([""] + numbers))
    for row in range(len(gameboard)):
        print(in_fields([row + 1] + gameboard[row]))
    for row, column, direction in findSolutions(gameboard):
        print(f"{row},{column} {direction}")


Exercise(
    showSolutions,
    lesson=LESSON,
    inputs=[
        (lists("AC", "GT", "CA"),),
        (lists("AAAA"),),
        (lists("CAAAAA", "GATCGT", "TAGGCC", "CACTGA"),),
        (lists(*DNA_ROWS),),
        (lists("ACGTACGTACGT"),),
        (lists(*"ACGTACGTAGGGG"),),
    ],
    prints=True,
    valid=lambda board: all(" " not in row for row in board),
    hints=[
        "There are three parts: a line of column numbers, a line for each row, and a line for each "
        "answer. Get them right one at a time.",
        'The first line is `in_fields` of `["", 1, 2, ...]`: the empty string fills the corner. '
        "A row's line is `in_fields([row + 1] + gameboard[row])`.",
        "For the last part, loop with `for row, column, direction in findSolutions(gameboard):` "
        'and print `f"{row},{column} {direction}"`.',
    ],
    why="The heading and the rows are all lists of things to put into fields, so `in_fields` lays "
    "out both. The answers come from `findSolutions` already sorted and counted from 1.",
    mistakes=[
        Mistake(
            "no corner",
            "The heading needs an empty field first, to stand above the row numbers.",
            {'[""] + ': ""},
        ),
        Mistake(
            "counted from 0",
            "The numbers along the top and down the side are for people, so they start at 1.",
            {"[row + 1]": "[row]"},
            {"1, len(gameboard[0]) + 1": "len(gameboard[0])"},
            {"[row + 1]": "[row]", "1, len(gameboard[0]) + 1": "len(gameboard[0])"},
        ),
        Mistake(
            "range one short",
            "`range(1, n)` stops before `n`, so the last column has no number.",
            {"[0]) + 1": "[0])"},
        ),
        Mistake("height for width", HEIGHT_FOR_WIDTH, {"len(gameboard[0])": "len(gameboard)"}),
        Mistake(
            "spaces round the comma",
            "`print(a, b)` puts a space between its values. An f-string gives you full control.",
            {"{row},{column}": "{row}, {column}"},
            {"{row},{column}": "{row} , {column}"},
        ),
        Mistake(
            "prints the tuples",
            "Each answer is printed as `6,2 horizontally`, without brackets or quotes.",
            {'f"{row},{column} {direction}"': "(row, column, direction)"},
        ),
        Mistake(
            "no answers",
            "The board is right. Now print what `findSolutions` returns beneath it, one a line.",
            {"findSolutions(gameboard)": "()"},
        ),
    ],
)
