"""Lesson 7's generated questions, each solved again from what the student is given."""

from collections import Counter
from itertools import count
from math import sqrt

import pytest
from support.arithmetic import checked_results
from support.drops import answer_and_remarks, lines_in, position_in, slope_of
from support.exercises import GENERATORS
from support.reading import numbers_in, over_seeds


@over_seeds
def test_one_move_wins_and_each_other_falls_short_as_its_remark_says(seeds):
    for question in map(GENERATORS["the_move_that_wins"], seeds):
        position = position_in(question)
        answer, remarks = answer_and_remarks(question, position)
        assert position.wins() == [answer]
        assert lines_in(question.why, answer) == position.lines(position.landing(answer))
        assert numbers_in(question.why)[1::-1] == [*position.landing(answer)]
        assert numbers_in(question.why)[-1:] == position.passed().wins()
        for column, remark in remarks.items():
            cell, numbers = position.landing(column), numbers_in(remark)
            if "blocks" in remark:
                assert position.passed().wins() == [column]
            elif "falls" in remark:
                assert position.lines((numbers[0], column)) and numbers[0] < numbers[1] == cell[0]
            else:
                length = 1 if "touches no other" in remark else numbers.pop()
                assert position.lines(cell, length) and not position.lines(cell, length + 1)
                assert numbers == [*cell]


@over_seeds
def test_one_move_blocks_and_each_other_loses(seeds):
    for question in map(GENERATORS["the_move_that_blocks"], seeds):
        position = position_in(question)
        answer, remarks = answer_and_remarks(question, position)
        opponent = position.passed()
        assert not position.wins() and not position.after(answer).wins()
        assert opponent.wins() == [answer]
        assert lines_in(question.why, answer) == opponent.lines(position.landing(answer))
        assert numbers_in(question.why)[1::-1] == [*position.landing(answer)]
        for column, remark in remarks.items():
            cell, (*numbers, win) = position.landing(column), numbers_in(remark)
            assert win in position.after(column).wins()
            if "falls" in remark:
                assert opponent.lines((numbers[0], column)) and numbers[0] < numbers[1] == cell[0]
            elif "makes a threat" in remark:
                assert position.after(column).passed().wins()
            else:
                assert numbers == [*cell]


@over_seeds
def test_one_move_lets_the_opponent_win_on_top_of_it(seeds):
    for question in map(GENERATORS["the_move_that_is_not_safe"], seeds):
        position = position_in(question)
        answer, remarks = answer_and_remarks(question, position)
        after = position.after(answer)
        assert not position.wins() and not position.passed().wins()
        assert after.wins() == [answer]
        assert numbers_in(question.why)[:2] == [*after.landing(answer)]
        assert lines_in(question.why, answer) == after.lines(after.landing(answer))
        for column, remark in remarks.items():
            after, numbers = position.after(column), numbers_in(remark)
            assert not after.wins()
            if "fills the column" in remark:
                assert column not in after.moves()
            else:
                assert numbers[-1] == after.landing(column)[0] >= 1
                assert "fall" not in remark or after.lines((numbers[0], column))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "directions"),
    [("the_move_that_wins", 4), ("the_move_that_blocks", 4), ("the_move_that_is_not_safe", 3)],
)
def test_lines_go_in_every_direction_and_either_player_moves(name, directions):
    questions = [GENERATORS[name](seed) for seed in range(200)]
    slopes = Counter(slope_of(*lines_in(question.why, 1)) for question in questions)
    turns = Counter(position_in(question).turn for question in questions)
    assert len(slopes) == directions and min(slopes.values()) >= 15
    assert min(turns["x"], turns["o"]) >= 60


@over_seeds
def test_the_answer_is_the_fewest_games_that_give_the_narrower_interval(seeds):
    for question in map(GENERATORS["games_for_a_narrower_interval"], seeds):
        games, score, _, low, high, new_low, new_high = numbers_in(question.prompt)
        margin, target = high - score, new_high - score
        assert (score - low, score - new_low) == (margin, target)
        assert margin == pytest.approx(1.96 * sqrt(score * (100 - score) / games), rel=0.12)
        assert question.answer == next(n for n in count(1) if margin**2 * games <= target**2 * n)
        assert checked_results(question.why)[-1] == question.answer
        for reply, remark in question.wrong.items():
            if "To divide" in remark:
                assert reply == games * numbers_in(remark)[0]
            elif "leaves out" in remark:
                assert reply + games == question.answer
            else:
                assert reply == 4 * games
