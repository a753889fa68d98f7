"""Games are kept on disk as they are played, so that another sitting can continue them.

Each game has a file of its own, so widgets and notebooks never write over one another. Nobody has
asked for these files, so a failure to write or read one is passed over.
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
from adjoin.widgets.play.table import Table

FOLDER = Path(records.FOLDER, "games")
MOST_GAMES = 20


class Keeper:
    """Writes the table's game whenever it changes, once a person has played in it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._game: Game | None = None
        self._text = ""
        self._path: Path | None = None
        self._follow()
        table.watchers.append(self._follow)  # last, so that the move is on its way to the page

    def _follow(self) -> None:
        table, text = self._table, dumps(self._table.game)
        if table.game is not self._game:
            self._game, self._path = table.game, None
        elif text != self._text and table.is_begun and not table.is_watched:
            with suppress(OSError):
                self._write(text)
        self._text = text

    def _write(self, text: str) -> None:
        # The name holds the time, since not every disk's own clock is fine enough to sort by.
        name = f"{time.time_ns():020}-{token_hex(2)}.m"
        if records.remember(f"{FOLDER.name}/{name}", text.encode()):
            old, self._path = self._path, FOLDER / name
            if old:
                old.unlink(missing_ok=True)
            for stale in _latest_first()[MOST_GAMES:]:
                stale.unlink(missing_ok=True)


def unfinished_games() -> Iterator[Game]:
    """The kept games that can be continued, the one last played first."""
    later: list[Game] = []
    for path in _latest_first():
        try:
            game = load(path)
            check_fits(game.board)
        except (OSError, BoardError):
            continue
        if (game.moves or game.undone) and not any(_carries_on(other, game) for other in later):
            later.append(game)
            if not game.board.is_over:
                yield game


def _latest_first() -> list[Path]:
    with suppress(OSError):
        return sorted(FOLDER.glob("[0-9]*.m"), reverse=True) if records.are_kept() else []
    return []


def _carries_on(later: Game, game: Game) -> bool:
    """Whether `later` is the same game, continued."""
    line, longer = game.moves + game.undone, later.moves + later.undone
    return later.start == game.start and longer[: len(line)] == line
