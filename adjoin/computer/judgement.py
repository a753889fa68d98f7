"""Quick opinions about a board of any size: who stands better, and which moves matter."""

from collections import Counter

from adjoin.board import Board
from adjoin.computer.alphabeta import centre_first
from adjoin.computer.mcts import Points, final_points
from adjoin.computer.open_lines import OpenLines
from adjoin.computer.tactics import in_turn_order
from adjoin.grid import Cell

#: What an open line is worth, by the number of pieces that it lacks.
WORTH = {1: 64, 2: 16, 3: 4, 4: 1}
CLEAR_LEAD = 200


def strengths(board: Board) -> list[int]:
    """The worth of each player's open lines, starting with the one to move."""
    lines = OpenLines(board)
    return [
        sum(WORTH[lacking] * starts.bit_count() for lacking, _, starts in lines.of(letter))
        for letter in in_turn_order(board)
    ]


def estimate(board: Board) -> float:
    """How well the player to move stands against one opponent: between -1 and 1."""
    own, other = strengths(board)
    return (own - other) / (abs(own - other) + CLEAR_LEAD)


def shares(board: Board) -> Points:
    """One point, shared among the players by how well they stand."""
    if board.is_over:
        return final_points(board)
    claims = [strength + CLEAR_LEAD for strength in strengths(board)]
    total = sum(claims)
    return {
        letter: claim / total for letter, claim in zip(in_turn_order(board), claims, strict=True)
    }


def promising_moves(board: Board, most: int = 8) -> list[Cell]:
    """Up to `most` moves, the likeliest first. If there are wins or needed blocks, only those.

    >>> promising_moves(Board.classic("11223"))
    [(5, 3)]
    """
    lines = OpenLines(board)
    own, *rivals = map(lines.of, in_turn_order(board))
    if forced := lines.completing(own) or lines.completing(rivals[0]):
        return forced[:most]

    urgency: Counter[Cell] = Counter()
    for lacking, worth in WORTH.items():
        # Stopping one rival matters less, the more rivals there are.
        for cell in lines.moves_on(own, lacking):
            urgency[cell] += worth * len(rivals)
        for rival in rivals:
            for cell in lines.moves_on(rival, lacking):
                urgency[cell] += worth
        if len(urgency) >= 2 * most:
            break
    cells = [cell for cell, _ in urgency.most_common(most)]
    if len(cells) < most:
        cells += [cell for cell in centre_first(board)[:most] if cell not in urgency]
    return cells[:most]
