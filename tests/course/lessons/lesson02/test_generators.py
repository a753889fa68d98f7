"""Lesson 2's generated questions, each solved again from what the student is given."""

import re
from itertools import cycle, islice

from support.exercises import GENERATORS
from support.reading import board_in, numbers_in, over_seeds, printed_by


def columns_in(question):
    return ["".join(cells) for cells in zip(*board_in(question), strict=True)]


@over_seeds
def test_each_column_with_an_empty_cell_is_one_legal_move(seeds):
    for question in map(GENERATORS["how_many_legal_moves"], seeds):
        columns = columns_in(question)
        assert not any(re.search(r"[xo].* ", cells) for cells in columns)
        with_room = [label for label, cells in enumerate(columns, 1) if " " in cells]
        full = [label for label, cells in enumerate(columns, 1) if " " not in cells]
        assert question.answer == len(with_room) > 1 and len(full) > 1
        assert numbers_in(question.why) == [*full, *with_room, len(with_room)]
        claims = {
            "of empty cells.": "".join(columns).count(" "),
            "in the top row": sum(cells[0] == " " for cells in columns),
            "an empty or a forbidden": sum(not cells.isalpha() for cells in columns),
            "of columns.": len(columns),
        }
        for reply, remark in question.wrong.items():
            assert [value for words, value in claims.items() if words in remark] == [reply]


@over_seeds
def test_a_piece_lands_in_the_lowest_empty_cell_whatever_is_forbidden(seeds):
    names = {" ": "empty", "*": "forbidden", "x": "taken", "o": "taken"}
    for question in map(GENERATORS["where_a_piece_lands"], seeds):
        column = numbers_in(question.prompt)[-1]
        cells = columns_in(question)[column]
        row = cells.rindex(" ")
        assert question.answers == [(row, column)] and not question.moves_by_column
        assert "*" in cells[: row + 2]
        reads = [(str(n + 1), names[cells[n]]) for n in reversed(range(row, len(cells)))]
        assert re.findall(r"row (\d) is (\w+)", question.why) == reads
        for (r, c), remark in question.wrong.items():
            if c != column:
                assert numbers_in(remark) == [c + 1, c]
            elif "does not stop" in remark:
                assert cells[r : r + 2] == " *" and r < row
            else:
                assert remark.startswith(f"That cell is {names[cells[r]]}")


@over_seeds
def test_a_linear_search_returns_the_first_match_that_it_reads(seeds):
    for question in map(GENERATORS["what_a_linear_search_returns"], seeds):
        answer, start = int(printed_by(question.code)), numbers_in(question.code)[0]
        piece, *cells = re.findall(r'"(.)"', question.code)
        assert question.answer == answer
        passed = numbers_in(re.search(r"indexes (.*) do not", question.why)[1])
        assert passed == list(range(start, answer, -1)) and len(passed) > 1
        matches = [index for index, content in enumerate(cells) if content == piece]
        claims = {
            "before it gets there": [index for index in matches if index < answer],
            f"starts at index {start}": [index for index in matches if index > start],
            "count from 1": [answer + 1],
            "number of cells": [len(passed) + 1],
        }
        assert matches[0] < answer and set(matches) <= {answer, *question.wrong}
        for reply, remark in question.wrong.items():
            (replies,) = [each for words, each in claims.items() if words in remark]
            assert reply in replies


def test_the_search_does_not_always_return_the_same_one_of_the_matches():
    ranks = set()
    for question in map(GENERATORS["what_a_linear_search_returns"], range(20)):
        piece, *cells = re.findall(r'"(.)"', question.code)
        ranks.add(cells[: question.answer].count(piece))
    assert ranks == {1, 2, 3}


@over_seeds
def test_the_turn_is_what_counting_the_moves_one_by_one_gives(seeds):
    def turn_after(players, first, moves):
        return next(islice(cycle(players), players.index(first) + moves, None))

    for question in map(GENERATORS["whose_turn_it_is"], seeds):
        players, now = re.search(r'(?s)"(\w+)".*It is (\w)\'s', question.prompt).groups()
        count, moves = numbers_in(question.prompt)
        assert count == len(set(players)) and question.answer == turn_after(players, now, moves)
        working = re.search(r"\d+ \+ .* left over", question.why)[0]
        place, added, total, rounds, size, remainder = numbers_in(working)
        assert (players[place], added, size) == (now, moves, count)
        assert place + moves == total == rounds * count + remainder
        assert players[remainder] == question.answer
        claims = {
            "makes the last": turn_after(players, now, moves - 1),
            "one move later": turn_after(players, now, moves + 1),
            "the count starts": turn_after(players, players[0], moves),
            "backwards": turn_after(players[::-1], now, moves),
        }
        for reply, remark in question.wrong.items():
            assert [value for words, value in claims.items() if words in remark] == [reply]
