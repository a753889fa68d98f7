"""Are an exercise's inputs enough? A mutant that passes them must be right on other inputs too."""

import pytest
from support.exercises import ALL, by_lesson
from support.mutants import mutants, variations

from adjoin.course.checker.calls import call
from adjoin.course.checker.check import first_failure
from adjoin.course.checker.judging import complaint_about, model_call

FUNCTIONS = [exercise for exercise in ALL.values() if not exercise.requirements]


def test_mutants_change_bounds_comparisons_and_signs():
    assert set(mutants("-a < range(n)")) == {
        "-a <= range(n)",
        "-a > range(n)",
        "+a < range(n)",
        "-a < range(1, n)",
        "-a < range(n - 1)",
    }


@pytest.mark.slow
@pytest.mark.parametrize("exercise", FUNCTIONS, ids=by_lesson)
def test_every_mutant_that_behaves_differently_fails(exercise):
    built = {source: exercise.build(source) for source in mutants(exercise.source)}
    survivors = {text: each for text, each in built.items() if not first_failure(exercise, each)}
    for arguments in variations(exercise.all_inputs, 200) if survivors else ():
        if exercise.valid and not exercise.valid(*arguments):
            continue
        if (model := model_call(exercise, arguments)).error or complaint_about(
            exercise, arguments, model
        ):
            continue
        for source, mutant in survivors.items():
            complaint = complaint_about(
                exercise, arguments, call(mutant, arguments, exercise.step_limit)
            )
            assert not complaint, f"This passes the check, but is wrong on {arguments}:\n{source}"
