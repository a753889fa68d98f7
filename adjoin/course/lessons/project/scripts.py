"""Typing at a student's program as a person would, in a scratch folder, and describing the run."""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.checker.calls import Call, call
from adjoin.course.checker.errors import explain, why_stopped
from adjoin.files import dumps
from adjoin.grid import EMPTY, FORBIDDEN, Cell, to_one_based
from adjoin.pictures.board import draw
from adjoin.running.source import own_line

TWO_PLAYERS, AGAINST_COMPUTER, EXIT = "1", "2", "3"
FIRST_FILE, SECOND_FILE, SAVED_FILE = "board.m", "other.m", "saved.m"

STEPS = 50_000
STEPS_A_CELL = 4_000  # A program may scan the whole board several times for each move.
STEPS_FOR_A_COMPUTER = 400_000  # A student's computer may search ahead.
MOST_READ = 10_000
SCREEN_WIDTH = 60


def board_of(*rows: str, turn: str = "x") -> Board:
    """A board with the course's rules, written with dots for its empty cells."""
    return Board.from_rows([row.replace(".", EMPTY) for row in rows], turn=turn, players="xo")


def move_text(cell: Cell) -> str:
    return "{} {}".format(*to_one_based(cell))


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

    def save(self, name: str = SAVED_FILE) -> Script:
        return self.type("save game", name)

    def unplayed(self) -> Script:
        """The same game, as it was before the first move."""
        return Script.start(self.files[FIRST_FILE], self.lines[0])

    def one_move_more(self) -> Script:
        """A move typed after the game's end, which a menu will ignore."""
        grid = self.board.grid
        empty = [(row, cells.index(EMPTY)) for row, cells in enumerate(grid) if EMPTY in cells]
        return self.type(*map(move_text, empty[:1]))


@dataclass(frozen=True)
class Run:
    """What a program did with some lines.

    `screens[n]` is all that it had printed when it asked for line n, and `drawn[n]` all that it had
    displayed in a notebook. `written` has the text of each file when the lines ran out, and
    `closed` its text after the run. `crash` explains the exception that ended it, if one did.
    """

    call: Call
    screens: list[str]
    drawn: list[str]
    written: dict[str, str]
    closed: dict[str, str]
    crash: str

    @property
    def is_waiting(self) -> bool:
        """Whether it took every line, and asked for another."""
        return self.call.stopped == "input"

    @property
    def has_left(self) -> bool:
        """Whether it came to an end by itself, without an error."""
        return self.call.error is None or self.call.stopped == "exit"

    def question(self, number: int) -> str:
        """The last line with a word in it, when the program asked for this line of input."""
        lines = reversed(self.screens[number].splitlines())
        return next((line for line in lines if re.search(r"\w", line)), "")


@dataclass(frozen=True)
class Program:
    """A student's class, the scratch folder in which it runs, and how it wants a move typed.

    `runs` remembers what it did, since many requirements ask the same thing of it. If it is
    `walled`, its boards get forbidden cells along the right and the bottom, which no script sees.
    """

    make: Callable[[], Any]
    folder: Path
    runs: dict[object, Run] = field(compare=False)
    counts_from: int = 1
    column_first: bool = False
    walled: bool = False

    def worded(self, line: str) -> str:
        """A line of a script, with any move in it put this program's way."""
        if not re.fullmatch(r"-?\d+ -?\d+", line):
            return line
        numbers = [str(int(word) - 1 + self.counts_from) for word in line.split()]
        return " ".join(numbers[::-1] if self.column_first else numbers)


@contextmanager
def in_scratch_folder(
    make: Callable[[], Any], runs: dict[object, Run] | None = None
) -> Iterator[Program]:
    with TemporaryDirectory(prefix="adjoin-", ignore_cleanup_errors=True) as name:
        yield Program(make, Path(name), {} if runs is None else runs)


def run(program: Program, script: Script) -> Run:
    """A run that took the whole script. Any other raises `Unmet`, so a crash is told first."""
    outcome = attempt(program, script.lines, script.files)
    if outcome.is_waiting or (outcome.has_left and len(outcome.call.typed) == len(script.lines)):
        return outcome
    raise broke_down(outcome, script)


def attempt(program: Program, lines: tuple[str, ...], files: Mapping[str, Board]) -> Run:
    """Start the program anew at its menu, among these files alone, and type the lines."""
    lines = tuple(map(program.worded, lines))
    if (key := (lines, program.walled, *files.items())) not in program.runs:
        program.runs[key] = _run(program, lines, files)
    return program.runs[key]


def _run(program: Program, lines: tuple[str, ...], files: Mapping[str, Board]) -> Run:
    unread = iter(lines)
    screens: list[str] = []
    drawn: list[str] = []
    written: dict[str, str] = {}

    def texts() -> dict[str, str]:
        found = {path.name: _text_of(path) for path in _files_in(program.folder)}
        return {name: _unwalled(text) if program.walled else text for name, text in found.items()}

    def keyboard(screen: str) -> str | None:
        screens.append(screen)
        drawn.append(displayed())
        if (line := next(unread, None)) is None:
            written.update(texts())  # Stopping the program closes a file that it left open.
        return line

    for path in _files_in(program.folder):
        with suppress(PermissionError):  # Windows keeps a file that the last run left open.
            path.unlink()
    for name, board in files.items():
        (program.folder / name).write_text(
            dumps(_walled(board) if program.walled else board), encoding="utf-8"
        )
    steps = STEPS + STEPS_A_CELL * sum(board.rows * board.columns for board in files.values())
    if lines[:1] == (AGAINST_COMPUTER,):
        steps += STEPS_FOR_A_COMPUTER
    # The computer must make the same choices in a script, however often `3` is typed after it.
    seed = crc32(" ".join(lines).rstrip(f" {EXIT}").encode())
    with chdir(program.folder), _displays() as displayed:
        outcome = call(lambda: program.make().main_menu(), (), steps, keyboard=keyboard, seed=seed)
    crash = explain(outcome.error) if outcome.error and not outcome.stopped else ""
    closed = texts()
    return Run(outcome, screens, drawn, written or closed, closed, crash)


def _walled(board: Board) -> Board:
    rows = [row + FORBIDDEN for row in board.grid]
    return board_of(*rows, FORBIDDEN * len(rows[0]), turn=board.turn)


def _unwalled(text: str) -> str:
    board = saved_board(text)
    if board is None or min(board.rows, board.columns) < 2:
        return text
    return dumps(board_of(*(row[:-1] for row in board.grid[:-1]), turn=board.turn))


@contextmanager
def _displays() -> Iterator[Callable[[], str]]:
    """A function that gives all that has been displayed so far, in a notebook."""
    if "IPython" not in sys.modules:
        yield str
        return
    from IPython.utils.capture import capture_output

    with capture_output(stdout=False, stderr=False, display=True) as captured:
        yield lambda: "".join(str(each.data) for each in captured.outputs)


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


def _text_of(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MOST_READ)


@lru_cache(maxsize=64)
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


@dataclass(eq=False)
class Unmet(Exception):
    """A requirement is not met, as this run of this script shows.

    `seen` is what happened: the grid that was saved, the kind of exception, or how the game stood.
    """

    message: str
    outcome: Run | None = None
    script: Script | None = None
    shown: Sequence[Illustration] = ()
    mistake: str | None = None
    seen: object = None

    def exhibits(self) -> Iterator[Illustration]:
        """The line that broke down, what was typed on which boards, and the end of the screen."""
        if self.outcome is None:
            return
        got = self.outcome.call
        place = own_line(got.error) if got.error and not self.outcome.is_waiting else None
        if place and place.line:
            yield Illustration(f"Line {place.lineno}, in `{place.name}`", place.line, is_code=True)
        if got.typed:
            yield Illustration("Typed", "\n".join(line or "(just Enter)" for line in got.typed))
        for name, board in self.script.files.items() if self.script else ():
            yield pictured(f"`{name}`, {board.turn} to move", board)
        yield from self.shown
        if lines := last_lines(got.printed):
            yield Illustration("The last that it printed", "\n".join(lines))


def pictured(caption: str, board: Board) -> Illustration:
    return Illustration(caption, draw(board, cell_size=28 if board.columns <= 8 else 20))


def last_lines(screen: str, most: int = 12) -> list[str]:
    """The bottom of a narrow screen."""
    lines = screen[-2000:].rstrip().splitlines()
    wrapped = (textwrap.wrap(line, SCREEN_WIDTH, tabsize=4) or [""] for line in lines)
    return [part for parts in wrapped for part in parts][-most:]


def broke_down(outcome: Run, script: Script | None = None) -> Unmet:
    """For a program that crashed, hung or ended when it should have asked for another line."""
    typed, error = outcome.call.typed, outcome.call.error
    when = f"After {quoted(typed[-1])} was typed" if typed else "Before it asked for anything"
    if error is None:
        message = f"{when}, `main_menu` returned. It should do so only for `3` at the menu."
    elif outcome.call.stopped:
        message = f"{when}, your program {why_stopped(outcome.call)}"
    elif isinstance(error, AttributeError | TypeError) and not (typed or own_line(error)):
        message = (
            f"`AdjoinTheSpheres().main_menu()` could not start. Python says `{error}`. The class "
            "needs a method `main_menu`, and neither that nor `__init__` may need any argument "
            "but `self`."
        )
    else:
        message = f"{when}, your program stopped with an error. {outcome.crash}"
    mistake = "calls exit" if outcome.call.stopped == "exit" else None
    return Unmet(message, outcome, script, mistake=mistake, seen=type(error))


def quoted(line: str) -> str:
    return f"`{line}`" if line else "Enter alone"
