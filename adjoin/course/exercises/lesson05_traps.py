"""Lesson 5's bug hunt: the student designs boards on which faulty scanners go wrong."""

from functools import cache

from adjoin.course import Exercise, Mistake
from adjoin.course.beginner_arms import hasty_wins_at
from adjoin.course.cards import Exhibit
from adjoin.course.catalogue import EXERCISES
from adjoin.course.exercises.lesson05 import LESSON, holds_a_piece, wins_at, with_lines_through
from adjoin.course.results import Complaint
from adjoin.course.showing import LARGEST_DRAWN, short
from adjoin.grid import BoardError, as_strings, counted

MOST_TRAPS = 6

# The suspects are mistakes that the check of `wins_at` knows, by name, with what each one does.
SUSPECTS = {
    "looks one way only": "counts the arm ahead, but never the arm behind",
    "centre counted twice": "counts the piece itself with both arms",
    "exactly four": "tests `== 4`",
    "one diagonal twice": "never looks along the `/` diagonal",
    "a negative index wraps": "has no test for a negative index",
    "forbidden cells are jumped": "steps over a forbidden cell",
}


def flaw_in(trap):
    """Why this is not a board and the cell of one of its pieces, or None if it is."""
    if not isinstance(trap, tuple | list) or len(trap) != 3:
        return f"A trap is three things, `(board, row, column)`, and `{short(trap, 60)}` is not."
    board, row, column = trap
    try:
        rows = as_strings(board if isinstance(board, list | tuple) else repr(board))
    except BoardError as error:
        return str(error)
    if not rows or not 0 < max(len(rows), len(rows[0])) <= LARGEST_DRAWN:
        return f"A board here has from 1 to {LARGEST_DRAWN} rows and columns."
    if odd := [each for each in "".join(rows) if not each.isalpha() and each not in " *"]:
        return f'A cell holds a letter, `" "` or `"*"`, but one of yours holds `{short(odd[0])}`.'
    if not (type(row) is type(column) is int and holds_a_piece(rows, row, column)):
        return (
            f"`board[{short(row, 20)}][{short(column, 20)}]` should be the piece that was just "
            "played, but there is no piece there. Rows and columns count from 0."
        )
    return None


def fool_the_scanner():
    board = [list("xx xx")]
    return board, 0, 1


def fools_hasty_wins_at(call):
    if flaw := flaw_in(call.value):
        return flaw
    right = wins_at(*call.value)
    if hasty_wins_at(*call.value) != right:
        return None
    return Complaint(
        f"On this board `hasty_wins_at` says `{right}`, and that is the right answer.",
        "a real win" if right else "too few pieces",
        with_lines_through(*call.value),
    )


Exercise(
    fool_the_scanner,
    lesson=LESSON,
    judge=fools_hasty_wins_at,
    hints=[
        "What does `hasty_wins_at` do when it comes to a cell that does not hold the piece?",
        "It counts the pieces within three steps, whether or not they touch.",
        "One row is enough. Put four pieces close together, with a gap among them.",
    ],
    why="There are four pieces within three steps of the marked one, so the count reaches 4. But a "
    "gap parts them, and the scanner never starts its count again at a gap.",
    mistakes=[
        Mistake(
            "a real win",
            "It never misses a real line. Make it see one that is not there.",
            {"xx xx": "xxxx"},
        ),
        Mistake(
            "too few pieces",
            "To go wrong it has to count to 4. Which pieces does it count, and which should it?",
            {"xx xx": "xx x"},
        ),
    ],
)


def trap_boards():
    five_joined = [list("xxxxx")]
    only_three = [list("xxx")]
    rising = [list("   x"), list("  x "), list(" x  "), list("x   ")]
    round_the_edge = [list("xx xx")]
    over_a_star = [list("xx*xx")]
    return [
        (five_joined, 0, 2),
        (only_three, 0, 1),
        (rising, 0, 3),
        (round_the_edge, 0, 0),
        (over_a_star, 0, 1),
    ]


@cache
def suspects():
    """The first faulty version of each of the suspects."""
    exercise = EXERCISES["wins_at"]
    versions = {mistake.name: mistake.versions[0] for mistake in exercise.mistakes}
    return {name: exercise.build(versions[name]) for name in SUSPECTS}


def exposes(trap, scanner):
    try:
        return scanner(*trap) != wins_at(*trap)
    except IndexError:
        return True


def catches_them_all(call):
    traps = call.value
    if not isinstance(traps, list | tuple) or not 0 < len(traps) <= MOST_TRAPS:
        return f"Return a list of 1 to {MOST_TRAPS} traps, each of them `(board, row, column)`."
    for number, trap in enumerate(traps, start=1):
        if flaw := flaw_in(trap):
            return f"Trap {number} is not right. {flaw}"
    free = [
        name
        for name, faulty in suspects().items()
        if not any(exposes(each, faulty) for each in traps)
    ]
    if not free:
        return None
    paragraphs = [
        f"Your traps catch {len(SUSPECTS) - len(free)} of the {counted(len(SUSPECTS), 'scanner')}."
    ]
    paragraphs += [f"Still free: the one that {SUSPECTS[name]}." for name in free]
    verdicts = {wins_at(*trap) for trap in traps}
    mistake = None if len(verdicts) == 2 else "only wins" if True in verdicts else "no wins"
    exhibits = [
        Exhibit(
            f"Trap {number}: {'a win' if wins_at(*trap) else 'no win'}", with_lines_through(*trap)
        )
        for number, trap in enumerate(traps, start=1)
    ]
    return Complaint("\n\n".join(paragraphs), mistake, exhibits=exhibits)


Exercise(
    trap_boards,
    lesson=LESSON,
    judge=catches_them_all,
    hints=[
        "Take one scanner at a time. Does its bug make it miss a win, "
        "or see one that is not there?",
        "A scanner that counts too much is caught by a board that nearly has a line. One that "
        "counts too little is caught by a real line of the kind that it overlooks.",
        "Try three in a row; five in a row, played in the middle; a `/` diagonal; two pieces at "
        "each end of a row; and four pieces with a `*` among them.",
    ],
    why="Each trap is the smallest board that turns on one decision in the code. Five in a row, "
    "played in the middle, catches two: the one-armed scanner sees only three, and `== 4` sees "
    "too many.",
    mistakes=[
        Mistake(
            "only wins",
            "All your boards are wins. A scanner that says `True` too easily gets those right.",
            {"    return [": "    return [(five_joined, 0, 2), (rising, 0, 3)] or ["},
        ),
        Mistake(
            "no wins",
            "None of your boards is a win. A scanner that overlooks lines gets those right.",
            {"    return [": "    return [(only_three, 0, 1)] or ["},
        ),
    ],
)
