"""Minimax and negamax: the value of a two-player game, found by trying every move."""

from adjoin.board import Board


def minimax(board: Board) -> int:
    """Return 1 if best play wins for the first player, -1 for the second, else 0."""
    first, second = list(board.players)
    if board.is_over:
        return {first: 1, second: -1, None: 0}[board.winner]
    values = []
    for cell in board.legal_moves():
        values.append(minimax(board.play(cell)))
    return max(values) if board.turn == first else min(values)


def negamax(board: Board) -> int:
    """Return 1 if the player to move wins with best play, -1 if they lose, else 0."""
    if board.is_over:
        return final_value(board)
    best = -1
    for cell in board.legal_moves():
        best = max(best, -negamax(board.play(cell)))
    return best


def final_value(board: Board) -> int:
    """Return the value of a finished game for the player whose turn it would be."""
    if board.winner is None:
        return 0
    return 1 if board.winner == board.turn else -1
