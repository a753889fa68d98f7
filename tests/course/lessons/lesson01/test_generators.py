"""Lesson 1's generated questions, each solved again by running its code."""

import re

from support.exercises import GENERATORS
from support.reading import board_in, numbers_in, over_seeds, printed_by

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


def variables_after(code, **variables):
    exec(code, variables)
    return variables


def cells_changed(code, question):
    board = variables_after(code, board=board_in(question))["board"]
    return [(r, c) for r, row in enumerate(board) for c, each in enumerate(row) if each == "x"]


@over_seeds
def test_each_option_is_what_the_cell_in_its_remark_holds(seeds):
    for question in map(GENERATORS["what_a_cell_holds"], seeds):
        assert printed_by(question.code) == question.answer
        definition, asked = question.code.split("print")
        row, column = numbers_in(asked)
        assert f"{ORDINALS[row]} row" in question.why and f"{ORDINALS[column]} item" in question.why
        claims = {
            "picks the row": [column, row],
            "Both indexes": [row - 1, column - 1],
            "bottom row": [3 - row, column],
            "second index counts": [row, column - 1],
            "first index counts": [row - 1, column],
        }
        for option, remark in question.wrong.items():
            cell = remark.split("`")[1]
            assert printed_by(f"{definition}print({cell})") == option
            assert [each for words, each in claims.items() if words in remark] == [numbers_in(cell)]


@over_seeds
def test_a_negative_index_changes_a_cell_that_is_counted_from_the_end(seeds):
    for question in map(GENERATORS["negative_indexes"], seeds):
        ((row, column),) = cells_changed(question.code, question)
        assert question.answers == [(row, column)]
        start_row, start_column, up, left = numbers_in(question.code)
        assert start_row in range(5) and start_column in range(6)
        assert min(start_row - up, start_column - left) < 0
        assert f"changes `board[{start_row - up}][{start_column - left}]`" in question.why
        distances = {"top": row, "bottom": 4 - row, "left": column, "right": 5 - column}
        counted = re.findall(r"(\w+) (?:row|cell) from the (\w+)", question.why)
        assert [ORDINALS[distances[side]] == word for word, side in counted] == [True, True]
        assert len(question.wrong) == 5 * 6 - 1
        for cell, remark in question.wrong.items():
            assert cells_changed(f"{remark.split('`')[1]} = 'x'", question) == [cell]


@over_seeds
def test_nested_loops_reach_each_cell_at_the_count_that_is_said(seeds):
    for question in map(GENERATORS["the_order_of_nested_loops"], seeds):
        code = question.code
        assert cells_changed(code, question) == question.answers
        _, outer, inner, _, count = numbers_in(code)
        per_pass, passes, so_far, reached, *indexes, _, _ = numbers_in(question.why)
        assert (per_pass, so_far, reached) == (inner, passes * inner, count)
        assert f"the {ORDINALS[count - so_far - 1]} cell" in question.why
        assert [tuple(indexes)] == question.answers
        visits = [
            cells_changed(code.replace(f"== {count}", f"== {n + 1}"), question)[0]
            for n in range(outer * inner)
        ]
        swapped = re.sub(r"(for .*)(\s+)(for .*)", r"\3\2\1", code)
        for cell, remark in question.wrong.items():
            if "swapped" in remark:
                assert cells_changed(swapped, question) == [cell]
            elif cell in visits:
                assert numbers_in(remark) == [visits.index(cell) + 1, count]
            else:
                assert "never" in remark


@over_seeds
def test_an_assignment_shows_in_every_row_that_is_the_same_list(seeds):
    def pieces(*lines):
        return str(variables_after("\n".join(lines))["board"]).count("x")

    for question in map(GENERATORS["pieces_after_three_assignments"], seeds):
        lines = question.code.splitlines()
        setup, assignments = lines[:3], lines[3:]
        assert question.answer == pieces(*lines) > len(assignments)
        shares = [str(pieces(*setup, line)) for line in assignments]
        assert re.findall(r"shows in (\d)", question.why) == shares and "1" in shares
        assert f"{' + '.join(shares)} = {question.answer}" in question.why
        claims = {
            "number of assignments": len(assignments),
            "the same list again": pieces("def list(row): return row", *lines),
            "were one list": pieces(*setup, "board = [a] * len(board)", *assignments),
        }
        for reply, remark in question.wrong.items():
            assert [value for words, value in claims.items() if words in remark] == [reply]
