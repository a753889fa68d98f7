"""Train the evaluation function that `expert` uses on the classic board when numba is missing."""

import argparse
from pathlib import Path

from adjoin.computer import learn
from adjoin.computer.learning.fast_evaluation import ESTIMATE_FILE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, nargs="?", default=ESTIMATE_FILE)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    learnt = learn(games=arguments.games, seed=arguments.seed)
    if learnt.games == arguments.games:  # It was not stopped early.
        arguments.output.write_text(learnt.text(), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
