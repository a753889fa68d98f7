"""Writing a teacher's values and functions as Python, with what they use and nothing more.

Nothing is copied for merely standing in the same file, so nothing is given away by accident.
"""

import ast
import dataclasses
import inspect
import pickle
import sys
import textwrap
from collections.abc import Collection, Mapping
from enum import Enum
from functools import partial
from typing import Any

from adjoin.classroom.publishing.privacy import Key, is_teachers, keys_of
from adjoin.course.checker.calls import Typing
from adjoin.running.literals import Writer, import_of, in_order
from adjoin.running.source import globals_of, is_own_function, listing, names_in


class CannotWrite(ValueError):
    """Its message goes on from the subject of a sentence: "uses this, which ..."."""


class Transcript(Writer):
    """A module in the making. `literal` gives an expression, and adds the definitions it needs.

    `given` are names that the module gets in some other way. `withheld` are the things that must
    not be written.

    >>> import math
    >>> transcript = Transcript()
    >>> print(transcript.literal([math.inf, math.floor]))
    [float("inf"), floor]
    >>> transcript.text
    'from math import floor'
    """

    def __init__(self, given: Collection[str] = (), withheld: Mapping[Key, str] = {}) -> None:
        self.given, self.withheld = given, withheld
        self.imports: set[str] = set()
        self.statements: list[str] = []
        self._values: dict[str, Any] = {}

    @property
    def text(self) -> str:
        return "\n\n\n".join(filter(None, [in_order(self.imports), *self.statements]))

    def define(self, name: str, value: Any) -> str:
        """Give a global name its value."""
        if name in self.given:
            return name
        if name in self._values:
            if self._values[name] is not value and self._values[name] != value:
                raise CannotWrite(f"uses two things called {name}. Rename one of them.")
            return name
        self._values[name] = value
        try:
            self._bind(name, value)
        except CannotWrite:
            del self._values[name]
            raise
        return name

    def define_all(self, source: str, names: Mapping[str, Any]) -> None:
        """Define whichever of these names the source reads."""
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)]
        for name in names_in(compile(source, "<teacher>", "exec")).reads:
            if name not in names or name in self.given or name.startswith("__"):
                continue
            value = names[self.define(name, names[name])]
            if inspect.ismodule(value) and is_teachers(value):
                for part in (node.attr for node in nodes if ast.unparse(node.value) == name):
                    attribute = self._named_literal(part, getattr(value, part))
                    self.statements.append(f"{name}.{part} = {attribute}")

    def _bind(self, name: str, value: Any) -> None:
        self._refuse_withheld(name, value)
        if inspect.ismodule(value) and is_teachers(value):
            self.imports.add("from types import SimpleNamespace")
            self.statements.append(f"{name} = SimpleNamespace()")
        elif line := import_of(name, value):
            self.imports.add(line)
        elif _is_defined_at_the_top(value) and value.__name__ == name:
            found = listing(value)
            if found is None:  # A named tuple, for one, has no `class` line.
                self.statements.append(f"{name} = {self._made_class(value)}")
            else:
                self.define_all(found.text, vars(sys.modules[value.__module__]))
                self.statements.append(found.text)
        else:
            self.statements.append(f"{name} = {self.literal(value)}")

    def _made_class(self, kind: Any) -> str:
        if not hasattr(kind, "_fields"):
            raise CannotWrite(f"uses {kind.__name__}, which must be made with `def` or `class`.")
        self.imports.add("from collections import namedtuple")
        return f"namedtuple({kind.__name__!r}, {kind._fields!r})"

    def _refuse_withheld(self, name: str, value: Any) -> None:
        for key in keys_of(name, value):
            if key in self.withheld:
                raise CannotWrite(f"uses {self.withheld[key]}")

    def _named_literal(self, name: str, value: Any) -> str:
        self._refuse_withheld(name, value)
        return super().literal(value)

    def literal(self, value: Any) -> str:
        return self._named_literal("", value)

    def other(self, value: Any) -> str:
        if (callable(value) and import_of("", value)) or _is_defined_at_the_top(value):
            return self.define(value.__name__, value)
        return self._inner(value) if is_own_function(value) else self._instance(value)

    def _instance(self, value: Any) -> str:
        kind = type(value)
        if kind is Typing:
            return self.call(Typing, *value.lines)
        if kind is partial:
            return self.call(partial, value.func, *value.args, **value.keywords)
        if isinstance(value, Enum):
            return self.call(kind, value.value)
        if dataclasses.is_dataclass(kind):
            names = [field.name for field in dataclasses.fields(kind) if field.init]
            return self.call(kind, **{name: getattr(value, name) for name in names})
        try:
            if not is_teachers(sys.modules.get(kind.__module__)):
                return f"{self.define('pickle', pickle)}.loads({pickle.dumps(value, 4)!r})"
        except (pickle.PicklingError, TypeError, AttributeError):
            pass
        raise CannotWrite(
            f"uses a value of the type {kind.__name__}, which cannot be written into a file. Use "
            "Python's own kinds of data, boards, dataclasses or named tuples."
        )

    def _inner(self, function: Any) -> str:
        """A lambda or a nested function is made again, by one that holds what it closed over."""
        node, inner = _node_of(function), inspect.unwrap(function)
        defaults = [self.literal(value) for value in inner.__defaults__ or ()]
        node.args.defaults = [ast.parse(text, mode="eval").body for text in defaults]
        cells = zip(inner.__code__.co_freevars, inner.__closure__ or (), strict=True)
        lines = [
            f"{name} = {self._named_literal(name, cell.cell_contents)}"
            for name, cell in cells
            if cell.cell_contents is not function
        ]
        if isinstance(node, ast.Lambda) and not lines:
            self.define_all(ast.unparse(node), globals_of(function))
            return ast.unparse(node)
        if isinstance(node, ast.Lambda):
            lines += [f"return {ast.unparse(node)}"]
        else:
            lines += [ast.unparse(node), f"return {node.name}"]
        body = textwrap.indent("\n".join(lines), "    ")
        self.define_all(f"def make():\n{body}", globals_of(function))
        name = f"make_function_{len(self.statements)}"
        self.statements.append(f"def {name}():\n{body}")
        return f"{name}()"


def _is_defined_at_the_top(value: Any) -> bool:
    """Whether it is a teacher's function or class, and has a global name."""
    if not (inspect.isclass(value) or is_own_function(value)):
        return False
    return getattr(sys.modules.get(value.__module__), value.__name__, None) is value


def _node_of(function: Any) -> ast.Lambda | ast.FunctionDef:
    """The innermost lambda or `def` in its file that holds all of its code."""
    code = inspect.unwrap(function).__code__
    starts = [(line, at) for line, _, at, end in code.co_positions() if line and at and at != end]
    found = [
        node
        for node in ast.walk(ast.parse("".join(inspect.findsource(code)[0])))
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        if getattr(node, "name", "<lambda>") == code.co_name
        if all(
            (node.lineno, node.col_offset) <= start < (node.end_lineno, node.end_col_offset)
            for start in starts
        )
        if min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        == code.co_firstlineno
    ]
    return found[-1]
