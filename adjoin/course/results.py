"""What a check finds, and how that shows in a notebook and in a terminal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from adjoin.course.cards import Card, Exhibit
from adjoin.svg.picture import Picture

PASSED, FAILED, NOT_ATTEMPTED = "passed", "failed", "not attempted"


@dataclass(frozen=True)
class Complaint:
    """What is wrong with one call. Give `mistake` only if you are sure of it."""

    message: str
    mistake: str | None = None
    picture: Picture | None = None
    exhibits: Sequence[Exhibit] = ()


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of `check`. It is truthy only when the answer passed.

    `parts` has a result for each requirement of a larger exercise. `arguments` are those of the
    smallest call that went wrong.
    """

    name: str
    status: str
    message: str
    mistake: str | None = None
    exhibits: Sequence[Exhibit] = ()
    parts: Sequence[Result] = ()
    arguments: tuple[Any, ...] | None = None
    answer: Callable[..., Any] | None = field(default=None, compare=False)
    footer: str = ""

    def __bool__(self) -> bool:
        return self.status == PASSED

    @property
    def _named_mistake(self) -> str:
        return f" ({self.mistake})" if self.mistake else ""

    @property
    def card(self) -> Card:
        title = f"{self.name}: {self.status}{self._named_mistake}"
        parts = [replace(part.card, title=part.name + part._named_mistake) for part in self.parts]
        return Card(self.status, title, self.message, self.exhibits, parts, self.footer)

    @property
    def html(self) -> str:
        """The result with its boards drawn. It needs no style sheet, script or other file."""
        return self.card.html

    def __repr__(self) -> str:
        return repr(self.card)

    def _repr_html_(self) -> str:
        return self.html

    def _ipython_display_(self) -> None:
        from IPython.core.getipython import get_ipython
        from IPython.display import display

        display(self.card)  # type: ignore[no-untyped-call]
        if self.status == FAILED and self.answer and hasattr(get_ipython(), "kernel"):
            from adjoin.course.offers import Offers

            display(Offers(self))  # type: ignore[no-untyped-call]
