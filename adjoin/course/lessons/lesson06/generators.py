"""Lesson 6's question generators: board files, bad input, and the loop of a game."""

from random import Random

from adjoin.course.lessons.generating import text_table, wrong_replies
from adjoin.course.lessons.lesson06.exercises import board_to_text, parse_move
from adjoin.course.lessons.samples import ListBoard, board_with, cells_of
from adjoin.course.questions import Number, PickCell, Question
from adjoin.grid import EMPTY, FORBIDDEN, Cell, cell_name, to_one_based
from adjoin.lines import find_lines
from adjoin.pictures.board import draw
from adjoin.words import join_words

ROWS, COLUMNS = 5, 6
FORMAT = (
    "In a board file, line 1 is the number of rows, a space, and the number of columns. Line 2 is "
    "the letter of the player whose turn it is. Then each row has one line, from the top, with one "
    "character for each cell. An empty cell is a space. Every line ends with a newline, `\\n`."
)


@Question.generator
def a_cell_in_a_board_file(seed: int) -> Question:
    """Ask where the forbidden cell of a file's string is."""
    rng = Random(seed)
    row, column = answer = rng.randrange(ROWS), rng.randrange(1, COLUMNS)
    while True:
        board = [rng.sample("xxoo  ", COLUMNS) for _ in range(ROWS)]
        board[row][column] = FORBIDDEN
        text, before = board_to_text(board, rng.choice("xo")), "".join(board[row][:column])
        # Spaces that are next to each other are hard to count on paper.
        if EMPTY in before and EMPTY * 2 not in text and not find_lines(board, 4):
            break
    mistakes = [
        ((row, len(before.lstrip())), "That leaves out the spaces at the start of the line."),
        ((row, column - before.count(EMPTY)), "That leaves out the spaces. Each one is a cell."),
        ((row + 2, column), "That counts the size and the turn as rows. Rows start on line 3."),
        ((row + 1, column), "That counts the turn as a row. Rows start on line 3."),
    ]
    meanings = ["the size", "the turn", *(f"row {number + 1}" for number in range(ROWS))]
    return PickCell(
        prompt=f"{FORMAT}\n\nThis string is a board file. In which cell of its board is the `*`?",
        code=repr(text).replace("'", '"'),
        board=board_with(ROWS, COLUMNS, []),
        answers=[answer],
        wrong=wrong_replies(answer, *(each for each in mistakes if each[0][0] < ROWS)),
        why=f"Cut the string at each `\\n`. The `*` is on line {row + 3}, and the first two lines "
        f"are not rows, so that is row {row + 1}. With the spaces counted, it is character "
        f"{column + 1} of that line, so it is in column {column + 1}.",
        working={
            "The lines, with dots for spaces": text_table(
                ["line", "text", "meaning"],
                *(
                    [index + 1, line.replace(EMPTY, "·"), meanings[index]]
                    for index, line in enumerate(text.splitlines())
                ),
            ),
            "The board": draw(board, highlight=[answer], cell_size=36),
        },
    )


@Question.generator
def the_length_of_a_board_file(seed: int) -> Question:
    """Ask how many characters a board's file has. One of the two sizes has two digits."""
    rng = Random(seed)
    rows, columns = rng.sample([rng.randint(3, 9), rng.randint(10, 12)], 2)
    pieces = rng.randint(5, 12)
    # The pieces can be anywhere, since each takes one character, as an empty cell does.
    text = board_to_text(board_with(rows, columns, []), "xo"[pieces % 2])
    size, turn, *lines = text.splitlines(keepends=True)
    answer, newlines = len(text), text.count("\n")
    return Number(
        prompt=f"{FORMAT}\n\nA board has {rows} rows and {columns} columns, with {pieces} pieces "
        f"on it, and it is {turn[0]}'s turn. `text` is the whole of its file, as one string. What "
        "is `len(text)`?",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (answer - newlines, "That leaves out the newlines. Each one is a character."),
            (answer + newlines, "That counts each `\\n` as two characters. It is only one."),
            (rows * columns, "That is the cells only, without the first two lines or any newline."),
            (answer - len(size + turn), "That is the rows only, without the first two lines."),
            (
                answer - 1,
                f"That is one too few. `{size.strip()}` is {len(size) - 1} characters, and the "
                "last line has a newline too.",
            ),
            (
                answer - rows * columns + pieces,
                "That leaves out the empty cells. Each one is a space, which is a character.",
            ),
        ),
        why=f"Line 1 has {len(size)} characters: `{size.strip()}` and a newline. Line 2 has "
        f"{len(turn)}: a letter and a newline. Each row has {columns + 1}: its {columns} cells, "
        f"empty or not, and a newline. In all that is {len(size)} + {len(turn)} + {rows} × "
        f"{columns + 1} = {answer}.",
        working={
            "The parts of the file": text_table(
                ["part", "lines", "length of each", "characters"],
                ["the size", 1, f"{len(size) - 1} + 1", len(size)],
                ["the turn", 1, f"{len(turn) - 1} + 1", len(turn)],
                ["the rows", len(lines), f"{columns} + 1", len("".join(lines))],
                ["in all", newlines, "", answer],
            )
        },
    )


NUMBER_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


@Question.generator
def a_loop_with_bad_input(seed: int) -> Question:
    """Ask what a loop with `try`, `continue` and `break` adds up."""
    rng = Random(seed)
    first, second, third, after, whole = rng.sample(range(2, 10), 5)
    word, fraction, negative = rng.choice(list(NUMBER_WORDS)), f"{whole}.5", -rng.randint(1, 5)
    notes = {str(number): "is added" for number in (first, second, third)}
    notes |= {word: "ValueError, so continue", fraction: "ValueError, so continue"}
    typed = [str(first), *rng.sample([str(second), word, fraction], 3), str(third)]
    notes |= {str(negative): "less than 1, so break", str(after): "never reached"}
    typed += [str(negative), str(after)]

    totals = [0]
    for text in typed:
        totals.append(totals[-1] + (int(text) if notes[text] == "is added" else 0))
    answer, first_error = totals[-1], min(typed.index(word), typed.index(fraction))
    return Number(
        prompt='The list holds what a player typed. `int` accepts a whole number, such as `"12"` '
        'or `"-12"`, and raises a `ValueError` for other text.\n\nWhat does this code print?',
        code=f"total = 0\nfor typed in {typed}:\n".replace("'", '"') + "    try:\n"
        "        number = int(typed)\n"
        "    except ValueError:\n"
        "        continue\n"
        "    if number < 1:\n"
        "        break\n"
        "    total = total + number\n"
        "print(total)",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (answer + after, f'That adds `"{after}"` too, but `break` has ended the loop by then.'),
            (answer + whole, f'That adds {whole}, but `int("{fraction}")` raises a `ValueError`.'),
            (
                totals[first_error],
                f'That stops at `"{typed[first_error]}"`. `continue` skips only one item.',
            ),
            (answer + negative, f'That adds `"{negative}"`, but `break` ends the loop first.'),
            (
                answer + NUMBER_WORDS[word],
                f'That adds {NUMBER_WORDS[word]}, but `int("{word}")` raises a `ValueError`.',
            ),
        ),
        why=f'`int` raises a `ValueError` for `"{word}"` and for `"{fraction}"`, so `continue` '
        f'skips those two. It accepts `"{negative}"`, which is less than 1, so `break` ends the '
        f'loop before `"{after}"`. The total is {first} + {second} + {third} = {answer}.',
        working={
            "The loop, item by item": text_table(
                ["typed", "what happens", "total"],
                *(
                    [f'"{text}"', notes[text], total]
                    for text, total in zip(typed, totals[1:], strict=True)
                ),
            )
        },
    )


@Question.generator
def where_the_second_player_moves(seed: int) -> Question:
    """Ask where o's piece goes, when legal moves and refused ones are typed in a mixed order."""
    rng = Random(seed)
    board = board_with(4, 5, [])
    by_x, answer, later, mistyped, *taken = rng.sample(list(cells_of(board)), 9)
    for (row, column), content in zip(taken, "xoxo*", strict=True):
        board[row][column] = content
    without_space = _typed(mistyped).replace(" ", rng.choice([",", ""]))
    refused = [
        _typed(rng.choice(taken)),
        rng.choice([f"0 {rng.randint(1, 5)}", f"{rng.randint(1, 4)} 0", f"5 {rng.randint(1, 4)}"]),
        without_space,
    ]
    rng.shuffle(refused)
    # o also tries the cell that x has just filled. The answer's place in the list varies.
    split = rng.randint(1, 3)
    tries = rng.sample([_typed(by_x), *refused[1:split]], split)
    rest = [_typed(later), *refused[split:]]
    lines = [refused[0], _typed(by_x), *tries, _typed(answer), *rng.sample(rest, len(rest))]

    after, piece, events = [list(cells) for cells in board], "x", []
    for line in lines:
        refusal = _refusal(after, line)
        events.append([line, piece, refusal or f"{piece} is placed"])
        if not refusal:
            row, column = parse_move(line)
            after[row][column], piece = piece, "o" if piece == "x" else "x"

    mistakes = [
        (by_x, "That is x's move. When it is typed again, the cell is no longer empty."),
        (later, f"That is x's second move. o has moved already, with `{_typed(answer)}`."),
        (mistyped, f"`{without_space}` is refused. A space must separate the two numbers."),
        *((cell, "That cell is not empty, so a move there is refused.") for cell in taken),
        (to_one_based(answer), f"That reads `{_typed(answer)}` as indexes. Players count from 1."),
        (answer[::-1], f"That swaps the numbers of `{_typed(answer)}`. The row comes first."),
    ]
    return PickCell(
        prompt="It is x's turn, in a game with no gravity. A player types a move as a row, a space "
        "and a column, both counted from 1. If the text does not name an empty cell in this way, "
        "it is refused, and the same player is asked again. After a legal move, the turn passes to "
        "the other player. The striped cell, written `*`, is forbidden, so it is not empty.\n\n"
        "The list holds what the players type, in order. In which cell does o put a piece?",
        code=str(lines).replace("'", '"'),
        board=board,
        answers=[answer],
        wrong=wrong_replies(answer, *(each for each in mistakes if each[0] in cells_of(board))),
        why=f"The first legal move is `{_typed(by_x)}`, so that is x's. Then o tries "
        f"{join_words(f'`{line}`' for line in tries)}, but is refused, so it is still o's turn. "
        f"`{_typed(answer)}` is legal, and o's piece goes into {cell_name(answer)}.",
        working={
            "The list, item by item": text_table(["typed", "turn", "what happens"], *events),
            "The three legal moves, in order": draw(
                after, highlight=[answer], notes={by_x: 1, answer: 2, later: 3}, cell_size=40
            ),
        },
    )


def _typed(cell: Cell) -> str:
    return "{} {}".format(*to_one_based(cell))


def _refusal(board: ListBoard, line: str) -> str | None:
    """Return why a typed line is refused, or None if it is a legal move."""
    if " " not in line:
        return "refused: not two numbers"
    cell = parse_move(line)
    if cell not in cells_of(board):
        return "refused: off the board"
    return None if board[cell[0]][cell[1]] == EMPTY else "refused: not empty"
