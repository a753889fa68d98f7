"""What went wrong in one call, in phrases that follow "it": "returns 1 too little"."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from textwrap import shorten
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.calls import Call, is_grid
from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.findings.ideas import CAN_WIN, MUST_BLOCK, RIGHT_IS_SOMETHING, right_is
from adjoin.course.checker.messages import KINDS, kind_of, short
from adjoin.course.checker.trials import Trial
from adjoin.course.checker.values import same
from adjoin.grid import EMPTY, counted
from adjoin.running.source import own_line

ORDINALS = ("first", "second", "third", "fourth")
STOPS = {
    "steps": "runs on and on",
    "time": "runs on and on",
    "depth": "calls itself too deeply",
    "input": "asks for more input than there is",
}


@dataclass(frozen=True)
class Symptom:
    """`kind` is the words without their details. `among` is the idea without which it cannot show.

    A symptom `is_vague` if it tells nothing but that the call went wrong.
    """

    words: str
    kind: str = ""
    among: str = ""
    is_vague: bool = False


WRONG = Symptom("goes wrong", is_vague=True)


def symptoms_of(exercise: Exercise, trial: Trial, model: Call) -> list[Symptom]:
    """Ever more exact accounts of a wrong call. Calls that share the first are taken together."""
    got = trial.got
    if got.stopped:
        return [Symptom(STOPS.get(got.stopped, "has to be stopped"))]
    if got.error:
        name = type(got.error).__name__
        words = f"stops with {'an' if name[0] in 'AEIOU' else 'a'} `{name}`"
        place = own_line(got.error)
        line = (
            shorten((place.line or "").replace("`", "'"), 70, placeholder=" ...") if place else ""
        )
        return [Symptom(f"{words} at `{line}`" if line else words, words)]
    if exercise.forbids_change_in(got):
        return [Symptom("changes what it was given")]
    if trial.complaint and trial.complaint.mistake:
        return [Symptom(f"has the fault “{trial.complaint.mistake}”", trial.complaint.mistake)]
    if model.error:
        return [WRONG]
    return [*_of_a_result(exercise, got, model)] or [WRONG]


def _of_a_result(exercise: Exercise, got: Call, model: Call) -> Iterator[Symptom]:
    board = next((each for each in got.arguments if isinstance(each, Board)), None)
    if exercise.prints and got.printed != model.printed:
        yield Symptom("prints the wrong text", is_vague=True)
        yield from _of_text("prints", got.printed, model.printed)
    elif exercise.changes_argument and not same(got.after, model.after) and not board:
        yield Symptom("makes the wrong change", is_vague=True)
        if not got.changed:
            yield Symptom("changes nothing")
        for before, mine, right in zip(got.arguments, got.after, model.after, strict=True):
            if is_grid(before) and got.changed and mine != right:
                yield from _of_a_change(before, mine, right)
            elif got.changed and not same(mine, right):
                yield from _of_fields(mine, right)
    elif exercise.family == "player" and board and isinstance(model.value, tuple):
        yield from _of_a_move(board, got.value)
    elif not (model.is_random or same(got.value, model.value)):
        yield from _of_a_value(got.value, model.value, has_choice=bool(exercise.judge))


def _of_a_change(before: list[list[str]], mine: Any, right: Any) -> Iterator[Symptom]:
    sizes = {(len(each), len(each[0])) if is_grid(each) else None for each in (before, mine, right)}
    if len(sizes) > 1:
        yield Symptom("changes the shape of the board")
        return
    cells = list(product(range(len(before)), range(len(before[0]))))
    changed, due = (
        [(row, column) for row, column in cells if after[row][column] != before[row][column]]
        for after in (mine, right)
    )
    if len(changed) != len(due):
        yield Symptom(f"changes too {'many' if len(changed) > len(due) else 'few'} cells")
    elif changed == due:
        yield Symptom("puts the wrong piece in the right cell")
    elif len(due) == 1 and changed[0][1] != due[0][1]:
        yield Symptom("puts the piece in the wrong column")
    elif len(due) == 1:
        yield Symptom(f"puts the piece too {'high' if changed < due else 'low'} in its column")
    if any(before[row][column] != EMPTY and (row, column) not in due for row, column in changed):
        yield Symptom("overwrites a cell that was not empty")


def _of_a_move(board: Board, move: object) -> Iterator[Symptom]:
    cell = next((cell for cell in board.legal_moves() if same(move, cell)), None)
    if cell is None:
        what = "`None`" if move is None else "something that is not in `legal_moves()`"
        yield Symptom(f"returns {what}")
        return
    wins, after = board.winning_moves(), board.play(cell)
    threats = [] if after.is_over else board.winning_moves(after.turn)
    if wins and cell not in wins:
        yield Symptom("passes over the win", among=CAN_WIN)
        if cell in threats:
            yield Symptom("blocks in place of winning", among=CAN_WIN)
    elif threats and cell not in threats:
        yield Symptom("does not block", among=MUST_BLOCK)
    else:
        yield Symptom("chooses the wrong move", is_vague=True)
        if not after.is_over and after.winning_moves():
            yield Symptom("makes a move after which the opponent can win at once")


def _of_a_value(got: Any, right: Any, has_choice: bool) -> Iterator[Symptom]:
    could_do = has_choice and any(  # A judge may take a tuple for a list, or 1 for `True`.
        isinstance(got, kinds) and isinstance(right, kinds) for kinds in (Iterable, (int, float))
    )
    if got is None:
        yield Symptom("returns `None`")
    elif right is None:
        yield Symptom("returns something other than `None`", among=right_is(None))
    elif isinstance(right, bool) and isinstance(got, bool):
        yield Symptom(f"returns `{got}`", f"wrongly returns `{got}`", right_is(right), True)
    elif kind_of(got) != kind_of(right) and type(right) in KINDS and not could_do:
        yield Symptom(f"returns {kind_of(got)} in place of {kind_of(right)}")
    elif _are_numbers(got, right):
        yield Symptom("returns the wrong number", is_vague=True)
        yield from _of_a_number(got, right)
    else:
        yield Symptom("returns the wrong value", is_vague=True)
        if isinstance(got, str) and isinstance(right, str) and len(right) > 3:
            yield from _of_text("returns", got, right)
        elif is_grid(right):
            yield from _of_a_grid(got, right)
        elif isinstance(got, list | tuple | set) and isinstance(right, list | tuple | set):
            yield from _of_entries([*got], [*right], _is_record(right))
        elif isinstance(got, dict) and isinstance(right, dict) and len(got) != len(right):
            yield Symptom(f"returns too {'few' if len(got) < len(right) else 'many'} entries")
        else:
            yield from _of_fields(got, right)
    if len(short(got)) < 20:
        yield Symptom(f"returns `{short(got)}`", "returns one value for many")


def _are_numbers(*values: object) -> bool:
    return all(isinstance(each, int | float) and abs(each) < 1e300 for each in values)


def _is_record(value: Any) -> bool:
    """Whether it is a tuple whose parts each have a meaning of their own, as a cell's do."""
    is_short = isinstance(value, tuple) and len(value) <= len(ORDINALS)
    return is_short and not all(isinstance(part, tuple) for part in value)


def _of_a_number(got: float, right: float) -> Iterator[Symptom]:
    size = "large" if got > right else "small"
    yield Symptom(f"returns a number that is too {size}")
    if right and got / right > 0:
        yield Symptom(f"returns {got / right:.4g} times the right number", "is out by a factor")
    yield Symptom(f"returns a number that is {abs(got - right):.4g} too {size}", f"is too {size}")
    if isinstance(right, float) and got in (math.floor(right), round(right)):
        yield Symptom("returns the right number without its fraction")
    if same(got, -right):
        yield Symptom("returns the right number with the wrong sign")


def _of_a_grid(got: Any, right: list[list[str]]) -> Iterator[Symptom]:
    if not (isinstance(got, list) and all(isinstance(row, list) for row in got)):
        yield Symptom("returns something other than a list of lists")
    elif len(got) != len(right):
        yield Symptom(f"returns too {'many' if len(got) > len(right) else 'few'} rows")
    elif any(len(row) != len(right[0]) for row in got):
        yield Symptom("returns the right number of rows, but not of the right length")
    else:
        yield Symptom("returns a board of the right size with the wrong contents")


def _of_entries(got: list[Any], right: list[Any], is_record: bool) -> Iterator[Symptom]:
    if len(got) > 1000:
        yield Symptom("returns too many entries")
        return
    mine, due = sorted(map(short, got)), sorted(map(short, right))
    if len(got) != len(right):
        is_short = len(got) < len(right)
        among = RIGHT_IS_SOMETHING if is_short else ""
        yield Symptom(f"returns too {'few' if is_short else 'many'} entries", among=among)
        if set(mine) == set(due) and not is_short:
            yield Symptom("returns some entries more than once")
        if is_short and got and same(got, right[: len(got)]):
            yield Symptom("returns the first entries and leaves out the rest")
        for name, rest in ("first", right[1:]), ("last", right[:-1]):
            if is_short and same(got, rest):
                yield Symptom(f"leaves out the {name} entry")
    elif mine == due:
        yield Symptom("returns the right entries in the wrong order")
    elif is_record:
        yield from _of_parts([(got, right)], "its result")
    else:
        yield Symptom("returns the right number of entries, but not the right ones")
        pairs = list(zip(got, right, strict=True))
        if all(
            isinstance(a, tuple | list) and _is_record(b) and len(a) == len(b) for a, b in pairs
        ):
            yield from _of_parts(pairs, "an entry")
    if mine and due and not is_record and set(mine).isdisjoint(due):
        yield Symptom("returns none of the right entries")


def _of_parts(pairs: list[tuple[Any, Any]], whole: str) -> Iterator[Symptom]:
    """Which part of some short tuples is wrong, and by how much."""
    wrong = [
        (place, mine, due)
        for got, right in pairs
        for place, (mine, due) in enumerate(zip(got, right, strict=True))
        if not same(mine, due)
    ]
    places = {place for place, _, _ in wrong}
    part = f"the {ORDINALS[min(places)]} part" if len(places) == 1 else "more than one part"
    if wrong:
        yield Symptom(f"gets {part} of {whole} wrong")
    if wrong and all(_are_numbers(mine, due) for _, mine, due in wrong):
        gap, *others = {mine - due for _, mine, due in wrong}
        size = "large" if gap > 0 else "small"
        if not others:
            words = f"makes {part} of {whole} {abs(gap):g} too {size}"
            yield Symptom(words, f"makes {part} of {whole} too {size}")
    if all(len(got) > 1 and same((got[1], got[0], *got[2:]), (*right,)) for got, right in pairs):
        yield Symptom(f"swaps the first two parts of {whole}")


def _of_fields(got: Any, right: Any) -> Iterator[Symptom]:
    """Which key is wrong, in a dictionary or a list of them."""
    pairs = [(got, right)]
    if isinstance(got, list) and isinstance(right, list) and len(got) == len(right):
        pairs = list(zip(got, right, strict=True))
    if all(isinstance(each, dict) for pair in pairs for each in pair):
        keys = {key for mine, due in pairs for key in due if not same(mine.get(key), due[key])}
        if any(mine.keys() != due.keys() for mine, due in pairs):
            yield Symptom("has the wrong keys in a dictionary")
        elif len(keys) == 1:
            yield Symptom(f"gets only `{short(keys.pop(), 30)}` wrong", "gets one key wrong")


def _of_text(verb: str, got: str, right: str) -> Iterator[Symptom]:
    mine, due = got.splitlines(), right.splitlines()
    if len(mine) != len(due):
        amount = "many" if len(mine) > len(due) else "few"
        kind = f"{verb} too {amount} lines"
        yield Symptom(kind)
        yield Symptom(f"{verb} {counted(abs(len(mine) - len(due)), 'line')} too {amount}", kind)
    elif len(due) > 1 and mine != due:
        first, *others = [n for n in range(len(due)) if mine[n] != due[n]]
        yield Symptom(f"{verb} the right number of lines, but not the right ones")
        if first:
            yield Symptom(f"is right until line {first + 1} of the text", "starts the text rightly")
        if not others:
            yield Symptom(f"gets only line {first + 1} of the text wrong", "gets one line wrong")
    elif len(got) != len(right):
        yield Symptom(f"{verb} text that is too {'long' if len(got) > len(right) else 'short'}")
    if sorted(got) == sorted(right):
        yield Symptom(f"{verb} the right characters in the wrong order")
    if "".join(got.split()) == "".join(right.split()):
        yield Symptom(f"{verb} the right text but for its spaces or line ends")
