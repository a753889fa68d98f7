"""Going through a game afterwards: who stood to win, and the verdict on each move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, overload

from adjoin.board import Board
from adjoin.computer.compiled.runtime import Unavailable
from adjoin.computer.limit import Limit
from adjoin.computer.search.evaluation import estimate, shares
from adjoin.computer.solver.book import book_entry
from adjoin.computer.solver.bounds import preparation_for
from adjoin.computer.solver.solver import Solver
from adjoin.computer.solver.values import Outcome, Value, opponent_of
from adjoin.game import Game
from adjoin.grid import Cell
from adjoin.pictures import palette
from adjoin.pictures.board import draw
from adjoin.pictures.charts import Advantage, advantage_chart
from adjoin.pictures.markup import Picture, escaped, tag
from adjoin.running.guard import Stop
from adjoin.words import pluralise

FIRST_SLICE = 0.02  # seconds for a position in the first round; each round allows four times more
SEARCHING = 0.97  # of the time; the rest is for drawing conclusions
GLANCE = 0.5  # seconds for what needs no search, however short the review
MISTAKES_DRAWN = 6
_WORTH = {"loss": -1, "draw": 0, "win": 1}


@dataclass(frozen=True)
class Verdict:
    """One move, judged.

    `best` holds the moves that are proved to end as well as any: all the winning ones, or else
    all the drawing ones. `blunder` is True if the move gave away a win or a draw, False if it did
    not, and None if that is unproved. Among three or more players, a blunder is a missed win or a
    missed block.
    """

    number: int
    letter: str
    cell: Cell
    best: tuple[Cell, ...]
    blunder: bool | None
    name: str
    remark: str
    advice: str = ""

    @property
    def label(self) -> str:
        """The move as a list shows it."""
        mark = {True: f" ?? {self.remark}", False: "", None: f" ({self.remark})"}[self.blunder]
        return f"{self.number}. {self.letter} {self.name}{mark}"

    @property
    def sentence(self) -> str:
        played = f"Move {self.number}: {self.letter} played {self.name}"
        remark = f"({self.remark})" if self.blunder is None else f"and {self.remark}"
        return f"{played} {remark}. {self.advice}".strip()


def judge(
    number: int,
    board: Board,
    cell: Cell,
    before: Outcome | None,
    outcomes: Mapping[Cell, Outcome],
) -> Verdict:
    """The verdict, given the mover's proved outcome before the move and after some of the moves."""
    if len(board.players) > 2:
        return _among_many(number, board, cell)
    wins, after = board.winning_moves(), outcomes.get(cell)
    best = [move for move, outcome in outcomes.items() if outcome == before]
    if before == "loss":
        best, after = board.legal_moves(), "loss"
    best.sort(key=lambda move: (move not in wins, abs(2 * move[1] - board.columns + 1), move))

    def verdict(blunder: bool | None, remark: str, advice: str = "") -> Verdict:
        name = board.move_name(cell)
        return Verdict(number, board.turn, cell, tuple(best), blunder, name, remark, advice)

    if cell in wins:
        return verdict(False, "won")
    if before is None or after is None:
        return verdict(None, "unproved", _better(board, wins, "would have won at once"))
    if _WORTH[after] == _WORTH[before]:
        kept = {"win": "kept the win", "draw": "held the draw", "loss": "was lost whatever it did"}
        return verdict(False, kept[before], _better(board, wins, "would have won at once"))
    would = "would have won at once" if wins else f"would have kept the {before}"
    remark = "turned a win into a loss" if (before, after) == ("win", "loss") else ""
    return verdict(True, remark or f"gave away the {before}", _better(board, best, would))


def _among_many(number: int, board: Board, cell: Cell) -> Verdict:
    """Nothing can be forced here, so only what happens on the very next move is judged."""
    best, blunder, remark, would = board.winning_moves(), None, "unproved", ""
    if cell in best:
        blunder, remark = False, "won"
    elif best:
        blunder, remark, would = True, "missed a win", "would have won at once"
    elif (after := board.play(cell)).winning_moves():
        # Without gravity no move opens a new win for the next player, so only a block can help.
        tries = board.legal_moves() if board.gravity else after.winning_moves()[:1]
        best = [move for move in tries if not board.play(move).winning_moves()]
        if best:
            missed = board.winning_moves(after.turn)
            blunder, remark = True, "missed a block" if missed else f"opened a win for {after.turn}"
            would = f"would have stopped {after.turn} from winning next"
    advice = _better(board, best, would) if blunder else ""
    name = board.move_name(cell)
    return Verdict(number, board.turn, cell, tuple(best), blunder, name, remark, advice)


def _better(board: Board, moves: list[Cell], would: str) -> str:
    return f"{board.move_name(moves[0]).capitalize()} {would}." if moves else ""


class Review(Sequence[Verdict]):
    """One `Verdict` a move. In a notebook it shows as a chart, and a picture of each mistake."""

    def __init__(
        self, game: Game, verdicts: list[Verdict], standings: list[Advantage], unseen: int
    ) -> None:
        self.game = game
        self._unseen = unseen
        self._verdicts = verdicts
        self._standings = standings

    @classmethod
    def begun(cls, game: Game) -> "Review":
        """The review before any search."""
        return _Findings(game, Limit(GLANCE)).review()

    @property
    def mistakes(self) -> list[int]:
        """Where in the review the blunders are."""
        return [place for place, verdict in enumerate(self) if verdict.blunder]

    @property
    def summary(self) -> str:
        if len(self.game.board.players) > 2:
            found = pluralise(len(self.mistakes), "mistake")
            if self._unseen:
                found += f" in the last {len(self) - self._unseen} moves; time ran out there"
            return f"{found}. With three or more players only missed wins and blocks are marked."
        words = f"{pluralise(len(self.mistakes), 'move')} of {len(self)} gave away a win or a draw."
        if unproved := sum(verdict.blunder is None for verdict in self):
            words += f" {pluralise(unproved, 'move')} could not be judged in the time."
        return words

    def chart(self, cursor: int | None = None) -> Picture:
        return advantage_chart(self._standings, self.game.board.players, self.mistakes, cursor)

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
    limit = Limit(seconds * SEARCHING, stop=stop)
    findings = _Findings(game.copy(), Limit(max(GLANCE, limit.seconds_left)))
    if len(game.board.players) == 2:
        if not _is_in_book(game) and _waited_for_compile(game, limit):
            limit = Limit(seconds * SEARCHING, stop=stop)
        for _ in findings.prove(solver, limit):
            if on_progress:
                on_progress(findings.review())
    return findings.review()


def _is_in_book(game: Game) -> bool:
    """Whether the opening book alone can judge every move."""
    choices = (board.play(cell) for board in game.positions() for cell in board.legal_moves())
    return all(
        board.is_over or board.winning_moves() or book_entry(board) is not None for board in choices
    )


def _waited_for_compile(game: Game, limit: Limit) -> bool:
    """Load the compiled search. Reading its cache counts as time, but compiling does not."""
    preparation = preparation_for(game.start)
    if preparation is None:
        return False
    try:
        while not preparation.compiling:
            if preparation.wait(Limit(0)) or limit.reached():
                return False
        return preparation.wait(Limit(stop=limit.stop))
    except Unavailable:
        return True


class _Findings:
    """What is proved so far about each position of a game, and about the moves from it."""

    def __init__(self, game: Game, limit: Limit) -> None:
        """Glance at each position, from the last one back. A huge game may not get to its first."""
        self.game = game
        self.boards = list(game.positions())
        self.before: list[Outcome | None] = [None] * len(self.boards)
        self.after: list[dict[Cell, Outcome]] = [{} for _ in self.boards]
        self._changed: set[int] = set()
        self._standings = [Advantage(None, 0, proved=False)] * len(self.boards)
        self._verdicts = [
            Verdict(place + 1, board.turn, cell, (), None, board.move_name(cell), "unproved")
            for place, (board, cell) in enumerate(zip(self.boards, game.moves, strict=False))
        ]
        for place, board in reversed(list(enumerate(self.boards))):
            if board.is_over:
                self._learn(place, "loss" if board.winner else "draw")
            for cell in board.winning_moves():
                self._learn_move(place, cell, "win")
            self._conclude(place)
            self._unseen = place
            if limit.reached():
                break

    def prove(self, solver: Solver, limit: Limit) -> Iterator[None]:
        """Search in rounds, from the last move back, since late positions help with early ones.

        Each round first settles who stood to win, and then which moves were best.
        """
        places, most = range(len(self.boards) - 1, -1, -1), FIRST_SLICE

        def allowed() -> dict[str, Any]:
            seconds = min(most, limit.seconds_left)
            # Unlike the solver's own clock, this stop goes on counting while the search compiles.
            return {"seconds": seconds, "stop": limit, "distance": False}

        while not limit.reached() and not all(map(self._is_settled, places)):
            for place in places:
                if self.before[place] is None and not limit.reached():
                    self._learn(place, solver.solve(self.boards[place], **allowed()).outcome)
            yield
            for place in places:
                if self.before[place] and not limit.reached() and not self._is_settled(place):
                    for cell, value in solver.analyse(self.boards[place], **allowed()).items():
                        self._learn_move(place, cell, value.outcome)
            yield
            most *= 4

    def review(self) -> Review:
        for place in list(self._changed):
            self._conclude(place)
        return Review(self.game, list(self._verdicts), list(self._standings), self._unseen)

    def _conclude(self, place: int) -> None:
        board, before = self.boards[place], self.before[place]
        self._changed.discard(place)
        self._standings[place] = _standing(board, before)
        if place < len(self._verdicts):
            cell = self._verdicts[place].cell
            self._verdicts[place] = judge(place + 1, board, cell, before, self.after[place])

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
        self._changed.add(place)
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
            self._changed.add(place)
            if outcome == "win":
                self._learn(place, "win")


def _standing(board: Board, outcome: Outcome | None) -> Advantage:
    """Who stands to win this position: proved if possible, and otherwise by a rule of thumb."""
    if board.is_over:
        return Advantage(board.winner, 1, proved=True)
    if len(board.players) > 2:
        if outcome == "win":
            return Advantage(board.turn, 1, proved=True)
        chances = shares(board)
        leader = max(chances, key=lambda letter: chances[letter])
        return Advantage(leader, chances[leader], proved=False)
    rival = opponent_of(board)
    if outcome is not None:
        return Advantage({"win": board.turn, "loss": rival}.get(outcome), 1, proved=True)
    lead = estimate(board)
    return Advantage(board.turn if lead >= 0 else rival, abs(lead), proved=False)
