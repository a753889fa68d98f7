"""Kaggle's ConnectX: using its agents as players, and writing a player as a file to submit.

On Kaggle a board is one flat list from the top left, with 0 for empty and 1 or 2 for a piece.
An agent takes an observation and a configuration, and returns a column counted from 0.
"""

import base64
import inspect
import io
import os
import sys
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from pathlib import Path
from time import process_time
from typing import Any

from adjoin.board import Board
from adjoin.computer.contests.referee import (
    OVERTIME_FACTOR,
    Entrant,
    PlayerFunction,
    ask_for_move,
    make_player,
    player_name,
    value_from_outcome,
)
from adjoin.computer.player_export import file_text, kept_name
from adjoin.files.disk import kit_folder, save_bytes
from adjoin.files.reading import decode_python
from adjoin.grid import EMPTY, Cell
from adjoin.running.guard import RunLimits
from adjoin.running.loading import load_source
from adjoin.running.runner import run

Agent = Callable[..., Any]

SECONDS = 2  # for a move
OVERTIME = OVERTIME_FACTOR * SECONDS  # seconds by which an agent may overrun, in a whole game
PACKAGE = Path(__file__).parents[1]
NOT_FOR_PLAYING = {"kit", "widgets", "course", "classroom", "commands", "cli.py", "__pycache__"}
HEADING = '"""An agent for Kaggle\'s ConnectX, written by adjoin.to_kaggle."""\n'
SUBMISSION = """{heading}

def _unpack_adjoin(archive):
    import atexit, base64, io, shutil, sys, tempfile, zipfile

    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(base64.b64decode(archive))).extractall(folder)
    sys.path.insert(0, folder)


_unpack_adjoin("{archive}")

{player}

def connectx_agent(observation, configuration):  # Kaggle calls the last function in the file.
    from adjoin.computer.kaggle import board_of

    return int({name}(board_of(observation, configuration))[1])
"""


class Fields(dict[str, Any]):
    """A dictionary whose keys are also attributes, since agents use both forms."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"There is no {name!r}, only {', '.join(self)}.")
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def board_of(observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> Board:
    """Convert Kaggle's observation and configuration to a `Board`.

    >>> board_of({"board": [0, 0, 1, 2], "mark": 1}, {"columns": 2, "inarow": 2}).grid
    ('  ', 'xo')
    """
    cells, width = "".join(" xo"[mark] for mark in observation["board"]), configuration["columns"]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    turn, connect = " xo"[observation["mark"]], configuration["inarow"]
    return Board.from_rows(rows, turn=turn, connect=connect, gravity=True, players="xo")


def _kaggle_arguments(board: Board, seconds: float, overtime: float) -> tuple[Fields, Fields]:
    """Convert a `Board` to Kaggle's observation and configuration."""
    cells = "".join(board.grid)
    has_floating_piece = any(
        one != EMPTY == below for one, below in zip(cells, cells[board.columns :], strict=False)
    )
    if (
        not board.gravity
        or len(board.players) != 2
        or has_floating_piece
        or set(cells) - {EMPTY, *board.players}
    ):
        raise ValueError(
            "A Kaggle agent knows only games for two with gravity, with no forbidden cell and no "
            "piece in the air."
        )
    # Agents count on mark 1 having started, so the marks follow the pieces and not the letters.
    step = len(cells) - cells.count(EMPTY)
    mark = 1 + step % 2
    flat = [0 if one == EMPTY else mark if one == board.turn else 3 - mark for one in cells]
    rules = Fields(rows=board.rows, columns=board.columns, inarow=board.connect)
    rules.update(actTimeout=seconds, timeout=seconds, agentTimeout=OVERTIME)
    rules.update(episodeSteps=1000, runTimeout=1200)
    return Fields(board=flat, mark=mark, step=step, remainingOverageTime=overtime), rules


@dataclass
class _Seat:
    """An agent's state in one game: its remaining overtime, and the board after its last move."""

    agent: Agent
    overtime: float
    board: Board

    def continues_with(self, board: Board) -> bool:
        return any(self.board.play(cell) == board for cell in self.board.legal_moves())


class KagglePlayer:
    """A player that asks a Kaggle agent. With `load`, each side of each game gets a new agent."""

    def __init__(self, agent: Agent, load: Callable[[], Agent] | None = None) -> None:
        self.agent, self.__name__ = agent, player_name(agent)
        self._load, self._is_used = load, False
        self._seats: dict[str, _Seat] = {}
        self.set_clock(SECONDS)

    def set_clock(self, seconds: float) -> None:
        """Set the seconds for one move. The overtime for a game is scaled to match."""
        self.seconds, self.overtime = seconds, OVERTIME_FACTOR * seconds

    def __call__(self, board: Board) -> Cell:
        started, seat = process_time(), self._seats.pop(board.turn, None)
        if not (seat and seat.continues_with(board)):
            agent = self._load() if self._load and self._is_used else self.agent
            seat, self._is_used = _Seat(agent, self.overtime, board), True
        code = seat.agent.__code__ if inspect.isfunction(seat.agent) else None
        shown = _kaggle_arguments(board, self.seconds, seat.overtime)
        column = seat.agent(*shown[: code.co_argcount or 2] if code else shown)
        seat.overtime -= max(0, process_time() - started - self.seconds)
        if seat.overtime < 0:
            raise TimeoutError(f"The agent has used up its {self.overtime:g} s of overtime.")
        moves = {cell[1]: cell for cell in board.legal_moves()}
        if not (isinstance(column, Integral) and int(column) in moves):
            raise ValueError(
                f"The agent returned {column!r:.60}. It must return a column that has room, "
                f"counted from 0: one of {sorted(moves)}."
            )
        seat.board, self._seats[board.turn] = board.play(moves[int(column)]), seat
        return moves[int(column)]

    def __repr__(self) -> str:
        return f"from_kaggle({self.__name__})"


def from_kaggle(agent: Agent | str | os.PathLike[str]) -> PlayerFunction:
    """Make a player from `agent(observation, configuration)`, or from a submission file.

    >>> def last_column(observation, configuration):
    ...     return configuration.columns - 1
    >>> from_kaggle(last_column)(Board.classic())
    (5, 6)
    """
    if isinstance(agent, str | os.PathLike):
        load = partial(_load_agent, Path(agent).resolve(), decode_python(Path(agent).read_bytes()))
        return KagglePlayer(load(), load)
    if not callable(agent):
        raise TypeError(
            f"Give an agent, with no brackets after its name, or its file, not {agent!r:.60}."
        )
    return KagglePlayer(agent)


def _load_agent(path: Path, source: str) -> Agent:
    """Run a submission file as Kaggle does, and return its last function."""
    names: dict[str, Any] = {"__file__": str(path)}
    sys.path.append(str(path.parent))
    try:
        load = partial(load_source, source, str(path), names)
        outcome = run(load, (), RunLimits(processor_seconds=OVERTIME))
    finally:
        sys.path.remove(str(path.parent))
    value_from_outcome(outcome, path.name, OVERTIME)
    if not (functions := [each for each in names.values() if callable(each)]):
        raise ValueError(f"{path} defines no function. A submission ends with its agent.")
    agent: Agent = functions[-1]
    return agent


def to_kaggle(player: Entrant, path: str | os.PathLike[str]) -> Path:
    """Write a level or a player as one file to submit to Kaggle, with the part of the kit it needs.

    An existing file is replaced only if this function wrote it.
    """
    path = Path(path)
    if path.is_file() and (old := path.read_bytes()) and not old.startswith(HEADING.encode()):
        raise FileExistsError(f"{path} holds something else. Give the submission another name.")
    player = make_player(player)
    ask_for_move(player, Board.classic("44"))
    parts = {"archive": _packed_kit(), "player": file_text(player), "name": kept_name(player)}
    save_bytes(SUBMISSION.format(heading=HEADING, **parts).encode(), path)
    return path


def _packed_kit() -> str:
    files = {path.relative_to(PACKAGE): path for path in PACKAGE.rglob("*") if path.is_file()}
    files = {name: path for name, path in files.items() if NOT_FOR_PLAYING.isdisjoint(name.parts)}
    files |= {Path("kit", "boards", path.name): path for path in kit_folder("boards").iterdir()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted(files.items()):
            entry = zipfile.ZipInfo(f"adjoin/{name.as_posix()}")
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return base64.b64encode(packed.getvalue()).decode()
