"""What the lessons' question generators share: random positions, and the table of wrong replies."""

from random import Random
from typing import TypeVar

from adjoin.board import Board

Reply = TypeVar("Reply")


def random_position(rng: Random, start: Board, moves: int) -> Board:
    """Return the board after this many random moves, with the game not yet over."""
    while True:
        board = start
        for _ in range(moves):
            board = board.play(rng.choice(board.legal_moves()))
            if board.is_over:
                break
        else:
            return board


def wrong_replies(answer: Reply, *mistakes: tuple[Reply, str]) -> dict[Reply, str]:
    """Return a remark for each reply that a mistake gives, except the right answer.

    Where two mistakes give one reply, the first remark is kept.

    >>> wrong_replies(4, (5, "One too many."), (4, "Right by luck."), (5, "Another cause."))
    {5: 'One too many.'}
    """
    wrong: dict[Reply, str] = {}
    for reply, remark in mistakes:
        if reply != answer:
            wrong.setdefault(reply, remark)
    return wrong
