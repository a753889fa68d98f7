"""Compares the engine's speed with plain Python loops: python benchmarks/engine.py"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from adjoin import Board, findSolutions
from adjoin.grid import Cell

Rows = list[list[str]]
REPEATS = 7


def best_times(*jobs: Callable[[], object]) -> list[float]:
    """Return each job's shortest CPU time. The jobs take turns, so noise affects them equally."""
    best = [float("inf")] * len(jobs)
    for _ in range(REPEATS):
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[index] = min(best[index], time.process_time() - start)
    return best


def measure_import() -> None:
    script = "import time; t = time.perf_counter(); import adjoin; print(time.perf_counter() - t)"
    times = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(15)]
    print(f"import adjoin: median {statistics.median(times) * 1000:.0f} ms")


def unrolled_solutions(board: Rows) -> tuple[tuple[int, int, str], ...]:
    found, rows, columns = [], len(board), len(board[0])
    for r, row in enumerate(board):
        for c, piece in enumerate(row):
            if c + 3 < columns and piece == row[c + 1] == row[c + 2] == row[c + 3] != " ":
                found.append((r + 1, c + 1, "horizontally"))
            if (
                r + 3 < rows
                and piece == board[r + 1][c] == board[r + 2][c] == board[r + 3][c] != " "
            ):
                found.append((r + 1, c + 1, "vertically"))
    return tuple(found)


def measure_scan(rng: random.Random) -> None:
    for side in (250, 500, 1000):
        board = [rng.choices("ACGT", k=side) for _ in range(side)]
        assert findSolutions(board) == unrolled_solutions(board)
        ours, theirs = best_times(partial(findSolutions, board), partial(unrolled_solutions, board))
        print(
            f"findSolutions {side} x {side}: {ours * 1000:.0f} ms, {ours / side**2 * 1e9:.0f} ns a "
            f"cell; unrolled loops {theirs * 1000:.0f} ms; {ours / theirs:.2f} times their time"
        )


def has_line(board: Rows) -> bool:
    """Scan the whole board for a line, skipping empty cells and stopping at a mismatch."""
    rows, columns = len(board), len(board[0])
    for row in range(rows):
        for column in range(columns):
            piece = board[row][column]
            if piece == " ":
                continue
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                if row + 3 * down < rows and 0 <= column + 3 * across < columns:
                    for step in range(1, 4):
                        if board[row + step * down][column + step * across] != piece:
                            break
                    else:
                        return True
    return False


def play_with_lists(start: Board, games: list[list[Cell]]) -> int:
    wins = 0
    for moves in games:
        board = start.to_lists()
        for number, (row, column) in enumerate(moves):
            board = [cells[:] for cells in board]
            board[row][column] = "xo"[number % 2]
            wins += has_line(board)
    return wins


def play_with_boards(start: Board, games: list[list[Cell]]) -> int:
    wins = 0
    for moves in games:
        board = start
        for cell in moves:
            board = board.play(cell)
            wins += board.winner is not None
    return wins


def measure_moves(rng: random.Random, name: str, start: Board, count: int) -> None:
    games: list[list[Cell]] = [[] for _ in range(count)]
    for moves in games:
        board = start
        while not board.is_over:
            moves.append(rng.choice(board.legal_moves()))
            board = board.play(moves[-1])
    assert play_with_boards(start, games) == play_with_lists(start, games)
    ours, theirs = best_times(
        partial(play_with_boards, start, games), partial(play_with_lists, start, games)
    )
    total = sum(map(len, games))
    print(
        f"random games, {name}: Board.play {ours / total * 1e6:.1f} us a move; "
        f"copy and rescan {theirs / total * 1e6:.1f} us; {theirs / ours:.1f} times as fast"
    )


if __name__ == "__main__":
    measure_import()
    measure_scan(random.Random(1))
    measure_moves(random.Random(1), "classic", Board.classic(), 1000)
    measure_moves(random.Random(1), "15 x 15", Board.empty(15, 15), 100)
