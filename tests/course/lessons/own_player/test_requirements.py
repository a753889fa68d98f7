import random

import pytest

from adjoin import Board
from adjoin.computer import Solver, match, player
from adjoin.course import check, figure
from adjoin.course.lessons.own_player.exercises import EFFORT, OPENING, SEED, beats

EASY = player("easy")


def random_player(board):
    return random.choice(board.legal_moves())


def blocking_player(board):
    urgent = board.winning_moves() or board.winning_moves("xo".replace(board.turn, ""))
    return random.choice(urgent or board.legal_moves())


def uses_a_level(board):
    return EASY(board)


def uses_the_solver(board):
    return min(Solver().analyse(board, effort=10))


def never_returns(board):
    while True:
        board.legal_moves()


def always_the_middle(board):
    return board.landing(3)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "met"), [(random_player, 1), (blocking_player, 2)])
def test_a_better_player_meets_more_requirements_and_gets_the_same_mark_twice(answer, met):
    result = check(answer, "my_player")
    assert [bool(part) for part in result.parts] == [True] * met + [False] * (5 - met)
    assert repr(check(answer, "my_player")) == repr(result)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (uses_a_level, "one of the kit's players"),
        (uses_the_solver, "one of the kit's players"),
        (never_returns, "after 100,000 steps"),
        (always_the_middle, "Column 4 is full"),
    ],
)
def test_a_player_that_breaks_a_rule_meets_no_requirement_and_is_told_why(answer, cause):
    result = check(answer, "my_player")
    assert not any(result.parts) and cause in result.parts[0].message


def test_the_match_that_a_complaint_suggests_repeats_the_checked_games():
    text = beats(blocking_player, level="easy", min_points=15).message
    replayed = match(blocking_player, "easy", seed=SEED, opening=OPENING, effort=EFFORT)
    assert f"won {replayed.wins}, drew {replayed.draws} and lost {replayed.losses}" in text


def test_steps_are_shown_beside_the_limit():
    def counting(board):
        for _ in range(1000):
            pass
        return board.legal_moves()[0]

    rows = [line.split() for line in repr(figure("steps_used", counting)).splitlines()[1:]]
    counts = [int(row[-1].replace(",", "")) for row in rows]
    assert counts.pop() == 100_000 and all(2000 < count < 2100 for count in counts)


def test_a_player_that_fails_is_shown_the_board():
    text = repr(figure("steps_used", lambda board: Board.classic()))
    assert 'Board.classic("")' in text and "returned a board" in text
