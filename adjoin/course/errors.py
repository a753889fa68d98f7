"""Explaining a call that did not come to its end: an exception, an endless loop, an `input()`."""

import traceback
from collections.abc import Sequence
from types import FrameType

from adjoin.course.calls import Call
from adjoin.course.cards import Exhibit
from adjoin.course.results import Complaint
from adjoin.tracing import MAX_DEPTH, is_generated, is_library

STOPS = {
    "steps": (
        "endless loop",
        "was still running after {steps:,} steps, so it was stopped. Either a loop never ends, or "
        "it does far more work than it needs to. Does every turn of the loop bring its end nearer?",
    ),
    "depth": (
        "runaway recursion",
        f"went {MAX_DEPTH} calls deep, so it was stopped. A function that calls itself needs a "
        "case in which it does not, and each call must come nearer to that case.",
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

# Words in Python's own message, and what they usually mean in a first program.
ADVICE = {
    "index out of range": "The last index of a list is one less than its length.",
    "is not defined": "Check the spelling, and that you have run the cell that makes this name.",
    "local variable": "The variable is read before any line has given it a value.",
    "'NoneType'": "Something here is `None`. A function without a `return` gives that, and so do "
    "`append` and `sort`, which change their list and return nothing.",
    "indices must be integers": "Only a whole number can go between the square brackets. "
    "`for row in board` gives the rows themselves, and `range(len(board))` gives their numbers.",
    "append() takes exactly one": "To append a tuple, give it its own brackets: `append((1, 2))`.",
    "'tuple' object has no attribute": "A tuple cannot be changed. Collect in a list, and turn "
    "that into a tuple at the end.",
    "'int' object is not iterable": "To loop over the numbers below `n`, write `range(n)`.",
    "can only concatenate str": "`+` cannot join a string and a number. `str(7)` makes `'7'`.",
    "object is not callable": "Round brackets call a function. "
    "To pick from a list use square ones.",
}


def complaint_about_error(got: Call, parameters: Sequence[str] = ()) -> Complaint:
    """Why the call ended early, with the student's line on which it did."""
    error = got.error
    assert error is not None
    place = own_line(error)
    exhibits = []
    if place and place.line:
        caption = f"Line {place.lineno}" + (
            f", in `{place.name}`" if place.name.isidentifier() else ""
        )
        exhibits = [Exhibit(caption, place.line, is_code=True)]
    if got.stopped == "input" and got.typed:
        message = "{call} asked for more input, when it had been given all that it needs."
        return Complaint(message, exhibits=exhibits)
    if got.stopped in STOPS:
        mistake, words = STOPS[got.stopped]
        steps = round(got.steps, -3) or got.steps
        return Complaint("{call} " + words.format(steps=steps), mistake, exhibits=exhibits)
    if place is None and isinstance(error, TypeError) and "argument" in str(error):
        message = (
            f"{{call}} could not start: `{error}`. Keep the `def` line as it was handed out, "
            f"with the parameters `({', '.join(parameters)})`."
        )
        return Complaint(message, "wrong parameters")
    return Complaint(f"{{call}} stopped with an error. {explain(error)}", exhibits=exhibits)


def explain(error: BaseException) -> str:
    """Python's message, and advice if the error is a common one."""
    text = traceback.format_exception_only(error)[-1].strip().replace("`", "'")[:300]
    advice = next((advice for words, advice in ADVICE.items() if words in text), "")
    return f"Python says `{text.removeprefix('adjoin.grid.')}`. {advice}".strip()


def _is_own(frame: FrameType) -> bool:
    return not (is_library(frame.f_code.co_filename) or is_generated(frame))


def own_line(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of the student's own code that the error came through."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if _is_own(frame)]
    return traceback.StackSummary.extract(iter(own[-1:]))[0] if own else None
