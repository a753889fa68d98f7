"""Wrong answers that a student might write, and that are not in the catalogue, also fail."""

import pytest

from adjoin.course import check


@pytest.mark.parametrize(
    ("sees", "blocks_first", "mistake"),
    [
        (lambda row, column: True, True, "blocks when it could win"),
        (lambda row, column: column < 6, False, "blind to an edge column"),
        (lambda row, column: row > 2, False, "blind to the top rows"),
    ],
)
@pytest.mark.slow
def test_the_mistake_in_a_faulty_win_or_block_is_named(sees, blocks_first, mistake):
    def win_or_block(board):
        letters = sorted("xo", key=lambda letter: (letter == board.turn) == blocks_first)
        cells = [cell for letter in letters for cell in board.winning_moves(letter) if sees(*cell)]
        return (cells or board.legal_moves())[0]

    result = check(win_or_block)
    assert (result.status, result.mistake) == ("failed", mistake)
