"""How well `check` explains bugs that nobody catalogued, and how well it points at them.

    python benchmarks/blind/measure.py [--seed N] [--styles N] [--long] [--show] [EXERCISE ...]

Each right answer in tests/course/right_answers gets one small bug, one other bug such as a lost
line, and then two bugs at once, on different lines. A bug counts only if the check fails with it.
Most of those answers are so short that three suspects cover most of their lines, so `--long` takes
the answers in long_answers.txt, which are written in a beginner's style.

explained    the card names a mistake, or a finding quotes a faulty line; a count is no explanation
described    not explained, but a finding gives a tested condition or description
pointed at   a faulty line is among the suspects
misled       suspects are shown and none is faulty
by chance    the share pointed at by as many lines as were shown, picked at random
"""

import argparse
import ast
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import comb
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time
from typing import Any

from bugs import OTHER_BUGS, SMALL_BUGS, Bug, bugs_in, with_bugs

from adjoin.course import Exercise, check
from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import first_failure
from adjoin.course.checker.exercise import Answer
from adjoin.course.checker.results import Result
from adjoin.course.courses import DEFAULT_COURSE

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support.exercises import ALL, right_answers  # type: ignore[import-not-found]

ATTEMPTS = 8


@dataclass(frozen=True)
class Case:
    """A check of faulty code. `faulty` has the lines of each bug, and `shown` the suspects."""

    exercise: Exercise
    bugs: list[Bug]
    source: str
    faulty: list[set[int]]
    result: Result
    shown: list[int]
    quoted: list[int]  # in the findings
    seconds: tuple[float, float]  # for the check, and for that with its suspects

    @property
    def is_explained(self) -> bool:
        """Whether a mistake is named or a faulty line is quoted. Being stopped does not count."""
        is_named = bool(self.result.mistake) and not self.result.stopped
        return is_named or any(not lines.isdisjoint(self.quoted) for lines in self.faulty)

    @property
    def is_described(self) -> bool:
        return not self.is_explained and any(not each.lines for each in self.result.findings)

    @property
    def is_pointed_at(self) -> bool:
        return any(not lines.isdisjoint(self.shown) for lines in self.faulty)

    @property
    def is_misleading(self) -> bool:
        return bool(self.shown) and not self.is_pointed_at

    @property
    def length(self) -> int:
        parts = answer_and_helpers(ast.parse(self.source))
        return sum(isinstance(n, ast.stmt) for part in parts for n in ast.walk(part)) - len(parts)

    @property
    def chance(self) -> float:
        lines, shown = max(self.length, len(self.shown)), len(self.shown)
        correct = max(lines - len(set().union(*self.faulty)), 0)
        return 1 - comb(correct, shown) / comb(lines, shown)

    def __str__(self) -> str:
        faulty = set().union(*self.faulty)
        listing = [
            f"{'!' if number in faulty else ' '}{'>' if number in self.shown else ' '} {line}"
            for part in answer_and_helpers(ast.parse(self.source))
            for number, line in enumerate(self.source.splitlines(), start=1)
            if part.lineno <= number <= (part.end_lineno or 0)
        ]
        operators = " and ".join(bug.operator.__name__ for bug in self.bugs)
        title = (
            f"{self.exercise.name}: {operators} ({self.result.mistake}), {self.seconds[1]:.1f} s"
        )
        return "\n".join([title, *listing, *self.result.findings, ""])


def answer_and_helpers(tree: ast.Module) -> list[ast.stmt]:
    """Return the definition of the answer, which comes last, and of the helpers that it uses."""
    parts = [tree.body[-1]]
    for part in parts:
        names = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        parts += [n for n in tree.body if getattr(n, "name", "") in names and n not in parts]
    return parts


def build_answer(exercise: Exercise, source: str) -> Answer:
    answer = exercise.build(source)
    # A notebook holds all of a lesson's answers.
    for other in DEFAULT_COURSE.exercises_of(exercise.lesson):
        getattr(answer, "__globals__", {}).setdefault(other.name, other.reference)
    return answer


def case_of(exercise: Exercise, tree: ast.Module, bugs: list[Bug]) -> Case | None:
    """Check the answer with these bugs. Return None if it passes, or if two bugs share a line."""
    try:
        source, faulty = with_bugs(tree, bugs)
        answer = build_answer(exercise, source)
    except Exception:  # The cell would not run, so there is nothing to check.
        return None
    if not all(faulty) or len(set().union(*faulty)) < sum(map(len, faulty)):
        return None
    with isolated():
        if not first_failure(exercise, answer):
            return None
    started = process_time()
    result = check(build_answer(exercise, source), exercise.name)
    checked, suspects = process_time(), result.find_suspects()
    seconds = checked - started, process_time() - started
    shown = [each.number_in_cell for each in suspects]
    quoted = [
        n for finding in result.findings for each in finding.illustrations for n in each.numbers
    ]
    case = Case(exercise, bugs, source, faulty, result, shown, quoted, seconds)
    return case if result.status == "failed" else None


def cases_of(exercise: Exercise, source: str, rng: Random) -> Iterator[tuple[str, Case]]:
    """Yield up to three cases for one right answer, each with the name of its group."""
    with isolated():
        if first_failure(exercise, build_answer(exercise, source)):
            raise SystemExit(f"This should be right:\n{source}")
    tree = ast.parse(source)
    singles = []
    for group, operators in ("one small bug", SMALL_BUGS), ("one other bug", OTHER_BUGS):
        bugs = bugs_in(answer_and_helpers(tree), operators, rng)
        cases = (case_of(exercise, tree, [bug]) for bug in islice(bugs, ATTEMPTS))
        if single := next(filter(None, cases), None):
            singles.append(single)
            yield group, single
    if not singles:
        return
    first = rng.choice(singles)
    bugs = bugs_in(answer_and_helpers(tree), SMALL_BUGS + OTHER_BUGS, rng)
    for bug in islice(bugs, 3 * ATTEMPTS):
        is_bug = are_apart(tree, [*first.bugs, bug]) and case_of(exercise, tree, [bug])
        if is_bug and (pair := case_of(exercise, tree, [*first.bugs, bug])):
            yield "two bugs", pair
            return


def are_apart(tree: ast.Module, bugs: list[Bug]) -> bool:
    try:
        first, second = with_bugs(tree, bugs)[1]
    except SyntaxError:
        return False
    return bool(first and second) and first.isdisjoint(second)


def report(groups: dict[str, list[Case]]) -> None:
    headings = "cases", "explained", "described", "pointed at", "by chance", "misled"
    print(" " * 16 + "".join(f"{heading:>12}" for heading in headings))
    for name, cases in sorted(groups.items()):
        rows = [
            (x.is_explained, x.is_described, x.is_pointed_at, x.chance, x.is_misleading)
            for x in cases
        ]
        shares = "".join(f"{mean(column):12.0%}" for column in zip(*rows, strict=True))
        print(f"{name:16}{len(cases):12}{shares}")
    cases = [case for each in groups.values() for case in each]
    for name, is_early in ("0 to 6", True), ("7 and on", False):
        if times := [c.seconds for c in cases if (c.exercise.lesson < "07") == is_early]:
            for what, each in zip(
                ("alone", "with suspects"), zip(*times, strict=True), strict=True
            ):
                print(f"Lessons {name}, {what}: {median(each):.1f} s, and {max(each):.1f} at most")


def without_threads_or_signals() -> None:
    """Disable threads and the alarm signal, as in a browser. The runner skips an alarm in use."""

    def refuse(*_: Any) -> None:
        raise RuntimeError("can't start new thread")

    threading.Thread.start = refuse  # type: ignore[method-assign, assignment]
    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, signal.SIG_IGN)


def long_answers() -> dict[str, list[str]]:
    """Return the long answers by exercise, each three times so that it gets different bugs."""
    tree = ast.parse(Path(__file__).with_name("long_answers.txt").read_text(encoding="utf-8"))
    return {getattr(node, "name", ""): [ast.unparse(node)] * 3 for node in tree.body}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("exercises", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--styles", type=int, default=3, help="right answers for each exercise")
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--show", action="store_true", help="list each case: ! faulty, > suspect")
    options = parser.parse_args()
    without_threads_or_signals()
    answers = long_answers() if options.long else right_answers()
    groups = defaultdict(list)
    for name in options.exercises or ALL:
        exercise, rng = ALL[name], Random(f"{options.seed} {name}")
        sources = answers[name] if name in answers and exercise.all_inputs[0] else []
        for source in rng.sample(sources, min(options.styles, len(sources))):
            for group, case in cases_of(exercise, source, rng):
                groups[group].append(case)
                if options.show:
                    print(case, flush=True)
    report(groups)


if __name__ == "__main__":
    main()
