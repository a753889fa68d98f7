import random

import pytest

from adjoin import Board
from adjoin.computer import Solver
from adjoin.computer.solver import book
from adjoin.computer.solver.solver import book_moves
from adjoin.computer.solver.values import Value

SCORES, OWN_LINES = 9, 10


def openings(depth):
    boards = [Board.classic()]
    for _ in range(depth):
        quiet = (board for board in boards if not board.winning_moves())
        children = (board.play(cell) for board in quiet for cell in board.legal_moves())
        boards = list({book.key_of(after): after for after in children}.values())
    return boards


def random_opening(rng, depth):
    """An opening in which nobody has won, or can at once."""
    board = Board.classic()
    for _ in range(depth):
        board = board.play(rng.choice(board.legal_moves()))
        if board.winning_moves():
            return random_opening(rng, depth)
    return board


def test_the_file_is_small():
    assert book.BOOK_FILE.stat().st_size <= 1_000_000


def test_the_first_moves_have_their_published_values():
    values = list(Solver().analyse(Board.classic(), effort=0).values())
    assert [value.outcome for value in values] == [
        "loss",
        "loss",
        "draw",
        "win",
        "draw",
        "loss",
        "loss",
    ]
    assert values[3] == Value("win", 41)


def test_mirror_images_share_a_key_and_nothing_else_does():
    assert [len(openings(depth)) for depth in (1, 4)] == [4, 568]


@pytest.mark.parametrize("depth", [5, pytest.param(SCORES, marks=pytest.mark.slow)])
def test_every_opening_is_known_without_a_search(depth):
    solver = Solver()
    for board in openings(depth):
        if not board.winning_moves():
            value = solver.solve(board, effort=0)
            assert value.outcome == "draw" or value.plies, board


def test_the_book_serves_any_letters_and_either_starter():
    board = Board.empty(6, 7, gravity=True, players="RY").with_turn("Y")
    assert Solver().solve(board, effort=0) == Value("win", 41)


@pytest.mark.parametrize(
    "board",
    [
        Board.empty(6, 7),
        Board.empty(7, 6, gravity=True),
        Board.empty(6, 7, gravity=True, connect=5),
        Board.empty(6, 7, gravity=True, players="abc"),
        Board.empty(6, 7, gravity=True, forbidden=[(0, 0)]),
        Board.classic("4").with_turn("x"),
        Board.from_rows([" " * 7] * 4 + ["   x   ", " " * 7], gravity=True, turn="o"),
    ],
)
def test_the_book_has_no_entry_for_other_games(board):
    assert book.book_entry(board) is None


@pytest.mark.parametrize("starts", [True, False])
def test_the_expert_needs_no_search_in_its_own_openings(starts):
    rng = random.Random(3)
    for _ in range(150):
        board = Board.classic()
        for played in range(OWN_LINES):
            if board.winning_moves():
                break
            experts_turn = (played % 2 == 0) == starts
            moves = book_moves(board) if experts_turn else board.legal_moves()
            assert moves, board
            board = board.play(rng.choice(moves))


@pytest.mark.parametrize("count", [5, pytest.param(60, marks=pytest.mark.slow)])
def test_the_book_agrees_with_the_search(count):
    rng = random.Random(count)
    for _ in range(count):
        board = random_opening(rng, SCORES)
        assert Solver().solve(board) == Solver(book=False).solve(board), board


def test_entries_survive_packing():
    entries = {2**48 + 5: -21, 1: 0, 300: book.SOME_WIN, 2**20: book.SOME_LOSS}
    assert dict(zip(*book.unpack(book.pack(entries)), strict=True)) == entries
