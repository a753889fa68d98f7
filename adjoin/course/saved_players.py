"""A student's players, kept one to a file in the folder `my_players`, beside the lessons."""

import ast
import inspect
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from adjoin.board import Board
from adjoin.computer.contests.referee import PlayerError, PlayerFunction, ask_for_move
from adjoin.computer.player_export import CannotKeep, file_text, kept_name
from adjoin.course.cards import Card
from adjoin.course.checker import stubs
from adjoin.course.checker.calls import call, isolated
from adjoin.course.checker.check import check_answer
from adjoin.course.checker.errors import explain
from adjoin.course.checker.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.course.config import notebook_course
from adjoin.files.disk import save_bytes, unused_path
from adjoin.files.reading import characters
from adjoin.running.loading import load_source, new_module
from adjoin.running.source import functions_called_by
from adjoin.running.syntax import names_bound

FOLDER = "my_players"
STEPS_TO_LOAD = 10_000_000


def keep_player(function: PlayerFunction) -> Card:
    """Write a player, with all that it needs, to `my_players/<its name>.py`.

    An older, different file of that name is kept beside it as a `.bak`. But one that passes its
    check is not replaced by one that fails.
    """
    if not callable(function) or inspect.isclass(function):
        raise TypeError(
            "Give the player itself, with no brackets after its name, "
            f"as in keep_player(careful_player). This is {function!r:.60}."
        )
    name = kept_name(function)
    if advice := stubs.advice_to_finish({name: function, **functions_called_by(function)}):
        return Card(NOT_ATTEMPTED, f"{name} is not kept yet", advice)
    try:
        source = file_text(function)
        copy = _run(source, name, f"<{name}, not yet saved>")[name]
        _try_out(copy)
    except (CannotKeep, PlayerError) as error:
        return Card(FAILED, f"{name} was not kept", str(error))

    path = Path(FOLDER, f"{name}.py")
    differs = path.exists() and path.read_bytes() != source.encode()
    if differs and (worse := _gone_wrong(name, copy, path)):
        advice = f"`{path.as_posix()}` has a `{worse}` that passes its check, and this one fails. "
        advice += f"`check({worse})` shows why."
        footer = "To keep this one all the same, give it another name, or delete that file first."
        return Card("advice", f"The earlier {name} is still the one kept", advice, footer=footer)
    said = "The later lessons and the tournament will find it there. You can open and edit it too."
    try:
        path.parent.mkdir(exist_ok=True)
        if differs:
            backup = unused_path(path, "{stem}.{number}.bak")
            save_bytes(path.read_bytes(), backup)
            said += f" The earlier version is now `{backup.as_posix()}`."
        save_bytes(source.encode(), path)
    except OSError as error:
        return Card(FAILED, f"{name} was not kept", f"`{FOLDER}` cannot be written to. {error}")
    return Card(PASSED, f"{name} is kept in `{path.as_posix()}`", said)


def _try_out(player: PlayerFunction) -> None:
    """Ask for one move. A player that has learnt another game is asked about that one."""
    board = getattr(player, "board", None)
    with isolated():
        ask_for_move(player, board if isinstance(board, Board) else Board.classic("44"))


def _gone_wrong(name: str, player: PlayerFunction, path: Path) -> str | None:
    """An exercise, the player itself or one that it calls, that passes only in the kept file."""
    with suppress(OSError, ValueError), isolated():
        kept = _run(characters(path.read_bytes()), name, str(path.resolve()))
        for each, new in {**functions_called_by(player), name: player}.items():
            exercise = notebook_course().exercises.find(each)
            if exercise is None or each not in kept or check_answer(exercise, new):
                continue
            if check_answer(exercise, kept[each]):
                return each
    return None


def my_players() -> dict[str, PlayerFunction]:
    """The kept players, by the names of their files. A broken file is named and left out."""
    players = {}
    for path in sorted(Path(FOLDER).glob("[!_.]*.[pP][yY]")):
        try:
            players[path.stem] = load_player(path)
        except (OSError, ValueError) as error:
            print(f"{path.as_posix()} is left out. {error}", file=sys.stderr)
    return players


def load_player(path: Path) -> PlayerFunction:
    """The player in a file: the one with the file's name, or else the last that no other calls."""
    source = characters(path.read_bytes())
    names = _run(source, path.stem, str(path.resolve()))
    nodes = [
        node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef | ast.Assign)
    ]
    made = [name for node in nodes for name in names_bound(node)]
    players = {name: names[name] for name in made if _takes_a_board(names.get(name))}
    helpers = [helper for each in players.values() for helper in functions_called_by(each).values()]
    outermost: list[PlayerFunction] = [each for each in players.values() if each not in helpers]
    named: PlayerFunction | None = names.get(path.stem)
    if callable(named):
        with suppress(PlayerError):
            if outermost and named not in outermost:  # It may be a helper that shares the name.
                _try_out(named)
            return named
    if not outermost:
        raise PlayerError("It needs a function that takes a board, such as def my_player(board).")
    return outermost[-1]


def _takes_a_board(thing: Any) -> bool:
    with suppress(TypeError, ValueError):
        inspect.signature(thing).bind(Board)
        return not inspect.isclass(thing)
    return False


def _run(source: str, name: str, filename: str) -> dict[str, Any]:
    """The names that the source defines."""
    names = vars(new_module(f"{FOLDER}.{name}"))
    names["__file__"] = filename
    with isolated():
        loading = call(lambda: load_source(source, filename, names), steps=STEPS_TO_LOAD)
    if loading.error is not None:
        why = "It should only define things." if loading.stopped else explain(loading.error)
        line = (
            f" See line {loading.error.lineno}." if isinstance(loading.error, SyntaxError) else ""
        )
        raise PlayerError(f"The file could not be run. {why}{line}")
    return names
