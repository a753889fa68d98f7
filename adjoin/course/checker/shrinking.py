"""Cutting a failing input down, the boldest cuts first, for as long as it still fails."""

from collections.abc import Iterator
from itertools import product

from adjoin.course.checker.budget import Budget, cost_of
from adjoin.course.checker.calls import Arguments, Call, call, is_grid
from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.judging import complaint_about, is_fair
from adjoin.grid import EMPTY

SECONDS = 0.6  # Only endless loops and searches come near it.


def shrunk(
    exercise: Exercise, answer: Answer, probe: Arguments, got: Call
) -> tuple[Arguments, Call]:
    """An input on which the answer fails in the same way as on `probe`, and its call."""
    budget = Budget(SECONDS)
    while True:
        for smaller in smaller_arguments(exercise, probe):
            if got.is_costly or not budget.allows(cost_of(got)):
                return probe, got
            if not is_fair(exercise, smaller):
                continue
            attempt = call(answer, smaller, exercise.step_limit, seed=got.seed)
            budget.spend(attempt)
            if attempt.is_costly:
                return probe, got
            same_kind = type(attempt.error) is type(got.error)
            if same_kind and complaint_about(exercise, smaller, attempt):
                probe, got = smaller, attempt
                break
        else:
            return probe, got


def smaller_arguments(exercise: Exercise, probe: Arguments) -> Iterator[Arguments]:
    """The same arguments, with the first list of lists among them cut down or partly emptied.

    Parameters called `row` and `column` go on pointing at the same cell.
    """
    if exercise.shrink:
        yield from exercise.shrink(*probe)
        return
    place = next((place for place, value in enumerate(probe) if is_grid(value)), None)
    if place is None:
        return
    grid = probe[place]
    for rows, columns in _crops(len(grid), len(grid[0])):
        smaller = list(probe)
        smaller[place] = [[grid[row][column] for column in columns] for row in rows]
        if _follow(exercise, smaller, "row", rows) and _follow(
            exercise, smaller, "column", columns
        ):
            yield tuple(smaller)
    for emptier in _emptied(grid):
        yield (*probe[:place], emptier, *probe[place + 1 :])


def _crops(height: int, width: int) -> Iterator[tuple[list[int], list[int]]]:
    """The rows and the columns to keep."""
    rows, columns = list(range(height)), list(range(width))
    yield from ((kept, columns) for kept in _fewer(rows))
    yield from ((rows, kept) for kept in _fewer(columns))
    # A mix-up of height and width may show only if both shrink together.
    if min(height, width) > 1:
        yield from product((rows[1:], rows[:-1]), (columns[1:], columns[:-1]))


def _fewer(indexes: list[int]) -> Iterator[list[int]]:
    half = len(indexes) // 2
    if half > 1:
        yield from (indexes[:half], indexes[half:])
    if half:
        yield from (indexes[:gone] + indexes[gone + 1 :] for gone in reversed(indexes))


def _follow(exercise: Exercise, arguments: list[object], name: str, kept: list[int]) -> bool:
    """Renumber the argument of this name, if there is one. False if its cell is cut off."""
    if name not in exercise.parameters[: len(arguments)]:
        return True
    place = exercise.parameters.index(name)
    index = arguments[place]
    if not isinstance(index, int):
        return True
    if index in kept:
        arguments[place] = kept.index(index)
    return index in kept or index < 0


def _emptied(grid: list[list[str]]) -> Iterator[list[list[str]]]:
    """The grid without all of one letter, and then without one cell's content."""
    for letter in sorted({content for row in grid for content in row} - {EMPTY}):
        yield [[EMPTY if content == letter else content for content in row] for row in grid]
    for row, column in product(range(len(grid)), range(len(grid[0]))):
        if grid[row][column] != EMPTY:
            emptier = [list(cells) for cells in grid]
            emptier[row][column] = EMPTY
            yield emptier
