"""Naming a mistake. A wrong name is worse than none, so every call has to agree."""

import ast
import re
from itertools import takewhile
from random import Random

from adjoin.course.checker.budget import cost_of
from adjoin.course.checker.calls import Call, call
from adjoin.course.checker.errors import crash_of
from adjoin.course.checker.evidence import Evidence
from adjoin.course.checker.exercise import Answer, Mistake, Version
from adjoin.course.checker.judging import behaves_alike, complaint_about
from adjoin.course.checker.messages import short
from adjoin.course.checker.trials import Trial
from adjoin.course.checker.values import is_plain, same
from adjoin.running.syntax import definition_of, same_code

_VALUE = re.compile(r"True|False|None|-?\d+|'.*'")


def diagnose(evidence: Evidence) -> tuple[Mistake, bool] | None:
    """The one known mistake that behaves like the answer in every call made, if there is one.

    With it comes whether its message is whole. Unless the code has that very fault, the behaviour
    may have another cause, so the message ends before its first guess at the code.
    """
    exercise, trials = evidence.exercise, evidence.example_first
    trials[1:] = Random(0).sample(trials[1:], len(trials) - 1)  # So that a difference soon shows.
    versions = (version for mistake in exercise.mistakes for version in mistake.versions)
    is_blank, named = _tells_nothing(trials), dict[Mistake, bool]()
    for (mistake, faulty), version in zip(exercise.faulty_versions, versions, strict=True):
        is_there = _has_fault(evidence.answer, faulty, version)
        is_news = is_there if is_blank or mistake in named else True
        if is_news and all(_is_alike(evidence, faulty, trial) for trial in trials):
            named[mistake] = is_there
    if not (named or is_blank or _is_off_another_list(evidence.example.got)):
        fit = (each for each in exercise.mistakes if each.fits and _fits(each, evidence))
        named = dict.fromkeys(fit, False)
    if len(named) != 1:
        return None
    [(mistake, is_there)] = named.items()
    told = re.split(r"(?<=[.?]) (?=[A-Z`])", mistake.message)
    code = _squeezed(definition_of(evidence.answer))
    facts = [*takewhile(lambda each: is_there or not _is_a_guess(each, code), told)]
    return Mistake(mistake.name, " ".join(facts), *mistake.versions), facts == told


def _is_a_guess(sentence: str, code: str) -> bool:
    """Whether it asks about the code, or quotes some that is neither a value nor in the answer."""
    quotes = [_squeezed(each) for each in sentence.split("`")[1::2]]
    return "?" in sentence or any(not (_VALUE.fullmatch(x) or x in code) for x in quotes)


def _squeezed(code: ast.AST | str | None) -> str:
    text = ast.unparse(code) if isinstance(code, ast.AST) else code or ""
    return "".join(text.split()).replace('"', "'")


def _has_fault(answer: Answer, faulty: Answer, version: Version) -> bool:
    """Whether the code is that version's, or holds each piece of text that its edits put in."""
    mine, other = definition_of(answer), definition_of(faulty)
    if mine and other and same_code(mine, other):
        return True
    pieces = [*map(_squeezed, version.values())] if isinstance(version, dict) else [""]
    return all(len(piece) > 2 and piece in _squeezed(mine) for piece in pieces)


def _is_alike(evidence: Evidence, faulty: Answer, trial: Trial) -> bool:
    got, steps = trial.got, evidence.exercise.step_limit
    other = call(faulty, trial.probe, got.steps if got.stopped == "steps" else steps, seed=got.seed)
    evidence.budget.spend(cost_of(other))
    if got.is_random and trial.complaint:  # One draw may match by luck, so the verdicts must too.
        verdict = complaint_about(evidence.exercise, trial.probe, other)
        if verdict is None or verdict.message != trial.complaint.message:
            return False
    return behaves_alike(evidence.exercise, trial.probe, got, other)


def _is_off_another_list(got: Call) -> bool:
    """Whether an index is past the end of something that is no argument, nor a row of one."""
    if not isinstance(got.error, IndexError):
        return False
    crash = crash_of(got.error)
    whole = crash.value(crash.node.value) if crash and isinstance(crash.node, ast.Subscript) else 0
    lists = [each for each in got.after if type(each) is list]
    rows = (each for outer in lists for each in (outer, *outer))
    return not (is_plain(whole) and any(same(whole, each) for each in rows))


def _tells_nothing(trials: list[Trial]) -> bool:
    """Whether it gives one result whatever it is asked, as any number of slips would make it."""
    calls = [trial.got for trial in trials]
    if len(calls) < 5 or any(got.error or got.changed or got.printed for got in calls):
        return False
    return len({short(got.value) for got in calls}) == 1


def _fits(mistake: Mistake, evidence: Evidence) -> bool:
    pairs = [(trial.got, evidence.model(trial)) for trial in evidence.trials]
    if not mistake.fits or any(got.stopped or got.changed != model.changed for got, model in pairs):
        return False
    try:
        return all(mistake.fits(got, model) for got, model in pairs)
    except Exception:  # The value has not even the shape it expects.
        return False
