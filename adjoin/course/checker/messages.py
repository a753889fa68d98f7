"""Text and pictures for the checker's messages: values, calls, and wrong results."""

import ast
import pprint
from functools import lru_cache
from itertools import zip_longest
from types import FunctionType
from typing import Any

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.checker.calls import Arguments, Call, is_grid, without_typing
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.results import Complaint
from adjoin.course.checker.values import MAX_ITEMS, Placeholder, is_plain, same, try_formatting
from adjoin.grid import Cell, cell_name
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture
from adjoin.words import join_words

CELL_SIZE = 38
MAX_DRAWN_SIZE = 30


def short_repr(value: Any, width: int = 200) -> str:
    """Return a value's `repr`, cut to a width. A `__repr__` that fails or hangs does no harm."""
    if type(value) is FunctionType:
        return value.__name__
    is_huge = type(value) in (str, list, tuple) and len(value) > width
    start = value[:width] if is_huge else value
    try:
        written = repr(start) if is_plain(start) else try_formatting(repr, start)
    except ValueError:  # A number with more digits than Python will write.
        written = None
    text = f"<{type(value).__name__}>" if written is None else written.replace("`", "'")
    return text if len(text) <= width else text[: width - 3] + "..."


def describe_value(value: Any) -> str:
    """Describe a value for use in a sentence: quoted as code if possible, or else by its type."""
    return f"`{short_repr(value, 200)}`" if is_quotable(value, 300) else describe_type(value)


def is_quotable(value: Any, width: int = 60) -> bool:
    """Return whether a value is plain data whose `repr` fits on one line of this width."""
    has_random_order = type(value) is set and str in map(type, value)  # It varies between runs.
    if has_random_order or not is_plain(value) or callable(value):
        return False
    text = short_repr(value, 300)
    return "\n" not in text and len(text) <= width


def quote_node(source: str, node: ast.AST, width: int = 90) -> str:
    """Quote a syntax node in backticks, on one line, as the student wrote it in `source`."""
    text = ast.get_source_segment(source, node) or ast.unparse(node)
    text = " ".join(map(str.strip, text.splitlines())).replace("`", "'")
    return f"`{text}`" if len(text) <= width else f"`{text[: width - 4]} ...`"


def is_drawable(value: Any) -> bool:
    """Return whether a value is a `Board`, or a grid that is small enough to draw."""
    return isinstance(value, Board) or (
        is_grid(value) and max(len(value), len(value[0])) <= MAX_DRAWN_SIZE
    )


def illustrate(caption: str, value: Any) -> Illustration:
    """Show a value under a caption: as a picture if it is a board, or else as text."""
    if is_drawable(value):
        hashable = tuple(map("".join, value)) if is_grid(value) else value
        return Illustration(caption, _draw_cached(hashable))
    text = short_repr(value, 601)
    if len(text) > 600 or text.startswith("<") or type(value) not in (list, tuple, dict, set):
        return Illustration(caption, short_repr(value, 600))
    return Illustration(caption, pprint.pformat(value, width=48, compact=True))


@lru_cache(maxsize=128)
def _draw_cached(board: Board | tuple[str, ...]) -> Picture:
    """Draw a board. It is cached because many failing cases show the same few boards."""
    return draw(board, cell_size=CELL_SIZE)


def _is_too_big_to_quote(value: Any) -> bool:
    return is_drawable(value) or len(short_repr(value)) > 40


def call_text(exercise: Exercise, arguments: Arguments) -> str:
    """Write a call as it would be typed, with parameter names for boards and long values."""
    named = zip(exercise.parameters, without_typing(arguments)[0], strict=False)
    words = [name if _is_too_big_to_quote(value) else short_repr(value) for name, value in named]
    return f"{exercise.name}({', '.join(words)})"


def insert_call(message: str, exercise: Exercise, arguments: Arguments) -> str:
    """Replace "{call}" in a message by the call with these arguments."""
    return message.replace("{call}", f"`{call_text(exercise, arguments)}`")


def illustrate_arguments(
    exercise: Exercise, arguments: Arguments, picture: Picture | None
) -> list[Illustration]:
    """Show the arguments that `call_text` only names. A `picture` replaces the first of them."""
    arguments, typed = without_typing(arguments)
    named = dict(zip(exercise.parameters, arguments, strict=False))
    picture = picture or (exercise.picture(*arguments) if exercise.picture else None)
    illustrations = []
    for name, value in named.items():
        if not _is_too_big_to_quote(value):
            continue
        caption, cell = f"`{name}`", _cell_in(named, value)
        if cell:
            caption += f", where `[{cell[0]}][{cell[1]}]` is {cell_name(cell)}"
            picture = picture or draw(value, highlight=[cell], cell_size=CELL_SIZE)
        illustrations.append(
            Illustration(caption, picture) if picture else illustrate(caption, value)
        )
        picture = None
    if picture:
        illustrations.append(Illustration("", picture))
    if typed:
        illustrations.append(Illustration("Typed in, line by line", "\n".join(typed)))
    return illustrations


def _cell_in(named: dict[str, Any], grid: Any) -> Cell | None:
    """Return the cell that the arguments `row` and `column` point at, if it is in the grid."""
    row, column = named.get("row", -1), named.get("column", -1)
    if is_grid(grid) and row in range(len(grid)) and column in range(len(grid[0])):
        return row, column
    return None


TYPE_NAMES: dict[type, str] = {
    list: "list",
    tuple: "tuple",
    set: "set",
    dict: "dictionary",
    str: "string",
    int: "number",
    float: "number",
}
MAX_LINES_SHOWN = 16


def value_difference(actual: Any, right: Any) -> Complaint:
    """Return the complaint for a call that returned `actual` and should have returned `right`."""
    is_long = is_grid(right) or len(short_repr(actual) + short_repr(right)) > 70
    remark = _describe_difference(actual, right, is_long)
    if is_long:
        illustrations = [illustrate("Should return", right), illustrate("Yours returned", actual)]
        message = f"{{call}} returned the wrong value. {remark}".strip()
        return Complaint(message, illustrations=illustrations)
    message = (
        f"{{call}} should return `{short_repr(right)}`, but yours returned `{short_repr(actual)}`."
    )
    return Complaint(f"{message} {remark}".strip())


def describe_type(value: object) -> str:
    """Name a value's type in a beginner's words, such as "a list" or "a number"."""
    if value is None:
        return "`None`"
    if isinstance(value, bool):
        return "`True` or `False`"
    if callable(value) and not isinstance(value, Placeholder):
        return "a type" if isinstance(value, type) else "a function"
    for kind, name in TYPE_NAMES.items():
        if isinstance(value, kind):
            return f"a {name}"
    name = value.kind if isinstance(value, Placeholder) else type(value).__name__
    return f"{'an' if name[0] in 'AEIOaeio' else 'a'} `{name}`"


def _describe_difference(actual: Any, right: Any, is_long: bool) -> str:
    """Point out a wrong type, or the missing and extra entries of a collection, or return ""."""
    if actual is None:
        return ""
    kind, right_kind = describe_type(actual), describe_type(right)
    if kind != right_kind:
        is_basic = type(right) in (*TYPE_NAMES, bool)
        return f"That is {kind}, and it should be {right_kind}." if is_basic else ""
    if not isinstance(right, list | tuple | set) or is_grid(right) or len(actual) > MAX_ITEMS:
        return ""
    if not all(isinstance(item, tuple | list) for item in (*right, *actual)):
        return ""
    if not (is_long or (actual and right)):
        return ""  # If one of two short values is empty, the difference is obvious.
    missing = [item for item in right if not any(same(item, other) for other in actual)]
    extra = [item for item in actual if not any(same(item, other) for other in right)]
    if missing or extra:
        lacks = f"It lacks {_list_first_items(missing)}. " if missing else ""
        return lacks + (f"It should not hold {_list_first_items(extra)}." if extra else "")
    if len(actual) == len(right):
        return "The entries are the right ones, but in another order."
    return "The entries are the right ones, but not the right number of times."


def _list_first_items(items: list[Any]) -> str:
    more = [f"{len(items) - 2} more"] if len(items) > 2 else []
    return join_words([*(f"`{short_repr(item)}`" for item in items[:2]), *more])


def printed_difference(actual: Call, model: Call) -> Complaint | None:
    """Return a complaint if a call's printed output differs from the model answer's."""
    if actual.printed == model.printed:
        return None
    expected = _illustrate_output("Should print", model)
    if not actual.printed:
        if actual.value is not None:
            message = "{call} returned a value but printed nothing. This function should `print`."
            return Complaint(message, "returns instead of printing")
        return Complaint("{call} printed nothing.", illustrations=[expected])
    pairs = zip_longest(actual.printed.splitlines(), model.printed.splitlines())
    differing = ((number, a, b) for number, (a, b) in enumerate(pairs, start=1) if a != b)
    number, line, right = next(differing, (0, "", ""))
    if not number:
        remark = "Its last line does not end. A plain `print()` ends a line."
    elif line is None:
        remark = f"It stops after line {number - 1}."
    elif right is None:
        remark = f"It goes on to a line {number}, which should not be there."
    elif line.split() == right.split():
        remark = f"Line {number} differs only in its spaces, which are shown here as dots."
    else:
        remark = f"The first difference is on line {number}. Spaces are shown here as dots."
    illustrations = [expected, _illustrate_output("Yours printed", actual)]
    return Complaint(
        f"{{call}} did not print the right text. {remark}", illustrations=illustrations
    )


def _illustrate_output(caption: str, call: Call) -> Illustration:
    lines = [line[:120].replace(" ", "·") or "(empty line)" for line in call.printed.splitlines()]
    more = ["..."] if len(lines) > MAX_LINES_SHOWN else []
    return Illustration(caption, "\n".join([*lines[:MAX_LINES_SHOWN], *more]))
