"""Lesson 8's generated questions, each solved again from what the student is given."""

import re
from collections import Counter

import pytest
from support.drops import answer_and_remarks, lines_in, position_in, slope_of
from support.exercises import GENERATORS
from support.reading import numbers_in, over_seeds


def is_trap(position, column):
    after = position.after(column)
    return not after.wins() and all(after.after(reply).wins() for reply in after.moves())


@over_seeds
def test_one_move_is_a_trap_and_each_other_has_the_defence_that_its_remark_gives(seeds):
    for question in map(GENERATORS["the_move_that_wins_in_two"], seeds):
        position = position_in(question)
        answer, remarks = answer_and_remarks(question, position)
        assert not position.wins() and not position.passed().wins()
        assert [column for column in position.moves() if is_trap(position, column)] == [answer]

        assert numbers_in(question.why)[1::-1] == [*position.landing(answer)]
        again = position.after(answer).passed()
        threats = [
            int(each) for each in re.findall(r"threatens to win in column (\d)", question.why)
        ]
        block, win = threats * 2 if "on top" in question.why else threats
        first, second = lines_in(question.why, block, win)
        blocked = position.after(answer, block)
        assert set(threats) <= set(again.wins())
        assert first in again.lines(again.landing(block))
        assert second in blocked.lines(blocked.landing(win))
        for picture in question.working.values():
            assert f"{position.turn} wins." in picture.text

        for column, remark in remarks.items():
            after, (reply,) = position.after(column), numbers_in(remark)
            if "wins at once" in remark:
                assert reply in after.wins()
            else:
                assert after.passed().wins() == ([] if "no threat" in remark else [reply])
                assert not after.after(reply).wins()


@pytest.mark.slow
def test_traps_are_of_both_kinds_with_lines_in_every_direction():
    whys = [GENERATORS["the_move_that_wins_in_two"](seed).why for seed in range(200)]
    slopes = Counter(slope_of(line) for why in whys for line in lines_in(why, 1, 1))
    assert len(slopes) == 4 and min(slopes.values()) >= 30
    assert 20 <= sum("on top" in why for why in whys) <= 180


def tree_in(picture):
    """Return each lettered node's children, which are letters or numbers."""
    rows = re.findall(r"(?m)^(\w) \(.*?\) leads to (.*)\.", picture.text.replace("−", "-"))
    return {
        name: [each if each.isalpha() else int(each) for each in re.split(", | and ", children)]
        for name, children in rows
    }


def value_of(tree, node, *rules):
    """Combine the children by the first rule, their children by the next, and so on in a cycle."""
    if node not in tree:
        return node
    return rules[0]([value_of(tree, child, *rules[1:], rules[0]) for child in tree[node]])


def check_working(question, values, sign):
    """Check each step of `why`, and the values and the best line in the picture."""
    tree = tree_in(question.picture)
    steps = re.findall(r"(\w) is (max|min)\((.*?)\) = (-?\d+)", question.why.replace("−", "-"))
    assert {name: int(value) for name, _, _, value in steps} == values
    for name, rule, children, value in steps:
        assert numbers_in(children) == [sign * values.get(child, child) for child in tree[name]]
        assert {"max": max, "min": min}[rule](numbers_in(children)) == int(value)
    (text,) = (picture.text.replace("−", "-") for picture in question.working.values())
    shown = re.findall(r"(?m)^(\w) \(.*value (-?\d+)", text)
    assert {name: int(value) for name, value in shown} == values
    line = re.findall(r"(-?\w+) \(best\)", text)
    assert [int(values.get(node, node)) for node in line] == [
        values["A"] * sign**level for level in (1, 2, 3)
    ]


@over_seeds
def test_the_minimax_value_and_what_each_mistake_gives(seeds):
    mistakes = {"highest leaf": [max], "lowest leaf": [min], "swapped": [min, max]}
    for question in map(GENERATORS["the_minimax_value_of_a_tree"], seeds):
        tree = tree_in(question.picture)
        values = {
            name: value_of(tree, name, *((min, max) if name in tree["A"] else (max, min)))
            for name in tree
        }
        assert question.answer == values["A"]
        check_working(question, values, 1)
        assert {value_of(tree, "A", *rules) for rules in mistakes.values()} <= set(question.wrong)
        for reply, remark in question.wrong.items():
            if child := re.search(r"value of (\w),", remark):
                assert reply == values[child[1]] < question.answer
            else:
                (rules,) = (rules for words, rules in mistakes.items() if words in remark)
                assert reply == value_of(tree, "A", *rules)


@over_seeds
def test_the_negamax_value_and_what_each_mistake_gives(seeds):
    def negamax(values):
        return max(-value for value in values)

    for question in map(GENERATORS["the_negamax_value_of_a_tree"], seeds):
        tree = tree_in(question.picture)
        values = {name: value_of(tree, name, negamax) for name in tree}
        assert question.answer == values["A"]
        check_working(question, values, -1)
        mistakes = {
            "value of A for o": -values["A"],
            "no sign is ever changed": value_of(tree, "A", max),
            "leaves are scores for x": value_of(tree, "A", max, min),
            "afterwards": value_of(tree, "A", lambda values: -max(values)),
        }
        assert set(question.wrong) == set(mistakes.values())
        for reply, remark in question.wrong.items():
            assert [value for words, value in mistakes.items() if words in remark] == [reply]


@over_seeds
def test_the_time_grows_with_the_boards_at_the_deepest_level(seeds):
    for question in map(GENERATORS["the_time_for_a_deeper_search"], seeds):
        moves, depth, _, seconds, deeper = numbers_in(question.prompt)
        assert question.answer * moves**depth == seconds * moves**deeper
        assert numbers_in(question.why)[-1] == question.answer
        for reply, remark in question.wrong.items():
            if "time for depth" in remark:
                assert reply * moves**depth == seconds * moves ** numbers_in(remark)[0]
            elif "times as long" in remark:
                assert reply * seconds == question.answer
            else:
                assert reply == seconds * moves * (deeper - depth)
