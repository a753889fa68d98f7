"""What the question generators share: random positions, wrong replies, tables and numbers."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from adjoin.board import Board
from adjoin.course.lessons.number_trees import format_value
from adjoin.grid import EMPTY
from adjoin.lines import lines_through

Reply = TypeVar("Reply")

COUNTING_RULE = "The picture's labels count from 1, and Python's indexes count from 0."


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


def scatter(rng: Random, board: list[list[str]], contents: str) -> None:
    """Put each of `contents` into a random empty cell where it makes no new line of four."""
    cells = [(row, column) for row in range(len(board)) for column in range(len(board[0]))]
    for content in contents:
        row, column = next(
            (row, column)
            for row, column in rng.sample(cells, len(cells))
            if board[row][column] == EMPTY and not lines_through(board, (row, column), 4, content)
        )
        board[row][column] = content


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


def written(number: float) -> str:
    """Write a number for a sentence, with a true minus sign and no floating-point noise.

    >>> written(0.1 + 0.2), written(-3), written(-0.0)
    ('0.3', '−3', '0')
    """
    return format_value(round(number, 6))


def bracketed(number: float) -> str:
    """Write a number that follows an operator: in brackets if it is negative.

    >>> f"{bracketed(2)} × {bracketed(-3)}"
    '2 × (−3)'
    """
    return f"({written(number)})" if number < 0 else written(number)


def written_sum(terms: Iterable[float]) -> str:
    """Write a sum and its total.

    >>> written_sum([-1, 4, -5])
    '−1 + 4 − 5 = −2'
    """
    terms = list(terms)
    return f"{' + '.join(map(written, terms)).replace('+ −', '− ')} = {written(sum(terms))}"
