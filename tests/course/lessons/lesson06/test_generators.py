"""Lesson 6's generated questions, solved again from what the student is given."""

import re
from ast import literal_eval

from support.arithmetic import check_remarks, checked_results, numbers_in
from support.cells_and_lines import cells_named_in, check_cell_remarks, contents_of
from support.exercises import GENERATORS
from support.reading import board_in, over_seeds, printed_by

from adjoin import Board
from adjoin.files import dumps, loads


def stars_in(lines):
    return [cell for cell, content in contents_of(lines).items() if content == "*"]


@over_seeds
def test_a_cell_in_a_board_file(seeds):
    for question in map(GENERATORS["a_cell_in_a_board_file"], seeds):
        text = literal_eval(question.code)
        assert "  " not in text
        grid, lines = loads(text).board.grid, text.split("\n")
        assert contents_of(grid).keys() == contents_of(board_in(question)).keys()
        ((row, column),) = stars_in(grid)
        assert question.answers == [(row, column)]
        assert numbers_in(question.why) == [stars_in(lines)[0][0] + 1, row + 1, *[column + 1] * 2]
        causes = {
            "spaces at the start": stars_in([line.strip() for line in grid]),
            "Each one is a cell": stars_in([line.replace(" ", "") for line in grid]),
            "the size and the turn as rows": stars_in(lines),
            "the turn as a row": stars_in(lines[1:]),
        }
        assert question.wrong
        check_cell_remarks(question, causes)


@over_seeds
def test_the_length_of_a_board_file(seeds):
    for question in map(GENERATORS["the_length_of_a_board_file"], seeds):
        rows, columns, pieces = map(int, numbers_in(question.prompt)[-3:])
        cells = ("xo" * pieces)[:pieces].ljust(rows * columns)
        grid = [cells[start : start + columns] for start in range(0, len(cells), columns)]
        text = dumps(Board.from_rows(grid, turn="x"))
        size, _, body = text.split("\n", 2)
        assert [question.answer] == [len(text)] == checked_results(question.why)
        assert f"{len(size) + 1} characters: `{size}` and a newline" in question.why
        causes = {
            "leaves out the newlines": len(text.replace("\n", "")),
            "as two characters": len(text.replace("\n", "\\n")),
            "cells only": len(cells),
            "rows only": len(body),
            f"`{size}` is {len(size)} characters": len(text[:-1]),
            "leaves out the empty cells": len(text) - cells.count(" "),
        }
        check_remarks(question, causes)


@over_seeds
def test_a_loop_with_bad_input(seeds):
    digits = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
    for question in map(GENERATORS["a_loop_with_bad_input"], seeds):
        code = question.code
        assert [question.answer] == [int(printed_by(code))] == checked_results(question.why)
        typed = re.findall(r'"(.+?)"', code)
        errors = [text for text in typed if not re.fullmatch(r"-?\d", text)]
        fraction, word = sorted(errors)
        (negative,) = [text for text in typed if text.startswith("-")]
        assert re.findall(r'"(.+?)"', question.why) == [word, fraction, negative, typed[-1]]
        edits = {
            f'adds `"{typed[-1]}"` too': ("break", "continue"),
            f'adds {fraction[0]}, but `int("{fraction}")`': (".5", ""),
            f'stops at `"{errors[0]}"`': ("continue", "break"),
            f'adds `"{negative}"`': ("break", "total += number; break"),
            f'adds {digits[word]}, but `int("{word}")`': (word, digits[word]),
        }
        for reply, remark in question.wrong.items():
            (edit,) = [edit for phrase, edit in edits.items() if phrase in remark]
            assert printed_by(code.replace(*edit)) == str(reply)


@over_seeds
def test_where_the_second_player_moves(seeds):
    for question in map(GENERATORS["where_the_second_player_moves"], seeds):
        contents, lines = contents_of(board_in(question)), literal_eval(question.code)
        free = {f"{r + 1} {c + 1}": (r, c) for (r, c), each in contents.items() if each == " "}
        by_x, by_o, later = dict.fromkeys(line for line in lines if line in free)
        row, column = free[by_o]
        assert question.answers == [(row, column)] == cells_named_in(question.why)
        assert (
            re.findall("`(.+?)`", question.why) == lines[lines.index(by_x) : lines.index(by_o) + 1]
        )
        (mistyped,) = [line for line in lines if " " not in line]
        causes = {
            "That is x's move": [free[by_x]],
            f"second move. o has moved already, with `{by_o}`": [free[later]],
            f"`{mistyped}` is refused": [free[f"{mistyped[0]} {mistyped[-1]}"]],
            "That cell is not empty": [cell for cell in contents if cell not in free.values()],
            f"`{by_o}` as indexes": [(row + 1, column + 1)],
            f"swaps the numbers of `{by_o}`": [(column, row)],
        }
        assert lines.count(by_x) == 2
        check_cell_remarks(question, causes)


def test_the_second_players_move_is_not_always_at_one_place_in_the_list():
    places = set()
    for question in map(GENERATORS["where_the_second_player_moves"], range(20)):
        ((row, column),) = question.answers
        places.add(literal_eval(question.code).index(f"{row + 1} {column + 1}"))
    assert places == {3, 4, 5}
