"""The answer that a question expects is the true one."""

from itertools import product

import pytest
from support.exercises import QUESTIONS

from adjoin import Board
from adjoin.course.lessons.samples import DNA_ROWS, parse_board
from adjoin.lines import ACROSS, DOWN_RIGHT, find_lines, possible_lines, windows

DNA = parse_board(*DNA_ROWS)


@pytest.mark.parametrize(
    "name", ["shallow_copy", "changed_by_a_function", "what_strip_leaves", "typed_is_text"]
)
def test_a_question_about_code_expects_what_the_code_prints(name, capsys):
    question = QUESTIONS[name]
    exec(question.code, {"input": lambda prompt: "3"})
    assert capsys.readouterr().out.strip() == question.answer


def test_the_answers_to_the_questions_are_the_engines():
    assert QUESTIONS["spot_the_line"].answers == [line[0] for line in find_lines(DNA, 4, [ACROSS])]
    assert QUESTIONS["hidden_diagonal"].answers == [find_lines(DNA, 4, [DOWN_RIGHT])[0][0]]
    assert len(find_lines(DNA, 4)) == 3
    assert QUESTIONS["windows_in_the_scan"].answer == len(windows(9, 8, 4, [ACROSS]))
    walled = (Board.empty(6, 7, forbidden=[cell]) for cell in product(range(6), range(7)))
    fewest = min(len(possible_lines(board.grid, 4)) for board in walled)
    assert QUESTIONS["one_forbidden_cell"].answer == fewest
    first, second = find_lines(QUESTIONS["which_was_last"].board, 4)
    assert set(QUESTIONS["which_was_last"].answers) == set(first) & set(second)
