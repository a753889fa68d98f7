"""Lesson 2's question generators: legal moves, gravity, a linear search, and turns."""

import json
from random import Random

from adjoin.board import Board
from adjoin.course.lessons.generating import COUNTING_RULE, random_position, wrong_replies
from adjoin.course.lessons.lesson01.indexes import draw_indexes
from adjoin.course.lessons.lesson02.exercises import empty_cells, landing_row, next_player
from adjoin.course.lessons.samples import cells_of
from adjoin.course.questions import Choice, Number, PickCell, Question
from adjoin.grid import EMPTY, FORBIDDEN, Cell, Grid, cell_name
from adjoin.pictures.board import draw
from adjoin.words import join_words

CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"  # Random letters with vowels could spell an unwanted word.
GRAVITY = (
    "This board has gravity: a piece goes to the lowest empty cell of its column. A striped cell, "
    "written `*`, is forbidden. A piece can fall past it, but cannot stay in it."
)


@Question.generator
def how_many_legal_moves(seed: int) -> Question:
    """Ask how many columns of a nearly full board have room for a piece."""
    rng = Random(seed)
    rows, columns = 4, 7
    # One column looks full and is not, and one has no piece at the top and is full.
    tops = ["* ", "*", "", "  ", *rng.choices(["* ", " ", " *", "  "], k=rng.randint(0, 3))]
    tops += rng.choices(["", "*"], k=columns - len(tops))
    rng.shuffle(tops)
    board = _fill_below(rng, tops, rows)
    moves = board.legal_moves()
    answer, grid = len(moves), board.grid
    with_room = [column + 1 for _, column in moves]
    full = [label for label in range(1, columns + 1) if label not in with_room]
    return Number(
        prompt=f"{GRAVITY}\n\nA move is the choice of a column. How many legal moves are there?",
        picture=draw(grid, cell_size=44),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                len(empty_cells(grid)),
                "That is the number of empty cells. With gravity, a column is only one move, "
                "however many empty cells it has.",
            ),
            (
                grid[0].count(EMPTY),
                "That is the number of empty cells in the top row. But a piece can fall past a "
                "forbidden cell in that row, if there is an empty cell below it.",
            ),
            (
                sum(map(bool, tops)),
                "That is the number of columns that have an empty or a forbidden cell. Nobody may "
                "play on a forbidden cell.",
            ),
            (columns, "That is the number of columns. A column with no empty cell is not a move."),
        ),
        why=f"Each column that has an empty cell is one legal move. Columns {join_words(full)} "
        f"have none. That leaves columns {join_words(with_room)}, so there are {answer} moves.",
        working={
            "Where a piece can land": draw(
                grid, highlight=moves, ghosts=dict.fromkeys(moves, "x"), cell_size=44
            )
        },
    )


def _fill_below(rng: Random, tops: list[str], rows: int) -> Board:
    """Return a board with no line, whose columns start with `tops` and continue with pieces."""
    while True:
        columns = [[*top, *rng.choices("xo", k=rows - len(top))] for top in tops]
        board = Board.from_rows(list(zip(*columns, strict=True)), gravity=True, players="xo")
        if not board.winner:
            return board


@Question.generator
def where_a_piece_lands(seed: int) -> Question:
    """Ask where a piece lands, in a column whose forbidden cell makes a difference."""
    rng = Random(seed)
    rows, columns = 5, 7
    choices: list[Cell] = []
    while not choices:
        forbidden = [(rng.randrange(rows), column) for column in rng.sample(range(columns), 6)]
        start = Board.empty(rows, columns, gravity=True, forbidden=forbidden)
        board = random_position(rng, start, 10)
        choices = [
            (row, column)
            for row, column in board.legal_moves()
            if any((other, column) in forbidden for other in range(row + 2))
        ]
    grid, (_, column) = board.grid, rng.choice(choices)
    row = landing_row(grid, column)
    answer = row, column
    reads = (
        f"row {index + 1} is "
        + {EMPTY: "empty", FORBIDDEN: "forbidden"}.get(grid[index][column], "taken")
        for index in range(rows - 1, row - 1, -1)
    )
    return PickCell(
        prompt=f"{GRAVITY} {COUNTING_RULE}"
        f"\n\nA piece is dropped into the column with **index {column}**. Where does it land?",
        board=grid,
        answers=[answer],
        wrong={
            cell: _why_not_there(grid, cell, answer) for cell in cells_of(grid) if cell != answer
        },
        why=f"Index {column} is the column labelled {column + 1}. Search it from the bottom, and "
        f"stop at the first empty cell. By the picture's labels, {join_words(reads)}. So the piece "
        f"lands at {cell_name(answer)}, whose indexes are `[{row}][{column}]`.",
        working={
            "The lowest empty cell of the column": draw(
                grid,
                highlight=[answer],
                ghosts={answer: "x"},
                arrows=[((0, column), answer)],
                cell_size=44,
            )
        },
    )


def _why_not_there(grid: Grid, cell: Cell, landing: Cell) -> str:
    """Return the remark on a cell in which the piece does not land."""
    row, column = cell
    if column != landing[1]:
        return f"That cell is in the column labelled {column + 1}, which has index {column}."
    if grid[row][column] == FORBIDDEN:
        return "That cell is forbidden. It holds no piece, but it is not empty."
    if grid[row][column] != EMPTY:
        return "That cell is taken."
    if grid[row + 1][column] == FORBIDDEN:
        return "The piece does not stop on the forbidden cell, since a lower cell is empty."
    return "That cell is empty, but it is not the lowest empty cell of the column."


@Question.generator
def what_a_linear_search_returns(seed: int) -> Question:
    """Ask which index a search returns, when it counts down from inside a list."""
    rng = Random(seed)
    piece, other = rng.sample("xo", 2)
    # The answer is the second, third or fourth match, so its place among them is no clue.
    rank = rng.randint(1, 3)
    while True:
        cells = rng.sample(piece * 4 + other * 3 + EMPTY + FORBIDDEN, 9)
        matches = [index for index, content in enumerate(cells) if content == piece]
        answer = matches[rank]
        start = answer + rng.randint(2, 4)
        if start < [*matches, len(cells)][rank + 1]:
            break
    also = f'That cell holds `"{piece}"` too, but the search'
    tried = range(start, answer - 1, -1)
    return Number(
        prompt="What does this code print?",
        code=f"def search(cells):\n    for column in range({start}, -1, -1):\n"
        f'        if cells[column] == "{piece}":\n            return column\n    return None\n\n\n'
        f"print(search({json.dumps(cells)}))",
        answer=answer,
        wrong=wrong_replies(
            answer,
            *(
                (index, f"{also} counts down, and `return` ends it before it gets there.")
                for index in matches[:rank]
            ),
            *(
                (index, f"{also} starts at index {start}, and never reads it.")
                for index in matches[rank + 1 :]
            ),
            (answer + 1, "That is the cell's place if you count from 1. Indexes count from 0."),
            (len(tried), "That is the number of cells that the search reads, not an index."),
        ),
        why=f"`range({start}, -1, -1)` counts down from {start}. The cells at indexes "
        f'{join_words(tried[:-1])} do not hold `"{piece}"`. `cells[{answer}]` does, so `return` '
        f"ends the function with the value {answer}.",
        working={
            f"The search reads the marked cells, from index {start} to the left": draw_indexes(
                [cells], [(0, index) for index in tried]
            )
        },
    )


@Question.generator
def whose_turn_it_is(seed: int) -> Question:
    """Ask whose turn it is after too many moves to count one by one."""
    rng = Random(seed)
    count = rng.randint(5, 7)
    players = "".join(rng.sample(CONSONANTS, count))
    wrong: dict[str, str] = {}
    while len(wrong) < 3:
        place, moves = rng.randrange(1, count), rng.randint(20, 60)
        answer = players[place]
        for _ in range(moves):
            answer = next_player(players, answer)
        total = place + moves
        off_by_one = [
            (total - 1, f"That player makes the last of the {moves} moves. Then the turn passes."),
            (total + 1, f"That player has the turn one move later, after {moves + 1} moves."),
        ]
        # With both of those among the options, the answer would be the player between them.
        mistakes = [
            rng.choice(off_by_one),
            (moves, f"That is place `{moves} % {count}`. But the count starts at place {place}."),
            (place - moves, "That player has the turn if the order of play goes backwards."),
        ]
        remarks = ((players[index % count], remark) for index, remark in mistakes)
        wrong = wrong_replies(answer, *remarks)
    rounds, remainder = divmod(total, count)
    return Choice(
        prompt=f'A game has {count} players, whose letters are in `players = "{players}"`. They '
        "take turns in that order, one move each. After the last player, the first plays again."
        f"\n\nIt is {players[place]}'s turn now. Whose turn is it after {moves} more moves?",
        answer=answer,
        wrong=wrong,
        why=f"Places count from 0, so {players[place]} has place {place}. Each move adds 1, and "
        f"`% {count}` makes the count return to 0 after the last place. {place} + {moves} is "
        f"{total}, which is {rounds} × {count} with {remainder} left over. So `{total} % {count}` "
        f'is {remainder}, and `players[{remainder}]` is `"{answer}"`.',
        working={
            "Now": draw_indexes([players], [(0, place)]),
            f"After {moves} moves": draw_indexes([players], [(0, remainder)]),
        },
    )
