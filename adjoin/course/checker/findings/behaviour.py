"""Plain descriptions of all that an answer does, such as that it returns the first legal move."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.budget import Budget
from adjoin.course.checker.calls import Call
from adjoin.course.checker.evidence import Claim, Evidence
from adjoin.course.checker.messages import brief, is_brief, short
from adjoin.course.checker.results import Finding
from adjoin.course.checker.trials import Trial
from adjoin.course.checker.values import is_plain, same
from adjoin.grid import EMPTY
from adjoin.words import pluralise

ALWAYS, WHEN_WRONG = "In every call tried, it", "In every wrong call tried, it"


def descriptions(evidence: Evidence) -> Iterator[Claim]:
    """What is so of the example, as claims about every call, and then about every wrong one."""

    def described(trial: Trial) -> Iterator[tuple[str, str]]:
        got, model = trial.got, evidence.model(trial)
        if not got.error and is_plain(got.value) and not (model.value is got.value is None):
            yield from ((ALWAYS, each) for each in _of_itself(got, evidence.exercise.parameters))
            is_only_one = not (model.is_random or evidence.exercise.judge)
            for each in _of_a_wrong_one(got, model.value, is_only_one):
                yield WHEN_WRONG, each

    def holds(words: tuple[str, str], trial: Trial) -> bool:
        return (words[0] == WHEN_WRONG and not trial.is_wrong) or words in described(trial)

    if len({short(trial.probe, 2000) for trial in evidence.wrong}) > 2:
        for opening, words in described(evidence.example):
            finding = Finding(f"{opening} {words}.", words.replace("`", ""))
            yield Claim(finding, partial(holds, (opening, words)))


def _of_itself(got: Call, parameters: list[str]) -> Iterator[str]:
    for name, given in zip(parameters, got.arguments, strict=False):
        for words, end in ("first", slice(1)), ("last", slice(-1, None)):
            if isinstance(given, Board) and same([got.value], given.legal_moves()[end]):
                yield f"returns the {words} legal move"
        if type(got.value) is type(given) and same(got.value, given):
            yield f"returns the same value that it was given as `{name}`"
    if is_brief(got.value):
        yield f"returns {brief(got.value)}"


def _of_a_wrong_one(got: Call, right: Any, is_only_one: bool) -> Iterator[str]:
    """Unless the right value `is_only_one`, others may be right too."""
    start, mine = next(iter(got.arguments), None), got.value
    if isinstance(start, Board) and isinstance(mine, Board):
        before, after = ("".join(each.grid).count(EMPTY) for each in (start, mine))
        yield from [f"stops after exactly {pluralise(before - after, 'move')}"] * (before > after)
    elif {type(mine), type(right)} <= {int, float} and abs(mine) + abs(right) < 1e15:
        if same(mine, -right):
            yield "returns the right number with the wrong sign"
        elif is_only_one and right and not same(mine, right):
            size = "large" if mine > right else "small"
            yield f"returns a number that is {abs(mine - right):.6g} too {size}"
            yield from [f"returns {mine / right:.6g} times the right number"] * bool(mine)
    elif type(mine) is type(right) and isinstance(right, list | tuple) and is_only_one:
        others = {"returns the right items in reverse order": right[::-1]}
        others |= {"leaves out the last item": right[:-1], "returns only the first item": right[:1]}
        yield from (words for words, items in others.items() if same(mine, items))


def luck(evidence: Evidence, budget: Budget) -> Finding | None:
    """That the example is right with other random numbers."""
    example = evidence.example
    seeds = range(1000, 1012) if example.got.is_random > evidence.model(example).is_random else ()
    trials = (evidence.try_on(example.probe, budget, seed) for seed in seeds)
    words = "It leaves this to chance: the same call is right only some of the time."
    return next((Finding(words, "right by chance") for x in trials if x and not x.is_wrong), None)
