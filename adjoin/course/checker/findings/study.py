"""Explaining a failure: run the answer and look, and say only what every call bears out.

`recorder` records a copy of the `program` on the card's example. From that recording:
    crashes      the values in the line that crashed, or in the endless loop
    path         the `return` that gave a wrong value, and the way there
    recursion    the deepest wrong call whose own calls were right
    changes      the fields of an argument that differ, and lists kept between calls
    mutations    the one expression that has to have another value
From further calls:
    behaviour    a description that holds of all of them
    conditions   what makes the failure come and go
    lines        the lines that a line finder misses
"""

import re
from collections.abc import Iterable
from itertools import chain, islice
from random import Random

from adjoin.course.checker.budget import SUSPECT_STEPS
from adjoin.course.checker.calls import MOST_SECONDS, isolated, without_pauses
from adjoin.course.checker.evidence import Evidence
from adjoin.course.checker.findings import behaviour, changes, crashes, recursion
from adjoin.course.checker.findings.conditions import conditions
from adjoin.course.checker.findings.lines import missed_lines
from adjoin.course.checker.findings.mutations import Search
from adjoin.course.checker.findings.path import Walk
from adjoin.course.checker.findings.program import Program
from adjoin.course.checker.findings.recorder import Recording, record
from adjoin.course.checker.findings.wording import Fact, excerpt
from adjoin.course.checker.judging import behaves_alike
from adjoin.course.checker.results import CodeLine, Finding
from adjoin.course.checker.shrinking import smaller_arguments
from adjoin.course.checker.values import same
from adjoin.running.guard import RunLimits
from adjoin.running.runner import run as guarded

ENOUGH = 40  # calls to name a mistake by, when there are too many inputs to try them all
WRONG_VALUE = "returns a wrong value"
MOST_SENTENCES, MOST_SUSPECTS = 5, 3


class Study:
    """Makes all its calls of the answer first, so that each claim is tested against them all."""

    def __init__(self, evidence: Evidence, program: Program | None) -> None:
        self._evidence, self._program, budget = evidence, program, evidence.budget
        exercise, got = evidence.exercise, evidence.example.got
        self._kept: Finding | None = None
        self._run = run = self._recorded()
        is_whole = evidence.survey(exercise.probes, budget.portion(0.4))
        enough = 5 if got.stopped else ENOUGH
        self.has_seen_enough = not got.is_costly and (is_whole or len(evidence.trials) >= enough)
        if len(exercise.probes) < ENOUGH:  # So few inputs would bear out too much.
            cuts = (islice(smaller_arguments(exercise, each), 12) for each in exercise.probes)
            smaller, portion = [*chain(*cuts)], budget.portion(0.1)
            for probe in Random(0).sample(smaller, min(len(smaller), 2 * ENOUGH)):
                evidence.try_on(probe, portion)
        self._fork = None
        if run and not got.error and not exercise.changes_argument:
            self._fork = recursion.deepest_wrong_call(evidence, run.stack[0], budget.portion(0.3))
        self._luck = behaviour.luck(evidence, budget.portion(0.2))
        self._missed = missed_lines(evidence, budget.portion(0.6))
        self._conditions = [*conditions(evidence, budget.portion(0.2))]
        self._kind, facts = self._from_the_run()
        self._facts: list[Fact] = []
        # The recording holds the student's values, whose `==` may fail or never end.
        guarded(self._facts.extend, (islice(facts, 30),), RunLimits(SUSPECT_STEPS, MOST_SECONDS))
        self._facts[bool(got.error) : 0] = islice(changes.thrown_away(run), 1) if run else ()
        lines = (line for _, each in self._facts for line in each if not line.is_given)
        self._lines = [*dict.fromkeys(self._kept.lines if self._kept else lines)]
        self._search = Search(evidence, program, run, self._lines) if program and run else None

    def _recorded(self) -> Recording | None:
        """A recording of the example, if the copy does just what the answer did."""
        evidence, example, got = self._evidence, self._evidence.example, self._evidence.example.got
        is_possible = got.stopped in (None, "steps", "depth")
        if not (self._program and is_possible and (run := record(self._program, example))):
            return None
        evidence.budget.spend(3 * run.notes)
        if behaves_alike(evidence.exercise, example.probe, got, run.got):
            return run
        if not run.got.stopped:
            self._kept = changes.kept_between_calls(evidence.answer, self._program)
        return run if got.stopped and run.got.stopped else None

    def _from_the_run(self) -> tuple[str, Iterable[Fact]]:
        """The kind of failure, and what the recording shows of it."""
        evidence, run, fork = self._evidence, self._run, self._fork
        exercise, got = evidence.exercise, evidence.example.got
        model = evidence.model(fork.trial if fork else evidence.example)
        if got.stopped:
            why = crashes.endless_recursion if got.stopped == "depth" else crashes.endless_loop
            return "never ends", why(run) if run else ()
        if got.error:
            return type(got.error).__name__, crashes.way_to_the_crash(got.error, run, self._program)
        is_misplaced = exercise.changes_argument and not same(got.after, model.after)
        if exercise.forbids_change_in(got) or (is_misplaced and not model.is_random):
            return "makes a wrong change", changes.wrong_fields(evidence, run)
        if not run:
            return WRONG_VALUE, ()
        if exercise.prints and got.printed != model.printed:
            return "prints the wrong text", changes.wrong_output(run, model.printed)
        frame = fork.frame if fork else run.stack[0]
        walk = Walk(sound=frame.node if fork else None)
        walk.right = walk.right if model.is_random or exercise.judge else model.value
        facts = chain(walk.to_result(frame), walk.later, [("", [x.line for x in run.steps[::-1]])])
        value = fork.trial.got.value if fork else got.value
        is_sequence = {type(value), type(model.value)} == {list, tuple}
        if same(value, model.value) or (is_sequence and same([*value], [*model.value])):
            return "goes wrong", (("", lines) for _, lines in facts)  # The message says it all.
        return WRONG_VALUE, chain(fork.facts(evidence) if fork else (), facts)

    def findings(self, is_told: bool) -> list[Finding]:
        """One cause, and at most one more finding beside it. A cause that `is_told` is enough."""
        evidence, got, search = self._evidence, self._evidence.example.got, self._search
        leads = bool(got.error or (self._fork and self._fork.children))
        leads |= evidence.exercise.forbids_change_in(got)
        if is_told or self._kept:
            return [*filter(None, [self._kept or (self._cause() if leads else None)])]
        claims = chain(behaviour.descriptions(evidence), self._conditions)
        pattern = next((each.finding for each in claims if evidence.bears_out(each)), None)
        fix = search.go_on().finding() if search else None
        if leads:
            is_news = fix and not (got.error and fix.lines[:1] == self._lines[:1])
            if is_news and not got.error:  # The tree and the fix say it all.
                self._facts = [fact for fact in self._facts if not fact[1]] or self._facts
            return [*filter(None, [self._cause(), fix if is_news else pattern])]
        return [*filter(None, [self._luck or self._missed or pattern, fix or self._cause()])]

    def _cause(self) -> Finding:
        """The first few facts, above their lines. One on a line whose change helps comes early."""
        lead = self._search.lead if self._search else []
        told = dict(fact for fact in self._facts if fact[0])
        rest = sorted([*told][2:], key=lambda text: not set(lead) & set(told[text]))
        first = [*[*told][:2], *rest][:MOST_SENTENCES]
        shown = [line for text in first for line in told[text]]
        if first[1:] and self._kind == WRONG_VALUE and not (self._fork and self._fork.children):
            first.insert(0, "These steps led to that result.")
        tree = self._fork.tree(self._evidence) if self._fork else []
        return Finding("\n".join(first), self._kind, [*tree, *excerpt(shown)], self._lines)

    def suspects(self) -> list[CodeLine]:
        """The line of a fix. Or else those on the way to the failure, and one that helps most."""
        lines, search = self._lines, self._search
        if search:
            self._evidence.budget.left = SUSPECT_STEPS
            with isolated(), without_pauses():
                lead = search.go_on().lead
            lines = [*lead, *lines] if search.fix else [*lines[:2], *lead, *lines[2:]]
            words = re.findall(r"\w+", " ".join(line.text for line in lines[:2]))
            lines[2:2] = filter(None, map(search.program.settings.get, words))
        return [*dict.fromkeys(lines)][:MOST_SUSPECTS]
