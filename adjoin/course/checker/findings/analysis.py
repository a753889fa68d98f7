"""Explaining a failure: gather facts about it, choose the findings, and find the faulty lines."""

import re
from collections.abc import Iterable
from itertools import chain, islice
from random import Random

from adjoin.course.checker.budget import SUSPECT_STEPS
from adjoin.course.checker.calls import MAX_SECONDS, Arguments, isolated, without_full_gc
from adjoin.course.checker.findings import behaviour, changes, crashes, recursion
from adjoin.course.checker.findings.conditions import find_condition
from adjoin.course.checker.findings.missed_lines import find_missed_lines
from adjoin.course.checker.findings.mutations import FixSearch
from adjoin.course.checker.findings.program import Program
from adjoin.course.checker.findings.slicing import Slicer
from adjoin.course.checker.findings.tracing import Trace, record_trace
from adjoin.course.checker.findings.wording import Fact, excerpt, lines_only
from adjoin.course.checker.judging import behaves_alike
from adjoin.course.checker.results import CodeLine, Finding
from adjoin.course.checker.shrinking import smaller_arguments
from adjoin.course.checker.suite import TestSuite
from adjoin.course.checker.values import MISSING, same
from adjoin.running.guard import RunLimits
from adjoin.running.runner import run

ENOUGH_CASES = 40  # to name a mistake, when there are too many inputs to try them all
WRONG_VALUE = "returns a wrong value"
MAX_FACTS, MAX_SENTENCES, MAX_SUSPECTS = 30, 5, 3


class FailureAnalysis:
    """The explanation of a suite's counterexample. `program` is None if the answer has no source.

    The constructor adds all further test cases, so each hypothesis is tested against all of them.
    `has_enough_cases` says whether the suite is then large enough to name a mistake.
    """

    def __init__(self, suite: TestSuite, program: Program | None) -> None:
        self._suite, self._program = suite, program
        exercise, actual, budget = suite.exercise, suite.counterexample.actual, suite.budget
        self._stale_state: Finding | None = None
        self._trace = trace = self._trace_counterexample()
        self.has_enough_cases = self._add_cases()
        self._faulty_call = None
        if trace and not actual.error and not exercise.changes_argument:
            portion = budget.portion(0.3)
            self._faulty_call = recursion.deepest_wrong_call(suite, trace.stack[0], portion)
        self._has_subcalls = bool(self._faulty_call and self._faulty_call.subcalls)
        self._flakiness = behaviour.find_flakiness(suite, budget.portion(0.2))
        self._missed_lines = find_missed_lines(suite, budget.portion(0.6))
        self._condition = find_condition(suite, budget.portion(0.2))  # This adds the last cases.

        self._kind, facts = self._read_trace()
        self._facts: list[Fact] = []
        # The trace holds the student's values, whose `==` may fail or never end.
        run(self._facts.extend, (islice(facts, MAX_FACTS),), RunLimits(SUSPECT_STEPS, MAX_SECONDS))
        if trace and (unused := changes.first_unused_value(trace)):
            self._facts.insert(1 if actual.error else 0, unused)  # The error itself stays first.
        lines = [line for fact in self._facts for line in fact.lines if not line.is_supplied]
        self._lines = list(dict.fromkeys(self._stale_state.lines if self._stale_state else lines))
        self._search = FixSearch(suite, program, trace, self._lines) if program and trace else None

    def _trace_counterexample(self) -> Trace | None:
        """Trace a copy of the program. Return None unless the copy behaves as the answer did."""
        suite, case = self._suite, self._suite.counterexample
        if not self._program or case.actual.stopped not in (None, "steps", "depth"):
            return None
        trace = record_trace(self._program, case)
        if not trace:
            return None
        suite.budget.spend(3 * trace.size)
        if behaves_alike(suite.exercise, case.arguments, case.actual, trace.call):
            return trace
        if not trace.call.stopped:
            self._stale_state = changes.find_stale_state(suite.answer, self._program)
        return trace if case.actual.stopped and trace.call.stopped else None

    def _add_cases(self) -> bool:
        """Test the answer on the remaining inputs. Return whether the suite has enough cases."""
        suite, actual = self._suite, self._suite.counterexample.actual
        inputs = suite.exercise.all_inputs
        is_complete = suite.add_remaining_inputs(suite.budget.portion(0.4))
        is_enough = is_complete or len(suite.cases) >= (5 if actual.stopped else ENOUGH_CASES)
        if len(inputs) < ENOUGH_CASES:  # So few cases would support false hypotheses.
            smaller: list[Arguments] = []
            for arguments in inputs:
                smaller += islice(smaller_arguments(suite.exercise, arguments), 12)
            portion = suite.budget.portion(0.1)
            for arguments in Random(0).sample(smaller, min(len(smaller), 2 * ENOUGH_CASES)):
                suite.add_case(arguments, portion)
        return is_enough and not actual.is_costly

    def _read_trace(self) -> tuple[str, Iterable[Fact]]:
        """Return the kind of failure, and facts about it, which are computed when they are read."""
        suite, trace, faulty = self._suite, self._trace, self._faulty_call
        exercise, actual = suite.exercise, suite.counterexample.actual
        case = faulty.case if faulty else suite.counterexample
        expected = suite.expected(case)
        if actual.stopped:
            explain = crashes.endless_loop
            if actual.stopped == "depth":
                explain = crashes.endless_recursion
            return "never ends", explain(trace) if trace else ()
        if error := actual.error:
            return type(error).__name__, crashes.explain_crash(error, trace, self._program)
        is_wrong_change = exercise.changes_argument and not same(actual.after, expected.after)
        if exercise.forbids_change_in(actual) or (is_wrong_change and not expected.is_random):
            return "makes a wrong change", changes.wrong_fields(suite, trace)
        if not trace:
            return WRONG_VALUE, ()
        if exercise.prints and actual.printed != expected.printed:
            return "prints the wrong text", changes.wrong_output(trace, expected.printed)

        frame = faulty.frame if faulty else trace.stack[0]
        slicer = Slicer(trusted=frame.node if faulty else None)
        only_right_value = MISSING if expected.is_random or exercise.judge else expected.value
        lines_run = Fact("", [step.line for step in reversed(trace.steps)])
        origins = slicer.explain_result(frame, only_right_value, is_outermost=True)
        facts = chain(origins, slicer.minor_facts, [lines_run])
        value, right = case.actual.value, expected.value
        is_list_and_tuple = {type(value), type(right)} == {list, tuple}
        if same(value, right) or (is_list_and_tuple and same(list(value), list(right))):
            return "goes wrong", lines_only(facts)  # The card's message explains it already.
        return WRONG_VALUE, chain(faulty.facts(suite) if faulty else (), facts)

    def findings(self, is_explained: bool) -> list[Finding]:
        """Return one cause of the failure, and at most one more finding.

        `is_explained` says that the card's message names the mistake, so little more is needed.
        """
        suite, actual = self._suite, self._suite.counterexample.actual
        cause_comes_first = (
            actual.error or self._has_subcalls or suite.exercise.forbids_change_in(actual)
        )
        if self._stale_state:
            return [self._stale_state]
        if is_explained:
            cause = self._cause() if cause_comes_first else None
            return [cause] if cause else []
        pattern = behaviour.describe_behaviour(suite) or self._condition
        fix = None
        if self._search:
            self._search.resume()
            fix = self._search.finding()
        if not cause_comes_first:
            chosen = [self._flakiness or self._missed_lines or pattern, fix or self._cause()]
            return list(filter(None, chosen))
        if fix and actual.error and fix.lines[:1] == self._lines[:1]:
            fix = None  # The cause already shows that line.
        if fix and not actual.error:  # The tree of calls and the fix are enough.
            self._facts = [fact for fact in self._facts if not fact.lines] or self._facts
        return list(filter(None, [self._cause(), fix or pattern]))

    def _cause(self) -> Finding:
        """Join the first few facts into a finding, above their lines. Its text may be empty."""
        lines_of = {fact.text: fact.lines for fact in self._facts if fact.text}
        sentences = list(lines_of)
        # After the first two facts, prefer those about the line where a mutation helped most.
        best = set(self._search.best_lines if self._search else [])
        sentences[2:] = sorted(sentences[2:], key=lambda text: best.isdisjoint(lines_of[text]))
        del sentences[MAX_SENTENCES:]
        illustrations = excerpt(line for text in sentences for line in lines_of[text])
        if len(sentences) > 1 and self._kind == WRONG_VALUE and not self._has_subcalls:
            sentences.insert(0, "These steps led to that result.")
        if self._faulty_call:
            illustrations = self._faulty_call.draw_tree(self._suite) + illustrations
        return Finding("\n".join(sentences), self._kind, illustrations, self._lines)

    def suspects(self) -> list[CodeLine]:
        """Return up to three lines that may be at fault, likeliest first (fault localisation).

        A line whose mutation fixes every case comes first. Then come the lines in the facts.
        """
        lines, search = list(self._lines), self._search
        if search:
            self._suite.budget.left = SUSPECT_STEPS
            with isolated(), without_full_gc():
                search.resume()
            position = 0 if search.fix else 2
            lines[position:position] = search.best_lines
            # A global constant that the first two lines use may be at fault too.
            names = re.findall(r"\w+", " ".join(line.text for line in lines[:2]))
            lines[2:2] = filter(None, map(search.program.global_lines.get, names))
        return list(dict.fromkeys(lines))[:MAX_SUSPECTS]
