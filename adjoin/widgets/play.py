"""The play widget: a view of a `Table` and its `Coach`."""

from collections.abc import Mapping

import ipywidgets

from adjoin.files.sources import Source, game_from
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.svg.picture import Picture
from adjoin.widgets.coach import Coach
from adjoin.widgets.filing import Filing
from adjoin.widgets.overlays import coached_notes, coached_picture, legend
from adjoin.widgets.panels import BoardView, faint, heading, stack
from adjoin.widgets.reviewing import ReviewPanel
from adjoin.widgets.seating import Seating
from adjoin.widgets.table import Seat, Table
from adjoin.widgets.view import html, row, set_idle, set_shown


class PlayView(BoardView):
    """A game to play by clicking. `game` is the game so far."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, self._click)
        self.table = table
        self.coach = coach = Coach(table)
        self.seating = Seating(self, table)
        self.filing = Filing(self, lambda: table.game, table.open, "my-game.m")
        self.reviewing = ReviewPanel(self, coach)
        self._drawn = (table.game, len(table.game.moves))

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
            below=[self._buttons, self._watching, self.reviewing.buttons],
            side=[self._settings, self.reviewing.widget],
        )
        # Taken before the computer can move, so that a stored notebook is always the same.
        self._first_still: Picture | None = self._picture_with_notes()
        table.start()

    @property
    def game(self) -> Game:
        return self.table.game

    def still(self) -> Picture:
        first, self._first_still = self._first_still, None
        return first or self._picture_with_notes()

    def is_waiting(self) -> bool:
        return self.table.is_thinking or bool(self.coach.busy_with)

    def close(self) -> None:
        if hasattr(self, "coach") and self.table.watchers:
            self.table.watchers.clear()
            self.coach.close()
        super().close()

    def render(self) -> None:
        self._render_board()
        table, reviewing = self.table, self.coach.review is not None
        notices = [getattr(seat, "notice", "") for seat in table.seats.values()]
        self.show_notes([*table.notes, *coached_notes(self.coach)], notices)
        set_idle(self._undo, not table.can_undo)
        set_idle(self._redo, not table.game.undone)
        self._pause.description = "Resume" if table.paused else "Pause"
        held_up = table.computers_turn and (table.is_watched or table.paused)
        set_shown(self._watching, held_up and not reviewing)
        set_shown(self._buttons, not reviewing)
        set_shown(self._settings, not reviewing)
        self._legend.value = faint(legend(self.coach))
        for panel in (self.seating, self.filing, self.reviewing):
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
        if review is not None:
            moves = self.coach.cursor
            shown = f"before move {moves + 1}" if moves < len(review) else "the last position"
            self.show_status(board, None, f"Review: {shown}")
        else:
            self.show_status(
                board, board.winner if board.is_over else board.turn, self.table.status
            )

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


def open_table(board: Source, computer: Mapping[str, Seat] | None) -> PlayView:
    return PlayView(Table(game_from(board), computer))
