"""What a run of the project must show. An expectation that is not met raises `Unmet`.

One bug should cost one requirement. So the check has a second way to see whatever it needs to see,
for a program in which the first is broken: the menu without `3`, and the board without `save game`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.lessons.project.scripts import (
    AGAINST_COMPUTER,
    EXIT,
    Program,
    Run,
    Script,
    Unmet,
    attempt,
    board_of,
    broke_down,
    pictured,
    run,
    saved_board,
)
from adjoin.files import dumps
from adjoin.grid import EMPTY, Cell, Line
from adjoin.lines import windows

# As little as possible can go wrong with PLAIN. It is small and square, x moves first, no cell is
# forbidden, no row starts or ends with a space, and no four cells in a line are alike.
PLAIN = board_of("o...x", "x...x", "xxoxo", "o...o", "x...x")
AIRY = board_of(".o...", "...o.", "xxoxo", ".x...", "...o.")
START = Script.start(PLAIN)
FIRST, FREE = (1, 2), (3, 3)  # Empty on all the boards of five, and no bad move lands on them.
ENDED, GOES_ON = "ended", "goes on"


def holds(expectation: Callable[..., object], *arguments: object) -> bool:
    try:
        expectation(*arguments)
    except Unmet:
        return False
    return True


@contextmanager
def provided(simpler: Callable[..., object], *arguments: object) -> Iterator[None]:
    """What goes wrong inside counts only if this simpler expectation is met."""
    try:
        yield
    except Unmet:
        if holds(simpler, *arguments):
            raise


@contextmanager
def blaming(mistake: str | None, *predicted: object) -> Iterator[None]:
    """Name what goes wrong inside, if what was seen is what this mistake predicts."""
    try:
        yield
    except Unmet as unmet:
        if unmet.seen in predicted:
            unmet.mistake = unmet.mistake or mistake
        raise


def with_piece(board: Board, cell: Cell, letter: str) -> Board:
    """The board with this letter in this cell, whatever the rules say."""
    grid = [list(row) for row in board.grid]
    grid[cell[0]][cell[1]] = letter
    return Board.from_rows(grid, turn=board.turn, players="xo")


# Whether the game is over.


def leaves(program: Program) -> bool:
    """Whether `3` at the menu ends the program, in any way."""
    return attempt(program, (EXIT,), {}).has_left


def game_ends(program: Program, script: Script) -> bool:
    """Whether the game is over after the script.

    At the menu `3` leaves the program, and in a game it does not. It is typed more than once, so
    that a fault in the way back to the menu fails the requirement about that, and no other.
    If `3` does not tell the two apart in this program, the question on the screen must.
    """
    outcome, in_a_game = (
        attempt(program, (*each.lines, EXIT, EXIT, EXIT), each.files) for each in (script, START)
    )
    asked = len(script.lines)
    if len(outcome.screens) <= asked:
        if outcome.has_left and len(outcome.call.typed) == asked:
            return True
        raise broke_down(outcome, script)
    if leaves(program) and not (in_a_game.has_left or outcome.crash):
        return outcome.has_left
    if outcome.question(0) != outcome.question(1):
        return outcome.question(asked) == outcome.question(0)
    return outcome.screens[asked].endswith("".join(outcome.screens[0].splitlines(True)[-2:]))


def is_won(program: Program, script: Script) -> bool:
    """Whether the script's line ends the game, at once or a move late."""
    return game_ends(program, script) or game_ends(program, script.one_move_more())


def as_it_stands(
    program: Program, script: Script, message: str, seen: object = None, mistake: str | None = None
) -> Unmet:
    caption = "After x's move" if script.lines[0] == AGAINST_COMPUTER else "The position should be"
    shown = [pictured(caption, script.board)] if script.board.last_move else []
    return Unmet(message, run(program, script), script, shown, mistake, seen)


def expect_going_on(program: Program, script: Script) -> None:
    if not game_ends(program, script):
        return
    message = "Here there should be no line of four, and room to play. But the game has ended."
    hollow, mistake = Script.start(with_piece(PLAIN, (2, 2), EMPTY)).play(FREE), None
    with suppress(Unmet):
        if game_ends(program, hollow) and not game_ends(program, START.play(FREE)):
            script, mistake = hollow, "empty cells win"
    raise as_it_stands(program, script, message, ENDED, mistake)


def expect_end(program: Program, script: Script, reason: str) -> None:
    if not game_ends(program, script):
        message = f"{reason}, so the menu should come back now. It does not."
        raise as_it_stands(program, script, message, GOES_ON)


def expect_win(program: Program, script: Script, length: str = "four") -> None:
    if not is_won(program, script):
        expect_end(program, script, f"These moves give {script.board.winner} a line of {length}")


# Where the pieces are.


def saves(program: Program) -> bool:
    return holds(expect_saved, program, START.save(), "")


def expect_position(
    program: Program, script: Script, message: str, any_of: Sequence[Board] = ()
) -> None:
    """The pieces must stand as the script leaves them, or else as on one of these boards."""
    if saves(program):
        expect_saved(program, script.save(), message, any_of)
    else:
        _expect_by_playing_on(program, script)


def _expect_by_playing_on(program: Program, script: Script) -> None:
    """Play on to a line, through the last piece if that can be. The game must end just then."""
    expect_going_on(program, script)
    board = script.board
    if not (room := list(_lines_with_room(board))):
        return
    across = [(letter, line) for letter, line in room if line[0][0] == line[1][0]]
    letter, line = max(across or room, key=lambda each: board.last_move in each[1])
    while not script.board.is_over and (moves := _towards(script.board, letter, line)):
        before, script = script, script.play(moves[0])
    if script.board.winner and (game_ends(program, before) or not is_won(program, script)):
        raise Unmet("The check cannot confirm this until `save game` works.")


def _lines_with_room(board: Board) -> Iterator[tuple[str, Line]]:
    for line in windows(board.rows, board.columns, 4):
        contents = {board.grid[row][column] for row, column in line}
        yield from ((letter, line) for letter in "xo" if contents <= {letter, EMPTY})


def _towards(board: Board, letter: str, line: Line) -> list[Cell]:
    """The moves that let this letter complete this line."""
    if board.turn == letter:
        return [cell for cell in board.legal_moves() if cell in line]
    return [cell for cell in board.legal_moves() if cell not in (*line, *board.winning_moves())]


def expect_saved(
    program: Program,
    script: Script,
    message: str,
    any_of: Sequence[Board] = (),
    with_turn: bool = False,
) -> None:
    """The file that the script names last must hold its position, or else one of these."""
    outcome, name = run(program, script), script.lines[-1]
    if name not in outcome.written:
        expect_going_on(program, replace(script, lines=script.lines[:-2]))
        raise _no_file(outcome, script, name)
    text, right = outcome.written[name], script.board
    if not text:
        mistake = "file not closed" if outcome.closed.get(name) else None
        raise Unmet(f"`{name}` is there, but it is empty.", outcome, script, mistake=mistake)
    saved = saved_board(text)
    is_right = saved and saved.grid in [board.grid for board in any_of or [right]]
    slip = None if is_right else _slip_in(text, right)
    if saved is None or slip:
        shown = [
            Illustration(caption, content[:400].rstrip("\n").replace(" ", "·"))
            for caption, content in [("The file should hold", dumps(right)), ("Yours holds", text)]
        ]
        message = f"`{name}` does not hold the right text. Spaces are shown here as dots."
        raise Unmet(message, outcome, script, shown[bool(any_of) :], slip)
    if not is_right or (with_turn and saved.turn != right.turn):
        shown = [pictured(f"Yours saved, {saved.turn} to move", saved)]
        if not any_of and right not in script.files.values():
            shown.insert(0, pictured(f"Should be, {right.turn} to move", right))
        raise Unmet(message, outcome, script, shown, seen=saved.grid)


def _no_file(outcome: Run, script: Script, name: str) -> Unmet:
    message = f"`save game` and then `{name}` were typed, but no file has that name."
    for other, text in outcome.written.items():
        if other not in script.lines and saved_board(text):
            message += f" There is a board in `{other}`."
            return Unmet(message, outcome, script, mistake="saves under another name")
    return Unmet(message, outcome, script)


def _slip_in(text: str, board: Board) -> str | None:
    """The mistake that would give just this text for this board, if one would."""
    (size, *lines), grid = text.splitlines(), list(board.grid)
    right = f"{board.rows} {board.columns}"
    if "\n\n".join(grid) in text:
        return "blank lines between the rows"
    if size == f"{board.columns} {board.rows}" != right and lines[1:] == grid:
        return "height for width"
    for rows in ([row.strip() for row in grid], [row.rstrip() for row in grid]):
        if size in (right, f"{board.rows} {len(rows[0])}") and lines[1:] == rows != grid:
            return "spaces are lost"
    return None
