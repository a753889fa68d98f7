"""Lesson 4's generated questions, solved again from what the student is given."""

import re
from ast import literal_eval
from itertools import product

from support.arithmetic import check_remarks, checked_results, numbers_in
from support.cells_and_lines import (
    AXES,
    cells_from,
    cells_named_in,
    check_cell_remarks,
    contents_of,
    lines_on,
)
from support.exercises import GENERATORS
from support.reading import board_in, over_seeds


def directions_in(sentence):
    return [literal_eval(pair) for pair in re.findall(r"\(-?\d, -?\d\)", sentence)]


@over_seeds
def test_the_end_of_a_window(seeds):
    for question in map(GENERATORS["the_end_of_a_window"], seeds):
        length, row, column, down, across = map(int, numbers_in(question.prompt)[-5:])
        start = row, column
        *_, last, beyond = cells_from(start, (down, across), length + 1)
        assert question.answers == [last] == cells_named_in(question.why)
        assert last in contents_of(board_in(question))
        assert checked_results(question.why) == list(last)
        causes = {
            "ends at `board[{}][{}]`".format(*last): [(last[0] - 1, last[1] - 1)],
            f"{length} steps from the start": [beyond],
            "That is the window's first cell": [start],
        }
        for step in product((1, -1), repeat=2):
            causes[f"direction `{step}`"] = cells_from(start, step, length)[-1:]
        assert question.wrong
        check_cell_remarks(question, causes)


def cell_filled_by(code, question):
    variables = {"board": board_in(question)}
    exec(code, variables)
    (cell,) = [cell for cell, content in contents_of(variables["board"]).items() if content == "x"]
    return cell, (variables["row"], variables["column"])


@over_seeds
def test_steps_with_no_bounds_check(seeds):
    for question in map(GENERATORS["steps_with_no_bounds_check"], seeds):
        cell, indexes = cell_filled_by(question.code, question)
        assert question.answers == [cell] == cells_named_in(question.why)
        (negative,) = [index for index in indexes if index < 0]
        part = ["row", "column"][indexes.index(negative)]
        assert checked_results(question.why) == [*indexes, cell[indexes.index(negative)]]
        edits = {
            f"minus sign of the {part} index `{negative}`": (f"[{part}]", f"[abs({part})]"),
            f"{part} index becomes `{negative}`": (f"[{part}]", "[0]"),
            "one step too few": ("range(", "range(-1 + "),
            f"{part} with the index `{negative - 1}`": (f"[{part}]", f"[{part} - 1]"),
        }
        causes = {
            phrase: cell_filled_by(question.code.replace(*edit), question)[:1]
            for phrase, edit in edits.items()
        }
        check_cell_remarks(question, causes)


def count_windows(rows, columns, length, steps):
    board = set(product(range(rows), range(columns)))
    return sum(board >= set(cells_from(*each, length)) for each in product(board, steps))


@over_seeds
def test_how_many_diagonal_windows(seeds):
    diagonals = AXES[2:]
    for question in map(GENERATORS["how_many_diagonal_windows"], seeds):
        rows, columns, length = map(int, numbers_in(question.prompt))
        assert question.answer == count_windows(rows, columns, length, diagonals)
        one_kind = count_windows(rows, columns, length, [(1, -1)])
        assert checked_results(question.why)[-2:] == [one_kind, question.answer]
        steps = length - 1
        causes = {
            "only one kind": one_kind,
            "twice": count_windows(rows, columns, length, list(product((1, -1), repeat=2))),
            f"{length} from the rows and": count_windows(rows, columns, length + 1, diagonals),
            "includes the windows": count_windows(rows, columns, length, AXES),
            f"{steps} from the rows only": 2 * count_windows(rows, columns, length, [(1, 0)]),
            f"{steps} from the columns only": 2 * count_windows(rows, columns, length, [(0, 1)]),
        }
        check_remarks(question, causes)


@over_seeds
def test_the_diagonal_that_a_scan_misses(seeds):
    for question in map(GENERATORS["the_diagonal_that_a_scan_misses"], seeds):
        board, directions = board_in(question), directions_in(question.code)
        lines, found = lines_on(board), lines_on(board, directions)
        (missed,) = [line for line in lines if line not in found]
        assert len(lines) == 4 and question.answers == missed[:1]
        assert cells_named_in(question.why) == [missed[0], missed[-1]]

        first, second, *needed = directions_in(question.why)
        assert {first, second} <= set(directions) and not set(needed) & set(directions)
        assert lines_on(board, [first]) == lines_on(board, [second])
        assert lines_on(board, needed) == [missed, missed]
        sign = "\\" if missed[0][1] < missed[1][1] else "/"
        assert f"A `{sign}` line needs" in question.why

        causes = {f"`{step}`": lines_on(board, [step])[0] for step in directions}
        check_cell_remarks(question, causes | {"on the missed line": missed[1:]})
        # Any other cell is told that it is not part of a line.
        assert {*question.wrong, missed[0]} == {cell for line in lines for cell in line}
