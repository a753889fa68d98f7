"""Questions that are answered with a choice, a number or clicks, and the generators that make them.

`quizzes/` asks them in a notebook.
"""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, NamedTuple, overload

from adjoin.board import Board
from adjoin.course.cards import Card, Illustration
from adjoin.course.checker.results import FAILED, PASSED
from adjoin.course.declarations import declare
from adjoin.grid import Cell, Grid, cell_name, to_one_based
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture
from adjoin.words import join_words

Make = Callable[[int], "Question"]

_is_generating = ContextVar("is_generating", default=False)


@dataclass(eq=False)
class Question:
    """Declaring a question is enough for `ask` to find it. Its kind follows from its answer:

        Question("name", "prompt", answer="right", wrong={"wrong": "remark"})   buttons
        Question("name", "prompt", answer=45)                                   a box for a number
        Question("name", "prompt", board=rows, answers=[(5, 1)])                a board to click on

    `why` explains the answer, and `working` has pictures or text for it, by their captions. `wrong`
    has a remark for each likely wrong reply, or is a plain list of them, and `nudge` serves for the
    others. `code` and `picture` go under the prompt. A generator's question needs no name.
    """

    name: str = ""
    prompt: str = ""
    _: KW_ONLY
    answer: Any = None
    board: Board | Grid = ()
    answers: Collection[Cell] = ()
    why: str = ""
    working: Picture | Mapping[str, Picture | str] = field(default_factory=dict)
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
        if not self.prompt:
            raise ValueError(
                'Write Question("name", "prompt", ...). In a function that has '
                '@Question.generator above it, write Question(prompt="...", ...).'
            )
        if missing := self.missing_option():
            raise ValueError(f"The question {self.name or self.prompt!r} needs {missing}.")
        if self.name and not _is_generating.get():
            declare("question", self.name, self)

    @overload
    @staticmethod
    def generator(make: Make, /) -> Make: ...
    @overload
    @staticmethod
    def generator(*, lesson: str | int) -> Callable[[Make], Make]: ...
    @staticmethod
    def generator(make: Make | None = None, /, *, lesson: str | int = "") -> Any:
        """Declare a function from a seed to a `Question`. Use as a decorator.

        `lesson` names the lesson that a teacher's generator belongs to.
        """
        if make is None:
            return partial(Question.generator, lesson=lesson)
        if not callable(make):
            raise TypeError(f"Write @Question.generator(lesson={make!r}).")
        declare("generator", make.__name__, QuestionGenerator(make, lesson))
        return make

    def missing_option(self) -> str | None:
        """Describe what the question's author must add, or return None if it is complete."""
        raise NotImplementedError

    def offers(self, reply: Any) -> bool:
        """Return whether a student can give this reply with the question's controls."""
        raise NotImplementedError

    def is_right(self, reply: Any) -> bool:
        return bool(reply == self.answer)

    def in_words(self, reply: Any) -> str:
        return str(reply).replace("-", "−") if isinstance(reply, int) else str(reply)

    @property
    def answer_in_words(self) -> str:
        return self.in_words(self.answer)

    def remark_on(self, reply: Any) -> str:
        """Return what the author says of a wrong reply. Without a second try, it may be ""."""
        remark = self.wrong.get(reply, self.nudge)
        return "" if remark == Question.nudge else remark

    @property
    def illustrations(self) -> list[Illustration]:
        """The code and the picture that go under the prompt."""
        picture = self.picture() if callable(self.picture) else self.picture
        code = [Illustration("", self.code, is_code=True)] if self.code else []
        return code + ([Illustration("", picture)] if picture else [])

    @property
    def picture_to_click(self) -> Picture | None:
        """The picture on which the reply is given, if the question has one."""
        return None

    @property
    def as_asked(self) -> tuple[object, ...]:
        """What a student is given, apart from any options. Equal questions have equal values."""
        return self.prompt, *self.illustrations, self.picture_to_click

    @property
    def worked_illustrations(self) -> list[Illustration]:
        working = self.working if isinstance(self.working, Mapping) else {"": self.working}
        return [Illustration(caption, content) for caption, content in working.items()]

    def still_card(self, title: str, footer: str = "") -> Card:
        """Return the whole question as a card, for a saved notebook or a slide."""
        shown = self.illustrations
        if isinstance(self, Choice):
            shown.append(Illustration("Choose one", "\n".join(self.options).replace("`", "")))
        if picture := self.picture_to_click:
            shown.append(Illustration("", picture))
        return Card("question", title, self.prompt, shown, footer=footer)

    def feedback(self, reply: Any) -> Card:
        """Return the card that says whether a reply is right, and why."""
        if self.is_right(reply):
            return Card(PASSED, "Right", self.why, self.worked_illustrations)
        return Card(FAILED, "Not quite", self.remark_on(reply) or self.nudge)

    def worked_answer(self) -> Card:
        """Return the card that gives the answer, with the working."""
        title = f"The answer: {self.answer_in_words}"
        return Card("advice", title, self.why, self.worked_illustrations)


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
        if all(re.fullmatch(r"[-−]?\d+(\.\d+)?", option) for option in options):
            return sorted(options, key=lambda option: float(option.replace("−", "-")))
        return sorted(options, key=lambda option: (option.casefold(), option))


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

    @property
    def moves_by_column(self) -> dict[int, Cell]:
        """Each column's legal move, if the question asks for a move with gravity. Otherwise {}."""
        board = self.board
        moves = board.legal_moves() if isinstance(board, Board) and board.gravity else ()
        return {cell[1]: cell for cell in moves} if set(self.answers) <= set(moves) else {}

    def missing_option(self) -> str | None:
        if self.answers and all(map(self.offers, self.answers)):
            return None
        return "a list of cells of its board, counted from 0, as in answers=[(5, 1)]"

    def offers(self, reply: Any) -> bool:
        rows = enumerate(self.grid)
        return reply in [(row, column) for row, cells in rows for column in range(len(cells))]

    def is_right(self, reply: Any) -> bool:
        return reply in self.answers

    def in_words(self, reply: Cell) -> str:
        is_move = reply in self.moves_by_column.values()
        return f"column {to_one_based(reply)[1]}" if is_move else cell_name(reply)

    @property
    def answer_in_words(self) -> str:
        return "; or ".join(map(self.in_words, self.answers))

    @property
    def picture_to_click(self) -> Picture:
        return draw(self.board)


class Target(NamedTuple):
    """A place to click, at fractions of a picture's width and height.

    A click on it also marks the targets that it `includes`, such as the branches below a branch.
    """

    x: float
    y: float
    includes: tuple[str, ...] = ()


@dataclass(eq=False, kw_only=True)
class PickSeveral(Question):
    """A question that is answered by marking some `targets` on a `diagram`.

    Each target has a name that a reader can find in the diagram, such as "the branch to C". The
    answer, each reply and each key of `wrong` is a tuple of names, in the order of `targets`.
    A list of names is written as `plural`, such as "the branches to", and the last word of each.
    """

    diagram: Picture
    targets: Mapping[str, Target]
    plural: str

    def missing_option(self) -> str | None:
        if self.answer and all(map(self.offers, [self.answer, *self.wrong])):
            return None
        return "an answer that is a tuple of the names of some targets, in their order"

    def offers(self, reply: Any) -> bool:
        return isinstance(reply, tuple) and reply == self.in_order(reply)

    def in_order(self, names: Collection[str]) -> tuple[str, ...]:
        return tuple(name for name in self.targets if name in names)

    def in_words(self, reply: Sequence[str]) -> str:
        if len(reply) < 2:
            return reply[0] if reply else "none"
        return f"{self.plural} {join_words(name.split()[-1] for name in reply)}"

    def remark_on(self, reply: tuple[str, ...]) -> str:
        missed = [name for name in self.answer if name not in reply]
        extra = [name for name in reply if name not in self.answer]
        remarks = [super().remark_on(reply)]
        remarks += [f"You missed {self.in_words(missed)}."] if missed else []
        remarks += [f"You should not mark {self.in_words(extra)}."] if extra else []
        return " ".join(remarks).strip()

    @property
    def picture_to_click(self) -> Picture:
        return self.diagram


@dataclass(frozen=True, eq=False)
class QuestionGenerator:
    """One kind of question. Call it with a seed: the same seed always gives the same question."""

    make: Make
    lesson: str | int = ""

    @property
    def name(self) -> str:
        return self.make.__name__

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").strip().capitalize()

    def __call__(self, seed: int) -> Question:
        """Return the question for a seed, or raise a ValueError that names the generator."""
        # A generator may use the functions of `random` directly, and they then follow the seed too.
        state, token = random.getstate(), _is_generating.set(True)
        random.seed(seed)
        try:
            question = self.make(seed)
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise ValueError(f"The generator {self.name}({seed}) failed. {problem}") from error
        finally:
            _is_generating.reset(token)
            random.setstate(state)
        if not isinstance(question, Question):
            raise ValueError(
                f"The generator {self.name}({seed}) must return a Question, not {question!r:.60}."
            )
        return question
