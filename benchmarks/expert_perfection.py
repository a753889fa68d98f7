"""Check every move of `expert` on the classic board against BitBully and its opening book.

The opponent mostly plays best moves and now and then a slightly worse one, which leads to the
close games that are hardest to solve. Needs the `benchmarks` extra.
"""

import argparse
import random
import sys
import time
from collections import Counter

import bitbully

from adjoin import Board
from adjoin.computer import player


def sign(score: int) -> int:
    return (score > 0) - (score < 0)


def opponent_move(scores: dict[int, int], rng: random.Random, mistake_rate: float) -> int:
    """Return a best column or, with probability `mistake_rate`, any column, weighted by score."""
    best = max(scores.values())
    if rng.random() >= mistake_rate:
        return rng.choice([column for column, score in scores.items() if score == best])
    weights = [1 / (1 + best - score) for score in scores.values()]
    return rng.choices(list(scores), weights)[0]


def play(
    letter: str, seconds: float, rng: random.Random, oracle: bitbully.BitBully
) -> tuple[str, Counter[str], list[float]]:
    """Play one game. Return its moves, a count of `expert`'s moves by quality, and their times."""
    expert = player("expert", seconds=seconds, seed=rng.getrandbits(30))
    mistake_rate = rng.choice([0.1, 0.3, 0.6])
    board, columns, times = Board.classic(), list[int](), []
    tally: Counter[str] = Counter()
    while not board.is_over:
        scores = oracle.score_all_moves(bitbully.Board(columns))
        if board.turn == letter:
            start = time.perf_counter()
            _, column = expert(board)
            times.append(time.perf_counter() - start)
            best, played = max(scores.values()), scores[column]
            if sign(played) < sign(best):
                tally["gave away a win or a draw"] += 1
                print("Gave it away:", "".join(str(each + 1) for each in [*columns, column]))
            else:
                tally["best" if played == best else "kept the outcome, not the distance"] += 1
        else:
            column = opponent_move(scores, rng, mistake_rate)
        board = board.drop(column)
        columns.append(column)
    return "".join(map(str, columns)), tally, times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    rng, oracle = random.Random(arguments.seed), bitbully.BitBully()
    player("expert", effort=1)(Board.classic("1234567123456"))  # Compile before the clocks start.
    games = [play("xo"[n % 2], arguments.seconds, rng, oracle) for n in range(arguments.games)]
    tally = sum((counts for _, counts, _ in games), Counter[str]())
    times = [seconds for _, _, game_times in games for seconds in game_times]
    print(f"{len(games)} games, {len({moves for moves, _, _ in games})} of them different.")
    print(f"{len(times)} moves: mean {sum(times) / len(times):.3f} s, longest {max(times):.3f} s.")
    for kind in "best", "kept the outcome, not the distance", "gave away a win or a draw":
        print(f"  {kind}: {tally[kind]}")
    return 1 if tally["gave away a win or a draw"] else 0


if __name__ == "__main__":
    sys.exit(main())
