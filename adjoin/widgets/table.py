"""A game in progress and who sits at it: the plain object behind the play widget."""

from collections.abc import Mapping
from threading import Event

from adjoin.board import Board
from adjoin.computer.hints import Defender
from adjoin.computer.players import player
from adjoin.computer.referee import PlayerError, PlayerFunction, ask_for_move, player_name
from adjoin.game import Game
from adjoin.grid import BoardError, Cell, IllegalMoveError, counted, listed
from adjoin.widgets.background import Background
from adjoin.widgets.model import Model, Note, check_fits

#: A level's name, a player, or None for a person.
Seat = str | PlayerFunction | None

DEFAULT_LEVEL = "medium"
PAUSE = 0.45  # seconds for a dropped piece to land before the reply redraws the board
WATCHING_PAUSE = 0.8
PATIENCE = 10  # seconds for a student's function, which is traced here and so runs slowly


class Table(Model):
    """The game, a person or a player for each letter, and the computer's thinking."""

    def __init__(
        self,
        game: Game,
        computer: Mapping[str, Seat] | None = None,
        background: Background | None = None,
    ) -> None:
        super().__init__(background)
        self.paused = False
        self._thinking: Event | None = None
        self._defenders: dict[str, PlayerFunction | None] = {}
        self.game = game
        # Seats are kept by their number, so that they carry over to a board with other letters.
        self._seats = _first_seats(game.board.players, computer)
        try:
            self._begin(game)
        except BoardError as too_large:
            self._begin(Game.bundled("classic"))
            self.notes = [Note(f"{too_large} Here is the classic board instead.", "bad")]
        if computer is not None:
            self._defenders.clear()

    @property
    def seats(self) -> dict[str, PlayerFunction | None]:
        """Who plays each letter. None is a person."""
        seated = zip(self.game.board.players, self._seats, strict=False)
        return {**dict(seated), **self._defenders}

    @property
    def is_thinking(self) -> bool:
        return self._thinking is not None

    @property
    def is_watched(self) -> bool:
        """Whether no person is playing."""
        return None not in self.seats.values()

    @property
    def computers_turn(self) -> bool:
        return not self.game.board.is_over and self.seats[self.game.board.turn] is not None

    @property
    def can_undo(self) -> bool:
        return self._moves_to_undo() > 0

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        board, seat = self.game.board, self.seats[self.game.board.turn]
        if (puzzle := self._puzzle_status()) and not self.computers_turn:
            return puzzle
        if board.is_over or seat is None:
            return board.status
        doing = "is thinking…" if self.is_thinking else "is paused."
        return f"{board.turn} ({player_name(seat)}) {doing}"

    def start(self) -> None:
        """Let the computer begin, if the first move is its own."""
        with self.background.lock:
            self._resume()
            self.changed()

    def play(self, cell: Cell) -> None:
        """A person's click on a cell. Under gravity only its column counts."""
        with self.changing():
            board = self.game.board
            if self.computers_turn:
                raise IllegalMoveError(f"It is {board.turn}'s turn, and the computer plays that.")
            self.game.play(board.landing(cell[1]) if board.gravity else cell)
            self._resume()

    def undo(self) -> None:
        """Go back to a person's last turn; when no person plays, one move, and pause."""
        with self.changing():
            if not (count := self._moves_to_undo()):
                raise IllegalMoveError("There is no move of yours to undo.")
            for _ in range(count):
                self.game.undo()
            self._resume(paused=self.is_watched)

    def redo(self) -> None:
        with self.changing():
            if not self.game.redo():
                raise IllegalMoveError("There is no undone move to redo.")
            while self.computers_turn and not self.is_watched and self.game.redo():
                pass
            self._resume(paused=self.is_watched)

    def rewind(self, moves: int) -> None:
        """Play on from the position after so many moves. Redo brings the later ones back."""
        with self.changing():
            while len(self.game.moves) > moves:
                self.game.undo()
            self._resume()

    def new_game(self) -> None:
        with self.changing():
            self.game = self.game.copy(moves=0)
            self._resume()

    def open(self, game: Game, message: str = "") -> None:
        """Carry on with another game, unless it is too large."""
        with self.changing():
            self._begin(game)
            self.notes[:0] = [Note(message, "good")] if message else []
            self._resume()

    def seat(self, letter: str, seat: Seat) -> None:
        """Give a letter to a level, a player, or (None) a person."""
        with self.changing():
            self._seats[self.game.board.players.index(letter)] = _as_player(seat)
            self._defenders.pop(letter, None)
            self._resume(paused=self.paused and self.is_watched)

    def pause(self, paused: bool = True) -> None:
        with self.changing():
            self._resume(paused)

    def step(self) -> None:
        """Let the computer make one move, and then pause."""
        with self.changing():
            self._resume(paused=True)
            self._think(pause=0.0)

    def _begin(self, game: Game) -> None:
        check_fits(game.board)
        self.game = game
        self.notes = [Note(warning, "warning") for warning in game.warnings]
        self._seats += self._seats[-1:] * (len(game.board.players) - len(self._seats))
        self._defenders = {}
        if game.puzzle:
            self._defenders = dict.fromkeys(game.board.players, Defender())
            self._defenders[game.start.turn] = None

    def _resume(self, paused: bool = False) -> None:
        """Cancel the search for the position that was, and begin one for the position that is."""
        if self._thinking:
            self._thinking.set()
        self._thinking, self.paused = None, paused
        if not paused:
            self._think(WATCHING_PAUSE if self.is_watched else PAUSE)

    def _think(self, pause: float) -> None:
        board, seat = self.game.board, self.seats[self.game.board.turn]
        if seat is None or board.is_over:
            return

        def choose(stop: Event) -> Cell | PlayerError:
            try:
                return ask_for_move(seat, board, stop=stop, patience=PATIENCE)
            except PlayerError as error:
                return error

        self._thinking = self.background.start(choose, lambda c: self._land(board, c), pause=pause)

    def _land(self, board: Board, choice: Cell | PlayerError) -> None:
        if isinstance(choice, PlayerError):
            cure = f"Choose another player for {board.turn}, or press Resume to ask again."
            self.notes = [Note(f"{choice} {cure}", "bad")]
            self._resume(paused=True)
        else:
            # The refusal of an early click is out of date now; a file's warning is not.
            self.notes = [note for note in self.notes if "'s turn, and" not in note.text]
            self.game.play(choice)
            self._resume(self.paused)
        self.changed()

    def _moves_to_undo(self) -> int:
        grid, seats = self.game.board.grid, self.seats
        for count, (row, column) in enumerate(reversed(self.game.moves), start=1):
            if self.is_watched or seats[grid[row][column]] is None:
                return count
        return 0

    def _puzzle_status(self) -> str:
        game = self.game
        if not game.puzzle:
            return ""
        hero, left = game.start.turn, game.puzzle - len(game.moves[:: len(game.board.players)])
        if game.board.winner == hero and left >= 0:
            return f"Solved: {hero} wins!"
        if game.board.is_over or left <= 0:
            return f"{game.board.status} That was not the win in {game.puzzle}: undo and try again."
        if game.board.turn != hero:
            return ""
        return f"{hero} to move, and win in {counted(left, 'move')}."


def _first_seats(players: str, computer: Mapping[str, Seat] | None) -> list[PlayerFunction | None]:
    if computer is None:
        computer = dict.fromkeys(players[1:], DEFAULT_LEVEL)
    if not isinstance(computer, Mapping):
        raise TypeError(
            f"computer= says who plays which letter, like computer={{{players[1]!r}: 'easy'}}."
        )
    for letter in computer:
        if letter not in list(players):
            raise ValueError(f"{letter!r} is not playing here. The players are {listed(players)}.")
    return [_as_player(computer.get(letter)) for letter in players]


def _as_player(seat: Seat) -> PlayerFunction | None:
    if isinstance(seat, str):
        return player(seat)
    if seat is not None and not callable(seat):
        raise TypeError(
            f"A seat takes a level's name or a function, not {seat!r:.60}. "
            "Give the function itself, without calling it: my_player, not my_player(board)."
        )
    return seat
