"""A student's players, kept one to a file in the folder `my_players`, beside the lessons."""

import ast
import inspect
import symtable
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from adjoin.board import Board
from adjoin.computer.referee import PlayerError, PlayerFunction, ask_for_move
from adjoin.course import stubs
from adjoin.course.calls import call, undisturbed
from adjoin.course.cards import Card
from adjoin.course.checking import functions_called_by
from adjoin.course.errors import explain
from adjoin.course.results import FAILED, NOT_ATTEMPTED, PASSED
from adjoin.files.disk import save_bytes
from adjoin.grid import listed
from adjoin.tracing import code_of, is_library, listing

FOLDER = "my_players"
STEPS_TO_LOAD = 10_000_000
PUBLIC_MODULES = ("adjoin", "adjoin.computer", "adjoin.course")


class CannotKeep(ValueError):
    """A part of the player cannot be written into a file."""


def keep_player(function: PlayerFunction) -> Card:
    """Write a player, with all that it needs, to `my_players/<its name>.py`.

    An older, different file of that name is kept beside it as a `.bak`.
    """
    name = getattr(function, "__name__", "")
    if not (name.isidentifier() and _is_own_function(function)):
        raise TypeError(
            "Give a function that you made with def, with no brackets after its name, "
            f"as in keep_player(careful_player). This is {function!r:.60}."
        )
    parts = {name: function, **functions_called_by(function)}
    if unwritten := [f"`{each}`" for each, part in parts.items() if stubs.is_stub(part)]:
        advice = f"Finish {listed(unwritten)} first, and then run this cell again."
        return Card(NOT_ATTEMPTED, f"{name} is not kept yet", advice)

    path = Path(FOLDER, f"{name}.py")
    try:
        source = _file_text(function)
        with undisturbed():
            ask_for_move(_loaded(source, name, "<not yet saved>"), Board.classic("44"))
    except (CannotKeep, PlayerError) as error:
        return Card(FAILED, f"{name} was not kept", str(error))
    said = "The later lessons and the tournament will find it there. You can open and edit it too."
    path.parent.mkdir(exist_ok=True)
    if path.exists() and path.read_bytes() != source.encode():
        backup = next(old for n in count(1) if not (old := path.with_suffix(f".{n}.bak")).exists())
        save_bytes(path.read_bytes(), backup)
        said += f" The earlier version is now `{backup.as_posix()}`."
    save_bytes(source.encode(), path)
    return Card(PASSED, f"{name} is kept in `{path.as_posix()}`", said)


def my_players() -> dict[str, PlayerFunction]:
    """The kept players by name: none if there is no folder. A broken file is named and left out."""
    players = {}
    for path in sorted(Path(FOLDER).glob("[!_.]*.py")):
        try:
            players[path.stem] = _loaded(path.read_bytes(), path.stem, str(path.resolve()))
        except (OSError, PlayerError) as error:
            print(f"{path.as_posix()} is left out. {error}", file=sys.stderr)
    return players


def _loaded(source: str | bytes, name: str, filename: str) -> PlayerFunction:
    """The function of this name that the source defines."""
    names: dict[str, Any] = {"__name__": name}
    loading = call(lambda: exec(compile(source, filename, "exec"), names), steps=STEPS_TO_LOAD)
    if loading.error is not None:
        why = "It should only define things." if loading.stopped else explain(loading.error)
        line = (
            f" See line {loading.error.lineno}." if isinstance(loading.error, SyntaxError) else ""
        )
        raise PlayerError(f"The file could not be run. {why}{line}")
    if not callable(names.get(name)):
        raise PlayerError(f"It needs a function with the file's own name: def {name}(board).")
    player: PlayerFunction = names[name]
    return player


def _is_own_function(thing: object) -> bool:
    code = code_of(thing)
    return code is not None and not is_library(code.co_filename)


def _file_text(player: PlayerFunction) -> str:
    """Imports, then constants, then functions with the deepest helper first."""
    imports: list[str] = []
    constants: list[str] = []
    functions: list[str] = []
    seen = set()

    def add(name: str, thing: Any) -> None:
        if name in seen:
            return
        seen.add(name)
        if not _is_own_function(thing):
            line = _line_for(name, thing)
            (imports if line.startswith(("import ", "from ")) else constants).append(line)
            return
        found = listing(thing)
        if found is None or thing.__name__ != name:
            raise CannotKeep(f"Define `{name}` with `def`, in a cell, and try again.")
        names = inspect.unwrap(thing).__globals__
        for needed in _global_names(symtable.symtable(found.text, name, "exec")):
            if needed in names:
                add(needed, names[needed])
        functions.append(found.text)

    add(player.__name__, player)
    imports.sort(key=lambda line: (line.startswith("from "), line))
    head = "\n\n".join(filter(None, ["\n".join(imports), "\n".join(constants)]))
    return "\n\n\n".join(filter(None, [head, *functions])) + "\n"


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _global_names(inner)


def _line_for(name: str, thing: Any) -> str:
    """An import or an assignment that gives a name its value."""
    if inspect.ismodule(thing):
        return f"import {thing.__name__}" + (f" as {name}" if thing.__name__ != name else "")
    original = getattr(thing, "__name__", name)
    for home in (*PUBLIC_MODULES, getattr(thing, "__module__", None), "math", "random"):
        module = sys.modules.get(home or "")
        is_installed = is_library(getattr(module, "__file__", "<frozen")) and home != "__main__"
        if is_installed and getattr(module, original, None) is thing:
            return f"from {home} import {original}" + (f" as {name}" if original != name else "")
    try:
        if ast.literal_eval(repr(thing)) == thing:
            return f"{name} = {thing!r}"
    except (ValueError, SyntaxError):
        pass
    raise CannotKeep(
        f"It uses `{name}`, which is made outside any function and is too complicated to write "
        f"down. Make `{name}` inside your function, or copy the code by hand into a file in the "
        f"folder `{FOLDER}`."
    )
