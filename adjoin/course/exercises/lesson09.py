"""Lesson 9: cuts, the alpha-beta window, move order, an estimate, and a player made of them."""

from functools import cache, lru_cache
from numbers import Real

from adjoin.board import Board
from adjoin.computer import alphabeta as kit
from adjoin.course import Exercise, Mistake
from adjoin.course.differences import value_difference
from adjoin.course.exercises.lesson08 import STARTS_AT_0, small_trees
from adjoin.course.positions import (
    as_cell,
    endings,
    judge_move,
    middle_games,
    move_values,
    opponent_of,
    true_value,
    written,
)
from adjoin.course.results import Complaint
from adjoin.course.showing import short
from adjoin.lines import windows

LESSON = "09_alpha_beta"


def stop_at_a_win(board):
    if board.is_over:
        return 0 if board.winner is None else -1
    best = -1
    for cell in board.legal_moves():
        best = max(best, -stop_at_a_win(board.play(cell)))
        if best == 1:
            break
    return best


WON_AT_ONCE = written("..../x.../xo.o", 3)  # By the first move, in a tree of 1,110 boards.


def judge_stopping(got):
    (board,) = got.arguments
    if got.value != true_value(board):
        return value_difference(got.value, true_value(board))
    if board == WON_AT_ONCE and got.steps > 2000:
        return Complaint("{call} has the right value, but took too long over it.", "never prunes")
    return None


Exercise(
    stop_at_a_win,
    lesson=LESSON,
    inputs=lambda: [*small_trees(), (WON_AT_ONCE,)],
    judge=judge_stopping,
    hints=[
        "Which value of `best` can no later move improve on?",
        "`break` leaves the loop at once, and the `return` after it does the rest.",
    ],
    why="No value is higher than 1. Once `best` is 1, the other moves cannot change the answer.",
    mistakes=[
        Mistake(
            "never prunes",
            "The search goes on after it has found a win. On this board the very first move wins, "
            "so there is no need to look at any other.",
            {"best == 1": "best > 1"},
        ),
        Mistake(
            "settles for a draw",
            "A draw is no reason to stop, since a later move may win.",
            {"best == 1": "best >= 0"},
            {"best == 1": "best == 0"},
        ),
        Mistake(
            "stops at a loss",
            "`best` is the mover's own value. While it is -1 there is every reason to look on.",
            {"best == 1": "best == -1"},
        ),
    ],
)


def alphabeta(board, depth, alpha, beta, estimate):
    if board.is_over:
        return 0 if board.winner is None else -1
    if depth == 0:
        return estimate(board)
    best = -1
    for cell in board.legal_moves():
        value = -alphabeta(board.play(cell), depth - 1, -beta, -alpha, estimate)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best


class Guess:
    """An estimate that gives boards many different values, and counts how often it is asked."""

    def __init__(self):
        self.asked = 0

    def __call__(self, board):
        self.asked += 1
        return guess(board)

    def __repr__(self):
        return "estimate"


def guess(board):
    return (int.from_bytes("".join(board.grid).encode()) % 181 - 90) / 100


@lru_cache(maxsize=1024)
def guessed_value(board, depth):
    return kit.alphabeta(board, depth, estimate=guess)


FORK = written("..../..../..../....")
WORK_DEPTH, ALL_LEAVES = 5, 4**5 - 4  # Four columns, each of which holds four pieces.


def windows_to_search():
    for board in endings()[::3]:
        yield board, 9, -1, 1, Guess()
    for depth in range(4):
        for board in (FORK, FORK.drop(1), *endings()[-depth - 8 :: 3]):
            for alpha, beta in ((-1, 1), (-0.3, 0.4), (0.2, 0.9), (-0.8, -0.1)):
                yield board, depth, alpha, beta, Guess()
    yield FORK, WORK_DEPTH, -1, 1, Guess()


def judge_window(got):
    board, depth, alpha, beta, _ = got.arguments
    true = guessed_value(board, depth)
    if not isinstance(got.value, Real):
        return value_difference(got.value, true)
    # Outside the window any bound will do, from the window's edge to the true value.
    least, most = min(true, beta), max(true, alpha)
    if not least - 1e-9 <= got.value <= most + 1e-9:
        allowed = f"from {least:g} to {most:g}" if least < most else f"{true + 0:g}"
        return (
            f"With {board.turn} to move, {{call}} returned `{short(got.value)}`. The same search "
            f"with no cuts gives {true + 0:g}, so with this window the answer must be {allowed}."
        )
    asked = got.after[-1].asked
    if depth == WORK_DEPTH and asked > ALL_LEAVES * 0.7:
        return Complaint(
            f"{{call}} has the right value, but it estimated {asked:,} boards. A search with no "
            f"cuts estimates {ALL_LEAVES:,}, and alpha-beta needs fewer than half of them.",
            "never prunes",
        )
    return None


Exercise(
    alphabeta,
    lesson=LESSON,
    inputs=windows_to_search,
    judge=judge_window,
    hints=[
        "Start from `look_ahead` of lesson 8, with `estimate(board)` in place of its 0.",
        "After each move, raise `alpha` to the move's value if that is higher. Then leave the loop "
        "if `alpha >= beta`.",
        "The recursive call is `-alphabeta(board.play(cell), depth - 1, -beta, -alpha, estimate)`.",
    ],
    why="Alpha is what the mover is sure of, and beta the most that the opponent will allow. Once "
    "they meet, the opponent has no reason to let this board arise, so its other moves are moot.",
    mistakes=[
        Mistake(
            "never prunes",
            "Cuts need two things: `alpha` must rise as good moves are found, and the loop must "
            "end when `alpha >= beta`.",
            {"alpha >= beta": "False"},
            {"        alpha = max(alpha, value)\n": "", "alpha >= beta": "best >= beta"},
        ),
        Mistake(
            "window not negated and swapped",
            "The child sees everything from the other side. Its window is `-beta, -alpha`: both "
            "negated, and in the other order.",
            {"-beta, -alpha": "alpha, beta"},
            {"-beta, -alpha": "-alpha, -beta"},
            {"-beta, -alpha": "beta, alpha"},
        ),
        Mistake(
            "the minus is missing",
            "The window is negated on the way down, and the value must be negated on the way up.",
            {"-alphabeta(": "alphabeta("},
        ),
        Mistake(
            "cuts the wrong way round",
            "Yours stops while alpha is still *below* beta, which is just when it should go on.",
            {"alpha >= beta": "alpha <= beta"},
            {"alpha >= beta": "alpha < beta"},
        ),
        Mistake(
            "the estimate is ignored",
            "When the depth runs out, return `estimate(board)`, not 0.",
            {"return estimate(board)": "return 0"},
        ),
        STARTS_AT_0,
    ],
)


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
