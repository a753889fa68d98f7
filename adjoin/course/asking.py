"""Questions that are not code: choose an answer, give a number, or click a cell."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from adjoin.board import Board
from adjoin.course.cards import Card
from adjoin.course.catalogue import QUESTIONS
from adjoin.course.results import FAILED, PASSED
from adjoin.grid import Cell, Grid
from adjoin.svg.picture import Picture

if TYPE_CHECKING:
    from adjoin.widgets.view import View


@dataclass(eq=False)
class Question:
    """What all questions have. Declaring one is enough for `ask` to find it.

    `why` is shown for the right reply. `wrong` has a remark for each likely wrong reply, and
    `nudge` serves for the others. `code` and `picture` are shown under the prompt.
    """

    name: str
    prompt: str
    _: KW_ONLY
    why: str
    wrong: Mapping[Any, str] = field(default_factory=dict)
    nudge: str = "Have another look, and try again."
    code: str = ""
    picture: Picture | Callable[[], Picture] | None = None

    def __post_init__(self) -> None:
        QUESTIONS.add(self.name, self, f"{__name__}: {self.prompt}")

    def is_right(self, reply: Any) -> bool:
        raise NotImplementedError

    def feedback(self, reply: Any) -> Card:
        if self.is_right(reply):
            return Card(PASSED, "Right", self.why)
        return Card(FAILED, "Not quite", self.wrong.get(reply, self.nudge))


@dataclass(eq=False, kw_only=True)
class Choice(Question):
    """One button for `answer` and one for each key of `wrong`, in alphabetical order."""

    answer: str

    @property
    def options(self) -> list[str]:
        options = [self.answer, *self.wrong]
        if all(option.lstrip("-").isdigit() for option in options):
            return sorted(options, key=int)
        return sorted(options, key=str.casefold)

    def is_right(self, reply: Any) -> bool:
        return bool(reply == self.answer)


@dataclass(eq=False, kw_only=True)
class Number(Question):
    """A box in which to type a whole number."""

    answer: int

    def is_right(self, reply: Any) -> bool:
        return bool(reply == self.answer)


@dataclass(eq=False, kw_only=True)
class PickCell(Question):
    """A board to click on. Any of `answers` is right.

    If they are all moves on a `Board` with gravity, a click anywhere in a column means its move.
    """

    board: Board | Grid
    answers: Collection[Cell]

    def is_right(self, reply: Any) -> bool:
        return reply in self.answers

    def meant_by(self, click: Cell) -> Cell:
        board = self.board
        moves = board.legal_moves() if isinstance(board, Board) and board.gravity else ()
        if not set(self.answers) <= set(moves):
            return click
        return next((cell for cell in moves if cell[1] == click[1]), click)


def ask(name: str) -> View:
    """A lesson's question, which says at once whether a reply is right, and why."""
    from adjoin.course.quiz import quiz

    return quiz(QUESTIONS[name])
