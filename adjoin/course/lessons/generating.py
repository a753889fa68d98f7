"""What the lessons' question generators share: random positions, wrong replies and tables."""

from collections.abc import Sequence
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


def text_table(*rows: Sequence[object]) -> str:
    """Return a table for a question's working. The first row has the headings.

    >>> print(text_table(["axis", "run"], ["across", 2], ["down", 11]))
    axis     run
    ------   ---
    across   2
    down     11
    """
    widths = [max(len(str(item)) for item in column) for column in zip(*rows, strict=True)]
    lines = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join("   ".join(map(str.ljust, map(str, line), widths)).rstrip() for line in lines)
