import random
import threading

import pytest
from support.brute_force import brute_force, random_board

from adjoin import Board, BoardError
from adjoin.computer import Solver
from adjoin.computer.compiled import runtime
from adjoin.computer.solver.values import Value

UNKNOWN = Value(None)
HARD = Board.empty(7, 8, gravity=True)  # Far beyond any search that a test could wait for.


def true_value(board):
    return Value(*brute_force(board))


def true_move_value(board, cell):
    outcome, plies = brute_force(board.play(cell))
    if outcome == "draw":
        return Value("draw")
    return Value({"win": "loss", "loss": "win"}[outcome], plies + 1)


@pytest.fixture(params=["compiled", "plain"])
def solver(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(runtime, "why_unavailable", lambda: "numba is not installed")
    return Solver(book=False)


@pytest.mark.parametrize("count", [120, pytest.param(3000, marks=pytest.mark.slow)])
def test_boards_of_every_kind_get_their_true_values(solver, count):
    rng = random.Random(count)
    for _ in range(count):
        board = random_board(rng, most_empty=6)
        assert solver.solve(board) == true_value(board), board
        expected = {cell: true_move_value(board, cell) for cell in board.legal_moves()}
        assert solver.analyse(board) == expected, board


def test_the_outcome_alone_is_true_too(solver):
    rng = random.Random(1)
    for _ in range(40):
        board = random_board(rng, most_empty=5)
        value = solver.solve(board, distance=False)
        assert value in (true_value(board), Value(true_value(board).outcome)), board


@pytest.mark.parametrize(
    ("rows", "columns", "value"),
    [
        (4, 4, Value("draw")),
        (4, 5, Value("draw")),
        (4, 6, Value("loss", 24)),
        (4, 7, Value("draw")),
        (5, 4, Value("draw")),
        (5, 5, Value("draw")),
        (5, 6, Value("draw")),
        (6, 4, Value("draw")),
        (6, 5, Value("draw")),
        pytest.param(4, 8, Value("loss", 32), marks=pytest.mark.slow),
        pytest.param(5, 7, Value("draw"), marks=pytest.mark.slow),
        pytest.param(6, 6, Value("loss", 36), marks=pytest.mark.slow),
    ],
)
def test_empty_boards_with_gravity_have_their_published_values(rows, columns, value):
    assert Solver().solve(Board.empty(rows, columns, gravity=True)) == value


def test_connect_three_has_its_published_values(solver):
    assert solver.solve(Board.empty(3, 3, connect=3)).outcome == "draw"
    assert solver.solve(Board.empty(3, 4, connect=3)).outcome == "win"


def test_a_win_now_is_better_than_a_win_later(solver):
    values = solver.analyse(Board.classic("445566"), effort=1000)
    assert [cell for cell, value in values.items() if value == Value("win", 1)] == [(5, 2), (5, 6)]


def test_a_win_on_the_last_cell_is_not_a_draw(solver):
    board = Board.classic("21113141657234567765432765432234567765432")
    assert solver.solve(board) == Value("win", 1)


@pytest.mark.parametrize(
    ("rows", "turn", "outcome"),
    [
        (["xxx "], "o", "loss"),
        (["xxx "], "x", "win"),
        (["xxx"], "o", "loss"),
        (["xox"], "o", "draw"),
    ],
)
def test_a_finished_game_has_no_moves_left(rows, turn, outcome):
    board = Board.from_rows(rows, turn=turn, connect=3)
    assert Solver().solve(board) == Value(outcome, 0)
    assert Solver().analyse(board) == {}


def test_one_solver_keeps_different_rules_apart(solver):
    rows = ["    ", "    ", " xo "]
    for connect, gravity, turn in [(3, True, "x"), (4, True, "x"), (3, False, "o"), (3, True, "o")]:
        board = Board.from_rows(rows, connect=connect, gravity=gravity, turn=turn)
        assert solver.solve(board) == true_value(board)


def test_out_of_time_the_answer_is_unknown(solver):
    assert solver.solve(HARD, seconds=0.05) == UNKNOWN
    assert set(solver.analyse(HARD, seconds=0.05).values()) == {UNKNOWN}


def test_effort_limits_the_nodes(solver):
    assert solver.solve(HARD, effort=500) == UNKNOWN
    assert solver.nodes == 500
    solver.analyse(HARD, effort=2500)
    assert solver.nodes == 2500


def test_an_event_stops_a_search_without_other_limits(solver):
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    assert solver.solve(HARD, stop=stop) == UNKNOWN


def test_an_outcome_is_kept_when_the_distance_is_out_of_reach():
    board, solver = Board.classic("5577364"), Solver(book=False)
    assert solver.solve(board, distance=False).outcome == "win"
    assert Solver(book=False).solve(board, effort=solver.nodes + 100) == Value("win")


def test_what_was_proved_is_not_searched_again():
    board, solver = Board.classic("2445344223376114"), Solver(book=False)
    first, nodes = solver.solve(board), solver.nodes
    assert solver.solve(board) == first
    assert solver.nodes < nodes / 10


def test_results_arrive_as_they_are_proved_and_only_ever_grow():
    board, results = Board.classic("33", rows=5, columns=6), []
    values = Solver().analyse(board, on_result=lambda *result: results.append(result))
    assert dict(results) == values
    assert len(set(results)) == len(results)
    assert all(value.outcome == values[cell].outcome for cell, value in results)


def test_a_hard_move_does_not_delay_an_easy_one():
    board = Board.classic("81818", rows=7, columns=8)
    values = Solver().analyse(board, effort=20_000)
    assert list(values.values()) == [Value("loss", 2)] * 7 + [UNKNOWN]
    values = Solver().analyse(Board.classic("1818", rows=7, columns=8).drop(0), effort=20_000)
    assert list(values.values()) == [UNKNOWN] + [Value("loss", 2)] * 7


def test_the_largest_board_does_not_overflow_the_stack(solver):
    value = solver.solve(Board.empty(100, 100, connect=30), seconds=0.2)
    assert value in (UNKNOWN, Value("draw"))  # A fast machine proves it in that time.


def test_three_players_are_refused():
    board = Board.empty(3, 3, players="abc")
    for call in Solver().solve, Solver().analyse:
        with pytest.raises(BoardError, match="two players, and this one has 3"):
            call(board)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Solver(threads=0), ValueError, "threads is a whole number"),
        (lambda: Solver(megabytes="lots"), ValueError, "megabytes is a whole number"),
        (lambda: Solver().solve([[" "]]), TypeError, "needs a Board, not a list"),
        (lambda: Solver().solve(HARD, seconds=-1), ValueError, "seconds is a number"),
        (lambda: Solver().solve(HARD, seconds=float("nan")), ValueError, "seconds is a number"),
        (lambda: Solver().analyse(HARD, effort=1.5), ValueError, "effort is a whole number"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_wait_for_a_busy_solver_ends_with_its_limit():
    solver, board, values = Solver(book=False), Board.classic("4455"), []

    def ask_meanwhile(cell, value):
        other = threading.Thread(target=lambda: values.append(solver.solve(board, 0.01)))
        other.start()
        other.join(60)

    solver.analyse(Board.classic("112233"), effort=0, on_result=ask_meanwhile)
    assert values == [Value(None)]
