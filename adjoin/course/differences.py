"""Putting into words how a wrong value, or wrong output, differs from the right one."""

from itertools import zip_longest
from typing import Any

from adjoin.course.calls import Call, is_grid
from adjoin.course.cards import Exhibit
from adjoin.course.results import Complaint
from adjoin.course.showing import exhibit, short
from adjoin.grid import listed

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
    remark = _remark(got, right)
    if is_grid(right) or len(short(got) + short(right)) > 70:
        exhibits = [exhibit("Should return", right), exhibit("Yours returned", got)]
        return Complaint(f"{{call}} returned the wrong value. {remark}".strip(), exhibits=exhibits)
    if remark.startswith(("It lacks", "It should not")) and not (got and right):
        remark = ""  # Beside an empty one, the difference needs no pointing out.
    message = f"{{call}} should return `{short(right)}`, but yours returned `{short(got)}`."
    return Complaint(f"{message} {remark}".strip())


def _remark(got: Any, right: Any) -> str:
    if got is None:
        return "A function returns `None` when it reaches its end without meeting a `return`."
    kind, right_kind = KINDS.get(type(got), f"a `{type(got).__name__}`"), KINDS.get(type(right))
    if right_kind and kind != right_kind:
        return f"That is {kind}, and it should be {right_kind}."
    holds_entries = isinstance(right, list | tuple | set) and not is_grid(right)
    if not holds_entries or not all(isinstance(item, tuple | list) for item in (*right, *got)):
        return ""
    missing = [item for item in right if item not in list(got)]
    extra = [item for item in got if item not in list(right)]
    if missing or extra:
        lacks = f"It lacks {_some(missing)}. " if missing else ""
        return lacks + (f"It should not hold {_some(extra)}." if extra else "")
    if len(got) == len(right):
        return "The entries are the right ones, but in another order."
    return "The entries are the right ones, but not the right number of times."


def _some(items: list[Any]) -> str:
    more = [f"{len(items) - 2} more"] if len(items) > 2 else []
    return listed([*(f"`{short(item)}`" for item in items[:2]), *more])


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


def _output(caption: str, source: Call) -> Exhibit:
    lines = [line[:120].replace(" ", "·") or "(empty line)" for line in source.printed.splitlines()]
    more = ["..."] if len(lines) > MOST_LINES_SHOWN else []
    return Exhibit(caption, "\n".join([*lines[:MOST_LINES_SHOWN], *more]))
