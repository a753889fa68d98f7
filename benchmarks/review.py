"""`review` checked against BitBully, and its timekeeping: python benchmarks/review.py [GAMES]"""

import random
import sys
import time

import bitbully

from adjoin import Board, Game
from adjoin.computer import Solver, player, review
from adjoin.computer.coach.hints import hint_job
from adjoin.computer.jobs import run_job


def played(rng: random.Random) -> Game:
    """A game with both good moves and mistakes in it."""
    levels = rng.choices(["easy", "medium", "medium"], k=2)
    players = [player(level, effort=2000, seed=rng.randrange(10**6)) for level in levels]
    game = Game(Board.classic())
    while not game.board.is_over:
        game.play(players[len(game.moves) % 2](game.board))
    return game


def best_columns(oracle: bitbully.BitBully, columns: list[int]) -> set[int]:
    """The columns that keep the outcome, by BitBully with its opening book."""
    scores = oracle.score_all_moves(bitbully.Board(columns))
    outcomes = {column: (score > 0) - (score < 0) for column, score in scores.items()}
    return {column for column in outcomes if outcomes[column] == max(outcomes.values())}


def on_the_largest_board(rng: random.Random) -> None:
    for gravity, length in [(True, 200), (False, 200), (False, 2000)]:
        game = Game(Board.empty(100, 100, connect=6, gravity=gravity))
        while len(game.moves) < length:
            if not game.board.play(cell := rng.choice(game.board.legal_moves())).is_over:
                game.play(cell)
        review(game.copy(2), seconds=1)  # compile before any timing
        start = time.perf_counter()
        review(game, seconds=1)
        reviewed = time.perf_counter()
        run_job(hint_job(game.board, Solver(), seconds=1))
        print(
            f"100 x 100, gravity {gravity}, {length} moves, given 1 s: "
            f"review {reviewed - start:.2f} s, hint {time.perf_counter() - reviewed:.2f} s"
        )


def main(count: int) -> None:
    rng, oracle = random.Random(1), bitbully.BitBully()
    Solver(book=False).solve(Board.classic(rows=4, columns=4))  # compile before any timing
    times, moves, blunders, unproved, wrong, partial = [], 0, 0, 0, 0, 0
    for _ in range(count):
        game = played(rng)
        start = time.perf_counter()
        verdicts = review(game)
        times.append(time.perf_counter() - start)
        columns = [column for _, column in game.moves]
        for place, verdict in enumerate(verdicts):
            truth, ours = best_columns(oracle, columns[:place]), {c for _, c in verdict.best}
            moves += 1
            blunders += verdict.blunder is True
            unproved += verdict.blunder is None
            partial += ours < truth
            wrong += not ours <= truth or verdict.blunder not in (None, columns[place] not in truth)
    print(f"{count} games, {moves} moves, {blunders} blunders")
    print(
        f"wrong: {wrong}; unproved: {unproved}; with only some of the best moves found: {partial}"
    )
    print(f"seconds a game: mean {sum(times) / count:.1f}, longest {max(times):.1f}")
    on_the_largest_board(rng)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
