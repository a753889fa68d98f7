"""Compute the opening book for the classic board.

This takes an hour or two. Stop it with Ctrl-C at any time: the same command carries on from its
journal. The kit reads its book from adjoin/computer/classic.book.
"""

import argparse
import sys
import time
from pathlib import Path

MOST_MOVES = 10
DEPTHS = {
    "--scores": (9, "the outcome and its distance for every opening"),
    "--outcomes": (9, "the outcome for every opening"),
    "--own-lines": (10, "a best move in all the expert's games"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("output", type=Path, help="the book file to write")
    for flag, (default, meaning) in DEPTHS.items():
        parser.add_argument(
            flag,
            type=int,
            default=default,
            choices=range(MOST_MOVES + 1),
            metavar="MOVES",
            help=f"{meaning} up to this many moves (default: {default})",
        )
    parser.add_argument(
        "--after", default="", metavar="COLUMNS", help="only games that begin so, such as 4453"
    )
    parser.add_argument(
        "--journal", type=Path, help="where results are kept (default: OUTPUT.journal)"
    )
    parser.add_argument("--threads", type=int, default=1, help="default: %(default)s")
    parser.add_argument(
        "--megabytes", type=int, default=2048, help="the table's limit (default: %(default)s)"
    )


def run(arguments: argparse.Namespace) -> int:
    from adjoin.board import Board
    from adjoin.computer.book import pack
    from adjoin.computer.book_building import BookBuilder, Journal
    from adjoin.computer.solver import Solver

    start = Board.classic(arguments.after)
    if start.is_over or start.winning_moves():
        raise ValueError(f"The game {arguments.after} is as good as over, so it needs no book.")
    solver = Solver(book=False, threads=arguments.threads, megabytes=arguments.megabytes)
    path = arguments.journal or Path(f"{arguments.output}.journal")
    with path.open("a+", encoding="utf-8", newline="\n") as file:
        builder = BookBuilder(start, solver, Journal(file), Progress())
        try:
            builder.add_every_opening(arguments.scores, distance=True)
            if arguments.outcomes > arguments.scores:
                builder.add_every_opening(arguments.outcomes, distance=False)
            builder.add_own_lines(arguments.own_lines)
        except KeyboardInterrupt:
            print(f"\nStopped. The same command will carry on from {path}.", file=sys.stderr)
            raise
    size = arguments.output.write_bytes(pack(builder.entries))
    print(f"Wrote {len(builder.entries):,} positions to {arguments.output} ({size:,} bytes).")
    return 0


class Progress:
    """Shows how far a stage has come: on one line in a terminal, and now and then in a log."""

    def __init__(self) -> None:
        self._started = self._shown = time.monotonic()

    def __call__(self, stage: str, done: int, total: int) -> None:
        now, terminal = time.monotonic(), sys.stderr.isatty()
        if done == total or now - self._shown > (0.5 if terminal else 60):
            self._shown = now
            minutes = (now - self._started) / 60
            line = f"{stage}: {done:,} of {total:,} positions, after {minutes:.1f} minutes"
            print(line, end="\r" if terminal and done < total else "\n", file=sys.stderr)
