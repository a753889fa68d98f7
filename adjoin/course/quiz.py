"""The widgets for questions: choose an answer, type a number, or click a cell."""

from functools import partial
from typing import Any

import ipywidgets

from adjoin.board import Board
from adjoin.course.cards import Card, Illustration
from adjoin.course.questions import Choice, Number, PickCell, Question
from adjoin.course.student.progress import progress_here
from adjoin.grid import Cell
from adjoin.pictures.board import draw
from adjoin.widgets.surface import SURFACE_CSS, ClickableBoard
from adjoin.widgets.view import View, html, row, set_class

CSS = """
.adjoin-quiz .adjoin-option.adjoin-button {
  height: auto; min-width: 44px; padding: 5px 12px; line-height: 1.4;
  white-space: normal; text-align: left;
}
.adjoin-quiz .adjoin-option.adjoin-short { text-align: center; }
.adjoin-quiz .adjoin-option.adjoin-right { border-color: #2a9d61; background: #2a9d6133; }
.adjoin-quiz .adjoin-option.adjoin-wrong { border-color: #dc3a34; background: #dc3a3422; }
.adjoin-quiz .widget-text { width: 130px; }
.adjoin-quiz .widget-label { position: absolute; opacity: 0; pointer-events: none; }
"""


class Quiz(View):
    """A question's widget: the prompt, a subclass's controls, and feedback on the last reply."""

    def __init__(self, question: Question, css: str = "") -> None:
        super().__init__(CSS + css)
        self.add_class("adjoin-quiz")
        self.question = question
        self.feedback: Card | None = None
        self._feedback = html()
        self._controls = ipywidgets.VBox()
        self.arrange(html(self._card().html), self._controls, self._feedback)

    def reply(self, reply: Any) -> None:
        progress_here().note_reply(self.question, reply)
        self.show_reply(reply)

    def show_reply(self, reply: Any) -> None:
        self._show_feedback(self.question.feedback(reply))

    def _show_feedback(self, card: Card) -> None:
        self.feedback = card
        self._feedback.value = f'<div role="status">{card.html}</div>'

    def _card(self, *extra: Illustration, footer: str = "") -> Card:
        question = self.question
        picture = question.picture() if callable(question.picture) else question.picture
        illustrations = [Illustration("", question.code, is_code=True)] if question.code else []
        illustrations += [Illustration("", picture)] if picture else []
        return Card(
            "question", "Your turn", question.prompt, [*illustrations, *extra], footer=footer
        )

    def _static_controls(self) -> list[Illustration]:
        """Return what a saved notebook shows in place of the live controls."""
        return []

    def fallback_output(self) -> dict[str, str]:
        card = self._card(*self._static_controls(), footer="Run this cell (Shift+Enter) to answer.")
        return {"text/html": card.html, "text/plain": repr(card)}


class ChoiceQuiz(Quiz):
    def __init__(self, question: Choice) -> None:
        super().__init__(question)
        self.buttons = {}
        for option in question.options:
            button = self.button(option.replace("`", ""), partial(self.reply, option))
            self.buttons[option] = button.add_class("adjoin-option")
            set_class(button, "adjoin-short", len(option) < 6)
        self._controls.children = (row(*self.buttons.values()),)

    def show_reply(self, reply: str) -> None:
        super().show_reply(reply)
        verdict = "adjoin-right" if self.question.is_right(reply) else "adjoin-wrong"
        self.buttons[reply].add_class(verdict)

    def _static_controls(self) -> list[Illustration]:
        return [Illustration("Choose one", "\n".join(self.buttons).replace("`", ""))]


class NumberQuiz(Quiz):
    def __init__(self, question: Number) -> None:
        super().__init__(question)
        given = progress_here().reply_to(question)
        self.box = ipywidgets.Text(
            "" if given is None else str(given),
            description="Your answer",
            placeholder="a number",
            continuous_update=False,
        )
        self.box.observe(self.as_callback(self.read_box), "value")
        self._controls.children = (row(self.box, self.button("Check", self.read_box)),)

    def read_box(self) -> None:
        try:
            number = int(self.box.value.replace(",", "").replace("−", "-"))
        except ValueError:
            self._show_feedback(Card("advice", "Type a whole number, in digits."))
        else:
            self.reply(number)


class CellQuiz(Quiz):
    question: PickCell

    def __init__(self, question: PickCell) -> None:
        super().__init__(question, SURFACE_CSS)
        self.surface = ClickableBoard(lambda cell: self.as_callback(partial(self.reply, cell))())
        self._controls.children = (self.surface,)
        self._show({})

    def reply(self, reply: Cell) -> None:
        super().reply(self.question.meant_by(reply))

    def show_reply(self, reply: Cell) -> None:
        super().show_reply(reply)
        self._show({reply: "✓" if self.question.is_right(reply) else "✗"})

    def _show(self, marks: dict[Cell, str]) -> None:
        grid = self.question.grid
        picture = draw(self.question.board, highlight=marks, notes=marks)
        self.surface.show(Board.empty(len(grid), len(grid[0]), connect=2), picture)

    def _static_controls(self) -> list[Illustration]:
        return [Illustration("", draw(self.question.board))]


QUIZZES: dict[type[Question], type[Quiz]] = {
    Choice: ChoiceQuiz,
    Number: NumberQuiz,
    PickCell: CellQuiz,
}


def quiz(question: Question) -> Quiz:
    """Make a question's widget, showing the reply that the student last gave."""
    widget = QUIZZES[type(question)](question)
    if (reply := progress_here().reply_to(question)) is not None:
        widget.show_reply(reply)
    return widget
