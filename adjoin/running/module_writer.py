"""Writing live functions and values as a Python module, with only what they use.

Kept players and students' editions are both written in this way. Nothing is copied merely because
it is in the same file, so no model answer is handed out by accident.
"""

import ast
import dataclasses
import inspect
import pickle
import sys
import textwrap
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any

from adjoin.running.literals import CannotWrite, LiteralWriter, import_of
from adjoin.running.source import (
    is_kits_object,
    is_own_class,
    is_own_function,
    is_own_module,
    listing,
)
from adjoin.running.syntax import attributes_read, first_line, globals_read_in


class ModuleWriter(LiteralWriter):
    """Builds the text of a module. Writing a value also adds the definitions that it needs.

    `given` are names that the module gets in some other way. `check` is called with the name
    (or "") and the value of all that is to be written, and may refuse it with `CannotWrite`.

    >>> import math
    >>> writer = ModuleWriter()
    >>> print(writer.literal([math.inf, math.floor]))
    [float("inf"), floor]
    >>> writer.text
    'from math import floor'
    """

    def __init__(
        self, given: Collection[str] = (), check: Callable[[str, Any], None] = lambda *_: None
    ) -> None:
        self.given, self._check = given, check
        self.imports: set[str] = set()
        self.statements: list[str] = []
        self.values: dict[str, Any] = {}
        self._waiting: dict[str, str] = {}  # Definitions whose dependencies are being written.

    @property
    def text(self) -> str:
        """The module so far. Blank lines follow the imports, and surround each long statement."""
        imports = sorted(self.imports, key=lambda line: (line.startswith("from "), line))
        text, is_after_block = "\n".join(imports), True
        for statement in self.statements:
            is_block = "\n" in statement
            gap = "\n\n\n" if is_block or is_after_block else "\n"
            text += gap + statement if text else statement
            is_after_block = is_block
        return text

    def define(self, name: str, value: Any) -> str:
        """Make the module give this value to a global name, if it does not yet. Return the name."""
        if name in self.given:
            return name
        if name in self.values:
            if not self.is_same(self.values[name], value):
                raise CannotWrite(f"uses two different things called `{name}`. Rename one of them.")
            return name
        self._check(name, value)
        self.values[name] = value
        try:
            if inspect.ismodule(value) and self.copies_module(value):
                self.imports.add("from types import SimpleNamespace")
                self.statements.append(f"{name} = SimpleNamespace()")
            elif line := import_of(name, value):
                self.imports.add(line)
            else:
                self.add_definition(name, value)
        except CannotWrite:
            del self.values[name]
            raise
        return name

    def define_globals_of(self, source: str, names: Mapping[str, Any]) -> None:
        """Define each global name that the source reads, with its value in `names`."""
        for name in globals_read_in(source):
            if name not in names or name in self.given or name.startswith("__"):
                continue
            value = names[self.define(name, names[name])]
            if inspect.ismodule(value) and self.copies_module(value):
                for attribute in attributes_read(name, ast.parse(source)):
                    expression = self._named_literal(attribute, getattr(value, attribute))
                    self.statements.append(f"{name}.{attribute} = {expression}")

    def add_source(self, name: str, source: str, names: Mapping[str, Any]) -> None:
        """Add the source that defines `name`, after the globals in `names` that it reads."""
        self._waiting[name] = source
        try:
            self.define_globals_of(source, names)
            self._flush(name)
        finally:
            self._waiting.pop(name, None)

    def _flush(self, name: str) -> None:
        if name in self._waiting:
            self.statements.append(self._waiting.pop(name))

    def is_same(self, first: Any, second: Any) -> bool:
        """Return whether two values from different modules can share one global name."""
        return first is second or bool(first == second)

    def copies_module(self, module: Any) -> bool:
        """Return whether to copy the used parts of a module, and not to import it."""
        return is_own_module(module)

    def add_definition(self, name: str, value: Any) -> None:
        """Add a statement that gives `name` a value that cannot be imported."""
        if not (_has_global_name(value) and value.__name__ == name):
            self.statements.append(f"{name} = {self.literal(value)}")
        elif source := plain_definition(value):
            self.add_source(name, source, vars(sys.modules[value.__module__]))
        elif hasattr(value, "_fields"):
            self.imports.add("from collections import namedtuple")
            self.statements.append(f"{name} = namedtuple({name!r}, {value._fields!r})")
        elif inspect.isclass(value):
            raise CannotWrite(f"uses {name}, which must be made with `def` or `class`.")
        else:
            self.statements.append(f"{name} = {self.unnamed_object(value)}")

    def literal(self, value: Any) -> str:
        return self._named_literal("", value)

    def _named_literal(self, name: str, value: Any) -> str:
        self._check(name, value)
        return super().literal(value)

    def other(self, value: Any) -> str:
        if (callable(value) and import_of("", value)) or _has_global_name(value):
            name = self.define(value.__name__, value)
            self._flush(name)  # A function may use a table that holds the function itself.
            return name
        if is_kits_object(value) and "__reduce__" in vars(type(value)):
            function, arguments = value.__reduce__()
            return self.call(function, *arguments)
        return self.unnamed_object(value)

    def unnamed_object(self, value: Any) -> str:
        """Return an expression for an object or a function that has no global name of its own."""
        kind = type(value)
        if inspect.isfunction(value) and is_own_function(value):
            return self._inner_function(value)
        if hasattr(value, "cache_clear") and is_own_function(value):
            return self.literal(value.__wrapped__)  # A cache changes no result.
        if kind is partial:
            return self.call(partial, value.func, *value.args, **value.keywords)
        if isinstance(value, Enum):
            return self.call(kind, value.value)
        if dataclasses.is_dataclass(kind):
            names = [field.name for field in dataclasses.fields(kind) if field.init]
            return self.call(kind, **{name: getattr(value, name) for name in names})
        if not (is_own_class(kind) or is_own_function(value)):
            with suppress(pickle.PicklingError, TypeError, AttributeError):
                pickled = pickle.dumps(value, 4)
                return f"{self.define('pickle', pickle)}.loads({pickled!r})"
        raise CannotWrite(
            f"uses a value of the type {kind.__name__}, which cannot be written into a file. Use "
            "Python's own kinds of data, boards, dataclasses or named tuples."
        )

    def _inner_function(self, function: Any) -> str:
        """Write a lambda or a nested function, inside a new function that holds its closure."""
        node = _node_of(function)
        defaults = [self.literal(value) for value in function.__defaults__ or ()]
        node.args.defaults = [ast.parse(text, mode="eval").body for text in defaults]
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        lines = [
            f"{name} = {self._named_literal(name, cell.cell_contents)}"
            for name, cell in cells
            if cell.cell_contents is not function
        ]
        if isinstance(node, ast.Lambda) and not lines:
            self.define_globals_of(ast.unparse(node), function.__globals__)
            return ast.unparse(node)
        if isinstance(node, ast.Lambda):
            lines += [f"return {ast.unparse(node)}"]
        else:
            node.decorator_list = []  # This is the function as it was before they wrapped it.
            lines += [ast.unparse(node), f"return {node.name}"]
        body = textwrap.indent("\n".join(lines), "    ")
        self.define_globals_of(f"def make():\n{body}", function.__globals__)
        name = f"make_function_{len(self.statements)}"
        self.statements.append(f"def {name}():\n{body}")
        return f"{name}()"


def plain_definition(thing: Any) -> str | None:
    """Return the `def` or `class` of a function or class, if running that makes the thing again.

    That is not so for a lambda, a bound method, a closure, or a function that was wrapped later.
    """
    found = listing(thing)
    if not found or inspect.ismethod(thing) or not getattr(thing, "__name__", "").isidentifier():
        return None
    if inspect.isclass(thing):
        return found.text
    is_wrapped_later = hasattr(thing, "__wrapped__") and not found.text.startswith("@")
    return None if is_wrapped_later or inspect.unwrap(thing).__closure__ else found.text


def _has_global_name(value: Any) -> bool:
    """Return whether a function or class can be found in its module under its own name."""
    if not (inspect.isclass(value) or is_own_function(value)):
        return False
    return getattr(sys.modules.get(value.__module__), value.__name__, None) is value


def _node_of(function: Any) -> ast.Lambda | ast.FunctionDef:
    """Find a function's syntax tree: the innermost lambda or `def` that holds all of its code."""
    code = function.__code__
    starts = [(line, at) for line, _, at, end in code.co_positions() if line and at and at != end]
    found = [
        node
        for node in ast.walk(ast.parse("".join(inspect.findsource(code)[0])))
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        if getattr(node, "name", "<lambda>") == code.co_name
        if first_line(node) == code.co_firstlineno
        if all(
            (node.lineno, node.col_offset) <= start < (node.end_lineno, node.end_col_offset)
            for start in starts
        )
    ]
    return found[-1]
