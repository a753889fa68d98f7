"""Which lines a line finder misses: each is tried alone, on a board that holds nothing else."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from adjoin.course.checker.budget import Budget
from adjoin.course.checker.calls import Arguments, is_grid
from adjoin.course.checker.evidence import Evidence
from adjoin.course.checker.judging import model_call
from adjoin.course.checker.results import Finding
from adjoin.course.checker.values import same
from adjoin.grid import EMPTY, Line
from adjoin.lines import DIRECTIONS, Direction, find_lines, windows
from adjoin.words import join_words

SIZE = ROWS, COLUMNS = 7, 8
NAMES = ("across", "down", "down to the right", "down to the left")


class Scene(NamedTuple):
    """A line. An exercise that takes a cell is given the one at `place` in it."""

    direction: Direction
    cells: Line
    place: int


def missed_lines(evidence: Evidence, budget: Budget) -> Finding | None:
    """Nothing is said unless the example holds a line in a direction in which some are missed."""
    exercise, grid = evidence.exercise, next(iter(evidence.example.probe), None)
    names = exercise.parameters[1:]
    if exercise.family != "lines" or not is_grid(grid) or {*names} - {"row", "column", "length"}:
        return None
    own = {way: lines[0][0] for way in DIRECTIONS if (lines := find_lines(grid, 4, [way]))}
    letter = next((grid[row][column] for row, column in own.values()), EMPTY)

    def probe(scene: Scene, cells: Line) -> Arguments:
        board = [
            [letter if (r, c) in cells else EMPTY for c in range(COLUMNS)] for r in range(ROWS)
        ]
        known = dict(zip(("row", "column"), scene.cells[scene.place], strict=True), length=4)
        return board, *(known[name] for name in names)

    def outcomes(length: int) -> dict[Scene, bool]:
        """Whether it finds each line. Empty if some result is neither a found nor a missed line."""
        found = {}
        for way, place in product(DIRECTIONS, (0, 1, length - 1) if "row" in names else (0,)):
            for scene in (Scene(way, cells, place) for cells in windows(*SIZE, length, [way])):
                nothing = model_call(exercise, probe(scene, scene.cells[place : place + 1])).value
                trial = evidence.try_on(probe(scene, scene.cells), budget)
                is_other = trial and trial.is_wrong and not same(trial.got.value, nothing)
                if not trial or trial.got.error or is_other:
                    return {}
                if not same(evidence.model(trial).value, nothing):
                    found[scene] = not trial.is_wrong
        return found

    found = outcomes(4) if own and not evidence.example.got.error else {}
    if all(is_found for scene, is_found in found.items() if scene.direction in own):
        return None
    opening = f"Each line of four was tried alone, on a board of {ROWS} rows and {COLUMNS} columns."
    if not any(found.values()):
        rest = ", but it finds each line of five" * ({*outcomes(5).values()} == {True})
        return Finding(f"{opening} It misses all of them{rest}.", "misses lines of four")
    accounts: dict[str, list[str]] = {}
    for way, name in zip(DIRECTIONS, NAMES, strict=True):
        if not all((scenes := {x: found[x] for x in found if x.direction == way}).values()):
            fitting = _traits(next(x for x in scenes if not scenes[x]))
            exact = (w for w in fitting if all((w in _traits(x)) != scenes[x] for x in scenes))
            accounts.setdefault(next(exact, "some of those {}"), []).append(name)
    clauses = [
        words.format(f"that go {join_words(ways, 'or')}") for words, ways in accounts.items()
    ]
    kind = (
        f"misses lines that go {join_words([x for ways in accounts.values() for x in ways], 'or')}"
    )
    return Finding(f"{opening} It misses {join_words(clauses)}. It finds the others.", kind)


def _traits(scene: Scene) -> Iterator[str]:
    """Phrases that take in this line, the plainest first. {} is for its direction."""
    yield "all those {}"
    rows, columns = zip(*scene.cells, strict=True)
    gaps = {"top {}row": min(rows), "bottom {}row": ROWS - 1 - max(rows)}
    gaps |= {"first {}column": min(columns), "last {}column": COLUMNS - 1 - max(columns)}
    for depth, (edge, gap) in product((1, 2, 3), gaps.items()):
        zone = edge.format("") if depth == 1 else edge.format(f"{depth} ") + "s"
        yield from [f"those {{}} and reach the {zone}"] * (gap < depth)
    yield f"those {{}} when the cell given is {'not ' * (scene.place == 1)}at an end"
