"""Phrases about the steps of a trace: a line's number, its code, and the values in it."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.checker.findings.tracing import TraceStep
from adjoin.course.checker.messages import describe_value, is_quotable, quote_node
from adjoin.course.checker.results import CodeLine
from adjoin.course.checker.values import MISSING
from adjoin.words import join_words

MAX_VALUES, MAX_CELLS, MAX_LINES = 4, 6, 7
OUTER_WIDTH, INNER_WIDTH = 50, 20  # The longest value to quote. Arguments and indexes are inner.
_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)


class Fact(NamedTuple):
    """A sentence about a trace, and the lines it concerns. With no text, it only adds suspects."""

    text: str
    lines: list[CodeLine]


def lines_only(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Remove the text from each fact, so that its lines are suspected but not described."""
    return (Fact("", fact.lines) for fact in facts)


def line_of(step: TraceStep, node: ast.AST | None = None) -> str:
    """Return "line 6", for a step or for another node in the step's function."""
    line = step.frame.function.line(getattr(node or step.node, "lineno", 1))
    return f"line {line.number_in_cell}"


def quote(step: TraceStep, node: ast.AST | None = None) -> str:
    """Quote the code of a step's expression, or of another node in the step's function."""
    return quote_node(step.frame.function.source, node or step.expression or step.node)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def describe_test(test: TraceStep) -> str:
    """Describe an `if` or a `while`: "`x > 2` on line 6 was `True`, where `x` was `3`"."""
    return f"{quote(test)} on {line_of(test)} was {describe_value(test.value)}{where_clause(test)}"


def describe_finished(board: Board) -> str:
    return f"a game that {board.winner} has won" if board.winner else "a game that ended in a tie"


def where_clause(step: TraceStep, opening: str = ", where ", omit: str = "") -> str:
    """List the values in a step's expression, as in ", where `x` was `3`". Return "" if none.

    `omit` names a variable to leave out.
    """
    cells = _cells_read(step)
    has_negative_index = any(row < 0 or column < 0 for _, row, column in cells)
    if len(cells) == 1 and not has_negative_index:
        cells = {}  # One cell is described by the code that read it, like any other value.
    phrases = [
        f"`{grid}[{row}][{column}]` was {describe_value(value)}"
        for (grid, row, column), value in cells.items()
    ]
    values = dict(step.values)
    described: dict[str, str] = {}
    inner = set()
    for node, is_inner in _subexpressions(step.expression) if step.expression else ():
        code, value = quote(step, node), values.get(node, MISSING)
        if ast.unparse(node) == omit or code in described:
            continue
        if is_inner:
            inner.add(code)
        is_cell = isinstance(getattr(node, "value", None), ast.Subscript)
        is_among_cells = cells and (is_cell or type(value) is int)  # A number is an index.
        if callable(value) and isinstance(node, ast.Name) and not is_inner:
            described[code] = "a function"
        elif node is step.expression:
            continue
        elif isinstance(value, Board) and value.is_over:
            described[code] = describe_finished(value)
        elif is_quotable(value, INNER_WIDTH if is_inner else OUTER_WIDTH) and not is_among_cells:
            described[code] = describe_value(value)
    outer_first = sorted(described, key=lambda code: code in inner)
    phrases += [f"{code} was {described[code]}" for code in outer_first[:MAX_VALUES]]
    remark = " (a negative index counts from the other end)" if has_negative_index else ""
    return f"{opening}{join_words(phrases)}{remark}" if phrases else ""


def _subexpressions(node: ast.AST, is_inner: bool = False) -> Iterator[tuple[ast.expr, bool]]:
    """Yield the expressions worth describing, each with whether it is inside a call or an index."""
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        yield node, is_inner
        is_inner = True
    children: Iterable[ast.AST]
    match node:
        case ast.Call(ast.Name("len")) | ast.Attribute():
            children = []
        case ast.Call(ast.Attribute(owner), arguments):
            children = [owner, *arguments]
        case ast.Call(_, arguments):
            children = arguments
        case ast.Subscript(ast.Subscript(_, row), column):
            children = [row, column]
        case ast.Subscript(_, index):
            children = [index]
        case _:
            children = [] if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)
    for child in children:
        yield from _subexpressions(child, is_inner)


def _cells_read(step: TraceStep) -> dict[tuple[str, int, int], str]:
    """Return {(grid, row, column): content} for the cells that a step read, if they are few."""
    latest: dict[ast.expr, Any] = {}
    cells = {}
    for node, value in step.values:
        latest[node] = value
        match node:
            case ast.Subscript(ast.Subscript(ast.Name(grid), row), column) if type(value) is str:
                if isinstance(row, ast.UnaryOp) or isinstance(column, ast.UnaryOp):
                    continue  # An index such as -1 is negative on purpose.
                if type(latest.get(row)) is type(latest.get(column)) is int and len(value) == 1:
                    cells[grid, latest[row], latest[column]] = value
    return cells if len(cells) <= MAX_CELLS else {}


def excerpt(lines: Iterable[CodeLine]) -> list[Illustration]:
    """Show lines of code with their numbers, grouped by function."""
    functions: dict[str, dict[int, str]] = {}
    for line in list(dict.fromkeys(lines))[:MAX_LINES]:
        functions.setdefault(line.function, {})[line.number_in_cell] = line.text
    illustrations = []
    for name, texts in functions.items():
        caption = f"In `{name}`" if len(functions) > 1 else ""
        numbers = sorted(texts)
        text = "\n".join(texts[number] for number in numbers)
        illustrations.append(Illustration(caption, text, is_code=True, numbers=numbers))
    return illustrations
