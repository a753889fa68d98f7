"""Lesson 10: averages that settle, the four phases of a round, and where the visits go."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from random import Random

from adjoin.board import Board
from adjoin.computer.search import mcts
from adjoin.computer.search.mcts import Node
from adjoin.computer.solver.values import count_empties
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.search_trees import PACE, move_label, turns_from
from adjoin.pictures import palette
from adjoin.pictures.board import draw
from adjoin.pictures.charts import line_chart
from adjoin.pictures.markup import Picture
from adjoin.pictures.tree import Branch, draw_tree
from adjoin.widgets.stepper import Frame, Stepper
from adjoin.words import join_words, pluralise

MOST_ROUNDS_DRAWN = 16


def _need_a_game(board: Board) -> None:
    if board.is_over:
        raise ValueError("The game on this board is over, so there is nothing to play out.")


@lesson_figure
def random_games(board: Board, games: int = 3, seed: int = 0) -> Stepper:
    """A few playouts, each shown at its end."""
    _need_a_game(board)
    random, frames, won, first = Random(seed), [], 0.0, board.players[0]
    for number in range(1, games + 1):
        end = mcts.playout(board, random)
        won += mcts.final_points(end)[first]
        said = f"Playout {number}. {end.status} {first} has {won:g} of {pluralise(number, 'point')}"
        frames.append(Frame(partial(draw, end), f"{said} so far: {won / number:.0%}."))
    return Stepper(frames, pace=1)


@lesson_figure
def running_average(
    board: Board, columns: Sequence[int], playouts: int = 600, seed: int = 0
) -> Picture:
    """The mover's average points after a drop in each of these columns, as the playouts add up."""
    random, series = Random(seed), {}
    for column in columns:
        after = board.drop(column)
        ends = (mcts.playout(after, random) for _ in range(playouts))
        totals = accumulate(mcts.final_points(end)[board.turn] for end in ends)
        name = board.move_name(board.landing(column))
        series[name] = [total / number for number, total in enumerate(totals, start=1)]
    return line_chart(series, title=f"Average points for {board.turn}", x_label="playouts")


def _ucb_text(node: Node) -> str:
    assert node.parent is not None
    return f"{mcts.ucb(node.points, node.visits, node.parent.visits):.2f}".replace("inf", "∞")


def _move(node: Node) -> str:
    assert node.board.last_move is not None
    return node.board.move_name(node.board.last_move)


def _path(node: Node) -> list[Node]:
    return [*(_path(node.parent) if node.parent else []), node]


class Rounds:
    """Runs the search one phase at a time, and keeps a frame of each."""

    def __init__(self, board: Board, rounds: int, random: Random) -> None:
        self.root = Node(board)
        self.frames: list[Frame] = []
        self._levels = [["the root", "visits"]]
        self._levels += [[f"{one} moved", f"{one}'s points"] for one in turns_from(board)]
        for number in range(1, rounds + 1):
            self._round(f"Round {number}", random)
        best = self.root.children[mcts.most_visited(self.root)]
        ending = f"Time is up. The search plays {_move(best)}, which has had the most visits"
        self._say(f"{ending}: {best.visits} of {rounds}.", best, landmark=True)

    def _round(self, name: str, random: Random) -> None:
        edge = mcts.select(self.root)
        self._say(f"{name}, select. {self._why_selected(edge)}", edge, ucb=True, landmark=True)

        leaf = mcts.expand(edge, Board.legal_moves)
        if len(edge.children) == 1:
            added = f"The tree grows by {leaf.mover}'s only move, and we take it."
        elif edge.children:
            moves = pluralise(len(edge.children), "move")
            added = f"The tree grows by {leaf.mover}'s {moves}, and we take the first."
        elif edge.board.is_over:
            added = "This game is over, so there is nothing to add."
        else:
            added = "This is the board's first visit, so the tree does not grow yet."
        self._say(f"{name}, expand. {added}", leaf)

        end = mcts.playout(leaf.board, random)
        length = count_empties(leaf.board) - count_empties(end)
        played = (
            f"We play {pluralise(length, 'move')} at random."
            if length
            else "No move is left to play."
        )
        self._say(f"{name}, simulate. {played} {end.status}", leaf, end=end if length else None)

        points = mcts.final_points(end)
        mcts.back_up(leaf, points)
        gains = join_words(f"{points[letter]:.2g} if {letter} did" for letter in end.players)
        credit = f"Each board on the path gains a visit, and points by who moved into it: {gains}."
        self._say(f"{name}, back up. {credit}", leaf)

    def _why_selected(self, edge: Node) -> str:
        reasons = []
        for node in _path(edge)[1:]:
            assert node.parent is not None
            rivals = [other for other in node.parent.children.values() if other is not node]
            if not rivals:
                why = "the only move"
            elif node.visits == 0:
                why = "which is untried, so that its UCB is infinite"
            else:
                why = f"UCB {_ucb_text(node)} against {join_words(map(_ucb_text, rivals))}"
            reasons.append(f"{node.mover} takes {_move(node)} ({why}).")
        return " Then ".join(reasons) or "The tree is only its root, so there is no choice yet."

    def _say(
        self,
        sentence: str,
        at: Node,
        *,
        ucb: bool = False,
        end: Board | None = None,
        landmark: bool = False,
    ) -> None:
        path = _path(at)

        def branch(node: Node) -> Branch:
            twig = Branch(node.board, [branch(child) for child in node.children.values()])
            twig.state = "active" if node in path else "visited" if node.visits else "waiting"
            twig.badge = f"{node.points:.3g}/{node.visits}" if node.parent else str(node.visits)
            twig.move = move_label(node.board) if node.parent else ""
            twig.remark = _ucb_text(node) if ucb and node.parent in path else ""
            if node is at and end:
                result = f"{end.winner} wins" if end.winner else "tie"
                twig.children = [Branch(end, [], "active", result, palette.EVEN_TINT, dashed=True)]
            return twig

        tree = branch(self.root)
        badges = ", ".join(twig.badge for twig, _ in tree.walk())
        label = f"A search tree. Points/visits from the top, depth first: {badges}."
        deepest = max(level for twig, level in tree.walk() if not twig.dashed)
        levels = self._levels[: deepest + 1]
        picture = partial(draw_tree, tree, levels=levels, label=label, least_across=8)
        self.frames.append(Frame(picture, sentence, landmark=landmark))


@lesson_figure
def four_phases(board: Board, rounds: int = 12, seed: int = 0) -> Stepper:
    _need_a_game(board)
    too_large = max(board.rows, board.columns, len(board.legal_moves())) > 4
    if too_large or rounds not in range(1, MOST_ROUNDS_DRAWN + 1):
        raise ValueError(
            f"There is room for 1 to {MOST_ROUNDS_DRAWN} rounds, on a board of at most "
            "4 rows, 4 columns and 4 legal moves."
        )
    return Stepper(Rounds(board, rounds, Random(seed)).frames, pace=PACE, skip_label="Next round")


@lesson_figure
def visits_per_move(board: Board, rounds: int = 2000, seed: int = 0) -> Stepper:
    """The visits of each move, written on its cell, as the rounds add up."""
    _need_a_game(board)
    root, random, frames = Node(board), Random(seed), []
    stops = [step * 10**power for power in range(1, 6) for step in (1, 2, 5)]
    for stop in [*(stop for stop in stops if stop < rounds), max(rounds, 1)]:
        while root.visits < stop:
            mcts.grow(root, lambda leaf: mcts.final_points(mcts.playout(leaf, random)))
        cell = mcts.most_visited(root)
        leader = root.children[cell]
        notes = {move: child.visits for move, child in root.children.items()}
        said = (
            f"After {stop:,} rounds, {_move(leader)} leads with {leader.visits / stop:.0%} of the "
            f"visits. {board.turn}'s average there is {leader.points / leader.visits:.0%}."
        )
        frames.append(Frame(partial(draw, board, notes=notes, highlight=[cell]), said))
    return Stepper(frames, start=len(frames), pace=1.2)
