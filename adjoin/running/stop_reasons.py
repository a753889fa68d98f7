"""The words that say why a student's code was stopped.

Each text is a sentence without its subject. The caller adds the name of a function or a cell.
"""

from typing import Literal

from adjoin.running.guard import MAX_DEPTH, Reason
from adjoin.running.runner import Outcome

#: Why a worker process cannot continue. Another process sees this from the outside.
WorkerReason = Literal["hang", "waiting", "crash", "memory", "too large", "kit failure"]

#: Short texts, with no full stop, for the notes that a teacher reads.
SUMMARIES: dict[str, str] = {
    "steps": "has an endless loop or is too slow",
    "time": "has an endless loop or is too slow",
    "search": "is too slow",
    "hang": "hangs",
    "waiting": "waits for ever",
    "memory": "runs out of memory",
    "input": "asks for input",
    "close": "closes `sys.stdout`",
    "crash": "crashes Python",
    "too large": "returns results that are too large",
    "kit failure": "cannot be marked, because of a failure in the kit",
}

#: Texts with advice, for the author of a player that made no move. `seconds` is the time limit.
PLAYER_ADVICE: dict[Reason, str] = {
    "time": "had not moved after {seconds:g} s. "
    "Is there an endless loop, or a search that goes too deep?",
    "search": "had not moved after {seconds:g} s, and was waiting for one of the kit's searches. "
    "Give the search a limit, such as seconds=0.5.",
    "waiting": "was waiting for something, and not thinking. Does it sleep?",
    "depth": "kept calling itself and never returned. Does its recursion have a base case?",
    "memory": "kept taking more memory. Does a loop make a list or a string longer and longer?",
    "input": "called input(), but nobody is there to type. To make the moves yourself, use play().",
    "exit": "called exit(). It should return a cell.",
    "close": "tried to close a standard stream, such as sys.stdout. "
    "Close only the files that you have opened.",
    "cancelled": "was stopped before it had moved.",
}

_LOOP_ADVICE = "Either a loop never ends, or it does far more work than it needs to."
#: For the checker's cards: the name of the mistake, and a text with advice.
STOP_MESSAGES = {
    "steps": (
        "endless loop",
        f"was still running after {{steps:,}} steps, so it was stopped. {_LOOP_ADVICE}",
    ),
    "depth": (
        "runaway recursion",
        f"went {MAX_DEPTH} calls deep, so it was stopped. A function that calls itself needs a "
        "case in which it does not, and each call must come nearer to that case.",
    ),
    "time": (
        "endless loop",
        f"was still running when its time was up, so it was stopped. {_LOOP_ADVICE}",
    ),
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
        "tried to close `sys.stdout` or another standard stream, after which nothing could be "
        "printed again. Close only the files that you have opened yourself.",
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


def why_stopped(outcome: Outcome) -> str:
    """Say why a run was stopped, with advice. The caller puts a subject, such as "It", in front."""
    assert outcome.stopped is not None
    return STOP_MESSAGES[outcome.stopped][1].format(steps=round(outcome.steps, -3) or outcome.steps)
