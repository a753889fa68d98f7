"""Questions that are answered with a choice, a number or a click. `quiz` has their widgets."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from adjoin.board import Board
from adjoin.course.cards import Card
from adjoin.course.checker.results import FAILED, PASSED
from adjoin.course.declarations import declare
from adjoin.grid import Cell, Grid
from adjoin.pictures.markup import Picture


@dataclass(eq=False)
class Question:
    """Declaring a question is enough for `ask` to find it. Its kind follows from its answer:

        Question("name", "prompt", answer="right", wrong={"wrong": "remark"})   buttons
        Question("name", "prompt", answer=45)                                   a box for a number
        Question("name", "prompt", board=rows, answers=[(5, 1)])                a board to click on

    `why` is shown for the right reply. `wrong` has a remark for each likely wrong reply, or is a
    plain list of them, and `nudge` serves for the others. `code` and `picture` go under the prompt.
    """

    name: str
    prompt: str
    _: KW_ONLY
    answer: Any = None
    board: Board | Grid = ()
    answers: Collection[Cell] = ()
    why: str = ""
    wrong: Mapping[Any, str] = field(default_factory=dict)
    nudge: str = "Have another look, and try again."
    code: str = ""
    picture: Picture | Callable[[], Picture] | None = None

    def __new__(cls, *_: Any, **fields: Any) -> Question:
        if cls is not Question:
            return super().__new__(cls)
        if fields.get("board", ()) != ():
            return super().__new__(PickCell)
        return super().__new__(Choice if isinstance(fields.get("answer"), str) else Number)

    def __post_init__(self) -> None:
        if not isinstance(self.wrong, Mapping):
            replies = [self.wrong] if isinstance(self.wrong, str) else self.wrong
            self.wrong = dict.fromkeys(replies, self.nudge)
        if missing := self.missing_option():
            raise ValueError(f"The question {self.name!r} needs {missing}.")
        declare("question", self.name, self)

    def missing_option(self) -> str | None:
        """Describe what the question's author must add, or return None if it is complete."""
        raise NotImplementedError

    def offers(self, reply: Any) -> bool:
        """Return whether a student can give this reply with the question's controls."""
        raise NotImplementedError

    def is_right(self, reply: Any) -> bool:
        return bool(reply == self.answer)

    def feedback(self, reply: Any) -> Card:
        """Return the card that says whether a reply is right, and why."""
        if self.is_right(reply):
            return Card(PASSED, "Right", self.why)
        return Card(FAILED, "Not quite", self.wrong.get(reply, self.nudge))


class Choice(Question):
    """A multiple-choice question, with a button for `answer` and for each key of `wrong`."""

    def missing_option(self) -> str | None:
        if self.wrong and all(isinstance(each, str) and each != self.answer for each in self.wrong):
            return None
        return 'other replies to choose from, as text: wrong={"a wrong reply": "a remark on it"}'

    def offers(self, reply: Any) -> bool:
        return reply in self.options

    @property
    def options(self) -> list[str]:
        """The replies in numerical order if all are numbers, and otherwise alphabetical."""
        options = [self.answer, *self.wrong]
        if all(option.lstrip("-").isdigit() for option in options):
            return sorted(options, key=int)
        return sorted(options, key=str.casefold)


class Number(Question):
    """A question that is answered by typing a whole number."""

    def missing_option(self) -> str | None:
        if self.offers(self.answer):
            return None
        return (
            'answer=45 for a whole number, answer="text" with wrong={...} for a choice, or board= '
            f"with answers= for a cell. Its answer is {self.answer!r}"
        )

    def offers(self, reply: Any) -> bool:
        return type(reply) is int


class PickCell(Question):
    """A question that is answered by clicking a cell of a board. Any of `answers` is right."""

    @property
    def grid(self) -> Grid:
        return self.board.grid if isinstance(self.board, Board) else self.board

    def missing_option(self) -> str | None:
        if self.answers and all(map(self.offers, self.answers)):
            return None
        return "a list of cells of its board, counted from 0, as in answers=[(5, 1)]"

    def offers(self, reply: Any) -> bool:
        rows = enumerate(self.grid)
        return reply in [(row, column) for row, cells in rows for column in range(len(cells))]

    def is_right(self, reply: Any) -> bool:
        return reply in self.answers

    def meant_by(self, click: Cell) -> Cell:
        """Return the cell that a click means. With gravity, that may be the column's legal move."""
        board = self.board
        moves = board.legal_moves() if isinstance(board, Board) and board.gravity else ()
        if not set(self.answers) <= set(moves):
            return click
        return next((cell for cell in moves if cell[1] == click[1]), click)
