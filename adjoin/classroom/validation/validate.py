"""Testing a course's notebooks, exercises and links, and reporting each problem with its cell."""

import json
import os
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from adjoin.classroom.publishing.cells import links_in, places_of
from adjoin.classroom.publishing.editions import solved
from adjoin.classroom.publishing.trial_run import MAX_KERNELS, CellError, with_verified_outputs
from adjoin.classroom.validation.material import Material, is_teacher_edition
from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import check_answer
from adjoin.course.checker.exercise import Exercise
from adjoin.course.courses import Course
from adjoin.course.declarations import declared_in, teacher_modules
from adjoin.course.notebooks import exercise_in
from adjoin.course.questions import QuestionGenerator
from adjoin.files.disk import write_all
from adjoin.files.markdown import Markdown
from adjoin.files.notebooks import (
    Cell,
    Notebook,
    as_bytes,
    cell_code,
    clear_outputs,
    has_tag,
    names_checked,
    new_cell,
    source_of,
)
from adjoin.files.records import NO_RECORDS
from adjoin.words import did_you_mean, join_words

MAX_ATTEMPTS = 3  # A kernel dies as it starts if another program takes one of its ports first.
MAX_CELLS_SHOWN = 4
MAX_LINES_SHOWN = 16
SEEDS_TRIED = 100
NO_PYTEST_PLUGINS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}

# `check` raises no error for a wrong answer, so one of these assertions is added after each check.
MUST_PASS = "assert (_verdict := _check({0}, {0!r})), repr(_verdict)"
MUST_NOT_PASS = (
    "assert not _check({0}, {0!r}), 'As it is handed out, {0} already passes its check.'"
)


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a course. `place` names the notebook and cell, or the file."""

    place: str
    message: str

    def __str__(self) -> str:
        lines = [line[:240] for line in self.message.splitlines()]
        if len(lines) > MAX_LINES_SHOWN:
            lines[MAX_LINES_SHOWN:] = ["..."]
        return f"  {self.place}\n" + textwrap.indent("\n".join(lines), "    ")


@dataclass(frozen=True)
class NbvalJob:
    """A notebook file for nbval to run, and the place of each of its cells in the original."""

    notebook: bytes
    places: list[str]


def find_problems(material: Material) -> Iterator[tuple[str, list[Problem]]]:
    """Yield each notebook's name and problems, then do so for other exercises and generators."""
    if missing := [name for name in ("pytest", "nbval") if not find_spec(name)]:
        raise OSError(
            f"Validating needs {join_words(missing)}, from the kit's extra called validate. "
            f'Run: "{sys.executable}" -m pip install pytest nbval'
        )
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_KERNELS))
    try:
        problems: dict[str, list[Problem]] = {name: [] for name in material.notebooks}
        futures = {}
        for name, notebook in material.notebooks.items():
            jobs: list[NbvalJob] = []
            try:
                jobs += _make_jobs(name, notebook, material.course)
            except ValueError as error:
                problems[name].append(Problem(name, str(error)))
            futures[name] = pool.submit(_run_notebook, material, name, jobs)
        tested: set[Exercise] = set()
        for name, notebook in material.notebooks.items():
            problems[name] += _find_broken_links(material, name)
            for place, cell in zip(places_of(name, notebook), notebook["cells"], strict=True):
                if (exercise := _known_exercise(cell, material.course)) and exercise not in tested:
                    tested.add(exercise)
                    problems[name] += _test_exercise(exercise, place)
            yield name, futures[name].result() + problems[name]
    finally:
        pool.shutdown(cancel_futures=True)
    for module in teacher_modules():
        for exercise in declared_in(module, "exercise").values():
            if exercise not in tested:
                place = f"{module.__name__}.py, {exercise.name}"
                yield f"{place}, which no notebook sets", list(_test_exercise(exercise, place))
        for generator in declared_in(module, "generator").values():
            place = f"{module.__name__}.py, {generator.name}"
            yield place, list(_test_generator(generator, place))


def _test_generator(generator: QuestionGenerator, place: str) -> Iterator[Problem]:
    """Yield a problem for the first seed that fails, or that gives two different questions."""
    try:
        for seed in range(SEEDS_TRIED):
            if generator(seed).as_asked != generator(seed).as_asked:
                advice = "Take all random numbers from `random.Random(seed)`."
                yield Problem(place, f"The seed {seed} gave two different questions. {advice}")
                return
    except ValueError as error:
        yield Problem(place, str(error))


def _known_exercise(cell: Cell, course: Course) -> Exercise | None:
    """Return the exercise that this cell answers, or None if the course has no such exercise."""
    try:
        return exercise_in(cell, course)
    except ValueError:
        return None  # The notebook's own check fails, and reports the problem.


def _test_exercise(exercise: Exercise, place: str) -> Iterator[Problem]:
    """Yield a problem if the model answer fails, and for each mistake that is not recognised."""
    try:
        with isolated():
            model = check_answer(exercise, exercise.reference)
            versions = exercise.faulty_versions if model else []
            results = [(mistake, check_answer(exercise, faulty)) for mistake, faulty in versions]
    except Exception as error:
        yield Problem(place, f"{exercise.name} cannot be checked. {type(error).__name__}: {error}")
        return
    if not model:
        yield Problem(place, f"The model answer fails its own check.\n{model!r}")
    for mistake, result in results:
        subject = f"The mistake “{mistake.name}”"
        if result:
            yield Problem(place, f"{subject} is not caught. Add an input on which it fails.")
        elif result.mistake != mistake.name:
            yield Problem(
                place,
                f"{subject} is not recognised by its name. Add an input on which it differs from "
                f"the other mistakes. Its check says:\n{result!r}",
            )


def _find_broken_links(material: Material, name: str) -> Iterator[Problem]:
    notebook = material.notebooks[name]
    files = [*material.notebooks, *(path.as_posix() for path in material.files)]
    for place, cell in zip(places_of(name, notebook), notebook["cells"], strict=True):
        for path, heading in links_in(cell):
            target = Path(os.path.normpath(Path(name).parent / path)).as_posix() if path else name
            if target in material.notebooks:
                anchors = _anchors_in(material.notebooks[target])
                if heading and heading not in anchors:
                    advice = did_you_mean(heading, anchors)
                    yield Problem(place, f"{target} has no heading #{heading}. {advice}")
            elif not (target in files or (material.folder and (material.folder / target).exists())):
                advice = did_you_mean(target, files)
                yield Problem(place, f"The link to {path} will not work for students. {advice}")


def _anchors_in(notebook: Notebook) -> list[str]:
    """Return the names that can follow the # in a link to this notebook."""
    pages = [Markdown(source_of(c)) for c in notebook["cells"] if c["cell_type"] == "markdown"]
    headings = [text.replace(" ", "-") for page in pages for _, text in page.headings]
    return headings + [anchor for page in pages for anchor in page.anchors]


def _make_jobs(name: str, notebook: Notebook, course: Course) -> Iterator[NbvalJob]:
    """Yield a job for the notebook as it is, and another with the model answers if it has stubs."""
    places = list(places_of(name, notebook))
    if is_teacher_edition(notebook):
        yield _make_job(notebook, places, MUST_PASS)
        return
    yield _make_job(notebook, places, MUST_NOT_PASS)
    stubs = [exercise for cell in notebook["cells"] if (exercise := _known_exercise(cell, course))]
    if stubs and not any(exercise.private for exercise in stubs):
        answered = solved(notebook, course)
        for cell in answered["cells"]:
            clear_outputs(cell)
        places = [f"{place} (with the model answers)" for place in places]
        yield _make_job(answered, places, MUST_PASS)


def _make_job(notebook: Notebook, places: list[str], assertion: str) -> NbvalJob:
    """Make a job of the notebook's code cells, with the `assertion` after each exercise's check."""
    cells, cell_places = [], []
    for index, (place, cell) in enumerate(zip(places, notebook["cells"], strict=True)):
        names = names_checked(cell) if has_tag(cell, "check") else []
        # The assertions repeat the checks, so a cell with only checks and no output need not run.
        has_only_checks = names and len(cell_code(cell).body) == len(names)
        is_redundant = has_only_checks and cell.get("execution_count") is None
        new_cells = [cell] if cell["cell_type"] == "code" and not is_redundant else []
        for name in names:
            source = f"from adjoin.course import check as _check\n{assertion.format(name)}"
            new_cells.append(new_cell(notebook, "code", f"assert-{index}-{name}"[:64], source))
        cells += new_cells
        cell_places += [place] * len(new_cells)
    return NbvalJob(as_bytes(notebook | {"cells": cells}), cell_places)


def _run_notebook(material: Material, name: str, jobs: list[NbvalJob]) -> list[Problem]:
    """Return the problems of the first job that fails, or else what would stop `adjoin export`."""
    for job in jobs:
        if problems := _run_job(material, name, job):
            return problems  # The later runs would only repeat them.
    course = material.course
    if material.is_student_edition and any(each.file.name == name for each in course.own_lessons):
        try:
            with_verified_outputs(name, material.notebooks[name], material.files, course)
        except CellError as error:
            return [Problem(error.place, error.reason)]
    return []


def _run_job(material: Material, name: str, job: NbvalJob) -> list[Problem]:
    """Run a job with nbval in a scratch folder, and return a problem for each cell that fails."""
    with TemporaryDirectory(prefix="adjoin-validate-") as scratch:
        folder, report = Path(scratch, "course"), Path(scratch, "failures.json")
        material.copy_to(folder)
        path = Path(name).with_name("under_test.ipynb")  # pytest misreads [ and :: in a name.
        write_all({path: job.notebook}, folder)
        for _ in range(MAX_ATTEMPTS):
            process = subprocess.run(
                [sys.executable, "-m", f"{__package__}.nbval_runner", folder / path, report],
                cwd=scratch,  # Checks in the main thread may change this process's working folder.
                env=os.environ | NO_PYTEST_PLUGINS | {NO_RECORDS: scratch},
                capture_output=True,
                errors="replace",
            )
            if report.exists():
                break
        else:
            last_lines = (process.stdout + process.stderr).splitlines()[-10:]
            return [Problem(name, "\n".join(["nbval could not run this notebook.", *last_lines]))]
        failures = json.loads(report.read_bytes())
    messages: dict[str, str] = {}
    for index, message in failures:
        messages.setdefault(job.places[index], message)
    problems = [Problem(place, message) for place, message in messages.items()]
    if (later := len(problems) - MAX_CELLS_SHOWN) > 1:  # One early error can fail every cell.
        problems[MAX_CELLS_SHOWN:] = [Problem(name, f"{later} later cells fail too.")]
    return problems
