"""The solver project's generated questions, each solved again from only what a student is given."""

import re
from itertools import product

from support.exercises import GENERATORS
from support.reading import over_seeds

CELLS = list(product(range(1, 7), range(1, 8)))
LINES = [
    {(row + step * down, column + step * across) for step in range(4)}
    for row, column in CELLS
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if (row + 3 * down, column + 3 * across) in CELLS
]


def numbers_in(words):
    return [float(each.replace("−", "-")) for each in re.findall(r"−?\d+(?:\.5)?", words)]


def read_board(picture):
    """Return what each (row, column) holds, counted from 1."""
    rows = [line.split("|") for line in picture.text.splitlines() if "|" in line]
    return {(row, column): rows[row - 1][column] for row, column in CELLS}


def moves_on(board):
    """Return the lowest empty cell of each column that has one."""
    return {cell[1]: cell for cell in CELLS if board[cell] == " "}


def has_line(board, letter):
    pieces = {cell for cell in CELLS if board[cell] == letter}
    return any(line <= pieces for line in LINES)


def can_win(board, letter):
    return any(has_line(board | {cell: letter}, letter) for cell in moves_on(board).values())


def gaps_of(board, letter):
    return [
        cell for cell in CELLS if board[cell] == " " and has_line(board | {cell: letter}, letter)
    ]


def columns_in(names):
    return {int(name.removeprefix("column ")) for name in names}


@over_seeds
def test_the_moves_that_lose_at_once_are_those_that_allow_a_winning_reply(seeds):
    for question in map(GENERATORS["moves_that_lose_at_once"], seeds):
        board = read_board(question.diagram)
        mover, other = re.search(r"(\w) is to move.* if (\w) can win", question.prompt).groups()
        moves = moves_on(board)
        assert columns_in(question.targets) == set(moves) and {mover, other} == {"x", "o"}
        assert not can_win(board, mover) and not can_win(board, other)
        losing = {column for column in moves if can_win(board | {moves[column]: mover}, other)}
        assert columns_in(question.answer) == losing

        said = re.findall(
            rf"column (\d) is [^.]* {other}'s gap at row (\d), column \1", question.why
        )
        named_gaps = {(int(row), int(column)) for column, row in said}
        assert named_gaps == {(moves[column][0] - 1, column) for column in losing}
        assert named_gaps <= set(gaps_of(board, other))
        below_own_gap = {(row + 1, column) for row, column in gaps_of(board, mover)}
        mistakes = {
            "the solver tries": set(moves) - losing,
            "every column": {column for _, column in gaps_of(board, other)},
            "own gap": losing | {column for column in moves if moves[column] in below_own_gap},
        }
        for reply, remark in question.wrong.items():
            assert [columns_in(reply)] == [
                columns for words, columns in mistakes.items() if words in remark
            ]


def test_the_number_of_moves_that_lose_at_once_is_not_always_the_same():
    questions = map(GENERATORS["moves_that_lose_at_once"], range(10))
    assert len({len(question.answer) for question in questions}) > 1


def middle_of(values):
    return values[(len(values) - 1) // 2]


@over_seeds
def test_the_third_alpha_is_the_middle_of_the_values_that_are_left(seeds):
    for question in map(GENERATORS["the_next_null_window"], seeds):
        lowest, highest, *_, first, second = map(int, numbers_in(question.prompt))
        values, said = list(range(lowest, highest + 1)), []
        for result in (first, second):
            earlier, alpha = values, middle_of(values)
            assert result in values
            at_least = [value for value in earlier if value >= result]
            at_most = [value for value in earlier if value <= result]
            values, wrong_side = (at_least, at_most) if result > alpha else (at_most, at_least)
            assert f"at {'least' if result > alpha else 'most'} {result}." in question.why.replace(
                "−", "-"
            )
            said += [earlier[0], earlier[-1], alpha, result, result]
        answer = middle_of(values)
        assert len(values) > 1 and question.answer == answer
        said += [values[0], values[-1], sum(values) / len(values), answer, answer + 1]
        assert numbers_in(question.why) == said
        (picture,) = question.working.values()
        assert numbers_in(picture.text) == [*said[:2], *said[5:7], *said[10:12]]

        half = [value for value in earlier if (value > alpha) == (second > alpha)]
        mistakes = {
            "That rounds": values[len(values) // 2],
            "That is beta": answer + 1,
            "an edge": middle_of(half),
            "wrong side": middle_of(wrong_side),
        }
        for reply, remark in question.wrong.items():
            assert [reply] == [value for words, value in mistakes.items() if words in remark]
