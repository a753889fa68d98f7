"""The requirements up to the end of a game: the menu, files, moves and refusals.

No board here has four of any letter, so that a faulty test for a win cannot disturb them.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import product

from adjoin.board import Board
from adjoin.course.project.expectations import (
    ENDED_TOO_SOON,
    Unmet,
    blaming,
    broke_down,
    evidence,
    expect_going_on,
    expect_position,
)
from adjoin.course.project.scripts import EXIT, Program, Script, board_of, run
from adjoin.course.results import Complaint

WIDE = board_of("......", ".x..*.", "...o..", "......")
TALL = board_of("....", "..o.", "....", "*...", "....", ".x..", "....")
LARGE = Board.empty(12, 15, forbidden=[(10, 13)])
FREE = (2, 1)  # An empty cell of WIDE, well away from where any bad move could land.


def leaves_the_menu(program: Program) -> None:
    outcome = run(program, (EXIT,), {})
    if outcome.is_waiting:
        message = "`3` was typed at the menu, but the program asked for more input."
        raise Unmet(Complaint(message, "3 does not leave", exhibits=evidence(outcome, None)))
    if outcome.call.error is not None or not outcome.call.typed:
        raise broke_down(outcome, None)


def starts_a_game(program: Program) -> None:
    script = Script.start(board_of("x..o", "o..*", "*..x", "x..o"))
    outcome = run(program, script.lines, script.files)
    if not outcome.is_waiting:
        raise broke_down(outcome, script)
    expect_going_on(program, script, ENDED_TOO_SOON)


def loads_and_saves(program: Program) -> None:
    """Each board differs from those before it in one way, which is then to blame."""

    def expect_unchanged(board: Board) -> str:
        message = "A board was loaded and saved at once, so the two files should be the same."
        return expect_position(program, Script.start(board), message)

    expect_unchanged(board_of("x..o", "o..*", "*..x", "x..o"))
    expect_unchanged(board_of("x.o", "o.*", "*.x"))
    with blaming("turn not saved"):
        expect_unchanged(board_of("x.o", "o.*", "*.x", turn="o"))
    with blaming("strip() eats empty cells"):
        airy = board_of(".x..", "....", "..*o", "o...")
        if "    " not in expect_unchanged(airy).splitlines():
            message = "The empty cells at the end of a row have gone: this move should be legal."
            expect_position(program, Script.start(airy).play((1, 3)), message)
    with blaming("height for width"):
        expect_unchanged(WIDE)
        expect_unchanged(TALL)
    with blaming("numbers read digit by digit"):
        expect_unchanged(LARGE)


def takes_turns(program: Program) -> None:
    message = "After these moves, the position that your program saves is not the right one."
    start = Script.start(WIDE)

    def first_move_mistake(saved: Board) -> str | None:
        return {
            WIDE.play((1, 3)): "counted from 0",
            WIDE.play((2, 0)): "rows and columns swapped",
            WIDE.play((0, 2)).with_turn("x"): "the turn never passes",
        }.get(saved)

    with blaming(first_move_mistake):
        expect_position(program, start.play((0, 2)), message)
    for board in (WIDE, TALL.with_turn("o")):
        script, bottom, right = Script.start(board), board.rows - 1, board.columns - 1
        for corner in [(0, 0), (bottom, 0), (0, right), (bottom, right)]:
            script = script.play(corner)
            expect_position(program, script, message)
    expect_position(program, Script.start(LARGE).play((0, 2)), message)
    with blaming("numbers read digit by digit"):
        expect_position(program, Script.start(LARGE).play((9, 11)), message)


def _expect_refusals(program: Program, why: str, accepted: Mapping[str, str | None]) -> None:
    """Each line must change nothing, whoever types it. `accepted` names the mistake if it does."""
    advice = "so it should change nothing, and the same player should be asked again."
    for line, start in product(accepted, [Script.start(WIDE), Script.start(WIDE).play((0, 1))]):
        message = f"`{line}` {why}, {advice}" if line else f"Enter alone {why}, {advice}"
        with blaming(partial(_refusal_mistake, start.board, accepted[line])):
            expect_position(program, start.type(line).play(FREE), message)
    with blaming("the second try is not checked"):
        expect_position(program, start.type(line, line).play(FREE), message)
        expect_position(program, start.type(line), message)


def _refusal_mistake(before: Board, accepted: str | None, saved: Board) -> str | None:
    passed_on = before.with_turn(before.play(FREE).turn)
    if saved == passed_on.play(FREE):
        return "a bad move costs the turn"
    return None if saved.grid in (before.grid, before.play(FREE).grid) else accepted


def refuses_taken_cells(program: Program) -> None:
    _expect_refusals(program, "is taken", dict.fromkeys(["3 4", "2 2"], "overwrites a piece"))


def refuses_forbidden_cells(program: Program) -> None:
    _expect_refusals(program, "is forbidden", {"2 5": "plays on a forbidden cell"})


def refuses_cells_off_the_board(program: Program) -> None:
    too_low = dict.fromkeys(["0 3", "3 0", "-1 1", "1 -1"], "0 wraps to the far edge")
    _expect_refusals(program, "is off the board", {"5 1": None, "1 7": None, **too_low})


def refuses_nonsense(program: Program) -> None:
    _expect_refusals(program, "is not a move", dict.fromkeys(["hello", "2", "", "one two"]))


def plays_on_after_saving(program: Program) -> None:
    script = Script.start(WIDE)
    message = "After `save game`, the same player should be asked for a move."
    with blaming("saving interrupts the game"):
        for name, cell in [("first.m", (0, 0)), ("second.m", (3, 5))]:
            script = script.type("save game", name).play(cell)
            expect_position(program, script, message)


def loads_during_a_game(program: Program) -> None:
    message = "After `load game`, play should go on from the board and the turn in that file."
    for start in (Script.start(WIDE), Script.start(WIDE).play((0, 0))):
        for board in (TALL, TALL.with_turn("o")):

            def mistake(saved: Board, board: Board = board) -> str | None:
                return "wrong turn after loading" if saved.grid == board.grid else None

            script = start.switch("load game", board)
            with blaming(mistake):
                expect_position(program, script, message)
            expect_position(program, script.play((6, 3)), message)
    kept = Script.start(WIDE).play((0, 0)).type("save game", "first.m")
    again = replace(kept.play((3, 5)).type("load game", "first.m"), board=kept.board)
    expect_position(program, again, "A game that your program saved should load as it was then.")
