"""The project: the whole game, checked requirement by requirement."""

from collections.abc import Callable
from functools import partial

from adjoin.course import Exercise
from adjoin.course.exercises.project_answer import AdjoinTheSpheres
from adjoin.course.project import endings, opponent, playing
from adjoin.course.project.expectations import Unmet
from adjoin.course.project.mistakes import MISTAKES
from adjoin.course.project.scripts import Program, in_scratch_folder
from adjoin.course.results import Complaint
from adjoin.lines import ACROSS, DOWN, DOWN_LEFT, DOWN_RIGHT

Test = Callable[[Program], None]

TESTS: dict[str, Test] = {}
NEEDS: dict[str, tuple[str, ...]] = {}


def require(title: str, test: Test, *needs: str) -> str:
    """Add a requirement, which is tried only once those that it needs are met."""
    TESTS[title], NEEDS[title] = test, needs
    return title


def complaint_from(test: Test, answer: type) -> Complaint | None:
    try:
        with in_scratch_folder(answer) as program:
            test(program)
    except Unmet as unmet:
        return unmet.complaint
    return None


MENU = require("`3` at the menu ends the program", playing.leaves_the_menu)
START = require("`1` asks for a board file and starts a game", playing.starts_a_game, MENU)
FILES = require("`save game` writes the board that was loaded", playing.loads_and_saves, START)
MOVES = require("Moves count from 1, and the players take turns", playing.takes_turns, FILES)
TAKEN = require("A taken cell is refused", playing.refuses_taken_cells, MOVES)
require("A forbidden cell is refused", playing.refuses_forbidden_cells, MOVES)
require("A cell off the board is refused", playing.refuses_cells_off_the_board, MOVES)
require("Nonsense is refused", playing.refuses_nonsense, MOVES)
SAVE = require("Play goes on after `save game`", playing.plays_on_after_saving, MOVES)
LOAD = require("`load game` carries on from a file", playing.loads_during_a_game, SAVE)
FAIR = require("A near miss does not win", endings.ignores_near_misses, MOVES)
WINS = [
    require(f"Four {words} wins", partial(endings.sees_lines, direction=direction), FAIR)
    for direction, words in [
        (ACROSS, "across"),
        (DOWN, "down"),
        (DOWN_RIGHT, "going down to the right"),
        (DOWN_LEFT, "going down to the left"),
    ]
]
TIE = require("A full board ends the game", endings.declares_a_tie, FAIR)
require("A win is announced, even on the last cell", endings.announces_the_result, WINS[0], TIE)
BACK = require(
    "The menu comes back, ready for a new game", endings.returns_to_the_menu, WINS[0], TIE, LOAD
)
REPLY = require("With `2`, the computer plays o", opponent.computer_replies, TAKEN, LOAD, FAIR)
require("A game against the computer ends properly", opponent.computer_games_end, REPLY, BACK)

Exercise(
    AdjoinTheSpheres,
    lesson="project_adjoin_the_spheres",
    requirements={title: partial(complaint_from, test) for title, test in TESTS.items()},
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
