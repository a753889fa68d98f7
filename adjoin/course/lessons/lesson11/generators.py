"""Lesson 11's question generators: shifts, ANDs and carries, and the bit of each cell."""

from itertools import product
from random import Random

from adjoin.board import Board
from adjoin.computer.search.bitboards import place_of, to_bits
from adjoin.course.lessons.generating import random_position, written_sum, wrong_replies
from adjoin.course.lessons.lesson11.drawing import draw_binary
from adjoin.course.questions import Number, PickCell, Question
from adjoin.grid import Cell, cell_name
from adjoin.pictures.bits import Panel, draw_bits
from adjoin.pictures.board import draw
from adjoin.words import join_words

ROWS, COLUMNS = 6, 7
PLACES = {cell: place_of(cell, ROWS) for cell in product(range(ROWS), range(COLUMNS))}
CELL_AT = {place: cell for cell, place in PLACES.items()}
NUMBERING = (
    "A bitboard has one bit for each cell. Bit 0 is the bottom cell of the leftmost column. The "
    "bits go up that column, then up the next column, and so on. On top of each column is one "
    "spare bit, which belongs to no cell."
)
#: Where each step leads from any cell.
DIRECTIONS = {
    1: "one cell up",
    7: "one cell to the right",
    8: "one cell to the right and one up",
    6: "one cell to the right and one down",
}
#: The size at which three bitboards fit across a page.
THREE_ACROSS = 0.88


def set_bits(bits: int) -> list[int]:
    """Return the numbers of the bits that are 1, lowest first."""
    return [place for place in range(bits.bit_length()) if bits >> place & 1]


def _describe_step(step: int) -> str:
    return (
        f"A column takes 7 bits, with its spare bit. So a step of {DIRECTIONS[step]} adds {step} "
        "to the number of a bit."
    )


@Question.generator
def bitwise_operators(seed: int) -> Question:
    """Ask for the value of a shift and an AND, on a number of eight bits."""
    rng = Random(seed)
    shift = rng.randint(1, 3)
    answer = shifted = 0
    while answer.bit_count() not in (2, 3) or answer == shifted:  # The AND must change something.
        bits = rng.randrange(64, 256)
        shifted = bits >> shift
        answer = bits & shifted
    expression = f"a & (a >> {shift})"
    places = set_bits(answer)[::-1]
    return Number(
        prompt="What does this code print? `print` writes a number in decimal, not in binary.",
        code=f"a = 0b{bits:08b}\nprint({expression})",
        answer=answer,
        wrong=wrong_replies(
            answer,
            (shifted, f"That is `a >> {shift}`, before the AND."),
            (bits & (bits << shift), "That is what `<<` would give. `>>` moves bits to the right."),
            (bits | shifted, "That is what OR would give. AND needs a 1 in both numbers."),
            (bits ^ shifted, "That is what XOR would give. AND needs a 1 in both numbers."),
            (int(f"{answer:b}"), "Those are the right bits, but `print` writes them in decimal."),
            (2 * answer, "That is twice the answer. The bit on the right is worth 1, not 2."),
        ),
        why=f"`a >> {shift}` moves the bits to the right, which gives `{shifted:08b}`. AND gives 1 "
        f"only where both numbers have a 1. That leaves bits {join_words(places)}, counted from 0 "
        f"at the right. They are worth {written_sum(1 << place for place in places)}.",
        working=draw_binary({"a": bits, f"a >> {shift}": shifted, expression: answer}, digits=8),
    )


@Question.generator
def the_shift_between_two_cells(seed: int) -> Question:
    """Ask which shift moves a bit two or three cells along a row or a diagonal."""
    rng = Random(seed)
    up, distance = rng.choice((-1, 0, 1)), rng.choice((2, 3))
    ends = [((r, c), (r - up * distance, c + distance)) for r, c in PLACES]
    low, high = rng.choice([pair for pair in ends if pair[1] in PLACES])
    operator, start, end = rng.choice([("<<", low, high), (">>", high, low)])
    answer, step = PLACES[high] - PLACES[low], 7 + up
    left, right = "AB" if start == low else "BA"
    before, after = 1 << PLACES[start], 1 << PLACES[end]
    return Number(
        prompt=f"{NUMBERING}\n\nIn `bits`, only the bit of cell A is set. In `bits {operator} n`, "
        "only the bit of cell B is set. What is `n`?",
        picture=draw(Board.classic().grid, notes={start: "A", end: "B"}, highlight=[start, end]),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (
                distance * (step - 1),
                "That would be right if a column took 6 bits. With its spare bit, it takes 7.",
            ),
            (
                distance * (7 - up),
                "That would be right if the bits went down each column. They go up.",
            ),
            (step, f"That is the step for one cell, and B is {distance} cells from A."),
            (distance, "That is the number of columns from A to B. Each column takes 7 bits."),
            (-answer, f"`{operator}` already gives the direction, so `n` is not negative."),
            (PLACES[end], "That is the number of B's bit. `n` is how far it is from A's bit."),
        ),
        why=f"{_describe_step(step)} From {left} to {right} there are {distance} such steps, and "
        f"{distance} × {step} = {answer}. The shift moves bit {PLACES[start]}, which is A, to bit "
        f"{PLACES[end]}, which is B.",
        working=draw_bits(
            [Panel("bits", before), Panel(f"bits {operator} {answer}", after, "→")], ROWS, COLUMNS
        ),
    )


@Question.generator
def shifting_a_bitboard(seed: int) -> Question:
    """Ask for the one cell that remains after a shift and an AND on one player's pieces."""
    rng = Random(seed)
    letter, step = rng.choice("xo"), rng.choice(list(DIRECTIONS))
    result = 0
    while result.bit_count() != 1:
        board = random_position(rng, Board.classic(), 12)
        bits = to_bits(board, letter)
        result = bits & (bits >> step)
    (place,) = set_bits(result)
    wrong = {
        CELL_AT[each]: f"That cell is bit {each}. Bit {each + step} of `bits` is 0, so bit {each} "
        f"of `bits >> {step}` is 0, and the AND gives 0 there."
        for each in set_bits(bits ^ result)
    }
    wrong[CELL_AT[place + step]] = (
        f"That is the other piece of the pair, which `bits & (bits << {step})` would leave. `>>` "
        "moves each bit to a lower number, so the lower bit of the pair remains."
    )
    panels = [
        Panel("bits", bits),
        Panel(f"bits >> {step}", bits >> step, "&"),
        Panel("result", result, "=", highlighted=result),
    ]
    return PickCell(
        prompt=f"{NUMBERING}\n\n`bits` is the bitboard of {letter}'s pieces. Exactly one bit is "
        "set in `result`. Which cell has that bit?",
        code=f"result = bits & (bits >> {step})",
        board=board.grid,
        answers=[CELL_AT[place]],
        wrong=wrong,
        nudge=f"That cell has no {letter}, so its bit is 0 in `bits`, and the AND gives 0 there.",
        why=f"{_describe_step(step)} The shift and the AND keep a piece only if that step leads "
        f"from it to another {letter}. The only such pair is bits {place} and {place + step}. Bit "
        f"{place} remains, and it is in {cell_name(CELL_AT[place])}, counted from 1 at the top "
        "left.",
        working=draw_bits(panels, ROWS, COLUMNS, scale=THREE_ACROSS),
    )


@Question.generator
def adding_to_a_bitboard(seed: int) -> Question:
    """Ask which bit is newly set when a column's bottom bit is added to all the pieces."""
    rng = Random(seed)
    landings: list[Cell] = []
    while not landings:
        board = random_position(rng, Board.classic(), 16)
        # With two pieces or more, the carry passes through more than one bit.
        landings = [(row, column) for row, column in board.legal_moves() if row <= 3 and column]
    row, column = rng.choice(landings)
    taken, bottom = to_bits(board, "x") | to_bits(board, "o"), PLACES[ROWS - 1, column]
    total = taken + (1 << bottom)
    (answer,) = set_bits(total & ~taken)
    panels = [
        Panel("taken", taken),
        Panel(f"1 << {bottom}", 1 << bottom, "+"),
        Panel("total", total, "=", highlighted=1 << answer),
    ]
    return Number(
        prompt=f"{NUMBERING}\n\n`taken` is the bitboard of all the pieces on this board. Exactly "
        "one bit is 0 in `taken` but 1 in `total`. Counting from bit 0, which bit is it?",
        code=f"total = taken + (1 << {bottom})",
        picture=draw(board.grid),
        answer=answer,
        wrong=wrong_replies(
            answer,
            (bottom, f"Bit {bottom} is already 1 in `taken`. Adding 1 to it gives 0, and a carry."),
            (answer - 1, "That is the column's top piece. The carry passes it, and leaves a 0."),
            (bottom + 1, "That bit is 1 in `taken` too, so the carry does not stop there."),
            (answer + 1, f"That is one too high. The carry stops at the first 0, bit {answer}."),
        ),
        why=f"A column takes 7 bits, and {bottom} = {column} × 7. So bit {bottom} is the bottom "
        f"cell of column {column + 1}, counted from 1. That column has {ROWS - 1 - row} pieces, on "
        f"bits {join_words(range(bottom, answer))}. The addition turns each of them into 0, and "
        f"the carry stops at the first 0. That is bit {answer}, where the next piece would land.",
        working=draw_bits(panels, ROWS, COLUMNS, scale=THREE_ACROSS),
    )
