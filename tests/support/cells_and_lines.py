"""Finds lines by looking at every cell, and reads the cells that a question's sentences name."""

import re
from itertools import product

AXES = [(0, 1), (1, 0), (1, 1), (1, -1)]


def contents_of(board):
    return {(r, c): content for r, cells in enumerate(board) for c, content in enumerate(cells)}


def cells_from(start, step, length):
    return [(start[0] + n * step[0], start[1] + n * step[1]) for n in range(length)]


def lines_on(board, steps=AXES, length=4):
    """Return each line as a list of its cells, in reading order."""
    contents = contents_of(board)
    windows = (cells_from(start, step, length) for start, step in product(contents, steps))
    return [
        sorted(cells)
        for cells in windows
        if {contents.get(cell) for cell in cells} in ({"x"}, {"o"})
    ]


def cells_named_in(sentence):
    """Return the indexes of each cell that is named as in "row 1, column 2"."""
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"row (\d+), column (\d+)", sentence)]


def check_cell_remarks(question, cells_by_phrase):
    """Assert that each remark names one mistake, and is made on a cell that the mistake gives."""
    for cell, remark in question.wrong.items():
        (cells,) = [cells for phrase, cells in cells_by_phrase.items() if phrase in remark]
        assert cell in cells, remark
