"""Assertions about a run of the project. Each `expect_` function raises `UnmetRequirement`.

One bug should fail only one requirement, so each observation has a fallback. The end of a game is
detected even if `3` does not exit, and the position is checked even if `save game` is broken.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from adjoin.board import Board
from adjoin.course.cards import Illustration
from adjoin.course.lessons.project.scripted_runs import (
    AGAINST_COMPUTER,
    EXIT,
    ProjectProgram,
    Run,
    Script,
    UnmetRequirement,
    board_of,
    illustrate,
    run_script,
    saved_board,
    stopped_early,
    type_lines,
)
from adjoin.files import dumps
from adjoin.grid import EMPTY, Cell, Line
from adjoin.lines import windows

# PLAIN triggers as few bugs as possible. It is small and square, x moves first, no cell is
# forbidden, no row starts or ends with a space, and no four cells in a line are equal.
PLAIN = board_of("o...x", "x...x", "xxoxo", "o...o", "x...x")
OPEN_EDGES = board_of(".o...", "...o.", "xxoxo", ".x...", "...o.")
START = Script.start(PLAIN)
# These cells are empty on all the 5 x 5 boards here, and no bad move lands on either.
FIRST_MOVE, SPARE_MOVE = (1, 2), (3, 3)
ENDED, GOES_ON = "ended", "goes on"


def passes(expectation: Callable[..., object], *arguments: object) -> bool:
    """Return whether `expectation(*arguments)` runs without raising `UnmetRequirement`."""
    try:
        expectation(*arguments)
    except UnmetRequirement:
        return False
    return True


@contextmanager
def only_if_passes(simpler: Callable[..., object], *arguments: object) -> Iterator[None]:
    """Ignore a failure inside the `with` block if `simpler(*arguments)` fails too."""
    try:
        yield
    except UnmetRequirement:
        if passes(simpler, *arguments):
            raise


@contextmanager
def naming_mistake(mistake: str | None, *predicted: object) -> Iterator[None]:
    """Name a failure in the `with` block as `mistake`, if its `seen` is one of `predicted`."""
    try:
        yield
    except UnmetRequirement as failure:
        if failure.seen in predicted:
            failure.mistake = failure.mistake or mistake
        raise


def with_piece(board: Board, cell: Cell, letter: str) -> Board:
    """Return the board with `letter` in `cell`, even if that is not a legal move."""
    grid = [list(row) for row in board.grid]
    grid[cell[0]][cell[1]] = letter
    return Board.from_rows(grid, turn=board.turn, players="xo")


# Whether the game is over.


def can_exit(program: ProjectProgram) -> bool:
    """Return whether `3` at the menu ends the program, by returning or by `exit`."""
    return type_lines(program, (EXIT,), {}).has_exited


def game_ends(program: ProjectProgram, script: Script) -> bool:
    """Return whether the program's game is over after the script.

    The test is to type `3`, which exits at the menu but not in a game. It is typed three times, so
    that a bug in returning to the menu fails only the requirement about the menu. If `3` does not
    work that way in this program, the last prompt is compared with the menu's prompt.
    """
    run, in_a_game = (
        type_lines(program, (*each.lines, EXIT, EXIT, EXIT), each.files) for each in (script, START)
    )
    asked = len(script.lines)
    if len(run.screens) <= asked:
        if run.has_exited and len(run.call.typed) == asked:
            return True
        raise stopped_early(run, script)
    if can_exit(program) and not (in_a_game.has_exited or run.crash):
        return run.has_exited
    if run.question(0) != run.question(1):
        return run.question(asked) == run.question(0)
    return run.screens[asked].endswith("".join(run.screens[0].splitlines(True)[-2:]))


def is_won(program: ProjectProgram, script: Script) -> bool:
    """Return whether the game ends after the script's last move, or one move later."""
    return game_ends(program, script) or game_ends(program, script.with_extra_move())


def failure_with_position(
    program: ProjectProgram,
    script: Script,
    message: str,
    seen: object = None,
    mistake: str | None = None,
) -> UnmetRequirement:
    """Return a failure with this message, and a picture of the position after any moves."""
    caption = "After x's move" if script.lines[0] == AGAINST_COMPUTER else "The position should be"
    shown = [illustrate(caption, script.board)] if script.board.last_move else []
    return UnmetRequirement(message, run_script(program, script), script, shown, mistake, seen)


def expect_going_on(program: ProjectProgram, script: Script) -> None:
    """Fail if the game is over after the script."""
    if not game_ends(program, script):
        return
    message = "Here there should be no line of four, and room to play. But the game has ended."
    empty_column = Script.start(with_piece(PLAIN, (2, 2), EMPTY)).play(SPARE_MOVE)
    mistake = None
    with suppress(UnmetRequirement):
        if game_ends(program, empty_column) and not game_ends(program, START.play(SPARE_MOVE)):
            script, mistake = empty_column, "empty cells win"
    raise failure_with_position(program, script, message, ENDED, mistake)


def expect_end(program: ProjectProgram, script: Script, reason: str) -> None:
    """Fail unless the game is over after the script. `reason` starts the message."""
    if not game_ends(program, script):
        message = f"{reason}, so the menu should come back now. It does not."
        raise failure_with_position(program, script, message, GOES_ON)


def expect_win(program: ProjectProgram, script: Script, length: str = "four") -> None:
    """Fail unless the script's winning move ends the game, at once or one move later."""
    if not is_won(program, script):
        expect_end(program, script, f"These moves give {script.board.winner} a line of {length}")


# Where the pieces are.


def can_save(program: ProjectProgram) -> bool:
    """Return whether `save game` writes the board that was just loaded."""
    return passes(expect_saved, program, START.save(), "")


def expect_position(
    program: ProjectProgram, script: Script, message: str, any_of: Sequence[Board] = ()
) -> None:
    """Fail unless the program's pieces match the script's board, or one of `any_of` if given."""
    if can_save(program):
        expect_saved(program, script.save(), message, any_of)
    else:
        _expect_by_playing_on(program, script)


def _expect_by_playing_on(program: ProjectProgram, script: Script) -> None:
    """Check the position without saving: complete a line, and expect the game to end just then.

    The line runs across if possible, and through the last move if possible.
    """
    expect_going_on(program, script)
    board = script.board
    if not (open_lines := list(_open_lines(board))):
        return
    across = [(letter, line) for letter, line in open_lines if line[0][0] == line[1][0]]
    letter, line = max(across or open_lines, key=lambda each: board.last_move in each[1])
    while not script.board.is_over and (moves := _moves_towards(script.board, letter, line)):
        before, script = script, script.play(moves[0])
    if script.board.winner and (game_ends(program, before) or not is_won(program, script)):
        raise UnmetRequirement("The check cannot confirm this until `save game` works.")


def _open_lines(board: Board) -> Iterator[tuple[str, Line]]:
    """Yield `(letter, line)` for each line of four that the letter can still complete."""
    for line in windows(board.rows, board.columns, 4):
        contents = {board.grid[row][column] for row, column in line}
        yield from ((letter, line) for letter in "xo" if contents <= {letter, EMPTY})


def _moves_towards(board: Board, letter: str, line: Line) -> list[Cell]:
    """Return moves in `line` if it is `letter`'s turn, or else moves that neither block nor win."""
    if board.turn == letter:
        return [cell for cell in board.legal_moves() if cell in line]
    return [cell for cell in board.legal_moves() if cell not in (*line, *board.winning_moves())]


def expect_saved(
    program: ProjectProgram,
    script: Script,
    message: str,
    any_of: Sequence[Board] = (),
    with_turn: bool = False,
) -> None:
    """Fail unless the last file saved holds the script's board, or one of `any_of` if given.

    The turn in the file is checked only if `with_turn` is true.
    """
    run, name = run_script(program, script), script.lines[-1]
    if name not in run.saved_files:
        expect_going_on(program, replace(script, lines=script.lines[:-2]))
        raise _missing_file_failure(run, script, name)
    text, right = run.saved_files[name], script.board
    if not text:
        mistake = "file not closed" if run.final_files.get(name) else None
        raise UnmetRequirement(f"`{name}` is there, but it is empty.", run, script, mistake=mistake)
    saved = saved_board(text)
    is_right = saved and saved.grid in [board.grid for board in any_of or [right]]
    mistake = None if is_right else _mistake_in_file(text, right)
    if saved is None or mistake:
        shown = [
            Illustration(caption, content[:400].rstrip("\n").replace(" ", "·"))
            for caption, content in [("The file should hold", dumps(right)), ("Yours holds", text)]
        ]
        message = f"`{name}` does not hold the right text. Spaces are shown here as dots."
        if any_of:  # No single text is the right one.
            del shown[0]
        raise UnmetRequirement(message, run, script, shown, mistake)
    if not is_right or (with_turn and saved.turn != right.turn):
        shown = [illustrate(f"Yours saved, {saved.turn} to move", saved)]
        if not any_of and right not in script.files.values():
            shown.insert(0, illustrate(f"Should be, {right.turn} to move", right))
        raise UnmetRequirement(message, run, script, shown, seen=saved.grid)


def _missing_file_failure(run: Run, script: Script, name: str) -> UnmetRequirement:
    message = f"`save game` and then `{name}` were typed, but no file has that name."
    for other, text in run.saved_files.items():
        if other not in script.lines and saved_board(text):
            message += f" There is a board in `{other}`."
            return UnmetRequirement(message, run, script, mistake="saves under another name")
    return UnmetRequirement(message, run, script)


def _mistake_in_file(text: str, board: Board) -> str | None:
    """Return the name of the mistake that would write `text` for this board, or None."""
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
