"""The slowest, plainest way to the truth, and small random boards of every kind to try it on."""

import functools

from adjoin import Board


@functools.lru_cache(maxsize=200_000)
def brute_force(board):
    """(outcome, plies) for the side to move, from every game that could follow; a draw has None."""
    if board.is_over:
        if board.winner is None:
            return "draw", None
        return ("win" if board.winner == board.turn else "loss"), 0
    replies = [brute_force(board.play(cell)) for cell in board.legal_moves()]
    if wins := [plies for outcome, plies in replies if outcome == "loss"]:
        return "win", 1 + min(wins)
    if ("draw", None) in replies:
        return "draw", None
    return "loss", 1 + max(plies for _, plies in replies)


def random_board(random, most_empty=7, players="xo"):
    """An unfinished board that may have obstacles, floating pieces and uneven counts."""
    while True:
        rows, columns = random.randint(1, 6), random.randint(1, 7)
        gravity = random.random() < 0.5
        board = Board.empty(
            rows,
            columns,
            connect=random.choice([2, 3, 3, 3, 4, 4, 4, 5]),
            gravity=False,
            players=players,
            forbidden=[
                (random.randrange(rows), random.randrange(columns))
                for _ in range(random.choice([0, 0, 1, 3]))
            ],
        )
        falling = gravity and random.random() < 0.6
        board = _with_gravity(board, falling)
        while not board.is_over and _empty_cells(board) > most_empty + 3 * gravity:
            board = board.with_turn(random.choice(players))
            quiet = sorted(set(board.legal_moves()) - set(board.winning_moves()))
            if not quiet:
                break
            board = board.play(_least_threatening(board, quiet, random))
        if not board.is_over and _empty_cells(board) <= most_empty + 3 * gravity:
            return _with_gravity(board, gravity).with_turn(random.choice(players))


def _least_threatening(board, cells, random):
    """One of a few cells, leaning to calm ones: few random boards are worth a search otherwise."""
    some = random.sample(cells, min(3, len(cells)))
    return min(some, key=lambda cell: len(board.play(cell).winning_moves(board.turn)))


def _empty_cells(board):
    return "".join(board.grid).count(" ")


def _with_gravity(board, gravity):
    return Board.from_rows(
        board.grid, connect=board.connect, gravity=gravity, players=board.players
    )
