"""Shrinking a counterexample: trying smaller inputs, largest cut first, while they still fail."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.budget import Budget
from adjoin.course.checker.calls import Arguments, is_grid
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.suite import TestSuite
from adjoin.grid import EMPTY


def shrink(suite: TestSuite, budget: Budget) -> None:
    """Replace the suite's counterexample by smaller and smaller cases that fail in the same way."""
    while not ((actual := suite.counterexample.actual).is_costly or actual.stopped == "steps"):
        for arguments in smaller_arguments(suite.exercise, suite.counterexample.arguments):
            case = suite.add_case(arguments, budget)
            if case and case.is_wrong and type(case.actual.error) is type(actual.error):
                suite.counterexample = case
                break
        else:
            return


def smaller_arguments(exercise: Exercise, arguments: Arguments) -> Iterator[Arguments]:
    """Yield versions of the arguments in which one of them is smaller.

    A search gets a board that is one move later, and a grid is cropped or partly emptied.
    Parameters called `row` and `column` still point at the same cell afterwards.
    """
    if exercise.shrink:
        yield from exercise.shrink(*arguments)
        return
    if exercise.family == "search" and arguments and isinstance(arguments[0], Board):
        board, *others = arguments
        if exercise.parameters[1:2] == ["depth"] and others and others[0] > 0:
            others[0] -= 1
            yield board, *others
        yield from ((board.play(cell), *others) for cell in board.legal_moves())
    position = next((index for index, value in enumerate(arguments) if is_grid(value)), None)
    if position is None:
        yield from _shorter_lists(exercise, arguments)
        return
    grid = arguments[position]
    for rows, columns in _crops(len(grid), len(grid[0])):
        smaller = list(arguments)
        smaller[position] = [[grid[row][column] for column in columns] for row in rows]
        kept = {"row": rows, "column": columns}
        if all(_renumber(exercise, smaller, name, kept[name]) for name in kept):
            yield tuple(smaller)
    for emptier in _emptier_grids(grid):
        yield _replaced(arguments, position, emptier)


def _replaced(arguments: Arguments, position: int, value: object) -> Arguments:
    return (*arguments[:position], value, *arguments[position + 1 :])


def _is_flat_list(value: Any) -> bool:
    return type(value) in (list, tuple) and set(map(type, value)) <= {int, float, str, tuple}


def _shorter_lists(exercise: Exercise, arguments: Arguments) -> Iterator[Arguments]:
    """Remove items from a flat list, or lower a number beside it, but not below the inputs."""
    if not any(map(_is_flat_list, arguments)):
        return
    for position, value in enumerate(arguments):
        usual = [each[position] for each in exercise.all_inputs if position < len(each)]
        if _is_flat_list(value):
            lengths = [len(each) for each in usual if type(each) in (list, tuple)]
            for kept in _fewer_indexes(list(range(len(value)))):
                if len(kept) >= min(lengths, default=len(value)):
                    shorter = type(value)(value[index] for index in kept)
                    yield _replaced(arguments, position, shorter)
        elif type(value) is int and value > 0 and 0 in usual:
            for lower in dict.fromkeys([value // 2, value - 1]):
                yield _replaced(arguments, position, lower)


def _crops(height: int, width: int) -> Iterator[tuple[list[int], list[int]]]:
    """Yield ways to crop a grid, each as the rows and the columns to keep."""
    rows, columns = list(range(height)), list(range(width))
    yield from ((kept, columns) for kept in _fewer_indexes(rows))
    yield from ((rows, kept) for kept in _fewer_indexes(columns))
    # A bug that confuses height and width may show only if both shrink together.
    if min(height, width) > 1:
        yield from product((rows[1:], rows[:-1]), (columns[1:], columns[:-1]))


def _fewer_indexes(indexes: list[int]) -> Iterator[list[int]]:
    """Yield each half of a list, and then the list without each of its items."""
    half = len(indexes) // 2
    if half > 1:
        yield from (indexes[:half], indexes[half:])
    if half:
        yield from (indexes[:removed] + indexes[removed + 1 :] for removed in reversed(indexes))


def _renumber(exercise: Exercise, arguments: list[object], name: str, kept: list[int]) -> bool:
    """Update the argument `row` or `column` after a crop. Return False if its cell was cut off."""
    if name not in exercise.parameters[: len(arguments)]:
        return True
    position = exercise.parameters.index(name)
    index = arguments[position]
    if not isinstance(index, int):
        return True
    if index in kept:
        arguments[position] = kept.index(index)
    return index in kept or index < 0


def _emptier_grids(grid: list[list[str]]) -> Iterator[list[list[str]]]:
    """Yield the grid without each of its letters, and then with each single cell emptied."""
    for letter in sorted({content for row in grid for content in row} - {EMPTY}):
        yield [[EMPTY if content == letter else content for content in row] for row in grid]
    for row, column in product(range(len(grid)), range(len(grid[0]))):
        if grid[row][column] != EMPTY:
            emptier = [list(cells) for cells in grid]
            emptier[row][column] = EMPTY
            yield emptier
