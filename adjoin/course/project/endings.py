"""The requirements about how a game ends: lines, ties, and the way back to the menu."""

import re
from itertools import combinations

from adjoin.board import Board
from adjoin.course.cards import Exhibit
from adjoin.course.project.expectations import (
    Unmet,
    blaming,
    evidence,
    expect_end,
    expect_going_on,
    expect_position,
    game_ends,
    last_lines,
    picture_of,
)
from adjoin.course.project.playing import TALL, WIDE
from adjoin.course.project.scripts import (
    EXIT,
    TWO_PLAYERS,
    Program,
    Script,
    board_of,
    move_text,
    run,
)
from adjoin.course.results import Complaint
from adjoin.course.samples import board_with
from adjoin.grid import EMPTY, Line
from adjoin.lines import Direction, window, windows

X_WINS = "x has a line of four"
FULL = "The board is full"
ALMOST_WON = board_of("xxx..", ".....", "o.o..", "...o.")

# Boards that look won to a faulty scan, once x has played at the top left.
NEAR_MISSES: dict[str, list[tuple[str, ...]]] = {
    "three is enough": [(".xx..", ".....", ".....", "....o"), ("....", "x...", "x...", "...o")],
    "count not reset at a gap": [(".x.xx", ".....", ".....", "....o"), (".xoxx", *["....."] * 3)],
    "forbidden cells are jumped": [(".x*xx", ".....", ".....", "....o")],
    "forbidden cells win": [(".....", "****.", ".....", "....o"), ("...*", *["...*"] * 3)],
    "a line wraps round the edge": [
        (".......", "......x", ".....x.", "....x.."),
        (".x...xx", ".......", ".......", "......o"),
        ("....", "x...", "....", "....", "x...", "x..."),
        (".....", ".....", "...x.", "..x..", ".x..."),
        (".....", ".....", "..x..", "...x.", "....x"),
        ("...xx", "xx...", ".....", "....o"),
    ],
}


def ignores_near_misses(program: Program) -> None:
    for mistake, boards in NEAR_MISSES.items():
        with blaming(mistake):
            for rows in boards:
                expect_going_on(program, Script.start(board_of(*rows)).play((0, 0)))


def _winning_script(rows: int, columns: int, line: Line, variety: int) -> Script:
    """A game that ends with this line. `variety` picks its player, its last cell and who begins."""
    winner, loser = ("xo", "ox")[variety % 2]
    last = line[variety // 2 % len(line)]
    grid = board_with(rows, columns, set(line) - {last}, winner)
    if variety % 3 == 0:
        return Script.start(Board.from_rows(grid, turn=winner)).play(last)
    board = Board.from_rows(grid, turn=loser)
    aside = next(cell for cell in board.legal_moves() if cell != last)
    return Script.start(board).play(aside).play(last)


def sees_lines(program: Program, direction: Direction) -> None:
    """Every place for a line on a wide, a tall and a square board, and then a line of five."""
    sizes = [(4, 6), (6, 4), (5, 5)]
    places = [(*size, line) for size in sizes for line in windows(*size, 4, [direction])]
    scripts = [_winning_script(*place, variety) for variety, place in enumerate(places)]
    missed = [script for script in scripts if not game_ends(program, script)]
    if missed:
        with blaming(_why_missed(program, scripts, missed)):
            expect_end(program, missed[0], f"{missed[0].board.winner} has a line of four")
    five = window((0, 4 if direction[1] < 0 else 0), direction, 5)
    with blaming("five in a row does not win"):
        expect_end(program, _winning_script(5, 5, five, 4), "x has a line of five")


def _why_missed(program: Program, scripts: list[Script], missed: list[Script]) -> str | None:
    """The name for missing just these wins, if there is a pattern in them."""
    grid = missed[0].board.grid
    row = next(row for row, cells in enumerate(grid) if EMPTY in cells)
    if game_ends(program, missed[0].type(move_text((row, grid[row].index(EMPTY))))):
        return "victory checked too late"
    if missed == scripts:
        return "a direction is never checked"
    for letter in "xo":
        if missed == [script for script in scripts if script.board.winner == letter]:
            return "only one player can win"
    for edges in (*combinations(range(4), 1), *combinations(range(4), 2)):
        if missed == [script for script in scripts if _edges_touched(script.board) & set(edges)]:
            return "range one short"
    return None


def _edges_touched(board: Board) -> set[int]:
    """Which of the top, bottom, left and right edges, 0 to 3, the winning line reaches."""
    rows, columns = zip(*board.winning_lines()[0], strict=True)
    touched = [0 in rows, board.rows - 1 in rows, 0 in columns, board.columns - 1 in columns]
    return {edge for edge in range(4) if touched[edge]}


def declares_a_tie(program: Program) -> None:
    def expect_tie(*rows: str) -> None:
        script = Script.start(board_of(*rows)).play((3, 0))
        expect_going_on(program, script)
        expect_end(program, script.play((3, 2)), FULL)

    expect_tie("xxoox", "ooxxo", "xxoox", ".o.xo")
    with blaming("forbidden cells count as room"):
        expect_tie("xxoo*", "oo*xo", "xxoox", ".o.xo")


def announces_the_result(program: Program) -> None:
    """A tie and a win with the same pieces print the same letters, unless the result is told."""

    def ending(*rows: str) -> tuple[Script, str]:
        script = Script.start(board_of(*rows)).play((0, 4))
        outcome = run(program, script.lines, script.files)
        asked = outcome.screens[: len(script.lines)] or [""]
        return script, outcome.call.printed.removeprefix(asked[-1])

    def words(text: str) -> set[str]:
        return {word for word in re.findall(r"[^\W\d_]+", text.lower()) if word.strip("xo")}

    tied, after_tie = ending("xxoo.", "ooxxo", "xxoox", "ooxxo")
    won, after_win = ending("oxxx.", "ooxxo", "xxooo", "ooxxo")
    if sorted(after_tie) != sorted(after_win):
        return
    _, after_early_win = ending("oxxx.", "ooxxo", "xxooo", ".oxxo")
    told_apart = words(after_early_win) != words(after_tie)
    shown = [
        Exhibit("Typed", "\n".join(won.lines)),
        Exhibit("A win on the last cell", picture_of(won.board)),
        Exhibit("A tie", picture_of(tied.board)),
        Exhibit("Printed after the win", "\n".join(last_lines(after_win))),
    ]
    message = "Your program says the same after these two games, but x has won the first."
    mistake = "tie tested before the win" if told_apart else "result not announced"
    raise Unmet(Complaint(message, mistake, exhibits=shown))


def _expect_menu(program: Program, script: Script) -> None:
    """One `3`, no more and no less, must be what it takes to leave."""
    outcome = run(program, (*script.lines, EXIT), script.files)
    if outcome.has_left and outcome.call.typed[-1:] == (EXIT,):
        return
    message = "The game is over, but `3` does not end the program."
    mistake = "no straight way back to the menu"
    if outcome.has_left:
        message = "The whole program ended with the game, when the menu should have come back."
        mistake = "ends with the game"
    raise Unmet(Complaint(message, mistake, exhibits=evidence(outcome, script)))


def returns_to_the_menu(program: Program) -> None:
    won = Script.start(ALMOST_WON).play((0, 3))
    _expect_menu(program, won)
    _expect_menu(program, Script.start(board_of("xxoo.", "ooxxo")).play((0, 4)))
    with blaming("the old game comes back"):
        loaded = Script.start(WIDE).switch("load game", ALMOST_WON).play((0, 3))
        expect_end(program, loaded, X_WINS)
    with blaming("the last game lingers"):
        message = "A second game should start from its own file, whatever happened in the first."
        second = won.switch(TWO_PLAYERS, TALL)
        expect_position(program, second, message)
        expect_position(program, second.play((6, 3)), message)
