"""The expert's search on the classic board, where nothing can be compiled.

It is Monte Carlo tree search with a learnt estimate in place of the playouts, as in AlphaZero. The
estimate also says which moves to try first. Results that are certain pass up the tree as proofs.
"""

import math
from random import Random

from adjoin.board import Board
from adjoin.computer.learning.fast_evaluation import Glance, shipped_glance
from adjoin.computer.limit import Limit
from adjoin.computer.slices import WHOLE, Slices
from adjoin.computer.solver.values import count_empties
from adjoin.grid import Cell
from adjoin.running.guard import unmetered

CURIOSITY = 1.0
TRUST = 3.0  # How much more readily a move with a good estimate is tried.
SHARPNESS = (
    0.3  # The part of a value that is the best reply's. The rest is the mean of those tried.
)
WHIM = 0.1
MOST_NODES = 100_000


class Node:
    """A position in which there is a choice. `value` is for the player who moved into it."""

    __slots__ = ("edges", "empties", "is_proved", "position", "replies", "value", "visits")

    def __init__(self, position: int, empties: int, value: float, replies: list[int]) -> None:
        self.position, self.empties, self.value, self.replies = position, empties, value, replies
        self.is_proved, self.visits = not replies, 1
        self.edges: list[Edge] = []


class Edge:
    """A move, and the forced ones after it. `sign` turns its node's value into the mover's."""

    __slots__ = ("node", "prior", "sign", "visits")

    def __init__(self, node: Node, sign: int) -> None:
        self.node, self.sign, self.visits = node, sign, 0
        self.prior = math.exp(TRUST * sign * node.value)

    @property
    def value(self) -> float:
        return self.sign * self.node.value


class Tree:
    """The search from one board. A position that several orders of moves reach has one node."""

    def __init__(self, board: Board, glance: Glance, random: Random) -> None:
        self._glance = glance
        self.nodes: dict[int, Node] = {}
        self.cells = board.legal_moves()
        start = glance.position(board)
        steps = [glance.position(board.play(cell)) - start for cell in self.cells]
        self.root = Node(start, count_empties(board), 0, steps)
        self._expand(self.root)
        for edge in self.root.edges:
            edge.prior *= 1 + random.uniform(-WHIM, WHIM)
        _revalue(self.root)

    @property
    def is_settled(self) -> bool:
        """Whether no more search could change the move."""
        hopeful = [edge for edge in self.root.edges if not edge.node.is_proved or edge.value > -1]
        return self.root.is_proved or len(hopeful) == 1

    def grow(self) -> None:
        """Go down by the most promising moves, add the replies there, and revise the way back."""
        path, node = [], self.root
        while node.edges and (edge := _most_promising(node)):
            path.append(node)
            edge.visits += 1
            node = edge.node
        if not node.edges:
            self._expand(node)
        for each in [node, *reversed(path)]:
            each.visits += 1
            _revalue(each)

    def choice(self) -> Cell:
        """The move that was tried most, unless a proved one is as good. Of losses, the hardest."""
        edges = self.root.edges
        proved = [edge for edge in edges if edge.node.is_proved]
        unproved = [edge for edge in edges if not edge.node.is_proved]
        if unproved:
            proved.append(max(unproved, key=lambda edge: (edge.visits, edge.value)))
        best = max(proved, key=lambda edge: (edge.value, edge.visits))
        return self.cells[edges.index(best)]

    def _expand(self, node: Node) -> None:
        node.edges = [self._edge(node.position + step, node.empties - 1) for step in node.replies]
        total = sum(edge.prior for edge in node.edges)
        for edge in node.edges:
            edge.prior /= total

    def _edge(self, position: int, empties: int) -> Edge:
        sign = 1
        while (node := self.nodes.get(position)) is None:
            value, replies = self._glance.at(position, empties)
            if len(replies) == 1:
                position, empties, sign = position + replies[0], empties - 1, -sign
            else:
                self.nodes[position] = Node(position, empties, value, replies)
        return Edge(node, sign)


def _most_promising(node: Node) -> Edge | None:
    """Of the moves that are not proved, the best, with a bonus for being likely or little tried."""
    bonus, best, highest = CURIOSITY * math.sqrt(node.visits), None, -math.inf
    for edge in node.edges:
        if not edge.node.is_proved:
            score = edge.sign * edge.node.value + bonus * edge.prior / (1 + edge.visits)
            if score > highest:
                best, highest = edge, score
    return best


def _revalue(node: Node) -> None:
    """Work out a node's value from its replies'."""
    sure, best, total, visits, is_open = -1.0, -1.0, 0.0, 0, False
    for edge in node.edges:
        value = edge.sign * edge.node.value
        if edge.node.is_proved:
            sure = value if value > sure else sure
        else:
            best, is_open = value if value > best else best, True
            total += edge.visits * value
            visits += edge.visits
    mean = (total + best) / (visits + 1)
    node.is_proved = sure == 1 or not is_open
    node.value = -sure if node.is_proved else -max(sure, mean + SHARPNESS * (best - mean))


def guided_move(board: Board, limit: Limit, random: Random, slices: Slices = WHOLE) -> Cell:
    """A move for a classic board on which the player to move cannot win at once."""

    def plant(board: Board) -> Tree:
        with limit.paused(), unmetered():
            glance = shipped_glance()
        return Tree(board, glance, random)

    tree = slices.remembered(plant)(board)
    while not (tree.is_settled or limit.reached()) and len(tree.nodes) < MOST_NODES:
        slices.check()
        limit.count(1)
        tree.grow()
    return tree.choice()
