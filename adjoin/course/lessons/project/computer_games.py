"""Checks of games against the project's computer player.

The boards are nearly full, so that an illegal choice is likely to show, and a search ends quickly.
"""

from itertools import product

from adjoin.course.lessons.project import basics, endings
from adjoin.course.lessons.project.announcements import expect_announced
from adjoin.course.lessons.project.expectations import (
    FIRST_MOVE,
    PLAIN,
    expect_end,
    expect_going_on,
    expect_position,
    expect_saved,
    naming_mistake,
    only_if_passes,
    with_piece,
)
from adjoin.course.lessons.project.scripted_runs import (
    AGAINST_COMPUTER,
    TWO_PLAYERS,
    ProjectProgram,
    Script,
    board_of,
)
from adjoin.lines import ACROSS

# Nobody can win on these boards.
CROWDED = board_of("x.ox", "o.xo", "xo.x", "ox.o")
MOSTLY_FORBIDDEN = board_of("x.*", "*.*", "*.o")


def _expect_reply(program: ProjectProgram, script: Script) -> None:
    """Fail unless the computer makes one legal move after the script."""
    board = script.board
    cells = product(range(board.rows), range(board.columns))
    # This includes the legal moves, but a legal move raises no failure to name.
    with_o = [with_piece(board, cell, "o").grid for cell in cells]
    legal = [board.play(cell) for cell in board.legal_moves()]
    message = "It is o's turn, so the computer should put one o on an empty cell, and then ask x."
    with (
        naming_mistake("the computer takes a cell that is not empty", *with_o),
        naming_mistake("the computer adds no piece", board.grid),
    ):
        expect_saved(program, script.save(), message, legal)


def check_replies(program: ProjectProgram) -> None:
    for board in (MOSTLY_FORBIDDEN, CROWDED):
        for cell in board.legal_moves()[:3]:
            _expect_reply(program, Script.start(board, AGAINST_COMPUTER).play(cell))
    start = Script.start(CROWDED, AGAINST_COMPUTER)
    with (
        only_if_passes(basics.check_refusal, program, basics.TAKEN),
        only_if_passes(basics.check_asks_again, program),
    ):
        _expect_reply(program, start.type("1 1").play((1, 1)))
    with only_if_passes(basics.check_load_game, program):
        _expect_reply(program, start.load_board("load game", MOSTLY_FORBIDDEN).play((1, 1)))


def check_moves_first(program: ProjectProgram) -> None:
    for board in (MOSTLY_FORBIDDEN, CROWDED):
        _expect_reply(program, Script.start(board.with_turn("o"), AGAINST_COMPUTER))
    with only_if_passes(basics.check_load_game, program):
        start = Script.start(CROWDED, AGAINST_COMPUTER)
        _expect_reply(program, start.load_board("load game", MOSTLY_FORBIDDEN.with_turn("o")))


def check_game_endings(program: ProjectProgram) -> None:
    """Check that a game against the computer ends for a win by either side, and for a tie."""

    def game(*rows: str) -> Script:
        return Script.start(board_of(*rows), AGAINST_COMPUTER).play((0, 1))

    def expect_result(script: Script, reason: str, winner: str | None = None) -> None:
        expect_end(program, script, reason)
        with only_if_passes(endings.check_result_announced, program):
            expect_announced(program, script, winner)

    endings.working_win(program)
    expect_going_on(program, Script.start(CROWDED, AGAINST_COMPUTER).play((0, 1)))
    won = game("x.xx", "ooxo", "x..o", "oxox")
    with only_if_passes(_expect_wins_across, program):
        expect_result(won, endings.X_WINS, "x")
        either = game("x.ox", "oo.o", "xxox", "o.oo")
        expect_result(either, "Either cell gives o a line of four", "o")
        expect_result(game("x.xx", "ooxo", "xxoo", "ooxo"), endings.X_WINS, "x")
        last = game("x.ox", "oo.o", "xxox", "oxxo")
        expect_result(last, "The last cell gives o a line of four", "o")
        with only_if_passes(endings.check_menu_returns, program):
            message = "The second game is for two people, so the computer should not move in it."
            with only_if_passes(basics.check_first_player, program):
                expect_position(
                    program, won.load_board(TWO_PLAYERS, PLAIN).play(FIRST_MOVE), message
                )
    with only_if_passes(endings.check_tie, program):
        expect_result(game("x.oo", "ooxx", "xxoo", "ooxx"), endings.BOARD_IS_FULL)
        expect_result(game("x.oo", "ooxx", "xxoo", "o.xx"), "The computer's move fills the board")


def _expect_wins_across(program: ProjectProgram) -> None:
    endings.check_direction(program, ACROSS)
    endings.check_o_wins(program)
    endings.check_ends_at_once(program)
