"""Lesson 5's exercises and hints: judging a game by its last move."""

from functools import cache
from itertools import product

from adjoin.assignments.lists import DIRECTIONS
from adjoin.course.cards import Illustration
from adjoin.course.checker.calls import call
from adjoin.course.checker.exercise import Exercise, Mistake, edited
from adjoin.course.checker.messages import LARGEST_DRAWN, short, value_difference
from adjoin.course.checker.results import Complaint, Finding
from adjoin.course.checker.values import same
from adjoin.course.lessons.lesson05.supplied import AXES, content_at, hasty_wins_at
from adjoin.course.lessons.samples import (
    FORBIDDEN_JUMPED,
    HEIGHT_FOR_WIDTH,
    LARGE,
    LENGTH_IGNORED,
    OFF_THE_EDGE,
    ONE_DIAGONAL,
    WRAPS,
    board_with,
    cells_of,
    far_lines,
    lists,
    random_boards,
    right_or_off_the_edge,
    wrapped_lines,
)
from adjoin.course.lessons.sides import both_sides
from adjoin.course.lessons.tallies import LONG_WAY
from adjoin.grid import BoardError, as_strings
from adjoin.lines import find_lines, lines_through, window, windows
from adjoin.pictures.board import draw
from adjoin.words import pluralise


def arm_length(board, row, column, direction):
    down, across = direction
    piece = board[row][column]
    count = 0
    r, c = row + down, column + across
    while content_at(board, r, c) == piece:
        count = count + 1
        r, c = r + down, c + across
    return count


def holds_a_piece(board, row, column, *_):
    return (content_at(board, row, column) or "").isalpha()


def pieces_of(boards):
    for board in boards:
        yield from ((board, *cell) for cell in cells_of(board) if holds_a_piece(board, *cell))


def arms_to_measure():
    yield lists("xxxox"), 0, 0, (0, 1)
    boards = [
        lists("xxxxxx"),
        lists("o*o", "ooo"),
        lists(*"AAAAA"),
        *random_boards(7, "xxxo *", 11, 5),
    ]
    for piece, direction in product(pieces_of(boards), DIRECTIONS):
        yield *piece, direction
    for (rows, columns), direction in product(LARGE, DIRECTIONS):
        yield [["o"] * columns for _ in range(rows)], rows - 2, columns - 2, direction


def with_direction(board, row, column, direction):
    start, following = window((row, column), direction, 2)
    arrows = [(start, following)] if content_at(board, *following) else []
    return draw(board, highlight=[start], arrows=arrows, cell_size=38)


READ_UNCHECKED = {"content_at(board, r, c)": "board[r][c]"}

Exercise(
    arm_length,
    inputs=both_sides(arms_to_measure),
    valid=holds_a_piece,
    picture=with_direction,
    steps=10_000,
    hints=[
        "`r, c` is the cell being looked at. The loop should go on while that cell holds `piece`.",
        "`content_at(board, r, c)` gives `None` outside the board, and `None` is never equal to "
        "`piece`. So one comparison stops at an edge as well.",
        "The test is `content_at(board, r, c) == piece`, and the step is `r + down, c + across`.",
    ],
    why="Each turn of the loop counts one piece and moves one step on. It must end, because every "
    "walk comes to an edge at last, and there `content_at` gives `None`.",
    mistakes=[
        Mistake(
            "never moves on",
            "Yours does not end when the arm has a piece in it. Does it look at the same cell "
            "every time? Each step must start from the cell that the step before it reached.",
            {"r + down, c + across": "row + down, column + across"},
        ),
        Mistake(
            "counts the centre",
            "The arm starts next to the piece. The piece itself is not part of it.",
            {"count = 0": "count = 1"},
        ),
        Mistake(
            "a negative index wraps",
            WRAPS,
            {"content_at(board, r, c)": "r < len(board) and c < len(board[0]) and board[r][c]"},
        ),
        Mistake("no test of the edges", OFF_THE_EDGE, READ_UNCHECKED, fits=right_or_off_the_edge),
        Mistake(
            "counts any piece",
            "The arm ends at the first cell that does not hold the same letter.",
            {"== piece": "not in (None, ' ')"},
            {"== piece": "not in (None, ' ', '*')"},
            {" == piece": ""},
        ),
    ],
)


def wins_at(board, row, column, length=4):
    for down, across in AXES:
        ahead = arm_length(board, row, column, (down, across))
        behind = arm_length(board, row, column, (-down, -across))
        if behind + 1 + ahead >= length:
            return True
    return False


def in_one_piece(board, row, column, length=4):
    """`wins_at` as it is often written, without `arm_length`. Some mistakes are edits to this."""
    rows, columns, piece = len(board), len(board[0]), board[row][column]
    for down, across in AXES:
        count = 1
        for sign in (1, -1):
            r, c = row + sign * down, column + sign * across
            while 0 <= r < rows and 0 <= c < columns and board[r][c] == piece:
                count += 1
                r, c = r + sign * down, c + sign * across
        if count >= length:
            return True
    return False


def moves_to_judge():
    """Chosen boards, each cell of lines of every kind and length, and random boards."""
    yield lists("oxxxx", "ooxo."), 0, 2
    chosen = ["xxxxx", "xx.xx", "xx*xx", "xxoxx", "x.xxx", "x*xx", "xxxx.x", "AAAA", "xoooo"]
    yield from pieces_of(lists(text) for text in chosen)
    yield from pieces_of(lists(*text) for text in chosen)
    yield from pieces_of([lists("x......", "......x", ".....x.", "....x.."), lists("xx.", "xxx")])
    yield from list(pieces_of(wrapped_lines(5, 4)))[::3]
    for rows, columns in (4, 6), (6, 4):
        for line in windows(rows, columns, 4):
            yield from ((board_with(rows, columns, line, "o"), *cell) for cell in line)
    for size in 3, 5, 6:
        for line in windows(size, size + 1, size)[:5] + windows(size, size + 1, size, [(1, -1)]):
            board = board_with(size, size + 1, line)
            yield from ((board, *cell, length) for cell in line[:2] for length in (size, size + 1))
    for number, piece in enumerate(pieces_of(random_boards(14, "xxxxo *", seed=12, most=6))):
        yield *piece, (4, 4, 3, 2)[number % 4]
    yield from ((board, *line[-1]) for board, line in far_lines())
    for board, line in far_lines(11, [(1, -1)]):
        yield from ((board, *line[-1], length) for length in (11, 12))


def with_lines_through(board, row, column, length=4):
    lines = lines_through(board, (row, column), length)
    return draw(board, highlight=[(row, column)], lines=lines, cell_size=38)


def any_line_anywhere(board, row, column, length=4):
    return bool(find_lines(board, length))


def judge_by_the_arms(got):
    """The lesson is about work, so an answer that reads the whole of a large board is told so."""
    board, right = got.arguments[0], wins_at(*got.arguments)
    if not same(got.value, right):
        return value_difference(got.value, right)
    cells = len(board) * len(board[0])
    if cells < 200 or got.steps < 4 * cells:
        return None
    return Finding(
        f"It gets there the long way: on a board of {cells} cells it takes {got.steps:,} steps, "
        f"where two arms on each axis take {call(wins_at, got.arguments).steps}.",
        LONG_WAY,
    )


WINS_AT = Exercise(
    wins_at,
    family="lines",
    inputs=both_sides(moves_to_judge),
    judge=judge_by_the_arms,
    valid=holds_a_piece,
    picture=with_lines_through,
    hints=[
        "Go back to the figure. For each of the four axes, what did it add up?",
        "The arm opposite to `(down, across)` has the direction `(-down, -across)`.",
        "For each axis, add one arm, the other arm, and 1 for the piece itself. If that is at "
        "least `length`, return `True`.",
    ],
    why="The two arms and the piece between them are the whole unbroken run through this cell. "
    "It is `>=` because a move can join two runs into one that is longer than needed.",
    mistakes=[
        Mistake(
            "looks one way only",
            "The last piece may fill a gap in the middle of a line, or be at either end of it. Add "
            "the two arms of each axis together.",
            {"behind + ": ""},
            {" + ahead": ""},
            {"behind + 1 + ahead": "1 + max(behind, ahead)"},
        ),
        Mistake(
            "centre counted twice",
            "Yours is content with one piece too few. Is the piece itself counted with both arms? "
            "It must be counted just once.",
            {"+ 1 +": "+ 2 +"},
        ),
        Mistake(
            "one too few",
            "It wants one piece more than it should. Count the piece itself as well as its arms, "
            "and compare with `>=`.",
            {"+ 1 +": "+"},
        ),
        Mistake(
            "exactly four",
            "A longer line wins too, and one move can make one by joining two runs. Use `>=`.",
            {">=": "=="},
        ),
        Mistake("the length is ignored", LENGTH_IGNORED, {">= length": ">= 4"}),
        Mistake(
            "one diagonal twice",
            ONE_DIAGONAL,
            {"AXES": "AXES[:3]"},
            {"AXES": "AXES[:2] + AXES[3:]"},
        ),
        Mistake(
            "the wrong opposite",
            "Yours acts as if it added up two arms that are not opposite. To turn a direction "
            "round, negate both of its numbers: the opposite of `(1, -1)` is `(-1, 1)`.",
            {"-across": "across"},
            {"-down": "down"},
        ),
        Mistake(
            "axes added together",
            "Yours adds up pieces that lie in different lines. Does one count run on from each "
            "axis to the next? It must start again for each.",
            edited(
                in_one_piece,
                {"        count = 1\n": "", "    for down": "    count = 1\n    for down"},
            ),
        ),
        Mistake(
            "returns too early",
            "Yours sees lines across and no others. Is `return False` inside the loop, so that "
            "only the first axis is tried?",
            {"    return False": "        return False"},
        ),
        Mistake(
            "a negative index wraps",
            WRAPS,
            edited(in_one_piece, {"0 <= ": ""}),
            edited(in_one_piece, {"0 <= r": "-rows <= r", "0 <= c": "-columns <= c"}),
        ),
        Mistake(
            "height for width", HEIGHT_FOR_WIDTH, edited(in_one_piece, {"c < columns": "c < rows"})
        ),
        Mistake(
            "forbidden cells are jumped",
            FORBIDDEN_JUMPED,
            edited(
                in_one_piece, {"== piece": "in (piece, '*')", "+= 1": "+= board[r][c] == piece"}
            ),
            edited(in_one_piece, {"== piece": "in (piece, '*')"}),
        ),
        Mistake(
            "count not reset at a gap",
            "It counts pieces beyond a gap. An arm ends at the first cell that holds anything "
            "else.",
            edited(
                in_one_piece, {" and board[r][c] == piece": "", "+= 1": "+= board[r][c] == piece"}
            ),
        ),
        Mistake(
            "scans the whole board",
            "The question is whether this piece is in a line. Lines elsewhere do not count.",
            any_line_anywhere,
        ),
    ],
)


def outcome_after(board, row, column):
    if wins_at(board, row, column):
        return board[row][column]
    for cells in board:
        if " " in cells:
            return None
    return "tie"


def could_be_the_last_move(board, row, column):
    """Nobody had won before it, so every line runs through it."""
    lines = find_lines(board, 4)
    return holds_a_piece(board, row, column) and all((row, column) in line for line in lines)


def endings_to_judge():
    chosen = [
        lists("oox.", "xxxx"),
        lists("xxxx"),
        lists("xoxo", "oxox"),
        lists("xoxo", "ox.x"),
        lists("x.xo", "oxox"),
        lists("x*o", "oxx"),
        lists("o.", "ox", "ox", "ox"),
        lists("ABAB", "CCCC"),
    ]
    boards = [*chosen, *random_boards(25, "xxxxxxxoooo *", seed=13, most=5)]
    moves = [move for move in pieces_of(boards) if could_be_the_last_move(*move)]
    moves += [(board, *line[1]) for board, line in far_lines()]
    for (rows, columns), last in product(LARGE, " *"):
        full = [["xxoo"[(c + 2 * r) % 4] for c in range(columns)] for r in range(rows)]
        full[-1][-1] = last
        moves.append((full, 0, 0))
    return moves


Exercise(
    outcome_after,
    family="lines",
    inputs=both_sides(endings_to_judge),
    valid=could_be_the_last_move,
    picture=with_lines_through,
    hints=[
        "There are three outcomes. Two of them can both seem true at once: which must win out?",
        'Ask `wins_at` first. Only then look for an empty cell: `" " in cells` searches one row.',
        'Loop over the rows, and return `None` at the first that has a `" "`. If the loop gets to '
        'its end, return `"tie"`.',
    ],
    why="A full board is a tie only if its last move did not win, so the win is tested first. A "
    "forbidden cell is not empty, so it does not keep the game going.",
    mistakes=[
        Mistake(
            "tie tested before the win",
            "A move can fill the last cell and win. Test for the win first.",
            {"if wins_at": "if any(' ' in cells for cells in board) and wins_at"},
        ),
        Mistake(
            "forbidden cells count as empty",
            "Nobody can move to a forbidden cell. When only those are left, the board is full.",
            {'" " in cells': '" " in cells or "*" in cells'},
        ),
        Mistake(
            "looks at one row only",
            "Without gravity, the last empty cell can be in any row. Look at them all.",
            {"in board:": "in board[:1]:"},
            {"in board:": "in board[-1:]:"},
        ),
        Mistake(
            "searches the list of rows",
            'Yours calls the game a tie while there are empty cells. Does it ask `" " in board`? '
            "That asks whether one of the rows is a space, so search each row in turn.",
            {"in cells:": "in board:"},
        ),
        Mistake(
            "says whether, not who",
            "For a win, return the winner's letter: the piece that was just played.",
            {"return board[row][column]": "return True"},
        ),
    ],
)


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


def fools_hasty_wins_at(got):
    if flaw := flaw_in(got.value):
        return flaw
    right = wins_at(*got.value)
    if hasty_wins_at(*got.value) != right:
        return None
    return Complaint(
        f"On this board `hasty_wins_at` says `{right}`, and that is the right answer.",
        "a real win" if right else "too few pieces",
        with_lines_through(*got.value),
    )


Exercise(
    fool_the_scanner,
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
    versions = {mistake.name: mistake.versions[0] for mistake in WINS_AT.mistakes}
    return {name: WINS_AT.build(versions[name]) for name in SUSPECTS}


def exposes(trap, scanner):
    try:
        return scanner(*trap) != wins_at(*trap)
    except IndexError:
        return True


def catches_them_all(got):
    traps = got.value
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
        f"Your traps catch {len(SUSPECTS) - len(free)} of the "
        f"{pluralise(len(SUSPECTS), 'scanner')}."
    ]
    paragraphs += [f"Still free: the one that {SUSPECTS[name]}." for name in free]
    verdicts = {wins_at(*trap) for trap in traps}
    mistake = None if len(verdicts) == 2 else "only wins" if True in verdicts else "no wins"
    exhibits = [
        Illustration(
            f"Trap {number}: {'a win' if wins_at(*trap) else 'no win'}", with_lines_through(*trap)
        )
        for number, trap in enumerate(traps, start=1)
    ]
    return Complaint("\n\n".join(paragraphs), mistake, exhibits=exhibits)


Exercise(
    trap_boards,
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
