"""The buttons beneath a failed check."""

from typing import Any

import ipywidgets

from adjoin.course.advice import hint
from adjoin.course.results import Result
from adjoin.course.walkthrough import trace
from adjoin.widgets.view import View, html, row, set_shown


class Offers(View):
    """Offers to step through the call that failed, and to give the hints one at a time."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result
        self._hints = html()
        self._traced = ipywidgets.VBox()
        self._trace = self.button("Step through this call", self.show_trace, icon="search")
        hints = self.button("Give me a hint", self.show_hint, icon="lightbulb-o")
        set_shown(self._trace, bool(result.arguments))
        self.arrange(row(self._trace, hints), self._hints, self._traced)

    def show_trace(self) -> None:
        assert self.result.answer is not None and self.result.arguments is not None
        self._traced.children = (trace(self.result.answer, *self.result.arguments),)
        set_shown(self._trace, False)

    def show_hint(self) -> None:
        self._hints.value = hint(self.result.name).html

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # Where widgets do not show, the result's own last line makes the same offers.
        return {**ipywidgets.VBox._repr_mimebundle_(self, **options), "text/plain": ""}
