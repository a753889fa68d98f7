import random
import subprocess
import sys
from collections import Counter
from functools import partial
from xml.etree import ElementTree

import pytest

from adjoin import Board
from adjoin.computer import Solver, accuracy
from adjoin.computer.contests.accuracy import measure_accuracy, shipped_positions
from adjoin.computer.contests.referee import ask_for_move
from adjoin.computer.solver.book import key_of


def leftmost(board):
    return board.legal_moves()[0]


def random_player(board):
    return random.choice(board.legal_moves())


def test_every_position_is_new_and_has_a_move_that_throws_something_away():
    positions = shipped_positions()
    assert len({key_of(each.board) for each in positions}) == len(positions) == 2100
    for each in positions[::10]:
        assert not each.board.winning_moves()
        assert each.outcome != "loss" and 0 < len(each.best) < len(each.board.legal_moves())
    assert set(Counter(each.phase for each in positions[:30]).values()) == {10}


@pytest.mark.slow
def test_the_solver_agrees_with_the_file():
    solver = Solver()
    for each in shipped_positions()[::20]:
        values = solver.analyse(each.board, distance=False)
        assert {cell: value.outcome for cell, value in values.items()} == each.outcomes


def test_a_player_is_right_exactly_where_its_move_keeps_the_outcome():
    asked = shipped_positions()[:45]
    wrong = [each.board for each in asked if leftmost(each.board) not in each.best]
    result = accuracy(leftmost, positions=45)
    assert [mistake.board for mistake in result.mistakes] == wrong
    assert result.interval[0] < result.share == 1 - len(wrong) / 45 < result.interval[1]
    assert list(result.phases) == ["opening", "middle", "ending"]
    assert sum(part.share for part in result.phases.values()) / 3 == pytest.approx(result.share)


def test_a_mistake_names_and_draws_the_better_move():
    result = accuracy(leftmost, positions=1)
    [mistake] = result.mistakes
    assert mistake.board == Board.classic("2577545543")
    assert (mistake.cell, mistake.best) == ((5, 0), ((5, 5),))
    assert repr(mistake) == (
        "Move 11: x played column 1 and turned a win into a loss. Column 6 would have kept the win."
    )
    assert {"better", "??"} <= set(ElementTree.fromstring(mistake.picture().svg).itertext())
    assert mistake.picture(34).html in result._repr_mimebundle_()["text/html"]


def test_a_perfect_player_has_no_mistakes():
    answers = {each.board: each.best[-1] for each in shipped_positions()[:30]}
    result = accuracy(lambda board: list(answers[board]), positions=30)
    assert (result.share, result.interval[1], result.mistakes) == (1, 1, [])
    assert "30 of 30" in result._repr_mimebundle_()["text/plain"]


@pytest.mark.parametrize("player", ["easy", random_player])
def test_a_seed_repeats_the_result_and_leaves_the_random_module_alone(player):
    before = random.getstate()
    one, same, other = (accuracy(player, positions=40, seed=seed) for seed in (1, 1, 2))
    assert one.mistakes == same.mistakes != other.mistakes
    assert random.getstate() == before


def test_a_failure_to_move_is_a_mistake_and_its_message_is_escaped():
    def fragile(board):
        raise ValueError("<script>")

    result = accuracy(fragile, positions=5)
    assert result.share == 0 and {mistake.cell for mistake in result.mistakes} == {None}
    assert "made no move in 5 positions. In the first: fragile raised ValueError" in repr(result)
    assert "<script>" not in result._repr_mimebundle_()["text/html"]


def test_a_player_that_keeps_hanging_is_asked_no_more():
    calls = []

    def endless(board):
        calls.append(board)
        while True:
            pass

    hurried = partial(ask_for_move, patience=0.02)
    result = measure_accuracy(endless, shipped_positions()[:50], random.Random(1), ask=hurried)
    assert (len(calls), result.share) == (3, 0)
    assert "had not moved" in repr(result) and "not asked about the rest" in repr(result)


@pytest.mark.parametrize("positions", [0, -1, 2101, 2.5, "ten", None])
def test_a_wrong_number_of_positions_is_refused(positions):
    with pytest.raises(ValueError, match="from 1 to 2,100"):
        accuracy("easy", positions=positions)


def test_an_invalid_player_is_refused():
    with pytest.raises(ValueError, match="no level called 'best'"):
        accuracy("best")
    with pytest.raises(TypeError, match="without brackets"):
        accuracy(leftmost(Board.classic()))


def test_it_loads_neither_numba_nor_numpy():
    code = (
        "import sys; from adjoin.computer import accuracy; accuracy('medium', positions=3); "
        "sys.exit(bool({'numba', 'numpy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
