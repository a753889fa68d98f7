"""The play widget: a view of a `Table` and its `Coach`, with its seats and its review."""

from collections.abc import Mapping
from functools import partial

import ipywidgets

from adjoin.files import bundled_names
from adjoin.files.disk import Source, game_from
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.pictures.markup import Picture
from adjoin.widgets.model import Note
from adjoin.widgets.panels import BoardView, Filing, faint, heading, note_html, stack
from adjoin.widgets.play.autosave import Keeper, unfinished_games
from adjoin.widgets.play.coach import Coach, coached_notes, coached_picture, legend
from adjoin.widgets.play.seats import Seat
from adjoin.widgets.play.table import Table
from adjoin.widgets.view import html, row, set_class, set_idle, set_shown
from adjoin.words import pluralise

OWN_BOARD = "your own"


class PlayView(BoardView):
    """A game to play by clicking. `game` is the game so far."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, self._click)
        self.table = table
        self.coach = coach = Coach(table)
        self.seating = Seating(self, table)
        self.filing = Filing(self, lambda: table.game, table.open, "my-game.m")
        self.reviewing = ReviewPanel(self, coach)
        self.other_games = OtherGames(self, table)
        self._drawn = (table.game, len(table.game.moves))
        self.surface.add_class("adjoin-single-clicks")  # a double click is one move, not two

        self._undo, self._redo = self.button("Undo", table.undo), self.button("Redo", table.redo)
        self._pause = self.button("Pause", lambda: table.pause(not table.paused))
        self._step = self.button("Step", table.step)
        self._buttons = row(
            self.button("New game", table.new_game),
            self._undo,
            self._redo,
            self.button("Hint", coach.ask_for_hint),
            self.button("Review", coach.open_review),
        )
        self._watching = row(self._pause, self._step)
        self.threats, self.values = self._overlay("Threats"), self._overlay("Move values")
        self._legend = html()
        overlays = stack(heading("Show"), row(self.threats, self.values), self._legend)
        self._settings = stack(self.seating.widget, overlays, self.filing.widget)
        self.lay_out(
            below=[self._buttons, self._watching, self.reviewing.buttons, self.other_games.widget],
            side=[self._settings, self.reviewing.widget],
        )
        # Taken before the computer can move, so that a stored notebook is always the same.
        self._first_still: Picture | None = self._picture_with_notes()
        table.start()
        with table.background.lock:
            Keeper(table)

    @property
    def game(self) -> Game:
        return self.table.game

    def still(self) -> Picture:
        first, self._first_still = self._first_still, None
        return first or self._picture_with_notes()

    def is_waiting(self) -> bool:
        return self.table.is_thinking or bool(self.coach.busy_with)

    def close(self) -> None:
        if hasattr(self, "coach"):
            self.table.close()
            self.coach.close()
        super().close()

    def render(self) -> None:
        self._render_board()
        table, reviewing = self.table, self.coach.review is not None
        notices = [getattr(seat, "notice", "") for seat in table.seats.values()]
        question = [Note(table.question, "warning")] if table.question and not reviewing else []
        self.show_notes([*table.notes, *question, *coached_notes(self.coach)], notices)
        set_idle(self._undo, not table.can_undo)
        set_idle(self._redo, not table.game.undone)
        self._pause.description = "Resume" if table.paused else "Pause"
        held_up = table.computers_turn and (table.is_watched or table.paused)
        set_shown(self._watching, (held_up or bool(table.question)) and not reviewing)
        set_shown(self._step, table.computers_turn)
        set_shown(self.other_games.widget, not reviewing)
        set_shown(self._buttons, not reviewing)
        set_shown(self._settings, not reviewing)
        self._legend.value = faint(legend(self.coach))
        for panel in (self.seating, self.filing, self.reviewing, self.other_games):
            panel.render()

    def _render_board(self) -> None:
        game, board, review = self.game, self.game.board, self.coach.review
        one_move_on = self._drawn == (game, len(game.moves) - 1)
        self._drawn = (game, len(game.moves))
        may_move = not (board.is_over or self.table.computers_turn) and review is None
        self.surface.show(
            board,
            coached_picture(self.coach),
            by_column=board.gravity,
            preview=board.turn if may_move else None,
            animate=one_move_on,
        )
        failed = self.table.solved is False and not self.table.computers_turn and review is None
        set_class(self.stage, "adjoin-unsolved", failed)
        if review is not None:
            moves = self.coach.cursor
            shown = f"before move {moves + 1}" if moves < len(review) else "the last position"
            self.show_status(board, None, f"Review: {shown}")
        else:
            letter = board.winner if board.is_over else board.turn
            self.show_status(board, None if failed else letter, self.table.status)

    def _picture_with_notes(self) -> Picture:
        picture = coached_picture(self.coach)
        notes = (note.text for note in self.table.notes)
        return Picture(picture.svg, "\n".join([picture.text, *notes]))

    def _click(self, cell: Cell) -> None:
        if self.coach.review is None:
            self.table.play(cell)
        else:
            self.table.tell("This is the review. Press Play from here to make moves.")

    def _overlay(self, name: str) -> ipywidgets.Checkbox:
        def switched(_: bool) -> None:
            self.coach.show(threats=self.threats.value, values=self.values.value)

        return self.watch(ipywidgets.Checkbox(description=name, indent=False), switched)


class Seating:
    """The lists that choose the board, and who sits in each seat."""

    def __init__(self, view: BoardView, table: Table) -> None:
        self._view, self._table = view, table
        games = {name: Game.bundled(name) for name in bundled_names()}
        names = sorted(games, key=lambda name: games[name].puzzle is not None)
        self._names = {games[name].start: name for name in names}
        self._own_game = table.game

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
        roster = self._table.roster
        words = {letter: roster.word_for(seat) for letter, seat in seats.items()}
        for letter, control in self.seats.items():
            _offer(control, list(dict.fromkeys([*roster.words, words[letter]])), words[letter])

    def _pick(self, name: str) -> None:
        self._table.open(self._own_game if name == OWN_BOARD else Game.bundled(name))

    def _seat_control(self, letter: str) -> ipywidgets.Dropdown:
        control = ipywidgets.Dropdown(description=f"Player {letter}")
        return self._view.watch(control, partial(self._sit, letter))

    def _sit(self, letter: str, word: str) -> None:
        self._table.seat(letter, self._table.roster.named(word))


def _offer(control: ipywidgets.Dropdown, options: list[str], chosen: str) -> None:
    if list(control.options) != options:
        control.options = options
    control.value = chosen


class OtherGames:
    """The ways back: to the game of an earlier sitting, and to the one that this game replaced."""

    def __init__(self, view: BoardView, table: Table) -> None:
        self._table = table
        last = next(unfinished_games(), None)
        self._offered_beside = (table.game, table.game.moves) if last else None
        button = view.button("Continue last game", self._continue, button_style="primary")
        self._offer = row(button, html(faint(_summary(last) if last else "")))
        self._back = view.button("Bring back the previous game", table.bring_back)
        self.widget = row(self._offer, self._back)

    def render(self) -> None:
        table = self._table
        if self._offered_beside:
            game, moves = self._offered_beside
            if table.game is not game or (table.is_begun and game.moves != moves):
                self._offered_beside = None
        set_shown(self._offer, self._offered_beside is not None)
        set_shown(self._back, bool(table.earlier))

    def _continue(self) -> None:
        self._offered_beside = None
        if games := list(unfinished_games()):  # read again: another widget may have played on
            self._table.open(games[0], "Here is your last game.", earlier=games[:0:-1])
        else:
            self._table.tell("That game has been finished or removed since.")


def _summary(game: Game) -> str:
    board = game.board
    return f"{board.rows} x {board.columns}, {pluralise(len(game.moves), 'move')} so far"


class ReviewPanel:
    """A chart, a slider and a list of the moves, which all show the coach's cursor."""

    def __init__(self, view: BoardView, coach: Coach) -> None:
        self._coach = coach
        self.chart, self.summary, self.verdict = html(), html(), html()
        self.slider = view.watch(ipywidgets.IntSlider(description="Position"), coach.browse)
        self.moves = view.watch(ipywidgets.Select(description="Moves", rows=6), coach.browse)
        self._next = view.button("Next mistake", coach.next_mistake)
        self.buttons = row(
            self._next,
            view.button("Play from here", lambda: coach.close_review(play_from_here=True)),
            view.button("Back to the game", coach.close_review),
        )
        self.widget = stack(self.chart, self.summary, self.slider, self.moves, self.verdict)
        self.widget.add_class("adjoin-review")

    def render(self) -> None:
        review, cursor = self._coach.review, self._coach.cursor
        for widget in (self.widget, self.buttons):
            set_shown(widget, review is not None)
        if review is None:
            return
        working = "review" in self._coach.busy_with
        self.chart.value = review.chart(cursor).svg
        self.summary.value = faint("Working through the game…" if working else review.summary)
        self.slider.max = len(review)
        self.slider.value = cursor
        labels = [*(entry.label for entry in review), f"End: {review.game.board.status}"]
        self.moves.options = tuple((label, place) for place, label in enumerate(labels))
        self.moves.value = cursor
        self.verdict.value = ""
        if cursor < len(review):
            entry = review[cursor]
            verdict = Note(entry.sentence, "bad" if entry.blunder else "plain")
            self.verdict.value = note_html(verdict)
        set_idle(self._next, not review.mistakes)


def play(board: Source = None, *, computer: Mapping[str, Seat] | None = None) -> PlayView:
    """A game to play in a notebook. The widget's `game` is the game so far.

    `board` is a Board, a Game (which is copied), a bundled board's name or a file's, and by
    default the classic board. `computer` gives letters to levels or to your own functions, as in
    ``{"o": "easy"}``. By default every seat but the first is "medium"; ``{}`` means people only.
    A saved game brings its own seats, unless `computer` is given.
    """
    return PlayView(Table(game_from(board), computer))
