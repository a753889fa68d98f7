"""Time `Solver.solve` and BitBully, a C++ solver, on the same classic positions, without books.

A position file has one position a line: its columns from 1, and optionally its score. Both solvers
start every position with an empty table; making the table is timed for adjoin but not for BitBully.
Needs the `benchmarks` extra, unless it runs with --alone.
"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from adjoin import Board
from adjoin.computer import Solver
from adjoin.computer.solver.values import count_empties, score_of

Positions = list[tuple[str, int | None]]


@dataclass
class Stopwatch:
    """The total processor time and clock time that one solver has taken."""

    processor: float = 0
    clock: float = 0

    def time(self, solve: Callable[[], int]) -> int:
        processor, clock = time.process_time(), time.perf_counter()
        score = solve()
        self.processor += time.process_time() - processor
        self.clock += time.perf_counter() - clock
        return score


def read_positions(path: Path) -> Positions:
    lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines()]
    return [(words[0], int(words[1]) if words[1:] else None) for words in lines if words]


def random_positions(count: int, length: int, seed: int) -> Positions:
    """Return games of `length` random moves, none of which lets the other side win at once."""
    rng = random.Random(seed)
    positions: Positions = []
    while len(positions) < count:
        board, moves = Board.classic(), ""
        while len(moves) < length:
            children = {cell[1] + 1: board.play(cell) for cell in board.legal_moves()}
            safe = [column for column, after in children.items() if not after.winning_moves()]
            if not safe:
                break
            column = rng.choice(safe)
            board, moves = children[column], moves + str(column)
        else:
            positions.append((moves, None))
    return positions


def our_score(board: Board, threads: int, nodes: list[int]) -> int:
    solver = Solver(book=False, threads=threads)
    value = solver.solve(board)
    nodes.append(solver.nodes)
    return score_of(value, count_empties(board))


def bitbully_solver() -> Callable[[str, Stopwatch], int]:
    import bitbully

    agent = bitbully.BitBully(opening_book=None)

    def solve(moves: str, timer: Stopwatch) -> int:
        agent.reset_transposition_table()
        return timer.time(partial(agent.mtdf, bitbully.Board([int(move) - 1 for move in moves])))

    return solve


def compare(name: str, positions: Positions, threads: int, alone: bool) -> int:
    """Print the times for one set of positions, and return on how many the scores differ."""
    rival = None if alone else bitbully_solver()
    single, parallel, rival_time = Stopwatch(), Stopwatch(), Stopwatch()
    nodes: list[int] = []
    wrong = 0
    for moves, expected in positions:
        board = Board.classic(moves)
        scores = [single.time(partial(our_score, board, 1, nodes)), expected]
        if threads > 1:
            scores.append(parallel.time(partial(our_score, board, threads, [])))
        if rival:
            scores.append(rival(moves, rival_time))
        if len(set(scores) - {None}) > 1:
            wrong += 1
            print(f"  {moves}: the scores differ: {scores}")

    def mean(seconds: float) -> str:
        return f"{1000 * seconds / len(positions):,.2f} ms"

    print(f"{name}: {len(positions)} positions, {wrong} wrong")
    mean_nodes = sum(nodes) // len(nodes)
    print(f"  adjoin    {mean(single.processor)} of processor time, {mean_nodes:,} nodes")
    if rival:
        ratio = rival_time.processor / single.processor
        print(f"  BitBully  {mean(rival_time.processor)}: {ratio:.1f} times as long")
    if threads > 1:
        print(
            f"  by the clock, one thread {mean(single.clock)} and {threads} threads "
            f"{mean(parallel.clock)}: {single.clock / parallel.clock:.2f} times as fast, "
            f"for {parallel.processor / single.processor:.2f} times the processor time"
        )
    sys.stdout.flush()
    return wrong


def chosen_sets(arguments: argparse.Namespace) -> Iterator[tuple[str, Positions]]:
    for path in arguments.files:
        yield path.name, read_positions(path)[: arguments.first]
    if arguments.empty:
        yield "the empty board", [("", 1)]
    if arguments.generate or not (arguments.files or arguments.empty):
        for length in arguments.generate or [20, 14, 10]:
            count = arguments.first or 50
            yield f"{length} random moves", random_positions(count, length, arguments.seed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--first", type=int, help="use only the first FIRST positions of each set")
    parser.add_argument("--generate", type=int, nargs="+", metavar="MOVES", choices=range(36))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--empty", action="store_true", help="the empty board: takes minutes")
    parser.add_argument("--threads", type=int, default=1, help="also time this many threads")
    parser.add_argument("--alone", action="store_true", help="no BitBully; shows the peak memory")
    arguments = parser.parse_args()

    Solver(book=False).solve(Board.classic("445566"))  # Compile before the clocks start.
    sets = chosen_sets(arguments)
    wrong = sum(compare(*chosen, arguments.threads, arguments.alone) for chosen in sets)
    if arguments.alone and sys.platform == "linux":
        import resource

        print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
