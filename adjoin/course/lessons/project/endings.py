"""Checks of the project's wins and ties, on boards of several sizes.

Each `check_` function raises `UnmetRequirement` if the program fails.
"""

from collections.abc import Iterable
from itertools import product

from adjoin.course.lessons.project import basics
from adjoin.course.lessons.project.announcements import expect_announced
from adjoin.course.lessons.project.expectations import (
    ENDED,
    GOES_ON,
    SPARE_MOVE,
    START,
    can_exit,
    can_save,
    expect_end,
    expect_going_on,
    expect_position,
    expect_win,
    game_ends,
    is_won,
    naming_mistake,
    only_if_passes,
    passes,
)
from adjoin.course.lessons.project.scripted_runs import (
    EXIT,
    TWO_PLAYERS,
    ProjectProgram,
    Script,
    UnmetRequirement,
    board_of,
    move_text,
    run_script,
)
from adjoin.course.lessons.samples import ListBoard, board_with, parse_board
from adjoin.grid import EMPTY, FORBIDDEN, Cell, Line
from adjoin.lines import ACROSS, DIRECTIONS, Direction, window, windows

BOARD_IS_FULL = "These moves fill the board"
X_WINS = "These moves give x a line of four"
ONE_PLAYER_ONLY = "the line wins for one player only"


def _script_on(program: ProjectProgram, grid: ListBoard, *moves: Cell) -> Script:
    """Return a script that loads `grid` and plays `moves`.

    For a program that strips spaces, a column of forbidden cells is added on each side.
    """
    border = "" if basics.can_play_at_edges(program) else FORBIDDEN
    script = Script.start(board_of(*(border + "".join(row) + border for row in grid)))
    for row, column in moves:
        script = script.play((row, column + len(border)))
    return script


def _winning_script(
    program: ProjectProgram, size: Cell, line: Line, last: int = 1, letter: str = "x"
) -> Script:
    """Return a script in which `letter` wins by playing the cell at index `last` of `line`."""
    cell = line[last % len(line)]
    grid = board_with(*size, set(line) - {cell}, letter)
    elsewhere = next(each for each in product(*map(range, size)) if each not in line)
    # If o is to win, x moves here first. So the games for x and for o fill the same cells.
    grid[elsewhere[0]][elsewhere[1]] = "o" if letter == "x" else EMPTY
    return _script_on(program, grid, *([cell] if letter == "x" else [elsewhere, cell]))


def _edge_to_edge(direction: Direction, side: int) -> Line:
    return window((0, side - 1 if direction[1] < 0 else 0), direction, side)


def check_direction(program: ProjectProgram, direction: Direction) -> None:
    """Check that every line of four in this direction wins, on a 5 x 5 board."""
    lines = windows(5, 5, 4, [direction])
    scripts = {
        line: _winning_script(program, (5, 5), line, last)
        for last, line in enumerate(lines, start=1)
    }
    expect_going_on(program, scripts[lines[0]].at_start())
    if missed := [line for line in lines if not is_won(program, scripts[line])]:
        if missed == lines and direction != ACROSS:
            _find_working_line(program)
        with naming_mistake(
            _mistake_for_missed_lines(program, lines, missed) if can_save(program) else None,
            GOES_ON,
        ):
            expect_win(program, scripts[missed[0]])


def _mistake_for_missed_lines(
    program: ProjectProgram, lines: list[Line], missed: list[Line]
) -> str | None:
    """Return the name of the mistake that explains which of `lines` are missed, or None."""

    def wins(last: int, letter: str = "x") -> bool:
        return passes(
            expect_end, program, _winning_script(program, (5, 5), missed[0], last, letter), ""
        )

    if any(map(wins, range(4))):
        return "the order of the moves matters"
    if wins(lines.index(missed[0]) + 1, "o"):
        return ONE_PLAYER_ONLY
    if missed == lines:
        return "a direction is missed" if passes(_find_working_line, program) else None
    edges = [
        {line for line in lines if index in [cell[axis] for cell in line]}
        for axis, index in product((0, 1), (0, 4))
    ]
    if any(set(missed) == one | other for one, other in product(edges, edges)):
        return "lines at an edge are missed"
    return None


def _find_working_line(program: ProjectProgram) -> Line:
    """Return any line that wins in this program. Fail if no line does."""
    for line in windows(5, 5, 4):
        script = _winning_script(program, (5, 5), line)
        if passes(expect_win, program, script):
            expect_going_on(program, script.at_start())
            return line
    run_script(program, script)
    raise UnmetRequirement('This can be tried once "Four across wins" is met.')


def working_win(program: ProjectProgram, letter: str = "x") -> Script:
    """Return a script in which `letter` completes a line that wins for x in this program."""
    return _winning_script(program, (5, 5), _find_working_line(program), letter=letter)


def check_o_wins(program: ProjectProgram) -> None:
    script = working_win(program, "o")
    with naming_mistake(ONE_PLAYER_ONLY, GOES_ON):
        expect_win(program, script)
        for direction in DIRECTIONS:
            lines = windows(5, 5, 4, [direction])
            for line in lines[0], lines[-1]:
                with only_if_passes(expect_win, program, _winning_script(program, (5, 5), line)):
                    expect_win(program, _winning_script(program, (5, 5), line, letter="o"))


def check_ends_at_once(program: ProjectProgram) -> None:
    for letter in "xo":
        script = working_win(program, letter)
        with (
            only_if_passes(expect_win, program, script),
            naming_mistake("victory checked too late", GOES_ON),
        ):
            expect_end(program, script, f"These moves give {letter} a line of four")


def check_line_of_five(program: ProjectProgram) -> None:
    _find_working_line(program)
    for direction in DIRECTIONS:
        with only_if_passes(check_direction, program, direction):
            expect_win(
                program, _winning_script(program, (5, 5), _edge_to_edge(direction, 5), 2), "five"
            )


def _expect_no_win(
    program: ProjectProgram, grid: ListBoard, move: Cell, piece: Cell, mistake: str
) -> None:
    """Fail if `move` ends the game. Name `mistake` only if the game continues without `piece`."""
    fewer = [list(row) for row in grid]
    fewer[piece[0]][piece[1]] = EMPTY
    is_cause = passes(expect_going_on, program, _script_on(program, fewer, move))
    with naming_mistake(mistake if is_cause else None, ENDED):
        expect_going_on(program, _script_on(program, grid, move))


def _expect_no_line(program: ProjectProgram, pattern: str, mistake: str) -> None:
    """Fail if `pattern` wins in any direction.

    The last move is the pattern's first x, or a cell elsewhere if the pattern has no x.
    """
    side = len(pattern)
    for direction in DIRECTIONS:
        grid, cells = board_with(side, side, ()), _edge_to_edge(direction, side)
        for (row, column), content in zip(cells, pattern, strict=True):
            grid[row][column] = content
        row, column = cells[pattern.index("x")] if "x" in pattern else (4, 1)
        grid[row][column] = EMPTY
        piece = cells[pattern.rindex("*" if "*" in pattern else "x")]
        _expect_no_win(program, grid, (row, column), piece, mistake)


# After x plays at the top left, these boards have a line only for a scan that wraps around an edge.
WRAPPED = [
    (".....", "....x", "...x.", "..x..", "....."),
    (".x.xx", ".....", ".....", ".....", "....."),
    (".....", "x....", ".....", "x....", "x...."),
    (".....", ".....", "...x.", "..x..", ".x..."),
    (".....", ".....", "..x..", "...x.", "....x"),
    ("...xx", "xx...", ".....", ".....", "....."),
    (".x...", ".x...", ".....", "x....", "x...."),
]


def check_near_misses(program: ProjectProgram) -> None:
    _find_working_line(program)
    _expect_no_line(program, " xxx ", "three is enough")
    for pattern in ("xx xx ", "xxoxx "):  # A sixth cell keeps the two ends of a line apart.
        _expect_no_line(program, pattern, "a gap is ignored")
    for rows in WRAPPED:
        piece = divmod("".join(rows).rindex("x"), 5)
        _expect_no_win(program, parse_board(*rows), (0, 0), piece, "a line wraps round the edge")


def check_forbidden_lines(program: ProjectProgram) -> None:
    _find_working_line(program)
    _expect_no_line(program, " ****", "forbidden cells win")
    with only_if_passes(check_near_misses, program):
        _expect_no_line(program, "xx*xx", "a line crosses a forbidden cell")


TIE = Script.start(board_of("xxoo", "ooxx", "xxoo", "o.xo")).play((3, 1))
LATE_TIE = Script.start(board_of("xxoo", "ooxx", "xxoo", "o..x")).play((3, 2)).play((3, 1))
LAST_CELL_WIN = Script.start(board_of("x.xx", "ooxo", "xxoo", "ooxo")).play((0, 1))


def check_tie(program: ProjectProgram) -> None:
    expect_going_on(program, TIE.at_start())
    expect_end(program, TIE, BOARD_IS_FULL)
    with only_if_passes(basics.check_turns, program):
        expect_end(program, LATE_TIE, BOARD_IS_FULL)
    with naming_mistake("forbidden cells count as room", GOES_ON):
        with_forbidden = board_of("xxo*", "o*xx", "xxoo", "o.xo")
        expect_end(program, Script.start(with_forbidden).play((3, 1)), BOARD_IS_FULL)


def check_result_announced(program: ProjectProgram) -> None:
    """Check the message for a tie and for a win in each direction, as each may have a `print`."""
    letters = "xo" if passes(basics.check_turns, program) else "x"
    lines = [_find_working_line(program), *(windows(5, 5, 4, [each])[0] for each in DIRECTIONS)]
    for line, letter in product(lines, letters):
        expect_announced(program, _winning_script(program, (5, 5), line, letter=letter), letter)
    expect_announced(program, TIE, None)
    with only_if_passes(check_direction, program, ACROSS):
        expect_announced(program, LAST_CELL_WIN, "x")


def _expect_menu(program: ProjectProgram, script: Script) -> None:
    """Fail unless the program is still running after the script, and one `3` then ends it."""
    if (run := run_script(program, script)).has_exited:
        message = "The whole program ended with the game, when the menu should have come back."
        raise UnmetRequirement(message, run, script, mistake="ends with the game")
    if not (run := run_script(program, script.type(EXIT))).has_exited:
        message = "The game is over, but `3` does not end the program."
        raise UnmetRequirement(message, run, script, mistake="no straight way back to the menu")


def check_menu_returns(program: ProjectProgram) -> None:
    won = working_win(program)
    loaded = START.load_board("load game", won.at_start().board).type(won.lines[-1])
    if not game_ends(program, won):
        won, loaded = won.with_extra_move(), loaded.type(won.with_extra_move().lines[-1])
    if can_exit(program):
        _expect_menu(program, won)
        with only_if_passes(check_tie, program):
            _expect_menu(program, TIE)
    with only_if_passes(basics.check_load_game, program):
        expect_end(program, Script(loaded.lines, loaded.files, won.board), X_WINS)
    message = "A second game should start from its own file, whatever happened in the first."
    second = won.load_board(TWO_PLAYERS, basics.SECOND_BOARD)
    expect_position(program, second, message)
    with only_if_passes(basics.check_first_player, program):
        expect_position(program, second.play(SPARE_MOVE), message)


def _expect_sizes_work(program: ProjectProgram, sizes: Iterable[Cell]) -> None:
    """Fail unless all that works on a 5 x 5 board works in the far corners of these sizes."""
    for rows, columns in sizes:
        grid, corner = board_with(rows, columns, [(1, 1)], "o"), (rows - 1, columns - 1)
        start = _script_on(program, grid)
        with only_if_passes(expect_going_on, program, _script_on(program, board_with(5, 5, ()))):
            expect_position(program, start, basics.NOT_AS_LOADED)
            expect_position(program, _script_on(program, grid, corner), basics.WRONG_POSITION)
            with (
                only_if_passes(basics.check_asks_again, program),
                only_if_passes(basics.check_refusal, program, basics.OFF_THE_BOARD),
            ):
                outside = [move_text((rows, 1)), move_text((1, start.board.columns))]
                message = "The first two moves are off the board, so they should be refused."
                expect_position(program, start.type(*outside).play((0, 2)), message)
        for direction in DIRECTIONS:
            lines = windows(rows, columns, 4, [direction])
            with only_if_passes(check_direction, program, direction):
                for line in {lines[-1], max(lines, key=lambda each: (each[0][1], -each[0][0]))}:
                    expect_win(program, _winning_script(program, (rows, columns), line))


def check_board_shapes(program: ProjectProgram) -> None:
    _expect_sizes_work(program, [(4, 7), (7, 4)])


def check_big_boards(program: ProjectProgram) -> None:
    _expect_sizes_work(program, [(12, 12)])
    with only_if_passes(check_board_shapes, program):
        _expect_sizes_work(program, [(5, 21), (21, 5)])
