"""Lesson 3's generated questions, each solved again from what the student is given."""

import re
from itertools import product

from support.exercises import GENERATORS
from support.reading import board_in, numbers_in, over_seeds, printed_by


def line_starts(board):
    return [
        (row, match.start())
        for row, cells in enumerate(board)
        for match in re.finditer(r"(?=(\w)\1\1\1)", "".join(cells))
    ]


def windows_that_fit(rows, columns, height, width):
    cells = product(range(rows), range(columns))
    return sum(row + height <= rows and column + width <= columns for row, column in cells)


@over_seeds
def test_each_option_is_what_the_slice_in_its_remark_holds(seeds):
    for question in map(GENERATORS["what_a_slice_holds"], seeds):
        assert printed_by(question.code) == question.answer
        start, stop = numbers_in(question.code)
        assert numbers_in(question.why)[3:] == [stop, start, stop - start, *range(start, stop)]
        definition = question.code.splitlines()[0]
        assert len(set(question.options)) == 4
        for option, remark in question.wrong.items():
            written = remark.split("`")[1]
            assert printed_by(f"{definition}\nprint({written})") == option
            a, b = numbers_in(written)
            said = ["further to the right", "its first index", "is included", "is not included"]
            assert [words in remark for words in said] == [a < start, a > start, b < stop, b > stop]


@over_seeds
def test_a_scan_visits_every_window_that_fits(seeds):
    for question in map(GENERATORS["how_many_windows_a_scan_visits"], seeds):
        rows, columns, length, _ = numbers_in(question.prompt)
        lanes, size = (rows, columns) if "across" in question.prompt else (columns, rows)
        answer, places = (windows_that_fit(n, size, 1, length) for n in (lanes, 1))
        assert question.answer == answer
        assert f"{size} − {length - 1} = {places} places" in question.why
        assert f"{places} × {lanes} = {answer} windows" in question.why
        claims = {
            "the first slide": answer - lanes,
            "windows that go": windows_that_fit(lanes, size, length, 1),
            "both loops": windows_that_fit(lanes, size, length, length),
            "number of cells": rows * columns,
            "right for one": places,
            "a window of 4": windows_that_fit(lanes, size, 1, 4),
        }
        for reply, remark in question.wrong.items():
            assert [value for words, value in claims.items() if words in remark] == [reply]


@over_seeds
def test_a_long_run_holds_several_lines_and_empty_cells_hold_none(seeds):
    for question in map(GENERATORS["how_many_lines_a_scan_finds"], seeds):
        board = board_in(question)
        rows, starts = ["".join(cells) for cells in board], line_starts(board)
        assert question.answer == len(starts)
        runs = [
            (str(row + 1), str(len(run[0])), str(sum(r == row for r, _ in starts)))
            for row, cells in enumerate(rows)
            for run in re.finditer(r"(\w)\1{3,}", cells)
        ]
        assert re.findall(r"Row (.) has a run of (.), which holds (.)", question.why) == runs
        assert re.findall(" +", "|".join(rows)) == [" " * 4]
        assert not re.search("CG|GC", "|".join(rows))
        claims = {"number of runs": len(runs), "one too many": len(starts) + 1}
        for reply, remark in question.wrong.items():
            assert [value for words, value in claims.items() if words in remark] == [reply]


@over_seeds
def test_a_scan_with_a_wrong_range_misses_exactly_one_line(seeds):
    def is_line(window):
        return re.fullmatch(r"(\w)\1\1\1", "".join(window))

    for question in map(GENERATORS["the_line_that_a_scan_misses"], seeds):
        board = board_in(question)
        starts = line_starts(board)

        def found_by(code, board=board):
            code = code.replace("print(window)", "print(row, column)")
            lines = printed_by(code, board=board, is_line=is_line).splitlines()
            return [tuple(numbers_in(line)) for line in lines]

        found = found_by(question.code)
        assert len(starts) == 4 and question.answers == [*set(starts) - set(found)]
        ((row, column),) = question.answers
        assert f"line starts at `board[{row}][{column}]`" in question.why
        wrong, right = re.findall(r"`(range.*?)`", question.why)
        assert found_by(question.code.replace(wrong, right)) == starts
        given, needed = (eval(each, {"board": board}) for each in (wrong, right))
        said = [numbers_in(each) for each in re.findall(r"\d to \d", question.why)]
        assert said == [[given[0], given[-1]], [needed[0], needed[-1]]]
        assert int(re.search(r"is never (\d)", question.why)[1]) in set(needed) - set(given)
        for r, c in set(product(range(6), range(8))) - {(row, column)}:
            remark = question.remark_on((r, c))
            if board[r][c] == " ":
                assert "empty" in remark
            elif r == row:
                assert "not its leftmost" in remark
            else:
                assert tuple(numbers_in(remark)) in [cell for cell in found if cell[0] == r]
