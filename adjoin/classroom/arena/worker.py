"""The arena's code that runs in a worker: it loads one player, and returns that player's moves."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from math import inf
from pathlib import Path
from typing import Any

from adjoin.board import Board
from adjoin.classroom.sandbox.worker_main import Channel
from adjoin.classroom.submissions.files import original_name
from adjoin.classroom.submissions.kernel import Kernel, start_ipython
from adjoin.classroom.submissions.programs import SubmittedFile
from adjoin.computer import Solver, player
from adjoin.computer.compiled import runtime
from adjoin.computer.contests.matches import match, seeded
from adjoin.computer.contests.referee import PlayerError, PlayerFunction, move_from_outcome
from adjoin.computer.kaggle import KagglePlayer
from adjoin.computer.learning.learnt import LearntPlayer
from adjoin.computer.levels import LEVEL_SETTINGS, Player
from adjoin.course import saved_players
from adjoin.course.checker import stubs
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.running.guard import RunLimits
from adjoin.running.libraries import restore_libraries, restore_libraries_of
from adjoin.running.runner import run
from adjoin.running.source import functions_used_by, is_own_function

COMPILED_FOLDER = "compiled"  # The subfolder of a worker's folder that holds the compiled searches.
LOAD_SECONDS = 60  # The limit for one statement. A statement may train the player.
# The levels count nodes and not seconds, so that they play equally well on any machine.
COMPILED_EFFORT, PLAIN_EFFORT = 300_000, 10_000
#: The methods by which the kit chooses a move.
KIT_MOVE_METHODS = [
    (Player, "__call__"),
    (Player, "move_job"),
    (LearntPlayer, "__call__"),
    (Solver, "solve"),
    (Solver, "analyse"),
    (Solver, "solve_job"),
    (Solver, "analyse_job"),
]


def prepare(_: list[str]) -> None:
    """Start IPython once, before the workers are forked."""
    start_ipython()


def play_as_level(name: str, start: Board, compiled: Path | None, channel: Channel) -> None:
    """Load one of the kit's levels, and answer requests for its moves in games from `start`.

    `compiled` is the teacher's cache of compiled searches, if there is one.
    """
    if compiled:
        os.environ["NUMBA_CACHE_DIR"] = str(compiled.parent)
    is_fast = LEVEL_SETTINGS[name].compiled and runtime.available()
    level = player(name, effort=COMPILED_EFFORT if is_fast else PLAIN_EFFORT)
    if is_fast:  # Compile the search before any move is timed.
        match(name, "random", board=start, games=1, effort=1, seed=0)
    _answer_moves(level, start, channel, ["ready"], [])


def play_as_student(
    program: SubmittedFile, name: str | None, start: Board, seconds: float, channel: Channel
) -> None:
    """Load the function `name`, or a Kaggle agent if it is None, and answer requests for moves.

    When the player is loaded, the worker sends ["ready", its name, whether it is a Kaggle agent].
    Return if there is no player.
    """
    os.environ["NUMBA_CACHE_DIR"] = str(Path(COMPILED_FOLDER).resolve())
    kernel = Kernel(program, channel, LOAD_SECONDS, [name] if name else [])
    if name and name == saved_player_name(program):
        function = _load_saved_player(kernel)
    else:
        name, function = _load_from_program(kernel, name)
    if function is None:
        return
    if isinstance(function, KagglePlayer):
        function.set_clock(seconds)
    seconds += getattr(function, "overtime", 0)

    def move(board: Board) -> Cell:
        outcome = run(function, (board,), RunLimits(inf, seconds, megabytes=inf), quiet=False)
        restore_libraries_of(function)
        return move_from_outcome(outcome, board, name, seconds)

    ready = ["ready", name, isinstance(function, KagglePlayer)]
    _answer_moves(move, start, channel, ready, _record_kit_calls())


def _answer_moves(
    play: PlayerFunction, start: Board, channel: Channel, message: list[Any], kit_calls: list[str]
) -> None:
    """Send `message`, and then answer each request [moves so far, seed] until the worker is ended.

    The answer is ["move", cell, whether the player has used the kit] or ["fault", explanation].
    """
    while True:
        moves, seed = channel.ask(*message)
        try:
            with seeded(seed):
                message = ["move", play(Game(start, moves).board), bool(kit_calls)]
        except PlayerError as error:
            message = ["fault", str(error)]


def _record_kit_calls() -> list[str]:
    """Patch `KIT_MOVE_METHODS`, and return a list that stays empty until one of them is called."""
    kit_calls: list[str] = []

    def recorded(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def wrapper(*arguments: Any, **options: Any) -> Any:
            kit_calls[:] = [method.__name__]
            return method(*arguments, **options)

        return wrapper

    for kind, name in KIT_MOVE_METHODS:
        setattr(kind, name, recorded(getattr(kind, name)))
    return kit_calls


def saved_player_name(program: SubmittedFile) -> str | None:
    """Return the player's name if the program is a script in `my_players`, or else None."""
    is_in_folder = program.path.parent.name == saved_players.FOLDER and program.is_script
    return Path(original_name(program.path.name)).stem if is_in_folder else None


def _load_saved_player(kernel: Kernel) -> Any:
    """Return the player in a file of `my_players`, or None if it is unfinished or does not load."""
    place, function = kernel.program.name, None
    try:
        if kernel.may_start("kept", place):
            function = saved_players.load_player(kernel.path)
    except ValueError as error:
        kernel.note(f"{place} is left out. {error}")
    restore_libraries()
    return function if function and _is_finished(function) else None


def _load_from_program(kernel: Kernel, name: str | None) -> tuple[str, Any]:
    """Run the program, and return the name and the last finished version of the player, or None.

    If `name` is None, look for a Kaggle agent.
    """
    kernel.run()
    if name is None:
        agents = [(key, each) for key, each in kernel.names.items() if _is_agent(each)]
        name, function = agents[-1] if agents else ("", None)
    else:
        finished = [each for each, _ in kernel.history[name] if _is_finished(each)]
        function = finished[-1] if finished else None
    if function is None:
        if name in kernel.program.definitions() and name not in kernel.names:
            kernel.note_errors()
        return name, None
    function = kernel.names[name] = kernel.resolve_deferred(function)
    return name, KagglePlayer(function) if _is_agent(function) else function


def _is_finished(function: Any) -> bool:
    """Return whether neither the function nor any student's function that it calls is a stub."""
    return not any(map(stubs.is_stub, functions_used_by(function)))


def _is_agent(value: Any) -> bool:
    """Return whether the value is a student's finished function that looks like a Kaggle agent.

    An agent has one or two parameters. The first is called `obs` or `observation`, or else the
    function's name ends in "agent" and it needs two arguments.
    """
    if not (inspect.isfunction(value) and is_own_function(value) and _is_finished(value)):
        return False
    parameters = list(inspect.signature(value).parameters.values())
    needed = [each for each in parameters if each.default is each.empty]
    return len(parameters) in (1, 2) and (
        parameters[0].name.lstrip("_") in ("obs", "observation")
        or (value.__name__.endswith("agent") and len(needed) == 2)
    )
