"""A figure that waits for a click, because it takes a while or differs from run to run."""

from collections.abc import Callable, Iterator

from adjoin.computer.fast import runtime
from adjoin.svg.markup import tag
from adjoin.svg.picture import Picture
from adjoin.svg.prose import prose
from adjoin.widgets.view import View, html, row

#: Work yields as it goes: a sentence, and the pictures to show with it.
Work = Callable[[], Iterator[tuple[str, list[Picture]]]]


def note(sentence: str) -> str:
    return tag("div", prose(sentence), class_="adjoin-note", role="status")


def solver_remark() -> str:
    """What to expect of the solver on this computer."""
    if reason := runtime.why_unavailable():
        return f"The solver is much slower here, as {reason}."
    return "The very first time, the solver needs a little while to compile."


class OnRequest(View):
    """Shows `before` until the button is pressed, and then whatever `work` yields."""

    def __init__(self, label: str, before: Picture, work: Work) -> None:
        super().__init__()
        self._before, self._work = before, work
        self.status, self.stage = html(), html(before.svg)
        self.start = self.button(label, self._run, button_style="primary")
        self.arrange(row(self.start), self.status, self.stage)

    def _run(self) -> None:
        for sentence, pictures in self._work():
            self.status.value = note(sentence)
            spaced = (tag("div", picture.svg, style="margin-bottom:8px") for picture in pictures)
            self.stage.value = "".join(spaced)

    def still(self) -> Picture:
        return self._before
