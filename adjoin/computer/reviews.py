"""Going through a game afterwards: who stood to win, and which moves gave that away."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any, overload

from adjoin.board import Board
from adjoin.computer.book import book_entry
from adjoin.computer.budget import Stop
from adjoin.computer.fast.runtime import Limits
from adjoin.computer.judgement import estimate, shares
from adjoin.computer.provers import preparation_for
from adjoin.computer.solver import Solver
from adjoin.computer.values import Outcome, Value, opponent_of
from adjoin.computer.verdicts import Verdict, judge
from adjoin.game import Game
from adjoin.grid import Cell, counted
from adjoin.svg import palette
from adjoin.svg.board import draw
from adjoin.svg.fortunes import Standing, fortunes
from adjoin.svg.markup import escaped, tag
from adjoin.svg.picture import Picture

FIRST_SLICE = 0.02  # seconds for a position in the first round; each round allows four times more
SEARCHING = 0.97  # of the time; the rest is for drawing conclusions
MISTAKES_DRAWN = 6


class Review(Sequence[Verdict]):
    """One `Verdict` a move. In a notebook it shows as a chart, and a picture of each mistake."""

    def __init__(self, game: Game, verdicts: list[Verdict], standings: list[Standing]) -> None:
        self.game = game
        self._verdicts = verdicts
        self._standings = standings

    @classmethod
    def begun(cls, game: Game) -> "Review":
        """The review before any search."""
        return _Findings(game).review()

    @property
    def mistakes(self) -> list[int]:
        """Where in the review the blunders are."""
        return [place for place, verdict in enumerate(self) if verdict.blunder]

    @property
    def summary(self) -> str:
        if len(self.game.board.players) > 2:
            found = counted(len(self.mistakes), "mistake")
            return f"{found}. With three or more players only missed wins and blocks are marked."
        words = f"{counted(len(self.mistakes), 'move')} of {len(self)} gave away a win or a draw."
        if unproved := sum(verdict.blunder is None for verdict in self):
            words += f" {counted(unproved, 'move')} could not be judged in the time."
        return words

    def chart(self, cursor: int | None = None) -> Picture:
        return fortunes(self._standings, self.game.board.players, self.mistakes, cursor)

    def picture(self, moves: int, cell_size: float | None = None) -> Picture:
        """The position after so many moves, with the move that came next and any better ones."""
        board = self.game.copy(moves).board
        if moves == len(self):
            return draw(board, cell_size=cell_size)
        verdict = self[moves]
        better = verdict.best if verdict.blunder else ()
        tints = dict.fromkeys(better, palette.GOOD_TINT)
        return draw(
            board,
            ghosts={verdict.cell: verdict.letter},
            highlight=better[:1],
            tints=tints | ({verdict.cell: palette.BAD_TINT} if verdict.blunder else {}),
            notes=dict.fromkeys(better, "better")
            | ({verdict.cell: "??"} if verdict.blunder else {}),
            cell_size=cell_size,
        )

    @overload
    def __getitem__(self, place: int) -> Verdict: ...
    @overload
    def __getitem__(self, place: slice) -> list[Verdict]: ...
    def __getitem__(self, place: int | slice) -> Verdict | list[Verdict]:
        return self._verdicts[place]

    def __len__(self) -> int:
        return len(self._verdicts)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *(self[place].sentence for place in self.mistakes)])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        earlier, drawn = self.mistakes[:-MISTAKES_DRAWN], self.mistakes[-MISTAKES_DRAWN:]
        size = max(12, min(34, 240 // self.game.board.columns))
        cards = (
            tag(
                "div",
                self.picture(place, size).html,
                tag("p", escaped(self[place].sentence)),
                style="display:inline-block;vertical-align:top;width:270px;margin:0 14px 8px 0",
            )
            for place in drawn
        )
        lines = [self.summary, *(self[place].sentence for place in earlier)]
        page = self.chart().html + "".join(tag("p", escaped(line)) for line in lines)
        return {"text/html": page + "".join(cards), "text/plain": repr(self)}


def review(game: Game, seconds: float = 10) -> Review:
    """Judge every move of a game, in `seconds` in all. What is unproved by then is marked so.

    The very first search on a machine also waits, and says so, while the solver compiles.

    >>> game = Game(Board.empty(3, 3, connect=3), [(1, 1), (0, 1), (0, 0)])
    >>> [move.blunder for move in review(game)]
    [False, True, False]
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"review needs a Game, which knows its moves, not a {type(game).__name__}. "
            "A play widget has one as .game, and adjoin.load gives one."
        )
    if not (isinstance(seconds, Real) and seconds >= 0):
        raise ValueError(f"seconds is a number, 0 or more, not {seconds!r:.60}.")
    return review_with(Solver(), game, seconds)


def review_with(
    solver: Solver,
    game: Game,
    seconds: float,
    stop: Stop | None = None,
    on_progress: Callable[[Review], object] | None = None,
) -> Review:
    """`review` with a given solver, a way to stop, and the review so far after each round."""
    limits = Limits.after(seconds * SEARCHING, stop)
    findings = _Findings(game.copy())
    if len(game.board.players) == 2:
        if not _is_in_book(game) and _waited_for_compile(game, limits):
            limits = Limits.after(seconds * SEARCHING, stop)
        for _ in findings.prove(solver, limits):
            if on_progress:
                on_progress(findings.review())
    return findings.review()


def _is_in_book(game: Game) -> bool:
    """Whether the opening book alone can judge every move."""
    choices = (board.play(cell) for board in game.positions() for cell in board.legal_moves())
    return all(
        board.is_over or board.winning_moves() or book_entry(board) is not None for board in choices
    )


def _waited_for_compile(game: Game, limits: Limits) -> bool:
    """Load the compiled search. Reading its cache counts as time, but compiling does not."""
    preparation = preparation_for(game.start)
    if preparation is None:
        return False
    while not preparation.compiling:
        if preparation.wait(Limits.after(0)) or limits.reached():
            return False
    return preparation.wait(Limits(stop=limits.stop))


class _Findings:
    """What is proved so far about each position of a game, and about the moves from it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.boards = list(game.positions())
        self.before: list[Outcome | None] = [None] * len(self.boards)
        self.after: list[dict[Cell, Outcome]] = [{} for _ in self.boards]
        for place, board in enumerate(self.boards):
            if board.is_over:
                self._learn(place, "loss" if board.winner else "draw")
            for cell in board.winning_moves():
                self._learn_move(place, cell, "win")

    def prove(self, solver: Solver, limits: Limits) -> Iterator[None]:
        """Search in rounds, from the last move back, since late positions help with early ones.

        Each round first settles who stood to win, and then which moves were best.
        """
        places, most = range(len(self.boards) - 1, -1, -1), FIRST_SLICE

        def allowed() -> dict[str, Any]:
            seconds = min(most, limits.seconds_left())
            # Unlike the solver's own clock, this stop goes on counting while the search compiles.
            return {"seconds": seconds, "stop": _Reached(limits), "distance": False}

        while not limits.reached() and not all(map(self._is_settled, places)):
            for place in places:
                if self.before[place] is None and not limits.reached():
                    self._learn(place, solver.solve(self.boards[place], **allowed()).outcome)
            yield
            for place in places:
                if self.before[place] and not self._is_settled(place) and not limits.reached():
                    for cell, value in solver.analyse(self.boards[place], **allowed()).items():
                        self._learn_move(place, cell, value.outcome)
            yield
            most *= 4

    def review(self) -> Review:
        verdicts = [
            judge(place + 1, self.boards[place], cell, self.before[place], self.after[place])
            for place, cell in enumerate(self.game.moves)
        ]
        return Review(self.game, verdicts, list(map(_standing, self.boards, self.before)))

    def _is_settled(self, place: int) -> bool:
        if self.before[place] is None:
            return False
        if self.before[place] == "loss" or place == len(self.game.moves):
            return True
        return len(self.after[place]) == len(self.boards[place].legal_moves())

    def _learn(self, place: int, outcome: Outcome | None) -> None:
        if outcome is None or self.before[place] is not None:
            return
        self.before[place] = outcome
        moves = self.game.moves
        if place > 0:
            self._learn_move(
                place - 1, moves[place - 1], Value(outcome).for_previous_mover().outcome
            )
        if outcome == "loss" and place < len(moves):
            self._learn(place + 1, "win")

    def _learn_move(self, place: int, cell: Cell, outcome: Outcome | None) -> None:
        if outcome is not None:
            self.after[place][cell] = outcome
            if outcome == "win":
                self._learn(place, "win")


class _Reached:
    """Limits in the shape of an event."""

    def __init__(self, limits: Limits) -> None:
        self.is_set = limits.reached


def _standing(board: Board, outcome: Outcome | None) -> Standing:
    """Who stands to win this position: proved if possible, and otherwise by a rule of thumb."""
    if board.is_over:
        return Standing(board.winner, 1, proved=True)
    if len(board.players) > 2:
        if outcome == "win":
            return Standing(board.turn, 1, proved=True)
        chances = shares(board)
        leader = max(chances, key=lambda letter: chances[letter])
        return Standing(leader, chances[leader], proved=False)
    rival = opponent_of(board)
    if outcome is not None:
        return Standing({"win": board.turn, "loss": rival}.get(outcome), 1, proved=True)
    lead = estimate(board)
    return Standing(board.turn if lead >= 0 else rival, abs(lead), proved=False)
