"""A player as the text of one Python file, with everything of the student's that it uses.

Functions are copied, and values are written as they now stand. What cannot be written so, such as
a class, a lambda or a `Solver()`, is made again by the statement of the notebook that made it.
One of the kit's own players says how it is made in its `__reduce__`.
"""

import ast
import inspect
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from keyword import iskeyword
from typing import Any
from warnings import catch_warnings

from adjoin.board import Board
from adjoin.computer.contests.referee import PlayerFunction, player_name
from adjoin.computer.levels import Player
from adjoin.running.history import Names, Statement, statements
from adjoin.running.literals import Writer, import_of, in_order
from adjoin.running.source import (
    functions_called_by,
    globals_of,
    is_own_function,
    listing,
    names_in,
)


class CannotKeep(ValueError):
    """A part of the player cannot be written into a file."""


class _Unwritable(Exception):
    """No expression gives this value."""


def file_text(player: PlayerFunction) -> str:
    """A module that defines the player under its `kept_name`, or else `CannotKeep`.

    It imports from the kit only what the player itself uses.
    """
    file = _File(player)
    file.add(kept_name(player), player, _home_of(player))
    head = "\n\n".join(filter(None, [in_order(file.imports), "\n".join(file.constants)]))
    return "\n\n\n".join(filter(None, [head, *file.definitions.values()])) + "\n"


def kept_name(player: PlayerFunction) -> str:
    """The name in its `def`, or else that of the variable which holds it."""
    if _plain_def(player):
        return player.__name__
    holders = [name for name, thing in _home_of(player).items() if thing is player]
    own = player_name(player)
    own = own if own.isidentifier() and not iskeyword(own) else "my"
    unnamed = own if own.endswith("player") else f"{own}_player"
    return next((name for name in reversed(holders) if not name.startswith("_")), unnamed)


def _home_of(player: PlayerFunction) -> Names:
    """The names of the notebook or file in which it was made."""
    own = globals_of(player) if is_own_function(player) else {}
    return own if any(thing is player for thing in own.values()) else vars(sys.modules["__main__"])


def _plain_def(thing: Any) -> str | None:
    """A function's source, if that alone makes it again."""
    found = listing(thing) if is_own_function(thing) and not _agent_of(thing) else None
    if not found or inspect.ismethod(thing) or not getattr(thing, "__name__", "").isidentifier():
        return None
    is_wrapped_later = hasattr(thing, "__wrapped__") and not found.text.startswith("@")
    return None if is_wrapped_later or inspect.unwrap(thing).__closure__ else found.text


def _agent_of(thing: Any) -> Any:
    """The Kaggle agent behind a player from `from_kaggle`."""
    is_students = not inspect.isfunction(thing) and not _is_kits(thing)
    return None if is_students else getattr(thing, "agent", None)


def _is_kits(thing: Any) -> bool:
    return type(thing).__module__.startswith("adjoin.")


def _fills(statement: Statement, name: str) -> bool:
    """Whether it puts anything into the table of this name."""
    for node in ast.walk(statement.node) if name in statement.cell else ():
        match node:
            case ast.Subscript(ast.Name(table), ctx=ast.Store()) | ast.Attribute(
                ast.Name(table), "add" | "append" | "setdefault" | "update"
            ) if table == name:
                return True
    return False


def _reads(text: str) -> Iterable[str]:
    with catch_warnings(action="ignore"):
        return names_in(compile(text, "<kept>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)).reads


class _File:
    """The three parts of a file, as they grow. A definition comes after those that it needs."""

    def __init__(self, player: PlayerFunction) -> None:
        self.imports: set[str] = set()
        self.constants: list[str] = []
        self.definitions: dict[str, str] = {}
        self._things: Names = {}
        self._begun: dict[str, str] = {}
        self._helpers = functions_called_by(player)

    def add(self, name: str, thing: Any, names: Names) -> None:
        """Have the file give this name this value. `names` are those of the place it comes from."""
        if name in self._things:
            if self._things[name] is not thing:
                raise CannotKeep(f"It uses two different things called `{name}`. Rename one.")
            return
        self._things[name] = thing
        if line := import_of(name, thing):
            self.imports.add(line)
        elif (text := _plain_def(thing)) and thing.__name__ == name:
            _refuse_a_stray_board(thing, text)
            self._define(name, text, globals_of(thing))
        elif self._is_cache(name, names):
            note = "# The player fills this as it plays, so it starts afresh."
            self._define(name, f"{note}\n{self._making(name, thing, names)}", names)
        else:
            try:
                self._write(name, f"{name} = ", thing, names)
            except _Unwritable:
                self._remake(name, thing, names)

    def _define(self, name: str, text: str, names: Names) -> None:
        self._begun[name] = text
        for needed in _reads(text):
            if needed in names and needed not in (name, "__name__"):
                self.add(needed, names[needed], names)
        self.definitions.setdefault(name, text)

    def _remake(self, name: str, thing: Any, names: Names) -> None:
        """By the statement that made it. An object of the student's then gets its values."""
        if any(_fills(each, name) for each in statements(names)) and isinstance(thing, Collection):
            raise CannotKeep(
                f"`{name}` holds something that cannot be written down. Keep only numbers, text, "
                "boards, and tuples, lists, sets and dictionaries of those in it."
            )
        self._define(name, self._making(name, thing, names), names)
        is_own_object = hasattr(thing, "__dict__") and not import_of("", type(thing))
        if is_own_object and type(thing).__module__ != "builtins":
            for key, value in vars(thing).items():
                with suppress(_Unwritable):
                    self._write(name, f"{name}.{key} = ", value, names)

    def _write(self, name: str, start: str, value: Any, names: Names) -> None:
        """An assignment of the value as it now stands."""
        values = _Values(self._things[name])
        try:
            text = start + values.literal(value)
        except RecursionError:
            raise _Unwritable from None
        for needed, part in values.needs.items():
            self.add(needed, part, names)
            if needed in self._begun:  # A function that uses a table in which it stands itself.
                self.definitions.setdefault(needed, self._begun[needed])
        if name in self.definitions:
            self.definitions[name] = f"{self.definitions.pop(name)}\n{text}"
        elif values.needs.keys() & self.definitions.keys():
            self.definitions[name] = text
        else:
            self.constants.append(text)

    def _is_cache(self, name: str, names: Names) -> bool:
        """Whether it is a table that nothing fills but the player's own functions."""
        history = statements(names)
        fillers = {getattr(each.node, "name", None) for each in history if _fills(each, name)}
        is_own = bool(fillers) and fillers <= {*self._helpers, *self._begun}
        return is_own and any(each.assigns(name) for each in history)

    def _making(self, name: str, thing: Any, names: Names) -> str:
        """The last statement that made it, after any that it builds on: `f = cache(f)`."""
        texts: list[str] = []
        for each in reversed(statements(names) if names.get(name) is thing else []):
            if each.defines(name) or each.assigns(name):
                texts.insert(0, each.text)
                if each.defines(name) or name not in _reads(each.text):
                    return "\n\n\n".join(texts)
        raise CannotKeep(
            f"There is no way to write `{name}` down. Make it in a cell with a `def` or a line "
            f"`{name} = ...` that is not indented, run that cell, and try again."
        )


def _refuse_a_stray_board(function: Any, text: str) -> None:
    """A function that ignores its parameter for another cell's board would always play on that."""
    used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    ignored = [name for name in inspect.signature(function).parameters if name not in used]
    for name in _reads(text):
        if ignored and isinstance(globals_of(function).get(name), Board):
            raise CannotKeep(
                f"`{function.__name__}` uses `{name}`, a board from outside it, and never its own "
                f"`{ignored[0]}`. Did you mean that one?"
            )


class _Values(Writer):
    """Writes the value of `whole`. `needs` gathers the functions and classes that it mentions."""

    def __init__(self, whole: Any) -> None:
        self.whole = whole
        self.needs: Names = {}

    def literal(self, value: Any) -> str:
        factory = value.default_factory if type(value) is defaultdict else None
        if factory and getattr(factory, "__name__", "") == "<lambda>":
            if (default := self.literal(factory())) != self.literal(factory()):
                raise _Unwritable
            return f"{self.literal(defaultdict)}(lambda: {default}, {self.literal({**value})})"
        return super().literal(value)

    def other(self, value: Any) -> str:
        public = sys.modules["adjoin.computer"]
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            array = self.call(sys.modules["numpy"].array, value.tolist(), str(value.dtype))
            return array if value.shape else f"{array}[()]"
        if isinstance(value, Player):
            settings = {key: getattr(value, key) for key in ("seconds", "effort", "seed")}
            return self.call(public.player, value.level, **settings)
        if agent := _agent_of(value):
            return self.call(public.from_kaggle, agent)
        if _is_kits(value) and "__reduce__" in vars(type(value)):
            function, arguments = value.__reduce__()
            return self.call(function, *arguments)
        has_name = value is not self.whole and (inspect.isclass(value) or import_of("", value))
        if not (has_name or _plain_def(value)):
            raise _Unwritable
        name: str = value.__name__
        self.needs[name] = value
        return name
