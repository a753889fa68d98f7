"""Lesson 9, the second half: move order, an estimate, a player made of them, and the bug hunt."""

from functools import cache

from adjoin.board import Board
from adjoin.computer.values import opponent_of
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.exercises.lesson09 import LESSON, alphabeta
from adjoin.course.positions import (
    as_cell,
    endings,
    judge_move,
    middle_games,
    move_values,
    written,
)
from adjoin.lines import windows


def centre_first(board):
    middle = (board.columns - 1) / 2

    def distance(cell):
        return abs(cell[1] - middle)

    return sorted(board.legal_moves(), key=distance)


def judge_order(got):
    (board,) = got.arguments
    right = centre_first(board)
    if isinstance(got.value, list | tuple):
        cells = [as_cell(each, board) for each in got.value]
        if None not in cells and sorted(cells) == sorted(right):
            distances = [abs(2 * column + 1 - board.columns) for _, column in cells]
            if distances == sorted(distances):
                return None
            return (
                f"{{call}} has the columns in the order `{[column for _, column in cells]}`. "
                f"One right order is `{[column for _, column in right]}`."
            )
    return value_difference(got.value, right)


Exercise(
    centre_first,
    lesson=LESSON,
    inputs=[
        (Board.classic(moves, rows=rows, columns=columns),)
        for rows, columns in ((6, 7), (4, 4), (4, 9), (6, 6))
        for moves in ("", "1122", "3" * rows)
    ],
    judge=judge_order,
    hints=[
        "The middle of 7 columns is 3, and of 4 columns it is 1.5: `(board.columns - 1) / 2`.",
        "Write a small function that gives a cell's distance from the middle. Its column is "
        "`cell[1]`, and `abs` drops the sign.",
        "Return `sorted(board.legal_moves(), key=distance)`.",
    ],
    why="`sorted` puts the smallest key first, and the key is the distance from the middle.",
    mistakes=[
        Mistake(
            "the distance has a sign",
            "Without `abs`, the columns on the left have the lowest keys, and nothing moves.",
            {"abs(cell[1] - middle)": "cell[1] - middle"},
        ),
        Mistake(
            "sorts by the row",
            "A cell is `(row, column)`, so its column is `cell[1]`.",
            {"cell[1]": "cell[0]"},
        ),
        Mistake(
            "the middle is off",
            "Columns count from 0, so the middle is `(board.columns - 1) / 2`, on any width.",
            {"(board.columns - 1) / 2": "3"},
        ),
        Mistake(
            "edges first",
            "That is the worst order. The smallest distance should come first.",
            {"abs(": "-abs("},
        ),
    ],
)


@cache
def lines_per_cell(rows, columns, connect):
    """What the lesson's supplied function of this name gives."""
    cells = [cell for line in windows(rows, columns, connect) for cell in line]
    return {(row, col): cells.count((row, col)) for row in range(rows) for col in range(columns)}


def piece_estimate(board):
    worth = lines_per_cell(board.rows, board.columns, board.connect)
    grid = board.grid
    lead = 0
    for (row, column), lines in worth.items():
        if grid[row][column] == board.turn:
            lead += lines
        elif grid[row][column] in board.players:
            lead -= lines
    return lead / 1000


Exercise(
    piece_estimate,
    lesson=LESSON,
    inputs=lambda: [(Board.classic("4"),), (Board.classic("41"),), *zip(middle_games()[::2])],
    hints=[
        "Loop with `for (row, column), lines in worth.items()`, and read `board.grid` there.",
        "Add `lines` for a piece of `board.turn`, and subtract it for the other player's.",
        "Empty and forbidden cells count for nobody. At the end, divide by 1000.",
    ],
    why="The sum is from the mover's side, as negamax needs. Dividing by 1000 keeps every guess "
    "well short of 1, so that no guess outweighs a real win.",
    mistakes=[
        Mistake(
            "values are for x",
            "The estimate must be for whoever is to move, so compare with `board.turn`.",
            {"== board.turn": "== 'x'"},
        ),
        Mistake(
            "empty cells count for the opponent",
            "A cell that is not the mover's may be empty, or forbidden. Those count for nobody.",
            {"elif grid[row][column] in board.players": "else"},
        ),
        Mistake(
            "forbidden cells count for the opponent",
            "A cell that is not empty may hold `*`, which is nobody's piece.",
            {"in board.players": "!= ' '"},
        ),
        Mistake(
            "the opponent is ignored",
            "The opponent's pieces must count against the mover.",
            {"lead -= lines": "pass"},
        ),
        Mistake(
            "not scaled",
            "A guess must lie between -1 and 1, or it would outweigh a win. Divide by 1000.",
            {" / 1000": ""},
        ),
    ],
)


def searching_player(board):
    best_cell, best_value = None, -2
    for cell in centre_first(board):
        after = board.play(cell)
        if after.winner:
            return cell
        value = -alphabeta(after, 3, -1, 1, piece_estimate)
        if value > best_value:
            best_cell, best_value = cell, value
    return best_cell


def sound_moves(board):
    if board.winning_moves():
        return board.winning_moves(), f"But {board.turn} can win at once."
    values = move_values(board, 4)
    best = max(values.values())
    reason = f"That lets {opponent_of(board)} force a win within four moves."
    if best == 1:
        values, reason = move_values(board, 5), f"But {board.turn} can force a win in three moves."
    return [cell for cell in values if values[cell] == best], reason


def takes_any_win(got, model):
    (board,) = got.arguments
    values = move_values(board, 4)
    return values[tuple(got.value)] == max(values.values())


TACTICS = [
    "...../o..../oo.../xxx..",  # a win
    "...../...../...oo/..xxx",  # a block
    "....../..oo.o/.xxx.o",  # a win now, and later wins nearer the middle
    ".oo../.xx..",  # a trap to set
    "......./..o..../.xx....",  # a trap to see coming
    "......./...o.../.x.x...",
    "......./.o.o.../.x.x...",
    ".oo../.xxx.",  # all is lost
]

Exercise(
    searching_player,
    lesson=LESSON,
    inputs=lambda: [(written(rows),) for rows in TACTICS],
    judge=judge_move(sound_moves),
    steps=2_000_000,
    hints=[
        "Go through `centre_first(board)`, and keep the cell with the highest value.",
        "A move is worth `-alphabeta(board.play(cell), 3, -1, 1, piece_estimate)`.",
        "Start the best value below -1, so that even a lost game has a move. If a move wins at "
        "once, return it there and then.",
    ],
    why="The move itself and the three that `alphabeta` adds make four. Taking a win at once "
    "stops the player from dawdling.",
    mistakes=[
        Mistake(
            "dawdles",
            "To `alphabeta` a win now and a win later are both worth 1. Return a move that wins "
            "at once as soon as you meet it.",
            {"if after.winner": "if False"},
            fits=takes_any_win,
        ),
        Mistake(
            "the minus is missing",
            "`alphabeta` of the new board is the opponent's value, so yours picks their favourite.",
            {"-alphabeta(": "alphabeta("},
        ),
        Mistake(
            "no move when all is lost",
            "When every move is worth -1, none beats your starting value. Start lower.",
            {"None, -2": "None, -1"},
        ),
        Mistake(
            "looks too little ahead",
            "Yours sees wins and threats, but not a trap being set. Pass a depth of at least 3.",
            {"after, 3": "after, 1"},
            {"after, 3": "after, 2"},
        ),
    ],
)


def quick_choice(board, depth, estimate):
    choice, best = board.legal_moves()[0], -1
    for cell in board.legal_moves():
        value = -alphabeta(board.play(cell), depth - 1, -1, -best, estimate)
        if value > best:
            choice, best = cell, value
        if best == 1:
            break
    return choice


class Even:
    """The estimate that calls every unfinished game even, which makes for many equal bounds."""

    def __call__(self, board):
        return 0

    def __repr__(self):
        return "even"


def best_moves(board, depth, estimate):
    values = move_values(board, depth)
    best = max(values.values())
    reason = f"That move is worth less than the best, which is worth {best + 0:g}."
    return [cell for cell in values if values[cell] == best], reason


def choices_to_make():
    boards = [board for board in endings() if not board.is_over]
    yield from ((board, 5, Even()) for board in boards)
    yield from ((written(rows), 2, Even()) for rows in ("oo...../xxx....", "....oo./...xxxo"))
    yield from ((board, 2, Even()) for board in middle_games()[::3])


Exercise(
    quick_choice,
    lesson=LESSON,
    inputs=choices_to_make,
    judge=judge_move(best_moves),
    starter={"value > best": "value >= best"},
    hints=[
        "The window tells `alphabeta` that anything up to `best` is of no interest. What may it "
        "return for a move that is much worse than `best`?",
        "It may return `best` itself, meaning *at most* that. It is a bound, and not a tie.",
        "Only a value above `best` is exact. One character has to go.",
    ],
    why="A value at the edge of the window is a bound: the search stopped as soon as it knew that "
    "the move was no better. It may be far worse, so only a higher value may replace the choice.",
    mistakes=[
        Mistake(
            "a bound taken for a tie",
            "A move that comes back equal to `best` is *at most* that good, and may well lose.",
            {"value > best": "best <= value"},
        ),
        Mistake(
            "the minus is missing",
            "`alphabeta` of the new board is the opponent's value. The minus was not the bug.",
            {"-alphabeta(": "alphabeta("},
        ),
    ],
)
