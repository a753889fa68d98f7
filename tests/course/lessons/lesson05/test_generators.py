"""Lesson 5's generated questions, solved again from what the student is given."""

import re

from support.arithmetic import check_remarks, checked_results
from support.cells_and_lines import AXES, cells_from, cells_named_in, contents_of, lines_on
from support.exercises import GENERATORS
from support.reading import board_in, over_seeds

AXIS_NAMES = ["across", "down", "down to the right", "down to the left"]


def without(board, cell):
    board = [list(cells) for cells in board]
    board[cell[0]][cell[1]] = " "
    return board


@over_seeds
def test_the_longest_run_through_a_move(seeds):
    for question in map(GENERATORS["the_longest_run_through_a_move"], seeds):
        board, (cell,) = board_in(question), cells_named_in(question.picture.text)
        assert cells_named_in(question.prompt) == [cell]
        assert not lines_on(without(board, cell))
        runs = [run for size in range(1, 8) for run in lines_on(board, length=size) if cell in run]
        (longest,) = [run for run in runs if len(run) == len(runs[-1])]
        assert [question.answer] == [len(longest)] == checked_results(question.why)
        assert cells_named_in(question.why) == [longest[0], longest[-1]]
        assert f"It has {longest.index(cell)} + 1" in question.why
        assert ("this move wins" in question.why) == bool(lines_on(board))

        xs = {each for each, content in contents_of(board).items() if content == "x"}
        lanes = [{*cells_from(cell, (d, a), 7), *cells_from(cell, (-d, -a), 7)} for d, a in AXES]
        causes = {
            "its longest arm": max(len(run) for run in runs if cell in (run[0], run[-1])),
            "without the piece": len(longest) - 1,
            "beyond a gap": max(len(lane & xs) for lane in lanes),
            "with both arms": len(longest) + 1,
        }
        for name, axis in zip(AXIS_NAMES, AXES, strict=True):
            along = [run for size in range(1, 8) for run in lines_on(board, [axis], size)]
            causes[f"goes {name} has"] = max(len(run) for run in along if cell in run)
        check_remarks(question, causes)


@over_seeds
def test_the_piece_that_was_played_last(seeds):
    for question in map(GENERATORS["the_piece_that_was_played_last"], seeds):
        board = board_in(question)
        xs = [cell for cell, content in contents_of(board).items() if content == "x"]
        assert len(xs) == sum(cells.count("o") for cells in board) + 1
        assert question.answers == [cell for cell in xs if not lines_on(without(board, cell))]
        first, second = lines_on(board)
        *ends, last = cells_named_in(question.why)
        assert [last] == question.answers
        assert sorted([ends[:2], ends[2:]]) == sorted([first[::3], second[::3]])
        assert {*question.wrong, *question.answers} == {*first, *second}
        for cell, remark in question.wrong.items():
            (line,) = lines_on(without(board, cell))
            assert cells_named_in(remark) == [line[0], line[-1]]


def scan(row, column, bug=""):
    """Return what a scanner with the bug in this sentence counts, and whether it says "win"."""
    left, right = row[:column][::-1], row[column + 1 :]
    arm = "[x*]*" if "steps over" in bug else "x*"
    left, right = (re.match(arm, side)[0].count("x") for side in (left, right))
    count = left * ("not the arm to its left" not in bug) + 1 + ("twice" in bug) + right
    return count, count == 4 if "== 4" in bug else count >= 4


@over_seeds
def test_which_test_case_catches_the_bug(seeds):
    says = {True: '"win"', False: '"no win"'}
    for question in map(GENERATORS["which_test_case_catches_the_bug"], seeds):
        board, bug = board_in(question), question.prompt.partition("has a bug")[2]
        marked = re.findall(r"(Case \d).*Highlighted: cell (\d)", question.picture.text)
        cases = {
            name: ("".join(row), int(n) - 1) for row, (name, n) in zip(board, marked, strict=True)
        }
        assert question.options == list(cases)
        assert all(row[column] == "x" for row, column in cases.values())
        assert not any("xxxx" in f"{row[:n]} {row[n + 1 :]}" for row, n in cases.values())
        caught = [name for name, case in cases.items() if scan(*case)[1] != scan(*case, bug)[1]]
        assert caught == [question.answer]

        count, wins = scan(*cases[question.answer])
        assert checked_results(question.why) == [count]
        assert f"correct answer is {says[wins]}" in question.why
        faulty_count, _ = scan(*cases[question.answer], bug)
        assert f"counts {faulty_count}, and says {says[not wins]}" in question.why
        for name, remark in question.wrong.items():
            count, wins = scan(*cases[name])
            assert f"has {count} piece" in remark and f"says {says[wins]}" in remark
            assert scan(*cases[name], remark.partition("catches")[2])[1] != wins

        (table,) = question.working.values()
        for line, case in zip(table.splitlines()[2:], cases.values(), strict=True):
            (count, wins), (faulty_count, faulty_wins) = scan(*case), scan(*case, bug)
            row = [str(count), says[wins][1:-1], str(faulty_count), says[faulty_wins][1:-1]]
            assert re.split(r"  +", line)[1:] == row
