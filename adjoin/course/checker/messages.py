"""The checker's words: for values, and for a wrong result."""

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
from adjoin.course.checker.values import MOST_ITEMS, Placeholder, is_plain, same, try_formatting
from adjoin.grid import Cell, cell_name
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture
from adjoin.words import join_words

CELL_SIZE = 38
LARGEST_DRAWN = 30


def short(value: Any, width: int = 200) -> str:
    """The value as Python writes it, cut to a width. A broken `__repr__` does no harm."""
    if type(value) is FunctionType:
        return value.__name__
    is_huge = type(value) in (str, list, tuple) and len(value) > width
    start = value[:width] if is_huge else value
    try:
        whole = repr(start) if is_plain(start) else try_formatting(repr, start)
    except ValueError:  # A number with more digits than Python will write.
        whole = None
    text = f"<{type(value).__name__}>" if whole is None else whole.replace("`", "'")
    return text if len(text) <= width else text[: width - 3] + "..."


def brief(value: Any) -> str:
    """The value for the middle of a sentence: as code, or else by its kind."""
    return f"`{short(value, 200)}`" if is_brief(value, 300) else kind_of(value)


def is_brief(value: Any, width: int = 60) -> bool:
    """Whether it is plain data that fits on a line of this width."""
    is_unsteady = type(value) is set and str in map(type, value)  # Their order varies by run.
    text = short(value, 300) if is_plain(value) and not (is_unsteady or callable(value)) else "\n"
    return "\n" not in text and len(text) <= width


def quoted(source: str, node: ast.AST, width: int = 90) -> str:
    """The node as the student wrote it in this source, on one line."""
    text = ast.get_source_segment(source, node) or ast.unparse(node)
    text = " ".join(map(str.strip, text.splitlines())).replace("`", "'")
    return f"`{text}`" if len(text) <= width else f"`{text[: width - 4]} ...`"


def is_drawable(value: Any) -> bool:
    return isinstance(value, Board) or (
        is_grid(value) and max(len(value), len(value[0])) <= LARGEST_DRAWN
    )


def exhibit(caption: str, value: Any) -> Illustration:
    """A value under a caption: drawn if it is a board."""
    if is_drawable(value):
        return Illustration(
            caption, _drawn(tuple(map("".join, value)) if is_grid(value) else value)
        )
    text = short(value, 601)
    if len(text) > 600 or text.startswith("<") or type(value) not in (list, tuple, dict, set):
        return Illustration(caption, short(value, 600))
    return Illustration(caption, pprint.pformat(value, width=48, compact=True))


@lru_cache(maxsize=128)
def _drawn(board: Board | tuple[str, ...]) -> Picture:
    """Each wrong call has its complaint, so the same few boards are asked for over and over."""
    return draw(board, cell_size=CELL_SIZE)


def _goes_by_name(value: Any) -> bool:
    return is_drawable(value) or len(short(value)) > 40


def call_text(exercise: Exercise, probe: Arguments) -> str:
    """The call as one would type it. Boards and long values go by their parameter's name."""
    named = zip(exercise.parameters, without_typing(probe)[0], strict=False)
    words = [name if _goes_by_name(value) else short(value) for name, value in named]
    return f"{exercise.name}({', '.join(words)})"


def exhibits_of(
    exercise: Exercise, probe: Arguments, picture: Picture | None
) -> list[Illustration]:
    """The arguments that `call_text` only names. `picture` stands in for the first of them."""
    arguments, typed = without_typing(probe)
    named = dict(zip(exercise.parameters, arguments, strict=False))
    picture = picture or (exercise.picture(*arguments) if exercise.picture else None)
    exhibits = []
    for name, value in named.items():
        if not _goes_by_name(value):
            continue
        caption, cell = f"`{name}`", _cell_among(named, value)
        if cell:
            caption += f", where `[{cell[0]}][{cell[1]}]` is {cell_name(cell)}"
            picture = picture or draw(value, highlight=[cell], cell_size=CELL_SIZE)
        exhibits.append(Illustration(caption, picture) if picture else exhibit(caption, value))
        picture = None
    if picture:
        exhibits.append(Illustration("", picture))
    if typed:
        exhibits.append(Illustration("Typed in, line by line", "\n".join(typed)))
    return exhibits


def _cell_among(named: dict[str, Any], grid: Any) -> Cell | None:
    """The cell of the grid that the parameters `row` and `column` point at, if they do."""
    row, column = named.get("row", -1), named.get("column", -1)
    if is_grid(grid) and row in range(len(grid)) and column in range(len(grid[0])):
        return row, column
    return None


KINDS = {
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    dict: "a dictionary",
    str: "a string",
    int: "a number",
    float: "a number",
    bool: "`True` or `False`",
}
MOST_LINES_SHOWN = 16


def value_difference(got: Any, right: Any) -> Complaint:
    """What to say when `got` came back and `right` should have."""
    is_long = is_grid(right) or len(short(got) + short(right)) > 70
    remark = _remark(got, right, is_long)
    if is_long:
        exhibits = [exhibit("Should return", right), exhibit("Yours returned", got)]
        return Complaint(f"{{call}} returned the wrong value. {remark}".strip(), exhibits=exhibits)
    message = f"{{call}} should return `{short(right)}`, but yours returned `{short(got)}`."
    return Complaint(f"{message} {remark}".strip())


def kind_of(value: object) -> str:
    """What sort of value it is, in a beginner's words."""
    name = value.kind if isinstance(value, Placeholder) else type(value).__name__
    known = (words for kind, words in reversed(KINDS.items()) if isinstance(value, kind))
    if value is None or (callable(value) and not isinstance(value, Placeholder)):
        return "`None`" if value is None else "a type" if isinstance(value, type) else "a function"
    return next(known, f"{'an' if name[0] in 'AEIOaeio' else 'a'} `{name}`")


def _remark(got: Any, right: Any, is_long: bool) -> str:
    if got is None:
        return ""
    kind, right_kind = kind_of(got), KINDS.get(type(right))
    if right_kind and kind != right_kind:
        return f"That is {kind}, and it should be {right_kind}."
    holds_entries = (
        isinstance(right, list | tuple | set) and kind == kind_of(right) and not is_grid(right)
    )
    if not holds_entries or not all(isinstance(item, tuple | list) for item in (*right, *got)):
        return ""
    if not (is_long or (got and right)):
        return ""  # Beside an empty one, the difference needs no pointing out.
    if len(got) > MOST_ITEMS:
        return ""
    missing = [item for item in right if not any(same(item, other) for other in got)]
    extra = [item for item in got if not any(same(item, other) for other in right)]
    if missing or extra:
        lacks = f"It lacks {_some(missing)}. " if missing else ""
        return lacks + (f"It should not hold {_some(extra)}." if extra else "")
    if len(got) == len(right):
        return "The entries are the right ones, but in another order."
    return "The entries are the right ones, but not the right number of times."


def _some(items: list[Any]) -> str:
    more = [f"{len(items) - 2} more"] if len(items) > 2 else []
    return join_words([*(f"`{short(item)}`" for item in items[:2]), *more])


def printed_difference(got: Call, model: Call) -> Complaint | None:
    """What to say about output that differs from the model answer's."""
    if got.printed == model.printed:
        return None
    if not got.printed:
        if got.value is not None:
            message = "{call} returned a value but printed nothing. This function is to `print`."
            return Complaint(message, "returns instead of printing")
        return Complaint("{call} printed nothing.", exhibits=[_output("Should print", model)])
    pairs = enumerate(zip_longest(got.printed.splitlines(), model.printed.splitlines()), start=1)
    number, (mine, right) = next(
        ((number, pair) for number, pair in pairs if pair[0] != pair[1]), (0, ("", ""))
    )
    if not number:
        remark = "Its last line does not end. A plain `print()` ends a line."
    elif mine is None:
        remark = f"It stops after line {number - 1}."
    elif right is None:
        remark = f"It goes on to a line {number}, which should not be there."
    elif mine.split() == right.split():
        remark = f"Line {number} differs only in its spaces, which are shown here as dots."
    else:
        remark = f"The first difference is on line {number}. Spaces are shown here as dots."
    exhibits = [_output("Should print", model), _output("Yours printed", got)]
    return Complaint(f"{{call}} did not print the right text. {remark}", exhibits=exhibits)


def _output(caption: str, source: Call) -> Illustration:
    lines = [line[:120].replace(" ", "·") or "(empty line)" for line in source.printed.splitlines()]
    more = ["..."] if len(lines) > MOST_LINES_SHOWN else []
    return Illustration(caption, "\n".join([*lines[:MOST_LINES_SHOWN], *more]))
