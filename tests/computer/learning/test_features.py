from random import Random

import pytest
from support.brute_force import random_board

from adjoin import Board
from adjoin.computer.coach.hints import threats
from adjoin.computer.learning.features import (
    PLAYABLE,
    THREAT,
    cell_at,
    play,
    position_of,
    shape_of,
    undo,
    write_features,
)
from adjoin.computer.search.bitboards import place_of
from adjoin.lines import possible_lines


def boards(players, count=60):
    rng = Random(1)
    return [random_board(rng, rng.randint(3, 30), players) for _ in range(count)]


def features(board, position=None):
    shape = shape_of(board)
    position = position or position_of(board, shape)
    last_mover = (board.players.index(board.turn) - 1) % len(board.players)
    count = write_features(shape, position, last_mover)
    return sorted(position.features[:count]) if count > 0 else count


each_player_count = pytest.mark.parametrize("players", ["xo", "xoz", "abcdefgh"])


@each_player_count
def test_lines_moves_and_threats_agree_with_the_engine(players):
    for board in boards(players, 40):
        shape = shape_of(board)
        position = position_of(board, shape)
        bare = [["*" if content == "*" else " " for content in row] for row in board.grid]
        assert len(shape.start) == len(possible_lines(bare, board.connect))
        playable = [cell for cell, held in enumerate(position.contents) if held == PLAYABLE]
        assert {cell_at(cell, board.rows) for cell in playable} == set(board.legal_moves())
        for cell, letters in threats(board).items():
            potentials = position.potential[place_of(cell, board.rows, spare=0) * len(players) :]
            assert [
                x for x, potential in zip(players, potentials, strict=False) if potential >= THREAT
            ] == list(letters)
        assert (features(board) == -1) == bool(board.winning_moves())


@each_player_count
def test_play_and_undo_give_the_same_features_as_a_new_position(players):
    for board in boards(players, 25):
        shape = shape_of(board)
        position, before = position_of(board, shape), features(board)
        for cell in sorted(set(board.legal_moves()) - set(board.winning_moves()))[:4]:
            move = place_of(cell, board.rows, spare=0), players.index(board.turn)
            play(shape, position, *move)
            assert features(board.play(cell), position) == features(board.play(cell))
            undo(shape, position, *move)
            assert features(board, position) == before


def test_a_mirror_image_has_the_same_features():
    assert features(Board.classic("1223354")) == features(Board.classic("7665534"))
    assert features(Board.classic("1223354")) != features(Board.classic("1223356"))


def test_an_asymmetric_board_does_not_share_features_with_its_mirror_image():
    board = Board.empty(4, 5, gravity=True, forbidden=[(0, 0)])
    assert features(board.drop(1)) != features(board.drop(3))
