"""Lesson 0's generated questions, each solved again from what the student is given."""

import re
from itertools import product

from support.exercises import GENERATORS
from support.reading import board_in, numbers_in, over_seeds, printed_by


def lowest_empty_row(board, column):
    return max((row for row, cells in enumerate(board) if cells[column] == " "), default=None)


def lines_after(board, cell, piece):
    """List the two ends of each line of four that a piece in this cell would complete."""
    own = {(r, c) for r, row in enumerate(board) for c, each in enumerate(row) if each == piece}
    own.add(cell)
    return [
        ((r, c), (r + 3 * down, c + 3 * across))
        for (r, c), (down, across) in product(own, [(0, 1), (1, 0), (1, 1), (1, -1)])
        if all((r + n * down, c + n * across) in own for n in range(4))
    ]


@over_seeds
def test_a_variable_holds_what_the_cells_that_were_run_give_it(seeds):
    for question in map(GENERATORS["what_a_variable_holds"], seeds):
        cells = dict(re.findall(r"# Cell (.)\n(.*)", question.code))
        order = re.search(r"order: (.*?)\.", question.prompt)[1].split(", ")
        typed = re.search(r"cell A to `(.*?)`", question.prompt)[1]

        def score(*lines):
            return int(printed_by("\n".join([*lines, "print(score)"])))

        lines = [cells[name] for name in order]
        steps = [score(*lines[: n + 1]) for n in range(len(lines))]
        assert question.answer == steps[-1]
        assert numbers_in(question.why) == [*steps, steps[-1]]
        claims = {
            "the new number": score(typed),
            "from the top": score(question.code),
            f"cell {max(order, key=order.count)} runs only once": score(*dict.fromkeys(lines)),
            f"starts at {score(typed)}": score(typed, *lines[1:]),
        }
        for reply, remark in question.wrong.items():
            assert [value for words, value in claims.items() if words in remark] == [reply]


@over_seeds
def test_the_last_piece_lands_on_the_earlier_pieces_of_its_column(seeds):
    for question in map(GENERATORS["which_cell_gets_the_last_piece"], seeds):
        board, played = board_in(question), []
        for digit in re.search(r'"(\d+)"', question.prompt)[1]:
            row, column = lowest_empty_row(board, int(digit) - 1), int(digit) - 1
            board[row][column] = "x"
            played.append((row, column))
        assert question.answers == [(row, column)]
        assert f"{len(board)} − {len(board) - 1 - row} = {row + 1}." in question.why
        for cell in set(product(range(6), range(7))) - {(row, column)}:
            remark = question.remark_on(cell)
            if cell in played:
                assert numbers_in(remark) == [played.index(cell) + 1]
            else:
                assert ("falls further" if cell[1] == column else "not in column") in remark


@over_seeds
def test_exactly_one_column_makes_four_in_a_line(seeds):
    for question in map(GENERATORS["four_in_a_line"], seeds):
        board = board_in(question)
        landings = ((lowest_empty_row(board, column), column) for column in range(len(board[0])))
        moves = [cell for cell in landings if cell[0] is not None]
        (win,) = [cell for cell in moves if lines_after(board, cell, "x")]
        assert question.answers == [win] and {win, *question.wrong} == set(moves)
        column, row, top, left, bottom, right = (n - 1 for n in numbers_in(question.why))
        assert (row, column) == win
        assert [((top, left), (bottom, right))] == lines_after(board, win, "x")
        assert str(board).count("x") == str(board).count("o")
        assert ("across" in question.why, "down" in question.why) == (top == bottom, left == right)
        for (row, column), remark in question.wrong.items():
            assert numbers_in(remark)[:2] == [row + 1, column + 1]
            assert ("blocks" in remark) == bool(lines_after(board, (row, column), "o"))
            for label in numbers_in(remark)[2:]:
                assert label <= row and lines_after(board, (label - 1, column), "x")


def test_the_winning_line_goes_in_every_direction():
    questions = map(GENERATORS["four_in_a_line"], range(20))
    ends = (numbers_in(question.why)[2:] for question in questions)
    steps = {(bottom - top, right - left) for top, left, bottom, right in ends}
    assert steps == {(0, 3), (3, 0), (3, 3), (3, -3)}
