"""Checks of the project's menu, moves and files. None depends on the program's wording.

Each `check_` function raises `UnmetRequirement` if the program fails.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from adjoin.board import Board
from adjoin.course.lessons.project.expectations import (
    ENDED,
    FIRST_MOVE,
    OPEN_EDGES,
    PLAIN,
    SPARE_MOVE,
    START,
    can_exit,
    can_save,
    expect_going_on,
    expect_position,
    expect_saved,
    naming_mistake,
    only_if_passes,
    passes,
    with_piece,
)
from adjoin.course.lessons.project.scripted_runs import (
    EXIT,
    FIRST_FILE,
    SAVED_FILE,
    TWO_PLAYERS,
    ProjectProgram,
    Run,
    Script,
    UnmetRequirement,
    board_of,
    quote_line,
    run_script,
    stopped_early,
    type_lines,
)
from adjoin.grid import Cell

# No board here has a line of three, so a faulty test for a win cannot affect these checks.

SECOND_BOARD = board_of("x...o", "o...o", "ooxox", "x...x", "x...o")
SMALL = board_of("x..o", "oxox", "x..x", "o..o")
WITH_FORBIDDEN = board_of("o.*.x", "x...x", "xxoxo", "o...o", "x...x")
# Each row has one space at an end, which `strip()` would remove.
SPACE_IN_EACH_ROW = board_of("x.xo.", ".x.xx", "o.ox.", ".x.oo", "x.xo.")
MENU = Script((), {}, PLAIN)

WRONG_POSITION = "Each move should put one piece on the cell that was typed."
NOT_AS_LOADED = "Before any move, the board should be just as its file has it."


# The menu.


def _expect_waiting(program: ProjectProgram, script: Script) -> Run:
    """Return the run of the script. Fail unless the program then asks for more input."""
    if not (run := run_script(program, script)).is_waiting:
        raise stopped_early(run, script)
    return run


def check_exit(program: ProjectProgram) -> None:
    run = run_script(program, MENU.type(EXIT))
    if run.is_waiting:
        message = "`3` was typed at the menu, but the program asked for more input."
        raise UnmetRequirement(message, run, mistake="3 does not leave")
    if run.call.error is not None:
        raise stopped_early(run)


def check_bad_menu_choice(program: ProjectProgram) -> None:
    for line in ["hello", "", "17", "-1"]:
        _expect_waiting(program, MENU.type(line))
        if can_exit(program) and not (run := run_script(program, MENU.type(line, EXIT))).has_exited:
            message = (
                f"{quote_line(line)} is not on the menu, so the menu should just ask again. But "
                "the `3` that came next did not end the program."
            )
            raise UnmetRequirement(message, run)
        with only_if_passes(check_game_starts, program):
            _expect_waiting(program, replace(START, lines=(line, *START.lines)))


def check_game_starts(program: ProjectProgram) -> None:
    run = _expect_waiting(program, START)
    asks_the_same = run.question(1) == run.question(0)
    if asks_the_same and type_lines(program, (TWO_PLAYERS, EXIT), {EXIT: PLAIN}).has_exited:
        message = "After `1`, it should ask for the name of a file. It shows the menu again."
        raise UnmetRequirement(message, run_script(program, MENU.type(TWO_PLAYERS)))
    expect_going_on(program, START)


# Moves.


def with_border_if_needed(program: ProjectProgram) -> ProjectProgram:
    """Return the program with `has_border` set, if a border prevents its `IndexError`."""
    script = START.play(FIRST_MOVE).play(SPARE_MOVE)
    if not isinstance(type_lines(program, script.lines, script.files).call.error, IndexError):
        return program
    bordered = replace(program, has_border=True)
    return bordered if type_lines(bordered, script.lines, script.files).is_waiting else program


def with_own_move_format(program: ProjectProgram) -> ProjectProgram:
    """Return the program set to the move format that it accepts, or unchanged if none works."""
    for first, swapped in product((1, 0), (False, True)):
        candidate = replace(program, counts_from=first, column_first=swapped)
        if passes(check_piece_placed, candidate):
            return candidate
    return program


def check_piece_placed(program: ProjectProgram) -> None:
    expect_position(program, START.play(FIRST_MOVE), "This move should put an x on the board.")


def check_move_format(program: ProjectProgram) -> None:
    for cell in [(0, 1), (4, 2), (3, 1)]:
        expect_position(program, START.play(cell), WRONG_POSITION)
    as_specified = replace(program, counts_from=1, column_first=False)
    mistake = "counted from 0" if program.counts_from == 0 else "rows and columns swapped"
    with naming_mistake(mistake, *(PLAIN.play(cell).grid for cell in [(4, 2), (1, 3)])):
        expect_position(as_specified, START.play((3, 1)), "`4 2` means row 4, column 2.")


def check_turns(program: ProjectProgram) -> None:
    script = START.play(FIRST_MOVE)
    for cell in [SPARE_MOVE, (4, 2), (0, 1)]:
        twice = with_piece(script.board, cell, "o" if script.board.turn == "x" else "x")
        script = script.play(cell)
        with naming_mistake("the same piece twice", twice.grid):
            expect_position(program, script, "x and o should take turns.")


def check_first_player(program: ProjectProgram) -> None:
    with naming_mistake("turn not loaded", PLAIN.play(FIRST_MOVE).grid):
        script = Script.start(PLAIN.with_turn("o")).play(FIRST_MOVE)
        expect_position(program, script, "Line 2 of the file says that o moves first.")


def check_board_shown(program: ProjectProgram) -> None:
    """Check that the output after a move differs for boards that differ in one corner."""

    def shown(board: Board) -> list[str]:
        run = _expect_waiting(program, Script.start(board).play(FIRST_MOVE))
        return [each[-1].removeprefix(each[-2]) for each in (run.screens, run.drawn)]

    usual, script = shown(PLAIN), START.play(FIRST_MOVE)
    if "<IPython." in usual[0]:  # Outside a notebook, a picture prints only its repr.
        return
    for corner, letter in [(0, "x"), (4, "o")]:
        if shown(with_piece(PLAIN, (corner, corner), letter)) == usual:
            message = (
                "After a move, the next player needs to see the whole board. Your program shows "
                f"just the same whether row {corner + 1}, column {corner + 1} holds an x or an o."
            )
            raise UnmetRequirement(
                message, run_script(program, script), script, mistake="board not shown"
            )


# Bad moves. For each kind: the lines to type, and the cell that a faulty program would fill.

NOT_MOVES = ["hello", "2", "", "one two", "2 b", "b 2", "1 4 3", "1 2 3", "1.5 3", "5 2 x"]
TOO_SMALL = {"0 3": (-1, 2), "2 0": (1, -1), "-1 3": (-2, 2), "1 -1": (0, -2)}
BAD_MOVES: dict[str, dict[str, Cell | None]] = {
    "is taken": {"1 1": (0, 0), "5 5": (4, 4)},
    "is forbidden": {"1 3": (0, 2)},
    "is off the board": {"6 2": None, "2 6": None, **TOO_SMALL},
    "is not a move": dict.fromkeys(NOT_MOVES),
}
TAKEN, FORBIDDEN, OFF_THE_BOARD, NONSENSE = BAD_MOVES
MISTAKE_IF_PLAYED = {
    TAKEN: "overwrites a piece",
    FORBIDDEN: "plays on a forbidden cell",
    OFF_THE_BOARD: "0 wraps to the far edge",
}


def _bad_move_starts(program: ProjectProgram, kind: str) -> Iterator[Script]:
    """Yield scripts after which to type this kind of bad move: on x's turn, and if possible o's."""
    board = WITH_FORBIDDEN if kind == FORBIDDEN else PLAIN
    if kind == OFF_THE_BOARD and can_play_at_edges(program):
        board = OPEN_EDGES  # A negative index finds an empty cell on this board.
    yield Script.start(board)
    if passes(check_turns, program):
        yield Script.start(board).play(FIRST_MOVE)


def check_refusal(program: ProjectProgram, kind: str) -> None:
    """Check that this kind of bad move leaves the board unchanged. The turn is not checked."""
    for start, (line, cell) in product(_bad_move_starts(program, kind), BAD_MOVES[kind].items()):
        either = [with_piece(start.board, SPARE_MOVE, letter) for letter in "xo"]
        played = [with_piece(board, cell, start.board.turn).grid for board in either if cell]
        typed = quote_line(program.translate(line))
        message = f"{typed} {kind}, so it should not change the board."
        with naming_mistake(MISTAKE_IF_PLAYED.get(kind), *played):
            expect_position(program, start.type(line).play(SPARE_MOVE), message, either)


def check_asks_again(program: ProjectProgram) -> None:
    """Check that the same player moves after each kind of bad move that the program refuses.

    A program that fails for every kind fails this check, even if it refuses none.
    """
    failures = [kind for kind in BAD_MOVES if not passes(_expect_asks_again, program, kind)]
    refused = [kind for kind in failures if passes(check_refusal, program, kind)]
    if refused or len(failures) == len(BAD_MOVES):
        _expect_asks_again(program, (refused or failures)[0])


def _expect_asks_again(program: ProjectProgram, kind: str) -> None:
    for start, line in product(_bad_move_starts(program, kind), BAD_MOVES[kind]):
        passed_on = start.board.with_turn(start.board.play(SPARE_MOVE).turn).play(SPARE_MOVE)
        typed = quote_line(program.translate(line))
        message = f"{typed} {kind}, so the same player should try again."
        with naming_mistake("a bad move costs the turn", passed_on.grid):
            expect_position(program, start.type(line).play(SPARE_MOVE), message)
    message = "After a refusal, the next answer should be treated just like the first."
    expect_position(program, start.type(line, line).play(SPARE_MOVE), message)
    expect_position(program, start.type(line), message)


# Files.


def check_saved_board(program: ProjectProgram) -> None:
    for board in (PLAIN, SMALL, WITH_FORBIDDEN):
        expect_saved(program, Script.start(board).save(), NOT_AS_LOADED)


def check_saved_turn(program: ProjectProgram) -> None:
    message = "Line 2 of the saved file should say whose turn it is now."
    for script in (START, START.play(FIRST_MOVE), START.play(FIRST_MOVE).play(SPARE_MOVE)):
        with naming_mistake("turn not saved", script.board.grid):
            expect_saved(program, script.save(), message, with_turn=True)


def check_edge_cells(program: ProjectProgram) -> None:
    if program.has_border:
        with naming_mistake("reads past the edge", IndexError):
            expect_going_on(
                replace(program, has_border=False), START.play(FIRST_MOVE).play(SPARE_MOVE)
            )
    expect_position(program, Script.start(SPACE_IN_EACH_ROW), NOT_AS_LOADED)
    for corner in product((0, 4), (0, 4)):
        expect_position(
            program, Script.start(OPEN_EDGES).play(corner), "x may play in this empty cell."
        )


def can_play_at_edges(program: ProjectProgram) -> bool:
    """Return whether the program can play on a board whose rows start and end with spaces."""
    return passes(expect_position, program, Script.start(OPEN_EDGES).play((0, 4)), "")


def check_play_after_save(program: ProjectProgram) -> None:
    message = "After `save game`, the same player should be asked for a move."
    with naming_mistake(
        "saving interrupts the game", ENDED, with_piece(PLAIN, FIRST_MOVE, "o").grid
    ):
        expect_position(program, START.save("first.m").play(FIRST_MOVE), message)
    with only_if_passes(check_turns, program):
        expect_position(program, START.play(FIRST_MOVE).save("first.m").play(SPARE_MOVE), message)


def check_overwriting(program: ProjectProgram) -> None:
    message = "A file that is saved again should hold the new position, and nothing of the old."
    moved = START.play(FIRST_MOVE)
    with naming_mistake("the old file stays", PLAIN.grid):
        expect_saved(program, moved.save(FIRST_FILE), message)
        with only_if_passes(check_play_after_save, program):
            expect_saved(program, START.save().play(FIRST_MOVE).save(), message)
    with only_if_passes(check_play_after_save, program):
        message = "Each save should write the position as it is then."
        expect_saved(program, START.save("first.m").play(FIRST_MOVE).save(), message)
    expect_saved(program, moved.save("Game2.txt"), "The file should hold the position.")


def check_load_game(program: ProjectProgram) -> None:
    message = "After `load game`, play should continue from the board and the turn in that file."

    def expect_loaded(start: Script, board: Board) -> None:
        script = start.load_board("load game", board)
        wrong_turn = board.with_turn(board.play(SPARE_MOVE).turn)
        expect_position(program, script, message)
        with naming_mistake("wrong turn after loading", wrong_turn.play(SPARE_MOVE).grid):
            expect_position(program, script.play(SPARE_MOVE), message)

    expect_loaded(START, SECOND_BOARD)
    expect_position(program, START.load_board("load game", SMALL).play((3, 2)), message)
    with only_if_passes(check_first_player, program):
        expect_loaded(START.play(FIRST_MOVE), SECOND_BOARD)
        expect_loaded(START, SECOND_BOARD.with_turn("o"))
    if can_save(program):
        with only_if_passes(check_play_after_save, program):
            kept = START.play(FIRST_MOVE).save()
            again = replace(kept.play(SPARE_MOVE).type("load game", SAVED_FILE), board=kept.board)
            message = "A game that your program saved should load as it was then."
            expect_saved(program, again.save("again.m"), message)
