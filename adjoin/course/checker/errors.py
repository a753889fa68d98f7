"""Messages about a call that ended early, because it was stopped or raised an error.

Advice on an error is chosen by the values in the line, and never by the words of Python's message.
"""

import ast
import builtins
import inspect
import linecache
import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from adjoin.course.cards import Illustration
from adjoin.course.checker.calls import Call
from adjoin.course.checker.messages import (
    TYPE_NAMES,
    describe_type,
    describe_value,
    is_quotable,
    quote_node,
)
from adjoin.course.checker.results import Complaint
from adjoin.course.checker.values import MISSING, try_formatting
from adjoin.running.source import last_own_entry, own_line
from adjoin.running.stop_reasons import STOP_MESSAGES, why_stopped
from adjoin.running.syntax import names_mentioned
from adjoin.words import closest_name, join_words, pluralise

WRONG_PARAMETERS = "wrong parameters"
#: An error from another process has no traceback. It has its `cause_of` in this attribute.
CAUSE = "cause"


def complaint_about_error(actual: Call, parameters: Sequence[str]) -> Complaint:
    """Say why a call ended early, and show the student's line on which it ended."""
    error = actual.error
    assert error is not None
    place = own_line(error)
    illustrations = []
    if place and place.line:
        function = f", in `{place.name}`" if place.name.isidentifier() else ""
        illustrations = [Illustration(f"Line {place.lineno}{function}", place.line, is_code=True)]
    if actual.stopped == "input" and actual.typed:
        message = "{call} asked for more input, when it had been given all that it needs."
        return Complaint(message, illustrations=illustrations)
    if actual.stopped:
        mistake = STOP_MESSAGES[actual.stopped][0]
        return Complaint(
            "{call} " + why_stopped(actual), mistake, None, illustrations, actual.stopped
        )
    if place is None and isinstance(error, TypeError) and not _can_start(actual):
        message = (
            f"{{call}} could not start: `{error}`. Keep the `def` line as it was handed out, "
            f"with the parameters `({', '.join(parameters)})`."
        )
        return Complaint(message, WRONG_PARAMETERS)
    text = explain_error(error, with_values=False)  # The findings show the values.
    return Complaint(f"{{call}} stopped with an error. {text}", illustrations=illustrations)


def _can_start(actual: Call) -> bool:
    """Return whether the call's arguments fit the function's parameters."""
    try:
        inspect.signature(actual.function).bind(*actual.arguments)
    except (TypeError, ValueError):
        return False
    return True


def explain_error(error: BaseException, with_values: bool = True) -> str:
    """Quote Python's message for an error. `with_values` adds the values in the student's line."""
    line = try_formatting(lambda error: traceback.format_exception_only(error)[-1], error)
    text = (line or type(error).__name__).strip().replace("`", "'")[:300]
    cause = cause_of(error) if with_values else ""
    return f"Python says `{text.removeprefix('adjoin.grid.')}`. {cause}".strip()


def cause_of(error: BaseException) -> str:
    """Describe the values in the student's line that raised an error, or return ""."""
    if crash := locate_crash(error):
        return try_formatting(lambda crash: crash.cause()[0], crash) or ""
    return vars(error).get(CAUSE) or ""


@dataclass(frozen=True)
class Crash:
    """An error, and the syntax `node` in the student's `source` that raised it."""

    error: BaseException
    node: ast.AST
    source: str
    frame: FrameType
    lost_names: set[str]  # the variables of a comprehension, which Python has already discarded
    traced_values: Mapping[ast.expr, Any]

    def value(self, node: ast.expr) -> Any:
        """Return an expression's value at the crash, or `MISSING`. This has no side effects."""
        from pure_eval import Evaluator

        if node in self.traced_values:
            return self.traced_values[node]
        if self.lost_names.isdisjoint(names_mentioned(node)):
            with suppress(Exception):
                return Evaluator.from_frame(self.frame)[node]
        return MISSING

    def cause(self) -> tuple[str, list[ast.expr]]:
        """Return sentences about the values in the line, and the expressions that are to blame."""
        node, error = self.node, self.error
        if isinstance(node, ast.Name) and isinstance(error, NameError):
            return self._explain_name(node), [node]
        item = node.target if isinstance(node, ast.AugAssign) else node
        if isinstance(item, ast.Subscript) and (text := self._explain_index(item)):
            is_empty = not self.value(item.value)  # Then no index could be right.
            return text, [item.value] if is_empty else [item.slice, item.value]
        operands = [each for each in _operands(node) if self.value(each) is not MISSING]
        operands = [each for each in operands if self.value(each) is None] or operands
        facts = [self._describe(each) for each in operands if self._is_worth_describing(each)]
        if not facts:
            is_expression = isinstance(node, ast.expr)
            where = f"The error comes from {self._quote(node)}." if is_expression else ""
            return self._advice() or where, operands
        is_short = isinstance(node, ast.expr | ast.AugAssign)
        opening = f"In {self._quote(node)}, " if is_short else "Here "
        return f"{opening}{join_words(facts[:4])}. {self._advice()}".strip(), operands

    def _is_worth_describing(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Constant) or isinstance(self.value(node), ModuleType):
            return False
        type_matters = isinstance(self.error, TypeError | AttributeError)
        return type_matters or is_quotable(self.value(node), 200)

    def _quote(self, node: ast.AST) -> str:
        return quote_node(self.source, node)

    def _describe(self, node: ast.expr) -> str:
        value = self.value(node)
        if value is None and isinstance(node, ast.Call):
            return f"{self._quote(node)} returned `None`"
        if value is None or isinstance(value, bool):
            return f"{self._quote(node)} is `{value}`"
        if type(value) in (list, tuple, dict, set, str) and not value:
            return f"{self._quote(node)} is an empty {TYPE_NAMES[type(value)]}"
        shown = f" ({describe_value(value)})" if is_quotable(value) else ""
        return f"{self._quote(node)} is {describe_type(value)}{shown}"

    def _explain_name(self, node: ast.Name) -> str:
        name, code = node.id, self.frame.f_code
        local_names = [each for each in self.frame.f_locals if each.isidentifier()]
        visible = [*local_names, *self.frame.f_globals, *vars(builtins)]
        is_local = name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
        # The function assigns to a local name, so the student did not mean one from outside it.
        similar = closest_name(name, local_names if is_local else visible, similarity=0.8)
        hint = f" The name `{similar}` is spelt nearly the same." if similar else ""
        if is_local:
            if name in visible:
                hint = f" This function assigns to `{name}`, which hides the one outside it."
            return f"`{name}` is read here before any line has given it a value.{hint}"
        if not hint and local_names and code.co_name.isidentifier():
            names = join_words(f"`{each}`" for each in local_names)
            hint = f" At that point the function has only {names}."
        return f"`{name}` is not defined in this function, nor outside it.{hint}"

    def _explain_index(self, node: ast.Subscript) -> str:
        container, index = self.value(node.value), self.value(node.slice)
        code, name = self._quote(node), self._quote(node.value)
        if isinstance(self.error, KeyError) and type(container) is dict and index is not MISSING:
            keys = [describe_value(key) for key in islice(container, 4)]
            if len(container) > 4:
                keys.append("others")
            contents = f"It has {join_words(keys)}." if keys else "It is empty."
            return (
                f"{code} asks for the key {describe_value(index)}, which {name} lacks. {contents}"
            )
        if not (isinstance(self.error, IndexError) and type(container) in (list, tuple, str)):
            return ""
        if type(index) is not int or -len(container) <= index < len(container):
            return ""
        asked = f"{code} asks for index {index}, but {name}"
        if not container:
            return f"{asked} is empty."
        last = len(container) - 1
        indexes = f"indexes go from 0 to {last}" if last else "only index is 0"
        return f"{asked} has {pluralise(len(container), 'item')}, so its {indexes}."

    def _advice(self) -> str:
        """Return advice for a common beginner's error that fits these types, or ""."""
        node, values = self.node, [self.value(each) for each in _operands(self.node)]
        types = [type(value) for value in values]
        match node:
            case ast.Assign([ast.Tuple(names) as target]) if types in ([list], [tuple]):
                if isinstance(self.error, ValueError) and ast.Starred not in map(type, names):
                    return f"{self._quote(target)} needs exactly {pluralise(len(names), 'item')}."
            case ast.For(ast.Tuple() as target) if types in ([list], [tuple]):
                return f"The loop tries to split each of its items into {self._quote(target)}."
            case ast.Call(ast.Attribute(attr="pop")) if types == [list, int]:
                if isinstance(self.error, IndexError):
                    return "`pop` takes the index of an item, not the item itself."
        if not isinstance(self.error, TypeError) or object in types:  # `MISSING` is an `object`.
            return ""
        match node:
            case ast.For() | ast.comprehension() if types == [int]:
                return "To loop over the numbers below `n`, write `range(n)`."
            case ast.AugAssign(op=ast.Add()) if types[0] is list:
                if not isinstance(values[1], Iterable | None):
                    return "`+=` joins two lists. To add one item to a list, use `append`."
            case ast.BinOp(op=ast.Add()) | ast.AugAssign(op=ast.Add()) if {*types} == {str, int}:
                return "`+` cannot join a string and a number. `str(7)` makes `'7'`."
            case ast.BinOp(op=ast.BitXor()) if float in types:
                return "In Python, a power is written with `**`, and not with `^`."
            case ast.Subscript() if callable(values[0]):
                return "Square brackets pick from a list. To call a function, use round ones."
            case ast.Subscript(ctx=ast.Store()) if types[0] in (str, tuple):
                return f"A part of {describe_type(values[0])} cannot be changed. Make a new one."
            case ast.Subscript(slice=ast.Slice()):
                return ""
            case ast.Subscript() if types[0] in (list, tuple, str) and types[1] is not int:
                return "Only a whole number can go between these square brackets."
            case ast.Call(function) if type(self.value(function)) in (list, tuple, str, dict):
                what = f"{self._quote(function)} is {describe_type(self.value(function))}"
                return f"{what}. Round brackets call a function, and square ones pick an item."
            case ast.Call(ast.Attribute(attr="append"), [_, _, *_]) if types[0] is list:
                return "`append` takes one item. A tuple needs its own brackets: `append((1, 2))`."
        return ""


def _operands(node: ast.AST) -> list[ast.expr]:
    """Return the expressions whose values a syntax node operates on."""
    match node:
        case ast.For(iter=subject) | ast.comprehension(iter=subject) | ast.Assign(value=subject):
            return [subject]
        case ast.Call(ast.Attribute(subject), arguments):
            return [subject, *arguments]
        case ast.Call(ast.Name(), arguments):
            return arguments
        case ast.Subscript(subject, ast.Slice(lower, upper)):
            return [subject, *filter(None, [lower, upper])]
    if not isinstance(node, ast.expr | ast.AugAssign):
        return []
    return [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]


def locate_crash(
    error: BaseException,
    trees: Mapping[str, tuple[str, ast.AST]] = {},
    traced_values: Mapping[ast.expr, Any] = {},
) -> Crash | None:
    """Find the syntax node in the student's code that raised an error, or return None.

    `trees` maps file names to their source and its tree. Other files are read and parsed.
    `traced_values` has the values that a trace recorded for expressions in the crashing line.
    """
    last = last_own_entry(error)
    if last is None:
        return None
    code = last.tb_frame.f_code
    try:
        source = "".join(linecache.getlines(code.co_filename))
        source, tree = trees.get(code.co_filename) or (source, ast.parse(source))
    except (SyntaxError, ValueError):
        return None
    line, end_line, column, end_column = next(islice(code.co_positions(), last.tb_lasti // 2, None))
    if line is None or end_line is None or column is None or end_column is None:
        return None
    nodes = [
        each for each in ast.walk(tree) if _covers(each, (line, column), (end_line, end_column))
    ]
    if len(nodes) < 2:
        return None
    loops = [loop for each in nodes for loop in getattr(each, "generators", ())]
    lost_names = {name for loop in loops for name in names_mentioned(loop.target)}
    if not code.co_name.isidentifier():  # The frame is the comprehension's own.
        lost_names -= set(last.tb_frame.f_locals)
    node = nodes[-1]
    # The place that Python gives for a loop, or for unpacking, varies with its version.
    if hasattr(node, "generators"):
        node = node.generators[0]
    elif isinstance(node, ast.Tuple | ast.List) and isinstance(node.ctx, ast.Store):
        node = next((each for each in loops if each.target is node), nodes[-2])
    elif node in traced_values or (isinstance(node, ast.Name) and not isinstance(error, NameError)):
        outer = (*loops, nodes[-2])
        node = next((each for each in outer if getattr(each, "iter", None) is node), node)
    return Crash(error, node, source, last.tb_frame, lost_names, traced_values)


def _covers(node: Any, start: tuple[int, int], end: tuple[int, int]) -> bool:
    """Return whether a node is a statement or an expression that covers a range of the source."""
    is_placed = isinstance(node, ast.stmt | ast.expr) and (node.lineno, node.col_offset) <= start
    return is_placed and end <= (node.end_lineno, node.end_col_offset)
