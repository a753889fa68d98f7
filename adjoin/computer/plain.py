"""The lessons' searches, fitted with a budget and with judgement, as players."""

from random import Random

from adjoin.board import Board
from adjoin.computer.alphabeta import deepen
from adjoin.computer.budget import Budget, BudgetSpent
from adjoin.computer.judgement import estimate, promising_moves, shares
from adjoin.computer.mcts import Node, Points, grow, most_visited
from adjoin.computer.values import count_empties
from adjoin.grid import Cell

# Blurring each estimate a little makes no two games alike.
BLUR = 0.05
PLAYOUT_LENGTH = 6


def look_ahead(board: Board, budget: Budget, random: Random, depth: int = 4) -> Cell:
    """The move that alpha-beta picks for one of two players, up to `depth` ahead."""
    choices = promising_moves(board)
    if len(choices) == 1:
        return choices[0]

    def moves(position: Board) -> list[Cell]:
        if position is board:
            return choices
        budget.spend()
        return promising_moves(position)

    def blurred(position: Board) -> float:
        budget.spend()
        return (1 - BLUR) * estimate(position) + random.uniform(-BLUR, BLUR)

    moves_left = count_empties(board)
    return deepen(board, min(depth, moves_left), moves, blurred)


def sample(board: Board, budget: Budget, random: Random, playouts: int = 200) -> Cell:
    """The move that Monte Carlo tree search picks, after at most `playouts` rounds."""
    choices = promising_moves(board)
    if len(choices) == 1 or board.play(choices[0]).is_over:
        return choices[0]

    def simulate(position: Board) -> Points:
        # On a large board a few sensible moves tell more than hundreds at random.
        budget.spend()
        for _ in range(PLAYOUT_LENGTH):
            if position.is_over or budget.is_spent:
                break
            position = position.play(random.choice(promising_moves(position, most=3)))
        return shares(position)

    root = Node(board)
    try:
        while root.visits < playouts:
            grow(root, simulate, promising_moves)
    except BudgetSpent:
        pass
    return most_visited(root)
