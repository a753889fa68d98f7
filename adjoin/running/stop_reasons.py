"""The words that say why a student's code was stopped.

Each text is a sentence without its subject. The caller adds the name of a function or a cell.
"""

from typing import Literal

from adjoin.running.guard import Reason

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
