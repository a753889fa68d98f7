"""Lesson 12's generated questions, each solved again from what the student is given."""

import re
from collections import Counter
from functools import cache
from itertools import product

import pytest
from support.drops import Position, answer_and_remarks, position_in
from support.exercises import GENERATORS
from support.reading import board_in, numbers_in, over_seeds

VALUES = range(-9, 10)


def signed_numbers_in(text):
    return numbers_in(text.replace("−", "-"))


def check_case(position, case):
    """Check that one paragraph of `why` wins against every move by o. Return its first reply."""
    first, *later = case.split(". ")
    reply, move = numbers_in(first)
    if "at once" in first:
        assert move in position.after(reply).wins()
    else:
        position = position.after(reply, move)
        assert not position.wins()
        assert [numbers_in(sentence)[0] for sentence in later] == position.moves()
        for sentence in later:
            columns = numbers_in(sentence)
            assert columns[-1] in position.after(columns[0]).wins()
    return reply


@over_seeds
def test_one_move_wins_the_ending_and_the_solution_covers_every_defence(seeds):
    for question in map(GENERATORS["solving_an_ending"], seeds):
        position = position_in(question)
        answer, remarks = answer_and_remarks(question, position)
        values = {column: -position.after(column).value() for column in position.moves()}
        assert not position.wins() and not position.passed().wins()
        assert [column for column in values if values[column] == 1] == [answer]

        after, cases = position.after(answer), question.why.split("\n\n")[1:]
        assert [check_case(after, case) for case in cases] == after.moves()
        assert not all("at once" in case for case in cases)
        outcomes, *endings = (picture.text for picture in question.working.values())
        assert all("x wins." in ending for ending in endings)
        for column, value in values.items():
            note = "{} at row {}, column {}"
            assert (
                note.format(["draw", "win", "loss"][value], *position.landing(column)) in outcomes
            )

        for column, remark in remarks.items():
            after, (reply,) = position.after(column), numbers_in(remark)
            assert values[column] == (0 if "draws" in remark else -1)
            if "at once" in remark:
                assert reply in after.wins()
            else:
                assert after.after(reply).value() == values[column]


@pytest.mark.slow
def test_the_height_of_a_column_does_not_give_the_winning_move():
    rows = Counter(GENERATORS["solving_an_ending"](seed).answers[0][0] for seed in range(100))
    assert max(rows.values()) <= 60


def pieces_after(game):
    return Position({}).after(*numbers_in(game)).pieces


def moved(pieces, sign, shift):
    return {(row, sign * column + shift): piece for (row, column), piece in pieces.items()}


@over_seeds
def test_one_game_reaches_the_stored_position_or_its_mirror_image(seeds):
    for question in map(GENERATORS["one_entry_for_several_games"], seeds):
        moves = re.search(r"the moves (.*?)\.", question.prompt)[1]
        stored, grid = pieces_after(moves), board_in(question)
        assert grid == [[stored.get((r, c), " ") for c in range(1, 8)] for r in range(1, 7)]
        mirror = moved(stored, -1, 8)
        usable = [game for game in question.options if pieces_after(game) in (stored, mirror)]
        assert usable == [question.answer] != [moves]
        assert pieces_after(question.answer) == (mirror if "mirror" in question.why else stored)
        for game, remark in question.wrong.items():
            pieces, like = pieces_after(game), mirror if "mirror" in remark else stored
            if "sideways" in remark:
                assert pieces in (moved(like, 1, -1), moved(like, 1, 1))
                continue
            assert pieces.keys() == like.keys()
            first, second = (cell for cell in pieces if pieces[cell] != like[cell])
            assert Counter(pieces.values()) == Counter(like.values())
            assert (first[1] == second[1]) == ("another order" in remark)


def search(tree, alpha, beta):
    if isinstance(tree, int):
        return tree
    best = -9
    for child in tree:
        best = max(best, -search(child, -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best


@cache
def true_values_by_result(alpha, beta):
    """Search every pair of moves, and every pair of replies to one move."""
    found = {}
    for pair in product(VALUES, repeat=2):
        for tree, true_value in [(pair, -min(pair)), ([pair], min(pair))]:
            found.setdefault(search(tree, alpha, beta), set()).add(true_value)
    return found


def values_in(range_in_words):
    bounds = signed_numbers_in(range_in_words)
    return set(range(bounds[0], bounds[-1] + 1))


@over_seeds
def test_the_stored_range_is_just_the_true_values_of_trees_that_give_this_result(seeds):
    for question in map(GENERATORS["what_a_table_may_store"], seeds):
        _, _, alpha, beta, result = signed_numbers_in(question.prompt)
        possible = true_values_by_result(alpha, beta)[result]
        assert [each for each in question.options if values_in(each) == possible] == [
            question.answer
        ]
        places = {
            "below alpha": result < alpha,
            "equal to alpha": result == alpha,
            "between alpha and beta": alpha < result < beta,
            "equal to beta": result == beta,
            "above beta": result > beta,
        }
        for remark in question.wrong.values():
            assert places[re.search(r"But \S+ is (.*)\.", remark)[1]]
        assert places[re.search(r"result \S+ is (.*?)\.", question.why)[1]]
        assert ("or lower" in question.why) == (-9 in possible)
        assert ("or higher" in question.why) == (9 in possible)


@pytest.mark.slow
def test_each_option_for_what_to_store_is_often_right():
    questions = [GENERATORS["what_a_table_may_store"](seed) for seed in range(200)]
    places = Counter(question.options.index(question.answer) for question in questions)
    assert all(places[place] >= 50 for place in range(len(questions[0].options)))


@over_seeds
def test_one_range_gives_the_search_the_same_result_whatever_the_true_value(seeds):
    for question in map(GENERATORS["using_a_table_entry"], seeds):
        alpha, beta = signed_numbers_in(question.prompt)[-2:]
        entries = re.findall(r"(Board [A-D]): (.*)", question.prompt)
        ranges = {option: values_in(words) for option, words in entries}
        assert list(ranges) == question.options
        enough = [
            option
            for option, values in ranges.items()
            if len({min(max(value, alpha), beta) for value in values}) == 1
        ]
        assert enough == [question.answer]
        for option, values in ranges.items():
            least, most = min(values), max(values)
            claims = {
                "whole range is at or below alpha": most <= alpha,
                "whole range is at or above beta": least >= beta,
                "a single value": least == most,
                "in the search window": alpha <= least < most <= beta,
                "of that range is at or below alpha": least <= alpha < most,
                "of that range is at or above beta": least < beta <= most,
            }
            said = question.wrong.get(option, question.why)
            assert [holds for words, holds in claims.items() if words in said] == [True]
            assert option == question.answer or any(alpha < value < beta for value in values)
