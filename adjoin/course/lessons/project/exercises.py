"""The project: the whole game, checked requirement by requirement."""

from collections.abc import Callable, Iterator
from functools import partial

from adjoin.course.checker.exercise import Exercise
from adjoin.course.checker.results import Complaint
from adjoin.course.checker.stubs import is_stub
from adjoin.course.lessons.project import endings, opponent, play
from adjoin.course.lessons.project.answer import AdjoinTheSpheres
from adjoin.course.lessons.project.mistakes import MISTAKES
from adjoin.course.lessons.project.scripts import Program, Run, Unmet, in_scratch_folder
from adjoin.lines import ACROSS, DOWN, DOWN_LEFT, DOWN_RIGHT
from adjoin.running.source import own_line
from adjoin.words import join_words

Test = Callable[[Program], None]

# The skeleton's methods that each step of the notebook's plan asks for.
PLAN = {
    1: ["main_menu"],
    2: ["load", "show", "play_game", "ask_once"],
    3: ["save"],
    4: ["place"],
    5: ["is_over"],
    6: ["computer_move"],
}
TESTS: dict[str, Test] = {}
STEPS: dict[str, int] = {}
NEEDS: dict[str, tuple[str, ...]] = {}
# The requirements of one check share its runs, and the title under which each cause was told.
RUNS: dict[object, Run] = {}
TOLD: dict[object, str] = {}


def require(step: int, title: str, test: Test, *needs: str) -> str:
    """Add a requirement. It needs only those without which nothing could be seen."""
    TESTS[title], STEPS[title], NEEDS[title] = test, step, needs
    return title


def complaint_from(title: str, answer: type) -> Complaint | None:
    """A program that miscounts cells, or overruns edges, loses one requirement and gets its way."""
    if title == LEAVE:  # A check begins.
        RUNS.clear()
        TOLD.clear()
    with in_scratch_folder(answer, RUNS) as program:
        program = play.as_it_survives(program) if STEPS[title] > 1 else program
        program = play.as_it_counts(program) if STEPS[title] > 3 else program
        try:
            TESTS[title](program)
        except Unmet as unmet:
            return _complaint(title, unmet, program)
    return None


def _complaint(title: str, unmet: Unmet, program: Program) -> Complaint:
    """A crash comes first, and then what is still to be written. No cause is told twice."""
    step, got = STEPS[title], unmet.outcome.call if unmet.outcome else None
    crash = got.error if got and unmet.outcome and unmet.outcome.crash else None
    stopped = got.stopped if got and got.stopped != "input" else None
    message, mistake = " ".join([unmet.message, *_allowances(title, program)]), unmet.mistake
    if crash and (place := own_line(crash)):
        if (first := TOLD.setdefault((type(crash), place.filename, place.lineno), title)) != title:
            return Complaint(f'It stops with the same `{type(crash).__name__}` as in "{first}".')
    elif got and (first := TOLD.setdefault((message, got.printed), title)) != title:
        return Complaint(f'It fails just as in "{first}".', stopped=stopped)
    methods = {name: getattr(program.make, name, None) for name in PLAN.get(step, ())}
    unwritten = [f"`{name}`" for name, method in methods.items() if method and is_stub(method)]
    if unwritten and title == next(each for each in STEPS if STEPS[each] == step):
        TOLD[step] = title
        to_do = f"Write {join_words(unwritten)}, as step {step} of the plan says."
        message, mistake = f"{message}\n\n{to_do}" if crash else f"{to_do}\n\n{message}", None
    if not crash and step in TOLD and title != next(iter(TOLD.values())):
        return Complaint(f"This comes with step {step} of the plan.", stopped=stopped)
    return Complaint(message, mistake, None, list(unmet.exhibits()), stopped)


def _allowances(title: str, program: Program) -> Iterator[str]:
    if program.counts_from == 0 and title != COUNTING:
        yield "The moves here are counted from 0."
    if program.column_first and title != COUNTING:
        yield "The moves here give the column first."
    if program.walled and title != EDGES:
        yield "The board had one more row and column, of forbidden cells, to keep your scan inside."


LEAVE = require(1, "`3` at the menu ends the program", play.leaves_the_menu)
require(1, "Nonsense at the menu is refused", play.menu_refuses_nonsense)
START = require(2, "`1` asks for a board file and starts a game", play.starts_a_game)
SAVE = require(3, "`save game` writes the board that was loaded", play.saves_the_board, START)
MOVE = require(4, "A move puts a piece on the board", play.places_a_piece, START)
COUNTING = require(4, "A move is a row and a column, counted from 1", play.counts_from_one, MOVE)
TURNS = require(4, "The players take turns", play.takes_turns, MOVE)
require(4, "The board is shown after a move", play.shows_the_board, MOVE)
EDGES = require(4, "Cells at the edges can be played", play.reads_edges, MOVE)
FIRST = require(4, "The file says who moves first", play.file_says_who_starts, MOVE)
for words, why in [
    ("A taken cell", play.TAKEN),
    ("A forbidden cell", play.FORBIDDEN),
    ("A cell off the board", play.OFF_THE_BOARD),
    ("Nonsense", play.NONSENSE),
]:
    require(4, f"{words} is refused", partial(play.refuses, why=why), MOVE)
require(4, "After a bad move, the same player is asked again", play.asks_again, MOVE)
require(4, "`save game` writes whose turn it is", play.saves_the_turn, SAVE, TURNS)
require(4, "Play goes on after `save game`", play.plays_on_after_saving, SAVE, MOVE)
require(4, "`save game` takes any name, even one in use", play.saves_over_a_file, SAVE, MOVE)
require(4, "`load game` carries on from a file", play.loads_during_a_game, MOVE)
for words, direction in [
    ("across", ACROSS),
    ("down", DOWN),
    ("going down to the right", DOWN_RIGHT),
    ("going down to the left", DOWN_LEFT),
]:
    require(5, f"Four {words} wins", partial(endings.sees_lines, direction=direction), MOVE)
require(5, "o can win too", endings.o_wins_too, TURNS)
require(5, "A win ends the game at once", endings.ends_at_once, MOVE)
require(5, "Five in a line win too", endings.five_win, MOVE)
require(5, "A near miss does not win", endings.ignores_near_misses, MOVE)
require(5, "Forbidden cells are no part of a line", endings.forbidden_cells_make_no_line, MOVE)
require(5, "A full board ends the game", endings.declares_a_tie, MOVE)
require(5, "The result is announced", endings.announces_the_result, MOVE)
require(5, "The menu comes back, ready for a new game", endings.returns_to_the_menu, MOVE)
REPLY = require(6, "With `2`, the computer plays o", opponent.replies, SAVE, TURNS)
require(6, "The computer moves first if the file says so", opponent.moves_first, REPLY, FIRST)
require(6, "A game against the computer ends properly", opponent.games_end, TURNS)
require(7, "Wide boards and tall boards work", endings.plays_on_any_shape, MOVE)
require(7, "Big boards work", endings.plays_on_big_boards, MOVE)

Exercise(
    AdjoinTheSpheres,
    requirements={title: partial(complaint_from, title) for title in TESTS},
    needs=NEEDS,
    hints=[
        "Work on the first requirement that fails, and on nothing else. Type its script into your "
        "own program, and find the first moment at which it does something that you did not mean.",
        "Keep all that a game must remember in `self.board`, `self.turn` and "
        "`self.against_computer`. Then `load` only has to set the first two, and every other "
        "method sees the change.",
        "Let `ask_once` deal with one typed line, and change `self.turn` only when a piece is "
        "really placed. A refusal, a save and a load then need no loop of their own.",
        "`play_game` is one loop: while nobody has won and there is an empty cell, either the "
        "computer moves or you call `ask_once`. After the loop, look for a winner before you call "
        "it a tie. Then just let the method end: `main_menu` carries on where it left off.",
    ],
    why="The turn changes in one place, `place`, so nothing but a real move can cost a turn. "
    "`play_game` tests for the end before every question, which covers both players, the computer "
    "and a game that has just been loaded. The class needs `import random` above it.",
    mistakes=MISTAKES,
)
