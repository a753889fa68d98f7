"""The words for a call that ended early: it was stopped, or it raised an error.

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
from difflib import get_close_matches
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from adjoin.course.cards import Illustration
from adjoin.course.checker.calls import Call
from adjoin.course.checker.messages import brief, is_brief, kind_of, quoted
from adjoin.course.checker.results import Complaint
from adjoin.course.checker.values import try_formatting
from adjoin.running.guard import MAX_DEPTH
from adjoin.running.runner import Outcome
from adjoin.running.source import is_generated, is_library, own_line
from adjoin.words import join_words, pluralise

_WHY = "Either a loop never ends, or it does far more work than it needs to."
STOPS = {
    "steps": (
        "endless loop",
        f"was still running after {{steps:,}} steps, so it was stopped. {_WHY}",
    ),
    "depth": (
        "runaway recursion",
        f"went {MAX_DEPTH} calls deep, so it was stopped. A function that calls itself needs a "
        "case in which it does not, and each call must come nearer to that case.",
    ),
    "time": ("endless loop", f"was still running when its time was up, so it was stopped. {_WHY}"),
    "waiting": (
        "waits for ever",
        "did nothing but wait, so it was stopped. Nothing here needs waiting for: all it needs is "
        "in its parameters.",
    ),
    "search": (
        "search too large",
        "was waiting for one of the kit's searches when its time was up, so it was stopped. Give "
        "the search a smaller board, or a limit such as `seconds=0.5`.",
    ),
    "memory": (
        "runs out of memory",
        "kept taking more memory, so it was stopped. Does a loop make a list or a string longer "
        "and longer, and never end?",
    ),
    "close": (
        "closes the screen",
        "tried to close `sys.stdout` or its kin, after which nothing could be printed again. "
        "Close only the files that you have opened yourself.",
    ),
    "input": (
        "asks for input",
        "called `input()`, but nobody is there to type. All it needs is in its parameters.",
    ),
    "exit": (
        "calls exit",
        "called `exit()`, which ends the whole program. To leave just the function, use `return`.",
    ),
}

WRONG_PARAMETERS, CAUSE = "wrong parameters", "cause"


def complaint_about_error(got: Call, parameters: Sequence[str]) -> Complaint:
    """Why the call ended early, with the student's line on which it did."""
    error = got.error
    assert error is not None
    place = own_line(error)
    exhibits = []
    if place and place.line:
        caption = f"Line {place.lineno}" + f", in `{place.name}`" * place.name.isidentifier()
        exhibits = [Illustration(caption, place.line, is_code=True)]
    if got.stopped == "input" and got.typed:
        message = "{call} asked for more input, when it had been given all that it needs."
        return Complaint(message, exhibits=exhibits)
    if got.stopped:
        mistake = STOPS[got.stopped][0]
        return Complaint("{call} " + why_stopped(got), mistake, None, exhibits, got.stopped)
    if place is None and isinstance(error, TypeError) and not _can_start(got):
        message = (
            f"{{call}} could not start: `{error}`. Keep the `def` line as it was handed out, "
            f"with the parameters `({', '.join(parameters)})`."
        )
        return Complaint(message, WRONG_PARAMETERS)
    said = explain(error, with_values=False)  # The findings give those.
    return Complaint(f"{{call}} stopped with an error. {said}", exhibits=exhibits)


def _can_start(got: Call) -> bool:
    try:
        inspect.signature(got.function).bind(*got.arguments)
    except (TypeError, ValueError):
        return False
    return True


def why_stopped(outcome: Outcome) -> str:
    """What the function did to be stopped, and advice: all of a sentence but its subject."""
    assert outcome.stopped is not None
    return STOPS[outcome.stopped][1].format(steps=round(outcome.steps, -3) or outcome.steps)


def explain(error: BaseException, with_values: bool = True) -> str:
    """Python's message, and what the values in the student's line show."""
    said = try_formatting(lambda error: traceback.format_exception_only(error)[-1], error)
    text = (said or type(error).__name__).strip().replace("`", "'")[:300]
    cause = cause_of(error) if with_values else ""
    return f"Python says `{text.removeprefix('adjoin.grid.')}`. {cause}".strip()


def cause_of(error: BaseException) -> str:
    """What the values in the line show. An error from another process brings this with it."""
    crash = crash_of(error)
    return (
        try_formatting(lambda it: it.cause()[0], crash) if crash else vars(error).get(CAUSE)
    ) or ""


_UNKNOWN = object()  # The value of an expression that cannot be worked out again safely.


@dataclass(frozen=True)
class Crash:
    """The `node` of `source` that raised the error. `known` are values that a recording saw."""

    error: BaseException
    node: ast.AST
    source: str
    frame: FrameType
    hidden: set[str]  # The variables of a comprehension, which Python has forgotten by now.
    known: Mapping[ast.expr, Any]

    def value(self, node: ast.expr) -> Any:
        from pure_eval import Evaluator

        if node in self.known:
            return self.known[node]
        if not any(getattr(each, "id", "") in self.hidden for each in ast.walk(node)):
            with suppress(Exception):
                return Evaluator.from_frame(self.frame)[node]
        return _UNKNOWN

    def cause(self) -> tuple[str, list[ast.expr]]:
        """Sentences on the values, and the parts of the line whose values are to blame."""
        node, error = self.node, self.error
        if isinstance(node, ast.Name) and isinstance(error, NameError):
            return self._of_a_name(node), [node]
        item = node.target if isinstance(node, ast.AugAssign) else node
        if isinstance(item, ast.Subscript) and (said := self._of_an_index(item)):
            return said, [item.slice, item.value][not self.value(item.value) :]
        operands = [each for each in _operands(node) if self.value(each) is not _UNKNOWN]
        operands = [each for each in operands if self.value(each) is None] or operands
        told = [x for x in operands if not isinstance(self.value(x), ModuleType)]
        if not isinstance(error, TypeError | AttributeError):
            told = [each for each in told if is_brief(self.value(each), 200)]
        facts = [self._fact(x) for x in told if not isinstance(x, ast.Constant)]
        if not facts:
            where = f"The error comes from {self._text(node)}." * isinstance(node, ast.expr)
            return self._advice() or where, operands
        is_short = isinstance(node, ast.expr | ast.AugAssign)
        start = f"In {self._text(node)}, " if is_short else "Here "
        return f"{start}{join_words(facts[:4])}. {self._advice()}".strip(), operands

    def _text(self, node: ast.AST) -> str:
        return quoted(self.source, node)

    def _fact(self, node: ast.expr) -> str:
        value = self.value(node)
        if value is None and isinstance(node, ast.Call):
            return f"{self._text(node)} gives `None`"
        if value is None or isinstance(value, bool):
            return f"{self._text(node)} is `{value}`"
        if type(value) in (list, tuple, dict, set, str) and not value:
            return f"{self._text(node)} is {kind_of(value).replace('a ', 'an empty ')}"
        shown = f" ({brief(value)})" if is_brief(value) else ""
        return f"{self._text(node)} is {kind_of(value)}{shown}"

    def _of_a_name(self, node: ast.Name) -> str:
        code, own = self.frame.f_code, [x for x in self.frame.f_locals if x.isidentifier()]
        near = get_close_matches(node.id, [*own, *self.frame.f_globals, *vars(builtins)], 2, 0.8)
        also = "".join(f" The name `{x}` is spelt nearly the same." for x in near if x != node.id)
        if node.id in (*code.co_varnames, *code.co_cellvars, *code.co_freevars):
            if node.id in near:
                also = f" This function assigns to `{node.id}`, which hides the one outside it."
            return f"`{node.id}` is read here before any line has given it a value.{also}"
        if not also and own and code.co_name.isidentifier():
            also = (
                f" At that point the function has only {join_words(f'`{name}`' for name in own)}."
            )
        return f"`{node.id}` is not defined in this function, nor outside it.{also}"

    def _of_an_index(self, node: ast.Subscript) -> str:
        whole, index, name = self.value(node.value), self.value(node.slice), self._text(node.value)
        if isinstance(self.error, KeyError) and type(whole) is dict and index is not _UNKNOWN:
            keys = [*map(brief, islice(whole, 4)), *["others"] * (len(whole) > 4)]
            has = f"It has {join_words(keys)}." if keys else "It is empty."
            return f"{self._text(node)} asks for the key {brief(index)}, which {name} lacks. {has}"
        if not (isinstance(self.error, IndexError) and type(whole) in (list, tuple, str)):
            return ""
        if type(index) is not int or -len(whole) <= index < len(whole):
            return ""
        asked = f"{self._text(node)} asks for index {index}, but {name}"
        if not whole:
            return f"{asked} is empty."
        indexes = f"indexes go from 0 to {len(whole) - 1}" if whole[1:] else "only index is 0"
        return f"{asked} has {pluralise(len(whole), 'item')}, so its {indexes}."

    def _advice(self) -> str:
        node, values = self.node, [*map(self.value, _operands(self.node))]
        kinds = [*map(type, values)]
        match node:
            case ast.Assign([ast.Tuple(names) as target]) if kinds in ([list], [tuple]):
                if isinstance(self.error, ValueError) and ast.Starred not in map(type, names):
                    return f"{self._text(target)} needs exactly {pluralise(len(names), 'item')}."
            case ast.For(ast.Tuple() as target) if kinds in ([list], [tuple]):
                return f"The loop tries to split each of its items into {self._text(target)}."
            case ast.Call(ast.Attribute(attr="pop")) if kinds == [list, int]:
                if isinstance(self.error, IndexError):
                    return "`pop` takes the index of an item, not the item itself."
        if not isinstance(self.error, TypeError) or object in kinds:
            return ""
        match node:
            case ast.For() | ast.comprehension() if kinds == [int]:
                return "To loop over the numbers below `n`, write `range(n)`."
            case ast.AugAssign(op=ast.Add()) if kinds[0] is list:
                if not isinstance(values[1], Iterable | None):
                    return "`+=` joins two lists. To add one item to a list, use `append`."
            case ast.BinOp(op=ast.Add()) | ast.AugAssign(op=ast.Add()) if {*kinds} == {str, int}:
                return "`+` cannot join a string and a number. `str(7)` makes `'7'`."
            case ast.BinOp(op=ast.BitXor()) if float in kinds:
                return "In Python, a power is written with `**`, and not with `^`."
            case ast.Subscript() if callable(values[0]):
                return "Square brackets pick from a list. To call a function, use round ones."
            case ast.Subscript(ctx=ast.Store()) if kinds[0] in (str, tuple):
                return f"A part of {kind_of(values[0])} cannot be changed. Make a new one."
            case ast.Subscript(slice=ast.Slice()):
                return ""
            case ast.Subscript() if kinds[0] in (list, tuple, str) and kinds[1] is not int:
                return "Only a whole number can go between these square brackets."
            case ast.Call(function) if type(self.value(function)) in (list, tuple, str, dict):
                what = f"{self._text(function)} is {kind_of(self.value(function))}"
                return f"{what}. Round brackets call a function, and square ones pick an item."
            case ast.Call(ast.Attribute(attr="append"), [_, _, *_]) if kinds[0] is list:
                return "`append` takes one item. A tuple needs its own brackets: `append((1, 2))`."
        return ""


def _operands(node: ast.AST) -> list[ast.expr]:
    """The expressions whose values this node works on."""
    match node:
        case ast.For(iter=whole) | ast.comprehension(iter=whole) | ast.Assign(value=whole):
            return [whole]
        case ast.Call(ast.Attribute(whole), arguments):
            return [whole, *arguments]
        case ast.Call(ast.Name(), arguments):
            return arguments
        case ast.Subscript(whole, ast.Slice(lower, upper)):
            return [whole, *filter(None, [lower, upper])]
    if not isinstance(node, ast.expr | ast.AugAssign):
        return []
    return [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]


def crash_of(
    error: BaseException,
    trees: Mapping[str, tuple[str, ast.AST]] = {},
    known: Mapping[ast.expr, Any] = {},
) -> Crash | None:
    """Where in the student's code the error arose. `trees` has the source of some files, parsed."""
    last, path = None, error.__traceback__
    while path:
        if not (is_library(path.tb_frame.f_code.co_filename) or is_generated(path.tb_frame)):
            last = path
        path = path.tb_next
    if last is None:
        return None
    code = last.tb_frame.f_code
    try:
        source = "".join(linecache.getlines(code.co_filename))
        source, tree = trees.get(code.co_filename) or (source, ast.parse(source))
    except (SyntaxError, ValueError):
        return None
    first, final, left, right = next(islice(code.co_positions(), last.tb_lasti // 2, None))
    if first is None or final is None or left is None or right is None:
        return None
    nodes = [each for each in ast.walk(tree) if _holds(each, (first, left), (final, right))]
    loops = [loop for each in nodes for loop in getattr(each, "generators", ())]
    hidden = {x.id for loop in loops for x in ast.walk(loop.target) if isinstance(x, ast.Name)}
    hidden -= set() if code.co_name.isidentifier() else {*last.tb_frame.f_locals}
    if len(nodes) < 2:
        return None
    node = nodes[-1]
    # The place that Python gives for a loop, or for unpacking, varies with its version.
    if hasattr(node, "generators"):
        node = node.generators[0]
    elif isinstance(node, ast.Tuple | ast.List) and isinstance(node.ctx, ast.Store):
        node = next((each for each in loops if each.target is node), nodes[-2])
    elif node in known or (isinstance(node, ast.Name) and not isinstance(error, NameError)):
        node = next((x for x in (*loops, nodes[-2]) if getattr(x, "iter", None) is node), node)
    return Crash(error, node, source, last.tb_frame, hidden, known)


def _holds(node: Any, start: tuple[int, int], end: tuple[int, int]) -> bool:
    """Whether it is a statement or an expression round this stretch of source."""
    is_placed = isinstance(node, ast.stmt | ast.expr) and (node.lineno, node.col_offset) <= start
    return is_placed and end <= (node.end_lineno, node.end_col_offset)
