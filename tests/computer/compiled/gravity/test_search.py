"""The bitboard search on boards too deep for brute force, against the search in plain Python."""

import random
import tracemalloc

import pytest

from adjoin import Board
from adjoin.computer import Solver
from adjoin.computer.compiled.gravity.layout import fits
from adjoin.computer.jobs import run_job
from adjoin.computer.limit import Limit
from adjoin.computer.solver.plain_prover import PlainProver
from adjoin.computer.solver.values import Value, count_empties, score_of

# Among them: every bit in use, more columns than lanes, and no room for some directions.
SIZES = [
    (6, 7),
    (6, 7),
    (7, 8),
    (6, 9),
    (3, 16),
    (15, 4),
    (5, 5),
    (4, 12),
    (1, 32),
    (31, 2),
    (8, 7),
]


def late_position(rng, empties):
    """A position with gravity and so many empty cells, in which no win is about to happen."""
    while True:
        rows, columns = rng.choice(SIZES)
        holes = rng.choice([0, 0, 1, 2, 6])
        forbidden = [(rng.randrange(rows), rng.randrange(columns)) for _ in range(holes)]
        if rng.random() < 0.3:
            forbidden += [(row, columns - 1 - column) for row, column in forbidden]
        connect = rng.choice([4, 4, 4, 4, 5, 6] if rows * columns > 32 else [3, 4])
        board = Board.empty(rows, columns, connect=connect, gravity=True, forbidden=forbidden)
        while board and count_empties(board) > empties:
            board = next(quiet_children(board, rng), None)
        if board:
            return board


def quiet_children(board, rng):
    """The boards with one more piece, of either side, on which nobody can win at once."""
    choices = [(letter, cell) for letter in "xo" for cell in board.legal_moves()]
    for letter, cell in rng.sample(choices, len(choices)):
        after = board.with_turn(letter).play(cell)
        if not (after.is_over or after.winning_moves("x") or after.winning_moves("o")):
            yield after


def is_exactly(score, board):
    plain = PlainProver()
    reaches = [
        run_job(plain.bound_job(board, target, Limit())) >= target for target in (score, score + 1)
    ]
    return reaches == [True, False]


@pytest.mark.parametrize("count", [40, pytest.param(600, marks=pytest.mark.slow)])
def test_late_positions_get_the_score_that_plain_search_gives(count):
    rng, solver = random.Random(count), Solver(book=False)
    for _ in range(count):
        board = late_position(rng, empties=rng.randint(8, 14))
        assert fits(board)
        assert is_exactly(score_of(solver.solve(board), count_empties(board)), board), board


def test_interrupted_searches_store_no_false_bound():
    board, solver = Board.empty(4, 6, gravity=True), Solver()
    values = [solver.solve(board, effort=effort) for effort in range(1, 1500, 7)]
    assert values[0] == Value(None)
    assert set(values) <= {Value(None), Value("loss"), Value("loss", 24)}
    assert solver.analyse(board) == Solver().analyse(board)


@pytest.mark.parametrize("settings", [{"threads": 2}, {"threads": 5}, {"megabytes": 1}])
def test_threads_and_a_crowded_table_change_no_value(settings):
    for moves in "4356564", "4647675":
        board = Board.classic(moves)
        assert Solver(book=False, **settings).solve(board) == Solver(book=False).solve(board)


def test_a_table_that_grows_keeps_its_entries():
    easy, solver = Board.classic("2445344223376114"), Solver(book=False)
    value, nodes = solver.solve(easy), solver.nodes
    tracemalloc.start()
    solver.solve(Board.classic("1"), effort=400_000)
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown > 2**20
    assert solver.solve(easy) == value
    assert solver.nodes < nodes / 4


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["    ", "x   ", "o*  "], True),
        (["x   ", "*   ", "o   "], True),
        (["*   ", "    ", "o   "], True),
        (["x   ", "    ", "o   "], False),
        (["x   ", "*   ", "    "], False),
        (["   x", "    ", "   *"], False),
        ([" " * 8] * 7, True),
        ([" " * 13] * 4, False),
        (["   "] * 3, False),
    ],
)
def test_which_boards_fit(rows, expected):
    assert fits(Board.from_rows(rows, gravity=True)) is expected
    assert not fits(Board.from_rows(rows, gravity=False))
