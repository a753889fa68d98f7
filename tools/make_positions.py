"""Make the positions that `accuracy` uses, and solve them with the kit's solver.

They come from games between weak players, at most one from each phase of a game. In each position,
the player to move cannot win at once, and some move loses a win or a draw.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from adjoin.board import Board
from adjoin.computer.contests.accuracy import PHASES, POSITIONS_FILE, SIGNS, SolvedPosition
from adjoin.computer.jobs import run_job
from adjoin.computer.levels import alphabeta_job
from adjoin.computer.limit import Limit
from adjoin.computer.search.evaluation import win_or_block
from adjoin.computer.solver.book import key_of
from adjoin.computer.solver.solver import Solver
from adjoin.pictures.progress import progress_bar

RANDOM_MOVE_SHARE = 0.3
MIN_PIECES = 4
SIGN_OF: dict[str | None, str] = {outcome: sign for sign, outcome in SIGNS.items()}


def play_weak_game(rng: Random) -> str:
    """Return the columns of a game up to where a player can win. The players search two plies."""
    board, moves = Board.classic(), ""
    while True:
        if len(moves) < MIN_PIECES or rng.random() < RANDOM_MOVE_SHARE:
            cell = win_or_block(board, rng)
        else:
            cell = run_job(alphabeta_job(board, Limit(), rng, depth=2))
        board = board.play(cell)
        if board.is_over or board.winning_moves():
            return moves
        moves += str(cell[1] + 1)


def solve_position(moves: str, solver: Solver) -> SolvedPosition | None:
    """Solve the position after these moves. Return None if every move has the same outcome."""
    values = solver.analyse(Board.classic(moves), distance=False)
    signs = {cell[1]: SIGN_OF[value.outcome] for cell, value in values.items()}
    if len(set(signs.values())) == 1:
        return None
    return SolvedPosition(moves, "".join(signs.get(column, ".") for column in range(7)))


def positions(each_phase: int, rng: Random) -> Iterator[SolvedPosition]:
    """Yield `each_phase` positions for each phase. No two are equal or mirror images."""
    solver, seen, wanted = Solver(), set(), dict.fromkeys(PHASES, each_phase)
    while any(wanted.values()):
        game = play_weak_game(rng)
        for phase, pieces in PHASES.items():
            lengths = [length for length in pieces if MIN_PIECES <= length <= len(game)]
            if not (wanted[phase] and lengths):
                continue
            moves = game[: rng.choice(lengths)]
            key = key_of(Board.classic(moves))
            if key not in seen and (position := solve_position(moves, solver)):
                wanted[phase] -= 1
                yield position
            seen.add(key)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, nargs="?", default=POSITIONS_FILE)
    parser.add_argument("--each-phase", type=int, default=700)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    found: dict[str, list[SolvedPosition]] = {phase: [] for phase in PHASES}
    with progress_bar(arguments.each_phase * len(PHASES), "Positions", logged=True) as advance:
        for position in positions(arguments.each_phase, Random(arguments.seed)):
            found[position.phase].append(position)
            advance()
    interleaved = [position for three in zip(*found.values(), strict=True) for position in three]
    lines = [f"{position.moves} {position.signs}\n" for position in interleaved]
    arguments.output.write_text("".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
