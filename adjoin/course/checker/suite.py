"""The test suite of a wrong answer: all the cases run so far, and methods that add more."""

from dataclasses import dataclass, field
from random import Random

from adjoin.course.checker.budget import CALL_OVERHEAD, Budget
from adjoin.course.checker.calls import Arguments, Call, call
from adjoin.course.checker.cases import TestCase
from adjoin.course.checker.exercise import Answer, Exercise
from adjoin.course.checker.judging import judge_call, model_call


@dataclass
class TestSuite:
    """The test cases of one answer. `counterexample` is the failing case that the card shows."""

    exercise: Exercise
    answer: Answer
    cases: list[TestCase]
    counterexample: TestCase
    budget: Budget
    _expected: dict[TestCase, Call] = field(default_factory=dict)

    @property
    def counterexample_first(self) -> list[TestCase]:
        """All the cases, starting with the counterexample."""
        others = [case for case in self.cases if case is not self.counterexample]
        return [self.counterexample, *others]

    @property
    def failures(self) -> list[TestCase]:
        return [case for case in self.counterexample_first if case.is_wrong]

    def expected(self, case: TestCase) -> Call:
        """Return the model answer's call on the arguments of a case."""
        if case not in self._expected:
            self._expected[case] = model_call(self.exercise, case.arguments, case.actual.seed)
        return self._expected[case]

    def add_case(
        self, arguments: Arguments, budget: Budget, seed: int | None = None
    ) -> TestCase | None:
        """Test the answer on new arguments, by default with the counterexample's random seed.

        Return None if the budget is spent, the arguments are not valid, or the test shows nothing.
        """
        if not budget.has_steps or (self.exercise.valid and not self.exercise.valid(*arguments)):
            return None
        case = self._run(
            arguments, budget, self.counterexample.actual.seed if seed is None else seed
        )
        budget.spend(2 * self.expected(case).steps if case else CALL_OVERHEAD)
        return case

    def add_remaining_inputs(self, budget: Budget) -> bool:
        """Test the exercise's untested inputs, in random order. Return whether all were added."""
        tested = {id(case.arguments) for case in self.cases}
        inputs = enumerate(self.exercise.all_inputs)
        untested = [(seed, arguments) for seed, arguments in inputs if id(arguments) not in tested]
        is_complete = True
        for seed, arguments in Random(0).sample(untested, len(untested)):
            if not (budget.has_steps and self._run(arguments, budget, seed)):
                is_complete = False
        return is_complete

    def _run(self, arguments: Arguments, budget: Budget, seed: int) -> TestCase | None:
        expected, steps = model_call(self.exercise, arguments, seed), self.exercise.step_limit
        if expected.error:
            return None
        stopped = self.counterexample.actual.stopped
        if stopped == "steps":  # An endless loop uses all its steps, so try only small inputs.
            if expected.steps >= 500:
                return None
            steps = min(steps, 3000 + 30 * expected.steps)
        actual = call(self.answer, arguments, steps, seed=seed)
        budget.spend_on(actual)
        if actual.is_costly or (actual.stopped == "steps" and not stopped):
            return None  # The answer may only be slow, so this call shows nothing.
        case = TestCase(arguments, actual, judge_call(self.exercise, arguments, actual))
        self.cases.append(case)
        self._expected[case] = expected
        return case
