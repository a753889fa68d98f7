"""The commands that run a class's code: grade and arena."""

import math
from argparse import ArgumentParser, Namespace

from adjoin.classroom.sandbox.confinement import Confinement
from adjoin.files.disk import full_path, game_from
from adjoin.words import join_words

LEAST_MEGABYTES = 200


def _download_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", metavar="PATH", type=full_path, help="the download: a folder, a zip or one file")
    add(
        "--layout",
        choices=["students", "sections", "one"],
        help="if in doubt: each folder is a student's, some hold several, or all is one student's",
    )
    add(
        "--memory",
        metavar="MB",
        type=int,
        default=1000,
        help="memory for one submission (default: 1000)",
    )
    add(
        "--unconfined",
        action="store_true",
        help="run students' code as you, with your files and your network, and not in a sandbox",
    )


def _confinement(arguments: Namespace) -> Confinement:
    return Confinement.NONE if arguments.unconfined else Confinement.SANDBOX


def _check_limits(arguments: Namespace) -> None:
    if not 0 < arguments.seconds < math.inf:
        raise ValueError("--seconds must be a number above 0.")
    if arguments.memory < LEAST_MEGABYTES:
        raise ValueError(f"--memory must be at least {LEAST_MEGABYTES}: the kit needs that.")


def grade_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--csv", metavar="FILE", type=full_path, help="write the marks, or bring them up to date")
    add("--report", metavar="FOLDER", type=full_path, help="write feedback pages and a class page")
    add("--course", metavar="FILE", type=full_path, help="your course.toml: lessons and points")
    add(
        "--gradebook",
        metavar="FILE",
        type=full_path,
        help="fill in a copy of this export from Canvas, Moodle or Blackboard",
    )
    add("--column", metavar="NAME", help="the gradebook's column, if it has several")
    add("--scale", action="store_true", help="fit the points to that column's maximum")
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
    _download_options(parser)


def grade(arguments: Namespace) -> int:
    """Mark a class's notebooks and Python files, or one student's.

    It reads downloads from Canvas, Moodle, Blackboard and git repositories, or a file or folder for
    each student. Each submission runs in a sandbox, with no network and none of your files.
    """
    from adjoin.classroom.sandbox.workers import Workers

    _check_limits(arguments)
    if (arguments.column or arguments.scale) and not arguments.gradebook:
        raise ValueError("--column and --scale are for a gradebook. Add --gradebook FILE.")
    with Workers(_confinement(arguments), "adjoin.classroom.grading.checking") as workers:
        # These take a while to import, and meanwhile the workers get ready.
        from adjoin.classroom.grading.assignment import assignment_for
        from adjoin.classroom.results.grade import Outputs, grade
        from adjoin.classroom.results.gradebook import Gradebook
        from adjoin.course.config import open_course

        book = Gradebook(arguments.gradebook, arguments.column) if arguments.gradebook else None
        lessons = [each for given in arguments.lesson for each in given.split(",") if each]
        course = open_course(arguments.course)
        task = assignment_for(
            course, lessons, arguments.exercises, arguments.seconds, arguments.memory
        )
        if left_out := [
            each.name for each in course.unassigned_exercises() if each.name not in task.worth
        ]:
            print(f"Not marked, since no lesson of the course sets them: {join_words(left_out)}.")
        outputs = Outputs(arguments.csv, arguments.report, book, arguments.scale)
        for news in grade(arguments.path, task, outputs, workers, arguments.layout):
            print(news, flush=True)
    return 0


def arena_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--csv", metavar="FILE", type=full_path, help="write the ranking")
    add("--report", metavar="FOLDER", type=full_path, help="write a page for the projector")
    add("--pseudonyms", action="store_true", help="put no names on the page; the CSV has the key")
    add("--player", metavar="NAME", help="enter each student's function of this name")
    add("--board", metavar="NAME", help="a board's name or file (default: classic)")
    add("--games", metavar="N", type=int, default=2, help="games in each match (default: 2)")
    add("--rounds", metavar="N", type=int, default=12, help="matches for each player (default: 12)")
    add("--seconds", type=float, default=2, help="processor time for one move (default: 2)")
    add("--levels", metavar="LEVEL", nargs="*", help="the levels that play too (default: all)")
    add("--seed", type=int, default=0, help="another seed gives other pairings and openings")
    _download_options(parser)


def arena(arguments: Namespace) -> int:
    """Rank a class's players, with the computer's levels as landmarks.

    It reads the same downloads as grade, and enters each student's my_player, or else their Kaggle
    agent or their furthest kept player. After Ctrl-C, the same command carries on. Each player runs
    in a sandbox, with no network and none of your files.
    """
    from adjoin.classroom.arena.arena import Outputs, run_arena
    from adjoin.classroom.arena.referee import Rules
    from adjoin.computer import LEVELS, player

    _check_limits(arguments)
    if min(arguments.games, arguments.rounds) < 1:
        raise ValueError("--games and --rounds must be at least 1.")
    if arguments.player and not arguments.player.isidentifier():
        raise ValueError("--player takes the name of a function, such as searching_player.")
    asked = LEVELS if arguments.levels is None else dict.fromkeys(arguments.levels)
    rules = Rules(
        game_from(arguments.board).board,
        arguments.games + arguments.games % 2,
        arguments.rounds,
        arguments.seconds,
        arguments.memory,
        [player(each).level for each in asked],
        arguments.player,
        arguments.seed,
    )
    outputs = Outputs(arguments.csv, arguments.report, arguments.pseudonyms)
    for news in run_arena(
        arguments.path, rules, outputs, arguments.layout, _confinement(arguments)
    ):
        print(news, flush=True)
    return 0
