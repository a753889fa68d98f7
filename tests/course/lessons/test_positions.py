"""The true values that answers are judged by."""

from adjoin import Board
from adjoin.computer.search.bitboards import BitSearch, has_four, to_bits
from adjoin.course.lessons.positions import random_positions, true_value


def test_bitboards_agree_with_the_engine():
    start = Board.empty(4, 5, gravity=True, forbidden=[(2, 1)])
    for board in random_positions(start, [3, 5, 7, 8] * 5):
        assert BitSearch(board).value() == BitSearch(board, remember=True).value()
        assert BitSearch(board).value() == true_value(board)
        for after in map(board.play, board.legal_moves()):
            assert has_four(to_bits(after, board.turn), 4) == bool(after.winner)
