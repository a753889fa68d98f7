"""Saving and loading in a widget: by file name, and by download and upload."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

import ipywidgets

from adjoin.files import dumps, holds_board, load, loads, save
from adjoin.files.disk import saving_place
from adjoin.files.names import find
from adjoin.game import Game
from adjoin.grid import BoardError
from adjoin.svg.markup import tag
from adjoin.widgets.model import Note
from adjoin.widgets.panels import BoardView, heading, note_html, stack
from adjoin.widgets.view import html, row, set_shown


class Filing:
    """The file controls. `current` gives the game to save, and `opened` takes a loaded one."""

    def __init__(
        self,
        view: BoardView,
        current: Callable[[], Game],
        opened: Callable[[Game, str], None],
        name: str,
    ) -> None:
        self._model, self._current, self._opened = view.model, current, opened
        self._default_name = name
        self._own: tuple[Game, Path, bytes] | None = None
        self._asked_about: Path | None = None

        self.name = ipywidgets.Text(name, description="File name")
        self.upload = ipywidgets.FileUpload(description="Upload", icon="")
        self.upload.add_class("adjoin-button")
        self.download = html("", "adjoin-download")
        self._question = html()
        answers = row(view.button("Replace", self._replace), view.button("Cancel", self._ask))
        self._asking = stack(self._question, answers)
        buttons = view.button("Save", self.save), view.button("Load", self.load)
        controls = row(*buttons, self.download, self.upload)
        self.widget = stack(heading("File"), self.name, controls, self._asking)
        self.widget.add_class("adjoin-filing")

        view.watch(self.name, lambda _: self._renamed())
        view.watch(self.upload, self._uploaded)
        self._ask()

    def render(self) -> None:
        """Keep the download link on the game as it stands."""
        content = b64encode(dumps(self._current()).encode()).decode()
        name = PurePath(self.name.value.strip(" '\"")).name or self._default_name
        address = f"data:application/octet-stream;base64,{content}"
        self.download.value = tag("a", "Download", download=name, href=address)

    def save(self) -> None:
        with self._refusals():
            path = saving_place(self.name.value)
            if not path.exists() or self._is_own(path):
                self._write(path)
            else:
                kind = "already exists" if holds_board(path) else "exists and is not a board"
                self._ask(path, f"{path} {kind}. Replace it?")

    def load(self) -> None:
        with self._refusals():
            game = load(self.name.value)
            self._own = game, find(self.name.value).resolve(), dumps(game).encode()
            self._opened(game, f"Loaded {self.name.value.strip()}.")

    def _uploaded(self, files: tuple[Any, ...]) -> None:
        self.upload.value = ()  # or choosing the same file again would be no change
        for file in files:
            with self._refusals():
                self._opened(loads(file["content"], name=file["name"]), f"Loaded {file['name']}.")

    def _is_own(self, path: Path) -> bool:
        """Whether this very game was saved to the file or loaded from it, and it is unchanged."""
        if self._own is None:
            return False
        game, place, content = self._own
        same_file = place == path.resolve() and path.stat().st_size == len(content)
        return game is self._current() and same_file and path.read_bytes() == content

    def _write(self, path: Path) -> None:
        game = self._current()
        save(game, path)
        self._own = game, path.resolve(), dumps(game).encode()
        self._model.tell(f"Saved as {path}.", "good")

    def _replace(self) -> None:
        if path := self._asked_about:
            with self._refusals():
                self._write(path)

    def _ask(self, path: Path | None = None, question: str = "") -> None:
        """Put a question about a file, or with no arguments take it away."""
        self._asked_about = path
        self._question.value = note_html(Note(question, "warning"))
        set_shown(self._asking, path is not None)

    def _renamed(self) -> None:
        with self._model.background.lock:
            self._ask()
            self.render()

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        with self._model.background.lock:
            self._ask()
            try:
                yield
            except (OSError, BoardError) as refusal:
                self._model.tell(str(refusal), "bad")
