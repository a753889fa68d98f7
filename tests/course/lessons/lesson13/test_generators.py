"""Lesson 13's questions, solved from their text in exact fractions."""

import re

from support.arithmetic import (
    NUMBER,
    check_remarks,
    checked_results,
    exact,
    numbers_in,
)
from support.exercises import GENERATORS
from support.reading import over_seeds


@over_seeds
def test_a_weighted_sum(seeds):
    for question in map(GENERATORS["a_weighted_sum"], seeds):
        text, mover = question.picture.text, question.prompt[0]
        rows = [line.split("|")[1:-1] for line in text.splitlines() if "|" in line]
        notes = re.findall(rf"({NUMBER}) at row (\d), column (\d)", text)
        assert len(notes) == 12 and text.startswith(f"{mover} is to move:")
        totals = dict.fromkeys("xo ", 0)
        for weight, row, column in notes:
            totals[rows[int(row) - 1][int(column) - 1]] += exact(weight)
        opponent = "o" if mover == "x" else "x"
        own, theirs = totals[mover], totals[opponent]
        assert question.answer == own - theirs
        mistakes = {
            f"if {opponent} is to move": theirs - own,
            "all the pieces": own + theirs,
            f"only {mover}'s": own,
        }
        check_remarks(question, mistakes)
        assert question.answer not in mistakes.values()
        assert checked_results(question.why) == [own, theirs, question.answer]


@over_seeds
def test_a_weight_after_one_update(seeds):
    for question in map(GENERATORS["a_weight_after_one_update"], seeds):
        first, second, amount, weight, rate = numbers_in(question.prompt)
        error = -second - first
        change, mistaken = rate * error * amount, rate * (second - first) * amount
        right = [each for each in question.options if exact(each) == weight + change]
        assert right == [question.answer] and len(set(map(exact, question.options))) == 4
        check_remarks(
            question,
            {
                "so the weight goes " + ("up" if change > 0 else "down"): weight - change,
                "as the target.": weight + mistaken,
                "also subtracts": weight - mistaken,
            },
        )
        for remark in question.wrong.values():
            assert numbers_in(remark) == (
                [second, -second] if "target" in remark else [error, amount]
            )
        assert checked_results(question.why) == [error, change, weight + change]
        assert numbers_in(question.working.text) == [first, second, -second, error]


def picks_of_each_move(chance, moves, turns):
    """Try each equally likely pair of a digit and a random move. Move 0 is the best."""
    picks = [move if digit < 10 * chance else 0 for digit in range(10) for move in range(moves)]
    return [turns * picks.count(move) / len(picks) for move in range(moves)]


@over_seeds
def test_how_often_the_best_move_is_played(seeds):
    for question in map(GENERATORS["how_often_the_best_move_is_played"], seeds):
        chance, moves, turns = numbers_in(question.prompt)
        best, *others = picks_of_each_move(chance, int(moves), turns)
        assert question.answer == best
        check_remarks(
            question,
            {
                "leaves out the random": (1 - chance) * turns,
                "number of random picks": chance * turns,
                "each one of the other": others[0],
                "not the best": sum(others),
                "chance of the best": picks_of_each_move(1 - chance, int(moves), turns)[0],
            },
        )
        assert checked_results(question.why) == [chance * turns, others[0], best]
        bars = numbers_in(question.working.text.replace(",", ""))
        assert bars == [turns, best - others[0], others[0], sum(others)]
