"""The requirements about the computer. It may play any legal cell, however it chooses one.

The boards are nearly full, so that a careless choice shows and a deep search is soon over.
"""

from adjoin.board import Board
from adjoin.course.project.endings import FULL, X_WINS
from adjoin.course.project.expectations import blaming, expect_end, expect_position
from adjoin.course.project.playing import WIDE
from adjoin.course.project.scripts import (
    AGAINST_COMPUTER,
    TWO_PLAYERS,
    Program,
    Script,
    board_of,
)

# Nobody can win on these.
CROWDED = board_of("xxoox", "oo.xo", "x.oox", "o.xx.")
ROCKY = board_of("**x*", "*o**", "**.*", "*.**", "x**.", "*.*o")


def _expect_reply(program: Program, script: Script) -> None:
    board = script.board

    def mistake(saved: Board) -> str | None:
        if saved.grid == board.grid:
            return "the computer does not move"
        pairs = zip("".join(board.grid), "".join(saved.grid), strict=False)
        overwrites = any(old != new and old in "x*" for old, new in pairs)
        return "the computer takes a cell that is not empty" if overwrites else None

    message = "After x's move there should be one new o, on an empty cell, and x to move again."
    with blaming(mistake):
        expect_position(program, script, message, [*map(board.play, board.legal_moves())])


def computer_replies(program: Program) -> None:
    for board in (ROCKY, CROWDED):
        for cell in board.legal_moves()[:3]:
            _expect_reply(program, Script.start(board, AGAINST_COMPUTER).play(cell))
    start = Script.start(CROWDED, AGAINST_COMPUTER)
    _expect_reply(program, start.type("1 1").play((1, 2)))
    _expect_reply(program, start.switch("load game", ROCKY).play((2, 2)))


def computer_games_end(program: Program) -> None:
    def game(*rows: str) -> Script:
        return Script.start(board_of(*rows), AGAINST_COMPUTER).play((0, 0))

    won = game(".xxx*", "oo*o.", "x*.o*")
    expect_end(program, won, X_WINS)
    expect_end(program, game(".x*xx", ".ooo.", "x*xo*"), "Either cell gives o a line of four")
    expect_end(program, game(".xoox", "ooxxo"), FULL)
    expect_end(program, game(".xoox", "ooxx."), "The computer's move fills the board")
    with blaming("the last game lingers"):
        message = "The second game is for two people, so the computer should not move in it."
        expect_position(program, won.switch(TWO_PLAYERS, WIDE).play((0, 0)), message)
