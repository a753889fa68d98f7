"""The controls that choose the board, and who plays each letter."""

from functools import partial

import ipywidgets

from adjoin.computer.players import LEVELS, Player
from adjoin.computer.referee import PlayerFunction, player_name
from adjoin.files import bundled_names
from adjoin.game import Game
from adjoin.widgets.panels import BoardView, faint, heading, stack
from adjoin.widgets.table import Seat, Table
from adjoin.widgets.view import html

PERSON = "person"
OWN_BOARD = "your own"


class Seating:
    def __init__(self, view: BoardView, table: Table) -> None:
        self._view, self._table = view, table
        games = {name: Game.bundled(name) for name in bundled_names()}
        names = sorted(games, key=lambda name: games[name].puzzle is not None)
        self._names = {games[name].start: name for name in names}
        self._own_game = table.game
        #: What each word in a seat's list stands for. Players that were seated once stay on offer.
        self._choices: dict[str, Seat] = {PERSON: None, **{level: level for level in LEVELS}}

        self.picker = view.watch(ipywidgets.Dropdown(description="Board"), self._pick)
        self.seats: dict[str, ipywidgets.Dropdown] = {}
        self._about, self._seat_list = html(), stack()
        self.widget = stack(heading("Game"), self.picker, self._about, self._seat_list)

    def render(self) -> None:
        game, seats = self._table.game, self._table.seats
        if game.start not in self._names:
            self._own_game = game
        own = [OWN_BOARD] if self._own_game.start not in self._names else []
        _offer(self.picker, [*own, *self._names.values()], self._names.get(game.start, OWN_BOARD))
        self._about.value = faint(game.description)

        if list(self.seats) != list(seats):
            self.seats = {letter: self._seat_control(letter) for letter in seats}
            self._seat_list.children = list(self.seats.values())
        words = {letter: self._word_for(seat) for letter, seat in seats.items()}
        for letter, control in self.seats.items():
            _offer(control, list(self._choices), words[letter])

    def _pick(self, name: str) -> None:
        self._table.open(self._own_game if name == OWN_BOARD else Game.bundled(name))

    def _seat_control(self, letter: str) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=f"Player {letter}")
        return self._view.watch(control, partial(self._sit, letter))

    def _sit(self, letter: str, word: str) -> None:
        self._table.seat(letter, self._choices[word])

    def _word_for(self, seat: PlayerFunction | None) -> str:
        if seat is None or isinstance(seat, Player):
            return seat.level if seat else PERSON
        word = player_name(seat)
        while self._choices.setdefault(word, seat) != seat:
            word += "'"  # two functions may share a name
        return word


def _offer(control: ipywidgets.Dropdown, options: list[str], chosen: str) -> None:
    if list(control.options) != options:
        control.options = options
    control.value = chosen
