"""What a run must show. An expectation that is not met raises `Unmet`, which holds the evidence."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from adjoin.board import Board
from adjoin.course.cards import Exhibit
from adjoin.course.errors import complaint_about_error
from adjoin.course.project.scripts import (
    EXIT,
    SAVED_FILE,
    Program,
    Run,
    Script,
    run,
    saved_board,
)
from adjoin.course.results import Complaint
from adjoin.files import dumps
from adjoin.svg.board import draw
from adjoin.svg.picture import Picture

LAST_LINES_SHOWN = 12
SCREEN_WIDTH = 60
ENDED_TOO_SOON = (
    "Is there a loop that keeps asking for moves? Could four empty cells pass for a line?"
)


class Unmet(Exception):
    """A requirement is not met. `saved` is the wrong position, if the program saved one."""

    def __init__(self, complaint: Complaint, saved: Board | None = None) -> None:
        super().__init__(complaint.message)
        self.complaint = complaint
        self.saved = saved


@contextmanager
def blaming(mistake: str | Callable[[Board], str | None] | None) -> Iterator[None]:
    """Name whatever goes wrong inside, outright or from the position that was saved.

    An outright name is for a script that differs in just one way from one that has passed.
    """
    try:
        yield
    except Unmet as unmet:
        name = None if callable(mistake) else mistake
        if callable(mistake) and unmet.saved:
            name = mistake(unmet.saved)
        unmet.complaint = replace(unmet.complaint, mistake=unmet.complaint.mistake or name)
        raise


def picture_of(board: Board) -> Picture:
    return draw(board, cell_size=28 if board.columns <= 8 else 20)


def evidence(outcome: Run, script: Script | None, *shown: Exhibit) -> list[Exhibit]:
    """What was typed, on which boards, and the last thing that the program printed."""
    typed = "\n".join(line or "(just Enter)" for line in outcome.call.typed)
    exhibits = [Exhibit("Typed", typed)] if typed else []
    for name, board in script.files.items() if script else ():
        exhibits.append(Exhibit(f"`{name}`, {board.turn} to move", picture_of(board)))
    exhibits += shown
    if lines := last_lines(outcome.call.printed):
        exhibits.append(Exhibit("The last that it printed", "\n".join(lines)))
    return exhibits


def last_lines(screen: str, most: int = LAST_LINES_SHOWN) -> list[str]:
    """The bottom of a narrow screen."""
    lines = screen[-2000:].rstrip().splitlines()
    wrapped = (textwrap.wrap(line, SCREEN_WIDTH, tabsize=4) or [""] for line in lines)
    return [part for parts in wrapped for part in parts][-most:]


def broke_down(outcome: Run, script: Script | None) -> Unmet:
    """For a program that crashed, hung or ended when it should have asked for another line."""
    typed = outcome.call.typed
    when = "Before it asked for anything"
    if typed:
        when = f"After `{typed[-1]}` was typed" if typed[-1] else "After a bare Enter"
    if outcome.call.error is None:
        message = f"{when}, `main_menu` returned. It should do so only for `3` at the menu."
        return Unmet(Complaint(message, exhibits=evidence(outcome, script)))
    complaint = complaint_about_error(outcome.call)
    message = complaint.message.replace("{call}", f"{when}, your program")
    shown = [*complaint.exhibits, *evidence(outcome, script)]
    if complaint.mistake == "wrong parameters" or _lacks_menu(outcome):
        message = (
            "`AdjoinTheSpheres().main_menu()` could not start. Python says "
            f"`{outcome.call.error}`. The class needs a method `main_menu`, and neither that nor "
            "`__init__` may need any argument but `self`."
        )
    return Unmet(Complaint(message, complaint.mistake, exhibits=shown))


def _lacks_menu(outcome: Run) -> bool:
    error = outcome.call.error
    return isinstance(error, AttributeError) and error.name == "main_menu"


def game_ends(program: Program, script: Script) -> bool:
    """Whether the game is over after the script.

    At the menu `3` leaves the program, and in a game it does not. It is typed more than once, so
    that a fault in the way back to the menu fails the requirement about that, and no other.
    """
    outcome = run(program, (*script.lines, EXIT, EXIT, EXIT), script.files)
    left_over = len(outcome.call.typed) - len(script.lines)
    if left_over < 0 or (left_over == 0 and not outcome.has_left):
        raise broke_down(outcome, script)
    return outcome.has_left


def _as_it_stands(program: Program, script: Script, message: str, *shown: Exhibit) -> Unmet:
    outcome = run(program, script.lines, script.files)
    return Unmet(Complaint(message, exhibits=evidence(outcome, script, *shown)))


def _after_the_moves(script: Script) -> list[Exhibit]:
    moved = script.board.last_move is not None
    return [Exhibit("The position now", picture_of(script.board))] if moved else []


def expect_going_on(program: Program, script: Script, advice: str = "") -> None:
    if game_ends(program, script):
        message = "Nobody has a line of four and there is room to play, but the game has ended. "
        raise _as_it_stands(program, script, (message + advice).strip(), *_after_the_moves(script))


def expect_end(program: Program, script: Script, reason: str) -> None:
    if not game_ends(program, script):
        message = f"{reason}, so the menu should come back. Yours is still in the game."
        raise _as_it_stands(program, script, message, *_after_the_moves(script))


def expect_position(
    program: Program, script: Script, message: str, any_of: Sequence[Board] = ()
) -> str:
    """`save game` must write the script's position, or else one of these. Gives the file's text."""
    outcome = run(program, script.save().lines, script.files)
    text = outcome.written.get(SAVED_FILE)
    if text is None:
        expect_going_on(program, script, ENDED_TOO_SOON)
        raise _no_file(outcome, script) if outcome.is_waiting else broke_down(outcome, script)
    saved = saved_board(text)
    if "\n\n".join(script.board.grid) in text:
        raise _unreadable(outcome, script, text, "newline kept")
    if saved is None:
        raise _unreadable(outcome, script, text)
    if saved not in (any_of or [script.board]):
        shown = [Exhibit(f"Yours saved, {saved.turn} to move", picture_of(saved))]
        if not any_of and script.board not in script.files.values():
            right = Exhibit(f"Should be, {script.board.turn} to move", picture_of(script.board))
            shown.insert(0, right)
        raise Unmet(Complaint(message, exhibits=evidence(outcome, script, *shown)), saved)
    return text


def _no_file(outcome: Run, script: Script) -> Unmet:
    message = f"`save game` and then `{SAVED_FILE}` were typed, but no file has that name."
    strays = [name for name in outcome.written if name not in script.lines]
    if strays:
        message += f" There is one called `{strays[0]}`."
    mistake = "saves under another name" if strays else None
    return Unmet(Complaint(message, mistake, exhibits=evidence(outcome, script)))


def _unreadable(outcome: Run, script: Script, text: str, mistake: str | None = None) -> Unmet:
    if not text:
        message = f"`{SAVED_FILE}` is there, but it has nothing in it."
        return Unmet(Complaint(message, "file left empty", exhibits=evidence(outcome, script)))
    right = dumps(script.board)
    shown = [
        Exhibit(caption, content[:400].rstrip("\n").replace(" ", "·"))
        for caption, content in [("The file should hold", right), ("Yours holds", text)]
    ]
    message = f"`{SAVED_FILE}` is not in the format of a board file. Spaces are shown here as dots."
    return Unmet(Complaint(message, mistake, exhibits=evidence(outcome, script, *shown)))
