"""Lesson 16's question generators: what callbacks leave after some buttons are pressed.

Each answer comes from running the question's own code, with plain objects in place of widgets.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from types import SimpleNamespace
from typing import Any

from adjoin.assignments.lists import copy_board, create_board, drop_piece
from adjoin.course.lessons.generating import text_table, written_sum, wrong_replies
from adjoin.course.lessons.lesson16.working import (
    SHARED_ITEM,
    AfterPress,
    draw_closures,
    draw_presses,
)
from adjoin.course.questions import Number, Question
from adjoin.grid import Grid, is_piece
from adjoin.words import join_words, pluralise

MAKE_BUTTON = "`make_button(text, callback)` makes a button. Each press calls `callback(button)`."


class _Program:
    """A question's code after it has run, with the buttons that it has made."""

    def __init__(self, code: str) -> None:
        self._callbacks: dict[str, Callable[[object], None]] = {}
        self.variables: dict[str, Any] = {
            "make_button": self._callbacks.__setitem__,
            "widgets": SimpleNamespace(HTML=lambda value: SimpleNamespace(value=value)),
            "create_board": create_board,
            "copy_board": copy_board,
            "drop_piece": drop_piece,
        }
        exec(code, self.variables)

    def press(self, *texts: object) -> dict[str, Any]:
        """Press the buttons that have these texts, and return the program's variables."""
        for text in map(str, texts):
            self._callbacks[text](SimpleNamespace(description=text))
        return self.variables


def _presses_in_words(presses: Sequence[object]) -> str:
    return f"You press these buttons, in this order: {', '.join(f'`{each}`' for each in presses)}."


LOOP_CODE = """\
scores = []
buttons = []

def add_buttons(start, stop):
    for points in range(start, stop):
        def add(button):
            scores.append(points)
        buttons.append(make_button(str(points), add))

add_buttons({0.start}, {0.stop})
add_buttons({1.start}, {1.stop})"""


@Question.generator
def callbacks_made_in_a_loop(seed: int) -> Question:
    """Ask what closures add up to, when each call shares one variable among its own closures."""
    rng = Random(seed)
    low = rng.randint(1, 7)
    starts = rng.sample([low, low + rng.randint(4, 9)], 2)
    first, second = calls = [range(start, start + 3) for start in starts]
    presses = [rng.choice(first[:-1]), rng.choice(second[:-1]), rng.choice([*first, *second])]
    rng.shuffle(presses)
    code = LOOP_CODE.format(*calls)
    scores = _Program(code).press(*presses)["scores"]
    answer = sum(scores)
    return Number(
        prompt=f"{MAKE_BUTTON} This code makes six buttons, and it has a bug.\n\n"
        f"{_presses_in_words(presses)} After that, what is the total of the numbers in `scores`?",
        code=code,
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                sum(presses),
                "That is the total of the buttons' texts. But `add` reads `points` when it is "
                "called, and by then the loop has ended.",
            ),
            (
                len(presses) * second[-1],
                f"That adds {second[-1]} at every press. But the second call of `add_buttons` has "
                "its own `points`, and does not change that of the first call.",
            ),
            (
                answer + len(presses),
                f"That assumes that `points` ends at {first.stop} and at {second.stop}. But "
                "`range(start, stop)` never gives `stop`.",
            ),
            (
                sum(first.start if each in first else second.start for each in presses),
                "That assumes that `points` keeps its first value. But the loop changes it.",
            ),
        ),
        why="Each call of `add_buttons` has one variable `points`, which its three callbacks "
        "share. They read it at the press, after the loop has ended: this is late binding.\n\n"
        f"So the buttons {join_words(first)} all add {first[-1]}, and the buttons "
        f"{join_words(second)} all add {second[-1]}. The total is "
        f"{written_sum(scores)}.",
        working=draw_closures(calls),
    )


MESSAGE_CODE = """\
scores = []
message = widgets.HTML("0")

def show():
    message.value = str(sum(scores))

def add(button):
    scores.append(int(button.description))
    show()

def undo(button):
    {undo}

def restart(button):
    {restart}
    show()

buttons = [make_button("Undo", undo), make_button("Restart", restart)]
for points in range(1, 10):
    buttons.append(make_button(str(points), add))"""

SHOWS_LAST, SHOWS_FIRST = "scores.pop()\n    show()", "show()\n    scores.pop()"
IN_PLACE, NEW_LIST = "scores.clear()", "scores = []"
WHAT_IT_DOES = {
    SHOWS_LAST: "`undo` removes the last number, and then shows the new total.",
    SHOWS_FIRST: "`undo` shows the total before it removes the last number, so the message "
    "still includes that number.",
    IN_PLACE: "`scores.clear()` empties the list in place, so Restart works.",
    NEW_LIST: "`scores = []` inside `restart` makes a new variable, only for that call. So Restart "
    "does not change the list that `show` reads.",
}
IF_MISREAD = {
    SHOWS_LAST: "That total includes the last number.",
    SHOWS_FIRST: "That total leaves out the last number.",
    IN_PLACE: "That total includes the numbers from before Restart.",
    NEW_LIST: "That total leaves out the numbers from before Restart.",
}


@Question.generator
def what_a_message_shows(seed: int) -> Question:
    """Ask what a widget shows, when a callback shows the state too early or fails to change it."""
    rng = Random(seed)
    # With both bugs, the answer would simply be the total of all the numbers pressed.
    undo, restart = rng.choice([(SHOWS_FIRST, IN_PLACE), (SHOWS_LAST, NEW_LIST)])
    presses: list[object] = [*rng.sample(range(1, 10), 5), "Undo"]
    presses.insert(rng.randint(1, 3), "Restart")
    code = MESSAGE_CODE.format(undo=undo, restart=restart)
    program, steps = _Program(code), []
    for press in presses:
        variables = program.press(press)
        steps.append((press, list(variables["scores"]), variables["message"].value))
    _, scores, shown = steps[-1]

    def shown_with(undo: str, restart: str) -> int:
        program = _Program(MESSAGE_CODE.format(undo=undo, restart=restart))
        return int(program.press(*presses)["message"].value)

    other_undo = SHOWS_LAST if undo == SHOWS_FIRST else SHOWS_FIRST
    other_restart = IN_PLACE if restart == NEW_LIST else NEW_LIST
    on_undo, on_restart = (f"{IF_MISREAD[part]} {WHAT_IT_DOES[part]}" for part in (undo, restart))
    counted = steps[-2][1] if undo == SHOWS_FIRST else scores
    return Number(
        prompt=f"{MAKE_BUTTON} A button's text is its `description`, and `sum` gives the total of "
        f"a list. One callback has a bug.\n\n{_presses_in_words(presses)} After that, which "
        "number does `message` show?",
        code=code,
        answer=int(shown),
        wrong=wrong_replies(
            int(shown),
            (shown_with(other_undo, restart), on_undo),
            (shown_with(undo, other_restart), on_restart),
            (shown_with(other_undo, other_restart), f"{on_restart} {on_undo}"),
        ),
        why=f"{WHAT_IT_DOES[restart]} {WHAT_IT_DOES[undo]}\n\n"
        f"At the last call of `show`, the list is `{counted}`. So the message shows {shown}.",
        working={"After each press": text_table(("press", "scores", "message"), *steps)},
    )


UNDO_CODE = """\
board = create_board(4, 2)
history = []

def drop_x(button):
    history.append({x})
    drop_piece(board, 0, "x")

def drop_o(button):
    history.append({o})
    drop_piece(board, 1, "o")

def undo(button):
    old = history.pop()
    for row in range(4):
        for column in range(2):
            board[row][column] = old[row][column]

buttons = [make_button("x", drop_x), make_button("o", drop_o), make_button("Undo", undo)]"""

PRESSES = 9
DEEP_COPY = "copy_board(board)"
SHARED = {
    "board": "`board` itself, which is not a copy",
    "list(board)": "`list(board)`, a shallow copy that shares its rows with `board`",
}


@Question.generator
def undo_with_a_history_of_boards(seed: int) -> Question:
    """Ask what Undo leaves, when one callback keeps a deep copy and the other shares the rows."""
    rng = Random(seed)
    copier, sharer = rng.sample("xo", 2)
    shared = rng.choice(list(SHARED))

    def code_with(by_copier: str, by_sharer: str) -> str:
        return UNDO_CODE.format(**{copier: by_copier, sharer: by_sharer})

    def pieces_with(by_copier: str, by_sharer: str) -> int:
        return _pieces_on(_Program(code_with(by_copier, by_sharer)).press(*presses)["board"])

    undos = rng.choice([2, 3, 3, 4, 4])  # With two, the answer is always the same.
    while True:
        presses = _drops_and_undos(rng, undos)
        answer = pieces_with(DEEP_COPY, shared)
        all_work, none_work = pieces_with(DEEP_COPY, DEEP_COPY), pieces_with(shared, shared)
        if all_work < answer < none_work:
            break
    code = code_with(DEEP_COPY, shared)
    steps = _steps_of(code, presses)
    counts = [_pieces_on(step.board) for step in steps]
    copying = (
        f"`drop_{copier}` appends a deep copy to `history`. An Undo that pops this copy brings "
        "back the board from before that drop."
    )
    sharing = (
        f"`drop_{sharer}` appends {SHARED[shared]}. That item changes whenever the board changes, "
        "so an Undo that pops it does nothing to the board."
    )
    return Number(
        prompt=f"{MAKE_BUTTON} The board starts empty, with 4 rows and 2 columns. `drop_piece` "
        "adds a piece to it, in place, and `copy_board` returns a deep copy. One callback has a "
        f"bug.\n\n{_presses_in_words(presses)} After that, how many pieces are on the board?",
        code=code,
        answer=answer,
        wrong=wrong_replies(
            answer,
            (all_work, f"That is the number if every Undo works. But {sharing}"),
            (none_work, f"That is the number if no Undo works. But {copying}"),
        ),
        why=f"{copying} {sharing}\n\nAfter each press, the number of pieces is "
        f"{join_words(counts)}. So the board ends with {pluralise(answer, 'piece')}.",
        working={
            "After each press. An item marked *shared* changes with the board, and *copy 2* is a "
            "deep copy with 2 pieces. The newest item of `history` is at the bottom.": draw_presses(
                steps
            )
        },
    )


def _drops_and_undos(rng: Random, undos: int) -> list[str]:
    """Return presses that never drop into a full column, and never undo with an empty history."""
    while True:
        presses = rng.choices("xo", k=PRESSES - undos) + ["Undo"] * undos
        rng.shuffle(presses)
        lengths = accumulate(-1 if press == "Undo" else 1 for press in presses)
        if min(lengths) >= 0 and max(map(presses.count, "xo")) <= 4:
            return presses


def _pieces_on(board: Grid) -> int:
    return sum(is_piece(content) for cells in board for content in cells)


def _steps_of(code: str, presses: Sequence[str]) -> list[AfterPress]:
    program, steps = _Program(code), []
    for press in presses:
        variables = program.press(press)
        board = variables["board"]
        history = [
            SHARED_ITEM if old[0] is board[0] else f"copy {_pieces_on(old)}"
            for old in variables["history"]
        ]
        steps.append(AfterPress(press, copy_board(board), history))
    return steps
