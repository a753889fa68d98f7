"""A student's code as syntax trees, from which a copy can be built and watched."""

from __future__ import annotations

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
class Part:
    """A function. The lines of `tree` count from the start of `listing`.

    `first_line` is where that stands in its cell. The `given` lines are not the student's to fix.
    """

    name: str
    listing: str
    first_line: int
    tree: ast.FunctionDef
    given: Collection[int]

    @property
    def filename(self) -> str:
        return f"<a copy of {self.name}>"

    @property
    def is_given(self) -> bool:
        return len(self.given) > self.listing.count("\n")

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def line(self, number: int) -> CodeLine:
        return CodeLine(self.name, self.listing, number, self.first_line, number in self.given)


@dataclass(frozen=True)
class Program:
    """The answer is the last of `parts`. `names` are the global names that they read.

    `settings` has the line that sets such a name, if it stands in the same cell.
    """

    parts: tuple[Part, ...]
    names: dict[str, Any]
    settings: dict[str, CodeLine]

    def build(self, compiled: Callable[[Part], CodeType], names: Mapping[str, object]) -> Answer:
        """The answer, with these further names, and its own copy of each list outside it."""
        codes, own = [*map(compiled, self.parts)], {**snapshot(self.names), **names}

        def answer(*arguments: Any) -> Any:
            while codes:  # A default value or a decorator is the student's code, so it waits.
                exec(codes.pop(0), own)
            return own[self.parts[-1].name](*arguments)

        # The runner replaces `sleep`, `exit` and the like in the globals of the function it calls.
        return FunctionType(answer.__code__, own, closure=answer.__closure__)


def program_of(
    answer: Answer, trusted: Container[str] = (), supplied: Mapping[str, str] = {}
) -> Program | None:
    """The answer and its helpers as they are now, if it has source.

    The `trusted` helpers pass their own checks. `supplied` is the lesson's source of each function.
    """
    parts, names, settings = list[Part](), dict[str, Any](), dict[str, CodeLine]()
    for called, function in (*functions_called_by(answer).items(), ("", answer)):
        tree, found, code = definition_of(function), listing(function), code_of(function)
        if not (isinstance(tree, ast.FunctionDef) and found and code) or code.co_freevars:
            if function is answer:
                return None
            continue
        known, cell = globals_of(function), "".join(linecache.getlines(code.co_filename))
        mentioned = sorted(names_mentioned(tree))
        names |= {name: known[name] for name in mentioned if name in known}
        for name in (k for k, v in globals_read_by(function).items() if is_data(v)):
            for each in (each for each in statements_in(cell) if each.assigns(name)):
                settings[name] = CodeLine(name, each.text, 1, each.node.lineno)
        source = found.text if called in trusted else supplied.get(tree.name, "")
        given = _given(found.text, source)
        parts.append(Part(tree.name, found.text, found.first_line, tree, given))
    return Program((*parts,), snapshot(names), settings)


def _given(text: str, supplied: str) -> set[int]:
    """The supplied lines that are still there. If few are, the student has written their own."""
    lines = [*map(str.rstrip, text.splitlines())]
    code = re.sub(r'(?s)""".*?"""', "", supplied).splitlines()
    fixed = [line.rstrip() for line in code if line.strip() and "..." not in line]
    blocks = SequenceMatcher(None, fixed, lines, autojunk=False).get_matching_blocks()
    kept = {block.b + offset + 1 for block in blocks for offset in range(block.size)}
    if text == supplied:
        return {*range(1, len(lines) + 1)}
    return kept if 3 * len(kept) >= 2 * len(fixed) else set()
