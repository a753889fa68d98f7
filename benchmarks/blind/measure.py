"""How well `check` explains bugs that nobody catalogued, and how well it points at them.

    python benchmarks/blind/measure.py [--seed N] [--styles N] [--long] [--show] [EXERCISE ...]

Each right answer in tests/course/right_answers gets one slip, one other bug such as a lost line,
and then two bugs at once, on different lines. A bug counts only if the check fails with it. Most of
those answers are so short that three lines are most of them, so `--long` takes the answers in
long_answers.txt, written as beginners do.

explained    the card names a mistake, or a finding quotes a faulty line; a count is no explanation
described    not that, but a finding gives a tested condition or description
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

from bugs import OTHERS, SLIPS, Bug, bugs_in, with_bugs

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
        """A mistake that only says that the call was stopped is no cause."""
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
        parts = own_parts(ast.parse(self.source))
        return sum(isinstance(n, ast.stmt) for part in parts for n in ast.walk(part)) - len(parts)

    @property
    def chance(self) -> float:
        lines, shown = max(self.length, len(self.shown)), len(self.shown)
        innocent = max(lines - len(set().union(*self.faulty)), 0)
        return 1 - comb(innocent, shown) / comb(lines, shown)

    def __str__(self) -> str:
        faulty = set().union(*self.faulty)
        listing = [
            f"{'!' * (number in faulty):1}{'>' * (number in self.shown):1} {line}"
            for part in own_parts(ast.parse(self.source))
            for number, line in enumerate(self.source.splitlines(), start=1)
            if part.lineno <= number <= (part.end_lineno or 0)
        ]
        kinds = " and ".join(bug.kind.__name__ for bug in self.bugs)
        title = f"{self.exercise.name}: {kinds} ({self.result.mistake}), {self.seconds[1]:.1f} s"
        return "\n".join([title, *listing, *self.result.findings, ""])


def own_parts(tree: ast.Module) -> list[ast.stmt]:
    """The answer, which comes last, and the helpers that it uses."""
    parts = [tree.body[-1]]
    for part in parts:
        names = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        parts += [n for n in tree.body if getattr(n, "name", "") in names and n not in parts]
    return parts


def built(exercise: Exercise, source: str) -> Answer:
    answer = exercise.build(source)
    for other in DEFAULT_COURSE.exercises_of(
        exercise.lesson
    ):  # A notebook holds all of a lesson's answers.
        getattr(answer, "__globals__", {}).setdefault(other.name, other.reference)
    return answer


def case_of(exercise: Exercise, tree: ast.Module, bugs: list[Bug]) -> Case | None:
    """None unless these bugs, each on lines of its own, make the answer fail."""
    try:
        source, faulty = with_bugs(tree, bugs)
        answer = built(exercise, source)
    except Exception:  # The cell would not run, so there is nothing to check.
        return None
    if not all(faulty) or len(set().union(*faulty)) < sum(map(len, faulty)):
        return None
    with isolated():
        if not first_failure(exercise, answer):
            return None
    started = process_time()
    result = check(built(exercise, source), exercise.name)
    checked, suspects = process_time(), result.locate()
    seconds = checked - started, process_time() - started
    shown = [each.number_in_cell for each in suspects]
    quoted = [n for finding in result.findings for each in finding.exhibits for n in each.numbers]
    case = Case(exercise, bugs, source, faulty, result, shown, quoted, seconds)
    return case if result.status == "failed" else None


def cases_of(exercise: Exercise, source: str, random: Random) -> Iterator[tuple[str, Case]]:
    """Each case with its group."""
    with isolated():
        if first_failure(exercise, built(exercise, source)):
            raise SystemExit(f"This should be right:\n{source}")
    tree = ast.parse(source)
    singles = []
    for group, kinds in ("one slip", SLIPS), ("one other bug", OTHERS):
        bugs = islice(bugs_in(own_parts(tree), kinds, random), ATTEMPTS)
        if single := next(filter(None, (case_of(exercise, tree, [bug]) for bug in bugs)), None):
            singles.append(single)
            yield group, single
    if not singles:
        return
    first = random.choice(singles)
    for bug in islice(bugs_in(own_parts(tree), SLIPS + OTHERS, random), 3 * ATTEMPTS):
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
    """As in a browser. The runner leaves alone an alarm that somebody else has taken."""

    def refuse(*_: Any) -> None:
        raise RuntimeError("can't start new thread")

    threading.Thread.start = refuse  # type: ignore[method-assign, assignment]
    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, signal.SIG_IGN)


def long_answers() -> dict[str, list[str]]:
    """Each comes three times, to get other bugs each time."""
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
        exercise, random = ALL[name], Random(f"{options.seed} {name}")
        sources = answers[name] if name in answers and exercise.probes[0] else []
        for source in random.sample(sources, min(options.styles, len(sources))):
            for group, case in cases_of(exercise, source, random):
                groups[group].append(case)
                if options.show:
                    print(case, flush=True)
    report(groups)


if __name__ == "__main__":
    main()
