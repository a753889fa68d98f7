"""Monte Carlo tree search: judge moves by playouts, and try the promising moves most often."""

import math
from collections.abc import Callable
from random import Random

from adjoin.board import Board
from adjoin.computer.search.alphabeta import Moves
from adjoin.grid import Cell

Points = dict[str, float]
Simulate = Callable[[Board], Points]

EXPLORATION = 1.4


class Node:
    """A board in the search tree, with the results of the playouts through it.

    `points` belong to `mover`, the player whose move led here. The root has no mover.
    """

    def __init__(self, board: Board, parent: "Node | None" = None) -> None:
        self.board = board
        self.parent = parent
        self.mover = parent.board.turn if parent else None
        self.children: dict[Cell, Node] = {}
        self.visits = 0
        self.points = 0.0

    def __repr__(self) -> str:
        return f"<Node: {self.points:g} points from {self.visits} visits>"


def playout(board: Board, rng: Random) -> Board:
    """Play random moves from `board` until the game ends, and return the final board."""
    while not board.is_over:
        board = board.play(rng.choice(board.legal_moves()))
    return board


def final_points(board: Board) -> Points:
    """Return each player's points for a finished game: 1 for a win, an equal share for a tie."""
    if board.winner is None:
        return dict.fromkeys(board.players, 1 / len(board.players))
    return {letter: float(letter == board.winner) for letter in board.players}


def ucb(points: float, visits: int, parent_visits: int) -> float:
    """Return a move's upper confidence bound: its mean points, plus a bonus for few visits."""
    if visits == 0:
        return math.inf
    return points / visits + EXPLORATION * math.sqrt(math.log(parent_visits) / visits)


def select(node: Node) -> Node:
    """Go down the tree, always to the child with the highest UCB, and return the leaf."""
    while node.children:
        total = node.visits
        children = node.children.values()
        node = max(children, key=lambda child: ucb(child.points, child.visits, total))
    return node


def expand(node: Node, moves: Moves) -> Node:
    """Return the node to start the playout from.

    That is `node` on its first visit, and later the first of its new children.
    """
    if node.board.is_over or (node.visits == 0 and node.parent is not None):
        return node
    node.children = {cell: Node(node.board.play(cell), node) for cell in moves(node.board)}
    return next(iter(node.children.values()))


def back_up(node: Node | None, points: Points) -> None:
    """Count one more game, worth `points`, in `node` and in every node above it."""
    while node is not None:
        node.visits += 1
        if node.mover is not None:
            node.points += points[node.mover]
        node = node.parent


def grow(root: Node, simulate: Simulate, moves: Moves = Board.legal_moves) -> None:
    """Run one round of the search: select, expand, simulate, back up."""
    leaf = expand(select(root), moves)
    back_up(leaf, simulate(leaf.board))


def most_visited(root: Node) -> Cell:
    """Return the move from `root` that the search visited most often."""
    return max(root.children, key=lambda cell: root.children[cell].visits)
