"""Solve small empty boards without gravity, then play `expert` on 5 x 7 against every defence."""

import argparse
import functools
import time
from collections import Counter

from adjoin import Board
from adjoin.computer import Solver, player

SIZES = [(5, 5), (5, 6), (5, 7), (4, 7), (4, 8)]


def time_proofs() -> None:
    """Print the value of each empty board, and the nodes and time that a new solver needs."""
    Solver().solve(Board.empty(3, 3))  # Compile before the clocks start.
    for rows, columns in SIZES:
        solver, start = Solver(), time.process_time()
        value = solver.solve(Board.empty(rows, columns))
        seconds = time.process_time() - start
        print(f"{rows} x {columns}: {value}; {solver.nodes:,} nodes, {seconds:.2f} s", flush=True)


def play_every_defence(seconds: float, effort: int | None) -> None:
    """Print how all the games end in which `expert` starts on the empty 5 x 7 board."""
    expert = player("expert", seconds=seconds, effort=effort, seed=1)

    @functools.cache
    def endings(board: Board) -> Counter[str]:
        """Count the games from this board, with `expert` to move, by how they end."""
        after = board if board.is_over else board.play(expert(board))
        if after.is_over:
            moves = sum(map(str.isalpha, "".join(after.grid)))
            return Counter({f"{after.status} Moves: {moves:2}.": 1})
        return sum((endings(after.play(reply)) for reply in after.legal_moves()), Counter())

    for ending, games in sorted(endings(Board.empty(5, 7)).items()):
        print(f"{ending} Games: {games:,}.")
    print(f"Positions: {endings.cache_info().currsize:,}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["proofs", "games"])
    parser.add_argument("--seconds", type=float, default=1.0, help="for each move of expert")
    parser.add_argument("--effort", type=int, help="nodes for each move, in place of time")
    arguments = parser.parse_args()
    if arguments.only != "games":
        time_proofs()
    if arguments.only != "proofs":
        play_every_defence(arguments.seconds, arguments.effort)


if __name__ == "__main__":
    main()
