"""A worker's part in the arena: loading one player, and answering for it move by move."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from math import inf
from pathlib import Path
from typing import Any

from adjoin.board import Board
from adjoin.classroom.sandbox.serving import Channel
from adjoin.classroom.submissions.files import original_name
from adjoin.classroom.submissions.kernel import Kernel, start_ipython
from adjoin.classroom.submissions.programs import Program
from adjoin.computer import Solver, player
from adjoin.computer.compiled import runtime
from adjoin.computer.contests.matches import match, seeded
from adjoin.computer.contests.referee import PlayerError, PlayerFunction, move_in
from adjoin.computer.kaggle import KagglePlayer
from adjoin.computer.learning.learnt import Learnt
from adjoin.computer.levels import TABLE, Player
from adjoin.course import saved_players
from adjoin.course.checker import stubs
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.running.guard import RunLimits
from adjoin.running.libraries import restore_libraries, restore_libraries_of
from adjoin.running.runner import run
from adjoin.running.source import functions_used_by, is_own_function

COMPILED = "compiled"  # The folder, in a worker's own, with its copy of the compiled searches.
LOAD_SECONDS = 60  # For one statement, which may be training the player.
MOST_FAILURES_NOTED = 3
# The levels count nodes and not seconds, so that they are the same landmarks on any machine.
COMPILED_EFFORT, PLAIN_EFFORT = 300_000, 10_000
#: The methods by which the kit chooses a move.
KITS_THINKING = [
    *((Player, "__call__"), (Player, "thinking"), (Learnt, "__call__")),
    *((Solver, "solve"), (Solver, "analyse")),
]


@dataclass(frozen=True)
class StudentJob:
    """Play as the function of this `name`, or with None as the program's Kaggle agent."""

    program: Program
    name: str | None
    board: Board
    seconds: float


@dataclass(frozen=True)
class LevelJob:
    """`compiled` is the teacher's folder of compiled searches, if there is one."""

    name: str
    board: Board
    compiled: Path | None


def prepare(_: list[str]) -> None:
    start_ipython()


def play_as_level(job: LevelJob, channel: Channel) -> None:
    if job.compiled:
        os.environ["NUMBA_CACHE_DIR"] = str(job.compiled.parent)
    is_fast = TABLE[job.name].compiled and runtime.available()
    level = player(job.name, effort=COMPILED_EFFORT if is_fast else PLAIN_EFFORT)
    if is_fast:  # Any compiling is done now, before there is a clock.
        match(job.name, "random", board=job.board, games=1, effort=1, seed=0)
    _answer_moves(level, job.board, channel, ["ready", job.name, False], [])


def play_as_student(job: StudentJob, channel: Channel) -> None:
    """If the program has the player, this says ["ready", its name, whether it is an agent]."""
    os.environ["NUMBA_CACHE_DIR"] = str(Path(COMPILED).resolve())
    kernel = Kernel(job.program, channel, LOAD_SECONDS, [job.name] if job.name else [])
    name, found = _load_kept(kernel) if is_kept(job.program, job.name) else _load(kernel, job.name)
    if found is None:
        return
    if isinstance(found, KagglePlayer):
        found.set_clock(job.seconds)
    seconds = job.seconds + getattr(found, "overtime", 0)

    def move(board: Board) -> Cell:
        outcome = run(found, (board,), RunLimits(inf, seconds, megabytes=inf), quiet=False)
        restore_libraries_of(found)
        return move_in(outcome, board, name, seconds)

    ready = ["ready", name, isinstance(found, KagglePlayer)]
    _answer_moves(move, job.board, channel, ready, _note_the_kits_thinking())


def _answer_moves(
    mover: PlayerFunction, start: Board, channel: Channel, message: list[Any], asked: list[str]
) -> None:
    """To each [moves, seed], reply ["move", cell, whether the kit chose] or ["fault", why]."""
    while True:
        moves, seed = channel.ask(*message)
        try:
            with seeded(seed):
                message = ["move", mover(Game(start, moves).board), bool(asked)]
        except PlayerError as error:
            message = ["fault", str(error)]


def _note_the_kits_thinking() -> list[str]:
    """A list that is no longer empty once a level, a learnt player or the solver has been asked."""
    asked: list[str] = []

    def noting(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def noted(*arguments: Any, **options: Any) -> Any:
            asked[:] = [method.__name__]
            return method(*arguments, **options)

        return noted

    for kind, name in KITS_THINKING:
        setattr(kind, name, noting(getattr(kind, name)))
    return asked


def kept_name(program: Program) -> str | None:
    """The player's name, if this is a file in `my_players`."""
    is_in_folder = program.path.parent.name == saved_players.FOLDER and program.is_script
    return Path(original_name(program.path.name)).stem if is_in_folder else None


def is_kept(program: Program, name: str | None) -> bool:
    return name is not None and kept_name(program) == name


def _load_kept(kernel: Kernel) -> tuple[str, Any]:
    name, found = kernel.program.name, None
    try:
        if kernel.may_start("kept", name):
            found = saved_players.load_player(kernel.path)
    except ValueError as error:
        kernel.note(f"{name} is left out. {error}")
    restore_libraries()
    return str(kept_name(kernel.program)), found if found and _is_finished(found) else None


def _load(kernel: Kernel, name: str | None) -> tuple[str, Any]:
    kernel.run()
    if name is None:
        agents = [(key, each) for key, each in kernel.names.items() if _is_agent(each)]
        name, found = agents[-1] if agents else ("", None)
    else:
        finished = [each for each, _ in kernel.history[name] if _is_finished(each)]
        found = finished[-1] if finished else None
    if found is None:
        errors = [each for each in kernel.failures if not each.source]
        is_lost = name in kernel.program.definitions() and name not in kernel.names
        for failure in errors[:MOST_FAILURES_NOTED] if is_lost else ():
            kernel.note(str(failure))
        return name, None
    found = kernel.names[name] = kernel.ready(found)
    return name, KagglePlayer(found) if _is_agent(found) else found


def _is_finished(found: Any) -> bool:
    """Whether it is written, and so is every function of the student's that it calls."""
    return not any(map(stubs.is_stub, functions_used_by(found)))


def _is_agent(thing: Any) -> bool:
    """Whether it takes an observation, by one of the usual names, and at most one more thing."""
    if not (inspect.isfunction(thing) and is_own_function(thing) and _is_finished(thing)):
        return False
    parameters = list(inspect.signature(thing).parameters.values())
    needed = [each for each in parameters if each.default is each.empty]
    return len(parameters) in (1, 2) and (
        parameters[0].name.lstrip("_") in ("obs", "observation")
        or (thing.__name__.endswith("agent") and len(needed) == 2)
    )
