"""Lesson 7: a `Board`, winning cells, threats, and a player that wins or blocks."""

import random

from adjoin.board import Board
from adjoin.computer.values import opponent_of
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.positions import (
    as_cell,
    judge_move,
    middle_games,
    single_threats,
    written,
)
from adjoin.course.results import Complaint

LESSON = "07_a_first_opponent"


def after_drops(board, columns):
    for column in columns:
        board = board.drop(column)
    return board


Exercise(
    after_drops,
    lesson=LESSON,
    inputs=[
        (Board.classic(), [3]),
        (Board.classic(), [3, 3, 4]),
        (Board.classic("44"), []),
        (Board.classic("445"), [0, 6, 6, 2]),
        (Board.classic(rows=4, columns=9), [8, 7, 8]),
    ],
    hints=[
        "`board.drop(3)` leaves `board` as it is. Where does the new board go?",
        "Each turn of the loop must start from the board that the turn before it made.",
        "Give the new board the old name: `board = board.drop(column)`.",
    ],
    why="Each `drop` makes a new board, and the name `board` moves on to it. The caller's board "
    "is untouched, because no board ever changes.",
    mistakes=[
        Mistake(
            "the new board is thrown away",
            "`drop` does not change a board: it returns a new one. Keep that with `board = ...`.",
            {"board = board.drop": "board.drop"},
        ),
        Mistake(
            "returns too early",
            "The `return` is inside the loop, so only the first piece is dropped.",
            {"board = board.drop": "return board.drop"},
        ),
        Mistake(
            "counted from 1",
            "In Python columns count from 0, in `columns` and in `drop` alike. Pass them on as is.",
            {"drop(column)": "drop(column - 1)"},
        ),
    ],
)


def same_cells(right):
    """A judge for a list of cells, in any order."""

    def judge(got):
        (board,) = got.arguments
        cells = right(board)
        if isinstance(got.value, list | tuple | set):
            mine = [as_cell(each, board) for each in got.value]
            if None not in mine and sorted(mine) == sorted(cells):
                return None
        difference = value_difference(got.value, cells)
        return Complaint(f"{board.status} {difference.message}", exhibits=difference.exhibits)

    return judge


def some_boards():
    return [(board,) for board in middle_games()]


def winning_cells(board):
    cells = []
    for cell in board.legal_moves():
        if board.play(cell).winner == board.turn:
            cells.append(cell)
    return cells


Exercise(
    winning_cells,
    lesson=LESSON,
    inputs=some_boards,
    judge=same_cells(Board.winning_moves),
    hints=[
        "You need not look for lines yourself. Make the move, and ask the new board.",
        "`board.play(cell).winner` is the letter that has won after that move, or `None`.",
        "Compare that winner with `board.turn`, the turn of the board *before* the move.",
    ],
    why="Trying a move costs nothing, since `board` stays as it was. The engine then says who won.",
    mistakes=[
        Mistake(
            "asks the wrong board whose turn it is",
            "Yours never finds a win. After a move the turn has passed on, so the winner is the "
            "`turn` of the old board. And it is the new board that knows the `winner`.",
            {"== board.turn": "== board.play(cell).turn"},
            {"board.play(cell).winner": "board.winner"},
        ),
        Mistake(
            "a tie counts as a win",
            "`is_over` is also true when the last cell is filled and nobody has won.",
            {".winner == board.turn": ".is_over"},
        ),
        Mistake(
            "only works for x",
            "The player to move is not always x. Use `board.turn`.",
            {"== board.turn": "== 'x'"},
        ),
        Mistake(
            "first hit only",
            "There can be more than one winning cell. Let the loop run to its end.",
            {"cells.append(cell)": "return [cell]"},
        ),
    ],
)


def threatened_cells(board):
    first, second = board.players
    opponent = second if board.turn == first else first
    return winning_cells(board.with_turn(opponent))


Exercise(
    threatened_cells,
    lesson=LESSON,
    inputs=some_boards,
    judge=same_cells(lambda board: board.winning_moves(opponent_of(board))),
    hints=[
        "Pretend that it is the opponent's turn. Which of your functions then gives the answer?",
        "`board.players` is `'xo'`. The opponent is the letter that is not `board.turn`.",
        "Call `winning_cells` on `board.with_turn(opponent)`.",
    ],
    why="A threat is a winning cell seen from the other side, so the function you have does it.",
    mistakes=[
        Mistake(
            "looks at its own wins",
            "Those are the cells where the player to move wins. Hand the turn over first.",
            {"board.with_turn(opponent)": "board"},
        ),
        Mistake(
            "the opponent is always the same letter",
            "The opponent is o when x is to move, but x when o is. Work it out from `board.turn`.",
            {"with_turn(opponent)": "with_turn('o')"},
            {"with_turn(opponent)": "with_turn('x')"},
        ),
    ],
)


def win_or_block(board):
    wins = winning_cells(board)
    if wins:
        return wins[0]
    threats = threatened_cells(board)
    if threats:
        return threats[0]
    return random.choice(board.legal_moves())


def threats_on(board):
    return board.winning_moves(opponent_of(board))


def wins_else_blocks(board):
    if board.winning_moves():
        return board.winning_moves(), f"But {board.turn} can win at once."
    if threats_on(board):
        return threats_on(board), f"But {opponent_of(board)} threatens to win with the next move."
    return board.legal_moves(), ""


def boards_with_threats():
    both = [Board.classic(moves) for moves in ("121212", "212121", "7172726", "1717274")]
    free = [written(rows, gravity=False) for rows in ("x.xx./oo...", "..o./x.o./x.o./x...")]
    wide = [Board.classic(moves, rows=8, columns=9) for moves in ("99887", "9191914", "919192")]
    return [(board,) for board in (*both, *single_threats(), *free, *wide, *middle_games())]


def wrong_only(when):
    """A test for `fits`: the move is right, except perhaps where `when(board, cell)` holds."""

    def fits(got, model):
        (board,) = got.arguments
        cell = as_cell(got.value, board)
        return cell is not None and (cell in wins_else_blocks(board)[0] or when(board, cell))

    return fits


def every_line_needed(test):
    """Whether each line that should have been completed or blocked has a cell that passes."""

    def when(board, _):
        mover = board if board.winning_moves() else board.with_turn(opponent_of(board))
        lines = [mover.play(cell).winning_lines() for cell in mover.winning_moves()]
        return all(any(test(board, *cell) for cell in line) for some in lines for line in some)

    return wrong_only(when)


def blind_unless(condition):
    """Edits that make the model answer overlook every cell that fails the condition."""
    return {
        f"{name}(board)\n": f"[(row, column) for row, column in {name}(board) if {condition}]\n"
        for name in ("winning_cells", "threatened_cells")
    }


Exercise(
    win_or_block,
    lesson=LESSON,
    inputs=boards_with_threats,
    judge=judge_move(wins_else_blocks),
    hints=[
        "There are three cases, and their order matters. Which is best: winning or blocking?",
        "An empty list counts as false, so `if wins:` asks whether there is a winning cell.",
        "Return `wins[0]` if there is one, else `threats[0]` if there is one, else "
        "`random.choice(board.legal_moves())`.",
    ],
    why="A win ends the game, so no threat matters any more: that is why it is tested first.",
    mistakes=[
        Mistake(
            "blocks when it could win",
            "A win ends the game before the opponent can carry out any threat. Look through all "
            "the moves for a win before you look at any of them for a block.",
            {"if wins:": "if wins and not threatened_cells(board):"},
            fits=wrong_only(lambda board, cell: cell in threats_on(board)),
        ),
        Mistake(
            "never blocks",
            "Yours takes its wins, but lets the opponent take theirs.",
            {"if threats:": "if False:"},
            fits=wrong_only(lambda board, cell: not board.winning_moves()),
        ),
        Mistake(
            "never takes a win",
            "Yours blocks, but walks past its own wins.",
            {"if wins:": "if False:"},
        ),
        Mistake(
            "blind to an edge column",
            "Every line that yours misses touches the first or the last column. Is a `range` one "
            "short? `board.legal_moves()` has every move there is.",
            blind_unless("column < board.columns - 1"),
            blind_unless("column > 0"),
            fits=every_line_needed(lambda board, row, column: column == 0 or column >= 6),
        ),
        Mistake(
            "blind to the top rows",
            "Every line that yours misses reaches into the top rows, which few games get to. Does "
            "a loop over the rows stop early, or a column count as full too soon?",
            blind_unless("row > 0"),
            blind_unless("row > 1"),
            fits=every_line_needed(lambda board, row, column: row <= 2),
        ),
    ],
)
