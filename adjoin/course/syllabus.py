"""The one list of the kit's lessons. A `Course` chooses from it and adds its own.

To add a lesson, put its notebook in `notebooks/`, its `exercises.py`, `figures.py`,
`questions.py` and `generators.py` in a folder under `lessons/`, and its line in `SYLLABUS`.
"""

from pathlib import Path
from typing import NamedTuple

from adjoin.files.disk import kit_folder


class Part(NamedTuple):
    """A group of lessons that suits one kind of course."""

    title: str
    audience: str


class Lesson(NamedTuple):
    """One notebook of a course.

    `icon` is for the course map: three rows of four signs, or "tree" or "pruned". `own_file` is the
    notebook if a teacher wrote it. `folder` is "" for a lesson that the kit does not have.
    `needs` are the lessons that its opening questions are on.
    """

    part: Part
    number: int | None
    folder: str
    notebook: str
    title: str
    idea: str
    icon: str
    own_file: Path | None = None
    needs: tuple[int | str, ...] = ()

    @property
    def file(self) -> Path:
        return self.own_file or kit_folder("notebooks") / f"{self.notebook}.ipynb"

    @property
    def heading(self) -> str:
        return self.title if self.number is None else f"{self.number}. {self.title}"


GAME = Part("Make the game", "for a first programming course")
SEARCH = Part("Teach it to win", "for a course on algorithms or AI")
TOOLS = Part("Draw it, click it, test it", "any time after lesson 5")
PLAY = "play"  # The notebook that is no lesson, and that every course has.

# fmt: off
SYLLABUS = [
    Lesson(GAME, 0, "lesson00", "00_start_here", "Start here", "run a cell, play a game", "..../.o../.xx."),
    Lesson(GAME, 1, "lesson01", "01_boards", "Boards", "a list of lists", "..../####/....", needs=(0,)),
    Lesson(GAME, 2, "lesson02", "02_moves", "Moves", "gravity and turns", ".#../..../.ox.", needs=(1,)),
    Lesson(GAME, 3, "lesson03", "03_scanning_lines", "Scanning lines", "a sliding window", "..../.oo./xxxx", needs=(1,)),
    Lesson(GAME, 4, "lesson04", "04_diagonals", "Diagonals", "a direction is a step", "..#./.#o./#ox.", needs=(2, 3)),
    Lesson(GAME, 5, "lesson05", "05_the_last_move", "The last move", "look only there", "#.#./.o../#.#.", needs=(4,)),
    Lesson(GAME, 6, "lesson06", "06_files_and_the_menu", "Files and the menu", "save, load, ask", " 2 4/ x  /ox *", needs=(5,)),
    Lesson(GAME, None, "more_python", "more_python", "More Python", "dictionaries and classes", "{..}/[xo]/(..)", needs=(6,)),
    Lesson(GAME, None, "project", "project_adjoin_the_spheres", "The project", "your own whole game", "oxox/xoxx/oxoo"),
    Lesson(SEARCH, 7, "lesson07", "07_a_first_opponent", "A first opponent", "win, or else block", "..../oo../xxx#", needs=("more_python",)),
    Lesson(SEARCH, 8, "lesson08", "08_minimax", "Minimax", "think all the way ahead", "tree", needs=(7, "more_python")),
    Lesson(SEARCH, 9, "lesson09", "09_alpha_beta", "Alpha-beta", "the same move, sooner", "pruned", needs=(8,)),
    Lesson(SEARCH, 10, "lesson10", "10_monte_carlo", "Monte Carlo", "learn from random games", "?.?./.?o?/?xx?", needs=(8,)),
    Lesson(SEARCH, 11, "lesson11", "11_bitboards", "Bitboards", "a board as two numbers", "0010/0110/1101", needs=(7,)),
    Lesson(SEARCH, 12, "lesson12", "12_perfect_play", "Perfect play", "who wins, and why", "-=+=/..../....", needs=(9,)),
    Lesson(SEARCH, 13, "lesson13", "13_learning", "Learning", "a player that teaches itself", "..../-++-/=++=", needs=(9,)),
    Lesson(SEARCH, 14, "lesson14", "14_neural_network", "A neural network", "learn the features too", ".#../x#.o/.#..", needs=(13,)),
    Lesson(SEARCH, None, "own_player", "project_your_own_player", "Your own player", "make it strong", "...#/.xxo/xoox"),
    Lesson(SEARCH, None, "own_solver", "project_your_own_solver", "Your own solver", "prove who wins", "####/###./#..."),
    Lesson(TOOLS, 15, "lesson15", "15_drawing_the_board", "Drawing the board", "a picture is text", ".<>./..../.xo.", needs=(1, 2, 4)),
    Lesson(TOOLS, 16, "lesson16", "16_buttons", "Buttons", "a click calls a function", "####/..../.xo.", needs=(15, 5)),
    Lesson(TOOLS, 17, "lesson17", "17_testing", "Testing", "code that checks code", "✓✓✓✓/✓✓✗✓/✓✓✓✓", needs=(5,)),
]
# fmt: on


def notebook_files() -> list[Path]:
    """Return the kit's notebooks: the lessons in order, and then the notebook for playing."""
    return [*(lesson.file for lesson in SYLLABUS), kit_folder("notebooks") / f"{PLAY}.ipynb"]


def heading_of(notebook: str) -> str:
    """Return the number and title of a kit's lesson. For any other name, make a title from it.

    >>> heading_of("09_alpha_beta"), heading_of("week_5")
    ('9. Alpha-beta', 'Week 5')
    """
    headings = {lesson.notebook: lesson.heading for lesson in SYLLABUS}
    return headings.get(notebook, notebook.replace("_", " ").strip().capitalize())
