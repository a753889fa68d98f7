"""Lesson 9's figures: alpha-beta's cutoffs, and how move ordering changes them."""

from functools import partial

from adjoin.board import Board
from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.measurements import node_chart, node_counts_up_to
from adjoin.course.lessons.search_trees import SECONDS_PER_STEP, AlphaBetaAnimation
from adjoin.grid import Cell
from adjoin.pictures.markup import Picture, tag
from adjoin.widgets.stepper import Stepper, WithStepper
from adjoin.widgets.view import View, html, row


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
