"""The coach beside a table: hints, threats, move values and the review, and how they are shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from threading import Event, Lock
from typing import TypeVar

from adjoin.computer.coach.estimates import estimate_moves
from adjoin.computer.coach.hints import Hint, find_hint, threats
from adjoin.computer.coach.reviews import Review, review_with
from adjoin.computer.compiled.runtime import why_unavailable
from adjoin.computer.limit import Limit
from adjoin.computer.solver.solver import Solver
from adjoin.computer.solver.values import Value
from adjoin.grid import Cell, IllegalMoveError
from adjoin.pictures import palette
from adjoin.pictures.board import draw
from adjoin.pictures.markup import Picture
from adjoin.widgets.model import Note, Sliced
from adjoin.widgets.play.table import PAUSE, Table
from adjoin.widgets.sliced_solver import MOMENT, ponder, pondered_advice

T = TypeVar("T")

#: Seconds for a first look, for a hint, for the values and for a review. Without threads the values
#: hold up every click, so they are kept short.
_SECONDS = {
    True: {"glance": 0.3, "hint": 2.0, "values": 30.0, "review": 9.0},
    False: {"glance": 0.1, "hint": 1.5, "values": 0.1, "review": 5.0},
}


class Coach:
    """What is known about the table's position. All of it is dropped when the position changes."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.shows_threats = False
        self.shows_values = False
        self.hint: Hint | None = None
        self.values: dict[Cell, Value] = {}
        self.estimates: dict[Cell, float] = {}
        self.review: Review | None = None
        #: In a review, how many moves lead to the position that is shown.
        self.cursor = 0
        self.seconds = _SECONDS[table.background.threads]
        self._jobs: dict[str, Event] = {}
        self._subject = self._table_subject()
        self._valued = self._browsed = self._was_paused = False
        self._solver_lock = Lock()
        table.watchers.insert(0, self._follow)

    @property
    def busy_with(self) -> set[str]:
        """Which of "hint", "values" and "review" are still being worked out."""
        return set(self._jobs)

    def show(self, *, threats: bool, values: bool) -> None:
        with self.table.changing():
            self.shows_threats, self.shows_values = threats, values

    def ask_for_hint(self) -> None:
        with self.table.changing():
            board = self.table.game.board
            if board.is_over:
                raise IllegalMoveError("The game is over. Review shows where it was decided.")
            if self.table.is_thinking or self.review is not None:
                raise IllegalMoveError("A hint is for your own turn in the game.")
            self._cancel("values")  # it would hold the solver; it starts again afterwards

            def work(solver: Solver, stop: Event) -> Hint:
                return find_hint(board, solver, self.seconds["hint"], stop)

            sliced = pondered_advice(board, self._solver, self.seconds["hint"])
            self._start("hint", work, lambda hint: setattr(self, "hint", hint), sliced)

    def open_review(self) -> None:
        with self.table.changing():
            game = self.table.game.copy()
            if not game.moves:
                raise IllegalMoveError("There is nothing to review until a move has been made.")
            if self.review is None:
                self._was_paused = self.table.paused
            self.table.pause()
            self._cancel("values", "hint")
            self.review, self.cursor, self._browsed = Review.begun(game), len(game.moves), False

            def work(solver: Solver, stop: Event) -> Review:
                def so_far(partial: Review) -> None:
                    self._deliver(stop, lambda: setattr(self, "review", partial))

                return review_with(solver, game, self.seconds["review"], stop, so_far)

            def sliced(solver: Solver) -> Sliced[Review]:
                last_first = list(game.positions())[::-1]
                yield from ponder(solver, last_first, Limit(self.seconds["review"]))
                return review_with(solver, game, 2 * MOMENT)

            self._start("review", work, self._reviewed, sliced(self._solver))

    def browse(self, moves: int) -> None:
        """Show the position after so many moves of the reviewed game."""
        with self.table.changing():
            self.cursor, self._browsed = max(0, min(moves, len(self.table.game.moves))), True

    def next_mistake(self) -> None:
        with self.table.changing():
            if mistakes := self.review and self.review.mistakes:
                self.browse(next((n for n in mistakes if n > self.cursor), mistakes[0]))

    def close_review(self, *, play_from_here: bool = False) -> None:
        with self.table.changing():
            if self.review is not None:
                self._cancel("review")
                self.review = None
                if play_from_here:
                    self.table.rewind(self.cursor)
                else:
                    self.table.pause(self._was_paused)

    def close(self) -> None:
        """End all work, and let go of the solver's table."""
        with self.table.background.lock:
            self._cancel(*self._jobs)
            vars(self).pop("_solver", None)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(megabytes=64)  # A kernel also holds the computer's own tables.

    def _table_subject(self) -> object:
        return self.table.game, self.table.game.moves

    def _follow(self) -> None:
        """Keep up with the table. This runs before any view looks."""
        if self._subject != self._table_subject() or self.table.is_thinking:
            self._cancel(*self._jobs)
            self._subject, self._valued = self._table_subject(), False
            self.hint, self.review, self.values, self.estimates = None, None, {}, {}
        board = self.table.game.board
        has_values = len(board.players) == 2 and not board.is_over
        is_free = not (self._jobs or self.table.is_thinking) and self.review is None
        if not self.shows_values:
            self._cancel("values")
        elif has_values and is_free and not self._valued:
            self._work_out_values()

    def _work_out_values(self) -> None:
        board = self.table.game.board

        def work(solver: Solver, stop: Event) -> None:
            def proved(cell: Cell, value: Value) -> None:
                self._deliver(stop, lambda: self._learn(cell, value))

            if self.table.background.threads:
                stop.wait(PAUSE)  # redrawing now would cut the last piece's fall short
            guesses = estimate_moves(board, self.seconds["glance"], stop=stop)
            self._deliver(stop, lambda: setattr(self, "estimates", guesses))
            solver.analyse(board, self.seconds["values"], stop=stop, on_result=proved)

        self._start("values", work, lambda _: setattr(self, "_valued", True))

    def _learn(self, cell: Cell, value: Value) -> None:
        known = self.values.get(cell, value)
        if value.outcome is not None:
            self.values[cell] = replace(value, plies=value.plies or known.plies)

    def _reviewed(self, finished: Review) -> None:
        self.review = finished
        if finished.mistakes and not self._browsed:
            self.cursor = finished.mistakes[-1]

    def _start(
        self,
        name: str,
        work: Callable[[Solver, Event], T],
        finish: Callable[[T], None],
        sliced: Sliced[T] | None = None,
    ) -> None:
        """Do the `work` in the background, or where there are no threads, the same `sliced`."""
        solver = self._solver  # taken now, so that a late job cannot make another after `close`

        def alone(stop: Event) -> T:
            with self._solver_lock:  # a cancelled job may still be on its way out
                return work(solver, stop)

        def done(result: T) -> None:
            del self._jobs[name]
            finish(result)
            self.table.changed()

        self._cancel(name)
        if sliced is None or self.table.background.threads:
            self._jobs[name] = self.table.background.start(alone, done)
        else:
            self._jobs[name] = self.table.background.start_sliced(sliced, done)

    def _deliver(self, stop: Event, change: Callable[[], None]) -> None:
        def apply() -> None:
            change()
            self.table.changed()

        self.table.background.deliver(stop, apply)

    def _cancel(self, *names: str) -> None:
        for name in names:
            if job := self._jobs.pop(name, None):
                job.set()


def coached_picture(coach: Coach) -> Picture:
    """The board, with all that the coach has to show on it."""
    if coach.review is not None:
        return coach.review.picture(coach.cursor)
    board, hint = coach.table.game.board, coach.hint
    notes: dict[Cell, str] = {}
    tints: dict[Cell, str] = {}
    ghosts: dict[Cell, str] = {}
    if coach.shows_threats:
        for cell, letters in threats(board).items():
            ghosts[cell] = letters[0]
            if len(letters) > 1:
                notes[cell] = "+" + letters[1:]
    if coach.shows_values:
        notes |= {cell: f"≈{guess:+.1f}" for cell, guess in coach.estimates.items()}
    proved = {**(coach.values if coach.shows_values else {}), **(hint.values if hint else {})}
    for cell, value in proved.items():
        notes[cell], tints[cell] = str(value), palette.OUTCOME_TINTS[str(value.outcome)]
    if hint and hint.cell not in notes:
        ghosts[hint.cell], tints[hint.cell] = board.turn, palette.GOOD_TINT
    return draw(
        board,
        highlight=[hint.cell] if hint else (),
        lines=hint.lines if hint else (),
        notes=notes,
        tints=tints,
        ghosts=ghosts,
    )


def coached_notes(coach: Coach) -> list[Note]:
    board = coach.table.game.board
    if coach.review is not None:
        return []
    notes = [Note(coach.hint.reason)] if coach.hint else []
    if "hint" in coach.busy_with:
        notes.append(Note("Looking for the best move…"))
    if coach.shows_values and len(board.players) > 2:
        notes.append(Note("Moves have exact values only when there are two players."))
    return notes


def legend(coach: Coach) -> str:
    """How to read the overlays that are switched on."""
    board = coach.table.game.board
    sentences = []
    if coach.shows_threats:
        sentences.append("A dashed piece is a threat: that letter would complete a line there.")
    if coach.shows_values and len(board.players) == 2:
        sentences.append(
            "Coloured values are proved, and count the mover's own moves. "
            "≈ is only an estimate, from −1 (bad) to +1 (good)."
        )
        if coach.estimates and (reason := why_unavailable()):
            sentences.append(f"Few moves can be proved here, because {reason}.")
    return " ".join(sentences)
