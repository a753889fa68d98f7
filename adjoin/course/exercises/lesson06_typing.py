"""Lesson 6: making sense of what a person types, one whole turn, and the bug hunt."""

from random import Random

from adjoin.course import Exercise, Mistake
from adjoin.course.calls import Typing
from adjoin.course.exercises.lesson06 import LESSON
from adjoin.course.samples import lists


def parse_move(text):
    words = text.split()
    if len(words) != 2:
        return None
    try:
        row = int(words[0])
        column = int(words[1])
    except ValueError:
        return None
    if row < 1 or column < 1:
        return None
    return (row - 1, column - 1)


MOVES = ["2 3", "1 1", "5 1", "1 4", "12 10", " 2   3 "]
NOT_MOVES = ["hello", "", "4", "1 2 3", "a b", "2 b", "a 3", "1.5 2", "23", "   "]
NOT_MOVES += ["0 3", "3 0", "0 0", "-1 2", "2 -1"]

Exercise(
    parse_move,
    lesson=LESSON,
    inputs=[(text,) for text in MOVES + NOT_MOVES],
    hints=[
        "Start from `parse_column`. A move is two words, and `text.split()` gives you the words.",
        "There are three ways to be wrong: not exactly two words, a word that is no number, and a "
        "number below 1. Return `None` for each, one after another.",
        "Put both calls of `int` inside one `try`. End with `return (row - 1, column - 1)`.",
    ],
    why="Each test throws out one kind of bad text, and returns at once. Whatever reaches the last "
    "line is good, and only there is it changed from people's counting to Python's.",
    mistakes=[
        Mistake(
            "still counted from 1",
            "People count from 1 and Python from 0, so take 1 from both numbers.",
            {" - 1": ""},
            {"row - 1": "row"},
            {"column - 1": "column"},
        ),
        Mistake(
            "0 wraps to the far edge",
            "There is no row or column 0. It would become index -1, which is the far edge.",
            {"row < 1 or column < 1": "False"},
            {"< 1": "< 0"},
            {" or ": " and "},
        ),
        Mistake(
            "words are not counted",
            "Test that there are exactly two words before you use them.",
            {"len(words) != 2": "False"},
            {"!= 2": "< 2"},
            {"!= 2": "> 2"},
        ),
        Mistake(
            "nonsense crashes it",
            "`int` raises a `ValueError` for a word that is no number. Catch it with `try`.",
            {"except ValueError:\n        return None": "finally:\n        pass"},
        ),
        Mistake(
            "exactly one space",
            '`split(" ")` cuts at every single space. With nothing in its brackets, `split()` '
            "copes with any number of them.",
            {"split()": "split(' ')"},
            {"split()": "strip().split(' ')"},
        ),
        Mistake(
            "a list for a tuple",
            "A cell is a tuple, with round brackets.",
            {"(row - 1, column - 1)": "[row - 1, column - 1]"},
        ),
    ],
)


def parse_command(text):
    words = text.lower().split()
    if words == ["save", "game"]:
        return "save"
    if words == ["load", "game"]:
        return "load"
    return parse_move(text)


COMMANDS = ["save game", "load game", "Save Game", "LOAD GAME", " save game ", "load   game"]
NOT_COMMANDS = ["save", "load", "game", "save me", "do not save game", "load game now", "savegame"]

Exercise(
    parse_command,
    lesson=LESSON,
    inputs=[(text,) for text in COMMANDS + MOVES + NOT_MOVES + NOT_COMMANDS],
    hints=[
        "Tidy the text first, so that all the ways to type `save game` become one and the same.",
        "`text.lower().split()` gives a list of small-letter words, and lists can be compared.",
        'Compare with `["save", "game"]` and `["load", "game"]`. Leave the rest to `parse_move`.',
    ],
    why="`lower` takes care of capitals and `split` of spaces, so one comparison covers every way "
    "to type a command. `parse_move` already gives a cell or `None` for everything else.",
    mistakes=[
        Mistake(
            "capitals matter",
            "`Save` and `save` are different strings. `text.lower()` returns the text in small "
            "letters, and leaves `text` itself as it was.",
            {".lower()": ""},
            {"text.lower().split()": "text.split(' ')"},
            {"text.lower().split()": "text.strip().split(' ')"},
        ),
        Mistake(
            "spaces matter",
            "Extra spaces should do no harm. Compare the words from `split()`, not the whole text.",
            {"split()": "split(' ')"},
            {"split()": "strip().split(' ')"},
        ),
        Mistake(
            "part of a command is enough",
            "Only the two words, and no others, make the command.",
            {
                'words == ["save", "game"]': '"save" in words',
                'words == ["load", "game"]': '"load" in words',
            },
            {
                'words == ["save", "game"]': '"save" in text.lower()',
                'words == ["load", "game"]': '"load" in text.lower()',
            },
        ),
        Mistake(
            "the move is not returned",
            "Calling `parse_move` is not enough. Return what it gives you.",
            {"return parse_move": "parse_move"},
        ),
    ],
)


def take_turn(board, piece):
    while True:
        cell = parse_move(input(f"Where to, {piece}? "))
        if cell is None:
            print("Type a row and a column, such as 2 3.")
            continue
        row, column = cell
        if row >= len(board) or column >= len(board[0]):
            print("That is off the board.")
        elif board[row][column] != " ":
            print("That cell is not empty.")
        else:
            board[row][column] = piece
            return cell


def turns():
    wide, tall = lists("x..", ".*o"), lists("..", "o.", ".*", "x.")
    for move in ("1 2", "2 1", "1 3"):
        yield wide, "x", Typing(move)
    yield tall, "o", Typing("4 2")
    bad = ["1 1", "2 3", "2 2", "hello", "", "0 2", "3 1", "1 4", "9 9"]
    for line in bad:
        yield wide, "o", Typing(line, "1 2")
    yield tall, "x", Typing("1 3", "3 1")
    yield wide, "x", Typing("1 1", "2 2", "2 1")
    yield wide, "x", Typing(*bad, "1 3")


NOT_EMPTY = 'print("That cell is not empty.")'

Exercise(
    take_turn,
    lesson=LESSON,
    inputs=turns,
    changes_argument=True,
    shrink=lambda board, piece, typing: [],  # What is typed only makes sense on its own board.
    hints=[
        "Use the shape of `ask_for_choice`: `while True:`, with the `input` inside the loop, and a "
        "`return` as the only way out.",
        "Give the typed text to your `parse_move`. Then there are three refusals: it is `None`, it "
        "is off the board, or that cell is not empty. Test them in this order.",
        "For a refusal, just print the reason and let the loop go round. Otherwise set "
        "`board[row][column]` and return the cell.",
    ],
    why="The only `return` comes after a piece has been placed, so nothing else can end the turn. "
    "`continue` jumps to the next round of the loop. `parse_move` never gives a negative index, "
    "so only the far edges need testing.",
    mistakes=[
        Mistake(
            "a bad move costs the turn",
            "After a refusal the function must ask again, and not return.",
            {"while True:": "for once in [1]:"},
            {NOT_EMPTY: "return None"},
            {"continue": "return None"},
            {"while True:": "for once in [1]:", "return cell": "return cell\n    return False"},
        ),
        Mistake(
            "only two tries",
            "A person can be wrong any number of times. That takes a `while`, not an `if`.",
            {"while True:": "for attempt in [1, 2]:"},
        ),
        Mistake(
            "overwrites a cell",
            'Only a cell that holds `" "` may be played: not a taken one, and not a forbidden one.',
            {'board[row][column] != " "': "False"},
            {'!= " "': 'in "xo"'},
            {'!= " "': '== "*"'},
        ),
        Mistake(
            "looks off the board",
            "Make sure that the cell is on the board before you look at it. The last index is one "
            "less than the length.",
            {"row >= len(board) or column >= len(board[0])": "False"},
            {">=": ">"},
        ),
        Mistake(
            "nonsense crashes it",
            "`parse_move` gives `None` for nonsense. Test for that before you unpack the cell.",
            {"cell is None": "False"},
        ),
        Mistake(
            "the cell is not returned",
            "The board is right. Now return the cell that was played, as `(row, column)`.",
            {"return cell": "return"},
            {"return cell": "return True"},
            {"return cell": "return board"},
        ),
    ],
)


def row_winner(board):
    for row in board:
        for piece in "xo":
            if piece * 4 in "".join(row):
                return piece
    return None


def first_winner(board, moves):
    piece = "x"
    for row, column in moves:
        board[row][column] = piece
        if piece == "x":
            piece = "o"
        else:
            piece = "x"
        winner = row_winner(board)
        if winner is not None:
            return winner
    return None


def races():
    yield lists("ooo.", "xxx."), [(1, 3), (0, 3)]
    yield lists("ooo.", "xxx."), [(1, 3)]
    yield lists("ooo..", "xxx.."), [(1, 4), (0, 3), (1, 3)]
    yield lists("ooo..", "xxx.."), []
    random = Random(9)
    free = [(row, column) for row in range(3) for column in (0, 3, 4)]
    for count in [*range(1, 10)] * 4:
        yield lists(".xx..", ".oo..", ".xx.."), random.sample(free, count)


TEST = "winner = row_winner(board)\n        if winner is not None:\n            return winner"
TEST_INDENTED = "    " + TEST.replace("\n", "\n    ")

Exercise(
    first_winner,
    lesson=LESSON,
    inputs=races,
    changes_argument=True,
    shrink=lambda board, moves: [],  # The first race is as short as one can be.
    starter={TEST: TEST_INDENTED},
    hints=[
        "Run `trace(first_winner)`. After which of the moves is `row_winner` called?",
        "Every line is right, but three of them are in the wrong place. Look at the indentation.",
        "The test for a winner is inside the `else`. Move it left, to line up with the `if`.",
    ],
    why="The test now stands in the loop itself, so it runs after every single move. Inside the "
    "`else` it ran only after o's, and o got one move too many.",
    mistakes=[
        Mistake(
            "victory checked once per pair of moves",
            "The test still runs after only one player's moves. It must run after every move.",
            {"winner is not None": "winner is not None and piece == 'o'"},
            {"winner is not None": "winner is not None and piece == 'x'"},
        ),
        Mistake(
            "victory checked at the end",
            "That is too far to the left: outside the loop, the test waits for the last move.",
            {TEST: "pass", "return None": "return row_winner(board)"},
        ),
        Mistake(
            "stops after one move",
            "It returns even when nobody has won yet. Return from the loop only with a winner.",
            {"winner is not None": "True"},
        ),
    ],
)
