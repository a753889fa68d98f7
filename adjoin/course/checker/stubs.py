"""Recognising a stub: an answer that is not written yet, as opposed to one that is wrong.

A stub has no body except `...`, or has `...` as a blank where a value belongs: `range(...)`.
"""

import ast
import dis
import inspect
from collections.abc import Mapping
from types import CodeType

from adjoin.running.source import code_of
from adjoin.running.syntax import definition_of
from adjoin.words import join_words


def is_stub(answer: object) -> bool:
    """Return whether a function or class is a stub. Without source, its bytecode decides."""
    if inspect.isclass(answer):
        methods = {name: each for name, each in vars(answer).items() if inspect.isfunction(each)}
        own = [method for name, method in methods.items() if name != "__init__"]
        return answer.__bases__ == (object,) and all(map(is_stub, own))
    if node := definition_of(answer):
        return is_unwritten(node)
    code = code_of(answer)
    if code is None:
        return False
    return ... in code.co_consts or _does_nothing(code)


def _does_nothing(code: CodeType) -> bool:
    """Return whether bytecode only returns None, or starts by raising NotImplementedError."""
    steps = [step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP")]
    return steps[0].argval == "NotImplementedError" or all(step.argval is None for step in steps)


def is_unwritten(node: ast.stmt) -> bool:
    """Return whether a parsed definition is a stub. A class is a stub if all its methods are."""
    if isinstance(node, ast.ClassDef):
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        own = [method for method in methods if method.name != "__init__"]
        return not node.bases and all(map(is_unwritten, own))
    if not isinstance(node, ast.FunctionDef):
        return False
    return all(map(_is_filler, node.body)) or bool(blanks(node))


def blanks(node: ast.AST) -> set[int]:
    """Return the numbers of the lines on which `...` stands in place of a value."""
    if isinstance(node, ast.Constant) and node.value is ...:
        return {node.lineno}
    if isinstance(node, ast.stmt) and _is_filler(node):
        return set()
    annotations = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    children = [child for child in ast.iter_child_nodes(node) if child not in annotations]
    return {line for child in children for line in blanks(child)}


def _is_filler(statement: ast.stmt) -> bool:
    """Return whether a statement is a docstring, `...`, `pass` or `raise NotImplementedError`."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.unparse(statement)
    return isinstance(statement, ast.Pass)


def advice_to_finish(parts: Mapping[str, object]) -> str | None:
    """Tell the student which of these named functions are still stubs, or return None."""
    names = [f"`{name}`" for name, part in parts.items() if is_stub(part)]
    return f"Finish {join_words(names)} first, and then run this cell again." if names else None
