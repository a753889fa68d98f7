"""Phrases on the steps of a recording: a line's number, its code, and the values that it met."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.checker.findings.recorder import Step
from adjoin.course.checker.messages import brief, is_brief, quoted
from adjoin.course.checker.results import CodeLine
from adjoin.words import join_words

Fact = tuple[str, list[CodeLine]]  # A sentence, and the lines that it is about.

MOST_VALUES, MOST_CELLS, MOST_LINES = 4, 6, 7
_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)


def line_of(step: Step, node: ast.AST | None = None) -> str:
    """The line of the step, or of another node of its function."""
    return f"line {step.frame.part.line(getattr(node or step.node, 'lineno', 1)).number_in_cell}"


def code(step: Step, node: ast.AST | None = None) -> str:
    """The step's expression, or another node of its function."""
    return quoted(step.frame.part.listing, node or step.expression or step.node)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def outcome(test: Step) -> str:
    """What an `if` or a `while` found, and from which values."""
    return f"{code(test)} on {line_of(test)} was {brief(test.value)}{where(test)}"


def finished(board: Board) -> str:
    return f"a game that {board.winner} has won" if board.winner else "a game that ended in a tie"


def where(step: Step, but: str = "") -> str:
    """The values inside the step's expression: ", where `x` was `3`", or ""."""
    values, cells = dict(step.values), _cells_read(step)
    wraps = any("[-" in name for name in cells)
    cells = cells if len(cells) > 1 or wraps else {}
    named, inner = dict[str, str](), set[str]()
    for part, width in _parts(step.expression, 50) if step.expression else ():
        value = values.get(part, step)
        if ast.unparse(part) == but:
            continue
        inner |= {code(step, part)} if width < 50 and code(step, part) not in named else set()
        is_cell = isinstance(getattr(part, "value", None), ast.Subscript) or type(value) is int
        if isinstance(value, Board) and value.is_over and part is not step.expression:
            named.setdefault(code(step, part), finished(value))
        elif callable(value) and width == 50 and isinstance(part, ast.Name):
            named.setdefault(code(step, part), "a function")
        elif part is not step.expression and is_brief(value, width) and not (cells and is_cell):
            named.setdefault(code(step, part), brief(value))
    nearest = sorted(named, key=lambda name: name in inner)[:MOST_VALUES]
    facts = [f"{name} was {brief(value)}" for name, value in cells.items()]
    facts += [f"{name} was {named[name]}" for name in nearest]
    remark = " (a negative index counts from the other end)" * wraps
    return f", where {join_words(facts)}{remark}" if facts else ""


def _parts(node: ast.AST, width: int) -> Iterator[tuple[ast.expr, int]]:
    """The expressions whose values are worth giving, each with how long a value may be."""
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        yield node, width
    match node:
        case ast.Call(function, arguments):
            owner = [function.value] if isinstance(function, ast.Attribute) else []
            inner = [] if getattr(function, "id", "") == "len" else [*owner, *arguments]
        case ast.Subscript(whole, index):
            inner = [*([whole.slice] if isinstance(whole, ast.Subscript) else []), index]
        case ast.Attribute():
            inner = []
        case _:
            children = () if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)
            yield from (part for child in children for part in _parts(child, width))
            return
    yield from (part for child in inner for part in _parts(child, 20))


def _cells_read(step: Step) -> dict[str, Any]:
    """The cells of a grid that the step read, such as `board[2][0]`, unless they are many."""
    latest: dict[ast.expr, Any] = {}
    cells = {}
    for node, value in step.values:
        latest[node] = value
        match node:
            case ast.Subscript(ast.Subscript(ast.Name(name), row), column) if type(value) is str:
                at = latest.get(row), latest.get(column)
                is_meant = isinstance(row, ast.UnaryOp) or isinstance(column, ast.UnaryOp)
                if type(at[0]) is type(at[1]) is int and len(value) == 1 and not is_meant:
                    cells[f"`{name}[{at[0]}][{at[1]}]`"] = value
    return cells if len(cells) <= MOST_CELLS else {}


def excerpt(lines: Iterable[CodeLine]) -> list[Illustration]:
    """These lines with their numbers, under the name of each function if there are several."""
    functions: dict[str, dict[int, str]] = {}
    for line in [*dict.fromkeys(lines)][:MOST_LINES]:
        functions.setdefault(line.function, {})[line.number_in_cell] = line.text
    exhibits = []
    for name, texts in functions.items():
        caption, numbers = f"In `{name}`" * (len(functions) > 1), sorted(texts)
        text = "\n".join(texts[number] for number in numbers)
        exhibits.append(Illustration(caption, text, is_code=True, numbers=numbers))
    return exhibits
