"""Finding the lines of pieces that a line finder misses. Each is tested on an empty board."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from adjoin.course.checker.budget import Budget
from adjoin.course.checker.calls import Arguments, is_grid
from adjoin.course.checker.judging import model_call
from adjoin.course.checker.results import Finding
from adjoin.course.checker.suite import TestSuite
from adjoin.course.checker.values import same
from adjoin.grid import EMPTY, Line
from adjoin.lines import DIRECTIONS, Direction, find_lines, windows
from adjoin.words import join_words

ROWS, COLUMNS = 7, 8
DIRECTION_NAMES = ("across", "down", "down to the right", "down to the left")


class Placement(NamedTuple):
    """A line on the test board. An answer that takes a row and a column gets `cells[given]`."""

    direction: Direction
    cells: Line
    given: int


def find_missed_lines(suite: TestSuite, budget: Budget) -> Finding | None:
    """Describe the lines that an answer misses, if the counterexample has one in that direction."""
    exercise, grid = suite.exercise, next(iter(suite.counterexample.arguments), None)
    others = exercise.parameters[1:]
    if exercise.family != "lines" or not is_grid(grid) or set(others) - {"row", "column", "length"}:
        return None
    present = {each: lines[0] for each in DIRECTIONS if (lines := find_lines(grid, 4, [each]))}
    if not present or suite.counterexample.actual.error:
        return None
    row, column = next(iter(present.values()))[0]
    letter = grid[row][column]

    def arguments_for(placement: Placement, filled: Line) -> Arguments:
        board = [[EMPTY] * COLUMNS for _ in range(ROWS)]
        for row, column in filled:
            board[row][column] = letter
        row, column = placement.cells[placement.given]
        values = {"row": row, "column": column, "length": 4}
        return board, *(values[name] for name in others)

    def test_lines(length: int) -> dict[Placement, bool]:
        """Return whether each line is found, or {} if a result means neither found nor missed."""
        is_found = {}
        for placement in _placements(length, "row" in others):
            one_piece = (placement.cells[placement.given],)
            no_line = model_call(exercise, arguments_for(placement, one_piece)).value
            case = suite.add_case(arguments_for(placement, placement.cells), budget)
            if not case or case.actual.error:
                return {}
            if case.is_wrong and not same(case.actual.value, no_line):
                return {}
            if not same(suite.expected(case).value, no_line):
                is_found[placement] = not case.is_wrong
        return is_found

    is_found = test_lines(4)
    if all(is_found[placement] for placement in is_found if placement.direction in present):
        return None
    opening = f"Each line of four was tried alone, on a board of {ROWS} rows and {COLUMNS} columns."
    if not any(is_found.values()):
        finds_five = set(test_lines(5).values()) == {True}
        ending = ", but it finds each line of five" if finds_five else ""
        return Finding(f"{opening} It misses all of them{ending}.", "misses lines of four")

    directions_by_phrase: dict[str, list[str]] = {}
    for direction, name in zip(DIRECTIONS, DIRECTION_NAMES, strict=True):
        results = {each: is_found[each] for each in is_found if each.direction == direction}
        if not all(results.values()):
            directions_by_phrase.setdefault(_phrase_for_missed(results), []).append(name)
    clauses, all_names = [], []
    for phrase, names in directions_by_phrase.items():
        clauses.append(phrase.format(f"that go {join_words(names, 'or')}"))
        all_names += names
    text = f"{opening} It misses {join_words(clauses)}. It finds the others."
    return Finding(text, f"misses lines that go {join_words(all_names, 'or')}")


def _placements(length: int, takes_cell: bool) -> Iterator[Placement]:
    for direction, given in product(DIRECTIONS, (0, 1, length - 1) if takes_cell else (0,)):
        for cells in windows(ROWS, COLUMNS, length, [direction]):
            yield Placement(direction, cells, given)


def _phrase_for_missed(is_found: dict[Placement, bool]) -> str:
    """Return the simplest phrase that fits every missed line and no found line."""
    missed = [placement for placement in is_found if not is_found[placement]]
    for phrase in _phrases_for(missed[0]):
        if missed == [placement for placement in is_found if phrase in _phrases_for(placement)]:
            return phrase
    return "some of those {}"


def _phrases_for(placement: Placement) -> Iterator[str]:
    """Yield phrases for sets of lines that include this line. "{}" stands for the direction."""
    yield "all those {}"
    rows, columns = zip(*placement.cells, strict=True)
    distances = {
        ("top", "row"): min(rows),
        ("bottom", "row"): ROWS - 1 - max(rows),
        ("first", "column"): min(columns),
        ("last", "column"): COLUMNS - 1 - max(columns),
    }
    for depth, ((side, unit), distance) in product((1, 2, 3), distances.items()):
        if distance < depth:
            edge = f"{side} {unit}" if depth == 1 else f"{side} {depth} {unit}s"
            yield f"those {{}} and reach the {edge}"
    position = "not at an end" if placement.given == 1 else "at an end"
    yield f"those {{}} when the cell given is {position}"
