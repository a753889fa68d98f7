"""Where a student's player may be, in the order in which the places are tried."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from adjoin.classroom.arena.entries import is_kept, kept_name
from adjoin.classroom.submissions.programs import Program
from adjoin.course.syllabus import notebook_files
from adjoin.files.notebooks import cells_in, names_given_to

PROJECTS = "my_player"

_MAY_BE_AN_AGENT = re.compile(r"(?:def +\w+ *\(|lambda)\s*_*obs(ervation)?\b|def +\w*agent\b")


@cache
def kept_in_lessons() -> list[str]:
    """The players that the lessons keep, the furthest first."""
    cells = [cell for path in notebook_files() for cell in cells_in(path)]
    return [name for name in reversed(names_given_to("keep_player", *cells)) if name != PROJECTS]


def candidates(
    programs: Sequence[Program], name: str | None
) -> Iterator[tuple[Program, str | None]]:
    """Each file with the name to look for in it, or with None for a Kaggle agent.

    Unless a `name` is given, they are the project's player, an agent, the lessons' players, and any
    other that is kept. The project is taken from where it is marked, and a lesson's player from
    where it is kept.
    """
    written_first = sorted(programs, key=lambda each: kept_name(each) is not None)
    first = name or PROJECTS
    yield from ((each, first) for each in written_first if _may_hold(each, first))
    if name:
        return
    for program in written_first:
        if any(map(_MAY_BE_AN_AGENT.search, program.code.values())):
            yield program, None
    for kept in kept_in_lessons():
        yield from ((each, kept) for each in reversed(written_first) if _may_hold(each, kept))
    others = ((each, kept_name(each)) for each in programs)
    yield from (pair for pair in others if pair[1] not in (None, PROJECTS, *kept_in_lessons()))


def _may_hold(program: Program, name: str) -> bool:
    return is_kept(program, name) or program.mentions(name)
