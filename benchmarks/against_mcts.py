"""Play `expert` against OpenSpiel's C++ MCTS, with equal time a move and colours alternating.

Needs the `benchmarks` extra. The processor time that each side really used is shown too.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import pyspiel

from adjoin import Board, Game
from adjoin.computer import player
from adjoin.computer.contests.matches import wilson_interval
from adjoin.grid import Cell

CONTESTS = {
    "gravity": (Board.empty(7, 9, gravity=True), "connect_four(rows=7,columns=9,x_in_row=4)"),
    "free": (Board.empty(9, 9, connect=5), "mnk(m=9,n=9,k=5)"),
}


def action_of(board: Board, cell: Cell) -> int:
    """Return OpenSpiel's number for a move."""
    return cell[1] if board.gravity else cell[0] * board.columns + cell[1]


def mcts(rules: Any, seconds: float, seed: int) -> Callable[[Game], Cell]:
    """Make OpenSpiel's bot, with random playouts and its solver on, limited only by time."""
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(
        rules, playouts, 2.0, 10**9, 1000, True, seed, False, max_wall_clock_time=seconds
    )

    def move(game: Game) -> Cell:
        state = rules.new_initial_state()
        for cell in game.moves:
            state.apply_action(action_of(game.board, cell))
        cells = {action_of(game.board, cell): cell for cell in game.board.legal_moves()}
        return cells[bot.step(state)]

    return move


def play(
    contest: str, letter: str, seconds: float, seed: int, used: dict[str, list[float]]
) -> float:
    """Play one game with `expert` as `letter` and return its points. Add move times to `used`."""
    board, name = CONTESTS[contest]
    expert = player("expert", seconds=seconds, seed=seed)
    rival = mcts(pyspiel.load_game(name), seconds, seed)
    game = Game(board)
    while not game.board.is_over:
        ours = game.board.turn == letter
        start = time.process_time()
        game.play(expert(game.board) if ours else rival(game))
        used["expert" if ours else "MCTS"].append(time.process_time() - start)
    return 0.5 if game.board.winner is None else float(game.board.winner == letter)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=CONTESTS)
    arguments = parser.parse_args()

    seeds = random.Random(arguments.seed)
    for contest in [arguments.only] if arguments.only else CONTESTS:
        board, name = CONTESTS[contest]
        player("expert", effort=1)(board)  # Compile before the clocks start.
        used: dict[str, list[float]] = {"expert": [], "MCTS": []}
        points = [
            play(contest, "xo"[number % 2], arguments.seconds, seeds.getrandbits(30), used)
            for number in range(arguments.games)
        ]
        score = statistics.mean(points)
        low, high = wilson_interval(score, len(points))
        print(
            f"{name}: {points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost. "
            f"Score {score:.0%} ({low:.0%} to {high:.0%})."
        )
        for side, times in used.items():
            print(f"  {side}: {statistics.mean(times):.3f} s of processor time a move")


if __name__ == "__main__":
    main()
