"""Faults that show only across calls: luck, a memory, another question answered, a wrong term."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import isclose, isfinite
from typing import Any

from adjoin.board import Board
from adjoin.course.checker.budget import Budget, cost_of
from adjoin.course.checker.calls import Arguments, is_grid
from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.judging import behaves_alike, is_fair, model_call
from adjoin.course.checker.messages import short
from adjoin.course.checker.results import Finding
from adjoin.course.checker.trials import Trial, try_on
from adjoin.course.checker.values import same
from adjoin.grid import listed

REPEATS = 12
SECONDS = 0.3


def unsteadiness(exercise: Exercise, answer: Answer, failure: Trial) -> Finding | None:
    """Whether the same call gives different results, where only one can be right."""
    got = failure.got
    if (
        got.error
        or cost_of(got) > SECONDS / REPEATS
        or model_call(exercise, failure.probe).is_random
    ):
        return None
    if not got.is_random:
        again = try_on(exercise, answer, failure.probe, got.seed).got
        is_plain = " at 0x" not in short(got.value, 10_000)
        if again.error or not is_plain or behaves_alike(exercise, failure.probe, got, again):
            return None
        sentence = "The same call, made twice, does not do the same thing both times."
        return Finding(f"{sentence} Does it keep something between calls?", "differs between calls")
    seeds = range(1000, 1000 + REPEATS)
    right = sum(not try_on(exercise, answer, failure.probe, seed).complaint for seed in seeds)
    if not right:
        return None
    sentence = f"It leaves this to chance: one call was right {right} times out of {REPEATS + 1}."
    return Finding(sentence, "right only by chance")


def other_question(exercise: Exercise, trials: list[Trial]) -> Finding | None:
    """Whether it is the right answer to a question that differs in one way, the same each time."""
    wrong = [trial for trial in trials if trial.complaint]
    if len(wrong) < 3 or any(trial.got.error or trial.got.is_random for trial in wrong):
        return None
    if len({short(trial.got.value) for trial in trials}) < 2:
        return None
    budget = Budget(SECONDS)
    in_order = [*wrong, *(trial for trial in trials if not trial.complaint)]
    for words in _variants(exercise, wrong[0].probe):
        agreed = 0
        for trial in in_order:
            other = _variants(exercise, trial.probe).get(words)
            if not budget.allows():
                return None
            if other is None or not is_fair(exercise, other):
                continue
            budget.spend(model := model_call(exercise, other))
            if not same(trial.got.value, model.value):
                break
            agreed += bool(trial.complaint)
        else:
            if agreed >= max(3, 0.7 * len(wrong)):
                return Finding(f"It answers as {words}.", f"answers as {words}")
    return None


@cache
def _signed(exercise: Exercise) -> set[str]:
    """The parameters that the exercise's own inputs take below 0."""
    named = (
        pair for probe in exercise.probes for pair in zip(exercise.parameters, probe, strict=False)
    )
    return {name for name, value in named if type(value) is int and value < 0}


def _variants(exercise: Exercise, probe: Arguments) -> dict[str, Arguments]:
    named = dict(zip(exercise.parameters, probe, strict=False))
    changes: dict[str, dict[str, Any]] = {}
    for name, value in named.items():
        if type(value) is int and abs(value) < 100:
            changes[f"if `{name}` were 1 more"] = {name: value + 1}
            if value > 0 or name in _signed(exercise):
                changes[f"if `{name}` were 1 less"] = {name: value - 1}
            changes |= {f"if `{name}` were always {n}": {name: n} for n in (0, 1, 4)}
        elif isinstance(value, Board) and len(value.players) == 2 and not value.is_over:
            other = value.players.replace(value.turn, "")
            changes["if the other player were to move"] = {name: value.with_turn(other)}
            for letter in value.players:
                changes[f"if {letter} were always to move"] = {name: value.with_turn(letter)}
        elif is_grid(value) and not {"row", "column"} & {*named}:
            for words, grid in {
                "first row": value[1:],
                "last row": value[:-1],
                "first column": [row[1:] for row in value],
                "last column": [row[:-1] for row in value],
            }.items():
                changes |= {f"if the board had no {words}": {name: grid}} if is_grid(grid) else {}
    for (one, first), (other, second) in combinations(named.items(), 2):
        if type(first) is type(second) is int and max(first, second) < 100:
            changes[f"if `{one}` and `{other}` changed places"] = {one: second, other: first}
    return {words: (*(named | change).values(),) for words, change in changes.items()}


def wrong_terms(exercise: Exercise, answer: Answer, trials: list[Trial]) -> Finding | None:
    """For a formula: which of its parameters move the result by the right amount."""
    starts = [trial for trial in trials if _results(exercise, trial)]
    accounts: dict[str, list[str]] = {}
    for place, name in enumerate(exercise.parameters):
        moves = list(_moves(exercise, answer, starts[:: len(starts) // 6 + 1], place))
        if len(moves) > 3:
            accounts.setdefault(_effect(moves), []).append(f"`{name}`")
    if not accounts or [*accounts] in (["rightly"], ["wrongly"]):
        return None
    clauses = [f"{effect} when {listed(names, 'or')} changes" for effect, names in accounts.items()]
    wrong = listed(name for effect in accounts if effect != "rightly" for name in accounts[effect])
    return Finding(f"Its result moves {listed(clauses)}.", f"wrong in {wrong}")


def _results(exercise: Exercise, trial: Trial) -> tuple[float, float] | None:
    """The result and the right one, if both are ordinary numbers."""
    pair = trial.got.value, model_call(exercise, trial.probe).value
    is_ordinary = all(type(each) in (int, float) and abs(each) < 1e15 for each in pair)
    return pair if is_ordinary and isfinite(pair[0]) else None


def _moves(
    exercise: Exercise, answer: Answer, starts: list[Trial], place: int
) -> Iterator[tuple[float, float]]:
    """How far the result moves, and how far it should, when only this argument is changed."""
    for start in starts:
        value = start.probe[place] if place < len(start.probe) else None
        for other in (value + 1, value + 3) if type(value) in (int, float) and value else ():
            probe = (*start.probe[:place], other, *start.probe[place + 1 :])
            if is_fair(exercise, probe):
                before = _results(exercise, start)
                after = _results(exercise, try_on(exercise, answer, probe))
                if before and after:
                    yield after[0] - before[0], after[1] - before[1]


def _effect(moves: list[tuple[float, float]]) -> str:
    if all(same(mine, right) for mine, right in moves):
        return "rightly"
    if not any(mine for mine, _ in moves):
        return "not at all"
    ratio = next((mine / right for mine, right in moves if right), 0)
    if not all(isclose(mine, ratio * right, abs_tol=1e-9) for mine, right in moves):
        return "wrongly"
    return "the wrong way" if ratio < 0 else f"{ratio:.3g} times as far as it should"
