"""Lesson 0's question generators: what the kernel remembers, and the rules of the game."""

from collections.abc import Iterable, Mapping
from random import Random

from adjoin.board import Board
from adjoin.course.lessons.generating import text_table, wrong_replies
from adjoin.course.questions import Number, PickCell, Question
from adjoin.grid import Cell, Line, cell_name
from adjoin.lines import DIRECTIONS, lines_through, windows
from adjoin.pictures.board import draw
from adjoin.words import pluralise


@Question.generator
def what_a_variable_holds(seed: int) -> Question:
    """Ask for a variable's value, after cells are run out of order and one is changed."""
    rng = Random(seed)
    start, typed = rng.sample(range(1, 10), 2)
    changes = rng.sample([f"+ {rng.randint(2, 9)}", "* 2"], 2)
    cells = {"A": f"score = {start}", "B": f"score = score {changes[0]}"}
    cells["C"] = f"score = score {changes[1]}"
    order = rng.choice(["ABBC", "ABCB", "ABCC", "ACBB", "ACBC", "ACCB"])
    scores = _scores(cells, order)
    answer = scores[-1]
    repeated = max("BC", key=order.count)
    table = text_table(
        ["cell", "code", "score"], *zip(order, map(cells.get, order), scores, strict=True)
    )
    return Number(
        prompt="A notebook has these three cells. A student runs them in this order: "
        f"{', '.join(order)}. Then the student changes cell A to `score = {typed}`, but does not "
        "run it.\n\nWhat is the value of `score` now?",
        code="\n\n".join(f"# Cell {name}\n{code}" for name, code in cells.items()),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                typed,
                "That is the new number in cell A. Typing changes nothing until a cell is run.",
            ),
            (
                _scores(cells, "ABC")[-1],
                "That is the value if each cell runs once, from the top. Python follows the order "
                "in which the cells are run, not their order on the page.",
            ),
            (
                _scores(cells, dict.fromkeys(order))[-1],
                f"That is the value if cell {repeated} runs only once. It runs twice, and changes "
                "`score` each time.",
            ),
            (
                _scores(cells | {"A": f"score = {typed}"}, order)[-1],
                f"That is the value if `score` starts at {typed}. Cell A said {start} when it ran.",
            ),
        ),
        why="Each cell uses the value that `score` has when the cell is run. So `score` becomes "
        f"{', then '.join(map(str, scores))}. The changed cell is not run, so `score` is still "
        f"{answer}.",
        working={"`score` after each cell has run": table},
    )


def _scores(cells: Mapping[str, str], order: Iterable[str]) -> list[int]:
    """Run the cells in this order, as a kernel does, and list `score` after each."""
    variables: dict[str, int] = {}
    scores = []
    for name in order:
        exec(cells[name], {}, variables)
        scores.append(variables["score"])
    return scores


@Question.generator
def which_cell_gets_the_last_piece(seed: int) -> Question:
    """Ask which cell gets the last piece of a string of moves."""
    rng = Random(seed)
    last, *others = rng.sample("1234567", 4)
    below = rng.randint(1, 3)
    # Six moves are too few to win, so every order of them can be played.
    earlier = [last] * below + rng.choices(others, k=6 - below)
    rng.shuffle(earlier)
    moves = "".join([*earlier, last])
    before = Board.classic(moves[:-1])
    answer = row, column = before.landing(int(last) - 1)
    cells = [Board.classic(moves[:n]).landing(int(digit) - 1) for n, digit in enumerate(moves)]
    numbers = {cell: number for number, cell in enumerate(cells, start=1)}
    return PickCell(
        prompt=f'A game of Connect Four starts on this empty board, and its moves are `"{moves}"`. '
        "Each digit, from left to right, is one move: a piece is dropped into the column with that "
        "label, and falls to the lowest empty cell.\n\nWhich cell gets the last piece?",
        board=Board.classic().grid,
        answers=[answer],
        wrong=wrong_replies(
            answer,
            *((cell, f"That cell gets the piece of move {n}.") for cell, n in numbers.items()),
            *(
                ((higher, column), "That is the correct column, but the piece falls further.")
                for higher in range(row)
            ),
        ),
        nudge=f"That cell is not in column {last}, which the last digit names.",
        why=f"The last digit is {last}, so the last piece goes into column {last}. The earlier "
        f"moves have put {pluralise(below, 'piece')} there. The bottom row is row {before.rows}, "
        f"so the lowest empty cell is in row {before.rows} − {below} = {row + 1}.",
        working={
            "The pieces, numbered in the order of the moves": draw(
                before.play(answer).grid, highlight=[answer], notes=numbers, cell_size=44
            )
        },
    )


@Question.generator
def four_in_a_line(seed: int) -> Question:
    """Ask for the only column in which x wins at once, on a small board."""
    board, line = _board_with_one_win(Random(seed))
    (answer,) = board.winning_moves()
    (top, left), (bottom, right) = line[0], line[-1]
    direction = "across" if top == bottom else "down" if left == right else "along a diagonal"
    return PickCell(
        prompt="It is x's turn. A piece falls to the lowest empty cell of its column. A player "
        "wins with four pieces in a straight line: across, down or along a diagonal.\n\n"
        "In which column does x win with this move?",
        board=board.with_turn("x"),  # The last move is no part of the question, so it has no ring.
        answers=[answer],
        wrong={move: _why_no_win(board, move) for move in board.legal_moves() if move != answer},
        why=f"A piece in column {answer[1] + 1} lands in row {answer[0] + 1}. It completes a line "
        f"of four that goes {direction}, from {cell_name(line[0])} to {cell_name(line[-1])}.",
        working={"After the move": draw(board.play(answer), cell_size=44)},
    )


def _board_with_one_win(rng: Random) -> tuple[Board, Line]:
    """Return a board on which x can complete only one line, and that line."""
    rows, columns, moves = 4, 6, 12
    # Random games seldom offer a diagonal, so the line is chosen first and its columns are filled.
    lines = windows(rows, columns, 4, [rng.choice(DIRECTIONS)])
    while True:
        line = rng.choice(lines)
        needed = {(row, column) for top, column in line for row in range(top, rows)}
        drops = sorted(column for _, column in needed - {rng.choice(line)})
        drops += rng.choices(range(columns), k=moves - len(drops))
        if len(drops) > moves or max(map(drops.count, drops)) > rows:
            continue
        board = Board.classic(rows=rows, columns=columns)
        for column in rng.sample(drops, moves):
            board = board if board.is_over else board.play(board.landing(column))
        if [lines_through(board.grid, move, 4, "x") for move in board.winning_moves()] == [[line]]:
            return board, line


def _why_no_win(board: Board, move: Cell) -> str:
    """Return the remark on a move of x that does not win."""
    row, column = move
    remark = f"The piece lands at {cell_name(move)}, and makes no line of four."
    if move in board.winning_moves("o"):
        return f"{remark} It blocks a threat of o, but x can win before o moves."
    for higher in range(row):
        if lines_through(board.grid, (higher, column), board.connect, "x"):
            return f"{remark} An x in row {higher + 1} would win, but the piece falls further."
    return remark
