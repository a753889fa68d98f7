"""Compare the accuracy of the levels, of learnt players, and of `expert` without numba.

Limits are in processor time, so a busy machine changes little. Every player gets the same
positions. Other boards have no solved positions, so there a learnt player plays against the levels.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from adjoin.computer import accuracy, learn, match, player
from adjoin.computer.compiled import runtime
from adjoin.computer.contests.referee import PlayerFunction
from adjoin.computer.limit import Limit

PARTS = ["levels", "plain", "learnt", "boards"]
BOARDS = ["pillars", "islands", "gomoku", "trio"]


@contextmanager
def without_numba() -> Iterator[None]:
    with patch.object(runtime, "why_unavailable", lambda: "numba is not installed"):
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1050)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--practice", type=float, nargs="+", default=[10, 60], help="seconds")
    parser.add_argument("--seconds", type=float, default=0.3, help="for a move without numba")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    def report(name: str, entrant: PlayerFunction) -> None:
        result = accuracy(entrant, positions=arguments.positions, seed=arguments.seed)
        low, high = result.interval
        phases = ", ".join(f"{phase} {part.share:.0%}" for phase, part in result.phases.items())
        print(
            f"{name}: {result.share:.1%} ({low:.1%} to {high:.1%}), "
            f"{len(result.mistakes)} mistakes; {phases}",
            flush=True,
        )

    for module in "adjoin.computer.levels", "adjoin.computer.learning.training":
        vars(sys.modules[module])["Limit"] = partial(Limit, clock=time.process_time)
    if "levels" in arguments.only:
        for level in "easy", "medium", "hard":
            report(level, player(level))
    if "plain" in arguments.only:
        with without_numba():
            for level in "medium", "expert":
                name = f"{level} without numba, {arguments.seconds:g} s a move"
                report(name, player(level, seconds=arguments.seconds))
    if "learnt" in arguments.only:
        for seconds in arguments.practice:
            learnt = learn(seconds=seconds, seed=arguments.seed)
            report(f"learnt in {seconds:g} s, {learnt.games:,} games", learnt)
        with without_numba():
            learnt = learn(seconds=10, seed=arguments.seed)
        report(f"learnt without numba in 10 s, {learnt.games:,} games", learnt)
    if "boards" in arguments.only:
        for board in BOARDS:
            learnt = learn(board, seconds=10, seed=arguments.seed)
            print(f"{board}: {learnt}")
            for level in "easy", "medium":
                rival = player(level, seconds=0.1)
                result = match(learnt, rival, board=board, games=30, opening=2, seed=arguments.seed)
                print(result, flush=True)


if __name__ == "__main__":
    main()
