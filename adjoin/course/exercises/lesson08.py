"""Lesson 8: recursion over a whole game tree, by minimax and by negamax."""

from adjoin.course import Exercise, Mistake
from adjoin.course.positions import endings

LESSON = "08_minimax"


def small_trees():
    return [(board,) for board in endings()]


def one_move_on(board, *others):
    """Smaller cases of a search: the boards that it calls itself on."""
    return [(board.play(cell), *others) for cell in board.legal_moves()]


def count_games(board):
    if board.is_over:
        return 1
    total = 0
    for cell in board.legal_moves():
        total += count_games(board.play(cell))
    return total


Exercise(
    count_games,
    lesson=LESSON,
    inputs=small_trees,
    shrink=one_move_on,
    hints=[
        "If the game is over already, in how many ways can it end?",
        "Otherwise every game starts with one of the legal moves. Trust the function to count the "
        "games after that move.",
        "A finished board is 1 game. For each cell, add `count_games(board.play(cell))`.",
    ],
    why="Each finished board is the end of exactly one game, and each call has one empty cell "
    "fewer than its caller, so the recursion always gets there.",
    mistakes=[
        Mistake(
            "a finished game counts as none",
            "If the base case gives 0, there is nothing to add up. A finished board is one game.",
            {"return 1": "return 0"},
        ),
        Mistake(
            "counts boards, not games",
            "Only the leaves are ends of games. Do not count the boards on the way.",
            {"total = 0": "total = 1"},
        ),
        Mistake(
            "keeps only the last move",
            "Each move's games must be added to the total, with `+=`.",
            {"total +=": "total ="},
        ),
        Mistake(
            "forgets the ties",
            "A game also ends when the board is full. `board.is_over` covers both endings.",
            {"board.is_over": "board.winner"},
        ),
    ],
)


def minimax(board):
    if board.is_over:
        return {"x": 1, "o": -1, None: 0}[board.winner]
    values = []
    for cell in board.legal_moves():
        values.append(minimax(board.play(cell)))
    if board.turn == "x":
        return max(values)
    return min(values)


FULL = "' ' not in ''.join(board.grid)"

Exercise(
    minimax,
    lesson=LESSON,
    inputs=small_trees,
    shrink=one_move_on,
    hints=[
        "Start with the base case: a finished board is worth 1, -1 or 0, by `board.winner`.",
        "Otherwise collect `minimax(board.play(cell))` for every legal move, in a list.",
        "Return `max(values)` if `board.turn` is x, and `min(values)` if it is o.",
    ],
    why="Every value is for x. So x, to move, gets the highest of the children's values, and o "
    "holds x to the lowest.",
    mistakes=[
        Mistake(
            "both sides play for x",
            "Yours takes the highest value on every level, as if o wanted x to win.",
            {"min(values)": "max(values)"},
        ),
        Mistake(
            "max and min swapped",
            "Values are for x, so x takes the highest and o the lowest. Yours has it reversed.",
            {'board.turn == "x"': 'board.turn == "o"'},
        ),
        Mistake(
            "wrong sign",
            "A win for x is 1 and a win for o is -1, whoever is to move.",
            {'"x": 1, "o": -1': '"x": -1, "o": 1'},
        ),
        Mistake(
            "searches past a win",
            "A game also ends when somebody wins with cells to spare. Yours goes on, and finds no "
            "legal move to take the best of. Test `board.is_over`.",
            {"board.is_over": FULL},
        ),
        Mistake(
            "best score starts at 0",
            "Yours always has a 0 to fall back on, as if a player could claim a draw at will.",
            {"values = []": "values = [0]"},
        ),
    ],
)


def negamax(board):
    if board.is_over:
        return 0 if board.winner is None else -1
    best = -1
    for cell in board.legal_moves():
        best = max(best, -negamax(board.play(cell)))
    return best


NO_MINUS = Mistake(
    "the minus is missing",
    "A child's value is for the opponent. Negate it before you compare it with your best.",
    {"-negamax(": "negamax("},
)
WRONG_SIGN = Mistake(
    "wrong sign",
    "On a finished board the winner has just moved. The player whose turn it is has *lost*: -1.",
    {"else -1": "else 1"},
)
STARTS_AT_0 = Mistake(
    "best score starts at 0",
    "Then a player who loses after every move still claims a draw. Start at -1, the worst value.",
    {"best = -1": "best = 0"},
)

Exercise(
    negamax,
    lesson=LESSON,
    inputs=small_trees,
    shrink=one_move_on,
    hints=[
        "If the game is over and there is a winner, was it the player whose turn it is now?",
        "The value of a move, for you, is minus the value of the board that it makes.",
        "Start with `best = -1`, and keep `max(best, -negamax(board.play(cell)))`.",
    ],
    why="What one side gains the other loses, so a minus turns the opponent's value into ours. "
    "Both sides then do the same thing, and one case is enough.",
    mistakes=[
        NO_MINUS,
        WRONG_SIGN,
        STARTS_AT_0,
        Mistake(
            "values are for x",
            "This is minimax. In negamax a value is for whoever is to move, x or o.",
            minimax,
            {"else -1": "else (1 if board.winner == 'x' else -1)"},
        ),
        Mistake(
            "a tie counts as a loss",
            "A finished board with no winner is worth 0.",
            {"0 if board.winner is None else -1": "-1"},
        ),
    ],
)
