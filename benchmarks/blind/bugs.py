"""Mutation operators that put bugs into right code. They share no code with the checker.

`SMALL_BUGS` change one operator, name, number or indent. `OTHER_BUGS` remove or replace some code.
"""

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

Replacements = Iterator[Any]  # The nodes that could replace a node.

COMPARISONS = {"Lt": "LtE Gt", "LtE": "Lt", "Gt": "GtE Lt", "GtE": "Gt Eq", "Eq": "NotEq"}
COMPARISONS |= {"NotEq": "Eq", "In": "NotIn", "NotIn": "In", "Is": "IsNot", "IsNot": "Is"}
OPERATORS = {"Add": "Sub", "Sub": "Add", "Mult": "Add", "Div": "FloorDiv", "FloorDiv": "Mod"}
OPERATORS |= {"And": "Or", "Or": "And", "BitAnd": "BitOr", "BitOr": "BitAnd", "LShift": "RShift"}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def copy_with(node: ast.AST, **fields: Any) -> Any:
    """Return a deep copy of a node, with some of its fields replaced."""
    changed = deepcopy(node)
    vars(changed).update(fields)
    return changed


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store)


def is_call_of(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == name


def off_by_one(node: Any, _: ast.AST) -> Replacements:
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    if is_call_of(node, "range"):
        for index, bound in enumerate(node.args[:2]):
            for sign in ast.Add(), ast.Sub():
                moved = ast.BinOp(bound, sign, ast.Constant(1))
                yield copy_with(node, args=[*node.args[:index], moved, *node.args[index + 1 :]])
    if isinstance(node, ast.BinOp) and ast.unparse(node.right) == "1":
        yield node.left


def wrong_comparison(node: ast.AST, _: ast.AST) -> Replacements:
    if isinstance(node, ast.Compare):
        for other in COMPARISONS[type(node.ops[-1]).__name__].split():
            yield copy_with(node, ops=[*node.ops[:-1], getattr(ast, other)()])


def wrong_operator(node: ast.AST, _: ast.AST) -> Replacements:
    if other := OPERATORS.get(type(getattr(node, "op", None)).__name__):
        yield copy_with(node, op=getattr(ast, other)())
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Name) and node.id in OPPOSITES:
        yield copy_with(node, id=OPPOSITES[node.id])


def wrong_variable(node: ast.AST, function: ast.AST) -> Replacements:
    if isinstance(node, ast.Name) and is_read(node):
        own = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
        own |= {n.id for n in ast.walk(function) if isinstance(n, ast.Name) and not is_read(n)}
        yield from (
            copy_with(node, id=other) for other in sorted(own - {node.id}) if node.id in own
        )


def wrong_order(node: ast.AST, _: ast.AST) -> Replacements:
    for field in ("args", "elts") if isinstance(node, ast.expr) else ():
        if isinstance(items := getattr(node, field, None), list) and items[1:]:
            yield copy_with(node, **{field: [*items[:-2], items[-1], items[-2]]})
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        yield copy_with(node, value=copy_with(node.value, slice=node.slice), slice=node.value.slice)


def wrong_size(node: ast.AST, _: ast.AST) -> Replacements:
    sizes = {"len(board)": ["6", "len(board[0])"], "len(board[0])": ["7", "len(board)"]}
    if isinstance(node, ast.Call | ast.Name) and is_read(node):
        for text in (sizes | {"length": ["4"]}).get(ast.unparse(node), ()):
            yield ast.parse(text, mode="eval").body


def wrong_indent(node: Any, _: ast.AST) -> Replacements:
    for index, outer in enumerate(node.body if has_body(node) else ()):
        before, after = node.body[:index], node.body[index + 1 :]
        if isinstance(outer, ast.For | ast.While | ast.If) and not outer.orelse:
            if after:
                inward = [copy_with(outer, body=[*outer.body, marked_faulty(after[0])]), *after[1:]]
                yield copy_with(node, body=[*before, *inward], is_only_context=True)
            if outer.body[1:]:
                outward = [
                    copy_with(outer, body=outer.body[:-1]),
                    marked_faulty(outer.body[-1]),
                    *after,
                ]
                yield copy_with(node, body=[*before, *outward], is_only_context=True)


def lost_built_in(node: Any, _: ast.AST) -> Replacements:
    names = ("range", "len", "enumerate", "reversed", "int", "list", "tuple", "bool")
    if any(is_call_of(node, name) for name in names) and len(node.args) == 1:
        yield node.args[0]


def lost_statement(node: Any, _: ast.AST) -> Replacements:
    """Remove one statement. The lines on either side of the gap count as faulty."""
    body = node.body if has_body(node) else []
    for index, lost in enumerate(body if body[1:] else ()):
        if not isinstance(lost, ast.For | ast.While | ast.FunctionDef):
            rest = deepcopy([*body[:index], *body[index + 1 :]])
            for each in rest[max(index - 1, 0) : index + 1]:
                each.is_faulty = True
            if index and has_body(rest[index - 1]):
                above = [n for n in ast.walk(rest[index - 1]) if isinstance(n, ast.stmt)]
                max(above, key=lambda each: each.lineno).is_faulty = True  # type: ignore[attr-defined]
            yield copy_with(node, body=rest, is_only_context=bool(index))


def lost_condition(node: ast.AST, _: ast.AST) -> Replacements:
    if isinstance(node, ast.BoolOp):
        for removed in node.values:
            rest = [each for each in node.values if each is not removed]
            yield copy_with(node, values=rest) if rest[1:] else rest[0]
    if isinstance(node, ast.Compare) and node.ops[1:]:
        yield ast.Compare(node.comparators[0], node.ops[1:], node.comparators[1:])
    if isinstance(node, ast.IfExp):
        yield from (node.body, node.orelse)
    if isinstance(node, ast.comprehension) and node.ifs:
        yield copy_with(node, ifs=[])


def lost_term(node: ast.AST, _: ast.AST) -> Replacements:
    if isinstance(node, ast.BinOp) and not isinstance(node.right, ast.Constant):
        yield node.left
    if isinstance(node, ast.List | ast.Tuple) and is_read(node) and node.elts[2:]:
        yield copy_with(node, elts=node.elts[:-1])


def lost_call(node: ast.AST, _: ast.AST) -> Replacements:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        yield node.func.value
    elif isinstance(node, ast.Call) and len(node.args) == 1 and not [*lost_built_in(node, node)]:
        yield node.args[0]


def other_expression(node: ast.AST, function: ast.AST) -> Replacements:
    """Replace an expression by another of its type in the function, as in a copy-and-paste bug."""
    if isinstance(node, ast.Call | ast.Subscript | ast.Compare | ast.BinOp) and is_read(node):
        others = [each for each in ast.walk(function) if type(each) is type(node) and is_read(each)]
        yield from (each for each in others if ast.dump(each) != ast.dump(node))


Operator = Callable[[Any, ast.AST], Replacements]
SMALL_BUGS: list[Operator] = [
    off_by_one,
    wrong_comparison,
    wrong_operator,
    wrong_variable,
    wrong_order,
    wrong_size,
    wrong_indent,
    lost_built_in,
]
OTHER_BUGS: list[Operator] = [
    lost_statement,
    lost_condition,
    lost_term,
    lost_call,
    other_expression,
]


def has_body(node: ast.AST) -> bool:
    return isinstance(node, ast.stmt) and hasattr(node, "body")


def marked_faulty(statement: ast.stmt) -> Any:
    return copy_with(statement, is_faulty=True)


@dataclass(frozen=True)
class Bug:
    """A mutation: `new` replaces the node that starts and ends where `old` does."""

    operator: Operator
    old: Any
    new: Any


def bugs_in(functions: list[ast.stmt], operators: list[Operator], rng: Random) -> Iterator[Bug]:
    """Yield every bug of these operators, each time choosing an operator at random."""
    groups = [
        [
            Bug(operator, node, new)
            for function in functions
            for node in ast.walk(function)
            for new in operator(node, function)
        ]
        for operator in operators
    ]
    while groups := [group for group in groups if group]:
        group = rng.choice(groups)
        yield group.pop(rng.randrange(len(group)))


def location(node: Any) -> tuple[object, ...]:
    placed = node.target if isinstance(node, ast.comprehension) else node
    ends = ("lineno", "col_offset", "end_lineno", "end_col_offset")
    return type(node), *(getattr(placed, end, None) for end in ends)


def with_bugs(tree: ast.Module, bugs: list[Bug]) -> tuple[str, list[set[int]]]:
    """Return the faulty source, and each bug's lines. A bug that another overwrote has no lines."""
    tree = deepcopy(tree)
    for number, bug in sorted(enumerate(bugs), key=lambda pair: not has_body(pair[1].old)):
        _insert(tree, bug, number, None)
    source = ast.unparse(ast.fix_missing_locations(tree))
    lines: list[set[int]] = [set() for _ in bugs]
    before, after = (
        [node for node in ast.walk(each) if isinstance(node, ast.stmt)]
        for each in (tree, ast.parse(source))
    )
    for statement, parsed in zip(before, after, strict=True):
        for number in getattr(statement, "bugs", ()):
            lines[number].add(parsed.lineno)
    return source, lines


def _insert(node: ast.AST, bug: Bug, number: int, statement: Any) -> bool:
    statement = node if isinstance(node, ast.stmt) else statement
    for field, value in ast.iter_fields(node):
        for index, child in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(child, ast.AST) and location(child) == location(bug.old):
                new = deepcopy(bug.new)
                faulty = [each for each in ast.walk(new) if vars(each).pop("is_faulty", False)]
                if not getattr(new, "is_only_context", False):
                    faulty.append(new if isinstance(new, ast.stmt) else statement)
                for each in faulty:
                    each.bugs = [*getattr(each, "bugs", ()), number]  # type: ignore[attr-defined]
                is_list = isinstance(value, list)
                setattr(node, field, [*value[:index], new, *value[index + 1 :]] if is_list else new)
                return True
            if isinstance(child, ast.AST) and _insert(child, bug, number, statement):
                return True
    return False
