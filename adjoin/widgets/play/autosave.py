"""Save games while they are played, so that the user can continue them another day.

Each game has its own file, so widgets and notebooks never overwrite each other's games. The user
did not ask for these files, so errors in writing or reading them are ignored.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from adjoin.files import records
from adjoin.files.disk import load
from adjoin.files.writing import dumps
from adjoin.game import Game
from adjoin.grid import BoardError
from adjoin.widgets.model import check_fits
from adjoin.widgets.play.model import PlayModel

FOLDER = Path(records.FOLDER, "games")
MAX_GAMES = 20


class Autosaver:
    """Saves a play widget's game after every change, once a person has moved in the game."""

    def __init__(self, model: PlayModel) -> None:
        self._model = model
        self._game: Game | None = None
        self._text = ""
        self._path: Path | None = None
        self._save_if_changed()
        model.observers.append(self._save_if_changed)  # Last, so that drawing is not delayed.

    def _save_if_changed(self) -> None:
        model, text = self._model, dumps(self._model.game)
        if model.game is not self._game:
            self._game, self._path = model.game, None
        elif text != self._text and model.has_history and not model.is_computers_only:
            with suppress(OSError):
                self._write(text)
        self._text = text

    def _write(self, text: str) -> None:
        # The name holds the time, since modification times on some disks are too coarse to sort by.
        name = f"{time.time_ns():020}-{token_hex(2)}.m"
        if records.write_record(f"{FOLDER.name}/{name}", text.encode()):
            old, self._path = self._path, FOLDER / name
            if old:
                old.unlink(missing_ok=True)
            for stale in _latest_first()[MAX_GAMES:]:
                stale.unlink(missing_ok=True)


def unfinished_games() -> Iterator[Game]:
    """Yield the autosaved games that can be continued, the most recently played first."""
    later: list[Game] = []
    for path in _latest_first():
        try:
            game = load(path)
            check_fits(game.board)
        except (OSError, BoardError):
            continue
        was_continued = any(_is_continuation(other, game) for other in later)
        if (game.moves or game.undone) and not was_continued:
            later.append(game)
            if not game.board.is_over:
                yield game


def _latest_first() -> list[Path]:
    with suppress(OSError):
        return sorted(FOLDER.glob("[0-9]*.m"), reverse=True) if records.records_enabled() else []
    return []


def _is_continuation(later: Game, game: Game) -> bool:
    """Return whether `later` has the same start as `game`, and begins with all of its moves."""
    moves, later_moves = game.moves + game.undone, later.moves + later.undone
    return later.start == game.start and later_moves[: len(moves)] == moves
