"""Finding what is wrong with a course, each thing with its notebook and its cell."""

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
from adjoin.classroom.publishing.trial_run import MOST_KERNELS, with_verified_outputs
from adjoin.classroom.validation.material import Material, is_answered
from adjoin.course.checker.calls import isolated
from adjoin.course.checker.check import check_answer
from adjoin.course.checker.exercise import Exercise
from adjoin.course.courses import Course
from adjoin.course.declarations import declared_in, teacher_modules
from adjoin.course.notebooks import exercise_in
from adjoin.files.disk import write_all
from adjoin.files.markdown import Markdown
from adjoin.files.notebooks import (
    Cell,
    Notebook,
    as_bytes,
    clear,
    code_in,
    has_tag,
    names_checked,
    new_cell,
    source_of,
)
from adjoin.files.records import NO_RECORDS
from adjoin.words import did_you_mean, join_words

MOST_STARTS = 3  # A kernel dies as it starts if another program takes one of its ports first.
MOST_CELLS = 4
MOST_LINES = 16
PYTEST_ALONE = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}

# `check` shows a wrong answer and goes on, so each is followed by one of these, which raise.
MUST_PASS = "assert (_verdict := _check({0}, {0!r})), repr(_verdict)"
MUST_NOT_PASS = (
    "assert not _check({0}, {0!r}), 'As it is handed out, {0} already passes its check.'"
)


@dataclass(frozen=True)
class Problem:
    place: str
    message: str

    def __str__(self) -> str:
        lines = [f"{line:.240}" for line in self.message.splitlines()]
        lines[MOST_LINES:] = ["..."] * (len(lines) > MOST_LINES)
        return f"  {self.place}\n" + textwrap.indent("\n".join(lines), "    ")


@dataclass(frozen=True)
class Run:
    """A notebook of code cells for nbval, and the place that each stands for."""

    notebook: bytes
    places: list[str]


def problems_in(material: Material) -> Iterator[tuple[str, list[Problem]]]:
    """Each notebook's problems, and then those of any exercises that no notebook sets."""
    if missing := [name for name in ("pytest", "nbval") if not find_spec(name)]:
        raise OSError(
            f"Validating needs {join_words(missing)}, from the kit's extra called validate. "
            f'Run: "{sys.executable}" -m pip install pytest nbval'
        )
    kernels = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        found: dict[str, list[Problem]] = {name: [] for name in material.notebooks}
        running = {}
        for name, notebook in material.notebooks.items():
            runs: list[Run] = []
            try:
                runs += _runs_of(name, notebook, material.course)
            except ValueError as error:
                found[name].append(Problem(name, str(error)))
            running[name] = kernels.submit(_first_failing, material, name, runs)
        tried: set[Exercise] = set()
        for name, notebook in material.notebooks.items():
            found[name] += _broken_links(material, name)
            for place, cell in zip(places_of(name, notebook), notebook["cells"], strict=True):
                if (exercise := _known_exercise(cell, material.course)) and exercise not in tried:
                    tried.add(exercise)
                    found[name] += [Problem(place, fault) for fault in _faults_of(exercise)]
            yield name, running[name].result() + found[name]
    finally:
        kernels.shutdown(cancel_futures=True)
    for module in teacher_modules():
        declared = declared_in(module, "exercise").values()
        for exercise in (each for each in declared if each not in tried):
            place = f"{module.__name__}.py, {exercise.name}"
            faults = [Problem(place, fault) for fault in _faults_of(exercise)]
            yield f"{place}, which no notebook sets", faults


def _known_exercise(cell: Cell, course: Course) -> Exercise | None:
    try:
        return exercise_in(cell, course)
    except ValueError:
        return None  # Its check fails, and says why.


def _faults_of(exercise: Exercise) -> Iterator[str]:
    """The model answer must pass, on the hidden inputs too, and each mistake must be named."""
    try:
        with isolated():
            model = check_answer(exercise, exercise.reference)
            versions = exercise.faulty_versions if model else []
            results = [(mistake, check_answer(exercise, faulty)) for mistake, faulty in versions]
    except Exception as error:
        yield f"{exercise.name} cannot be checked. {type(error).__name__}: {error}"
        return
    if not model:
        yield f"The model answer fails its own check.\n{model!r}"
    for mistake, result in results:
        if result:
            yield f"The mistake “{mistake.name}” is not caught. Add an input on which it shows."
        elif result.mistake != mistake.name:
            yield (
                f"The mistake “{mistake.name}” is not told from the others. Add an input on which "
                f"it differs from them. Its check says:\n{result!r}"
            )


def _broken_links(material: Material, name: str) -> Iterator[Problem]:
    notebook = material.notebooks[name]
    files = [*material.notebooks, *(place.as_posix() for place in material.files)]
    for place, cell in zip(places_of(name, notebook), notebook["cells"], strict=True):
        for path, heading in links_in(cell):
            target = Path(os.path.normpath(Path(name).parent / path)).as_posix() if path else name
            if target in material.notebooks:
                headings = _headings(material.notebooks[target])
                if heading and heading not in headings:
                    advice = did_you_mean(heading, headings)
                    yield Problem(place, f"{target} has no heading #{heading}. {advice}")
            elif not (target in files or (material.folder and (material.folder / target).exists())):
                advice = did_you_mean(target, files)
                yield Problem(place, f"The link to {path} leads nowhere for students. {advice}")


def _headings(notebook: Notebook) -> list[str]:
    """The names by which Jupyter links to places in it."""
    pages = [Markdown(source_of(c)) for c in notebook["cells"] if c["cell_type"] == "markdown"]
    headings = [text.replace(" ", "-") for page in pages for _, text in page.headings]
    return headings + [anchor for page in pages for anchor in page.anchors]


def _runs_of(name: str, notebook: Notebook, course: Course) -> Iterator[Run]:
    """The notebook as it is, and then, if it has stubs, with the model answers in their place."""
    places = list(places_of(name, notebook))
    yield _run_of(notebook, places, MUST_PASS if is_answered(notebook) else MUST_NOT_PASS)
    cells = [] if is_answered(notebook) else notebook["cells"]
    stubs = [exercise for cell in cells if (exercise := _known_exercise(cell, course))]
    if stubs and not any(exercise.private for exercise in stubs):
        answered = solved(notebook, course)
        for cell in answered["cells"]:
            clear(cell)
        yield _run_of(answered, [f"{at} (with the model answers)" for at in places], MUST_PASS)


def _run_of(notebook: Notebook, places: list[str], demand: str) -> Run:
    steps = list(_steps(notebook, places, demand))
    return Run(as_bytes(notebook | {"cells": [cell for _, cell in steps]}), [at for at, _ in steps])


def _steps(notebook: Notebook, places: list[str], demand: str) -> Iterator[tuple[str, Cell]]:
    """The code cells with their places, and the demand after each exercise's check."""
    for number, (place, cell) in enumerate(zip(places, notebook["cells"], strict=True)):
        names = names_checked(cell) if has_tag(cell, "check") else []
        is_repeated = cell.get("execution_count") is None and len(code_in(cell).body) == len(names)
        if cell["cell_type"] == "code" and not (names and is_repeated):
            yield place, cell
        for name in names:
            source = f"from adjoin.course import check as _check\n{demand.format(name)}"
            yield place, new_cell(notebook, "code", f"demand-{number}-{name}"[:64], source)


def _first_failing(material: Material, name: str, runs: list[Run]) -> list[Problem]:
    """What goes wrong with the stubs would only be repeated with the answers."""
    problems = next(filter(None, (_carry_out(material, name, run) for run in runs)), [])
    return problems or _given_away(material, name)


def _given_away(material: Material, name: str) -> list[Problem]:
    """What would stop `export` from handing this notebook out."""
    course = material.course
    try:
        if material.is_handed_out and any(each.file.name == name for each in course.own_lessons):
            with_verified_outputs(name, material.notebooks[name], material.files, course)
    except ValueError as error:
        return [Problem(*str(error).split("\n", 1))]
    return []


def _carry_out(material: Material, name: str, run: Run) -> list[Problem]:
    with TemporaryDirectory(prefix="adjoin-validate-") as scratch:
        folder, report = Path(scratch, "course"), Path(scratch, "failures.json")
        material.lay_out(folder)
        place = Path(name).with_name("under_test.ipynb")  # pytest has its own use for [ and ::.
        write_all({place: run.notebook}, folder)
        for _ in range(MOST_STARTS):
            done = subprocess.run(
                [sys.executable, "-m", f"{__package__}.strict_run", folder / place, report],
                cwd=scratch,  # The checks that run meanwhile move this process's own folder.
                env=os.environ | PYTEST_ALONE | {NO_RECORDS: scratch},
                capture_output=True,
                errors="replace",
            )
            if report.exists():
                break
        else:
            words = (done.stdout + done.stderr).splitlines()[-10:]
            return [Problem(name, "\n".join(["nbval could not run it.", *words]))]
        failures = json.loads(report.read_bytes())
    first: dict[str, str] = {}
    for number, trouble in failures:
        first.setdefault(run.places[number], trouble.removeprefix("AssertionError: "))
    problems = [Problem(*each) for each in first.items()]
    if len(problems) > MOST_CELLS + 1:  # One error at the top can bring down every cell.
        problems[MOST_CELLS:] = [Problem(name, f"{len(first) - MOST_CELLS} later cells fail too.")]
    return problems
