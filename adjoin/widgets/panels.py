"""The frame that the play widget and the editor share: a board with a panel beside it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import local
from typing import Any

import ipywidgets

from adjoin.board import Board
from adjoin.computer.fast import runtime
from adjoin.grid import Cell
from adjoin.svg.geometry import Geometry
from adjoin.svg.markup import escaped, tag
from adjoin.svg.palette import piece_colours
from adjoin.svg.prose import prose
from adjoin.widgets.model import Model, Note
from adjoin.widgets.surface import SURFACE_CSS, Surface
from adjoin.widgets.view import View, html, style_sheet

_NARROWEST_STAGE = 330


class BoardView(View):
    """A view of a model. `render` is called after every change, from whichever thread made it."""

    def __init__(self, model: Model, on_click: Callable[[Cell], None]) -> None:
        super().__init__(SURFACE_CSS + style_sheet("panels"))
        self.model = model
        self.status = html("", "adjoin-status")
        self.notes = html()
        self.surface = Surface(lambda cell: self.guarded(partial(on_click, cell))())
        self.stage = stack(self.status, self.surface, kind="adjoin-stage")
        self._this_thread = local()
        model.background.on_error = self.report
        model.watchers.append(self._redraw)

    def lay_out(
        self, below: Iterable[ipywidgets.Widget], side: Iterable[ipywidgets.Widget]
    ) -> None:
        self.stage.children = (self.status, self.surface, *below, self.notes)
        columns = [self.stage, stack(*side, kind="adjoin-side")]
        self.columns = ipywidgets.Box(columns, _dom_classes=["adjoin-columns"])
        self.arrange(self.columns)

    def render(self) -> None:
        raise NotImplementedError

    def is_waiting(self) -> bool:
        """Whether the user is waiting for a search, and so should hear of a compile."""
        raise NotImplementedError

    def watch(self, control: ipywidgets.Widget, action: Callable[[Any], object]) -> Any:
        """The control, calling `action` with each value that the user (not `render`) gives it."""

        def changed(change: Any) -> None:
            if not getattr(self._this_thread, "rendering", False):
                self.guarded(partial(action, change.new))()

        control.observe(changed, "value")
        return control

    def show_status(self, board: Board, letter: str | None, words: str) -> None:
        """The line above the board, led by a disc in this letter's colour."""
        colour = piece_colours(board.players).get(letter or "")
        chip = tag("span", "", class_="adjoin-chip", style=f"background:{colour}") if colour else ""
        self.status.value = tag("div", chip, escaped(words), role="status")
        at = Geometry(board.rows, board.columns)
        self.stage.layout.width = f"{max(at.width * at.scale, _NARROWEST_STAGE)}px"

    def show_notes(self, notes: Iterable[Note], notices: Iterable[str] = ()) -> None:
        """The sentences below the board. `notices` are the players' own, such as a wait."""
        if self.is_waiting():
            notices = [*notices, runtime.notice()]
        extra = [Note(str(notice)) for notice in dict.fromkeys(notices) if notice]
        self.notes.value = "".join(map(note_html, [*notes, *extra]))

    def _redraw(self) -> None:
        with self._rendering():
            self.render()

    @contextmanager
    def _rendering(self) -> Iterator[None]:
        self._this_thread.rendering = True
        try:
            yield
        finally:
            self._this_thread.rendering = False


def note_html(note: Note) -> str:
    role = "alert" if note.tone == "bad" else "status"
    return tag("div", prose(note.text), class_=f"adjoin-note adjoin-{note.tone}", role=role)


def faint(words: str) -> str:
    return tag("div", escaped(words), class_="adjoin-faint") if words else ""


def heading(words: str) -> ipywidgets.HTML:
    return html(escaped(words), "adjoin-heading")


def stack(*children: ipywidgets.Widget, kind: str = "adjoin-stack") -> ipywidgets.VBox:
    return ipywidgets.VBox(children, _dom_classes=[kind])
