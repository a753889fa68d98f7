"""What is written as Python gives the same value when it is run."""

from collections import Counter, defaultdict, deque

from hypothesis import given
from hypothesis import strategies as st
from support.games import games

from adjoin import Board
from adjoin.running.literals import LiteralWriter, import_of

KINDS = {kind.__name__: kind for kind in (Board, Counter, defaultdict, deque, list)}
SINGLE = st.none() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary()
DATA = st.recursive(
    SINGLE | st.sets(SINGLE) | st.frozensets(SINGLE) | st.text().map(lambda s: f"{s}\n" * 50),
    lambda parts: (
        st.sampled_from([list, tuple, deque]).flatmap(st.lists(parts).map)
        | st.dictionaries(SINGLE, parts).map(lambda table: defaultdict(list, table))
        | st.dictionaries(SINGLE, parts)
        | st.text().map(Counter)
    ),
    max_leaves=12,
)


class ByName(LiteralWriter):
    def other(self, value):
        return value.__name__


def made_again(value):
    return eval(ByName().literal(value), dict(KINDS))


@given(DATA)
def test_plain_data_comes_back(value):
    again = made_again(value)
    assert (again, type(again)) == (value, type(value))


@given(games(), st.booleans())
def test_a_board_comes_back_with_its_last_move_and_its_turn(game, is_turn_changed):
    board = game.board.with_turn(game.board.players[0]) if is_turn_changed else game.board
    again = made_again(board)
    assert (again, again.last_move, again.winner) == (board, board.last_move, board.winner)


def test_an_object_that_has_every_attribute_is_no_import():
    class Settings(dict):
        __getattr__ = dict.get

    assert import_of("settings", Settings()) is None
