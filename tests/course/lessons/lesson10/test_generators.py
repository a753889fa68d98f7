"""Lesson 10's generated questions, each solved again from only what a student is given."""

import re
from collections import Counter
from math import log, sqrt

import pytest
from support.exercises import GENERATORS
from support.reading import over_seeds


def numbers_in(words):
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", words)]


def read_moves(picture):
    """Return the parent's visits, and each move's points, visits and square root."""
    parent, *lines = picture.text.splitlines()
    (total,), moves = numbers_in(parent), {}
    for line in lines:
        points, visits, inside_logarithm, root = numbers_in(line)
        assert inside_logarithm == total
        moves[line[0]] = points, visits, root
    return total, moves


@over_seeds
def test_the_move_with_the_highest_ucb_is_clear_from_the_rounded_roots(seeds):
    for question in map(GENERATORS["which_move_gets_the_next_playout"], seeds):
        total, moves = read_moves(question.picture)
        assert question.options == list(moves)
        assert total == sum(visits for _, visits, _ in moves.values())
        averages, bonuses, scores = {}, {}, {}
        for name, (points, visits, root) in moves.items():
            assert root == pytest.approx(sqrt(log(total) / visits), abs=0.005)
            averages[name], bonuses[name] = points / visits, 1.4 * root
            scores[name] = averages[name] + bonuses[name]
        best = question.answer
        assert all(scores[best] > scores[name] + 0.06 for name in moves if name != best)

        for name, remark in question.wrong.items():
            expected = [averages[name], bonuses[name], scores[name], scores[best]]
            assert numbers_in(remark) == pytest.approx(expected, abs=0.005)
        points, visits, root = moves[best]
        expected = [points, visits, averages[best], 1.4, root, bonuses[best], scores[best]]
        assert numbers_in(question.why) == pytest.approx(expected, abs=0.005)
        said = " ".join([question.why, *question.wrong.values()])
        for words, values in [("best average", averages), ("largest bonus", bonuses)]:
            highest = {name for name in moves if values[name] == max(values.values())}
            assert set(re.findall(rf"(\w) has the {words}", said)) == highest


@pytest.mark.slow
def test_the_average_or_the_visits_alone_do_not_give_the_move():
    ranks = Counter()
    for question in map(GENERATORS["which_move_gets_the_next_playout"], range(300)):
        _, moves = read_moves(question.picture)
        by_visits = sorted(moves, key=lambda name: moves[name][1])
        by_average = sorted(moves, key=lambda name: moves[name][0] / moves[name][1])
        ranks["visits", by_visits.index(question.answer)] += 1
        ranks["average", by_average.index(question.answer)] += 1
    assert max(ranks.values()) < 100


def read_nodes(picture):
    """Return who is to move at each node, its parent, and its numbers."""
    turns, parents, counts = {}, {}, {}
    for line in picture.text.splitlines():
        name, turns[line[0]], counts[line[0]] = line[0], line[3], numbers_in(line)
        parents |= dict.fromkeys(re.findall("[A-G]", line[1:]), name)
    return turns, parents, counts


@over_seeds
def test_a_node_gains_the_points_of_the_player_who_moved_into_it(seeds):
    for question in map(GENERATORS["points_after_backing_up"], seeds):
        turns, parents, before = read_nodes(question.picture)
        asked = re.search(r"\*\*(\w)\*\*", question.prompt)[1]
        playouts = re.findall(r"([A-G]) \((x|o|a tie)", question.prompt)
        after, gains, elsewhere = {name: list(each) for name, each in before.items()}, [], []
        for end, winner in playouts:
            after["A"][0] += 1
            for name in (end, parents[end]):
                gain = 0.5 if winner == "a tie" else winner == turns[parents[name]]
                after[name] = [after[name][0] + gain, after[name][1] + 1]
                gains += [gain] if name == asked else []
            elsewhere += [] if asked in (end, parents[end]) else [(end, winner)]
        (start, visits), mover = before[asked], turns[parents[asked]]
        assert len(playouts) == 5 and question.answer == after[asked][0]

        ((other_end, other_winner),) = elsewhere
        assert f"{asked} holds {mover}'s points" in question.why
        assert f"except the one through {other_end}" in question.why
        assert numbers_in(question.why) == [
            *(*gains, sum(gains), start, sum(gains), question.answer),
            *(visits, 4, after[asked][1]),
        ]
        (working,) = question.working.values()
        for line in working.text.splitlines():
            assert numbers_in(re.sub(r"[\d.]+ →", "", line)) == after[line[0]]
        mistakes = {
            f"adds the points of {turns[asked]},": start + sum(1 - gain for gain in gains),
            f"the playout through {other_end}": question.answer + (other_winner == mover),
            "visits": after[asked][1],
        }
        for reply, remark in question.wrong.items():
            assert [reply] == [value for words, value in mistakes.items() if words in remark]
