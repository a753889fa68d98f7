"""Scripts of lines to type, and running a student's program on one in a scratch folder."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from adjoin.board import Board
from adjoin.course.calls import Call, call
from adjoin.files import dumps
from adjoin.grid import EMPTY, Cell, from_one

TWO_PLAYERS, AGAINST_COMPUTER, EXIT = "1", "2", "3"
FIRST_FILE, SECOND_FILE, SAVED_FILE = "board.m", "other.m", "saved.m"

STEPS = 50_000
STEPS_A_CELL = 4_000  # A program may scan the whole board several times for each move.
STEPS_FOR_A_COMPUTER = 400_000  # A student's computer may search ahead.
MOST_READ = 10_000


def board_of(*rows: str, turn: str = "x") -> Board:
    """A board with the course's rules, written with dots for its empty cells."""
    return Board.from_rows([row.replace(".", EMPTY) for row in rows], turn=turn, players="xo")


def move_text(cell: Cell) -> str:
    return "{} {}".format(*from_one(cell))


@dataclass(frozen=True)
class Script:
    """Lines to type, the board files that they mention, and the position that they lead to.

    >>> Script.start(board_of("...")).play((0, 2)).lines
    ('1', 'board.m', '1 3')
    """

    lines: tuple[str, ...]
    files: Mapping[str, Board]
    board: Board

    @classmethod
    def start(cls, board: Board, mode: str = TWO_PLAYERS) -> Script:
        return cls((mode, FIRST_FILE), {FIRST_FILE: board}, board)

    def type(self, *lines: str) -> Script:
        """More lines, which must leave the position as it is."""
        return replace(self, lines=(*self.lines, *lines))

    def play(self, cell: Cell) -> Script:
        return replace(self.type(move_text(cell)), board=self.board.play(cell))

    def switch(self, command: str, board: Board) -> Script:
        """Go on with another board, by `load game` or by a choice at the menu."""
        lines = (*self.lines, command, SECOND_FILE)
        return Script(lines, {**self.files, SECOND_FILE: board}, board)

    def save(self) -> Script:
        return self.type("save game", SAVED_FILE)


@dataclass(frozen=True)
class Run:
    """What a program did with some lines.

    `screens[n]` is all that it had printed when it asked for line n. `written` has the text of each
    new file, as it was when the lines ran out.
    """

    call: Call
    screens: list[str]
    written: dict[str, str]

    @property
    def is_waiting(self) -> bool:
        """Whether it took every line, and asked for another."""
        return self.call.stopped == "input"

    @property
    def has_left(self) -> bool:
        """Whether it came to an end by itself, without an error."""
        return self.call.error is None or self.call.stopped == "exit"


@dataclass(frozen=True)
class Program:
    """A student's class, and the scratch folder in which it runs."""

    make: Callable[[], Any]
    folder: Path


@contextmanager
def in_scratch_folder(make: Callable[[], Any]) -> Iterator[Program]:
    with TemporaryDirectory(prefix="adjoin-", ignore_cleanup_errors=True) as name:
        yield Program(make, Path(name))


def run(program: Program, lines: tuple[str, ...], files: Mapping[str, Board]) -> Run:
    """Start the program anew at its menu, among these files alone, and type the lines."""
    unread = iter(lines)
    screens: list[str] = []
    written: dict[str, str] = {}

    def keyboard(screen: str) -> str | None:
        screens.append(screen)
        if (line := next(unread, None)) is None:
            # Read now: stopping the program would close a file that it forgot to close.
            new = [path for path in _files_in(program.folder) if path.name not in files]
            written.update({path.name: _text_of(path) for path in new})
        return line

    for path in _files_in(program.folder):
        with suppress(PermissionError):  # Windows keeps a file that the last run left open.
            path.unlink()
    for name, board in files.items():
        (program.folder / name).write_text(dumps(board), encoding="utf-8")
    steps = STEPS + STEPS_A_CELL * sum(board.rows * board.columns for board in files.values())
    if lines[:1] == (AGAINST_COMPUTER,):
        steps += STEPS_FOR_A_COMPUTER
    with chdir(program.folder):
        outcome = call(lambda: program.make().main_menu(), (), steps, keyboard=keyboard)
    return Run(outcome, screens, written)


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


def _text_of(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MOST_READ)


def saved_board(text: str) -> Board | None:
    """The board in a file of the course's own format. Spaces at a row's end may be left off.

    The kit's reader would not do here, because it forgives the very slips that a student should
    hear about. Lines after the rows are the program's own affair.
    """
    try:
        size, turn, *lines = text.splitlines()
        rows, columns = map(int, size.split())
        grid = [line.rstrip().lower().ljust(min(columns, MOST_READ)) for line in lines[:rows]]
        board = Board.from_rows(grid, turn=turn.strip().lower(), players="xo")
    except ValueError:
        return None
    return board if (board.rows, board.columns) == (rows, columns) else None
