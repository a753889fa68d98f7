"""Lesson 9's figures: alpha-beta's cutoffs, and how move ordering changes them."""

from copy import deepcopy
from functools import partial

from adjoin.board import Board
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.lesson09.number_tree_sentences import describe_step
from adjoin.course.lessons.measurements import node_chart, node_counts_up_to
from adjoin.course.lessons.number_trees import Tree, draw_number_tree, leaves, search_steps
from adjoin.course.lessons.search_trees import SECONDS_PER_STEP, AlphaBetaAnimation
from adjoin.grid import Cell
from adjoin.pictures.markup import Picture, tag
from adjoin.widgets.stepper import Frame, Stepper, WithStepper
from adjoin.widgets.view import View, html, row

MAX_LEAVES, MAX_DEPTH = 32, 6


@lesson_figure
def alphabeta_tree(board: Board) -> Stepper:
    """Step through an alpha-beta search of `board`."""
    return Stepper(AlphaBetaAnimation(board).frames, pace=SECONDS_PER_STEP, skip_label="Next cut")


class MoveOrderView(WithStepper):
    """An alpha-beta search, with a button for each move to try that move first at every ply."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self.order = [board.move_name(cell) for cell in board.legal_moves()]
        self.counts: list[int] = []
        self.buttons = {
            name: self.button(f"Try {name} first", partial(self.move_to_front, name))
            for name in self.order
        }
        self._summary = html()
        animation = self._search()
        last = len(animation.frames)
        self.stepper = Stepper(
            animation.frames, start=last, pace=SECONDS_PER_STEP, skip_label="Next cut"
        )
        self.arrange(row(*self.buttons.values()), self._summary, self.stepper)

    def move_to_front(self, name: str) -> None:
        self.order.remove(name)
        self.order.insert(0, name)
        frames = self._search().frames
        self.stepper.load(frames, len(frames))

    def _ordered_moves(self, board: Board) -> list[Cell]:
        return sorted(board.legal_moves(), key=lambda cell: self.order.index(board.move_name(cell)))

    def _search(self) -> AlphaBetaAnimation:
        animation = AlphaBetaAnimation(self._board, self._ordered_moves)
        self.counts.append(animation.root.count())
        count = tag("b", f"{self.counts[-1]} boards looked at", style="font-size:18px")
        summary = f"Order: {', then '.join(self.order)}. Fewest so far: {min(self.counts)}."
        self._summary.value = f"{count} &nbsp; {summary}"
        return animation


@lesson_figure
def move_order(board: Board) -> View:
    """Show an alpha-beta search of `board` whose move order the student can change."""
    return MoveOrderView(board)


@lesson_figure
def node_counts(last: str) -> Picture:
    """Chart the boards searched with each improvement, up to the one named `last`."""
    return node_chart(node_counts_up_to(last))


class NumberTreeView(WithStepper):
    """A search of a tree of numbers, with a button for each view. Switching keeps the step."""

    def __init__(self, tree: Tree, negamax: bool) -> None:
        super().__init__()
        self._tree, self._steps = tree, search_steps(tree)
        self.buttons = {
            is_negamax: self.button(label, partial(self.show, is_negamax))
            for is_negamax, label in [(False, "Max and min"), (True, "Negamax")]
        }
        frames = self._frames(negamax)
        self.stepper = Stepper(frames, pace=2 * SECONDS_PER_STEP, skip_label="Next cut")
        self.arrange(row(*self.buttons.values()), self.stepper)
        self.show(negamax)

    def show(self, negamax: bool) -> None:
        for is_negamax, button in self.buttons.items():
            button.button_style = "primary" if is_negamax == negamax else ""
        self.stepper.load(self._frames(negamax), self.stepper.index)

    def _frames(self, negamax: bool) -> list[Frame]:
        return [
            Frame(
                partial(draw_number_tree, self._tree, step, negamax=negamax),
                describe_step(self._tree, step, negamax=negamax),
                landmark=step.kind == "cut",
            )
            for step in self._steps
        ]


@lesson_figure
def number_tree(tree: Tree, negamax: bool = False) -> View:
    """Step through an alpha-beta search of nested lists of numbers, as max and min or negamax."""
    scores = leaves(tree)
    if len(scores) > MAX_LEAVES or max(map(len, scores)) > MAX_DEPTH:
        raise ValueError(
            f"There is room for a tree with at most {MAX_LEAVES} numbers, and at most "
            f"{MAX_DEPTH} levels of lists."
        )
    # Frames are drawn when they are shown, and the student may have changed the lists by then.
    return NumberTreeView(deepcopy(tree), bool(negamax))
