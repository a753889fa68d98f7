"""The places in a submission where a student's player may be, in the order in which to try them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from adjoin.classroom.arena.worker import saved_player_name
from adjoin.classroom.submissions.programs import SubmittedFile
from adjoin.course.syllabus import notebook_files
from adjoin.files.notebooks import cells_in, names_given_to

PROJECT_PLAYER = "my_player"

_MAY_BE_AN_AGENT = re.compile(r"(?:def +\w+ *\(|lambda)\s*_*obs(ervation)?\b|def +\w*agent\b")


@cache
def lesson_players() -> list[str]:
    """Return the names of the players that the lessons save, the latest lesson's first."""
    cells = [cell for path in notebook_files() for cell in cells_in(path)]
    saved = names_given_to("keep_player", *cells)
    return [name for name in reversed(saved) if name != PROJECT_PLAYER]


def candidates(
    programs: Sequence[SubmittedFile], name: str | None
) -> Iterator[tuple[SubmittedFile, str | None]]:
    """Yield each file to try, with the name to look for in it, or with None for a Kaggle agent.

    With a `name`, only that name is tried. Otherwise the order is `my_player`, a Kaggle agent, the
    lessons' players, and any other saved player. For `my_player` the files in `my_players` are
    tried last, and for a lesson's player they are tried first.
    """
    saved_last = sorted(programs, key=lambda each: saved_player_name(each) is not None)
    first = name or PROJECT_PLAYER
    yield from ((each, first) for each in saved_last if _may_define(each, first))
    if name:
        return
    for program in saved_last:
        if any(map(_MAY_BE_AN_AGENT.search, program.code.values())):
            yield program, None
    for kept in lesson_players():
        yield from ((each, kept) for each in reversed(saved_last) if _may_define(each, kept))
    others = ((each, saved_player_name(each)) for each in programs)
    yield from (pair for pair in others if pair[1] not in (None, PROJECT_PLAYER, *lesson_players()))


def _may_define(program: SubmittedFile, name: str) -> bool:
    return saved_player_name(program) == name or program.mentions(name)
