"""PUCT search, which `expert` uses on the classic board where compiled code cannot run.

PUCT is Monte Carlo tree search with a learnt estimate instead of playouts, as in AlphaZero. The
estimate also gives each move a prior, which decides how early the move is tried. Proved wins,
draws and losses are passed up the tree.
"""

import math
from random import Random

from adjoin.board import Board
from adjoin.computer.jobs import Job
from adjoin.computer.learning.fast_evaluation import FastEvaluator, shipped_evaluator
from adjoin.computer.limit import Limit
from adjoin.computer.solver.values import count_empties
from adjoin.grid import Cell
from adjoin.running.guard import unmetered

C_PUCT = 1.0  # The weight of the exploration bonus.
PRIOR_SCALE = 3.0  # The higher this is, the more the priors favour moves with good estimates.
MAX_WEIGHT = 0.3  # A node's value mixes its best reply, with this weight, and the mean of replies.
ROOT_NOISE = 0.1  # The priors at the root change at random by up to this share.
MAX_NODES = 100_000


class PuctNode:
    """A position without a single forced move. `value` is for the player who has just moved."""

    __slots__ = ("edges", "empties", "is_proved", "position", "replies", "value", "visits")

    def __init__(self, position: int, empties: int, value: float, replies: list[int]) -> None:
        self.position, self.empties, self.value, self.replies = position, empties, value, replies
        self.is_proved, self.visits = not replies, 1
        self.edges: list[Edge] = []


class Edge:
    """A move and the forced moves after it. `sign * node.value` is the value for the mover."""

    __slots__ = ("node", "prior", "sign", "visits")

    def __init__(self, node: PuctNode, sign: int) -> None:
        self.node, self.sign, self.visits = node, sign, 0
        self.prior = math.exp(PRIOR_SCALE * sign * node.value)

    @property
    def value(self) -> float:
        return self.sign * self.node.value


class Tree:
    """The search tree of one board. Move orders that reach the same position share a node."""

    def __init__(self, board: Board, evaluator: FastEvaluator, rng: Random) -> None:
        self._evaluator = evaluator
        self.nodes: dict[int, PuctNode] = {}
        self.cells = board.legal_moves()
        start = evaluator.position(board)
        steps = [evaluator.position(board.play(cell)) - start for cell in self.cells]
        self.root = PuctNode(start, count_empties(board), 0, steps)
        self._expand(self.root)
        for edge in self.root.edges:
            edge.prior *= 1 + rng.uniform(-ROOT_NOISE, ROOT_NOISE)
        _update_value(self.root)

    @property
    def is_settled(self) -> bool:
        """Whether more search could not change the choice of move."""
        edges = self.root.edges
        not_lost = [edge for edge in edges if not edge.node.is_proved or edge.value > -1]
        return self.root.is_proved or len(not_lost) == 1

    def grow(self) -> None:
        """Run one round: select a path to a leaf, expand the leaf, and update the path's values."""
        path, node = [], self.root
        while node.edges and (edge := _select_edge(node)):
            path.append(node)
            edge.visits += 1
            node = edge.node
        if not node.edges:
            self._expand(node)
        for each in [node, *reversed(path)]:
            each.visits += 1
            _update_value(each)

    def best_move(self) -> Cell:
        """Return the most visited unproved move, unless a proved move is better.

        If every move is proved to lose, return the move that took the most visits to prove.
        """
        edges = self.root.edges
        proved = [edge for edge in edges if edge.node.is_proved]
        unproved = [edge for edge in edges if not edge.node.is_proved]
        if unproved:
            proved.append(max(unproved, key=lambda edge: (edge.visits, edge.value)))
        best = max(proved, key=lambda edge: (edge.value, edge.visits))
        return self.cells[edges.index(best)]

    def _expand(self, node: PuctNode) -> None:
        node.edges = [
            self._new_edge(node.position + step, node.empties - 1) for step in node.replies
        ]
        total = sum(edge.prior for edge in node.edges)
        for edge in node.edges:
            edge.prior /= total

    def _new_edge(self, position: int, empties: int) -> Edge:
        sign = 1
        while (node := self.nodes.get(position)) is None:
            value, replies = self._evaluator.at(position, empties)
            if len(replies) == 1:
                position, empties, sign = position + replies[0], empties - 1, -sign
            else:
                self.nodes[position] = PuctNode(position, empties, value, replies)
        return Edge(node, sign)


def _select_edge(node: PuctNode) -> Edge | None:
    """Return the unproved edge with the highest PUCT score, or None if all edges are proved."""
    bonus, best, highest = C_PUCT * math.sqrt(node.visits), None, -math.inf
    for edge in node.edges:
        if not edge.node.is_proved:
            score = edge.sign * edge.node.value + bonus * edge.prior / (1 + edge.visits)
            if score > highest:
                best, highest = edge, score
    return best


def _update_value(node: PuctNode) -> None:
    """Compute a node's `value` and `is_proved` from the values of its edges."""
    best_proved, best_unproved, has_unproved = -1.0, -1.0, False
    total, visits = 0.0, 0
    for edge in node.edges:
        value = edge.sign * edge.node.value
        # This is the search's inner loop, and a comparison is faster than a call of max().
        if edge.node.is_proved:
            if value > best_proved:
                best_proved = value
        else:
            has_unproved = True
            if value > best_unproved:
                best_unproved = value
            total += edge.visits * value
            visits += edge.visits
    mean = (total + best_unproved) / (visits + 1)
    mixed = mean + MAX_WEIGHT * (best_unproved - mean)
    node.is_proved = best_proved == 1 or not has_unproved
    node.value = -best_proved if node.is_proved else -max(best_proved, mixed)


def puct_job(board: Board, limit: Limit, rng: Random) -> Job[Cell]:
    """Choose a move on a classic board. The player to move must have no immediate win."""
    with limit.paused(), unmetered():
        evaluator = shipped_evaluator()
    tree = Tree(board, evaluator, rng)
    while not (tree.is_settled or limit.reached()) and len(tree.nodes) < MAX_NODES:
        limit.count(1)
        tree.grow()
        yield
    return tree.best_move()
