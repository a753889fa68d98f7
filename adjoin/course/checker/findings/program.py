"""A student's answer and its helpers as syntax trees, from which a changed copy can be built."""

import ast
import linecache
import re
from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.results import CodeLine
from adjoin.running.history import statements_in
from adjoin.running.recording import snapshot
from adjoin.running.source import (
    code_of,
    functions_called_by,
    globals_of,
    globals_read_by,
    is_data,
    listing,
)
from adjoin.running.syntax import definition_of, names_mentioned


@dataclass(frozen=True, eq=False)
class ParsedFunction:
    """One of the student's functions: its `source` and its syntax `tree`.

    Lines count from the start of `source`, which is on `first_line` of its notebook cell.
    The `supplied_lines` came from the lesson or pass their own check, so they are never blamed.
    """

    name: str
    source: str
    first_line: int
    tree: ast.FunctionDef
    supplied_lines: Collection[int]

    @property
    def filename(self) -> str:
        return f"<a copy of {self.name}>"

    @property
    def is_supplied(self) -> bool:
        """Whether every line of the function is among the supplied lines."""
        return len(self.supplied_lines) > self.source.count("\n")

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def line(self, number: int) -> CodeLine:
        is_supplied = number in self.supplied_lines
        return CodeLine(self.name, self.source, number, self.first_line, is_supplied)


@dataclass(frozen=True)
class Program:
    """An answer, which is the last of `functions`, with the helpers that it calls.

    `global_values` has the global names that the functions read. `global_lines` has the line that
    assigns each such name, if that line is in the same cell as the function.
    """

    functions: tuple[ParsedFunction, ...]
    global_values: dict[str, Any]
    global_lines: dict[str, CodeLine]

    def build(
        self, compile_function: Callable[[ParsedFunction], CodeType], extra: Mapping[str, object]
    ) -> Answer:
        """Make a copy of the answer, with its own copies of the globals and the `extra` globals."""
        definitions = [compile_function(function) for function in self.functions]
        namespace = {**snapshot(self.global_values), **extra}

        def answer(*arguments: Any) -> Any:
            # Defaults and decorators are the student's code, so they must run under the guard.
            while definitions:
                exec(definitions.pop(0), namespace)
            return namespace[self.functions[-1].name](*arguments)

        # The runner replaces `sleep`, `exit` and the like in the globals of the function it calls.
        return FunctionType(answer.__code__, namespace, closure=answer.__closure__)


def parse_program(
    answer: Answer, trusted: Container[str], supplied: Mapping[str, str]
) -> Program | None:
    """Parse an answer and its helpers. Return None if the answer has no source or is a closure.

    `trusted` names the helpers that pass their own checks. `supplied` has the source that the
    lesson gave for each function.
    """
    functions = []
    global_values: dict[str, Any] = {}
    global_lines: dict[str, CodeLine] = {}
    for called_as, function in (*functions_called_by(answer).items(), ("", answer)):
        tree, source, code = definition_of(function), listing(function), code_of(function)
        if not (isinstance(tree, ast.FunctionDef) and source and code) or code.co_freevars:
            if function is answer:
                return None
            continue
        namespace, cell = globals_of(function), "".join(linecache.getlines(code.co_filename))
        for name in sorted(names_mentioned(tree) & namespace.keys()):
            global_values[name] = namespace[name]
        for name, value in globals_read_by(function).items():
            for statement in statements_in(cell) if is_data(value) else ():
                if statement.assigns(name):
                    global_lines[name] = CodeLine(name, statement.text, 1, statement.node.lineno)
        original = source.text if called_as in trusted else supplied.get(tree.name, "")
        lines = _supplied_lines(source.text, original)
        functions.append(ParsedFunction(tree.name, source.text, source.first_line, tree, lines))
    return Program(tuple(functions), snapshot(global_values), global_lines)


def _supplied_lines(source: str, original: str) -> set[int]:
    """Return the numbers of the lines in `source` that are unchanged from the `original`.

    If under two thirds of the original remain, the student rewrote the function, so none count.
    """
    lines = [line.rstrip() for line in source.splitlines()]
    if source == original:
        return set(range(1, len(lines) + 1))
    without_docstrings = re.sub(r'(?s)""".*?"""', "", original).splitlines()
    given = [line.rstrip() for line in without_docstrings if line.strip() and "..." not in line]
    blocks = SequenceMatcher(None, given, lines, autojunk=False).get_matching_blocks()
    unchanged = {block.b + offset + 1 for block in blocks for offset in range(block.size)}
    return unchanged if 3 * len(unchanged) >= 2 * len(given) else set()
