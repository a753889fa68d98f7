"""Lesson 1's question generators: indexes, nested loops, and rows that are shared."""

import json
from itertools import product
from random import Random
from string import ascii_uppercase

from adjoin.course.lessons.generating import COUNTING_RULE, wrong_replies
from adjoin.course.lessons.lesson01.indexes import draw_indexes
from adjoin.course.lessons.samples import board_with, cells_of
from adjoin.course.questions import Choice, Number, PickCell, Question
from adjoin.grid import EMPTY, cell_name
from adjoin.pictures.board import draw
from adjoin.pictures.diagrams import draw_references
from adjoin.words import join_words, pluralise

ROWS, COLUMNS = 5, 6
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
WHICH_CELL_CHANGES = (
    "The picture shows `board`, which is a list of rows, with the top row first. "
    f"{COUNTING_RULE}\n\nWhich cell does this code change?"
)


@Question.generator
def what_a_cell_holds(seed: int) -> Question:
    """Ask what `board[row][column]` prints, on a board whose letters are all different."""
    rng = Random(seed)
    rows, columns = 4, 6
    letters = iter(rng.sample(ascii_uppercase, rows * columns))
    board = [[next(letters) for _ in range(columns)] for _ in range(rows)]
    cells = list(cells_of(board))
    wrong: dict[str, str] = {}
    while len(wrong) < 3:
        row, column = rng.choice([(r, c) for r, c in cells if r != c])
        answer = board[row][column]
        mistakes = [
            ((column, row), "The first index picks the row, and the second picks a cell of it."),
            ((row - 1, column - 1), "Both indexes count from 0, not from 1."),
            ((rows - 1 - row, column), "Index 0 is the top row, not the bottom row."),
            ((row, column - 1), "The second index counts from 0, not from 1."),
            ((row - 1, column), "The first index counts from 0, not from 1."),
        ]
        remarks = (
            (board[r][c], f"That is `board[{r}][{c}]`. {reason}")
            for (r, c), reason in mistakes
            if (r, c) in cells
        )
        wrong = wrong_replies(answer, *remarks)
    written_rows = "".join(f"    {json.dumps(each)},\n" for each in board)
    return Choice(
        prompt="What does this code print?",
        code=f"board = [\n{written_rows}]\nprint(board[{row}][{column}])",
        answer=answer,
        wrong=dict(list(wrong.items())[:3]),
        why=f"Indexes count from 0. So `board[{row}]` is the {ORDINALS[row]} row, "
        f"`{json.dumps(board[row])}`. Index {column} picks the {ORDINALS[column]} item of that "
        f'row, which is `"{answer}"`.',
        working={"`board`, with its indexes": draw_indexes(board, [(row, column)], range(rows))},
    )


@Question.generator
def negative_indexes(seed: int) -> Question:
    """Ask which cell changes, when a subtraction makes one or both of its indexes negative."""
    rng = Random(seed)
    row_indexes, column_indexes = rng.choice(
        [
            (range(-ROWS, 0), range(-COLUMNS, 0)),
            (range(-ROWS, 0), range(COLUMNS)),
            (range(ROWS), range(-COLUMNS, 0)),
        ]
    )
    # With the lowest index, counting back from 0 by mistake would leave the board.
    row = rng.choice([index for index in row_indexes[1:] if index < ROWS - 1])
    column = rng.choice([index for index in column_indexes[1:] if index < COLUMNS - 1])
    answer = row % ROWS, column % COLUMNS
    # The subtractions start from a cell of the board.
    up, left = (rng.randrange(4) - index if index < 0 else 1 for index in (row, column))
    mistakes = [
        ((column, row), "The first index picks the row, and the second picks a cell of it."),
        ((row - (row < 0), column - (column < 0)), "Counting back starts at −1, not at 0."),
        ((abs(row), abs(column)), "A negative index counts back from the end."),
        ((row - (row > 0), column - (column > 0)), "Counting forwards starts at 0, not at 1."),
    ]
    mistakes += [(cell, "") for cell in product(row_indexes, column_indexes)]
    remarks = (
        ((r % ROWS, c % COLUMNS), f"That is `board[{r}][{c}]`. {reason}".strip())
        for (r, c), reason in mistakes
        if -ROWS <= r < ROWS and -COLUMNS <= c < COLUMNS
    )
    after = board_with(ROWS, COLUMNS, [answer])
    return PickCell(
        prompt=WHICH_CELL_CHANGES,
        code=f"row = {row + up}\ncolumn = {column + left}\n"
        f'board[row - {up}][column - {left}] = "x"',
        board=board_with(ROWS, COLUMNS, ()),
        answers=[answer],
        wrong=wrong_replies(answer, *remarks),
        why=f"The code changes `board[{row}][{column}]`. A negative index gives no error: it "
        f"counts back from the end, and −1 is the last item. So `board[{row}]` is the "
        f"{_counted(row, 'row', 'top', 'bottom')}, and `[{column}]` picks its "
        f"{_counted(column, 'cell', 'left', 'right')}. The picture's labels call that cell "
        f"{cell_name(answer)}.",
        working={
            "`board`, with its indexes": draw_indexes(after, [answer], row_indexes, column_indexes)
        },
    )


def _counted(index: int, item: str, start: str, end: str) -> str:
    """Say which item an index picks, as in "second row from the bottom"."""
    place, side = (index, start) if index >= 0 else (-index - 1, end)
    return f"{ORDINALS[place]} {item} from the {side}"


@Question.generator
def the_order_of_nested_loops(seed: int) -> Question:
    """Ask which cell two nested loops visit at a given count."""
    rng = Random(seed)
    sizes = {"row": rng.randint(3, ROWS), "column": rng.randint(3, COLUMNS)}
    outer, inner = rng.sample(list(sizes), 2)
    by_rows = list(product(range(sizes["row"]), range(sizes["column"])))
    by_columns = sorted(by_rows, key=lambda cell: cell[1])
    visits, swapped = (by_rows, by_columns) if outer == "row" else (by_columns, by_rows)
    count = 1 + rng.choice([n for n in range(sizes[inner], len(visits)) if visits[n] != swapped[n]])
    answer = row, column = visits[count - 1]
    finished, extra = divmod(count - 1, sizes[inner])
    empty = board_with(ROWS, COLUMNS, ())
    numbers = {cell: number for number, cell in enumerate(visits, start=1)}
    return PickCell(
        prompt=WHICH_CELL_CHANGES,
        code=f"count = 0\nfor {outer} in range({sizes[outer]}):\n"
        f"    for {inner} in range({sizes[inner]}):\n        count = count + 1\n"
        f'        if count == {count}:\n            board[row][column] = "x"',
        board=empty,
        answers=[answer],
        wrong=wrong_replies(
            answer,
            (
                swapped[count - 1],
                "That cell changes if the loops are swapped. Here the inner loop is over "
                f"`{inner}`, and it finishes before `{outer}` changes.",
            ),
            *(
                (cell, f"The loops visit that cell when `count` becomes {number}, not {count}.")
                for cell, number in numbers.items()
            ),
            *((cell, "The loops never visit that cell.") for cell in cells_of(empty)),
        ),
        why=f"For each value of `{outer}`, the inner loop visits {sizes[inner]} cells. So after "
        f"{pluralise(finished, outer)}, `count` is {finished * sizes[inner]}. It becomes {count} "
        f"at the {ORDINALS[extra]} cell of the next {outer}, which is `board[{row}][{column}]`. "
        f"The picture's labels call that cell {cell_name(answer)}.",
        working={
            "`count` at each cell": draw(empty, highlight=[answer], notes=numbers, cell_size=44)
        },
    )


@Question.generator
def pieces_after_three_assignments(seed: int) -> Question:
    """Ask how many cells hold an x after three assignments, when some rows are one list."""
    rng = Random(seed)
    width = 4
    items = ["a", "a", "b", "list(a)", *rng.choices(["a", "b", "list(b)"], k=2)]
    rng.shuffle(items)
    # One assignment is to a shared row, one is to a copy, and the third is to any other row.
    rows = [items.index("a"), items.index("list(a)")]
    rows.append(rng.choice([row for row in range(len(items)) if row not in rows]))
    rng.shuffle(rows)
    cells = list(zip(rows, rng.sample(range(width), 3), strict=True))

    named = {name: [EMPTY] * width for name in "ab"}
    board = [named.get(item, [EMPTY] * width) for item in items]
    for row, column in cells:
        board[row][column] = "x"
    shares = [sum(other is board[row] for other in board) for row in rows]
    answer = sum(shares)
    originals = [item.removeprefix("list(").removesuffix(")") for item in items]
    steps = (
        f"`board[{row}]` is {f'`{items[row]}`' if items[row] in named else 'a copy'}, so its new x "
        f"shows in {pluralise(share, 'row')}."
        for row, share in zip(rows, shares, strict=True)
    )
    repeated = join_words(f"`{name}`" for name in named if items.count(name) > 1)
    return Number(
        prompt='How many cells of `board` hold `"x"` after this code has run? Count the cells in '
        f"all {len(board)} rows, as a picture of the board would show them.",
        code=f'a = [" "] * {width}\nb = [" "] * {width}\nboard = [{", ".join(items)}]\n'
        + "\n".join(f'board[{row}][{column}] = "x"' for row, column in cells),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                len(cells),
                "That is the number of assignments. But `board` holds several references to "
                f"{repeated}, and a change to a list shows through every reference to it.",
            ),
            (
                sum(originals.count(originals[row]) for row in rows),
                "That would be right if `list(...)` gave the same list again. It makes a new list.",
            ),
            (
                len(cells) * len(board),
                "That would be right if all the rows were one list. `a` and `b` are equal at "
                "first, but they are two lists, and each `list(...)` makes another.",
            ),
        ),
        why="Putting `a` or `b` into `board` does not copy it. Only `list(...)` makes a copy. "
        f"{' '.join(steps)} That makes {' + '.join(map(str, shares))} = {answer} cells.",
        working={
            "The lists in Python's memory": draw_references({"board": board}),
            "The board": draw(board, labels=False, cell_size=40),
        },
    )
