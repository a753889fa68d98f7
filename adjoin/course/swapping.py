"""Exchanging x and o in the arguments of a call."""

from typing import Any

from adjoin.board import Board

OTHER = {"x": "o", "o": "x"}


def swapped(value: Any) -> Any:
    """Exchange x and o in a board, a letter, or a list or tuple of them.

    >>> swapped(([["x", "*"], ["o", "o"]], 1, "x"))
    ([['o', '*'], ['x', 'x']], 1, 'o')
    >>> swapped(Board.classic("4")).status
    'x to move.'
    """
    if isinstance(value, str):
        return OTHER.get(value, value)
    if isinstance(value, list | tuple):
        return type(value)(map(swapped, value))
    if not isinstance(value, Board) or not OTHER.keys() <= set(value.players):
        return value
    return Board.from_rows(
        swapped(value.to_lists()),
        turn=swapped(value.turn),
        connect=value.connect,
        gravity=value.gravity,
        players=value.players,
    )
