"""Lesson 17's question generators: the test case that catches a mutant, and shrinking."""

from random import Random
from typing import Any

from adjoin.course.lessons.generating import written
from adjoin.course.lessons.lesson17.supplied import slow_max_run
from adjoin.course.lessons.lesson17.working import draw_both_answers
from adjoin.course.lessons.samples import ListBoard, board_with, cells_of
from adjoin.course.questions import Choice, Number, Question
from adjoin.grid import EMPTY, FORBIDDEN
from adjoin.pictures.board import draw
from adjoin.words import join_words, pluralise


def _mutant_in(code: str) -> Any:
    """Run a question's code, and return its function `mutant`."""
    variables: dict[str, Any] = {"slow_max_run": slow_max_run}
    exec(code, variables)
    return variables["mutant"]


COUNTING_CODE = """\
def mutant(board):
    count = 0
    for cells in board:
        for cell in cells:
            if cell == "x" or cell == "o":
                count = count + 1
    return count"""

#: Each bug's old text and new text, what it does, and what a board needs to show it.
COUNTING_BUGS = [
    ("in board", "in board[1:]", "skips the top row", "a piece in the top row"),
    ("in board", "in board[:-1]", "skips the bottom row", "a piece in the bottom row"),
    ("in cells", "in cells[1:]", "skips the first column", "a piece in the first column"),
    ("in cells", "in cells[:-1]", "skips the last column", "a piece in the last column"),
    (
        "in cells",
        "in cells[:len(board)]",
        "reads only as many columns as there are rows",
        "a piece in the last column",
    ),
    ('== "x" or cell == "o"', '!= " "', "counts forbidden cells too", "a forbidden cell"),
    (' or cell == "o"', "", "counts only the x pieces", "an o piece"),
    ('cell == "x" or ', "", "counts only the o pieces", "an x piece"),
]
PIECES = 2  # Every case expects the same number, so that the number is no clue.


@Question.generator
def case_that_catches_a_mutant(seed: int) -> Question:
    """Ask which of four test cases fails for a function with one bug."""
    rng = Random(seed)
    old, new, bug, needed = rng.choice(COUNTING_BUGS)
    source = COUNTING_CODE.replace(old, new)
    mutant, answer = _mutant_in(source), rng.choice("ABCD")
    boards: dict[str, ListBoard] = {}
    for name in "ABCD":
        while name not in boards:
            board = _board_with_pieces(rng)
            if (mutant(board) != PIECES) == (name == answer) and board not in boards.values():
                boards[name] = board

    def caption(name: str) -> str:
        verdict = "**fails**" if name == answer else "passes"
        return f"{name} {verdict}: it gets {mutant(boards[name])}"

    asserts = [
        f'assert mutant({_as_code(board)}) == {PIECES}, "{name}"' for name, board in boards.items()
    ]
    return Choice(
        prompt="A function must return the number of pieces on a board. The pieces are `x` and "
        "`o`. A space is an empty cell, and `*` is a forbidden cell. `mutant` is a version with "
        "one bug.\n\n"
        "Exactly one `assert` fails, and so catches the mutant. What is its message?",
        code="\n".join([source, "", *asserts]),
        answer=answer,
        wrong={
            name: f"The mutant returns {PIECES} for that board, which is right. To show the "
            f"bug, the board would need {needed}."
            for name in boards
            if name != answer
        },
        why=f"The mutant {bug}. To show that bug, a board of this size needs {needed}. Only "
        f"case {answer} has one. There the mutant returns {mutant(boards[answer])}, not {PIECES}.",
        working={
            caption(name): draw(board, labels=False, cell_size=44) for name, board in boards.items()
        },
    )


def _board_with_pieces(rng: Random) -> ListBoard:
    board = board_with(2, 3, [])
    contents = [*rng.choices("xo", k=PIECES), rng.choice([EMPTY, FORBIDDEN])]
    for (row, column), content in zip(rng.sample(list(cells_of(board)), 3), contents, strict=True):
        board[row][column] = content
    return board


def _as_code(board: ListBoard) -> str:
    rows = (f'list("{"".join(cells)}")' for cells in board)
    return f"[{', '.join(rows)}]"


#: For each way that a line goes: the right code, and its bugs as old text and new text.
FITTING_CODE = {
    "right": (
        "last = column + length - 1\n    return column >= 0 and last < width",
        [(" - 1", ""), (" - 1", " - 2"), (">=", ">"), (">= 0", ">= -1"), ("<", "<=")],
    ),
    "left": (
        "last = column - length + 1\n    return last >= 0 and column < width",
        [(" + 1", ""), (" + 1", " + 2"), (">=", ">"), ("width", "width - 1"), ("<", "<=")],
    ),
}


@Question.generator
def input_that_shows_a_bug(seed: int) -> Question:
    """Ask for the only input on which a function with an off-by-one error is wrong."""
    rng = Random(seed)
    length, width = rng.randint(3, 6), rng.randint(8, 15)
    way = rng.choice(list(FITTING_CODE))
    body, bugs = FITTING_CODE[way]
    start = f"length = {length}\nwidth = {width}\n\ndef mutant(column):\n    "
    code = start + body.replace(*rng.choice(bugs))
    right, mutant = _mutant_in(start + body), _mutant_in(code)
    columns = range(-2, width + 2)
    (answer,) = (column for column in columns if mutant(column) != right(column))
    fitting, accepted = list(filter(right, columns)), list(filter(mutant, columns))
    boundaries = [fitting[0] - 1, fitting[0], fitting[-1], fitting[-1] + 1]
    low = answer if way == "right" else answer - length + 1
    return Number(
        prompt=f"A row has {width} cells, with the indexes 0 to {width - 1}. A line of {length} "
        f"cells has its first cell at the index `column`, and goes to the **{way}**. A function "
        "must return `True` if the whole line is in the row, and otherwise `False`.\n\n"
        "`mutant` is a version with one bug. It is wrong for exactly one value of `column`, which "
        "may be outside the row. Which whole number is that?",
        code=code,
        answer=answer,
        wrong={
            column: f"There the mutant returns `{mutant(column)}`, which is correct."
            for column in [*boundaries, answer - 1, answer + 1]
            if column != answer
        },
        why=f"The line fits if `column` is from {fitting[0]} to {fitting[-1]}. So test both "
        f"sides of each boundary: {join_words(map(written, boundaries))}. The "
        f"mutant returns `True` from {written(accepted[0])} to {accepted[-1]}.\n\n"
        f"For {written(answer)}, the line has the indexes {written(low)} to {low + length - 1}. "
        f"It {'fits' if right(answer) else 'does not fit'}, but the mutant returns "
        f"`{mutant(answer)}`.",
        working=draw_both_answers(columns, fitting, accepted),
    )


SKIPPING_CODE = """\
def mutant(cells):
    kept = []
    for cell in cells:
        if {condition}:
            kept.append(cell)
    return slow_max_run([kept], "x")"""

NAMES = {"o": "o pieces", EMPTY: "empty cells", FORBIDDEN: "forbidden cells"}
ROW_LENGTH, CELL_SIZE = 18, 35


@Question.generator
def smallest_failing_row(seed: int) -> Question:
    """Ask how far a row can be shrunk, for a function that joins runs across some cells."""
    rng = Random(seed)
    kept, *skipped = rng.sample(list(NAMES), 3)
    code = SKIPPING_CODE.format(condition=f'cell == "x" or cell == "{kept}"')
    mutant = _mutant_in(code)

    def right(cells: str) -> int:
        return int(slow_max_run([cells], "x"))

    size = rng.randint(1, 4)
    sizes = size, rng.randint(size + 1, 6)
    row = ""
    # The mutant skips the separators `short` and `long`. It keeps a cell of the other two.
    while not row or mutant(row) == right(row):
        short, long = ("".join(rng.choices(skipped, k=k)) for k in sizes)
        mixed = "".join(rng.sample([kept, rng.choice(skipped)], 2))
        row = _row_of_runs(rng, [short, long, kept, mixed])
    parts = [row[start:stop] for stop in range(ROW_LENGTH + 1) for start in range(stop)]
    cells = next(part for part in sorted(parts, key=len) if mutant(part) != right(part))
    answer, start = len(cells), row.index(cells)
    too_short = (
        "The mutant is right for every part of that length. A part that fails has two x pieces "
        "with other cells between them, and the mutant skips all those cells."
    )
    return Number(
        prompt='`slow_max_run([cells], "x")` returns the length of the longest run of x in the row '
        "`cells`. A run is x pieces with no other cell between them. `mutant(cells)` should return "
        "the same number, but it is wrong for the row in the picture. A space is an empty cell, "
        "and `*` is a forbidden cell (striped).\n\n"
        "Shrink the row: cut any number of cells from its two ends. `mutant` must be wrong for "
        "the part that is left. What is the smallest number of cells that this part can have?",
        code=code,
        picture=draw([row], cell_size=CELL_SIZE),
        answer=answer,
        wrong={
            **dict.fromkeys(range(1, answer), too_short),
            answer + 1: f"A part of {answer + 1} cells fails too, but it is not the shortest.",
        },
        why=f"The mutant skips {join_words(NAMES[each] for each in sorted(skipped))}, so it joins "
        "two runs that have only such cells between them. A part that fails needs those cells, "
        "and one x on each side.\n\n"
        f"The nearest two runs that it joins have {pluralise(size, 'cell')} between them. So the "
        f"part has {answer} cells: "
        f"columns {start + 1} to {start + answer} of the picture. Its longest run is "
        f"{right(cells)}, but the mutant returns {mutant(cells)}.",
        working={
            "The shortest part that fails is highlighted": draw(
                [row], highlight=[(0, start + step) for step in range(answer)], cell_size=CELL_SIZE
            )
        },
    )


def _row_of_runs(rng: Random, between: list[str]) -> str:
    """Return a row in which these groups of cells, in any order, separate some runs of x."""
    runs = ["x"] * (len(between) + 1)
    for _ in range(ROW_LENGTH - len("".join(runs + between))):
        runs[rng.randrange(len(runs))] += "x"
    return "".join(runs.pop() + each for each in rng.sample(between, len(between))) + runs.pop()
