"""Minimax, negamax and alpha-beta as frames: recorded from a real run, then put into words."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from adjoin.board import Board
from adjoin.computer.search.alphabeta import Moves, alphabeta
from adjoin.computer.search.minimax import minimax, negamax
from adjoin.computer.solver.values import count_empties
from adjoin.grid import to_one_based
from adjoin.pictures import palette
from adjoin.pictures.tree import Branch, draw_tree
from adjoin.running.recording import record
from adjoin.widgets.stepper import Frame
from adjoin.words import pluralise

PACE = 2.5  # seconds a step: there is a sentence to read
MOST_LEAVES = 18
TINTS = {1: palette.GOOD_TINT, 0: palette.EVEN_TINT, -1: palette.BAD_TINT}

Variables = dict[str, Any]


@dataclass
class Visit:
    """One call of a search: its variables on entry and after each child, and what it returned."""

    entry: Variables
    children: list["Visit"] = field(default_factory=list)
    after: list[Variables] = field(default_factory=list)
    value: int = 0

    @property
    def board(self) -> Board:
        board: Board = self.entry["board"]
        return board

    def count(self) -> int:
        return 1 + sum(child.count() for child in self.children)

    def limits(self) -> tuple[int, int]:
        """The least and the most that the board can be worth, by the boards that were seen."""
        if not self.children:
            return self.value, self.value
        lows, highs = zip(*(child.limits() for child in self.children), strict=True)
        was_cut = len(self.children) < len(self.board.legal_moves())
        return -min(highs), 1 if was_cut else -min(lows)


def visits_of(search: Callable[..., float], *arguments: Any) -> Visit:
    """The calls that a recursive search makes, as a tree."""
    outside = Visit({})
    stack = [outside]
    for step in record(search, *arguments).steps:
        if step.code is not search.__code__:
            continue
        if step.event == "call":
            stack[-1].children.append(Visit(step.variables))
            stack[-1].after.append({})
            stack.append(stack[-1].children[-1])
        elif stack[-1].after:
            stack[-1].after[-1] = step.variables
        if step.event == "return":
            stack.pop().value = step.value
    return outside.children[0]


def move_label(board: Board) -> str:
    """The column of the last move, in few letters. Without gravity the gold rim says it better."""
    return f"col {to_one_based(board.last_move)[1]}" if board.gravity and board.last_move else ""


def turns_from(board: Board) -> str:
    """The letter to move on each level of a tree, from its root down."""
    return (board.players * 9)[board.players.index(board.turn) :]


def whole_tree(board: Board, moves: Moves = Board.legal_moves) -> Branch:
    """Every way in which the game can go on, or a ValueError if that is too much to draw."""
    leaves = 0

    def branch(position: Board) -> Branch:
        nonlocal leaves
        leaves += position.is_over
        if leaves > MOST_LEAVES:
            raise ValueError(
                f"This game can end in more than {MOST_LEAVES} ways, which is too many to draw. "
                "Choose a board with three or four empty cells."
            )
        children = [branch(position.play(cell)) for cell in moves(position)]
        return Branch(position, children, move="" if position is board else move_label(position))

    if len(board.players) != 2 or max(board.rows, board.columns) > 4:
        raise ValueError("A tree needs a board for two players, of at most 4 rows and 4 columns.")
    return branch(board)


def signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"


class NegamaxStory:
    """Walks a recorded search over the whole tree, and keeps a frame for each step."""

    def __init__(self, board: Board, moves: Moves = Board.legal_moves) -> None:
        self.tree = whole_tree(board, moves)
        self.size = sum(1 for _ in self.tree.walk())
        self.root = self.run(board, moves)
        self.frames: list[Frame] = []
        self.levels = [self.caption(letter) for letter in turns_from(board)]
        self.follow(self.root, self.tree, f"{board.turn} is to move.")
        self.say(self.conclusion())

    def run(self, board: Board, moves: Moves) -> Visit:
        return visits_of(negamax, board)

    def caption(self, letter: str) -> list[str]:
        return [f"{letter} to move", f"value for {letter}"]

    def say(self, sentence: str, landmark: bool = False) -> None:
        values = [twig.badge for twig, _ in self.tree.walk() if twig.badge]
        known = ", ".join(values) or "none yet"
        label = f"A game tree of {self.size} boards. Values, depth first: {known}."
        picture = partial(draw_tree, deepcopy(self.tree), levels=self.levels, label=label)
        self.frames.append(Frame(picture, sentence, landmark=landmark))

    def follow(self, visit: Visit, branch: Branch, arrival: str) -> None:
        board = visit.board
        branch.state = "active"
        if board.is_over:
            self.settle(visit, branch)
            ending = f"{board.winner} has won." if board.winner else "It is a tie."
            self.say(f"{arrival} {ending} {self.worth(visit)}")
            return
        self.say(f"{arrival} {self.enter(visit, branch)}")
        for number, (child, twig) in enumerate(zip(visit.children, branch.children, strict=False)):
            assert child.board.last_move is not None
            self.follow(
                child, twig, f"{board.turn} tries {board.move_name(child.board.last_move)}."
            )
            twig.state, twig.remark = "visited", ""
            sentence = self.rise(visit, branch, number)
            if number == len(branch.children) - 1:
                self.settle(visit, branch)
                sentence += f" No move is left. {self.worth(visit)}"
            self.say(sentence)
        if skipped := branch.children[len(visit.children) :]:
            self.cut(visit, branch, skipped)

    def enter(self, visit: Visit, branch: Branch) -> str:
        moves = f"{len(branch.children)} moves" if len(branch.children) > 1 else "only move"
        return f"The game goes on, so the value must wait for {visit.board.turn}'s {moves}."

    def best(self, visit: Visit, number: int) -> int:
        """The best value after so many children, the first being number 0."""
        return int(visit.after[number]["best"])

    def rise(self, visit: Visit, branch: Branch, number: int) -> str:
        """Take a child's value up to its parent."""
        mover, best = visit.board.turn, self.best(visit, number)
        branch.badge = f"{signed(best)}…"
        if number == 0:
            verdict = f"It is {mover}'s first result here, and so the best so far."
        elif best != (before := self.best(visit, number - 1)):
            verdict = f"That beats {signed(before)}, so it is {mover}'s new best."
        else:
            verdict = f"That does not beat the {signed(best)} that {mover} has already."
        return f"{self.passed_up(visit, visit.children[number])} {verdict}"

    def passed_up(self, visit: Visit, child: Visit) -> str:
        theirs, ours = self.shown(child, child.value), self.shown(child, -child.value, flip=True)
        return f"Going up, {theirs} for {child.board.turn} is {ours} for {visit.board.turn}."

    def shown(self, visit: Visit, value: int, flip: bool = False) -> str:
        return signed(value)

    def settle(self, visit: Visit, branch: Branch) -> None:
        branch.badge, branch.tint = signed(visit.value), TINTS[visit.value]

    def worth(self, visit: Visit) -> str:
        whose = ", whose turn it would be" if visit.board.is_over else ""
        return f"This board is worth {self.shown(visit, visit.value)} to {visit.board.turn}{whose}."

    def cut(self, visit: Visit, branch: Branch, skipped: list[Branch]) -> None:
        raise AssertionError("Only alpha-beta skips moves.")

    def conclusion(self) -> str:
        root = self.root
        said = f"Done. The search looked at {root.count()} of the {self.size} boards."
        if not root.children:
            return said
        first = next(n for n in range(len(root.children)) if self.best(root, n) == root.value)
        cell = root.children[first].board.last_move
        assert cell is not None
        move = root.board.move_name(cell)
        return f"{said} The value is {signed(root.value)}, and {move} gets it."


class MinimaxStory(NegamaxStory):
    """Every value is for the first player."""

    def run(self, board: Board, moves: Moves) -> Visit:
        return visits_of(minimax, board)

    def caption(self, letter: str) -> list[str]:
        takes = "highest" if letter == self.tree.board.players[0] else "lowest"
        return [f"{letter} takes", f"the {takes}"]

    def best(self, visit: Visit, number: int) -> int:
        pick = max if visit.board.turn == visit.board.players[0] else min
        return int(pick(visit.after[number]["values"]))

    def passed_up(self, visit: Visit, child: Visit) -> str:
        mover = visit.board.turn
        wish = self.caption(mover)[1]
        return f"The {signed(child.value)} goes up to {mover}, who wants {wish} value."

    def worth(self, visit: Visit) -> str:
        return f"This board is worth {signed(visit.value)}."


class AlphaBetaStory(NegamaxStory):
    """Each board on the way down carries its window, and each cut has its reason."""

    def run(self, board: Board, moves: Moves) -> Visit:
        return visits_of(alphabeta, board, count_empties(board), -1, 1, moves)

    def enter(self, visit: Visit, branch: Branch) -> str:
        alpha, beta = self.show_window(visit.entry, branch)
        if visit is self.root:
            return f"Anything may happen yet, so alpha is {alpha} and beta is {beta}."
        return (
            f"{visit.board.turn} gets the window from above, negated and swapped: "
            f"alpha is {alpha} and beta is {beta}."
        )

    def show_window(self, variables: Variables, branch: Branch) -> tuple[str, str]:
        alpha, beta = signed(variables["alpha"]), signed(variables["beta"])
        branch.remark = f"α={alpha} β={beta}"  # noqa: RUF001
        return alpha, beta

    def rise(self, visit: Visit, branch: Branch, number: int) -> str:
        sentence = super().rise(visit, branch, number)
        alpha, _ = self.show_window(visit.after[number], branch)
        before = [visit.entry, *visit.after][number]["alpha"]
        rose = visit.after[number]["alpha"] > before
        return f"{sentence} Alpha rises to {alpha}." if rose else sentence

    def bound(self, visit: Visit) -> int:
        """1 if the true value may be above the one returned, -1 if below, 0 if it is exact."""
        least, most = visit.limits()
        return int(most > visit.value) - int(least < visit.value)

    def shown(self, visit: Visit, value: int, flip: bool = False) -> str:
        bound = -self.bound(visit) if flip else self.bound(visit)
        return ("", "at least ", "at most ")[bound] + signed(value)

    def settle(self, visit: Visit, branch: Branch) -> None:
        super().settle(visit, branch)
        branch.badge = ("", "≥", "≤")[self.bound(visit)] + branch.badge

    def cut(self, visit: Visit, branch: Branch, skipped: list[Branch]) -> None:
        unseen = [twig for child in skipped for twig, _ in child.walk()]
        for twig in unseen:
            twig.state = "cut"
        self.settle(visit, branch)
        mover, rival = visit.board.turn, visit.children[0].board.turn
        reason = f"{mover} has found a win, and no move can do better than that."
        if visit.value < 1:
            reason = (
                f"{mover} can get {signed(visit.value)} here, and might get more. But higher up, "
                f"{rival} has a move that holds {mover} to {signed(visit.entry['beta'])}. "
                f"So {rival} has nothing to gain by coming here. "
                f"The board is marked {branch.badge}: it is worth {self.shown(visit, visit.value)}."
            )
        saved = pluralise(len(unseen), "board")
        self.say(f"Cut, as alpha has reached beta. {reason} That saves {saved}.", landmark=True)
