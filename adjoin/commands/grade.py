"""Mark a folder or zip of submitted notebooks and Python files.

Each file or subfolder in it is one submission. This runs the students' code as you, and it is no
sandbox: use a container, or an account that has nothing to lose.
"""

import math
from argparse import ArgumentParser, Namespace

from adjoin.commands.folders import full_path
from adjoin.grid import counted

LEAST_MEGABYTES = 200


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=full_path, help="the submissions: a folder or a zip file")
    add("--csv", metavar="FILE", type=full_path, required=True, help="where to write the marks")
    add("--report", metavar="FOLDER", type=full_path, help="write feedback pages and a class page")
    add(
        "--lesson",
        nargs="+",
        action="extend",
        default=[],
        help="mark only these lessons, as in --lesson 3 4 project",
    )
    add(
        "--exercises",
        metavar="FILE",
        type=full_path,
        action="append",
        default=[],
        help="a Python file of your own exercises, to mark as well",
    )
    add(
        "--seconds",
        type=float,
        default=20,
        help="processor time for one statement or one check (default: 20)",
    )
    add(
        "--memory",
        metavar="MB",
        type=int,
        default=1000,
        help="memory for one submission (default: 1000)",
    )


def run(arguments: Namespace) -> int:
    from adjoin.classroom.grading import grade
    from adjoin.classroom.own_exercises import choose_exercises
    from adjoin.classroom.report import CLASS_PAGE
    from adjoin.classroom.supervising import Task

    if not 0 < arguments.seconds < math.inf:
        raise ValueError("--seconds must be a number above 0.")
    if arguments.memory < LEAST_MEGABYTES:
        raise ValueError(f"--memory must be at least {LEAST_MEGABYTES}: the checker needs that.")
    lessons = [each for given in arguments.lesson for each in given.split(",") if each]
    names = [exercise.name for exercise in choose_exercises(lessons, arguments.exercises)]
    task = Task(names, arguments.exercises, arguments.seconds, arguments.memory)
    sheets = grade(arguments.folder, task, arguments.csv, arguments.report)

    mean = sum(sheet.total for sheet in sheets) / len(sheets)
    print(f"Marked {counted(len(sheets), 'submission')}. The mean is {mean:.1f} of {len(names)}.")
    if noted := sum(bool(sheet.notes) for sheet in sheets):
        print(f"The notes column says what went wrong in {noted}.")
    print(f"Marks: {arguments.csv}")
    if arguments.report:
        print(f"Report: {arguments.report / CLASS_PAGE}")
    return 0
