"""The parts that the play widget and the editor share: the board's layout and the file panel."""

import operator
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from threading import local
from typing import Any

import ipywidgets

from adjoin.board import Board
from adjoin.computer.compiled import runtime
from adjoin.files import dumps, holds_board, load, loads, save
from adjoin.files.disk import find_board_file, save_path
from adjoin.game import Game
from adjoin.grid import BoardError, Cell
from adjoin.pictures.board import Geometry
from adjoin.pictures.markup import escaped, tag
from adjoin.pictures.palette import piece_colours
from adjoin.widgets import front_end
from adjoin.widgets.model import Model, Note
from adjoin.widgets.surface import SURFACE_CSS, ClickableBoard
from adjoin.widgets.view import View, html, note, row, set_shown, style_sheet

_MIN_STAGE_WIDTH = 330  # Pixels. The stage is the column that holds the board.


class BoardView(View):
    """A clickable board that shows a `Model`. Subclasses add controls and implement `render`."""

    def __init__(self, model: Model, on_click: Callable[[Cell], None]) -> None:
        super().__init__(SURFACE_CSS + style_sheet("panels"))
        self.model = model
        self.status = html("", "adjoin-status")
        self.notes = html()
        self.surface = ClickableBoard(lambda cell: self.as_callback(partial(on_click, cell))())
        self.stage = stack(self.status, self.surface, css_class="adjoin-stage")
        self._thread_state = local()
        dispatch: Callable[[Callable[[], object]], object] = operator.call
        if not front_end.SHOWS_THREAD_UPDATES:
            dispatch = queue = front_end.UpdateQueue(model.background.is_busy, self.show_error)
            self.hidden_children.append(queue.clock)
        model.background.on_error = lambda error: dispatch(partial(self.show_error, error))
        model.observers.append(partial(dispatch, self._redraw))

    def set_layout(
        self, below: Iterable[ipywidgets.Widget], side: Iterable[ipywidgets.Widget]
    ) -> None:
        """Show the board, with the widgets `below` under it and the widgets `side` beside it."""
        self.stage.children = (self.status, self.surface, *below, self.notes)
        columns = [self.stage, stack(*side, css_class="adjoin-side")]
        self.columns = ipywidgets.Box(columns, _dom_classes=["adjoin-columns"])
        self.arrange(self.columns)

    def render(self) -> None:
        """Update the widgets from the model. This is called after each change, under the lock."""
        raise NotImplementedError

    def close(self) -> None:
        if hasattr(self, "model"):  # `__init__` may have failed.
            self.model.close()
        super().close()

    def bind(self, control: ipywidgets.Widget, action: Callable[[Any], object]) -> Any:
        """Return `control`, set to call `action(value)` when the user (not `render`) changes it."""

        def on_change(change: Any) -> None:
            if not getattr(self._thread_state, "rendering", False):
                self.as_callback(partial(action, change.new))()

        control.observe(on_change, "value")
        return control

    def show_status(self, board: Board, letter: str | None, text: str) -> None:
        """Show `text` above the board, after a disc in the colour of `letter`, if there is one."""
        colour = piece_colours(board.players).get(letter or "")
        chip = tag("span", "", class_="adjoin-chip", style=f"background:{colour}") if colour else ""
        self.status.value = tag("div", chip, escaped(text), role="status")
        geometry = Geometry(board.rows, board.columns)
        width = max(geometry.width * geometry.scale, _MIN_STAGE_WIDTH)
        self.stage.layout.width = f"{width}px"

    def show_notes(self, notes: Iterable[Note], notices: Iterable[str] = ()) -> None:
        """Show notes below the board, followed by the players' `notices` and any compile notice."""
        if self.model.background.tasks:
            notices = [*notices, runtime.notice()]
        extra = [Note(str(notice)) for notice in dict.fromkeys(notices) if notice]
        self.notes.value = "".join(map(note_html, [*notes, *extra]))

    def _redraw(self) -> None:
        self._thread_state.rendering = True
        try:
            with self.model.background.lock:
                self.render()
        finally:
            self._thread_state.rendering = False


class FilePanel:
    """The controls to save, load, download and upload a game.

    `get_game()` returns the game to save. `on_load(game, message)` receives a loaded game.
    """

    def __init__(
        self,
        view: BoardView,
        get_game: Callable[[], Game],
        on_load: Callable[[Game, str], None],
        name: str,
    ) -> None:
        self._model, self._get_game, self._on_load = view.model, get_game, on_load
        self._default_name = name
        self._own_file: tuple[Game, Path, bytes] | None = None
        self._path_to_replace: Path | None = None

        self.name = ipywidgets.Text(name, description="File name")
        self.upload = front_end.upload_button(
            lambda *file: view.as_callback(partial(self._on_upload, *file))()
        )
        self.download = html("", "adjoin-download")
        self._question = html()
        answers = row(view.button("Replace", self._replace), view.button("Cancel", self._dismiss))
        self._confirmation = stack(self._question, answers)
        buttons = view.button("Save", self.save), view.button("Load", self.load)
        controls = row(*buttons, self.download, self.upload)
        self.widget = stack(heading("File"), self.name, controls, self._confirmation)
        self.widget.add_class("adjoin-files")

        view.bind(self.name, lambda _: self._on_rename())
        self._dismiss()

    def render(self) -> None:
        """Update the download link to the current game."""
        content = b64encode(dumps(self._get_game()).encode()).decode()
        name = PurePath(self.name.value.strip(" '\"")).name or self._default_name
        address = f"data:application/octet-stream;base64,{content}"
        self.download.value = tag("a", "Download", download=name, href=address)

    def save(self) -> None:
        """Save the game under the typed name, and ask first if that would replace another file."""
        with self._file_action():
            path = save_path(self.name.value)
            if not path.exists() or self._is_own_file(path):
                self._write(path)
            else:
                kind = "already exists" if holds_board(path) else "exists and is not a board"
                self._path_to_replace = path
                self._question.value = note(f"{path} {kind}. Replace it?", "warning")
                set_shown(self._confirmation, True)

    def load(self) -> None:
        with self._file_action():
            game = load(self.name.value)
            self._own_file = game, find_board_file(self.name.value).resolve(), dumps(game).encode()
            self._on_load(game, f"Loaded {self.name.value.strip()}.")

    def _on_upload(self, content: bytes, name: str) -> None:
        with self._file_action():
            self._on_load(loads(content, name=name), f"Loaded {name}.")

    def _is_own_file(self, path: Path) -> bool:
        """Return whether the current game was saved to or loaded from the file, still unchanged."""
        if self._own_file is None:
            return False
        game, own_path, content = self._own_file
        same_file = own_path == path.resolve() and path.stat().st_size == len(content)
        return game is self._get_game() and same_file and path.read_bytes() == content

    def _write(self, path: Path) -> None:
        game = self._get_game()
        save(game, path)
        self._own_file = game, path.resolve(), dumps(game).encode()
        self._model.show_note(f"Saved as {path}.", "good")

    def _replace(self) -> None:
        if path := self._path_to_replace:
            with self._file_action():
                self._write(path)

    def _dismiss(self) -> None:
        """Hide the question about replacing a file."""
        self._path_to_replace = None
        set_shown(self._confirmation, False)

    def _on_rename(self) -> None:
        with self._model.background.lock:
            self._dismiss()
            self.render()

    @contextmanager
    def _file_action(self) -> Iterator[None]:
        """Wrap one use of a file: take the lock, hide any question, and show errors as notes."""
        with self._model.background.lock:
            self._dismiss()
            try:
                yield
            except (OSError, BoardError) as error:
                self._model.show_note(str(error), "bad")


def note_html(message: Note) -> str:
    return note(message.text, message.tone, role="alert" if message.tone == "bad" else "status")


def faint(text: str) -> str:
    """Return the HTML of `text` in a faint colour, or "" for empty text."""
    return tag("div", escaped(text), class_="adjoin-faint") if text else ""


def heading(text: str) -> ipywidgets.HTML:
    return html(escaped(text), "adjoin-heading")


def stack(*children: ipywidgets.Widget, css_class: str = "adjoin-stack") -> ipywidgets.VBox:
    """Return a box that shows its children one below the other."""
    return ipywidgets.VBox(children, _dom_classes=[css_class])
