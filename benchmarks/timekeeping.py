"""Measure how far each level overruns its time for a move, and how soon it obeys a stop."""

import argparse
import random
import statistics
import threading
import time

from adjoin import Board
from adjoin.computer import player
from adjoin.computer.levels import LEVELS

BOARDS = {
    "classic": Board.classic(),
    "7 x 9, gravity": Board.empty(7, 9, gravity=True),
    "5 x 7, free": Board.empty(5, 7),
    "15 x 15, connect 5": Board.empty(15, 15, connect=5),
    "9 x 9, three players": Board.empty(9, 9, players="xoz"),
    "100 x 100, connect 5": Board.empty(100, 100, connect=5),
    "100 x 100, gravity": Board.empty(100, 100, gravity=True),
}
STOP_AFTER = 0.05


def random_opening(board: Board, rng: random.Random) -> Board:
    """Play a few random moves on the board: on the classic board, enough to leave the book."""
    while True:
        position = board
        for _ in range(11 if board == Board.classic() else 3):
            if not position.is_over:
                position = position.play(rng.choice(position.legal_moves()))
        if not position.is_over and not any(map(position.winning_moves, position.players)):
            return position


def time_taken(level: str, board: Board, seconds: float) -> float:
    """Return the seconds that one move takes."""
    start = time.perf_counter()
    player(level, seconds=seconds)(board)
    return time.perf_counter() - start


def stop_latency(level: str, board: Board) -> float | None:
    """Return the seconds from setting the stop to getting a move; None if the move came first."""
    stop = threading.Event()
    stopped_at = []

    def press() -> None:
        stopped_at.append(time.perf_counter())
        stop.set()

    timer = threading.Timer(STOP_AFTER, press)
    timer.start()
    player(level, seconds=60)(board, stop)
    timer.cancel()
    return time.perf_counter() - stopped_at[0] if stopped_at else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=5, help="for each level on each board")
    parser.add_argument("--seconds", type=float, default=0.2, help="for each move")
    arguments = parser.parse_args()

    rng = random.Random(1)
    print(f"{'board':22}{'level':8}{'longest move':>14}{'median stop':>14}{'slowest stop':>14}")
    for name, empty in BOARDS.items():
        boards = [random_opening(empty, rng) for _ in range(arguments.moves)]
        for board in boards:
            player("expert", effort=1)(board)  # Compile before the clocks start.
        for level in LEVELS:
            longest = max(time_taken(level, board, arguments.seconds) for board in boards)
            waits = [wait for board in boards if (wait := stop_latency(level, board)) is not None]
            stops = [statistics.median(waits), max(waits)] if waits else []
            print(
                f"{name:22}{level:8}{longest / arguments.seconds:>14.0%}",
                *(f"{1000 * wait:>10.1f} ms" for wait in stops),
                flush=True,
            )


if __name__ == "__main__":
    main()
