"""Lesson 6: a board to the text of its file, and back again."""

from adjoin.course import Exercise, Mistake
from adjoin.course.cards import Exhibit
from adjoin.course.differences import value_difference
from adjoin.course.results import Complaint
from adjoin.course.samples import lists, random_boards
from adjoin.course.showing import exhibit, is_drawable, short

LESSON = "06_files_and_the_menu"


def games():
    """Boards with whose turn it is. The last has numbers of two digits in its size."""
    boards = [lists(".x*", "ox."), lists("xo", "..", "o*"), lists("x"), *random_boards(20, seed=8)]
    boards.append(lists(*["x...o.........*", "..............."] * 6))
    return [(board, "ox"[number % 2]) for number, board in enumerate(boards)]


def board_to_text(board, turn):
    text = f"{len(board)} {len(board[0])}\n"
    text = text + turn + "\n"
    for row in board:
        text = text + "".join(row) + "\n"
    return text


Exercise(
    board_to_text,
    lesson=LESSON,
    inputs=games,
    hints=[
        "Each blank is one line of the file. Which three kinds of line does a file have?",
        'The size is two numbers in an f-string. Every line ends in `"\\n"`.',
        '`"".join(row)` runs the cells of a row together, with nothing between them.',
    ],
    why='The text grows by one line at a time, and each line brings its own `"\\n"`. `"".join` '
    "keeps every space, so the empty cells stay where they were.",
    mistakes=[
        Mistake(
            "a newline is missing",
            'Every line ends in `"\\n"`, and that includes the last.',
            {'(row) + "\\n"': "(row)"},
            {'turn + "\\n"': "turn"},
            {'}\\n"': '}"'},
            {'(row) + "\\n"': "(row)", 'turn + "\\n"': "turn"},
            {"return text": "return text[:-1]"},
        ),
        Mistake(
            "turn not saved",
            "Line 2 is the `turn` that was given. Without it, o could lose a move by saving.",
            {"+ turn +": "+ 'x' +"},
            {"+ turn +": "+ 'turn' +"},
            {'text + turn + "\\n"': "text"},
        ),
        Mistake(
            "rows and columns swapped",
            "The number of rows, `len(board)`, comes first.",
            {"{len(board)} {len(board[0])}": "{len(board[0])} {len(board)}"},
        ),
        Mistake(
            "something between the cells",
            'In a file each character is a cell, so join them with nothing at all: `""`.',
            {'"".join': '" ".join'},
            {'"".join': '"|".join'},
            {'"".join(row)': "str(row)"},
        ),
    ],
)


def text_to_board(text):
    lines = text.splitlines()
    rows = int(lines[0].split()[0])
    turn = lines[1]
    board = []
    for line in lines[2 : 2 + rows]:
        board.append(list(line))
    return (board, turn)


def texts():
    """Files as they are written, and then with the endings that editors leave."""
    written = [board_to_text(board, turn) for board, turn in games()]
    return [(text,) for text in (*written, written[0] + "\n", written[1].rstrip("\n"))]


def same_game(call):
    (text,), value = call.arguments, call.value
    board, turn = text_to_board(text)
    if value == (board, turn):
        return None
    if not (isinstance(value, tuple) and len(value) == 2):
        return value_difference(value, (board, turn))
    if value[0] == board:
        return f"{{call}} should give the turn as `{turn!r}`, but yours gave `{short(value[1])}`."
    shown = [
        Exhibit("The text, with dots for its spaces", text.replace(" ", "·").rstrip("\n")),
    ]
    for caption, rows in [("The board should be", board), ("Yours is", value[0])]:
        drawn = is_drawable(value[0])
        shown.append(exhibit(caption, rows) if drawn else Exhibit(caption, short(rows, 300)))
    return Complaint("{call} returned the wrong board.", exhibits=shown)


Exercise(
    text_to_board,
    lesson=LESSON,
    inputs=texts,
    judge=same_game,
    hints=[
        "Begin with `lines = text.splitlines()`. Which of those lines is the turn, and which are "
        "the rows?",
        "The number of rows is the first word of the first line. `split()` and `int` get it.",
        "The rows are `lines[2 : 2 + rows]`. Turn each into a list with `list(line)`.",
    ],
    why="`splitlines` removes the newlines and nothing else, so spaces survive. The first line "
    "says how many rows to take, so whatever follows them is left alone.",
    mistakes=[
        Mistake(
            "strip() eats empty cells",
            "Empty cells are spaces, so `strip()` removes those at the ends of a row. After "
            "`splitlines()` there is nothing left to strip.",
            {"list(line)": "list(line.strip())"},
            {"list(line)": "list(line.rstrip())"},
            {"text.splitlines()": "text.strip().splitlines()"},
        ),
        Mistake(
            "newline kept",
            'The `"\\n"` at the end of a line is not a cell. `splitlines()` leaves it out.',
            {"splitlines()": "splitlines(True)"},
            {"splitlines()": "splitlines(True)", "lines[1]": "lines[1].strip()"},
        ),
        Mistake(
            "an empty line becomes a row",
            "Not everything after line 2 is a row: the text may end with an empty line. Take only "
            "as many rows as the first line says.",
            {"2 : 2 + rows": "2:"},
            {"2 : 2 + rows": "2:", "splitlines()": "split('\\n')"},
        ),
        Mistake(
            "a string for a row",
            "The cells of a string cannot be changed. `list(line)` makes a list of them.",
            {"list(line)": "line"},
        ),
        Mistake(
            "split() eats empty cells",
            "`split()` cuts a line into words, and throws its spaces away. `list(line)` keeps "
            "every character.",
            {"list(line)": "line.split()"},
        ),
        Mistake(
            "numbers read digit by digit",
            "`lines[0][0]` is one character, and 12 has two. Cut the line into words first.",
            {"lines[0].split()[0]": "lines[0][0]"},
        ),
        Mistake(
            "the last rows are lost",
            "The rows start at index 2, so they end before index `2 + rows`.",
            {"2 + rows": "rows"},
            {"2 + rows": "1 + rows"},
        ),
    ],
)
