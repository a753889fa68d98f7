"""Who can sit at a table, and the word for each in the Player lists and in a saved game."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from inspect import isfunction

from adjoin.board import Board
from adjoin.computer.coach.hints import Defender
from adjoin.computer.contests.referee import PlayerFunction, player_name
from adjoin.computer.levels import LEVELS, Player, player
from adjoin.computer.solver.solver import Solver
from adjoin.grid import Cell
from adjoin.widgets.model import Sliced
from adjoin.widgets.sliced_solver import pondered_advice
from adjoin.words import join_words

#: A level's name, a player, or None for a person.
Seat = str | PlayerFunction | None

PERSON = "person"
DEFAULT_LEVEL = "medium"


@dataclass(frozen=True)
class Absent:
    """Holds the seat of a function that a saved game names, until it is defined again."""

    name: str

    def __call__(self, board: Board) -> Cell:
        raise NameError(f"{self.name} is not defined")


class PuzzleDefender(Defender):
    """A defender that can also think in slices."""

    def thinking(self, board: Board) -> Sliced[Cell]:
        return (yield from pondered_advice(board, Solver(), seconds=3)).cell


class Roster:
    """A person, the levels, and every function that has sat at one table."""

    def __init__(self) -> None:
        self.defender = PuzzleDefender()
        self._functions: dict[str, PlayerFunction] = {}

    @property
    def words(self) -> list[str]:
        return [PERSON, *LEVELS, *self._functions]

    def word_for(self, seat: PlayerFunction | None) -> str:
        if seat is None or isinstance(seat, Player):
            return seat.level if seat else PERSON
        if isinstance(seat, Absent):
            return seat.name
        word = " ".join(re.findall(r"\w+", player_name(seat)))[:60].strip() or "function"
        while word in (PERSON, *LEVELS) or self._functions.setdefault(word, seat) != seat:
            word += "'"  # two players may share a name
        return word

    def named(self, word: str) -> PlayerFunction | None:
        """Who the word stands for. A function that has not sat here is sought in the notebook."""
        if word in self._functions:
            return self._functions[word]
        if word.lower() in (PERSON, *LEVELS):
            return None if word.lower() == PERSON else player(word.lower())
        if word == player_name(self.defender):
            return self.defender
        found = vars(sys.modules["__main__"]).get(word)
        # A file may come from anybody, so it cannot name something that was only imported.
        return found if isfunction(found) and found.__module__ == "__main__" else Absent(word)


def first_seats(players: str, computer: Mapping[str, Seat] | None) -> list[PlayerFunction | None]:
    """The seats, in the order of their turns, that `play(computer=...)` asks for."""
    if computer is None:
        computer = dict.fromkeys(players[1:], DEFAULT_LEVEL)
    if not isinstance(computer, Mapping):
        raise TypeError(
            f"computer= says who plays which letter, like computer={{{players[1]!r}: 'easy'}}."
        )
    for letter in computer:
        if letter not in list(players):
            raise ValueError(
                f"{letter!r} is not playing here. The players are {join_words(players)}."
            )
    return [as_player(computer.get(letter)) for letter in players]


def as_player(seat: Seat) -> PlayerFunction | None:
    if isinstance(seat, str):
        return player(seat)
    if seat is not None and not callable(seat):
        raise TypeError(
            f"A seat takes a level's name or a function, not {seat!r:.60}. "
            "Give the function itself, without calling it: my_player, not my_player(board)."
        )
    return seat
